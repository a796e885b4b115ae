//! A solved diagram, kept so that a line of play can be drawn on it.
//!
//! A *step* is one move in a region's canonical form, which skips reversible moves and their answers. So a step may
//! take several *turns* on the board, such as a threat, its answer and a follow-up.
//!
//! A region is *settled* once it is worth a number. Its boundary may still have gaps, and to *close* the region is to
//! fill those gaps.
//!
//! Stones and points are given by their indices in the diagram.

use std::fmt;

use super::diagram::Diagram;
use super::real_region::RealRegion;
use crate::endgame::Step;
use crate::solver::{Halt, Player, Sides, Store};

pub(crate) struct Scene {
    pub(crate) diagram: Diagram,
    /// The stones that are still drawn on the board, and yet count as captured.
    pub(crate) captured: Vec<usize>,
    /// The stones that can never be captured.
    pub(crate) alive: Vec<usize>,
    /// The points that are declared to be each player's territory.
    pub(crate) safe: Sides<Vec<usize>>,
    pub(crate) regions: Vec<RealRegion>,
}

/// One turn of a line on the board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Turn {
    /// The number that its stone is marked with.
    pub(crate) number: usize,
    pub(crate) player: Player,
    pub(crate) action: Action,
    /// The index of the step that it is a part of. `None` for a pass, and for a move that only closes a settled region.
    pub(crate) step: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    /// A stone is played at this point.
    Stone(usize),
    Pass,
    /// A move in a game that is not on this board.
    Elsewhere,
}

impl Scene {
    /// A diagram that is only drawn.
    pub(crate) fn unsolved(diagram: Diagram) -> Self {
        Self { diagram, captured: Vec::new(), alive: Vec::new(), safe: Sides::default(), regions: Vec::new() }
    }

    /// The turns on the board that make these steps. `None` if some step cannot be made.
    ///
    /// The steps are played in a list of games, and a step's `place` is an index into that. `region_of_place` says
    /// which of this scene's regions each game is, or has `None` for a game that is played elsewhere.
    pub(crate) fn follow(
        &self,
        store: &mut Store,
        region_of_place: &[Option<usize>],
        first: Player,
        steps: &[Step],
    ) -> Result<Option<Vec<Turn>>, Halt> {
        let mut regions = self.regions.clone();
        let numbers = (0..self.diagram.spots.len()).filter_map(|point| self.diagram.move_number(point));
        let last_number_shown = numbers.max().unwrap_or(0);
        let mut line = Line { turns: Vec::new(), first_number: last_number_shown + 1, to_move: first };
        for (step_index, step) in steps.iter().enumerate() {
            if step.mover != line.to_move {
                line.push(Action::Pass, None);
            }
            let Some(region) = region_of_place[step.place] else {
                line.push(Action::Elsewhere, Some(step_index));
                continue;
            };
            let value_after_step = &step.leaves;
            let Some(points) = regions[region].play_to(store, step.mover, value_after_step)? else { return Ok(None) };
            for point in points {
                line.push(Action::Stone(point), Some(step_index));
            }
        }
        // The last turns close the settled regions.
        for &region in region_of_place.iter().flatten() {
            for point in regions[region].close(store, line.to_move)? {
                line.push(Action::Stone(point), None);
            }
        }
        Ok(Some(line.turns))
    }
}

/// The turns so far, which the players take alternately.
struct Line {
    turns: Vec<Turn>,
    /// The numbers go on from those that the diagram shows already.
    first_number: usize,
    to_move: Player,
}

impl Line {
    fn push(&mut self, action: Action, step: Option<usize>) {
        self.turns.push(Turn { number: self.first_number + self.turns.len(), player: self.to_move, action, step });
        self.to_move = self.to_move.opponent();
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Scene").field("rows", &self.diagram.rows()).finish_non_exhaustive()
    }
}
