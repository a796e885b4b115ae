//! `yose.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::diagnostic::{Diagnostic, Finding, Source};

const KEYS: [&str; 8] = ["title", "description", "base_url", "language", "budget", "notation", "run_examples", "extra"];

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Config {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// It ends in a slash.
    pub(crate) base_url: Option<String>,
    pub(crate) language: Option<String>,
    #[serde(skip_serializing)]
    pub(crate) budget: Option<NonZeroU64>,
    #[serde(default, skip_serializing)]
    pub(crate) notation: crate::essay::Nesting,
    #[serde(default, skip_serializing)]
    pub(crate) run_examples: bool,
    #[serde(default, deserialize_with = "crate::essay::toml_as_json")]
    pub(crate) extra: serde_json::Value,
}

impl Config {
    pub(super) fn parse(source: &Arc<Source>, findings: &mut Vec<Finding>) -> Self {
        let mut report = |error: Diagnostic| findings.push(Finding::new(source, error));
        let keys = toml::from_str::<BTreeMap<Spanned<String>, IgnoredAny>>(&source.text);
        let (keys, mut config) = match (keys, toml::from_str::<Self>(&source.text)) {
            (Ok(keys), Ok(config)) => (keys, config),
            (Err(error), _) | (_, Err(error)) => {
                report(unreadable(&error, source));
                return Self::default();
            }
        };
        let is_address = |url: &String| {
            url.split_once("://").is_some_and(|(scheme, rest)| ["http", "https"].contains(&scheme) && !rest.is_empty())
        };
        for key in keys.keys() {
            match key.get_ref().as_str() {
                "base_url" if !config.base_url.as_ref().is_some_and(is_address) => report(
                    Diagnostic::error("`base_url` must be a whole address")
                        .at(key.span())
                        .help("start it with `https://`"),
                ),
                name if !KEYS.contains(&name) => {
                    report(Diagnostic::error(format!("unknown setting `{name}`")).at(key.span()).choices(name, KEYS));
                }
                _ => {}
            }
        }
        config.base_url =
            config.base_url.map(|url| format!("{}/", url.trim().trim_end_matches('/').replace(' ', "%20")));
        config.title = config.title.filter(|title| !title.trim().is_empty());
        config
    }
}

/// TOML's own message, with a hint if the line has what a word processor puts in.
fn unreadable(error: &toml::de::Error, source: &Source) -> Diagnostic {
    let place = error.span().unwrap_or_default();
    let (line_number, _) = source.position(place.start);
    let line = source.text.lines().nth(line_number - 1).unwrap_or_default();
    let problem = Diagnostic::error("these settings cannot be read").label(error.message()).at(place);
    match line.chars().find(|c| "\u{a0}“”‘’".contains(*c)) {
        Some('\u{a0}') => problem.help("this line has a no-break space, which TOML takes only inside quotes"),
        Some(_) => problem.help("this line has curly quotes, and TOML needs straight ones"),
        None => problem,
    }
}
