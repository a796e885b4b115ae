//! Whether a dollar sign or a backslash opens a formula, and where that formula ends.
//!
//! Throughout, `text` starts with the opening delimiter and ends where any formula must have ended, and `before` is
//! all that precedes it.

mod brackets;
mod dollars;
mod environments;
mod likeness;
mod marks;
mod opening;

pub(super) use opening::Opening;

/// Reads what `text` starts with. A formula that is not displayed must end within `inline_limit` bytes.
pub(super) fn opening(before: &str, text: &str, inline_limit: usize) -> Opening {
    let inline = &text[..inline_limit.clamp(1, text.len())];
    match text.as_bytes() {
        [b'$', b'$', ..] => dollars::double(text),
        [b'$', ..] => dollars::single(before, inline),
        [b'\\', b'(', ..] => brackets::round(inline, r"\(", r"\)"),
        [b'\\', b'[', ..] => brackets::square(before, text, r"\[", r"\]"),
        // Essays written for other site generators double the backslash, since plain Markdown turns `\(` into `(`.
        [b'\\', b'\\', b'(', ..] => brackets::round(inline, r"\\(", r"\\)"),
        [b'\\', b'\\', b'[', ..] => brackets::square(before, text, r"\\[", r"\\]"),
        _ => environments::macro_definition(before, text).unwrap_or_else(|| environments::environment(before, text)),
    }
}
