//! The boards that a `play` block passes through.
//!
//! Play is on canonical forms, so each move has to be found again among a board's actual moves.
//!
//! A move is *reversible* if the opponent has an answer that leaves the mover no better off than before. A canonical
//! form skips such a move and its answer, and offers the mover's next moves at once. So one move in the canonical form
//! may stand for several moves on the board.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::block::boards_of;
use crate::block::inputs::{Inputs, Subject};
use crate::endgame::{Line, Transcript};
use crate::figure::{BoardAfterMove, PlayedPictures};
use crate::ko::Region;
use crate::lang::{Evaluated, Position};
use crate::solver::{Game, Player};

/// A board, and how many moves with their answers have been played to reach it.
struct Reached {
    position: Rc<Position>,
    exchanges: usize,
}

/// The board of each region at the start, and after each move of two lines: the one played, and perfect play.
pub(super) fn pictures(
    inputs: &mut Inputs<'_, '_>,
    regions: &[Subject],
    transcript: &Transcript,
) -> Evaluated<PlayedPictures> {
    let mut at_the_start = Vec::new();
    for region in regions {
        at_the_start.push(region.value.as_position().map(|position| boards_of(position)));
    }
    Ok(PlayedPictures {
        regions: at_the_start,
        played: follow(inputs, regions, &transcript.played)?,
        perfect: follow(inputs, regions, &transcript.perfect)?,
    })
}

/// The board after each move of the line. It is `None` if the move's region has no board. It is also `None` if this
/// move, or an earlier move in the same region, could not be found among the board's actual moves.
fn follow(inputs: &mut Inputs<'_, '_>, regions: &[Subject], line: &Line) -> Evaluated<Vec<Option<BoardAfterMove>>> {
    let mut boards: Vec<Option<Rc<Position>>> =
        regions.iter().map(|region| region.value.as_position().cloned()).collect();
    let mut pictures = Vec::new();
    for step in &line.steps {
        let region_index = step.place;
        let mut picture = None;
        // The board is taken out, and put back only if the move is found. Otherwise the region has no board left.
        if let Some(before) = boards[region_index].take()
            // The move leaves its region as the game `target`, unless it leaves a ko.
            && let Region::Short(target) = step.leaves
            && let Some(Reached { position, exchanges }) = find_move(inputs, before, step.mover, target)?
        {
            picture = Some(BoardAfterMove { boards: boards_of(&position), exchanges });
            boards[region_index] = Some(position);
        }
        pictures.push(picture);
    }
    Ok(pictures)
}

/// The nearest board worth `target` that the mover can move to, either at once or after some reversible moves and their
/// answers.
fn find_move(
    inputs: &mut Inputs<'_, '_>,
    from: Rc<Position>,
    mover: Player,
    target: Game,
) -> Evaluated<Option<Reached>> {
    let span = inputs.request.span;
    let value_before = from.value(inputs.store())?;
    // The search is breadth first, so the fewest exchanges are found. Each value is queued only once.
    let mut seen = FxHashSet::default();
    let mut pending = VecDeque::from([Reached { position: from, exchanges: 0 }]);
    while let Some(Reached { position, exchanges }) = pending.pop_front() {
        let options = inputs.interpreter.moves_of(&position, mover, span)?;
        for option in &options {
            if option.value(inputs.store())? == target {
                return Ok(Some(Reached { position: Rc::clone(option), exchanges }));
            }
        }
        // No move reaches the target at once. So look further, after each move and an answer that reverses it.
        for option in &options {
            for answer in inputs.interpreter.moves_of(option, mover.opponent(), span)? {
                let value_after = answer.value(inputs.store())?;
                let reverses = inputs.store().at_least_as_good(mover, value_before, value_after)?;
                if reverses && seen.insert(value_after) {
                    pending.push_back(Reached { position: answer, exchanges: exchanges + 1 });
                }
            }
        }
    }
    Ok(None)
}
