//! Replacements on the usual board, which is a rectangle of ASCII.
//!
//! A *pattern* is a small rectangle of cells. A *replacement* is a move that finds the pattern `from` on the board, and
//! writes the pattern `to` over it. For example, replacing `x.` by `.x` moves a piece one cell to the right.
//!
//! A board is written with a bar between its rows, as in `ab|cd`. Each cell is one byte, and the cell below it is a
//! fixed number of bytes further on. No row of a pattern holds a bar, so a pattern cannot match across the end of a row.

use smallvec::SmallVec;

/// The cells of a replacement whose two patterns are ASCII.
pub(super) struct AsciiReplacement(Vec<CellChange>);

/// One cell of the patterns, placed from their top left corner.
struct CellChange {
    down: usize,
    across: usize,
    from: u8,
    to: u8,
}

impl AsciiReplacement {
    /// From the rows of the two patterns. `None` unless all are ASCII.
    pub(super) fn new(from: &[String], to: &[String]) -> Option<Self> {
        let mut changes = Vec::new();
        for (down, (old_row, new_row)) in from.iter().zip(to).enumerate() {
            if !old_row.is_ascii() || !new_row.is_ascii() {
                return None;
            }
            for (across, (from, to)) in old_row.bytes().zip(new_row.bytes()).enumerate() {
                changes.push(CellChange { down, across, from, to });
            }
        }
        Some(Self(changes))
    }
}

/// A copy of a board's text, on which a replacement is made and then undone.
pub(super) struct AsciiBoard {
    bytes: SmallVec<[u8; 64]>,
    /// The bytes from a cell to the one below it: a row and its bar.
    stride: usize,
}

impl AsciiBoard {
    /// `None` unless the board is a rectangle of ASCII. No bar may follow its last row.
    pub(super) fn new(board: &str) -> Option<Self> {
        let bytes = board.as_bytes();
        let mut rows = bytes.split(|&byte| byte == b'|');
        let width = rows.next()?.len();
        let is_usual = bytes.is_ascii() && rows.all(|row| row.len() == width);
        is_usual.then(|| Self { bytes: SmallVec::from_slice(bytes), stride: width + 1 })
    }

    /// Calls `found` with the board after each replacement that fits, in the reading order of their top left corners.
    #[inline]
    pub(super) fn each_result<E>(
        &mut self,
        replacements: &[AsciiReplacement],
        mut found: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let bytes = self.bytes.as_mut_slice();
        for corner in 0..bytes.len() {
            let place_of = |change: &CellChange| corner + change.down * self.stride + change.across;
            for AsciiReplacement(changes) in replacements {
                let fits = changes.iter().all(|change| bytes.get(place_of(change)) == Some(&change.from));
                if !fits {
                    continue;
                }
                for change in changes {
                    bytes[place_of(change)] = change.to;
                }
                found(str::from_utf8(bytes).expect("the board and the patterns are ASCII"))?;
                for change in changes {
                    bytes[place_of(change)] = change.from;
                }
            }
        }
        Ok(())
    }
}
