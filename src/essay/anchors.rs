//! The ids of a page, each unique.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct Anchors {
    taken: BTreeSet<String>,
    /// The last suffix tried for each wanted id.
    suffixes: BTreeMap<String, usize>,
}

impl Anchors {
    /// False if the id is taken.
    pub(super) fn reserve(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_owned())
    }

    /// `wanted`, or failing that `wanted-1`, `wanted-2`…
    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.taken.insert(id.clone()) {
            let suffix = self.suffixes.entry(wanted.to_owned()).or_default();
            *suffix += 1;
            id = format!("{wanted}-{suffix}");
        }
        id
    }

    pub(super) fn into_ids(self) -> BTreeSet<String> {
        self.taken
    }
}

/// A heading's letters and digits in lower case, in any script, with a hyphen between words.
/// It never has a colon, which keeps it apart from the ids of notes, cards and the theme.
pub(super) fn slug(heading: &str) -> String {
    let is_kept =
        |c: char| c.is_alphanumeric() || "-_".contains(c) || unicode_width::UnicodeWidthChar::width(c) == Some(0);
    let words =
        heading.split_whitespace().map(|word| word.chars().filter(|&c| is_kept(c)).collect::<String>().to_lowercase());
    let slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.is_empty() { "section".to_owned() } else { slug }
}
