//! Makes a site's pages in waves, so that each can be given the results that it quotes with `essay("other.md")`.
//!
//! The pages of one wave are made in parallel. Throughout this file, a page goes by its index among the essays.
//!
//! What each page quotes is first guessed from its text. A page that then asks for results that are not ready is thrown
//! away, and made again in a later wave. A page's *results* are the values of its definitions.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::links::Targets;
use super::quotations::{Call, Quotations};
use super::schedule::Schedule;
use super::sources::NamedEssay;
use super::{SitePage, route};
use crate::diagnostic::Diagnostic;
use crate::lang::{Essays, Evaluated, Fault, Results};
use crate::parallel;
use crate::sorted_map::SortedMap;

/// The essays, and the pages that have been made of them so far.
struct Library<'s> {
    essays: &'s [&'s NamedEssay],
    /// Everything that a link may lead to. A quoted path is looked up as a link is.
    targets: &'s Targets,
    by_url: SortedMap<String, usize>,
    /// For each page, whether another quotes it. Only such a page keeps its results.
    is_quoted: Vec<bool>,
    made: Vec<Option<Arc<SitePage>>>,
}

/// The other essays, as one page sees them while it is made.
pub(super) struct Quoter<'s> {
    library: &'s Library<'s>,
    schedule: &'s Schedule,
    page: usize,
    /// Each call of `essay(…)` that the page has made, with the results that it got, or `None` if the call failed.
    quotations: RefCell<Quotations>,
    /// The pages that it asked for before their results were ready.
    awaited: RefCell<BTreeSet<usize>>,
}

/// How an attempt to make a page ended.
enum Attempt {
    Made(Arc<SitePage>),
    /// It must be made again after these pages.
    Awaits(Vec<usize>),
}

/// Gives the essays' pages, in the same order. `make` gives the page of one essay.
pub(super) fn make_pages(
    essays: &[&NamedEssay],
    targets: &Targets,
    make: impl Fn(&NamedEssay, &Quoter<'_>) -> Arc<SitePage> + Sync,
) -> Vec<Arc<SitePage>> {
    let mut library = Library::new(essays, targets);
    let guesses = parallel::map(essays, |named| library.guess_quoted(named));
    for &page in guesses.iter().flatten() {
        library.is_quoted[page] = true;
    }
    let mut schedule = Schedule::new(&guesses);
    loop {
        let wave = schedule.next_wave();
        if wave.is_empty() {
            return library.made.into_iter().flatten().collect();
        }
        let attempt = |&page: &usize| {
            let quoter = Quoter::new(&library, &schedule, page);
            let made = make(essays[page], &quoter);
            let awaited = Vec::from_iter(quoter.awaited.into_inner());
            if awaited.is_empty() { Attempt::Made(made) } else { Attempt::Awaits(awaited) }
        };
        let attempts = parallel::map(&wave, attempt);
        library.record(&wave, attempts, &mut schedule);
    }
}

impl<'s> Library<'s> {
    fn new(essays: &'s [&'s NamedEssay], targets: &'s Targets) -> Self {
        let by_url = essays.iter().enumerate().map(|(page, named)| (route::url(&named.name), page)).collect();
        Self { essays, targets, by_url, is_quoted: vec![false; essays.len()], made: vec![None; essays.len()] }
    }

    /// The pages that an essay seems to quote, from a look at its text.
    fn guess_quoted(&self, named: &NamedEssay) -> Vec<usize> {
        let mut pages = Vec::new();
        for arguments in named.essay.source.text.split("essay(").skip(1) {
            if let Some(after_quote) = arguments.trim_start().strip_prefix('"')
                && let Some((written, _)) = after_quote.split_once('"')
                && let Ok(quoted) = self.find(&named.name, written)
            {
                pages.push(quoted);
            }
        }
        pages
    }

    /// The page that a path leads to, when it is written in the file `from`.
    fn find(&self, from: &str, written: &str) -> Result<usize, Diagnostic> {
        if let Some(destination) = self.targets.destination(from, written)?
            && destination.anchor().is_none()
            && let Some(&page) = self.by_url.get(&destination.url)
        {
            return Ok(page);
        }
        Err(Diagnostic::error(format!("`{written}` is not an essay of this site")).help("write `essay(\"other.md\")`"))
    }

    /// `None` if the page is not made yet, or did not keep its results.
    fn results_of(&self, page: usize) -> Option<&Arc<Results>> {
        self.made[page].as_ref()?.page.results.as_ref()
    }

    /// Keeps the pages that a wave made, and then puts the rest back in the schedule.
    fn record(&mut self, wave: &[usize], attempts: Vec<Attempt>, schedule: &mut Schedule) {
        let mut waiting = Vec::new();
        for (&page, attempt) in wave.iter().zip(attempts) {
            match attempt {
                Attempt::Made(made) => {
                    self.made[page] = Some(made);
                    schedule.finish(page);
                }
                Attempt::Awaits(awaited) => waiting.push((page, awaited)),
            }
        }
        for (page, awaited) in waiting {
            for &quoted in &awaited {
                self.require_results(quoted, schedule);
            }
            schedule.put_back(page, &awaited);
        }
    }

    /// Marks a page as quoted. If it was made without keeping its results, it has to be made again.
    fn require_results(&mut self, page: usize, schedule: &mut Schedule) {
        self.is_quoted[page] = true;
        if self.made[page].is_some() && self.results_of(page).is_none() {
            self.made[page] = None;
            schedule.make_again(page);
        }
    }
}

