//! The comparisons that have been made, packed so that those of neighbouring shapes share one entry.
//!
//! Shapes are numbered as they are made, and those made together tend to be compared with the same others. A long
//! computation spends most of its time waiting for this table, so it pays to keep the table small.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::packed::Packed;

/// One entry covers this many consecutive shapes on each side.
const BLOCK: u32 = 4;
/// The entries that a new memo has room for.
const FIRST_CAPACITY: usize = 112;

/// Whether one shape is at most another plus a gap. The shapes are given by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) lesser: u32,
    pub(super) greater: u32,
    pub(super) gap: Packed,
}

/// The key of an entry. On each side, shapes 0 to 3 are in group 0, shapes 4 to 7 are in group 1, and so on.
#[derive(PartialEq, Eq, Hash)]
struct Block {
    lesser_group: u32,
    greater_group: u32,
    gap: Packed,
}

/// Each field has one bit for each pair of shapes in a block.
#[derive(Default)]
struct Answers {
    known: u16,
    yes: u16,
}

impl Question {
    fn block(self) -> Block {
        Block { lesser_group: self.lesser / BLOCK, greater_group: self.greater / BLOCK, gap: self.gap }
    }

    fn bit(self) -> u16 {
        1 << (self.lesser % BLOCK * BLOCK + self.greater % BLOCK)
    }
}

pub(super) struct OrderMemo(FxHashMap<Block, Answers>);

impl Default for OrderMemo {
    /// The table starts with some room. Most stores do little work, so growing a table from nothing would take a large
    /// share of their time.
    fn default() -> Self {
        Self(FxHashMap::with_capacity_and_hasher(FIRST_CAPACITY, FxBuildHasher))
    }
}

impl OrderMemo {
    #[inline]
    pub(super) fn get(&self, question: Question) -> Option<bool> {
        let answers = self.0.get(&question.block())?;
        let is_known = answers.known & question.bit() != 0;
        is_known.then_some(answers.yes & question.bit() != 0)
    }

    #[inline]
    pub(super) fn insert(&mut self, question: Question, answer: bool) {
        let answers = self.0.entry(question.block()).or_default();
        answers.known |= question.bit();
        if answer {
            answers.yes |= question.bit();
        }
    }
}
