//! A line of text, measured in the font that it is set in.

use std::fmt::Write;
use std::sync::LazyLock;

use compact_str::{CompactString, ToCompactString};
use unicode_width::UnicodeWidthChar;

use super::style::{Face, Ink};
use crate::solver::Number;

/// Latin Modern Roman, in the order of [`Face`], and then Latin Modern Math for the symbols that those lack.
pub(super) static FONT_FILES: [&[u8]; 4] = [
    include_bytes!("../../static/fonts/lmroman9-regular.otf"),
    include_bytes!("../../static/fonts/lmroman9-italic.otf"),
    include_bytes!("../../static/fonts/lmroman9-bold.otf"),
    include_bytes!("latinmodern-math.otf"),
];

pub(super) const SYMBOLS: usize = 3;

static FONTS: LazyLock<[ttf_parser::Face<'static>; 4]> =
    LazyLock::new(|| FONT_FILES.map(|file| ttf_parser::Face::parse(file, 0).expect("the bundled fonts are sound")));

static ASCII_ADVANCES: LazyLock<[[Option<f64>; 128]; 3]> =
    LazyLock::new(|| std::array::from_fn(|font| std::array::from_fn(|code| advance(font, char::from(code as u8)))));

fn advance(font: usize, c: char) -> Option<f64> {
    [&FONTS[font], &FONTS[SYMBOLS]].into_iter().find_map(|font| {
        Some(f64::from(font.glyph_hor_advance(font.glyph_index(c)?)?) / f64::from(font.units_per_em()))
    })
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) text: CompactString,
    pub(super) size: f64,
    pub(super) face: Face,
    pub(super) ink: Ink,
}

impl Label {
    pub(super) fn new(text: impl ToCompactString) -> Self {
        Self { text: text.to_compact_string(), size: 14.0, face: Face::Regular, ink: Ink::TEXT }
    }

    /// Smaller and paler, for what explains the figure.
    pub(super) fn aside(text: impl ToCompactString) -> Self {
        Self::new(text).size(12.5).ink(Ink::MUTED)
    }

    pub(super) fn number(number: &Number) -> Self {
        let mut label = Self::new(if number.is_negative() { "−" } else { "" });
        let _ = write!(label.text, "{}", number.abs());
        label
    }

    /// Other words in the same style.
    pub(super) fn saying(&self, text: impl ToCompactString) -> Self {
        Self { text: text.to_compact_string(), ..*self }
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

    /// In ems. `None` if no bundled font has the character.
    pub(super) fn advance(&self, c: char) -> Option<f64> {
        ASCII_ADVANCES[self.face as usize].get(c as usize).copied().unwrap_or_else(|| advance(self.face as usize, c))
    }

    pub(super) fn width(&self) -> f64 {
        let guess = |c: char| [0.0, 0.65, 1.0][c.width().unwrap_or(0).min(2)];
        self.text.chars().map(|c| self.advance(c).unwrap_or_else(|| guess(c))).sum::<f64>() * self.size
    }

    /// The height of its line, which is a little more than a browser's box for it.
    pub(super) fn height(&self) -> f64 {
        self.size * 1.45
    }
}

/// A number with a true minus sign.
pub(super) fn figure(number: &Number) -> String {
    Label::number(number).text.into()
}

/// The same, with a plus sign if it is positive.
pub(super) fn signed(number: &Number) -> String {
    format!("{}{}", if number.is_positive() { "+" } else { "" }, figure(number))
}

/// A game's label in about `limit` characters. It is cut only at spaces, so that no number loses digits.
pub(super) fn elided(label: &str, limit: usize) -> String {
    let words: Vec<&str> = label.split(' ').collect();
    let fitting = |words: &mut dyn Iterator<Item = &&str>, room: usize| {
        let used = words.scan(0, |used, word| {
            *used += word.chars().count() + 1;
            Some(*used)
        });
        used.take_while(|&used| used <= room).count().max(1)
    };
    let (head, tail) = (fitting(&mut words.iter(), limit * 2 / 3), fitting(&mut words.iter().rev(), limit / 3));
    if label.chars().count() <= limit || head + tail >= words.len() {
        return label.to_owned();
    }
    [&words[..head], &["…"], &words[words.len() - tail..]].concat().join(" ")
}

/// a, b, … z, aa, ab…: what tells the members of a series apart besides their colour.
pub(super) fn key(index: usize) -> Label {
    let (mut letters, mut rest) = (String::new(), index + 1);
    while rest > 0 {
        letters.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    Label::new(letters).italic().ink(Ink::series(index))
}
