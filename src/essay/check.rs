//! An essay, and the steps that make a checked document of it.
//!
//! A `Checker` evaluates, and keeps the diagnostics. An `Analyst` wraps it while the document is built, and gathers the
//! figures, footnotes, citations and the like. The `Surroundings` are what the site gives to the page.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use pulldown_cmark::Options;

use super::analyst::Analyst;
use super::anchors::Anchors;
use super::blocks::Blocks;
use super::citations::Citations;
use super::document::{Block, Document, Element, Node, plain_text};
use super::events::events;
use super::examples::Examples;
use super::failures::Failures;
use super::front_matter::{FrontMatter, Nesting, place_of};
use super::inlines;
use super::island::IslandKind;
use super::macros::learn_macros;
use super::markdown::TreeBuilder;
use super::masked::Masked;
use super::outline::Outline;
use super::parser::{Parser, parser};
use super::passage::Passage;
use super::scan::mask;
use super::surroundings::Surroundings;
use crate::block::{Checker, Entries, FigureKind, Method};
use crate::diagnostic::{Diagnostic, Excerpt, Finding, Source};
use crate::lang::{Layer, Name, Notation, Quoting, Results, Scope};
use crate::sorted_map::SortedMap;

/// A document, and what was found on the way to it.
pub(super) struct Checked {
    pub(super) document: Document,
    /// The games of each section, for the site's search index.
    pub(super) passages: Vec<Passage>,
    /// How many claims were decided.
    pub(super) claims: usize,
    /// The shared definitions that the essay refers to.
    pub(super) uses: Vec<Name>,
    /// Its figures and claims, for the ledger.
    pub(super) entries: Entries,
    /// Every name that it defines or looks up.
    pub(super) names: BTreeSet<Name>,
    pub(super) findings: Vec<Finding>,
    pub(super) references: References,
    /// The values of its definitions, if other essays quote it.
    pub(super) results: Option<Arc<Results>>,
}

/// What the site needs in order to join a page to others.
#[derive(Default)]
pub(crate) struct References {
    /// The name of what each label leads to, such as "Theorem 2".
    pub(crate) names: SortedMap<String, String>,
    /// The address of each link that has no text, as it was written.
    pub(crate) unnamed_links: Vec<String>,
    pub(crate) reads_bibliography: bool,
}

pub(crate) struct Essay {
    pub(crate) source: Arc<Source>,
    pub(crate) front_matter: FrontMatter,
    /// The offset at which the text after the front matter starts.
    body_start: usize,
    /// The faults of the front matter.
    diagnostics: Vec<Diagnostic>,
}

