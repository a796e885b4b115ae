//! Keeps users' text as text in HTML, XML and URLs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// The character references that `escape` and the typesetter write. `unescape` replaces them in this order.
/// `&amp;` must be last, or `&amp;lt;` would become `&lt;` and then `<`.
const REFERENCES: [(&str, &str); 5] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];

/// Safe in element content and in a double-quoted attribute. Characters that XML forbids become U+FFFD.
#[inline(never)]
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    escape_into(&mut escaped, text);
    escaped
}

pub(crate) fn escape_into(escaped: &mut String, text: &str) {
    if !text.bytes().any(may_need_escaping) {
        escaped.push_str(text);
        return;
    }
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ if is_forbidden_in_xml(c) => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
}

/// A quick test, so that most text is copied whole. In UTF-8, U+FFFE and U+FFFF start with the byte 0xef.
fn may_need_escaping(byte: u8) -> bool {
    matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'"' | 0xef)
}

/// XML forbids U+FFFE, U+FFFF, and the control characters below the space, apart from tabs and line ends.
fn is_forbidden_in_xml(c: char) -> bool {
    match c {
        '\t' | '\n' | '\r' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => c < ' ',
    }
}

/// Undoes `escape`. A character reference that is not in `REFERENCES`, such as `&nbsp;`, stays as it is.
pub(crate) fn unescape(text: &str) -> String {
    let mut plain = text.to_owned();
    for (reference, character) in REFERENCES {
        plain = plain.replace(reference, character);
    }
    plain
}

/// Whether every `&` in the text starts a reference that `unescape` replaces.
pub(crate) fn has_only_known_references(text: &str) -> bool {
    let starts_reference =
        |offset: usize| REFERENCES.iter().any(|(reference, _)| text[offset..].starts_with(reference));
    text.match_indices('&').all(|(offset, _)| starts_reference(offset))
}

/// A path as it stands in a URL. Its slashes stay.
pub(crate) fn url_path(path: &str) -> String {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    utf8_percent_encode(path, ENCODED).to_string()
}
