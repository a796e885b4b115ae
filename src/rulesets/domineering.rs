//! Domineering. Left lays dominoes upright, and Right lays them flat.

use super::bitboard::{self, COLUMNS, LAST_COLUMN};
use super::{Cell, Picture, Ruleset};
use crate::solver::Player;

const ROWS: usize = 8;

/// The empty cells, sixteen bits to a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Domineering {
    cells: u128,
    /// A tall board is kept on its side, which swaps the players.
    is_turned: bool,
}

impl Domineering {
    pub(crate) fn empty(rows: usize, columns: usize) -> Result<(Self, Picture), String> {
        Self::fits(rows, columns)?;
        Self::of(vec![vec![Cell::Empty; columns]; rows])
    }

    /// `.` is an empty cell, `#` a filled one, and `|` ends a row.
    pub(crate) fn read(text: &str) -> Result<(Self, Picture), String> {
        let cell = |c: char| match c {
            '.' => Ok(Cell::Empty),
            '#' => Ok(Cell::Filled),
            _ => Err(format!("a cell is `.` or `#`, and not `{c}`")),
        };
        Self::of(text.split_terminator('|').map(|row| row.chars().map(cell).collect()).collect::<Result<_, _>>()?)
    }

    fn fits(rows: usize, columns: usize) -> Result<(), String> {
        let fits = rows.min(columns) <= ROWS && rows.max(columns) <= COLUMNS;
        if fits {
            Ok(())
        } else {
            Err(format!("a board may be {ROWS} by {COLUMNS}, either way round, and this is {rows} by {columns}"))
        }
    }

    fn of(picture: Picture) -> Result<(Self, Picture), String> {
        let columns = picture.first().map_or(0, Vec::len);
        if let Some(ragged) = picture.iter().position(|row| row.len() != columns) {
            return Err(format!("row {} has {} cells, and the first has {columns}", ragged + 1, picture[ragged].len()));
        }
        Self::fits(picture.len(), columns)?;
        let (mut cells, is_turned) = (0, picture.len() > ROWS);
        for (y, row) in picture.iter().enumerate() {
            for (x, _) in row.iter().enumerate().filter(|(_, cell)| **cell == Cell::Empty) {
                cells |= 1 << if is_turned { x * COLUMNS + y } else { y * COLUMNS + x };
            }
        }
        Ok((Self { cells, is_turned }, picture))
    }
}

impl Ruleset for Domineering {
    fn moves(&self, player: Player) -> impl Iterator<Item = Self> {
        let Self { cells, is_turned } = *self;
        let (step, starts) =
            if (player == Player::Left) != is_turned { (COLUMNS, cells) } else { (1, cells & !LAST_COLUMN) };
        let mut places = starts & (cells >> step);
        std::iter::from_fn(move || {
            let first = Some(places & places.wrapping_neg()).filter(|&first| first != 0)?;
            places ^= first;
            Some(Self { cells: cells ^ first ^ (first << step), is_turned })
        })
    }

    fn parts(self) -> impl Iterator<Item = (Self, bool)> {
        // A cell with no neighbour is worth nothing.
        let mut rest = self.cells & bitboard::neighbours(self.cells);
        std::iter::from_fn(move || {
            // Most positions have at most four rows, and half the width is twice as fast.
            let (cells, is_turned) = match u64::try_from(rest) {
                Ok(0) => return None,
                Ok(narrow) => {
                    let part = bitboard::first_part(narrow);
                    rest ^= u128::from(part);
                    let (cells, is_turned) = bitboard::standard_form(part);
                    (cells.into(), is_turned)
                }
                Err(_) => {
                    let part = bitboard::first_part(rest);
                    rest ^= part;
                    bitboard::standard_form(part)
                }
            };
            Some((Self { cells, is_turned: false }, is_turned != self.is_turned))
        })
    }
}
