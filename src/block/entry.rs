//! What a reviewer needs to know of a figure or a claim: its inputs, its results and its checks.
//!
//! The ledger is made of these entries. A *pin* is the value that an author writes after `is`, as in `1 + 1 is 2`.
//! There `1 + 1` is the *subject*. A *fact* is one input or result, written down as text.
//!
//! A claim may end in *words*, as in `1 + 1 is 2 as "two"`. The page then shows only "two".

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::Span;
use crate::figure::Curve;
use crate::lang::{JudgedPart, Term, Value};
use crate::rulesets::go::Diagram;
use crate::solver::{Halt, Store};

/// A list with more items than this is written as one fact, and not as a fact for each.
const MOST_ROWS: usize = 500;

/// How much of an essay this release checks. It rises when a release runs claims that earlier ones passed over.
pub(crate) const COVERAGE: u32 = 1;

/// A stretch of a file that was not checked before some level of [`COVERAGE`]. Older ledgers cannot know of it.
#[derive(Clone)]
pub(crate) struct NewlyChecked {
    pub(crate) span: Span,
    pub(crate) coverage: u32,
}

/// The name of an entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    /// The figure's id. A figure with no id has a name that is made from its kind and a digest of its inputs.
    Figure(String),
    /// The claim's expression, without the pin.
    Claim(String),
}

impl Key {
    pub(crate) fn text(&self) -> &str {
        let (Self::Figure(text) | Self::Claim(text)) = self;
        text
    }
}

pub(crate) type Entries = BTreeMap<Key, Entry>;

#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// Each input and result as text, by a name such as `rows[2].size`.
    pub(crate) facts: BTreeMap<String, String>,
    /// A figure's `expect` lines, by their subjects. The ledger spells every pin with `==`, so the line
    /// `expect mean is 2` has the key `mean` and the value `mean == 2`.
    pub(crate) expects: BTreeMap<String, String>,
    /// One for each place that checks or shows it.
    pub(crate) checks: Vec<Check>,
    /// Where it first stands in its file.
    pub(crate) span: Span,
    /// The least [`COVERAGE`] with which a release checks it.
    pub(crate) coverage: u32,
    /// The expressions that a figure draws, in their normal spelling.
    pub(crate) spelling: String,
    /// A thermograph's walls, to lay over those of another revision.
    pub(crate) curves: Vec<Curve>,
    /// A Go diagram, to find the stones that differ in another revision.
    pub(crate) diagram: Option<Diagram>,
}

/// What one place in an essay does with a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    /// An `expect` line in a figure.
    Expect,
    /// A pin or a claim that is checked anywhere else.
    Asks,
    /// A span that prints a computed value, and checks nothing.
    Shows,
}

impl Verb {
    pub(crate) const ALL: [Self; 3] = [Self::Expect, Self::Asks, Self::Shows];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Expect => "expect",
            Self::Asks => "asks",
            Self::Shows => "shows",
        }
    }
}

/// One place in an essay that checks or shows a value.
#[derive(Clone)]
pub(crate) struct Check {
    pub(crate) verb: Verb,
    /// The text of `meaning`, and then `as` and the `words` if there are any. This is what the ledger has.
    pub(crate) text: String,
    /// What it asks, whatever its names and its spelling. `None` if it was read from a ledger, which holds only `text`.
    pub(crate) meaning: Option<Arc<Term>>,
    /// As it is spelt, without its pin.
    pub(crate) subject: String,
    /// The value, if it is pinned.
    pub(crate) pin: Option<String>,
    /// The words after `as`, if there are any.
    pub(crate) words: Option<String>,
    /// The least [`COVERAGE`] with which a release checks it.
    pub(crate) coverage: u32,
}

impl Check {
    pub(crate) fn from_ledger(verb: Verb, text: &str) -> Self {
        Self { verb, text: text.to_owned(), meaning: None, subject: String::new(), pin: None, words: None, coverage: 0 }
    }

    /// `part` is one part of a claim, with the value that it came to. `and` splits a claim into its parts.
    pub(super) fn new(
        store: &mut Store,
        verb: Verb,
        part: &JudgedPart,
        meaning: Arc<Term>,
        coverage: u32,
    ) -> Result<Self, Halt> {
        let words = part.words.as_deref().map(with_single_spaces);
        let mut text = meaning.text.clone();
        if let Some(words) = &words {
            let quoted = Value::Text(words.as_str().into()).fact(store)?;
            text = format!("{text} as {quoted}");
        }
        let pin = if part.is_pinned { Some(part.value.fact(store)?) } else { None };
        Ok(Self { verb, text, meaning: Some(meaning), subject: part.subject.clone(), pin, words, coverage })
    }
}

/// Reflowing a paragraph may break a line in the middle of the words, and must not change the ledger.
fn with_single_spaces(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Entry {
    pub(crate) fn fact(&self, field: &str) -> Option<&str> {
        self.facts.get(field).map(String::as_str)
    }

    /// Writes a value down. A record gives a fact for each field, and a list of records or lists one for each item.
    pub(super) fn add(&mut self, store: &mut Store, field: &str, value: &Value) -> Result<(), Halt> {
        let is_nested = |item: &Value| matches!(item, Value::Record(_) | Value::List(_));
        match value {
            Value::Record(fields) => {
                for (name, value) in fields.iter() {
                    self.add(store, &format!("{field}.{name}"), value)?;
                }
            }
            Value::List(list) if list.items.len() <= MOST_ROWS && list.items.iter().any(is_nested) => {
                for (place, item) in (1..).zip(&list.items) {
                    self.add(store, &format!("{field}[{place}]"), item)?;
                }
            }
            _ => {
                self.facts.insert(field.to_owned(), value.fact(store)?);
            }
        }
        Ok(())
    }

    /// Adds a check. A figure's `expect` is also listed in `expects`. Any other check adds facts: the value that it
    /// found, and each side of a comparison.
    pub(super) fn add_check(&mut self, store: &mut Store, part: &JudgedPart, check: Check) -> Result<(), Halt> {
        if check.verb == Verb::Expect {
            // The ledger writes `==` for `is`.
            let line = match &check.pin {
                Some(pin) => format!("{} == {pin}", part.subject),
                None => part.subject.clone(),
            };
            self.expects.insert(part.subject.clone(), line);
        } else {
            self.add(store, "value", &part.value)?;
            for (place, side) in (1..).zip(&part.sides) {
                self.facts.insert(format!("side[{place}]"), side.fact(store)?);
            }
        }
        if check.verb == Verb::Asks {
            self.facts.insert("checked".to_owned(), "true".to_owned());
        }
        // Most entries have one check, and a first push would make room for four.
        if self.checks.is_empty() {
            self.checks.reserve_exact(1);
        }
        self.checks.push(check);
        Ok(())
    }

    /// The entry as a release with this [`COVERAGE`] would have found it, if at all.
    pub(crate) fn within(&self, coverage: u32) -> Option<Self> {
        if self.coverage > coverage {
            return None;
        }
        let mut entry = self.clone();
        entry.checks.retain(|check| check.coverage <= coverage);
        entry.expects.retain(|subject, _| entry.checks.iter().any(|check| check.subject == *subject));
        // It may be that the places which remain only show the value.
        let is_still_checked = entry.checks.iter().any(|check| check.verb == Verb::Asks);
        if !is_still_checked {
            entry.facts.remove("checked");
        }
        Some(entry)
    }
}
