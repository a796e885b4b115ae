//! Solves and checks the figures of a page: one after another while they are light, and side by side once one is heavy.
//!
//! A figure is *heavy* if it takes `HEAVY_WORK` steps. A *helper* solves some of the other figures in a store of its own.
//! A *meter* counts steps, and *trips* at its limit, which stops the work that it is set on.
//!
//! Every choice here is made by counting steps. So the same work is done in the same stores on any number of threads.

mod figure;
mod groups;
mod helper;

pub(crate) use figure::Figure;
use figure::Stage;
use helper::{Briefing, Errand, Report};
use rustc_hash::FxHashMap;

use super::{Checker, Solution};
use crate::lang::Value;
use crate::solver::{HEAVY_WORK, Meter, Spent};

/// How a page is checked. Every page starts with `Watching`, and a light one needs no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// Its figures are solved in turn, until one proves heavy.
    Watching,
    /// From the figure with this index on, it has helpers.
    HelpedFrom(usize),
    /// It has no helpers and borrows nothing, so all its work is done in its own store.
    Alone,
}

pub(crate) struct FigureRunner<'f> {
    figures: &'f mut [Figure],
    /// A figure's id is one of the page's definitions. This maps the definition's index to the figure's.
    figure_of_definition: FxHashMap<usize, usize>,
    /// How many figures have not been taken up yet.
    waiting: usize,
    state: State,
}

/// Where a runner stands with its helpers. It starts as its [`Method`] says, and changes as figures are solved.
#[derive(Clone, Copy)]
enum State {
    /// No figure has proved heavy yet.
    Watching,
    /// Helpers are to start with the figure that has this index.
    HelpFrom(usize),
    /// The figure just solved was heavy, so helpers are to start with the next.
    HelpNext,
    /// There will be no more help.
    Alone,
    /// The figure with this index proved heavy and was stopped, which leaves the store unfit for use.
    StoppedAt(usize),
}

impl<'f> FigureRunner<'f> {
    pub(crate) fn new(figures: &'f mut [Figure], method: Method) -> Self {
        let mut figure_of_definition = FxHashMap::default();
        for (index, figure) in figures.iter().enumerate() {
            if let Some(definition) = figure.definition {
                figure_of_definition.insert(definition, index);
            }
        }
        let state = match method {
            Method::Watching => State::Watching,
            Method::HelpedFrom(index) => State::HelpFrom(index),
            Method::Alone => State::Alone,
        };
        Self { waiting: figures.len(), figures, figure_of_definition, state }
    }

    /// An error if the page must be checked afresh, with the method to use.
    pub(crate) fn finish(self) -> Result<(), Method> {
        match self.state {
            State::StoppedAt(index) => Err(Method::HelpedFrom(index)),
            _ => Ok(()),
        }
    }

    /// The results of the figure whose id is the definition with this index. It is solved now if it is still waiting.
    pub(crate) fn define(&mut self, definition: usize, checker: &mut Checker<'_>) -> Option<Value> {
        let index = *self.figure_of_definition.get(&definition)?;
        if self.figures[index].stage == Stage::Waiting {
            self.solve(index, checker);
        }
        let Figure { block, solution, .. } = &self.figures[index];
        Some(Value::Record(block.results(solution.as_ref()?)))
    }

    /// Checks what a figure claims. One that has no id is solved first, if all the names that it uses are known.
    pub(crate) fn check(&mut self, index: usize, checker: &mut Checker<'_>) {
        let figure = &self.figures[index];
        // A helper checks each figure that it solves.
        if figure.stage == Stage::Helped {
            return;
        }
        if figure.definition.is_none() && figure.block.resolves(checker) {
            self.solve(index, checker);
        }
        let Figure { block, solution, .. } = &self.figures[index];
        block.check(solution.as_ref(), checker);
    }

