//! Boards: lists of independent regions, predicted by the orthodox account and scored exactly.

mod account;
mod score;
mod search;
mod table;

pub(crate) use account::{Account, Entry};
pub(crate) use score::score;
