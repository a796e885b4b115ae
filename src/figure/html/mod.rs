//! A drawing as part of a page. Its words are text, its tables are tables, and its panels stack when room is short.
//!
//! `static/yose-figures.css` lays this out, under any theme. Lengths are in ems, so that a figure can grow and shrink
//! as a whole.

mod picture;
mod table;

use super::drawing::Drawing;
use super::label::{LABEL_SIZE, Label, html_with_subscripts};
use super::part::{Content, Part};
use super::shape::Shape;
use super::style::{Face, Ink};
use crate::markup::escape;

/// No text is shown smaller than this many pixels.
const SMALLEST_TEXT: f64 = 11.0;
/// A figure as a whole keeps at least this much of its size.
const LEAST_SCALE: f64 = 0.9;
/// Anything narrower fits the narrowest phone, and so need not be able to scroll.
const SURE_TO_FIT: f64 = 260.0;

impl Drawing {
    /// Its ids start with `prefix`.
    pub(crate) fn html(&self, prefix: &str) -> String {
        let mut writer = Writer { out: String::new(), drawing: self, prefix: escape(prefix), is_described: false };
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

/// How far a part's pictures can shrink together, and their text stay legible.
fn least_scale(part: &Part) -> f64 {
    let mut scale = LEAST_SCALE;
    if let Content::Picture(picture) = &part.content {
        scale = scale.max(legible_scale(&picture.shapes));
    }
    for child in part.children() {
        scale = scale.max(least_scale(child));
    }
    scale
}

/// The scale at which the smallest text among the shapes is just legible, or 0 if there is none.
fn legible_scale(shapes: &[Shape]) -> f64 {
    let mut scale: f64 = 0.0;
    for shape in shapes {
        if let Shape::Text { label, .. } = shape {
            scale = scale.max(SMALLEST_TEXT / label.size);
        }
    }
    // Rounded up, so that it is still enough when written to three places.
    (scale * 1000.0).ceil() / 1000.0
}

/// A length in pixels, as CSS.
fn ems(pixels: f64) -> String {
    format!("{:.3}em", (pixels / LABEL_SIZE * 1000.0).ceil() / 1000.0)
}

struct Writer<'d> {
    out: String,
    drawing: &'d Drawing,
    prefix: String,
    /// Whether a picture has been given the figure's text alternative.
    is_described: bool,
}

impl Writer<'_> {
    fn part(&mut self, part: &Part) {
        match &part.content {
            Content::Space => {
                let size = format!("width:{};height:{}", ems(part.width), ems(part.height));
                self.out += &format!("<div class=\"space\" style=\"{size}\"></div>\n");
            }
            Content::Label(label) => self.words("div", label, "words", ""),
            Content::Paragraph(paragraph) => {
                // In its own ems, with a little to spare, so that its lines break about where they were measured to.
                let width = format!("--width:{:.1}em;", part.width / paragraph.whole.size + 0.2);
                self.words("div", &paragraph.whole, "words", &width);
            }
            Content::Table(table) => self.table(table),
            Content::Picture(picture) => self.picture(picture, part),
            Content::Stack(parts) => self.group("stack", &format!("gap:{}", ems(gap_down(parts))), parts),
            Content::Row(parts) => self.group("row", &format!("gap:{}", ems(gap_across(parts))), parts),
            Content::Panels(parts) => {
                // Panels that the sheet has in one row get some room between them when they stack.
                let is_one_row = parts.iter().all(|panel| panel.corner.1 == part.corner.1);
                let down = if is_one_row { part.height.min(96.0) / 8.0 } else { gap_down(parts) };
                let gaps = format!("gap:{} {}", ems(down), ems(gap_across(parts)));
                self.group("panels", &format!("{gaps};--width:{}", ems(part.width * 1.04 + 8.0)), parts);
            }
            Content::Boxed(inner) => {
                let padding = format!("padding:{}", ems(inner.corner.0 - part.corner.0));
                self.group(&format!("tinted {}", Ink::SHADE.class), &padding, part.children());
            }
            Content::Adaptable { wide, narrow } => {
                let was_described = self.is_described;
                self.group("if-wide", "", std::slice::from_ref(wide));
                // Only one of the two is ever shown, so each needs the text alternative.
                self.is_described = was_described;
                self.prefix += ".narrow";
                self.group("if-narrow", "", std::slice::from_ref(narrow));
            }
        }
    }

    fn group(&mut self, class: &str, style: &str, parts: &[Part]) {
        self.out += &format!("<div class=\"{class}\" style=\"{style}\">\n");
        for part in parts {
            self.part(part);
        }
        self.out += "</div>\n";
    }

    /// An element that holds a label's whole text, in the label's style. `tag` may bring attributes with it.
    fn words(&mut self, tag: &str, label: &Label, class: &str, style: &str) {
        self.words_after("", tag, label, class, style);
    }

    /// The same, with some HTML before the text.
    fn words_after(&mut self, before: &str, tag: &str, label: &Label, class: &str, style: &str) {
        let face = match label.face {
            Face::Regular => "",
            Face::Italic => " italic",
            Face::Bold => " bold",
        };
        self.out += &format!("<{tag} class=\"{class} {}{face}\"", label.ink.class);
        if label.size != LABEL_SIZE || !style.is_empty() {
            self.out += &format!(" style=\"{style}--size:{}\"", ems(label.size));
        }
        self.out.push('>');
        self.out += before;
        self.out +=
            &label.phrase.as_ref().map_or_else(|| html_with_subscripts(label.whole_text()), |phrase| phrase.html());
        let name = tag.split(' ').next().unwrap_or(tag);
        self.out += &format!("</{name}>");
    }

    /// Opens the element around something that cannot wrap. The keyboard must reach whatever may scroll.
    fn open_scroller(&mut self, class: &str, width: f64, attributes: &str) {
        if width > SURE_TO_FIT {
            self.out += &format!("<div class=\"{class} scroll\" tabindex=\"0\"{attributes}>");
        } else {
            self.out += &format!("<div class=\"{class}\"{attributes}>");
        }
    }
}

/// The room between the first two parts that stand side by side.
fn gap_across(parts: &[Part]) -> f64 {
    for pair in parts.windows(2) {
        if pair[0].corner.1 == pair[1].corner.1 {
            return (pair[1].corner.0 - pair[0].corner.0 - pair[0].width).max(0.0);
        }
    }
    0.0
}

/// The room between the first row of parts and the second.
fn gap_down(parts: &[Part]) -> f64 {
    let Some(first) = parts.first() else { return 0.0 };
    let mut bottom = first.corner.1;
    for part in parts {
        if part.corner.1 > first.corner.1 {
            return (part.corner.1 - bottom).max(0.0);
        }
        bottom = bottom.max(part.corner.1 + part.height);
    }
    0.0
}
