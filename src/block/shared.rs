//! The definitions of all the `*.game` files, which every page can use.

use std::sync::Arc;

use super::{Checker, Definitions, Entries};
use crate::diagnostic::{Finding, Source};
use crate::lang::{Body, Layer, Loans, Name, Scope};
use crate::progress::Progress;

#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) scope: Scope,
    /// The costly definitions, which pages borrow in place of computing them again.
    pub(crate) loans: Loans,
    /// How many claims the files decide.
    pub(crate) claims: usize,
    /// What the ledger records of each file's claims, in the order of the files.
    pub(crate) entries: Vec<Entries>,
    /// The definitions that no shared file uses, and that may have been meant as checks. For example, `mean = 4`
    /// redefines a built-in, and `fair = A == B` is true or false but has no `expect fair`.
    /// Each comes as its name and a finding, which is reported unless some page uses the definition.
    pub(crate) idle: Vec<(Name, Finding)>,
    pub(crate) findings: Vec<Finding>,
}

impl Shared {
    /// Computes each definition once, so that a fault is reported where it stands and not on every page.
    pub(crate) fn check(files: &[Arc<Source>], budget: u64, progress: &Arc<Progress>) -> Self {
        let mut scope = Scope::default();
        let mut blocks = Vec::new();
        let mut findings = Vec::new();
        let no_outer_scope = Scope::default();
        for source in files {
            let mut errors = Vec::new();
            let no_options = &[];
            let text = source.whole();
            blocks.push(Definitions::parse(text, source, no_options, &mut scope, &no_outer_scope, &mut errors));
            findings.extend(errors.into_iter().map(|error| Finding::new(source, error)));
        }
        let no_page = Scope::default();
        // The checker is given each file as it comes to that file's definitions or claims.
        let no_source_yet = Arc::default();
        let mut checker = Checker::new(&no_page, &scope, Layer::Shared, budget, no_source_yet);
        checker.interpreter.report_to(progress);
        checker.keep_entries();
        // A shared file has no figures.
        let solve_no_figure = |_: &mut Checker<'_>, _| None;
        checker.define_all(solve_no_figure);
        let loans = loans(&mut checker);
        let mut entries = Vec::new();
        for (block, source) in blocks.iter().zip(files) {
            checker.source = Arc::clone(source);
            block.check(&mut checker);
            entries.push(std::mem::take(&mut checker.entries));
        }
        let claims = checker.claims;
        let mut idle = Vec::new();
        for (index, finding) in checker.idle_definitions() {
            idle.push((scope.definitions[index].name.clone(), finding));
        }
        let failed_indices = checker.failed.clone();
        findings.extend(checker.into_findings());
        // A failed definition has been reported here. Marking it lets a page that uses it fail with no second error.
        for index in failed_indices {
            scope.definitions[index].body = Body::Broken;
        }
        Self { scope, loans, claims, entries, idle, findings }
    }
}

/// What the shared files lend to the pages. After a setback, such as a warning, they lend nothing. Each page then
/// computes the definitions that it uses, and so gets the warning too.
fn loans(checker: &mut Checker<'_>) -> Loans {
    if checker.has_setback() {
        return Loans::default();
    }
    let mut loans = checker.interpreter.lend(&checker.costly);
    // Each board of a built-in game gets an empty slot, through which the pages share its value.
    checker.interpreter.lend_boards(&mut loans);
    loans
}
