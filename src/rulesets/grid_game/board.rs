//! A squared board as typed. It falls into *rooms*, which are its connected parts.
//!
//! The solver takes a room as `N` *layers*. A layer is a set of cells, such as the empty ones, with one bit of an
//! integer for each cell. Each room is packed into layers by itself, so only a room must fit an integer's bits.

use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::GridGame;
use super::rules::Rules;
use crate::rulesets::bitboard::SQUARE;
use crate::rulesets::board::Board;
use crate::rulesets::grid::Cell;
use crate::rulesets::symmetry::Negation;
use crate::rulesets::{AnyBoard, Grid, Picture, Setup};
use crate::solver::{Game, Halt, Outcome, Player, Store};

/// The most rows, and the most columns, that a whole board may have.
const LONGEST_SIDE: usize = 100;
/// The most cells in the rectangle around one room.
const LARGEST_AREA: usize = 128;
/// The bits in the smaller of the two integers that a layer can be kept in.
const SHORT_WORD: usize = u64::BITS as usize;
const STEPS_PER_CELL: u64 = 8;
const BYTES_PER_CELL: usize = 4;

struct GridBoard<G, const N: usize> {
    grid: Grid,
    game: PhantomData<G>,
}

/// The grid as a board of the game `G`, or a complaint about its symbols or its size.
pub(super) fn checked<G: GridGame<N>, const N: usize>(grid: Grid) -> Result<AnyBoard, String> {
    if let Some((_, stray)) = grid.cells().find(|(_, symbol)| !G::SYMBOLS.contains(*symbol)) {
        let mut symbols: Vec<String> = G::SYMBOLS.chars().map(|symbol| format!("`{symbol}`")).collect();
        let last = symbols.pop().unwrap_or_default();
        return Err(format!("a cell is {} or {last}, and not `{stray}`", symbols.join(", ")));
    }
    grid.check_rectangular()?;
    if grid.height().max(grid.width()) > LONGEST_SIDE {
        let size = format!("{} by {}", grid.height(), grid.width());
        return Err(format!("a board may have {LONGEST_SIDE} rows and {LONGEST_SIDE} columns, and this is {size}"));
    }
    let board = GridBoard::<G, N> { grid, game: PhantomData };
    // No room is larger than its board, so the rooms of a small board need not be found here.
    let may_have_large_room = board.grid.area() > LARGEST_AREA;
    if may_have_large_room && let Some(room) = board.rooms().iter().find(|room| room.height * room.width > LARGEST_AREA)
    {
        return Err(format!(
            "each connected part of a board must fit a rectangle of {LARGEST_AREA} cells, and this needs {} by {}",
            room.height, room.width
        ));
    }
    Ok(Rc::new(board))
}

/// Cells in play that are joined to one another, and the rectangle around them.
struct Room {
    cells: Vec<Cell>,
    corner: Cell,
    height: usize,
    width: usize,
}

impl Room {
    fn around(cells: Vec<Cell>) -> Self {
        let mut first = cells[0];
        let mut last = cells[0];
        for cell in &cells {
            first = Cell { row: first.row.min(cell.row), column: first.column.min(cell.column) };
            last = Cell { row: last.row.max(cell.row), column: last.column.max(cell.column) };
        }
        Self { cells, corner: first, height: last.row - first.row + 1, width: last.column - first.column + 1 }
    }
}

/// A room as the solver takes it: lying on its long side.
struct Packed<const N: usize> {
    layers: [u128; N],
    /// The bits in a row. The cell at a row and a column is the bit `row * width + column` of each layer.
    width: usize,
    /// Whether the layers fit 64 bits, which is much faster than 128.
    is_short: bool,
    /// Whether the layers are worth the negative of the room.
    is_negated: bool,
}

impl<G: GridGame<N>, const N: usize> GridBoard<G, N> {
    /// The largest comes last.
    fn rooms(&self) -> Vec<Room> {
        let is_in_play = |cell: Cell| G::layers_of(&self.grid, cell).contains(&true);
        let mut seen = FxHashSet::default();
        let mut rooms = Vec::new();
        for (start, _) in self.grid.cells() {
            if !is_in_play(start) || !seen.insert(start) {
                continue;
            }
            // Spread from this cell to all that are joined to it.
            let mut cells = Vec::new();
            let mut pending = vec![start];
            while let Some(cell) = pending.pop() {
                cells.push(cell);
                for next in G::STEPS.iter().filter_map(|&step| self.grid.step(cell, step)) {
                    if is_in_play(next) && seen.insert(next) {
                        pending.push(next);
                    }
                }
            }
            rooms.push(Room::around(cells));
        }
        rooms.sort_by_key(|room| room.cells.len());
        rooms
    }

