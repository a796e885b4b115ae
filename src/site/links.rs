//! Turns the addresses that authors write into relative ones, and refuses those that lead nowhere.
//!
//! An `essay` here is the path of an essay's file, such as `a/b.md`, and its page's URL is `a/b/`. Both start from the
//! top of the site.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;

use super::route;
use crate::diagnostic::{Diagnostic, NameIndex, Span, closest};
use crate::essay::Page;
use crate::sorted_map::SortedMap;

/// Everything that a link may lead to.
#[derive(Default)]
pub(super) struct Targets {
    /// The URL of each page and file, under every name that a link may use for it. No name ends in a slash.
    places: SortedMap<String, String>,
    /// The names of drafts that are left out.
    drafts: BTreeSet<String>,
    /// An index of the names in `places`, made when the first broken link needs a suggestion.
    suggestions: OnceLock<NameIndex>,
}

impl PartialEq for Targets {
    fn eq(&self, other: &Self) -> bool {
        self.places == other.places && self.drafts == other.drafts
    }
}

/// What a link expects to find at a URL of the site. If a page is there, the promise is checked once that page is made.
pub(super) struct Promise {
    /// The URL of a page or of a file.
    pub(super) url: String,
    /// Where the link was written.
    pub(super) span: Span,
    part: Part,
}

#[derive(PartialEq)]
enum Part {
    /// The page or file as a whole. Nothing is left to check, but the promise tells a page who links to it.
    Whole,
    Anchor(String),
    /// A figure whose file is linked to, by its *key*: its id, or else a name that is made for it.
    Figure(String),
}

impl Part {
    /// The part that an address's `?query#anchor` names. A browser takes `#` and `#top` for the top of any page.
    fn named_by(suffix: &str) -> Self {
        match suffix.split_once('#') {
            None | Some((_, "" | "top")) => Self::Whole,
            Some((_, anchor)) => Self::Anchor(unescaped(anchor)),
        }
    }
}

/// A name that has the form of a figure's file, though its page may have no such figure.
struct FigureFile {
    path: String,
    /// The URL of the page.
    page: String,
    key: String,
}

impl Targets {
    pub(super) fn add_page(&mut self, essay: &str) {
        for name in names_of_page(essay) {
            self.places.insert(name, route::url(essay));
        }
    }

    pub(super) fn add_left_out_draft(&mut self, essay: &str) {
        self.drafts.extend(names_of_page(essay));
    }

    /// An `index.html` may also be named by its folder.
    pub(super) fn add_file(&mut self, path: &str) {
        self.places.insert(path.to_owned(), path.to_owned());
        if route::file_name(path) == "index.html" {
            let folder = route::folder(path);
            self.places.insert(folder.trim_end_matches('/').to_owned(), folder.to_owned());
        }
    }

    /// `path` is an old address that redirects to the page at `url`. A link to it goes straight to the page.
    pub(super) fn add_alias(&mut self, path: &str, url: &str) {
        let folder = path.strip_suffix("/index.html").unwrap_or(path);
        for name in [path, folder] {
            self.places.get_or_insert_with(name.to_owned(), || url.to_owned());
        }
    }

