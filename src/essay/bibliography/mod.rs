//! The entries of a site's BibTeX files.
//!
//! A site may keep such a file only for its readers to download. So the files are not parsed until a page cites a
//! work, and a fault in them is reported only to a page that it affects.

mod entry;
mod fields;
mod text;

use std::sync::{Arc, OnceLock};

use biblatex::RawBibliography;

use crate::diagnostic::{Diagnostic, Finding, NameIndex, Source, Span};
use entry::Entry;
use fields::{Abbreviations, Fields};

use crate::sorted_map::SortedMap;

#[derive(Default)]
pub(crate) struct Bibliography {
    pub(crate) files: Vec<Arc<Source>>,
    /// The errors of the files that are not even text.
    undecoded: Vec<Finding>,
    /// Made when a page first cites a work.
    index: OnceLock<Index>,
}

#[derive(Default)]
struct Index {
    /// Each entry by its key, or what is wrong with it.
    entries: SortedMap<String, Result<Entry, Diagnostic>>,
    /// The errors of the files that cannot be parsed.
    faults: Vec<Diagnostic>,
    /// An index of the keys, for suggestions. It is made when a citation first names one that is missing.
    suggestions: OnceLock<NameIndex>,
}

impl Bibliography {
    pub(crate) fn new(files: Vec<Arc<Source>>, undecoded: Vec<Finding>) -> Self {
        Self { files, undecoded, index: OnceLock::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::read(&self.files))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.index().entries.contains_key(key)
    }

    /// The entry for the citation at `span`.
    pub(super) fn entry(&self, key: &str, span: Span) -> Result<&Entry, Vec<Diagnostic>> {
        let index = self.index();
        if let Some(entry) = index.entries.get(key) {
            return entry.as_ref().map_err(|fault| vec![fault.clone()]);
        }
        // The entry may well be in a file that cannot be read.
        let mut faults = index.faults.clone();
        for Finding { source, diagnostic, .. } in &self.undecoded {
            faults.push(diagnostic.clone().in_file(source));
        }
        if faults.is_empty() {
            let error = Diagnostic::error(format!("no BibTeX file has an entry `{key}`"))
                .at(span)
                .help("add it to a file in `content` whose name ends in `.bib`, or write `\\@` for an at sign");
            let keys = index.suggestions.get_or_init(|| NameIndex::new(index.entries.keys()));
            faults.push(error.suggest(key, keys.candidates(key)));
        }
        Err(faults)
    }
}

impl Index {
    fn read(files: &[Arc<Source>]) -> Self {
        let mut index = Self::default();
        let mut parsed = Vec::new();
        // An *abbreviation* is a text that `@string` names.
        let mut abbreviations = Abbreviations::default();
        let texts: Vec<String> = files.iter().map(|file| with_braces(&file.text)).collect();
        for (file, text) in files.iter().zip(&texts) {
            match RawBibliography::parse(text) {
                Ok(raw) => {
                    abbreviations.add(&raw.abbreviations);
                    parsed.push((file, raw.entries));
                }
                Err(error) => index.faults.push(unreadable(file, &error)),
            }
        }
        // An entry may use the abbreviations of any file, so its fields wait until all are parsed.
        let mut fields_by_key = SortedMap::new();
        for (file, entries) in &parsed {
            for with_span in entries {
                let raw_entry = &with_span.v;
                index.add_or_report_clash(Fields::of(raw_entry, file, &abbreviations), &mut fields_by_key);
            }
        }
        for (key, fields) in fields_by_key.iter() {
            // An entry inherits the fields that it lacks from the one that its `crossref` names.
            let parent = fields.get("crossref").and_then(|parent_key| fields_by_key.get(parent_key));
            // A key that is there already was given twice, and keeps its error.
            index.entries.get_or_insert_with(key.clone(), || Entry::new(&fields.completed(parent)));
        }
        index
    }

    /// Adds an entry's fields to the map. If a different entry has its key already, the index keeps an error under it.
    fn add_or_report_clash(&mut self, fields: Fields, fields_by_key: &mut SortedMap<String, Fields>) {
        let Some(first) = fields_by_key.get(&fields.key) else {
            fields_by_key.insert(fields.key.clone(), fields);
            return;
        };
        if first.values != fields.values {
            self.entries.insert(fields.key.clone(), Err(given_twice(&fields, first)));
        }
    }
}

/// Turns `@book(…)` into `@book{…}`. BibTeX allows both, and the parser only the second. Offsets are unchanged.
fn with_braces(text: &str) -> String {
    let mut braced = String::with_capacity(text.len());
    let mut open_braces = 0usize;
    // This is true just after an entry's `@` or its kind, such as `@book`, and in any spaces after that.
    let mut follows_kind = false;
    let mut is_in_parentheses = false;
    let mut is_in_quotes = false;
    for mut c in text.chars() {
        match c {
            '{' => open_braces += 1,
            '}' => open_braces = open_braces.saturating_sub(1),
            // Anything else that stands inside braces is plain text, even a parenthesis or a quote.
            _ if open_braces > 0 => {}
            '"' if is_in_parentheses => is_in_quotes = !is_in_quotes,
            '(' if follows_kind && !is_in_parentheses => {
                is_in_parentheses = true;
                c = '{';
            }
            ')' if is_in_parentheses && !is_in_quotes => {
                is_in_parentheses = false;
                c = '}';
            }
            _ => {}
        }
        let continues_kind = c.is_ascii_alphabetic() && !braced.ends_with(' ');
        follows_kind = c == '@' || (follows_kind && (continues_kind || c == ' '));
        braced.push(c);
    }
    braced
}

fn unreadable(file: &Arc<Source>, error: &biblatex::ParseError) -> Diagnostic {
    let start = file.text.floor_char_boundary(error.span.start);
    let end = file.text.floor_char_boundary(error.span.end).max(start);
    let fault = Diagnostic::error("this file cannot be read as BibTeX").at(Span::new(start, end));
    fault.label(error.kind.to_string()).in_file(file)
}

fn given_twice(second: &Fields, first: &Fields) -> Diagnostic {
    let error = second.error(format!("two different entries have the key `{}`", second.key));
    error.note(format!("the other is at {}", first.file.place(first.span)))
}
