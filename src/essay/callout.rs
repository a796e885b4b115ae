//! Notes and theorem boxes: a quotation that starts with `[!NOTE]` or `[!THEOREM] A title`.

use crate::diagnostic::Diagnostic;

/// The kinds of box that have no number.
const PLAIN: [&str; 7] = ["note", "tip", "important", "warning", "caution", "remark", "proof"];
/// The kinds that are numbered, in one count through the page.
const NUMBERED: [&str; 7] = ["theorem", "lemma", "proposition", "corollary", "conjecture", "definition", "example"];

/// The word in the `[!WORD]` that a text starts with, and the rest of the text.
pub(super) fn marker(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.strip_prefix("[!")?.split_once(']')?;
    word.chars().all(char::is_alphabetic).then_some((word, rest.trim_start()))
}

/// The kind of box that a word names.
pub(super) fn kind(word: &str) -> Result<&'static str, Diagnostic> {
    let kinds = || PLAIN.into_iter().chain(NUMBERED);
    kinds().find(|kind| kind.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let warning = Diagnostic::warning(format!("unknown kind of box `{word}`, so this is a plain quotation"));
        warning.choices(word, kinds())
    })
}

pub(super) fn is_numbered(kind: &str) -> bool {
    NUMBERED.contains(&kind)
}
