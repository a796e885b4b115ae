//! Tokens, and the words that cannot be names.

use std::sync::Arc;

use compact_str::CompactString;

use super::ast::{Literal, Name, Relation};
use crate::diagnostic::Span;

const KEYWORDS: [&str; 11] = ["and", "or", "not", "is", "as", "for", "in", "if", "then", "else", "expect"];
/// The letters are the four outcomes of a game.
const CONSTANTS: [&str; 7] = ["true", "false", "none", "L", "R", "N", "P"];

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
    /// The token in plain characters, for messages.
    pub(super) text: CompactString,
    /// Whether a space stands before it.
    pub(super) after_space: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TokenKind {
    Literal(Arc<Literal>),
    Name(Name),
    Text(String),
    /// One of [`CONSTANTS`].
    Constant(&'static str),
    /// A keyword, an operator or a bracket, in its one plain spelling.
    Symbol(&'static str),
    Relation(Relation),
    /// So many `|` in a row.
    Bars(usize),
    End,
}

impl TokenKind {
    /// A keyword, a constant or a name.
    pub(super) fn word(word: &str) -> Self {
        if let Some(keyword) = KEYWORDS.iter().find(|keyword| **keyword == word) {
            Self::Symbol(keyword)
        } else if let Some(constant) = CONSTANTS.iter().find(|constant| **constant == word) {
            Self::Constant(constant)
        } else {
            Self::Name(word.into())
        }
    }

    /// Whether an operand can end with this token.
    pub(super) fn ends_operand(&self) -> bool {
        matches!(
            self,
            Self::Literal(_) | Self::Name(_) | Self::Text(_) | Self::Constant(_) | Self::Symbol(")" | "]" | "}")
        )
    }
}

pub(super) fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether the word spells down arrows in ASCII, as `v`, `vv` and `v2` do. Such a word is a game and no name.
pub(super) fn is_downs(word: &str) -> bool {
    let Some(rest) = word.strip_prefix('v') else { return false };
    rest.bytes().all(|byte| byte == b'v') || rest.bytes().all(|byte| byte.is_ascii_digit())
}

/// Why a word cannot be defined, if it cannot.
pub(crate) fn name_problem(word: &str) -> Option<String> {
    if !word.starts_with(starts_name) || !word.chars().all(is_name_character) {
        Some(format!("`{word}` is not a name, which has only letters, digits and `_`, and starts with no digit"))
    } else if is_downs(word) {
        Some(format!("`{word}` is reserved: it is a game, written with `v` for down"))
    } else if matches!(TokenKind::word(word), TokenKind::Name(_)) {
        None
    } else {
        Some(format!("`{word}` is a reserved word"))
    }
}
