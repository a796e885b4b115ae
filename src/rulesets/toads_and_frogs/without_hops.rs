//! Toads and Frogs in which pieces only step, which is also called Elephants and Rhinos.
//!
//! Left's toads (`T`) step to the right, and Right's frogs (`F`) to the left, each onto an empty square (`.`).
//!
//! No piece can pass another. So wherever a frog stands just left of a toad, the two move apart and the strip is cut there.
//! Each part is then some toads that face some frogs, and its value has a formula.

use super::from_left_to_right;
use super::strip::Strip;
use crate::rulesets::board::Board;
use crate::rulesets::{AnyBoard, Picture, Setup};
use crate::solver::{Game, Halt, Player, Sides, Store};

pub(super) struct WithoutHops(pub(super) Strip);

/// Some toads, and the frogs that face them. A strip's first part may have no toads, and its last part no frogs.
#[derive(Default)]
struct Standoff {
    /// How many pieces each player has.
    pieces: Sides<i16>,
    /// The empty squares between the foremost toad and the foremost frog. An end of the strip stands in for a missing one.
    gap: i16,
    /// The steps that each player's other pieces can take, to close up behind the foremost.
    spare_moves: Sides<i16>,
}

/// Cuts a strip into its parts, from left to right.
fn standoffs(strip: &str) -> Vec<Standoff> {
    let mut finished = Vec::new();
    let mut part = Standoff::default();
    // This counts the empty squares since the last piece.
    let mut empty_run = 0;
    // This counts the empty squares between the part's foremost frog and its last frog so far.
    let mut room_of_last_frog = 0;
    for symbol in strip.chars() {
        if symbol == '.' {
            empty_run += 1;
            continue;
        }
        if symbol == 'T' {
            if part.pieces.right > 0 {
                finished.push(std::mem::take(&mut part));
            }
            // Every toad behind this one can cross those empty squares.
            part.spare_moves.left += part.pieces.left * empty_run;
            part.pieces.left += 1;
        } else {
            if part.pieces.right == 0 {
                part.gap = empty_run;
                room_of_last_frog = 0;
            } else {
                room_of_last_frog += empty_run;
            }
            part.spare_moves.right += room_of_last_frog;
            part.pieces.right += 1;
        }
        empty_run = 0;
    }
    if part.pieces.right == 0 {
        part.gap = empty_run;
    }
    finished.push(part);
    finished
}

impl Standoff {
    /// A step by a foremost piece narrows the gap by one, and gives a spare move to each piece behind it. No other step
    /// affects the opponent, so the spare moves are just an integer.
    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        // A gap of no squares is worth 0. Each round finds the value of a gap that is one square wider.
        let mut value_of_gap = Game::ZERO;
        for _ in 0..self.gap {
            let mut options = Sides::<Vec<Game>>::default();
            if self.pieces.left > 0 {
                options.left.push(store.add(value_of_gap, Game::integer(self.pieces.left - 1))?);
            }
            if self.pieces.right > 0 {
                options.right.push(store.subtract(value_of_gap, Game::integer(self.pieces.right - 1))?);
            }
            value_of_gap = store.game_of_slices(Sides::new(&options.left, &options.right))?;
        }
        store.add(value_of_gap, Game::integer(self.spare_moves.left - self.spare_moves.right))
    }
}

impl Board for WithoutHops {
    fn call(&self) -> String {
        format!("toads_and_frogs(\"{}\", hops: false)", self.0.text())
    }

    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        store.budget.spend(self.0.length().into())?;
        Ok(from_left_to_right(self.0.after_each_step(player).map(Self), player))
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        store.budget.spend(self.0.length().into())?;
        let mut total = Game::ZERO;
        for part in standoffs(&self.0.text()) {
            let value = part.value(store)?;
            total = store.add(total, value)?;
        }
        Ok(total)
    }
}
