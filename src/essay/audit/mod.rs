//! The audit of a document: how many of its numbers were computed, and which were only typed and so are unchecked.
//!
//! What was only typed is recorded twice: in a list, by its place in the file, and as a *mark* that the page highlights.

mod exclusions;
mod html_prose;
mod idioms;
mod marks;
mod numerals;
mod prose;
mod tokens;

use super::document::{Block, Claim, Content, Document, Element, Formula, Inline, Node, Step, Walk};
use super::unmarked::is_pin_with_number;
use crate::diagnostic::{Source, Span};
use crate::lang::Shown;
use exclusions::Context;
use html_prose::without_tags;
pub(super) use marks::Marks;
pub(crate) use numerals::TypedKind;
use prose::Prose;

use crate::sorting::Arrange;

#[derive(Default)]
pub(crate) struct Audit {
    /// How many numbers and games in the text came from the solver.
    pub(crate) computed: usize,
    /// In order of place.
    pub(crate) typed: Vec<Typed>,
}

/// Something that looks like a result, and that nothing checks.
pub(crate) struct Typed {
    pub(crate) kind: TypedKind,
    /// Its words, on one line.
    pub(crate) text: String,
    pub(crate) span: Span,
    /// The line and column of each end of the span.
    pub(crate) start: (usize, usize),
    pub(crate) end: (usize, usize),
}

/// The audit, and the places that the page highlights for it.
pub(super) fn audit(document: &Document, source: &Source) -> (Audit, Marks) {
    let mut auditor = Auditor { source, prose: Prose::default(), audit: Audit::default(), marks: Marks::default() };
    auditor.read(document.title.as_deref().unwrap_or_default());
    auditor.read(document.description.as_deref().unwrap_or_default());
    // The opening heading is no part of the body if it serves as the title.
    auditor.read(document.opening.as_slice());
    auditor.read(&document.body);
    for figure in &document.figures {
        auditor.read(&figure.caption);
    }
    for footnote in &document.footnotes {
        auditor.read(&footnote.body);
    }
    auditor.audit.typed.arrange_by_key(|typed| typed.span);
    (auditor.audit, auditor.marks)
}

struct Auditor<'d> {
    source: &'d Source,
    /// The text so far of the block that is being read.
    prose: Prose<'d>,
    audit: Audit,
    marks: Marks,
}

impl<'d> Auditor<'d> {
    fn read(&mut self, nodes: &'d [Node]) {
        let mut walk = Walk::new(nodes);
        while let Some(step) = walk.next() {
            match step {
                // A numbered image's children are its alternative text, which repeats the caption and is skipped.
                Step::Enter(Node { element: Element::Block(Block::Captioned(image)), .. })
                    if image.kind == "figure" =>
                {
                    self.read(&image.caption);
                    walk.skip_children();
                }
                Step::Enter(node @ Node { element: Element::Block(block), .. }) => self.block(node, block),
                Step::Enter(node @ Node { element: Element::Inline(inline), .. }) => self.inline(node, inline),
                Step::Leave(Node { element: Element::Block(_), .. }) => self.end_prose(),
                Step::Leave(_) => {}
            }
        }
        self.end_prose();
    }

    fn block(&mut self, node: &'d Node, block: &'d Block) {
        self.end_prose();
        match block {
            Block::Heading(_) => self.prose.context = Context::Heading,
            Block::Callout(callout) => self.read(&callout.title),
            Block::Captioned(captioned) => self.read(&captioned.caption),
            Block::Html(html) => self.raw_html(node, html),
            _ => {}
        }
    }

    /// Adds a text to the prose. Code, formulas and the like are audited here, and the prose gets only an *object* in
    /// their place, which keeps the words on either side from being read as one phrase.
    fn inline(&mut self, node: &'d Node, inline: &'d Inline) {
        match inline {
            Inline::Text(text) => self.prose.add_text(node, text),
            Inline::SoftBreak | Inline::HardBreak => self.prose.add_gap("\n"),
            Inline::Html(_) | Inline::FootnoteMark { .. } => self.prose.add_gap(" "),
            Inline::Code(code) => {
                let lone_number_or_game = numerals::whole(code.trim());
                if let Some(kind) = lone_number_or_game {
                    self.list_whole(node, kind, node.span, code);
                } else if is_pin_with_number(code) {
                    // Only a code span that starts with `= ` is checked. This one is a bare `mean(A) is 4` or the like.
                    self.list_whole(node, TypedKind::Claim, node.span, code);
                }
                self.prose.add_object();
            }
            Inline::Claim(claim) => {
                self.audit.computed += computed_in(claim);
                self.prose.add_object();
            }
            Inline::Formula(formula) => {
                self.formula(node, formula);
                self.prose.add_object();
            }
            Inline::Failure(_) | Inline::Reference(_) | Inline::Citation(_) | Inline::TargetName { .. } => {
                self.prose.add_object()
            }
            _ => {}
        }
    }

