//! An essay as its site keeps it: its HTML, its figures, and what the check found.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::audit::{Audit, audit};
use super::check::{Checked, Essay, References, Surroundings};
use super::document::{Figure, plain_text};
use super::html::{Heading, Html, Line, figure_file};
use super::latex::Manuscript;
use super::passage::Passage;
use crate::block::Entries;
use crate::diagnostic::{Finding, NameIndex};
use crate::figure::Drawing;
use crate::lang::{Name, Results};

/// A figure, as a list of figures names it.
#[derive(Clone, Serialize)]
pub(crate) struct FigureNote {
    number: usize,
    anchor: String,
    /// Its address from its page.
    file: String,
    /// Bare text.
    pub(crate) caption: String,
}

#[derive(Default)]
pub(crate) struct Page {
    /// `None` if it has neither a `title` nor a heading.
    pub(crate) title: Option<Line>,
    /// The id and the HTML of the heading that opened the essay, and is now its title and no part of `html`.
    pub(crate) opening: Option<(String, String)>,
    pub(crate) description: Option<Line>,
    pub(crate) html: String,
    pub(crate) headings: Vec<Heading>,
    pub(crate) anchors: BTreeSet<String>,
    /// The anchors again, once a link has missed.
    pub(crate) anchor_suggestions: OnceLock<NameIndex>,
    /// The keys of the drawings, likewise.
    pub(crate) figure_suggestions: OnceLock<NameIndex>,
    /// By key. Figures that are the same in every way share one.
    pub(crate) drawings: BTreeMap<String, Drawing>,
    pub(crate) figures: Vec<FigureNote>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) claims: usize,
    /// The shared definitions that it refers to.
    pub(crate) uses: Vec<Name>,
    pub(crate) findings: Vec<Finding>,
    /// Empty unless they were asked for.
    pub(crate) entries: Entries,
    /// `None` unless it was asked for.
    pub(crate) audit: Option<Audit>,
    /// `None` unless it was asked for.
    pub(crate) manuscript: Option<Manuscript>,
    /// Every name that it defines or looks up. It depends on the shared files through these alone.
    pub(crate) names: BTreeSet<Name>,
    pub(crate) references: References,
    /// `None` unless another page may quote it.
    pub(crate) results: Option<Arc<Results>>,
    /// What a link with no text calls each anchor that has a name.
    pub(crate) target_names: BTreeMap<String, Line>,
}

impl Page {
    /// Its anchors that a missing one may be a slip for.
    pub(crate) fn anchors_like(&self, written: &str) -> Vec<&str> {
        self.anchor_suggestions.get_or_init(|| NameIndex::new(&self.anchors)).candidates(written)
    }

    /// The keys of its figures that a missing one may be a slip for.
    pub(crate) fn figures_like(&self, written: &str) -> Vec<&str> {
        self.figure_suggestions.get_or_init(|| NameIndex::new(self.drawings.keys())).candidates(written)
    }
}

impl Essay {
    /// Checks the essay, and then writes its document as HTML.
    pub(crate) fn compile(&self, surroundings: Surroundings<'_>) -> Page {
        let audits = surroundings.audits;
        let keeps_manuscript = surroundings.keeps_manuscript;
        let Checked { mut document, passages, claims, uses, entries, names, findings, references, results } =
            self.check(surroundings);
        let (audit, marks) = audits.then(|| audit(&document, &self.source)).unzip();
        let Html { title, opening, description, body, headings, section_titles } =
            Html::of(&document, &marks.unwrap_or_default());
        let mut target_names = section_titles;
        for figure in &document.figures {
            target_names.insert(figure.anchor.clone(), Line::of(&format!("Figure {}", figure.number)));
        }
        for (label, name) in &references.names {
            target_names.insert(label.clone(), Line::of(name));
        }
        let figures = document.figures.iter().map(FigureNote::of).collect();
        let anchors = std::mem::take(&mut document.anchors);
        let mut manuscript = None;
        let drawings = if keeps_manuscript {
            let kept = &manuscript.insert(Manuscript(document)).0;
            kept.figures.iter().map(|figure| (figure.key.clone(), figure.drawing.clone())).collect()
        } else {
            document.figures.into_iter().map(|figure| (figure.key, figure.drawing.compacted())).collect()
        };
        Page {
            title,
            opening,
            description,
            html: body,
            headings,
            anchors,
            anchor_suggestions: OnceLock::new(),
            figure_suggestions: OnceLock::new(),
            manuscript,
            drawings,
            figures,
            passages,
            claims,
            uses,
            findings,
            entries,
            audit,
            names,
            references,
            target_names,
            results,
        }
    }
}

impl FigureNote {
    fn of(figure: &Figure) -> Self {
        let mut caption = plain_text(&figure.caption);
        if caption.is_empty() {
            caption = figure.drawing.title().to_owned();
        }
        Self { number: figure.number, anchor: figure.anchor.clone(), file: figure_file(figure), caption }
    }
}
