//! A plot's points, lines and bars. Each series has its own shape of mark as well as its own colour.
//!
//! The *items* lie along the lower axis, and a *series* has up to one value for each. An item's *place* is its
//! coordinate on that axis. The method `chart.place` is another thing: it turns coordinates into pixels.

use super::axes::Axes;
use super::{Plot, PlotStyle, Series};
use crate::figure::canvas::Canvas;
use crate::figure::chart::{Chart, Exact};
use crate::figure::label::Label;
use crate::figure::legend::{KEY_HEIGHT, KEY_MIDDLE};
use crate::figure::shape::Point;
use crate::figure::style::{Align, Ink, Pen};
use crate::figure::tile::Tile;
use crate::solver::Number;
use crate::sorting::Arrange;

/// In pixels. A line has no marks where its items stand closer than this.
const CLOSEST_MARKS: f64 = 9.0;
/// A mark's radius is this share of the distance between items, within these limits in pixels.
const MARK_SHARE: f64 = 0.45;
const SMALLEST_MARK: f64 = 1.6;
const LARGEST_MARK: f64 = 3.4;

/// The bars of one item form a *group*, which takes this share of the distance between items.
const BARS_SHARE: f64 = 0.76;
/// In pixels, the least width of a group, and the largest of each bar in it.
const NARROWEST_GROUP: f64 = 0.6;
const WIDEST_BAR: f64 = 56.0;
/// A bar that is no wider than this keeps its whole width.
const NARROW_BAR: f64 = 6.0;
/// A wider one gives up this much on each side, to part it from its neighbours.
const BAR_INSET: f64 = 1.0;
/// The least room between the values written over two items.
const VALUE_GAP: f64 = 4.0;
/// From the top of a bar to the middle of its value.
const VALUE_RISE: f64 = 8.0;

/// The widths of the samples in a legend: of a line, and of a bar or a lone mark.
const LINE_SAMPLE_WIDTH: f64 = 28.0;
const PATCH_SIDE: f64 = 12.0;

// The outlines of marks, from their centres, as multiples of the radius.
const SQUARE: &[Point] = &[(-1.3, -1.3), (1.3, -1.3), (1.3, 1.3), (-1.3, 1.3), (-1.3, -1.3)];
const TRIANGLE_UP: &[Point] = &[(0.0, -1.8), (1.6, 1.1), (-1.6, 1.1), (0.0, -1.8)];
const DIAMOND: &[Point] = &[(0.0, -1.7), (1.7, 0.0), (0.0, 1.7), (-1.7, 0.0), (0.0, -1.7)];
const TRIANGLE_DOWN: &[Point] = &[(0.0, 1.8), (1.6, -1.1), (-1.6, -1.1), (0.0, 1.8)];
const CROSS: &[Point] = &[(-1.2, -1.2), (1.2, 1.2), (0.0, 0.0), (-1.2, 1.2), (1.2, -1.2)];
const OUTLINES: [&[Point]; 5] = [SQUARE, TRIANGLE_UP, DIAMOND, TRIANGLE_DOWN, CROSS];

impl Plot {
    /// Draws every series, over the axes.
    pub(super) fn paint(&self, canvas: &Canvas, chart: &Chart<'_>, axes: &Axes) {
        if self.style == PlotStyle::Bars {
            self.draw_bars(canvas, chart, axes);
        } else {
            self.draw_lines_and_marks(canvas, chart, axes);
        }
    }

    fn draw_lines_and_marks(&self, canvas: &Canvas, chart: &Chart<'_>, axes: &Axes) {
        let average_spacing = axes.pixels(&span(&axes.places)) / axes.places.len() as f64;
        // `slot` is the distance between the two closest items.
        let closest_spacing = axes.pixels(&axes.slot);
        // Marks are sized by the average, so that a few close items do not shrink them all. The average divides by the
        // number of items, not of gaps, so it can fall below even the closest spacing.
        let spacing = average_spacing.max(closest_spacing);
        let radius = (spacing * MARK_SHARE).clamp(SMALLEST_MARK, LARGEST_MARK);
        let marks_every_point = self.style == PlotStyle::Points || spacing >= CLOSEST_MARKS;
        for (index, series) in self.series.iter().enumerate() {
            for run in unbroken_runs(series, &axes.places) {
                match self.style {
                    PlotStyle::Lines => chart.line(&run, Ink::series(index), pen(index)),
                    PlotStyle::Steps => chart.line(&staircase(&run), Ink::series(index), pen(index)),
                    PlotStyle::Points | PlotStyle::Bars => {}
                }
                // A point with no neighbour has no line, and so only a mark can show it.
                if marks_every_point || run.len() == 1 {
                    for point in &run {
                        draw_mark(canvas, index, chart.place(point), radius);
                    }
                }
            }
        }
    }

