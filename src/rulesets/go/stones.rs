//! The stones on a whole Go diagram, and the moves that are legal among them.
//!
//! A diagram may show only a part of the board, such as a corner.
//!
//! A point is its index in the diagram. A *chain* is a connected group of one player's stones.

use super::diagram::Diagram;
use super::life::Fight;
use super::points::{Grid, Points};
use crate::solver::{Player, Sides};

/// This many words of 64 points hold a board of 25 by 25.
pub(super) const WORDS: usize = 10;

/// Some of the points of a diagram.
pub(super) type Area = Points<WORDS>;

pub(super) struct Stones {
    /// Which points are beside which.
    pub(super) grid: Grid<WORDS>,
    /// The points that are shown, and the stones on them.
    pub(super) fight: Fight<WORDS>,
    /// The *frame* holds each shown point that lies beside a part of the board which is not shown.
    pub(super) frame: Area,
    /// The stones before the last move. The rule of ko is that the next move may not bring them back. It is
    /// `None` if no move is banned.
    before_last_move: Option<Sides<Area>>,
}

pub(super) enum Illegal {
    Occupied,
    /// It would leave its own chain with no empty point beside it.
    Suicide,
    /// It would undo the last move.
    Ko,
}

impl Stones {
    /// The diagram's board, with nothing on it.
    pub(super) fn empty(diagram: &Diagram) -> Self {
        let all_points = 0..diagram.spots.len();
        let points: Area = all_points.clone().filter(|&point| diagram.spots[point].is_shown()).collect();
        let frame: Area = points.iter().filter(|&point| diagram.is_on_frame(point)).collect();
        let shown_neighbours = |point: usize| diagram.neighbours(point).collect::<Area>() & points;
        let grid = Grid::new(all_points.map(shown_neighbours).collect());
        // A player's *shore* is the points on which that player's stones cannot be captured. The frame is shore for
        // both, since a stone there may be joined to living stones that are not shown.
        let fight = Fight { points, stones: Sides::default(), shore: Sides::new(frame, frame) };
        Self { grid, fight, frame, before_last_move: None }
    }

    pub(super) fn at(&self, point: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.fight.stones[player].has(point))
    }

    /// Puts a stone down or takes one off, which is no move and captures nothing. It lifts any ban on retaking a ko.
    pub(super) fn set(&mut self, point: usize, stone: Option<Player>) {
        let only = Area::only(point);
        for player in Player::BOTH {
            let others = self.fight.stones[player] - only;
            self.fight.stones[player] = if stone == Some(player) { others | only } else { others };
        }
        self.before_last_move = None;
    }

    /// The first stone whose chain has no *liberty*, which is an empty point beside it.
    pub(super) fn without_liberty(&self) -> Option<usize> {
        let breathless = Sides::each(|player| self.fight.breathless(&self.grid, player));
        (breathless.left | breathless.right).first()
    }

    /// Plays a move, and gives the points of the stones that it captures.
    pub(super) fn play(&mut self, player: Player, point: usize) -> Result<Vec<usize>, Illegal> {
        if self.at(point).is_some() {
            return Err(Illegal::Occupied);
        }
        let mut after = self.fight;
        let captured = after.play(&self.grid, player, point).ok_or(Illegal::Suicide)?;
        if self.before_last_move == Some(after.stones) {
            return Err(Illegal::Ko);
        }
        self.before_last_move = Some(self.fight.stones);
        self.fight = after;
        Ok(captured.iter().collect())
    }

    /// After a pass, a ko may be retaken.
    pub(super) fn pass(&mut self) {
        self.before_last_move = None;
    }
}
