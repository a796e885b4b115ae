//! The walls and masts of one or more games, over one pair of axes.

use std::collections::BTreeSet;

use super::Curve;
use super::axes::{self, LEADER, breadth, tick_label};
use super::scale::Scale;
use crate::figure::canvas::Canvas;
use crate::figure::chart::{Chart, Exact, proportion};
use crate::figure::drawing::Point;
use crate::figure::label::key;
use crate::figure::style::{Ink, Pen};
use crate::figure::tile::Tile;
use crate::solver::{Number, Player, Sides};

/// Beyond this the value axis is squeezed, as when overlaid games have far-apart means.
const WIDEST: f64 = 560.0;

/// Between the outermost wall and the end of the value axis.
const PADDING: f64 = 14.0;

/// The room for a row of labels over or under the plot.
const EDGE: f64 = LEADER + 14.0;

pub(in crate::figure) fn wall_pen(player: Player) -> Pen {
    Sides::new(Pen::Bold, Pen::BoldDashed)[player]
}

pub(super) struct Plot<'a> {
    curves: &'a [Curve],
    scale: Scale,
    /// The labels of the tax axis, if it has one, from the top down.
    heights: Vec<Number>,
    /// The stops and the means, largest first.
    values: Vec<Number>,
    /// The largest and the smallest value that any line reaches.
    reach: [Number; 2],
    gutter: f64,
    walls_width: f64,
    axis_width: f64,
}

impl<'a> Plot<'a> {
    pub(super) fn new(curves: &'a [Curve], scale: &Scale, has_tax_axis: bool) -> Self {
        let (mut values, mut reached) = (BTreeSet::new(), BTreeSet::new());
        for curve in curves {
            values.extend(Player::BOTH.map(|first| curve.thermograph.stop(first)));
            values.extend(has_tax_axis.then(|| curve.thermograph.mean.clone()));
            let lines = Player::BOTH
                .into_iter()
                .flat_map(|side| [scale.wall(curve, side), scale.scaffold(curve, side), scale.band(curve, side)]);
            reached.extend(lines.flatten().map(|(value, _)| value));
        }
        let mut plot = Self {
            gutter: 0.0,
            walls_width: 0.0,
            axis_width: 0.0,
            curves,
            scale: scale.clone(),
            heights: if has_tax_axis { scale.heights(curves).into_iter().rev().collect() } else { Vec::new() },
            values: values.into_iter().rev().collect(),
            reach: [reached.last(), reached.first()].map(|value| value.cloned().unwrap_or(Number::ZERO)),
        };
        plot.gutter = plot.heights.iter().map(|tax| (tick_label(tax).width() + LEADER).max(24.0)).fold(0.0, f64::max);
        plot.walls_width = plot.measure_walls();
        plot.axis_width = plot.measure_axis();
        plot
    }

    /// The room that the tax axis takes at the left.
    pub(super) fn gutter(&self) -> f64 {
        self.gutter
    }

    fn is_overlay(&self) -> bool {
        self.curves.len() > 1
    }

    fn measure_walls(&self) -> f64 {
        let Scale { floor, ceiling, height, .. } = &self.scale;
        (proportion(&(&self.reach[0] - &self.reach[1]), &(ceiling - floor)) * height).min(WIDEST)
    }

    fn measure_axis(&self) -> f64 {
        let values: f64 = self.values.iter().map(|value| breadth(&tick_label(value))).sum();
        let keys: f64 = (0..self.curves.len()).map(|index| breadth(&key(index))).sum();
        let ends = self.values.first().into_iter().chain(self.values.last());
        let overhang = ends.map(|value| breadth(&tick_label(value))).fold(2.0 * PADDING, f64::max);
        (self.walls_width + overhang).max(values).max(keys).max(70.0)
    }

