//! Toads and Frogs. Left's toads go right and Right's frogs go left: a step, or a hop over one of the other kind.
//!
//! The board is one row of squares, called a *strip*. [`Notes`] is a cache of the values and winners of strips. The
//! store keeps this cache between calls, and `Store::with_notebook` lends it out.
//!
//! `store.within(steps, work)` runs the work for at most that many steps. It gives `None` if the work stops with
//! `Halt::OverBudget`.

mod search;
mod strip;
#[cfg(test)]
mod tests;
mod value;
mod without_hops;

use std::rc::Rc;

use self::search::{Notes, Search};
use self::strip::Strip;
use self::value::ToadsAndFrogs;
use self::without_hops::WithoutHops;
use super::board::Board;
use super::{AnyBoard, Grid, Look, Picture, Setup};
use crate::graph::{STEPS_FOR_AN_EASY_VALUE, value_of};
use crate::solver::{Game, Halt, Outcome, Player, Store};

pub(crate) fn toads_and_frogs(text: &str) -> Result<AnyBoard, String> {
    Ok(Rc::new(Strip::read(text)?))
}

pub(crate) fn toads_and_frogs_without_hops(text: &str) -> Result<AnyBoard, String> {
    Ok(Rc::new(WithoutHops(Strip::read(text)?)))
}

/// Tries a search first, and otherwise plays out every position. A crowded strip is played out at once, since the
/// search saves time only where the pieces have room.
fn value_of_strip(store: &mut Store, notes: &mut Notes, strip: Strip) -> Result<Game, Halt> {
    if !strip.is_crowded() {
        // A *rationed* search sets its own limit: it stops with `Halt::OverBudget` if playing out looks faster.
        // So it may be allowed all the remaining steps.
        let allowance = store.budget.remaining();
        if let Some(value) = store.within(allowance, |store| Search::rationed(store, notes).value(strip))? {
            return Ok(value);
        }
    }
    value_of(&ToadsAndFrogs, store, &mut notes.values, strip)
}

/// Who wins the sum of the strip and `beside`. Uses the strip's value if that is easy to find, and otherwise searches.
fn outcome_of_strip(store: &mut Store, notes: &mut Notes, strip: Strip, beside: Game) -> Result<Outcome, Halt> {
    let value = match store.within(STEPS_FOR_AN_EASY_VALUE, |store| value_of_strip(store, notes, strip))? {
        Some(value) => value,
        None => {
            // Half of the budget is kept back, to find the value after all if the search runs out of steps.
            let allowance = store.budget.remaining() / 2;
            let searched = store.within(allowance, |store| Search::unrationed(store, notes).outcome(strip, beside))?;
            if let Some(outcome) = searched {
                return Ok(outcome);
            }
            value_of_strip(store, notes, strip)?
        }
    };
    let sum = store.add(value, beside)?;
    store.outcome(sum)
}

/// Lists the boards after a player's moves, in order from the leftmost piece that can move to the rightmost.
fn from_left_to_right(after_moves: impl Iterator<Item = impl Board + 'static>, player: Player) -> Vec<AnyBoard> {
    let mut boards: Vec<AnyBoard> = Vec::new();
    for board in after_moves {
        boards.push(Rc::new(board));
    }
    // `after_moves` starts with the player's rearmost piece: the leftmost toad for Left, the rightmost frog for Right.
    if player == Player::Right {
        boards.reverse();
    }
    boards
}

impl Board for Strip {
    fn call(&self) -> String {
        format!("toads_and_frogs(\"{}\")", self.text())
    }

    fn setup(&self) -> Setup {
        Setup::Text(self.text())
    }

    fn picture(&self) -> Picture {
        Picture::Grid(Grid::read(&self.text()), Look::Squares)
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        store.budget.spend(self.length().into())?;
        Ok(from_left_to_right(self.after_each_move(player), player))
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        store.with_notebook(|store, notes| value_of_strip(store, notes, *self))
    }

    fn size(&self) -> usize {
        self.length() as usize
    }

    fn outcome_beside(&self, store: &mut Store, game: Game) -> Result<Outcome, Halt> {
        store.with_notebook(|store, notes| outcome_of_strip(store, notes, *self, game))
    }
}
