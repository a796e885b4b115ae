//! The differences between two builds of one site, file by file. The Markdown and the HTML report both read this.
//!
//! The earlier build is of a git revision, the *base*, and the later one is of the working tree.
//! A file has an *entry* for each figure and claim, under a *key*. An entry holds *facts*, which are its inputs and
//! results, and the checks that were made of them.

use std::collections::BTreeMap;

use super::change::{Change, Keyed};
use super::definitions::{ChangedDefinition, changed_definitions};
use super::pairing::{self, has_id, pair};
use super::resemblance::resemblance;
use super::weakening::{Weakening, weakenings};
use crate::block::Entries;
use crate::diagnostic::counted;
use crate::site::{CheckedFile, Site, SitePage};
use crate::sorting::Arrange;

pub(crate) struct Comparison<'s> {
    /// The revision, as a reader would name it.
    pub(super) base: String,
    /// What a reader must know before trusting the rest.
    pub(crate) cautions: Vec<String>,
    pub(super) sections: Vec<Section<'s>>,
    pub(super) weakened: Vec<Weakened<'s>>,
}

/// The changes in one file.
pub(super) struct Section<'s> {
    pub(super) name: &'s str,
    pub(super) fate: Fate<'s>,
    /// The file's page in each build. `None` if it was missing there, or is a file of shared definitions.
    pub(super) old_page: Option<&'s SitePage>,
    pub(super) new_page: Option<&'s SitePage>,
    /// The shared definitions that the page uses and that have changed.
    pub(super) definitions: Vec<ChangedDefinition>,
    pub(super) changes: Vec<Change<'s>>,
}

/// What became of a file as a whole.
pub(super) enum Fate<'s> {
    New,
    Gone,
    RenamedFrom(&'s str),
    Edited,
    NotEdited,
}

/// A check that was removed or may now ask for less, and where it stood.
pub(super) struct Weakened<'s> {
    file: &'s str,
    /// The key of its figure, if it has one.
    figure: Option<&'s str>,
    weakening: Weakening,
}

/// Marks a piece of the author's text as code, in the report's own format.
pub(super) type Quote = fn(&str) -> String;

impl<'s> Comparison<'s> {
    pub(crate) fn new(base: String, before: &'s Site, after: &'s Site) -> Self {
        let mut sections = Vec::new();
        for Versions { old, new } in matched_files(before, after) {
            let Some(mut section) = Section::new(old, new) else { continue };
            // Only a page that both builds have can have changed through a shared definition.
            if section.old_page.is_some()
                && let Some(built) = section.new_page
            {
                let names_used = &built.page.names;
                section.definitions = changed_definitions(names_used, before, after);
            }
            sections.push(section);
        }
        let weakened = sections.iter().flat_map(Section::weakened).collect();
        Self { base, cautions: cautions(before, after), sections, weakened }
    }

    /// A sentence such as "1 figure changed, 2 claims added."
    pub(super) fn tally(&self) -> String {
        let mut parts = Vec::new();
        for noun in ["Figure", "Claim"] {
            for verb in ["changed", "added", "removed"] {
                let changes = self.sections.iter().flat_map(|section| &section.changes);
                let count = changes.filter(|change| change.noun() == noun && change.verb() == verb).count();
                if count > 0 {
                    parts.push(format!("{} {verb}", counted(count, &noun.to_lowercase())));
                }
            }
        }
        if parts.is_empty() { "No figure or claim changed.".to_owned() } else { parts.join(", ") + "." }
    }

    /// Each shared definition that changed a page, once, in order of file and name.
    pub(super) fn definitions(&self) -> Vec<&ChangedDefinition> {
        let mut all: Vec<_> = self.sections.iter().flat_map(|section| &section.definitions).collect();
        all.arrange_by_key(|definition| (&definition.file, &definition.name));
        all.dedup_by_key(|definition| &definition.name);
        all
    }
}

/// A warning for each of the two builds that has errors.
fn cautions(before: &Site, after: &Site) -> Vec<String> {
    let mut cautions = Vec::new();
    for (side, site) in [("The base", before), ("The working tree", after)] {
        if site.errors() > 0 {
            let errors = counted(site.errors(), "error");
            let caution =
                format!("{side} does not build: it has {errors}. Its side holds only what could be computed.");
            cautions.push(caution);
        }
    }
    cautions
}

/// One file in the two builds. At least one of them has it.
struct Versions<'s> {
    old: Option<CheckedFile<'s>>,
    new: Option<CheckedFile<'s>>,
}

