//! What a reviewer needs to know of a figure or a claim: its inputs, its results and its checks.

use std::collections::BTreeMap;

use crate::diagnostic::Span;
use crate::figure::Curve;
use crate::lang::{Testimony, Value};
use crate::solver::{Halt, Store};

/// A figure goes by its key, and a claim by its expression without the pin.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Figure(String),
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
    /// By field.
    pub(crate) facts: BTreeMap<String, String>,
    /// A figure's `expect` lines, by what each is about.
    pub(crate) expects: BTreeMap<String, String>,
    /// Where it first stands in its file.
    pub(crate) span: Span,
    /// A figure's subjects, in their normal spelling.
    pub(crate) spelling: String,
    /// A thermograph's walls, to lay over those of another revision.
    pub(crate) curves: Vec<Curve>,
}

impl Entry {
    pub(crate) fn fact(&self, field: &str) -> Option<&str> {
        self.facts.get(field).map(String::as_str)
    }

    /// A record gives a fact for each field, and a list of records or lists one for each item.
    pub(super) fn add(&mut self, store: &mut Store, field: &str, value: &Value) -> Result<(), Halt> {
        let is_nested = |item: &Value| matches!(item, Value::Record(_) | Value::List(_));
        match value {
            Value::Record(fields) => {
                fields.iter().try_for_each(|(name, value)| self.add(store, &format!("{field}.{name}"), value))
            }
            Value::List(list) if list.items.len() <= MOST_ROWS && list.items.iter().any(is_nested) => {
                (1..).zip(&list.items).try_for_each(|(place, item)| self.add(store, &format!("{field}[{place}]"), item))
            }
            _ => value.fact(store).map(|text| _ = self.facts.insert(field.to_owned(), text)),
        }
    }

    pub(super) fn add_claim(&mut self, store: &mut Store, part: &Testimony) -> Result<(), Halt> {
        self.add(store, "value", &part.value)?;
        for (place, side) in (1..).zip(&part.sides) {
            self.facts.insert(format!("side[{place}]"), side.fact(store)?);
        }
        if part.is_pinned || matches!(part.value, Value::Bool(_)) {
            self.facts.insert("checked".to_owned(), "true".to_owned());
        }
        Ok(())
    }

    pub(super) fn add_expect(&mut self, store: &mut Store, part: &Testimony) -> Result<(), Halt> {
        let pin = if part.is_pinned { format!(" == {}", part.value.fact(store)?) } else { String::new() };
        self.expects.insert(part.subject.clone(), format!("{}{pin}", part.subject));
        Ok(())
    }
}

/// A longer list is one fact.
const MOST_ROWS: usize = 500;
