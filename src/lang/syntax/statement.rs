//! The lines of a block or of a `*.game` file.

use super::ast::{Expr, Name};
use super::parse;
use super::token::{is_name_character, name_problem, starts_name};
use crate::diagnostic::{Diagnostic, Excerpt, Span, closest};
use crate::lang::Body;

/// Options whose value is the rest of the line, as it stands.
const RAW_OPTIONS: [&str; 4] = ["caption", "id", "alive", "label"];

#[derive(Debug)]
pub(crate) enum Statement {
    Option {
        name: String,
        span: Span,
        value: OptionValue,
    },
    Expect(Expr),
    Definition {
        name: Name,
        span: Span,
        body: Body,
    },
    Subject(Expr),
    /// A line of a Go diagram, as it stands.
    Diagram {
        text: String,
        start: usize,
    },
    /// A line that did not parse, and has been reported. It may have been meant as an `expect`.
    Broken {
        is_expect: bool,
    },
}

#[derive(Debug)]
pub(crate) enum OptionValue {
    Raw { text: String, start: usize },
    Parsed(Expr),
}

pub(crate) fn statements(text: Excerpt<'_>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let mut parsed = Vec::new();
    for (start, line) in logical_lines(text) {
        let line = Excerpt::new(&line, start).trim();
        if !line.text.is_empty() {
            parsed.push(statement(line, diagnostics).unwrap_or_else(|error| {
                diagnostics.push(error);
                Statement::Broken { is_expect: leading_word(line).0.text == "expect" }
            }));
        }
    }
    parsed
}

/// Joins lines while a bracket is open, and blanks out comments. Offsets are unchanged.
fn logical_lines(text: Excerpt<'_>) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut open = 0;
    for line in text.lines() {
        let (word, rest) = leading_word(line.trim());
        let is_raw =
            is_diagram(line.trim()) || (word.text.eq_ignore_ascii_case("caption") && rest.text.starts_with(':'));
        // No expression goes on with these words, so one lost bracket costs only its own line.
        if open == 0 || is_raw || word.text == "expect" {
            lines.push((line.start, String::new()));
            open = 0;
        }
        let code = if is_raw { line.text } else { without_comment(line.text, &mut open) };
        if let Some((_, joined)) = lines.last_mut() {
            joined.push_str(code);
            if code.len() < line.text.len() {
                joined.push_str(&" ".repeat(line.text.len() - code.len() - 1));
                joined.push('\n');
            }
        }
    }
    lines
}

/// The line up to any `#` outside quotes. It keeps count of the open brackets.
pub(crate) fn without_comment<'a>(line: &'a str, open: &mut usize) -> &'a str {
    let (mut closer, mut escaped) = (None, false);
    for (offset, c) in line.char_indices() {
        match (closer, c) {
            (Some(quote), _) if !escaped && (c == quote || c == '"') => closer = None,
            (Some(_), _) => {}
            (None, '"') => closer = Some('"'),
            (None, '“') => closer = Some('”'),
            (None, '#') => return &line[..offset],
            (None, '(' | '[' | '{') => *open += 1,
            (None, ')' | ']' | '}') => *open = open.saturating_sub(1),
            _ => {}
        }
        escaped = !escaped && c == '\\';
    }
    line
}

fn is_diagram(line: Excerpt<'_>) -> bool {
    ["$$", "[go]$$", "[go] $$"].iter().any(|start| line.text.starts_with(start))
        || ["[go]", "[/go]"].contains(&line.text)
}

/// The word that the text starts with, which may be empty, and the trimmed rest.
fn leading_word(text: Excerpt<'_>) -> (Excerpt<'_>, Excerpt<'_>) {
    let length = if text.text.starts_with(starts_name) {
        text.text.find(|c| !is_name_character(c)).unwrap_or(text.text.len())
    } else {
        0
    };
    (text.slice(0..length), text.skip(length).trim())
}

