//! A drawing as SVG, one element a line. It needs no style sheet, but one can recolour its classes.

use std::fmt::Write;

use super::drawing::{Drawing, Point, Shape};
use super::style::{Align, Face, Ink};
use crate::markup::escape;

const FONTS: &str = "'Latin Modern Roman', 'LM Roman 9', 'Latin Modern Math', 'CMU Serif', Georgia, serif";

impl Drawing {
    /// A file of its own, on white paper.
    pub(crate) fn standalone_svg(&self) -> String {
        let paper = format!(r#"<rect width="100%" height="100%" {} fill="currentColor"/>"#, paint(Ink::PAPER));
        self.svg("figure", &format!("{paper}\n"))
    }

    /// An element of a page. Its ids start with `prefix`.
    pub(crate) fn inline_svg(&self, prefix: &str) -> String {
        self.svg(&escape(prefix), "")
    }

    fn svg(&self, prefix: &str, ground: &str) -> String {
        let Self { width, height, .. } = self;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-labelledby="{prefix}-title" aria-describedby="{prefix}-desc" font-family="{FONTS}" fill="currentColor" stroke-linejoin="round" text-rendering="geometricPrecision" style="font-kerning:none">
<title id="{prefix}-title">{}</title>
<desc id="{prefix}-desc">{}</desc>
{ground}"#,
            escape(&self.title),
            escape(&self.description),
        );
        for shape in &self.shapes {
            svg.push_str(&element(shape));
            svg.push('\n');
        }
        svg + "</svg>\n"
    }
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Line { points, ink, pen } => {
            let (width, dashes) = pen.stroke();
            let dashes: Vec<String> = dashes.iter().map(f64::to_string).collect();
            let dashes =
                if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{}""#, dashes.join(" ")) };
            let (points, paint) = (coordinates(points), paint(*ink));
            format!(
                r#"<polyline points="{points}" {paint} fill="none" stroke="currentColor" stroke-width="{width}"{dashes}/>"#
            )
        }
        Shape::Polygon { points, ink } => format!(r#"<polygon points="{}" {}/>"#, coordinates(points), paint(*ink)),
        Shape::Dot { centre: (x, y), radius, ink } => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, paint(*ink))
        }
        Shape::Text { label, baseline: (x, y), align } => {
            let anchor = match align {
                Align::Start => "",
                Align::Middle => r#" text-anchor="middle""#,
                Align::End => r#" text-anchor="end""#,
            };
            let face = match label.face {
                Face::Regular => "",
                Face::Italic => r#" font-style="italic""#,
                Face::Bold => r#" font-weight="bold""#,
            };
            // The fixed length keeps the layout where the font is missing and another stands in.
            format!(
                r#"<text x="{x}" y="{y}" font-size="{}"{face}{anchor} textLength="{:.1}" lengthAdjust="spacingAndGlyphs" {}>{}</text>"#,
                label.size,
                label.width(),
                paint(label.ink),
                escape(&label.text)
            )
        }
    }
}

fn paint(Ink { class, rgb: (red, green, blue) }: Ink) -> String {
    format!(r##"class="{class}" color="#{red:02x}{green:02x}{blue:02x}""##)
}

fn coordinates(points: &[Point]) -> String {
    let mut text = String::new();
    for (x, y) in points {
        let _ = write!(text, "{}{x},{y}", if text.is_empty() { "" } else { " " });
    }
    text
}
