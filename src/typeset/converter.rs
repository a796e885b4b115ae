//! The math-core crate, which turns TeX into MathML. The files of this folder call it *the typesetter*.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig};

use crate::diagnostic::{Diagnostic, Span};

pub(super) static TYPESETTER: LazyLock<LatexToMathML> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to be wrong"));

/// The warning for TeX that cannot be typeset.
pub(super) fn cannot_typeset(span: Span) -> Diagnostic {
    Diagnostic::warning("this TeX cannot be typeset").at(span)
}
