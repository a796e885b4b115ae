//! Boards to games. Nothing here draws.

mod bitboard;
mod corridor;
mod domineering;
pub(crate) mod go;
mod ruleset;
mod toads_and_frogs;

pub(crate) use corridor::corridor;
pub(crate) use domineering::Domineering;
pub(crate) use ruleset::{Cell, Picture, Ruleset, value};
pub(crate) use toads_and_frogs::ToadsAndFrogs;
