//! The works that one page cites, numbered as it first cites them.

use super::anchors::Anchors;
use super::bibliography::Bibliography;
use super::document::{Citation, CitationForm, CitedWork, Work, work_anchor};
use super::mention::Cited;
use crate::diagnostic::{Diagnostic, Span};
use crate::sorted_map::SortedMap;

pub(super) struct Citations<'b> {
    bibliography: &'b Bibliography,
    /// Whether the bibliography has been consulted. Until then the page does not depend on it.
    pub(super) reads_bibliography: bool,
    /// Those cited so far, in order.
    pub(super) works: Vec<Work>,
    /// The number of each of those works, by its key.
    numbers: SortedMap<String, usize>,
}

impl<'b> Citations<'b> {
    pub(super) fn new(bibliography: &'b Bibliography) -> Self {
        Self { bibliography, reads_bibliography: false, works: Vec::new(), numbers: SortedMap::new() }
    }

    /// The bibliography. Once it has been asked anything, the page depends on it.
    fn consult(&mut self) -> &'b Bibliography {
        self.reads_bibliography = true;
        self.bibliography
    }

    /// Whether the site has any BibTeX file.
    pub(super) fn has_files(&mut self) -> bool {
        !self.consult().files.is_empty()
    }

    pub(super) fn has(&mut self, key: &str) -> bool {
        self.consult().has(key)
    }

    /// The form "Conway [1]" for a work, or plain brackets if it names nobody.
    pub(super) fn narrative(&mut self, key: &str) -> CitationForm {
        // The span would only place an error, and any error is dropped here.
        let nowhere = Span::default();
        match self.consult().entry(key, nowhere) {
            Ok(entry) if !entry.surnames.is_empty() => CitationForm::Narrative(entry.surnames.clone()),
            _ => CitationForm::Bracketed,
        }
    }

    /// Numbers the works of a citation. A key that leads to no work is reported, and left out.
    pub(super) fn cite(
        &mut self,
        cited: Cited<'_>,
        form: CitationForm,
        span: Span,
        anchors: &mut Anchors,
        errors: &mut Vec<Diagnostic>,
    ) -> Citation {
        let mut works = Vec::new();
        for key in cited.keys {
            match self.number(key, span) {
                Ok(number) => {
                    // The work's line in the list of references has this id, so nothing else may take it.
                    anchors.reserve(&work_anchor(key));
                    works.push(CitedWork { key: key.to_owned(), number });
                }
                Err(faults) => errors.extend(faults),
            }
        }
        let mut citation = Citation { works, locator: cited.locator, form, is_link: false, plain: String::new() };
        // Its plain text is written from its other fields, with no links and no escapes.
        let bare_number = |work: &CitedWork| work.number.to_string();
        let unescaped = str::to_owned;
        citation.plain = citation.written(bare_number, unescaped);
        citation
    }

    /// A work's number. It joins the list when it is first cited.
    fn number(&mut self, key: &str, span: Span) -> Result<usize, Vec<Diagnostic>> {
        if let Some(&number) = self.numbers.get(key) {
            return Ok(number);
        }
        let entry = self.consult().entry(key, span)?;
        let number = self.works.len() + 1;
        let line_in_references = entry.nodes(span);
        self.works.push(Work { key: key.to_owned(), number, text: line_in_references, bibtex: entry.bibtex.clone() });
        self.numbers.insert(key.to_owned(), number);
        Ok(number)
    }
}
