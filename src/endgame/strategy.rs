//! A rule of thumb made ready for play, and the moves that it picks on a board.
//!
//! The *follower* is the side that keeps to the rule. A region's *width* at a tax is the distance between its walls.
//! A board lists its regions, each as an `Id` into the table of `Positions`. A *place* is an index into that list.
//! A position's `stake_rank` is the index of its stake among the sorted stakes, so ranks compare as stakes do.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::positions::{Id, Positions};
use super::rule::{NamedRule, Rule, Weighted};
use crate::solver::{Halt, Number, Player, Sides, Store, Thermograph};

/// A rule made ready for one set of positions, and for one side.
pub(crate) enum Strategy {
    /// What the rule thinks of each position, by its `Id`.
    Ranked(Vec<Ranking>),
    /// At each tax, the regions' walls guarantee the follower some score. This rule finds the tax with the best
    /// guarantee, and plays in the region that is widest at that tax.
    Thermostrat,
    /// Watches the board's largest stake, and calls its record low the *ambient* stake. If the largest stake has been
    /// 5, then 3, then 4, the ambient stake is 3. When the opponent's move lifts a region's stake above the ambient
    /// stake, the follower answers in that region. Otherwise the follower plays where the stake is largest.
    Sentestrat,
}

pub(crate) struct Ranking {
    /// How many positions the rule likes less than this one.
    rank: usize,
    /// The follower's best options in this position.
    options: Tied<Id>,
}

/// Things that a rule likes equally.
type Tied<T> = SmallVec<[T; 4]>;

/// A place that the rule ranks first, with the options that it likes best there.
pub(super) struct Pick {
    pub(super) place: usize,
    pub(super) options: Tied<Id>,
}

/// What a rule may need to know besides the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    /// The ambient stake, as an index into [`Positions::stakes`].
    ambient: u32,
    /// The place where the opponent has just moved, if that move left the region's stake above the ambient stake.
    pub(super) lifted: Option<u32>,
}

impl Memory {
    /// Before the game, and for a rule that remembers nothing. Any board's largest stake will lower its `ambient`.
    pub(super) const BLANK: Self = Self { ambient: u32::MAX, lifted: None };
}

impl Strategy {
    pub(crate) fn named(
        store: &mut Store,
        rule: &NamedRule,
        positions: &Positions,
        side: Player,
    ) -> Result<Self, Halt> {
        match rule {
            NamedRule::Weighted(weight) => Self::ranked(&mut Weighted { store, weight }, positions, side),
            NamedRule::Thermostrat => Ok(Self::Thermostrat),
            NamedRule::Sentestrat => Ok(Self::Sentestrat),
        }
    }

    /// Ranks the positions by their *ratings*. The rule gives a higher rating to a position that it likes more.
    /// Nobody plays in a position that is a number, so it has no rating and ranks lowest.
    pub(crate) fn ranked<R: Rule>(rule: &mut R, positions: &Positions, side: Player) -> Result<Self, R::Error> {
        let mut ratings: Vec<Option<Number>> = Vec::with_capacity(positions.games.len());
        for &game in &positions.games {
            ratings.push(if game.is_number() { None } else { Some(rule.rating(game, side)?) });
        }
        let mut sorted_ratings = ratings.clone();
        sorted_ratings.sort();
        // In its chosen region the follower takes the option with the best stop, and then the best mean.
        // That is the stop with the opponent moving first, since the opponent is next to play.
        let stop_then_mean = |&option: &Id| {
            let thermograph = &positions[option].thermograph;
            (side.gain(&thermograph.stop(side.opponent())), side.gain(&thermograph.mean))
        };
        let mut rankings = Vec::with_capacity(ratings.len());
        for (rating, position) in ratings.iter().zip(&positions.all) {
            rankings.push(Ranking {
                rank: sorted_ratings.partition_point(|other| other < rating),
                options: leaders(position.options[side].iter().copied(), stop_then_mean),
            });
        }
        Ok(Self::Ranked(rankings))
    }

    /// What is remembered of a board. `moved` is the place in which the follower's opponent has just played.
    pub(super) fn remember(&self, before: Memory, positions: &Positions, board: &[Id], moved: Option<usize>) -> Memory {
        let Self::Sentestrat = self else { return Memory::BLANK };
        let ambient = before.ambient.min(positions.largest_stake_rank(board));
        let lifted = moved.filter(|&place| positions[board[place]].stake_rank > ambient);
        Memory { ambient, lifted: lifted.map(|place| place as u32) }
    }

