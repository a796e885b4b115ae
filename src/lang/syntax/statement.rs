//! The statements of a block or of a `*.game` file: options, checks, definitions, and the subjects of figures.

use super::ast::{Expr, Kind, Name};
use super::body::Body;
use super::lines::{Known, is_diagram, leading_word, logical_lines};
use super::parse;
use super::token::name_problem;
use crate::diagnostic::{Diagnostic, Excerpt, Span, closest};
use crate::lang::options::{AnyOption, Syntax, find_option, offer_options};

#[derive(Debug)]
pub(crate) enum Statement {
    /// `name: value`.
    Option {
        option: &'static AnyOption,
        /// The place of its name.
        span: Span,
        value: OptionValue,
    },
    /// `expect CONDITION`.
    Expect(Expr),
    /// `name = …` or `name(a, b) = …`.
    Definition { name: Name, span: Span, body: Body },
    /// An expression by itself, which is something for the figure to draw.
    Subject(Expr),
    /// A line of a Go diagram, as it stands, with its offset in the file.
    Diagram { text: String, start: usize },
    /// A line that did not parse, and has been reported. It may have been meant as an `expect`.
    Broken { is_expect: bool },
}

#[derive(Debug)]
pub(crate) enum OptionValue {
    /// Text that is no expression, with its offset in the file.
    Raw {
        text: String,
        start: usize,
    },
    Parsed(Expr),
}

/// Reads every line, and reports those that it cannot. `known` lists the options that may stand among them.
pub(crate) fn statements(text: Excerpt<'_>, known: Known<'_>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let mut parsed = Vec::new();
    // A logical line may run over several lines of the file, as it does while a bracket is open.
    for line in logical_lines(text, known) {
        let line = Excerpt::new(&line.text, line.start).trim();
        if line.text.is_empty() {
            continue;
        }
        match statement(line, known, diagnostics) {
            Ok(statement) => parsed.push(statement),
            Err(error) => {
                diagnostics.push(error);
                let (word, _) = leading_word(line);
                parsed.push(Statement::Broken { is_expect: word.text.eq_ignore_ascii_case("expect") });
            }
        }
    }
    parsed
}

/// Reads one statement. A definition with a faulty body still gives a statement, and its error goes to `diagnostics`.
fn statement(line: Excerpt<'_>, known: Known<'_>, diagnostics: &mut Vec<Diagnostic>) -> Result<Statement, Diagnostic> {
    let (word, rest) = leading_word(line);
    if is_diagram(line) {
        return Ok(Statement::Diagram { text: line.text.to_owned(), start: line.start });
    }
    if is_expect(line) {
        return match rest.text.chars().next() {
            None => Err(Diagnostic::error("`expect` needs a condition").at(word.span())),
            Some(':') => {
                Err(Diagnostic::error("`expect` takes no colon").at(line.span()).help("write `expect CONDITION`"))
            }
            Some(_) => parse(rest).map(Statement::Expect),
        };
    }
    if !word.text.is_empty() && rest.text.starts_with(':') {
        return option(word, rest.skip(1).trim(), known);
    }
    if !word.text.is_empty()
        && let Some(written) = split_definition(rest)
    {
        check_name(word)?;
        // The name stays defined even if the rest is wrong, so that its uses are not errors too.
        let body = definition_body(written, line.span()).unwrap_or_else(|error| {
            diagnostics.push(error);
            Body::Broken
        });
        return Ok(Statement::Definition { name: word.text.into(), span: word.span(), body });
    }
    match parse(line) {
        Ok(subject) => Ok(Statement::Subject(subject)),
        // The first word is within a few edits of `expect`.
        Err(_) if closest(word.text, ["expect"]).is_some() => {
            let error = Diagnostic::error(format!("unknown word `{}`", word.text));
            Err(error.at(word.span()).help("did you mean `expect`?"))
        }
        Err(error) => Err(error),
    }
}

