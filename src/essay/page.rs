//! An essay, and the steps that make a page of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pulldown_cmark::{Options, Parser};
use serde::Serialize;

use super::anchors::Anchors;
use super::blocks::Blocks;
use super::front_matter::place_of;
use super::island::{IslandKind, Masked};
use super::markdown::{Walk, events};
use super::scan::mask;
use super::writer::{Inline, Writer};
use super::{FrontMatter, Nesting, Passage};
use crate::block::{Checker, Entries, Shared};
use crate::diagnostic::{Diagnostic, Finding, Source, Span};
use crate::endgame::Progress;
use crate::figure::Drawing;
use crate::lang::{Layer, Name, Notation, Scope};

/// Gives the address to write for a link that was written at a place, or says why it is broken.
pub(super) type Links<'l> = &'l mut dyn FnMut(&str, Span) -> Result<String, Diagnostic>;

/// What a page needs from its site.
pub(crate) struct Surroundings<'s> {
    pub(crate) shared: &'s Shared,
    pub(crate) budget: u64,
    pub(crate) links: Links<'s>,
    /// Unless the page chooses.
    pub(crate) nesting: Nesting,
    pub(crate) keeps_entries: bool,
    pub(crate) progress: &'s Arc<Progress>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Heading {
    pub(crate) level: u8,
    pub(crate) id: String,
    pub(crate) title: String,
    /// Without links, so that it can stand inside one.
    pub(crate) title_html: String,
    #[serde(skip)]
    pub(super) words: String,
    #[serde(skip)]
    pub(super) element: String,
}

/// A figure, as a list of figures names it.
#[derive(Serialize)]
pub(crate) struct FigureNote {
    pub(super) number: usize,
    pub(super) anchor: String,
    /// Its address from its page.
    pub(super) file: String,
    /// Bare text.
    pub(super) caption: String,
}

#[derive(Default)]
pub(crate) struct Page {
    /// `None` if it has neither a `title` nor a heading.
    pub(crate) title: Option<Inline>,
    /// The heading that opened the essay, and is now its title and no part of `html`.
    pub(crate) opening: Option<(String, String)>,
    pub(crate) description: Option<Inline>,
    pub(crate) html: String,
    pub(crate) headings: Vec<Heading>,
    pub(crate) anchors: BTreeSet<String>,
    /// By key. Figures that are the same in every way share one.
    pub(crate) drawings: BTreeMap<String, Drawing>,
    pub(crate) figures: Vec<FigureNote>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) claims: usize,
    /// The shared definitions that it refers to.
    pub(crate) uses: Vec<Name>,
    pub(crate) findings: Vec<Finding>,
    /// Empty unless they were asked for.
    pub(crate) entries: Entries,
    /// Every name that it defines or looks up. It depends on the shared files through these alone.
    pub(crate) names: BTreeSet<Name>,
}

pub(crate) struct Essay {
    pub(crate) source: Arc<Source>,
    pub(crate) front_matter: FrontMatter,
    body_start: usize,
    /// About the front matter.
    diagnostics: Vec<Diagnostic>,
}

