//! Whether the committed snapshot still describes the site.
//!
//! The snapshot has two parts: the *ledger*, and a picture of each figure. The ledger has an entry for each figure and
//! each claim. An entry's name is its *key*, and the values that it records are its *facts*.
//!
//! The comparison looks at the values, and at what each claim asks. It ignores how those are spelt or drawn.

use super::change::{Change, Difference, Keyed};
use super::hindsight::as_known_to;
use super::ledger::{FILE, Ledger, Unreadable};
use super::pairing::{RESPELT, pair};
use super::pictures::{self, Mark, Pictured, facts_digest, pictured};
use super::snapshot::{LedgerFile, read_ledger};
use crate::diagnostic::{Diagnostic, Finding};
use crate::site::{Failure, Root, Site};
use crate::sorting::distinct_in_order;

/// The help for a snapshot that is missing or faulty, and for one that the essays no longer match.
const LOCK: &str = "run `yose lock`, and commit what it writes";
const RELOCK: &str = "if that is meant, run `yose lock` and commit what it writes";
/// The most differences that one error lists.
const MOST_NOTES: usize = 30;

/// An error for each way in which the snapshot is missing, unreadable or stale.
pub(crate) fn staleness(root: &Root, site: &Site) -> Result<Vec<Finding>, Failure> {
    let about_ledger = |problem: &str| vec![Finding::about(root.shown(FILE), Diagnostic::error(problem).help(LOCK))];
    let source = match read_ledger(root)? {
        LedgerFile::Missing => return Ok(about_ledger("the snapshot is missing")),
        LedgerFile::NotText => return Ok(about_ledger("the ledger is damaged: it is not text")),
        LedgerFile::Text(source) => source,
    };
    match Ledger::parse(&source) {
        Ok(ledger) => Ok([stale_entries(&ledger, root, site), stale_pictures(&ledger, root)?].concat()),
        Err(Unreadable::Damaged(error) | Unreadable::Newer(error)) => Ok(vec![Finding::new(&source, error)]),
    }
}

/// An error for each figure or claim that is not as the ledger has it.
fn stale_entries(ledger: &Ledger, root: &Root, site: &Site) -> Vec<Finding> {
    let files = site.checked_files();
    let names = distinct_in_order(ledger.files.keys().map(String::as_str).chain(files.keys().copied()));
    let mut findings = Vec::new();
    for name in names {
        let file = files.get(name);
        let old_entries = ledger.files.get(name);
        // Whatever the ledger is too old to know of is left out, so that it does not count as a change.
        let new_entries = file.map(|file| as_known_to(ledger, file));
        // If an old entry could match several new ones, `pair` prefers the one that resembles it most. Here every
        // resemblance is 0, so such entries are matched in the file's order.
        let equal_resemblance = |_: Keyed<'_>, _: Keyed<'_>| 0;
        // `RESPELT` matches entries that mean the same: those with the same key, or else with the same values.
        for change in pair(old_entries, new_entries.as_ref(), RESPELT, &equal_resemblance) {
            let Some(error) = stale_entry(change, ledger) else { continue };
            if let (Some(now), Some(file)) = (change.after(), file) {
                findings.push(Finding::new(file.source, error.at(now.entry.span)));
            } else {
                // It is gone from the essay, so the error is about the ledger.
                let place = root.shown(&format!("content/{name}"));
                findings.push(Finding::about(root.shown(FILE), error.note(format!("it was in {place}"))));
            }
        }
    }
    findings
}

/// The error for one entry, or `None` if nothing differs. The first difference of an edited entry is its headline.
fn stale_entry(change: Change<'_>, ledger: &Ledger) -> Option<Diagnostic> {
    let key = change.latest().key.text();
    let mut differences = differences(change, ledger).into_iter();
    let headline = match change {
        Change::Added(_) => format!("`{key}` is new"),
        Change::Removed(_) => format!("`{key}` is gone"),
        Change::Both(..) => {
            let first_difference = differences.next()?;
            format!("{key}: {first_difference}")
        }
    };
    let mut error = Diagnostic::error(format!("the snapshot is stale: {headline}")).help(RELOCK);
    for difference in differences.by_ref().take(MOST_NOTES) {
        error = error.note(difference.to_string());
    }
    let unlisted = differences.len();
    if unlisted > 0 {
        error = error.note(format!("and {unlisted} more"));
    }
    Some(error)
}

/// What differs in an entry, as far as a ledger of this format can tell.
fn differences<'e>(change: Change<'e>, ledger: &Ledger) -> Vec<Difference<'e>> {
    let mut differences = change.differences();
    if ledger.is_first_format() {
        // This format records the `expect` lines only as they were typed, so a respelt line shows as one removed and
        // one added. Respelling is no change, so the lines are reported only if the two counts differ.
        let unmatched_expects = change.spelt_expects();
        let (removed, added): (Vec<_>, Vec<_>) = unmatched_expects.into_iter().partition(|line| line.old.is_some());
        if removed.len() != added.len() {
            differences.extend(removed);
            differences.extend(added);
        }
    }
    differences
}

/// An error for each picture that is missing, altered, out of date or no longer needed.
///
/// `yose lock` leaves a note called a *mark* in each picture, with a digest of the facts that it was drawn from.
fn stale_pictures(ledger: &Ledger, root: &Root) -> Result<Vec<Finding>, Failure> {
    let wanted = pictured(ledger);
    let on_disk = pictures::on_disk(root)?;
    let paths = distinct_in_order(wanted.keys().chain(on_disk.keys()));
    let mut findings = Vec::new();
    for path in paths {
        let Some(mark_if_any) = on_disk.get(path) else {
            findings.push(about_picture(root, path, "this picture is missing from the snapshot"));
            continue;
        };
        if let Some(problem) = problem_with_file(wanted.get(path), mark_if_any.as_ref(), ledger) {
            findings.push(about_picture(root, path, problem));
        }
    }
    Ok(findings)
}

/// What is wrong with a picture's file, if anything.
/// `figure` is what the ledger has for the file's path, and `mark` is the mark that was found in the file.
fn problem_with_file(figure: Option<&Pictured<'_>>, mark: Option<&Mark>, ledger: &Ledger) -> Option<&'static str> {
    let (figure, mark) = match (figure, mark) {
        (Some(figure), Some(mark)) => (figure, mark),
        (Some(_), None) => return Some("this is not the picture that `yose lock` wrote here"),
        (None, Some(_)) => return Some("this picture is stale: its figure is gone"),
        // It is a file of the author's own.
        (None, None) => return None,
    };
    if mark.facts != facts_digest(figure.entry) {
        return Some("this picture is stale: it was drawn from other values than the ledger's");
    }
    // The *seal* is a digest of the file, which the first format did not write.
    let has_lost_seal = !mark.has_seal && !ledger.is_first_format();
    if has_lost_seal || !mark.is_intact {
        return Some("this picture was altered after `yose lock` wrote it");
    }
    None
}

/// An error about the picture at this path in the site.
fn about_picture(root: &Root, path: &str, problem: &str) -> Finding {
    Finding::about(root.shown(path), Diagnostic::error(problem).help(LOCK))
}
