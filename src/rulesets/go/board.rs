//! A diagram, and its position once its numbered moves are played.
//!
//! A *chain* is a connected group of one player's stones, and a *liberty* is an empty point beside it. A move captures
//! each of the opponent's chains that it leaves with no liberty. If the mover's own chain then has no liberty, the move
//! is *suicide*, which is illegal.

use super::diagram::{Diagram, Mark};
use super::stones::Stones;
use super::view::View;
use crate::diagnostic::Diagnostic;
use crate::solver::Player;
use crate::sorting::Arrange;

pub(crate) struct Board {
    pub(crate) diagram: Diagram,
    /// The stones that stand after the numbered moves.
    pub(super) stones: Stones,
    /// The stones that the numbered moves capture.
    pub(crate) prisoners: Vec<Prisoner>,
}

/// A captured stone.
#[derive(Clone, Copy)]
pub(crate) struct Prisoner {
    /// Where it stood, as an index into the diagram's `spots`.
    pub(crate) point: usize,
    pub(crate) taker: Player,
}

struct NumberedMove {
    number: usize,
    point: usize,
    player: Player,
}

impl Board {
    pub(crate) fn new(diagram: Diagram) -> Result<Self, Diagnostic> {
        let mut stones = Stones::empty(&diagram);
        let mut moves = Vec::new();
        for (point, spot) in diagram.spots.iter().enumerate() {
            if let Some(player) = spot.stone
                && let Some(Mark::Move(number)) = spot.mark
            {
                moves.push(NumberedMove { number, point, player });
            } else {
                stones.set(point, spot.stone);
            }
        }
        let illegal = |point: usize, problem: &str| Diagnostic::error(problem).at(diagram.spots[point].span);
        if let Some(point) = stones.without_liberty() {
            return Err(illegal(point, "this stone's chain has no liberty"));
        }
        moves.arrange_by_key(|step| step.number);
        if let Some(pair) = moves.windows(2).find(|pair| pair[0].number == pair[1].number) {
            return Err(illegal(pair[1].point, "another move has this number"));
        }
        let mut prisoners = Vec::new();
        for NumberedMove { point, player, .. } in moves {
            // A diagram gives each point one symbol, so no stone has stood on this point before. The move therefore
            // cannot retake a ko, and can be illegal only as suicide.
            let captured = stones.play(player, point).map_err(|_| illegal(point, "this move is suicide"))?;
            prisoners.extend(captured.into_iter().map(|point| Prisoner { point, taker: player }));
        }
        Ok(Self { diagram, stones, prisoners })
    }

    pub(crate) fn has_stone(&self, point: usize) -> bool {
        self.stones.at(point).is_some()
    }

    /// The part in view, with its points numbered afresh.
    pub(crate) fn cut(&self, view: &View) -> Self {
        let diagram = view.cut(&self.diagram);
        let mut stones = Stones::empty(&diagram);
        for (point_in_part, point_in_whole) in view.points().enumerate() {
            stones.set(point_in_part, self.stones.at(point_in_whole));
        }
        let in_view = |prisoner: &Prisoner| {
            let point_in_part = view.inner(prisoner.point)?;
            Some(Prisoner { point: point_in_part, ..*prisoner })
        };
        Self { diagram, stones, prisoners: self.prisoners.iter().filter_map(in_view).collect() }
    }
}
