//! Formulas between dollar signs, and how they are told from money.
//!
//! `text` starts with the dollar sign, and `before` is all that precedes it.

use super::likeness::{has_command, has_relation, has_word, lookahead};
use super::marks::{Marks, closer};
use super::opening::Opening;
use crate::diagnostic::Excerpt;
use crate::lang::tex_tokens;

/// The most dollar signs inside a formula's braces, as in `\text{if $x$ is odd}`.
const MOST_NESTED: usize = 16;

const RELATION_SIGNS: [&str; 14] =
    ["=", "<", ">", "≤", "≥", "≠", "\\le", "\\leq", "\\ge", "\\geq", "\\ne", "\\neq", "\\lt", "\\gt"];

/// Powers, indices and games have these, and prices do not.
const SIGNS_OF_MATHEMATICS: &str = "*^_{∗↑↓";

/// Besides a digit, a value may start with a command of TeX, a brace, or the sign of a game.
const STARTS_OF_VALUES: &str = "\\*{∗↑↓±";

const PLAIN_DOLLAR: &str = "a plain dollar sign is `\\$`";

/// A displayed formula, between two `$$`.
pub(super) fn double(text: &str) -> Opening {
    let (open, close) = ("$$", "$$");
    let length = open.len();
    match closer(text, open, close) {
        Some(at) => Opening::Formula { content: length..at, end: at + length, is_display: true },
        None => Opening::Faulty { length, problem: "this `$$` is never closed", help: PLAIN_DOLLAR },
    }
}

/// An inline formula, between two `$`.
///
/// As a rule it has no space just inside either sign, and no digit after the second. So `$5 and $6` and `$5-$6` are text.
pub(super) fn single(before: &str, text: &str) -> Opening {
    let Some(closing) = closing_dollar(text) else { return unclosed(text) };
    let content = &text[1..closing];
    let end = closing + 1;
    let second_may_start_price = text[end..].starts_with(|c: char| c.is_ascii_digit());

    // Padded content is never a formula. It is either text or a fault.
    let is_padded = content.starts_with(char::is_whitespace) || content.ends_with(char::is_whitespace);
    if is_padded {
        if second_may_start_price {
            // The second `$` is money. So in `$1+1=3 and $5`, the first `$` opens a formula that is never closed.
            return if starts_with_relation_of_values(content) { unclosed(text) } else { Opening::Text };
        }
        if is_meant_as_tex(before, content) {
            let problem = "this is not a formula, because of a space just inside a dollar sign";
            return Opening::Faulty { length: end, problem, help: PLAIN_DOLLAR };
        }
        return unclosed(text);
    }

    if second_may_start_price && !is_formula_despite_digit(content) {
        return Opening::Text;
    }
    let crosses_table_rows = content.contains("\n|");
    if crosses_table_rows {
        return unclosed(text);
    }
    Opening::Formula { content: 1..closing, end, is_display: false }
}

/// Whether the content is a formula although a digit follows its closing `$`, as in `2$\times$2` and `$-$1`.
fn is_formula_despite_digit(content: &str) -> bool {
    let is_operator = content.chars().all(|c| "+-−=<>*±×".contains(c));
    has_command(content) || is_operator || starts_with_relation_of_values(content)
}

/// A dollar sign with no partner is money, unless TeX plainly follows it.
fn unclosed(text: &str) -> Opening {
    let after = &text[1..];
    if after.starts_with('\\') || starts_with_relation_of_values(after) {
        Opening::Faulty { length: 1, problem: "this `$` is never closed", help: PLAIN_DOLLAR }
    } else {
        Opening::Text
    }
}

/// The offset of the next dollar sign outside all braces, or failing that of the very next.
fn closing_dollar(text: &str) -> Option<usize> {
    let mut open_braces = 0usize;
    let mut nested = Vec::new();
    // The marks are the unescaped dollars, braces and backslashes, up to the end of the paragraph.
    for at in Marks::starting_at(text, 1) {
        match text.as_bytes()[at] {
            b'{' => open_braces += 1,
            b'}' => open_braces = open_braces.saturating_sub(1),
            b'$' if open_braces == 0 => return Some(at),
            b'$' => nested.push(at),
            _ => {}
        }
        if nested.len() == MOST_NESTED {
            break;
        }
    }
    nested.first().copied()
}

/// Whether what stands between two dollar signs, with a space at one end or both, was meant as TeX.
fn is_meant_as_tex(before: &str, content: &str) -> bool {
    if has_word(content) {
        // A word means that the content is prose. The exception is a formula that uses `\text{…}` to hold words.
        return content.contains(r"\text{");
    }
    if content.contains('\\') || has_relation(content) || content.trim() == "*" {
        return true;
    }
    // Some write the sign after the amount, as in `5 $ + 6 $`.
    let follows_amount = before.trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit());
    let is_evenly_padded = content.starts_with(' ') && content.ends_with(' ');
    let has_symbol = content.contains(|c: char| c.is_alphabetic() || SIGNS_OF_MATHEMATICS.contains(c));
    let is_one_number = content.split_whitespace().count() == 1 && content.contains(|c: char| c.is_ascii_digit());
    is_evenly_padded && (has_symbol || is_one_number) && !follows_amount
}

/// Whether the text after a dollar sign starts as `1+1=3` does, with a relation that has no variable.
fn starts_with_relation_of_values(text: &str) -> bool {
    // `lookahead` cuts a long text short.
    let line = lookahead(text).split(['\n', '$']).next().unwrap_or_default();
    let tokens = tex_tokens(Excerpt::new(line, 0));
    // Only what comes before the first letter or percent sign is read.
    let first_word = tokens.iter().find(|token| token.text.starts_with(|c: char| c.is_alphabetic() || c == '%'));
    let values_end = first_word.map_or(line.len(), |word| word.start);
    let Some(sign) = tokens.iter().find(|token| RELATION_SIGNS.contains(&token.text)) else { return false };
    if sign.start >= values_end {
        return false;
    }
    let left = &line[..sign.start];
    let right = &line[sign.span().end..values_end];
    // As in `$5 = 500 cents`.
    let is_exchange_rate = is_amount(left) && is_amount(right) && first_word.is_some();
    starts_like_value(left) && starts_like_value(right) && !is_exchange_rate
}

/// Whether it starts as a number or a game does, after any minus, parenthesis or the `=` of a `<=`.
fn starts_like_value(side: &str) -> bool {
    let side = side.trim_start_matches([' ', '=', '-', '−', '(']);
    side.starts_with(|c: char| c.is_ascii_digit() || STARTS_OF_VALUES.contains(c))
}

/// Whether it could be a sum of money, such as `1,000.50`.
fn is_amount(side: &str) -> bool {
    side.trim().chars().all(|c| c.is_ascii_digit() || ".,".contains(c))
}
