//! Splits plain characters into tokens. The methods that read a number or a game such as `1/2^*` are in `literal.rs`.
//!
//! The characters are *plain* in that `spelling.rs` has rewritten any TeX. Each keeps the place at which it was typed.

use std::sync::Arc;

use compact_str::CompactString;

use super::ast::Relation;
use super::spelling::{Character, POWER};
use super::token::{Token, TokenKind, is_name_character, starts_name};
use crate::diagnostic::{Diagnostic, Span};

/// Each spelling, longest first, and the symbol that it stands for.
const SYMBOLS: [(&str, &str); 13] = [
    ("+-", "±"),
    ("..", ".."),
    ("±", "±"),
    ("+", "+"),
    ("-", "-"),
    ("⊕", "⊕"),
    ("·", "·"),
    ("/", "/"),
    (",", ","),
    (":", ":"),
    (".", "."),
    // These prefixes are called *tiny* and *miny*. Each makes an infinitesimal from the game that follows it.
    ("⧾", "⧾"),
    ("⧿", "⧿"),
];

/// Each spelling, longest first, and the relation that it stands for.
pub(super) const RELATIONS: [(&str, Relation); 15] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<>", Relation::Confused),
    ("<|", Relation::LessOrConfused),
    ("|>", Relation::GreaterOrConfused),
    ("=", Relation::Equal),
    ("≠", Relation::Unequal),
    ("≤", Relation::AtMost),
    ("≥", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("⧏", Relation::LessOrConfused),
    ("⧐", Relation::GreaterOrConfused),
];

pub(super) struct Lexer<'a> {
    characters: &'a [Character],
    /// The index of the next character.
    pub(super) next: usize,
    tokens: Vec<Token>,
    /// Whether a space stands before the token that is being read.
    after_space: bool,
    /// How many brackets are open.
    pub(super) depth: usize,
    /// Whether the text has a `|` outside all brackets, as the game `1,2|0` has. A comma may then divide options.
    pub(super) has_bare_bars: bool,
}

pub(super) fn lex(characters: &[Character]) -> Result<Vec<Token>, Diagnostic> {
    // Most expressions have no more tokens than this. The parser adds one, to mark the end.
    let likely_tokens = characters.len().min(256);
    let tokens = Vec::with_capacity(likely_tokens + 1);
    let mut lexer =
        Lexer { characters, next: 0, tokens, after_space: false, depth: 0, has_bare_bars: has_bare_bars(characters) };
    loop {
        let before = lexer.next;
        lexer.skip_while(char::is_whitespace);
        lexer.after_space = lexer.next > before;
        let start = lexer.next;
        let Some(first) = lexer.peek() else { return Ok(lexer.tokens) };
        let kind = lexer.token(first)?;
        lexer.tokens.push(Token {
            kind,
            span: lexer.span(start),
            text: spelling_of(&characters[start..lexer.next]),
            after_space: lexer.after_space,
        });
    }
}

fn spelling_of(characters: &[Character]) -> CompactString {
    // Most tokens are one character, and that needs no loop.
    if let [only] = characters {
        return CompactString::new(only.value.encode_utf8(&mut [0; 4]));
    }
    characters.iter().map(|character| character.value).collect()
}

/// Whether there is a `|` outside all brackets.
fn has_bare_bars(characters: &[Character]) -> bool {
    let mut depth = 0usize;
    for character in characters {
        match character.value {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '|' if depth == 0 => return true,
            _ => {}
        }
    }
    false
}

