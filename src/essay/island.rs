//! The parts of a text that Markdown must not read, and the text with placeholders for them.

use std::ops::Range;

use crate::diagnostic::{Excerpt, Span};

/// Unicode sets these two aside for a program's own use. Between them stands an island's index.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IslandKind {
    Code,
    Formula {
        is_display: bool,
    },
    /// `@fig-ID`.
    FigureReference,
    /// `[^label]`.
    FootnoteReference,
    /// The `{#id}` that ends a heading.
    Anchor,
}

#[derive(Clone, Debug)]
pub(super) struct Island {
    pub(super) kind: IslandKind,
    /// With its delimiters.
    pub(super) span: Span,
    content: String,
    content_start: usize,
}

impl Island {
    /// `whole` and `content` are offsets into the text.
    pub(super) fn new(kind: IslandKind, text: Excerpt<'_>, whole: Range<usize>, content: Range<usize>) -> Self {
        let (span, content_start) = (text.slice(whole).span(), text.start + content.start);
        Self { kind, span, content: without_quote_marks(text.text, content.start, content), content_start }
    }

    /// Without its delimiters.
    pub(super) fn content(&self) -> Excerpt<'_> {
        Excerpt::new(&self.content, self.content_start)
    }

    /// The expression, if this is a code span that starts with `= `.
    pub(super) fn claim(&self) -> Option<Excerpt<'_>> {
        let content = self.content().trim();
        let is_claim =
            self.kind == IslandKind::Code && content.text.strip_prefix('=')?.starts_with(char::is_whitespace);
        is_claim.then(|| content.skip(1).trim())
    }
}

/// A part of the text, with spaces for the `>` that start its lines inside a quotation. The
/// quotation's depth is that of the line on which `opener` stands. Offsets are unchanged.
pub(super) fn without_quote_marks(text: &str, opener: usize, part: Range<usize>) -> String {
    let starts_line = text[..part.start].ends_with('\n');
    let part = &text[part];
    if !part.contains('\n') || !part.contains('>') {
        return part.to_owned();
    }
    let line = &text[text[..opener].rfind('\n').map_or(0, |end| end + 1)..opener];
    let depth = line.chars().take_while(|c| " \t>-*+.)0123456789".contains(*c)).filter(|&c| c == '>').count();
    let mut marks_left = if starts_line { depth } else { 0 };
    let blanked = |c: char| {
        let is_mark = c == '>' && marks_left > 0;
        marks_left = match c {
            '\n' => depth,
            ' ' | '\t' => marks_left,
            _ if is_mark => marks_left - 1,
            _ => 0,
        };
        if is_mark { ' ' } else { c }
    };
    part.chars().map(blanked).collect()
}

pub(super) enum Piece<'t> {
    Text(&'t str),
    Island(usize),
}

pub(super) struct Masked<'s> {
    pub(super) original: Excerpt<'s>,
    pub(super) text: String,
    pub(super) islands: Vec<Island>,
    /// Where the text goes on after its lead and after each placeholder, here and in the file.
    resumptions: Vec<(usize, usize)>,
}

impl<'s> Masked<'s> {
    /// `lead` is put before the text, and is no part of it.
    pub(super) fn new(original: Excerpt<'s>, lead: &str, islands: Vec<Island>) -> Self {
        let (mut text, mut resumptions, mut done) = (lead.to_owned(), vec![(lead.len(), original.start)], 0);
        let copy = |text: &mut String, part: &str| text.push_str(&part.replace([OPEN, CLOSE], "\u{fffd}"));
        for (index, island) in islands.iter().enumerate() {
            copy(&mut text, &original.text[done..island.span.start - original.start]);
            text.push_str(&format!("{OPEN}{index}{CLOSE}"));
            resumptions.push((text.len(), island.span.end));
            done = island.span.end - original.start;
        }
        copy(&mut text, &original.text[done..]);
        Self { original, text, islands, resumptions }
    }

    /// The place in the file of a range of the masked text.
    pub(super) fn span(&self, range: &Range<usize>) -> Span {
        let [start, end] = [range.start, range.end].map(|offset| {
            let passed = self.resumptions.partition_point(|&(here, _)| here <= offset);
            let (here, there) = self.resumptions[passed.saturating_sub(1)];
            there + offset.saturating_sub(here)
        });
        Span::new(start, end)
    }

    pub(super) fn written(&self, span: Span) -> Excerpt<'s> {
        self.original.slice(span.start - self.original.start..span.end - self.original.start)
    }

    /// Cuts a part of the masked text at its placeholders.
    pub(super) fn pieces<'t>(&self, mut text: &'t str) -> Vec<Piece<'t>> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once(OPEN) {
            pieces.push(Piece::Text(before));
            let placeholder = rest.split_once(CLOSE).and_then(|(index, after)| Some((index.parse().ok()?, after)));
            let known = placeholder.filter(|&(index, _)| index < self.islands.len());
            pieces.extend(known.map(|(index, _)| Piece::Island(index)));
            text = known.map_or(rest, |(_, after)| after);
        }
        pieces.push(Piece::Text(text));
        pieces.retain(|piece| !matches!(piece, Piece::Text("")));
        pieces
    }

    /// A part of the masked text, with its islands as they were written.
    pub(super) fn restore(&self, text: &str) -> String {
        let written = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Island(index) => self.written(self.islands[index].span).text,
        };
        self.pieces(text).into_iter().map(written).collect()
    }
}
