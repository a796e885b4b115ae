//! A *fence* is the row of backticks or tildes that opens a Markdown code block. The word after it chooses the kind of
//! the block.

use super::kind::FigureKind;
use super::kinds::{FIGURES, later_kind};
use crate::diagnostic::{Diagnostic, Excerpt, closest};
use crate::lang::released;

/// Real languages whose names would otherwise be taken for a misspelt block kind.
const LANGUAGES: [&str; 8] = ["gams", "gap", "gas", "make", "plain", "plan", "swift", "toml"];

/// The fewest letters that count as a kind's name cut short.
const SHORTEST_ABBREVIATION: usize = 5;

/// The kind of block that a fence opens.
pub(crate) enum Fence {
    /// A `game` block.
    Definitions,
    Figure(&'static FigureKind),
    /// Code in some other language, which is only shown.
    Code,
}

/// The kinds of the first release. Only these are chosen by the word alone, whatever the block holds.
fn released_figures() -> impl Iterator<Item = &'static FigureKind> {
    FIGURES.iter().copied().filter(|kind| released::is_kind(kind.name))
}

/// The words that choose a kind of block by themselves: the names of those figures, and `game`.
fn released_names() -> impl Iterator<Item = &'static str> {
    released_figures().map(|kind| kind.name).chain(["game"])
}

/// Reads the word in any letter case. One that is nearly a block kind is an error.
pub(crate) fn fence_kind(word: &str) -> Result<Fence, Diagnostic> {
    let lower = word.to_lowercase();
    if lower == "game" {
        return Ok(Fence::Definitions);
    }
    if let Some(kind) = released_figures().find(|kind| kind.name == lower) {
        return Ok(Fence::Figure(kind));
    }
    // Any kind that still matches came after the first release, and the word alone never chooses such a kind.
    // `Fence::of_block` looks at the block's lines for that.
    let is_later_kind = FIGURES.iter().any(|kind| kind.name == lower);
    if is_later_kind || LANGUAGES.contains(&lower.as_str()) {
        return Ok(Fence::Code);
    }
    let unknown = Diagnostic::error(format!("unknown block kind `{word}`"));
    match kind_meant(&lower) {
        Some(meant) => Err(unknown.help(format!("did you mean `{meant}`?"))),
        // A word with our own prefix is surely meant for us, so the error lists the kinds.
        None if lower.starts_with("yose") => Err(unknown.choices(word, released_names())),
        None => Ok(Fence::Code),
    }
}

/// The kind that a word misspells, cuts short, or names after a prefix as in `yose-tally`.
fn kind_meant(word: &str) -> Option<&'static str> {
    if let Some(kind) = closest(word, released_names()) {
        return Some(kind);
    }
    if let Some(rest) = word.strip_prefix("yose") {
        return closest(rest.trim_matches(['-', '_', ':']), released_names());
    }
    released_names().find(|kind| word.len() >= SHORTEST_ABBREVIATION && kind.starts_with(word))
}

impl Fence {
    /// The kind of a whole block. A kind that came after the first release is chosen by the lines as well as the word.
    pub(crate) fn of_block(word: &str, body: Excerpt<'_>) -> Result<Self, Diagnostic> {
        let by_word = fence_kind(word)?;
        if !matches!(by_word, Self::Code) {
            return Ok(by_word);
        }
        match later_kind(word, body)? {
            Some(kind) => Ok(Self::Figure(kind)),
            None => Ok(Self::Code),
        }
    }

    /// The longest kind whose name is a part of the word, as `account` is of `accounting`.
    pub(crate) fn kind_within(word: &str) -> Option<&'static str> {
        let lower = word.to_lowercase();
        released_names().filter(|kind| lower.contains(kind)).max_by_key(|kind| kind.len())
    }

    /// The word that names a block's language. `info` is the rest of the line after its fence.
    ///
    /// That is the first word, unless a class names one of our kinds, as in Pandoc's `{#fig-a .tally}`.
    pub(crate) fn language(info: Excerpt<'_>) -> Excerpt<'_> {
        if let Some(class) = class_of_our_kind(info) {
            return class;
        }
        let first_word_start = info.text.find(is_in_word).unwrap_or_default();
        word_at(info, first_word_start)
    }
}

/// The first class that names one of our kinds, if `info` is a list of attributes in braces.
fn class_of_our_kind(info: Excerpt<'_>) -> Option<Excerpt<'_>> {
    if !info.text.trim_start().starts_with('{') {
        return None;
    }
    for (dot, _) in info.text.match_indices('.') {
        let starts_a_class = info.text[..dot].ends_with([' ', '{']);
        let word = word_at(info, dot + 1);
        if starts_a_class && released_names().any(|kind| kind.eq_ignore_ascii_case(word.text)) {
            return Some(word);
        }
    }
    None
}

/// The word that starts at this offset. It may be empty.
fn word_at(info: Excerpt<'_>, start: usize) -> Excerpt<'_> {
    let rest = &info.text[start..];
    let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
    info.slice(start..start + length)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
