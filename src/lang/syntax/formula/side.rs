//! Spells one side of a relation in a formula as the characters of an expression, for the lexer to read.
//!
//! Besides numbers, a side may have games: options in braces, stars (∗), arrows (↑ and ↓), and the signs ⧾ and ⧿, which
//! are called *tiny* and *miny*, and are also written as + and − with a subscript.

use super::marks::DIGIT_COMMA;
use super::node::{NO_CLOSER, NO_OPENER, Node, Shape, any_within, are_digits, leading_digits};
use crate::diagnostic::Span;
use crate::lang::syntax::spelling::{Character, FRACTION_BAR, POWER, vulgar_fraction};

/// How to read a comma before exactly three digits, as in `1,125`. Any other comma in a number is a decimal comma.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comma {
    Thousands,
    Decimal,
}

/// The characters that mean the same in a formula and in an expression, other than digits.
const KEPT_AS_THEY_ARE: &str = "+-/).,{}|∗↑↓⇑⇓±·⊕⧾⧿";

/// The side as the characters of an expression. `None` if it has a variable such as x, or could be meant in two ways.
pub(super) fn spell(side: &[Node<'_>], comma: Comma) -> Option<Vec<Character>> {
    let has_game = any_within(side, &|node| node.is_game_mark());
    let mut speller = Speller { out: Vec::new(), has_game, comma, tiny_end: None };
    speller.spell_all(side)?;
    if any_within(side, &|node| node.is("⊕")) {
        speller.read_circled_pluses()?;
    }
    Some(speller.out)
}

/// Its methods give `None` to give up on the whole side. In each of them, `after` has the nodes that follow the one in
/// hand.
struct Speller {
    out: Vec<Character>,
    /// Whether the side has a game anywhere in it.
    has_game: bool,
    comma: Comma,
    /// The length of `out` just after the last tiny or miny.
    tiny_end: Option<usize>,
}

impl Speller {
    fn spell_all(&mut self, mut nodes: &[Node<'_>]) -> Option<()> {
        while let Some((node, after)) = nodes.split_first() {
            let nodes_spelled = self.spell_next(node, after)?;
            nodes = &nodes[nodes_spelled..];
        }
        Some(())
    }

    /// Spells one node. Those after it are only looked at.
    fn node(&mut self, node: &Node<'_>, after: &[Node<'_>]) -> Option<()> {
        match &node.shape {
            Shape::Symbol(symbol) => self.symbol(symbol, node.span, after)?,
            Shape::Fraction(numerator, denominator) => self.fraction(numerator, denominator, node.span, after)?,
            Shape::Superscript(exponent) => self.power(exponent, node.span)?,
            // Layout is a space, or a break between columns or rows.
            _ if node.is_layout() => self.space(node.span, after),
            _ => return None,
        }
        Some(())
    }

    /// Keeps a space between digits, as in the mixed number `1\,1/2`, unless it marks thousands, as in `1\,000`.
    /// Any other space is dropped.
    fn space(&mut self, span: Span, after: &[Node<'_>]) {
        let digits_after = leading_digits(after);
        if self.ends_in_digit() && digits_after > 0 && digits_after != 3 {
            self.push(" ", span);
        }
    }

    fn symbol(&mut self, symbol: &str, span: Span, after: &[Node<'_>]) -> Option<()> {
        let next = after.iter().find(|node| !node.is_layout());
        let is_only_option = matches!(self.last(), Some('{' | '|'))
            && next.is_some_and(|next| ["|", "||", "}"].contains(&next.symbol()));
        match symbol {
            // `{∅ | 0}` and `{· | 0}` both say that Left has no options.
            "∅" | "·" if is_only_option => {}
            // A bracket that is not drawn is not spelled.
            NO_OPENER | NO_CLOSER => {}
            DIGIT_COMMA => self.digit_comma(span, after),
            // `.5` is 0.5.
            "." if !self.ends_in_digit() => self.push("0.", span),
            // `2.↑` is twice ↑.
            "." if next.is_some_and(Node::is_game_mark) => self.push("·", span),
            // `2 * 3` may be a product, or the game 2 + ∗3.
            "*" | "⋆" if self.ends_in_operand() && next.is_some_and(starts_operand) => return None,
            "*" | "⋆" => self.push("∗", span),
            "÷" => self.push(" / ", span),
            "(" => self.open(span, after)?,
            // Square brackets around round ones are taken to group, as in `[2(1 + 3)]`. Any others are not read,
            // since `[7/2]` may mean rounding down, and `[0, 1]` an interval.
            "[" if has_parentheses_inside(after) => self.open(span, after)?,
            "]" => self.push(")", span),
            // An expression reads `+-` as ±, and TeX does not.
            "-" if self.last() == Some('+') => self.push(" -", span),
            _ if symbol.chars().all(|c| c.is_ascii_digit() || KEPT_AS_THEY_ARE.contains(c)) => self.push(symbol, span),
            // Anything else is a fraction such as ½, or cannot be read.
            _ => {
                let (numerator, denominator) = vulgar_fraction(symbol.chars().next()?)?;
                self.digit_fraction(numerator, denominator, span);
            }
        }
        Some(())
    }

    /// Spells the node, and gives the number of nodes that this uses up, which is 1 or 2.
    ///
    /// A *script* is a subscript or a superscript, and is a node of its own. A symbol and its script are spelled
    /// together if they make a game: +₂, −₂, ∗₂, ↑², ↓₂ or ↑^[2]. Any other node is spelled alone.
    fn spell_next(&mut self, node: &Node<'_>, after: &[Node<'_>]) -> Option<usize> {
        let symbol = node.symbol();
        let Some(script) = after.first() else {
            self.node(node, after)?;
            return Some(1);
        };
        let span = node.span.to(script.span);
        match (symbol, &script.shape) {
            ("+" | "⧾" | "-" | "⧿", Shape::Subscript(subscript)) => {
                let is_tiny = matches!(symbol, "+" | "⧾");
                self.push(if is_tiny { "⧾(" } else { "⧿(" }, span);
                self.spell_all(subscript)?;
                self.push(")", span);
                self.tiny_end = Some(self.out.len());
            }
            ("*" | "∗" | "⋆", Shape::Subscript(index)) => {
                // In `1 *_2 3` the star may be an operation and not the game ∗₂, so such a formula is not read.
                let is_before_operand = after.get(1).is_some_and(starts_operand);
                if is_before_operand {
                    return None;
                }
                self.push(&format!("∗{}", digits(index)?), span);
            }
            ("↑", Shape::Superscript(index)) | ("↓", Shape::Subscript(index) | Shape::Superscript(index)) => {
                // An expression writes ↑² as `↑<2>`, and ↑^[2] as `↑[2]`.
                let index = match &index[..] {
                    [open, inner @ .., close] if open.is("[") && close.is("]") => format!("[{}]", digits(inner)?),
                    _ => format!("<{}>", digits(index)?),
                };
                self.push(&format!("{symbol}{index}"), span);
            }
            _ => {
                self.node(node, after)?;
                return Some(1);
            }
        }
        Some(2)
    }

    /// A comma that may be inside a number, as in `1{,}000` or `0,5`. One that marks thousands is left out, and a
    /// decimal comma becomes a point.
    fn digit_comma(&mut self, span: Span, after: &[Node<'_>]) {
        let whole_part = self.trailing(|c| c.is_ascii_digit());
        let digits_after = leading_digits(after);
        if whole_part.is_empty() || digits_after == 0 {
            return self.push(",", span);
        }
        let marks_thousands = digits_after == 3 && whole_part != "0" && self.comma == Comma::Thousands;
        if !marks_thousands {
            self.push(".", span);
        }
    }

    /// An opening bracket. Straight after an operand it starts a product.
    fn open(&mut self, span: Span, after: &[Node<'_>]) -> Option<()> {
        if self.ends_in_digit() || self.last() == Some(')') {
            if self.is_doubtful_product(after) {
                return None;
            }
            self.push("·", span);
        }
        self.push("(", span);
        Some(())
    }

    /// Whether it is unsafe to read an operand and the bracket after it as a product, like `2(1 + 3)`.
    /// The operand has just been spelled, and `after` starts just inside the bracket.
    fn is_doubtful_product(&self, after: &[Node<'_>]) -> bool {
        let number = self.trailing(|c| c.is_ascii_digit() || c == '.' || c == FRACTION_BAR);
        // 6/2(1 + 2) is read as 9 by some and as 1 by others.
        let last_term = self.trailing(|c| c != '+' && c != '-');
        let follows_division = last_term.contains('/') || self.ends_in_bracketed_divisor();
        // 0.1(6) is 0.1666….
        let holds_only_digits = after.get(leading_digits(after)).is_some_and(|next| next.is(")"));
        let is_repeating_decimal = number.contains('.') && holds_only_digits;
        // Only a whole number can multiply a game.
        let is_whole = !number.is_empty() && number.chars().all(|c| c.is_ascii_digit());
        let is_doubtful_multiple = self.has_game && !is_whole;
        // After a tiny or a miny, the bracket might belong to its subscript.
        follows_division || is_repeating_decimal || is_doubtful_multiple || self.ends_in_tiny()
    }

    /// Whether the text so far ends as `6/(1+1)` does, with a slash and then a pair of brackets.
    fn ends_in_bracketed_divisor(&self) -> bool {
        let mut depth = 0;
        for character in self.out.iter().rev() {
            match character.value {
                ')' => depth += 1,
                '(' if depth > 0 => depth -= 1,
                ' ' => {}
                outside if depth == 0 => return outside == '/',
                _ => {}
            }
        }
        false
    }

    /// A superscript, which is a power if it follows a number or a bracket.
    fn power(&mut self, exponent: &[Node<'_>], span: Span) -> Option<()> {
        let has_base = self.ends_in_digit() || self.last() == Some(')');
        // A tiny or a miny is spelled with a closing bracket too, but is no base.
        if !has_base || self.ends_in_tiny() {
            return None;
        }
        let start = self.out.len();
        // `POWER` stands for TeX's `^`, since in an expression `^` is the game ↑.
        self.push(&format!("{POWER}("), span);
        self.spell_all(exponent)?;
        self.push(")", span);
        // The exponent must be whole, since there are no roots in exact fractions.
        let is_whole_arithmetic = |c: char| c.is_ascii_digit() || c == POWER || "()+-· ".contains(c);
        let is_whole = self.out[start..].iter().all(|character| is_whole_arithmetic(character.value));
        is_whole.then_some(())
    }

    fn fraction(
        &mut self,
        numerator: &[Node<'_>],
        denominator: &[Node<'_>],
        span: Span,
        after: &[Node<'_>],
    ) -> Option<()> {
        if let (Some(numerator), Some(denominator)) = (digits(numerator), digits(denominator)) {
            self.digit_fraction(&numerator, &denominator, span);
            // A digit after `\frac12` is no part of the denominator.
            if after.iter().find(|node| !node.is_layout()).is_some_and(Node::is_digit) {
                self.push(" ", span);
            }
            return Some(());
        }
        self.push("((", span);
        self.spell_all(numerator)?;
        self.push(")/(", span);
        self.spell_all(denominator)?;
        self.push("))", span);
        Some(())
    }

    /// A fraction of two whole numbers, with the bar that makes the lexer take it as one piece. After a digit it is set
    /// off by a space, to make a mixed number.
    fn digit_fraction(&mut self, numerator: &str, denominator: &str, span: Span) {
        let gap = if self.ends_in_digit() { " " } else { "" };
        self.push(&format!("{gap}{numerator}{FRACTION_BAR}{denominator}"), span);
    }

    /// `⊕` has many uses, and two are read. Between stars, as in `∗2 ⊕ ∗3`, it is a plain sum. Between whole numbers
    /// it is their exclusive or, unless they might be written in binary.
    fn read_circled_pluses(&mut self) -> Option<()> {
        let text: String = self.out.iter().map(|character| character.value).collect();
        let is_between_stars = text.split('⊕').all(|term| term.trim_start_matches('(').starts_with('∗'));
        if is_between_stars {
            for character in &mut self.out {
                if character.value == '⊕' {
                    character.value = '+';
                }
            }
            return Some(());
        }
        let is_whole = text.chars().all(|c| c.is_ascii_digit() || c == POWER || "⊕()+·".contains(c));
        let has_only_binary_digits = !text.contains(|c| matches!(c, '2'..='9'));
        let has_long_number = text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 1);
        let may_be_binary = has_only_binary_digits && has_long_number;
        if is_whole && !may_be_binary { Some(()) } else { None }
    }

    fn push(&mut self, text: &str, span: Span) {
        self.out.extend(text.chars().map(|value| Character { value, span }));
    }

    fn last(&self) -> Option<char> {
        self.out.last().map(|character| character.value)
    }

    /// The longest end of what has been spelled whose characters all pass the test.
    fn trailing(&self, test: impl Fn(char) -> bool) -> String {
        let length = self.out.iter().rev().take_while(|character| test(character.value)).count();
        self.out[self.out.len() - length..].iter().map(|character| character.value).collect()
    }

    fn ends_in_tiny(&self) -> bool {
        self.tiny_end == Some(self.out.len())
    }

    fn ends_in_digit(&self) -> bool {
        self.last().is_some_and(|last| last.is_ascii_digit())
    }

    fn ends_in_operand(&self) -> bool {
        self.ends_in_digit() || matches!(self.last(), Some(')' | '}'))
    }
}

fn starts_operand(node: &Node<'_>) -> bool {
    node.is_digit() || node.opens() || node.is("-") || matches!(node.shape, Shape::Fraction(..))
}

/// The text of the nodes, if they are digits and nothing else.
fn digits(nodes: &[Node<'_>]) -> Option<String> {
    if nodes.is_empty() || !are_digits(nodes) {
        return None;
    }
    Some(nodes.iter().map(Node::symbol).collect())
}

/// Whether a `(` comes before the next `]`.
fn has_parentheses_inside(after_bracket: &[Node<'_>]) -> bool {
    after_bracket.iter().take_while(|node| !node.is("]")).any(|node| node.is("("))
}
