//! What some words come to as a number.

use crate::solver::Number;

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `1,001`, `3.5`, `3/4`, `1½`.
    Digits,
    /// "Twenty-four", "a dozen".
    Cardinal,
    /// "Fifth", `5th`.
    Ordinal,
    /// "Half", "two thirds", "one and a quarter".
    Fraction,
    /// "Once", "twice", "thrice".
    Times,
}

/// The number that some words start with.
pub(super) struct Reading {
    /// What it can mean, with the likeliest first. There is at least one.
    pub(super) values: Vec<Number>,
    pub(super) form: Form,
    /// How many words it takes.
    pub(super) length: usize,
}

impl Reading {
    pub(super) fn new(value: Number, form: Form, length: usize) -> Self {
        Self { values: vec![value], form, length }
    }

    /// Its likeliest meaning.
    pub(super) fn value(&self) -> &Number {
        &self.values[0]
    }
}
