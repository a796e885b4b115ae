//! Finds *mentions* in the prose: labels, references and citations, written by Pandoc's rules or by LaTeX's.
//!
//! A *label* names a part of the essay, such as a figure. A *key* names a book or paper in the bibliography.

use std::ops::Range;

use crate::lang::is_name_character;

/// An `@word` that starts with one of these and a hyphen or a colon is a label, and never a user name.
const PREFIXES: [&str; 17] = [
    "fig", "tbl", "tab", "eq", "eqn", "sec", "thm", "lem", "prp", "prop", "cor", "cnj", "conj", "def", "exm", "ex",
    "rem",
];

/// The punctuation that a label or a key may have inside it.
const INNER_PUNCTUATION: &str = "-:./+";

/// No label, key or bracket of citations is longer, which bounds the search for its end.
const MAX_BYTES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mention {
    /// `{#id}`, which labels what it follows.
    Attribute,
    /// `\label{id}`, which labels what it stands in.
    Label,
    /// `@word`: a label, a key, or only text.
    Word { is_in_brackets: bool },
    /// `\ref{id}` and its like.
    Reference(ReferenceStyle),
    /// `[@key; @key, p. 12]`.
    Brackets,
    /// `\cite[p. 12]{key,key}`.
    Cite {
        /// Whether it names the authors, as in "Conway [1]".
        is_narrative: bool,
    },
}

/// How a reference reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReferenceStyle {
    /// `2`.
    Number,
    /// `(2)`.
    InParentheses,
    /// `Theorem 2`.
    Named,
}

/// A mention, with offsets into the text that was searched.
pub(super) struct Found {
    pub(super) mention: Mention,
    /// What lies between its delimiters.
    pub(super) content: Range<usize>,
    pub(super) end: usize,
}

/// The mention that starts at `at` and ends by `limit`, if there is one.
pub(super) fn find(text: &str, at: usize, limit: usize) -> Option<Found> {
    let text_in_reach = &text[..text.floor_char_boundary(limit.min(at + MAX_BYTES))];
    match text.as_bytes()[at..] {
        [b'{', b'#', ..] => attribute(text_in_reach, at),
        // A word needs the whole text, to see whether a bracket closes after it.
        [b'@', ..] => word(text, at, text_in_reach.len()),
        [b'[', ..] => brackets(text_in_reach, at),
        [b'\\', ..] => command(text_in_reach, at),
        // As in `Theorem~\ref{…}`, where `~` is LaTeX's unbreakable space. Two tildes are Markdown's strikethrough.
        [b'~', b'\\', ..] if !text[..at].ends_with('~') => command(text_in_reach, at + 1),
        _ => None,
    }
}

/// Whether it starts as `fig-` or `thm:` does.
pub(super) fn has_label_prefix(word: &str) -> bool {
    word.split_once(['-', ':']).is_some_and(|(start, _)| PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(start)))
}

/// The length of the word that a text starts with. A punctuation mark is part of it only between other characters.
fn word_length(text: &str) -> usize {
    let mut length = 0;
    let mut allows_punctuation = false;
    for (offset, c) in text.char_indices() {
        if is_name_character(c) {
            allows_punctuation = true;
            // A word does not end in an underscore, which would close emphasis.
            if c != '_' {
                length = offset + c.len_utf8();
            }
        } else if allows_punctuation && INNER_PUNCTUATION.contains(c) {
            allows_punctuation = false;
        } else {
            break;
        }
    }
    length
}

/// `{#id}`. Pandoc lets other attributes follow the id.
fn attribute(text: &str, at: usize) -> Option<Found> {
    let start = at + "{#".len();
    let (inside, _) = text.get(start..)?.split_once('}')?;
    let id_length = word_length(inside);
    let after_id = &inside[id_length..];
    let runs_into_prose = after_id.contains(['\n', '$', '{']);
    let has_more_attributes = after_id.starts_with(' ') && !runs_into_prose;
    let is_well_formed = id_length > 0 && (after_id.is_empty() || has_more_attributes);
    if !is_well_formed {
        return None;
    }
    let content = start..start + inside.len();
    Some(Found { mention: Mention::Attribute, end: content.end + 1, content })
}

/// `@word`, unless the `@` is part of an address. The word must end by `limit`, though a bracket may close beyond it.
fn word(text: &str, at: usize, limit: usize) -> Option<Found> {
    let start = at + "@".len();
    let end = start + word_length(text.get(start..limit)?);
    let behind = &text[text.floor_char_boundary(at.saturating_sub(MAX_BYTES))..at];
    if end == start || is_inside_address(behind) {
        return None;
    }
    let ahead = &text[end..text.floor_char_boundary(end + MAX_BYTES)];
    // It is in brackets if the nearest one behind it opens, and the nearest one ahead closes.
    let is_opened = behind.matches(['[', ']']).next_back() == Some("[");
    let is_closed = ahead.matches(['[', ']']).next() == Some("]");
    Some(Found { mention: Mention::Word { is_in_brackets: is_opened && is_closed }, content: start..end, end })
}

