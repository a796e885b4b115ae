//! `yose audit`: how much of each page is computed or checked, and what was only typed.
//!
//! A number, a game, a relation or a claim is "only typed" if the author wrote it in a form that nothing checks.

use super::arguments::{Checks, Format};
use super::nearby::{words_after, words_before};
use super::report::{judge, report};
use super::{Verdict, github, progress, terminal};
use crate::diagnostic::{Source, shortened};
use crate::essay::{Typed, TypedKind};
use crate::site::{Failure, Request, Site};

/// The bytes of its line to quote on each side of what was typed.
const CONTEXT_BYTES: usize = 30;
/// The most characters quoted of what was typed.
const LONGEST_QUOTED: usize = 60;

pub(super) fn audit(checks: &Checks, format: Format) -> Result<Verdict, Failure> {
    let request = Request { audits: true, keeps_entries: format == Format::Json, ..checks.request() };
    let mut site = progress::build(&request, format)?;
    // No page is written, but an error in a template is still a finding.
    site.try_templates();
    if format == Format::Json {
        // `report` usually finishes with a summary line, and appends `summary_ending` to it. In JSON there is no such
        // line, only one document that holds the whole audit.
        let summary_ending = "";
        return report(&site, checks, format, summary_ending);
    }
    let lines = listing(&site, format);
    if !lines.is_empty() {
        terminal::print(&(lines.join("\n") + "\n"))?;
    }
    // `report` prints `summary_ending` only if the site passes. A site that fails gets its totals here instead.
    if judge(&site, checks) != Verdict::Fine {
        terminal::print(&totals(&site))?;
    }
    let summary_ending = format!("; {}", totals(&site));
    report(&site, checks, format, &summary_ending)
}

/// For each page, its counts, and then a line for each place that was only typed.
fn listing(site: &Site, format: Format) -> Vec<String> {
    let mut lines = Vec::new();
    let (_computed, only_typed) = site.audit_totals();
    if format == Format::Github && only_typed > github::MOST_SHOWN {
        let notice = format!("{only_typed} places are only typed. GitHub shows a few, and this step's log has all.");
        lines.push(format!("::notice::{notice}"));
    }
    for built in &site.pages {
        let Some(audit) = &built.page.audit else { continue };
        let path = &built.source.path;
        let checked = built.page.claims;
        lines.push(format!("{path}: {} computed, {checked} checked, {} only typed", audit.computed, audit.typed.len()));
        for typed in &audit.typed {
            lines.push(match format {
                Format::Github => github::notice(path, typed.start, typed.end, &sentence(typed)),
                _ => listed(&built.source, typed),
            });
        }
    }
    lines
}

/// Such as "12 computed, 3 only typed".
fn totals(site: &Site) -> String {
    let (computed, typed) = site.audit_totals();
    format!("{computed} computed, {typed} only typed")
}

/// What GitHub's notice says about a place that was only typed.
fn sentence(typed: &Typed) -> String {
    let text = shortened(&typed.text, LONGEST_QUOTED);
    match typed.kind {
        TypedKind::Relation => format!("the relation `{text}` could not be read, and is not checked"),
        kind => format!("the {} `{text}` is only typed, and is not checked", kind.name()),
    }
}

/// The terminal's line for a place that was only typed.
fn listed(source: &Source, typed: &Typed) -> String {
    let (line, column) = typed.start;
    let text = shortened(&typed.text, LONGEST_QUOTED);
    format!("  {}:{line}:{column}: {} `{text}` in: {}", source.path, typed.kind.name(), context(source, typed))
}

/// What was typed, between the nearby parts of its line.
fn context(source: &Source, typed: &Typed) -> String {
    let before = words_before(&source.text, typed.span.start, CONTEXT_BYTES);
    let after = words_after(&source.text, typed.span.end, CONTEXT_BYTES);
    format!("{before}{}{after}", source.quote(typed.span)).trim().replace(char::is_control, " ")
}
