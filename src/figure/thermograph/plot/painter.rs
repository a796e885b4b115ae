//! Draws a plot of thermographs: shading, axes, guide lines, walls, masts and dots, in that order.
//!
//! The two walls of a ko may coincide even below its temperature. There, a range of taxes is a *cave* if the walls
//! coincide over it, and a *hill* if they are apart.
//!
//! A *stripe* runs up the mast in one player's colour, over the taxes at which that player can still move at no loss.
//!
//! The tax runs upward, from the scale's `floor` to its `ceiling`. By convention, larger values lie to the left.

use std::collections::BTreeSet;

use super::{Detail, Plot};
use crate::figure::canvas::Canvas;
use crate::figure::chart::{Chart, Exact};
use crate::figure::label::series_letter;
use crate::figure::shape::{Frame, Point};
use crate::figure::style::{Ink, Pen};
use crate::figure::thermograph::axes::{Edge, Tick, draw_tax_axis, label_edge, tick_label};
use crate::figure::thermograph::curve::Curve;
use crate::figure::thermograph::scale::{Corner, area_between};
use crate::solver::{Number, Player};
use crate::sorting::Arrange;

/// A mast's line ends this far under the tip of its arrowhead, and its coloured stripes a little further.
const MAST_UNDER_TIP: f64 = 6.0;
const STRIPE_UNDER_TIP: f64 = 8.0;
/// When both players have a stripe on the mast, each moves this far to that player's side.
const STRIPE_SHIFT: f64 = 2.0;

const DOT_RADIUS: f64 = 3.0;
const SMALL_DOT_RADIUS: f64 = 2.3;
const RING_THICKNESS: f64 = 1.2;

/// A plot that has its place on a canvas.
pub(super) struct Painter<'a, 'c> {
    pub(super) plot: &'a Plot<'a>,
    pub(super) canvas: &'c Canvas,
    /// The rectangle inside the axes.
    pub(super) frame: Frame,
    /// Maps `(value, tax)` to pixels.
    pub(super) chart: Chart<'c>,
}

impl Painter<'_, '_> {
    pub(super) fn draw(&self) {
        let plot = self.plot;
        if let [only] = plot.curves {
            self.shade(only);
        }
        self.draw_levels();
        self.label_values();
        if plot.detail == Detail::Full {
            self.label_taxes();
            for curve in plot.curves {
                self.draw_guides(curve);
            }
        }
        if plot.is_overlay() {
            self.letter_masts();
        }
        for (index, curve) in plot.curves.iter().enumerate() {
            self.draw_walls(index, curve);
            self.draw_mast(index, curve);
            self.draw_dots(index, curve);
        }
    }

    /// Where a point of the plot lies on the canvas.
    fn place(&self, value: &Number, tax: &Number) -> Point {
        self.chart.place(&(value.clone(), tax.clone()))
    }

    fn x_of(&self, value: &Number) -> f64 {
        let (x, _) = self.place(value, &self.plot.scale.floor);
        x
    }

    fn y_of(&self, tax: &Number) -> f64 {
        let (_, y) = self.place(&self.plot.leftmost, tax);
        y
    }

    /// The ink for the curve with this index. `side` is the player whose line it is, or `None` for a line of both.
    /// Overlaid games have a colour each, and a game alone is in the players' colours.
    fn ink(&self, index: usize, side: Option<Player>) -> Ink {
        if self.plot.is_overlay() {
            return Ink::series(index);
        }
        side.map_or(Ink::TEXT, Ink::of)
    }

    /// Shades the area between the walls, and tints any bands. Only a sum of games has bands. A *band* is the area in
    /// which a wall of the sum must lie, judging only by the thermographs of the games that were added.
    fn shade(&self, curve: &Curve) {
        let scale = &self.plot.scale;
        let between_walls = area_between(scale.wall(curve, Player::Left), scale.wall(curve, Player::Right));
        self.chart.fill(&between_walls, Ink::SHADE);
        for side in Player::BOTH {
            self.chart.fill(&scale.band(curve, side), Ink::tint_of(side));
        }
    }

    /// Draws the horizontal lines: at the lowest tax, at 0, and at each tax that the author asked for.
    fn draw_levels(&self) {
        let scale = &self.plot.scale;
        let rule = |tax: &Number, ink: Ink, pen: Pen| {
            let y = self.y_of(tax);
            self.canvas.line(&[(self.frame.left, y), (self.frame.right, y)], ink, pen);
        };
        if scale.floor.is_negative() {
            rule(&scale.floor, Ink::RULE, Pen::Hairline);
        }
        rule(&Number::ZERO, Ink::MUTED, Pen::Hairline);
        for level in &scale.levels {
            rule(&level.tax, level.ink, level.pen);
        }
    }

    fn label_values(&self) {
        let tick = |value| Tick { place: self.x_of(value), label: tick_label(value) };
        let left_to_right: Vec<Tick> = self.plot.labelled_values.iter().rev().map(tick).collect();
        label_edge(self.canvas, self.frame, Edge::Bottom, &left_to_right);
    }

    fn label_taxes(&self) {
        let tick = |tax| Tick { place: self.y_of(tax), label: tick_label(tax) };
        let top_to_bottom: Vec<Tick> = self.plot.labelled_taxes.iter().rev().map(tick).collect();
        draw_tax_axis(self.canvas, self.frame, &top_to_bottom);
    }

