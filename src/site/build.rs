//! From a site's sources to its checked pages, and the list of its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::catalogue::Catalogue;
use super::compile::{Memory, SitePage, UNTITLED};
use super::config::Config;
use super::files::Root;
use super::links::Targets;
use super::navigation::{Mention, Navigation};
use super::outputs::{Contents, Occupied, Output, clashes, overlong_names};
use super::render::EXTRAS;
use super::search::{Index, Piece};
use super::sources::Sources;
use super::templates::Templates;
use super::{Failure, aliases, route, theme};
use crate::block::{Entries, Shared};
use crate::diagnostic::{Finding, Source, sort_findings};
use crate::essay::Essay;
use crate::progress::Progress;

pub(crate) struct Request {
    pub(crate) root: Root,
    pub(crate) has_drafts: bool,
    /// In place of the site's own.
    pub(crate) budget: Option<u64>,
    /// Whether to write down every figure and claim.
    pub(crate) keeps_entries: bool,
    /// Whether to list what was only typed, and highlight it in the pages.
    pub(crate) audits: bool,
    /// Whether to keep what a paper is written from.
    pub(crate) keeps_manuscripts: bool,
    pub(crate) progress: Arc<Progress>,
}

#[derive(Default)]
pub(crate) struct Site {
    pub(crate) pages: Vec<Arc<SitePage>>,
    /// A file's bytes are made only when they are asked for.
    pub(crate) outputs: Vec<Output>,
    /// In order of file and place.
    pub(crate) findings: Vec<Finding>,
    pub(crate) claims: usize,
    pub(crate) drafts_left_out: usize,
    pub(crate) is_audited: bool,
    pub(crate) shared: Arc<Shared>,
    /// The `*.game` files, each with its name in `content`.
    pub(crate) shared_files: Vec<(String, Arc<Source>)>,
    /// Where those sources that are links lead.
    pub(crate) linked: Vec<PathBuf>,
    /// The index of each page, by its URL.
    pub(super) by_url: BTreeMap<String, usize>,
    pub(super) search_index: OnceLock<Index>,
    pub(super) config: Config,
    pub(super) title: String,
    /// `None` if they cannot be read.
    pub(super) templates: Option<Templates>,
}

/// A page or a shared file, with its figures and claims.
#[derive(Clone, Copy)]
pub(crate) struct CheckedFile<'s> {
    /// In `content`.
    pub(crate) name: &'s str,
    pub(crate) source: &'s Arc<Source>,
    pub(crate) entries: &'s Entries,
    /// `None` for a shared file.
    pub(crate) page: Option<&'s SitePage>,
}

impl Site {
    /// Runs every check but that of the templates' variables, which needs the files to be made.
    pub(crate) fn build(request: &Request, memory: &mut Memory) -> Result<Self, Failure> {
        let mut sources = Sources::read(&request.root)?;
        let mut site = Self { findings: std::mem::take(&mut sources.findings), ..Self::default() };
        site.is_audited = request.audits;
        site.add_files(&sources);
        let is_left_out = |essay: &Essay| essay.front_matter.draft && !request.has_drafts;
        let essays: Vec<_> = sources.essays.iter().filter(|(_, essay)| !is_left_out(essay)).collect();
        site.drafts_left_out = sources.essays.len() - essays.len();
        let catalogue = site.add_signposts(&essays);
        memory.update(&essays, &sources, site.targets(&sources, is_left_out), request);
        site.add_pages(memory);
        site.add_page_files();
        site.add_search_files();
        site.findings.extend(clashes(&site.outputs));
        site.findings.extend(overlong_names(&site.outputs));

        let top = site.pages.iter().find(|built| built.url.is_empty());
        site.title =
            sources.config.title.as_deref().or(top.map(|top| &*top.summary.title)).unwrap_or(UNTITLED).to_owned();
        match Templates::new(sources.templates, &sources.config, &site.title, site.navigation(&catalogue)) {
            Ok(templates) => site.templates = Some(templates),
            Err(finding) => site.findings.push(finding),
        }
        sort_findings(&mut site.findings);
        Ok(Self { config: sources.config, shared_files: sources.shared, linked: sources.linked, ..site })
    }

    pub(super) fn page_at(&self, url: &str) -> Option<&SitePage> {
        self.by_url.get(url).map(|&index| &*self.pages[index])
    }

