//! Domineering. Left lays dominoes upright, and Right lays them flat.

use super::bitboard::{Bounds, Cells, Layout};
use super::grid::Cell;
use super::symmetry::Negation;
use super::{Grid, GridGame, Look, Rewrite};
use crate::solver::Player;

pub(crate) struct Domineering;

/// Its one layer is the empty cells.
impl GridGame<1> for Domineering {
    const NAME: &str = "domineering";
    const SYMBOLS: &str = ".#";
    const LOOK: Look = Look::CutOut;
    /// Exchanging rows and columns exchanges the players' moves, and so gives the negative of a board.
    const NEGATION: Negation = Negation::ByTransposing;
    /// A search for the winner computes the whole value of any connected part that has at most this many cells.
    const SMALL: i16 = 14;

    fn moves_on(grid: &Grid, player: Player) -> Vec<Grid> {
        let (before, after) = match player {
            Player::Left => (".|.", "#|#"),
            Player::Right => ("..", "##"),
        };
        Rewrite::new(&Grid::read(before), &Grid::read(after)).results(grid)
    }

    fn layers_of(grid: &Grid, cell: Cell) -> [bool; 1] {
        [grid.get(cell) == Some('.')]
    }

    fn each_move<C: Cells>(layout: &Layout<C>, [empty]: [C; 1], player: Player, mut found: impl FnMut([C; 1])) {
        let way = Way { layout, player };
        for first in way.places_worth_trying(empty).each() {
            let rest = empty & !first & !way.forward(first);
            // A cell with no empty neighbour is out of play.
            found([rest & layout.neighbours(rest)]);
        }
    }

    /// The cells that are joined to `cells` by a step along a row, a step along a column, or both in that order.
    /// The solver finds a connected part by calling this until no cell is new. Two steps at once need fewer calls.
    #[inline(always)]
    fn affected<C: Cells>(layout: &Layout<C>, [empty]: [C; 1], cells: C) -> C {
        let in_rows = (cells | layout.left(cells) | layout.right(cells)) & empty;
        in_rows | layout.up(in_rows) | layout.down(in_rows)
    }

    /// In a single column or a single row only one player can move, once for every two cells.
    #[inline]
    fn settled<C: Cells>(layout: &Layout<C>, [empty]: [C; 1]) -> Option<i16> {
        if !empty.meets(layout.left(empty)) {
            return Some(empty.count() / 2);
        }
        if !empty.meets(layout.up(empty)) {
            return Some(-(empty.count() / 2));
        }
        None
    }

    /// A guess at how far Left is ahead, in quarters of a move. Each domino that a player has room for counts as half
    /// a move, and as another half if the opponent cannot spoil it.
    fn lead<C: Cells>(layout: &Layout<C>, [empty]: [C; 1]) -> i64 {
        let mut lead = 0;
        for player in Player::BOTH {
            let way = Way { layout, player };
            let half_moves = way.room_in(empty) + way.room_in(way.private_cells(empty));
            lead += player.sign() * 2 * half_moves;
        }
        lead
    }

    /// Ways to cut a long thin board into a sum of small pieces, which is no better than the board for `player`.
    /// The cuts run between columns and so block only Right's dominoes. There are none to offer for Left.
    fn concessions<C: Cells>(layout: &Layout<C>, [empty]: [C; 1], player: Player) -> Vec<Vec<[C; 1]>> {
        let Bounds { shift, extent } = layout.bounds(empty);
        // The widest piece whose value is quick to find.
        let widest_piece = match extent.height {
            2 => 14,
            3 => 7,
            4 => 5,
            _ => return Vec::new(),
        };
        if player == Player::Left || extent.width <= widest_piece {
            return Vec::new();
        }
        let mut sums = Vec::new();
        for piece_width in widest_piece / 2..=widest_piece {
            sums.push(cut_into_pieces(layout, empty >> shift, extent.width, piece_width));
        }
        sums
    }
}

/// Cuts a board after every `piece_width` columns. The board must touch the left edge.
fn cut_into_pieces<C: Cells>(layout: &Layout<C>, cells: C, width: usize, piece_width: usize) -> Vec<[C; 1]> {
    let mut pieces = Vec::new();
    for first_column in (0..width).step_by(piece_width) {
        let mut columns = C::zero();
        for column in first_column..width.min(first_column + piece_width) {
            columns = columns | layout.column(column);
        }
        pieces.push([cells & columns]);
    }
    pieces
}

/// The direction in which one player's dominoes lie.
struct Way<'a, C> {
    layout: &'a Layout<C>,
    player: Player,
}

impl<C: Cells> Way<'_, C> {
    /// Moves each cell one step: down for Left, and to the right for Right.
    fn forward(&self, cells: C) -> C {
        if self.player == Player::Left { self.layout.down(cells) } else { self.layout.right(cells) }
    }

    fn back(&self, cells: C) -> C {
        if self.player == Player::Left { self.layout.up(cells) } else { self.layout.left(cells) }
    }

    /// The first cell of each place for a domino.
    fn places(&self, cells: C) -> C {
        cells & self.back(cells)
    }

    /// The *private* cells: the empty ones that the opponent can never cover.
    fn private_cells(&self, empty: C) -> C {
        let across = Way { layout: self.layout, player: self.player.opponent() };
        empty & !across.forward(empty) & !across.back(empty)
    }

    /// The places, less the wasteful ones near each end of a line of empty cells. Each is given by its first cell.
    fn places_worth_trying(&self, empty: C) -> C {
        let private = self.private_cells(empty);

        // Say that a line starts a, b, c, and that c is private. A domino on b and c is *wasteful*: it leaves a, which
        // this player cannot use. One on a and b is at least as good: it leaves c, which the opponent cannot use.
        let line_starts = empty & !self.forward(empty);
        let second_in_line = self.forward(line_starts);
        let before_private = self.back(private);
        let wasteful_near_start = second_in_line & before_private;

        // Likewise, if a line ends x, y, z, and x is private, then a domino on x and y is wasteful.
        let line_ends = empty & !self.back(empty);
        let third_from_end = self.back(self.back(line_ends));
        let wasteful_near_end = third_from_end & private;

        // If the whole line is a, b, c, both of its places may be wasteful. One must stay, so a domino on a and b is
        // kept whenever the one on b and c is dropped.
        let kept = self.back(wasteful_near_start);
        let dropped = wasteful_near_start | (wasteful_near_end & !kept);
        self.places(empty) & !dropped
    }

    /// How many dominoes fit these cells at once.
    #[inline]
    fn room_in(&self, mut cells: C) -> i64 {
        let mut laid = C::zero();
        loop {
            let first_of_each_line = self.places(cells) & !self.forward(cells);
            if first_of_each_line.is_empty() {
                return laid.count().into();
            }
            laid = laid | first_of_each_line;
            cells = cells & !first_of_each_line & !self.forward(first_of_each_line);
        }
    }
}
