//! The walls and masts of one or more games, over one pair of axes.

use std::collections::BTreeSet;

use super::Curve;
use super::axes::{self, LEADER, LINE, breadth, tick_label};
use crate::figure::canvas::Canvas;
use crate::figure::chart::{Chart, Exact, proportion};
use crate::figure::drawing::Point;
use crate::figure::label::Label;
use crate::figure::style::{Ink, Pen};
use crate::figure::tile::Tile;
use crate::solver::{Number, Player, Sides};

/// Beyond this the value axis is squeezed, as when overlaid games have far-apart means.
const WIDEST: f64 = 560.0;

/// Between the outermost wall and the end of the value axis.
const PADDING: f64 = 14.0;

/// The room for a row of labels over or under the plot.
const EDGE: f64 = LEADER + 14.0;

pub(super) fn wall_pen(player: Player) -> Pen {
    Sides::new(Pen::Bold, Pen::BoldDashed)[player]
}

/// a, b, … z, aa, ab…: what tells overlaid games apart besides their colour.
pub(super) fn key(index: usize) -> Label {
    let (mut letters, mut rest) = (String::new(), index + 1);
    while rest > 0 {
        letters.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    Label::new(letters).italic().ink(Ink::series(index))
}

/// What plots share so that they can be compared. A unit of value is as long as a unit of tax.
#[derive(Clone)]
pub(super) struct Scale {
    floor: Number,
    ambient: Option<Number>,
    /// Where the masts end.
    ceiling: Number,
    /// From the hottest thing in the figure up to the ceiling.
    headroom: Number,
    /// From the floor to the ceiling, in pixels.
    height: f64,
}

impl Scale {
    /// `height` is that of the hottest game's walls, in pixels.
    pub(super) fn new(curves: &[Curve], floor: Number, ambient: Option<Number>, height: f64) -> Self {
        let temperatures = curves.iter().map(|curve| &curve.thermograph.temperature);
        let top = temperatures.chain(&ambient).fold(Number::ZERO, |top, tax| top.max(tax.clone()));
        if top == floor {
            return Self {
                ceiling: &floor + &Number::ONE,
                headroom: Number::ONE,
                floor,
                ambient,
                height: height / 2.0,
            };
        }
        let fifths = if height < 100.0 { 2 } else { 1 };
        let headroom = &(&top - &floor) * &Number::ratio(fifths, 5);
        Self { ceiling: &top + &headroom, headroom, floor, ambient, height: height * (1.0 + fifths as f64 / 5.0) }
    }

    /// Tall enough for the labels on the tax axis of each of these plots.
    pub(super) fn with_room_for<'a>(self, plots: impl IntoIterator<Item = &'a [Curve]>) -> Self {
        let most = plots.into_iter().map(|curves| self.heights(curves).len()).max().unwrap_or_default();
        Self { height: self.height.max((most as f64 + 0.5) * LINE), ..self }
    }

    /// The taxes that get a label.
    fn heights(&self, curves: &[Curve]) -> BTreeSet<Number> {
        let corners = curves.iter().flat_map(|curve| self.corners(curve)).map(|(_, (_, tax))| tax);
        corners.chain([self.floor.clone(), Number::ZERO]).chain(self.ambient.clone()).collect()
    }

    /// The bends of each wall, and then the foot of the mast, which is neither player's.
    fn corners(&self, curve: &Curve) -> Vec<(Option<Player>, Exact)> {
        let thermograph = &curve.thermograph;
        let bends = Player::BOTH.into_iter().flat_map(|side| {
            let wall = &thermograph.walls[side];
            let taxes = wall.corners().filter(|&tax| self.floor < *tax && *tax < thermograph.temperature);
            taxes.map(move |tax| (Some(side), (wall.at(tax), tax.clone())))
        });
        let foot = (thermograph.mean.clone(), thermograph.temperature.clone());
        bends.chain((foot.1 >= self.floor).then_some((None, foot))).collect()
    }

    /// Up to the foot of the mast.
    fn wall(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        curve.thermograph.walls[side].points(&self.floor, (&curve.thermograph.temperature).max(&self.floor))
    }

    /// Far enough to show the crossing, and to meet the ambient line.
    fn scaffold(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        let reach = self.ambient.iter().fold((&curve.thermograph.temperature).max(&self.floor), Ord::max);
        curve.scaffolds[side].as_ref().map_or_else(Vec::new, |wall| wall.points(&self.floor, &(reach + &self.headroom)))
    }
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
}

