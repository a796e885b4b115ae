//! `yose build` and `yose check`.

use std::path::PathBuf;

use super::arguments::{Checks, Format};
use super::report::{judge, report};
use super::{Verdict, progress};
use crate::review::staleness;
use crate::site::{Destination, Failure};

pub(super) fn build(checks: &Checks, format: Format, out: Option<PathBuf>) -> Result<Verdict, Failure> {
    let out = out.unwrap_or_else(|| checks.target.site.join("public"));
    let destination = Destination::new(&checks.target.site, &out)?;
    let mut site = progress::build(&checks.request(format == Format::Json), format)?;
    destination.refuse_linked_sources(&checks.target.site, &site)?;
    let is_published = judge(&site, checks) == Verdict::Fine && destination.publish(&site)?;
    if !is_published {
        site.try_templates();
    }
    let verdict =
        report(&site, checks, format, &format!("; written to {}", out.strip_prefix(".").unwrap_or(&out).display()));
    // The process is about to end, and freeing a large site piece by piece takes a while.
    std::mem::forget(site);
    verdict
}

pub(super) fn check(checks: &Checks, format: Format, is_locked: bool) -> Result<Verdict, Failure> {
    let request = checks.request(is_locked || format == Format::Json);
    let mut site = progress::build(&request, format)?;
    site.try_templates();
    // A site with errors has values missing, which would only be reported twice.
    if is_locked && site.errors() == 0 {
        site.findings.extend(staleness(&request.root, &site)?);
    }
    report(&site, checks, format, if is_locked { "; the snapshot is current" } else { "" })
}