impl Essay {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        let mut diagnostics = Vec::new();
        let (front_matter, body_start) = FrontMatter::read(source.whole(), &mut diagnostics);
        Self { source, front_matter, body_start, diagnostics }
    }

    /// Solves and checks everything.
    ///
    /// Most pages take one attempt. A page may start again for each of two reasons, so it takes at most three:
    ///
    /// - A figure proves heavy. The next attempt has helpers.
    /// - The page has borrowed results, and that may have caused a fault. The last attempt borrows nothing.
    pub(super) fn check(&self, mut surroundings: Surroundings<'_>) -> Checked {
        // The first attempt solves the figures in turn, and watches for a heavy one.
        let mut method = Method::Watching;
        loop {
            match self.attempt(&mut surroundings, method) {
                Ok(checked) => return checked,
                Err(next_method) => method = next_method,
            }
        }
    }

    /// Checks the page in a fresh store. An error gives the method with which to start again.
    fn attempt(&self, surroundings: &mut Surroundings<'_>, method: Method) -> Result<Checked, Method> {
        let written = self.source.whole().skip(self.body_start);
        let mut diagnostics = self.diagnostics.clone();
        // An *example* is a fenced `markdown` block that is run as part of the page.
        let examples = if surroundings.runs_examples {
            Examples::find(written, &mut diagnostics)
        } else {
            Examples::none(written)
        };
        // The examples' fences are overwritten in `body`, so the text between them is read as the essay's own.
        let body = examples.body();

        // Reads the Markdown. `masked` has a placeholder for each island, such as a code span or a formula.
        // `mask` can put a dummy word first, to stop a caption being read as a list or a heading. A body needs none.
        let no_dummy_word = "";
        let masked = mask(body, no_dummy_word, &mut diagnostics);
        let link_parser = parser_of_link_definitions(body.text);
        let link_definitions = link_parser.reference_definitions();
        let events = events(&masked, link_definitions, &mut diagnostics);

        // Gathers the blocks, gives out the numbers, and then runs the blocks.
        let mut scope = Scope::default();
        let shared = &surroundings.shared.scope;
        let mut blocks = Blocks::gather(&masked, &events, &self.source, &mut scope, shared, &mut diagnostics);
        let mut anchors = chosen_anchors(&masked, &blocks, &mut diagnostics);
        let is_title = |words: &str| self.could_be_title(words);
        let mut checker = self.checker(&scope, surroundings, method);
        learn_macros(&mut checker, &masked, surroundings.macro_file);
        let macros = &checker.interpreter.macros;
        let outline = Outline::survey(&masked, &events, &blocks, macros, is_title, &mut anchors, &mut diagnostics);
        for diagnostic in diagnostics {
            checker.report(diagnostic);
        }
        // This solves and checks the figures, and may call for a fresh start by another method.
        blocks.run(&mut checker, method)?;
        let quotable_values = surroundings.is_quoted.then(|| checker.interpreter.kept_values());
        let essay_name = surroundings.name.to_owned();

        // Builds the document, and checks each island in its place.
        let mut analyst = analyst(&mut checker, surroundings, &outline, &mut blocks, anchors);
        let document = self.document(&mut analyst, |analyst| {
            let nodes = TreeBuilder::new(analyst, &masked, &blocks, link_definitions).build(&events);
            examples.enclose(nodes)
        });
        let Analyst { passages, citations, unnamed_links, .. } = analyst;
        let reads_bibliography = citations.reads_bibliography;
        let references = References { names: outline.names(), unnamed_links, reads_bibliography };

        // Borrowing results from other stores must never fail a page. If a page that borrows lacks a result, or has a
        // setback such as running out of budget, it is checked again and borrows nothing.
        if checker.has_suffered_by_borrowing() {
            return Err(Method::Alone);
        }
        let mut checked = Checked::new(document, passages.0, references, checker);
        checked.results = quotable_values.map(|values| Arc::new(Results { name: essay_name, scope, values }));
        Ok(checked)
    }

    /// Checks the title and the description, then builds the body, and takes from the analyst all that it gathered.
    fn document(
        &self,
        analyst: &mut Analyst<'_, '_>,
        build_body: impl FnOnce(&mut Analyst<'_, '_>) -> Vec<Node>,
    ) -> Document {
        let title = self.front_matter_value("title", self.front_matter.title.as_deref(), analyst);
        let description = self.front_matter_value("description", self.front_matter.description.as_deref(), analyst);
        let mut body = build_body(analyst);
        let mut diagnostics = Vec::new();
        let footnotes = take(&mut analyst.footnotes).finish(&mut diagnostics);
        analyst.report_all(diagnostics);
        Document {
            opening: take_title_heading(&mut body, title.as_deref()),
            title,
            description,
            body,
            figures: take(&mut analyst.figures),
            footnotes,
            cards: take(&mut analyst.cards.cards),
            works: take(&mut analyst.citations.works),
            has_failures: analyst.failures.is_any_shown,
            numbers_sections: analyst.outline.numbers_sections(),
            anchors: take(&mut analyst.anchors).into_ids(),
        }
    }

    /// Whether a heading with these words could be the title: the front matter gives the same title, or none.
    fn could_be_title(&self, words: &str) -> bool {
        self.front_matter.title.as_deref().is_none_or(|title| letters(title) == letters(words))
    }

    fn checker<'a, 's: 'a>(&self, scope: &'a Scope, surroundings: &Surroundings<'s>, method: Method) -> Checker<'a> {
        let source = Arc::clone(&self.source);
        let mut checker = Checker::new(scope, &surroundings.shared.scope, Layer::Page, surroundings.budget, source);
        checker.files = surroundings.files;
        checker.interpreter.quoting = Some(Quoting::new(surroundings.essays, surroundings.name));
        checker.interpreter.report_to(surroundings.progress);
        if method != Method::Alone {
            checker.interpreter.borrowing.from_shared = Some(&surroundings.shared.loans);
        }
        // A game inside a game is shown with braces, as in `{5|{4|0}}`, or with *slashes*, as in `{5||4|0}`.
        // The front matter's `notation` overrides the site's choice.
        let nesting = self.front_matter.notation.unwrap_or(surroundings.nesting);
        if nesting == Nesting::Slashes {
            checker.interpreter.notation = Notation::Slashes;
        }
        if surroundings.keeps_entries {
            checker.keep_entries();
        }
        checker
    }

    /// Checks the title or the description. `None` if it is missing or blank.
    fn front_matter_value(&self, key: &str, value: Option<&str>, analyst: &mut Analyst<'_, '_>) -> Option<Vec<Node>> {
        let value = value.map(str::trim).filter(|value| !value.is_empty())?;
        let head = self.source.whole().slice(0..self.body_start);
        let key_line = place_of(key, head);
        if let Some(offset) = head.text[key_line.start..].find(value) {
            let value = Excerpt::new(value, key_line.start + offset);
            return Some(inlines::front_matter_value(analyst, value, Arc::clone(&self.source)));
        }
        // The file does not hold the value letter for letter, since it has escapes or runs over several lines.
        // So messages quote a stand-in for the file: blank lines down to the key's line, and then the value.
        let (line_number, _) = self.source.position(key_line.start);
        let above = "\n".repeat(line_number - 1);
        let source = Source::new(self.source.path.clone(), format!("{above}{value}"));
        let mut nodes = inlines::front_matter_value(analyst, Excerpt::new(value, above.len()), Arc::new(source));
        // The nodes' spans are in the stand-in, so they are replaced by the key's line in the real file.
        for node in &mut nodes {
            node.span = key_line;
        }
        Some(nodes)
    }
}