    /// The room as layers. A room that is higher than it is wide is *turned*: its columns become rows.
    fn packed(&self, room: &Room) -> Packed<N> {
        let is_turned = room.height > room.width;
        let long_side = room.height.max(room.width);
        // Short rows are padded to `SQUARE`, which is 8. The solver reuses a shape's value for its rotations, but it
        // can rotate a shape by 90 degrees only in 8 rows of 8 bits.
        let width = long_side.max(SQUARE);
        let mut layers = [0; N];
        for &cell in &room.cells {
            let row = cell.row - room.corner.row;
            let column = cell.column - room.corner.column;
            let place = if is_turned { column * width + row } else { row * width + column };
            for (layer, is_in) in layers.iter_mut().zip(G::layers_of(&self.grid, cell)) {
                *layer |= u128::from(is_in) << place;
            }
        }
        // In a game such as Domineering, one player plays along columns and the other along rows. Turning swaps them.
        let is_negated = is_turned && G::NEGATION == Negation::ByTransposing;
        let rows = room.height.min(room.width);
        // A single row of 64 would fit, but the solver needs a row to have fewer bits than the whole integer.
        let is_short = width < SHORT_WORD && rows * width <= SHORT_WORD;
        Packed { layers, width, is_short, is_negated }
    }

    fn value_of_rooms(&self, store: &mut Store, rooms: &[Room]) -> Result<Game, Halt> {
        store.budget.spend(STEPS_PER_CELL * self.grid.area() as u64)?;
        let mut total = Game::ZERO;
        for room in rooms {
            let Packed { layers, width, is_short, is_negated } = self.packed(room);
            let value = if is_short {
                Rules::<G, u64, N>::new(width).value(store, layers)?
            } else {
                Rules::<G, u128, N>::new(width).value(store, layers)?
            };
            total = store.add_or_subtract(total, value, is_negated)?;
        }
        Ok(total)
    }
}

impl<G: GridGame<N>, const N: usize> Board for GridBoard<G, N> {
    fn call(&self) -> String {
        format!("{}(\"{}\")", G::NAME, self.grid)
    }

    fn setup(&self) -> Setup {
        Setup::Text(self.grid.to_string())
    }

    fn picture(&self) -> Picture {
        Picture::Grid(self.grid.clone(), G::LOOK)
    }

    fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<AnyBoard>, Halt> {
        store.budget.spend(STEPS_PER_CELL * self.grid.area() as u64)?;
        let mut boards: Vec<AnyBoard> = Vec::new();
        for grid in G::moves_on(&self.grid, player) {
            store.budget.keep(BYTES_PER_CELL * grid.area())?;
            boards.push(Rc::new(Self { grid, game: PhantomData }));
        }
        Ok(boards)
    }

    fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        self.value_of_rooms(store, &self.rooms())
    }

    /// The number of cells in the largest room.
    fn size(&self) -> usize {
        self.rooms().last().map_or(0, |room| room.cells.len())
    }

    /// The outcome of this board plus `game`. Only the largest room is searched, and the others are added as values.
    fn outcome_beside(&self, store: &mut Store, game: Game) -> Result<Outcome, Halt> {
        let mut rooms = self.rooms();
        let Some(largest) = rooms.pop() else { return store.outcome(game) };
        let others = self.value_of_rooms(store, &rooms)?;
        let mut beside = store.add(game, others)?;
        let Packed { layers, width, is_short, is_negated } = self.packed(&largest);
        // If packing negated the room, the rest of the sum is negated to match. The outcome is negated back at the end.
        if is_negated {
            beside = store.negate(beside)?;
        }
        let outcome = if is_short {
            Rules::<G, u64, N>::new(width).outcome(store, layers, beside)?
        } else {
            Rules::<G, u128, N>::new(width).outcome(store, layers, beside)?
        };
        Ok(if is_negated { outcome.negated() } else { outcome })
    }
}
