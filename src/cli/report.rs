//! How a site came out, in the format asked for.

use super::arguments::{Checks, Format};
use super::{Verdict, github, json, terminal};
use crate::diagnostic::{Finding, counted};
use crate::site::{Failure, Site};

pub(super) fn judge(site: &Site, checks: &Checks) -> Verdict {
    if site.errors() == 0 && (site.findings.is_empty() || !checks.strict) {
        Verdict::Fine
    } else {
        Verdict::ContentIsWrong
    }
}

/// The findings, and then one line. `done` ends that line if the site passed.
pub(super) fn report(site: &Site, checks: &Checks, format: Format, done: &str) -> Result<Verdict, Failure> {
    let verdict = judge(site, checks);
    if format == Format::Json {
        return terminal::print(&json::site(site, verdict)).map(|_| verdict);
    }
    if format == Format::Github {
        annotate(&site.findings)?;
    } else {
        terminal::report_all(&site.findings, 1);
    }
    match verdict {
        Verdict::Fine => _ = terminal::print(&(summary(site) + done))?,
        Verdict::ContentIsWrong => terminal::say(&failed(site)),
    }
    Ok(verdict)
}

/// Every finding goes to the log, where a search can reach those that GitHub does not show.
fn annotate(findings: &[Finding]) -> Result<(), Failure> {
    for finding in findings {
        terminal::print(&github::annotation(finding))?;
    }
    if let Some(notice) = github::notice_of_more(findings) {
        terminal::print(&notice)?;
    }
    Ok(())
}

pub(super) fn failure(failure: &Failure, format: Format) {
    let finding = failure.finding();
    terminal::say(&terminal::styled(&finding, 1));
    let _ = match format {
        Format::Human => return,
        Format::Json => terminal::print(&json::failure(&finding)),
        Format::Github => terminal::print(&github::annotation(&finding)),
    };
}

pub(super) fn failed(site: &Site) -> String {
    let cause = if site.errors() == 0 { " under `--strict`" } else { "" };
    format!(
        "failed{cause}: {}, {}",
        counted(site.errors(), "error"),
        counted(site.findings.len() - site.errors(), "warning")
    )
}

pub(super) fn summary(site: &Site) -> String {
    let [pages, figures, claims] = [(site.pages.len(), "page"), (site.figures(), "figure"), (site.claims, "claim")]
        .map(|(count, noun)| counted(count, noun));
    let mut line = format!("{pages}, {figures}, {claims} checked");
    if !site.findings.is_empty() {
        line += &format!(", {}", counted(site.findings.len(), "warning"));
    }
    if site.drafts_left_out > 0 {
        line += &format!("; {} left out and not checked", counted(site.drafts_left_out, "draft"));
    }
    line
}