    /// The places that the rule ranks first, in order.
    pub(super) fn moves(
        &self,
        store: &mut Store,
        positions: &Positions,
        board: &[Id],
        memory: Memory,
        side: Player,
    ) -> Result<Tied<Pick>, Halt> {
        let playable = (0..board.len()).filter(|&place| !positions[board[place]].is_number());
        let stake_rank = |place: usize| positions[board[place]].stake_rank;
        match self {
            Self::Ranked(rankings) => {
                let ranking = |place: usize| &rankings[board[place] as usize];
                let places = leaders(playable, |&place| ranking(place).rank);
                Ok(places.into_iter().map(|place| Pick { place, options: ranking(place).options.clone() }).collect())
            }
            Self::Thermostrat => {
                let tax = best_tax(store, positions, board, side)?;
                let places = leaders(playable, |&place| (width(positions, board[place], &tax), stake_rank(place)));
                Ok(picks_at_tax(positions, board, &places, &tax, side))
            }
            Self::Sentestrat => {
                let places = match memory.lifted {
                    Some(place) => Tied::from_iter([place as usize]),
                    None => leaders(playable, |&place| stake_rank(place)),
                };
                let ambient_stake = &positions.stakes[memory.ambient as usize];
                Ok(picks_at_tax(positions, board, &places, ambient_stake, side))
            }
        }
    }
}

/// In each of the places, the options that are best for `side` when every move pays this tax.
fn picks_at_tax(positions: &Positions, board: &[Id], places: &[usize], tax: &Number, side: Player) -> Tied<Pick> {
    // The opponent is next to play in an option, so its worth is read off the opponent's wall.
    let worth = |&option: &Id| side.gain(&positions[option].thermograph.walls[side.opponent()].at(tax));
    let mut picks = Tied::new();
    for &place in places {
        let options = positions[board[place]].options[side].iter().copied();
        picks.push(Pick { place, options: leaders(options, worth) });
    }
    picks
}

/// The items with the largest key.
fn leaders<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Tied<T> {
    let mut largest: Option<K> = None;
    let mut leaders = Tied::new();
    for item in items {
        let own = key(&item);
        match largest.as_ref().map(|largest| own.cmp(largest)) {
            None | Some(Ordering::Greater) => {
                largest = Some(own);
                leaders.clear();
                leaders.push(item);
            }
            Some(Ordering::Equal) => leaders.push(item),
            Some(Ordering::Less) => {}
        }
    }
    leaders
}

fn width(positions: &Positions, id: Id, tax: &Number) -> Number {
    let walls = &positions[id].thermograph.walls;
    &walls.left.at(tax) - &walls.right.at(tax)
}

/// The lowest tax at which the board's [`promise`] is greatest. That is 0 or a corner of some wall.
fn best_tax(store: &mut Store, positions: &Positions, board: &[Id], side: Player) -> Result<Number, Halt> {
    let zero = Number::ZERO;
    let mut taxes = vec![&zero];
    for &id in board {
        let walls = &positions[id].thermograph.walls;
        taxes.extend(walls.left.corners().chain(walls.right.corners()));
    }
    taxes.sort_unstable();
    taxes.dedup();
    let walls_per_tax = 2 * board.len() as u64;
    store.budget.spend(taxes.iter().map(|tax| walls_per_tax * tax.cost()).sum())?;
    let best_taxes = leaders(taxes, |tax| promise(positions, board, side, tax));
    Ok(best_taxes[0].clone())
}

/// The score that the walls guarantee to `side` at this tax, measured from the sum of the regions' means.
///
/// By answering each of the opponent's moves in its own region, `side` gets the score for moving second everywhere.
/// But it is `side`'s turn now, so `side` moves first in one region. That adds the region's width, and so the widest
/// region is chosen.
fn promise(positions: &Positions, board: &[Id], side: Player, tax: &Number) -> Number {
    // Like the walls, `moving_second` is a score for Left. The last line turns it into a score for `side`.
    let mut moving_second = Number::ZERO;
    let mut widest = Number::ZERO;
    for &id in board {
        let Thermograph { walls, mean, temperature } = &positions[id].thermograph;
        // From the temperature up, both walls are the mean.
        if tax < temperature {
            let at_tax = Sides::each(|first| walls[first].at(tax));
            moving_second = &moving_second + &(&at_tax[side.opponent()] - mean);
            widest = widest.max(&at_tax.left - &at_tax.right);
        }
    }
    &side.gain(&moving_second) + &widest
}
