//! `yose lock` and `yose diff`.

use std::path::Path;

use super::arguments::{Checks, Format, Target};
use super::report::{judge, report};
use super::{Verdict, progress, terminal};
use crate::diagnostic::counted;
use crate::review::{self, Comparison, Revision};
use crate::site::{Failure, Request, SOURCE_FOLDERS};

pub(super) fn lock(checks: &Checks) -> Result<Verdict, Failure> {
    let request = checks.request(true);
    let (mut site, mut done) = (progress::build(&request)?, String::new());
    site.try_templates();
    if judge(&site, checks) == Verdict::Fine {
        match review::lock(&request.root, &site)? {
            Ok(locked) => {
                done =
                    format!("; locked, with {} written and {} removed", counted(locked.written, "file"), locked.removed)
            }
            Err(refusal) => site.findings.push(refusal),
        }
    }
    let verdict = report(&site, checks, Format::Human, &done)?;
    if verdict != Verdict::Fine {
        terminal::say("nothing was locked");
    }
    Ok(verdict)
}

pub(super) fn diff(target: &Target, base: &str, html: Option<&Path>) -> Result<Verdict, Failure> {
    let request = Request { keeps_entries: true, ..target.request() };
    if let Some(file) = html.filter(|file| !is_free_for_html(file, &target.site)) {
        let failure = Failure::new(format!("will not write the report to {}", file.display()));
        return Err(failure.help("give it a name that ends in `.html`, outside the site's sources"));
    }
    let after = progress::build(&request)?;
    let revision = Revision::export(&request.root, base)?;
    let before = revision
        .root
        .clone()
        .map(|root| progress::build(&Request { root, ..request }))
        .transpose()?
        .unwrap_or_default();
    let errors = before.findings.iter().chain(&after.findings).filter(|finding| finding.diagnostic.is_error());
    errors.for_each(|error| terminal::report(error, 1));
    let short = &revision.commit[..7];
    let name = if revision.commit.starts_with(&revision.name) {
        short.to_owned()
    } else {
        format!("{} ({short})", revision.name)
    };
    let comparison = Comparison::new(name, &before, &after);
    comparison.cautions().iter().for_each(|caution| terminal::say(&format!("warning: {caution}")));
    if let Some(file) = html {
        super::write_file(file, comparison.html().as_bytes())?;
    }
    terminal::print(&comparison.markdown())?;
    Ok(if after.errors() == 0 { Verdict::Fine } else { Verdict::ContentIsWrong })
}

fn is_free_for_html(file: &Path, site: &Path) -> bool {
    let is_html = file
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm"));
    let mut sources = SOURCE_FOLDERS.into_iter().filter_map(|name| site.join(name).canonicalize().ok());
    is_html && !file.canonicalize().is_ok_and(|existing| sources.any(|folder| existing.starts_with(folder)))
}
