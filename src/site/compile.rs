//! Essays to pages, reusing those of an earlier build that nothing has touched.
//!
//! Nothing here trusts a file's date. A page is reused only if its text is the same, and so is
//! everything else that it read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Request;
use super::attachments::{Answer, Attachments};
use super::links::{Promise, Targets};
use super::quotations::{Quotations, Quoter, make_pages};
use super::route;
use super::sources::Sources;
use super::summary::Summary;
use crate::block::Shared;
use crate::diagnostic::{Source, Span};
use crate::essay::{Bibliography, Essay, Nesting, Page, Surroundings};
use crate::solver::DEFAULT_BUDGET;

/// The title of a site that gives none.
pub(super) const UNTITLED: &str = "Essays";

pub(crate) struct SitePage {
    /// Its essay's name in `content`.
    pub(crate) name: String,
    pub(crate) source: Arc<Source>,
    pub(crate) is_draft: bool,
    pub(crate) url: String,
    pub(crate) page: Page,
    pub(super) summary: Summary,
    pub(super) promises: Vec<Promise>,
    /// Where each link that has no text leads. `None` if that is outside the site.
    pub(super) unnamed_links: Vec<Option<Promise>>,
    /// Each link as it was written, and what it came to.
    links: Vec<(String, Option<String>)>,
    /// The files that it asked for.
    answers: Vec<Answer>,
    pub(super) quotations: Quotations,
}

/// The settings that reach into a page.
#[derive(Default, PartialEq)]
struct Settings {
    budget: u64,
    nesting: Nesting,
    runs_examples: bool,
    keeps_entries: bool,
    audits: bool,
    title: Option<String>,
}

/// What the last build computed, and from what.
#[derive(Default)]
pub(crate) struct Memory {
    settings: Settings,
    targets: Targets,
    shared_texts: Vec<(String, String)>,
    pub(super) shared: Arc<Shared>,
    bibliography: Arc<Bibliography>,
    pub(super) pages: Vec<Arc<SitePage>>,
    /// How many of those pages it had to compute.
    pub(crate) recomputed: usize,
}

impl Memory {
    pub(super) fn update(
        &mut self,
        essays: &[&(String, Essay)],
        sources: &Sources,
        targets: Targets,
        request: &Request,
    ) {
        let config = &sources.config;
        let budget = request.budget.or(config.budget.map(u64::from)).unwrap_or(DEFAULT_BUDGET);
        let settings = Settings {
            budget,
            nesting: config.notation,
            runs_examples: config.run_examples,
            keeps_entries: request.keeps_entries,
            audits: request.audits,
            title: config.title.clone(),
        };
        let shared_texts: Vec<_> =
            sources.shared.iter().map(|(name, file)| (name.clone(), file.text.clone())).collect();
        let last = if settings == self.settings { std::mem::take(self) } else { Self::default() };
        let shared = if shared_texts == last.shared_texts {
            Arc::clone(&last.shared)
        } else {
            let files: Vec<_> = sources.shared.iter().map(|(_, file)| Arc::clone(file)).collect();
            Arc::new(Shared::check(&files, budget, &request.progress))
        };
        let is_same_bibliography = sources.bibliography.files == last.bibliography.files;
        let bibliography = Arc::clone(&sources.bibliography);
        *self = Self { settings, targets, shared_texts, shared, bibliography, pages: Vec::new(), recomputed: 0 };
        let is_same_site = Arc::ptr_eq(&self.shared, &last.shared) && self.targets == last.targets;
        let known: BTreeMap<&str, &Arc<SitePage>> = last.pages.iter().map(|built| (&*built.name, built)).collect();
        let is_current = |old: &SitePage, essay: &Essay, quoter: &Quoter<'_>| {
            let cites_the_same = is_same_bibliography || !old.page.references.reads_bibliography;
            let keeps_enough = old.page.results.is_some() || !quoter.is_quoted();
            old.source.text == essay.source.text
                && (is_same_site || self.is_unaffected(old, &last))
                && cites_the_same
                && keeps_enough
                && sources.attachments.still_give(&old.name, &old.answers)
                && quoter.still_gives(&old.quotations)
        };
        self.pages = make_pages(essays, &self.targets, |name, essay, quoter| match known.get(name) {
            Some(old) if is_current(old, essay, quoter) => Arc::clone(old),
            _ => Arc::new(self.compile(name, essay, &sources.attachments, quoter, request)),
        });
        let was_reused = |built: &Arc<SitePage>| known.get(&*built.name).is_some_and(|old| Arc::ptr_eq(old, built));
        self.recomputed = self.pages.iter().filter(|built| !was_reused(built)).count();
    }

    /// A message may quote anything in the site, so a page that has one is always affected.
    fn is_unaffected(&self, old: &SitePage, last: &Self) -> bool {
        let resolves = |(written, address): &(String, Option<String>)| {
            let mut promises = Vec::new();
            let now = self.targets.resolve(&old.name, written, Span::default(), &mut promises).ok();
            now == *address && promises.iter().all(|promise| old.promises.iter().any(|made| made.is_like(promise)))
        };
        old.page.findings.is_empty()
            && old.links.iter().all(resolves)
            && self.shared.scope.behind(&old.page.names) == last.shared.scope.behind(&old.page.names)
    }

    fn compile(
        &self,
        name: &str,
        essay: &Essay,
        attachments: &Attachments,
        quoter: &Quoter<'_>,
        request: &Request,
    ) -> SitePage {
        let mut promises = Vec::new();
        let mut links = Vec::new();
        let resolve = &mut |written: &str, span| {
            let address = self.targets.resolve(name, written, span, &mut promises);
            links.push((written.to_owned(), address.clone().ok()));
            address
        };
        let Settings { budget, nesting, runs_examples, keeps_entries, audits, ref title } = self.settings;
        let files = attachments.for_page(name);
        let page = essay.compile(Surroundings {
            name,
            shared: &self.shared,
            essays: quoter,
            is_quoted: quoter.is_quoted(),
            budget,
            links: resolve,
            files: &files,
            bibliography: &self.bibliography,
            nesting,
            runs_examples,
            keeps_entries,
            audits,
            keeps_manuscript: request.keeps_manuscripts,
            progress: &request.progress,
        });
        let mut unnamed_links = Vec::new();
        for written in &page.references.unnamed_links {
            let mut promises = Vec::new();
            _ = self.targets.resolve(name, written, Span::default(), &mut promises);
            unnamed_links.push(promises.pop());
        }
        let url = route::url(name);
        let fallback = url.split('/').rfind(|part| !part.is_empty()).or(title.as_deref());
        let summary = Summary::new(&url, fallback.unwrap_or(UNTITLED), &essay.front_matter, &page);
        SitePage {
            name: name.to_owned(),
            source: Arc::clone(&essay.source),
            is_draft: essay.front_matter.draft,
            url,
            page,
            summary,
            promises,
            unnamed_links,
            links,
            answers: files.into_answers(),
            quotations: quoter.take_quotations(),
        }
    }
}

impl SitePage {
    /// The same page with nothing on it.
    pub(super) fn blank(&self) -> Self {
        Self {
            name: self.name.clone(),
            source: Arc::clone(&self.source),
            is_draft: self.is_draft,
            url: self.url.clone(),
            page: Page::default(),
            summary: self.summary.clone(),
            promises: Vec::new(),
            unnamed_links: Vec::new(),
            links: Vec::new(),
            answers: Vec::new(),
            quotations: Quotations::default(),
        }
    }
}
