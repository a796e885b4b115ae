//! Files as editors save them, to UTF-8 with `\n` line ends.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Finding, Source, Span};

/// `path` is what messages call the file.
pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<Arc<Source>, Finding> {
    let source = |text: &str| {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Source::new(path, text))
    };
    let unreadable =
        |what: &str| Finding::about(path, Diagnostic::error(format!("this file is {what}")).help("save it as UTF-8"));
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(unreadable("UTF-32")),
        // Without a byte-order mark, UTF-16 shows in the zero beside each ASCII character.
        [0xff, 0xfe, ..] | [_, 0, ..] => {
            utf16(bytes, u16::from_le_bytes).ok_or_else(|| unreadable("damaged UTF-16"))?
        }
        [0xfe, 0xff, ..] | [0, _, ..] => {
            utf16(bytes, u16::from_be_bytes).ok_or_else(|| unreadable("damaged UTF-16"))?
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    if text.contains('\0') {
        return Err(unreadable("not text: it holds a zero byte"));
    }
    match std::str::from_utf8(bytes) {
        Err(error) if !is_utf16(bytes) => {
            let at = source(&text[..error.valid_up_to()]).text.len();
            let error = Diagnostic::error("this file is not UTF-8; it may be Latin-1 or Windows-1252")
                .at(Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8()))
                .label(format!("the byte {:#04x}", bytes[error.valid_up_to()]));
            Err(Finding::new(&source(&text), error.help("save it as UTF-8")))
        }
        _ => Ok(source(&text)),
    }
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..])
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}
