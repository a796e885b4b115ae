//! When a `game-table` is a sequence, and how long its rows are.
//!
//! A table lists some *items*, and the *values* that are computed from each item. A *sequence* is a table
//! whose items are a range of whole numbers, each with a single value. Its values are set in rows, so that a period
//! lines up.

use crate::lang::Value;

/// The fewest items for which a table is set as a sequence without the option `wrap:`.
const FEWEST_ITEMS: usize = 30;
/// The most characters that a value may have, if its table is to be set as a sequence without `wrap:`.
const LONGEST_VALUE: usize = 8;
/// The most values in a row.
pub(super) const LONGEST_ROW: usize = 60;
/// The fewest values in a row whose length `row_length` chooses.
const SHORTEST_ROW: usize = 5;
/// The number of values in a row when no period is found.
const USUAL_ROW: usize = 10;
/// How many values at the end must repeat earlier ones, before that is taken for a period.
const FEWEST_REPEATS: usize = 8;

/// The first item, if the items are whole numbers that go up by one, such as 3, 4, 5.
pub(super) fn first_of_run(items: &[Value]) -> Option<i64> {
    let first = whole_number(items.first()?)?;
    // Counting on from a larger number could overflow.
    if i32::try_from(first).is_err() {
        return None;
    }
    for (expected, item) in (first..).zip(items) {
        if whole_number(item) != Some(expected) {
            return None;
        }
    }
    Some(first)
}

fn whole_number(value: &Value) -> Option<i64> {
    match value {
        Value::Number(number) => number.to_i64(),
        _ => None,
    }
}

/// Whether there are many values, and all are short.
pub(super) fn is_better_in_rows(values: &[String]) -> bool {
    values.len() >= FEWEST_ITEMS && values.iter().all(|value| value.chars().count() <= LONGEST_VALUE)
}

/// How many successive values, counting back from the end, each equal the value `distance` places earlier.
fn repeats(values: &[String], distance: usize) -> usize {
    let places_from_the_end = (distance..values.len()).rev();
    places_from_the_end.take_while(|&place| values[place] == values[place - distance]).count()
}

/// Whether enough of the last values repeat with this period.
pub(super) fn seems_periodic(values: &[String], period: usize) -> bool {
    repeats(values, period) >= FEWEST_REPEATS
}

/// A length of row that lines up the sequence's period. The period is only a guess: it is the distance at which the
/// most values at the end repeat earlier ones.
pub(super) fn row_length(values: &[String]) -> usize {
    let mut period = 1;
    for candidate in 2..=LONGEST_ROW {
        if repeats(values, candidate) > repeats(values, period) {
            period = candidate;
        }
    }
    if !seems_periodic(values, period) {
        USUAL_ROW
    } else if period < SHORTEST_ROW {
        // A row then holds several whole periods.
        USUAL_ROW.next_multiple_of(period)
    } else {
        period
    }
}
