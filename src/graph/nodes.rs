//! What the explorer finds: the positions that are still open, and the moves between them.
//!
//! A position is *open* if it stays a node of the graph, as it must when play from it can reach a loop. Every other
//! position is replaced by its value, which is a short game.

use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::solver::{Game, Sides};

pub(crate) type Id = u32;

/// A short game, and beside it any number of open positions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sum {
    pub(crate) short: Game,
    pub(crate) open: SmallVec<[Id; 2]>,
}

impl Sum {
    pub(crate) fn of(short: Game) -> Self {
        Self { short, open: SmallVec::new() }
    }
}

/// What a position has been found to be.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Short(Game),
    Open(Id),
}

pub(crate) struct Edge<Label> {
    pub(crate) label: Label,
    /// It includes the points that the move scores.
    pub(crate) to: Sum,
}

pub(crate) struct Node<Position, Label> {
    pub(crate) position: Position,
    pub(crate) moves: Sides<Vec<Edge<Label>>>,
}

impl<Position, Label> Node<Position, Label> {
    /// Left's, and then Right's.
    pub(crate) fn edges(&self) -> impl Iterator<Item = &Edge<Label>> {
        self.moves.left.iter().chain(&self.moves.right)
    }

    pub(crate) fn successors(&self) -> impl Iterator<Item = Id> {
        self.edges().flat_map(|edge| edge.to.open.iter().copied())
    }
}

pub(crate) struct Graph<Position, Label> {
    pub(crate) nodes: Vec<Node<Position, Label>>,
    /// What each starting position came to.
    pub(crate) starts: Vec<Sum>,
    /// The strongly connected *components*: the largest sets of nodes that can all reach one another. A node on no loop
    /// is a component by itself.
    ///
    /// If a move leads from component A to component B, then B is listed before A.
    /// Inside a component, too, a node is listed after its successors, except where a move closes a loop.
    pub(crate) components: Vec<Vec<Id>>,
    /// Positions are split into independent parts. This says what each part that was met turned out to be.
    pub(crate) found: FxHashMap<Position, Found>,
}

impl<Position, Label> Graph<Position, Label> {
    /// Whether play can go round in this component.
    pub(crate) fn is_loop(&self, component: &[Id]) -> bool {
        match *component {
            [only] => self[only].successors().any(|next| next == only),
            _ => true,
        }
    }
}

impl<Position, Label> Index<Id> for Graph<Position, Label> {
    type Output = Node<Position, Label>;

    fn index(&self, id: Id) -> &Self::Output {
        &self.nodes[id as usize]
    }
}
