//! Undoes the escapes in TeX that was written for another site generator.
//!
//! Many generators read a formula as Markdown first. So authors double each backslash, as in `\\{0 \\mid 1\\}`.

/// In TeX, `\\` ends a row of a matrix or of aligned equations. But nobody starts the next row with letters such as
/// `frac`, so `\\` before one of these names must be a doubled backslash.
const COMMANDS: [&str; 24] = [
    "ast",
    "begin",
    "cdot",
    "dfrac",
    "downarrow",
    "frac",
    "ge",
    "geq",
    "infty",
    "le",
    "left",
    "leq",
    "mid",
    "ne",
    "neq",
    "parallel",
    "pm",
    "sqrt",
    "star",
    "sum",
    "text",
    "tfrac",
    "times",
    "uparrow",
];

/// The formula as TeX would have it. A space stands for each backslash too many, so offsets are unchanged.
pub(super) fn without_markdown_escapes(tex: &str) -> String {
    let is_doubled = is_doubled(tex);
    let mut plain = String::with_capacity(tex.len());
    let mut rest = tex;
    while let Some(start) = rest.find('\\') {
        plain.push_str(&rest[..start]);
        let from_run = &rest[start..];
        let after = from_run.trim_start_matches('\\');
        let written = from_run.len() - after.len();
        let meant = backslashes_meant(written, after.chars().next(), is_doubled);
        plain.push_str(&" ".repeat(written - meant));
        plain.push_str(&"\\".repeat(meant));
        rest = after;
    }
    plain + rest
}

/// How many backslashes TeX should see, for a run of `written` of them before the character `next`.
fn backslashes_meant(written: usize, next: Option<char>, is_doubled: bool) -> usize {
    let Some(next) = next else { return written };
    // Markdown needs `\*` to keep a star from starting emphasis. TeX has no use for it in any formula.
    if written == 1 && next == '*' {
        return 0;
    }
    if !is_doubled {
        return written;
    }
    // In TeX, `\\` ends a row. A space follows it, or a length such as `[2pt]`.
    let may_follow_row = next.is_whitespace() || next == '[';
    match written {
        // In a doubled formula, `\_` is only Markdown's escape for the `_` of a subscript.
        1 if next == '_' => 0,
        2 if !may_follow_row => 1,
        // A run of three or four is the `\\` that ends a row, with one of its backslashes doubled, or both.
        3 if next.is_whitespace() => 2,
        4 => 2,
        _ => written,
    }
}

/// Whether the formula doubles its backslashes: it has `\\{…\\}`, or `\\` before one of the `COMMANDS`.
/// Any other `\\` proves nothing, since it could be the end of a row.
fn is_doubled(tex: &str) -> bool {
    let mut has_opening_brace = false;
    for (at, _) in tex.match_indices(r"\\") {
        let after = &tex[at + 2..];
        let word = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if COMMANDS.contains(&word) || (has_opening_brace && after.starts_with('}')) {
            return true;
        }
        has_opening_brace |= after.starts_with('{');
    }
    false
}
