//! The size and the axes of one plot, which shows the thermographs of one or more games. `painter` draws it.
//!
//! Values run across, and taxes up. Each game is a `Curve`. Lengths are in pixels.
//! When several games share a plot, each is named by a letter over its mast.

mod painter;

use std::collections::BTreeSet;

use painter::Painter;

use super::axes::{LABEL_DISTANCE, padded_width, tick_label};
use super::curve::Curve;
use super::scale::Scale;
use crate::figure::canvas::Canvas;
use crate::figure::chart::{Chart, proportion};
use crate::figure::label::series_letter;
use crate::figure::shape::Frame;
use crate::figure::spread::largest;
use crate::figure::tile::Tile;
use crate::solver::{Number, Player};

/// Walls that would be wider than this many pixels are squeezed, as when overlaid games have far-apart means.
const WIDEST: f64 = 560.0;
const WIDEST_ON_A_PHONE: f64 = 270.0;
/// Walls of up to this many times `WIDEST_ON_A_PHONE` need no squeezed copy, since a phone can shrink them to fit.
const PHONE_SHRINKAGE: f64 = 1.2;
const SHORTEST_VALUE_AXIS: f64 = 70.0;
/// The least room for the labels of the tax axis.
const NARROWEST_GUTTER: f64 = 24.0;

/// Between the outermost wall and the end of the value axis.
const PADDING: f64 = 14.0;

/// The room for a row of labels over or under the plot.
const LABEL_ROW_HEIGHT: f64 = LABEL_DISTANCE + 14.0;
/// The room over a plot that has no labels there.
const TOP_MARGIN: f64 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// With a tax axis, and a label at the mean.
    Full,
    /// Only the stops are labelled.
    Small,
}

pub(super) struct Plot<'a> {
    curves: &'a [Curve],
    /// The tax axis, which runs from its `floor` up to its `ceiling` in `height` pixels.
    scale: Scale,
    detail: Detail,
    /// The labels of the tax axis, if it has one.
    labelled_taxes: BTreeSet<Number>,
    /// The labels of the value axis: the stops and the means.
    labelled_values: BTreeSet<Number>,
    /// The largest value that any line reaches. By convention, larger values lie to the left.
    leftmost: Number,
    /// The smallest value that any line reaches.
    rightmost: Number,
    /// The walls are squeezed to at most this many pixels.
    max_walls_width: f64,
}

impl<'a> Plot<'a> {
    pub(super) fn new(curves: &'a [Curve], scale: &Scale, detail: Detail) -> Self {
        let mut labelled_values = BTreeSet::new();
        let mut values_reached = BTreeSet::new();
        for curve in curves {
            if detail == Detail::Full {
                labelled_values.insert(curve.thermograph.mean.clone());
            }
            for side in Player::BOTH {
                labelled_values.insert(curve.thermograph.stop(side));
                let wall = scale.wall(curve, side);
                // This is empty if the scaffold is not drawn.
                let scaffold = scale.scaffold(curve, side);
                // A game that is a sum may have a *band* drawn around its wall, between a lower and an upper bound.
                let band = scale.band(curve, side);
                for (value, _tax) in [wall, scaffold, band].into_iter().flatten() {
                    values_reached.insert(value);
                }
            }
        }
        Self {
            curves,
            scale: scale.clone(),
            detail,
            labelled_taxes: if detail == Detail::Full { scale.labelled_taxes(curves) } else { BTreeSet::new() },
            labelled_values,
            leftmost: values_reached.last().cloned().unwrap_or(Number::ZERO),
            rightmost: values_reached.first().cloned().unwrap_or(Number::ZERO),
            max_walls_width: WIDEST,
        }
    }

    /// The plot as a tile. If it is too wide for a phone, the tile has a squeezed copy too.
    pub(super) fn into_adaptable_tile(self) -> Tile<'a> {
        if self.walls_width() <= PHONE_SHRINKAGE * WIDEST_ON_A_PHONE {
            return self.into_tile();
        }
        let narrow = Self { max_walls_width: WIDEST_ON_A_PHONE, ..Self::new(self.curves, &self.scale, self.detail) };
        self.into_tile().or_narrow(narrow.into_tile())
    }

    /// The room that the labels of the tax axis take at the left. It is 0 if there are none.
    pub(super) fn gutter(&self) -> f64 {
        if self.labelled_taxes.is_empty() {
            return 0.0;
        }
        let widest_label = largest(self.labelled_taxes.iter().map(|tax| tick_label(tax).width()));
        (widest_label + LABEL_DISTANCE).max(NARROWEST_GUTTER)
    }

    /// Whether several games share the plot.
    fn is_overlay(&self) -> bool {
        self.curves.len() > 1
    }

    /// The pixels from the leftmost point of any line to the rightmost. A unit of value is as long as a unit of tax.
    fn walls_width(&self) -> f64 {
        let value_span = &self.leftmost - &self.rightmost;
        let tax_span = &self.scale.ceiling - &self.scale.floor;
        let unsqueezed = proportion(&value_span, &tax_span) * self.scale.height;
        unsqueezed.min(self.max_walls_width)
    }

    /// The length of the value axis. It is enough for the walls, the labels under them, and the letters over them.
    fn axis_width(&self) -> f64 {
        let label_widths: Vec<f64> =
            self.labelled_values.iter().rev().map(|value| padded_width(&tick_label(value))).collect();
        // The label at each end sticks out beyond the walls by half its width. The walls are centred, so both sides
        // get the same margin.
        let mut margin = PADDING;
        if let (Some(first), Some(last)) = (label_widths.first(), label_widths.last()) {
            margin = margin.max(first / 2.0).max(last / 2.0);
        }
        let for_walls = self.walls_width() + 2.0 * margin;
        let for_labels: f64 = label_widths.iter().sum();
        let for_letters: f64 = (0..self.curves.len()).map(|index| padded_width(&series_letter(index))).sum();
        for_walls.max(for_labels).max(for_letters).max(SHORTEST_VALUE_AXIS)
    }

    pub(super) fn into_tile(self) -> Tile<'a> {
        let gutter = self.gutter();
        let axis_width = self.axis_width();
        let room_above = if self.is_overlay() { LABEL_ROW_HEIGHT } else { TOP_MARGIN };
        let height = room_above + self.scale.height + LABEL_ROW_HEIGHT;
        Tile::picture(gutter + axis_width, height, move |canvas, (left, top)| {
            let frame = Frame::new((left + gutter, top + room_above), axis_width, self.scale.height);
            canvas.set_axes(frame);
            let chart = self.chart(canvas, frame);
            Painter { plot: &self, canvas, frame, chart }.draw();
        })
    }

    /// The chart that maps `(value, tax)` to pixels, so that the walls stand in the middle of the frame.
    fn chart<'c>(&self, canvas: &'c Canvas, frame: Frame) -> Chart<'c> {
        let width = self.walls_width();
        let walls_left = (frame.left + frame.right - width) / 2.0;
        let corner = (walls_left, frame.top);
        let values = self.leftmost.clone()..self.rightmost.clone();
        let taxes = self.scale.floor.clone()..self.scale.ceiling.clone();
        Chart::new(canvas, corner, (width, self.scale.height), values, taxes)
    }
}
