//! Code blocks, coloured when the site is built. A theme styles the five `hl-` classes.

use crate::block::{Fence, fence_kind};
use crate::essay::colouring::{Class, classified};
use crate::lang::{is_name_character, without_comment};
use crate::markup::escape;

/// Code that exceeds either limit is left plain, since colouring it could be slow. At each opening quotation mark the
/// colourer searches for the closing mark, and may have to read to the end of the line or of the code.
const MAX_BYTES: usize = 50_000;
const MAX_LINE_BYTES: usize = 500;

pub(super) fn code_block(language: &str, code: &str) -> String {
    let class = if language.is_empty() { String::new() } else { format!(" class=\"language-{}\"", escape(language)) };
    let body = coloured(language, code).unwrap_or_else(|| escape(code));
    format!("<pre tabindex=\"0\"><code{class}>{body}</code></pre>\n")
}

/// `None` for code that is left plain.
fn coloured(language: &str, code: &str) -> Option<String> {
    let is_too_long = code.len() > MAX_BYTES || code.lines().any(|line| line.len() > MAX_LINE_BYTES);
    if language.is_empty() || language == "text" || is_too_long {
        return None;
    }
    let is_game_block = matches!(fence_kind(language), Ok(Fence::Definitions));
    if is_game_block {
        return Some(code.split_inclusive('\n').map(coloured_definition).collect());
    }
    let parts = classified(language, code)?;
    Some(parts.into_iter().map(|(class, text)| span(class, text)).collect())
}

/// The text, escaped, in an element that colours it. Plain or blank text needs none.
fn span(class: Class, text: &str) -> String {
    if text.trim().is_empty() {
        return escape(text);
    }
    let name = match class {
        Class::Plain => return escape(text),
        Class::Comment => "comment",
        Class::String => "string",
        Class::Number => "number",
        Class::Keyword => "keyword",
        Class::Name => "name",
    };
    format!("<span class=\"hl-{name}\">{}</span>", escape(text))
}

/// Colours a line of a `game` block: its first word, and any comment.
fn coloured_definition(line: &str) -> String {
    // `without_comment` also counts brackets, which is of no use here.
    let mut open_brackets = 0;
    let code = without_comment(line, &mut open_brackets);
    let comment = &line[code.len()..];
    let word_length = code.find(|c| !is_name_character(c)).unwrap_or(code.len());
    let (word, rest) = code.split_at(word_length);
    let class = if word.eq_ignore_ascii_case("expect") { Class::Keyword } else { Class::Name };
    span(class, word) + &escape(rest) + &span(Class::Comment, comment)
}
