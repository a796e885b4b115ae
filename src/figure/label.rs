//! A line of text, measured in the font that it is set in.
//!
//! Two families of games, called *tiny* and *miny*, are printed with subscripts. The text `tiny(4)` is set as +₄, and
//! `miny(4)` as −₄. So a label is made of *runs*, each of which is set at one size.

mod runs;

use std::fmt::Write;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use runs::{Runs, runs};
use unicode_width::UnicodeWidthChar;

use super::font;
use super::style::{Face, Ink};
use crate::markup::{escape, escape_into};
use crate::solver::{Number, Player};
use crate::typeset::Phrase;

/// The font size in pixels, unless a label is given another.
pub(super) const LABEL_SIZE: f64 = 14.0;
const ASIDE_SIZE: f64 = 12.5;
/// Smaller than this, a subscript could not be read on a phone.
const SUBSCRIPT_SIZE: f64 = 11.5;
/// This many pixels keep two runs apart when their places are rounded.
pub(super) const RUN_GAP: f64 = 0.4;
/// The height of a line in ems, which is a little more than a browser's box for it.
const LINE_HEIGHT: f64 = 1.45;

/// A line of text with its style.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) text: CompactString,
    /// The full text, if `text` is a shortened form of it. HTML can wrap, and so shows this instead.
    whole: Option<Box<str>>,
    /// The same words with their formulas typeset, which HTML and LaTeX show instead.
    pub(super) phrase: Option<Arc<Phrase>>,
    pub(super) size: f64,
    pub(super) face: Face,
    pub(super) ink: Ink,
}

impl Label {
    #[inline(never)]
    pub(super) fn new(text: impl ToCompactString) -> Self {
        Self {
            text: text.to_compact_string(),
            whole: None,
            phrase: None,
            size: LABEL_SIZE,
            face: Face::Regular,
            ink: Ink::TEXT,
        }
    }

    /// A label whose text is shortened to about `limit` characters. It remembers the full text too.
    pub(super) fn elided(text: &str, limit: usize) -> Self {
        let shortened = elided(text, limit);
        let whole = if shortened == text { None } else { Some(text.into()) };
        Self { whole, ..Self::new(shortened) }
    }

    /// The label with more text at its end.
    pub(super) fn followed_by(mut self, more: &str) -> Self {
        self.text.push_str(more);
        self.whole = self.whole.map(|whole| format!("{whole}{more}").into());
        self
    }

    /// A label in the same style, for words that may have formulas in them.
    pub(super) fn with_phrase(&self, phrase: &Phrase) -> Self {
        let mut label = self.with_text(phrase.plain());
        if phrase.has_formula() {
            label.phrase = Some(Arc::new(phrase.clone()));
        }
        label
    }

    /// A label with no text, as for an empty cell.
    pub(super) fn blank() -> Self {
        Self::new("")
    }

    /// A player's name, in that player's ink.
    pub(super) fn player(player: Player) -> Self {
        Self::new(player.name()).ink(Ink::of(player))
    }

    /// A smaller and paler label, for remarks that explain the figure.
    #[inline(never)]
    pub(super) fn aside(text: impl ToCompactString) -> Self {
        Self::new(text).size(ASIDE_SIZE).ink(Ink::MUTED)
    }

    /// A number, with a true minus sign in place of a hyphen.
    pub(super) fn number(number: &Number) -> Self {
        let mut label = Self::new(if number.is_negative() { "−" } else { "" });
        // Writing to a string cannot fail.
        let _ = write!(label.text, "{}", number.abs());
        label
    }

    /// A label in the same style with other words.
    pub(super) fn with_text(&self, text: impl ToCompactString) -> Self {
        Self { text: text.to_compact_string(), whole: None, phrase: None, ..*self }
    }

    pub(super) fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub(super) fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub(super) fn italic(self) -> Self {
        Self { face: Face::Italic, ..self }
    }

    pub(super) fn bold(self) -> Self {
        Self { face: Face::Bold, ..self }
    }

