//! Fractions in English words. Each function reads the start of the words that it is given.
//!
//! A [`Reading`] has the `values` that the words can mean, with the likeliest first, and their `length` in words.

use super::reading::{Form, Reading};
use super::whole::whole_number;
use super::words::{Word, word_at};
use crate::solver::Number;

/// The most words in the whole part of a mixed number.
const LONGEST_WHOLE_PART: usize = 11;

/// The most words in a denominator.
const LONGEST_DENOMINATOR: usize = 6;

/// "Two and three quarters".
pub(super) fn mixed_number(words: &[Word]) -> Option<Reading> {
    // The "and" of "a hundred and one" belongs to the whole number, so each "and" is tried, from the last.
    for and_at in (1..=LONGEST_WHOLE_PART).rev() {
        if word_at(words, and_at) == "and"
            && let Some(whole) = cardinal(&words[..and_at])
            && let Some(part) = fraction(&words[and_at + 1..])
        {
            let length = and_at + 1 + part.length;
            return Some(Reading::new(&whole + part.value(), Form::Fraction, length));
        }
    }
    None
}

/// The value of the words if all of them together are one counting number, such as "twenty-four".
fn cardinal(words: &[Word]) -> Option<Number> {
    let whole = whole_number(words)?;
    if whole.length == words.len() && whole.form == Form::Cardinal { Some(whole.value().clone()) } else { None }
}

/// "Half", "an eighth", "seventeen thirty-seconds".
/// It also reads "half a dozen", which is no fraction but starts like one.
pub(super) fn fraction(words: &[Word]) -> Option<Reading> {
    match [word_at(words, 0), word_at(words, 1), word_at(words, 2)] {
        ["half", "a", "dozen"] => Some(Reading { values: vec![6i64.into()], form: Form::Cardinal, length: 3 }),
        ["half", ..] => Some(Reading { values: vec![Number::ratio(1, 2)], form: Form::Fraction, length: 1 }),
        ["a" | "an", ..] => one_part(words),
        _ => counted_parts(words),
    }
}

/// "A half" or "an eighth", with its article.
fn one_part(words: &[Word]) -> Option<Reading> {
    let expects_plural = false;
    let part = denominator(&words[1..], expects_plural)?;
    let mut values = vec![Number::ONE.checked_div(part.value())?];
    // "A third" can also mean 3, as in "a third copy". "A half" has no such reading.
    if part.form == Form::Ordinal {
        values.push(part.value().clone());
    }
    Some(Reading { values, form: Form::Fraction, length: 1 + part.length })
}

/// "Three quarters". In "twenty one hundredths" the numerator could be twenty or twenty-one. The longest is taken.
fn counted_parts(words: &[Word]) -> Option<Reading> {
    let longest = whole_number(words)?.length;
    for length in (1..=longest).rev() {
        let Some(numerator) = cardinal(&words[..length]) else { continue };
        let expects_plural = numerator != Number::ONE;
        let Some(part) = denominator(&words[length..], expects_plural) else { continue };
        return Some(Reading::new(numerator.checked_div(part.value())?, Form::Fraction, length + part.length));
    }
    None
}

/// The name of a part, such as "half", "quarters" or "sixty-fourths". Its value is the denominator.
/// `expects_plural` says which form to accept: "fifths" if it is true, and "fifth" if it is false.
/// Halves and quarters are accepted in either form.
fn denominator(words: &[Word], expects_plural: bool) -> Option<Reading> {
    let one_word = |value: i64| Reading { values: vec![value.into()], form: Form::Fraction, length: 1 };
    match word_at(words, 0) {
        "half" | "halves" => return Some(one_word(2)),
        "quarter" | "quarters" => return Some(one_word(4)),
        _ => {}
    }
    // Every other part is named by an ordinal such as "fifth", once the "s" of any plural is dropped.
    let singular = |word: &Word| Word { text: word.text.trim_end_matches('s').to_owned(), range: word.range.clone() };
    let singulars: Vec<Word> = words.iter().take(LONGEST_DENOMINATOR).map(singular).collect();
    let ordinal = whole_number(&singulars)?;
    // No part is called a first or a second.
    let names_part = ordinal.form == Form::Ordinal && *ordinal.value() > 2i64.into();
    let ends_in_plural = word_at(words, ordinal.length - 1).ends_with('s');
    if names_part && ends_in_plural == expects_plural { Some(ordinal) } else { None }
}
