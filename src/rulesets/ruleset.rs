//! What a game without repetition must say about itself, to be solved and drawn.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::solver::{Game, Halt, Options, Player, Sides, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Empty,
    /// Out of play.
    Filled,
    Piece(Player, char),
}

/// Rows of cells, from the top.
pub(crate) type Picture = Vec<Vec<Cell>>;

/// It is implemented by the type of a position.
pub(crate) trait Ruleset: Clone + Eq + Hash {
    /// Each position that the player can move to.
    fn moves(&self, player: Player) -> impl Iterator<Item = Self>;

    /// Positions whose sum this is, each with whether it is to be negated. A game that falls apart or has
    /// symmetries is solved far sooner if it gives each independent part in one standard form.
    fn parts(self) -> impl Iterator<Item = (Self, bool)> {
        std::iter::once((self, false))
    }
}

pub(crate) fn value<P: Ruleset>(store: &mut Store, position: P) -> Result<Game, Halt> {
    sum_of_parts(store, position, &mut FxHashMap::default())
}

fn sum_of_parts<P: Ruleset>(store: &mut Store, position: P, known: &mut FxHashMap<P, Game>) -> Result<Game, Halt> {
    let mut sum = Game::ZERO;
    for (part, is_negated) in position.parts() {
        store.budget.spend(10)?;
        let game = match known.get(&part) {
            Some(&game) => game,
            None => {
                store.budget.keep(96)?;
                let options = store.deeper(|store| {
                    Sides::try_each(|player| {
                        part.moves(player).map(|next| sum_of_parts(store, next, known)).collect::<Result<Options, _>>()
                    })
                })?;
                let game = store.game(options)?;
                known.insert(part, game);
                game
            }
        };
        sum = if is_negated { store.subtract(sum, game)? } else { store.add(sum, game)? };
    }
    Ok(sum)
}
