//! Rows of characters, in which a bar ends a row.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// The steps to the four neighbours of a cell, and then to the four at its corners, as rows down and columns across.
const STEPS: [(isize, isize); 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
pub(super) const ALONG_LINES: &[(isize, isize)] = STEPS.split_at(4).0;
pub(super) const EVERY_WAY: &[(isize, isize)] = &STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

/// Its rows may differ in length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    symbols: Vec<char>,
    /// Where each row lies among the symbols.
    rows: Rc<[Range<usize>]>,
}

impl Grid {
    pub(crate) fn read(text: &str) -> Self {
        Self::of_rows(text.split_terminator('|').map(str::chars))
    }

    pub(crate) fn empty(height: usize, width: usize) -> Self {
        Self::of_rows((0..height).map(|_| std::iter::repeat_n('.', width)))
    }

    pub(super) fn of_rows(rows: impl Iterator<Item = impl Iterator<Item = char>>) -> Self {
        let mut symbols = Vec::new();
        let mut ranges = Vec::new();
        for row in rows {
            let start = symbols.len();
            symbols.extend(row);
            ranges.push(start..symbols.len());
        }
        Self { symbols, rows: ranges.into() }
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// That of the longest row.
    pub(crate) fn width(&self) -> usize {
        self.rows().map(<[char]>::len).max().unwrap_or(0)
    }

    pub(crate) fn area(&self) -> usize {
        self.symbols.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[char]> {
        self.rows.iter().map(|row| &self.symbols[row.clone()])
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        self.rows().enumerate().flat_map(|(row, symbols)| {
            symbols.iter().enumerate().map(move |(column, &symbol)| (Cell { row, column }, symbol))
        })
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<char> {
        let row = self.rows.get(cell.row)?;
        self.symbols[row.clone()].get(cell.column).copied()
    }

    /// The cell one step away, if the grid has it.
    pub(crate) fn step(&self, from: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let cell = Cell { row: from.row.checked_add_signed(down)?, column: from.column.checked_add_signed(across)? };
        self.get(cell).map(|_| cell)
    }

    /// A copy in which one cell holds another symbol.
    pub(super) fn with(&self, cell: Cell, symbol: char) -> Self {
        let mut changed = self.clone();
        changed.symbols[self.rows[cell.row].start + cell.column] = symbol;
        changed
    }

    /// A complaint about the first row that is not as long as the top one.
    pub(crate) fn check_rectangular(&self) -> Result<(), String> {
        let width = self.rows().next().map_or(0, <[char]>::len);
        for (number, row) in (1..).zip(self.rows()) {
            if row.len() != width {
                return Err(format!("row {number} has {} cells, and the first has {width}", row.len()));
            }
        }
        Ok(())
    }

    /// A rectangular grid, after a quarter turn clockwise.
    pub(super) fn turned(&self) -> Self {
        // Each column, read from the bottom up, becomes a row.
        let upward = |column| self.rows.iter().rev().map(move |row| self.symbols[row.start + column]);
        Self::of_rows((0..self.width()).map(upward))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.area() + self.height());
        for (place, row) in self.rows().enumerate() {
            if place > 0 {
                text.push('|');
            }
            text.extend(row);
        }
        formatter.write_str(&text)
    }
}
