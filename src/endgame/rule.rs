//! Rules for choosing a move without reading out the board.

use smallvec::SmallVec;

use super::positions::{Id, Positions};
use crate::solver::{Floor, Game, Halt, Number, Player, Store};

/// A ranking rule: a function of one region. The follower plays in the region that it ranks highest.
pub(crate) trait Rule {
    type Error;

    fn rank(&mut self, region: Game, side: Player) -> Result<Number, Self::Error>;
}

/// The rules that are more than a function's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NamedRule {
    Weighted(Number),
    Thermostrat,
    Sentestrat,
}

/// The largest stake among both players' options.
pub(crate) fn answer(store: &mut Store, region: Game) -> Result<Number, Halt> {
    let options = [store.moves(region, Player::Left)?, store.moves(region, Player::Right)?].concat();
    options
        .into_iter()
        .try_fold(Number::ZERO, |most, option| Ok(most.max(store.thermograph(option, Floor::Zero)?.stake())))
}

/// How far the player's best option shifts the mean: best by its stop, and then by its mean.
pub(crate) fn gain(store: &mut Store, region: Game, player: Player) -> Result<Number, Halt> {
    let (mean, mut best) = (store.thermograph(region, Floor::Zero)?.mean, None);
    for option in store.moves(region, player)? {
        let shift = &store.thermograph(option, Floor::Zero)?.mean - &mean;
        best = best.max(Some((player.gain(&store.stop(option, player.opponent())), player.gain(&shift))));
    }
    Ok(best.map_or(Number::ZERO, |(_, shift)| shift))
}

struct Weighted<'a>(&'a mut Store, &'a Number);

impl Rule for Weighted<'_> {
    type Error = Halt;

    fn rank(&mut self, region: Game, _: Player) -> Result<Number, Halt> {
        self.0.budget.spend(4 * self.1.cost())?;
        Ok(&self.0.thermograph(region, Floor::Zero)?.stake() - &(self.1 * &answer(self.0, region)?))
    }
}

/// A rule made ready for one set of positions, and for one side.
pub(crate) enum Strategy {
    /// For each position, its place in the order of ranks and the options that the follower may take there.
    Ranked(Vec<(usize, Choice<Id>)>),
    Thermostrat,
    Sentestrat,
}

pub(crate) type Choice<T> = SmallVec<[T; 4]>;

/// What a rule may need to know besides the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    /// The lowest that the board's largest stake has been, as an index into the stakes.
    ambient: u32,
    /// The place of the region that the opponent has just lifted above that.
    pub(super) lifted: Option<u32>,
}

impl Memory {
    pub(super) const BLANK: Self = Self { ambient: u32::MAX, lifted: None };
}

/// The items with the largest key.
fn leaders<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Choice<T> {
    let (mut top, mut leaders) = (None, Choice::new());
    for item in items {
        let own = Some(key(&item));
        if own > top {
            (top, leaders) = (own, Choice::from_iter([item]));
        } else if own == top {
            leaders.push(item);
        }
    }
    leaders
}

impl Strategy {
    pub(crate) fn named(
        store: &mut Store,
        rule: &NamedRule,
        positions: &Positions,
        side: Player,
    ) -> Result<Self, Halt> {
        match rule {
            NamedRule::Weighted(weight) => Self::ranked(&mut Weighted(store, weight), positions, side),
            NamedRule::Thermostrat => Ok(Self::Thermostrat),
            NamedRule::Sentestrat => Ok(Self::Sentestrat),
        }
    }

    /// The rule is asked once about each position that is not a number.
    pub(crate) fn ranked<R: Rule>(rule: &mut R, positions: &Positions, side: Player) -> Result<Self, R::Error> {
        let ranks = positions.games.iter().map(|&game| (!game.is_number()).then(|| rule.rank(game, side)).transpose());
        let ranks: Vec<Option<Number>> = ranks.collect::<Result<_, _>>()?;
        let mut sorted = ranks.clone();
        sorted.sort();
        let stop_then_mean = |&option: &Id| {
            let thermograph = &positions[option].thermograph;
            (side.gain(&thermograph.stop(side.opponent())), side.gain(&thermograph.mean))
        };
        let ready = ranks.iter().zip(&positions.all).map(|(rank, position)| {
            (
                sorted.partition_point(|other| other < rank),
                leaders(position.options[side].iter().copied(), stop_then_mean),
            )
        });
        Ok(Self::Ranked(ready.collect()))
    }

    /// What is remembered of a board. `moved` is the place in which the follower's opponent has just played.
    pub(super) fn remember(&self, before: Memory, positions: &Positions, board: &[Id], moved: Option<usize>) -> Memory {
        let Self::Sentestrat = self else { return Memory::BLANK };
        let ambient = before.ambient.min(positions.heat(board));
        Memory {
            ambient,
            lifted: moved.filter(|&place| positions[board[place]].heat > ambient).map(|place| place as u32),
        }
    }

    /// The places that the rule ranks first, in order, each with the options that it likes equally there.
    pub(super) fn moves(
        &self,
        store: &mut Store,
        positions: &Positions,
        board: &[Id],
        memory: Memory,
        side: Player,
    ) -> Result<Choice<(usize, Choice<Id>)>, Halt> {
        let open = (0..board.len()).filter(|&place| !positions[board[place]].is_number());
        let (places, tax) = match self {
            Self::Ranked(ready) => {
                let of = |place: usize| &ready[board[place] as usize];
                return Ok(leaders(open, |&place| of(place).0)
                    .into_iter()
                    .map(|place| (place, of(place).1.clone()))
                    .collect());
            }
            Self::Thermostrat => {
                let tax = best_tax(store, positions, board, side)?;
                (leaders(open, |&place| (width(positions, board[place], &tax), positions[board[place]].heat)), tax)
            }
            Self::Sentestrat => {
                let answered = memory.lifted.map(|place| Choice::from_iter([place as usize]));
                (
                    answered.unwrap_or_else(|| leaders(open, |&place| positions[board[place]].heat)),
                    positions.stakes[memory.ambient as usize].clone(),
                )
            }
        };
        let at_tax = |&option: &Id| side.gain(&positions[option].thermograph.walls[side.opponent()].at(&tax));
        Ok(places
            .into_iter()
            .map(|place| (place, leaders(positions[board[place]].options[side].iter().copied(), at_tax)))
            .collect())
    }
}

fn width(positions: &Positions, id: Id, tax: &Number) -> Number {
    let walls = &positions[id].thermograph.walls;
    &walls.left.at(tax) - &walls.right.at(tax)
}

/// The lowest tax at which the opponent's walls, plus the widest region, promise the most. It is 0 or a corner.
fn best_tax(store: &mut Store, positions: &Positions, board: &[Id], side: Player) -> Result<Number, Halt> {
    let walls = || board.iter().map(|&id| &positions[id].thermograph.walls);
    let zero = Number::ZERO;
    let mut taxes: Vec<&Number> =
        walls().flat_map(|walls| walls.left.corners().chain(walls.right.corners())).chain([&zero]).collect();
    taxes.sort();
    taxes.dedup();
    store.budget.spend(taxes.iter().map(|tax| 2 * tax.cost() * board.len() as u64).sum())?;
    let promise = |tax: &&Number| {
        let widest = board.iter().map(|&id| width(positions, id, tax)).max().unwrap_or(Number::ZERO);
        walls().fold(widest, |total, walls| &total + &side.gain(&walls[side.opponent()].at(tax)))
    };
    Ok(leaders(taxes, promise)[0].clone())
}
