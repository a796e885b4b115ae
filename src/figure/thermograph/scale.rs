//! The scale that thermographs share, and their lines clipped to it.

use std::collections::BTreeSet;

use super::Curve;
use super::axes::LINE;
use crate::figure::chart::Exact;
use crate::figure::style::{Ink, Pen};
use crate::solver::{Number, Player};

/// What plots share so that they can be compared. A unit of value is as long as a unit of tax.
#[derive(Clone)]
pub(super) struct Scale {
    pub(super) floor: Number,
    /// The taxes that get a line across.
    pub(super) marks: Vec<(Number, Ink, Pen)>,
    /// Where the masts end.
    pub(super) ceiling: Number,
    /// From the hottest thing in the figure up to the ceiling.
    headroom: Number,
    /// From the floor to the ceiling, in pixels.
    pub(super) height: f64,
}

impl Scale {
    /// `height` is that of the hottest game's walls, in pixels.
    pub(super) fn new(curves: &[Curve], floor: Number, marks: Vec<(Number, Ink, Pen)>, height: f64) -> Self {
        let bands = curves.iter().flat_map(|curve| &curve.bands).flat_map(|bands| [&bands.left, &bands.right]);
        let closings = bands.flat_map(|band| band.inner.corners().chain(band.outer.corners()));
        let temperatures = curves.iter().map(|curve| &curve.thermograph.temperature).chain(closings);
        let top =
            temperatures.chain(marks.iter().map(|(tax, ..)| tax)).fold(Number::ZERO, |top, tax| top.max(tax.clone()));
        // A coloured stretch of mast is shown to its end, unless that would dwarf the walls.
        let ends = curves.iter().flat_map(|curve| [&curve.on_mast.left, &curve.on_mast.right]).flatten();
        let limit = &top * &Number::ratio(5, 2);
        let top = ends.filter(|&end| *end <= limit).fold(top, |top, end| top.max(end.clone()));
        if top == floor {
            return Self { ceiling: &floor + &Number::ONE, headroom: Number::ONE, floor, marks, height: height / 2.0 };
        }
        let fifths = if height < 90.0 { 2 } else { 1 };
        let headroom = &(&top - &floor) * &Number::ratio(fifths, 5);
        Self { ceiling: &top + &headroom, headroom, floor, marks, height: height * (1.0 + fifths as f64 / 5.0) }
    }

    /// Tall enough for the labels on the tax axis of each of these plots.
    pub(super) fn with_room_for<'a>(self, plots: impl IntoIterator<Item = &'a [Curve]>) -> Self {
        let most = plots.into_iter().map(|curves| self.heights(curves).len()).max().unwrap_or_default();
        Self { height: self.height.max((most as f64 + 0.5) * LINE), ..self }
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = &Number> {
        self.marks.iter().map(|(tax, ..)| tax)
    }

    /// The taxes that get a label.
    pub(super) fn heights(&self, curves: &[Curve]) -> BTreeSet<Number> {
        let corners = curves.iter().flat_map(|curve| self.corners(curve)).map(|(_, (_, tax))| tax);
        let ends = curves.iter().flat_map(|curve| [&curve.on_mast.left, &curve.on_mast.right]).flatten();
        let ends = ends.filter(|&end| *end < self.ceiling && curves.len() == 1).cloned();
        corners.chain(ends).chain([self.floor.clone(), Number::ZERO]).chain(self.marked().cloned()).collect()
    }

    /// The bends of each wall, and then the foot of the mast, which is neither player's.
    pub(super) fn corners(&self, curve: &Curve) -> Vec<(Option<Player>, Exact)> {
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
    pub(super) fn wall(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        curve.thermograph.walls[side].points(&self.floor, (&curve.thermograph.temperature).max(&self.floor))
    }

    /// The outline of the room that a sum's parts leave for one of its walls.
    pub(super) fn band(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        let Some(band) = curve.bands.as_ref().map(|bands| &bands[side]) else { return Vec::new() };
        let [inner, outer] = [&band.inner, &band.outer].map(|wall| wall.points(&Number::ZERO, &self.ceiling));
        inner.into_iter().chain(outer.into_iter().rev()).collect()
    }

    /// Far enough to show the crossing, and to meet the ambient line.
    pub(super) fn scaffold(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        let reach = self.marked().fold((&curve.thermograph.temperature).max(&self.floor), Ord::max);
        curve.scaffolds[side].as_ref().map_or_else(Vec::new, |wall| wall.points(&self.floor, &(reach + &self.headroom)))
    }
}
