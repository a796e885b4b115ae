//! Computed results to pictures. Nothing here solves anything, or touches a file.
//!
//! A figure is composed of [`tile::Tile`]s that know their size, so that labels cannot collide. Placing them gives a
//! [`Drawing`]: a tree of [`part::Part`]s, in which panels, tables and paragraphs are still what they are.
//! The SVG, TikZ and PNG writers flatten that tree to shapes.

// What figures are made of.
mod canvas;
mod drawing;
mod flaw;
mod font;
mod label;
mod legend;
mod paragraph;
mod part;
mod shape;
mod sketch;
mod spread;
mod style;
mod table;
mod tile;

// Charts, which plotters lays out and maps.
mod chart;
mod graph;
mod recorder;

// The writers.
mod html;
mod latex;
mod playable;
mod png;
mod svg;
mod tikz;

// The kinds of figure.
mod account;
mod board;
mod board_tree;
mod boards;
mod computed_table;
mod game_tree;
mod goban;
mod ko_tree;
mod play;
mod plot;
mod position;
mod residues;
mod sequence;
mod sweep;
mod tally;
mod thermograph;
mod weights;

pub(crate) use account::account;
pub(crate) use board::{Komaster, Recursion, ScoredBoard};
pub(crate) use board_tree::{BoardMove, BoardNode};
pub(crate) use boards::Boards;
pub(crate) use computed_table::{ComputedTable, Entry};
pub(crate) use drawing::Drawing;
pub(crate) use flaw::Flaw;
pub(crate) use game_tree::{Branch, GameTree, Node};
pub(crate) use goban::{
    CanonicalValue, Count, Counts, GoBoard, Goban, Included, KoNote, OnBoard, Reading, RegionRow, Sequence, proved,
};
pub(crate) use ko_tree::{KoTree, NamedPosition};
pub(crate) use play::{BoardAfterMove, PlayedBoard, PlayedPictures};
pub(crate) use playable::{
    BoardPicture, Ending, Html, LineStep, Playable, PlayableLine, PlayableMove, PlayablePosition, PlayableRegion,
    Shapes,
};
pub(crate) use plot::{Plot, PlotStyle, Series};
pub(crate) use position::{ValuedBoards, positions};
pub(crate) use residues::{PiledGame, Residue, piles};
pub(crate) use sequence::WrappedSequence;
pub(crate) use sweep::SweptPool;
pub(crate) use tally::tally;
pub(crate) use thermograph::{Curve, Layout, Thermographs, thumbnail};
pub(crate) use weights::Weighed;
