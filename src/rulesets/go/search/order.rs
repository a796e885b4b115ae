//! Which move to try first. A move's *merit* says how promising it looks.
//!
//! A part of the merit is learnt during the search: each feature of a move has a weight, which rises when such a move
//! wins after others have failed. Weights are integers, so that the search takes the same steps on every machine.
//!
//! A state's `fight` is the part of the board that is still in play. It has at most 64 points, so a set of them fits
//! in a single `u64`. The `1` in `Points<1>` and `Grid<1>` is the number of `u64`s in a set.
//!
//! A *chain* is a connected set of like stones, and its *liberties* are the empty points beside it. A player's *shore*
//! is the points beside that player's living stones. *Dame* are empty points that are worth nothing, and filling one is
//! the special move [`DAME`].

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::state::{DAME, State};
use crate::rulesets::go::points::{Grid, Points};
use crate::solver::{Player, Sides};

/// How many weights there are. A feature's hash picks one.
const SLOTS: usize = 1 << 16;
/// How many features each move has.
const FEATURES: usize = 5;
/// The memory that the weights take.
pub(super) const BYTES_PER_ORDER: usize = size_of::<i32>() * SLOTS;

/// The merit of one point of score.
pub(super) const MERIT_PER_POINT: i64 = 256;
/// The merit of each empty point that is nearer to the mover's stones than to the opponent's.
const MERIT_PER_POINT_OF_INFLUENCE: i64 = 3 * MERIT_PER_POINT / 8;
/// The demerit of leaving one's own chain with a single liberty, so that it can be captured at once.
const SELF_ATARI_DEMERIT: i64 = 3 * MERIT_PER_POINT / 2;
/// What one mistake in the order changes each weight by.
const LESSON: i32 = MERIT_PER_POINT as i32 / 8;
/// Chains with more liberties than this count as having this many.
const MOST_LIBERTIES: usize = 3;

/// The slots of the weights that bear on one move.
#[derive(Clone, Copy)]
pub(super) struct Features([u16; FEATURES]);

pub(super) struct Order {
    weights: Vec<i32>,
}

impl Order {
    pub(super) fn new() -> Self {
        Self { weights: vec![0; SLOTS] }
    }

    /// The learnt part of a move's merit.
    pub(super) fn merit(&self, features: Features) -> i64 {
        features.0.iter().map(|&slot| i64::from(self.weights[usize::from(slot)])).sum()
    }

    /// Learns that one move reached the search's target after another had been tried in vain.
    pub(super) fn prefer(&mut self, winner: Features, loser: Features) {
        for (up, down) in winner.0.into_iter().zip(loser.0) {
            self.weights[usize::from(up)] = self.weights[usize::from(up)].saturating_add(LESSON);
            self.weights[usize::from(down)] = self.weights[usize::from(down)].saturating_sub(LESSON);
        }
    }
}

/// What the move at `point` from `state` to `next` looks like. `previous` is the move that led to `state`.
pub(super) fn features(
    grid: &Grid<1>,
    state: &State,
    next: &State,
    mover: Player,
    point: u8,
    previous: Option<u8>,
) -> Features {
    let fight = &state.fight;
    let stone = stone_at(point);
    // The points within one step of the move, and within two.
    let near = grid.around(stone) | stone;
    let wider = grid.around(near) | near;
    let is_dame = point == DAME;
    let enemies_near = (near & fight.stones[mover.opponent()]).len();
    let empty_near = (near & fight.empty()).len();
    // Each feature is hashed with a word of its own, so that features of different kinds get different slots.
    Features([
        slot(("point", mover, point)),
        slot(("answer", mover, point, previous)),
        // `within` gives the position on those points alone, so these two are patterns of stones.
        slot(("near", mover, point, fight.within(fight.points & near))),
        slot(("wider", mover, point, fight.within(fight.points & wider))),
        slot(("contact", liberties(grid, next, mover, stone), is_dame, enemies_near, empty_near)),
    ])
}

/// Sixteen bits from the middle of the feature's hash. Features that share a slot only blur the order a little.
fn slot(feature: impl Hash) -> u16 {
    (FxBuildHasher.hash_one(feature) >> 20) as u16
}

/// The part of a move's merit that is read from how the stones stand after it. Nothing in it is learnt.
pub(super) fn shape_merit(grid: &Grid<1>, next: &State, mover: Player, point: u8) -> i64 {
    let mut merit = influence(grid, next, mover) * MERIT_PER_POINT_OF_INFLUENCE;
    if liberties(grid, next, mover, stone_at(point)) == Some(1) {
        merit -= SELF_ATARI_DEMERIT;
    }
    // A point in play is *inland* if it is not on the mover's shore. A move that leaves few such points tends to be
    // quick to search, and so is worth trying early.
    let inland = next.fight.points - next.fight.shore[mover];
    merit - inland.len() as i64 * MERIT_PER_POINT
}

/// The stone that a move puts down. The dame are not among a state's points, so filling one gives the empty set.
fn stone_at(point: u8) -> Points<1> {
    if point == DAME { Points::default() } else { Points::only(point.into()) }
}

/// How many liberties the stone's chain has, up to [`MOST_LIBERTIES`]. `None` if the fight does not hold the stone,
/// because the stone filled a dame, or its chain is already alive, or it lies dead in the opponent's territory.
fn liberties(grid: &Grid<1>, state: &State, player: Player, stone: Points<1>) -> Option<usize> {
    // This floods from the stone through the player's other stones.
    let chain = grid.spread(stone, state.fight.stones[player]);
    if chain.is_empty() {
        return None;
    }
    Some((grid.around(chain) & state.fight.empty()).len().min(MOST_LIBERTIES))
}

/// How many empty points are nearer to the player's stones than to the opponent's, less how many are farther.
fn influence(grid: &Grid<1>, state: &State, player: Player) -> i64 {
    let fight = &state.fight;
    let mut unclaimed = fight.empty();
    // Both sides spread outward a step at a time. A front stops where it meets the other.
    let mut fronts = Sides::each(|side| (fight.shore[side] | grid.around(fight.stones[side])) & unclaimed);
    let mut lead = 0;
    while !(fronts.left | fronts.right).is_empty() {
        lead += fronts[player].len() as i64 - fronts[player.opponent()].len() as i64;
        unclaimed = unclaimed - fronts.left - fronts.right;
        fronts = Sides::each(|side| grid.around(fronts[side] - fronts[side.opponent()]) & unclaimed);
    }
    lead
}
