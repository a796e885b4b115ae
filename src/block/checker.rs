//! Runs one file's computations against one budget, and keeps every failure.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Check, Entries, Entry, Key, NewlyChecked, Verb};
use crate::attachment::{Files, NoFiles};
use crate::diagnostic::{Diagnostic, Finding, Source, Span, counted};
use crate::lang::{Body, Evaluated, Expr, Fault, Interpreter, Layer, Meanings, Scope, Value, unused_redefinition};
use crate::solver::{Halt, Store};

pub(crate) struct Checker<'a> {
    pub(crate) interpreter: Interpreter<'a>,
    /// The file that spans refer to just now.
    pub(crate) source: Arc<Source>,
    pub(crate) files: &'a dyn Files,
    /// How many claims have been decided.
    pub(crate) claims: usize,
    /// Empty unless [`Self::keep_entries`] was called.
    pub(crate) entries: Entries,
    /// The stretches of [`Self::source`] that the first release passed over.
    pub(crate) newly_checked: Vec<NewlyChecked>,
    /// `None` unless entries are kept.
    meanings: Option<Meanings<'a>>,
    page: &'a Scope,
    shared: &'a Scope,
    layer: Layer,
    findings: Vec<Finding>,
    overrun: Option<Overrun>,
    /// Definitions that came to `true` or `false`.
    booleans: BTreeSet<usize>,
    /// The indices of the definitions that failed.
    pub(super) failed: Vec<usize>,
}

/// The computation that used up the budget.
struct Overrun {
    finding: Finding,
    /// How many could not run after it.
    later_checks: usize,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(page: &'a Scope, shared: &'a Scope, layer: Layer, budget: u64, source: Arc<Source>) -> Self {
        Self {
            interpreter: Interpreter::new(page, shared, layer, budget),
            source,
            files: &NoFiles,
            claims: 0,
            entries: Entries::new(),
            newly_checked: Vec::new(),
            meanings: None,
            page,
            shared,
            layer,
            findings: Vec::new(),
            overrun: None,
            booleans: BTreeSet::new(),
            failed: Vec::new(),
        }
    }

