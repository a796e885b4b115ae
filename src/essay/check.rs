//! An essay, and the steps that make a checked document of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pulldown_cmark::{Options, Parser};

use super::analyst::{Analyst, Links};
use super::anchors::Anchors;
use super::bibliography::Bibliography;
use super::blocks::Blocks;
use super::citations::Citations;
use super::document::{Block, Document, Element, Node, plain_text};
use super::events::events;
use super::examples::Examples;
use super::front_matter::{FrontMatter, Nesting};
use super::head::place_of;
use super::inlines;
use super::island::{IslandKind, Masked};
use super::macros::learn_macros;
use super::markdown::TreeBuilder;
use super::outline::Outline;
use super::passage::Passage;
use super::scan::mask;
use crate::attachment::Files;
use crate::block::{Checker, Entries, Shared};
use crate::diagnostic::{Diagnostic, Excerpt, Finding, Source};
use crate::lang::{Essays, Layer, Name, Notation, Quoting, Results, Scope};
use crate::progress::Progress;

/// What a page needs from its site.
pub(crate) struct Surroundings<'s> {
    /// The essay's own, in `content`.
    pub(crate) name: &'s str,
    pub(crate) shared: &'s Shared,
    pub(crate) essays: &'s dyn Essays,
    /// Whether to keep its results for other pages.
    pub(crate) is_quoted: bool,
    pub(crate) budget: u64,
    pub(crate) links: Links<'s>,
    pub(crate) files: &'s dyn Files,
    pub(crate) bibliography: &'s Bibliography,
    /// Unless the page chooses.
    pub(crate) nesting: Nesting,
    /// Whether a fenced `markdown` block is a part of the page, as well as code.
    pub(crate) runs_examples: bool,
    pub(crate) keeps_entries: bool,
    /// Whether to list what was only typed, and highlight it in the HTML.
    pub(crate) audits: bool,
    /// Whether the page keeps its document, for a paper.
    pub(crate) keeps_manuscript: bool,
    pub(crate) progress: &'s Arc<Progress>,
}

/// A document, and what was found on the way to it. [`super::Page`] explains the fields.
pub(super) struct Checked {
    pub(super) document: Document,
    pub(super) passages: Vec<Passage>,
    pub(super) claims: usize,
    pub(super) uses: Vec<Name>,
    pub(super) entries: Entries,
    pub(super) names: BTreeSet<Name>,
    pub(super) findings: Vec<Finding>,
    pub(super) references: References,
    pub(super) results: Option<Arc<Results>>,
}

/// What the site needs in order to join a page to others.
#[derive(Default)]
pub(crate) struct References {
    /// As "Theorem 2", by label.
    pub(crate) names: BTreeMap<String, String>,
    /// The address of each link that has no text, as it was written.
    pub(crate) unnamed_links: Vec<String>,
    pub(crate) reads_bibliography: bool,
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

    /// Solves and checks everything, in a fresh store.
    pub(super) fn check(&self, surroundings: Surroundings<'_>) -> Checked {
        let written = self.source.whole().skip(self.body_start);
        let mut diagnostics = self.diagnostics.clone();
        let examples = if surroundings.runs_examples {
            Examples::find(written, &mut diagnostics)
        } else {
            Examples::none(written)
        };
        let body = examples.body();
        let masked = mask(body, "", &mut diagnostics);
        // A third reading finds the definitions of links, and most essays have none.
        let defines_links = body.text.contains("]:");
        let unmasked = Parser::new_ext(if defines_links { body.text } else { "" }, Options::ENABLE_FOOTNOTES);
        let link_definitions = unmasked.reference_definitions();
        let events = events(&masked, link_definitions, &mut diagnostics);
        let mut scope = Scope::default();
        let shared = &surroundings.shared.scope;
        let mut blocks = Blocks::gather(&masked, &events, &self.source, &mut scope, shared, &mut diagnostics);
        let mut anchors = chosen_anchors(&masked, &blocks, &mut diagnostics);
        let is_title =
            |words: &str| self.front_matter.title.as_deref().is_none_or(|title| letters(title) == letters(words));
        let mut checker = self.checker(&scope, &surroundings);
        learn_macros(&mut checker, &masked);
        let macros = &checker.interpreter.macros;
        let outline = Outline::survey(&masked, &events, &blocks, macros, is_title, &mut anchors, &mut diagnostics);
        for diagnostic in diagnostics {
            checker.report(diagnostic);
        }
        blocks.run(&mut checker);
        let kept = surroundings.is_quoted.then(|| checker.interpreter.kept_values());
        let name = surroundings.name.to_owned();

        let mut analyst = analyst(&mut checker, surroundings, &outline, &mut blocks, anchors);
        let title = self.setting("title", self.front_matter.title.as_deref(), &mut analyst);
        let description = self.setting("description", self.front_matter.description.as_deref(), &mut analyst);
        let nodes = TreeBuilder::new(&mut analyst, &masked, &blocks, link_definitions).build(&events);
        let mut body = examples.enclose(nodes);
        let Analyst { figures, anchors, footnotes, cards, passages, citations, unnamed_links, .. } = analyst;
        let reads_bibliography = !citations.is_independent;
        let references = References { names: outline.names(), unnamed_links, reads_bibliography };
        let mut diagnostics = Vec::new();
        let document = Document {
            opening: take_opening(&mut body, title.as_deref()),
            title,
            description,
            body,
            figures,
            footnotes: footnotes.finish(&mut diagnostics),
            cards: cards.cards,
            works: citations.works,
            numbers_sections: outline.numbers_sections(),
            anchors: anchors.into_ids(),
        };
        for diagnostic in diagnostics {
            checker.report(diagnostic);
        }
        let checked = Checked::new(document, passages.0, references, checker);
        Checked { results: kept.map(|values| Arc::new(Results { name, scope, values })), ..checked }
    }

