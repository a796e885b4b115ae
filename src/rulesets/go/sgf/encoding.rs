//! Decodes an SGF file, which is the record of a game of Go.
//!
//! Such a file looks like `(;CA[UTF-8]SZ[19];B[pd])`. Each `;` starts a *node*, which is a list of *properties*. A
//! property is a key with a value in square brackets. The property `CA` names the file's own encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::diagnostic::Diagnostic;

/// Gives the text, with `\n` line ends. If the encoding is unknown it also gives an error, whose place is in that text.
///
/// An invalid byte is no error but becomes U+FFFD, since online Go servers may cut a player's name off in the middle of
/// a letter.
pub(crate) fn decode(bytes: &[u8]) -> (String, Result<(), Diagnostic>) {
    let chosen = encoding_of(bytes);
    // Even a file in an unknown encoding needs a text, for the error to point into.
    let (text, ..) = chosen.unwrap_or(WINDOWS_1252).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Decoding shifts the offsets, so the encoding's name is found again in the text.
    if chosen.is_none()
        && let Some(name_range) = declaration(text.as_bytes())
    {
        let error = Diagnostic::error(format!("unknown encoding `{}`", &text[name_range.clone()]))
            .at(name_range)
            .help("name it as a browser would, as in `CA[UTF-8]`, `CA[GBK]`, `CA[Shift_JIS]` or `CA[EUC-KR]`");
        return (text, Err(error));
    }
    (text, Ok(()))
}

/// `None` if the file declares an encoding that is unknown.
fn encoding_of(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let as_utf8 = std::str::from_utf8(bytes);
    let Some(name_range) = declaration(bytes) else {
        // The format's default is Latin-1, which Windows-1252 extends. But most programs write UTF-8 and omit `CA`.
        return Some(if as_utf8.is_ok() { UTF_8 } else { WINDOWS_1252 });
    };
    // An editor that saves the file as UTF-8 leaves the old `CA`. Text in another encoding is hardly ever valid UTF-8
    // with characters of three bytes or more.
    let was_saved_again = as_utf8.is_ok_and(|text| text.chars().any(|c| c.len_utf8() > 2));
    if was_saved_again {
        return Some(UTF_8);
    }
    // A file whose `CA` could be read as ASCII is not in UTF-16. `output_encoding` replaces UTF-16 with UTF-8.
    named(&bytes[name_range]).map(Encoding::output_encoding)
}

/// The encoding with this name. It takes any name that browsers know, or that Windows and Java programs write.
fn named(name: &[u8]) -> Option<&'static Encoding> {
    let label = match &*name.trim_ascii().to_ascii_lowercase() {
        b"cp932" | b"shiftjis" => b"shift_jis",
        b"cp936" | b"ms936" | b"euc-cn" | b"euc_cn" => &b"gbk"[..],
        b"cp949" | b"ms949" | b"uhc" | b"euc_kr" | b"euckr" => b"euc-kr",
        b"cp950" | b"ms950" => b"big5",
        b"euc_jp" | b"eucjp" => b"euc-jp",
        b"latin-1" | b"iso8859_1" => b"latin1",
        _ => name,
    };
    // Browsers decode a few encodings to a single U+FFFD. Here those count as unknown.
    Encoding::for_label_no_replacement(label)
}

/// The place of the encoding's name, as in `CA[UTF-8]`. It takes the first `CA` that stands where a property may start:
/// after the `]` that ends another property, after a `;`, or after a `(`.
fn declaration(bytes: &[u8]) -> Option<Range<usize>> {
    for start in 0..bytes.len() {
        let Some(rest) = bytes[start..].strip_prefix(b"CA") else { continue };
        let Some(value) = rest.trim_ascii_start().strip_prefix(b"[") else { continue };
        let starts_a_property = matches!(bytes[..start].trim_ascii_end().last(), Some(b']' | b';' | b'('));
        if starts_a_property {
            // An empty `CA[]` declares nothing.
            let length = value.iter().position(|&byte| byte == b']').filter(|&length| length > 0)?;
            let value_start = bytes.len() - value.len();
            return Some(value_start..value_start + length);
        }
    }
    None
}
