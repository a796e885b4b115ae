//! Clobber. A player moves a stone onto one of the opponent's beside it, which is removed.

use super::bitboard::{Cells, Layout};
use super::grid::Cell;
use super::grid_game::{own_first, piece};
use super::{Grid, GridGame, Rewrite};
use crate::solver::Player;

pub(crate) struct Clobber;

impl Clobber {
    /// A full board, chequered, with one of Left's stones at the top left.
    pub(crate) fn start(height: usize, width: usize) -> Grid {
        let stone = |row: usize, column: usize| piece(Player::BOTH[(row + column) % 2]);
        let stones_of_row = |row: usize| (0..width).map(move |column| stone(row, column));
        Grid::of_rows((0..height).map(stones_of_row))
    }
}

/// The solver holds a board as two sets of cells, called *layers*: Left's stones, and then Right's.
impl GridGame<2> for Clobber {
    const NAME: &str = "clobber";
    /// A connected part with at most this many stones is cheap enough to value outright.
    const SMALL: i16 = 8;

    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid> {
        let (before, after) = match player {
            Player::Left => ("XO", ".X"),
            Player::Right => ("OX", ".O"),
        };
        Rewrite::in_four_turns(&Grid::read(before), &Grid::read(after)).results(grid)
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 2] {
        Player::BOTH.map(|player| grid.get(cell) == Some(piece(player)))
    }

    fn each_move<C: Cells>(layout: &Layout<C>, layers: [C; 2], player: Player, mut found: impl FnMut([C; 2])) {
        let [own, other] = own_first(layers, player);
        for stone in own.each() {
            for victim in (layout.neighbours(stone) & other).each() {
                let own_after = (own & !stone) | victim;
                let other_after = other & !victim;
                found(match player {
                    Player::Left => [own_after, other_after],
                    Player::Right => [other_after, own_after],
                });
            }
        }
    }

    /// A part's value, if that is plain. With stones of only one colour nobody can move, so the value is 0.
    #[inline]
    fn settled<C: Cells>(_: &Layout<C>, [left, right]: [C; 2]) -> Option<i16> {
        if left.is_empty() || right.is_empty() { Some(0) } else { None }
    }

    /// A guess at how good a part is for Left. Both players always have the same number of moves, so it counts stones.
    fn lead<C: Cells>(_: &Layout<C>, [left, right]: [C; 2]) -> i64 {
        (left.count() - right.count()).into()
    }
}
