//! Col. A player puts a piece on an empty cell that is not beside one of that player's own.

use super::bitboard::{Cells, Layout};
use super::grid::Cell;
use super::grid_game::{is_clear_of, own_first, piece};
use super::{Grid, GridGame};
use crate::solver::Player;

pub(crate) struct Col;

/// The solver holds a board as two *layers*, which are sets of cells: where Left may play, and where Right may.
impl GridGame<2> for Col {
    const NAME: &str = "col";

    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid> {
        let allowed = grid.cells().filter(|&(cell, _)| is_clear_of(grid, cell, piece(player)));
        allowed.map(|(cell, _)| grid.with(cell, piece(player))).collect()
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 2] {
        Player::BOTH.map(|player| is_clear_of(grid, cell, piece(player)))
    }

    fn each_move<C: Cells>(layout: &Layout<C>, layers: [C; 2], player: Player, mut found: impl FnMut([C; 2])) {
        let [own, other] = own_first(layers, player);
        for cell in own.each() {
            // Nobody may play on the cell again, and the mover may no longer play beside it.
            let own_after = own & !cell & !layout.neighbours(cell);
            let other_after = other & !cell;
            // `own_first` only swaps the pair for Right, so a second call puts Left's layer first again.
            found(own_first([own_after, other_after], player));
        }
    }

    /// The cells on which a move in `cells` has a direct effect. A move affects a neighbouring cell only if the same
    /// player may play on both cells.
    #[inline]
    fn affected<C: Cells>(layout: &Layout<C>, [left, right]: [C; 2], cells: C) -> C {
        (layout.neighbours(cells & left) & left) | (layout.neighbours(cells & right) & right)
    }
}
