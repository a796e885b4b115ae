//! What the games on squared boards share: reading a board, cutting it into parts, and using its symmetries.
//!
//! A *part* is a set of cells that affect one another and no other cell, so it is an independent game.
//! The *search* is `graph::outcome_of`, which finds who wins a board without finding the board's value.

mod board;
mod rules;

use super::bitboard::{Cells, Layout};
use super::grid::{ALONG_LINES, Cell};
use super::symmetry::Negation;
use super::{AnyBoard, Grid, Look};
use crate::solver::Player;

/// A game on a squared board. It gives its rules twice: plainly on the board as typed, and quickly on `N` *layers*,
/// which are sets of cells that together say all that matters to the value. A cell that is in no layer is out of play.
pub(crate) trait GridGame<const N: usize>: Sized + 'static {
    const NAME: &str;
    /// What a cell may hold.
    const SYMBOLS: &str = ".XO#";
    const LOOK: Look = Look::Squares;
    /// How to get the board on which Left and Right have changed places.
    const NEGATION: Negation = Negation::BySwappingLayers;
    /// The steps between cells that can affect one another.
    const STEPS: &[(isize, isize)] = ALONG_LINES;
    /// A part with at most this many cells is cheap to solve, so the search uses its value instead of trying its moves.
    const SMALL: i16 = 10;

    /// The board after each of the player's moves.
    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid>;

    /// Which layers the cell is in.
    fn layers_of(grid: &Grid, cell: Cell) -> [bool; N];

    /// Calls `found` with the layers after each move. It may leave out a move that another is at least as good as.
    fn each_move<C: Cells>(layout: &Layout<C>, layers: [C; N], player: Player, found: impl FnMut([C; N]));

    /// The cells on which a move in `cells` has a direct effect. A part is found by starting from one cell, and calling
    /// this again and again to add cells, until no more are new.
    ///
    /// An implementation is free to give further cells of the same part, and cells out of play, which are ignored.
    #[inline]
    fn affected<C: Cells>(layout: &Layout<C>, _layers: [C; N], cells: C) -> C {
        layout.neighbours(cells)
    }

    /// The value of a connected part, if it is plainly an integer.
    #[inline]
    fn settled<C: Cells>(_layout: &Layout<C>, _part: [C; N]) -> Option<i16> {
        None
    }

    /// A guess at how good a part is for Left, in quarters of a move. It only orders the moves of the search.
    /// By default, each move open to Left adds one quarter, and each move open to Right takes one away.
    fn lead<C: Cells>(layout: &Layout<C>, part: [C; N]) -> i64 {
        let mut lead = 0;
        for player in Player::BOTH {
            Self::each_move(layout, part, player, |_| lead += player.sign());
        }
        lead
    }

    /// Bounds on the part's value, for the search. A *concession* is a way for the player to give up some moves, so
    /// that the part falls into small boards. The sum of those boards is no better than the part for this player.
    ///
    /// The result has one list of small boards for each concession.
    fn concessions<C: Cells>(_layout: &Layout<C>, _part: [C; N], _player: Player) -> Vec<Vec<[C; N]>> {
        Vec::new()
    }

    /// The grid as a board of this game, or a complaint about its symbols or its size.
    fn board(grid: Grid) -> Result<AnyBoard, String> {
        board::checked::<Self, N>(grid)
    }
}

/// How the player's piece is typed.
pub(super) fn piece(player: Player) -> char {
    match player {
        Player::Left => 'X',
        Player::Right => 'O',
    }
}

/// Left's and Right's layers as the player's own and the opponent's, or back again.
pub(super) fn own_first<C>([left, right]: [C; 2], player: Player) -> [C; 2] {
    match player {
        Player::Left => [left, right],
        Player::Right => [right, left],
    }
}

/// Whether the cell is empty, and has no such piece beside it.
pub(super) fn is_clear_of(grid: &Grid, cell: Cell, piece: char) -> bool {
    let is_beside = |&step| grid.step(cell, step).is_some_and(|next| grid.get(next) == Some(piece));
    grid.get(cell) == Some('.') && !ALONG_LINES.iter().any(is_beside)
}
