//! From a site's sources to its checked pages, and the list of its files.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::clashes::{Occupied, clashes, overlong_names};
use super::config::UNTITLED;
use super::links::Targets;
use super::navigation::{Mention, Navigation};
use super::outputs::{Contents, Extra, Output};
use super::search::Piece;
use super::sources::{NamedEssay, Sources};
use super::templates::{OwnTemplates, Templates};
use super::{Failure, Memory, Request, Site, aliases, route, theme};
use crate::diagnostic::{Finding, sort_findings};

impl Site {
    /// Runs every check but one: a template's variables are checked only when a file is rendered.
    /// `memory` holds the pages of the last build, if there was one, and is left holding those of this build.
    pub(crate) fn build(request: &Request, memory: &mut Memory) -> Result<Self, Failure> {
        let mut sources = Sources::read(&request.root)?;
        let is_built = |named: &&NamedEssay| request.has_drafts || !named.essay.front_matter.draft;
        let (essays, left_out): (Vec<_>, Vec<_>) = sources.essays.iter().partition(is_built);
        let mut site = Self {
            findings: std::mem::take(&mut sources.findings),
            is_audited: request.audits,
            is_preview: request.is_preview,
            drafts_left_out: left_out.len(),
            ..Self::default()
        };

        // Links are resolved while the pages are made, so everything that they may lead to is listed first.
        site.add_theme_and_copied_files(&sources);
        site.catalogue = site.add_listings_and_redirects(&essays);
        let targets = site.link_targets(&essays, &left_out);

        // This is the main work. Each page is made and checked, unless its copy from the last build is up to date.
        memory.update(&essays, &sources, targets, request);
        if request.is_cancelled() {
            return Err(Failure::new("the build was cancelled"));
        }
        site.copy_pages_from(memory);
        site.add_page_files();
        site.add_search_files();
        site.gather_findings();

        site.config = sources.config;
        site.shared_files = sources.shared;
        // `linked` lists the paths that symbolic links in the site's folders point to.
        site.linked = sources.linked;
        site.title = site.choose_title().to_owned();
        site.own_templates = sources.templates;
        match site.templates_with(&site.own_templates) {
            Ok(templates) => site.templates = Some(templates),
            Err(finding) => {
                site.findings.push(finding);
                site.has_broken_templates = true;
            }
        }
        sort_findings(&mut site.findings);
        Ok(site)
    }

    /// The theme's templates and these, ready to render this site.
    pub(super) fn templates_with(&self, own: &OwnTemplates) -> Result<Templates, Finding> {
        let mut base_url = self.config.base_url.as_deref();
        // In the preview, a link that starts with `base_url` must not lead away to the published site.
        if self.is_preview && base_url.is_some() {
            base_url = Some("/");
        }
        Templates::new(own, &self.config, &self.title, base_url, self.navigation())
    }

    /// The title in the settings, or else that of the home page, which is the page at the top of the site.
    fn choose_title(&self) -> &str {
        if let Some(title) = &self.config.title {
            return title;
        }
        match self.pages.iter().find(|built| built.is_top()) {
            Some(home) => &home.summary.title,
            None => UNTITLED,
        }
    }

    /// A file of the site's own replaces the theme's file of the same name.
    fn add_theme_and_copied_files(&mut self, sources: &Sources) {
        let replaced: FxHashSet<&str> = sources.copied.iter().map(|file| file.name.as_str()).collect();
        let mut add_unless_replaced = |name: &str, contents: Contents| {
            if !replaced.contains(name) {
                self.outputs.push(Output { path: name.to_owned(), contents, origin: format!("the theme's {name}") });
            }
        };
        for &(name, bytes) in theme::STATIC_FILES {
            add_unless_replaced(name, Contents::Bundled(bytes));
        }
        // The extras are the files that yose makes for the whole site, such as its feed and its search page.
        for extra in Extra::ALL {
            if sources.config.base_url.is_some() || !extra.needs_base_url() {
                add_unless_replaced(extra.path(), Contents::Extra(extra));
            }
        }
        for file in &sources.copied {
            let contents = Contents::CopyOf(file.path.clone());
            self.outputs.push(Output { path: file.name.clone(), contents, origin: file.shown.clone() });
        }
    }

