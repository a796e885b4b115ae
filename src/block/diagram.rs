//! Where the `$$` lines of a Go diagram may stand.

use crate::diagnostic::{Diagnostic, Excerpt};

pub(super) fn misplaced_diagram(line: Excerpt<'_>) -> Diagnostic {
    Diagnostic::error("a diagram can stand only in a `goban` block").at(line.span())
}

/// An error if there is a blank line between two rows of the block's diagram. It is placed at the later row.
pub(super) fn diagram_after_gap(block: Excerpt<'_>) -> Option<Diagnostic> {
    let mut has_begun = false;
    let mut has_gap = false;
    for line in block.lines().map(Excerpt::trim) {
        let is_row = line.text.starts_with("$$");
        if is_row && has_gap {
            return Some(Diagnostic::error("a block holds one diagram, with no blank line in it").at(line.span()));
        }
        if is_row {
            has_begun = true;
        } else if has_begun && line.text.is_empty() {
            has_gap = true;
        }
    }
    None
}
