//! A *setback* is something that might not have happened, had the store held more of the page's earlier work: running
//! out of budget, giving up a result that takes too many steps, or a warning such as that of an `any` that meets no
//! item.
//!
//! A store lacks the work behind whatever it has borrowed. So a page that both borrows and has a setback is checked
//! again.

use super::Checker;

impl Checker<'_> {
    pub(in crate::block) fn note_setback(&mut self) {
        self.has_noted_setback = true;
        // It stops borrowing, since a page that has a setback and borrows is checked again.
        self.interpreter.borrowing.from_shared = None;
    }

    pub(in crate::block) fn has_setback(&self) -> bool {
        self.has_noted_setback || self.overrun.is_some() || self.interpreter.store.budget.has_run_out()
    }

    /// Whether it may have come out otherwise than if it had borrowed nothing.
    pub(crate) fn has_suffered_by_borrowing(&self) -> bool {
        let borrowing = &self.interpreter.borrowing;
        borrowing.has_missed_a_result || (borrowing.has_borrowed() && self.has_setback())
    }
}
