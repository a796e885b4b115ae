//! A *pool* is a list of regions from which boards are drawn. This file lists those boards, and makes a pool of all
//! small games.
//!
//! It also finds the weights at which the *weighted rule* changes its play. That rule of thumb ranks a position by
//! stake − weight × answer, where the *answer* is the largest stake among the position's options.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::rule::answer;
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store};

const STEPS_PER_TREE: u64 = 100;
/// Finding the weight at which two positions rank equally takes about this many operations on their numbers.
const OPERATIONS_PER_CROSSING: u64 = 8;

/// Every way to draw `size` indices below `members`, with repeats allowed and order ignored.
#[derive(Clone, Copy)]
pub(crate) struct Multisets {
    pub(crate) members: usize,
    pub(crate) size: usize,
}

impl Multisets {
    /// (members + size − 1) choose size.
    pub(crate) fn count(self) -> BigInt {
        let mut count = BigInt::from(1);
        for drawn in 0..self.size {
            count = count * (self.members + drawn) / (drawn + 1);
        }
        count
    }

    /// Each is sorted, and they come in dictionary order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Vec<usize>> {
        let is_possible = self.members > 0 || self.size == 0;
        let first = is_possible.then(|| vec![0; self.size]);
        std::iter::successors(first, move |previous| self.after(previous))
    }

    /// Raises the last index that can be raised, and sets those after it to the same.
    fn after(self, previous: &[usize]) -> Option<Vec<usize>> {
        let place = previous.iter().rposition(|&member| member + 1 < self.members)?;
        let mut next = previous.to_vec();
        next[place..].fill(previous[place] + 1);
        Some(next)
    }
}

/// A position's rank under the weighted rule, which is `stake` − weight × `answer`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    stake: Number,
    answer: Number,
}

/// The *crossings*: the weights at which the weighted rule ranks two positions equally, in increasing order. The
/// positions are all those that can arise from the pool.
pub(crate) fn crossings(store: &mut Store, pool: &[Game]) -> Result<Vec<Number>, Halt> {
    let mut ranks = BTreeSet::new();
    let reachable = store.followers(pool)?;
    for game in reachable.into_iter().filter(|game| !game.is_number()) {
        ranks.insert(Rank { stake: store.thermograph(game, Floor::Zero)?.stake(), answer: answer(store, game)? });
    }
    let mut weights = BTreeSet::new();
    for (index, rank) in ranks.iter().enumerate() {
        let earlier_ranks = ranks.iter().take(index);
        let steps_per_pair = OPERATIONS_PER_CROSSING * (rank.stake.cost() + rank.answer.cost());
        store.budget.spend(index as u64 * steps_per_pair)?;
        for other in earlier_ranks {
            let stake_gap = &rank.stake - &other.stake;
            let answer_gap = &rank.answer - &other.answer;
            // The ranks are equal when stake_gap = weight × answer_gap. If the answers are equal, no weight changes
            // which position ranks higher.
            if let Some(weight) = stake_gap.checked_div(&answer_gap) {
                weights.insert(weight);
            }
        }
    }
    Ok(weights.into_iter().collect())
}

/// A range of weights over which play is the same. If `from` equals `to`, it is that one weight. Otherwise it runs from
/// `from` to `to`, and leaves out any end that is a crossing.
#[derive(Clone)]
pub(crate) struct Stretch {
    pub(crate) from: Number,
    pub(crate) to: Number,
}

/// Cuts a closed interval at the crossings, which must lie in it and be in increasing order. Each crossing is a stretch
/// of its own. For example, a crossing at 1 cuts [0, 2] into [0, 1), the single weight 1, and (1, 2].
pub(crate) fn stretches(from: &Number, to: &Number, crossings: &[Number]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut start = from;
    for crossing in crossings {
        if start < crossing {
            stretches.push(Stretch { from: start.clone(), to: crossing.clone() });
        }
        stretches.push(Stretch { from: crossing.clone(), to: crossing.clone() });
        start = crossing;
    }
    // An interval of one weight that is no crossing still makes a stretch.
    if start < to || stretches.is_empty() {
        stretches.push(Stretch { from: start.clone(), to: to.clone() });
    }
    stretches
}

/// A *fight* is a game in which each player does better by moving first, such as {4 | 0}.
///
/// This lists the fights that can be written by nesting {a | b} at most `depth` deep, with games from `leaves`
/// innermost. For example, {{4 | 2} | 0} has depth 2 and the leaves 4, 2 and 0.
///
/// The fights are sorted by depth, size, Left stop and Right stop, and then in the order in which games are printed.
pub(crate) fn fights(store: &mut Store, depth: usize, leaves: &[Game]) -> Result<Vec<Game>, Halt> {
    let mut groups: BTreeMap<_, Vec<Game>> = BTreeMap::new();
    for game in values_of_trees(store, depth, leaves)? {
        let left_stop = store.stop(game, Player::Left);
        let right_stop = store.stop(game, Player::Right);
        let is_fight = left_stop > right_stop;
        if is_fight {
            let sort_key = (store.depth_and_size(game)?, left_stop, right_stop);
            groups.entry(sort_key).or_default().push(game);
        }
    }
    let mut fights = Vec::new();
    for group in groups.into_values() {
        fights.extend(store.in_print_order(group)?);
    }
    Ok(fights)
}

/// Starts with the leaves, and in each of `depth` rounds adds {a | b} for all values a and b so far. None is repeated.
fn values_of_trees(store: &mut Store, depth: usize, leaves: &[Game]) -> Result<Vec<Game>, Halt> {
    let mut seen = FxHashSet::default();
    let mut values: Vec<Game> = leaves.iter().copied().filter(|&leaf| seen.insert(leaf)).collect();
    if values.is_empty() {
        return Ok(values);
    }
    for _ in 0..depth {
        let options = values.clone();
        let pairs = (options.len() as u64).saturating_pow(2);
        store.budget.spend(pairs.saturating_mul(STEPS_PER_TREE))?;
        for &left in &options {
            for &right in &options {
                let game = store.game(Sides::new([left], [right]))?;
                if seen.insert(game) {
                    values.push(game);
                }
            }
        }
    }
    Ok(values)
}
