//! A board as it is drawn.

use super::Grid;
use crate::solver::Player;

#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Grid(Grid, Look),
    Heaps(Vec<u64>),
    /// A graph for the game of Hackenbush. A move cuts one edge, and all that is cut off from the ground falls.
    Edges(Vec<Edge>),
    /// A position that has no picture is written out.
    Words(String),
}

/// How the cells of a grid are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Only the empty cells, as a shape cut out of squared paper.
    CutOut,
    /// Squares, with `X` and `O` as stones, `#` blocked, and any other character as itself.
    Squares,
    /// The same with crowned pieces.
    Queens,
    /// A row of standing dominoes.
    Dominoes,
}

/// The number of the vertex that stands for the ground in Hackenbush.
pub(crate) const GROUND: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The numbers of the two vertices that it joins.
    pub(crate) ends: [usize; 2],
    /// The player who may cut it, or `None` if either may.
    pub(crate) owner: Option<Player>,
    /// An edge that has gone keeps its place in the layout, so that the rest stay where they were.
    pub(crate) is_standing: bool,
}

/// One term of a sum of boards.
#[derive(Clone, Debug)]
pub(crate) struct SignedPicture {
    pub(crate) picture: Picture,
    pub(crate) is_negated: bool,
}
