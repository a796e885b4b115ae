//! A drawing as part of a page. Its words are text, its tables are tables, and its panels stack when room is short.
//!
//! `static/yose-figures.css` lays this out, under any theme. A drawing is measured in pixels, and its lengths are
//! written in ems, so that a figure can grow and shrink as a whole.

mod lengths;
mod picture;
mod table;

use lengths::{ems, gap_across, gap_down, least_scale};

use super::drawing::Drawing;
use super::label::{LABEL_SIZE, Label, html_with_subscripts};
use super::part::{Content, Part};
use super::style::{Face, Ink};
use crate::markup::escape;

/// A browser may set text a little wider than it was measured. So a paragraph is allowed this many ems more.
const PARAGRAPH_SLACK: f64 = 0.2;
/// For the same reason, the width of a row of panels is multiplied by this factor, and then given some pixels more.
const PANELS_SLACK_FACTOR: f64 = 1.04;
const PANELS_SLACK_PIXELS: f64 = 8.0;

/// A narrow page stacks panels that were drawn in one row. The gap is then this share of their height, up to a limit.
const STACKED_GAP_SHARE: f64 = 1.0 / 8.0;
const LARGEST_STACKED_GAP_PIXELS: f64 = 12.0;

impl Drawing {
    /// The figure as HTML, followed by the data of any games that the reader can play. Its ids start with `prefix`.
    pub(crate) fn html(&self, prefix: &str) -> String {
        let mut writer = Writer { out: String::new(), drawing: self, prefix: escape(prefix), is_described: false };
        // `--natural` is the figure's width in pixels at full size, and `--least` the scale to which it may shrink.
        writer.out += &format!(
            "<div class=\"sheet\" role=\"group\" aria-label=\"{}\" style=\"--natural:{};--least:{:.3}\">\
             <div class=\"sheet-body {}\">\n",
            escape(&self.title),
            self.width,
            least_scale(&self.body),
            Ink::TEXT.class,
        );
        writer.part(&self.body);
        writer.out += "</div></div>\n";
        for game in &self.games {
            writer.out += &format!("<script type=\"application/json\" class=\"playable\">{game}</script>\n");
        }
        writer.out
    }
}

struct Writer<'d> {
    out: String,
    drawing: &'d Drawing,
    /// What ids start with, escaped.
    prefix: String,
    /// Whether the figure's description for screen readers has been written yet.
    is_described: bool,
}

/// The element that is to hold a label.
#[derive(Default)]
struct Element<'a> {
    name: &'a str,
    /// Any attributes besides the class and the style, each after a space.
    attributes: &'a str,
    class: &'a str,
    /// CSS declarations, each ended by a semicolon.
    style: &'a str,
    /// HTML that goes inside the element, before the label.
    leading_html: &'a str,
}

impl Writer<'_> {
    /// Appends pieces of markup. For the commonest elements this is used in place of `format!`, which is slower.
    fn put(&mut self, pieces: &[&str]) {
        for piece in pieces {
            self.out += piece;
        }
    }

    /// Writes a part, and all the parts inside it.
    fn part(&mut self, part: &Part) {
        match &part.content {
            Content::Space => {
                let size = format!("width:{};height:{}", ems(part.width), ems(part.height));
                self.out += &format!("<div class=\"space\" style=\"{size}\"></div>\n");
            }
            Content::Label(label) => self.label(label, &Element { name: "div", class: "words", ..Element::default() }),
            Content::Paragraph(paragraph) => self.paragraph(&paragraph.whole, part.width),
            Content::Table(table) => self.table(table),
            Content::Picture(picture) => self.picture(picture, part),
            Content::Stack(parts) => self.group("stack", &format!("gap:{}", ems(gap_down(parts))), parts),
            Content::Row(parts) => self.group("row", &format!("gap:{}", ems(gap_across(parts))), parts),
            Content::Panels(panels) => self.panels(panels, part),
            Content::Boxed(inner) => {
                let inset = inner.left() - part.left();
                let padding = format!("padding:{}", ems(inset));
                self.group(&format!("tinted {}", Ink::SHADE.class), &padding, part.children());
            }
            Content::Adaptable { wide, narrow } => self.both_forms(wide, narrow),
        }
    }

    /// Writes words that the browser breaks into lines of about this many pixels.
    fn paragraph(&mut self, words: &Label, width: f64) {
        // These are ems of the words' own size, which need not be the ordinary one that `ems` assumes.
        let width_in_ems = width / words.size + PARAGRAPH_SLACK;
        let style = format!("--width:{width_in_ems:.1}em;");
        self.label(words, &Element { name: "div", class: "words", style: &style, ..Element::default() });
    }

    /// Writes panels that wrap to fit the page. `whole` is the part that holds them.
    fn panels(&mut self, panels: &[Part], whole: &Part) {
        let is_one_row = panels.iter().all(|panel| panel.top() == whole.top());
        let row_gap = if is_one_row {
            (whole.height * STACKED_GAP_SHARE).min(LARGEST_STACKED_GAP_PIXELS)
        } else {
            gap_down(panels)
        };
        let width = whole.width * PANELS_SLACK_FACTOR + PANELS_SLACK_PIXELS;
        let style = format!("gap:{} {};--width:{}", ems(row_gap), ems(gap_across(panels)), ems(width));
        self.group("panels", &style, panels);
    }

    /// Writes the wide and the narrow form of a picture. The style sheet shows only one of them.
    fn both_forms(&mut self, wide: &Part, narrow: &Part) {
        let was_described = self.is_described;
        self.group("if-wide", "", std::slice::from_ref(wide));
        // If the wide form took the figure's description, the narrow one writes it again, under ids of its own.
        // Only the description has ids, and no later part writes it, so the prefix need not be restored.
        self.is_described = was_described;
        self.prefix += ".narrow";
        self.group("if-narrow", "", std::slice::from_ref(narrow));
    }

    /// Writes a `<div>` around some parts.
    fn group(&mut self, class: &str, style: &str, parts: &[Part]) {
        self.put(&["<div class=\"", class, "\" style=\"", style, "\">\n"]);
        for part in parts {
            self.part(part);
        }
        self.out += "</div>\n";
    }

    /// Writes an element that holds a label's full text, in the label's style.
    fn label(&mut self, label: &Label, element: &Element<'_>) {
        let Element { name, attributes, class, style, leading_html } = element;
        let face = match label.face {
            Face::Regular => "",
            Face::Italic => " italic",
            Face::Bold => " bold",
        };
        self.put(&["<", name, attributes, " class=\"", class, " ", label.ink.class, face, "\""]);
        if label.size != LABEL_SIZE || !style.is_empty() {
            self.put(&[" style=\"", style, "--size:", &ems(label.size), "\""]);
        }
        self.out.push('>');
        self.out += leading_html;
        // A label has a phrase if its words hold formulas, and the phrase has those typeset.
        match &label.phrase {
            Some(phrase) => self.out += &phrase.html(),
            None => self.out += &html_with_subscripts(label.whole_text()),
        }
        self.put(&["</", name, ">"]);
    }
}
