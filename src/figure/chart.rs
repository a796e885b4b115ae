//! A plotters chart whose coordinates are exact numbers. They become floats only as pixels.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting};
use plotters::prelude::*;

use super::canvas::{CANNOT_FAIL, Canvas, colour, stroke};
use super::drawing::Point;
use super::recorder::{Recorder, to_pixels, to_units};
use super::style::{Ink, Pen};
use crate::solver::Number;

pub(super) type Exact = (Number, Number);

/// How far `part` goes into `whole`, or 0 if the whole is nothing.
pub(super) fn proportion(part: &Number, whole: &Number) -> f64 {
    match part.bits().max(whole.bits()) {
        _ if whole.is_zero() => 0.0,
        ..=31 => part.to_pixels() / whole.to_pixels(),
        // Either may be out of a float's range, though their ratio is not.
        _ => part.checked_div(whole).map_or(0.0, |ratio| ratio.to_pixels()),
    }
}

/// It may run from larger to smaller.
struct Axis(Range<Number>);

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = Number;

    fn map(&self, value: &Number, (from, to): (i32, i32)) -> i32 {
        let along = proportion(&(value - &self.0.start), &(&self.0.end - &self.0.start));
        from + (along.clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    /// Figures label the values that matter, and no regular ticks.
    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<Number> {
        Vec::new()
    }

    fn range(&self) -> Range<Number> {
        self.0.clone()
    }
}

/// plotters moves a point that lies outside to the edge, which would bend a line: clip exactly first.
pub(super) struct Chart<'a>(ChartContext<'a, Recorder, Cartesian2d<Axis, Axis>>);

impl Chart<'_> {
    /// `across` runs from left to right, and `up` from bottom to top.
    pub(super) fn new(canvas: &Canvas, corner: Point, size: Point, across: Range<Number>, up: Range<Number>) -> Self {
        let (width, height) = to_units(size);
        let area = canvas.area.clone().shrink(to_units(corner), (width + 1, height + 1));
        Self(ChartBuilder::on(&area).build_cartesian_2d(Axis(across), Axis(up)).expect(CANNOT_FAIL))
    }

    pub(super) fn place(&self, point: &Exact) -> Point {
        to_pixels(self.0.backend_coord(point))
    }

    pub(super) fn line(&mut self, points: Vec<Exact>, ink: Ink, pen: Pen) {
        self.0.plotting_area().draw(&PathElement::new(points, stroke(ink, pen))).expect(CANNOT_FAIL);
    }

    pub(super) fn fill(&mut self, points: Vec<Exact>, ink: Ink) {
        self.0.plotting_area().draw(&Polygon::new(points, colour(ink))).expect(CANNOT_FAIL);
    }
}
