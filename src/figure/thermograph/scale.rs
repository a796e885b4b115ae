//! The scale that thermographs share, and their lines clipped to it.
//!
//! A line or an outline is a list of [`Exact`] points, each of which is `(value, tax)`.
//!
//! A mast may have a *stripe* for each player. The stripe runs from the mast's foot up to the highest tax at which that
//! player can still move at no loss.
//!
//! When games are added, their thermographs give two bounds on each wall of the sum. A *band* is the area between those
//! two bounds.

use std::collections::BTreeSet;

use super::axes::TAX_LABEL_HEIGHT;
use super::curve::Curve;
use crate::figure::chart::Exact;
use crate::figure::style::{Ink, Pen};
use crate::solver::{Number, Player};

/// A plot whose walls are less than this many pixels high counts as small.
const SMALL_PLOT_HEIGHT: f64 = 90.0;

/// A tax that is marked by a horizontal line across every plot.
#[derive(Clone)]
pub(super) struct Level {
    pub(super) tax: Number,
    pub(super) ink: Ink,
    pub(super) pen: Pen,
}

/// A bend in a wall, or the foot of the mast.
pub(super) struct Corner {
    /// Whose wall bends. `None` if the corner lies on both walls, as the foot of the mast does.
    pub(super) side: Option<Player>,
    pub(super) value: Number,
    pub(super) tax: Number,
}

/// The tax axis that plots share, so that they can be compared. A unit of value is as long as a unit of tax.
#[derive(Clone)]
pub(super) struct Scale {
    /// The lowest tax that is shown.
    pub(super) floor: Number,
    pub(super) levels: Vec<Level>,
    /// The highest tax that is shown, where the masts end.
    pub(super) ceiling: Number,
    /// How far the ceiling is above the highest thing in the figure, in units of tax. The masts rise into this gap.
    headroom: Number,
    /// From the floor to the ceiling, in pixels.
    pub(super) height: f64,
}

impl Scale {
    /// A scale on which the tallest walls are `walls_height` pixels high.
    pub(super) fn new(curves: &[Curve], floor: Number, levels: Vec<Level>, walls_height: f64) -> Self {
        let top = highest_tax(curves, &levels);
        // With no walls to measure by, the scale shows one unit of tax, and is half as high as was asked.
        let has_only_masts = top == floor;
        if has_only_masts {
            let ceiling = &floor + &Number::ONE;
            return Self { floor, levels, ceiling, headroom: Number::ONE, height: walls_height / 2.0 };
        }
        // The masts rise a fifth above the walls. On a small plot they need two fifths, to fit their arrowheads.
        let headroom_in_fifths = if walls_height < SMALL_PLOT_HEIGHT { 2 } else { 1 };
        let headroom = &(&top - &floor) * &Number::ratio(headroom_in_fifths, 5);
        let height = walls_height * (1.0 + headroom_in_fifths as f64 / 5.0);
        Self { floor, levels, ceiling: &top + &headroom, headroom, height }
    }

    /// Makes the scale taller if need be, so that the tax labels of a plot of these curves all fit.
    pub(super) fn make_room_for(&mut self, curves: &[Curve]) {
        let labels = self.labelled_taxes(curves).len();
        // The extra half of a label leaves room for the axis's title.
        self.height = self.height.max((labels as f64 + 0.5) * TAX_LABEL_HEIGHT);
    }

    /// Whether a line runs across the plot at this tax.
    pub(super) fn is_ruled(&self, tax: &Number) -> bool {
        tax.is_zero() || *tax == self.floor || self.levels.iter().any(|level| level.tax == *tax)
    }

    /// The taxes that get a label in a plot of these curves.
    pub(super) fn labelled_taxes(&self, curves: &[Curve]) -> BTreeSet<Number> {
        let mut taxes = BTreeSet::from([self.floor.clone(), Number::ZERO]);
        taxes.extend(self.levels.iter().map(|level| level.tax.clone()));
        for curve in curves {
            taxes.extend(self.corners(curve).into_iter().map(|corner| corner.tax));
        }
        // Stripes are drawn only when a game has a plot to itself.
        if let [only] = curves {
            for stripe_top in only.stripe_tops() {
                if *stripe_top < self.ceiling {
                    taxes.insert(stripe_top.clone());
                }
            }
        }
        taxes
    }

