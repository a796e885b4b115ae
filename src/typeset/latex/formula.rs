//! An author's formula, changed only where LaTeX is stricter than a browser's typesetter.

use super::symbols::symbol;
use super::text::{code, label};
use crate::diagnostic::Excerpt;
use crate::lang::{Expanded, Macros, with_game_spacing};
use crate::typeset::colour::latex_colour;
use crate::typeset::cursor::{Cursor, Tokens, text_of};
use crate::typeset::equations::{Equation, Row, Tag, equations, without_second_column_mark};
use crate::typeset::rewriter::TEXT_COMMANDS;

/// Stands for a piece of text while the mathematics around it is spaced.
const TEXT_MARK: char = '\u{fdd0}';

/// How the page numbered a display.
pub(crate) struct Numbers<'f> {
    /// One for each row.
    pub(crate) rows: &'f [Option<String>],
    /// All of its labels. One that is in no row belongs to the first number.
    pub(crate) labels: &'f [String],
}

/// Without the environments that only stand around a formula, as the page has it.
fn unwrapped(tex: &str) -> Expanded {
    let environments = r"\newenvironment{subequations}{}{}\newenvironment{displaymath}{}{}\newenvironment{math}{}{}";
    Macros::default().expand(Excerpt::new(&format!("{environments}{tex}"), 0)).unwrap_or_default()
}

/// With its dollars. `tex` is one that has been typeset.
pub(crate) fn inline(tex: &str) -> String {
    let tex = unwrapped(tex);
    let tokens = tex.tokens();
    let mut latex = String::new();
    for equation in equations(&tokens, true) {
        let rows: Vec<String> = equation.rows.iter().map(|row| row_body(&equation, row)).collect();
        match equation.environment {
            "" | "equation" => latex += &rows.concat(),
            "gather" | "multline" => latex += &environment("gathered", &rows.join("\\\\ ")),
            _ => latex += &environment("aligned", &rows.join("\\\\ ")),
        }
    }
    let latex = latex.replace("{split}", "{aligned}").replace('\n', " ");
    if latex.is_empty() { latex } else { format!("${latex}$") }
}

/// LaTeX counts the equations itself, and is told which rows have numbers.
pub(crate) fn display(tex: &str, numbers: &Numbers<'_>) -> String {
    let tex = unwrapped(tex);
    let tokens = tex.tokens();
    let equations = equations(&tokens, true);
    let mut loose_labels = numbers.labels.to_vec();
    for row in equations.iter().flat_map(|equation| &equation.rows) {
        loose_labels.retain(|name| row.labels.iter().all(|(own, _)| own != name));
    }
    let mut row_numbers = numbers.rows.iter();
    let mut displays = Vec::new();
    for equation in &equations {
        let has_number: Vec<bool> =
            equation.rows.iter().map(|_| row_numbers.next().is_some_and(Option::is_some)).collect();
        displays.push(displayed(equation, &has_number, &mut loose_labels));
    }
    displays.join("\n")
}

fn displayed(equation: &Equation<'_>, has_number: &[bool], loose_labels: &mut Vec<String>) -> String {
    let is_counted = equation.rows.iter().zip(has_number).any(|(row, &has_number)| has_number && row.tags.is_empty());
    let mut body = String::new();
    for (place, row) in equation.rows.iter().enumerate() {
        body += &row_body(equation, row);
        match row.tags.first() {
            Some(tag) => body += &tag_command(tag),
            None if is_counted && !has_number[place] => body += " \\notag",
            None => {}
        }
        let mut labels: Vec<String> = row.labels.iter().map(|(name, _)| name.clone()).collect();
        if has_number[place] {
            labels.append(loose_labels);
        }
        // amsmath takes only one `\label` in a row.
        for (index, name) in labels.iter().enumerate() {
            body += &format!(" \\{}{{{}}}", if index == 0 { "label" } else { "alsolabel" }, label(name));
        }
        if place + 1 < equation.rows.len() {
            body += &row.space_after.map_or(" \\\\\n".to_owned(), |space| format!(" \\\\[{}]\n", text_of(space)));
        }
    }
    let star = if is_counted { "" } else { "*" };
    let name = match equation.environment {
        "" => "equation",
        "eqnarray" => "align",
        other => other,
    };
    let columns =
        if equation.columns.is_empty() { String::new() } else { format!("{{{}}}", text_of(equation.columns)) };
    format!("\\begin{{{name}{star}}}{columns}\n{body}\n\\end{{{name}{star}}}")
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}{{}}{body}\\end{{{name}}}")
}

fn row_body(equation: &Equation<'_>, row: &Row<'_>) -> String {
    if equation.environment == "eqnarray" {
        return mathematics(&without_second_column_mark(&row.body));
    }
    mathematics(&row.body)
}

