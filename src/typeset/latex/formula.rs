//! An author's formula as LaTeX: its environments, its rows, and their numbers, tags and labels.
//!
//! A formula is split into *equations*. Each is an environment such as `align`, or else TeX that lies outside all such
//! environments. An equation of the second sort has `""` as its `environment`, unless it has several tags or labels.
//! Then it is split into rows, and treated as an `align` or a `gather`.
//!
//! `mathematics` and `text` convert tokens to LaTeX, while `text_of` gives them as they were typed.

use super::commands::{mathematics, text};
use super::text::label;
use crate::diagnostic::Excerpt;
use crate::lang::{Expanded, Macros};
use crate::typeset::cursor::text_of;
use crate::typeset::equations::{Equation, Row, Tag, equations, without_second_column_mark};

/// How the page numbered a display.
pub(crate) struct Numbers<'f> {
    /// The number of each row, if it has one.
    pub(crate) rows: &'f [Option<String>],
    /// All of its labels. One that is not typed in a row belongs to the first row that has a number.
    pub(crate) labels: &'f [String],
}

/// Removes the environments that only stand around a formula, by defining them as nothing and expanding them.
fn unwrapped(tex: &str) -> Expanded {
    let environments = r"\newenvironment{subequations}{}{}\newenvironment{displaymath}{}{}\newenvironment{math}{}{}";
    Macros::default().expand(Excerpt::new(&format!("{environments}{tex}"), 0)).unwrap_or_default()
}

/// A formula in a sentence, with its dollars. `tex` must be one that the page could typeset.
pub(crate) fn inline(tex: &str) -> String {
    let tex = unwrapped(tex);
    let tokens = tex.tokens();
    let mut latex = String::new();
    // It is split as a display is, so that any line breaks get an environment in which LaTeX allows them.
    let is_display = true;
    for equation in equations(&tokens, is_display) {
        let rows: Vec<String> = equation.rows.iter().map(|row| row_body(&equation, row)).collect();
        match equation.environment {
            "" | "equation" => latex += &rows.concat(),
            "gather" | "multline" => latex += &inner_environment("gathered", &rows.join("\\\\ ")),
            _ => latex += &inner_environment("aligned", &rows.join("\\\\ ")),
        }
    }
    // LaTeX allows `split` only in a display.
    let latex = latex.replace("\\begin{split}", "\\begin{aligned}").replace("\\end{split}", "\\end{aligned}");
    let latex = latex.replace('\n', " ");
    if latex.is_empty() { latex } else { format!("${latex}$") }
}

/// A displayed formula. LaTeX counts the equations itself, and is only told which rows have numbers.
pub(crate) fn display(tex: &str, numbers: &Numbers<'_>) -> String {
    let tex = unwrapped(tex);
    let tokens = tex.tokens();
    let is_display = true;
    let equations = equations(&tokens, is_display);
    // The labels that are typed in no row.
    let mut loose_labels = numbers.labels.to_vec();
    for row in equations.iter().flat_map(|equation| &equation.rows) {
        for (typed_label, _) in &row.labels {
            loose_labels.retain(|name| name != typed_label);
        }
    }
    // The page's numbers run on through the rows of all the equations.
    let mut row_numbers = numbers.rows.iter();
    let mut displays = Vec::new();
    for equation in &equations {
        let mut has_number = Vec::new();
        for _ in &equation.rows {
            has_number.push(matches!(row_numbers.next(), Some(Some(_))));
        }
        displays.push(displayed(equation, &has_number, &mut loose_labels));
    }
    displays.join("\n")
}

/// One equation in its environment. `has_number` says for each row whether the page gave it a number or a tag.
/// The first row that has one takes all the `loose_labels`, which were typed in no row.
fn displayed(equation: &Equation<'_>, has_number: &[bool], loose_labels: &mut Vec<String>) -> String {
    // A tag is written out, but a number must come from LaTeX. It gives one to every row that has neither `\tag` nor
    // `\notag`, unless the environment's name ends in a star.
    let is_numbered_by_latex = |place: usize| has_number[place] && equation.rows[place].tags.is_empty();
    let needs_numbering = (0..equation.rows.len()).any(is_numbered_by_latex);
    let mut body = String::new();
    for (place, row) in equation.rows.iter().enumerate() {
        body += &row_body(equation, row);
        if let Some(tag) = row.tags.first() {
            body += &tag_command(tag);
        } else if needs_numbering && !has_number[place] {
            body += " \\notag";
        }
        let mut labels: Vec<String> = row.labels.iter().map(|(name, _)| name.clone()).collect();
        if has_number[place] {
            labels.append(loose_labels);
        }
        body += &label_commands(&labels);
        let is_last_row = place + 1 == equation.rows.len();
        if !is_last_row {
            body += &line_break_after(row);
        }
    }
    let star = if needs_numbering { "" } else { "*" };
    let name = match equation.environment {
        "" => "equation",
        "eqnarray" => "align",
        other => other,
    };
    // Only the `alignat` environments have this argument, which is their number of columns.
    let columns =
        if equation.columns.is_empty() { String::new() } else { format!("{{{}}}", text_of(equation.columns)) };
    format!("\\begin{{{name}{star}}}{columns}\n{body}\n\\end{{{name}{star}}}")
}

/// The commands for a row's labels. amsmath takes only one `\label` in a row, so any others use `\alsolabel`, which the
/// paper's preamble defines.
fn label_commands(names: &[String]) -> String {
    let mut latex = String::new();
    for (index, name) in names.iter().enumerate() {
        let command = if index == 0 { "\\label" } else { "\\alsolabel" };
        latex += &format!(" {command}{{{}}}", label(name));
    }
    latex
}

fn line_break_after(row: &Row<'_>) -> String {
    match row.space_after {
        Some(space) => format!(" \\\\[{}]\n", text_of(space)),
        None => " \\\\\n".to_owned(),
    }
}

/// An environment inside a formula. The empty braces keep a `[` at the start of the body from being read as an option.
fn inner_environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}{{}}{body}\\end{{{name}}}")
}

/// The row's mathematics, without its tag and its labels.
fn row_body(equation: &Equation<'_>, row: &Row<'_>) -> String {
    if equation.environment == "eqnarray" {
        // It is written as `align`, which has one `&` where `eqnarray` has two.
        return mathematics(&without_second_column_mark(&row.body));
    }
    mathematics(&row.body)
}

/// A row's `\tag`. A page reads one such as `\tag{\ast}` as mathematics, for which LaTeX needs dollars.
fn tag_command(tag: &Tag<'_>) -> String {
    let typed = text_of(tag.text);
    let has_delimiters = typed.contains('$') || typed.contains("\\(");
    let is_mathematics = typed.contains(['\\', '^', '_']) && !has_delimiters;
    let words = if is_mathematics { format!("${}$", mathematics(tag.text)) } else { text(tag.text) };
    // A bare tag has no parentheses around it.
    let star = if tag.is_bare { "*" } else { "" };
    format!(" \\tag{star}{{{words}}}")
}
