//! What happens where a tag of Markdown starts, and where it ends.
//!
//! The parser reads the *masked* text, in which placeholders stand for code spans, formulas and references. A `Span` is
//! a place in the file itself. The *analyst* gathers what concerns the whole page, such as its ids and its errors.

use std::ops::Range;

use pulldown_cmark::{LinkType, Tag, TagEnd};

use super::{Open, Opened, TreeBuilder};
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::essay::anchors::slug;
use crate::essay::document::{Block, Element, Heading, Inline, Link, Node, plain_text};
use crate::essay::target_name;

impl TreeBuilder<'_, '_, '_> {
    /// Opens a node. `range` is where the tag stands in the masked text.
    pub(super) fn start(&mut self, tag: &Tag<'_>, range: &Range<usize>) {
        let span = self.masked.span(range);
        match tag {
            Tag::Heading { level, .. } => self.open(Opened::Heading(*level as u8), span),
            Tag::FootnoteDefinition(label) => self.open(Opened::Footnote(label.to_string()), span),
            Tag::List(first_number) => self.open_block(Block::List(*first_number), span),
            Tag::Item => self.open_block(Block::Item, span),
            Tag::Table(columns) => {
                self.columns = columns.len();
                self.open_block(Block::Table(columns.clone()), span);
            }
            Tag::TableHead => self.open_block(Block::TableHead, span),
            Tag::TableRow => {
                self.check_row(range);
                self.open_block(Block::TableRow, span);
            }
            Tag::TableCell => self.open_block(Block::TableCell, span),
            Tag::Emphasis => self.open_inline(Inline::Emphasis, span),
            Tag::Strong => self.open_inline(Inline::Strong, span),
            Tag::Strikethrough => self.open_inline(Inline::Strikethrough, span),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                let link = Link { address: format!("mailto:{dest_url}"), title: String::new() };
                self.open_inline(Inline::Link(link), span);
            }
            Tag::Link { dest_url, title, .. } => {
                let link = self.link(dest_url, title, span);
                self.open_inline(Inline::Link(link), span);
            }
            Tag::Image { dest_url, title, .. } => {
                let link = self.link(dest_url, title, span);
                self.open_inline(Inline::Image(link), span);
            }
            // This is a paragraph. Quotations and verbatim blocks are read elsewhere, and the other tags belong to
            // extensions that are off.
            _ => self.open_block(Block::Paragraph, span),
        }
    }

    /// Closes the innermost node, and adds it to the one around it.
    pub(super) fn end(&mut self, tag: TagEnd) {
        let Open { opened, span, children, .. } = self.close();
        let element = match opened {
            // A paragraph that held only a label, such as `{#id}`, leaves nothing.
            Opened::Element(Element::Block(Block::Paragraph)) if children.iter().all(is_blank) => return,
            Opened::Element(element) => element,
            Opened::Heading(level) => Element::Block(self.heading(level, &children, span)),
            Opened::Footnote(label) => return self.footnote(&label, children, span),
            // A `Line` only collects text, such as a caption. No tag opens one, so this arm never runs.
            Opened::Line => return,
        };
        let node = Node { element, span, children };
        // A caption that stood above a table has been kept until now.
        if tag == TagEnd::Table
            && let Some(captioned) = self.next_table_caption.take()
        {
            self.add_captioned(captioned, node);
        } else {
            self.current.children.push(node);
        }
    }

    /// Gives a temporary name to the open link, which was written with no text. Once every page is made, the site
    /// replaces that name with the name of what the link leads to.
    pub(super) fn target_name(&mut self, address: &str, span: Span) {
        // A link in a heading or an image gets no name. A heading's id and an image's alternative text are made from
        // their words now, before the real name is known.
        let parent_of_link = self.outer.last();
        if parent_of_link.is_some_and(|parent| parent.within.heading || parent.within.link_or_image) {
            return;
        }
        let index = self.analyst.unnamed_links.len();
        self.analyst.unnamed_links.push(self.masked.restore(address));
        let temporary_name = Inline::TargetName { index, placeholder: target_name::placeholder(index) };
        self.current.children.push(Node::inline(temporary_name, span));
    }

    /// Resolves a link's address, and reports it if it is broken.
    pub(super) fn link(&mut self, address: &str, title: &str, span: Span) -> Link {
        let address_as_written = self.masked.restore(address);
        Link { address: self.analyst.address(&address_as_written, span), title: self.masked.restore(title) }
    }

    /// Reports a row with too many cells. The parser would drop those, and say nothing.
    fn check_row(&mut self, range: &Range<usize>) {
        if cell_count(&self.masked.text[range.clone()]) > self.columns {
            let message = format!("this row has more cells than the table's {}", counted(self.columns, "column"));
            let row = self.masked.written(self.masked.span(range)).trim();
            let error = Diagnostic::error(message).at(row.span());
            self.analyst.report(error.help("a bar splits a cell unless it is in code or TeX, or is written `\\|`"));
        }
    }

    /// Makes a heading whose words have been read, and gives it its ids and its number.
    fn heading(&mut self, level: u8, words: &[Node], span: Span) -> Block {
        let title = plain_text(words);
        // The id is the author's `{#id}`, or else one that is made from the title and not yet taken.
        let anchor = self.chosen_anchor.take().unwrap_or_else(|| self.analyst.anchors.fresh(&slug(&title)));
        // If GitHub would give the heading another id, it gets that too, so that links written there work.
        let alias = self.analyst.anchors.alias(words, self.masked);
        // A heading starts a new *passage*, which is a section of the page as the site's search indexes it.
        self.analyst.passages.start(&anchor);
        let outlined = self.analyst.outline.item(span);
        Block::Heading(Heading { level, anchor, alias, number: outlined.target.number, labels: outlined.labels })
    }

    /// Keeps a footnote's body for the end of the page. An error about it points at its first line.
    fn footnote(&mut self, label: &str, body: Vec<Node>, span: Span) {
        let first_line = self.masked.written(span).lines().next().map_or(span, |line| line.trim().span());
        if let Err(error) = self.analyst.footnotes.define(label, body, first_line) {
            self.analyst.report(error);
        }
    }
}

fn is_blank(node: &Node) -> bool {
    match &node.element {
        Element::Inline(Inline::Text(text)) => text.trim_ascii().is_empty(),
        Element::Inline(Inline::SoftBreak) => true,
        _ => false,
    }
}

/// How many cells a table's row has, up to the last that holds anything.
fn cell_count(row: &str) -> usize {
    // An escaped bar is text like any other.
    let row = row.replace("\\|", "x");
    let row = row.trim();
    let inside = row.strip_prefix('|').unwrap_or(row).trim_end_matches(['|', ' ', '\t']);
    inside.split('|').count()
}
