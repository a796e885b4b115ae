//! The settings at the head of an essay, in YAML between `---` or in TOML between `+++`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::strays::{Hideout, claim_openers, hidden};
use crate::diagnostic::{Diagnostic, Excerpt, Severity, Span, closest};

const KEYS: [&str; 8] = ["title", "description", "date", "draft", "series", "order", "notation", "extra"];

/// The parameters are how each format holds a date and free-form data.
#[derive(Deserialize)]
pub(crate) struct FrontMatter<Date = String, Extra = serde_json::Value> {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// `YYYY-MM-DD`.
    pub(crate) date: Option<Date>,
    #[serde(default)]
    pub(crate) draft: bool,
    pub(crate) series: Option<String>,
    pub(crate) order: Option<i64>,
    pub(crate) notation: Option<Nesting>,
    pub(crate) extra: Option<Extra>,
}

/// How a game inside a game is shown.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Nesting {
    #[default]
    Braces,
    Slashes,
}

impl Default for FrontMatter {
    fn default() -> Self {
        Self {
            title: None,
            description: None,
            date: None,
            draft: false,
            series: None,
            order: None,
            notation: None,
            extra: None,
        }
    }
}

type Keys = BTreeMap<String, IgnoredAny>;

impl FrontMatter {
    /// The settings, and the offset at which the essay proper starts.
    pub(super) fn read(file: Excerpt<'_>, errors: &mut Vec<Diagnostic>) -> (Self, usize) {
        let mut lines = file.lines().skip_while(|line| line.text.trim().is_empty());
        let Some(opener) = lines.next().filter(|line| ["---", "+++"].contains(&line.text.trim_end())) else {
            return (Self::default(), 0);
        };
        let (fence, start) = (opener.text.trim_end(), opener.span().end);
        let closer =
            lines.find(|line| line.text.trim_end() == fence || (fence, line.text.trim_end()) == ("---", "..."));
        let text = file.slice(start..closer.map_or(file.text.len(), |closer| closer.start));
        if fence == "---" && !starts_like_yaml(text.text) {
            return (Self::default(), 0);
        }
        let Some(closer) = closer else {
            let error = Diagnostic::error("the front matter is never closed").at(opener.trim().span());
            errors.push(error.help(format!("end it with a line of {fence}")));
            return (Self::default(), 0);
        };
        let parsed = if fence == "---" { from_yaml(text) } else { from_toml(text) };
        let settings = parsed.map(|(settings, keys)| settings.checked(&keys, text, errors));
        (settings.map_err(|error| errors.push(error)).unwrap_or_default(), closer.span().end)
    }

    fn checked(mut self, keys: &Keys, text: Excerpt<'_>, errors: &mut Vec<Diagnostic>) -> Self {
        for key in keys.keys().filter(|key| !KEYS.contains(&key.as_str())) {
            let unknown = Diagnostic::error(format!("unknown setting `{key}`")).at(place_of(key, text));
            errors.push(match closest(key, KEYS) {
                Some(_) => unknown.suggest(key, KEYS),
                None => {
                    unknown.with_severity(Severity::Warning).help("settings for your own templates go under `extra`")
                }
            });
        }
        if let Some(written) = self.date.take() {
            self.date =
                written.parse::<toml::value::Datetime>().ok().and_then(|moment| moment.date).map(|day| day.to_string());
            if self.date.is_none() {
                let error = Diagnostic::error(format!("`{written}` is not a date")).at(place_of("date", text));
                errors.push(error.help("write it as 2026-03-31"));
            }
        }
        let claims = |text: &str| claim_openers(Excerpt::new(text, 0)).count();
        let running: usize = [&self.title, &self.description].into_iter().flatten().map(|value| claims(value)).sum();
        if claims(text.text) > running {
            let is_elsewhere =
                |line: &Excerpt<'_>| !line.text.starts_with("title") && !line.text.starts_with("description");
            let lines = text.lines().filter(|line| running == 0 || is_elsewhere(line));
            errors.extend(lines.flat_map(|line| hidden(line, Hideout::FrontMatter)));
        }
        self
    }
}

/// A page may also open with a rule, some prose and another rule.
fn starts_like_yaml(text: &str) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-\"'".contains(c));
    first.map_or(text.trim().is_empty(), |line| line.split_once([':', '=']).is_some_and(|(key, _)| is_key(key.trim())))
}

/// The line that sets a key, as well as can be told.
pub(super) fn place_of(key: &str, text: Excerpt<'_>) -> Span {
    let sets_it = |line: &Excerpt<'_>| line.text.trim_start_matches(['"', '\'', '[']).starts_with(key);
    text.lines().find(sets_it).map_or(Span::new(text.start, text.start), |line| line.trim().span())
}

fn from_yaml(text: Excerpt<'_>) -> Result<(FrontMatter, Keys), Diagnostic> {
    if text.text.trim().is_empty() {
        return Ok(Default::default());
    }
    let parsed =
        serde_saphyr::from_str(text.text).and_then(|settings| Ok((settings, serde_saphyr::from_str(text.text)?)));
    parsed.map_err(|error| {
        let line =
            error.location().and_then(|place| text.lines().nth(usize::try_from(place.line()).ok()?.checked_sub(1)?));
        let problem = error.without_snippet().to_string();
        let problem = problem.split(" at line ").next().unwrap_or_default();
        let error = Diagnostic::error("the front matter cannot be read as YAML").at(line.unwrap_or(text).trim().span());
        error
            .label(problem)
            .help("write `name: value`, with quotes around text that has a colon or starts with a symbol")
    })
}

fn from_toml(text: Excerpt<'_>) -> Result<(FrontMatter, Keys), Diagnostic> {
    let explain = |error: toml::de::Error| {
        let place =
            error.span().filter(|span| text.text.get(span.clone()).is_some()).map_or(text, |span| text.slice(span));
        Diagnostic::error("the front matter cannot be read as TOML").at(place.span()).label(error.message())
    };
    let FrontMatter::<toml::Value, toml::Value> { title, description, date, draft, series, order, notation, extra } =
        toml::from_str(text.text).map_err(explain)?;
    let date = date.map(|date| date.as_str().map_or_else(|| date.to_string(), str::to_owned));
    let settings = FrontMatter { title, description, date, draft, series, order, notation, extra: extra.map(to_json) };
    Ok((settings, toml::from_str(text.text).map_err(explain)?))
}

fn to_json(value: toml::Value) -> serde_json::Value {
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

/// For free-form settings that templates read. TOML's dates become text.
pub(crate) fn toml_as_json<'de, D: serde::Deserializer<'de>>(table: D) -> Result<serde_json::Value, D::Error> {
    toml::Value::deserialize(table).map(to_json)
}
