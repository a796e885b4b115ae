//! `figures.lock`: sorted text, one fact a line, each line whole by itself.

use std::collections::BTreeMap;

use crate::block::{Entries, Entry, Key};
use crate::diagnostic::{Diagnostic, Excerpt, Source};
use crate::site::Site;

pub(super) const FILE: &str = "figures.lock";
const FORMAT: u64 = 1;
const REWRITE: &str = "run `yose lock`, which writes it afresh from the essays";

/// The entries of each file, by its name in `content`.
#[derive(Default)]
pub(crate) struct Ledger(pub(crate) BTreeMap<String, Entries>);

pub(super) enum Unreadable {
    /// It is safe to write over.
    Damaged(Diagnostic),
    Newer(Diagnostic),
}

impl Ledger {
    /// Drafts have no part in it.
    pub(crate) fn of(site: &Site) -> Self {
        let pages = site.pages.iter().filter(|built| !built.is_draft).map(|built| (&built.name, &built.page.entries));
        let shared = site.shared_files.iter().map(|(name, _)| name).zip(&site.shared.entries);
        let files = pages.chain(shared).filter(|(_, entries)| !entries.is_empty());
        Self(files.map(|(name, entries)| (name.clone(), entries.clone())).collect())
    }

    pub(super) fn text(&self) -> String {
        let mut lines = Vec::new();
        for (name, entries) in &self.0 {
            let is_plain = !name.contains(|c: char| c.is_whitespace() || c.is_control() || "\"#<=>|".contains(c));
            let name = if is_plain { name.clone() } else { quoted(name) };
            for (key, entry) in entries {
                let key = match key {
                    Key::Figure(key) => key.clone(),
                    Key::Claim(expression) => quoted(expression),
                };
                let expects = entry.expects.values().map(|claim| format!("expect {claim}"));
                let facts = entry.facts.iter().map(|(field, value)| format!("{field} {value}"));
                lines.extend(facts.chain(expects).map(|fact| format!("{name} {key}: {fact}\n")));
            }
        }
        lines.sort();
        format!("# Written by `yose lock`. Commit it, and review its changes.\nformat {FORMAT}\n\n{}", lines.concat())
    }

    pub(super) fn parse(source: &Source) -> Result<Self, Unreadable> {
        let lines = source.whole().lines().map(Excerpt::trim);
        let lines: Vec<_> = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).collect();
        let damaged = |problem: &str, line: Option<&Excerpt<'_>>| {
            let error = Diagnostic::error(format!("the ledger {problem}")).help(REWRITE);
            Unreadable::Damaged(line.into_iter().fold(error, |error, line| error.at(line.span())))
        };
        let format_of = |line: &Excerpt<'_>| line.text.strip_prefix("format ")?.parse::<u64>().ok();
        if let Some((line, newer)) =
            lines.iter().find_map(|line| Some((line, format_of(line).filter(|&n| n > FORMAT)?)))
        {
            let error =
                Diagnostic::error(format!("the ledger has format {newer}, which is newer than this yose can read"));
            let error = error.at(line.span()).note(format!("this release reads format {FORMAT}"));
            return Err(Unreadable::Newer(
                error.help("upgrade yose; to go back to the older format, delete the ledger and run `yose lock`"),
            ));
        }
        let is_marker = |line: &&Excerpt<'_>| {
            ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|mark| line.text.starts_with(mark))
        };
        if let Some(marker) = lines.iter().find(is_marker) {
            let error = Diagnostic::error("the ledger holds merge-conflict markers").at(marker.span());
            return Err(Unreadable::Damaged(
                error.help(format!("resolve the conflicts in the essays, and then {REWRITE}")),
            ));
        }
        if lines.first().and_then(format_of) != Some(FORMAT) {
            return Err(damaged("is damaged: it does not start with its format", lines.first()));
        }
        let mut ledger = Self::default();
        for line in &lines[1..] {
            let (name, key, field, value) =
                fact(line.text).ok_or_else(|| damaged("is damaged: this line is no fact", Some(line)))?;
            let Entry { facts, expects, .. } = ledger.0.entry(name).or_default().entry(key).or_default();
            let (table, field) = if field == "expect" { (expects, value) } else { (facts, field) };
            if table.insert(field.to_owned(), value.to_owned()).is_some() {
                return Err(damaged("is damaged: it gives this fact twice", Some(line)));
            }
        }
        Ok(ledger)
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A JSON string, or else the text up to `end`, and what follows `end`.
fn token<'t>(text: &'t str, end: &str) -> Option<(String, &'t str)> {
    if !text.starts_with('"') {
        return text.split_once(end).map(|(word, rest)| (word.to_owned(), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let word = strings.next()?.ok()?;
    Some((word, text[strings.byte_offset()..].strip_prefix(end)?))
}

/// `FILE KEY: FIELD VALUE`.
fn fact(line: &str) -> Option<(String, Key, &str, &str)> {
    let (name, keyed) = token(line, " ")?;
    let (key, rest) = token(keyed, ": ")?;
    let (field, value) = rest.split_once(' ')?;
    let is_figure_key = key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let key = if keyed.starts_with('"') { Key::Claim(key) } else { is_figure_key.then_some(Key::Figure(key))? };
    Some((name, key, field, value))
}
