//! How a checker writes its figures and claims down for the ledger.
//!
//! The claim `mean(G) is 2 and G > 0` has two *parts*, one on each side of the `and`. The first part is *pinned*: it
//! gives the value of `mean(G)`, which is called its *subject*. The subject of an unpinned part is the whole part.
//!
//! Each release of yose has a *coverage*: a number that rises whenever a release checks text that earlier ones passed
//! over. An entry records the coverage that it needs, since a ledger written with less coverage cannot have that entry.

use super::Checker;
use crate::block::{Check, Entry, Key, Verb};
use crate::diagnostic::Span;
use crate::lang::{Fault, JudgedPart, Meanings, Value};
use crate::solver::{Halt, Store};

impl Checker<'_> {
    /// From here on, every figure and claim is written down.
    pub(crate) fn keep_entries(&mut self) {
        self.interpreter.judged_parts = Some(Vec::new());
        self.meanings = Some(Meanings::new(self.page, self.shared, self.layer));
    }

    /// The least coverage that a release needs in order to check the text at `span`. It is 0 if every release does.
    fn coverage_at(&self, span: Span) -> u32 {
        // A text that lies in several newly checked stretches needs a release that checks them all.
        let mut coverage = 0;
        for stretch in &self.newly_checked {
            if stretch.span.range().contains(&span.start) {
                coverage = coverage.max(stretch.coverage);
            }
        }
        coverage
    }

    /// Lets `fill` add to the entry with this key, at no cost to the budget. It does nothing unless entries are kept.
    pub(in crate::block) fn note(
        &mut self,
        key: Key,
        span: Span,
        fill: impl FnOnce(&mut Entry, &mut Store) -> Result<(), Halt>,
    ) {
        let keeps_entries = self.meanings.is_some();
        if !keeps_entries {
            return;
        }
        let coverage = self.coverage_at(span);
        let entry = self.entries.entry(key).or_insert_with(|| Entry { span, coverage, ..Entry::default() });
        // Two claims about `mean(G)` share one entry. A release that checks either claim has that entry, so the entry
        // keeps the lower of the two coverages.
        entry.coverage = entry.coverage.min(coverage);
        let filled = self.interpreter.store.unmetered(|store| fill(entry, store));
        let Err(halt) = filled else { return };
        // The work ran outside the budget, so the message has no limit to name.
        let unlimited_budget = u64::MAX;
        if let Some(error) = Fault::from(halt).explain("writing this down", span, unlimited_budget) {
            self.report(error);
        }
    }

    /// Writes down each part of the claim just judged. `figure` is the key of the figure that it stands in, if any.
    pub(crate) fn note_claim(&mut self, figure: Option<&str>) {
        let Some(parts) = &mut self.interpreter.judged_parts else { return };
        for part in std::mem::take(parts) {
            self.note_part(&part, figure);
        }
    }

    /// Adds one part of a claim to the entry of its figure, or else to an entry of its own.
    fn note_part(&mut self, part: &JudgedPart, figure: Option<&str>) {
        let Some(meanings) = &mut self.meanings else { return };
        // The meaning is what the part asks, whatever its names and its spelling.
        let meaning = meanings.of(part);
        // A part that is neither pinned nor a condition only prints a value.
        let is_checked = part.is_pinned || matches!(part.value, Value::Bool(_));
        let (key, verb) = match figure {
            Some(key) => (Key::Figure(key.to_owned()), Verb::Expect),
            None if is_checked => (Key::Claim(part.subject.clone()), Verb::Asks),
            None => (Key::Claim(part.subject.clone()), Verb::Shows),
        };
        let coverage = self.coverage_at(part.expr.span);
        self.note(key, part.expr.span, |entry, store| {
            let check = Check::new(store, verb, part, meaning, coverage)?;
            entry.add_check(store, part, check)
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::block::NewlyChecked;
    use crate::diagnostic::Excerpt;
    use crate::lang::{Layer, Scope, parse};
    use crate::solver::DEFAULT_BUDGET;

    #[test]
    fn an_older_ledger_knows_nothing_of_a_stretch_that_is_newly_checked() {
        let nothing = Scope::default();
        let mut checker = Checker::new(&nothing, &nothing, Layer::Page, DEFAULT_BUDGET, Arc::default());
        checker.keep_entries();
        checker.newly_checked.push(NewlyChecked { span: Span::new(100, 200), coverage: 1 });
        for (claim, start) in [("1 + 1 is 2", 0), ("1 + 1 is 2", 100), ("2 + 2 is 4", 150)] {
            checker.expect(&parse(Excerpt::new(claim, start)).unwrap(), None);
        }
        // How many checks of the subject a release with that coverage finds, if it has an entry for it at all.
        let checks = |subject: &str, coverage| {
            let entry = checker.entries[&Key::Claim(subject.to_owned())].within(coverage)?;
            Some(entry.checks.len())
        };
        assert_eq!([checks("1 + 1", 0), checks("2 + 2", 0)], [Some(1), None]);
        assert_eq!([checks("1 + 1", 1), checks("2 + 2", 1)], [Some(2), Some(1)]);
    }
}
