//! Which entry of one ledger became which of another.

use std::collections::{BTreeMap, VecDeque};

use super::change::Change;
use crate::block::{Entries, Entry, Key};
use crate::lang::{is_builtin, is_name_character};

pub(super) type Keyed<'e> = (&'e Key, &'e Entry);

/// Entries on the two sides that give the same text are taken for one. `None` pairs with nothing.
pub(super) type Likeness = fn(Keyed<'_>) -> Option<String>;

/// The names in an expression, without its numbers and signs.
fn words(expression: &str) -> impl Iterator<Item = &str> {
    expression.split(|c| !is_name_character(c)).filter(|word| word.starts_with(char::is_alphabetic))
}

/// Only a key that was made for a figure has a hyphen.
pub(super) fn has_id(key: &Key) -> bool {
    matches!(key, Key::Figure(key) if !key.contains('-'))
}

/// The same values by the same functions, however the rest is spelt.
pub(super) const RESPELT: Likeness = |(key, entry)| match key {
    Key::Figure(_) => (!has_id(key)).then(|| format!("{:?}", entry.facts)),
    Key::Claim(expression) => {
        let functions: Vec<&str> = words(expression).filter(|word| is_builtin(word)).collect();
        Some(format!("{functions:?} {:?}", entry.facts))
    }
};

/// Looser and looser signs that one entry is an edit of another.
pub(super) const EDITED: [Likeness; 5] = [
    RESPELT,
    |(_, entry)| Some(format!("{} {}", entry.fact("kind")?, entry.spelling)),
    |(_, entry)| {
        let subjects: Vec<_> = entry.facts.iter().filter(|(field, _)| field.starts_with("subject[")).collect();
        Some(format!("{} {subjects:?}", entry.fact("kind")?))
    },
    |(key, _)| matches!(key, Key::Claim(_)).then(|| words(key.text()).collect::<Vec<_>>().join(" ")),
    |(key, entry)| entry.fact("kind").filter(|_| !has_id(key)).map(str::to_owned),
];

/// Pairs entries by key, and then those left over by each likeness in turn. Every entry is in one change.
pub(super) fn pair<'e>(old: Option<&'e Entries>, new: Option<&'e Entries>, likenesses: &[Likeness]) -> Vec<Change<'e>> {
    let [mut old, mut new] = [old, new].map(|entries| {
        let mut entries: Vec<Keyed<'e>> = entries.into_iter().flatten().collect();
        entries.sort_by_key(|(_, entry)| entry.span);
        entries
    });
    let by_key: Likeness = |(key, _)| Some(format!("{key:?}"));
    let mut changes = Vec::new();
    for likeness in [by_key].iter().chain(likenesses) {
        let mut waiting: BTreeMap<Option<String>, VecDeque<Keyed<'e>>> = BTreeMap::new();
        old.drain(..).for_each(|entry| waiting.entry(likeness(entry)).or_default().push_back(entry));
        new.retain(|&entry| {
            let partner = likeness(entry).and_then(|sign| waiting.get_mut(&Some(sign))?.pop_front());
            changes.extend(partner.map(|partner| Change::Both(partner, entry)));
            partner.is_none()
        });
        old = waiting.into_values().flatten().collect();
        old.sort_by_key(|(_, entry)| entry.span);
    }
    changes.extend(new.into_iter().map(Change::Added).chain(old.into_iter().map(Change::Removed)));
    changes.sort_by_key(|change| (matches!(change, Change::Removed(_)), change.latest().1.span));
    changes
}