    /// Adds the pages that list series and tags, and those at old addresses, wherever the site has nothing else.
    /// It gives the catalogue of those series and tags.
    fn add_listings_and_redirects(&mut self, essays: &[&NamedEssay]) -> Catalogue {
        let mut occupied = Occupied::default();
        for output in &self.outputs {
            occupied.add(&output.path);
        }
        let mut listed = Vec::new();
        for named in essays {
            let url = route::url(&named.name);
            occupied.add(&format!("{url}index.html"));
            let is_home_page = url.is_empty();
            if !is_home_page {
                listed.push(&named.essay.front_matter);
            }
        }
        let catalogue = Catalogue::new(&listed, &mut occupied, &mut self.outputs);
        for named in essays {
            self.outputs.extend(aliases::redirects(named, &mut occupied, &mut self.findings));
        }
        catalogue
    }

    /// Everything that a link may name. Drafts that are left out are listed too, so that a link to one is recognised.
    fn link_targets(&self, essays: &[&NamedEssay], left_out: &[&NamedEssay]) -> Targets {
        let mut targets = Targets::default();
        for output in &self.outputs {
            match &output.contents {
                Contents::Redirect { url } => targets.add_alias(&output.path, url),
                _ => targets.add_file(&output.path),
            }
        }
        for named in essays {
            targets.add_page(&named.name);
        }
        for named in left_out {
            targets.add_left_out_draft(&named.name);
        }
        targets
    }

    /// The lists of pages that templates show. A *mention* is one page's link to another, or its quotation of it.
    fn navigation(&self) -> Navigation {
        let mut summaries = Vec::new();
        let mut mentions = Vec::new();
        for built in self.pages.iter().filter(|built| !built.is_top()) {
            summaries.push(built.summary.clone());
            for url in built.mentioned_urls() {
                if let Some(target) = self.page_at(&url) {
                    mentions.push(Mention { from: &built.summary.url, to: &target.summary.url });
                }
            }
        }
        Navigation::new(summaries, &self.catalogue, &mentions)
    }

    /// Copies the finished pages and shared definitions, indexes the pages by URL, and counts the claims of both.
    fn copy_pages_from(&mut self, memory: &Memory) {
        self.pages = memory.pages.clone();
        self.shared = Arc::clone(&memory.shared);
        self.claims = self.shared.claims;
        for (index, built) in self.pages.iter().enumerate() {
            self.by_url.insert(built.url.clone(), index);
            self.claims += built.page.claims;
        }
    }

    /// Adds the findings of the pages and the shared files, and those that only the whole site can show.
    fn gather_findings(&mut self) {
        for built in &self.pages {
            // A *promise* is what a link expects to find on a page, such as an anchor or a figure. It can be checked
            // only now that every page is made.
            for promise in &built.promises {
                if let Some(target) = self.page_at(&promise.url)
                    && let Some(error) = promise.check(&target.page)
                {
                    self.findings.push(Finding::new(&built.source, error));
                }
            }
            self.findings.extend_from_slice(&built.page.findings);
        }
        // An unused definition such as `fair = A == B` was probably meant as a claim. `idle` lists the shared
        // definitions of that sort which no shared file uses. Each is reported only if no page uses it either.
        let used: FxHashSet<_> = self.pages.iter().flat_map(|built| &built.page.uses).collect();
        for (name, finding) in &self.shared.idle {
            if !used.contains(name) {
                self.findings.push(finding.clone());
            }
        }
        self.findings.extend_from_slice(&self.shared.findings);
        self.findings.extend(clashes(&self.outputs));
        self.findings.extend(overlong_names(&self.outputs));
    }

    /// Adds a file for each piece of the search index.
    pub(super) fn add_search_files(&mut self) {
        for piece in Piece::all(&self.listed()) {
            let origin = "the search index".to_owned();
            self.outputs.push(Output { path: piece.path(), contents: Contents::Search(piece), origin });
        }
    }

    /// Adds each page's HTML file, and an SVG file for each of its figures.
    pub(super) fn add_page_files(&mut self) {
        // The home page that yose would make gives way to the author's own.
        if self.pages.iter().any(|built| built.is_top()) {
            self.outputs.retain(|output| !matches!(output.contents, Contents::Extra(Extra::TopPage)));
        }
        for built in &self.pages {
            let mut add = |name: &str, contents: Contents| {
                let path = format!("{}{name}", built.url);
                self.outputs.push(Output { path, contents, origin: built.source.path.clone() });
            };
            add("index.html", Contents::Page(Arc::clone(built)));
            for key in built.page.drawings.keys() {
                add(&format!("fig-{key}.svg"), Contents::Figure { built: Arc::clone(built), key: key.clone() });
            }
        }
    }
}
