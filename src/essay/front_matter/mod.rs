//! The settings at the head of an essay, in YAML or TOML.

mod filing;
mod head;
mod key_lines;
mod values;

use serde::Deserialize;

pub(super) use key_lines::place_of;
pub(crate) use values::toml_as_json;

use self::filing::Filing;
use self::head::{Format, Head};
use self::key_lines::KeyLines;
use self::values::{checked_day, to_json, without_repeats};
use super::sighting::claims;
use super::strays::{Place, Places};
use crate::diagnostic::{Diagnostic, Excerpt, Severity, Span, closest};

/// The keys that are read here. `filing` reads those for tags, authors, the day of an update and old addresses.
const KEYS: [&str; 8] = ["title", "description", "date", "draft", "series", "order", "notation", "extra"];

#[derive(Default)]
pub(crate) struct FrontMatter {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// `YYYY-MM-DD`.
    pub(crate) date: Option<String>,
    pub(crate) draft: bool,
    pub(crate) series: Vec<String>,
    /// Its tags, its authors, the day of its last update and its old addresses.
    pub(crate) filing: Filing,
    pub(crate) order: Option<i64>,
    pub(crate) notation: Option<Nesting>,
    /// Settings for the author's own templates.
    pub(crate) extra: Option<serde_json::Value>,
}

/// How a game inside a game is shown: as `{5|{4|0}}` or as `{5||4|0}`.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Nesting {
    #[default]
    Braces,
    Slashes,
}

// The front matter is parsed several times, once into each of the three structs below. Each passes over the other keys.

/// The usual settings. A blank one is as good as none. The types of `date` and `extra` differ between YAML and TOML.
#[derive(Deserialize)]
struct Usual<Date = String, Extra = serde_json::Value> {
    title: Option<String>,
    description: Option<String>,
    draft: Option<bool>,
    order: Option<i64>,
    notation: Option<Nesting>,
    date: Option<Date>,
    extra: Option<Extra>,
}

/// `Names` is one name, or a list of names as Hugo has it.
#[derive(Deserialize)]
struct Series<Names> {
    series: Option<Names>,
}

/// `published: false` is Jekyll's way to mark a draft.
#[derive(Deserialize)]
struct Published {
    published: bool,
}

impl FrontMatter {
    /// The settings, and the offset at which the essay proper starts.
    pub(super) fn read(file: Excerpt<'_>, errors: &mut Vec<Diagnostic>) -> (Self, usize) {
        let known_keys = [&KEYS[..], &filing::keys(), &["published"]].concat();
        let head = match Head::find(file, &known_keys) {
            Ok(Some(head)) => head,
            Ok(None) => return (Self::default(), 0),
            Err(error) => {
                errors.push(error);
                return (Self::default(), 0);
            }
        };
        match Self::parse(&head, errors) {
            Ok(settings) => {
                errors.extend(settings.strays(file.slice(0..head.end), head.text));
                (settings, head.end)
            }
            Err(error) => {
                errors.push(error);
                (Self::default(), head.end)
            }
        }
    }

    fn parse(head: &Head<'_>, errors: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let Usual { title, description, draft, order, notation, date, extra } = usual_settings(head)?;
        // Parsing is slow, so the rarer settings are read only if they are there, or if the keys could not be listed.
        let keys = head.keys();
        let may_set = |setting: &str| keys.is_empty() || keys.iter().any(|key| key == setting);
        let series = if may_set("series") { series(head)? } else { Vec::new() };
        let is_withheld = may_set("published") && matches!(head.parse(), Ok(Published { published: false }));
        let key_lines = KeyLines::of(head.text);
        let mut has_filing = false;
        for key in &keys {
            // Only `published: false` has a meaning. With any other value, that key is reported as unknown.
            let is_read_here = KEYS.contains(&key.as_str()) || (key == "published" && is_withheld);
            if filing::keys().contains(&key.as_str()) {
                has_filing = true;
            } else if !is_read_here {
                errors.push(unknown_setting(key, key_lines.place_of(key)));
            }
        }
        let filing = if has_filing { Filing::read(head, errors) } else { Filing::default() };
        let date = checked_day(date.as_deref(), key_lines.place_of("date")).unwrap_or_else(|error| {
            errors.push(error);
            None
        });
        let draft = draft == Some(true) || is_withheld;
        Ok(Self { title, description, date, draft, series, filing, order, notation, extra })
    }

