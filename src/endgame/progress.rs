//! How far the sweeps in hand have come, for whoever cares to show it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Counted in boards played.
#[derive(Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub(super) fn expect(&self, boards: usize) {
        self.total.fetch_add(boards as u64, Relaxed);
    }

    pub(super) fn advance(&self, boards: usize) {
        self.done.fetch_add(boards as u64, Relaxed);
    }

    /// Those done, and those to do in all.
    pub(crate) fn read(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
