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

/// Whether it has a word of prose. A single letter may be a variable.
pub(super) fn has_word(text: &str) -> bool {
    text.split_whitespace().any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
}
