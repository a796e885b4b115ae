//! An entry's fields as TeX, with its abbreviations and its `crossref` filled in.
//!
//! The `biblatex` crate can fill them in too, but within one file only, and it never returns if they form a circle.

use std::collections::BTreeMap;
use std::sync::Arc;

use biblatex::{Field, Pair, RawChunk, RawEntry};

use crate::diagnostic::{Diagnostic, Source, Span};

/// The longest that a field may be. An abbreviation can be twice as long as the one before it, so without a limit a
/// short chain of abbreviations could fill the memory.
const MAX_BYTES: usize = 10_000;

const MONTHS: &str = "January February March April May June July August September October November December";

/// The fields that BibLaTeX has renamed, and their names in BibTeX.
const OLDER_NAMES: [(&str, &str); 2] = [("journaltitle", "journal"), ("location", "address")];

/// What `@string` defines, by its name in lower case.
#[derive(Default)]
pub(super) struct Abbreviations(BTreeMap<String, String>);

impl Abbreviations {
    /// A definition's `key` is its name, and its `value` is its text. Both come with a span, and `.v` leaves that off.
    pub(super) fn add(&mut self, definitions: &[Pair<'_>]) {
        for Pair { key, value } in definitions {
            // A faulty definition is left out, and so is reported only where a field uses it.
            if let Ok(text) = self.expand(&value.v) {
                self.0.insert(key.v.to_lowercase(), text);
            }
        }
    }

    /// A field's text with its abbreviations written out. An error is worded to follow the field's name in a message.
    fn expand(&self, field: &Field<'_>) -> Result<String, String> {
        let mut text = String::new();
        for chunk in field {
            text += match chunk.v {
                RawChunk::Normal(part) => part,
                RawChunk::Abbreviation(name) => {
                    self.get(name).ok_or_else(|| format!("uses `{name}`, which no `@string` defines"))?
                }
            };
            if text.len() > MAX_BYTES {
                return Err(format!("has more than {MAX_BYTES} bytes"));
            }
        }
        Ok(text)
    }

    fn get(&self, name: &str) -> Option<&str> {
        // BibTeX defines `jan` to `dec` itself.
        let month = || MONTHS.split(' ').find(|month| month[..3].eq_ignore_ascii_case(name));
        self.0.get(&name.to_lowercase()).map(String::as_str).or_else(month)
    }
}

/// One entry of a BibTeX file.
#[derive(Clone)]
pub(super) struct Fields {
    pub(super) key: String,
    /// In lower case, such as `article`.
    pub(super) kind: String,
    /// Each field's text by its name in lower case, or what is wrong with the field.
    pub(super) values: BTreeMap<String, Result<String, String>>,
    pub(super) file: Arc<Source>,
    /// Where its key stands in that file.
    pub(super) span: Span,
}

impl Fields {
    pub(super) fn of(raw: &RawEntry<'_>, file: &Arc<Source>, abbreviations: &Abbreviations) -> Self {
        let mut values = BTreeMap::new();
        for Pair { key, value } in &raw.fields {
            values.insert(key.v.to_lowercase(), abbreviations.expand(&value.v));
        }
        Self {
            key: raw.key.v.to_owned(),
            kind: raw.kind.v.to_lowercase(),
            values,
            file: Arc::clone(file),
            span: raw.key.span.clone().into(),
        }
    }

    /// A field's text. `None` if it is missing, faulty or blank.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name)?.as_deref().ok().map(str::trim).filter(|text| !text.is_empty())
    }

    /// The entry with what it inherits from the `parent` that its `crossref` names, and with BibTeX's names for its fields.
    pub(super) fn completed(&self, parent: Option<&Self>) -> Self {
        let mut whole = self.with_bibtex_names();
        if let Some(parent) = parent {
            for (name, value) in parent.with_bibtex_names().values {
                // The parent is the book that this entry appears in.
                let name = if name == "title" { "booktitle".to_owned() } else { name };
                whole.values.entry(name).or_insert(value);
            }
        }
        whole.values.remove("crossref");
        whole
    }

    /// The entry with BibTeX's names in place of BibLaTeX's, and with a `year` if it has a `date`.
    fn with_bibtex_names(&self) -> Self {
        let mut renamed = self.clone();
        for (newer, older) in OLDER_NAMES {
            if let Some(value) = renamed.values.remove(newer) {
                renamed.values.entry(older.to_owned()).or_insert(value);
            }
        }
        if let Some(date) = self.get("date") {
            let year = date.split('-').next().unwrap_or_default().to_owned();
            renamed.values.entry("year".to_owned()).or_insert(Ok(year));
        }
        renamed
    }

    /// The entry written out again, with one field to a line.
    pub(super) fn bibtex(&self) -> String {
        let mut text = format!("@{}{{{},\n", self.kind, self.key);
        for name in self.values.keys() {
            if let Some(value) = self.get(name) {
                let words: Vec<&str> = value.split_ascii_whitespace().collect();
                text += &format!("  {name} = {{{}}},\n", words.join(" "));
            }
        }
        text + "}\n"
    }

    pub(super) fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.span).in_file(&self.file)
    }
}
