//! `yose build` and `yose check`.

use std::path::PathBuf;

use super::arguments::{Checks, Format};
use super::report::{judge, report};
use super::{Verdict, progress};
use crate::review::staleness;
use crate::site::{Destination, Failure, Request};

pub(super) fn build(checks: &Checks, format: Format, out: Option<PathBuf>) -> Result<Verdict, Failure> {
    let out = out.unwrap_or_else(|| checks.target.site.join("public"));
    let destination = Destination::new(&checks.target.site, &out)?;
    // An entry is the record of a figure or a claim, which the JSON report needs.
    let request = Request { keeps_entries: format == Format::Json, ..checks.request() };
    // This makes the whole site in memory, and shows its progress meanwhile.
    let mut site = progress::build(&request, format)?;
    // Publishing replaces the output folder, so no source may be a symbolic link into it.
    destination.refuse_linked_sources(&checks.target.site, &site)?;
    let mut is_published = false;
    if judge(&site, checks) == Verdict::Fine {
        // This gives `false`, and leaves the folder as it was, if a template fails.
        is_published = destination.publish(&site)?;
    }
    // A site that was published has been through its templates. Any other may have errors there still to find.
    if !is_published {
        site.try_templates();
    }
    let shown_folder = out.strip_prefix(".").unwrap_or(&out).display();
    // `report` prints this only for a site that passes, and such a site has been published.
    let if_passed = format!("; written to {shown_folder}");
    let verdict = report(&site, checks, format, &if_passed);
    // The process is about to end, and freeing a large site piece by piece takes a while.
    std::mem::forget(site);
    verdict
}

/// With `is_locked`, the site must also agree with its snapshot. That comparison needs its entries.
pub(super) fn check(checks: &Checks, format: Format, is_locked: bool) -> Result<Verdict, Failure> {
    let request = Request { keeps_entries: is_locked || format == Format::Json, ..checks.request() };
    let mut site = progress::build(&request, format)?;
    site.try_templates();
    // A site with errors has values missing. Comparing it with the snapshot would report each fault again.
    if is_locked && site.errors() == 0 {
        site.findings.extend(staleness(&request.root, &site)?);
    }
    // `report` prints this only for a site that passes, and a stale snapshot is an error.
    let if_passed = if is_locked { "; the snapshot is current" } else { "" };
    report(&site, checks, format, if_passed)
}
