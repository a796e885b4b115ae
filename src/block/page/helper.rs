//! A *helper* solves and checks some of a page's figures in a store of its own, on any thread, and reports to the page.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::figure::{Figure, Stage};
use crate::attachment::{Attachment, Files};
use crate::block::goban::{SGF, unquoted_path};
use crate::block::{Checker, Entries, FigureBlock, NewlyChecked, Solution};
use crate::diagnostic::{Diagnostic, Finding, Source};
use crate::figure::Drawing;
use crate::lang::{FigureValues, Layer, Loans, Macros, NamesMet, Notation, Scope, Value};
use crate::progress::Progress;
use crate::solver::{Meter, Spent};

/// All that a helper needs to know of the page.
pub(super) struct Briefing<'a> {
    /// The page's definitions.
    page: &'a Scope,
    /// The definitions in the shared files.
    shared: &'a Scope,
    source: Arc<Source>,
    /// The costly values that the page has computed, which a helper may copy.
    page_loans: Loans,
    /// The same from the shared files.
    shared_loans: Option<&'a Loans>,
    files: ReadFiles,
    notation: Notation,
    macros: Macros,
    /// Whether each figure and claim is written down for the ledger.
    keeps_entries: bool,
    /// The stretches of the source that the first release did not check, so that an older ledger lacks them.
    newly_checked: Vec<NewlyChecked>,
    /// The limit of the page's whole budget, in steps.
    budget: u64,
    /// Counts the steps of all the helpers together. Once it trips, they all stop.
    meter: Meter,
    progress: Arc<Progress>,
}

/// The files that the figures name, by their paths as written. The page reads them, so that the site knows of them.
struct ReadFiles(FxHashMap<String, Result<Attachment, Diagnostic>>);

/// The figures of one helper, in the order of the page.
#[derive(Default)]
pub(super) struct Errand<'f> {
    pub(super) tasks: Vec<Task<'f>>,
}

pub(super) struct Task<'f> {
    /// The figure's index among all those of the page.
    pub(super) index: usize,
    pub(super) block: &'f FigureBlock,
    /// The index of the figure's id among the page's definitions. `None` if it has no id.
    pub(super) definition: Option<usize>,
}

/// What a helper has found, as plain data.
pub(super) struct Report {
    /// All the steps that the helper has taken. Some may have gone on *optional* work, which an answer can do without,
    /// and which a budget counts separately.
    pub(super) spent: Spent,
    figures: Vec<SolvedFigure>,
    /// How many claims it has decided.
    claims: usize,
    /// What the ledger records of its figures and claims.
    entries: Entries,
    /// The definitions that it has used, and the names that it has looked for.
    names: NamesMet,
    findings: Vec<Finding>,
}

struct SolvedFigure {
    index: usize,
    drawing: Drawing,
    /// Its results, and the games that it draws.
    values: FigureValues,
}

impl<'a> Briefing<'a> {
    pub(super) fn new(checker: &mut Checker<'a>, errands: &[Errand<'_>], meter: &Meter) -> Self {
        let page_loans = checker.interpreter.lend(&checker.costly);
        let interpreter = &checker.interpreter;
        // The interpreter collects the parts of each claim only if the page is keeping entries for the ledger.
        let keeps_entries = interpreter.judged_parts.is_some();
        Self {
            page: checker.page,
            shared: checker.shared,
            source: Arc::clone(&checker.source),
            page_loans,
            shared_loans: interpreter.borrowing.from_shared,
            files: ReadFiles::new(errands, checker.files),
            notation: interpreter.notation,
            macros: interpreter.macros.clone(),
            keeps_entries,
            newly_checked: checker.newly_checked.clone(),
            budget: interpreter.store.budget.limit(),
            meter: meter.clone(),
            progress: Arc::clone(interpreter.progress()),
        }
    }

    /// A checker like the page's own, with a fresh store.
    fn checker(&self) -> Checker<'_> {
        let mut checker = Checker::new(self.page, self.shared, Layer::Page, self.budget, Arc::clone(&self.source));
        checker.files = &self.files;
        checker.newly_checked.clone_from(&self.newly_checked);
        if self.keeps_entries {
            checker.keep_entries();
        }
        let interpreter = &mut checker.interpreter;
        interpreter.notation = self.notation;
        interpreter.macros = self.macros.clone();
        interpreter.borrowing.from_page = Some(&self.page_loans);
        interpreter.borrowing.from_shared = self.shared_loans;
        interpreter.report_to(&self.progress);
        interpreter.store.budget.set_meter(Some(self.meter.clone()));
        checker
    }
}

