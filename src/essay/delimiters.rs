//! Where a formula ends, and when a dollar sign is only money.

use std::ops::Range;

/// The most dollar signs inside a formula's braces, as in `\text{if $x$ is odd}`.
const MAX_NESTED: usize = 16;

pub(super) enum Opening {
    /// Offsets from the opening delimiter.
    Formula {
        content: Range<usize>,
        end: usize,
        is_display: bool,
    },
    /// Not a formula, though it seems meant for one: the delimiter's length, and what is wrong.
    Faulty(usize, &'static str),
    Text,
}

/// Reads what `text` starts with: `$`, `$$`, `\(` or `\[`. `text` ends where any formula must have
/// ended, and `inline_limit` is where one in a line of prose must.
pub(super) fn opening(text: &str, inline_limit: usize, starts_line: bool) -> Opening {
    let inline = &text[..inline_limit.clamp(1, text.len())];
    let between = |text: &str, opener: &str, closer: &str, is_display: bool| {
        let (at, mark) = marks(text, 2).find(|&(_, mark)| mark.starts_with(closer) || mark.starts_with(opener))?;
        mark.starts_with(closer).then_some(Opening::Formula { content: 2..at, end: at + 2, is_display })
    };
    match text.as_bytes() {
        [b'$', b'$', ..] => between(text, "$$", "$$", true).unwrap_or(Opening::Faulty(2, "this `$$` is never closed")),
        [b'$', ..] => single_dollar(inline),
        [b'\\', b'(', ..] => between(inline, "\\(", "\\)", false).unwrap_or(Opening::Text),
        // In the middle of a line `\[1\]` is how Markdown escapes brackets.
        [b'\\', b'[', ..] if starts_line => between(text, "\\[", "\\]", true)
            .filter(
                |found| matches!(found, Opening::Formula { end, .. } if first_line(&text[*end..]).trim().is_empty()),
            )
            .unwrap_or(Opening::Text),
        _ => Opening::Text,
    }
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// Each dollar, brace and backslash from `from` on that no backslash escapes, with the text from
/// there. It stops at a blank line.
fn marks(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut at = from;
    std::iter::from_fn(move || {
        loop {
            let found = at + text.as_bytes().get(at..)?.iter().position(|byte| b"${}\\\n".contains(byte))?;
            let rest = &text[found..];
            at = found + if rest.starts_with('\\') && !rest.starts_with("\\\n") { 2 } else { 1 };
            match rest.strip_prefix('\n') {
                Some(next) if first_line(next).chars().all(|c| c.is_whitespace() || c == '>') => return None,
                Some(_) => {}
                None => return Some((found, rest)),
            }
        }
    })
}

/// The dollars hug the formula, and no digit follows the second: `$5 and $6` and `$5-$6` are text.
fn single_dollar(text: &str) -> Opening {
    let mut depth = 0usize;
    let dollars = marks(text, 1).filter_map(|(at, mark)| {
        depth = (depth + usize::from(mark.starts_with('{'))).saturating_sub(usize::from(mark.starts_with('}')));
        mark.starts_with('$').then_some((at, depth))
    });
    let (mut first, mut outermost) = (None, None);
    for (at, depth) in dollars.take(MAX_NESTED) {
        first = first.or(Some(at));
        if depth == 0 {
            outermost = Some(at);
            break;
        }
    }
    let end = outermost.or(first);
    let content = &text[1..end.unwrap_or(1)];
    let is_padded = content.starts_with(char::is_whitespace) || content.ends_with(char::is_whitespace);
    match end {
        Some(end) if text[end + 1..].starts_with(|c: char| c.is_ascii_digit()) => Opening::Text,
        Some(end) if !is_padded && !content.contains("\n|") => {
            Opening::Formula { content: 1..end, end: end + 1, is_display: false }
        }
        Some(end) if is_padded && looks_like_tex(content) => {
            Opening::Faulty(end + 1, "this is not a formula, because of a space just inside a dollar sign")
        }
        _ if text[1..].starts_with('\\') => Opening::Faulty(1, "this `$` is never closed"),
        _ => Opening::Text,
    }
}

/// It has a command or a relation, and no word of prose.
fn looks_like_tex(content: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    content.contains(['\\', '=', '<', '>']) && !content.split_whitespace().any(is_word)
}
