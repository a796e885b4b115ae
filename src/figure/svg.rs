//! A drawing as SVG, one element a line. It needs no style sheet, but one can recolour its classes.
//!
//! A large site has millions of coordinates, so this writes them by hand and not through `format!`.

use super::drawing::{Drawing, Point, Shape};
use super::style::{Align, Face, Ink};
use crate::markup::{escape, escape_into};

const FONTS: &str = "'Latin Modern Roman', 'LM Roman 9', 'Latin Modern Math', 'CMU Serif', Georgia, serif";

impl Drawing {
    /// A file of its own, on white paper.
    pub(crate) fn standalone_svg(&self) -> String {
        self.svg("figure", true)
    }

    /// An element of a page. Its ids start with `prefix`.
    pub(crate) fn inline_svg(&self, prefix: &str) -> String {
        self.svg(&escape(prefix), false)
    }

    fn svg(&self, prefix: &str, has_paper: bool) -> String {
        let mut svg = Svg(String::with_capacity(600 + self.description.len() + 150 * self.shapes.len()));
        svg.put(r#"<svg xmlns="http://www.w3.org/2000/svg""#).number("width", self.width).number("height", self.height);
        svg.put(r#" viewBox="0 0 "#).tenths(self.width).put(" ").tenths(self.height);
        svg.put(r#"" role="img" aria-labelledby=""#)
            .put(prefix)
            .put(r#"-title" aria-describedby=""#)
            .put(prefix)
            .put(r#"-desc" font-family=""#)
            .put(FONTS);
        svg.put("\" fill=\"currentColor\" stroke-linejoin=\"round\" text-rendering=\"geometricPrecision\" style=\"font-kerning:none\">\n");
        svg.put("<title id=\"").put(prefix).put("-title\">").text(&self.title).put("</title>\n");
        svg.put("<desc id=\"").put(prefix).put("-desc\">").text(&self.description).put("</desc>\n");
        if has_paper {
            svg.put(r#"<rect width="100%" height="100%""#).paint(Ink::PAPER).put("/>\n");
        }
        self.shapes.iter().for_each(|shape| svg.shape(shape));
        svg.put("</svg>\n");
        svg.0
    }
}

struct Svg(String);

impl Svg {
    fn put(&mut self, markup: &str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        escape_into(&mut self.0, text);
        self
    }

    /// No length in a drawing is negative.
    fn tenths(&mut self, length: f64) -> &mut Self {
        let tenths = (length * 10.0 + 0.5) as u64;
        self.put(itoa::Buffer::new().format(tenths / 10));
        if !tenths.is_multiple_of(10) {
            self.0.extend(['.', char::from(b'0' + (tenths % 10) as u8)]);
        }
        self
    }

    fn number(&mut self, name: &str, length: f64) -> &mut Self {
        self.put(" ").put(name).put("=\"").tenths(length).put("\"")
    }

    fn points(&mut self, points: &[Point]) -> &mut Self {
        for (place, &(x, y)) in points.iter().enumerate() {
            self.put(if place == 0 { " points=\"" } else { " " }).tenths(x).put(",").tenths(y);
        }
        self.put("\"")
    }

    fn paint(&mut self, Ink { class, rgb: (red, green, blue) }: Ink) -> &mut Self {
        self.put(" class=\"").put(class).put("\" color=\"#");
        let digits = [red, green, blue].into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        self.0.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
        self.put("\"")
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Line { points, ink, pen } => {
                let (width, dashes) = pen.stroke();
                self.put("<polyline")
                    .points(points)
                    .paint(*ink)
                    .put(r#" fill="none" stroke="currentColor""#)
                    .number("stroke-width", width);
                for (place, &dash) in dashes.iter().enumerate() {
                    self.put(if place == 0 { " stroke-dasharray=\"" } else { " " }).tenths(dash);
                }
                self.put(if dashes.is_empty() { "/>\n" } else { "\"/>\n" })
            }
            Shape::Polygon { points, ink } => self.put("<polygon").points(points).paint(*ink).put("/>\n"),
            Shape::Dot { centre: (x, y), radius, ink } => {
                self.put("<circle").number("cx", *x).number("cy", *y).number("r", *radius).paint(*ink).put("/>\n")
            }
            Shape::Text { label, baseline: (x, y), align } => {
                self.put("<text").number("x", *x).number("y", *y).number("font-size", label.size);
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
                // The fixed length keeps the layout where the font is missing and another stands in.
                self.number("textLength", label.width()).put(r#" lengthAdjust="spacingAndGlyphs""#);
                self.paint(label.ink).put(">").text(&label.text).put("</text>\n")
            }
        };
    }
}