    /// Its text before any shortening.
    pub(super) fn whole_text(&self) -> &str {
        self.whole.as_deref().unwrap_or(&self.text)
    }

    /// Its text, split into the stretches that are subscripts and those that are not.
    pub(super) fn runs(&self) -> Runs<'_> {
        runs(&self.text)
    }

    /// A label with other words, in the size of this label's subscripts.
    pub(super) fn subscript(&self, text: &str) -> Self {
        self.with_text(text).size(SUBSCRIPT_SIZE.min(self.size))
    }

    /// Its width in pixels, with each subscript at its smaller size.
    pub(super) fn width(&self) -> f64 {
        let runs = self.runs();
        let gaps = runs.len() - 1;
        let mut width = gaps as f64 * RUN_GAP;
        for run in runs {
            let size = if run.is_subscript { SUBSCRIPT_SIZE.min(self.size) } else { self.size };
            width += self.width_in_ems(run.text) * size;
        }
        width
    }

    /// Its width in pixels if every character is set as it stands, and none as a subscript.
    pub(super) fn literal_width(&self) -> f64 {
        self.width_in_ems(&self.text) * self.size
    }

    fn width_in_ems(&self, text: &str) -> f64 {
        let advance = |c| font::advance(self.face, c).unwrap_or_else(|| guessed_advance(c));
        text.chars().map(advance).sum()
    }

    /// The height of its line, in pixels.
    pub(super) fn height(&self) -> f64 {
        self.size * LINE_HEIGHT
    }
}

/// The likely width in ems of a character that no bundled font has, and that the reader's own fonts will supply.
fn guessed_advance(c: char) -> f64 {
    let terminal_columns = c.width();
    match terminal_columns {
        None | Some(0) => 0.0,
        Some(1) => 0.65,
        Some(_) => 1.0,
    }
}

/// A label's text as HTML, with its subscripts.
pub(super) fn html_with_subscripts(text: &str) -> String {
    let mut html = String::new();
    for run in runs(text) {
        if run.is_subscript {
            html += &format!("<sub>{}</sub>", escape(run.text));
        } else {
            escape_into(&mut html, run.text);
        }
    }
    html
}

/// A number with a true minus sign.
pub(super) fn number_text(number: &Number) -> String {
    Label::number(number).text.into()
}

/// The same, with a plus sign if it is positive.
pub(super) fn signed(number: &Number) -> String {
    if number.is_positive() { format!("+{}", number_text(number)) } else { number_text(number) }
}

/// Shortens a text to about `limit` characters, by putting `…` in place of some words in its middle.
/// It is cut only at spaces, so that no number loses digits.
pub(super) fn elided(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit {
        return text.to_owned();
    }
    let words: Vec<&str> = text.split(' ').collect();
    // Two thirds of the room go to the start, and one third to the end.
    let head_count = words_that_fit(text.split(' '), limit * 2 / 3);
    let tail_count = words_that_fit(text.rsplit(' '), limit / 3);
    if head_count + tail_count >= words.len() {
        return text.to_owned();
    }
    let head = words[..head_count].join(" ");
    let tail = words[words.len() - tail_count..].join(" ");
    format!("{head} … {tail}")
}

/// How many of the words fit in so many characters, with a space after each. The first always counts.
fn words_that_fit<'a>(words: impl Iterator<Item = &'a str>, room: usize) -> usize {
    let mut used = 0;
    let mut count = 0;
    for word in words {
        used += word.chars().count() + 1;
        if used > room {
            break;
        }
        count += 1;
    }
    count.max(1)
}

/// The name of the curve with this index, in that curve's colour: a, b, … z, aa, ab and so on.
pub(super) fn series_letter(index: usize) -> Label {
    let mut letters = String::new();
    let mut rest = index + 1;
    while rest > 0 {
        // This is base 26 with no zero, in which a is 1 and z is 26.
        let place_in_alphabet = ((rest - 1) % 26) as u8;
        letters.insert(0, char::from(b'a' + place_in_alphabet));
        rest = (rest - 1) / 26;
    }
    Label::new(letters).italic().ink(Ink::series(index))
}
