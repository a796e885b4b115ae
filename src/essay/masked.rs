//! A text with a placeholder for each of its islands. This is what the Markdown parser is given.
//!
//! An *island* is a code span, a formula or a reference, which Markdown must not read.

use std::ops::Range;

use super::island::Island;
use super::strays::{Place, Places};
use crate::diagnostic::{Diagnostic, Excerpt, Span};

/// A placeholder is an island's index between these two, which Unicode sets aside for a program's own use.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Put before a title or a caption, so that `1. ` or `# ` at its start does not open a block.
pub(super) const LEAD: &str = "x ";

/// A stretch of masked text is a row of these.
pub(super) enum Piece<'t> {
    Text(&'t str),
    /// A placeholder, by its index in [`Masked::islands`].
    Island(usize),
}

pub(super) struct Masked<'s> {
    pub(super) original: Excerpt<'s>,
    /// The original with its placeholders, after any [`LEAD`].
    pub(super) text: String,
    pub(super) islands: Vec<Island>,
    /// What each part of the text is, such as prose, code or raw HTML. Fenced blocks are left out.
    /// This tells the author why a claim in such a part did not run.
    places: Places,
    /// True for a title or a caption, which holds no blocks.
    is_one_line: bool,
    /// These map offsets in `text` back to the file. They are in order, and the first is at the end of the lead.
    resumptions: Vec<Resumption>,
}

/// A place where the text goes on after its lead or a placeholder.
#[derive(Clone, Copy)]
struct Resumption {
    in_masked: usize,
    in_file: usize,
}

impl<'s> Masked<'s> {
    /// `lead` is put before the text, and is no part of it.
    pub(super) fn new(original: Excerpt<'s>, lead: &str, islands: Vec<Island>, places: Places) -> Self {
        let mut text = String::with_capacity(lead.len() + original.text.len());
        text.push_str(lead);
        let mut resumptions = vec![Resumption { in_masked: lead.len(), in_file: original.start }];
        // This is how many bytes of the original have been copied or replaced.
        let mut done = 0;
        for (index, island) in islands.iter().enumerate() {
            let island_start = island.span.start - original.start;
            push_without_open_or_close(&mut text, &original.text[done..island_start]);
            text.push_str(&format!("{OPEN}{index}{CLOSE}"));
            resumptions.push(Resumption { in_masked: text.len(), in_file: island.span.end });
            done = island.span.end - original.start;
        }
        push_without_open_or_close(&mut text, &original.text[done..]);
        Self { original, text, islands, places, is_one_line: !lead.is_empty(), resumptions }
    }

    /// Reports each check in the text, such as a claim, that did not run.
    ///
    /// `was_read` says for each island whether it was reached, since Markdown may leave one out of the page. `blocks`
    /// marks each fenced block with what it turned out to be, such as an example or code in another language.
    pub(super) fn strays(&self, was_read: &[bool], blocks: &Places) -> Vec<Diagnostic> {
        let mut places = self.places.clone();
        for (island, &was_read) in self.islands.iter().zip(was_read) {
            if was_read && island.claim().is_some() {
                // A claim is reported unless its opening backtick is marked as checked. If an author forgets to close
                // one claim, its island ends at the opening backtick of the next claim, which then never runs.
                // So an island's last backtick is left unmarked.
                let without_last_backtick = Span::new(island.span.start, island.span.end - 1);
                places.mark(without_last_backtick, Place::Checked);
            }
        }
        if self.is_one_line {
            return places.stray_claims(self.original);
        }
        places.mark_all(blocks);
        places.strays(self.original)
    }

    /// The place in the file of a range of the masked text.
    pub(super) fn span(&self, range: &Range<usize>) -> Span {
        Span::new(self.offset_in_file(range.start), self.offset_in_file(range.end))
    }

    /// Where an offset of the masked text lies in the file.
    pub(super) fn offset_in_file(&self, offset: usize) -> usize {
        let resumptions_passed = self.resumptions.partition_point(|resumption| resumption.in_masked <= offset);
        // An offset inside the lead counts as the start of the text.
        let latest = self.resumptions[resumptions_passed.saturating_sub(1)];
        latest.in_file + offset.saturating_sub(latest.in_masked)
    }

    /// What the author wrote at a place in the file.
    pub(super) fn written(&self, span: Span) -> Excerpt<'s> {
        self.original.slice(span.start - self.original.start..span.end - self.original.start)
    }

    /// Cuts a part of the masked text at its placeholders.
    pub(super) fn pieces<'t>(&self, mut text: &'t str) -> Vec<Piece<'t>> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once(OPEN) {
            pieces.push(Piece::Text(before));
            text = rest;
            if let Some((digits, after)) = rest.split_once(CLOSE)
                && let Ok(index) = digits.parse()
                && index < self.islands.len()
            {
                pieces.push(Piece::Island(index));
                text = after;
            }
        }
        pieces.push(Piece::Text(text));
        pieces.retain(|piece| !matches!(piece, Piece::Text("")));
        pieces
    }

    /// A part of the masked text, with its islands as they were written.
    pub(super) fn restore(&self, text: &str) -> String {
        let mut restored = String::new();
        for piece in self.pieces(text) {
            restored += match piece {
                Piece::Text(text) => text,
                Piece::Island(index) => self.written(self.islands[index].span).text,
            };
        }
        restored
    }

    /// As `pieces`, and gives each piece its span in the file. `whole` is the span of all of `text`.
    pub(super) fn placed_pieces<'t>(&self, text: &'t str, whole: Span) -> Vec<(Piece<'t>, Span)> {
        let mut placed: Vec<(Piece<'t>, Span)> = Vec::new();
        // A `Piece::Text` spans the room between the islands on either side of it, or else reaches an end of `whole`.
        // If there is no such room, `max` gives the piece an empty span.
        let mut text_start = whole.start;
        for piece in self.pieces(text) {
            match piece {
                // For now the piece runs to the end of `whole`. If an island follows, the next arm cuts it short.
                Piece::Text(_) => placed.push((piece, Span::new(text_start, whole.end.max(text_start)))),
                Piece::Island(index) => {
                    let island = self.islands[index].span;
                    if let Some((Piece::Text(_), text_before)) = placed.last_mut() {
                        text_before.end = island.start.max(text_before.start);
                    }
                    placed.push((piece, island));
                    text_start = island.end;
                }
            }
        }
        placed
    }
}

/// Appends the text with any `OPEN` or `CLOSE` of the author's own replaced, so that it cannot pass for a placeholder.
/// The replacement has as many bytes, so offsets are unchanged.
fn push_without_open_or_close(out: &mut String, text: &str) {
    if text.is_ascii() {
        out.push_str(text);
    } else {
        out.push_str(&text.replace([OPEN, CLOSE], "\u{fffd}"));
    }
}