impl Checked {
    fn new(document: Document, passages: Vec<Passage>, references: References, mut checker: Checker<'_>) -> Self {
        // An *idle* definition is unused, and looks like a check whose `expect` was forgotten.
        let mut findings: Vec<Finding> = checker.idle_definitions().into_iter().map(|(_, finding)| finding).collect();
        let claims = checker.claims;
        let uses = checker.interpreter.shared_uses();
        let entries = take(&mut checker.entries);
        let names = take(&mut checker.interpreter.mentioned);
        findings.extend(checker.into_findings());
        Self { document, passages, claims, uses, entries, names, findings, references, results: None }
    }
}

/// A parser that has found the lines of the form `[label]: address`, in the text as it was written.
fn parser_of_link_definitions(text: &str) -> Parser<'_, '_> {
    // Most essays have none, and are spared this reading.
    let text = if text.contains("]:") { text } else { "" };
    parser(text, Options::ENABLE_FOOTNOTES)
}

/// An analyst for a page whose blocks have been run. It takes the figures' solutions out of them.
fn analyst<'w, 'a, 's: 'w>(
    checker: &'w mut Checker<'a>,
    surroundings: &'w mut Surroundings<'s>,
    outline: &'w Outline,
    blocks: &mut Blocks,
    anchors: Anchors,
) -> Analyst<'w, 'a> {
    Analyst {
        failures: Failures::after_blocks(checker),
        checker,
        links: &mut *surroundings.links,
        outline,
        figure_ids: figure_ids(blocks),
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

fn figure_ids(blocks: &Blocks) -> SortedMap<String, &'static FigureKind> {
    let mut ids = SortedMap::new();
    for figure in &blocks.figures {
        if let Some(id) = figure.block.id() {
            ids.insert(id.text.to_owned(), figure.block.kind);
        }
    }
    ids
}

/// Reserves the ids that the author chose, so that none is taken by an id made from a heading's words.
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

/// Removes a heading that opens the body, if it is the title, so that the title is not shown twice.
fn take_title_heading(body: &mut Vec<Node>, title: Option<&[Node]>) -> Option<Node> {
    let first = body.first().filter(|node| matches!(node.element, Element::Block(Block::Heading(_))))?;
    let differs_from_title =
        title.is_some_and(|title| letters(&plain_text(title)) != letters(&plain_text(&first.children)));
    if differs_from_title {
        return None;
    }
    Some(body.remove(0))
}

/// Only the letters and digits, by which two titles are compared.
fn letters(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "")
}
