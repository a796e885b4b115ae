//! Bounds on a thermograph, and what can be said when they do not meet.
//!
//! A short game's mast is upright, which means that its score is the same at every tax. A ko's mast may bend.
//!
//! In a ko, one move may be followed by two of the opponent's. The opponent then pays more tax than the player who
//! began, so that player's scaffold improves as the tax rises. If the scaffold reaches the mast, it *pushes* the mast
//! along with it. Left's scaffold pushes toward higher scores, and Right's toward lower ones.
//!
//! So a ko's temperature is the tax from which its mast stays upright, and its mean is the mast's score from there on.

use std::ops::RangeInclusive;

use crate::solver::{Halt, Number, Player, Sides, Thermograph, Wall};

/// What keeps two bounds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Play can go round a loop of more than two moves, and the answer depends on which player the repetition favours.
    LongLoop,
    /// A search could prove no more, because of such a loop. That does not prove that the loop matters.
    Repetition,
    Budget,
    /// One player can go round a loop at will, so nothing bounds the score. This happens only in a graph of positions
    /// that an author has written out.
    Endless,
}

/// What is proved of a ko whose thermograph could not be found.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub(crate) obstacle: Obstacle,
    pub(crate) komaster: Player,
    /// The range of its mean.
    pub(crate) count: RangeInclusive<Number>,
    /// The range of its temperature.
    pub(crate) miai: RangeInclusive<Number>,
}

#[derive(Clone, Debug)]
pub(crate) enum KoError {
    Halted(Halt),
    InDoubt(Box<Doubt>),
    /// On this board a long loop matters, and the score is only known to lie in a range.
    ScoreInDoubt(RangeInclusive<Number>),
}

impl From<Halt> for KoError {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// A lower and an upper bound on each wall of a position.
#[derive(Clone)]
pub(crate) struct Bracket {
    /// `secured[player][first]` is the score that `player` is sure of at each tax, when `first` moves first.
    /// Left wants a high score, so `secured[Left]` bounds both walls from below. `secured[Right]` does so from above.
    pub(crate) secured: Sides<Sides<Wall>>,
    /// An upper bound on Left's scaffold, and a lower bound on Right's. A scaffold may still push the mast after the
    /// walls have met, so these bounds are needed to limit the temperature.
    pub(crate) reach: Sides<Wall>,
    /// What keeps the bounds apart, if they differ. `Endless` means that they are no bounds at all.
    pub(crate) obstacle: Obstacle,
}

impl Bracket {
    /// The thermograph from the tax `from` upward, if the bounds meet at all those taxes. Its temperature is the
    /// highest tax at which a wall has a corner, or `from` if there is none.
    pub(crate) fn thermograph(&self, from: &Number) -> Option<Thermograph> {
        let lower = Sides::each(|first| self.lower_bound(first).above(from));
        let upper = Sides::each(|first| self.upper_bound(first).above(from));
        if lower != upper || self.obstacle == Obstacle::Endless {
            return None;
        }
        let temperature = lower.left.corners().chain(lower.right.corners()).max().unwrap_or(from).clone();
        Some(Thermograph { mean: lower.left.at(&temperature), temperature, walls: lower })
    }

    /// The bracket of the game plus a number.
    pub(super) fn shifted(&self, by: &Number) -> Self {
        let shifted = |walls: &Sides<Wall>| Sides::each(|first| walls[first].shifted(by));
        let secured = Sides::each(|player| shifted(&self.secured[player]));
        Self { secured, reach: shifted(&self.reach), obstacle: self.obstacle }
    }

    /// The bracket of the game with the players exchanged.
    pub(super) fn negated(&self) -> Self {
        let secured = Sides::each(|player: Player| mirrored(&self.secured[player.opponent()]));
        Self { secured, reach: mirrored(&self.reach), obstacle: self.obstacle }
    }

    /// The greatest distance from 0 of any bound on its stops.
    pub(super) fn farthest_stop(&self) -> Number {
        let Sides { left: lower, right: upper } = &self.secured;
        let walls = [&lower.left, &lower.right, &upper.left, &upper.right];
        walls.iter().map(|wall| wall.at(&Number::ZERO).abs()).fold(Number::ZERO, Ord::max)
    }

    /// The ranges in which the count and the miai value must lie.
    pub(super) fn doubt(&self, komaster: Player) -> Doubt {
        // The right wall never exceeds the left one. So its lower bound is a `floor` for both walls and the mast.
        // Likewise, the left wall's upper bound is a `ceiling` for them all.
        let floor = self.lower_bound(Player::Right).above(&Number::ZERO);
        let ceiling = self.upper_bound(Player::Left).above(&Number::ZERO);
        let count = mast_of(&floor)..=mast_of(&ceiling);

        // Where the left wall's lower bound exceeds the right wall's upper bound, the walls have surely not met.
        let surely_apart_until = last_tax_of_lead(self.lower_bound(Player::Left), self.upper_bound(Player::Right));

        // The mast is never below the floor. So Left's scaffold can push the mast only while it is above the floor.
        let left_may_push_until = last_tax_of_lead(&self.reach.left, &floor);
        // Likewise, Right's scaffold can push the mast only while it is below the ceiling.
        let right_may_push_until = last_tax_of_lead(&ceiling, &self.reach.right);
        let surely_upright_from = left_may_push_until.max(right_may_push_until).max(surely_apart_until.clone());

        Doubt { obstacle: self.obstacle, komaster, count, miai: surely_apart_until..=surely_upright_from }
    }

    /// The lower bound on the wall of the player who moves `first`.
    fn lower_bound(&self, first: Player) -> &Wall {
        &self.secured[Player::Left][first]
    }

    /// The upper bound on the wall of the player who moves `first`.
    fn upper_bound(&self, first: Player) -> &Wall {
        &self.secured[Player::Right][first]
    }
}

/// The two walls of a game's negative.
pub(super) fn mirrored(walls: &Sides<Wall>) -> Sides<Wall> {
    Sides::each(|first| walls[first.opponent()].negated())
}

/// The score at which a wall ends up. Beyond its corner with the highest tax, the wall is upright at that score.
fn mast_of(wall: &Wall) -> Number {
    wall.at(wall.corners().last().unwrap_or(&Number::ZERO))
}

/// The *lead* at a tax is the amount by which `greater` exceeds `lesser`. This gives the tax at which the lead ends for
/// good, or 0 if there is never a lead. The caller must know that there is no lead at high enough taxes.
fn last_tax_of_lead(greater: &Wall, lesser: &Wall) -> Number {
    let zero = Wall::vertical(Number::ZERO, Number::ZERO);
    // `a.plus(sign, b)` is a + sign × b.
    let subtract = -1;
    let difference = greater.above(&Number::ZERO).plus(subtract, &lesser.above(&Number::ZERO));
    // Left's envelope is the greater of two walls at each tax, so this is `max(difference, 0)`.
    let lead = difference.envelope(&zero, Player::Left);
    // Once the lead has ended for good it stays at 0, and has no more corners.
    lead.corners().last().cloned().unwrap_or(Number::ZERO)
}
