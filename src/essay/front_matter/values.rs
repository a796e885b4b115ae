//! Tidies the values of settings.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Span};

/// A date as `YYYY-MM-DD`, or `None` for a blank one. A time of day is ignored, however it is written.
pub(super) fn checked_day(written: Option<&str>, place: Span) -> Result<Option<String>, Diagnostic> {
    let Some(written) = written.filter(|written| !written.trim().is_empty()) else { return Ok(None) };
    // A time follows a space or a `T`, as in `2026-03-31T12:00`.
    let day = match written.split_once([' ', 'T', 't']) {
        Some((day, time)) if time.trim_start().starts_with(|c: char| c.is_ascii_digit()) => day,
        _ => written,
    };
    match day.parse::<toml::value::Datetime>().ok().and_then(|moment| moment.date) {
        Some(day) => Ok(Some(day.to_string())),
        None => Err(Diagnostic::error(format!("`{written}` is not a date")).at(place).help("write it as 2026-03-31")),
    }
}

pub(super) fn to_json(value: toml::Value) -> serde_json::Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, to_json(value))).collect(),
    }
}

/// Reads free-form settings, which only templates use. TOML's dates become text.
pub(crate) fn toml_as_json<'de, D: serde::Deserializer<'de>>(table: D) -> Result<serde_json::Value, D::Error> {
    toml::Value::deserialize(table).map(to_json)
}

/// Drops the names that are blank, and those that have the same `key` as an earlier one.
pub(super) fn without_repeats(mut names: Vec<String>, key: fn(&str) -> String) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.retain(|name| !name.trim().is_empty() && seen.insert(key(name)));
    names
}
