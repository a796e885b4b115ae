//! Go endgames: from a diagram to the values of its independent regions.
//!
//! A move puts a stone on an empty point. A group of stones with no empty point beside it is captured. Nobody passes,
//! and nobody makes a move that would lose their own group at once. Each captured stone scores 1, so if Black captures
//! two stones and leaves the game G, that option is G + 2.
//!
//! A stone is *alive* once it can never be captured, and [`life`] says which stones are. A stand-off in which neither
//! side can capture, called a *seki*, needs no rule of its own.

mod advice;
mod board;
mod diagram;
mod division;
mod free_play;
mod header;
mod ko_point;
mod life;
mod points;
mod position;
mod real_region;
mod region;
mod rules;
mod scene;
mod search;
mod senseis;
pub(crate) mod sgf;
mod solver;
mod stones;
#[cfg(test)]
mod tests;
mod values;
mod view;

pub(crate) use advice::Advice;
pub(crate) use board::{Board, Prisoner};
pub(crate) use diagram::{Arrow, Diagram, Mark, colour};
pub(crate) use division::{Assumptions, Conflict, Division, Part};
pub(crate) use free_play::{FreeMove, FreePosition};
pub(crate) use position::Position;
pub(crate) use real_region::RealRegion;
pub(crate) use region::{Analysis, MOST_POINTS, Region, scored};
pub(crate) use scene::{Action, Scene, Turn};
pub(crate) use view::{View, as_ranges};
