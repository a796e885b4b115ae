//! The lexer's literals. A literal is a number, then arrows, then a star, with no spaces between, as in `1/2^^*3`.
//!
//! Any of the three may be missing, and the literal is their sum. The arrows are the infinitesimal games *up* (`^` or
//! `↑`) and *down* (`v` or `↓`). A star may have an index, as in `*3`. Since `^` and `*` usually mean a power and a
//! product, ambiguous text such as `2^3` or `2*-3` is refused. But `2*3` is accepted, as 2 plus the star `*3`.
//!
//! An *uptimal*, which is a power of up such as `^<2>`, may stand in place of the arrows.
//!
//! `self.next` is the index of the next character, and `self.text(start)` is all that has been read since `start`.

use num_bigint::{BigInt, BigUint};

use super::ast::{Literal, NumberStyle, Uptimal};
use super::lexer::Lexer;
use super::numeral::Numeral;
use super::token::{is_downs, starts_name};
use super::two_readings;
use crate::diagnostic::Diagnostic;
use crate::solver::{Leaf, MAX_HEIGHT, Player};

/// An integer with this many digits fits in an `i64` with room to spare.
const SHORT_INTEGER_DIGITS: usize = 10;

impl Lexer<'_> {
    /// Whether a literal starts here.
    pub(super) fn at_literal(&self) -> bool {
        match self.peek() {
            Some('0'..='9' | '^' | '↑' | '↓' | '⇑' | '⇓' | '*' | '∗') => true,
            // `v`, `vv` and `v2` are downs. Any other word that starts with `v` is a name.
            Some('v') => is_downs(&self.word_ahead()),
            _ => false,
        }
    }

    pub(super) fn literal(&mut self) -> Result<Literal, Diagnostic> {
        if let Some(plain) = self.plain_integer() {
            return Ok(plain);
        }
        let start = self.next;
        let (number, style) = match self.numeral()? {
            Some(Numeral { value, style }) => (Some(value), style),
            None => (None, NumberStyle::Digits(String::new())),
        };
        let after_number = self.next;
        let uptimal = self.uptimal()?;
        let ups = if uptimal.is_some() { BigInt::ZERO } else { self.arrows()? };
        let after_arrows = self.next;
        let star = self.star()?;
        if number.is_some() {
            self.refuse_lookalikes(start, after_number)?;
        }
        let has_arrows = after_arrows > after_number;
        let star_length = self.next - after_arrows;
        let star_has_index = star_length > 1;
        // `2*3` is marked, so that a later error can point out that it is not a product. With `∗` in place of the
        // ASCII `*`, it does not look like one.
        let like_product =
            number.is_some() && !has_arrows && star_has_index && self.text(after_arrows).starts_with('*');
        Ok(Literal {
            number,
            style,
            // The *leaf* is the part after the number. It may be written and yet be worth nothing, as `*0` is.
            leaf: Leaf { ups, star },
            uptimal,
            has_leaf: self.next > after_number,
            like_product,
        })
    }

    /// A fast way to take the commonest literal by far: a short integer before a bar, a comma or a closing bracket.
    fn plain_integer(&mut self) -> Option<Literal> {
        let is_digit = |ahead: usize| self.peek_at(ahead).is_some_and(|c| c.is_ascii_digit());
        let length = (0..SHORT_INTEGER_DIGITS).take_while(|&ahead| is_digit(ahead)).count();
        // A longer number that starts with 0 is an error, which is left to the slow way.
        let is_integer = length == 1 || (length > 1 && self.peek() != Some('0'));
        let ends_there = self.peek_at(length).is_none_or(|c| matches!(c, '|' | ',' | '}' | ')' | ']'));
        if !is_integer || !ends_there || self.at_thousands_separator(length) {
            return None;
        }
        let digits = self.digits();
        let mut value: i64 = 0;
        for digit in digits.bytes() {
            value = 10 * value + i64::from(digit - b'0');
        }
        Some(Literal {
            number: Some(value.into()),
            style: NumberStyle::Digits(digits),
            leaf: Leaf::default(),
            uptimal: None,
            has_leaf: false,
            like_product: false,
        })
    }

    /// Refuses the literal that has just been read if it could be taken for a power or a product. It began at `start`,
    /// and its number ended at `after_number`.
    fn refuse_lookalikes(&self, start: usize, after_number: usize) -> Result<(), Diagnostic> {
        let whole = self.text(start);
        // The tail is the arrows and the star.
        let tail = self.text(after_number);
        let number = &whole[..whole.len() - tail.len()];
        // The error offers two unambiguous spellings, `one` and `other`: one for each thing that may have been meant.
        let refuse = |one: String, other: String| Err(two_readings(self.span(start), &one, &other));
        let next = self.peek().unwrap_or(' ');
        // An operand may start with the sign `-`, or with the sign ±, which is typed `+-`.
        let is_before_sign = next == '-' || (next == '+' && self.peek_at(1) == Some('-'));

        // As in `2*-3`, `2*+-3` and `2*^`.
        if tail == "*" && (is_before_sign || self.at_literal()) {
            let sum = format!("`{whole} + …` for a sum with {number} plus star");
            return refuse(format!("`{number} * …` for a product"), sum);
        }
        // As in `2^-1`, `2^n` and `2^(n + 1)`.
        if tail == "^" && (is_before_sign || starts_name(next) || next == '(') {
            let sum = format!("`{whole} + …` for a sum with {number} plus up");
            return refuse(format!("`pow({number}, …)` for a power"), sum);
        }
        // As in `2^3`. But `1^3*` with nothing after it is allowed, since its `*` cannot be a product. That is how the
        // program CGSuite prints 1 plus three ups plus a star.
        let ends_in_star = tail.ends_with('*') && self.at_end_of_operand();
        if let Some(count) = tail.strip_prefix('^')
            && count.starts_with(|c: char| c.is_ascii_digit())
            && !ends_in_star
        {
            let exponent = count.split(['*', '∗']).next().unwrap_or_default();
            let sum = format!("`{number}+{tail}` for the number plus ups");
            return refuse(format!("`pow({number}, {exponent})` for the power"), sum);
        }
        Ok(())
    }

    /// Whether what comes next is a bar, a comma, a closing bracket, a relation, `is`, `as` or the end.
    fn at_end_of_operand(&self) -> bool {
        let next = (0..).map_while(|ahead| self.peek_at(ahead)).find(|c| !c.is_whitespace());
        if next.is_none_or(|c| "|,})]=<>!".contains(c)) {
            return true;
        }
        self.peek() == Some(' ') && ["is", "as"].contains(&self.word_at(self.next + 1).as_str())
    }

    /// Takes an uptimal, or takes nothing. `^<n>` is the power ↑ⁿ, and `^[n]` is the sum ↑ + ↑² + … + ↑ⁿ.
    /// With `v` for `^`, each is negated.
    fn uptimal(&mut self) -> Result<Option<Uptimal>, Diagnostic> {
        let start = self.next;
        let favours = match self.peek() {
            Some('^' | '↑') => Player::Left,
            Some('v' | '↓') => Player::Right,
            _ => return Ok(None),
        };
        let closer = match self.peek_at(1) {
            Some('[') => ']',
            Some('<') => '>',
            _ => return Ok(None),
        };
        // This passes the arrow and the opening bracket.
        self.next += 2;
        let digits = self.digits();
        let has_digits_and_closer = !digits.is_empty() && self.peek() == Some(closer);
        // No operand may follow an uptimal. So `v<2>1` is read as the comparisons `v < 2 > 1`.
        let has_operand_after_closer = self.peek_at(1).is_some_and(|c| c.is_alphanumeric() || "({^".contains(c));
        if !has_digits_and_closer || has_operand_after_closer {
            self.next = start;
            return Ok(None);
        }
        self.next += 1;
        let is_sum = closer == ']';
        match digits.parse() {
            // A sum of no powers is allowed, but a power starts at 1. `MAX_HEIGHT` is the limit on a game's tree.
            Ok(n) if n <= u32::from(MAX_HEIGHT) && (is_sum || n > 0) => Ok(Some(Uptimal { favours, n, is_sum })),
            _ => Err(Diagnostic::error(format!("the powers of up go from 1 to {MAX_HEIGHT}")).at(self.span(start))),
        }
    }

    /// Takes arrows that point one way, such as `^^`, or one arrow and a count, such as `v3`. It gives the number of ups,
    /// which is negative for downs.
    fn arrows(&mut self) -> Result<BigInt, Diagnostic> {
        let start = self.next;
        let direction = self.peek().map_or(0, ups_in).signum();
        let is_at_name = self.peek() == Some('v') && !is_downs(&self.word_ahead());
        if direction == 0 || is_at_name {
            return Ok(BigInt::ZERO);
        }
        self.skip_while(|c| ups_in(c).signum() == direction);
        let ups: i64 = self.text(start).chars().map(ups_in).sum();
        // Only a single arrow can have a count.
        let count = if ups.abs() == 1 { self.digits() } else { String::new() };
        if count.is_empty() { Ok(ups.into()) } else { Ok(BigInt::from(self.integer(&count, start)?) * ups) }
    }

    /// Takes a star, and gives its index. That is 1 for a plain `*`, and 0 if there is no star.
    fn star(&mut self) -> Result<BigUint, Diagnostic> {
        let start = self.next;
        if !matches!(self.peek(), Some('*' | '∗')) || self.at_tight_product() {
            return Ok(BigUint::ZERO);
        }
        self.next += 1;
        let index = self.digits();
        if index.is_empty() {
            return Ok(1u8.into());
        }
        if self.at_decimal_point() {
            return Err(Diagnostic::error("a star's index is a whole number")
                .at(self.span(start))
                .help("for a product, put spaces around `*`"));
        }
        self.integer(&index, start)
    }

    /// Whether this is the `*` of `3*G` or `3*(…)`, which multiplies.
    pub(super) fn at_tight_product(&self) -> bool {
        if self.peek() != Some('*') {
            return false;
        }
        match self.peek_at(1) {
            Some('(' | '[' | '{') => true,
            Some(next) => starts_name(next) && !is_downs(&self.word_at(self.next + 1)),
            None => false,
        }
    }
}

/// How many ups a character stands for. It is 0 for one that is no arrow.
fn ups_in(c: char) -> i64 {
    match c {
        '^' | '↑' => 1,
        '⇑' => 2,
        'v' | '↓' => -1,
        '⇓' => -2,
        _ => 0,
    }
}
