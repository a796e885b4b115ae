//! A comparison as Markdown, for a pull request. Authors' text stands only in code spans.

use std::fmt::Write;

use super::change::{Change, Difference};
use super::comparison::{Comparison, Section, tally, weakenings};
use crate::diagnostic::{counted, shortened};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;
/// For one figure.
const MOST_FACTS: usize = 24;

impl Comparison<'_> {
    pub(crate) fn markdown(&self) -> String {
        let sections = self.sections();
        let mut text = format!("## Figures and claims since {}\n\n", code(&self.base));
        text.extend(self.cautions().iter().map(|caution| format!("> **{caution}**\n\n")));
        let _ = writeln!(text, "{}", tally(&sections));
        let weakened = weakenings(&sections);
        if !weakened.is_empty() {
            let _ = write!(text, "\n### ⚠ {}\n\n", counted(weakened.len(), "weakened check"));
        }
        for (name, figure, (words, check)) in weakened {
            let figure = figure.map(|key| format!(", figure {}", code(key))).unwrap_or_default();
            let _ = writeln!(text, "- {}{figure}: {words}, {}", code(name), code(&check));
        }
        text.extend(sections.iter().map(section));
        if text.len() > MAX_BYTES {
            let end = text[..text.floor_char_boundary(MAX_BYTES)].rfind('\n').unwrap_or_default();
            let left_out = counted(text[end + 1..].lines().count(), "more line");
            text.replace_range(
                end..,
                &format!("\n\n**{left_out} would not fit in a comment.** `--html` writes everything."),
            );
        }
        text.trim_end().to_owned()
    }
}

fn section(section: &Section<'_>) -> String {
    let mut text = format!("\n### {}\n\n", code(section.name));
    if let Some((words, names)) = &section.remark {
        let names: Vec<String> = names.iter().map(|name| format!(" {}", code(name))).collect();
        let _ = write!(text, "{words}{}.\n\n", names.join(","));
    }
    text.extend(section.changes.iter().map(|&change| item(change)));
    text
}

fn item(change: Change<'_>) -> String {
    let noun = if change.is_figure() { "Figure" } else { "Claim" };
    let mut text = format!("- {noun} {} {}", code(change.latest().0.text()), change.verb());
    if let Change::Both((old, _), (new, _)) = change
        && old != new
    {
        let _ = write!(text, " (it was {})", code(old.text()));
    }
    let fact = |Difference { field, old, new }: &Difference<'_>| match (old.map(code), new.map(code), change) {
        (Some(old), Some(new), _) => format!("{field} {old} → {new}"),
        (Some(old), None, Change::Both(..)) => format!("{field} {old} removed"),
        (None, Some(new), Change::Both(..)) => format!("{field} {new} added"),
        (old, new, _) => format!("{field} {}", old.or(new).unwrap_or_default()),
    };
    let all: Vec<String> = change.facts().iter().chain(&change.expects()).map(fact).collect();
    let more = (all.len() > MOST_FACTS).then(|| format!("and {} more", all.len() - MOST_FACTS));
    let facts: Vec<String> = all.into_iter().take(MOST_FACTS).chain(more).collect();
    match change {
        _ if facts.is_empty() => text + "\n",
        Change::Both(..) if change.is_figure() => format!("{text}:\n  - {}\n", facts.join("\n  - ")),
        _ => format!("{text}: {}\n", facts.join("; ")),
    }
}

/// A code span whose fence is longer than any run of backticks in it.
fn code(text: &str) -> String {
    let text = shortened(&text.replace(char::is_control, " "), 400);
    let fence = "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or_default());
    let pad = if text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
