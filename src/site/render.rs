//! The bytes of each of a site's files, and the files that no essay asks for.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::Serialize;

use super::outputs::{Contents, Output};
use super::summary::Summary;
use super::templates::Templates;
use super::{Failure, Site, SitePage, feed, route};
use crate::diagnostic::{Finding, sort_findings};
use crate::essay::{FigureNote, FrontMatter, Page, Passage};

pub(super) struct Extra {
    pub(super) path: &'static str,
    /// Whether it is made only for a site with a `base_url`.
    pub(super) needs_address: bool,
    make: fn(&Site, &Templates) -> Result<String, Finding>,
}

pub(super) static EXTRAS: [Extra; 7] = [
    Extra {
        path: "index.html",
        needs_address: false,
        make: |site, templates| framed(templates, "", &site.title, String::new()),
    },
    Extra {
        path: "404.html",
        needs_address: false,
        make: |_, templates| templates.render_part("404.html", "root", &"/"),
    },
    Extra { path: "figures.html", needs_address: false, make: list_of_figures },
    Extra {
        path: "search.html",
        needs_address: false,
        make: |_, templates| {
            framed(templates, "search.html", "Search", templates.render_part("search.html", "root", &"./")?)
        },
    },
    Extra { path: "search-index.js", needs_address: false, make: |site, _| Ok(search_index(site)) },
    Extra { path: "feed.xml", needs_address: true, make: |site, _| Ok(feed::feed(site)) },
    Extra { path: "sitemap.xml", needs_address: true, make: |site, _| Ok(feed::sitemap(site)) },
];

impl Site {
    /// A template's fault is the content's. One that cannot be read at all has been reported, and makes nothing.
    pub(crate) fn bytes(&self, output: &Output) -> Result<Result<Cow<'static, [u8]>, Finding>, Failure> {
        let text = match (&output.contents, &self.templates) {
            (Contents::Bundled(bytes), _) => return Ok(Ok(Cow::Borrowed(bytes))),
            (Contents::CopyOf(path), _) => {
                return Ok(Ok(std::fs::read(path).map_err(Failure::io("read", path))?.into()));
            }
            (Contents::Figure(built, key), _) => Ok(built.page.drawings[key].standalone_svg()),
            (Contents::Page(built), Some(templates)) => templates.render(
                &built.summary,
                &built.page,
                if route::is_index(&built.name) { "index.html" } else { "page.html" },
            ),
            (Contents::Extra(extra), Some(templates)) => (extra.make)(self, templates),
            (_, None) => Ok(String::new()),
        };
        Ok(text.map(|text| text.into_bytes().into()))
    }

    /// Makes every page and throws it away, for the sake of the templates' errors.
    pub(crate) fn try_templates(&mut self) {
        let templated = self.outputs.par_iter().filter(|output| {
            matches!(output.contents, Contents::Page(_) | Contents::Extra(_)) && output.path.ends_with(".html")
        });
        let faults: Vec<Finding> = templated.filter_map(|output| self.bytes(output).ok()?.err()).collect();
        self.findings.extend(faults);
        sort_findings(&mut self.findings);
    }

    /// In the order in which they are listed, after the top one.
    pub(super) fn listed(&self) -> Vec<&SitePage> {
        let mut pages: Vec<&SitePage> = self.pages.iter().map(|built| &**built).collect();
        pages.sort_by_cached_key(|built| (!built.url.is_empty(), built.summary.rank()));
        pages
    }
}

/// Some HTML, set as a page of the site.
fn framed(templates: &Templates, url: &str, title: &str, html: String) -> Result<String, Finding> {
    let page = Page { html, ..Page::default() };
    templates.render(
        &Summary::new(url, title, &FrontMatter::default(), &page),
        &page,
        if url.is_empty() { "index.html" } else { "base.html" },
    )
}

fn list_of_figures(site: &Site, templates: &Templates) -> Result<String, Finding> {
    #[derive(Serialize)]
    struct Illustrated<'s> {
        #[serde(flatten)]
        summary: &'s Summary,
        figures: &'s [FigureNote],
    }
    let pages = site.listed().into_iter().filter(|built| !built.page.figures.is_empty());
    let pages: Vec<_> =
        pages.map(|built| Illustrated { summary: &built.summary, figures: &built.page.figures }).collect();
    framed(templates, "figures.html", "Figures", templates.render_part("figures.html", "pages", &pages)?)
}

/// JSON in a script, since a page opened from the disk may not fetch.
fn search_index(site: &Site) -> String {
    #[derive(Serialize)]
    struct Indexed<'s> {
        url: &'s str,
        title: &'s str,
        description: &'s Option<String>,
        passages: &'s [Passage],
    }
    let pages =
        site.listed().into_iter().map(|SitePage { summary: Summary { url, title, description, .. }, page, .. }| {
            Indexed { url, title, description, passages: &page.passages }
        });
    let mut script = serde_json::to_string(&pages.collect::<Vec<_>>()).unwrap_or_default();
    script.insert_str(0, "window.yoseIndex = ");
    script + ";\n"
}
