//! Rules of thumb, which choose a move without working out the whole board.
//!
//! Only means and stakes are needed here, so each thermograph starts at a tax of 0, which is `Floor::Zero`.

use crate::solver::{Floor, Game, Halt, Number, Player, Store};

/// A ranking rule: a function of one region. Whoever follows it plays in the region that it ranks highest.
pub(crate) trait Rule {
    type Error;

    fn rating(&mut self, region: Game, side: Player) -> Result<Number, Self::Error>;
}

/// The built-in rules that are not plain functions of the language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NamedRule {
    /// Ranks a region by its stake, less this weight times the largest stake that a move there can leave behind.
    Weighted(Number),
    /// Plays in the region whose walls are farthest apart, at a tax that it picks for the whole board.
    Thermostrat,
    /// Replies in the same region to a move that leaves an unusually large stake there. Otherwise it plays where the
    /// stake is largest.
    Sentestrat,
}

/// The most that can be at stake in answering a move in the region: the largest stake among both players' options.
pub(crate) fn answer(store: &mut Store, region: Game) -> Result<Number, Halt> {
    let options = [store.moves(region, Player::Left)?, store.moves(region, Player::Right)?].concat();
    let mut largest = Number::ZERO;
    for option in options {
        largest = largest.max(store.thermograph(option, Floor::Zero)?.stake());
    }
    Ok(largest)
}

/// How far the player's best option shifts the mean in the player's favour. The best option has the best stop with the
/// opponent to move, and ties go to the best mean. It is 0 if the player has no move.
pub(crate) fn gain(store: &mut Store, region: Game, player: Player) -> Result<Number, Halt> {
    let mean = store.thermograph(region, Floor::Zero)?.mean;
    let mut stops_and_shifts = Vec::new();
    for option in store.moves(region, player)? {
        let shift_for_left = &store.thermograph(option, Floor::Zero)?.mean - &mean;
        // `Player::gain` negates a number for Right, so that larger is better for either player.
        let shift = player.gain(&shift_for_left);
        let stop = player.gain(&store.stop(option, player.opponent()));
        stops_and_shifts.push((stop, shift));
    }
    let best = stops_and_shifts.into_iter().max();
    Ok(best.map_or(Number::ZERO, |(_, shift)| shift))
}

/// Ranks a region by its stake, less a weight times its [`answer`].
pub(super) struct Weighted<'a> {
    pub(super) store: &'a mut Store,
    pub(super) weight: &'a Number,
}

/// [`Weighted`] rates a region in about this many operations. Each costs more if the weight has more digits.
const OPERATIONS_PER_RATING: u64 = 4;

impl Rule for Weighted<'_> {
    type Error = Halt;

    fn rating(&mut self, region: Game, _: Player) -> Result<Number, Halt> {
        self.store.budget.spend(OPERATIONS_PER_RATING * self.weight.cost())?;
        let stake = self.store.thermograph(region, Floor::Zero)?.stake();
        let answer = answer(self.store, region)?;
        Ok(&stake - &(self.weight * &answer))
    }
}