    /// The definitions of the file or files in hand.
    fn scope(&self) -> &'a Scope {
        if self.layer == Layer::Page { self.page } else { self.shared }
    }

    /// From here on, every figure and claim is written down.
    pub(crate) fn keep_entries(&mut self) {
        self.interpreter.judged_parts = Some(Vec::new());
        self.meanings = Some(Meanings::new(self.page, self.shared, self.layer));
    }

    /// The least coverage that finds what stands here.
    fn coverage_at(&self, span: Span) -> u32 {
        let around = self.newly_checked.iter().filter(|stretch| stretch.span.range().contains(&span.start));
        around.map(|stretch| stretch.coverage).max().unwrap_or(0)
    }

    /// Adds to an entry, at no cost to the budget.
    pub(super) fn note(
        &mut self,
        key: impl FnOnce() -> Key,
        span: Span,
        add: impl FnOnce(&mut Entry, &mut Store) -> Result<(), Halt>,
    ) {
        if self.meanings.is_none() {
            return;
        }
        let coverage = self.coverage_at(span);
        let entry = self.entries.entry(key()).or_insert_with(|| Entry { span, coverage, ..Entry::default() });
        entry.coverage = entry.coverage.min(coverage);
        if let Err(halt) = self.interpreter.store.unmetered(|store| add(entry, store))
            && let Some(error) = Fault::from(halt).explain("writing this down", span, u64::MAX)
        {
            self.report(error);
        }
    }

    /// Writes down the claim just judged: as an `expect` of a figure, or else by itself.
    pub(crate) fn note_claim(&mut self, figure: Option<&str>) {
        let parts = self.interpreter.judged_parts.as_mut().map(std::mem::take).unwrap_or_default();
        for part in parts {
            let Some(meanings) = &mut self.meanings else { return };
            let meaning = meanings.of(&part);
            let is_checked = part.is_pinned || matches!(part.value, Value::Bool(_));
            let (key, verb) = match figure {
                Some(key) => (Key::Figure(key.to_owned()), Verb::Expect),
                None if is_checked => (Key::Claim(part.subject.clone()), Verb::Asks),
                None => (Key::Claim(part.subject.clone()), Verb::Shows),
            };
            let coverage = self.coverage_at(part.expr.span);
            let add = |entry: &mut Entry, store: &mut Store| {
                let check = Check::new(store, verb, &part, meaning, coverage)?;
                entry.add_check(store, &part, check)
            };
            self.note(|| key, part.expr.span, add);
        }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.findings.push(Finding::new(&self.source, diagnostic));
    }

    /// Whether every name in the expression is known. Those that are not are reported.
    pub(crate) fn resolves(&mut self, expr: &Expr) -> bool {
        let errors = self.interpreter.resolve(expr);
        let is_sound = errors.is_empty();
        for error in errors {
            self.report(error);
        }
        is_sound
    }

    /// Does the work or reports why not. `what` names it, as in "this `account` block".
    pub(crate) fn attempt<T>(
        &mut self,
        what: &str,
        span: Span,
        work: impl FnOnce(&mut Interpreter<'a>, &Source) -> Evaluated<T>,
    ) -> Option<T> {
        let _running = self.interpreter.progress().begin(what, &self.source, span);
        let result = work(&mut self.interpreter, &self.source);
        for warning in std::mem::take(&mut self.interpreter.warnings) {
            self.report(warning);
        }
        let fault = match result {
            Ok(value) => return Some(value),
            Err(fault) => fault,
        };
        let is_overrun = matches!(fault, Fault::Halted(Halt::OverBudget));
        let error = fault.explain(what, span, self.interpreter.store.budget.limit());
        // With no error of its own, the work failed because something that it needs did.
        if let Some(overrun) = &mut self.overrun
            && (is_overrun || error.is_none())
        {
            overrun.later_checks += 1;
        } else if is_overrun {
            self.overrun = Some(Overrun { finding: Finding::new(&self.source, error?), later_checks: 0 });
        } else {
            self.report(error?);
        }
        None
    }

    /// `figure` is the key of the figure that it stands in.
    pub(super) fn expect(&mut self, claim: &Expr, figure: Option<&str>) {
        if self.resolves(claim)
            && let Some(failure) = self.attempt("this `expect`", claim.span, |run, source| run.refute(claim, source))
        {
            self.claims += 1;
            self.note_claim(figure);
            if let Some(failure) = failure {
                self.report(failure);
            }
        }
    }

    /// Computes every definition after those that it needs.
    /// `figure` gives the results of the figure with that index.
    pub(crate) fn define_all(&mut self, mut figure: impl FnMut(&mut Self, usize) -> Option<Value>) {
        let definitions = &self.scope().definitions;
        let home = Arc::clone(&self.source);
        let plan = self.interpreter.plan();
        let mut is_sound = vec![false; definitions.len()];
        let errors = plan.errors.into_iter().map(|(index, error)| Finding::new(&definitions[index].source, error));
        self.findings.extend(errors);
        for index in plan.order {
            let definition = &definitions[index];
            self.source = Arc::clone(&definition.source);
            let value = match &definition.body {
                Body::Value(expr) => {
                    let what = format!("the definition of `{}`", definition.name);
                    self.attempt(&what, definition.span, |run, _| run.evaluate(expr))
                }
                Body::Figure(_) => figure(self, index),
                Body::Function { .. } | Body::Broken => {
                    is_sound[index] = true;
                    continue;
                }
            };
            if matches!(value, Some(Value::Bool(_))) {
                self.booleans.insert(index);
            }
            is_sound[index] = value.is_some();
            self.interpreter.bind(index, value);
        }
        self.source = home;
        self.failed = (0..definitions.len()).filter(|&index| !is_sound[index]).collect();
    }

    /// Definitions that look like a check whose `expect` was forgotten. Each counts unless it is used elsewhere.
    pub(crate) fn idle_definitions(&self) -> Vec<(usize, Finding)> {
        let mut idle = Vec::new();
        for (index, definition) in self.scope().definitions.iter().enumerate() {
            if self.interpreter.is_used(self.layer, index) || self.failed.binary_search(&index).is_ok() {
                continue;
            }
            if let Some(error) = unused_redefinition(definition) {
                idle.push((index, Finding::new(&definition.source, error)));
            } else if self.booleans.contains(&index) {
                let name = &definition.name;
                let warning = Diagnostic::warning(format!("`{name}` is true or false, and nothing checks it"));
                let warning = warning.at(definition.span).help(format!("add `expect {name}`"));
                idle.push((index, Finding::new(&definition.source, warning)));
            }
        }
        idle
    }

    pub(crate) fn into_findings(mut self) -> Vec<Finding> {
        if let Some(Overrun { mut finding, later_checks }) = self.overrun {
            finding.diagnostic = finding.diagnostic.note("the budget is for the whole page");
            if later_checks > 0 {
                let note = format!("{} could not run", counted(later_checks, "later check"));
                finding.diagnostic = finding.diagnostic.note(note);
            }
            self.findings.push(finding);
        }
        self.findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Excerpt;
    use crate::lang::parse;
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
        let checks = |subject: &str, coverage| {
            let entry = checker.entries[&Key::Claim(subject.to_owned())].within(coverage)?;
            Some(entry.checks.len())
        };
        assert_eq!([checks("1 + 1", 0), checks("2 + 2", 0)], [Some(1), None]);
        assert_eq!([checks("1 + 1", 1), checks("2 + 2", 1)], [Some(2), Some(1)]);
    }
}
