//! A file's entries as they would have been found by the release of yose that wrote a ledger.
//!
//! An entry is a figure or a claim, with its checks and its *facts*, which give the text of each input and result by
//! the name of its field. Later releases check more claims and compute more results. Neither is a change to the essay,
//! so neither may make an older ledger stale.

use rustc_hash::FxHashSet;

use super::ledger::Ledger;
use crate::block::{Entries, Entry, is_later_result};
use crate::site::CheckedFile;

/// The file's entries, without whatever the ledger is too old to know of.
pub(super) fn as_known_to(ledger: &Ledger, file: &CheckedFile<'_>) -> Entries {
    let old_entries = ledger.files.get(file.name);
    let known_results = old_entries.map(results_by_kind).unwrap_or_default();
    let mut entries = Entries::new();
    for (key, entry) in file.entries {
        // The ledger's *coverage* says which claims its release checked. Those that it passed over are left out.
        let Some(mut entry) = entry.within(ledger.coverage) else { continue };
        if ledger.is_first_format() {
            // An entry read from such a ledger always has empty `checks`, so any check here would look like a change.
            entry.checks.clear();
        }
        drop_later_results(&mut entry, &known_results);
        if let Some(old) = old_entries.and_then(|old_entries| old_entries.get(key)) {
            keep_undefined(old, &mut entry);
        }
        entries.insert(key.clone(), entry);
    }
    entries
}

/// A set of pairs, each with a kind of figure and the name of a result, such as `("thermograph", "mean")`.
type Results<'e> = FxHashSet<(&'e str, &'e str)>;

/// Removes a figure's results that were added after the first release, unless the ledger has them too.
fn drop_later_results(entry: &mut Entry, known_results: &Results<'_>) {
    // A claim has no kind, and no results to drop.
    let Some(kind) = entry.facts.get("kind").cloned() else { return };
    entry.facts.retain(|field, _| {
        let is_in_ledger = known_results.contains(&(kind.as_str(), result_name(field)));
        is_in_ledger || !is_later_result(&kind, field)
    });
}

/// The results that a ledger's entries have, for each kind of figure.
fn results_by_kind(entries: &Entries) -> Results<'_> {
    let mut results = Results::default();
    for entry in entries.values() {
        if let Some(kind) = entry.fact("kind") {
            results.extend(entry.facts.keys().map(|field| (kind, result_name(field))));
        }
    }
    results
}

/// The result that a field belongs to, such as `rows` for `rows[2].size`.
fn result_name(field: &str) -> &str {
    field.split(['.', '[']).next().unwrap_or(field)
}

/// Puts back each result that the ledger has as undefined, such as `<ko>`, although this release may compute it.
/// An edit to the figure is still seen, since its inputs are facts too.
fn keep_undefined(old: &Entry, new: &mut Entry) {
    for (field, value) in &old.facts {
        // A value that is too long to spell is in angle brackets too, but has spaces, as in `<a list of 301>`.
        let is_undefined = value.starts_with('<') && !value.contains(' ');
        if is_undefined {
            new.facts.retain(|other, _| !is_part_of(other, field));
            new.facts.insert(field.clone(), value.clone());
        }
    }
}

/// Whether a field lies inside another, as `rows[2].size` does inside `rows`.
fn is_part_of(field: &str, whole: &str) -> bool {
    field.strip_prefix(whole).is_some_and(|rest| rest.starts_with(['.', '[']))
}