    pub(super) fn into_tile(self) -> Tile<'a> {
        let over = if self.is_overlay() { EDGE } else { 6.0 };
        Tile::new(self.gutter + self.axis_width, over + self.scale.height + EDGE, move |canvas, (x, y)| {
            self.draw(canvas, (x + self.gutter, y + over));
        })
    }

    fn draw(&self, canvas: &Canvas, (left, top): Point) {
        let Scale { floor, ceiling, height, .. } = &self.scale;
        let (right, bottom) = (left + self.axis_width, top + height);
        canvas.frames.borrow_mut().push([left, right, bottom, top]);
        let corner = ((left + right - self.walls_width) / 2.0, top);
        let [largest, smallest] = self.reach.clone();
        let size = (self.walls_width, *height);
        let mut chart = Chart::new(canvas, corner, size, largest..smallest, floor.clone()..ceiling.clone());

        if let [curve] = self.curves {
            let [left_wall, right_wall] = Player::BOTH.map(|side| self.scale.wall(curve, side));
            chart.fill(left_wall.into_iter().chain(right_wall.into_iter().rev()).collect(), Ink::SHADE);
            for side in Player::BOTH.into_iter().filter(|_| curve.bands.is_some()) {
                chart.fill(self.scale.band(curve, side), Ink::tint_of(side));
            }
        }
        let level = |tax: &Number| chart.place(&(self.reach[0].clone(), tax.clone())).1;
        let across = |value: &Number| chart.place(&(value.clone(), floor.clone())).0;
        let rule = |tax: &Number, ink, pen| canvas.line(&[(left, level(tax)), (right, level(tax))], ink, pen);
        if floor.is_negative() {
            rule(floor, Ink::RULE, Pen::Hairline);
        }
        rule(&Number::ZERO, Ink::MUTED, Pen::Hairline);
        self.scale.marks.iter().for_each(|(tax, ink, pen)| rule(tax, *ink, *pen));

        let values: Vec<_> = self.values.iter().map(|value| (across(value), tick_label(value))).collect();
        axes::level(canvas, bottom, (left, right), &values, 1.0);
        if !self.heights.is_empty() {
            let heights: Vec<_> = self.heights.iter().map(|tax| (level(tax), tick_label(tax))).collect();
            axes::upright(canvas, left, (top, bottom), &heights);
            self.curves.iter().for_each(|curve| self.draw_guides(canvas, &chart, curve, (left, bottom)));
        }
        if self.is_overlay() {
            let masts = self.curves.iter().map(|curve| across(&curve.thermograph.mean));
            let mut keys: Vec<_> = masts.zip((0..).map(key)).collect();
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            axes::level(canvas, top - 1.0, (left, right), &keys, -1.0);
        }
        for (index, curve) in self.curves.iter().enumerate() {
            self.draw_curve(canvas, &mut chart, curve, self.is_overlay().then(|| Ink::series(index)));
        }
    }

    /// Dotted lines from each corner to the tax axis, and from the mean and the stops to the value axis.
    fn draw_guides(&self, canvas: &Canvas, chart: &Chart<'_>, curve: &Curve, (left, bottom): Point) {
        let stops = Player::BOTH.map(|first| (curve.thermograph.stop(first), Number::ZERO));
        let mut verticals: BTreeSet<Exact> = stops.into();
        for (side, corner) in self.scale.corners(curve) {
            let (x, y) = chart.place(&corner);
            if !corner.1.is_zero() && corner.1 != self.scale.floor && !self.scale.marked().any(|tax| *tax == corner.1) {
                canvas.line(&[(left, y), (x, y)], Ink::RULE, Pen::Dotted);
            }
            verticals.extend(side.is_none().then_some(corner));
        }
        for end in [&curve.on_mast.left, &curve.on_mast.right]
            .into_iter()
            .flatten()
            .filter(|&end| !self.is_overlay() && self.heights.contains(end))
        {
            let (x, y) = chart.place(&(curve.thermograph.mean.clone(), end.clone()));
            canvas.line(&[(left, y), (x, y)], Ink::RULE, Pen::Dotted);
        }
        for (x, y) in verticals.iter().map(|point| chart.place(point)) {
            canvas.line(&[(x, y), (x, bottom)], Ink::RULE, Pen::Dotted);
        }
    }

    /// In the players' colours, unless the game has one of its own.
    fn draw_curve(&self, canvas: &Canvas, chart: &mut Chart<'_>, curve: &Curve, own: Option<Ink>) {
        let ink = |side: Option<Player>| own.or(side.map(Ink::of)).unwrap_or(Ink::TEXT);
        let thermograph = &curve.thermograph;
        for side in Player::BOTH {
            let pen = Sides::new(Pen::Light, Pen::LightDashed)[side];
            chart.line(self.scale.scaffold(curve, side), ink(Some(side)), pen);
            chart.line(self.scale.wall(curve, side), ink(Some(side)), wall_pen(side));
        }
        let mast = [(&thermograph.temperature).max(&self.scale.floor), &self.scale.ceiling];
        let [foot, tip] = mast.map(|tax| chart.place(&(thermograph.mean.clone(), tax.clone())));
        canvas.line(&[foot, (tip.0, tip.1 + 6.0)], ink(None), Pen::Bold);
        let is_shared = curve.on_mast.left.is_some() && curve.on_mast.right.is_some();
        for (side, end) in Player::BOTH
            .into_iter()
            .filter_map(|side| Some((side, curve.on_mast[side].as_ref().filter(|_| own.is_none())?)))
        {
            let top = chart.place(&(thermograph.mean.clone(), end.min(&self.scale.ceiling).clone())).1.max(tip.1 + 8.0);
            let x = foot.0 - if is_shared { 2.0 * side.sign() as f64 } else { 0.0 };
            canvas.line(&[(x, foot.1), (x, top)], Ink::of(side), Pen::Heavy);
        }
        canvas.arrowhead(tip, ink(None));

        let radius = if self.heights.is_empty() { 2.3 } else { 3.0 };
        for (side, corner) in self.scale.corners(curve) {
            canvas.dot(chart.place(&corner), radius, ink(side));
        }
        for (tax, ink, _) in self.scale.marks.iter().filter(|(tax, ..)| *tax < thermograph.temperature) {
            for side in Player::BOTH {
                let cut = chart.place(&(thermograph.walls[side].at(tax), tax.clone()));
                canvas.dot(cut, radius, *ink);
                canvas.dot(cut, radius - 1.2, Ink::PAPER);
            }
        }
    }
}
