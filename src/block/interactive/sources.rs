//! The three things that can be played in: a game as a value, a region of a Go diagram, and a board of another game.
//!
//! Each becomes a graph of every position that it can come to. `RegionGraph::explore` is given a *key*, by which equal
//! positions become one node, and a function that *visits* a position to find its moves and its *worth*. The worth is a
//! short game, or a `Ko` if a loop of moves matters, or `None` if the position is not solved.

use std::rc::Rc;

use super::graph::{RegionGraph, Visited};
use crate::block::boards_of;
use crate::block::inputs::Inputs;
use crate::figure::{PlayableMove, Shapes};
use crate::ko::Region;
use crate::lang::{Evaluated, Position};
use crate::rulesets::go::{FreeMove, FreePosition};
use crate::solver::{Player, Sides};

/// The graph of a value. A short game is played in its canonical form, as it is in the figure.
pub(super) fn of_game(inputs: &mut Inputs<'_, '_>, start: &Region) -> Evaluated<RegionGraph> {
    // A value is its own key.
    let key = Region::clone;
    RegionGraph::explore(inputs, start.clone(), key, |inputs, region| {
        let mut moves: Sides<Vec<_>> = Sides::default();
        for player in Player::BOTH {
            for step in region.moves(inputs.store(), player)? {
                let playable = PlayableMove { ko: step.is_ko_capture, ..PlayableMove::default() };
                moves[player].push((playable, step.to));
            }
        }
        Ok(Visited { worth: Some(region.clone()), moves, picture: None })
    })
}

/// The graph of a region of a Go diagram. Unless it `plays_kos`, no move may lead to a position whose worth is a ko.
pub(super) fn of_stones(inputs: &mut Inputs<'_, '_>, start: FreePosition, plays_kos: bool) -> Evaluated<RegionGraph> {
    let visit = |inputs: &mut Inputs<'_, '_>, position: &FreePosition| visit_stones(inputs, position, plays_kos);
    let mut graph = RegionGraph::explore(inputs, start, FreePosition::stones, visit)?;
    // The reader must not be able to move to a position that is not solved.
    graph.drop_unsolved(inputs.store())?;
    Ok(graph)
}

/// The worth and the moves of one Go position. It gets no moves if it is worth a number, or is not solved.
fn visit_stones(
    inputs: &mut Inputs<'_, '_>,
    position: &FreePosition,
    plays_kos: bool,
) -> Evaluated<Visited<FreePosition>> {
    let mut worth = position.worth(inputs.store())?;
    // A ko that may not be played counts as not solved, so the moves to it will be dropped.
    if loop_matters(&worth) && !plays_kos {
        worth = None;
    }
    let is_open = match &worth {
        Some(Region::Short(game)) => !game.is_number(),
        Some(Region::Ko(_)) => true,
        None => false,
    };
    let mut moves: Sides<Vec<_>> = Sides::default();
    if !is_open {
        return Ok(Visited { worth, moves, picture: None });
    }
    for player in Player::BOTH {
        for FreeMove { point, captures, gain, is_ko_capture, to } in position.moves(player) {
            // The komaster's rule restricts a ko capture only if a loop matters both before and after the capture.
            // Any other ko capture is played as an ordinary move.
            let counts_as_ko = is_ko_capture && loop_matters(&worth) && loop_matters(&to.worth(inputs.store())?);
            let playable =
                PlayableMove { gain, ko: counts_as_ko, point: Some(point), captures, ..PlayableMove::default() };
            moves[player].push((playable, to));
        }
    }
    Ok(Visited { worth, moves, picture: None })
}

fn loop_matters(worth: &Option<Region>) -> bool {
    matches!(worth, Some(Region::Ko(_)))
}

/// The graph of a board of Domineering or the like. It is played to the very end, with the moves that its rules allow.
/// Each position is drawn, and `shapes` gathers the SVG elements that the pictures share.
pub(super) fn of_position(
    inputs: &mut Inputs<'_, '_>,
    start: &Rc<Position>,
    shapes: &mut Shapes,
) -> Evaluated<RegionGraph> {
    // An error in listing the moves is placed at the block's first subject.
    let span = inputs.request.subjects[0].span;
    let key = |position: &Rc<Position>| position.expression();
    RegionGraph::explore(inputs, Rc::clone(start), key, |inputs, position| {
        let mut moves: Sides<Vec<_>> = Sides::default();
        for player in Player::BOTH {
            for next in inputs.interpreter.moves_of(position, player, span)? {
                moves[player].push((PlayableMove::default(), next));
            }
        }
        let worth = Some(Region::Short(position.value(inputs.store())?));
        Ok(Visited { worth, moves, picture: Some(shapes.picture(boards_of(position))) })
    })
}