    /// Audits a formula. Each game written in it, such as `{4|0}`, counts as computed if yose solved that game.
    /// A *relation* is an equation or an inequality. One with no unknown is listed if yose could not check it.
    fn formula(&mut self, node: &Node, formula: &Formula) {
        self.audit.computed += formula.solved_games;
        for relation in &formula.unread {
            // The relation's offset counts bytes from the formula's start. Its span is kept inside the formula's.
            let start = (node.span.start + relation.offset).min(node.span.end);
            let end = (start + relation.tex.len()).min(node.span.end);
            self.list_whole(node, TypedKind::Relation, Span::new(start, end), &relation.tex);
        }
        // A bare number in TeX, such as `$610$`, is no more checked than 610 in the prose.
        let is_untouched = formula.solved_games == 0 && formula.checked_relations == 0 && formula.unread.is_empty();
        if is_untouched && numerals::is_number_in_tex(&formula.tex) {
            self.list_whole(node, TypedKind::Number, node.span, &formula.tex);
        }
    }

    /// Lists and highlights the numbers in a block of raw HTML.
    ///
    /// The page's copy of the block has had its links rewritten, so its offsets differ from those of the file's copy.
    /// The list needs offsets in the file and the marks need offsets in the page, so each copy is searched.
    fn raw_html(&mut self, node: &Node, html_in_page: &str) {
        let html_in_file = self.source.text.get(node.span.range()).unwrap_or_default();
        // `without_tags` only blanks the tags out, so a range that is found holds in the HTML too.
        for found in numerals::find(&without_tags(html_in_file), Context::Prose) {
            let span = Span::new(node.span.start + found.range.start, node.span.start + found.range.end);
            self.list(found.kind, span, &html_in_file[found.range]);
        }
        for found in numerals::find(&without_tags(html_in_page), Context::Prose) {
            self.marks.add(node, found.range);
        }
    }

    /// Lists the numbers in the prose that has been gathered, and starts afresh.
    fn end_prose(&mut self) {
        let prose = std::mem::take(&mut self.prose);
        let found = numerals::find(&prose.text, prose.context);
        if found.is_empty() {
            return;
        }
        let span_of_byte = prose.places(self.source);
        for numerals::Found { kind, range } in found {
            let last_byte = range.end - 1;
            let span = span_of_byte[range.start].to(span_of_byte[last_byte]);
            self.list(kind, span, &prose.text[range.clone()]);
            for (node, part) in prose.parts(range) {
                self.marks.add(node, part);
            }
        }
    }

    /// Lists something that was only typed, and highlights the whole of its node.
    fn list_whole(&mut self, node: &Node, kind: TypedKind, span: Span, text: &str) {
        self.list(kind, span, text);
        self.marks.add_whole(node);
    }

    /// Adds something that was only typed to the audit.
    fn list(&mut self, kind: TypedKind, span: Span, text: &str) {
        // Front matter with escapes or line breaks has only a rough span, whose ends may fall inside a character.
        let start = self.source.text.floor_char_boundary(span.start);
        let end = self.source.text.floor_char_boundary(span.end);
        let span = Span::new(start, end.max(start));
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.audit.typed.push(Typed {
            kind,
            text,
            span,
            start: self.source.position(span.start),
            end: self.source.position(span.end),
        });
    }
}

/// How many computed values a `= ` code span shows in the text. It may show words, a board or its own expression instead.
fn computed_in(claim: &Claim) -> usize {
    match &claim.shown {
        Content::Computed(value) => values_in(value),
        Content::Words(_) | Content::Phrase(_) | Content::Written(_) | Content::Board(_) => 0,
    }
}

fn values_in(value: &Shown) -> usize {
    match value {
        Shown::List(items) => items.iter().map(values_in).sum(),
        _ => 1,
    }
}
