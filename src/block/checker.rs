//! Runs one file's computations against one budget, and keeps every failure.

use std::sync::Arc;

use super::{Entries, Entry, Key};
use crate::diagnostic::{Diagnostic, Finding, Source, Span, counted};
use crate::lang::{Body, Evaluated, Expr, Fault, Interpreter, Layer, Scope, Value, unused_redefinition};
use crate::solver::{Halt, Store};

pub(crate) struct Checker<'a> {
    pub(crate) interpreter: Interpreter<'a>,
    /// The file that spans refer to just now.
    pub(crate) source: Arc<Source>,
    /// How many claims have been decided.
    pub(crate) claims: usize,
    /// Empty unless [`Self::keep_entries`] was called.
    pub(crate) entries: Entries,
    scope: &'a Scope,
    layer: Layer,
    findings: Vec<Finding>,
    /// The computation that used up the budget, and how many could not run after it.
    overrun: Option<(Finding, usize)>,
    /// Definitions that came to `true` or `false`.
    booleans: Vec<usize>,
    /// The indices of the definitions that failed.
    pub(super) failed: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(page: &'a Scope, shared: &'a Scope, layer: Layer, budget: u64, source: Arc<Source>) -> Self {
        Self {
            interpreter: Interpreter::new(page, shared, layer, budget),
            source,
            claims: 0,
            entries: Entries::new(),
            scope: if layer == Layer::Page { page } else { shared },
            layer,
            findings: Vec::new(),
            overrun: None,
            booleans: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// From here on, every figure and claim is written down.
    pub(crate) fn keep_entries(&mut self) {
        self.interpreter.testimony = Some(Vec::new());
    }

    /// Adds to an entry, at no cost to the budget.
    pub(super) fn note(
        &mut self,
        key: impl FnOnce() -> Key,
        span: Span,
        add: impl FnOnce(&mut Entry, &mut Store) -> Result<(), Halt>,
    ) {
        if self.interpreter.testimony.is_some() {
            let entry = self.entries.entry(key()).or_insert_with(|| Entry { span, ..Entry::default() });
            let added = self.interpreter.store.unmetered(|store| add(entry, store));
            if let Some(error) =
                added.err().and_then(|halt| Fault::from(halt).explain("writing this down", span, u64::MAX))
            {
                self.report(error);
            }
        }
    }

    /// Writes down the claim just judged: as an `expect` of a figure, or else by itself.
    pub(crate) fn note_claim(&mut self, figure: Option<&str>) {
        for part in self.interpreter.testimony.as_mut().map(std::mem::take).unwrap_or_default() {
            match figure {
                Some(key) => {
                    self.note(|| Key::Figure(key.to_owned()), part.span, |entry, store| entry.add_expect(store, &part))
                }
                None => self.note(
                    || Key::Claim(part.subject.clone()),
                    part.span,
                    |entry, store| entry.add_claim(store, &part),
                ),
            }
        }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.findings.push(Finding::new(&self.source, diagnostic));
    }

    /// Whether every name in the expression is known. Those that are not are reported.
    pub(crate) fn resolves(&mut self, expr: &Expr) -> bool {
        let errors = self.interpreter.resolve(expr);
        let is_sound = errors.is_empty();
        errors.into_iter().for_each(|error| self.report(error));
        is_sound
    }

    /// Does the work or reports why not. `what` names it, as in "this `account` block".
    pub(crate) fn attempt<T>(
        &mut self,
        what: &str,
        span: Span,
        work: impl FnOnce(&mut Interpreter<'a>, &Source) -> Evaluated<T>,
    ) -> Option<T> {
        let result = work(&mut self.interpreter, &self.source);
        std::mem::take(&mut self.interpreter.warnings).into_iter().for_each(|warning| self.report(warning));
        let fault = match result {
            Ok(value) => return Some(value),
            Err(fault) => fault,
        };
        let is_overrun = matches!(fault, Fault::Halted(Halt::OverBudget));
        let error = fault.explain(what, span, self.interpreter.store.budget.limit());
        match (&mut self.overrun, error) {
            (Some((_, later)), error) if is_overrun || error.is_none() => *later += 1,
            (None, Some(error)) if is_overrun => self.overrun = Some((Finding::new(&self.source, error), 0)),
            (_, error) => error.into_iter().for_each(|error| self.report(error)),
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
            failure.into_iter().for_each(|failure| self.report(failure));
        }
    }

    /// Computes every definition after those that it needs.
    /// `figure` gives the results of the figure with that index.
    pub(crate) fn define_all(&mut self, mut figure: impl FnMut(&mut Self, usize) -> Option<Value>) {
        let (definitions, home) = (&self.scope.definitions, Arc::clone(&self.source));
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
            self.booleans.extend(matches!(value, Some(Value::Bool(_))).then_some(index));
            is_sound[index] = value.is_some();
            self.interpreter.bind(index, value);
        }
        self.source = home;
        self.failed = (0..definitions.len()).filter(|&index| !is_sound[index]).collect();
    }

    /// Definitions that look like a check whose `expect` was forgotten. Each counts unless it is used elsewhere.
    pub(crate) fn idle_definitions(&self) -> Vec<(usize, Finding)> {
        let idle = self.scope.definitions.iter().enumerate().filter(|(index, _)| {
            !self.interpreter.is_used(self.layer, *index) && self.failed.binary_search(index).is_err()
        });
        idle.filter_map(|(index, definition)| {
            let boolean = self.booleans.contains(&index).then(|| {
                Diagnostic::warning(format!("`{}` is true or false, and nothing checks it", definition.name))
                    .at(definition.span)
                    .help(format!("add `expect {}`", definition.name))
            });
            Some((index, Finding::new(&definition.source, unused_redefinition(definition).or(boolean)?)))
        })
        .collect()
    }

    pub(crate) fn into_findings(mut self) -> Vec<Finding> {
        if let Some((mut finding, later)) = self.overrun {
            finding.diagnostic = finding.diagnostic.note("the budget is for the whole page");
            if later > 0 {
                finding.diagnostic =
                    finding.diagnostic.note(format!("{} could not run", counted(later, "later check")));
            }
            self.findings.push(finding);
        }
        self.findings
    }
}