impl Essay {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        let mut diagnostics = Vec::new();
        let (front_matter, body_start) = FrontMatter::read(source.whole(), &mut diagnostics);
        Self { source, front_matter, body_start, diagnostics }
    }

    /// Solves and checks everything in a fresh store, and writes the HTML.
    pub(crate) fn compile(
        &self,
        Surroundings { shared, budget, links, nesting, keeps_entries, progress }: Surroundings<'_>,
    ) -> Page {
        let body = self.source.whole().skip(self.body_start);
        let mut diagnostics = self.diagnostics.clone();
        let masked = mask(body, "", &mut diagnostics);
        // A third reading finds the definitions of links, and most essays have none.
        let unmasked =
            Parser::new_ext(if body.text.contains("]:") { body.text } else { "" }, Options::ENABLE_FOOTNOTES);
        let events = events(&masked, unmasked.reference_definitions(), &mut diagnostics);
        let mut scope = Scope::default();
        let mut blocks =
            Blocks::gather((&masked, &events), &self.source, (&mut scope, &shared.scope), &mut diagnostics);
        let anchors = chosen_anchors(&masked, &blocks, &mut diagnostics);

        let mut checker = Checker::new(&scope, &shared.scope, Layer::Page, budget, Arc::clone(&self.source));
        diagnostics.into_iter().for_each(|diagnostic| checker.report(diagnostic));
        checker.interpreter.progress = Arc::clone(progress);
        if self.front_matter.notation.unwrap_or(nesting) == Nesting::Slashes {
            checker.interpreter.notation = Notation::Slashes;
        }
        if keeps_entries {
            checker.keep_entries();
        }
        blocks.run(&mut checker);

        let figure_ids = blocks.figures.iter().map(|figure| figure.block.id().map(|id| id.text.to_owned())).collect();
        let (footnotes, cards, headings, figures, passages, boxes) = Default::default();
        let mut writer = Writer {
            checker: &mut checker,
            links,
            figure_ids,
            anchors,
            footnotes,
            cards,
            headings,
            figures,
            passages,
            boxes,
        };
        let mut page = Page {
            title: self.setting("title", self.front_matter.title.as_deref(), &mut writer),
            description: self.setting("description", self.front_matter.description.as_deref(), &mut writer),
            html: Walk::new(&mut writer, &masked, &blocks, unmasked.reference_definitions()).html(&events),

            ..Page::default()
        };
        page.html += &writer.footnotes.into_html(|diagnostic| writer.checker.report(diagnostic));
        page.html.reserve_exact(writer.cards.html.len());
        page.html += &writer.cards.html;
        (page.headings, page.anchors) = (writer.headings, writer.anchors.into_ids());
        (page.figures, page.passages) = (writer.figures, writer.passages.0);
        page.settle_title();
        page.html.shrink_to_fit();

        let solved = blocks
            .figures
            .into_iter()
            .filter_map(|figure| Some((figure.block.key(), figure.solution?.drawing.compacted())));
        page.drawings = solved.collect();
        page.claims = checker.claims;
        page.entries = std::mem::take(&mut checker.entries);
        page.names = std::mem::take(&mut checker.interpreter.mentioned);
        page.uses = checker.interpreter.shared_uses();
        page.findings = checker.idle_definitions().into_iter().map(|(_, finding)| finding).collect();
        page.findings.extend(checker.into_findings());
        page
    }

    fn setting(&self, key: &str, value: Option<&str>, writer: &mut Writer<'_, '_>) -> Option<Inline> {
        let value = value.map(str::trim).filter(|value| !value.is_empty())?;
        let head = self.source.whole().slice(0..self.body_start);
        let line = place_of(key, head).start;
        if let Some(offset) = head.text[line..].find(value) {
            return Some(writer.setting(value, Arc::clone(&self.source), line + offset));
        }
        // Escapes or folding have changed it, so messages quote the value, on its own line of the file.
        let above = "\n".repeat(self.source.position(line).0 - 1);
        let source = Source { path: self.source.path.clone(), text: format!("{above}{value}") };
        Some(writer.setting(value, Arc::new(source), above.len()))
    }
}

/// The ids that the author chose come first, so that no heading's own words take one.
fn chosen_anchors(masked: &Masked<'_>, blocks: &Blocks, errors: &mut Vec<Diagnostic>) -> Anchors {
    let mut anchors = Anchors::default();
    for id in blocks.figures.iter().filter_map(|figure| figure.block.id()) {
        anchors.reserve(&format!("fig-{}", id.text));
    }
    for island in masked.islands.iter().filter(|island| island.kind == IslandKind::Anchor) {
        if !anchors.reserve(island.content().text) {
            errors.push(Diagnostic::error(format!("the id `{}` is taken", island.content().text)).at(island.span));
        }
    }
    anchors
}

impl Page {
    /// With no `title`, the first heading gives it. An opening heading that is the title is not set twice.
    fn settle_title(&mut self) {
        let Some(first) = self.headings.first().cloned() else { return };
        let title = self.title.get_or_insert(Inline { html: first.title_html, plain: first.title.clone() });
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        if letters(&title.plain) == letters(&first.title) && self.html.starts_with(&first.element) {
            self.html.drain(..first.element.len());
            self.headings.remove(0);
            self.opening = Some((first.id, first.words));
        }
    }
}
