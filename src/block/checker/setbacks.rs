//! Whether borrowing results may have changed how a page came out.
//!
//! A *setback* is one of three things: the budget runs out, a result is given up for taking too many steps, or the
//! interpreter gives a warning.
//!
//! A store remembers its own work, but lacks the work behind a result that it has borrowed. That lack may be the cause
//! of a setback. So a page that both borrows and has a setback is checked again, without borrowing.

use super::Checker;

impl Checker<'_> {
    /// Records a setback, such as a warning.
    pub(in crate::block) fn note_setback(&mut self) {
        self.has_noted_setback = true;
        // Stop borrowing from the shared files. A page that has borrowed nothing so far may then avoid a second check.
        self.interpreter.borrowing.from_shared = None;
    }

    pub(in crate::block) fn has_setback(&self) -> bool {
        // `overrun` holds the error of the first work that went over the budget.
        self.has_noted_setback || self.overrun.is_some() || self.interpreter.store.budget.has_run_out()
    }

    /// Whether the page may have come out otherwise than if it had borrowed nothing.
    pub(crate) fn has_suffered_by_borrowing(&self) -> bool {
        let borrowing = &self.interpreter.borrowing;
        // A result is missed if it is asked for, but could not be brought from the store that solved its figure.
        borrowing.has_missed_a_result || (borrowing.has_borrowed() && self.has_setback())
    }
}