/// Whether the line is a check. A line that starts with `expect` always is. A line that starts with `Expect` or
/// `EXPECT` is a check too, unless it uses that word as a name, as `Expect = 1` and `Expect + 1` do.
fn is_expect(line: Excerpt<'_>) -> bool {
    let (word, rest) = leading_word(line);
    if word.text == "expect" {
        return true;
    }
    if !word.text.eq_ignore_ascii_case("expect") || split_definition(rest).is_some() {
        return false;
    }
    // The first word is now one such as `Expect`, which can be a name only if the whole line is an expression.
    let Ok(whole_line) = parse(line) else { return true };
    // `Expect -G == G` reads as a comparison of a difference, and is a check all the same.
    if has_claim_form(&whole_line) {
        return true;
    }
    // `Expect (G > 0)` reads as a call, and is a check too.
    let has_space_after_word = rest.start > word.span().end;
    let is_spaced_bracket = has_space_after_word && rest.text.starts_with('(');
    is_spaced_bracket && parse(rest).is_ok_and(|rest| has_claim_form(&rest))
}

/// Whether the expression's form alone shows that its value is a truth value.
fn has_claim_form(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Parentheses(inner) => has_claim_form(inner),
        kind => matches!(kind, Kind::Compare(..) | Kind::Is(_) | Kind::As(..) | Kind::And(_) | Kind::Or(_)),
    }
}

/// Reads the statement `name: value`.
fn option(name: Excerpt<'_>, value: Excerpt<'_>, known: Known<'_>) -> Result<Statement, Diagnostic> {
    let Some(option) = find_option(known, name.text) else {
        let error = Diagnostic::error(format!("unknown option `{}`", name.text)).at(name.span());
        return Err(match known {
            [] => error.note("a shared file has no options"),
            _ => offer_options(error, known, name.text),
        });
    };
    if value.text.is_empty() {
        let error = Diagnostic::error(format!("the option `{}` has no value", name.text));
        return Err(error.at(name.span()).note(option.described()));
    }
    let value = match option.takes.syntax() {
        Syntax::Text | Syntax::Markdown => OptionValue::Raw { text: value.text.to_owned(), start: value.start },
        // `into_value_of` reads a bare name as one of the option's own words if it can, as in `first: left`.
        Syntax::Expression | Syntax::Interval => OptionValue::Parsed(parse(value)?.into_value_of(option.name)),
    };
    Ok(Statement::Option { option, span: name.span(), value })
}

/// What follows the name in a definition.
struct WrittenDefinition<'t> {
    /// `None` unless it defines a function.
    parameters: Option<Vec<Excerpt<'t>>>,
    body: Excerpt<'t>,
}

/// Splits `(a, b) = body` or `= body`. `None` if the text is neither.
fn split_definition(mut rest: Excerpt<'_>) -> Option<WrittenDefinition<'_>> {
    let mut parameters = None;
    if rest.text.starts_with('(') {
        let mut names = Vec::new();
        while !rest.text.starts_with(')') {
            // The character that is skipped is the `(` or a comma.
            let (word, after) = leading_word(rest.skip(1).trim());
            if !after.text.starts_with([',', ')']) {
                return None;
            }
            if !word.text.is_empty() {
                names.push(word);
            }
            rest = after;
        }
        parameters = Some(names);
        rest = rest.skip(1).trim();
    }
    let has_single_equals = rest.text.starts_with('=') && !rest.text.starts_with("==");
    if !has_single_equals {
        return None;
    }
    Some(WrittenDefinition { parameters, body: rest.skip(1).trim() })
}

/// Checks a definition's parameters, and parses what follows its `=`.
fn definition_body(written: WrittenDefinition<'_>, line: Span) -> Result<Body, Diagnostic> {
    let body = written.body;
    if body.text.is_empty() {
        return Err(Diagnostic::error("nothing follows the `=`")
            .at(line)
            .note("a line goes on only while a bracket is open"));
    }
    let Some(words) = written.parameters else { return parse(body).map(Body::Value) };
    let mut parameters: Vec<(Name, Span)> = Vec::new();
    for word in words {
        check_name(word)?;
        if parameters.iter().any(|(name, _)| &**name == word.text) {
            return Err(Diagnostic::error(format!("there are two parameters called `{}`", word.text)).at(word.span()));
        }
        parameters.push((word.text.into(), word.span()));
    }
    Ok(Body::Function { parameters, expr: parse(body)? })
}

fn check_name(word: Excerpt<'_>) -> Result<(), Diagnostic> {
    match name_problem(word.text) {
        Some(problem) => Err(Diagnostic::error(problem).at(word.span())),
        None => Ok(()),
    }
}
