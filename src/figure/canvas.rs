//! Collects shapes, on a grid of a tenth of a pixel.

use std::cell::RefCell;

use super::label::{Label, RUN_GAP};
use super::shape::{Frame, Picture, Point, Shape};
use super::style::{Align, Ink, Pen};

/// The grid counts in whole units, as plotters does, and this many make a pixel.
const UNITS_PER_PIXEL: f64 = 10.0;

/// The side of the sheet in units, small enough that sums of coordinates cannot overflow.
pub(super) const SHEET: u32 = 1 << 28;

/// From the middle of a digit down to its baseline, in ems.
const HALF_DIGIT: f64 = 0.32;
/// From the baseline down to that of a subscript, in ems.
const SUBSCRIPT_DROP: f64 = 0.16;

pub(super) fn to_units((x, y): Point) -> (i32, i32) {
    let units = |pixels: f64| (pixels * UNITS_PER_PIXEL).round().clamp(0.0, SHEET.into()) as i32;
    (units(x), units(y))
}

pub(super) fn to_pixels((x, y): (i32, i32)) -> Point {
    (f64::from(x) / UNITS_PER_PIXEL, f64::from(y) / UNITS_PER_PIXEL)
}

fn on_grid(point: Point) -> Point {
    to_pixels(to_units(point))
}

/// It is drawn on through shared references, because a chart holds one while its figure goes on drawing.
#[derive(Default)]
pub(super) struct Canvas(RefCell<Picture>);

impl Canvas {
    pub(super) fn into_picture(self) -> Picture {
        self.0.into_inner()
    }

    fn add(&self, shape: Shape) {
        self.0.borrow_mut().shapes.push(shape);
    }

    /// The shapes of a finished picture, where they lie in it.
    pub(super) fn copy(&self, picture: &Picture) {
        self.0.borrow_mut().shapes.extend_from_slice(&picture.shapes);
    }

    /// A shape of a finished picture, moved across and down.
    pub(super) fn copy_shifted(&self, shape: &Shape, (across, down): Point) {
        let mut shape = shape.clone();
        let points = match &mut shape {
            Shape::Line { points, .. } | Shape::Polygon { points, .. } => &mut points[..],
            Shape::Dot { centre: point, .. } | Shape::Text { baseline: point, .. } => std::slice::from_mut(point),
        };
        for point in points {
            *point = on_grid((point.0 + across, point.1 + down));
        }
        self.add(shape);
    }

    pub(super) fn set_axes(&self, axes: Frame) {
        self.0.borrow_mut().axes = Some(axes);
    }

    /// A line of no length is left out.
    pub(super) fn line(&self, points: &[Point], ink: Ink, pen: Pen) {
        let mut points: Vec<Point> = points.iter().copied().map(on_grid).collect();
        points.dedup();
        if points.len() >= 2 {
            self.add(Shape::Line { points, ink, pen });
        }
    }

    pub(super) fn polygon(&self, points: &[Point], ink: Ink) {
        if !points.is_empty() {
            self.add(Shape::Polygon { points: points.iter().copied().map(on_grid).collect(), ink });
        }
    }

    pub(super) fn rectangle(&self, (left, top): Point, (right, bottom): Point, ink: Ink) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)], ink);
    }

    pub(super) fn dot(&self, centre: Point, radius: f64, ink: Ink) {
        let radius = (radius * UNITS_PER_PIXEL).floor() / UNITS_PER_PIXEL;
        self.add(Shape::Dot { centre: on_grid(centre), radius, ink });
    }

    /// A diagonal cross, which reaches this far to each side of its centre.
    pub(super) fn cross(&self, (x, y): Point, reach: f64, ink: Ink) {
        self.line(&[(x - reach, y - reach), (x + reach, y + reach)], ink, Pen::Bold);
        self.line(&[(x - reach, y + reach), (x + reach, y - reach)], ink, Pen::Bold);
    }

    /// An arrowhead that points up, with its tip at the point.
    pub(super) fn arrowhead(&self, (x, y): Point, ink: Ink) {
        self.polygon(&[(x, y), (x + 3.8, y + 9.0), (x, y + 7.0), (x - 3.8, y + 9.0)], ink);
    }

    /// `y` is the middle of the label's digits.
    pub(super) fn text(&self, label: &Label, (x, y): Point, align: Align) {
        let baseline = y + HALF_DIGIT * label.size;
        let runs = label.runs();
        if runs.len() == 1 {
            return self.run(label.with_text(&label.text), (x, baseline), align);
        }
        let mut left = x - label.width() * align.share();
        for run in runs {
            let piece = if run.is_subscript { label.subscript(run.text) } else { label.with_text(run.text) };
            let drop = if run.is_subscript { SUBSCRIPT_DROP * label.size } else { 0.0 };
            // SVG drops the spaces at the start of a text, so they are stepped over.
            let indent = piece.literal_width() - piece.with_text(run.text.trim_start()).literal_width();
            self.run(piece.with_text(run.text.trim()), (left + indent, baseline + drop), Align::Start);
            left += piece.literal_width() + RUN_GAP;
        }
    }

    fn run(&self, label: Label, baseline: Point, align: Align) {
        if !label.text.is_empty() {
            self.add(Shape::Text { label, baseline: on_grid(baseline), align });
        }
    }

    /// A label in a box of its own size, given the top left corner of that box.
    pub(super) fn text_from_corner(&self, label: &Label, (x, y): Point) {
        self.text(label, (x + label.width() / 2.0, y + label.height() / 2.0), Align::Middle);
    }
}
