//! The *account* is the usual prediction of a board's score: the sum of the regions' means, plus their stakes, which
//! the players take in turn from the largest down. It never forms the sum of the games.

use crate::ko::{KoError, Region};
use crate::solver::{Floor, Game, Halt, Number, Player, Store, Thermograph};
use crate::sorting::Arrange;

const BYTES_PER_ENTRY: usize = 400;

/// One region's line in the account.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The region's index on the board.
    pub(crate) region: usize,
    pub(crate) thermograph: Thermograph,
    /// Who takes its stake. `None` if the region is a number.
    pub(crate) taker: Option<Player>,
    /// The stake, as it counts for Left: positive if Left takes it, and negative if Right does.
    pub(crate) term: Number,
    /// The sum of all the means and of the terms so far.
    pub(crate) running_total: Number,
    /// Whether some move in the region leaves more than a number, so that the account may miss.
    pub(crate) has_follow_up: bool,
}

impl Entry {
    /// The entry of a region that has no ko.
    fn short(store: &mut Store, region: usize, game: Game) -> Result<Self, Halt> {
        store.budget.keep(BYTES_PER_ENTRY)?;
        // One move settles a *switch*, which is {x | y} for numbers x > y, and it settles {x | x} too.
        let ends_within_a_move = game.is_number() || is_number_plus_star(store, game) || store.is_switch(game);
        let has_follow_up = !ends_within_a_move;
        // The walls are needed only from a tax of 0 up.
        Ok(Self::untaken(region, store.thermograph(game, Floor::Zero)?, has_follow_up))
    }

    /// An entry whose stake has yet to be dealt out.
    fn untaken(region: usize, thermograph: Thermograph, has_follow_up: bool) -> Self {
        Self { region, thermograph, taker: None, term: Number::ZERO, running_total: Number::ZERO, has_follow_up }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) first: Player,
    /// Hottest first; equally hot regions keep their order.
    pub(crate) entries: Vec<Entry>,
    /// The sum of the means, which is called the *settled total*.
    pub(crate) settled: Number,
    /// The settled total + t₁ − t₂ + t₃ − …, where tᵢ are the stakes. The signs are reversed when Right is first.
    pub(crate) predicted: Number,
}

impl Account {
    pub(crate) fn new(store: &mut Store, regions: &[Game], first: Player) -> Result<Self, Halt> {
        let mut entries = Vec::with_capacity(regions.len());
        for (index, &game) in regions.iter().enumerate() {
            entries.push(Entry::short(store, index, game)?);
        }
        Ok(Self::in_turn(entries, first))
    }

    /// A ko enters as a short game does, by its mean and its temperature.
    pub(crate) fn with_kos(
        store: &mut Store,
        regions: &[Region],
        first: Player,
        komaster: Player,
    ) -> Result<Self, KoError> {
        let mut entries = Vec::with_capacity(regions.len());
        for (index, region) in regions.iter().enumerate() {
            entries.push(match region {
                Region::Short(game) => Entry::short(store, index, *game)?,
                Region::Ko(ko) => {
                    store.budget.keep(BYTES_PER_ENTRY)?;
                    // One move need not settle a ko.
                    let has_follow_up = true;
                    Entry::untaken(index, ko.thermograph(store, komaster)?, has_follow_up)
                }
            });
        }
        Ok(Self::in_turn(entries, first))
    }

    /// Ranks the entries, and deals out their stakes.
    fn in_turn(mut entries: Vec<Entry>, first: Player) -> Self {
        entries.arrange_by(|a, b| b.thermograph.temperature.cmp(&a.thermograph.temperature));
        let settled = entries.iter().fold(Number::ZERO, |total, entry| &total + &entry.thermograph.mean);
        let mut mover = first;
        let mut total = settled.clone();
        for entry in &mut entries {
            // By convention a number has a negative temperature, and nothing else has.
            // Numbers are sorted last, so they take no turn from a stake.
            let is_number = entry.thermograph.temperature.is_negative();
            entry.taker = if is_number { None } else { Some(mover) };
            entry.term = mover.gain(&entry.thermograph.stake());
            total = &total + &entry.term;
            entry.running_total = total.clone();
            mover = mover.opponent();
        }
        Self { first, entries, settled, predicted: total }
    }

    /// Whether each region has the same mean and the same temperature in both accounts.
    pub(crate) fn has_same_means_and_temperatures(&self, other: &Self) -> bool {
        let summary =
            |entry: &Entry| (entry.region, entry.thermograph.mean.clone(), entry.thermograph.temperature.clone());
        self.entries.iter().map(summary).eq(other.entries.iter().map(summary))
    }

    /// What moving first adds to the settled total.
    pub(crate) fn correction(&self) -> Number {
        &self.predicted - &self.settled
    }
}

/// Whether it is x + ∗ for a number x, which is the game {x | x}.
fn is_number_plus_star(store: &Store, game: Game) -> bool {
    // A leaf is x + k·↑ + ∗n, where `ups` is k and `star` is n. The plain ∗ is ∗1.
    store.leaf(game).is_some_and(|leaf| leaf.ups == 0.into() && leaf.star == 1u8.into())
}