    fn solve(&mut self, index: usize, checker: &mut Checker<'_>) {
        self.figures[index].stage = Stage::Begun;
        self.waiting -= 1;
        self.figures[index].solution = match self.state {
            State::StoppedAt(_) => None,
            // The last figure is not watched, since it would leave nothing for helpers to do.
            State::Watching if self.waiting > 0 => self.solve_watched(index, checker),
            State::HelpFrom(first) if first == index => self.solve_with_helpers(index, checker),
            State::HelpNext => self.solve_with_helpers(index, checker),
            _ => self.figures[index].block.solve(checker),
        };
    }

    /// Solves a figure, and sees whether it is heavy. A heavy one is stopped, so that the page can start afresh with
    /// helpers at once. But if the page has done much work that would then be lost, the figure runs to its end.
    fn solve_watched(&mut self, index: usize, checker: &mut Checker<'_>) -> Option<Solution> {
        let meter = Meter::new(HEAVY_WORK);
        let budget = &mut checker.interpreter.store.budget;
        let spent_so_far = budget.spent_including_optional_work().total();
        let may_stop = spent_so_far <= HEAVY_WORK;
        budget.set_meter(Some(if may_stop { meter.clone() } else { meter.only_counting() }));
        let solution = self.figures[index].block.solve(checker);
        if meter.has_tripped() && may_stop {
            // The meter stays on, and so cancels the rest of the page's blocks too.
            self.state = State::StoppedAt(index);
            return None;
        }
        if meter.has_tripped() {
            self.state = State::HelpNext;
        }
        checker.interpreter.store.budget.set_meter(None);
        solution
    }

    /// Solves a figure, while helpers solve and check the waiting figures that are independent of it.
    ///
    /// One meter holds them all to what is left of the page's budget. If it trips, the helpers stop and nothing of
    /// theirs is kept, so the page goes on as if it had had none.
    fn solve_with_helpers(&mut self, index: usize, checker: &mut Checker<'_>) -> Option<Solution> {
        // A page gets help only once.
        self.state = State::Alone;
        let block = &self.figures[index].block;
        // A *setback* is such a thing as a warning from the interpreter, or a budget that runs out.
        if checker.has_errors() || checker.has_setback() {
            return block.solve(checker);
        }
        // An errand is the figures that one helper is to solve.
        let errands = groups::errands(self.figures, checker);
        if errands.is_empty() {
            return block.solve(checker);
        }
        let meter = Meter::new(checker.interpreter.store.budget.remaining());
        let briefing = Briefing::new(checker, &errands, &meter);
        let mut reports: Vec<Option<Report>> = errands.iter().map(|_| None).collect();
        let solution = rayon::in_place_scope(|scope| {
            for (errand, report) in errands.iter().zip(&mut reports) {
                scope.spawn(|_| *report = Errand::run(errand, &briefing));
            }
            // The page's own figure adds to the count, but is not stopped by the meter.
            checker.interpreter.store.budget.set_meter(Some(meter.only_counting()));
            let solution = block.solve(checker);
            checker.interpreter.store.budget.set_meter(None);
            if checker.has_setback() {
                meter.trip();
            }
            solution
        });
        // A helper that fails trips the meter, so no report is missing here.
        if !meter.has_tripped() {
            self.adopt(reports.into_iter().flatten().collect(), checker);
        }
        solution
    }

    /// Takes over the helpers' work and its cost.
    fn adopt(&mut self, mut reports: Vec<Report>, checker: &mut Checker<'_>) {
        // If a helper did little work, its report is dropped and the page solves those figures again. That is cheap,
        // whereas a page that borrows results may have to be checked a second time.
        let is_worth_keeping = |report: &Report| report.spent.total() >= HEAVY_WORK / 2;
        reports.retain(is_worth_keeping);
        let cost = reports.iter().fold(Spent::default(), |cost, report| cost.plus(report.spent));
        // The page's budget is charged only if the whole cost fits in it.
        let is_paid_for = checker.interpreter.store.budget.take_over(cost);
        if !is_paid_for {
            return;
        }
        for report in reports {
            report.deliver(self.figures, checker);
        }
    }
}
