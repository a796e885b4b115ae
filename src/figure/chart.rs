//! A plotters chart whose coordinates are exact numbers. They become floats only as pixels.
//!
//! plotters places points only at whole coordinates. So it works in *units*, the steps of a grid finer than pixels.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting};
use plotters::prelude::*;

use super::canvas::{Canvas, to_pixels, to_units};
use super::recorder::{Marking, Recorder, Series};
use super::shape::Point;
use super::style::{Ink, Pen};
use crate::solver::Number;

/// A point `(x, y)` in a chart's own coordinates, with y upward.
pub(super) type Exact = (Number, Number);

/// Numbers of fewer bits than this are divided as floats, which is quicker than dividing them exactly.
const SMALL_BITS: u64 = 32;

/// `part / whole` as a float, or 0 if `whole` is 0.
pub(super) fn proportion(part: &Number, whole: &Number) -> f64 {
    if whole.is_zero() {
        return 0.0;
    }
    let both_fit_floats = part.bits().max(whole.bits()) < SMALL_BITS;
    if both_fit_floats {
        // Despite its name, `Number::to_pixels` only converts to the nearest float.
        return part.to_pixels() / whole.to_pixels();
    }
    // Either may be out of a float's range, though their ratio is not.
    part.checked_div(whole).map_or(0.0, |ratio| ratio.to_pixels())
}

/// The numbers at the two ends of an axis. It may run from larger to smaller.
struct Axis(Range<Number>);

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = Number;

    /// Where a value lies, given where the axis's two ends lie. All three places are in units.
    fn map(&self, value: &Number, (from, to): (i32, i32)) -> i32 {
        let Self(Range { start, end }) = self;
        let fraction = proportion(&(value - start), &(end - start)).clamp(0.0, 1.0);
        from + (fraction * f64::from(to - from)).round() as i32
    }

    /// plotters is given no ticks, since each figure labels its own axes.
    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<Number> {
        Vec::new()
    }

    fn range(&self) -> Range<Number> {
        self.0.clone()
    }
}

/// A rectangle of a canvas with exact coordinates of its own.
///
/// Callers must clip their lines to it. plotters moves a point that lies outside to the edge, which would bend the
/// line.
pub(super) struct Chart<'a>(ChartContext<'a, Recorder<'a>, Cartesian2d<Axis, Axis>>);

impl<'a> Chart<'a> {
    /// A chart with this top left corner and this width and height, in pixels.
    /// The range `across` runs from left to right, and `up` from bottom to top.
    pub(super) fn new(
        canvas: &'a Canvas,
        corner: Point,
        size: Point,
        across: Range<Number>,
        up: Range<Number>,
    ) -> Self {
        let (width, height) = to_units(size);
        // plotters counts the grid points along a side, which are one more than its length.
        let grid_points = (width + 1, height + 1);
        // A `Recorder` is the plotters backend that draws on a canvas.
        let whole_canvas = Recorder(canvas).into_drawing_area();
        let area = whole_canvas.shrink(to_units(corner), grid_points);
        let context = ChartBuilder::on(&area).build_cartesian_2d(Axis(across), Axis(up));
        // Building can fail only while it draws a caption, and this chart has none.
        Self(context.expect("an empty chart draws nothing"))
    }

    /// Where a point of the chart lies on the canvas, in pixels.
    pub(super) fn place(&self, point: &Exact) -> Point {
        to_pixels(self.0.backend_coord(point))
    }

    pub(super) fn line(&self, points: &[Exact], ink: Ink, pen: Pen) {
        self.draw(&Series { points, ink, marking: Marking::Line(pen) });
    }

    pub(super) fn fill(&self, points: &[Exact], ink: Ink) {
        self.draw(&Series { points, ink, marking: Marking::Fill });
    }

    pub(super) fn dots(&self, points: &[Exact], radius: f64, ink: Ink) {
        self.draw(&Series { points, ink, marking: Marking::Dots { radius } });
    }

    pub(super) fn dot(&self, point: Exact, radius: f64, ink: Ink) {
        self.dots(&[point], radius, ink);
    }

    fn draw(&self, series: &Series<'_, Exact>) {
        self.0.plotting_area().draw(series).expect("the recorder takes every series");
    }
}