/// Each file of the later build with its earlier version, in order of name, and then the files that are gone.
fn matched_files<'s>(before: &'s Site, after: &'s Site) -> Vec<Versions<'s>> {
    let old_files = before.checked_files();
    let new_files = after.checked_files();
    let mut gone = old_files.clone();
    gone.retain(|name, _| !new_files.contains_key(name));
    let mut matched = Vec::new();
    for (name, new) in new_files {
        let old = match old_files.get(name) {
            Some(&old) => Some(old),
            None => take_renamed(&mut gone, &new),
        };
        matched.push(Versions { old, new: Some(new) });
    }
    for old in gone.into_values() {
        matched.push(Versions { old: Some(old), new: None });
    }
    matched
}

/// Takes out of the files that are gone the one that seems to have been renamed to `new`, if any.
fn take_renamed<'s>(gone: &mut BTreeMap<&'s str, CheckedFile<'s>>, new: &CheckedFile<'_>) -> Option<CheckedFile<'s>> {
    let former_name = gone.values().find(|old| shares_most(old.entries, new.entries))?.name;
    gone.remove(former_name)
}

/// Whether more than half of the keys are on both sides.
fn shares_most(old: &Entries, new: &Entries) -> bool {
    let shared = old.keys().filter(|key| new.contains_key(key)).count();
    2 * shared > old.len().max(new.len())
}

/// Whether a change is worth reporting: a fact or a check differs, or a figure has gained, lost or changed its id.
fn is_news(change: &Change<'_>) -> bool {
    // A key that is not the author's id is made up by yose, and a change from one such key to another is no news.
    let is_id_changed = change.former_key().is_some_and(|former| has_id(former) || has_id(change.latest().key));
    is_id_changed || !change.differences().is_empty()
}

impl<'s> Section<'s> {
    /// The changes between two versions of a file, or `None` if there is nothing to tell.
    fn new(old: Option<CheckedFile<'s>>, new: Option<CheckedFile<'s>>) -> Option<Self> {
        let fate = match (old, new) {
            (None, _) => Fate::New,
            (_, None) => Fate::Gone,
            (Some(old), Some(new)) if old.name != new.name => Fate::RenamedFrom(old.name),
            (Some(old), Some(new)) if old.source.text == new.source.text => Fate::NotEdited,
            _ => Fate::Edited,
        };
        let old_text = old.map_or("", |file| &file.source.text);
        let new_text = new.map_or("", |file| &file.source.text);
        let old_entries = old.map(|file| file.entries);
        let new_entries = new.map(|file| file.entries);
        // `pair` finds which new entry each old entry became. Each pair is a change, and so is each entry left over.
        // It works in rounds, each with a looser test for a match, so that even an edited entry is recognised.
        let rounds = pairing::EDITED;
        // If an old entry matches several new entries in one round, this score chooses among them.
        let tie_breaker = |old: Keyed<'_>, new: Keyed<'_>| resemblance(old, new, old_text, new_text);
        let mut changes = pair(old_entries, new_entries, rounds, &tie_breaker);
        changes.retain(is_news);
        let is_renamed = matches!(fate, Fate::RenamedFrom(_));
        if changes.is_empty() && !is_renamed {
            return None;
        }
        Some(Self {
            name: new.or(old)?.name,
            fate,
            old_page: old.and_then(|file| file.page),
            new_page: new.and_then(|file| file.page),
            definitions: Vec::new(),
            changes,
        })
    }

    /// The checks that this file's changes remove or weaken.
    fn weakened(&self) -> Vec<Weakened<'s>> {
        let mut weakened = Vec::new();
        for &change in &self.changes {
            let figure = if change.is_figure() { Some(change.latest().key.text()) } else { None };
            for weakening in weakenings(change) {
                weakened.push(Weakened { file: self.name, figure, weakening });
            }
        }
        weakened
    }

    /// A sentence about the file as a whole, if there is anything to say.
    pub(super) fn remark(&self, quote: Quote) -> Option<String> {
        let is_page = self.old_page.is_some() || self.new_page.is_some();
        let names: Vec<String> = self.definitions.iter().map(|definition| quote(&definition.name)).collect();
        let definitions = names.join(", ");
        match self.fate {
            Fate::RenamedFrom(former) => Some(format!("Renamed from {}.", quote(former))),
            Fate::New if is_page => Some("This page is new.".to_owned()),
            Fate::Gone if is_page => Some("This page is gone, or is now a draft.".to_owned()),
            _ if names.is_empty() => None,
            Fate::NotEdited => {
                Some(format!("Not edited: it changed only through the shared definition of {definitions}."))
            }
            _ => Some(format!("It also changed through the shared definition of {definitions}.")),
        }
    }
}

impl Weakened<'_> {
    /// Its line in a report: where it stood, what became of it, and the check itself.
    pub(super) fn line(&self, quote: Quote) -> String {
        let figure = self.figure.map(|key| format!(", figure {}", quote(key))).unwrap_or_default();
        format!("{}{figure}: {}, {}", quote(self.file), self.weakening.what, quote(&self.weakening.check))
    }
}
