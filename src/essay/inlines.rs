//! Checks an *island*, such as a code span, a formula or a reference, and gives what stands for it in the document.
//!
//! A `Masked` text has a placeholder for each island. The `Analyst` evaluates, and keeps the page's diagnostics.

use std::sync::Arc;

use super::analyst::{Analyst, Placement};
use super::claim::code_span;
use super::document::{Inline, Node};
use super::formula::formula;
use super::island::{Island, IslandKind};
use super::masked::{LEAD, Masked, Piece};
use super::references::mention;
use super::scan::mask;
use super::strays::Places;
use crate::diagnostic::{Excerpt, Source};

/// Checks an island, and gives the inlines that stand for it. Some islands, such as a label, leave none.
pub(super) fn island(
    analyst: &mut Analyst<'_, '_>,
    masked: &Masked<'_>,
    island: &Island,
    placement: Placement,
) -> Vec<Inline> {
    match island.kind {
        IslandKind::Code => vec![code_span(analyst, island, placement)],
        IslandKind::Formula { is_display } => Vec::from_iter(formula(analyst, island, is_display, placement)),
        IslandKind::Mention(kind) => mention(analyst, island, kind, masked.written(island.span).text, placement),
        IslandKind::FootnoteReference => {
            vec![analyst.footnotes.cite(island.content().text, island.span, &mut analyst.anchors)]
        }
        IslandKind::Anchor => Vec::new(),
    }
}

/// Checks a title or a description. It is plain text, but for its code spans, formulas and references.
///
/// `source` is the file that the offsets of `value` refer to.
pub(super) fn front_matter_value(analyst: &mut Analyst<'_, '_>, value: Excerpt<'_>, source: Arc<Source>) -> Vec<Node> {
    // Diagnostics point into `source` until the page's own is put back below.
    let page_source = std::mem::replace(&mut analyst.checker.source, source);
    let mut diagnostics = Vec::new();
    // `mask` reads the value as Markdown to find its islands, and would take a title such as "1. Ko" for a list.
    // So the dummy word `LEAD` is put in front of the value, and is cut off again afterwards.
    let masked = mask(value, LEAD, &mut diagnostics);
    let without_lead = &masked.text[LEAD.len()..];
    analyst.report_all(diagnostics);
    let mut nodes = Vec::new();
    for (piece, span) in masked.placed_pieces(without_lead, value.span()) {
        let inlines = match piece {
            Piece::Text(text) => vec![Inline::Text(text.to_owned())],
            // A title has no footnotes.
            Piece::Island(index) if masked.islands[index].kind == IslandKind::FootnoteReference => {
                vec![Inline::Text(masked.written(span).text.to_owned())]
            }
            Piece::Island(index) => island(analyst, &masked, &masked.islands[index], Placement::default()),
        };
        for inline in inlines {
            nodes.push(Node::inline(inline, span));
        }
    }
    // A *stray* looks like a check, but did not run. The loop above has read every island, so any stray here is text
    // that did not become an island of its own, such as a claim with no closing backtick.
    let was_read = vec![true; masked.islands.len()];
    let no_fenced_blocks = Places::default();
    analyst.report_all(masked.strays(&was_read, &no_fenced_blocks));
    analyst.checker.source = page_source;
    nodes
}
