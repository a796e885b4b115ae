//! Every position that can arise on some boards, as plain data that any thread can read.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store, Thermograph};

pub(super) type Id = u32;

pub(crate) struct Position {
    pub(super) thermograph: Thermograph,
    /// The index of its stake among all the stakes, lowest first.
    pub(super) heat: u32,
    /// None in a number, where nobody moves.
    pub(super) options: Sides<Vec<Id>>,
    /// The ways that it can stand, counting all numbers as one.
    pub(super) states: usize,
}

impl Position {
    pub(super) fn is_number(&self) -> bool {
        self.options.left.is_empty()
    }
}

pub(crate) struct Positions {
    /// Each after its options.
    pub(super) all: Vec<Position>,
    /// Their handles, in the store that they came from.
    pub(crate) games: Vec<Game>,
    /// The regions that were asked for.
    pub(super) roots: Vec<Id>,
    pub(super) stakes: Vec<Number>,
}

impl std::ops::Index<Id> for Positions {
    type Output = Position;

    fn index(&self, id: Id) -> &Position {
        &self.all[id as usize]
    }
}

impl Positions {
    pub(crate) fn new(store: &mut Store, regions: &[Game]) -> Result<Self, Halt> {
        let games = store.followers(regions)?;
        let ids: FxHashMap<Game, Id> = games.iter().copied().zip(0..).collect();
        let mut all: Vec<Position> = Vec::with_capacity(games.len());
        for &game in &games {
            store.budget.keep(200)?;
            let options = Sides::try_each(|player| {
                let options = store.moves(game, player)?;
                Ok(store.in_print_order(options)?.iter().map(|option| ids[option]).collect::<Vec<_>>())
            })?;
            let below = options.left.iter().chain(&options.right).map(|&option| all[option as usize].states - 1);
            let states = below.fold(1 + usize::from(!game.is_number()), usize::saturating_add);
            all.push(Position { thermograph: store.thermograph(game, Floor::Zero)?, heat: 0, options, states });
        }
        let stakes = Vec::from_iter(all.iter().map(|position| position.thermograph.stake()).collect::<BTreeSet<_>>());
        for position in &mut all {
            let own = position.thermograph.stake();
            position.heat = stakes.partition_point(|stake| *stake < own) as u32;
        }
        Ok(Self { all, roots: regions.iter().map(|region| ids[region]).collect(), games, stakes })
    }

    /// The same positions in another store.
    pub(super) fn copy_to(&self, store: &mut Store) -> Result<Vec<Game>, Halt> {
        let mut games: Vec<Game> = Vec::with_capacity(self.all.len());
        for position in &self.all {
            let number = position.is_number().then(|| store.number(&position.thermograph.mean)).flatten();
            let options =
                Sides::each(|player: Player| position.options[player].iter().map(|&option| games[option as usize]));
            let game = number.map_or_else(|| store.game(options), Ok)?;
            games.push(game);
        }
        Ok(games)
    }

    /// The sum of the means.
    pub(super) fn count(&self, board: &[Id]) -> Number {
        board.iter().fold(Number::ZERO, |total, &id| &total + &self[id].thermograph.mean)
    }

    /// The index of the largest stake.
    pub(super) fn heat(&self, board: &[Id]) -> u32 {
        board.iter().map(|&id| self[id].heat).max().unwrap_or_default()
    }
}
