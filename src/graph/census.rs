//! Whether a graph is small enough to explore, found at a small part of the cost of exploring it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::ruleset::{Part, Ruleset};
use crate::solver::Player;

const STEPS_PER_MOVE: u64 = 10;

/// Whether no more than `most` positions can arise. The search is breadth first, so that most moves find a new one.
pub(crate) fn has_at_most<R: Ruleset>(
    rules: &R,
    host: &mut R::Host,
    start: R::Position,
    most: usize,
) -> Result<bool, R::Error> {
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let mut pending = VecDeque::from([start]);
    while let Some(position) = pending.pop_front() {
        for player in Player::BOTH {
            let moves = rules.moves(host, &position, player)?;
            host.as_mut().budget.spend(STEPS_PER_MOVE * moves.len() as u64)?;
            for part in moves.into_iter().flat_map(|step| rules.parts(step.to)) {
                let next = match part {
                    // A negated part is a position with the players exchanged, so it leads to just as many positions.
                    Part::Open(next) | Part::Negated(next) => next,
                    // Its value is known without playing it, so there is nothing to explore.
                    Part::Settled(_) => continue,
                };
                if seen.insert(next.clone()) {
                    pending.push_back(next);
                }
            }
        }
        if seen.len() > most {
            return Ok(false);
        }
    }
    Ok(true)
}
