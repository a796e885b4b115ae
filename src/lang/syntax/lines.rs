//! Finds where each statement of a block or of a `*.game` file starts and ends.

use super::token::{is_name_character, starts_name};
use crate::diagnostic::Excerpt;
use crate::lang::options::{AnyOption, Syntax, find_option};

/// The options that the block being read accepts. Here an *option* is a setting, which is written as `name: value`.
pub(super) type Known<'k> = &'k [&'static AnyOption];

/// The text of one statement, which may take several lines of its file.
pub(super) struct LogicalLine {
    /// Its offset in the file.
    pub(super) start: usize,
    pub(super) text: String,
}

impl LogicalLine {
    /// Adds one line of the file, with its line break. `code` is the line up to its comment, or all of it if it has
    /// none. The comment becomes as many bytes of blank space.
    fn push(&mut self, line: &str, code: &str) {
        self.text.push_str(code);
        let comment_length = line.len() - code.len();
        if comment_length > 0 {
            // The comment runs to the end of the line, so its last byte stands for the line break.
            self.text.push_str(&" ".repeat(comment_length - 1));
            self.text.push('\n');
        }
    }
}

/// Joins lines while a bracket is open, and blanks out comments. Every byte keeps its offset.
pub(super) fn logical_lines(text: Excerpt<'_>, known: Known<'_>) -> Vec<LogicalLine> {
    let mut lines: Vec<LogicalLine> = Vec::new();
    let mut open_brackets = 0;
    for line in text.lines() {
        let (word, _) = leading_word(line.trim());
        // In these lines, `#` and brackets mean nothing.
        let is_raw = is_diagram(line.trim()) || is_markdown_option(line, known);
        // These start a statement even if a bracket is open, so that a missing bracket does not swallow them.
        let cannot_continue = is_raw || word.text == "expect";
        if open_brackets == 0 || cannot_continue {
            lines.push(LogicalLine { start: line.start, text: String::new() });
            open_brackets = 0;
        }
        let code = if is_raw { line.text } else { without_comment(line.text, &mut open_brackets) };
        if let Some(statement) = lines.last_mut() {
            statement.push(line.text, code);
        }
    }
    lines
}

/// Whether the line gives an option whose value is Markdown.
pub(crate) fn is_markdown_option(line: Excerpt<'_>, known: Known<'_>) -> bool {
    let (word, rest) = leading_word(line.trim());
    let option = find_option(known, word.text);
    rest.text.starts_with(':') && option.is_some_and(|option| option.takes.syntax() == Syntax::Markdown)
}

/// The line up to any `#` outside quotes. It adds the line's brackets to the count of those that are open.
pub(crate) fn without_comment<'a>(line: &'a str, open_brackets: &mut usize) -> &'a str {
    // Inside quotes, this is the mark that will close them. A straight `"` also closes an opening `“`.
    let mut closing_quote = None;
    let mut is_escaped = false;
    for (offset, c) in line.char_indices() {
        if let Some(quote) = closing_quote {
            if !is_escaped && (c == quote || c == '"') {
                closing_quote = None;
            }
        } else {
            match c {
                '"' => closing_quote = Some('"'),
                '“' => closing_quote = Some('”'),
                '#' => return &line[..offset],
                '(' | '[' | '{' => *open_brackets += 1,
                ')' | ']' | '}' => *open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
        }
        is_escaped = !is_escaped && c == '\\';
    }
    line
}

/// Whether the line is part of a Go diagram, or is one of the tags that forums put around one.
pub(super) fn is_diagram(line: Excerpt<'_>) -> bool {
    ["$$", "[go]$$", "[go] $$"].iter().any(|start| line.text.starts_with(start))
        || ["[go]", "[/go]"].contains(&line.text)
}

/// The word that the text starts with, which may be empty, and the trimmed rest.
pub(super) fn leading_word(text: Excerpt<'_>) -> (Excerpt<'_>, Excerpt<'_>) {
    let length = if text.text.starts_with(starts_name) {
        text.text.find(|c| !is_name_character(c)).unwrap_or(text.text.len())
    } else {
        0
    };
    (text.slice(0..length), text.skip(length).trim())
}
