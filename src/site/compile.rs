//! Essays to pages, reusing those of an earlier build that nothing has touched.
//!
//! Nothing here trusts a file's date. A page is reused only if its text is the same, and so is
//! everything else that it read.
//!
//! A *promise* is a page, anchor or figure that a link expects to find, which is checked once all the pages are made.
//! A page's *quoter* gives it the results of other essays, and its *attachments* are the other files that it may read.
//! Its *answers* record each attachment that it asked for, with what it got.

use std::sync::Arc;

use super::attachments::Attachments;
use super::config::{Config, UNTITLED};
use super::links::Targets;
use super::page::Link;
use super::sources::{NamedEssay, Sources};
use super::summary::Summary;
use super::waves::{Quoter, make_pages};
use super::{Request, SitePage, route};
use crate::block::Shared;
use crate::diagnostic::Span;
use crate::essay::{Bibliography, Essay, MacroFile, Nesting, Surroundings};
use crate::solver::DEFAULT_BUDGET;
use crate::sorted_map::SortedMap;

/// The settings that affect a page. When one changes, no page is reused.
#[derive(Default, PartialEq)]
struct Settings {
    /// The steps that each page may take.
    budget: u64,
    /// How a game inside a game is shown.
    nesting: Nesting,
    /// Whether a fenced `markdown` block is run as a part of the page, as well as shown as code.
    runs_examples: bool,
    /// Whether every figure and claim is written down, as for the ledger.
    keeps_entries: bool,
    /// Whether to list the numbers that were typed and never computed.
    audits: bool,
    site_title: Option<String>,
}

impl Settings {
    fn new(request: &Request, config: &Config) -> Self {
        let site_budget = config.budget.map_or(DEFAULT_BUDGET, u64::from);
        Self {
            budget: request.budget.unwrap_or(site_budget),
            nesting: config.notation,
            runs_examples: config.run_examples,
            keeps_entries: request.keeps_entries,
            audits: request.audits,
            site_title: config.title.clone(),
        }
    }
}

/// What the last build computed, and from what.
#[derive(Default)]
pub(crate) struct Memory {
    settings: Settings,
    /// Everything that a link may lead to.
    targets: Targets,
    /// The name and the text of each file of shared definitions.
    shared_texts: Vec<(String, String)>,
    pub(super) shared: Arc<Shared>,
    bibliography: Arc<Bibliography>,
    macro_file: MacroFile,
    pub(super) pages: Vec<Arc<SitePage>>,
}

impl Memory {
    /// Brings `pages` up to date with the essays. If the build is cancelled, only the finished pages are kept.
    pub(super) fn update(&mut self, essays: &[&NamedEssay], sources: &Sources, targets: Targets, request: &Request) {
        let settings = Settings::new(request, &sources.config);
        // `last` is what may be reused, which is nothing if the settings have changed.
        let last = if settings == self.settings { std::mem::take(self) } else { Self::default() };
        self.settings = settings;
        self.targets = targets;
        self.bibliography = Arc::clone(&sources.bibliography);
        // `macro_file` caches the site's parsed macros. They may have been edited, so each build empties the cache.
        // No page is reused after such an edit, since the file of macros is an attachment of every page.
        self.macro_file = MacroFile::default();
        self.update_shared(&last, sources, request);
        if request.is_cancelled() {
            // The shared definitions may be only half checked.
            *self = last;
            return;
        }

        let reuse = Reuse::new(self, &last, &sources.attachments);
        let pages = make_pages(essays, &self.targets, |named, quoter| match reuse.current_page(named, quoter) {
            Some(old) => Arc::clone(old),
            None => Arc::new(self.compile(named, &sources.attachments, quoter, request)),
        });
        self.pages = pages.into_iter().filter(|built| !built.is_cut_short).collect();
    }

    /// Checks the shared definitions, unless their files are as they were in the last build.
    fn update_shared(&mut self, last: &Self, sources: &Sources, request: &Request) {
        self.shared_texts = sources.shared.iter().map(|(name, file)| (name.clone(), file.text.clone())).collect();
        if self.shared_texts == last.shared_texts {
            self.shared = Arc::clone(&last.shared);
        } else {
            let files: Vec<_> = sources.shared.iter().map(|(_, file)| Arc::clone(file)).collect();
            self.shared = Arc::new(Shared::check(&files, self.settings.budget, &request.progress));
        }
    }

