//! Amazons. An amazon moves as a queen does in chess, and then shoots in the same way, which blocks a cell for good.

use super::bitboard::{Cells, Layout};
use super::grid::{Cell, EVERY_WAY};
use super::grid_game::{own_first, piece};
use super::{Grid, GridGame, Look};
use crate::solver::Player;

pub(crate) struct Amazons;

/// The solver sees a board as two sets of cells, called *layers*. Each player's layer holds that player's amazons and
/// all the empty cells. An empty cell is therefore in both layers, and a blocked cell is in neither.
impl GridGame<2> for Amazons {
    const NAME: &str = "amazons";
    const LOOK: Look = Look::Queens;
    const STEPS: &[(isize, isize)] = EVERY_WAY;
    /// A part of the board with at most this many cells is cheap to solve.
    const SMALL: i16 = 7;

    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid> {
        let mut boards = Vec::new();
        for (start, _) in grid.cells().filter(|&(_, symbol)| symbol == piece(player)) {
            for stop in cells_in_sight(grid, start) {
                let moved = grid.with(start, '.').with(stop, piece(player));
                for target in cells_in_sight(&moved, stop) {
                    boards.push(moved.with(target, '#'));
                }
            }
        }
        boards
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 2] {
        Player::BOTH.map(|player| grid.get(cell) == Some('.') || grid.get(cell) == Some(piece(player)))
    }

    fn each_move<C: Cells>(layout: &Layout<C>, layers: [C; 2], player: Player, mut found: impl FnMut([C; 2])) {
        let [own, other] = own_first(layers, player);
        let empty = own & other;
        let amazons = own & !empty;
        for start in amazons.each() {
            for stop in in_sight(layout, empty, start).each() {
                let empty_after_move = (empty | start) & !stop;
                // Only the other player's layer changes. `own` holds both cells, with or without the amazon on them.
                let other_after_move = (other | start) & !stop;
                for target in in_sight(layout, empty_after_move, stop).each() {
                    let after_shot = [own & !target, other_after_move & !target];
                    // `own_first` swaps the layers for Right, so calling it again puts Left's layer first again.
                    found(own_first(after_shot, player));
                }
            }
        }
    }

    /// The cells that a move in `cells` affects directly: all that touch them, even at a corner.
    #[inline]
    fn affected<C: Cells>(layout: &Layout<C>, _: [C; 2], cells: C) -> C {
        layout.surroundings(cells)
    }

    /// The value of a connected part of the board, if that value is plainly an integer.
    #[inline]
    fn settled<C: Cells>(layout: &Layout<C>, [left, right]: [C; 2]) -> Option<i16> {
        let empty = left & right;
        let left_amazons = left & !empty;
        let right_amazons = right & !empty;
        let nobody_can_move = (left_amazons | right_amazons).is_empty() || empty.is_empty();
        if nobody_can_move {
            return Some(0);
        }
        // Every move uses up one empty cell. A player who is alone and can use them all has exactly that many moves.
        if right_amazons.is_empty() && can_plod_through(layout, left_amazons, empty) {
            return Some(empty.count());
        }
        if left_amazons.is_empty() && can_plod_through(layout, right_amazons, empty) {
            return Some(-empty.count());
        }
        None
    }
}

/// The empty cells that a queen could move to.
fn cells_in_sight(grid: &Grid, from: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    for &step in EVERY_WAY {
        let mut cell = from;
        while let Some(next) = grid.step(cell, step).filter(|&next| grid.get(next) == Some('.')) {
            cells.push(next);
            cell = next;
        }
    }
    cells
}

/// The empty cells that a queen could move to, as a set of cells.
#[inline]
fn in_sight<C: Cells>(layout: &Layout<C>, empty: C, from: C) -> C {
    let mut seen = C::zero();
    for &step in EVERY_WAY {
        let mut cell = layout.step(from, step) & empty;
        while !cell.is_empty() {
            seen = seen | cell;
            cell = layout.step(cell, step) & empty;
        }
    }
    seen
}

/// Whether one simple plan uses up all the empty cells. Each amazon in turn keeps stepping to its most cramped empty
/// neighbour, and shooting the cell that it has just left.
fn can_plod_through<C: Cells>(layout: &Layout<C>, amazons: C, mut empty: C) -> bool {
    for mut amazon in amazons.each() {
        loop {
            let neighbours = (layout.surroundings(amazon) & empty).each();
            let Some(next) = neighbours.min_by_key(|&cell| (layout.surroundings(cell) & empty).count()) else { break };
            empty = empty ^ next;
            amazon = next;
        }
    }
    empty.is_empty()
}