    /// Reports the *strays*, which are checks that never run. The only checks that run here are the *claims* in the
    /// title and the description. A claim is a code span that starts with `= `.
    ///
    /// `whole` is the file up to the essay's body, and `settings` is the part of that between the fences.
    fn strays(&self, whole: Excerpt<'_>, settings: Excerpt<'_>) -> Vec<Diagnostic> {
        // Each part of the text is marked with a `Place`, which says what kind of text it is. A later mark overrides
        // an earlier mark.
        let mut places = Places::default();
        // Only comments may come before the front matter.
        places.mark(whole.slice(0..settings.start).span(), Place::HtmlComment);
        places.mark(settings.span(), Place::FrontMatter);
        let typed_claims = claims(settings);
        for (key, value) in [("title", &self.title), ("description", &self.description)] {
            // Only the claims that reach the parsed value are run. In YAML, `title: Ko # draft` has the value "Ko", so
            // a claim that is typed after the `#` is lost.
            let count_in_value = claims(Excerpt::new(value.as_deref().unwrap_or_default(), 0)).len();
            // Parsing keeps no offsets, so the value's claims are taken to be the first that are typed after its key.
            let key_line = place_of(key, settings);
            let after_key = typed_claims.iter().filter(|claim| claim.span.start >= key_line.start);
            for claim in after_key.take(count_in_value) {
                places.mark(claim.span, Place::Checked);
            }
        }
        places.strays(whole)
    }
}

/// From either format, with the date as text and `extra` as JSON.
fn usual_settings(head: &Head<'_>) -> Result<Usual, Diagnostic> {
    if head.format == Format::Yaml {
        return head.parse_yaml();
    }
    let Usual::<toml::Value, toml::Value> { title, description, draft, order, notation, date, extra } =
        head.parse_toml()?;
    let date = date.map(|date| match date {
        toml::Value::String(text) => text,
        other => other.to_string(),
    });
    Ok(Usual { title, description, draft, order, notation, date, extra: extra.map(to_json) })
}

/// The names of the series that the essay belongs to.
fn series(head: &Head<'_>) -> Result<Vec<String>, Diagnostic> {
    // It is tried as a list first, and then as one name.
    let names = match head.parse() {
        Ok(Series::<Vec<String>> { series: Some(names) }) => names,
        _ => Vec::from_iter(head.parse::<Series<String>>()?.series),
    };
    Ok(without_repeats(names, str::to_owned))
}

/// A mistyping of one of `KEYS` is an error, since a draft might then be published. Any other unknown key is a warning.
fn unknown_setting(key: &str, span: Span) -> Diagnostic {
    let unknown = Diagnostic::error(format!("unknown setting `{key}`")).at(span);
    if closest(key, KEYS).is_some_and(|meant| is_slip(key, meant)) {
        return unknown.suggest(key, KEYS);
    }
    let warning = unknown.with_severity(Severity::Warning).help("settings for your own templates go under `extra`");
    warning.suggest(key, filing::keys())
}

/// Whether `key` is a mistyping of `meant`, given that the two are already known to be close in spelling.
///
/// Being close is not enough, since another generator's key may be close to ours, as `citation` is to `notation`.
/// So `key` must also have the same first letter as `meant`, or be just one edit away.
fn is_slip(key: &str, meant: &str) -> bool {
    let key = key.to_lowercase();
    key.starts_with(&meant[..1]) || strsim::osa_distance(&key, meant) == 1
}
