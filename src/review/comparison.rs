//! Two builds of one site, page by page.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Weakening};
use super::ledger::Ledger;
use super::pairing::{EDITED, has_id, pair};
use crate::block::Entries;
use crate::diagnostic::counted;
use crate::site::{Site, SitePage};

pub(crate) struct Comparison<'s> {
    /// The revision, as a reader would name it.
    pub(super) base: String,
    /// Before and after.
    sites: [&'s Site; 2],
    ledgers: [Ledger; 2],
}

/// The changes in one file.
pub(super) struct Section<'c> {
    pub(super) name: &'c str,
    /// What became of the file as a whole, and any names that go with that.
    pub(super) remark: Option<(&'static str, Vec<String>)>,
    pub(super) pages: [Option<&'c SitePage>; 2],
    pub(super) changes: Vec<Change<'c>>,
}

impl<'s> Comparison<'s> {
    pub(crate) fn new(base: String, before: &'s Site, after: &'s Site) -> Self {
        Self { base, sites: [before, after], ledgers: [before, after].map(Ledger::of) }
    }

    /// What a reader must know before trusting the rest.
    pub(crate) fn cautions(&self) -> Vec<String> {
        let failing =
            ["The base", "The working tree"].into_iter().zip(self.sites).filter(|(_, site)| site.errors() > 0);
        let caution = |(side, site): (&str, &Site)| {
            format!(
                "{side} does not build: it has {}. Its side holds only what could be computed.",
                counted(site.errors(), "error")
            )
        };
        failing.map(caution).collect()
    }

    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        let [old, new] = self.ledgers.each_ref().map(|ledger| &ledger.0);
        let pages =
            self.sites.map(|site| site.pages.iter().map(|built| (&built.name, &**built)).collect::<BTreeMap<_, _>>());
        let changes = |old, new| pair(old, new, &EDITED).into_iter().filter(is_news).collect::<Vec<_>>();
        let is_gone = |name: &&String| !new.contains_key(*name) && !pages[1].contains_key(name);
        let mut gone: BTreeSet<&String> = old.keys().filter(is_gone).collect();
        let mut sections = Vec::new();
        for name in old.keys().filter(|name| !is_gone(name)).chain(new.keys()).collect::<BTreeSet<_>>() {
            let is_same = |earlier: &&String| shares_most(&old[*earlier], &new[name]);
            let earlier = if old.contains_key(name) { None } else { gone.iter().copied().find(is_same) };
            earlier.inspect(|earlier| _ = gone.remove(*earlier));
            let pages = [pages[0].get(earlier.unwrap_or(name)).copied(), pages[1].get(name).copied()];
            let remark = earlier.map(|earlier| ("Renamed from", vec![earlier.clone()])).or_else(|| self.remark(pages));
            let changes = changes(old.get(earlier.unwrap_or(name)), new.get(name));
            sections.extend((earlier.is_some() || !changes.is_empty()).then_some(Section {
                name,
                remark,
                pages,
                changes,
            }));
        }
        sections.extend(gone.into_iter().map(|name| {
            let pages = [pages[0].get(name).copied(), None];
            Section { name, remark: self.remark(pages), pages, changes: changes(old.get(name), None) }
        }));
        sections
    }

    fn remark(&self, pages: [Option<&SitePage>; 2]) -> Option<(&'static str, Vec<String>)> {
        let (before, after) = match pages {
            [Some(before), Some(after)] => (before, after),
            [None, Some(_)] => return Some(("This page is new", Vec::new())),
            [Some(_), None] => return Some(("This page is gone, or is now a draft", Vec::new())),
            [None, None] => return None,
        };
        let [old, new] = self.sites.map(|site| site.shared.scope.behind(&after.page.names));
        let changed = new.iter().filter(|(name, text)| old.get(*name) != Some(text)).map(|(name, _)| name.to_string());
        let words = match before.source.text == after.source.text {
            true => "Not edited: it changed only through the shared definition of",
            false => "It also changed through the shared definition of",
        };
        Some((words, changed.collect::<Vec<_>>())).filter(|(_, names)| !names.is_empty())
    }
}

fn is_news(change: &Change<'_>) -> bool {
    let is_renamed = matches!(change, Change::Both((old, _), (new, _)) if old != new && (has_id(old) || has_id(new)));
    is_renamed || !change.facts().is_empty() || !change.expects().is_empty()
}

/// Whether more than half of the keys are on both sides.
fn shares_most(old: &Entries, new: &Entries) -> bool {
    2 * old.keys().filter(|key| new.contains_key(key)).count() > old.len().max(new.len())
}

/// Each with the name of its file, and the key of its figure if it has one.
pub(super) fn weakenings<'c>(sections: &[Section<'c>]) -> Vec<(&'c str, Option<&'c str>, Weakening)> {
    let changes = sections.iter().flat_map(|section| section.changes.iter().map(|&change| (section.name, change)));
    let placed = |(name, change): (&'c str, Change<'c>)| {
        let figure = change.is_figure().then(|| change.latest().0.text());
        change.weakenings().into_iter().map(move |weakening| (name, figure, weakening))
    };
    changes.flat_map(placed).collect()
}

/// "1 figure changed, 2 claims added."
pub(super) fn tally(sections: &[Section<'_>]) -> String {
    let mut parts = Vec::new();
    for (noun, is_figure) in [("figure", true), ("claim", false)] {
        for verb in ["changed", "added", "removed"] {
            let changes = sections.iter().flat_map(|section| &section.changes);
            let count = changes.filter(|change| change.is_figure() == is_figure && change.verb() == verb).count();
            parts.extend((count > 0).then(|| format!("{} {verb}", counted(count, noun))));
        }
    }
    if parts.is_empty() { "No figure or claim changed.".to_owned() } else { parts.join(", ") + "." }
}
