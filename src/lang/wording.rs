//! Checks the words of `claim as "words"`, which a reader sees in place of the claim. If the words state a number, as
//! in `mean(G) is 3 as "three points"`, it must be the value in the claim.
//!
//! A number in words may have several *readings*. "A third" can be read as 1/3, or as 3 in "a third copy".

use std::ops::Range;

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::lang::fault::Evaluated;
use crate::lang::number_words::{self, Form, WrittenNumber};
use crate::lang::syntax::ast::Relation;
use crate::lang::{ClosedParts, Expr, Fault, Kind, Value, formulas_in};
use crate::solver::Number;

/// The words that may stand before a number that states the value. Any other word there may change its sense, as in
/// "below zero" and "not once".
const LEAD_INS: [&str; 15] = [
    "exactly",
    "precisely",
    "just",
    "only",
    "all",
    "fully",
    "by",
    "is",
    "worth",
    "gains",
    "loses",
    "costs",
    "scores",
    "wins",
    "leads",
];

/// After a number, these make it mean something other than the value: "two more", "three pairs", "ten percent".
const MODIFIERS: [&str; 26] = [
    "more", "less", "fewer", "than", "as", "extra", "short", "over", "each", "apiece", "per", "pair", "pairs",
    "percent", "squared", "cubed", "player", "sided", "another", "way", "again", "ish", "agree", "cancel", "better",
    "worse",
];

impl Interpreter<'_> {
    /// The truth of `claim as "words"`.
    pub(super) fn worded(&mut self, claim: &Expr, words: &str) -> Evaluated<Value> {
        let is_true = self.truth(claim)?;
        if is_true {
            self.check_words(claim, words)?;
        }
        Ok(Value::Bool(is_true))
    }

    /// Fails if the words state a number that is not the claim's value. The claim must have been found true.
    pub(super) fn check_words(&mut self, claim: &Expr, words: &str) -> Evaluated<()> {
        if let [formula] = &formulas_in(words)[..] {
            return self.check_formula(claim, words, formula.clone());
        }
        let Some(stated) = stated_number(words) else { return Ok(()) };
        // The numbers that the claim says something is equal to. With none, the words cannot be checked.
        let mut values = Vec::new();
        for side in value_sides(claim) {
            if let Some(number) = self.evaluate(side)?.as_number(&self.store) {
                values.push(number);
            }
        }
        let typed = &words[stated.range.clone()];
        if values.is_empty() || values.iter().any(|value| describes(&stated, typed, value)) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("the words say \"{typed}\", and the value is {}", values[0]));
        Err(error.at(claim.span).label(format!("written {}, computed {}", stated.readings[0], values[0])).into())
    }

    /// Checks words that have one formula in them, such as "worth $\frac12$". `formula` includes its dollar signs.
    fn check_formula(&mut self, claim: &Expr, words: &str, formula: Range<usize>) -> Evaluated<()> {
        let between_dollars = formula.start + 1..formula.end - 1;
        let tex = &words[between_dollars];
        let words_with = |number: &str| format!("{}{number}{}", &words[..formula.start], &words[formula.end..]);
        let is_plain_number = tex.chars().all(|c| c.is_ascii_digit() || ".,-".contains(c));
        if is_plain_number {
            return self.check_words(claim, &words_with(tex));
        }
        let expanded = self.macros.expand_computed(tex, claim.span)?;
        // Only a formula with no unknown and no relation can be read as a value.
        let Some(stated) = ClosedParts::value_of(&expanded) else { return Ok(()) };
        // The words around the formula may change its sense. To test that, an arbitrary number is put in its place.
        let states_the_value = stated_number(&words_with("2")).is_some();
        if !states_the_value {
            return Ok(());
        }
        // For each of the claim's values that can be compared with the formula, whether the two are equal.
        let mut verdicts = Vec::new();
        for side in value_sides(claim) {
            let kind = Kind::Compare(Box::new(side.clone()), vec![(Relation::Equal, stated.clone())]);
            if let Some(is_equal) = self.decide(&Expr { kind, span: claim.span })? {
                verdicts.push(is_equal);
            }
        }
        if verdicts.is_empty() || verdicts.contains(&true) {
            return Ok(());
        }
        Err(Diagnostic::error(format!("the words say `{tex}`, and that is not the value")).at(claim.span).into())
    }

    /// Whether a relation that was read from TeX holds. `None` if it cannot be evaluated, which is no error in a
    /// formula.
    pub(crate) fn decide(&mut self, relation: &Expr) -> Evaluated<Option<bool>> {
        match self.evaluate(relation) {
            Ok(Value::Bool(holds)) => Ok(Some(holds)),
            Ok(_) | Err(Fault::Error(_)) => Ok(None),
            Err(halted) => Err(halted),
        }
    }
}

