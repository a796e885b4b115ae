//! Signs that a piece of text is TeX, or else prose.

/// How many bytes are enough to tell TeX from prose.
const MOST_LOOKAHEAD: usize = 200;

/// As much of the start of a text as is worth looking at.
pub(super) fn lookahead(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_LOOKAHEAD)]
}

/// Whether it has a command of TeX, such as `\frac` or `\{`.
pub(super) fn has_command(text: &str) -> bool {
    let mut after_backslashes = text.split('\\').skip(1);
    after_backslashes.any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{'))
}

pub(super) fn has_relation(text: &str) -> bool {
    text.contains(['=', '<', '>'])
}

/// Whether it has a word of prose.
pub(super) fn has_word(text: &str) -> bool {
    text.split_whitespace().any(|word| word.chars().all(char::is_alphabetic) && !is_variable(word))
}

/// Whether the word is one letter of those that mathematics uses, as `x`, `α` and `ℓ` are, and `и` and `は` are not.
fn is_variable(word: &str) -> bool {
    let after_letter = word.strip_prefix(|c| matches!(c, 'A'..='Z' | 'a'..='z' | 'Α'..='ω' | 'ℂ'..='ℸ' | '𝐀'..='𝟋'));
    after_letter == Some("")
}
