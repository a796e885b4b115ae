//! A block's words as one text, so that "Figure 3" is seen across a line break or emphasis.

use std::ops::Range;

use super::exclusions::Context;
use super::html_prose::entity_length;
use crate::diagnostic::{Source, Span};
use crate::essay::document::Node;

/// Stands for a claim, a formula or code.
pub(super) const OBJECT: char = '\u{fffc}';

#[derive(Default)]
pub(super) struct Prose<'d> {
    pub(super) text: String,
    pub(super) context: Context,
    /// Each node of text, and where it lies in `text`.
    nodes: Vec<(&'d Node, Range<usize>)>,
}

impl<'d> Prose<'d> {
    pub(super) fn add_text(&mut self, node: &'d Node, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.nodes.push((node, start..self.text.len()));
    }

    /// Adds white space that belongs to no node of text.
    pub(super) fn add_gap(&mut self, gap: &str) {
        self.text.push_str(gap);
    }

    /// Adds a stand-in for something that is not prose, so that the words around it are not read as one phrase.
    pub(super) fn add_object(&mut self) {
        self.text.push(OBJECT);
    }

    /// The nodes that a range of `text` touches. Each comes with its share, as a range of its own text.
    pub(super) fn parts(&self, range: Range<usize>) -> Vec<(&'d Node, Range<usize>)> {
        let first = self.nodes.partition_point(|(_, own)| own.end <= range.start);
        let mut parts = Vec::new();
        for (node, own) in self.nodes[first..].iter().take_while(|(_, own)| own.start < range.end) {
            let shared_start = range.start.max(own.start);
            let shared_end = range.end.min(own.end);
            parts.push((*node, shared_start - own.start..shared_end - own.start));
        }
        parts
    }

    /// For each byte of the text, where its character was written in the file.
    pub(super) fn places(&self, source: &Source) -> Vec<Span> {
        let mut places = vec![Span::default(); self.text.len()];
        for (node, own) in &self.nodes {
            let mut rest = source.text.get(node.span.range()).unwrap_or_default();
            let mut start = node.span.start;
            for (offset, c) in self.text[own.clone()].char_indices() {
                let length = written_length(c, rest);
                let first_byte = own.start + offset;
                places[first_byte..first_byte + c.len_utf8()].fill(Span::new(start, start + length));
                rest = &rest[length..];
                start += length;
            }
        }
        places
    }
}

/// How many bytes at the start of `written` Markdown has turned into this character.
fn written_length(c: char, written: &str) -> usize {
    let typed = match c {
        '–' => "--",
        '—' => "---",
        '…' => "...",
        _ => "",
    };
    if !typed.is_empty() && written.starts_with(typed) {
        return typed.len();
    }
    let is_escaped = c.is_ascii_punctuation() && written.strip_prefix('\\').is_some_and(|rest| rest.starts_with(c));
    if is_escaped {
        return "\\".len() + c.len_utf8();
    }
    entity_length(written).unwrap_or_else(|| written.chars().next().map_or(0, char::len_utf8))
}
