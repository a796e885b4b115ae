//! Renders pages with the template engine Tera.
//!
//! An essay is only ever data to a template. Tera must not read it, since a game such as `{{4|2}|0}` looks like its syntax.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use tera::{Context, ErrorKind, Tera, Value};

use super::config::Config;
use super::navigation::Navigation;
use super::shelves::Fields;
use super::summary::Summary;
use super::{route, theme};
use crate::diagnostic::{Diagnostic, Finding, Source};
use crate::essay::{Heading, Page};
use crate::sorted_map::SortedMap;

/// The settings in the variable `site`.
#[derive(Serialize)]
struct SiteView<'v> {
    title: &'v str,
    description: &'v Option<String>,
    base_url: Option<&'v str>,
    language: &'v str,
    extra: &'v serde_json::Value,
}

/// A page's own part of the variable `page`.
#[derive(Serialize)]
struct PageView<'v> {
    #[serde(flatten)]
    summary: &'v Summary,
    /// The id of the heading that opens the essay. `None` if the essay does not open with a heading.
    heading_id: Option<&'v str>,
    /// The heading that opens the essay, or else the page's title.
    heading_html: &'v str,
    content: &'v str,
    /// The table of contents: the headings of the two highest levels.
    contents: Vec<&'v Heading>,
}

impl<'v> PageView<'v> {
    fn new(summary: &'v Summary, page: &'v Page) -> Self {
        let top_level = page.headings.iter().map(|heading| heading.level).min().unwrap_or_default();
        let contents = page.headings.iter().filter(|heading| heading.level <= top_level + 1).collect();
        let (heading_id, heading_html) = match &page.opening {
            Some(heading) => (Some(heading.id.as_str()), &heading.html),
            None => (None, &summary.title_html),
        };
        Self { summary, heading_id, heading_html, content: &page.html, contents }
    }
}

/// Which template sets a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Essay,
    /// A folder's page, which lists the pages under it.
    Folder,
    /// Only the site's frame, for a page that yose makes.
    Bare,
}

impl Layout {
    fn template(self) -> &'static str {
        match self {
            Self::Essay => "page.html",
            Self::Folder => "index.html",
            Self::Bare => "base.html",
        }
    }
}

/// A site's own templates, by name. Each replaces the theme's template of that name.
pub(super) type OwnTemplates = SortedMap<String, Arc<Source>>;

pub(super) struct Templates {
    /// The parsed templates. They are parsed when first needed, since checking a site may need none.
    tera: OnceLock<Result<Tera, Finding>>,
    /// The value of the variable `site`.
    site: Value,
    /// The text of each template, by name, for errors to point into.
    sources: SortedMap<String, Arc<Source>>,
    pub(super) navigation: Navigation,
}

impl Templates {
    pub(super) fn new(
        own: &OwnTemplates,
        config: &Config,
        title: &str,
        base_url: Option<&str>,
        navigation: Navigation,
    ) -> Result<Self, Finding> {
        let mut sources = SortedMap::new();
        for &(name, text) in theme::TEMPLATES {
            let source = Source::new(format!("the theme's {name}"), text);
            sources.insert(name.to_owned(), Arc::new(source));
        }
        for (name, source) in own.iter() {
            sources.insert(name.clone(), Arc::clone(source));
        }

        let Config { description, language, extra, .. } = config;
        let view = SiteView { title, description, base_url, language: language.as_deref().unwrap_or("en"), extra };
        let site = joined(&view, navigation.site_fields());
        let templates = Self { tera: OnceLock::new(), site, sources, navigation };
        // Only the site's own templates can have errors, and those must be reported at once.
        if !own.is_empty() {
            templates.parsed()?;
        }
        Ok(templates)
    }

    fn parsed(&self) -> Result<&Tera, Finding> {
        self.tera.get_or_init(|| self.parse()).as_ref().map_err(Finding::clone)
    }

    fn parse(&self) -> Result<Tera, Finding> {
        let mut tera = Tera::new();
        tera.global_context().insert_value("site", self.site.clone());
        let texts = self.sources.iter().map(|(name, source)| (name, &source.text));
        tera.add_raw_templates(texts).map_err(|error| self.explain(&error))?;
        Ok(tera)
    }

    pub(super) fn render_page(&self, summary: &Summary, page: &Page, layout: Layout) -> Result<String, Finding> {
        let navigation = self.navigation.page_fields(summary, layout == Layout::Folder);
        // This is the relative address of the site's top, as a link on this page needs it.
        let root = route::to_top(&summary.url);
        let variables = Fields::from_iter([
            ("page", joined(&PageView::new(summary, page), navigation)),
            ("root", root.as_str().into()),
        ]);
        let mut html = self.render_with(layout.template(), variables)?;
        theme::link_figure_files(&mut html, page, &root);
        Ok(html)
    }

    /// Renders a template that needs one variable beside `site`.
    pub(super) fn render_with_one(
        &self,
        name: &str,
        variable: &'static str,
        value: &impl Serialize,
    ) -> Result<String, Finding> {
        self.render_with(name, Fields::from_iter([(variable, Value::from_serializable(value))]))
    }

    /// Renders a template with these variables beside `site`.
    pub(super) fn render_with(&self, name: &str, variables: Fields) -> Result<String, Finding> {
        let mut context = Context::new();
        for (variable, value) in variables {
            context.insert_value(variable, value);
        }
        self.parsed()?.render(name, &context).map_err(|error| self.explain(&error))
    }

    /// Points into the template at fault, if Tera says which it is.
    fn explain(&self, error: &tera::Error) -> Finding {
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.sources.get(report.filename())
        {
            let error = Diagnostic::error("this template cannot be used").label(report.message());
            return Finding::new(source, error.at(report.span().range.clone()));
        }
        Finding::about("templates", Diagnostic::error("the templates cannot be used").note(error.to_string()))
    }
}

/// One value for a template, with the fields of the struct `view` and those in `more`.
fn joined(view: &impl Serialize, more: Fields) -> Value {
    let mut fields = Value::from_serializable(view).into_map().unwrap_or_default();
    for (name, value) in more {
        fields.insert(name.into(), value);
    }
    fields.into()
}
