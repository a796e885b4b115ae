//! `yose build` and `yose check`.

use std::path::PathBuf;

use super::arguments::Checks;
use super::{Verdict, terminal};
use crate::diagnostic::counted;
use crate::site::{Destination, Failure, Site};

pub(super) fn build(checks: &Checks, out: Option<PathBuf>) -> Result<Verdict, Failure> {
    let out = out.unwrap_or_else(|| checks.site.join("public"));
    let destination = Destination::new(&checks.site, &out)?;
    let site = Site::build(&checks.request())?;
    let verdict = judge(&site, checks);
    if verdict == Verdict::Fine {
        destination.publish(&site.outputs)?;
        terminal::print(&format!(
            "{}; written to {}",
            summary(&site),
            out.strip_prefix(".").unwrap_or(&out).display()
        ))?;
    }
    Ok(verdict)
}

pub(super) fn check(checks: &Checks) -> Result<Verdict, Failure> {
    let site = Site::build(&checks.request())?;
    let verdict = judge(&site, checks);
    if verdict == Verdict::Fine {
        terminal::print(&summary(&site))?;
    }
    Ok(verdict)
}

/// Reports every finding, and says whether they fail the site.
fn judge(site: &Site, checks: &Checks) -> Verdict {
    site.findings.iter().for_each(|finding| terminal::report(finding, 1));
    let errors = site.findings.iter().filter(|finding| finding.diagnostic.is_error()).count();
    let warnings = site.findings.len() - errors;
    if errors == 0 && (warnings == 0 || !checks.strict) {
        return Verdict::Fine;
    }
    let cause = if errors == 0 { " under `--strict`" } else { "" };
    terminal::say(&format!("failed{cause}: {}, {}", counted(errors, "error"), counted(warnings, "warning")));
    Verdict::ContentIsWrong
}

fn summary(site: &Site) -> String {
    let figures = site.pages.iter().map(|built| built.page.figures).sum();
    let mut line = format!(
        "{}, {}, {} checked",
        counted(site.pages.len(), "page"),
        counted(figures, "figure"),
        counted(site.claims, "claim")
    );
    if !site.findings.is_empty() {
        line += &format!(", {}", counted(site.findings.len(), "warning"));
    }
    if site.drafts_left_out > 0 {
        line += &format!("; {} left out and not checked", counted(site.drafts_left_out, "draft"));
    }
    line
}
