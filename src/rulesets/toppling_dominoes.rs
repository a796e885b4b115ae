//! Toppling Dominoes. A player knocks one domino to the left or to the right, and all that it falls on go with it.

use std::rc::Rc;

use super::board::Board;
use super::{AnyBoard, Grid, Look, Picture, Setup};
use crate::graph::{KnownValues, Move, Moves, Ruleset, value_of};
use crate::solver::{Game, Halt, Player, Store};

/// The most dominoes in a row.
const LONGEST: usize = 200;
/// The fixed cost of toppling a domino.
const STEPS_PER_TOPPLE: u64 = 20;
/// The dominoes left standing are copied to a new row. Copying this many of them costs one step.
const DOMINOES_PER_STEP: u64 = 4;

/// One letter for each domino, as it was typed.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Row(String);

pub(crate) fn toppling_dominoes(text: &str) -> Result<AnyBoard, String> {
    if let Some(stray) = text.chars().find(|&symbol| !is_domino(symbol)) {
        return Err(format!("a domino is `L` or `X`, `R` or `O`, or `E` or `#` for either player, and not `{stray}`"));
    }
    if text.len() > LONGEST {
        return Err(format!("a row may have {LONGEST} dominoes"));
    }
    Ok(Rc::new(Row(text.to_owned())))
}

/// `E` and `#` are the dominoes that either player may topple.
fn is_domino(symbol: char) -> bool {
    owner_of_domino(symbol).is_some() || matches!(symbol, 'E' | '#')
}

/// `None` if either player may topple it.
pub(crate) fn owner_of_domino(symbol: char) -> Option<Player> {
    match symbol {
        'L' | 'X' => Some(Player::Left),
        'R' | 'O' => Some(Player::Right),
        _ => None,
    }
}

impl Row {
    /// For each of the player's dominoes, what is left when it falls to the left, and then when it falls to the right.
    fn remains(&self, store: &mut Store, player: Player) -> Result<Vec<Self>, Halt> {
        let mut rows = Vec::new();
        for (place, symbol) in self.0.char_indices() {
            if owner_of_domino(symbol) != Some(player.opponent()) {
                store.budget.spend(STEPS_PER_TOPPLE + self.0.len() as u64 / DOMINOES_PER_STEP)?;
                rows.push(Self(self.0[place + 1..].to_owned()));
                rows.push(Self(self.0[..place].to_owned()));
            }
        }
        Ok(rows)
    }
}

struct TopplingDominoes;

impl Ruleset for TopplingDominoes {
    type Position = Row;
    type Label = ();
    type Host = Store;
    type Error = Halt;

    fn moves(&self, store: &mut Store, row: &Row, player: Player) -> Moves<Self> {
        Ok(row.remains(store, player)?.into_iter().map(Move::to).collect())
    }
}

impl Board for Row {
    fn call(&self) -> String {
        format!("toppling_dominoes(\"{}\")", self.0)
    }

    fn setup(&self) -> Setup {
        Setup::Text(self.0.clone())
    }

    fn picture(&self) -> Picture {
        Picture::Grid(Grid::read(&self.0), Look::Dominoes)
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        let mut boards: Vec<AnyBoard> = Vec::new();
        for row in self.remains(store, player)? {
            store.budget.keep(row.0.len())?;
            boards.push(Rc::new(row));
        }
        Ok(boards)
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        // A *notebook* is a table that the store keeps between calls. This one holds the rows solved so far.
        store.with_notebook(|store, known: &mut KnownValues<Self>| {
            value_of(&TopplingDominoes, store, known, self.clone())
        })
    }
}
