//! TeX that needs no dollars around it: `\begin{align}…\end{align}`, and the definition of a macro.
//!
//! `text` starts with the backslash, and `before` is all that precedes it. An `Opening` says what starts there: a
//! formula, a faulty one or plain text. Its offsets count from the start of `text`.

use std::ops::Range;

use super::marks::{Marks, starts_line};
use super::opening::Opening;
use crate::diagnostic::Excerpt;
use crate::lang::{is_definer, is_math_environment, tex_tokens};

/// How deep environments of one name may nest. It bounds the search for the end of one that is never closed.
const DEEPEST_ENVIRONMENT: usize = 16;

/// The most braces that a definition may have open at the end of a line, for the same reason.
const MOST_OPEN_BRACES: usize = 32;

/// A `\begin{name}` or an `\end{name}`.
struct Edge<'t> {
    name: &'t str,
    /// Its length in bytes.
    length: usize,
}

impl<'t> Edge<'t> {
    /// The one that starts the text, if any. `command` is `begin` or `end`, and follows `backslashes`.
    fn read(text: &'t str, backslashes: &str, command: &str) -> Option<Self> {
        let inside = text.strip_prefix(backslashes)?.strip_prefix(command)?.trim_start().strip_prefix('{')?;
        let name_length = inside.find(|c: char| !c.is_ascii_alphabetic() && c != '*' && c != ' ')?;
        let after = inside[name_length..].strip_prefix('}')?;
        Some(Self { name: inside[..name_length].trim(), length: text.len() - after.len() })
    }
}

/// Reads an environment of mathematics. The formula includes the `\begin` and `\end`, except for the environments
/// `math` and `displaymath`.
pub(super) fn environment(before: &str, text: &str) -> Opening {
    // Some other site generators need each backslash typed twice, so an essay written for them has `\\begin`.
    let backslashes = if text.starts_with(r"\\") { r"\\" } else { r"\" };
    let Some(begin) = Edge::read(text, backslashes, "begin") else { return Opening::Text };
    if !is_math_environment(begin.name) {
        return Opening::Text;
    }
    match matching_end(text, backslashes, &begin) {
        Some(closing) => {
            // These two environments only stand for `$` and `$$`, so they are delimiters and no part of the formula.
            let is_delimiter = ["math", "displaymath"].contains(&begin.name);
            let content = if is_delimiter { begin.length..closing.start } else { 0..closing.end };
            Opening::Formula { content, end: closing.end, is_display: begin.name != "math" }
        }
        None if starts_line(before) => {
            let help = "end it with its `\\end`, before any blank line or code span";
            Opening::Faulty { length: begin.length, problem: "this environment is never closed", help }
        }
        None => Opening::Text,
    }
}

/// Where the `\end{name}` stands that closes the `begin` at the start of the text.
fn matching_end(text: &str, backslashes: &str, begin: &Edge<'_>) -> Option<Range<usize>> {
    let mut depth = 1;
    // The marks are the offsets of the unescaped backslashes, braces and dollars, up to a blank line.
    for at in Marks::starting_at(text, begin.length) {
        let edge_here = |command| Edge::read(&text[at..], backslashes, command);
        if edge_here("begin").is_some_and(|inner| inner.name == begin.name) {
            depth += 1;
        } else if let Some(end) = edge_here("end")
            && end.name == begin.name
        {
            depth -= 1;
            if depth == 0 {
                return Some(at..at + end.length);
            }
        }
        if depth > DEEPEST_ENVIRONMENT {
            break;
        }
    }
    None
}

/// A `\newcommand` or the like on lines of its own, as Pandoc allows. It runs until its braces are all closed.
pub(super) fn macro_definition(before: &str, text: &str) -> Option<Opening> {
    let name_start = "\\".len();
    let name_length = text[name_start..].find(|c: char| !c.is_ascii_alphabetic())?;
    let (command, rest) = text.split_at(name_start + name_length);
    // As in `\newcommand{\G}`, `\def\G` and `\newcommand*`.
    let has_arguments = rest.starts_with(['{', '\\', '*']);
    let is_definition = is_definer(command) && has_arguments && starts_line(before);
    if !is_definition {
        return None;
    }
    let end = definition_end(text)?;
    Some(Opening::Formula { content: 0..end, end, is_display: false })
}

/// The end of the first line that leaves no brace open. `None` if the braces do not balance before a blank line.
fn definition_end(text: &str) -> Option<usize> {
    let mut open_braces = 0usize;
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        for token in tex_tokens(Excerpt::new(line, 0)) {
            match token.text {
                "{" => open_braces += 1,
                "}" => open_braces = open_braces.checked_sub(1)?,
                _ => {}
            }
        }
        if open_braces == 0 {
            return Some(line_start + line.trim_end().len());
        }
        if line.trim().is_empty() || open_braces > MOST_OPEN_BRACES {
            break;
        }
        line_start += line.len();
    }
    None
}