    fn checker<'a, 's: 'a>(&self, scope: &'a Scope, surroundings: &Surroundings<'s>) -> Checker<'a> {
        let source = Arc::clone(&self.source);
        let mut checker = Checker::new(scope, &surroundings.shared.scope, Layer::Page, surroundings.budget, source);
        checker.files = surroundings.files;
        checker.interpreter.quoting = Some(Quoting::new(surroundings.essays, surroundings.name));
        checker.interpreter.report_to(surroundings.progress);
        if self.front_matter.notation.unwrap_or(surroundings.nesting) == Nesting::Slashes {
            checker.interpreter.notation = Notation::Slashes;
        }
        if surroundings.keeps_entries {
            checker.keep_entries();
        }
        checker
    }

    fn setting(&self, key: &str, value: Option<&str>, analyst: &mut Analyst<'_, '_>) -> Option<Vec<Node>> {
        let value = value.map(str::trim).filter(|value| !value.is_empty())?;
        let head = self.source.whole().slice(0..self.body_start);
        let place = place_of(key, head);
        if let Some(offset) = head.text[place.start..].find(value) {
            let value = Excerpt::new(value, place.start + offset);
            return Some(inlines::setting(analyst, value, Arc::clone(&self.source)));
        }
        // Escapes or folding have changed it, so messages quote the value, on its own line of the file.
        let above = "\n".repeat(self.source.position(place.start).0 - 1);
        let source = Source::new(self.source.path.clone(), format!("{above}{value}"));
        let mut nodes = inlines::setting(analyst, Excerpt::new(value, above.len()), Arc::new(source));
        for node in &mut nodes {
            node.span = place;
        }
        Some(nodes)
    }
}

impl Checked {
    fn new(document: Document, passages: Vec<Passage>, references: References, mut checker: Checker<'_>) -> Self {
        let mut findings: Vec<Finding> = checker.idle_definitions().into_iter().map(|(_, finding)| finding).collect();
        Self {
            document,
            passages,
            references,
            results: None,
            claims: checker.claims,
            uses: checker.interpreter.shared_uses(),
            entries: std::mem::take(&mut checker.entries),
            names: std::mem::take(&mut checker.interpreter.mentioned),
            findings: {
                findings.extend(checker.into_findings());
                findings
            },
        }
    }
}

fn analyst<'w, 'a, 's: 'w>(
    checker: &'w mut Checker<'a>,
    surroundings: Surroundings<'s>,
    outline: &'w Outline,
    blocks: &mut Blocks,
    anchors: Anchors,
) -> Analyst<'w, 'a> {
    Analyst {
        checker,
        links: surroundings.links,
        outline,
        figure_ids: blocks.figures.iter().filter_map(|figure| figure.block.id()).map(|id| id.text.to_owned()).collect(),
        solutions: blocks.figures.iter_mut().map(|figure| figure.solution.take()).collect(),
        figures: Vec::new(),
        anchors,
        footnotes: Default::default(),
        cards: Default::default(),
        passages: Default::default(),
        citations: Citations::new(surroundings.bibliography),
        unnamed_links: Vec::new(),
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

/// An opening heading is the title, unless `title` says something else. It is not set twice.
fn take_opening(body: &mut Vec<Node>, title: Option<&[Node]>) -> Option<Node> {
    let first = body.first().filter(|node| matches!(node.element, Element::Block(Block::Heading(_))))?;
    if title.is_some_and(|title| letters(&plain_text(title)) != letters(&plain_text(&first.children))) {
        return None;
    }
    Some(body.remove(0))
}

fn letters(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "")
}