    /// The address that the essay's page must give for a link. Adds what is left to check to `promises`.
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
        let (path, suffix) = route::split_suffix(written);
        let path = unescaped(path);
        let names = candidate_names(essay, &path);
        let target = if let Some(url) = names.iter().find_map(|name| self.places.get(name)) {
            url.clone()
        } else if let Some(figure) = self.likeliest_figure_file(&names) {
            // A figure's file exists only if its page has that figure, so the link needs an extra promise on that page.
            promises.push(Promise { url: figure.page, span, part: Part::Figure(figure.key) });
            figure.path
        } else {
            return Err(self.broken(essay, &path, &names));
        };
        let is_within_page = path.is_empty();
        let address =
            if is_within_page { written.to_owned() } else { route::relative(&route::url(essay), &target) + suffix };
        promises.push(Promise { url: target, span, part: Part::named_by(suffix) });
        Ok(address)
    }

    /// Where a link in the essay leads. `None` if that is outside the site.
    pub(super) fn destination(&self, essay: &str, written: &str) -> Result<Option<Promise>, Diagnostic> {
        let mut promises = Vec::new();
        self.resolve(essay, written, Span::default(), &mut promises)?;
        // The last promise that `resolve` adds is the one for the link's target. It adds none for an outside link.
        Ok(promises.pop())
    }

    /// Reads one of a path's [`candidate_names`] as a figure's file.
    fn likeliest_figure_file(&self, names: &[String]) -> Option<FigureFile> {
        // In `a/b.md`, the path `fig-x.svg` has the names `a/fig-x.svg` and `a/b/fig-x.svg`, in that order.
        // The essay's own figures lie in `a/b/`, so the later name is tried first.
        names.iter().rev().find_map(|name| self.figure_file(name))
    }

    /// Reads a name as `PAGE/fig-KEY.svg`.
    fn figure_file(&self, name: &str) -> Option<FigureFile> {
        let page = self.places.get(route::folder(name).trim_end_matches('/'))?;
        let key = name.strip_prefix(page)?.strip_prefix("fig-")?.strip_suffix(".svg")?;
        Some(FigureFile { path: name.to_owned(), page: page.clone(), key: key.to_owned() })
    }

    /// The error for a path that leads nowhere. `names` are its [`candidate_names`].
    fn broken(&self, essay: &str, path: &str, names: &[String]) -> Diagnostic {
        if names.iter().any(|name| self.drafts.contains(name)) {
            return Diagnostic::error(format!("`{path}` is a draft, which the site leaves out"));
        }
        let error = Diagnostic::error(format!("the site has no page or file `{path}`"));
        let known = self.suggestions.get_or_init(|| NameIndex::new(self.places.keys()));
        for name in names {
            if let Some(meant) = closest(name, known.candidates(name)) {
                let address = route::relative(route::folder(essay), meant);
                return error.help(format!("did you mean `{}`?", unescaped(&address)));
            }
        }
        if path.starts_with("www.") { error.help("an outside address starts with `https://`") } else { error }
    }
}

/// The ways to name an essay's page: `a/b.md`, `a/b` and `a/b/index.html`.
fn names_of_page(essay: &str) -> [String; 3] {
    let url = route::url(essay);
    [essay.to_owned(), url.trim_end_matches('/').to_owned(), format!("{url}index.html")]
}

impl Promise {
    pub(super) fn anchor(&self) -> Option<&str> {
        if let Part::Anchor(anchor) = &self.part { Some(anchor) } else { None }
    }

    /// Whether the two are the same, wherever they were written.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.url == other.url && self.part == other.part
    }

    /// The error, if the page lacks what the link expects.
    pub(super) fn check(&self, page: &Page) -> Option<Diagnostic> {
        let lacks = |what: &str, name: &str| {
            Diagnostic::error(format!("the page `/{}` has no {what} `{name}`", self.url)).at(self.span)
        };
        match &self.part {
            Part::Anchor(anchor) if !page.anchors.contains(anchor) => {
                Some(lacks("anchor", anchor).suggest(anchor, page.anchors_like(anchor)))
            }
            Part::Figure(key) if !page.drawings.contains_key(key) => {
                Some(lacks("figure", key).suggest(key, page.figures_like(key)))
            }
            _ => None,
        }
    }
}

/// What a path written in an essay may name, the likeliest first.
fn candidate_names(essay: &str, path: &str) -> Vec<String> {
    // A path that starts with `/` or `@/` is read from the top of the site.
    if let Some(from_top) = route::strip_top(path) {
        return Vec::from_iter(route::join("", from_top));
    }
    // An address such as `#anchor` has no path, and leads to the essay's own page.
    if path.is_empty() {
        return vec![essay.to_owned()];
    }
    // An editor reads a path from the essay's folder, and a browser from the page's URL.
    let from_folder = route::join(route::folder(essay), path);
    let from_url = route::join(&route::url(essay), path);
    [from_folder, from_url, static_file(essay, path)].into_iter().flatten().collect()
}

/// The published name of a file, if the path climbs out of `content` and into `static`.
fn static_file(essay: &str, path: &str) -> Option<String> {
    let among_sources = route::join(&format!("content/{}", route::folder(essay)), path)?;
    among_sources.strip_prefix("static/").map(str::to_owned)
}

fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Whether the address starts with a host, or with a scheme such as `https:`.
pub(super) fn is_external(address: &str) -> bool {
    address.starts_with("//") || address.split_once(':').is_some_and(|(start, _)| is_scheme(start))
}

/// One letter before a colon is a Windows drive, and no scheme.
fn is_scheme(word: &str) -> bool {
    word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}
