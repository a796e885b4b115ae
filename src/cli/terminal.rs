//! What a person reads: diagnostics in a compiler's style, in colour where the terminal takes it.

use std::io::{ErrorKind, Write};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Finding, Source, Span, counted, most_urgent};
use crate::lang::Answer;
use crate::site::Failure;

/// The most diagnostics that one run prints. The rest are only counted.
const MOST_REPORTED: usize = 100;

/// The most bytes of a line that are quoted on each side of a diagnostic's span. A terminal shows fewer still.
const MOST_CONTEXT: usize = 500;
/// The most bytes of the span itself.
const MOST_UNDERLINED: usize = 5_000;

/// Writes a line to standard output. Gives false if its reader has gone, as `head` does when it has enough.
pub(super) fn print(line: &str) -> Result<bool, Failure> {
    match writeln!(std::io::stdout(), "{line}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format!("cannot write to standard output: {error}"))),
    }
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub(super) fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// `first_line` is the number of the source's first line.
pub(super) fn report(finding: &Finding, first_line: usize) {
    say(&(render(finding, first_line) + "\n"));
}

/// Reports as many findings as a person can use, and counts the rest. No warning displaces an error.
pub(super) fn report_all(findings: &[Finding], first_line: usize) {
    let shown = most_urgent(findings, MOST_REPORTED);
    for finding in &shown {
        report(finding, first_line);
    }
    if shown.len() < findings.len() {
        say(&format!("note: {} not shown\n", counted(findings.len() - shown.len(), "more diagnostic")));
    }
}

/// In colour, which [`say`] removes where it is not wanted.
pub(super) fn render(finding: &Finding, first_line: usize) -> String {
    let Finding { source, diagnostic, .. } = finding;
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    if let Some(span) = diagnostic.span {
        group = with_quotation(group, source, span, diagnostic.label.as_deref(), first_line);
    } else if !source.path.is_empty() {
        group = group.element(Origin::path(&source.path));
    }
    for note in &diagnostic.notes {
        group = group.element(Level::NOTE.message(note));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(help));
    }
    Renderer::styled().render(&[group])
}

/// Adds the place of a span, and its lines with the span underlined.
fn with_quotation<'s>(
    group: Group<'s>,
    source: &'s Source,
    span: Span,
    label: Option<&'s str>,
    first_line: usize,
) -> Group<'s> {
    let text = &source.text;
    let start = text.floor_char_boundary(span.start);
    let end = text.floor_char_boundary(span.end.clamp(start, start + MOST_UNDERLINED));
    let from = start_of_quotation(text, start);
    let to = end_of_quotation(text, end);

    let (line, column) = source.position(start);
    let line = first_line + line - 1;
    let mark = AnnotationKind::Primary.span(start - from..end - from).label(label);
    let snippet = Snippet::source(&text[from..to]).line_start(line).annotation(mark);
    let has_start_of_line = from == 0 || text[..from].ends_with('\n');
    if has_start_of_line {
        return group.element(snippet.path(&source.path));
    }
    // The snippet would count the column from its own start.
    group.element(Origin::path(&source.path).line(line).char_column(column)).element(snippet)
}

/// The start of this offset's line, unless that is too far back.
fn start_of_quotation(text: &str, offset: usize) -> usize {
    let earliest = text.floor_char_boundary(offset.saturating_sub(MOST_CONTEXT));
    match text[earliest..offset].rfind('\n') {
        Some(newline) => earliest + newline + 1,
        None => earliest,
    }
}

/// The end of this offset's line, unless that is too far on.
fn end_of_quotation(text: &str, offset: usize) -> usize {
    let latest = text.floor_char_boundary(offset + MOST_CONTEXT);
    match text[offset..latest].find('\n') {
        Some(newline) => offset + newline,
        None => latest,
    }
}

/// Reports an answer's diagnostics and counterexample, and gives its value.
pub(super) fn report_answer(line: &Arc<Source>, number: usize, answer: Answer) -> Option<String> {
    let findings: Vec<Finding> = answer.diagnostics.into_iter().map(|found| Finding::new(line, found)).collect();
    report_all(&findings, number);
    if let Some(counterexample) = answer.counterexample {
        say(&format!("note: first counterexample: {counterexample}"));
    }
    answer.printed
}
