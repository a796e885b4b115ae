//! The ledger, `figures.lock`, which records the values of a site's figures and claims.
//!
//! It is sorted text with one fact on each line. Each line names its file and its figure or claim, so that it can be
//! read alone in a diff. A line may also record a *check*: one place in an essay that tests or shows the value.

use std::collections::{BTreeMap, BTreeSet};

use super::change::check_lines;
use crate::block::{COVERAGE, Check, Entries, Key, Verb};
use crate::diagnostic::{Diagnostic, Excerpt, Source};
use crate::site::Site;
use crate::sorting::Arrange;

pub(super) const FILE: &str = "figures.lock";
const HEADING: &str = "# Written by `yose lock`. Commit it, and review its changes.";
/// The format that is written. Every earlier one is read.
const FORMAT: u32 = 2;
const REWRITE: &str = "run `yose lock`, which writes it afresh from the essays";
/// What git puts at the start of a line in a file that it could not merge.
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "=======", ">>>>>>>", "|||||||"];
/// A file's name is quoted if it has one of these, which could start a string, a comment or a conflict marker.
const SPECIAL_IN_NAMES: &str = "\"#<=>|";

pub(super) struct Ledger {
    format: u32,
    /// The [`COVERAGE`] of the release that wrote it, which says how much of an essay that release checked.
    pub(super) coverage: u32,
    /// The entries of each file, by its name in `content`. An entry holds the facts and checks of one figure or claim.
    pub(super) files: BTreeMap<String, Entries>,
}

pub(super) enum Unreadable {
    /// It is garbled, and so is safe to write over.
    Damaged(Diagnostic),
    /// A later release wrote it, and so it must be left alone.
    Newer(Diagnostic),
}

/// One line, which is `FILE KEY: FIELD VALUE`. A figure's key is a bare word, and a claim's is its quoted expression.
struct Line<'t> {
    file: String,
    key: Key,
    field: &'t str,
    value: &'t str,
}

impl Ledger {
    pub(super) fn of(site: &Site) -> Self {
        let mut files = BTreeMap::new();
        for (name, file) in site.checked_files() {
            if !file.entries.is_empty() {
                files.insert(name.to_owned(), file.entries.clone());
            }
        }
        Self { format: FORMAT, coverage: COVERAGE, files }
    }

    /// Whether it has the oldest format, whose only checks are a figure's `expect` lines, as they were typed.
    pub(super) fn is_first_format(&self) -> bool {
        self.format == 1
    }

    /// The text of its file.
    pub(super) fn text(&self) -> String {
        let mut lines = Vec::new();
        for (name, entries) in &self.files {
            let name = if needs_quotes(name) { quoted(name) } else { name.clone() };
            for (key, entry) in entries {
                let key = match key {
                    Key::Figure(key) => key.clone(),
                    Key::Claim(expression) => quoted(expression),
                };
                for (field, value) in &entry.facts {
                    lines.push(format!("{name} {key}: {field} {value}\n"));
                }
                for (field, text) in check_lines(entry) {
                    lines.push(format!("{name} {key}: {field} {text}\n"));
                }
            }
        }
        lines.arrange();
        format!("{HEADING}\nformat {}\ncoverage {}\n\n{}", self.format, self.coverage, lines.concat())
    }

    pub(super) fn parse(source: &Source) -> Result<Self, Unreadable> {
        let lines = source.whole().lines().map(Excerpt::trim);
        let lines: Vec<_> = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).collect();
        refuse_newer(&lines)?;
        refuse_conflicts(&lines)?;
        let (mut ledger, fact_lines) = Self::read_settings(&lines)?;
        let mut seen = BTreeSet::new();
        for excerpt in fact_lines {
            let line = Line::parse(excerpt.text).ok_or_else(|| damaged("this line is no fact", Some(excerpt)))?;
            // `add` notices a fact that has two values, but accepts any number of checks. So lines are compared too.
            let is_repeated_line = !seen.insert(excerpt.text);
            let is_new_fact = ledger.add(line);
            if is_repeated_line || !is_new_fact {
                return Err(damaged("it gives this fact twice", Some(excerpt)));
            }
        }
        Ok(ledger)
    }

    /// An empty ledger with the format and the coverage that the first lines give, and the lines that follow those.
    fn read_settings<'l, 't>(lines: &'l [Excerpt<'t>]) -> Result<(Self, &'l [Excerpt<'t>]), Unreadable> {
        let setting_on_line = |index: usize, name: &str| setting(lines.get(index)?, name);
        // Formats are numbered from 1.
        let Some(format @ 1..) = setting_on_line(0, "format") else {
            return Err(damaged("it does not start with its format", lines.first()));
        };
        let mut ledger = Self { format, coverage: 0, files: BTreeMap::new() };
        if ledger.is_first_format() {
            return Ok((ledger, &lines[1..]));
        }
        let Some(coverage) = setting_on_line(1, "coverage") else {
            return Err(damaged("no coverage follows its format", lines.first()));
        };
        ledger.coverage = coverage;
        Ok((ledger, &lines[2..]))
    }

    /// Adds the line to its entry, as a check or as a fact. It gives false if the entry had that fact already.
    fn add(&mut self, Line { file, key, field, value }: Line<'_>) -> bool {
        let is_first_format = self.is_first_format();
        let entry = self.files.entry(file).or_default().entry(key).or_default();
        // A check's field is a verb: `expect` for a claim in a figure, `asks` for any other claim, and `shows` for a
        // value that is only printed. A repeated check has a number after its verb, as in `asks[2]`.
        let name = field.split('[').next().unwrap_or(field);
        match Verb::ALL.into_iter().find(|verb| verb.name() == name) {
            // The first format's only checks are `expect` lines as they were typed, so each is keyed by its own text.
            Some(Verb::Expect) if is_first_format => entry.expects.insert(value.to_owned(), value.to_owned()).is_none(),
            Some(verb) if !is_first_format => {
                entry.checks.push(Check::from_ledger(verb, value));
                true
            }
            _ => entry.facts.insert(field.to_owned(), value.to_owned()).is_none(),
        }
    }
}

