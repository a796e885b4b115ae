//! Boards to games. Nothing here draws.

mod corridor;

pub(crate) use corridor::corridor;
