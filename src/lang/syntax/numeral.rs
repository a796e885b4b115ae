//! The lexer's numbers: integers, decimals, fractions and mixed numbers, such as `1,000`, `0.5`, `3/4` and `1 1/2`.
//!
//! A method *takes* characters by moving `self.next`, the index of the next one, past them. `self.text(start)` and
//! `self.span(start)` cover what has been taken since the index `start`.
//!
//! Before the lexer runs, `½` and `\frac12` are respelt as the digit 1, a special [`FRACTION_BAR`], and the digit 2.
//! That bar always makes a fraction, whereas a typed slash may be a division.

use num_bigint::{BigInt, BigUint};

use super::ast::NumberStyle;
use super::lexer::Lexer;
use super::spelling::{FRACTION_BAR, POWER};
use super::token::TokenKind;
use super::two_readings;
use crate::diagnostic::Diagnostic;
use crate::lang::MAX_BITS;
use crate::solver::Number;

/// How many decimal digits a number of [`MAX_BITS`] bits can have. A bit is worth 0.30103 of a digit.
const MAX_DIGITS: usize = MAX_BITS as usize * 30_103 / 100_000 + 1;

const THIN_SPACES: [char; 2] = ['\u{2009}', '\u{202f}'];

/// A number, and how it was written.
pub(super) struct Numeral {
    pub(super) value: Number,
    pub(super) style: NumberStyle,
}

/// The digits above and below a fraction's bar.
struct Fraction {
    numerator: String,
    denominator: String,
}

