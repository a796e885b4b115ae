//! `yose audit`: how much of each page is computed or checked, and what was only typed.

use super::arguments::{Checks, Format};
use super::report::{judge, report};
use super::{Verdict, github, progress, terminal};
use crate::diagnostic::{Source, shortened};
use crate::essay::{Audit, Typed, TypedKind};
use crate::site::{Failure, Request, Site};

/// The characters of its line to quote on each side of a number.
const CONTEXT: usize = 30;
const LONGEST_QUOTED: usize = 60;

pub(super) fn audit(checks: &Checks, format: Format) -> Result<Verdict, Failure> {
    let request = Request { audits: true, ..checks.request(format == Format::Json) };
    let mut site = progress::build(&request, format)?;
    site.try_templates();
    if format == Format::Json {
        return report(&site, checks, format, "");
    }
    let mut lines = Vec::new();
    let (_, typed) = site.audit_totals();
    if format == Format::Github && typed > github::MOST_SHOWN {
        lines
            .push(format!("::notice::{typed} places are only typed. GitHub shows a few, and this step's log has all."));
    }
    for built in &site.pages {
        let Some(Audit { computed, typed }) = &built.page.audit else { continue };
        let counts = format!("{computed} computed, {} checked, {} only typed", built.page.claims, typed.len());
        lines.push(format!("{}: {counts}", built.source.path));
        for typed in typed {
            lines.push(match format {
                Format::Github => github::notice(&built.source.path, typed.start, typed.end, &sentence(typed)),
                _ => listed(&built.source, typed),
            });
        }
    }
    if !lines.is_empty() {
        terminal::print(&(lines.join("\n") + "\n"))?;
    }
    if judge(&site, checks) != Verdict::Fine {
        terminal::print(&totals(&site))?;
    }
    report(&site, checks, format, &format!("; {}", totals(&site)))
}

fn totals(site: &Site) -> String {
    let (computed, typed) = site.audit_totals();
    format!("{computed} computed, {typed} only typed")
}

fn sentence(typed: &Typed) -> String {
    let text = shortened(&typed.text, LONGEST_QUOTED);
    match typed.kind {
        TypedKind::Relation => format!("the relation `{text}` could not be read, and is not checked"),
        kind => format!("the {} `{text}` is only typed, and is not checked", kind.name()),
    }
}

fn listed(source: &Source, typed: &Typed) -> String {
    let (line, column) = typed.start;
    let text = shortened(&typed.text, LONGEST_QUOTED);
    format!("  {}:{line}:{column}: {} `{text}` in: {}", source.path, typed.kind.name(), context(source, typed))
}

/// The nearby part of its line, cut between words.
fn context(source: &Source, typed: &Typed) -> String {
    let text = &source.text;
    let start = text.floor_char_boundary(typed.span.start.saturating_sub(CONTEXT));
    let end = text.floor_char_boundary(typed.span.end + CONTEXT);
    let (before, after) = (&text[start..typed.span.start], &text[typed.span.end..end]);
    let before = match before.rsplit_once('\n') {
        Some((_, line)) => line.to_owned(),
        None if start == 0 => before.to_owned(),
        None => format!("…{}", before.split_once(' ').map_or(before, |(_, words)| words)),
    };
    let after = match after.split_once('\n') {
        Some((line, _)) => line.to_owned(),
        None if end == text.len() => after.to_owned(),
        None => format!("{}…", after.rsplit_once(' ').map_or(after, |(words, _)| words)),
    };
    format!("{before}{}{after}", source.quote(typed.span)).trim().replace(char::is_control, " ")
}
