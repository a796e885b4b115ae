//! The links and ids in an author's own HTML, which is otherwise left as it is.

use std::ops::Range;

/// The name, in lower case, and the value's place, of each attribute that has a value.
pub(super) fn attributes(html: &str) -> Vec<(String, Range<usize>)> {
    let lower = html.to_ascii_lowercase();
    let until = |from: usize, end: &str| lower[from..].find(end).map_or(lower.len(), |length| from + length);
    let skip = |from: usize, test: fn(char) -> bool| lower[from..].find(|c| !test(c)).map_or(lower.len(), |n| from + n);
    let (mut found, mut at) = (Vec::new(), until(0, "<"));
    while at < lower.len() {
        let tag = &lower[at + 1..skip(at + 1, |c| c.is_ascii_alphanumeric() || c == '-')];
        at = if lower[at..].starts_with("<!--") { until(at, "-->") } else { at + 1 + tag.len() };
        while tag.starts_with(|c: char| c.is_ascii_alphabetic()) && !lower[at..].starts_with('>') && at < lower.len() {
            let start = skip(at, |c| c.is_whitespace() || c == '/');
            let end = skip(start, |c| !c.is_whitespace() && !"=>/".contains(c));
            at = skip(end, char::is_whitespace);
            if lower[at..].starts_with('=') {
                at = skip(at + 1, char::is_whitespace);
                let value = match lower.get(at..=at).filter(|quote| ["\"", "'"].contains(quote)) {
                    Some(quote) => at + 1..until(at + 1, quote),
                    None => at..skip(at, |c| !c.is_whitespace() && c != '>'),
                };
                at = (value.end + value.start - at).min(lower.len());
                found.push((lower[start..end].to_owned(), value));
            }
        }
        if ["script", "style", "textarea"].contains(&tag) {
            at = until(at, &format!("</{tag}"));
        }
        at = until(at, "<");
    }
    found
}
