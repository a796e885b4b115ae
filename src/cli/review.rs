//! `yose lock` and `yose diff`.

use std::path::Path;

use super::arguments::{Checks, Format, Target};
use super::output::write_output;
use super::report::{judge, report};
use super::terminal::FROM_LINE_ONE;
use super::{Verdict, progress, terminal};
use crate::diagnostic::counted;
use crate::review::{self, Comparison, Revision};
use crate::site::{Failure, Request, Site, overlapped_source, resolved};

/// Checks the site and, if it passes, writes its ledger and its snapshot.
pub(super) fn lock(checks: &Checks) -> Result<Verdict, Failure> {
    // The entries are the record of every figure and claim, from which a ledger is made.
    let request = Request { keeps_entries: true, ..checks.request() };
    let mut site = progress::build(&request, Format::Human)?;
    // This adds the templates' errors to the findings.
    site.try_templates();
    // These words end the summary line, if the site passes.
    let mut if_passed = String::new();
    if judge(&site, checks) == Verdict::Fine {
        match review::lock(&request.root, &site)? {
            Ok(locked) => {
                let written = counted(locked.written, "file");
                if_passed = format!("; locked, with {written} written and {} removed", locked.removed);
            }
            // The existing `figures.lock` is from a newer yose. As a finding, this error makes the report below fail.
            Err(refusal) => site.findings.push(refusal),
        }
    }
    let verdict = report(&site, checks, Format::Human, &if_passed)?;
    if verdict != Verdict::Fine {
        terminal::say("nothing was locked");
    }
    Ok(verdict)
}

/// Prints how the site's figures and claims differ from those at the git revision `base`.
/// `html` is a file to write the comparison to as well.
pub(super) fn diff(target: &Target, base: &str, html: Option<&Path>) -> Result<Verdict, Failure> {
    let request = Request { keeps_entries: true, ..target.request() };
    let after = progress::build(&request, Format::Human)?;
    if let Some(file) = html {
        refuse_unfit_report(file, &target.site, &after)?;
    }
    let revision = Revision::export(&request.root, base)?;
    let before = match revision.root.clone() {
        Some(root) => progress::build(&Request { root, ..request }, Format::Human)?,
        // The site did not exist at that revision.
        None => Site::default(),
    };
    // Only errors are shown, since they leave values out of the comparison. Warnings are for `yose check`.
    let mut errors = [&before.findings[..], &after.findings[..]].concat();
    errors.retain(|finding| finding.diagnostic.is_error());
    // Each error quotes some lines of its file, with line numbers that count from 1.
    terminal::report_all(&errors, FROM_LINE_ONE);
    let comparison = Comparison::new(revision.title.clone(), &before, &after);
    for caution in &comparison.cautions {
        terminal::say(&format!("warning: {caution}"));
    }
    if let Some(file) = html {
        write_output(file, comparison.html().as_bytes())?;
    }
    terminal::print(&comparison.markdown())?;
    Ok(if after.errors() == 0 { Verdict::Fine } else { Verdict::ContentIsWrong })
}

/// Fails if the report is not named as HTML, or lies among the sources, where it could replace a file or be published.
fn refuse_unfit_report(file: &Path, root: &Path, site: &Site) -> Result<(), Failure> {
    let absolute_path = resolved(file)?;
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_html = ending == "html" || ending == "htm";
    let reason = if let Some(source) = overlapped_source(&absolute_path, root, &site.linked)? {
        format!("it is in {source}")
    } else if !is_html {
        "its name does not end in `.html`".to_owned()
    } else {
        return Ok(());
    };
    let failure = Failure::new(format!("will not write the report to {}: {reason}", file.display()));
    Err(failure.help("give it a name that ends in `.html`, outside the site's sources"))
}
