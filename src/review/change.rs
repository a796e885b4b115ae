//! How one entry differs between two ledgers.

use std::collections::BTreeSet;

use super::pairing::Keyed;
use crate::block::{Entry, Key};

#[derive(Clone, Copy)]
pub(super) enum Change<'e> {
    Added(Keyed<'e>),
    Removed(Keyed<'e>),
    /// Before and after, which may be the same.
    Both(Keyed<'e>, Keyed<'e>),
}

pub(super) struct Difference<'e> {
    pub(super) field: &'e str,
    pub(super) old: Option<&'e str>,
    pub(super) new: Option<&'e str>,
}

impl std::fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.old, self.new) {
            (Some(old), Some(new)) => write!(f, "{} {old} → {new}", self.field),
            (Some(old), None) => write!(f, "{} {old} → (none)", self.field),
            (None, new) => write!(f, "{} (none) → {}", self.field, new.unwrap_or_default()),
        }
    }
}

/// Words, and then a piece of the author's text.
pub(super) type Weakening = (&'static str, String);

impl<'e> Change<'e> {
    pub(super) fn before(self) -> Option<Keyed<'e>> {
        if let Self::Removed(old) | Self::Both(old, _) = self { Some(old) } else { None }
    }

    pub(super) fn after(self) -> Option<Keyed<'e>> {
        if let Self::Added(new) | Self::Both(_, new) = self { Some(new) } else { None }
    }

    pub(super) fn latest(self) -> Keyed<'e> {
        let (Self::Added(entry) | Self::Removed(entry) | Self::Both(_, entry)) = self;
        entry
    }

    pub(super) fn is_figure(self) -> bool {
        matches!(self.latest().0, Key::Figure(_))
    }

    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Added(_) => "added",
            Self::Removed(_) => "removed",
            Self::Both(..) => "changed",
        }
    }

    fn entries(self) -> [Option<&'e Entry>; 2] {
        [self.before(), self.after()].map(|side| side.map(|(_, entry)| entry))
    }

    /// The facts that differ, with the subjects last and in their order.
    pub(super) fn facts(self) -> Vec<Difference<'e>> {
        let sides = self.entries();
        let fields: BTreeSet<&str> =
            sides.iter().flatten().flat_map(|entry| entry.facts.keys().map(String::as_str)).collect();
        let mut fields = Vec::from_iter(fields);
        fields.sort_by_cached_key(|field| {
            let (name, rest) = field.split_once('[').unwrap_or((field, ""));
            (name == "subject", name, rest.split(']').next().and_then(|place| place.parse::<usize>().ok()))
        });
        let differences = fields.into_iter().map(|field| {
            let [old, new] = sides.map(|entry| entry?.fact(field));
            Difference { field, old, new }
        });
        differences.filter(|difference| difference.old != difference.new).collect()
    }

    /// The `expect` lines that only one side has.
    pub(super) fn expects(self) -> Vec<Difference<'e>> {
        let [old, new] = self.entries().map(|entry| {
            entry.iter().flat_map(|entry| entry.expects.values()).map(String::as_str).collect::<BTreeSet<_>>()
        });
        let gone = old.difference(&new).map(|&line| Difference { field: "expect", old: Some(line), new: None });
        gone.chain(new.difference(&old).map(|&line| Difference { field: "expect", old: None, new: Some(line) }))
            .collect()
    }

    /// The checks that were there before, and are gone or ask for less. A pin that moves with its value is neither.
    pub(super) fn weakenings(self) -> Vec<Weakening> {
        let ([Some(old), new], mut found) = (self.entries(), Vec::new()) else { return Vec::new() };
        // A comparison that was rewritten may ask for less, though it still holds.
        let is_rewritten =
            old.fact("value") == Some("true") && self.before().map(|(key, _)| key) != Some(self.latest().0);
        if old.fact("checked").is_some() && (is_rewritten || new.is_none_or(|new| new.fact("checked").is_none())) {
            let subject = self.before().map_or("", |(key, _)| key.text());
            found.push(match old.fact("value") {
                Some("true") | None => ("claim removed", subject.to_owned()),
                Some(value) => ("pin removed", format!("{subject} is {value}")),
            });
        }
        let lost = old.expects.iter().filter(|(subject, _)| new.is_none_or(|new| !new.expects.contains_key(*subject)));
        found.extend(lost.map(|(_, line)| ("check removed", format!("expect {line}"))));
        match (old.fact("gate"), new.and_then(|new| new.fact("gate"))) {
            (Some(old @ "agree"), Some(new @ "disagree"))
            | (Some(old @ ("agree" | "disagree")), Some(new @ "either")) => {
                found.push(("gate loosened", format!("{old} → {new}")));
            }
            (Some(old @ ("agree" | "disagree")), None) => found.push(("gate removed", format!("expect {old}"))),
            _ => {}
        }
        found
    }
}
