//! Short games, in exact arithmetic. The two players may have different moves, and a player who cannot move loses.
//!
//! A [`Game`] is a number plus an interned *shape*. Adding a number to a game leaves its canonical
//! tree unchanged but for the leaves, so sums, order and thermographs are memoised on shapes and
//! shared by every translate.

mod birthday;
mod budget;
mod canonical;
mod domination;
mod followers;
mod infinitesimal;
mod leaf;
mod meter;
mod notebook;
mod number;
mod operators;
mod order;
mod order_memo;
mod packed;
mod player;
mod print_order;
mod store;
mod sum;
mod thermograph;
mod wall;

pub(crate) use budget::{Cancellation, DEFAULT_BUDGET, HEAVY_WORK, Halt, MAX_HEIGHT, MAX_STAR, Spent};
pub(crate) use leaf::Leaf;
pub(crate) use meter::Meter;
pub(crate) use number::Number;
pub(crate) use order::Outcome;
pub(crate) use player::{Player, Sides};
pub(crate) use print_order::partition_point;
pub(crate) use store::{Game, Options, Store};
pub(crate) use thermograph::{Floor, Thermograph};
pub(crate) use wall::{Piece, Wall};
