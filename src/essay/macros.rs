//! Gathers a page's macros, before any of its formulas is read.

use std::sync::Arc;

use super::island::IslandKind;
use super::masked::Masked;
use crate::block::Checker;
use crate::diagnostic::Source;
use crate::lang::Macros;

/// Gives the checker the macros of `content/macros.tex`, and then those that the page's formulas define.
pub(super) fn learn_macros(checker: &mut Checker<'_>, masked: &Masked<'_>) {
    let mut macros = shared_macros(checker);
    for island in &masked.islands {
        if matches!(island.kind, IslandKind::Formula { .. }) {
            macros.learn(island.content());
        }
    }
    checker.interpreter.macros = macros;
}

fn shared_macros(checker: &mut Checker<'_>) -> Macros {
    let Ok(file) = checker.files.read("/macros.tex") else { return Macros::default() };
    let text = String::from_utf8_lossy(&file.bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let source = Arc::new(Source::new(file.path, text.replace('\r', "\n")));
    let (macros, problem) = Macros::of_file(source.whole());
    if let Some(problem) = problem {
        checker.report(problem.note("the rest of this file is not read").in_file(&source));
    }
    macros
}
