//! Boards of squares, with the pieces on them.
//!
//! Each cell has the symbol that it was typed as: `.` is empty, `#` is blocked, and the letters are pieces.

use super::{RIM, Size, dominoes, empty_board};
use crate::figure::canvas::Canvas;
use crate::figure::label::Label;
use crate::figure::shape::Point;
use crate::figure::sketch::Sketch;
use crate::figure::style::{Align, Ink, Pen};
use crate::rulesets::{Cell, Grid, Look};
use crate::solver::Player;

/// The outline of a crown, from the centre of its square. A length of 1 is the side of the square.
const CROWN: [Point; 8] =
    [(-0.27, 0.3), (-0.37, -0.22), (-0.15, 0.0), (0.0, -0.35), (0.15, 0.0), (0.37, -0.22), (0.27, 0.3), (-0.27, 0.3)];

// As multiples of the side of a square.
const STONE_RADIUS: f64 = 0.38;
const STONE_OUTLINE: f64 = 0.07;
const COUNTER_RADIUS: f64 = 0.43;
const LETTER_SIZE: f64 = 0.56;

// In pixels.
const LEAST_STONE_OUTLINE: f64 = 1.2;
const LEAST_LETTER_SIZE: f64 = 11.5;
const WIDEST_BOARD: f64 = 680.0;
const TALLEST_INLINE_BOARD: f64 = 24.0;
/// The least side of a square that may hold a piece, and of one that is always empty.
const LEAST_SIDE: f64 = 11.0;
const LEAST_EMPTY_SIDE: f64 = 7.0;
const LARGEST_INLINE_EMPTY_SIDE: f64 = 11.0;

/// One of the four edges of a square.
struct Border {
    /// The rows down and the columns across to the square beyond it.
    step: (isize, isize),
    /// Its two ends, from the centre of the square. A length of 1 is the side of the square.
    ends: [Point; 2],
}

const TOP: Border = Border { step: (-1, 0), ends: [(-0.5, -0.5), (0.5, -0.5)] };
const LEFT: Border = Border { step: (0, -1), ends: [(-0.5, -0.5), (-0.5, 0.5)] };
const BOTTOM: Border = Border { step: (1, 0), ends: [(-0.5, 0.5), (0.5, 0.5)] };
const RIGHT: Border = Border { step: (0, 1), ends: [(0.5, -0.5), (0.5, 0.5)] };

/// Draws the grid in the style that `look` gives.
pub(super) fn sketch(grid: &Grid, look: Look, size: Size) -> Sketch {
    let cells: Vec<(Cell, char)> = grid.cells().filter(|&(_, symbol)| is_drawn(symbol, look)).collect();
    let Some(bounds) = Bounds::around(&cells) else { return empty_board(size) };
    // The game Toppling Dominoes is drawn as a row of standing dominoes, with no squares.
    if look == Look::Dominoes {
        return dominoes::sketch(&cells, size.unit());
    }
    let side = side_of_square(size, look, &bounds);
    // The rim is a margin all round, which leaves room for the thickness of the outline.
    let width = bounds.columns() as f64 * side + 2.0 * RIM;
    let height = bounds.rows() as f64 * side + 2.0 * RIM;
    Sketch::new(width, height, |canvas| {
        let painter = Painter { canvas, grid, look, top_left: bounds.top_left, side };
        for &(cell, symbol) in &cells {
            painter.square(cell).fill(symbol, look);
        }
        for &(cell, _) in &cells {
            painter.draw_inner_lines(cell);
        }
        // The outline goes last, so that it lies over the ends of the inner lines.
        for &(cell, _) in &cells {
            painter.draw_outline(cell);
        }
    })
}

/// `Look::CutOut` draws only the empty cells, for games in which no other cell takes part in play. Every other look
/// draws all the cells.
fn is_drawn(symbol: char, look: Look) -> bool {
    if look == Look::CutOut { symbol == '.' } else { true }
}

/// The smallest rectangle that holds some cells.
struct Bounds {
    top_left: Cell,
    bottom_right: Cell,
}

impl Bounds {
    /// The cells come row by row. `None` if there are none.
    fn around(cells: &[(Cell, char)]) -> Option<Self> {
        let (first, _) = cells.first()?;
        let (last, _) = cells.last()?;
        let columns = cells.iter().map(|(cell, _)| cell.column);
        Some(Self {
            top_left: Cell { row: first.row, column: columns.clone().min()? },
            bottom_right: Cell { row: last.row, column: columns.max()? },
        })
    }

    fn rows(&self) -> usize {
        self.bottom_right.row + 1 - self.top_left.row
    }

    fn columns(&self) -> usize {
        self.bottom_right.column + 1 - self.top_left.column
    }
}

