//! The orthodox account: the means, plus the stakes taken in turn. It never forms the sum.

use crate::solver::{Floor, Game, Halt, Number, Player, Store, Thermograph};

/// One region's line in the account.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The region's index on the board.
    pub(crate) region: usize,
    pub(crate) thermograph: Thermograph,
    /// Nobody takes a number.
    pub(crate) taker: Option<Player>,
    /// The stake, signed for whoever takes it.
    pub(crate) term: Number,
    /// The sum of all the means and of the terms so far.
    pub(crate) running_total: Number,
    /// Whether some move in the region leaves more than a number, so that the account may miss.
    pub(crate) has_follow_up: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) first: Player,
    /// Hottest first; equally hot regions keep their order.
    pub(crate) entries: Vec<Entry>,
    /// The sum of the means.
    pub(crate) settled: Number,
    /// The settled total + t₁ − t₂ + t₃ − …, with the signs reversed when Right is first.
    pub(crate) predicted: Number,
}

impl Account {
    pub(crate) fn new(store: &mut Store, regions: &[Game], first: Player) -> Result<Self, Halt> {
        let mut ranked = Vec::with_capacity(regions.len());
        for (index, &region) in regions.iter().enumerate() {
            store.budget.keep(400)?;
            ranked.push((index, store.thermograph(region, Floor::Zero)?));
        }
        ranked.sort_by(|(_, a), (_, b)| b.temperature.cmp(&a.temperature));
        let settled = ranked.iter().fold(Number::ZERO, |total, (_, region)| &total + &region.mean);

        let mut entries = Vec::with_capacity(ranked.len());
        let (mut mover, mut total) = (first, settled.clone());
        for (region, thermograph) in ranked {
            let game = regions[region];
            let term = mover.gain(&thermograph.stake());
            total = &total + &term;
            entries.push(Entry {
                region,
                thermograph,
                taker: (!game.is_number()).then_some(mover),
                term,
                running_total: total.clone(),
                has_follow_up: !game.is_number() && !is_number_plus_star(store, game) && !store.is_switch(game),
            });
            mover = mover.opponent();
        }
        Ok(Self { first, entries, settled, predicted: total })
    }

    /// What moving first adds to the settled total.
    pub(crate) fn correction(&self) -> Number {
        &self.predicted - &self.settled
    }
}

/// {x | x} is no switch, but one move settles it all the same.
fn is_number_plus_star(store: &Store, game: Game) -> bool {
    store.leaf(game).is_some_and(|leaf| leaf.ups == 0.into() && leaf.star == 1u8.into())
}
