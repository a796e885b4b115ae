//! Finds which entry of one ledger became which of another. An entry is a figure or a claim, with its facts and checks.
//! Its *facts* are its inputs and results as text, each under a name such as `kind`.
//!
//! Entries are paired in rounds. Each round has a [`Likeness`], and pairs only what the earlier rounds have left.

use super::change::{Change, Keyed, check_lines};
use crate::block::{Entries, Key};
use crate::lang::{is_builtin, is_name_character};
use crate::sorted_map::SortedMap;
use crate::sorting::Arrange;

/// When several old and new entries are alike, each possible pair is weighed to find the closest. With more pairs than
/// this, weighing would be slow, so the entries are paired in their order instead.
const MOST_WEIGHED: usize = 2_500;

/// Gives an entry a signature. An old and a new entry with the same signature may be paired, and `None` pairs with
/// nothing.
pub(super) type Likeness = fn(Keyed<'_>) -> Option<String>;

/// How much an old entry is like a new one. It chooses among those that a [`Likeness`] cannot tell apart.
pub(super) type Resemblance<'r> = &'r dyn Fn(Keyed<'_>, Keyed<'_>) -> usize;

/// The rounds that find an entry which means the same, though it may be spelt differently.
pub(super) const RESPELT: &[Likeness] = &[by_key, by_values_and_checks, by_values];

/// The rounds that find an entry which may have been edited, from the strictest to the loosest.
pub(super) const EDITED: &[Likeness] =
    &[by_key, by_values_and_checks, by_values, by_spelling, by_subjects, by_names, by_kind];

/// Whether the key is a figure's `id`, which the author chose. A key that yose made up has a hyphen, and an id cannot.
pub(super) fn has_id(key: &Key) -> bool {
    matches!(key, Key::Figure(key) if !key.contains('-'))
}

/// The names in an expression, without its numbers and signs.
fn names(expression: &str) -> impl Iterator<Item = &str> {
    expression.split(|c| !is_name_character(c)).filter(|word| word.starts_with(char::is_alphabetic))
}

/// The same key: a figure's id or made-up key, or a claim's expression.
fn by_key(keyed: Keyed<'_>) -> Option<String> {
    Some(format!("{:?}", keyed.key))
}

/// The same facts and the same checks. A figure with an id is left out, since a new id is more than a respelling.
/// An entry with no checks is left to [`by_values`].
fn by_values_and_checks(Keyed { key, entry }: Keyed<'_>) -> Option<String> {
    if has_id(key) || entry.checks.is_empty() {
        return None;
    }
    Some(format!("{:?} {:?}", entry.facts, check_lines(entry)))
}

/// The same facts, and for a claim the same built-in functions, however the rest is spelt.
fn by_values(Keyed { key, entry }: Keyed<'_>) -> Option<String> {
    match key {
        Key::Figure(_) if has_id(key) => None,
        Key::Figure(_) => Some(format!("{:?}", entry.facts)),
        Key::Claim(expression) => {
            let functions: Vec<&str> = names(expression).filter(|name| is_builtin(name)).collect();
            Some(format!("{functions:?} {:?}", entry.facts))
        }
    }
}

/// Figures of one kind whose subjects, the games that they draw, are spelt alike. A claim has no `kind`.
fn by_spelling(Keyed { entry, .. }: Keyed<'_>) -> Option<String> {
    Some(format!("{} {}", entry.fact("kind")?, entry.spelling))
}

/// Figures of one kind whose subjects have the same values.
fn by_subjects(Keyed { entry, .. }: Keyed<'_>) -> Option<String> {
    let subjects: Vec<_> = entry.facts.iter().filter(|(field, _)| field.starts_with("subject[")).collect();
    Some(format!("{} {subjects:?}", entry.fact("kind")?))
}

/// Claims that use the same names in the same order.
fn by_names(Keyed { key, .. }: Keyed<'_>) -> Option<String> {
    let Key::Claim(expression) = key else { return None };
    Some(names(expression).collect::<Vec<_>>().join(" "))
}

/// Any figures of one kind that have no id.
fn by_kind(Keyed { key, entry }: Keyed<'_>) -> Option<String> {
    if has_id(key) { None } else { entry.fact("kind").map(str::to_owned) }
}

/// Entries that have no partner yet.
#[derive(Default)]
struct Unpaired<'e> {
    old: Vec<Keyed<'e>>,
    new: Vec<Keyed<'e>>,
}

