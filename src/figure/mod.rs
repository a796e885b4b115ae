//! Computed results to pictures. Nothing here solves anything, or touches a file.
//!
//! A figure is composed of [`tile::Tile`]s that know their size, so that labels cannot collide.
//! plotters draws the tiles on a backend that records shapes, and the shapes are written as SVG or TikZ.

mod account;
mod board;
mod canvas;
mod chart;
mod computed_table;
mod drawing;
mod game_tree;
mod goban;
mod graph;
mod label;
mod play;
mod png;
mod position;
mod recorder;
mod residues;
mod spread;
mod style;
mod svg;
mod sweep;
mod table;
mod tally;
mod thermograph;
mod tikz;
mod tile;
mod weights;

pub(crate) use account::account;
pub(crate) use board::ScoredBoard;
pub(crate) use computed_table::ComputedTable;
pub(crate) use drawing::Drawing;
pub(crate) use game_tree::{Branch, Flaw, GameTree, Node};
pub(crate) use goban::{Goban, Reading, RegionRow};
pub(crate) use play::PlayedBoard;
pub(crate) use position::positions;
pub(crate) use residues::{Pile, Residue, piles};
pub(crate) use sweep::SweptPool;
pub(crate) use tally::tally;
pub(crate) use thermograph::{Curve, Layout, Thermographs, thumbnail};
pub(crate) use weights::Weighed;

/// The width at which tiles wrap to a new row: about that of a column of prose.
const PAGE_WIDTH: f64 = 700.0;
