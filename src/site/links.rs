//! Turns the addresses that authors write into relative ones, and refuses those that lead nowhere.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;

use super::route;
use crate::diagnostic::{Diagnostic, NameIndex, Span, closest};
use crate::essay::Page;

/// Everything that a link may lead to.
#[derive(Default)]
pub(super) struct Targets {
    /// Each way to name a page or a file, without a final slash, and where that is.
    places: BTreeMap<String, String>,
    /// The names of drafts that are left out.
    drafts: BTreeSet<String>,
    /// The names of the places again, once a link has missed.
    suggestions: OnceLock<NameIndex>,
}

impl PartialEq for Targets {
    fn eq(&self, other: &Self) -> bool {
        self.places == other.places && self.drafts == other.drafts
    }
}

/// A part of a link that can be checked only once its page is made.
pub(super) struct Promise {
    pub(super) page: String,
    pub(super) span: Span,
    part: Part,
}

#[derive(PartialEq)]
enum Part {
    /// Nothing is left to check, but the page learns who links to it.
    Whole,
    Anchor(String),
    /// The key of a figure whose file is linked to.
    Figure(String),
}

/// A name that has the form of a figure's file, though its page may have no such figure.
struct FigureFile {
    path: String,
    page: String,
    key: String,
}

impl Targets {
    pub(super) fn add_page(&mut self, essay: &str, is_left_out: bool) {
        let url = route::url(essay);
        for name in [essay, url.trim_end_matches('/'), &format!("{url}index.html")] {
            if is_left_out {
                self.drafts.insert(name.to_owned());
            } else {
                self.places.insert(name.to_owned(), url.clone());
            }
        }
    }

    pub(super) fn add_file(&mut self, path: &str) {
        self.places.insert(path.to_owned(), path.to_owned());
        if let Some(folder) = path.strip_suffix("index.html").filter(|&folder| folder == route::folder(path)) {
            self.places.insert(folder.trim_end_matches('/').to_owned(), folder.to_owned());
        }
    }

    /// A link to an old address goes straight to the page.
    pub(super) fn add_alias(&mut self, path: &str, url: &str) {
        let folder = path.strip_suffix("/index.html").unwrap_or(path);
        for name in [path, folder] {
            self.places.entry(name.to_owned()).or_insert_with(|| url.to_owned());
        }
    }

    /// A path is read from the essay's folder, as a forge or an editor does, and failing that from its URL.
    pub(super) fn resolve(
        &self,
        essay: &str,
        written: &str,
        span: Span,
        promises: &mut Vec<Promise>,
    ) -> Result<String, Diagnostic> {
        if is_external(written) {
            return Ok(written.to_owned());
        }
        if written.is_empty() {
            return Err(Diagnostic::error("this link has no address"));
        }
        let (path, suffix) = written.split_at(written.find(['?', '#']).unwrap_or(written.len()));
        let path = unescaped(path);
        let names = candidates(essay, &path);
        let target = match names.iter().find_map(|name| self.places.get(name)) {
            Some(target) => target.clone(),
            None => {
                let figure = names.iter().rev().find_map(|name| self.figure_file(name));
                let FigureFile { path, page, key } = figure.ok_or_else(|| self.broken(essay, &path, &names))?;
                promises.push(Promise { page, span, part: Part::Figure(key) });
                path
            }
        };
        if let Some((_, anchor)) = suffix.split_once('#').filter(|(_, anchor)| !["", "top"].contains(anchor)) {
            promises.push(Promise { page: target.clone(), span, part: Part::Anchor(unescaped(anchor)) });
        } else {
            promises.push(Promise { page: target.clone(), span, part: Part::Whole });
        }
        Ok(if path.is_empty() { written.to_owned() } else { route::relative(&route::url(essay), &target) + suffix })
    }

    fn figure_file(&self, name: &str) -> Option<FigureFile> {
        let page = self.places.get(route::folder(name).trim_end_matches('/'))?;
        let key = name.strip_prefix(page)?.strip_prefix("fig-")?.strip_suffix(".svg")?;
        Some(FigureFile { path: name.to_owned(), page: page.clone(), key: key.to_owned() })
    }

    fn broken(&self, essay: &str, path: &str, names: &[String]) -> Diagnostic {
        if names.iter().any(|name| self.drafts.contains(name)) {
            return Diagnostic::error(format!("`{path}` is a draft, which the site leaves out"));
        }
        let error = Diagnostic::error(format!("the site has no page or file `{path}`"));
        let known = self.suggestions.get_or_init(|| NameIndex::new(self.places.keys()));
        match names.iter().find_map(|name| closest(name, known.candidates(name))) {
            Some(meant) => {
                error.help(format!("did you mean `{}`?", unescaped(&route::relative(route::folder(essay), meant))))
            }
            None if path.starts_with("www.") => error.help("an outside address starts with `https://`"),
            None => error,
        }
    }
}

impl Promise {
    pub(super) fn anchor(&self) -> Option<&str> {
        if let Part::Anchor(anchor) = &self.part { Some(anchor) } else { None }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.page == other.page && self.part == other.part
    }

    pub(super) fn check(&self, page: &Page) -> Option<Diagnostic> {
        let (what, name, known) = match &self.part {
            Part::Anchor(anchor) if !page.anchors.contains(anchor) => ("anchor", anchor, page.anchors_like(anchor)),
            Part::Figure(key) if !page.drawings.contains_key(key) => ("figure", key, page.figures_like(key)),
            _ => return None,
        };
        let error = Diagnostic::error(format!("the page `/{}` has no {what} `{name}`", self.page)).at(self.span);
        Some(error.suggest(name, known))
    }
}

/// What a path written in an essay may name, the likeliest first.
fn candidates(essay: &str, path: &str) -> Vec<String> {
    if let Some(from_top) = path.strip_prefix("@/").or(path.strip_prefix('/')) {
        return route::join("", from_top).into_iter().collect();
    }
    if path.is_empty() {
        return vec![essay.to_owned()];
    }
    let from_folder = route::join(route::folder(essay), path);
    let from_url = route::join(&route::url(essay), path);
    let in_sources = route::join(&format!("content/{}", route::folder(essay)), path);
    let in_static = in_sources.and_then(|path| Some(path.strip_prefix("static/")?.to_owned()));
    [from_folder, from_url, in_static].into_iter().flatten().collect()
}

fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// One letter before a colon is a Windows drive, and no scheme.
pub(super) fn is_external(address: &str) -> bool {
    let is_scheme = |word: &str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    address.starts_with("//") || address.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}
