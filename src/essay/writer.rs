//! What is kept while a page is written, and how each island comes out.

use std::sync::Arc;

use super::anchors::Anchors;
use super::card::Cards;
use super::footnotes::Footnotes;
use super::island::{Island, IslandKind, Piece};
use super::page::{FigureNote, Heading, Links};
use super::passage::Passages;
use super::scan::{LEAD, mask};
use crate::block::Checker;
use crate::diagnostic::{Diagnostic, Excerpt, Source, Span};
use crate::markup::escape;

/// A piece of a line, as HTML and as bare text.
#[derive(Clone, Default)]
pub(crate) struct Inline {
    pub(crate) html: String,
    pub(crate) plain: String,
}

impl Inline {
    pub(super) fn text(text: &str) -> Self {
        Self { html: escape(text), plain: text.to_owned() }
    }

    pub(super) fn code(code: String) -> Self {
        Self { html: format!("<code>{}</code>", escape(&code)), plain: code }
    }
}

/// Where an island stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// Whether a link or a button may stand here, as it may not inside a link or a heading.
    pub(super) takes_controls: bool,
    /// Whether it is the whole of its paragraph.
    pub(super) is_alone: bool,
    pub(super) is_in_table: bool,
}

pub(super) struct Writer<'w, 'a> {
    pub(super) checker: &'w mut Checker<'a>,
    pub(super) links: Links<'w>,
    /// Each figure's id, if it has one, in order.
    pub(super) figure_ids: Vec<Option<String>>,
    pub(super) anchors: Anchors,
    pub(super) footnotes: Footnotes,
    pub(super) cards: Cards,
    pub(super) headings: Vec<Heading>,
    pub(super) figures: Vec<FigureNote>,
    pub(super) passages: Passages,
    /// How many numbered boxes there have been.
    pub(super) boxes: usize,
}

impl Writer<'_, '_> {
    pub(super) fn island(&mut self, island: &Island, setting: Setting) -> Inline {
        match island.kind {
            IslandKind::Code => self.code_span(island, setting),
            IslandKind::Formula { is_display } => self.formula(island, is_display, setting),
            IslandKind::FigureReference => self.figure_reference(island, setting),
            IslandKind::FootnoteReference => {
                let html = self.footnotes.cite(island.content().text, island.span, &mut self.anchors);
                Inline { html, plain: String::new() }
            }
            IslandKind::Anchor => Inline::default(),
        }
    }

    fn figure_reference(&mut self, island: &Island, setting: Setting) -> Inline {
        let id = island.content().text;
        let Some(index) = self.figure_ids.iter().position(|known| known.as_deref() == Some(id)) else {
            let error = Diagnostic::error(format!("no figure on this page has the id `{id}`")).at(island.span);
            let error = error.help(format!("give a figure the line `id: {id}`"));
            self.checker.report(error.suggest(id, self.figure_ids.iter().flatten().map(String::as_str)));
            return Inline::default();
        };
        let mut words = Inline::text(&format!("Figure {}", index + 1));
        if setting.takes_controls {
            words.html = format!(r##"<a class="figure-ref" href="#fig-{}">{}</a>"##, escape(id), words.html);
        }
        words
    }

    /// The address to write for a link. A broken one is reported.
    pub(super) fn address(&mut self, written: &str, span: Span) -> String {
        (self.links)(written, span).unwrap_or_else(|error| {
            self.checker.report(error.or_at(span));
            written.to_owned()
        })
    }

    /// A value from the front matter. It is plain text, but for its code spans and formulas.
    pub(super) fn setting(&mut self, value: &str, source: Arc<Source>, start: usize) -> Inline {
        let page = std::mem::replace(&mut self.checker.source, source);
        let mut diagnostics = Vec::new();
        let masked = mask(Excerpt::new(value, start), LEAD, &mut diagnostics);
        diagnostics.into_iter().for_each(|diagnostic| self.checker.report(diagnostic));
        let mut line = Inline::default();
        for piece in masked.pieces(&masked.text[LEAD.len()..]) {
            let part = match piece {
                Piece::Text(text) => Inline::text(text),
                Piece::Island(index) => match &masked.islands[index] {
                    note @ Island { kind: IslandKind::FootnoteReference, .. } => {
                        Inline::text(masked.written(note.span).text)
                    }
                    island => self.island(island, Setting::default()),
                },
            };
            line.html.push_str(&part.html);
            line.plain.push_str(&part.plain);
        }
        self.checker.source = page;
        line
    }
}