fn statement(line: Excerpt<'_>, diagnostics: &mut Vec<Diagnostic>) -> Result<Statement, Diagnostic> {
    let (word, rest) = leading_word(line);
    if is_diagram(line) {
        return Ok(Statement::Diagram { text: line.text.to_owned(), start: line.start });
    }
    if word.text == "expect" {
        return match rest.text.chars().next() {
            None => Err(Diagnostic::error("`expect` needs a condition").at(word.span())),
            Some(':') => {
                Err(Diagnostic::error("`expect` takes no colon").at(line.span()).help("write `expect CONDITION`"))
            }
            Some(_) => parse(rest).map(Statement::Expect),
        };
    }
    if !word.text.is_empty() && rest.text.starts_with(':') {
        return option(word, rest.skip(1).trim());
    }
    if let Some((parameters, body)) = definition_head(rest).filter(|_| !word.text.is_empty()) {
        check_name(word)?;
        // The name stays defined even if the rest is wrong, so that its uses are not errors too.
        let body = definition_body(parameters, body, line.span()).unwrap_or_else(|error| {
            diagnostics.push(error);
            Body::Broken
        });
        return Ok(Statement::Definition { name: word.text.into(), span: word.span(), body });
    }
    parse(line).map(Statement::Subject).map_err(|error| match closest(word.text, ["expect"]) {
        Some(_) => {
            Diagnostic::error(format!("unknown word `{}`", word.text)).at(word.span()).help("did you mean `expect`?")
        }
        None => error,
    })
}

fn option(name: Excerpt<'_>, value: Excerpt<'_>) -> Result<Statement, Diagnostic> {
    if value.text.is_empty() {
        return Err(Diagnostic::error(format!("the option `{}` has no value", name.text)).at(name.span()));
    }
    let value = if RAW_OPTIONS.contains(&name.text) {
        OptionValue::Raw { text: value.text.to_owned(), start: value.start }
    } else {
        let parsed =
            parse(value).map_err(|error| match closest(name.text, RAW_OPTIONS).filter(|_| name.text != "labels") {
                Some(_) => Diagnostic::error(format!("unknown option `{}`", name.text))
                    .at(name.span())
                    .suggest(name.text, RAW_OPTIONS),
                None => error,
            });
        OptionValue::Parsed(parsed?.into_value_of(name.text))
    };
    Ok(Statement::Option { name: name.text.to_owned(), span: name.span(), value })
}

/// Splits `(a, b) = body` or `= body`.
fn definition_head(mut rest: Excerpt<'_>) -> Option<(Option<Vec<Excerpt<'_>>>, Excerpt<'_>)> {
    let mut parameters = None;
    if rest.text.starts_with('(') {
        let parameters = parameters.insert(Vec::new());
        while !rest.text.starts_with(')') {
            let (word, after) = leading_word(rest.skip(1).trim());
            if !after.text.starts_with([',', ')']) {
                return None;
            }
            parameters.extend((!word.text.is_empty()).then_some(word));
            rest = after;
        }
        rest = rest.skip(1).trim();
    }
    (rest.text.starts_with('=') && !rest.text.starts_with("==")).then(|| (parameters, rest.skip(1).trim()))
}

fn definition_body(parameters: Option<Vec<Excerpt<'_>>>, body: Excerpt<'_>, line: Span) -> Result<Body, Diagnostic> {
    if body.text.is_empty() {
        return Err(Diagnostic::error("nothing follows the `=`")
            .at(line)
            .note("a line goes on only while a bracket is open"));
    }
    let Some(written) = parameters else { return parse(body).map(Body::Value) };
    let mut parameters: Vec<(Name, Span)> = Vec::new();
    for word in written {
        check_name(word)?;
        if parameters.iter().any(|(name, _)| &**name == word.text) {
            return Err(Diagnostic::error(format!("there are two parameters called `{}`", word.text)).at(word.span()));
        }
        parameters.push((word.text.into(), word.span()));
    }
    Ok(Body::Function { parameters, expr: parse(body)? })
}

fn check_name(word: Excerpt<'_>) -> Result<(), Diagnostic> {
    name_problem(word.text).map_or(Ok(()), |problem| Err(Diagnostic::error(problem).at(word.span())))
}
