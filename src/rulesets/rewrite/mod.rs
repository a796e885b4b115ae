//! The replacement of one pattern by another, on a board that is written as text with a bar after each row.
//!
//! An author's game spends most of its time here, so a board is never taken apart into cells.

mod ascii;

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use self::ascii::{AsciiBoard, AsciiReplacement};
use super::Grid;

/// A rule that replaces one rectangle of cells by another. It lists its *turns*, which are rotations of both together.
pub(crate) struct Rewrite {
    turns: Vec<Replacement>,
    /// The same turns in a quicker form, if the patterns are ASCII.
    ascii_turns: Option<Vec<AsciiReplacement>>,
}

/// The rows of the two patterns.
#[derive(PartialEq)]
struct Replacement {
    from: Vec<String>,
    to: Vec<String>,
    /// The cells in each pattern.
    area: usize,
    /// The byte that `from` starts with. Comparing it rules out most places at once.
    first_byte: u8,
}

/// Where each row lies in a board's text.
type Rows = SmallVec<[Range<usize>; 16]>;

impl Rewrite {
    /// The two patterns must be rectangles of one size, and not empty.
    pub(crate) fn new(from: &Grid, to: &Grid) -> Self {
        Self::of_turns(vec![Replacement::new(from, to)])
    }

    /// Like `new`, but the patterns may also be rotated by 90°, 180° or 270°. Turns that look alike are listed once.
    pub(crate) fn in_four_turns(from: &Grid, to: &Grid) -> Self {
        let mut turns = vec![Replacement::new(from, to)];
        let mut from = from.clone();
        let mut to = to.clone();
        for _ in 0..3 {
            from = from.turned();
            to = to.turned();
            let turn = Replacement::new(&from, &to);
            if !turns.contains(&turn) {
                turns.push(turn);
            }
        }
        Self::of_turns(turns)
    }

    fn of_turns(turns: Vec<Replacement>) -> Self {
        let ascii_turns = turns.iter().map(|turn| AsciiReplacement::new(&turn.from, &turn.to)).collect();
        Self { turns, ascii_turns }
    }

    /// How many cells a board has.
    #[inline]
    pub(crate) fn cells_of(board: &str) -> usize {
        board.chars().filter(|&symbol| symbol != '|').count()
    }

    /// The steps that it takes to try every turn at each of so many cells.
    pub(crate) fn cost(&self, cells: usize) -> u64 {
        let comparisons = self.turns.len() * self.turns[0].area;
        (cells as u64).saturating_mul(comparisons as u64)
    }

    /// Calls `found` with the board after each replacement, in the reading order of the patterns' top left corners.
    /// Where two turns give the same board, it comes once.
    pub(crate) fn each_result<E>(&self, board: &str, mut found: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let board = board.strip_suffix('|').unwrap_or(board);
        let mut seen = FxHashSet::default();
        let found_unless_seen = |result: &str| {
            // A rule with a single turn needs no record of the boards that it has given.
            let is_new = self.turns.len() == 1 || seen.insert(result.to_owned());
            if is_new { found(result) } else { Ok(()) }
        };
        match (AsciiBoard::new(board), &self.ascii_turns) {
            (Some(mut ascii_board), Some(turns)) => ascii_board.each_result(turns, found_unless_seen),
            _ => self.each_result_on_any_board(board, found_unless_seen),
        }
    }

