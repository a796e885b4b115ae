//! Builds a document's tree from the parser's events, and checks each island in its place.
//!
//! An *island* is a code span, a formula, a label or a reference. The parser reads a *masked* text, in which
//! placeholders stand for the islands.

mod boxes;
mod captions;
mod tags;
mod verbatim;

use pulldown_cmark::{Event, RefDefs, Tag, TagEnd};

use super::analyst::{Analyst, Placement};
use super::blocks::Blocks;
use super::document::{Block, Captioned, Element, Inline, Node};
use super::events::Placed;
use super::island::IslandKind;
use super::masked::{LEAD, Masked, Piece};
use super::{elements, inlines};
use crate::diagnostic::Span;

/// A tag that has started, and not yet ended.
struct Open {
    opened: Opened,
    span: Span,
    children: Vec<Node>,
    within: Within,
}

/// What an open tag will become.
enum Opened {
    Element(Element),
    /// A heading of this level. It cannot be made yet, since its id comes from its words.
    Heading(u8),
    /// The footnote with this label, which moves to the end of the page.
    Footnote(String),
    /// No node at all: it only collects the whole text, a box's title, or a caption.
    Line,
}

/// How much of its paragraph a text is.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    WholeParagraph,
    Part,
}

/// What encloses a place, at any depth.
#[derive(Clone, Copy, Default)]
struct Within {
    heading: bool,
    link_or_image: bool,
    table: bool,
}

/// One text on its way to a tree: the page's body, or a caption.
pub(super) struct TreeBuilder<'k, 'w, 'a> {
    analyst: &'k mut Analyst<'w, 'a>,
    masked: &'k Masked<'k>,
    /// The text's fenced blocks, which have been read already.
    blocks: &'k Blocks,
    /// The page's lines of the form `[label]: address`.
    definitions: &'k RefDefs<'k>,
    /// The innermost open tag.
    current: Open,
    /// The open tags around that, the outermost first.
    outer: Vec<Open>,
    /// For each island, whether it has been reached. A claim in one that never is has not been checked.
    reached: Vec<bool>,
    /// The `{#id}` of the heading that is being read.
    chosen_anchor: Option<String>,
    /// How many columns the table that is being read has.
    columns: usize,
    /// A caption that stood above its table, and waits for it.
    next_table_caption: Option<Captioned>,
    /// Whether the next text starts with [`LEAD`], which must be dropped. That is a dummy word put before a figure's
    /// caption, so that the parser does not take a caption such as "1. Black wins" for a list.
    has_lead: bool,
}

impl<'k, 'w, 'a> TreeBuilder<'k, 'w, 'a> {
    pub(super) fn new(
        analyst: &'k mut Analyst<'w, 'a>,
        masked: &'k Masked<'k>,
        blocks: &'k Blocks,
        definitions: &'k RefDefs<'k>,
    ) -> Self {
        let span = masked.original.span();
        Self {
            analyst,
            masked,
            blocks,
            definitions,
            current: Open { opened: Opened::Line, span, children: Vec::new(), within: Within::default() },
            outer: Vec::new(),
            reached: vec![false; masked.islands.len()],
            chosen_anchor: None,
            columns: 0,
            next_table_caption: None,
            has_lead: false,
        }
    }

