//! The numbers and labels of a page. They are all given out before anything is written, so a reference may point forward.
//!
//! A *label* is the name in `{#name}`, by which a reference finds its target. `survey` fills the outline in.
//! A *box* is a Markdown quotation that starts with a kind, such as `> [!THEOREM]`.

mod paragraphs;
mod survey;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

pub(super) use paragraphs::table_caption_lead;

use super::document::capitalized;
use crate::diagnostic::{Diagnostic, NameIndex, Span};
use crate::sorted_map::SortedMap;

/// Something that a reference may lead to.
#[derive(Clone, Default)]
pub(super) struct Target {
    /// What it is, in lower case, such as `theorem` or `figure`.
    pub(super) kind: &'static str,
    pub(super) number: Option<String>,
}

/// What the outline knows of one box, heading, figure, table or formula.
#[derive(Clone, Default)]
pub(super) struct Item {
    /// Its kind and its number.
    pub(super) target: Target,
    pub(super) labels: Vec<String>,
    /// For a formula, the equation number of each of its rows that has one.
    rows: Vec<Option<String>>,
    /// For an image, the share of the page's width that it asks for, in per cent.
    pub(super) width: Option<u8>,
}

#[derive(Default)]
pub(super) struct Outline {
    /// By label.
    targets: SortedMap<String, Target>,
    /// An index of the labels, for suggestions. It is made when a reference first names one that is missing.
    suggestions: OnceCell<NameIndex>,
    /// Each item, by the offset in the file at which it starts.
    items: SortedMap<usize, Item>,
    /// The same for the paragraphs that are an image with a label, or a table's caption.
    captioned: SortedMap<usize, Item>,
    /// The offsets of the labels that have found something to label.
    attached: BTreeSet<usize>,
    /// Headings show their numbers only on a page that refers to one.
    refers_to_sections: Cell<bool>,
}

impl Target {
    /// Its name, such as "Theorem 2".
    pub(super) fn name(&self) -> String {
        match &self.number {
            Some(number) => format!("{} {number}", capitalized(self.kind)),
            None => capitalized(self.kind),
        }
    }
}

impl Outline {
    /// The item that starts at this place, or a blank item if the outline has none there. For example, the outline does
    /// not list a formula that is written in a figure's `caption:` option.
    pub(super) fn item(&self, span: Span) -> Item {
        self.items.get(&span.start).cloned().unwrap_or_default()
    }

    /// The item of a paragraph that is an image with a label, or a table's caption.
    pub(super) fn captioned(&self, paragraph: Span) -> Option<Item> {
        self.captioned.get(&paragraph.start).cloned()
    }

    /// The equation number, if any, of each row of the formula at this place.
    pub(super) fn equation(&self, span: Span) -> &[Option<String>] {
        self.items.get(&span.start).map_or(&[], |item| &item.rows)
    }

    /// Whether the label that was written here has found something to label.
    pub(super) fn is_attached(&self, label: Span) -> bool {
        self.attached.contains(&label.start)
    }

    /// What a label leads to. Unlike [`Self::target`], this does not count as a reference to it.
    pub(super) fn peek(&self, label: &str) -> Option<&Target> {
        self.targets.get(label)
    }

    /// What the reference at `span` leads to. A reference to a section makes the page show its headings' numbers.
    pub(super) fn target(&self, label: &str, span: Span) -> Result<&Target, Diagnostic> {
        let target = self.peek(label).ok_or_else(|| self.missing(label).at(span))?;
        if target.kind == "section" {
            self.refers_to_sections.set(true);
        }
        Ok(target)
    }

    /// The number that the `\ref` or `\eqref` at `span` shows.
    pub(super) fn number_of(&self, label: &str, span: Span) -> Result<String, Diagnostic> {
        let target = self.target(label, span)?;
        target.number.clone().ok_or_else(|| {
            let error = Diagnostic::error(format!("the {} `{label}` has no number", target.kind)).at(span);
            error.help(format!("write `[](#{label})` for a link to it"))
        })
    }

    /// The error for a reference to an unknown label.
    fn missing(&self, label: &str) -> Diagnostic {
        let similar_labels = self.suggestions.get_or_init(|| NameIndex::new(self.targets.keys())).candidates(label);
        match label.strip_prefix("fig-") {
            Some(id) => Diagnostic::error(format!("no figure on this page has the id `{id}`"))
                .help(format!("give a figure the line `id: {id}`, or put `{{#{label}}}` after an image"))
                .suggest(id, similar_labels.iter().filter_map(|label| label.strip_prefix("fig-"))),
            None => Diagnostic::error(format!("nothing on this page has the label `{label}`"))
                .help(format!("put `{{#{label}}}` after it, or write `[](other.md#{label})` if it is on another page"))
                .suggest(label, similar_labels),
        }
    }

    /// Whether headings show their numbers. That is known only once every reference has been looked up.
    pub(super) fn numbers_sections(&self) -> bool {
        self.refers_to_sections.get()
    }

    /// For each label, the name of its target. Sections are left out, since they go by their titles.
    pub(super) fn names(&self) -> SortedMap<String, String> {
        let named = self.targets.iter().filter(|(_, target)| target.kind != "section");
        named.map(|(label, target)| (label.clone(), target.name())).collect()
    }
}
