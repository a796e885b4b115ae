//! Whether the committed snapshot still describes the site. It compares values, never spelling or drawing.

use std::collections::{BTreeMap, BTreeSet};

use super::change::Change;
use super::ledger::{FILE, Ledger, Unreadable};
use super::pairing::{RESPELT, pair};
use super::snapshot::{facts_digest, pictures, pictures_on_disk, read_ledger};
use crate::diagnostic::{Diagnostic, Finding};
use crate::site::{Failure, Root, Site};

const RELOCK: &str = "if that is meant, run `yose lock` and commit what it writes";
const MOST_NOTES: usize = 30;

/// An error for each way in which the snapshot is missing, unreadable or stale.
pub(crate) fn staleness(root: &Root, site: &Site) -> Result<Vec<Finding>, Failure> {
    let about_ledger = |error: Diagnostic| Finding::about(root.shown(FILE), error);
    let locked = match read_ledger(root)? {
        None => {
            return Ok(vec![about_ledger(
                Diagnostic::error("the snapshot is missing").help("run `yose lock`, and commit what it writes"),
            )]);
        }
        Some(Err(_)) => {
            return Ok(vec![about_ledger(
                Diagnostic::error("the ledger is damaged: it is not text")
                    .help("run `yose lock`, which writes it afresh"),
            )]);
        }
        Some(Ok(source)) => match Ledger::parse(&source) {
            Ok(ledger) => ledger,
            Err(Unreadable::Damaged(error) | Unreadable::Newer(error)) => {
                return Ok(vec![Finding::new(&source, error)]);
            }
        },
    };
    let current = Ledger::of(site);
    let pages = site.pages.iter().map(|built| (&built.name, &built.source));
    let sources: BTreeMap<_, _> = pages.chain(site.shared_files.iter().map(|(name, source)| (name, source))).collect();
    let mut findings = Vec::new();
    for name in locked.0.keys().chain(current.0.keys()).collect::<BTreeSet<_>>() {
        for change in pair(locked.0.get(name), current.0.get(name), &[RESPELT]) {
            findings.extend(stale_entry(change).map(|error| match change.after().zip(sources.get(name)) {
                Some(((_, entry), source)) => Finding::new(source, error.at(entry.span)),
                None => about_ledger(error.note(format!("it was in {}", root.shown(&format!("content/{name}"))))),
            }));
        }
    }
    let (wanted, on_disk) = (pictures(&locked), pictures_on_disk(root)?);
    for path in wanted.keys().chain(on_disk.keys()).collect::<BTreeSet<_>>() {
        let problem = match (wanted.get(path), on_disk.get(path)) {
            (Some(_), None) => "this picture is missing from the snapshot",
            (Some((.., entry)), Some(Some(facts))) if *facts != facts_digest(entry) => {
                "this picture is stale: it was drawn from other values than the ledger's"
            }
            (None, Some(Some(_))) => "this picture is stale: its figure is gone",
            _ => continue,
        };
        findings.push(Finding::about(
            root.shown(path),
            Diagnostic::error(problem).help("run `yose lock`, and commit what it writes"),
        ));
    }
    Ok(findings)
}

/// An `expect` is spelling, so only their number counts.
fn stale_entry(change: Change<'_>) -> Option<Diagnostic> {
    let key = change.latest().0.text();
    let (mut differences, expects) = (change.facts(), change.expects());
    if expects.iter().filter(|line| line.old.is_some()).count() * 2 != expects.len() {
        differences.extend(expects);
    }
    let (headline, rest) = match change {
        Change::Added(_) => (format!("`{key}` is new"), &differences[..]),
        Change::Removed(_) => (format!("`{key}` is gone"), &differences[..]),
        Change::Both(..) => (format!("{key}: {}", differences.first()?), &differences[1..]),
    };
    let error = Diagnostic::error(format!("the snapshot is stale: {headline}")).help(RELOCK);
    let more = (rest.len() > MOST_NOTES).then(|| format!("and {} more", rest.len() - MOST_NOTES));
    Some(rest.iter().take(MOST_NOTES).map(ToString::to_string).chain(more).fold(error, Diagnostic::note))
}
