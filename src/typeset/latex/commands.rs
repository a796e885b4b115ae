//! The inside of an author's formula as LaTeX. It is changed only where LaTeX is stricter than yose's web pages.

use super::symbols::symbol;
use super::text::{code as escaped_code, label as escaped_label, text as escaped_text};
use crate::lang::with_game_spacing;
use crate::typeset::colour::latex_colour;
use crate::typeset::cursor::{Cursor, Tokens, text_of};
use crate::typeset::rewriter::TEXT_COMMANDS;

/// Stands for a piece of text while the mathematics around it is changed. It is a Unicode noncharacter.
const TEXT_MARK: char = '\u{fdd0}';

/// The commands whose one argument is text, other than those in `TEXT_COMMANDS`.
const OTHER_TEXT_COMMANDS: [&str; 8] =
    ["\\mbox", "\\hbox", "\\fbox", "\\textnormal", "\\textup", "\\intertext", "\\llap", "\\rlap"];

/// The characters that mean in an author's text just what they mean to LaTeX.
const KEPT_IN_TEXT: [&str; 6] = ["{", "}", "~", "-", "`", "'"];

/// Tokens that are mathematics, as LaTeX.
pub(super) fn mathematics(tokens: Tokens<'_>) -> String {
    // Games such as `{4 | 0}` get their own spacing, which must not reach into any text. So the texts are set aside.
    // The *outline* is the formula with a `TEXT_MARK` in place of each.
    let mut outline = String::new();
    let mut texts = Vec::new();
    let mut cursor = Cursor::new(tokens);
    while let Some(token) = cursor.next() {
        if let Some(text) = text_command(token.text, &mut cursor) {
            outline.push(TEXT_MARK);
            texts.push(text);
        } else if let Some(command) = respelt_command(token.text, &mut cursor) {
            outline += &command;
        } else if !token.text.starts_with(['%', TEXT_MARK]) {
            // Whatever is left is kept, except a comment, or a typed `TEXT_MARK` that would pass for one of the texts.
            outline += token.text;
        }
    }
    let spaced = with_game_spacing(&outline);
    without_blank_lines(&filled_in(&spaced, texts))
}

/// Puts the texts back in place of their marks, and spells each character beyond ASCII as LaTeX does.
fn filled_in(outline: &str, texts: Vec<String>) -> String {
    let mut texts = texts.into_iter();
    let mut latex = String::new();
    for c in outline.chars() {
        match symbol(c) {
            Some(command) => latex += &format!("{command} "),
            None if c == TEXT_MARK => latex += &texts.next().unwrap_or_default(),
            None if c.is_ascii() => latex.push(c),
            None if c.is_whitespace() => latex.push(' '),
            None => latex += &format!("\\text{{{c}}}"),
        }
    }
    latex
}

/// Trims each line, and drops the blank ones, which would end the paragraph.
fn without_blank_lines(latex: &str) -> String {
    let lines: Vec<&str> = latex.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut joined = lines.join(" \n");
    // Trimming must not turn a final `\ ` into a lone backslash.
    if joined.ends_with('\\') {
        joined.push(' ');
    }
    joined
}

/// If `name` is a command whose last argument is text, reads its arguments and gives the whole as LaTeX.
///
/// `None` means that nothing was read. That is so for any other command, and for a `\raisebox` with no valid length.
fn text_command(name: &str, cursor: &mut Cursor<'_>) -> Option<String> {
    let opening = match name {
        "\\colorbox" => format!("{name}{}", read_colour(cursor)),
        "\\fcolorbox" => format!("{name}{}{}", read_colour(cursor), read_colour(cursor)),
        "\\raisebox" => format!("{name}{{{}}}", cursor.read_length()?),
        "\\verb" => return Some(typewritten(&cursor.verbatim())),
        "\\url" => return Some(typewritten(&cursor.argument_text())),
        _ if TEXT_COMMANDS.contains(&name) || OTHER_TEXT_COMMANDS.contains(&name) => name.to_owned(),
        _ => return None,
    };
    Some(format!("{opening}{{{}}}", text(cursor.argument())))
}

fn typewritten(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped_code(text))
}

/// If LaTeX spells the command `name` or its arguments differently from a web page, reads them and gives that spelling.
///
/// `None` means that nothing was read, and the command stays as it was typed. That is so for any other command, and
/// for a command such as `\kern` that is not followed by a valid length.
fn respelt_command(name: &str, cursor: &mut Cursor<'_>) -> Option<String> {
    Some(match name {
        "\\color" | "\\textcolor" => format!("{name}{}", read_colour(cursor)),
        "\\ref" | "\\eqref" => format!("{name}{{{}}}", escaped_label(&cursor.argument_text())),
        "\\kern" | "\\mkern" | "\\hskip" | "\\mskip" | "\\hspace" | "\\mspace" => {
            format!("\\hspace{{{}}}", cursor.read_length()?)
        }
        "\\above" => format!("\\above{} ", cursor.read_length()?),
        // LaTeX has no dashed rule without a package.
        "\\hdashline" => "\\hline ".to_owned(),
        // LaTeX lacks this size, and would ignore any size in mathematics.
        "\\sixptsize" => String::new(),
        _ => return None,
    })
}

/// Reads the arguments that give a colour, and spells them for xcolor.
fn read_colour(cursor: &mut Cursor<'_>) -> String {
    let model = text_of(cursor.optional_argument().unwrap_or_default());
    latex_colour(&model, &cursor.argument_text())
}

/// Tokens that are text inside a formula, as LaTeX. They may have mathematics inside them again.
pub(super) fn text(tokens: Tokens<'_>) -> String {
    let mut latex = String::new();
    let mut cursor = Cursor::new(tokens);
    while let Some(token) = cursor.next() {
        let inner_formula = match token.text {
            "$" => cursor.until("$"),
            "\\(" => cursor.until("\\)"),
            _ => None,
        };
        if let Some(formula) = inner_formula {
            latex += &format!("\\({}\\)", mathematics(formula));
        } else if let Some(command) = respelt_command(token.text, &mut cursor) {
            latex += &command;
        } else if token.text.starts_with('\\') || KEPT_IN_TEXT.contains(&token.text) {
            latex += token.text;
        } else if !token.text.starts_with('%') {
            // Whatever is left is escaped, except a comment, which is dropped.
            latex += &escaped_text(token.text);
        }
    }
    latex
}