/// Whether an `@` after this text is that of `name@host` or of `https://host/@name`.
fn is_inside_address(behind: &str) -> bool {
    let last_word = || behind.rsplit(char::is_whitespace).next().unwrap_or_default();
    behind.ends_with(|c: char| c.is_ascii_alphanumeric()) || (behind.ends_with('/') && last_word().contains("://"))
}

/// `[@key; @key, p. 12]`. Brackets that hold anything more stay Markdown, and each key in them is found as a word.
fn brackets(text: &str, at: usize) -> Option<Found> {
    let start = at + "[".len();
    let rest = text.get(start..)?;
    // Pandoc's `-@key` leaves out the author's name.
    if !rest.starts_with('@') && !rest.starts_with("-@") {
        return None;
    }
    let (inside, after) = rest.split_once(']')?;
    // `[@key][label]` is a link, unless the second brackets are another citation or a footnote.
    let is_followed_by_label = after.starts_with('[') && !after[1..].starts_with(['@', '^']);
    let is_link = after.starts_with('(') || is_followed_by_label;
    if is_link || Cited::in_brackets(inside).is_none() {
        return None;
    }
    let content = start..start + inside.len();
    Some(Found { mention: Mention::Brackets, end: content.end + 1, content })
}

/// One of LaTeX's commands, with its arguments.
fn command(text: &str, at: usize) -> Option<Found> {
    let name_start = at + "\\".len();
    let rest = text.get(name_start..)?;
    let name = rest.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let mention = match name {
        "label" => Mention::Label,
        "ref" => Mention::Reference(ReferenceStyle::Number),
        "eqref" => Mention::Reference(ReferenceStyle::InParentheses),
        "autoref" | "cref" | "Cref" => Mention::Reference(ReferenceStyle::Named),
        "cite" | "citep" | "parencite" | "autocite" => Mention::Cite { is_narrative: false },
        "citet" | "textcite" => Mention::Cite { is_narrative: true },
        _ => return None,
    };
    let arguments_start = name_start + name.len();
    let closing_brace = arguments_start + text[arguments_start..].find('}')?;
    let end = closing_brace + 1;
    let arguments = &text[arguments_start..end];
    if let Mention::Cite { .. } = mention {
        // Its content keeps its braces, since notes in brackets may come before them.
        return Cited::in_command(arguments).map(|_| Found { mention, content: arguments_start..end, end });
    }
    if !arguments.starts_with('{') || arguments.contains('\n') {
        return None;
    }
    Some(Found { mention, content: arguments_start + 1..closing_brace, end })
}

/// What one citation says.
pub(super) struct Cited<'t> {
    /// Words before the keys, such as "see". It may be empty.
    pub(super) prefix: String,
    pub(super) keys: Vec<&'t str>,
    /// Where in the book or paper, such as "p. 12". It may be empty.
    pub(super) locator: String,
}

impl<'t> Cited<'t> {
    /// Reads `@one; @two, p. 12`.
    pub(super) fn in_brackets(mut text: &'t str) -> Option<Self> {
        let mut keys = Vec::new();
        loop {
            // The hyphen of Pandoc's `-@key` is passed over.
            let rest = text.trim_start().trim_start_matches('-').strip_prefix('@')?;
            let (key, after) = rest.split_at(word_length(rest));
            if key.is_empty() || has_label_prefix(key) {
                return None;
            }
            keys.push(key);
            text = after.trim_start().strip_prefix([';', ',']).unwrap_or(after);
            let has_another_key = text.trim_start().starts_with(['@', '-']);
            if !has_another_key {
                break;
            }
        }
        // What is left is the locator, which must be plain text.
        let has_markup = text.contains(['@', '$', '*', '_', '\\', '[', '<', '&', '|']) || text.contains("\n\n");
        if has_markup {
            return None;
        }
        Some(Self { prefix: String::new(), keys, locator: typeset_note(text) })
    }

    /// Reads `[see][p.~12]{one,two}`. The *notes* are what stands in brackets, and a single one is the locator.
    pub(super) fn in_command(text: &'t str) -> Option<Self> {
        let (notes, list) = text.strip_suffix('}')?.split_once('{')?;
        let notes = if notes.is_empty() { notes } else { notes.strip_prefix('[')?.strip_suffix(']')? };
        let (prefix, locator) = notes.split_once("][").unwrap_or(("", notes));
        let keys = list.split(',').map(|key| key.trim_matches([' ', '\n', '\t'])).collect();
        Some(Self { prefix: typeset_note(prefix), keys, locator: typeset_note(locator) })
    }
}

/// A prefix or a locator on one line, with TeX's dashes and spaces turned into characters.
fn typeset_note(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").replace("--", "–").replace('~', "\u{a0}").replace("\\S", "§").replace("\\ ", " ")
}
