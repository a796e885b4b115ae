//! Runs a part of a store's work on an *allowance*, which is a budget of its own.

use super::{Budget, Halt};
use crate::solver::{Meter, Store};

impl Store {
    /// A fresh store for a part of another's work. See [`Budget::allowance`].
    pub(crate) fn with_budget(budget: Budget) -> Self {
        let mut store = Self::new(0);
        store.budget = budget;
        store
    }

    /// `None` if the work takes more than this many steps, which are spent all the same.
    pub(crate) fn within<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let allowance = self.budget.allowance(steps.min(self.budget.remaining()));
        let whole = std::mem::replace(&mut self.budget, allowance);
        let result = work(self);
        let spent = std::mem::replace(&mut self.budget, whole).spent();
        self.budget.spend(spent)?;
        if matches!(result, Err(Halt::OverBudget)) { Ok(None) } else { result.map(Some) }
    }

    /// Does work that the answer can do without, on an allowance of its own, so that it starves nothing else.
    /// `None` if the allowance runs out.
    pub(crate) fn optionally<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        // All optional work together may take `limit` steps, on top of the steps of required work.
        let optional_steps_left = self.budget.limit.saturating_sub(self.budget.spent_optionally);
        let mut allowance = self.budget.allowance(optional_steps_left);
        // A meter also counts optional steps apart from required steps.
        allowance.meter = allowance.meter.map(Meter::for_optional_work);
        let whole = std::mem::replace(&mut self.budget, allowance);
        let result = work(self);
        let spent = std::mem::replace(&mut self.budget, whole).spent();
        self.budget.spent_optionally = self.budget.spent_optionally.saturating_add(spent);
        if matches!(result, Err(Halt::OverBudget)) { Ok(None) } else { result.map(Some) }
    }

    /// Does bookkeeping that must not change whether a page fits its budget.
    pub(crate) fn unmetered<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut allowance = self.budget.allowance(u64::MAX);
        allowance.set_meter(None);
        let budget = std::mem::replace(&mut self.budget, allowance);
        let result = work(self);
        self.budget = budget;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::budget::{Cancellation, STEPS_BETWEEN_CHECKPOINTS};

    #[test]
    fn cancelling_reaches_every_allowance() {
        let cancellation = Cancellation::default();
        let mut store = Store::new(u64::MAX);
        store.budget.obey(&cancellation);
        assert_eq!(store.budget.spend(1), Ok(()));
        cancellation.cancel();
        let step = |store: &mut Store| store.budget.spend(1);
        assert_eq!(store.within(10, step), Err(Halt::Cancelled));
        assert_eq!(store.optionally(step), Err(Halt::Cancelled));
        assert_eq!(store.unmetered(step), Err(Halt::Cancelled));
        assert_eq!(step(&mut Store::with_budget(store.budget.allowance(10))), Err(Halt::Cancelled));
        assert_eq!(store.budget.spend(STEPS_BETWEEN_CHECKPOINTS), Err(Halt::Cancelled));
        assert_eq!(step(&mut store), Err(Halt::Cancelled));
    }
}
