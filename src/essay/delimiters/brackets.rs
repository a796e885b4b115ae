//! Formulas in `\(…\)` and `\[…\]`. Markdown uses the same marks to escape a bracket, so they may be only prose.
//!
//! `open` and `close` are the delimiters, whose backslashes may be doubled. `text` starts with `open`, and `before` is
//! all that precedes it.

use super::likeness::{has_command, has_relation, has_word, lookahead};
use super::marks::{closer, starts_line, starts_with_blank_line};
use super::opening::Opening;

/// An inline formula, in `\(…\)`.
pub(super) fn round(text: &str, open: &str, close: &str) -> Opening {
    match closer(text, open, close) {
        Some(close_at) => {
            Opening::Formula { content: open.len()..close_at, end: close_at + close.len(), is_display: false }
        }
        None => unclosed(text, open, ')'),
    }
}

/// A displayed formula, in `\[…\]`. Since `\[1\]` is common in prose, it must fill its lines or look like TeX.
pub(super) fn square(before: &str, text: &str, open: &str, close: &str) -> Opening {
    let Some(close_at) = closer(text, open, close) else { return unclosed(text, open, ']') };
    let content = &text[open.len()..close_at];
    let end = close_at + close.len();
    let fills_lines = starts_line(before) && starts_with_blank_line(&text[end..]);
    // As in `xs\[i = 1\]`.
    let is_index = before.ends_with(|c: char| c.is_alphanumeric() || "])".contains(c));
    // As in `the move \[where n > 2\] loses`, which is prose in spite of its `>`.
    let is_aside = || !starts_line(before) && has_word(content);
    let is_equation = has_relation(content) && !is_aside();
    let is_tex = has_command(content) || is_equation;
    if fills_lines || (is_tex && !is_index) {
        Opening::Formula { content: open.len()..close_at, end, is_display: true }
    } else {
        Opening::Text
    }
}

/// An opening with no closer only escapes its bracket, unless the rest of its line is TeX.
fn unclosed(text: &str, open: &str, closing_bracket: char) -> Opening {
    let after_open = lookahead(&text[open.len()..]);
    let line = after_open.trim_start().lines().next().unwrap_or_default();
    let seems_prose = line.contains(closing_bracket) || has_word(line);
    let seems_tex = has_relation(line) || has_command(line);
    if seems_prose || !seems_tex {
        return Opening::Text;
    }
    let help = "close it before any blank line or code span";
    Opening::Faulty { length: open.len(), problem: "this formula is never closed", help }
}