impl Lexer<'_> {
    /// Takes an integer, a decimal, a fraction or a mixed number, or nothing.
    pub(super) fn numeral(&mut self) -> Result<Option<Numeral>, Diagnostic> {
        let start = self.next;
        // Digits straight after a slash are a divisor. So in `x/4/2` the 4 is no numerator.
        let is_divisor = self.touches(&TokenKind::Symbol("/"));
        if let Some(Fraction { numerator, denominator }) = self.fraction(is_divisor) {
            let value = self.quotient(&numerator, &denominator, start)?;
            let style = NumberStyle::Fraction { whole: String::new(), numerator, denominator };
            return Ok(Some(Numeral { value, style }));
        }
        let whole = self.whole_part()?;
        if whole.is_empty() {
            Ok(None)
        } else if self.at_decimal_point() {
            self.decimal(&whole, start).map(Some)
        } else {
            self.integer_or_mixed_number(whole, is_divisor, start).map(Some)
        }
    }

    /// Takes the point and the digits after it. The number began at `start`, with the digits `whole`.
    fn decimal(&mut self, whole: &str, start: usize) -> Result<Numeral, Diagnostic> {
        self.next += 1;
        let places = self.digits();
        let power_of_ten = format!("1{}", "0".repeat(places.len()));
        let value = self.quotient(&format!("{whole}{places}"), &power_of_ten, start)?;
        Ok(Numeral { value, style: NumberStyle::Digits(self.text(start)) })
    }

    /// Takes the fraction that follows the digits `whole`, if there is one.
    fn integer_or_mixed_number(
        &mut self,
        whole: String,
        is_divisor: bool,
        start: usize,
    ) -> Result<Numeral, Diagnostic> {
        let value = Number::from(BigInt::from(self.integer(&whole, start)?));
        let after_whole = self.next;
        self.skip_while(|c| c.is_whitespace() && c != '\n');
        // This fraction follows the whole part, and so never comes straight after a slash.
        let is_fraction_a_divisor = false;
        let Some(Fraction { numerator, denominator }) = self.fraction(is_fraction_a_divisor) else {
            self.next = after_whole;
            return Ok(Numeral { value, style: NumberStyle::Digits(self.text(start)) });
        };
        let part = self.quotient(&numerator, &denominator, start)?;
        // Neither `1 3/2` nor `x/1 1/2` is plainly a mixed number.
        if part >= Number::ONE || is_divisor {
            let fraction = format!("{numerator}/{denominator}");
            return Err(two_readings(
                self.span(start),
                &format!("`({whole} + {fraction})` for the sum"),
                &format!("`{whole} * {fraction}` for the product"),
            ));
        }
        Ok(Numeral { value: &value + &part, style: NumberStyle::Fraction { whole, numerator, denominator } })
    }

    /// Takes digits, a bar and more digits if they make a fraction, and otherwise nothing.
    /// `is_divisor` says that the first digits come straight after a slash, as the 4 does in `x/4/2`.
    fn fraction(&mut self, is_divisor: bool) -> Option<Fraction> {
        let start = self.next;
        let numerator = self.digits();
        let bar = self.peek();
        if bar.is_some() {
            self.next += 1;
        }
        let denominator = self.digits();
        // In `1/2.5`, and in TeX's `1/2^3`, the slash divides by more than the digits next to it.
        let denominator_goes_on = self.at_decimal_point() || self.peek() == Some(POWER);
        let is_fraction = match bar {
            Some(FRACTION_BAR) => true,
            Some('/') => !is_divisor && !denominator_goes_on,
            _ => false,
        };
        if is_fraction && !numerator.is_empty() && !denominator.is_empty() {
            return Some(Fraction { numerator, denominator });
        }
        self.next = start;
        None
    }

    /// Takes all the digits that come next.
    pub(super) fn digits(&mut self) -> String {
        let start = self.next;
        self.skip_while(|c| c.is_ascii_digit());
        self.text(start)
    }

    /// The value of some digits. An error is placed from `start` on.
    pub(super) fn integer(&self, digits: &str, start: usize) -> Result<BigUint, Diagnostic> {
        // One more digit is allowed, since a decimal with n places is divided by 10ⁿ, which has n + 1 digits.
        if digits.len() <= MAX_DIGITS + 1
            && let Ok(value) = digits.parse()
        {
            return Ok(value);
        }
        Err(Diagnostic::error(format!("a number may have at most {MAX_DIGITS} digits")).at(self.span(start)))
    }

    /// Whether the character that is `ahead` places past the next one is a comma or a thin space that marks thousands.
    pub(super) fn at_thousands_separator(&self, ahead: usize) -> bool {
        let is_separator = match self.peek_at(ahead) {
            // Inside brackets a comma divides items. In a game with no braces, such as `1,2|0`, it divides options.
            Some(',') => self.depth == 0 && !self.has_bare_bars,
            Some(other) => THIN_SPACES.contains(&other),
            None => false,
        };
        if !is_separator {
            return false;
        }
        let is_digit = |place: usize| self.peek_at(ahead + place).is_some_and(|c| c.is_ascii_digit());
        let has_just_three_digits = (1..=3).all(is_digit) && !is_digit(4);
        // Three digits before a slash are the numerator of a fraction.
        let is_before_slash = self.peek_at(ahead + 4) == Some('/');
        has_just_three_digits && !is_before_slash
    }

    pub(super) fn at_decimal_point(&self) -> bool {
        self.peek() == Some('.') && self.peek_at(1).is_some_and(|c| c.is_ascii_digit())
    }

    /// Takes digits, and gives them without their thousands separators.
    fn whole_part(&mut self) -> Result<String, Diagnostic> {
        let start = self.next;
        let mut whole = self.digits();
        if whole.len() > 1 && whole.starts_with('0') {
            let error = Diagnostic::error("a number does not start with 0").at(self.span(start));
            // The author may have typed `[1,000]`, which is read as the two items `1` and `000`.
            return Err(error.note("inside brackets a comma separates items, so there a thousand is written `1000`"));
        }
        let may_be_first_group = (1..=3).contains(&whole.len()) && whole != "0";
        while may_be_first_group && self.at_thousands_separator(0) {
            self.next += 1;
            whole.push_str(&self.digits());
        }
        Ok(whole)
    }

    /// The value of a fraction, from the digits of its two parts. An error is placed from `start` on.
    fn quotient(&self, numerator: &str, denominator: &str, start: usize) -> Result<Number, Diagnostic> {
        let numerator = Number::from(BigInt::from(self.integer(numerator, start)?));
        let denominator = Number::from(BigInt::from(self.integer(denominator, start)?));
        numerator.checked_div(&denominator).ok_or_else(|| Diagnostic::error("division by zero").at(self.span(start)))
    }
}