    pub(crate) fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.is_error()).count()
    }

    pub(crate) fn figures(&self) -> usize {
        self.pages.iter().map(|built| built.page.figures.len()).sum()
    }

    /// By name. Drafts are left out.
    pub(crate) fn checked_files(&self) -> BTreeMap<&str, CheckedFile<'_>> {
        let mut files = BTreeMap::new();
        for built in self.pages.iter().filter(|built| !built.is_draft) {
            let name = built.name.as_str();
            files.insert(
                name,
                CheckedFile { name, source: &built.source, entries: &built.page.entries, page: Some(built) },
            );
        }
        for ((name, source), entries) in self.shared_files.iter().zip(&self.shared.entries) {
            files.insert(name, CheckedFile { name, source, entries, page: None });
        }
        files
    }

    /// How many numbers and games the pages compute, and how many were only typed.
    pub(crate) fn audit_totals(&self) -> (usize, usize) {
        let audits = || self.pages.iter().filter_map(|built| built.page.audit.as_ref());
        (audits().map(|audit| audit.computed).sum(), audits().map(|audit| audit.typed.len()).sum())
    }

    /// A site's own file replaces its namesake among those that yose would make.
    fn add_files(&mut self, sources: &Sources) {
        let extras = EXTRAS.iter().filter(|extra| sources.config.base_url.is_some() || !extra.needs_address);
        let made = extras.map(|extra| (extra.path, Contents::Extra(extra)));
        let bundled = theme::STATIC_FILES.iter().map(|&(name, bytes)| (name, Contents::Bundled(bytes)));
        let replaced: BTreeSet<&str> = sources.copied.iter().map(|file| &*file.name).collect();
        for (name, contents) in bundled.chain(made).filter(|(name, _)| !replaced.contains(name)) {
            self.outputs.push(Output { path: name.to_owned(), contents, origin: format!("the theme's {name}") });
        }
        for file in &sources.copied {
            self.outputs.push(Output {
                path: file.name.clone(),
                contents: Contents::CopyOf(file.path.clone()),
                origin: file.shown.clone(),
            });
        }
    }

    /// Adds the redirects, and the pages of the series and the tags. They give way to whatever else the site has.
    fn add_signposts(&mut self, essays: &[&(String, Essay)]) -> Catalogue {
        let mut occupied = Occupied::default();
        for output in &self.outputs {
            occupied.add(&output.path);
        }
        for (name, _) in essays {
            occupied.add(&format!("{}index.html", route::url(name)));
        }
        let listed = essays.iter().filter(|(name, _)| !route::url(name).is_empty());
        let settings: Vec<_> = listed.map(|(_, essay)| &essay.front_matter).collect();
        let catalogue = Catalogue::new(&settings, &mut occupied, &mut self.outputs);
        for (name, essay) in essays {
            self.outputs.extend(aliases::redirects(name, essay, &mut occupied, &mut self.findings));
        }
        catalogue
    }

    fn targets(&self, sources: &Sources, is_left_out: impl Fn(&Essay) -> bool) -> Targets {
        let mut targets = Targets::default();
        for output in &self.outputs {
            match &output.contents {
                Contents::Redirect(url) => targets.add_alias(&output.path, url),
                _ => targets.add_file(&output.path),
            }
        }
        for (name, essay) in &sources.essays {
            targets.add_page(name, is_left_out(essay));
        }
        targets
    }

    fn navigation(&self, catalogue: &Catalogue) -> Navigation {
        let mut listed = Vec::new();
        let mut mentions = Vec::new();
        for built in self.pages.iter().filter(|built| !built.url.is_empty()) {
            listed.push(built.summary.clone());
            let linked = built.promises.iter().map(|promise| promise.page.clone());
            for target in linked.chain(built.quotations.urls()).filter_map(|url| self.page_at(&url)) {
                mentions.push(Mention { from: &built.summary.url, to: &target.summary.url });
            }
        }
        Navigation::new(listed, catalogue, &mentions)
    }

    fn add_pages(&mut self, memory: &Memory) {
        self.pages = memory.pages.clone();
        self.by_url = self.pages.iter().enumerate().map(|(index, built)| (built.url.clone(), index)).collect();
        self.shared = Arc::clone(&memory.shared);
        self.claims = self.shared.claims + self.pages.iter().map(|built| built.page.claims).sum::<usize>();
        self.gather_findings();
    }

    /// Those of the pages and the shared files, and those that only the whole site can show.
    fn gather_findings(&mut self) {
        for built in &self.pages {
            for promise in &built.promises {
                if let Some(error) = self.page_at(&promise.page).and_then(|target| promise.check(&target.page)) {
                    self.findings.push(Finding::new(&built.source, error));
                }
            }
            self.findings.extend_from_slice(&built.page.findings);
        }
        for (name, finding) in &self.shared.idle {
            if !self.pages.iter().any(|built| built.page.uses.contains(name)) {
                self.findings.push(finding.clone());
            }
        }
        self.findings.extend_from_slice(&self.shared.findings);
    }

    fn add_search_files(&mut self) {
        for piece in Piece::all(self) {
            let origin = "the search index".to_owned();
            self.outputs.push(Output { path: piece.path(), contents: Contents::Search(piece), origin });
        }
    }

    fn add_page_files(&mut self) {
        let has_top_page = self.pages.iter().any(|built| built.url.is_empty());
        if has_top_page {
            let is_default_top =
                |output: &Output| output.path == "index.html" && matches!(output.contents, Contents::Extra(_));
            self.outputs.retain(|output| !is_default_top(output));
        }
        for built in &self.pages {
            let output = |name: &str, contents: Contents| Output {
                path: format!("{}{name}", built.url),
                contents,
                origin: built.source.path.clone(),
            };
            self.outputs.push(output("index.html", Contents::Page(Arc::clone(built))));
            for key in built.page.drawings.keys() {
                self.outputs.push(output(&format!("fig-{key}.svg"), Contents::Figure(Arc::clone(built), key.clone())));
            }
        }
    }

    /// For a preview: each page with an error gives way to its last good version, or to a blank one.
    /// `None` if an error lies outside the essays, where it may spoil any page.
    pub(crate) fn mended(mut self, last: Option<&Self>) -> Option<Self> {
        let errors = self.findings.iter().filter(|finding| finding.diagnostic.is_error());
        let failing: BTreeSet<String> = errors.map(|finding| finding.origin().to_owned()).collect();
        if failing.is_empty() {
            return Some(self);
        }
        if self.pages.iter().filter(|built| failing.contains(&built.source.path)).count() < failing.len() {
            return None;
        }
        for built in self.pages.iter_mut().filter(|built| failing.contains(&built.source.path)) {
            let good = last.and_then(|last| last.pages.iter().find(|old| old.name == built.name));
            *built = good.map_or_else(|| Arc::new(built.blank()), Arc::clone);
        }
        self.outputs.retain(|output| !matches!(output.contents, Contents::Page(_) | Contents::Figure(..)));
        self.add_page_files();
        Some(self)
    }
}