    /// The bends of each wall, and then the foot of the mast.
    pub(super) fn corners(&self, curve: &Curve) -> Vec<Corner> {
        let thermograph = &curve.thermograph;
        let mut corners: Vec<Corner> = Vec::new();
        for side in Player::BOTH {
            let wall = &thermograph.walls[side];
            for tax in wall.corners() {
                let is_in_view = self.floor < *tax && *tax < thermograph.temperature;
                if !is_in_view {
                    continue;
                }
                let value = wall.at(tax);
                let is_listed = corners.iter().any(|corner| corner.tax == *tax && corner.value == value);
                if is_listed {
                    continue;
                }
                let is_on_both_walls = value == thermograph.walls[side.opponent()].at(tax);
                let owner = if is_on_both_walls { None } else { Some(side) };
                corners.push(Corner { side: owner, value, tax: tax.clone() });
            }
        }
        if thermograph.temperature >= self.floor {
            corners.push(Corner { side: None, value: thermograph.mean.clone(), tax: thermograph.temperature.clone() });
        }
        corners
    }

    /// The tax at which the mast starts, or comes into view.
    pub(super) fn mast_foot<'a>(&'a self, curve: &'a Curve) -> &'a Number {
        (&curve.thermograph.temperature).max(&self.floor)
    }

    /// The points of a player's wall, from the floor up to the foot of the mast.
    pub(super) fn wall(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        curve.thermograph.walls[side].points(&self.floor, self.mast_foot(curve))
    }

    /// The outline of the band around a player's wall. It is empty unless the curve is of a sum of games.
    pub(super) fn band(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        let Some(bands) = &curve.bands else { return Vec::new() };
        // The inner bound is the one nearer to the mast. Neither is known below a tax of 0.
        let inner = bands[side].inner.points(&Number::ZERO, &self.ceiling);
        let outer = bands[side].outer.points(&Number::ZERO, &self.ceiling);
        area_between(inner, outer)
    }

    /// The points of a player's scaffold, if it is drawn. It ends a little higher than the mast's foot and all levels.
    pub(super) fn scaffold(&self, curve: &Curve, side: Player) -> Vec<Exact> {
        let Some(scaffold) = &curve.scaffolds[side] else { return Vec::new() };
        let mut highest = self.mast_foot(curve);
        for level in &self.levels {
            highest = highest.max(&level.tax);
        }
        scaffold.points(&self.floor, &(highest + &self.headroom))
    }
}

/// An outline that goes up one line and comes down the other.
pub(super) fn area_between(mut one: Vec<Exact>, other: Vec<Exact>) -> Vec<Exact> {
    one.extend(other.into_iter().rev());
    one
}

/// The highest tax at which the figure has anything to show. It is never below 0.
fn highest_tax(curves: &[Curve], levels: &[Level]) -> Number {
    let mut taxes: Vec<&Number> = levels.iter().map(|level| &level.tax).collect();
    for curve in curves {
        taxes.push(&curve.thermograph.temperature);
        if let Some(bands) = &curve.bands {
            for band in [&bands.left, &bands.right] {
                taxes.extend(band.inner.corners());
                taxes.extend(band.outer.corners());
            }
        }
    }
    let top_of_walls = taxes.into_iter().cloned().fold(Number::ZERO, Ord::max);
    // The scale grows to show the top of a stripe, unless the stripe is so tall that it would dwarf the walls.
    let highest_stripe_allowed = &top_of_walls * &Number::ratio(5, 2);
    let mut top = top_of_walls;
    for stripe_top in curves.iter().flat_map(Curve::stripe_tops) {
        if top < *stripe_top && *stripe_top <= highest_stripe_allowed {
            top = stripe_top.clone();
        }
    }
    top
}
