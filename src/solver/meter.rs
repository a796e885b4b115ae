//! Counts the steps of several budgets together, on any number of threads.
//!
//! A meter keeps two counts. One is for *optional* work, which an answer can do without, and the other is for all the
//! remaining work. The meter *trips* as soon as either count passes the limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A meter's clones share its counts. A budget adds its steps only at checkpoints, so the counts are rough. Even so,
/// whether a count ever passes the limit depends on the work alone, and not on the order in which threads do it.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    count: Arc<Count>,
    /// Whether this clone adds to the count of optional work.
    is_for_optional_work: bool,
    /// Whether the work that this clone counts is cancelled once the meter has tripped.
    stops_work: bool,
}

#[derive(Debug, Default)]
struct Count {
    limit: u64,
    steps: AtomicU64,
    optional_steps: AtomicU64,
    has_tripped: AtomicBool,
}

impl Meter {
    pub(crate) fn new(limit: u64) -> Self {
        Self { count: Arc::new(Count { limit, ..Count::default() }), is_for_optional_work: false, stops_work: true }
    }

    /// The same meter, for work that goes on after it has tripped.
    pub(crate) fn only_counting(&self) -> Self {
        Self { stops_work: false, ..self.clone() }
    }

    pub(super) fn for_optional_work(self) -> Self {
        Self { is_for_optional_work: true, ..self }
    }

    pub(super) fn add(&self, steps: u64) {
        let total = if self.is_for_optional_work { &self.count.optional_steps } else { &self.count.steps };
        let before = total.fetch_add(steps, Relaxed);
        if before.saturating_add(steps) > self.count.limit {
            self.trip();
        }
    }

    pub(crate) fn trip(&self) {
        self.count.has_tripped.store(true, Relaxed);
    }

    pub(crate) fn has_tripped(&self) -> bool {
        self.count.has_tripped.load(Relaxed)
    }

    pub(super) fn says_stop(&self) -> bool {
        self.stops_work && self.has_tripped()
    }
}
