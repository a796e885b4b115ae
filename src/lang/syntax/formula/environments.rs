//! The names of TeX's environments for mathematics. Each may also be written with a `*` after it.

/// Environments that only line up statements.
const ALIGNMENTS: [&str; 13] = [
    "subequations",
    "align",
    "aligned",
    "alignat",
    "alignedat",
    "flalign",
    "eqnarray",
    "gather",
    "gathered",
    "split",
    "multline",
    "equation",
    "displaymath",
];

/// The rest, whose rows and columns may mean something.
const OTHERS: [&str; 12] = [
    "math",
    "xalignat",
    "array",
    "cases",
    "dcases",
    "matrix",
    "smallmatrix",
    "pmatrix",
    "bmatrix",
    "Bmatrix",
    "vmatrix",
    "Vmatrix",
];

/// Whether the environment is a formula even with no dollars around it.
pub(crate) fn is_math_environment(name: &str) -> bool {
    is_alignment(name) || OTHERS.contains(&name.trim_end_matches('*'))
}

/// Whether the environment only lines up statements.
pub(super) fn is_alignment(name: &str) -> bool {
    ALIGNMENTS.contains(&name.trim_end_matches('*'))
}