    /// For a board whose rows may differ in length, and whose cells may be any characters. A result may come twice.
    fn each_result_on_any_board<E>(&self, board: &str, mut found: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let rows = rows_of(board);
        let is_ascii = board.is_ascii();
        let mut result = String::with_capacity(board.len());
        for (top, row) in rows.iter().enumerate() {
            for (column, (offset, _)) in board[row.clone()].char_indices().enumerate() {
                let corner = Corner { board, is_ascii, rows: &rows[top..], column, start: row.start + offset };
                for turn in &self.turns {
                    if board.as_bytes()[corner.start] == turn.first_byte && turn.fits(&corner) {
                        turn.write_result(&corner, &mut result);
                        found(&result)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The boards that `each_result` gives, as grids.
    pub(super) fn results(&self, board: &Grid) -> Vec<Grid> {
        let mut results = Vec::new();
        let Ok(()) = self.each_result::<std::convert::Infallible>(&board.to_string(), |result| {
            results.push(Grid::read(result));
            Ok(())
        });
        results
    }
}

fn rows_of(board: &str) -> Rows {
    let mut rows = Rows::new();
    let mut start = 0;
    for (offset, byte) in board.bytes().enumerate() {
        if byte == b'|' {
            rows.push(start..offset);
            start = offset + 1;
        }
    }
    rows.push(start..board.len());
    rows
}

#[cold]
fn offset_of_cell(row: &str, column: usize) -> Option<usize> {
    let (offset, _) = row.char_indices().nth(column)?;
    Some(offset)
}

/// A cell of a board, on which a pattern's top left corner is laid.
struct Corner<'a> {
    board: &'a str,
    /// If so, each cell is one byte.
    is_ascii: bool,
    /// The cell's own row, and those below it.
    rows: &'a [Range<usize>],
    column: usize,
    /// Where the cell is in the text.
    start: usize,
}

impl Corner<'_> {
    /// Where the cell so many rows below this one is in the text, if the board has it.
    #[inline(always)]
    fn below(&self, rows_down: usize) -> Option<usize> {
        if rows_down == 0 {
            return Some(self.start);
        }
        let row = self.rows.get(rows_down)?;
        let offset = if self.is_ascii { self.column } else { offset_of_cell(&self.board[row.clone()], self.column)? };
        (offset < row.len()).then_some(row.start + offset)
    }

    /// Whether the text at `start` begins with `cells`. A pattern's row has no bar, so a match stays within one row.
    #[inline]
    fn has_cells_at(&self, start: usize, cells: &str) -> bool {
        // For so few bytes this is quicker than `starts_with`, which calls a routine that is made for many.
        let mut rest = self.board.as_bytes()[start..].iter();
        cells.bytes().all(|byte| rest.next() == Some(&byte))
    }
}

impl Replacement {
    fn new(from: &Grid, to: &Grid) -> Self {
        let area = from.area();
        let from: Vec<String> = from.rows().map(String::from_iter).collect();
        let to = to.rows().map(String::from_iter).collect();
        Self { first_byte: from[0].as_bytes()[0], from, to, area }
    }

    #[inline]
    fn fits(&self, corner: &Corner<'_>) -> bool {
        for (rows_down, cells) in self.from.iter().enumerate() {
            let Some(start) = corner.below(rows_down) else { return false };
            if !corner.has_cells_at(start, cells) {
                return false;
            }
        }
        true
    }

    /// Overwrites `result` with the board after this replacement, which must fit there.
    fn write_result(&self, corner: &Corner<'_>, result: &mut String) {
        result.clear();
        let mut copied_up_to = 0;
        for (rows_down, new_cells) in self.to.iter().enumerate() {
            let start = corner.below(rows_down).expect("the pattern fits");
            result.push_str(&corner.board[copied_up_to..start]);
            result.push_str(new_cells);
            copied_up_to = start + self.from[rows_down].len();
        }
        result.push_str(&corner.board[copied_up_to..]);
    }
}

#[cfg(test)]
mod tests {
    use super::{Grid, Rewrite};

    #[test]
    fn a_board_of_ascii_gives_what_the_same_board_in_other_characters_gives() {
        let in_other_characters = |text: &str| text.replace('.', "○").replace('#', "●");
        let results = |board: &str, from: &str, to: &str| -> Vec<String> {
            let rewrite = Rewrite::in_four_turns(&Grid::read(from), &Grid::read(to));
            rewrite.results(&Grid::read(board)).iter().map(Grid::to_string).collect()
        };
        // This tries every board of 3 by 3. The mask has one bit for each cell.
        for mask in 0..(1 << 9) {
            let symbol = |cell: usize| if (mask >> cell) & 1 == 1 { '#' } else { '.' };
            let rows = [0, 3, 6].map(|first| (first..first + 3).map(symbol).collect::<String>());
            let board = rows.join("|");
            for (from, to) in [("..", "##"), (".#.", "#.."), (".#|..", "##|#.")] {
                let from_ascii: Vec<String> =
                    results(&board, from, to).iter().map(|board| in_other_characters(board)).collect();
                let [board, from, to] = [&board, from, to].map(in_other_characters);
                assert_eq!(from_ascii, results(&board, &from, &to), "{board}");
            }
        }
    }
}
