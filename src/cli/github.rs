//! A diagnostic as a workflow command, which GitHub shows at its line of a pull request.

use std::path::Path;

use crate::diagnostic::Finding;

pub(super) fn annotation(Finding { source, diagnostic }: &Finding) -> String {
    let mut properties =
        Vec::from_iter((!source.path.is_empty()).then(|| format!("file={}", property(&from_workspace(&source.path)))));
    if let Some(span) = diagnostic.span {
        let [(line, column), (end_line, end_column)] = [span.start, span.end].map(|offset| source.position(offset));
        properties.push(format!("line={line},endLine={end_line}"));
        // GitHub takes columns only within one line, and includes the last.
        properties
            .extend((line == end_line).then(|| format!("col={column},endColumn={}", (end_column - 1).max(column))));
    }
    let notes = diagnostic.notes.iter().map(|note| format!("note: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    let lines: Vec<String> =
        [diagnostic.message.clone()].into_iter().chain(diagnostic.label.clone()).chain(notes).chain(help).collect();
    format!("::{} {}::{}", diagnostic.severity.name(), properties.join(","), message(&lines.join("\n")))
}

/// Annotations are placed from the top of the checkout, wherever the command was run.
fn from_workspace(path: &str) -> String {
    let inside = std::env::var_os("GITHUB_WORKSPACE").and_then(|workspace| {
        let (workspace, here) = (Path::new(&workspace).canonicalize().ok()?, Path::new(".").canonicalize().ok()?);
        let file = here.join(path);
        let file = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
        Some(file.strip_prefix(workspace).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    });
    inside.unwrap_or_else(|| path.to_owned())
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
