//! What has a number and a caption: a figure block, the author's own image, and a table.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Extent, Opened, TreeBuilder};
use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::essay::document::{Block, Captioned, Element, Inline, Link, Node, plain_text};
use crate::essay::elements;
use crate::essay::events::{Placed, events};
use crate::essay::masked::LEAD;
use crate::essay::outline::{Item, table_caption_lead};
use crate::essay::scan::mask;
use crate::essay::target_name::text_with_names;

impl TreeBuilder<'_, '_, '_> {
    /// The figure block with this index, and its caption. `None` if it could not be solved.
    pub(super) fn figure(&mut self, index: usize, span: Span) -> Option<Block> {
        let block = &self.blocks.figures[index].block;
        let caption = block.caption().map(|caption| self.caption(caption)).unwrap_or_default();
        // The outline has numbered every figure block, and keeps the number as text.
        let number = self.analyst.outline.item(span).target.number?.parse().ok()?;
        elements::figure(self.analyst, index, number, block, caption)
    }

    /// A figure's caption is an option of its block, so it is read as a text of its own.
    fn caption(&mut self, text: Excerpt<'_>) -> Vec<Node> {
        let mut diagnostics = Vec::new();
        // Masking lifts out the formulas and other islands. `LEAD` goes in front, so that a `1. ` or `# ` at the start
        // opens no block, and `has_lead` makes the builder drop it again.
        let masked = mask(text, LEAD, &mut diagnostics);
        let events = events(&masked, self.definitions, &mut diagnostics);
        self.analyst.report_all(diagnostics);
        let mut builder = TreeBuilder::new(self.analyst, &masked, self.blocks, self.definitions);
        builder.has_lead = true;
        builder.build(&events)
    }

    /// Reads a paragraph that the outline has numbered: an image with a label, or a table's caption.
    /// `events` follow its start, and those after its end are given back.
    pub(super) fn captioned<'p, 'e>(&mut self, item: Item, span: Span, events: &'p [Placed<'e>]) -> &'p [Placed<'e>] {
        let end = events.iter().position(|(event, _)| *event == Event::End(TagEnd::Paragraph)).unwrap_or(events.len());
        let after = events.get(end + 1..).unwrap_or_default();
        let mut captioned = Captioned {
            kind: item.target.kind,
            number: item.target.number.unwrap_or_default(),
            // Such a paragraph has exactly one label, so `concat` gives just that label.
            label: item.labels.concat(),
            width: item.width,
            caption: Vec::new(),
        };
        // What is read from here until `close_line` is collected as the caption.
        self.open(Opened::Line, span);
        let inside = &events[..end];
        if let [(Event::Start(Tag::Image { dest_url, title, .. }), _), words @ .., _image_end, _label] = inside {
            self.read(words);
            captioned.caption = self.close_line();
            let link = self.link(dest_url, title, span);
            let image = image_described_by(link, &captioned.caption, span);
            self.add_captioned(captioned, image);
        } else {
            // The outline numbers only two kinds of paragraph, so this is a table's caption.
            self.read_table_caption(inside);
            captioned.caption = self.close_line();
            self.add_table_caption(captioned, span, after);
        }
        after
    }

    /// Reads a paragraph without the `Table:` that it starts with.
    fn read_table_caption(&mut self, inside: &[Placed<'_>]) {
        let prefix = table_caption_lead(inside).expect("the outline numbers only images and the captions of tables");
        let [(Event::Text(first), range), rest @ ..] = inside else {
            unreachable!("the `Table:` was found in the first event, which is a text");
        };
        let place = self.masked.span(range);
        let words_start = (place.start + prefix.len()).min(place.end);
        let part_of_paragraph = Extent::Part;
        self.text(&first[prefix.len()..], Span::new(words_start, place.end), part_of_paragraph);
        self.read(rest);
    }

    /// Gives a caption to the table above it or, if that has one already, to the table below.
    /// `after` are the events that follow the caption.
    fn add_table_caption(&mut self, captioned: Captioned, span: Span, after: &[Placed<'_>]) {
        let precedes_table = matches!(after.first(), Some((Event::Start(Tag::Table(_)), _)));
        // A table that has a caption is wrapped in it, and so does not match here.
        let table_above = self.current.children.pop_if(|node| matches!(node.element, Element::Block(Block::Table(_))));
        match table_above {
            Some(table) => self.add_captioned(captioned, table),
            None if precedes_table => self.next_table_caption = Some(captioned),
            None => self.analyst.report(Diagnostic::error("this table has a caption already").at(span)),
        }
    }

    /// Adds an image or a table, wrapped in its caption.
    pub(super) fn add_captioned(&mut self, captioned: Captioned, subject: Node) {
        let mut node = Node::block(Block::Captioned(Box::new(captioned)), subject.span);
        node.children.push(subject);
        self.current.children.push(node);
    }
}

/// An image whose alternative text is the bare words of its caption.
fn image_described_by(source: Link, caption: &[Node], span: Span) -> Node {
    // The caption may contain links with no text. Each of those holds a placeholder for the name of its target.
    // Passing an empty list of names drops the placeholders.
    let alternative = text_with_names(&plain_text(caption), &[]);
    let mut image = Node::inline(Inline::Image(source), span);
    image.children.push(Node::inline(Inline::Text(alternative), span));
    image
}