    /// The bars of one item stand side by side, in the order of the legend. They show their values if all of those fit.
    fn draw_bars(&self, canvas: &Canvas, chart: &Chart<'_>, axes: &Axes) {
        let bars_in_group = self.series.len() as f64;
        let closest_spacing = axes.pixels(&axes.slot);
        let group_width = (closest_spacing * BARS_SHARE).clamp(NARROWEST_GROUP, WIDEST_BAR * bars_in_group);
        let bar_width = group_width / bars_in_group;
        let inset = if bar_width > NARROW_BAR { BAR_INSET } else { 0.0 };
        let room_for_value = if self.series.len() == 1 { closest_spacing - VALUE_GAP } else { bar_width };
        let shows_values = self.values().all(|value| value_label(value).width() <= room_for_value);

        for (index, series) in self.series.iter().enumerate() {
            for (place, value) in axes.places.iter().zip(&series.values) {
                let Some(value) = value else { continue };
                let (group_middle, value_y) = chart.place(&(place.clone(), value.clone()));
                let (_, zero_y) = chart.place(&(place.clone(), Number::ZERO));
                let left = group_middle - group_width / 2.0 + bar_width * index as f64;
                canvas.rectangle((left + inset, value_y), (left + bar_width - inset, zero_y), Ink::series(index));
                if shows_values {
                    // Pixels count downward, and a negative value's bar hangs from 0.
                    let top = value_y.min(zero_y);
                    canvas.text(&value_label(value), (left + bar_width / 2.0, top - VALUE_RISE), Align::Middle);
                }
            }
        }
    }

    /// The small picture that stands for the series with this index in the legend.
    pub(super) fn sample(&self, index: usize) -> Tile<'static> {
        let is_bar = self.style == PlotStyle::Bars;
        let has_line = matches!(self.style, PlotStyle::Lines | PlotStyle::Steps);
        let width = if has_line { LINE_SAMPLE_WIDTH } else { PATCH_SIDE };
        let ink = Ink::series(index);
        Tile::picture(width, KEY_HEIGHT, move |canvas, (left, top)| {
            let y = top + KEY_MIDDLE;
            if is_bar {
                canvas.rectangle((left, y - PATCH_SIDE / 2.0), (left + width, y + PATCH_SIDE / 2.0), ink);
                return;
            }
            if has_line {
                canvas.line(&[(left, y), (left + width, y)], ink, pen(index));
            }
            draw_mark(canvas, index, (left + width / 2.0, y), LARGEST_MARK);
        })
    }
}

/// A value as it is written over its bar.
fn value_label(value: &Number) -> Label {
    Label::number(value).size(11.5).ink(Ink::MUTED)
}

/// The distance from the least of the places to the largest.
fn span(places: &[Number]) -> Number {
    let (Some(least), Some(most)) = (places.iter().min(), places.iter().max()) else { return Number::ZERO };
    most - least
}

/// The pen of the series with this index. Dashes let a line that lies under another show through.
fn pen(index: usize) -> Pen {
    [Pen::Bold, Pen::BoldDashed, Pen::DashDot][index % 3]
}

/// The series' points from left to right, cut wherever a value is missing.
fn unbroken_runs(series: &Series, places: &[Number]) -> Vec<Vec<Exact>> {
    let mut items: Vec<(&Number, &Option<Number>)> = places.iter().zip(&series.values).collect();
    items.arrange_by_key(|(place, _)| *place);
    let mut runs = Vec::new();
    let mut run = Vec::new();
    for (place, value) in items {
        match value {
            Some(value) => run.push((place.clone(), value.clone())),
            None => runs.push(std::mem::take(&mut run)),
        }
    }
    runs.push(run);
    runs.retain(|run| !run.is_empty());
    runs
}

/// A line through the points that stays level until it is under or over the next, and then steps to it.
fn staircase(points: &[Exact]) -> Vec<Exact> {
    let mut corners: Vec<Exact> = Vec::new();
    for (place, value) in points {
        if let Some((_, level)) = corners.last() {
            corners.push((place.clone(), level.clone()));
        }
        corners.push((place.clone(), value.clone()));
    }
    corners
}

/// Draws a mark of the series with this index. The first series has solid dots. The others have hollow shapes, through
/// which a mark at the same point still shows.
fn draw_mark(canvas: &Canvas, index: usize, (x, y): Point, radius: f64) {
    if index == 0 {
        canvas.dot((x, y), radius, Ink::series(index));
        return;
    }
    let outline = OUTLINES[(index - 1) % OUTLINES.len()];
    let corners: Vec<Point> = outline.iter().map(|(across, down)| (x + across * radius, y + down * radius)).collect();
    canvas.line(&corners, Ink::series(index), Pen::Rule);
}
