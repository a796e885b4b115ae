//! Limits on work. They count steps, never time, so every machine stops at the same place.

mod allowances;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::Meter;

/// The steps that one page, or one `eval` line, may take unless the author allows more.
pub(crate) const DEFAULT_BUDGET: u64 = 1_000_000_000;

/// Work of this many steps takes long enough to be worth a thread of its own, or worth keeping for other pages.
pub(crate) const HEAVY_WORK: u64 = 10_000_000;

/// The most levels that a canonical tree may have above its leaves.
pub(crate) const MAX_HEIGHT: u16 = 1_000;

/// A *nimber* ∗n is a game whose options are the n smaller nimbers. This is the largest n for which they are listed.
/// Adding ∗n to a game can list the options of every smaller nimber too, which is about n² options in all.
pub(crate) const MAX_STAR: u32 = 2_048;

/// Recursion over a pair of games goes as deep as both together.
pub(super) const MAX_RECURSION: u32 = 5 * MAX_HEIGHT as u32;

/// The price of keeping a byte. It makes the budget a bound on memory as well as on time.
const STEPS_PER_BYTE: u64 = 2;

/// The steps between two looks at whether the work is cancelled. They take a few milliseconds.
const STEPS_BETWEEN_CHECKPOINTS: u64 = 1 << 18;

/// Why a computation stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OverBudget,
    TooDeep,
    /// The store has run out of 32-bit handles.
    StoreFull,
    /// A nimber has too many options to list.
    LargeStar,
    /// A fraction such as 1/3 was wanted as a game.
    NotDyadic,
    /// Nobody wants the answer any more.
    Cancelled,
}

/// Lets one thread stop the work of others. Its clones share one flag, which is never lowered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub(crate) fn cancel(&self) {
        self.0.store(true, SeqCst);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(SeqCst)
    }
}

#[derive(Debug)]
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
    /// The steps of *optional* work, which an answer can do without. They are not counted in `spent`.
    /// Each of the two counts may go up to `limit`.
    spent_optionally: u64,
    /// Spending up to here needs no other test. It is never above the limit.
    checkpoint: u64,
    cancellation: Cancellation,
    /// Counts the steps of several budgets together, and may stop them all.
    meter: Option<Meter>,
    /// What had been spent when the meter was last told.
    spent_when_metered: u64,
}

/// What a budget has spent on required work, and on optional work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    required: u64,
    optional: u64,
}

impl Spent {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            required: self.required.saturating_add(other.required),
            optional: self.optional.saturating_add(other.optional),
        }
    }

    pub(crate) fn total(self) -> u64 {
        self.required.saturating_add(self.optional)
    }
}

impl Budget {
    pub(super) fn new(limit: u64) -> Self {
        Self::cancelled_by(Cancellation::default(), limit)
    }

    fn cancelled_by(cancellation: Cancellation, limit: u64) -> Self {
        Self { limit, spent: 0, spent_optionally: 0, checkpoint: 0, cancellation, meter: None, spent_when_metered: 0 }
    }

    /// An *allowance* is a separate budget for a part of the same work. It shares this budget's cancellation and meter.
    /// When that part is finished, the caller may pay for its steps from this budget, in one [`Self::spend`].
    pub(crate) fn allowance(&self, limit: u64) -> Self {
        Self { meter: self.meter.clone(), ..Self::cancelled_by(self.cancellation.clone(), limit) }
    }

    /// From here on its steps, and those of its allowances, count on this meter too.
    pub(crate) fn set_meter(&mut self, meter: Option<Meter>) {
        self.meter = meter;
        self.spent_when_metered = self.spent;
    }

    pub(crate) fn spent_including_optional_work(&self) -> Spent {
        Spent { required: self.spent, optional: self.spent_optionally }
    }

    /// Whether some work has been refused, optional work included.
    pub(crate) fn has_run_out(&self) -> bool {
        self.spent > self.limit || self.spent_optionally > self.limit
    }

    /// Pays for work that was done on other budgets, if all of it fits, and says whether it did.
    pub(crate) fn take_over(&mut self, work: Spent) -> bool {
        let Spent { required, optional } = self.spent_including_optional_work().plus(work);
        if required > self.limit || optional > self.limit {
            return false;
        }
        self.spent = required;
        self.spent_optionally = optional;
        true
    }

    /// From here on its work stops once this is cancelled.
    pub(crate) fn obey(&mut self, cancellation: &Cancellation) {
        self.cancellation = cancellation.clone();
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    pub(crate) fn limit(&self) -> u64 {
        self.limit
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn remaining(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Records steps that cannot be refused half-way; the next [`Self::spend`] sees them.
    pub(super) fn owe(&mut self, steps: u64) {
        self.spent = self.spent.saturating_add(steps);
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.owe(steps);
        if self.spent > self.checkpoint { self.pass_checkpoint() } else { Ok(()) }
    }

    /// After a halt the checkpoint stays behind, so every later step halts too.
    #[cold]
    #[inline(never)]
    fn pass_checkpoint(&mut self) -> Result<(), Halt> {
        if self.cancellation.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        if let Some(meter) = &self.meter {
            let new_steps = self.spent - self.spent_when_metered;
            // There are usually about `STEPS_BETWEEN_CHECKPOINTS` new steps. There can be far more when this budget has
            // just paid for a finished allowance, which has already told the meter of its steps. So the number is
            // capped, to avoid counting them all again. Any other large charge is capped too, so the meter is rough.
            meter.add(new_steps.min(2 * STEPS_BETWEEN_CHECKPOINTS));
            self.spent_when_metered = self.spent;
            if meter.says_stop() {
                return Err(Halt::Cancelled);
            }
        }
        if self.spent > self.limit {
            return Err(Halt::OverBudget);
        }
        self.checkpoint = self.limit.min(self.spent.saturating_add(STEPS_BETWEEN_CHECKPOINTS));
        Ok(())
    }

    /// Pays for memory. Callers give a nominal size, since `size_of` differs between machines.
    #[inline]
    pub(crate) fn keep(&mut self, bytes: usize) -> Result<(), Halt> {
        self.spend((bytes as u64).saturating_mul(STEPS_PER_BYTE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_do_not_move_the_limit() {
        for limit in [0, 1, STEPS_BETWEEN_CHECKPOINTS, STEPS_BETWEEN_CHECKPOINTS + 1, 2 * STEPS_BETWEEN_CHECKPOINTS + 7]
        {
            let mut budget = Budget::new(limit);
            for _ in 0..limit {
                assert_eq!(budget.spend(1), Ok(()));
            }
            assert_eq!(budget.spend(1), Err(Halt::OverBudget));
            assert_eq!(budget.spend(0), Err(Halt::OverBudget));
        }
    }

    #[test]
    fn a_meter_stops_budgets_that_are_too_much_only_together() {
        let steps_each = 10 * STEPS_BETWEEN_CHECKPOINTS;
        let meter = Meter::new(steps_each * 3 / 2);
        let work = |meter: Meter| {
            let mut budget = Budget::new(steps_each);
            budget.set_meter(Some(meter));
            (0..steps_each / 1024).try_for_each(|_| budget.spend(1024))
        };
        assert_eq!(work(meter.clone()), Ok(()));
        // The meter counts optional work separately, so neither of its counts passes the limit yet.
        assert_eq!(work(meter.clone().for_optional_work()), Ok(()));
        assert!(!meter.has_tripped());
        assert_eq!(work(meter.clone()), Err(Halt::Cancelled));
        // The meter has now tripped, but a copy that only counts stops no work.
        assert_eq!(work(meter.only_counting()), Ok(()));
    }
}
