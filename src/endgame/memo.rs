//! What has been worked out for each board. There may be millions, so they lie end to end in one list.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::solver::Halt;

/// A map from a board, which is a list of `Region`s, and a `Turn` to a `Value`.
pub(super) struct Memo<Region, Turn, Value> {
    /// The entries' numbers, by their hashes.
    index: HashTable<u32>,
    entries: Vec<Entry<Turn, Value>>,
    /// The regions of every board, one board after another.
    regions: Vec<Region>,
}

struct Entry<Turn, Value> {
    /// It is kept so that the index can grow without reading the boards again.
    hash: u64,
    /// Where the board lies among the regions.
    board: Range<u32>,
    turn: Turn,
    value: Value,
}

impl<Region: Copy + Eq + Hash, Turn: Copy + Eq + Hash, Value> Memo<Region, Turn, Value> {
    pub(super) fn new() -> Self {
        Self { index: HashTable::new(), entries: Vec::new(), regions: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, board: &[Region], turn: Turn) -> Option<&Value> {
        let number = self.find(board, turn)?;
        Some(&self.entries[number].value)
    }

    pub(super) fn get_mut(&mut self, board: &[Region], turn: Turn) -> Option<&mut Value> {
        let number = self.find(board, turn)?;
        Some(&mut self.entries[number].value)
    }

    /// The board and turn must not be in it already.
    pub(super) fn add(&mut self, board: &[Region], turn: Turn, value: Value) -> Result<(), Halt> {
        let number = u32::try_from(self.entries.len()).map_err(|_| Halt::StoreFull)?;
        let end = u32::try_from(self.regions.len() + board.len()).map_err(|_| Halt::StoreFull)?;
        let start = end - board.len() as u32;
        let hash = FxBuildHasher.hash_one((board, turn));
        self.regions.extend_from_slice(board);
        self.entries.push(Entry { hash, board: start..end, turn, value });
        self.index.insert_unique(hash, number, |&number| self.entries[number as usize].hash);
        Ok(())
    }

    /// The number of the entry for a board and turn.
    fn find(&self, board: &[Region], turn: Turn) -> Option<usize> {
        let hash = FxBuildHasher.hash_one((board, turn));
        let is_it = |&number: &u32| {
            let entry = &self.entries[number as usize];
            entry.hash == hash && entry.turn == turn && self.board_of(entry) == board
        };
        self.index.find(hash, is_it).map(|&number| number as usize)
    }

    fn board_of(&self, entry: &Entry<Turn, Value>) -> &[Region] {
        &self.regions[entry.board.start as usize..entry.board.end as usize]
    }
}