    /// Names each overlaid game by a letter over its mast.
    fn letter_masts(&self) {
        let mut ticks = Vec::new();
        for (index, curve) in self.plot.curves.iter().enumerate() {
            ticks.push(Tick { place: self.x_of(&curve.thermograph.mean), label: series_letter(index) });
        }
        ticks.arrange_by(|a, b| a.place.total_cmp(&b.place));
        label_edge(self.canvas, self.frame, Edge::Top, &ticks);
    }

    /// Dotted lines from each corner to the tax axis, and from the mean and the stops to the value axis.
    fn draw_guides(&self, curve: &Curve) {
        let plot = self.plot;
        // Each `(value, tax)` here gets a line down to the value axis.
        let mut to_value_axis: BTreeSet<Exact> = BTreeSet::new();
        for first in Player::BOTH {
            to_value_axis.insert((curve.thermograph.stop(first), Number::ZERO));
        }
        for Corner { value, tax, .. } in plot.scale.corners(curve) {
            let has_line_already = plot.scale.is_ruled(&tax);
            if !has_line_already {
                self.guide_to_tax_axis(&value, &tax);
            }
            let is_foot_of_mast = tax == curve.thermograph.temperature;
            if is_foot_of_mast {
                to_value_axis.insert((value, tax));
            }
        }
        // A game with a plot to itself has stripes on its mast. The top of each gets a guide, if its tax has a label.
        for stripe_top in curve.stripe_tops() {
            if !plot.is_overlay() && plot.labelled_taxes.contains(stripe_top) {
                self.guide_to_tax_axis(&curve.thermograph.mean, stripe_top);
            }
        }
        for point in &to_value_axis {
            let (x, y) = self.chart.place(point);
            self.canvas.line(&[(x, y), (x, self.frame.bottom)], Ink::RULE, Pen::Dotted);
        }
    }

    fn guide_to_tax_axis(&self, value: &Number, tax: &Number) {
        let (x, y) = self.place(value, tax);
        self.canvas.line(&[(self.frame.left, y), (x, y)], Ink::RULE, Pen::Dotted);
    }

    /// Draws the scaffolds and the walls. In a cave one line stands for both walls.
    fn draw_walls(&self, index: usize, curve: &Curve) {
        let walls = &curve.thermograph.walls;
        let ranges = curve.hills_and_caves(&self.plot.scale.floor);
        for side in Player::BOTH {
            let ink = self.ink(index, Some(side));
            self.chart.line(&self.plot.scale.scaffold(curve, side), ink, Pen::light_of(side));
            for hill in ranges.iter().filter(|range| !range.is_cave) {
                self.chart.line(&walls[side].points(&hill.from, &hill.to), ink, Pen::of(side));
            }
        }
        for cave in ranges.iter().filter(|range| range.is_cave) {
            self.chart.line(&walls.left.points(&cave.from, &cave.to), self.ink(index, None), Pen::Bold);
        }
    }

    fn draw_mast(&self, index: usize, curve: &Curve) {
        let scale = &self.plot.scale;
        let ink = self.ink(index, None);
        let (x, foot) = self.place(&curve.thermograph.mean, scale.mast_foot(curve));
        let tip = self.y_of(&scale.ceiling);
        self.canvas.line(&[(x, foot), (x, tip + MAST_UNDER_TIP)], ink, Pen::Bold);
        if !self.plot.is_overlay() {
            self.draw_stripes(curve, (x, foot), tip + STRIPE_UNDER_TIP);
        }
        self.canvas.arrowhead((x, tip), ink);
    }

    /// Draws each player's stripe, if any. The stripes start at the mast's foot, and rise no higher than `highest_y`.
    fn draw_stripes(&self, curve: &Curve, (mast_x, foot): Point, highest_y: f64) {
        let both_have_stripes = curve.on_mast.left.is_some() && curve.on_mast.right.is_some();
        let shift = if both_have_stripes { STRIPE_SHIFT } else { 0.0 };
        for side in Player::BOTH {
            let Some(highest_tax) = &curve.on_mast[side] else { continue };
            let highest_visible_tax = highest_tax.min(&self.plot.scale.ceiling);
            // y runs downward, so the larger y is the lower point.
            let top = self.y_of(highest_visible_tax).max(highest_y);
            let x = match side {
                Player::Left => mast_x - shift,
                Player::Right => mast_x + shift,
            };
            self.canvas.line(&[(x, foot), (x, top)], Ink::of(side), Pen::Heavy);
        }
    }

    /// Draws a dot at each corner, and a ring where a horizontal line that the author asked for cuts a wall.
    fn draw_dots(&self, index: usize, curve: &Curve) {
        let radius = if self.plot.detail == Detail::Full { DOT_RADIUS } else { SMALL_DOT_RADIUS };
        for Corner { side, value, tax } in self.plot.scale.corners(curve) {
            self.chart.dot((value, tax), radius, self.ink(index, side));
        }
        for level in &self.plot.scale.levels {
            // At or above the temperature a line meets only the mast.
            if level.tax >= curve.thermograph.temperature {
                continue;
            }
            for side in Player::BOTH {
                let cut = (curve.thermograph.walls[side].at(&level.tax), level.tax.clone());
                self.chart.dot(cut.clone(), radius, level.ink);
                self.chart.dot(cut, radius - RING_THICKNESS, Ink::PAPER);
            }
        }
    }
}
