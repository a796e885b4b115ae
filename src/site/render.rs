//! The bytes of each of a site's files.
//!
//! A template's variable `root` is the URL of the top of the site, as seen from the page that is being made.

use std::borrow::Cow;

use serde::Serialize;

use super::grouping::Listing;
use super::outputs::{Contents, Extra, Output};
use super::search::Index;
use super::summary::Summary;
use super::templates::{Layout, Templates};
use super::{Failure, Site, SitePage, aliases, feed, route};
use crate::diagnostic::{Finding, sort_findings};
use crate::essay::{FigureNote, FrontMatter, Page, html_with_names, text_with_names};
use crate::parallel;

/// The home page's URL. It is empty because URLs are relative to the top of the site.
const TOP_URL: &str = "";

/// A file's bytes, or the error in the template that should have made them.
type Rendered = Result<Cow<'static, [u8]>, Finding>;

impl Site {
    /// Makes a file. The outer error is for a file to copy that cannot be read, and the inner for a faulty template.
    pub(crate) fn bytes(&self, output: &Output) -> Result<Rendered, Failure> {
        self.bytes_with(output, self.templates.as_ref())
    }

    /// Makes a file with these templates. `None` stands for templates that could not be read.
    pub(super) fn bytes_with(&self, output: &Output, templates: Option<&Templates>) -> Result<Rendered, Failure> {
        let text = match (&output.contents, templates) {
            (Contents::Bundled(bytes), _) => return Ok(Ok(Cow::Borrowed(bytes))),
            (Contents::CopyOf(path), _) => {
                let bytes = std::fs::read(path).map_err(Failure::io("read", path))?;
                return Ok(Ok(Cow::Owned(bytes)));
            }
            (Contents::Figure { built, key }, _) => Ok(built.page.drawings[key].standalone_svg()),
            (Contents::Search(piece), _) => Ok(self.search_index().script(*piece)),
            (Contents::Redirect { url }, _) => Ok(aliases::redirect_page(&output.path, url)),
            (Contents::Page(built), Some(templates)) => self.page_html(built, templates),
            (Contents::Extra(extra), Some(templates)) => self.extra_text(*extra, templates),
            (Contents::Listing(listing), Some(templates)) => listing_html(templates, listing, &output.path),
            // The error in reading the templates has been reported already.
            (Contents::Page(_) | Contents::Extra(_) | Contents::Listing(_), None) => Ok(String::new()),
        };
        Ok(text.map(|text| Cow::Owned(text.into_bytes())))
    }

    /// Makes every page and throws it away, for the sake of the templates' errors.
    pub(crate) fn try_templates(&mut self) {
        let template_error = |output: &&Output| match self.bytes(output) {
            Ok(Err(finding)) => Some(finding),
            _ => None,
        };
        let templated: Vec<&Output> = self.outputs.iter().filter(|output| output.is_templated()).collect();
        let errors: Vec<Finding> = parallel::map(&templated, template_error).into_iter().flatten().collect();
        self.has_broken_templates |= !errors.is_empty();
        self.findings.extend(errors);
        sort_findings(&mut self.findings);
    }

    /// Tries the templates only if the site has some of its own. The theme's templates never fail.
    pub(crate) fn try_own_templates(&mut self) {
        if !self.own_templates.is_empty() {
            self.try_templates();
        }
    }

    /// The index is made, in parallel, when it is first asked for. That first call must come from outside the pool of
    /// threads. A thread inside might meanwhile take up a job that needs the index, and then wait for itself.
    pub(super) fn search_index(&self) -> &Index {
        self.search_index.get_or_init(|| Index::new(&self.listed(), |built| self.target_names(built)))
    }

    fn page_html(&self, built: &SitePage, templates: &Templates) -> Result<String, Finding> {
        let layout = if route::is_index(&built.name) { Layout::Folder } else { Layout::Essay };
        let html = templates.render_page(&built.summary, &built.page, layout)?;
        // Links that were written with no text now get the names of their targets.
        let names = self.target_names(built);
        Ok(if names.is_empty() { html } else { html_with_names(&html, &names) })
    }

    /// The text of a file that belongs to the site as a whole, and to no one essay.
    fn extra_text(&self, extra: Extra, templates: &Templates) -> Result<String, Finding> {
        match extra {
            Extra::TopPage => framed(templates, TOP_URL, &self.title, String::new()),
            Extra::NotFoundPage => templates.render_with_one("404.html", "root", &"/"),
            Extra::ListOfFigures => {
                let list = templates.render_with_one("figures.html", "pages", &self.illustrated_pages())?;
                framed(templates, extra.path(), "Figures", list)
            }
            Extra::SearchPage => {
                let form = templates.render_with_one("search.html", "root", &"./")?;
                framed(templates, extra.path(), "Search", form)
            }
            Extra::WholeSearchIndex => Ok(self.search_index().whole_script()),
            Extra::Feed => Ok(feed::feed(self)),
            Extra::Sitemap => Ok(feed::sitemap(self)),
        }
    }

    /// The pages that have figures, in the site's order. A link with no text in a caption gets its target's name.
    fn illustrated_pages(&self) -> Vec<IllustratedPage<'_>> {
        let mut pages = Vec::new();
        for built in self.listed().into_iter().filter(|built| !built.page.figures.is_empty()) {
            let names = self.target_names(built);
            let mut figures = built.page.figures.clone();
            for figure in &mut figures {
                figure.caption = text_with_names(&figure.caption, &names);
            }
            pages.push(IllustratedPage { summary: &built.summary, figures });
        }
        pages
    }
}

/// A page that has figures, as the list of figures sees it.
#[derive(Serialize)]
struct IllustratedPage<'s> {
    #[serde(flatten)]
    summary: &'s Summary,
    figures: Vec<FigureNote>,
}

/// Sets some HTML in the site's frame, as the page at this URL.
fn framed(templates: &Templates, url: &str, title: &str, html: String) -> Result<String, Finding> {
    let page = Page { html, ..Page::default() };
    let summary = Summary::new(url, title, &FrontMatter::default(), &page);
    let is_top_page = url == TOP_URL;
    templates.render_page(&summary, &page, if is_top_page { Layout::Folder } else { Layout::Bare })
}

/// The page that lists the site's series or tags, or the essays of one of them. `path` is its file.
fn listing_html(templates: &Templates, listing: &Listing, path: &str) -> Result<String, Finding> {
    let url = route::folder(path);
    let mut variables = templates.navigation.listing_fields(listing);
    variables.insert("root", route::relative(url, TOP_URL).into());
    let list = templates.render_with("series-and-tags.html", variables)?;
    framed(templates, url, templates.navigation.listing_title(listing), list)
}
