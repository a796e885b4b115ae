//! The terms on which a board is played, and what a finished game is worth.
//!
//! The *follower* is the side that keeps to a rule of thumb.

use std::cmp::Ordering;

use crate::solver::{Number, Player};

/// Which region the follower takes when its rule ranks several of them first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ties {
    /// The first on the board.
    First,
    /// The one that ends best for the follower.
    Best,
    /// The one that ends worst for the follower.
    Worst,
}

/// How the follower's opponent plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    /// Does its best against the known rule.
    Exploiting,
    /// Plays only moves that would be best against a perfect player. Of those, it picks the worst for the follower.
    Optimal,
}

/// What both sides play for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Score,
    /// The score, and then the last move, which decides the game if the score is 0.
    LastMove,
}

#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// Who follows the rule.
    pub(crate) side: Player,
    /// Who moves first.
    pub(crate) first: Player,
    pub(crate) ties: Ties,
    pub(crate) opponent: Opponent,
    pub(crate) goal: Goal,
    /// For each of the first moves in turn, the index of the region in which it must be made.
    pub(crate) opening: Vec<usize>,
}

/// How play ends once every region is a number. Worths are ordered by points, and then by who has had the last move.
/// Left prefers the greater worth.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Worth {
    /// Left's points less Right's.
    pub(crate) points: Number,
    /// Who has had the last move: 1 for Left, and −1 for Right. It is 0 if the last move is not the goal.
    pub(super) tempo: i64,
}

impl Worth {
    /// Whoever leads on points, and at 0 whoever had the last move. `None` if the last move is not the goal.
    pub(crate) fn winner(&self) -> Option<Player> {
        if self.tempo == 0 {
            return None;
        }
        let left_wins = self.points.is_positive() || (self.points.is_zero() && self.tempo > 0);
        Some(if left_wins { Player::Left } else { Player::Right })
    }

    /// `Greater` if the player prefers this one.
    pub(super) fn compare_for(&self, player: Player, other: &Self) -> Ordering {
        match player {
            Player::Left => self.cmp(other),
            Player::Right => other.cmp(self),
        }
    }
}
