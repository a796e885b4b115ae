//! Pages through Tera. An essay is only ever data to a template: `{{4|2}|0}` would be its syntax.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tera::{Context, ErrorKind, Tera, Value};

use super::config::Config;
use super::navigation::{Fields, Navigation};
use super::summary::Summary;
use super::{route, theme};
use crate::diagnostic::{Diagnostic, Finding, Source};
use crate::essay::{Heading, Page};

#[derive(Serialize)]
struct SiteView<'v> {
    title: &'v str,
    description: &'v Option<String>,
    base_url: &'v Option<String>,
    language: &'v str,
    extra: &'v serde_json::Value,
}

#[derive(Serialize)]
struct PageView<'v> {
    #[serde(flatten)]
    summary: &'v Summary,
    heading_id: Option<&'v str>,
    heading_html: &'v str,
    content: &'v str,
    contents: Vec<&'v Heading>,
}

pub(super) struct Templates {
    tera: Tera,
    sources: BTreeMap<String, Arc<Source>>,
    pub(super) navigation: Navigation,
}

impl Templates {
    /// `own` are the site's templates, by name.
    pub(super) fn new(
        own: BTreeMap<String, Arc<Source>>,
        config: &Config,
        title: &str,
        navigation: Navigation,
    ) -> Result<Self, Finding> {
        let bundled = theme::TEMPLATES
            .iter()
            .map(|&(name, text)| (name.to_owned(), Arc::new(Source::new(format!("the theme's {name}"), text))));
        let mut templates = Self { tera: Tera::new(), sources: bundled.chain(own).collect(), navigation };
        let Config { description, base_url, language, extra, .. } = config;
        let language = language.as_deref().unwrap_or("en");
        let site = joined(&SiteView { title, description, base_url, language, extra }, templates.navigation.of_site());
        templates.tera.global_context().insert_value("site", site);
        let added =
            templates.tera.add_raw_templates(templates.sources.iter().map(|(name, source)| (name, &source.text)));
        added.map_err(|error| templates.explain(&error))?;
        Ok(templates)
    }

    /// A folder's page lists the pages under it.
    pub(super) fn render(&self, summary: &Summary, page: &Page, template: &str) -> Result<String, Finding> {
        let top_level = page.headings.iter().map(|heading| heading.level).min().unwrap_or_default();
        let view = PageView {
            summary,
            heading_id: page.opening.as_ref().map(|(id, _)| id.as_str()),
            heading_html: page.opening.as_ref().map_or(&summary.title_html, |(_, html)| html),
            content: &page.html,
            contents: page.headings.iter().filter(|heading| heading.level <= top_level + 1).collect(),
        };
        let mut context = Context::new();
        context.insert_value("page", joined(&view, self.navigation.of_page(summary, template == "index.html")));
        let root = route::relative(&summary.url[..summary.url.rfind('/').map_or(0, |slash| slash + 1)], "");
        context.insert("root", &root);
        let mut html = self.tera.render(template, &context).map_err(|error| self.explain(&error))?;
        theme::link_figure_files(&mut html, page, &root);
        Ok(html)
    }

    /// A template that is no page, with one more variable.
    pub(super) fn render_part(
        &self,
        name: &str,
        variable: &'static str,
        value: &impl Serialize,
    ) -> Result<String, Finding> {
        self.render_with(name, Fields::from([(variable, Value::from_serializable(value))]))
    }

    pub(super) fn render_with(&self, name: &str, variables: Fields) -> Result<String, Finding> {
        let mut context = Context::new();
        for (variable, value) in variables {
            context.insert_value(variable, value);
        }
        self.tera.render(name, &context).map_err(|error| self.explain(&error))
    }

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

/// The fields of a view, and some more.
fn joined(view: &impl Serialize, more: Fields) -> Value {
    let mut fields = Value::from_serializable(view).into_map().unwrap_or_default();
    for (name, value) in more {
        fields.insert(name.into(), value);
    }
    fields.into()
}
