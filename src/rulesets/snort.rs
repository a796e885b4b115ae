//! Snort. A player puts a piece on an empty cell that is not beside one of the opponent's.

use super::bitboard::{Cells, Layout};
use super::grid::Cell;
use super::grid_game::{is_clear_of, own_first, piece};
use super::{Grid, GridGame};
use crate::solver::Player;

pub(crate) struct Snort;

/// The solver sees a board as two sets of cells, or *layers*: where Left may play, and where Right may.
impl GridGame<2> for Snort {
    const NAME: &str = "snort";

    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid> {
        let allowed = grid.cells().filter(|&(cell, _)| is_clear_of(grid, cell, piece(player.opponent())));
        allowed.map(|(cell, _)| grid.with(cell, piece(player))).collect()
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 2] {
        Player::BOTH.map(|player| is_clear_of(grid, cell, piece(player.opponent())))
    }

    /// Calls `found` with the layers after each of the player's moves.
    fn each_move<C: Cells>(layout: &Layout<C>, layers: [C; 2], player: Player, mut found: impl FnMut([C; 2])) {
        let [own, other] = own_first(layers, player);
        for cell in own.each() {
            let own_after = own & !cell;
            let other_after = other & !cell & !layout.neighbours(cell);
            // `own_first` swaps the pair for Right, so a second call puts Left's layer first again.
            found(own_first([own_after, other_after], player));
        }
    }

    /// The neighbours that a move in `cells` could take away from the mover's opponent.
    #[inline]
    fn affected<C: Cells>(layout: &Layout<C>, [left, right]: [C; 2], cells: C) -> C {
        let lost_by_right = layout.neighbours(cells & left) & right;
        let lost_by_left = layout.neighbours(cells & right) & left;
        lost_by_right | lost_by_left
    }

    /// The board's value if only one player can play. Each of that player's cells is then one free move.
    #[inline]
    fn settled<C: Cells>(_: &Layout<C>, [left, right]: [C; 2]) -> Option<i16> {
        if left.is_empty() || right.is_empty() { Some(left.count() - right.count()) } else { None }
    }
}