/// The side of a square in pixels. It is at most `size.unit()`, the usual side for a picture of this size. A long board
/// shrinks to fit the page, and one in a sentence to fit the line.
fn side_of_square(size: Size, look: Look, bounds: &Bounds) -> f64 {
    let is_inline = size == Size::Inline;
    // A cut-out board shows only its empty cells.
    let has_no_pieces = look == Look::CutOut;
    let fitting =
        if is_inline { TALLEST_INLINE_BOARD / bounds.rows() as f64 } else { WIDEST_BOARD / bounds.columns() as f64 };
    let smallest = if has_no_pieces { LEAST_EMPTY_SIDE } else { LEAST_SIDE };
    let largest = if is_inline && has_no_pieces { LARGEST_INLINE_EMPTY_SIDE } else { size.unit() };
    fitting.floor().clamp(smallest, largest)
}

/// Draws the lines of a board, and finds its squares on the canvas.
struct Painter<'a> {
    canvas: &'a Canvas,
    grid: &'a Grid,
    look: Look,
    /// The cell in the top left corner of the picture.
    top_left: Cell,
    /// The side of a square, in pixels.
    side: f64,
}

impl Painter<'_> {
    fn square(&self, cell: Cell) -> Square<'_> {
        Square {
            canvas: self.canvas,
            left: RIM + (cell.column - self.top_left.column) as f64 * self.side,
            top: RIM + (cell.row - self.top_left.row) as f64 * self.side,
            side: self.side,
        }
    }

    /// Whether a square is drawn beyond this border of the cell.
    fn has_neighbour(&self, cell: Cell, border: &Border) -> bool {
        let Some(next) = self.grid.step(cell, border.step) else { return false };
        self.grid.get(next).is_some_and(|symbol| is_drawn(symbol, self.look))
    }

    /// A line between two squares is drawn only once, as the bottom or the right border of the first.
    fn draw_inner_lines(&self, cell: Cell) {
        for border in [BOTTOM, RIGHT] {
            if self.has_neighbour(cell, &border) {
                self.square(cell).draw_border(&border, Ink::RULE, Pen::Light);
            }
        }
    }

    /// Draws those borders of the cell that are on the edge of the board.
    fn draw_outline(&self, cell: Cell) {
        for border in [TOP, LEFT, BOTTOM, RIGHT] {
            if !self.has_neighbour(cell, &border) {
                self.square(cell).draw_border(&border, Ink::TEXT, Pen::Rule);
            }
        }
    }
}

/// One square, at its place on a canvas.
struct Square<'a> {
    canvas: &'a Canvas,
    left: f64,
    top: f64,
    side: f64,
}

impl Square<'_> {
    /// A point on the canvas, given from the square's centre in multiples of its side.
    fn at(&self, (across, down): Point) -> Point {
        (self.left + (0.5 + across) * self.side, self.top + (0.5 + down) * self.side)
    }

    fn centre(&self) -> Point {
        self.at((0.0, 0.0))
    }

    /// Draws its background, and the piece that the symbol stands for.
    fn fill(&self, symbol: char, look: Look) {
        let ground = if symbol == '#' { Ink::MUTED } else { Ink::SHADE };
        self.canvas.rectangle(self.at((-0.5, -0.5)), self.at((0.5, 0.5)), ground);
        match (symbol, look) {
            ('.' | '#', _) => {}
            // As in Go diagrams, `X` is Left's piece and `O` is Right's.
            ('X', Look::Queens) => self.crown(Player::Left),
            ('O', Look::Queens) => self.crown(Player::Right),
            ('X', _) => self.stone(Player::Left),
            ('O', _) => self.stone(Player::Right),
            // `L` and `R` stand for Left and Right in any game. `T` and `F` are the pieces of Toads and Frogs.
            ('T' | 'L', _) => self.counter(symbol, Player::Left),
            ('F' | 'R', _) => self.counter(symbol, Player::Right),
            _ => self.letter(symbol, Ink::TEXT),
        }
    }

    /// Left's stone is a disc, and Right's is a ring.
    fn stone(&self, player: Player) {
        let radius = self.side * STONE_RADIUS;
        self.canvas.dot(self.centre(), radius, Ink::of(player));
        if player == Player::Right {
            let outline = (self.side * STONE_OUTLINE).max(LEAST_STONE_OUTLINE);
            self.canvas.dot(self.centre(), radius - outline, Ink::PAPER);
        }
    }

    fn crown(&self, player: Player) {
        let outline = CROWN.map(|point| self.at(point));
        self.canvas.polygon(&outline, if player == Player::Left { Ink::LEFT } else { Ink::PAPER });
        self.canvas.line(&outline, Ink::of(player), Pen::Rule);
    }

    /// A letter on a disc of the player's tint.
    fn counter(&self, symbol: char, player: Player) {
        self.canvas.dot(self.centre(), self.side * COUNTER_RADIUS, Ink::tint_of(player));
        self.letter(symbol, Ink::of(player));
    }

    fn letter(&self, symbol: char, ink: Ink) {
        let font_size = (self.side * LETTER_SIZE).max(LEAST_LETTER_SIZE);
        let label = Label::new(symbol).size(font_size).bold().ink(ink);
        self.canvas.text(&label, self.centre(), Align::Middle);
    }

    fn draw_border(&self, border: &Border, ink: Ink, pen: Pen) {
        self.canvas.line(&border.ends.map(|end| self.at(end)), ink, pen);
    }
}
