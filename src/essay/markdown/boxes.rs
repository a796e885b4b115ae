//! Quotations, and the boxes that are written as quotations whose first line is like `[!THEOREM] A title`.
//!
//! The code calls a box a *callout*. The parser reads a *masked* text, with placeholders for code spans and formulas,
//! so `masked.span` turns the range of an event into a place in the file.

use pulldown_cmark::{Event, Tag};

use super::{Extent, Opened, TreeBuilder};
use crate::diagnostic::Span;
use crate::essay::callout;
use crate::essay::document::{Block, Callout};
use crate::essay::events::Placed;

impl TreeBuilder<'_, '_, '_> {
    /// Opens a quotation or a box. `events` follow its start, and those still to be read are given back.
    pub(super) fn quotation<'p, 'e>(&mut self, span: Span, events: &'p [Placed<'e>]) -> &'p [Placed<'e>] {
        if let Some(rest) = self.callout(span, events) {
            return rest;
        }
        self.open_block(Block::Quotation, span);
        events
    }

    /// Opens a box, and gives the events after its title. `None` for a plain quotation.
    fn callout<'p, 'e>(&mut self, span: Span, events: &'p [Placed<'e>]) -> Option<&'p [Placed<'e>]> {
        let [(Event::Start(Tag::Paragraph), paragraph_range), (Event::Text(text), text_range), rest @ ..] = events
        else {
            return None;
        };
        let (word, after_marker) = callout::marker(text)?;
        let text_span = self.masked.span(text_range);
        let title_end = end_of_line(rest)?;
        let kind = match callout::kind(word) {
            Ok(kind) => kind,
            Err(warning) => {
                self.analyst.report(warning.at(text_span));
                return None;
            }
        };
        // The title runs from the marker to the end of the line.
        // An `Opened::Line` makes no node, and only collects what is read until it is closed.
        self.open(Opened::Line, text_span);
        // The marker comes before these words, so they are only a part of their paragraph.
        self.text(after_marker, self.place_after_marker(text_span), Extent::Part);
        self.read(&rest[..title_end]);
        let title = self.close_line();

        // The outline already has the box's number and labels, stored under the place of the marker.
        let item = self.analyst.outline.item(text_span);
        self.open_block(Block::Callout(Callout { kind, number: item.target.number, labels: item.labels, title }), span);
        // The title was the first line of a paragraph. Any further lines of that are the box's first paragraph.
        let (line_end, line_end_range) = &rest[title_end];
        let has_more_lines = !matches!(line_end, Event::End(_));
        if has_more_lines {
            let further_lines = line_end_range.end..paragraph_range.end;
            self.open_block(Block::Paragraph, self.masked.span(&further_lines));
        }
        Some(&rest[title_end + 1..])
    }

    /// Where the words after `[!THEOREM]` stand in the file, given the place of the text that starts with that marker.
    /// The marker's end is looked for again, since offsets in the parser's text differ from those in the text as typed.
    fn place_after_marker(&self, text: Span) -> Span {
        let typed = self.masked.written(text);
        let marker_length = typed.text.find(']').map_or(0, |at| at + 1);
        typed.skip(marker_length).trim().span()
    }
}

/// The index of the event that ends a paragraph's line. A break inside emphasis or a link does not count.
fn end_of_line(events: &[Placed<'_>]) -> Option<usize> {
    let mut depth = 0;
    for (index, (event, _)) in events.iter().enumerate() {
        match event {
            Event::End(_) | Event::SoftBreak | Event::HardBreak if depth == 0 => return Some(index),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    None
}