/// Pairs a file's old entries with its new ones. Each entry is in one change, and removals come last.
pub(super) fn pair<'e>(
    old: Option<&'e Entries>,
    new: Option<&'e Entries>,
    likenesses: &[Likeness],
    resemblance: Resemblance<'_>,
) -> Vec<Change<'e>> {
    let mut unpaired = Unpaired { old: with_keys(old), new: with_keys(new) };
    let mut changes = Vec::new();
    for &likeness in likenesses {
        let groups = std::mem::take(&mut unpaired).grouped(likeness);
        for (signature, mut alike) in groups {
            // The entries with no signature form a group too, but are not alike.
            if signature.is_some() {
                changes.extend(alike.take_pairs(resemblance));
            }
            unpaired.old.append(&mut alike.old);
            unpaired.new.append(&mut alike.new);
        }
    }
    changes.extend(unpaired.new.into_iter().map(Change::Added));
    changes.extend(unpaired.old.into_iter().map(Change::Removed));
    changes.arrange_by_key(|change| {
        let is_removal = matches!(change, Change::Removed(_));
        let place_in_file = change.latest().entry.span;
        (is_removal, place_in_file)
    });
    changes
}

fn with_keys(entries: Option<&Entries>) -> Vec<Keyed<'_>> {
    let Some(entries) = entries else { return Vec::new() };
    entries.iter().map(|(key, entry)| Keyed { key, entry }).collect()
}

impl<'e> Unpaired<'e> {
    /// Groups the entries by their signatures. Within a group they are in the order of their file.
    fn grouped(mut self, likeness: Likeness) -> SortedMap<Option<String>, Self> {
        self.old.arrange_by_key(|keyed| (keyed.entry.span, keyed.key));
        self.new.arrange_by_key(|keyed| (keyed.entry.span, keyed.key));
        let mut groups: SortedMap<Option<String>, Self> = SortedMap::new();
        for old in self.old {
            groups.get_or_default(likeness(old)).old.push(old);
        }
        for new in self.new {
            groups.get_or_default(likeness(new)).new.push(new);
        }
        groups
    }

    /// Takes out pairs until one side has no entry left.
    fn take_pairs(&mut self, resemblance: Resemblance<'_>) -> Vec<Change<'e>> {
        let possible_pairs = self.old.len() * self.new.len();
        let has_choice = possible_pairs > 1;
        if has_choice && possible_pairs <= MOST_WEIGHED {
            self.take_closest_pairs(resemblance)
        } else {
            self.take_pairs_in_order()
        }
    }

    fn take_pairs_in_order(&mut self) -> Vec<Change<'e>> {
        let count = self.old.len().min(self.new.len());
        let pairs = self.old.drain(..count).zip(self.new.drain(..count));
        pairs.map(|(old, new)| Change::Both(old, new)).collect()
    }

    /// Takes the pair that is most alike, then the most alike of the rest, and so on. Ties go by order in the file.
    fn take_closest_pairs(&mut self, resemblance: Resemblance<'_>) -> Vec<Change<'e>> {
        let mut candidates = Vec::new();
        for &old in &self.old {
            for &new in &self.new {
                candidates.push((old, new));
            }
        }
        candidates.arrange_by_key(|&(old, new)| std::cmp::Reverse(resemblance(old, new)));
        let mut pairs = Vec::new();
        for (old, new) in candidates {
            // An entry that has been paired already is no longer in its list.
            let Some(old_place) = self.old.iter().position(|waiting| waiting.key == old.key) else { continue };
            let Some(new_place) = self.new.iter().position(|waiting| waiting.key == new.key) else { continue };
            pairs.push(Change::Both(self.old.remove(old_place), self.new.remove(new_place)));
        }
        pairs
    }
}
