//! Pools of regions: the boards that they make, the weights at which a rule changes, and where to get one.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::answer;
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store};

/// Every multiset of `size` indices below `members`, each in increasing order, and they in dictionary order.
#[derive(Clone, Copy)]
pub(crate) struct Multisets {
    pub(crate) members: usize,
    pub(crate) size: usize,
}

impl Multisets {
    /// (members + size − 1) choose size.
    pub(crate) fn count(self) -> BigInt {
        (0..self.size).fold(BigInt::from(1), |count, step| count * (self.members + step) / (step + 1))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Vec<usize>> {
        let first = (self.members > 0 || self.size == 0).then(|| vec![0; self.size]);
        std::iter::successors(first, move |last| {
            let place = last.iter().rposition(|&member| member + 1 < self.members)?;
            let mut next = last.clone();
            next[place..].fill(last[place] + 1);
            Some(next)
        })
    }
}

/// The weights at which two positions that can arise swap places: (t₁ − t₂)/(a₁ − a₂). In increasing order.
pub(crate) fn crossings(store: &mut Store, pool: &[Game]) -> Result<Vec<Number>, Halt> {
    let mut points = BTreeSet::new();
    for game in store.followers(pool)?.into_iter().filter(|game| !game.is_number()) {
        points.insert((store.thermograph(game, Floor::Zero)?.stake(), answer(store, game)?));
    }
    let mut weights = BTreeSet::new();
    for (place, (stake, answer)) in points.iter().enumerate() {
        store.budget.spend(place as u64 * 8 * (stake.cost() + answer.cost()))?;
        weights.extend(points.iter().take(place).filter_map(|(t, a)| (stake - t).checked_div(&(answer - a))));
    }
    Ok(weights.into_iter().collect())
}

/// Weights on which play is the same: one crossing, where `from` is `to`, or all that lie between two.
#[derive(Clone)]
pub(crate) struct Stretch {
    pub(crate) from: Number,
    pub(crate) to: Number,
}

/// Cuts a closed interval at the crossings in it. An end that is no crossing belongs to the stretch beside it.
pub(crate) fn stretches(from: &Number, to: &Number, crossings: &[Number]) -> Vec<Stretch> {
    let (mut stretches, mut start) = (Vec::new(), from);
    for crossing in crossings {
        stretches.extend((start < crossing).then(|| Stretch { from: start.clone(), to: crossing.clone() }));
        stretches.push(Stretch { from: crossing.clone(), to: crossing.clone() });
        start = crossing;
    }
    stretches.extend((start < to || stretches.is_empty()).then(|| Stretch { from: start.clone(), to: to.clone() }));
    stretches
}

/// The distinct hot values of the trees with one option a side, at most `depth` deep, over these leaves.
/// In order of depth, size, Left stop, Right stop, and then as options print.
pub(crate) fn fights(store: &mut Store, depth: usize, leaves: &[Game]) -> Result<Vec<Game>, Halt> {
    let mut seen = FxHashSet::default();
    let mut values: Vec<Game> = leaves.iter().copied().filter(|&leaf| seen.insert(leaf)).collect();
    for _ in 0..if values.is_empty() { 0 } else { depth } {
        let options = values.clone();
        store.budget.spend((options.len() as u64).saturating_pow(2).saturating_mul(100))?;
        for (&left, &right) in options.iter().flat_map(|left| options.iter().map(move |right| (left, right))) {
            let game = store.game(Sides::new([left], [right]))?;
            values.extend(seen.insert(game).then_some(game));
        }
    }
    let mut keyed = Vec::new();
    for game in values {
        let stops = Player::BOTH.map(|first| store.stop(game, first));
        if stops[0] > stops[1] {
            keyed.push(((store.depth_and_size(game)?, stops), game));
        }
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let runs = keyed.chunk_by(|a, b| a.0 == b.0).map(|run| store.in_print_order(run.iter().map(|&(_, game)| game)));
    Ok(runs.collect::<Result<Vec<_>, _>>()?.concat())
}
