//! A site that has been built and checked, but not written.
//!
//! A `SitePage`, called `built` here, holds a checked essay as its `page`, along with its place in the site.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::SitePage;
use super::catalogue::Catalogue;
use super::config::Config;
use super::links::Promise;
use super::outputs::Output;
use super::search::Index;
use super::templates::{OwnTemplates, Templates};
use crate::block::{Entries, Shared};
use crate::diagnostic::{Finding, Source};
use crate::essay::Line;
use crate::sorting::Arrange;

#[derive(Default)]
pub(crate) struct Site {
    pub(crate) pages: Vec<Arc<SitePage>>,
    /// The files that it consists of. Their bytes are made only when they are asked for.
    pub(crate) outputs: Vec<Output>,
    /// Its errors and warnings, in order of file and place.
    pub(crate) findings: Vec<Finding>,
    /// How many claims were checked.
    pub(crate) claims: usize,
    pub(crate) drafts_left_out: usize,
    /// Whether the pages were searched for numbers and games that were typed and never computed.
    pub(crate) is_audited: bool,
    /// The definitions that every page may use.
    pub(crate) shared: Arc<Shared>,
    /// The `*.game` files that hold those definitions, each with its name in the `content` folder.
    pub(crate) shared_files: Vec<(String, Arc<Source>)>,
    /// The targets of the symbolic links among its sources.
    pub(crate) linked: Vec<PathBuf>,
    /// The index of each page in `pages`, by its URL.
    pub(super) by_url: BTreeMap<String, usize>,
    pub(super) search_index: OnceLock<Index>,
    pub(super) config: Config,
    pub(super) title: String,
    pub(super) is_preview: bool,
    /// Its series and tags.
    pub(super) catalogue: Catalogue,
    /// The text of the author's templates, which replace the theme's of the same name.
    pub(super) own_templates: OwnTemplates,
    /// The theme's templates and the author's together, ready for use. `None` if they cannot be read.
    pub(super) templates: Option<Templates>,
    /// Whether any finding so far is an error in a template.
    pub(super) has_broken_templates: bool,
}

/// A page or a shared file, with its figures and claims.
#[derive(Clone, Copy)]
pub(crate) struct CheckedFile<'s> {
    /// Its name in the `content` folder.
    pub(crate) name: &'s str,
    pub(crate) source: &'s Arc<Source>,
    pub(crate) entries: &'s Entries,
    /// `None` for a shared file.
    pub(crate) page: Option<&'s SitePage>,
}

impl Site {
    pub(super) fn page_at(&self, url: &str) -> Option<&SitePage> {
        self.by_url.get(url).map(|&index| &*self.pages[index])
    }

    pub(crate) fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.is_error()).count()
    }

    pub(crate) fn figures(&self) -> usize {
        self.pages.iter().map(|built| built.page.figures.len()).sum()
    }

    /// The pages and the shared files, by name. Drafts are left out.
    pub(crate) fn checked_files(&self) -> BTreeMap<&str, CheckedFile<'_>> {
        let mut files = BTreeMap::new();
        for built in self.pages.iter().filter(|built| !built.is_draft) {
            let name = built.name.as_str();
            let file = CheckedFile { name, source: &built.source, entries: &built.page.entries, page: Some(built) };
            files.insert(name, file);
        }
        for ((name, source), entries) in self.shared_files.iter().zip(&self.shared.entries) {
            files.insert(name, CheckedFile { name, source, entries, page: None });
        }
        files
    }

    /// How many numbers and games the pages compute, and how many were only typed.
    pub(crate) fn audit_totals(&self) -> (usize, usize) {
        let mut computed = 0;
        let mut typed = 0;
        for audit in self.pages.iter().filter_map(|built| built.page.audit.as_ref()) {
            computed += audit.computed;
            typed += audit.typed.len();
        }
        (computed, typed)
    }

    /// Every page: first the home page, and then the rest in the order in which they are listed.
    pub(super) fn listed(&self) -> Vec<&SitePage> {
        let mut pages: Vec<&SitePage> = self.pages.iter().map(Arc::as_ref).collect();
        // `false` sorts before `true`, and `is_top` holds for the home page alone.
        pages.arrange_by_key(|built| (!built.is_top(), built.summary.rank()));
        pages
    }

    /// The text for each of a page's links that were written with none. A link out of the site shows its address.
    pub(crate) fn target_names(&self, built: &SitePage) -> Vec<Line> {
        // The essay knows each link's address as it was written.
        let written_addresses = &built.page.references.unnamed_links;
        // The site knows where each of those addresses leads, or has `None` for an address outside the site.
        let destinations = &built.unnamed_links;
        let mut names = Vec::new();
        for (address, destination) in written_addresses.iter().zip(destinations) {
            let name = destination.as_ref().and_then(|link| self.name_of_target(link));
            names.push(name.unwrap_or_else(|| Line::of(address)));
        }
        names
    }

    /// The name of the anchor that a link leads to, or else the title of its page. `None` if it leads to no page.
    /// A link's `Promise` is what it expects to find in the site: a URL, and perhaps an anchor there.
    fn name_of_target(&self, link: &Promise) -> Option<Line> {
        let url = &link.url;
        let target = self.page_at(url)?;
        if let Some(anchor) = link.anchor()
            && let Some(name) = target.page.target_names.get(anchor)
        {
            return Some(name.clone());
        }
        Some(Line { html: target.summary.title_html.clone(), plain: target.summary.title.clone() })
    }
}
