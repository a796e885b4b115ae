//! From a site's sources to its checked pages and its files, all in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::files::Root;
use super::links::{Promise, Targets};
use super::outputs::{Contents, Output, clashes};
use super::sources::Sources;
use super::templates::{Summary, Templates};
use super::{Failure, route, theme};
use crate::block::Shared;
use crate::diagnostic::{Finding, Source, sort_findings};
use crate::endgame::Progress;
use crate::essay::{Essay, FrontMatter, Page, Surroundings};
use crate::solver::DEFAULT_BUDGET;

pub(crate) struct Request {
    pub(crate) root: Root,
    pub(crate) has_drafts: bool,
    /// In place of the site's own.
    pub(crate) budget: Option<u64>,
    /// Whether to write down every figure and claim.
    pub(crate) keeps_entries: bool,
    pub(crate) progress: Arc<Progress>,
}

pub(crate) struct SitePage {
    /// Its essay's name in `content`.
    pub(crate) name: String,
    pub(crate) source: Arc<Source>,
    pub(crate) is_draft: bool,
    pub(crate) url: String,
    pub(crate) page: Page,
    summary: Summary,
}

#[derive(Default)]
pub(crate) struct Site {
    pub(crate) pages: Vec<SitePage>,
    pub(crate) outputs: Vec<Output>,
    /// In order of file and place.
    pub(crate) findings: Vec<Finding>,
    pub(crate) claims: usize,
    pub(crate) drafts_left_out: usize,
    pub(crate) shared: Shared,
    /// The `*.game` files, each with its name in `content`.
    pub(crate) shared_files: Vec<(String, Arc<Source>)>,
}

impl Site {
    pub(crate) fn build(request: &Request) -> Result<Self, Failure> {
        let mut sources = Sources::read(&request.root)?;
        let mut site = Self { findings: std::mem::take(&mut sources.findings), ..Self::default() };
        site.add_files(&sources);
        site.add_pages(&sources, request);
        site.render(sources);
        site.findings.extend(clashes(&site.outputs));
        sort_findings(&mut site.findings);
        Ok(site)
    }

    pub(crate) fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.is_error()).count()
    }

    pub(crate) fn figures(&self) -> usize {
        self.pages.iter().map(|built| built.page.figures).sum()
    }

    fn add_files(&mut self, sources: &Sources) {
        let replaced: BTreeSet<&str> = sources.copied.iter().map(|file| &*file.name).collect();
        for &(name, bytes) in theme::STATIC_FILES.iter().filter(|(name, _)| !replaced.contains(name)) {
            let contents = Contents::Bytes(bytes.into());
            self.outputs.push(Output { path: name.to_owned(), contents, origin: format!("the theme's {name}") });
        }
        for file in &sources.copied {
            let contents = Contents::CopyOf(file.path.clone());
            self.outputs.push(Output { path: file.name.clone(), contents, origin: file.shown.clone() });
        }
    }

    fn add_pages(&mut self, sources: &Sources, request: &Request) {
        let budget = request.budget.or(sources.config.budget.map(u64::from)).unwrap_or(DEFAULT_BUDGET);
        let shared = Shared::check(
            &sources.shared.iter().map(|(_, file)| Arc::clone(file)).collect::<Vec<_>>(),
            budget,
            &request.progress,
            &mut self.findings,
        );
        let is_left_out = |essay: &Essay| essay.front_matter.draft && !request.has_drafts;
        let mut targets = Targets::default();
        targets.add_file("index.html");
        self.outputs.iter().for_each(|output| targets.add_file(&output.path));
        sources.essays.iter().for_each(|(name, essay)| targets.add_page(name, is_left_out(essay)));

        let essays: Vec<_> = sources.essays.iter().filter(|(_, essay)| !is_left_out(essay)).collect();
        let compile = |(name, essay): &&(String, Essay)| {
            let mut promises = Vec::new();
            let links = &mut |written: &str, span| targets.resolve(name, written, span, &mut promises);
            let page = essay.compile(Surroundings {
                shared: &shared,
                budget,
                links,
                nesting: sources.config.notation,
                keeps_entries: request.keeps_entries,
                progress: &request.progress,
            });
            let url = route::url(name);
            let fallback = url.split('/').rfind(|part| !part.is_empty()).or(sources.config.title.as_deref());
            let summary = Summary::new(&url, fallback.unwrap_or(UNTITLED), &essay.front_matter, &page);
            (
                SitePage {
                    name: name.clone(),
                    source: Arc::clone(&essay.source),
                    is_draft: essay.front_matter.draft,
                    url,
                    page,
                    summary,
                },
                promises,
            )
        };
        let promises: Vec<Vec<Promise>>;
        (self.pages, promises) = essays.par_iter().map(compile).unzip();

        let by_url: BTreeMap<&str, &Page> = self.pages.iter().map(|built| (&*built.url, &built.page)).collect();
        for ((_, essay), promises) in essays.iter().zip(promises) {
            let broken = promises.iter().filter_map(|promise| promise.check(by_url.get(&*promise.page)?));
            self.findings.extend(broken.map(|error| Finding::new(&essay.source, error)));
        }
        let is_excused = |index: &usize| self.pages.iter().any(|built| built.page.excused.contains(index));
        self.findings
            .extend(shared.idle.iter().filter(|(index, _)| !is_excused(index)).map(|(_, finding)| finding.clone()));
        self.findings.extend(self.pages.iter_mut().flat_map(|built| built.page.findings.drain(..)));
        self.claims = shared.claims + self.pages.iter().map(|built| built.page.claims).sum::<usize>();
        self.drafts_left_out = sources.essays.len() - essays.len();
        (self.shared, self.shared_files) = (shared, sources.shared.clone());
    }

    fn render(&mut self, sources: Sources) {
        let top = self.pages.iter().find(|built| built.url.is_empty());
        let title = sources.config.title.as_deref().or(top.map(|top| &*top.summary.title)).unwrap_or(UNTITLED);
        let listed =
            self.pages.iter().filter(|built| !built.url.is_empty()).map(|built| built.summary.clone()).collect();
        let templates = match Templates::new(sources.templates, &sources.config, title, listed) {
            Ok(templates) => templates,
            Err(finding) => return self.findings.push(finding),
        };
        let mut rendered = Vec::new();
        if top.is_none() && !self.outputs.iter().any(|output| output.path == "index.html") {
            let (page, settings) = (Page::default(), FrontMatter::default());
            let html = templates.render(&Summary::new("", title, &settings, &page), &page, true);
            rendered.push(html.map(|html| {
                vec![Output { path: "index.html".into(), contents: html.into(), origin: "the index".into() }]
            }));
        }
        rendered.par_extend(self.pages.par_iter().map(|built| built.outputs(&templates)));
        for outputs in rendered {
            outputs.map_or_else(|finding| self.findings.push(finding), |outputs| self.outputs.extend(outputs));
        }
    }
}

/// The title of a site that gives none.
const UNTITLED: &str = "Essays";

impl SitePage {
    fn outputs(&self, templates: &Templates) -> Result<Vec<Output>, Finding> {
        let output = |name: &str, text: String| Output {
            path: format!("{}{name}", self.url),
            contents: text.into(),
            origin: self.source.path.clone(),
        };
        let html = templates.render(&self.summary, &self.page, route::is_index(&self.name))?;
        let figures =
            self.page.drawings.iter().map(|(key, drawing)| output(&format!("fig-{key}.svg"), drawing.standalone_svg()));
        Ok([output("index.html", html)].into_iter().chain(figures).collect())
    }
}
