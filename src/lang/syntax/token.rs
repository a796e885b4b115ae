//! Tokens, and the words that cannot be names.

use compact_str::CompactString;

use super::ast::{Literal, Name, Relation};
use crate::diagnostic::Span;

const KEYWORDS: [&str; 11] = ["and", "or", "not", "is", "as", "for", "in", "if", "then", "else", "expect"];
const CONSTANTS: [&str; 7] = ["true", "false", "none", "L", "R", "N", "P"];

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
    /// The token in plain characters, for messages.
    pub(super) text: CompactString,
    pub(super) after_space: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TokenKind {
    Literal(Box<Literal>),
    Name(Name),
    Text(String),
    Constant(&'static str),
    /// A keyword, an operator or a bracket, in its one plain spelling.
    Symbol(&'static str),
    Relation(Relation),
    Bars(usize),
    End,
}

impl TokenKind {
    pub(super) fn word(word: &str) -> Self {
        let among = |words: &[&'static str]| words.iter().copied().find(|known| *known == word);
        match (among(&KEYWORDS), among(&CONSTANTS)) {
            (Some(keyword), _) => Self::Symbol(keyword),
            (_, Some(constant)) => Self::Constant(constant),
            _ => Self::Name(word.into()),
        }
    }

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

/// `v`, `vv`, `v2`…
pub(super) fn is_downs(word: &str) -> bool {
    word.strip_prefix('v')
        .is_some_and(|rest| rest.bytes().all(|byte| byte == b'v') || rest.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Why a word cannot be defined, if it cannot.
pub(crate) fn name_problem(word: &str) -> Option<String> {
    if !word.starts_with(starts_name) || !word.chars().all(is_name_character) {
        Some(format!("`{word}` is not a name, which has only letters, digits and `_`, and starts with no digit"))
    } else if is_downs(word) {
        Some(format!("`{word}` is reserved: it is a game, written with `v` for down"))
    } else {
        (!matches!(TokenKind::word(word), TokenKind::Name(_))).then(|| format!("`{word}` is a reserved word"))
    }
}
