//! Kinds of figure that came after the first release. An older essay may have a code block of the same name, or of
//! nearly that name, and it must stay code.

use crate::block::kind::FigureKind;
use crate::diagnostic::{Diagnostic, Excerpt, closest};
use crate::lang::options::find_option;
use crate::lang::released;

/// Finds the later kind called `word`, which is the word after a code block's opening fence. A kind is a candidate
/// only if some line of `body` is written for it. A `word` that is a near miss for a candidate's name is an error.
pub(super) fn kind_among(
    kinds: &[&'static FigureKind],
    word: &str,
    body: Excerpt<'_>,
) -> Result<Option<&'static FigureKind>, Diagnostic> {
    let mut candidates = Vec::new();
    for &kind in kinds {
        let is_later = !released::is_kind(kind.name);
        if is_later && body.text.lines().any(|line| is_line_of(kind, line)) {
            candidates.push(kind);
        }
    }
    if let Some(kind) = candidates.iter().find(|kind| kind.name.eq_ignore_ascii_case(word)) {
        return Ok(Some(kind));
    }
    let Some(meant) = closest(word, candidates.iter().map(|kind| kind.name)) else { return Ok(None) };
    Err(Diagnostic::error(format!("unknown block kind `{word}`")).help(format!("did you mean `{meant}`?")))
}

/// Whether the line is an `expect`, or gives one of the kind's options.
fn is_line_of(kind: &FigureKind, line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    if first_word.eq_ignore_ascii_case("expect") {
        return true;
    }
    let Some((name, _)) = line.split_once(':') else { return false };
    find_option(&kind.all_options(), name.trim()).is_some()
}