impl Lexer<'_> {
    /// Reads one token, which starts with `first`.
    fn token(&mut self, first: char) -> Result<TokenKind, Diagnostic> {
        if let Some(bracket) = self.bracket(first) {
            return Ok(TokenKind::Symbol(bracket));
        }
        // A `*` is a product only in `a * b` and `3*G`. Any other is the game called star, and is read as a literal.
        if first == '*' && (self.at_spaced_product() || self.at_tight_product()) {
            self.next += 1;
            return Ok(TokenKind::Symbol("·"));
        }
        if self.at_literal() {
            return Ok(TokenKind::Literal(Arc::new(self.literal()?)));
        }
        if starts_name(first) {
            return Ok(self.word());
        }
        if first == '"' {
            return self.quoted();
        }
        if let Some(relation) = self.take_any(&RELATIONS) {
            return Ok(TokenKind::Relation(relation));
        }
        if let Some(symbol) = self.take_any(&SYMBOLS) {
            return Ok(TokenKind::Symbol(symbol));
        }
        let start = self.next;
        self.next += 1;
        match first {
            '|' => {
                self.skip_while(|c| c == '|');
                Ok(TokenKind::Bars(self.next - start))
            }
            // `formula/side.rs` writes TeX's `^` as the character `POWER`, since a plain `^` means the game ↑.
            POWER => Ok(TokenKind::Symbol("power")),
            _ => Err(Diagnostic::error(format!("`{}` has no meaning in an expression", first.escape_debug()))
                .at(self.span(start))),
        }
    }

    /// Takes the next character, which is `first`, if it is a bracket.
    fn bracket(&mut self, first: char) -> Option<&'static str> {
        let (bracket, opens) = match first {
            '(' => ("(", true),
            '[' => ("[", true),
            '{' => ("{", true),
            ')' => (")", false),
            ']' => ("]", false),
            '}' => ("}", false),
            _ => return None,
        };
        self.next += 1;
        self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
        Some(bracket)
    }

    /// Whether the next character, a `*`, follows an operand and has a space on each side.
    fn at_spaced_product(&self) -> bool {
        let after_operand = self.tokens.last().is_some_and(|token| token.kind.ends_operand());
        after_operand && self.after_space && self.peek_at(1).is_some_and(char::is_whitespace)
    }

    /// Reads a word. Before a digit, `tiny-` is read as the prefix `⧾` and `miny-` as `⧿`, so `tiny-2` means `⧾2`.
    fn word(&mut self) -> TokenKind {
        let word = self.word_ahead();
        self.next += word.chars().count();
        let is_before_hyphenated_number =
            self.peek() == Some('-') && self.peek_at(1).is_some_and(|c| c.is_ascii_digit());
        let prefix = match word.as_str() {
            "tiny" | "Tiny" if is_before_hyphenated_number => "⧾",
            "miny" | "Miny" if is_before_hyphenated_number => "⧿",
            _ => return TokenKind::word(&word),
        };
        self.next += 1;
        TokenKind::Symbol(prefix)
    }

    /// Reads text in quotes, where `\"` and `\\` are escapes, and a line break is a space.
    fn quoted(&mut self) -> Result<TokenKind, Diagnostic> {
        let start = self.next;
        let mut text = String::new();
        loop {
            self.next += 1;
            match (self.peek(), self.peek_at(1)) {
                (Some('"'), _) => break,
                (Some('\\'), Some(escaped @ ('"' | '\\'))) => {
                    text.push(escaped);
                    self.next += 1;
                }
                (Some('\n'), _) => text.push(' '),
                (Some(c), _) => text.push(c),
                (None, _) => {
                    return Err(
                        Diagnostic::error("this quotation mark is never closed").at(self.characters[start].span)
                    );
                }
            }
        }
        self.next += 1;
        Ok(TokenKind::Text(text))
    }

    /// Takes the first spelling in the table that stands here, and gives its meaning.
    fn take_any<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        // Comparing one byte rules out most spellings at once.
        let mut utf8 = [0; 4];
        let first_byte = self.peek()?.encode_utf8(&mut utf8).as_bytes()[0];
        for &(spelling, meaning) in table {
            if spelling.as_bytes()[0] == first_byte && self.at(spelling) {
                self.next += spelling.chars().count();
                return Some(meaning);
            }
        }
        None
    }

    /// Whether these characters come next.
    fn at(&self, spelling: &str) -> bool {
        spelling.chars().enumerate().all(|(ahead, c)| self.peek_at(ahead) == Some(c))
    }

    /// Whether the token being read follows one of this kind with no space between.
    pub(super) fn touches(&self, kind: &TokenKind) -> bool {
        !self.after_space && self.tokens.last().is_some_and(|token| token.kind == *kind)
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.peek_at(0)
    }

    pub(super) fn peek_at(&self, ahead: usize) -> Option<char> {
        self.characters.get(self.next + ahead).map(|character| character.value)
    }

    pub(super) fn skip_while(&mut self, test: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&test) {
            self.next += 1;
        }
    }

    /// The letters, digits and underscores that come next. Nothing is taken.
    pub(super) fn word_ahead(&self) -> String {
        self.word_at(self.next)
    }

    /// The letters, digits and underscores from this index on.
    pub(super) fn word_at(&self, start: usize) -> String {
        self.characters[start..].iter().map(|character| character.value).take_while(|&c| is_name_character(c)).collect()
    }

    /// What has been read since `start`.
    pub(super) fn text(&self, start: usize) -> String {
        self.characters[start..self.next].iter().map(|character| character.value).collect()
    }

    /// The place of what has been read since `start`. If that is nothing, it is the place of the character at `start`.
    pub(super) fn span(&self, start: usize) -> Span {
        let last = self.next.saturating_sub(1).max(start);
        self.characters[start].span.to(self.characters[last].span)
    }
}
