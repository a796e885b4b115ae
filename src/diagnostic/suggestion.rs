//! Finds the name that a misspelt one was meant to be.

use crate::sorting::Arrange;

/// Comparing two texts takes the product of their lengths, so a longer candidate is passed over.
const LONGEST_CANDIDATE: usize = 200;
/// A *slip* is a small misspelling. It changes a name's length by no more bytes than this.
const MOST_LENGTH_CHANGE: usize = 8;

/// A [`NameIndex`] with at most this many names offers them all as candidates.
const FEW_NAMES: usize = 200;
/// How many entries [`neighbours`] takes on each side of a place in a sorted list.
const NEIGHBOURS: usize = 8;

/// The candidate that is the fewest edits away, ignoring case. Each is allowed one edit for every three characters.
pub(crate) fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let mut near = Vec::new();
    for candidate in candidates {
        if candidate.len() > LONGEST_CANDIDATE || candidate.len().abs_diff(written.len()) > MOST_LENGTH_CHANGE {
            continue;
        }
        let edits = strsim::osa_distance(&written, &candidate.to_lowercase());
        if edits <= candidate.chars().count() / 3 {
            near.push((edits, candidate));
        }
    }
    let (_, best) = near.into_iter().min()?;
    Some(best)
}

/// Picks a few candidates for [`closest`] from many names, so that a thousand slips do not take a million comparisons.
///
/// A slip leaves the start or the end of a name as it was. So the name that was meant lies near the written one,
/// either in alphabetical order or in the order of the names spelt backwards.
#[derive(Clone, Debug)]
pub(crate) struct NameIndex {
    forwards: Vec<Entry>,
    backwards: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    sort_key: String,
    name: String,
}

impl NameIndex {
    pub(crate) fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut forwards = Vec::new();
        let mut backwards = Vec::new();
        for name in names {
            let name = name.as_ref();
            forwards.push(Entry { sort_key: name.to_lowercase(), name: name.to_owned() });
            backwards.push(Entry { sort_key: spelt_backwards(name), name: name.to_owned() });
        }
        for entries in [&mut forwards, &mut backwards] {
            entries.arrange();
            entries.dedup();
        }
        Self { forwards, backwards }
    }

    /// The names that `written` may be a slip for.
    pub(crate) fn candidates(&self, written: &str) -> Vec<&str> {
        if self.forwards.len() <= FEW_NAMES {
            return self.forwards.iter().map(|entry| entry.name.as_str()).collect();
        }
        let same_start = neighbours(&self.forwards, &written.to_lowercase());
        let same_end = neighbours(&self.backwards, &spelt_backwards(written));
        same_start.iter().chain(same_end).map(|entry| entry.name.as_str()).collect()
    }
}

fn spelt_backwards(name: &str) -> String {
    name.to_lowercase().chars().rev().collect()
}

/// The entries around the place where a key would stand.
fn neighbours<'e>(sorted: &'e [Entry], sort_key: &str) -> &'e [Entry] {
    let place = sorted.partition_point(|entry| entry.sort_key.as_str() < sort_key);
    let end = (place + NEIGHBOURS).min(sorted.len());
    &sorted[place.saturating_sub(NEIGHBOURS)..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_at_either_end_is_traced_among_thousands_of_names() {
        let index = NameIndex::new((0..3000).map(|number| format!("Corner-{number}-ko")));
        for number in (0..3000).step_by(37) {
            for written in [format!("croner-{number}-ko"), format!("Corner-{number}-ok"), format!("orner-{number}-ko")]
            {
                let candidates = index.candidates(&written);
                assert!(candidates.len() < FEW_NAMES);
                assert_eq!(closest(&written, candidates), Some(&*format!("Corner-{number}-ko")));
            }
        }
        assert_eq!(closest("side", index.candidates("side")), None);
    }
}