    /// Gives the tree, and reports any check in the text that did not run.
    pub(super) fn build(mut self, events: &[Placed<'_>]) -> Vec<Node> {
        self.read(events);
        self.analyst.report_all(self.masked.strays(&self.reached, &self.blocks.places));
        self.current.children
    }

    /// Adds the events to the tree. Some blocks are read in one go, by a method that gives back the events after them.
    fn read(&mut self, mut events: &[Placed<'_>]) {
        while let Some(((event, range), rest)) = events.split_first() {
            let span = self.masked.span(range);
            events = rest;
            match event {
                Event::Start(tag @ (Tag::CodeBlock(_) | Tag::HtmlBlock)) => events = self.verbatim(tag, span, rest),
                Event::Start(Tag::BlockQuote(_)) => events = self.quotation(span, rest),
                // The outline has numbered this paragraph, as an image with a label or as a table's caption.
                Event::Start(Tag::Paragraph) if let Some(item) = self.analyst.outline.captioned(span) => {
                    events = self.captioned(item, span, rest);
                }
                Event::Start(tag @ Tag::Link { dest_url, .. }) if is_empty_link(rest) => {
                    self.start(tag, range);
                    // The name of what the link leads to will serve as its text.
                    self.target_name(dest_url, span);
                }
                Event::Start(tag) => self.start(tag, range),
                Event::End(tag) => self.end(*tag),
                Event::Text(text) => {
                    let ends_paragraph = matches!(rest.first(), Some((Event::End(TagEnd::Paragraph), _)));
                    let fills_paragraph = ends_paragraph && self.current.children.is_empty();
                    self.text(text, span, if fills_paragraph { Extent::WholeParagraph } else { Extent::Part });
                }
                // Code spans are islands as a rule. But masking can change which backticks pair up, and so make a new one.
                Event::Code(code) => self.add(Inline::Code(self.masked.restore(code)), span),
                Event::Html(html) | Event::InlineHtml(html) => {
                    let html = elements::raw_html(self.analyst, &self.masked.restore(html), span);
                    self.add(Inline::Html(html), span);
                }
                Event::FootnoteReference(label) => {
                    let mark = self.analyst.footnotes.cite(label, span, &mut self.analyst.anchors);
                    self.add(mark, span);
                }
                Event::SoftBreak => self.add(Inline::SoftBreak, span),
                Event::HardBreak => self.add(Inline::HardBreak, span),
                Event::TaskListMarker(is_ticked) => self.add(Inline::Checkbox(*is_ticked), span),
                Event::Rule => self.current.children.push(Node::block(Block::Rule, span)),
                // Formulas are islands, so the parser is not asked for them.
                Event::InlineMath(_) | Event::DisplayMath(_) => {}
            }
        }
    }

    fn add(&mut self, inline: Inline, span: Span) {
        self.current.children.push(Node::inline(inline, span));
    }

    fn open(&mut self, opened: Opened, span: Span) {
        let mut within = self.current.within;
        match opened {
            Opened::Heading(_) => within.heading = true,
            Opened::Element(Element::Inline(Inline::Link(_) | Inline::Image(_))) => within.link_or_image = true,
            Opened::Element(Element::Block(Block::Table(_))) => within.table = true,
            _ => {}
        }
        let inner = Open { opened, span, children: Vec::new(), within };
        self.outer.push(std::mem::replace(&mut self.current, inner));
    }

    fn open_block(&mut self, block: Block, span: Span) {
        self.open(Opened::Element(Element::Block(block)), span);
    }

    fn open_inline(&mut self, inline: Inline, span: Span) {
        self.open(Opened::Element(Element::Inline(inline)), span);
    }

    fn close(&mut self) -> Open {
        let outer = self.outer.pop().expect("the parser ends only the tags that it has started");
        std::mem::replace(&mut self.current, outer)
    }

    /// Closes a title or a caption, and gives its nodes. It trims the end, where a `{#label}` leaves a space behind.
    fn close_line(&mut self) -> Vec<Node> {
        let mut nodes = self.close().children;
        if let Some(Node { element: Element::Inline(Inline::Text(text)), .. }) = nodes.last_mut() {
            text.truncate(text.trim_ascii_end().len());
        }
        nodes
    }

    /// Adds a text, and checks the islands in it.
    fn text(&mut self, mut text: &str, span: Span, mut extent: Extent) {
        if self.has_lead {
            self.has_lead = false;
            text = text.strip_prefix(LEAD).unwrap_or(text);
            // This text starts a caption, which shares its line with "Figure 1.", and so never fills a paragraph.
            extent = Extent::Part;
        }
        let pieces = self.masked.placed_pieces(text, span);
        let within = self.current.within;
        let placement = Placement {
            // A *control* is a link or a button. Neither may stand inside a heading, a link or an image.
            takes_controls: !within.heading && !within.link_or_image,
            is_alone: extent == Extent::WholeParagraph && pieces.len() == 1,
            is_in_table: within.table,
            is_in_link: within.link_or_image,
        };
        for (piece, span) in pieces {
            match piece {
                Piece::Text(text) => self.add(Inline::Text(text.to_owned()), span),
                Piece::Island(index) => self.island(index, placement),
            }
        }
    }

    /// Checks the island with this index, and adds what stands for it.
    fn island(&mut self, index: usize, placement: Placement) {
        let island = &self.masked.islands[index];
        self.reached[index] = true;
        if island.kind == IslandKind::Anchor {
            self.chosen_anchor = Some(island.content().text.to_owned());
        }
        for inline in inlines::island(self.analyst, self.masked, island, placement) {
            self.add(inline, island.span);
        }
    }
}

/// Whether a link has no text, given the events after its start.
fn is_empty_link(events: &[Placed<'_>]) -> bool {
    matches!(events.first(), Some((Event::End(TagEnd::Link), _)))
}