impl<'s> Quoter<'s> {
    fn new(library: &'s Library<'s>, schedule: &'s Schedule, page: usize) -> Self {
        Self { library, schedule, page, quotations: RefCell::default(), awaited: RefCell::default() }
    }

    /// Whether the page must keep its results.
    pub(super) fn is_quoted(&self) -> bool {
        self.library.is_quoted[self.page]
    }

    /// Whether each of these calls, which an earlier build made, would be given the very same results again.
    pub(super) fn still_gives(&self, quotations: &Quotations) -> bool {
        for (call, old_results) in quotations.answers.iter() {
            let Ok(quoted) = self.library.find(&call.from, &call.written) else { return false };
            // A call that failed has no results to compare.
            let Some(old) = old_results else { return false };
            let Some(new) = self.library.results_of(quoted) else { return false };
            if !Arc::ptr_eq(old, new) {
                return false;
            }
        }
        true
    }

    pub(super) fn take_quotations(&self) -> Quotations {
        self.quotations.take()
    }

    /// The results that `essay(written)` gives, when it is called in the file `from`.
    fn answer(&self, from: &str, written: &str) -> Evaluated<Arc<Results>> {
        let quoted = self.library.find(from, written)?;
        if let Some(cycle) = self.schedule.cycle_through(self.page, quoted) {
            let mut names: Vec<&str> = cycle.iter().map(|&page| self.library.essays[page].name.as_str()).collect();
            // A whole cycle ends at this page again, but the schedule keeps only the start of a long one.
            let is_cut_short = cycle.last() != Some(&self.page);
            if is_cut_short {
                names.push("…");
            }
            return Err(Diagnostic::error("this essay would quote itself")
                .note(format!("the cycle is {}", names.join(" → ")))
                .help("move what they have in common to a `.game` file")
                .into());
        }
        if let Some(results) = self.library.results_of(quoted) {
            return Ok(Arc::clone(results));
        }
        self.awaited.borrow_mut().insert(quoted);
        // This fault has no message. It needs none, since the attempt will be thrown away.
        Err(Fault::Inherited)
    }
}

impl Essays for Quoter<'_> {
    fn results(&self, from: &str, written: &str) -> Evaluated<Arc<Results>> {
        let answer = self.answer(from, written);
        let call = Call { from: from.to_owned(), written: written.to_owned() };
        self.quotations.borrow_mut().answers.insert(call, answer.as_ref().ok().cloned());
        answer
    }
}