impl ReadFiles {
    fn new(errands: &[Errand<'_>], files: &dyn Files) -> Self {
        let mut answers = FxHashMap::default();
        for task in errands.iter().flat_map(|errand| &errand.tasks) {
            // The only file that a figure can name is the record of a Go game, in its `sgf` option.
            if let Some(path) = task.block.request.options.text(&SGF) {
                let written = unquoted_path(path.text);
                answers.insert(written.to_owned(), files.read(written));
            }
        }
        Self(answers)
    }
}

impl Files for ReadFiles {
    fn read(&self, written: &str) -> Result<Attachment, Diagnostic> {
        let unread = || Err(Diagnostic::error(format!("`{written}` has not been read")));
        self.0.get(written).cloned().unwrap_or_else(unread)
    }
}

impl Errand<'_> {
    /// `None` if a figure cannot be solved, or there is a *setback*, such as a warning or a budget that runs out.
    /// That stops all the helpers, and leaves their figures to the page.
    pub(super) fn run(&self, briefing: &Briefing<'_>) -> Option<Report> {
        if briefing.meter.has_tripped() {
            return None;
        }
        let mut checker = briefing.checker();
        match self.solve_and_check(&mut checker) {
            Some(solutions) if !checker.has_setback() => Some(self.report(solutions, checker)),
            _ => {
                briefing.meter.trip();
                None
            }
        }
    }

    /// Gives a solution for each task. The page's other definitions are computed or borrowed as they are needed.
    ///
    /// A figure's id is a definition that others may use, so the figures that have one are solved first.
    fn solve_and_check(&self, checker: &mut Checker<'_>) -> Option<Vec<Solution>> {
        let mut solved_with_ids = self.solve_those_with_ids(checker)?;
        let mut solutions = Vec::new();
        for Task { block, definition, .. } in &self.tasks {
            let solution = if let Some(definition) = definition {
                solved_with_ids.remove(definition)?
            } else {
                let are_names_known = block.resolves(checker);
                if !are_names_known {
                    return None;
                }
                block.solve(checker)?
            };
            block.check(Some(&solution), checker);
            solutions.push(solution);
        }
        Some(solutions)
    }

    /// Solves each figure that has an id, after those that it needs. The map's keys are the tasks' `definition`s.
    fn solve_those_with_ids(&self, checker: &mut Checker<'_>) -> Option<FxHashMap<usize, Solution>> {
        let mut block_of_definition = FxHashMap::default();
        for task in &self.tasks {
            if let Some(definition) = task.definition {
                block_of_definition.insert(definition, task.block);
            }
        }
        let mut solutions = FxHashMap::default();
        let in_order_of_need = checker.interpreter.plan().order;
        for definition in in_order_of_need {
            let Some(block) = block_of_definition.get(&definition) else { continue };
            let solution = block.solve(checker)?;
            checker.interpreter.bind(definition, Some(Value::Record(block.results(&solution))));
            solutions.insert(definition, solution);
        }
        Some(solutions)
    }

    /// Turns what the helper has found into plain data, which can leave its store.
    fn report(&self, solutions: Vec<Solution>, mut checker: Checker<'_>) -> Report {
        let mut figures = Vec::new();
        for (task, solution) in self.tasks.iter().zip(solutions) {
            // Nothing can ask for the results of a figure that has no id.
            let results: &[_] = if task.definition.is_some() { &solution.results } else { &[] };
            let drawn_values = solution.subjects();
            let values = checker.interpreter.lend_figure(results, drawn_values);
            figures.push(SolvedFigure { index: task.index, drawing: solution.drawing, values });
        }
        Report {
            spent: checker.interpreter.store.budget.spent_including_optional_work(),
            figures,
            claims: checker.claims,
            entries: std::mem::take(&mut checker.entries),
            names: checker.interpreter.take_names_met(),
            findings: checker.into_findings(),
        }
    }
}

impl Report {
    /// Puts all that the helper has found where the page would have put it.
    pub(super) fn deliver(self, figures: &mut [Figure], checker: &mut Checker<'_>) {
        checker.claims += self.claims;
        checker.entries.extend(self.entries);
        checker.interpreter.add_names_met(self.names);
        checker.add_findings(self.findings);
        for SolvedFigure { index, drawing, values } in self.figures {
            let figure = &mut figures[index];
            figure.stage = Stage::Helped;
            let results = checker.interpreter.borrow_results(&values, figure.definition);
            let games = checker.interpreter.borrow_games(&values);
            match (results, games) {
                (Ok(results), Ok(games)) => figure.solution = Some(Solution::borrowed(results, drawing, games)),
                // The values could not be copied into the page's store, so the page will be checked again alone.
                _ => checker.note_setback(),
            }
        }
    }
}
