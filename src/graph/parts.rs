//! Adds up the parts of a position, as far as their values are known.

use super::ruleset::{Part, Ruleset};
use crate::solver::{Game, Halt, Store};

const STEPS_PER_PART: u64 = 10;

/// Splits a position into its parts, and adds to `total` those whose values are at hand, as most are.
///
/// A *settled* part comes from the ruleset with its value. Any other part is looked up with `known_value`. If that
/// finds nothing, `put_off` is given the part, and whether the part is negated.
#[inline]
pub(super) fn add_known_parts<R: Ruleset>(
    rules: &R,
    store: &mut Store,
    position: R::Position,
    mut total: Game,
    known_value: impl Fn(&R::Position) -> Option<Game>,
    mut put_off: impl FnMut(R::Position, bool),
) -> Result<Game, Halt> {
    for part in rules.parts(position) {
        let (position, is_negated) = match part {
            Part::Open(position) => (position, false),
            Part::Negated(position) => (position, true),
            Part::Settled(game) => {
                total = store.add(total, game)?;
                continue;
            }
        };
        store.budget.spend(STEPS_PER_PART)?;
        match known_value(&position) {
            Some(value) => total = store.add_or_subtract(total, value, is_negated)?,
            None => put_off(position, is_negated),
        }
    }
    Ok(total)
}