/// MathJax takes `\tag{\ast}` for mathematics.
fn tag_command(tag: &Tag<'_>) -> String {
    let typed = text_of(tag.text);
    let is_mathematics = typed.contains(['\\', '^', '_']) && !typed.contains('$') && !typed.contains("\\(");
    let words = if is_mathematics { format!("${}$", mathematics(tag.text)) } else { text(tag.text) };
    format!(" \\tag{}{{{words}}}", if tag.is_bare { "*" } else { "" })
}

/// It has no blank line, which would end the paragraph.
fn mathematics(tokens: Tokens<'_>) -> String {
    let mut outline = String::new();
    let mut texts = Vec::new();
    let mut cursor = Cursor::new(tokens);
    while let Some(token) = cursor.next() {
        if let Some(words) = text_command(token.text, &mut cursor) {
            outline.push(TEXT_MARK);
            texts.push(words);
        } else if let Some(command) = command(token.text, &mut cursor) {
            outline += &command;
        } else if !token.text.starts_with(['%', TEXT_MARK]) {
            outline += token.text;
        }
    }
    let mut texts = texts.into_iter();
    let mut latex = String::new();
    for c in with_game_spacing(&outline).chars() {
        match symbol(c) {
            Some(command) => latex += &format!("{command} "),
            None if c == TEXT_MARK => latex += &texts.next().unwrap_or_default(),
            None if c.is_ascii() => latex.push(c),
            None if c.is_whitespace() => latex.push(' '),
            None => latex += &format!("\\text{{{c}}}"),
        }
    }
    let lines: Vec<&str> = latex.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // Trimming must not turn a final `\ ` into a lone backslash.
    lines.join(" \n") + if lines.last().is_some_and(|last| last.ends_with('\\')) { " " } else { "" }
}

/// The whole of a command whose last argument is text.
fn text_command(name: &str, cursor: &mut Cursor<'_>) -> Option<String> {
    let others = ["\\mbox", "\\hbox", "\\fbox", "\\textnormal", "\\textup", "\\intertext", "\\llap", "\\rlap"];
    let opening = match name {
        "\\colorbox" => format!("{name}{}", colour(cursor)),
        "\\fcolorbox" => format!("{name}{}{}", colour(cursor), colour(cursor)),
        "\\raisebox" => format!("{name}{{{}}}", cursor.length()?),
        "\\verb" | "\\url" => return Some(format!("\\texttt{{{}}}", code(&verbatim(name, cursor)))),
        _ if TEXT_COMMANDS.contains(&name) || others.contains(&name) => name.to_owned(),
        _ => return None,
    };
    Some(format!("{opening}{{{}}}", text(cursor.argument())))
}

fn verbatim(name: &str, cursor: &mut Cursor<'_>) -> String {
    if name == "\\verb" { cursor.verbatim() } else { cursor.argument_text() }
}

/// A command with arguments that LaTeX wants text_of otherwise.
fn command(name: &str, cursor: &mut Cursor<'_>) -> Option<String> {
    Some(match name {
        "\\color" | "\\textcolor" => format!("{name}{}", colour(cursor)),
        "\\ref" | "\\eqref" => format!("{name}{{{}}}", label(&cursor.argument_text())),
        "\\kern" | "\\mkern" | "\\hskip" | "\\mskip" | "\\hspace" | "\\mspace" => {
            format!("\\hspace{{{}}}", cursor.length()?)
        }
        "\\above" => format!("\\above{} ", cursor.length()?),
        "\\hdashline" => "\\hline ".to_owned(),
        // Its sizes are for text alone.
        "\\sixptsize" => String::new(),
        _ => return None,
    })
}

fn colour(cursor: &mut Cursor<'_>) -> String {
    let model = text_of(cursor.optional_argument().unwrap_or_default());
    latex_colour(&model, &cursor.argument_text())
}

fn text(tokens: Tokens<'_>) -> String {
    let mut latex = String::new();
    let mut cursor = Cursor::new(tokens);
    while let Some(token) = cursor.next() {
        let closer = if token.text == "$" { "$" } else { "\\)" };
        if ["$", "\\("].contains(&token.text)
            && let Some(formula) = cursor.until(closer)
        {
            latex += &format!("\\({}\\)", mathematics(formula));
        } else if let Some(command) = command(token.text, &mut cursor) {
            latex += &command;
        } else if token.text.starts_with('\\') || ["{", "}", "~", "-", "`", "'"].contains(&token.text) {
            latex += token.text;
        } else if !token.text.starts_with('%') {
            latex += &super::text::text(token.text);
        }
    }
    latex
}