impl<'a> Plot<'a> {
    pub(super) fn new(curves: &'a [Curve], scale: &Scale, has_tax_axis: bool) -> Self {
        let (mut values, mut reached) = (BTreeSet::new(), BTreeSet::new());
        for curve in curves {
            values.extend(Player::BOTH.map(|first| curve.thermograph.stop(first)));
            values.extend(has_tax_axis.then(|| curve.thermograph.mean.clone()));
            let lines =
                Player::BOTH.into_iter().flat_map(|side| [scale.wall(curve, side), scale.scaffold(curve, side)]);
            reached.extend(lines.flatten().map(|(value, _)| value));
        }
        Self {
            curves,
            scale: scale.clone(),
            heights: if has_tax_axis { scale.heights(curves).into_iter().rev().collect() } else { Vec::new() },
            values: values.into_iter().rev().collect(),
            reach: [reached.last(), reached.first()].map(|value| value.cloned().unwrap_or(Number::ZERO)),
        }
    }

    /// The room that the tax axis takes at the left.
    pub(super) fn gutter(&self) -> f64 {
        self.heights.iter().map(|tax| (tick_label(tax).width() + LEADER).max(24.0)).fold(0.0, f64::max)
    }

    fn is_overlay(&self) -> bool {
        self.curves.len() > 1
    }

    fn walls_width(&self) -> f64 {
        let Scale { floor, ceiling, height, .. } = &self.scale;
        (proportion(&(&self.reach[0] - &self.reach[1]), &(ceiling - floor)) * height).min(WIDEST)
    }

    fn axis_width(&self) -> f64 {
        let values: f64 = self.values.iter().map(|value| breadth(&tick_label(value))).sum();
        let keys: f64 = (0..self.curves.len()).map(|index| breadth(&key(index))).sum();
        let ends = self.values.first().into_iter().chain(self.values.last());
        let overhang = ends.map(|value| breadth(&tick_label(value))).fold(2.0 * PADDING, f64::max);
        (self.walls_width() + overhang).max(values).max(keys).max(70.0)
    }

    pub(super) fn into_tile(self) -> Tile<'a> {
        let over = if self.is_overlay() { EDGE } else { 6.0 };
        Tile::new(self.gutter() + self.axis_width(), over + self.scale.height + EDGE, move |canvas, (x, y)| {
            self.draw(canvas, (x + self.gutter(), y + over));
        })
    }

    fn draw(&self, canvas: &Canvas, (left, top): Point) {
        let Scale { floor, ceiling, height, .. } = &self.scale;
        let (right, bottom) = (left + self.axis_width(), top + height);
        let corner = ((left + right - self.walls_width()) / 2.0, top);
        let [largest, smallest] = self.reach.clone();
        let size = (self.walls_width(), *height);
        let mut chart = Chart::new(canvas, corner, size, largest..smallest, floor.clone()..ceiling.clone());

        if let [curve] = self.curves {
            let [left_wall, right_wall] = Player::BOTH.map(|side| self.scale.wall(curve, side));
            chart.fill(left_wall.into_iter().chain(right_wall.into_iter().rev()).collect(), Ink::SHADE);
        }
        let level = |tax: &Number| chart.place(&(self.reach[0].clone(), tax.clone())).1;
        let across = |value: &Number| chart.place(&(value.clone(), floor.clone())).0;
        let rule = |tax: &Number, ink, pen| canvas.line(&[(left, level(tax)), (right, level(tax))], ink, pen);
        if floor.is_negative() {
            rule(floor, Ink::RULE, Pen::Hairline);
        }
        rule(&Number::ZERO, Ink::MUTED, Pen::Hairline);
        self.scale.ambient.iter().for_each(|ambient| rule(ambient, Ink::NOTICE, Pen::DashDot));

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
            if !corner.1.is_zero() && corner.1 != self.scale.floor && self.scale.ambient.as_ref() != Some(&corner.1) {
                canvas.line(&[(left, y), (x, y)], Ink::RULE, Pen::Dotted);
            }
            verticals.extend(side.is_none().then_some(corner));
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
        canvas.arrowhead(tip, ink(None));

        let radius = if self.heights.is_empty() { 2.3 } else { 3.0 };
        for (side, corner) in self.scale.corners(curve) {
            canvas.dot(chart.place(&corner), radius, ink(side));
        }
        for ambient in self.scale.ambient.iter().filter(|&ambient| *ambient < thermograph.temperature) {
            for side in Player::BOTH {
                let cut = chart.place(&(thermograph.walls[side].at(ambient), ambient.clone()));
                canvas.dot(cut, radius, Ink::NOTICE);
                canvas.dot(cut, radius - 1.2, Ink::PAPER);
            }
        }
    }
}