    /// Makes the essay's page afresh, and records what it read, so that a later build can tell whether it still holds.
    fn compile(
        &self,
        named: &NamedEssay,
        attachments: &Attachments,
        quoter: &Quoter<'_>,
        request: &Request,
    ) -> SitePage {
        let NamedEssay { name, essay } = named;
        let mut promises = Vec::new();
        let mut links = Vec::new();
        let mut resolve_and_record = |written: &str, span| {
            let address = self.targets.resolve(name, written, span, &mut promises);
            links.push(Link { written: written.to_owned(), resolved: address.clone().ok() });
            address
        };
        let files = attachments.for_page(name);
        let page = essay.compile(Surroundings {
            name,
            shared: &self.shared,
            essays: quoter,
            is_quoted: quoter.is_quoted(),
            budget: self.settings.budget,
            links: &mut resolve_and_record,
            files: &files,
            bibliography: &self.bibliography,
            macro_file: &self.macro_file,
            nesting: self.settings.nesting,
            runs_examples: self.settings.runs_examples,
            keeps_entries: self.settings.keeps_entries,
            audits: self.settings.audits,
            keeps_manuscript: request.keeps_manuscripts,
            progress: &request.progress,
        });
        // Each link with no text gets its destination, or `None` if it is broken or leads out of the site.
        let mut unnamed_links = Vec::new();
        for written in &page.references.unnamed_links {
            unnamed_links.push(self.targets.destination(name, written).ok().flatten());
        }
        let url = route::url(name);
        let summary = Summary::new(&url, self.default_title(&url), &essay.front_matter, &page);
        SitePage {
            name: name.clone(),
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
            is_cut_short: request.is_cancelled(),
        }
    }

    /// A page with no title is named after the end of its URL. The top page is named after the site.
    fn default_title<'t>(&'t self, url: &'t str) -> &'t str {
        let site_title = self.settings.site_title.as_deref().unwrap_or(UNTITLED);
        route::last_part(url).unwrap_or(site_title)
    }
}

/// Decides which pages of the last build still hold.
struct Reuse<'m> {
    now: &'m Memory,
    last: &'m Memory,
    attachments: &'m Attachments,
    /// The last build's pages, by name.
    old_pages: SortedMap<&'m str, &'m Arc<SitePage>>,
    /// Whether the shared definitions and the targets of links are all unchanged.
    is_same_site: bool,
    is_same_bibliography: bool,
}

impl<'m> Reuse<'m> {
    fn new(now: &'m Memory, last: &'m Memory, attachments: &'m Attachments) -> Self {
        Self {
            now,
            last,
            attachments,
            old_pages: last.pages.iter().map(|built| (built.name.as_str(), built)).collect(),
            is_same_site: Arc::ptr_eq(&now.shared, &last.shared) && now.targets == last.targets,
            is_same_bibliography: now.bibliography.files == last.bibliography.files,
        }
    }

    /// The essay's page from the last build, if making it again would give the same.
    fn current_page(&self, named: &NamedEssay, quoter: &Quoter<'_>) -> Option<&'m Arc<SitePage>> {
        let old = self.old_pages.get(named.name.as_str())?;
        self.is_current(old, &named.essay, quoter).then_some(old)
    }

    fn is_current(&self, old: &SitePage, essay: &Essay, quoter: &Quoter<'_>) -> bool {
        let is_edited = old.source.text != essay.source.text;
        let may_cite_differently = old.page.references.reads_bibliography && !self.is_same_bibliography;
        let lacks_results_to_quote = quoter.is_quoted() && old.page.results.is_none();
        if is_edited || may_cite_differently || lacks_results_to_quote {
            return false;
        }
        if !self.is_same_site && self.is_affected_by_site(old) {
            return false;
        }
        let are_files_unchanged = self.attachments.still_give(&old.name, &old.answers);
        are_files_unchanged && quoter.still_gives(&old.quotations)
    }

    /// Whether a change in the shared definitions, or in the targets of links, matters to this page.
    fn is_affected_by_site(&self, old: &SitePage) -> bool {
        // A finding is an error or a warning. It may mention anything in the site, as when it suggests a name.
        if !old.page.findings.is_empty() {
            return true;
        }
        if old.links.iter().any(|link| !self.resolves_as_before(old, link)) {
            return true;
        }
        // The page depends on the shared definitions only through the identifiers that it defines or looks up.
        let identifiers = &old.page.names;
        // `behind` gives the text of each definition that those identifiers need, directly or indirectly.
        let definitions_now = self.now.shared.scope.behind(identifiers);
        let definitions_before = self.last.shared.scope.behind(identifiers);
        // A definition is *lent* if pages copy its value and need not compute it. That changes the steps they spend.
        let lent_now = self.now.shared.loans.among(definitions_now.keys());
        let lent_before = self.last.shared.loans.among(definitions_before.keys());
        definitions_now != definitions_before || lent_now != lent_before
    }

    /// Whether the link gets the same address, and expects no page, anchor or figure that it did not before.
    fn resolves_as_before(&self, old: &SitePage, link: &Link) -> bool {
        let mut promises = Vec::new();
        let resolved = self.now.targets.resolve(&old.name, &link.written, Span::default(), &mut promises).ok();
        let is_old_promise = |promise| old.promises.iter().any(|earlier| earlier.is_like(promise));
        resolved == link.resolved && promises.iter().all(is_old_promise)
    }
}
