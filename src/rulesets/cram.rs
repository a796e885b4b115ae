//! Cram. Either player lays a domino on two empty cells, across or down. An empty cell is `.`, and any other is `#`.

use super::bitboard::{Cells, Layout};
use super::grid::Cell;
use super::symmetry::Negation;
use super::{Grid, GridGame, Look, Rewrite};
use crate::solver::Player;

pub(crate) struct Cram;

/// The solver holds a board as sets of cells, called *layers*. Cram has one layer, which is the empty cells.
impl GridGame<1> for Cram {
    const NAME: &str = "cram";
    const SYMBOLS: &str = ".#";
    /// Only the empty cells are drawn.
    const LOOK: Look = Look::CutOut;
    /// To *negate* a board is to swap the players' roles. Both have the same moves here, so the board needs no change.
    const NEGATION: Negation = Negation::Needless;
    /// A search for the winner computes the whole value of any connected part that has at most this many cells.
    const SMALL: i16 = 14;

    fn moves_on(grid: &Grid, _: Player) -> Vec<Grid> {
        // A domino rewrites `..` as `##`, and the pattern may be rotated by quarter turns.
        Rewrite::in_four_turns(&Grid::read(".."), &Grid::read("##")).results(grid)
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 1] {
        [grid.get(cell) == Some('.')]
    }

    fn each_move<C: Cells>(layout: &Layout<C>, [empty]: [C; 1], _: Player, mut found: impl FnMut([C; 1])) {
        for first in empty.each() {
            for second in ((layout.right(first) | layout.down(first)) & empty).each() {
                found([empty & !first & !second]);
            }
        }
    }

    /// The value of a connected part, if it is plainly an integer. A lone cell has no room for a domino, and is 0.
    #[inline]
    fn settled<C: Cells>(_: &Layout<C>, [empty]: [C; 1]) -> Option<i16> {
        if empty.count() == 1 { Some(0) } else { None }
    }
}