/// One side of each equality that the claim asserts. The claim is true, so any side gives the value. A literal is
/// preferred, since it costs nothing to evaluate.
fn value_sides(claim: &Expr) -> Vec<&Expr> {
    let sides = match &claim.kind {
        Kind::Parentheses(inner) => return value_sides(inner),
        Kind::And(claims) => {
            let parts: Vec<_> = claims.iter().map(value_sides).collect();
            // If some part is no equality, the words could be about that part, and cannot be checked.
            return if parts.iter().any(Vec::is_empty) { Vec::new() } else { parts.concat() };
        }
        Kind::Is(_) => claim.children(),
        Kind::Compare(_, links) if links.iter().all(|(relation, _)| *relation == Relation::Equal) => claim.children(),
        _ => return Vec::new(),
    };
    let literal = sides.iter().find(|side| matches!(side.kind, Kind::Literal(_)));
    match literal.or(sides.last()) {
        Some(side) => vec![side],
        None => Vec::new(),
    }
}

/// The number, if the words are just that, perhaps with a noun: "eleven", "exactly two boards", "half a point".
fn stated_number(words: &str) -> Option<WrittenNumber> {
    let mut numbers = number_words::find(words);
    if numbers.len() != 1 {
        return None;
    }
    let number = numbers.pop()?;
    let before = words[..number.range.start].to_lowercase();
    let after = words[number.range.end..].to_lowercase();
    if may_precede(&before, &number) && may_follow(&after, &number) { Some(number) } else { None }
}

/// Whether the number still states the value with this text before it.
fn may_precede(before: &str, number: &WrittenNumber) -> bool {
    let is_ordinal = number.form == Form::Ordinal;
    before.split_whitespace().all(|word| LEAD_INS.contains(&word) || (is_ordinal && word == "the"))
}

/// Whether the number still states the value with this text after it: nothing, one noun, or a phrase about points.
fn may_follow(after: &str, number: &WrittenNumber) -> bool {
    let words: Vec<&str> = after.trim_end_matches(['.', ',', ';', ':']).split_whitespace().collect();
    if words.is_empty() {
        return true;
    }
    let has_modifier = words.iter().any(|word| MODIFIERS.contains(word));
    let has_only_letters = words.iter().all(|word| word.chars().all(char::is_alphabetic));
    if has_modifier || !has_only_letters {
        return false;
    }
    // "The first move" and "twice the gap" say nothing of the value.
    let is_first_or_second = number.form == Form::Ordinal && number.readings[0] <= 2i64.into();
    let is_once_twice_or_thrice = number.form == Form::Times;
    if is_first_or_second || is_once_twice_or_thrice {
        return false;
    }
    let is_about_points = matches!(words[..], ["point" | "points", ..] | ["a", "point", ..] | ["of", "a", "point", ..]);
    is_about_points || words.len() == 1
}

/// Whether the stated number, whose text is `typed`, is a fair account of the value. One fitting reading is enough.
fn describes(stated: &WrittenNumber, typed: &str, value: &Number) -> bool {
    let tolerance = rounding_tolerance(typed);
    stated.readings.iter().any(|reading| {
        // Words with no sign may give just the value's size, as in "White wins by three".
        let value = if reading.is_negative() { value.clone() } else { value.abs() };
        (reading - &value).abs() <= tolerance
    })
}

/// A decimal may be out by half a unit in its last place. Any other number must be exact.
fn rounding_tolerance(typed: &str) -> Number {
    let Some((_, decimals)) = typed.split_once('.') else { return Number::ZERO };
    let places = decimals.bytes().take_while(u8::is_ascii_digit).count();
    Number::ratio(1, 10).pow(places as u32).half()
}