/// The number in a line such as `format 2`, if the line starts with this name.
fn setting(line: &Excerpt<'_>, name: &str) -> Option<u32> {
    let digits = line.text.strip_prefix(name)?.strip_prefix(' ')?;
    let number: u64 = digits.parse().ok()?;
    // A number that is too large for a `u32` still counts as newer than any that is known.
    Some(u32::try_from(number).unwrap_or(u32::MAX))
}

/// The error for a garbled ledger, placed at the line if there is one.
fn damaged(reason: &str, line: Option<&Excerpt<'_>>) -> Unreadable {
    let error = Diagnostic::error(format!("the ledger is damaged: {reason}")).help(REWRITE);
    Unreadable::Damaged(match line {
        Some(line) => error.at(line.span()),
        None => error,
    })
}

/// An error if the ledger is from a later release. Any line may say so, since one side of a merge conflict may be
/// newer.
fn refuse_newer(lines: &[Excerpt<'_>]) -> Result<(), Unreadable> {
    for line in lines {
        for (name, known) in [("format", FORMAT), ("coverage", COVERAGE)] {
            if setting(line, name).is_some_and(|number| number > known) {
                let error =
                    Diagnostic::error(format!("the ledger has {}, which is newer than this yose can read", line.text))
                        .at(line.span())
                        .note(format!("this release reads up to {name} {known}"))
                        .help("upgrade yose; to go back to the older format, delete the ledger and run `yose lock`");
                return Err(Unreadable::Newer(error));
            }
        }
    }
    Ok(())
}

fn refuse_conflicts(lines: &[Excerpt<'_>]) -> Result<(), Unreadable> {
    let is_marker = |line: &&Excerpt<'_>| CONFLICT_MARKERS.iter().any(|marker| line.text.starts_with(marker));
    let Some(marker) = lines.iter().find(is_marker) else { return Ok(()) };
    let error = Diagnostic::error("the ledger holds merge-conflict markers").at(marker.span());
    Err(Unreadable::Damaged(error.help(format!("resolve the conflicts in the essays, and then {REWRITE}"))))
}

fn needs_quotes(file_name: &str) -> bool {
    file_name.contains(|c: char| c.is_whitespace() || c.is_control() || SPECIAL_IN_NAMES.contains(c))
}

/// The text as a JSON string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Reads a word, bare or quoted, that is followed by `separator`. It gives the word and the text after the separator.
fn split_word<'t>(text: &'t str, separator: &str) -> Option<(String, &'t str)> {
    if !text.starts_with('"') {
        let (word, rest) = text.split_once(separator)?;
        return Some((word.to_owned(), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let word = strings.next()?.ok()?;
    let after_quotes = &text[strings.byte_offset()..];
    Some((word, after_quotes.strip_prefix(separator)?))
}

/// Whether it could be a figure's key: an id, which may have underscores, or a generated key, which has a hyphen.
fn is_figure_key(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

impl<'t> Line<'t> {
    fn parse(text: &'t str) -> Option<Self> {
        let (file, after_file) = split_word(text, " ")?;
        let (key, after_key) = split_word(after_file, ": ")?;
        let (field, value) = after_key.split_once(' ')?;
        let is_key_quoted = after_file.starts_with('"');
        let key = if is_key_quoted {
            Key::Claim(key)
        } else if is_figure_key(&key) {
            Key::Figure(key)
        } else {
            return None;
        };
        Some(Self { file, key, field, value })
    }
}
