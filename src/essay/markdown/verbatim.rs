//! Blocks whose lines Markdown leaves as they are: fenced blocks, indented code and raw HTML.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::TreeBuilder;
use crate::diagnostic::Span;
use crate::essay::document::{Block, Node};
use crate::essay::events::Placed;
use crate::essay::{blocks, elements};

impl TreeBuilder<'_, '_, '_> {
    /// Reads the whole of the block that `tag` starts. `events` are all the events after that tag.
    /// Returns the events that are left after the block's end.
    pub(super) fn verbatim<'p, 'e>(&mut self, tag: &Tag<'_>, span: Span, events: &'p [Placed<'e>]) -> &'p [Placed<'e>] {
        let end = events.iter().position(|(event, _)| matches!(event, Event::End(_))).unwrap_or(events.len());
        // Only figures and definitions are run, and each has already been kept as a `blocks::Block`.
        let already_run = self.blocks.by_start.get(&span.start);
        // Hidden definitions show nothing, and nor does a figure that could not be solved.
        let shown: Option<Block> = match already_run {
            Some(blocks::Block::Figure(index)) => self.figure(*index, span),
            Some(blocks::Block::Definitions { is_shown: true, text, .. }) => Some(elements::shown_definitions(text)),
            Some(blocks::Block::Definitions { is_shown: false, .. }) => None,
            None => Some(self.foreign_block(tag, span, &events[..end])),
        };
        let lacks_its_figure = shown.is_none() && matches!(already_run, Some(blocks::Block::Figure(_)));
        if let Some(block) = shown {
            self.current.children.push(Node::block(block, span));
        }
        if already_run.is_some() {
            // Each error in the block is shown after it as a paragraph, and so is the lack of a figure.
            let failures = self.analyst.failures.of_block(&self.analyst.checker.source, span, lacks_its_figure);
            self.current.children.extend(failures);
        }
        events.get(end + 1..).unwrap_or_default()
    }

    /// A block that yose does not run.
    fn foreign_block(&mut self, tag: &Tag<'_>, span: Span, lines: &[Placed<'_>]) -> Block {
        // Markdown was given placeholders for formulas and the like. `restore` puts back what the author typed.
        let text = self.masked.restore(&joined_lines(lines));
        match tag {
            Tag::HtmlBlock => Block::Html(elements::raw_html(self.analyst, &text, span)),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => elements::code(&self.masked.restore(info), text),
            _ => elements::code("", text),
        }
    }
}

fn joined_lines(events: &[Placed<'_>]) -> String {
    let mut text = String::new();
    for (event, _) in events {
        if let Event::Text(line) | Event::Html(line) = event {
            text.push_str(line);
        }
    }
    text
}
