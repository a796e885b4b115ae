//! Domineering. Left lays dominoes upright, and Right lays them flat.

use super::{Cell, Picture, Ruleset};
use crate::solver::Player;

const ROWS: usize = 8;
const COLUMNS: usize = 16;
const FIRST_COLUMN: u128 = u128::MAX / 0xffff;
const LAST_COLUMN: u128 = FIRST_COLUMN << (COLUMNS - 1);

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

fn neighbours(cells: u128) -> u128 {
    (cells << COLUMNS) | (cells >> COLUMNS) | ((cells & !LAST_COLUMN) << 1) | ((cells & !FIRST_COLUMN) >> 1)
}

/// The columns in which there is a cell.
fn columns(cells: u128) -> u16 {
    let half = cells as u64 | (cells >> 64) as u64;
    let quarter = half as u32 | (half >> 32) as u32;
    quarter as u16 | (quarter >> 16) as u16
}

/// Moved up and left as far as it goes.
fn cropped(cells: u128) -> u128 {
    cells >> ((cells.trailing_zeros() & !15) + columns(cells).trailing_zeros())
}

fn upside_down(cells: u128) -> u128 {
    const LOW_BYTES: u128 = FIRST_COLUMN * 0xff;
    let swapped = cells.swap_bytes();
    ((swapped & LOW_BYTES) << 8) | ((swapped >> 8) & LOW_BYTES)
}

/// For at most eight columns: exchanges the off-diagonal blocks of side 1, then 2, then 4.
fn transposed(cells: u128) -> u128 {
    let blocks = [
        (1, 0xaa * (u128::MAX / 0xffff_ffff)),
        (2, 0x00cc_00cc * (u128::MAX / u128::from(u64::MAX))),
        (4, 0x00f0_00f0_00f0_00f0),
    ];
    blocks.into_iter().fold(cells, |cells, (side, upper_right)| {
        let distance = side * (COLUMNS - 1);
        let differing = (cells ^ (cells >> distance)) & upper_right;
        cells ^ differing ^ (differing << distance)
    })
}

/// The least of its four reflections. It is cropped already.
fn least_reflection(cells: u128) -> u128 {
    let (spare_rows, spare_columns) = (cells.leading_zeros() & !15, columns(cells).leading_zeros());
    let mirrored = upside_down(cells.reverse_bits()) >> spare_columns;
    cells.min(mirrored).min(upside_down(cells) >> spare_rows).min(upside_down(mirrored) >> spare_rows)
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
        let mut rest = self.cells & neighbours(self.cells);
        std::iter::from_fn(move || {
            let (mut part, mut last) = (Some(rest & rest.wrapping_neg()).filter(|&first| first != 0)?, 0);
            while part != last && part != rest {
                (last, part) = (part, (part | neighbours(part)) & rest);
            }
            rest ^= part;
            let part = cropped(part);
            let (height, width) = (ROWS as u32 - part.leading_zeros() / 16, u16::BITS - columns(part).leading_zeros());
            // The standard form is at least as wide as it is tall.
            let upright = if height <= width { least_reflection(part) } else { u128::MAX };
            let turned = if height >= width { least_reflection(transposed(part)) } else { u128::MAX };
            Some((Self { cells: upright.min(turned), is_turned: false }, (turned < upright) != self.is_turned))
        })
    }
}
