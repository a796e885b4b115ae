//! The legal moves in one region: one by one, and as a ruleset for the explorer.
//!
//! A `Fight<1>` is a position in a region whose points fit the bits of one word. *Prisoners* are captured stones.

use super::life::{Fight, for_black};
use super::points::{Grid, Points};
use crate::graph::{Move, Moves, Part, Ruleset};
use crate::solver::{Game, Halt, Player, Store};

/// A move that is legal, unless it retakes a ko. Whether a ko may be retaken is for the caller to say.
pub(super) struct LegalMove {
    /// Where the stone is played, as an index among the region's points.
    pub(super) point: usize,
    /// The position after it.
    pub(super) to: Fight<1>,
    pub(super) prisoners: Points<1>,
    /// What the prisoners add to Black's score, which is negative if White takes them.
    pub(super) gain: i16,
    /// Whether the opponent could undo it at once, by playing where its one prisoner stood.
    pub(super) is_ko_capture: bool,
}

impl Fight<1> {
    /// The player's move at an empty point, if it is legal.
    pub(super) fn legal_move(&self, grid: &Grid<1>, player: Player, point: usize) -> Option<LegalMove> {
        let (to, prisoners) = self.after(grid, player, point)?;
        let Some(first_prisoner) = prisoners.first() else {
            return Some(LegalMove { point, to, prisoners, gain: 0, is_ko_capture: false });
        };
        let retake = || to.after(grid, player.opponent(), first_prisoner);
        let is_ko_capture = prisoners.is_single() && retake().is_some_and(|(retaken, _)| retaken == *self);
        Some(LegalMove { point, to, prisoners, gain: for_black(player, prisoners.len()), is_ko_capture })
    }

    /// In the order of the points.
    pub(super) fn legal_moves(&self, grid: &Grid<1>, player: Player) -> impl Iterator<Item = LegalMove> {
        self.empty().iter().filter_map(move |point| self.legal_move(grid, player, point))
    }
}

/// What the explorer's graph records of a move.
#[derive(Clone, Copy)]
pub(super) struct Play {
    /// Where the stone is played, as an index among the region's points.
    pub(super) point: u8,
    pub(super) is_capture: bool,
}

/// Go in one region. The grid tells which of its points are neighbours.
pub(super) struct Rules<'a> {
    pub(super) grid: &'a Grid<1>,
}

impl Ruleset for Rules<'_> {
    type Position = Fight<1>;
    type Label = Play;
    type Host = Store;
    type Error = Halt;

    fn moves(&self, _: &mut Store, fight: &Fight<1>, player: Player) -> Moves<Self> {
        let mut moves = Vec::with_capacity(fight.empty().len());
        for LegalMove { point, to, prisoners, gain, .. } in fight.legal_moves(self.grid, player) {
            let label = Play { point: point as u8, is_capture: !prisoners.is_empty() };
            // A move's `points` are what it scores, and not places on the board.
            moves.push(Move { label, points: gain, to });
        }
        Ok(moves)
    }

    /// Each connected set of points is played apart. A set that is either player's territory is just a number.
    fn parts(&self, fight: Fight<1>) -> impl Iterator<Item = Part<Fight<1>>> {
        self.grid.parts(fight.points).map(move |points| {
            let part = fight.within(points);
            match part.territory() {
                Some(score) => Part::Settled(Game::integer(score)),
                None => Part::Open(part),
            }
        })
    }
}
