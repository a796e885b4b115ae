//! A drawing as SVG, with one element on each line. It needs no style sheet, but one can recolour its classes.
//!
//! A large site has millions of coordinates, so this appends them to one string and does not go through `format!`.

use super::drawing::Drawing;
use super::label::Label;
use super::shape::{Frame, Point, Shape};
use super::style::{Align, Face, Ink, Pen};
use crate::markup::{escape, escape_into};

const FONTS: &str = "'Latin Modern Roman', 'LM Roman 9', 'Latin Modern Math', 'CMU Serif', Georgia, serif";

/// Guesses at the size of the output, so that its string seldom has to grow.
const BYTES_OF_OPENING: usize = 600;
const BYTES_PER_SHAPE: usize = 150;

impl Drawing {
    /// The text of an SVG file, with a white background.
    pub(crate) fn standalone_svg(&self) -> String {
        let has_background = true;
        self.svg("figure", has_background)
    }

    /// An `<svg>` element to stand in a page. Its ids start with `prefix`.
    pub(crate) fn inline_svg(&self, prefix: &str) -> String {
        let has_background = false;
        self.svg(&escape(prefix), has_background)
    }

    /// An `<svg>` element to stand in a sentence, all on one line. Screen readers are given only its title.
    pub(crate) fn svg_among_words(&self) -> String {
        let mut svg = Svg(String::new());
        svg.put("<svg").length_attribute("width", self.width).length_attribute("height", self.height);
        svg.view_box((0.0, 0.0), self.width, self.height);
        svg.put(" role=\"img\" aria-label=\"").text(&self.title).put("\"");
        svg.attribute("font-family", FONTS);
        svg.put(r#" fill="currentColor" stroke-linejoin="round" style="vertical-align:middle;max-width:100%">"#);
        for shape in &self.shapes() {
            svg.shape(shape);
        }
        svg.put("</svg>");
        svg.0.replace('\n', "")
    }

    /// The whole drawing as an `<svg>` element. `prefix` has been escaped.
    fn svg(&self, prefix: &str, has_background: bool) -> String {
        let shapes = self.shapes();
        let mut svg =
            Svg(String::with_capacity(BYTES_OF_OPENING + self.description.len() + BYTES_PER_SHAPE * shapes.len()));
        let view = Frame::new((0.0, 0.0), self.width, self.height);
        svg.open(view, "font-kerning:none", Some(Alternative::of(self, prefix)));
        if has_background {
            svg.put(r#"<rect width="100%" height="100%""#).colour_attributes(Ink::PAPER).put("/>\n");
        }
        for shape in &shapes {
            svg.shape(shape);
        }
        svg.put("</svg>\n");
        svg.0
    }
}

/// What a picture says to a reader who cannot see it.
#[derive(Clone, Copy)]
pub(super) struct Alternative<'a> {
    title: &'a str,
    description: &'a str,
    /// What its ids start with, escaped.
    prefix: &'a str,
}

impl<'a> Alternative<'a> {
    pub(super) fn of(drawing: &'a Drawing, prefix: &'a str) -> Self {
        Self { title: &drawing.title, description: &drawing.description, prefix }
    }
}

/// An `<svg>` element that shows the shapes inside `view`, which is one rectangle of a larger figure.
pub(super) fn picture_svg(shapes: &[Shape], view: Frame, style: &str, alternative: Option<Alternative<'_>>) -> String {
    let mut svg = Svg(String::with_capacity(BYTES_OF_OPENING + BYTES_PER_SHAPE * shapes.len()));
    svg.open(view, style, alternative);
    for shape in shapes {
        svg.shape(shape);
    }
    svg.put("</svg>");
    svg.0
}

/// The element for one shape.
pub(super) fn shape_svg(shape: &Shape) -> String {
    let mut svg = Svg(String::new());
    svg.shape(shape);
    svg.0
}

/// The SVG that has been written so far. Each method appends to it.
struct Svg(String);

impl Svg {
    /// Appends markup as it is.
    fn put(&mut self, markup: &str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    /// Appends text, escaped.
    fn text(&mut self, text: &str) -> &mut Self {
        escape_into(&mut self.0, text);
        self
    }

    /// Appends a length, rounded to a tenth, as `12` or `12.5`. No length in a drawing is negative.
    fn length(&mut self, length: f64) -> &mut Self {
        // The cast rounds down, so adding a half first rounds to the nearest.
        let tenths = (length * 10.0 + 0.5) as u64;
        self.put(itoa::Buffer::new().format(tenths / 10));
        let decimal = (tenths % 10) as u8;
        if decimal != 0 {
            self.0.push('.');
            self.0.push(char::from(b'0' + decimal));
        }
        self
    }

    /// Appends ` name="value"`. The value must need no escaping.
    fn attribute(&mut self, name: &str, value: &str) -> &mut Self {
        self.put(" ").put(name).put("=\"").put(value).put("\"")
    }

    fn view_box(&mut self, (left, top): Point, width: f64, height: f64) {
        self.put(" viewBox=\"").length(left);
        for length in [top, width, height] {
            self.put(" ").length(length);
        }
        self.put("\"");
    }

    fn length_attribute(&mut self, name: &str, length: f64) -> &mut Self {
        self.put(" ").put(name).put("=\"").length(length).put("\"")
    }

    fn points_attribute(&mut self, points: &[Point]) -> &mut Self {
        self.put(" points=\"");
        for (index, &(x, y)) in points.iter().enumerate() {
            if index > 0 {
                self.put(" ");
            }
            self.length(x).put(",").length(y);
        }
        self.put("\"")
    }

    /// Appends the ink's class, and its colour as `#rrggbb`. Fills and strokes take that up through `currentColor`.
    fn colour_attributes(&mut self, ink: Ink) -> &mut Self {
        const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";
        self.attribute("class", ink.class).put(" color=\"#");
        let (red, green, blue) = ink.rgb;
        for byte in [red, green, blue].map(usize::from) {
            self.0.push(char::from(HEX_DIGITS[byte / 16]));
            self.0.push(char::from(HEX_DIGITS[byte % 16]));
        }
        self.put("\"")
    }

    fn stroke_attributes(&mut self, pen: Pen) -> &mut Self {
        self.put(r#" fill="none" stroke="currentColor""#).length_attribute("stroke-width", pen.width());
        if let [first, rest @ ..] = pen.dashes() {
            self.put(" stroke-dasharray=\"").length(*first);
            for &length in rest {
                self.put(" ").length(length);
            }
            self.put("\"");
        }
        self
    }

    /// Appends the opening tag, the title and the description. With no `alternative`, screen readers skip the picture.
    fn open(&mut self, view: Frame, style: &str, alternative: Option<Alternative<'_>>) {
        let width = view.right - view.left;
        let height = view.bottom - view.top;
        self.put(r#"<svg xmlns="http://www.w3.org/2000/svg""#)
            .length_attribute("width", width)
            .length_attribute("height", height);
        self.view_box((view.left, view.top), width, height);
        if let Some(Alternative { prefix, .. }) = alternative {
            self.put(" role=\"img\" aria-labelledby=\"").put(prefix).put("-title\"");
            self.put(" aria-describedby=\"").put(prefix).put("-desc\"");
        } else {
            self.put(" aria-hidden=\"true\"");
        }
        self.attribute("font-family", FONTS);
        self.put(r#" fill="currentColor" stroke-linejoin="round" text-rendering="geometricPrecision""#);
        self.attribute("style", style).put(">\n");
        if let Some(Alternative { title, description, prefix }) = alternative {
            self.put("<title id=\"").put(prefix).put("-title\">").text(title).put("</title>\n");
            self.put("<desc id=\"").put(prefix).put("-desc\">").text(description).put("</desc>\n");
        }
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Line { points, ink, pen } => {
                self.put("<polyline").points_attribute(points);
                self.colour_attributes(*ink).stroke_attributes(*pen).put("/>\n");
            }
            Shape::Polygon { points, ink } => {
                self.put("<polygon").points_attribute(points);
                self.colour_attributes(*ink).put("/>\n");
            }
            Shape::Dot { centre: (x, y), radius, ink } => {
                self.put("<circle")
                    .length_attribute("cx", *x)
                    .length_attribute("cy", *y)
                    .length_attribute("r", *radius);
                self.colour_attributes(*ink).put("/>\n");
            }
            Shape::Text { label, baseline, align } => self.label(label, *baseline, *align),
        }
    }

    fn label(&mut self, label: &Label, (x, y): Point, align: Align) {
        self.put("<text").length_attribute("x", x).length_attribute("y", y).length_attribute("font-size", label.size);
        self.put(match label.face {
            Face::Regular => "",
            Face::Italic => r#" font-style="italic""#,
            Face::Bold => r#" font-weight="bold""#,
        });
        self.put(match align {
            Align::Start => "",
            Align::Middle => r#" text-anchor="middle""#,
            Align::End => r#" text-anchor="end""#,
        });
        // Each subscript is already a shape of its own. So `literal_width` is used, which looks for no subscripts.
        let width = label.literal_width();
        // Fixing the text's width keeps the layout where the font is missing and another stands in.
        self.length_attribute("textLength", width).put(r#" lengthAdjust="spacingAndGlyphs""#);
        self.colour_attributes(label.ink).put(">").text(&label.text).put("</text>\n");
    }
}
