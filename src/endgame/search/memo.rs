//! What has been proved of each board. The boards lie end to end in one list, since a search may keep millions.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::table::PositionId;
use super::window::Window;
use crate::solver::{Halt, Store};

/// What a remembered board is charged, apart from two bytes for each region.
const BYTES_PER_BOARD: usize = 48;

#[derive(Default)]
pub(super) struct Memo {
    entries: HashTable<Entry>,
    /// The positions of every board, one board after another.
    positions: Vec<PositionId>,
}

struct Entry {
    /// It is kept so that the table can grow without reading the boards again.
    hash: u64,
    /// Where the board lies among the positions.
    start: u32,
    end: u32,
    window: Window,
}

impl Entry {
    fn board<'a>(&self, positions: &'a [PositionId]) -> &'a [PositionId] {
        &positions[self.start as usize..self.end as usize]
    }
}

impl Memo {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, board: &[PositionId]) -> Option<Window> {
        let hash = FxBuildHasher.hash_one(board);
        let entry = self.entries.find(hash, |entry| entry.hash == hash && entry.board(&self.positions) == board)?;
        Some(entry.window)
    }

    pub(super) fn set(&mut self, store: &mut Store, board: &[PositionId], window: Window) -> Result<(), Halt> {
        let hash = FxBuildHasher.hash_one(board);
        let known = self.entries.find_mut(hash, |entry| entry.hash == hash && entry.board(&self.positions) == board);
        if let Some(entry) = known {
            entry.window = window;
            return Ok(());
        }
        store.budget.keep(BYTES_PER_BOARD + 2 * board.len())?;
        let end = u32::try_from(self.positions.len() + board.len()).map_err(|_| Halt::StoreFull)?;
        let start = end - board.len() as u32;
        self.positions.extend_from_slice(board);
        self.entries.insert_unique(hash, Entry { hash, start, end, window }, |entry| entry.hash);
        Ok(())
    }
}
