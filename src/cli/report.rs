//! How a site came out, in the format asked for.
//!
//! A *finding* is an error or a warning, with its file. `terminal::print` writes to standard output, and
//! `terminal::say` to standard error.

use super::arguments::{Checks, Format};
use super::terminal::FROM_LINE_ONE;
use super::{Verdict, github, json, terminal};
use crate::diagnostic::{Finding, counted};
use crate::site::{Failure, Site};

/// A site fails if it has an error, or under `--strict` a warning too.
pub(super) fn judge(site: &Site, checks: &Checks) -> Verdict {
    let fails = if checks.strict { !site.findings.is_empty() } else { site.errors() > 0 };
    if fails { Verdict::ContentIsWrong } else { Verdict::Fine }
}

/// Prints the findings, and then a summary on one line. `if_passed` ends that line, and is
/// printed only if the site passed.
pub(super) fn report(site: &Site, checks: &Checks, format: Format, if_passed: &str) -> Result<Verdict, Failure> {
    let verdict = judge(site, checks);
    if format == Format::Json {
        terminal::print(&json::site(site, verdict))?;
        return Ok(verdict);
    }
    if format == Format::Github {
        annotate(&site.findings)?;
    } else {
        // Each finding quotes some lines of its file, with line numbers that count from 1.
        terminal::report_all(&site.findings, FROM_LINE_ONE);
    }
    if verdict == Verdict::Fine {
        terminal::print(&(summary(site) + if_passed))?;
    } else {
        terminal::say(&failed(site));
    }
    Ok(verdict)
}

/// Prints the findings for GitHub. It shows only a few as annotations, but all are printed, so its log has the rest.
fn annotate(findings: &[Finding]) -> Result<(), Failure> {
    for finding in findings {
        terminal::print(&github::annotation(finding))?;
    }
    if let Some(notice) = github::notice_of_more(findings) {
        terminal::print(&notice)?;
    }
    Ok(())
}

/// Says why a command could not be carried out. A program that asked for a format is told in that format too.
pub(super) fn failure(failure: &Failure, format: Format) {
    let finding = failure.finding();
    terminal::say(&terminal::render(&finding, FROM_LINE_ONE));
    let formatted = match format {
        Format::Human => return,
        Format::Json => json::failure(&finding),
        Format::Github => github::annotation(&finding),
    };
    // The reason is on standard error already, so an error in printing it again is ignored.
    let _ = terminal::print(&formatted);
}

/// The summary of a site that failed.
pub(super) fn failed(site: &Site) -> String {
    let cause = if site.errors() == 0 { " under `--strict`" } else { "" };
    format!(
        "failed{cause}: {}, {}",
        counted(site.errors(), "error"),
        counted(site.findings.len() - site.errors(), "warning")
    )
}

/// The summary of a site that passed.
pub(super) fn summary(site: &Site) -> String {
    let pages = counted(site.pages.len(), "page");
    let figures = counted(site.figures(), "figure");
    let claims = counted(site.claims, "claim");
    let mut line = format!("{pages}, {figures}, {claims} checked");
    if !site.findings.is_empty() {
        line += &format!(", {}", counted(site.findings.len(), "warning"));
    }
    if site.drafts_left_out > 0 {
        line += &format!("; {} left out and not checked", counted(site.drafts_left_out, "draft"));
    }
    line
}
