//! A surface that collects the shapes drawn on it. It rounds every point to a grid of a tenth of a pixel.
//!
//! Lengths are in pixels unless said otherwise, and y grows downward.

use std::cell::RefCell;

use super::label::{Label, RUN_GAP};
use super::shape::{Frame, Picture, Point, Shape};
use super::style::{Align, Ink, Pen};

/// A unit is one step of the grid. The chart library, plotters, needs them, since its coordinates are whole numbers.
const UNITS_PER_PIXEL: f64 = 10.0;

/// The largest coordinate in units. It is small enough that sums of coordinates cannot overflow.
pub(super) const SHEET_SIDE: u32 = 1 << 28;

/// From the middle of a digit down to its baseline, in ems.
const HALF_DIGIT: f64 = 0.32;
/// From the baseline down to that of a subscript, in ems.
const SUBSCRIPT_DROP: f64 = 0.16;

const ARROWHEAD_HALF_WIDTH: f64 = 3.8;
const ARROWHEAD_LENGTH: f64 = 9.0;
/// From an arrowhead's tip to the notch between its barbs.
const ARROWHEAD_NOTCH: f64 = 7.0;

/// From pixels to the nearest units of the grid.
pub(super) fn to_units((x, y): Point) -> (i32, i32) {
    let units = |pixels: f64| (pixels * UNITS_PER_PIXEL).round().clamp(0.0, SHEET_SIDE.into()) as i32;
    (units(x), units(y))
}

/// From units of the grid to pixels.
pub(super) fn to_pixels((x, y): (i32, i32)) -> Point {
    (f64::from(x) / UNITS_PER_PIXEL, f64::from(y) / UNITS_PER_PIXEL)
}

fn on_grid(point: Point) -> Point {
    to_pixels(to_units(point))
}

/// A picture that is being drawn. It is in a `RefCell` because a chart and its figure both draw on it.
#[derive(Default)]
pub(super) struct Canvas(RefCell<Picture>);

impl Canvas {
    pub(super) fn into_picture(self) -> Picture {
        self.0.into_inner()
    }

    #[inline(never)]
    fn add(&self, shape: Shape) {
        self.0.borrow_mut().shapes.push(shape);
    }

    /// Adds the shapes of a finished picture, without moving them.
    pub(super) fn copy(&self, picture: &Picture) {
        self.0.borrow_mut().shapes.extend_from_slice(&picture.shapes);
    }

    /// Adds one shape of a finished picture, moved across and down.
    pub(super) fn copy_shifted(&self, shape: &Shape, (across, down): Point) {
        let mut shape = shape.clone();
        let points = match &mut shape {
            Shape::Line { points, .. } | Shape::Polygon { points, .. } => &mut points[..],
            Shape::Dot { centre: point, .. } | Shape::Text { baseline: point, .. } => std::slice::from_mut(point),
        };
        for point in points {
            let (x, y) = *point;
            *point = on_grid((x + across, y + down));
        }
        self.add(shape);
    }

    /// Records where a thermograph's axes lie, for the script that reads values off it.
    pub(super) fn set_axes(&self, axes: Frame) {
        self.0.borrow_mut().axes = Some(axes);
    }

    /// A line through the points. One of no length is left out.
    pub(super) fn line(&self, points: &[Point], ink: Ink, pen: Pen) {
        let mut points: Vec<Point> = points.iter().copied().map(on_grid).collect();
        points.dedup();
        if points.len() >= 2 {
            self.add(Shape::Line { points, ink, pen });
        }
    }

    #[inline(never)]
    pub(super) fn polygon(&self, points: &[Point], ink: Ink) {
        if !points.is_empty() {
            self.add(Shape::Polygon { points: points.iter().copied().map(on_grid).collect(), ink });
        }
    }

    pub(super) fn rectangle(&self, (left, top): Point, (right, bottom): Point, ink: Ink) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)], ink);
    }

    #[inline(never)]
    pub(super) fn dot(&self, centre: Point, radius: f64, ink: Ink) {
        // The radius is rounded down to the grid.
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
        let right_barb = (x + ARROWHEAD_HALF_WIDTH, y + ARROWHEAD_LENGTH);
        let notch = (x, y + ARROWHEAD_NOTCH);
        let left_barb = (x - ARROWHEAD_HALF_WIDTH, y + ARROWHEAD_LENGTH);
        self.polygon(&[(x, y), right_barb, notch, left_barb], ink);
    }

    /// Writes a label with its start, middle or end at `x`, and with the middle of its digits at `y`.
    pub(super) fn text(&self, label: &Label, (x, y): Point, align: Align) {
        let baseline = y + HALF_DIGIT * label.size;
        let has_subscripts = label.runs().len() > 1;
        if has_subscripts {
            let width_left_of_x = label.width() * align.share();
            let left = x - width_left_of_x;
            self.text_with_subscripts(label, left, baseline);
        } else {
            // This copy leaves out the label's unshortened text and its typeset form, which a shape does not need.
            let bare_copy = label.with_text(&label.text);
            self.add_text(bare_copy, (x, baseline), align);
        }
    }

    /// Writes each *run* of the label as a shape of its own. A run is a subscript, or a stretch of ordinary text.
    fn text_with_subscripts(&self, label: &Label, mut left: f64, baseline: f64) {
        for run in label.runs() {
            let with_spaces = if run.is_subscript { label.subscript(run.text) } else { label.with_text(run.text) };
            let drop = if run.is_subscript { SUBSCRIPT_DROP * label.size } else { 0.0 };
            // The run already has its final size, so `literal_width` measures all its characters at that one size.
            let full_width = with_spaces.literal_width();
            // SVG ignores the spaces at the start of a text, so the words are moved right by the width of those spaces.
            let width_from_first_word = with_spaces.with_text(run.text.trim_start()).literal_width();
            let indent = full_width - width_from_first_word;
            let words = with_spaces.with_text(run.text.trim());
            self.add_text(words, (left + indent, baseline + drop), Align::Start);
            left += full_width + RUN_GAP;
        }
    }

    fn add_text(&self, label: Label, baseline: Point, align: Align) {
        if !label.text.is_empty() {
            self.add(Shape::Text { label, baseline: on_grid(baseline), align });
        }
    }

    /// Writes a label so that the top left corner of its box lies at the point.
    pub(super) fn text_from_corner(&self, label: &Label, (x, y): Point) {
        self.text(label, (x + label.width() / 2.0, y + label.height() / 2.0), Align::Middle);
    }
}
