//! Walls in whole units, so that the search can read one at a tax in a few instructions.
//!
//! Nearly all walls come out exactly in units, and the few that do not are rounded. A rounded wall may steer the search,
//! but must never be the reason for tightening a bound. Every bound is computed from the exact walls.
//!
//! The search also passes over a wall that is not *admitted*, because it is very steep or has very large denominators.
//! The old bound is then kept, which is weaker but still true. Without this limit, two bounds could go on halving the
//! gap between them for ever, with denominators that double each time.
//!
//! The exact walls are kept in a [`WallTable`]. A [`WallId`] names one as a *shape*, which many walls share, and a
//! *shift* that is added to the shape. Shifts and values are scores for Left. Shifts are in whole points of score,
//! while values and taxes are in units.

use std::ops::Range;

use crate::ko::{WallId, WallTable};
use crate::solver::{Number, Player, Wall};

/// The number of units in one point of score. It has many small factors, so that the usual fractions are exact.
pub(super) const POINT: i64 = (1 << 20) * 729 * 25 * 7 * 11 * 13;

/// The largest tax or value that is converted to units. This limit is in points.
const LARGEST: i64 = 2_000;

/// The steepest slope that is admitted. Together with `LARGEST`, it keeps a wall's value in units from overflowing.
const STEEPEST: i64 = 64;

/// A fraction that is not a whole number of units is rounded, if its denominator is at most this large.
/// With a larger denominator it is *too fine*, and is not converted at all.
const FINEST: i64 = 1 << 20;

/// The number in units, rounded down. `None` if the number is too large or too fine.
pub(super) fn in_units(number: &Number) -> Option<i64> {
    let (numerator, denominator) = number.as_small_ratio()?;
    if numerator.abs() > LARGEST * denominator {
        return None;
    }
    if POINT % denominator == 0 {
        return Some(numerator * (POINT / denominator));
    }
    if denominator > FINEST {
        return None;
    }
    let scaled = i128::from(numerator) * i128::from(POINT);
    Some(scaled.div_euclid(denominator.into()) as i64)
}

/// Whether the number is a whole number of units, so that it needs no rounding.
fn is_exact(number: &Number) -> bool {
    number.as_small_ratio().is_some_and(|(_, denominator)| POINT % denominator == 0)
}

/// A straight stretch from `tax` upward, which starts at `value`. Its start is a *corner* of the wall.
#[derive(Clone, Copy, Default)]
struct Line {
    tax: i64,
    value: i64,
    slope: i64,
}

impl Line {
    fn at(self, tax: i64) -> i64 {
        self.value + self.slope * (tax - self.tax)
    }
}

/// One of the wall table's shapes.
struct Shape {
    /// Where its lines lie in the list of all, from the lowest tax up. The range is empty if it is not admitted.
    lines: Range<u32>,
    /// A copy of the last of them, which is the one that is read most.
    top: Line,
    /// Whether some corner or value was not a whole number of units.
    is_rounded: bool,
}

#[derive(Default)]
pub(super) struct UnitWalls {
    lines: Vec<Line>,
    /// Each shape has the same index here as in the wall table.
    shapes: Vec<Shape>,
}

impl UnitWalls {
    /// Converts the table's new shapes, and says whether this wall is within the limits. Only such a wall may be read.
    pub(super) fn admit(&mut self, table: &WallTable, id: WallId) -> bool {
        for wall in &table.shapes()[self.shapes.len()..] {
            self.add(wall);
        }
        !self.shape(id).lines.is_empty()
    }

    fn add(&mut self, wall: &Wall) {
        let lines = lines_of(wall).unwrap_or_default();
        let start = self.lines.len() as u32;
        self.lines.extend_from_slice(&lines);
        self.shapes.push(Shape {
            lines: start..self.lines.len() as u32,
            top: lines.last().copied().unwrap_or_default(),
            is_rounded: wall.pieces().iter().any(|piece| !is_exact(&piece.tax) || !is_exact(&piece.value)),
        });
    }

    fn shape(&self, id: WallId) -> &Shape {
        &self.shapes[id.shape as usize]
    }

    /// The lines of a wall's shape, so without its shift.
    fn lines(&self, id: WallId) -> &[Line] {
        let range = &self.shape(id).lines;
        &self.lines[range.start as usize..range.end as usize]
    }

    /// The line of a wall's shape that holds at a tax.
    #[inline]
    fn line(&self, id: WallId, tax: i64) -> Line {
        let top = self.shape(id).top;
        if tax >= top.tax {
            return top;
        }
        let lines = self.lines(id);
        *lines.iter().rfind(|line| line.tax <= tax).unwrap_or(&lines[0])
    }

    #[inline]
    pub(super) fn at(&self, id: WallId, tax: i64) -> i64 {
        self.line(id, tax).at(tax) + i64::from(id.shift) * POINT
    }

    /// Whether one wall is surely, at every tax, at least as good for the player as another.
    #[inline]
    pub(super) fn dominates(&self, better: WallId, worse: WallId, player: Player) -> bool {
        // Rounded walls cannot be compared safely, so they dominate only themselves.
        if self.shape(better).is_rounded || self.shape(worse).is_rounded {
            return better == worse;
        }
        let head_start = i64::from(better.shift - worse.shift) * POINT;
        if better.shape == worse.shape {
            return player.sign() * head_start >= 0;
        }
        stays_ahead(self.lines(better), self.lines(worse), head_start, player)
    }

    /// The highest tax, up to `highest_tax`, at which the wall gives the player at least `least_gain`. A *gain* is a
    /// score as that player counts it, so it is negated for Right.
    pub(super) fn last_reaching(&self, id: WallId, player: Player, least_gain: i64, highest_tax: i64) -> Option<i64> {
        let gain = |score_for_left: i64| player.sign() * score_for_left;
        let least_gain_of_shape = least_gain - gain(i64::from(id.shift) * POINT);
        let mut tax = highest_tax;
        for line in self.lines(id).iter().rev() {
            if line.tax > tax {
                continue;
            }
            if gain(line.at(tax)) >= least_gain_of_shape {
                return Some(tax);
            }
            // The line falls short at `tax`. If it has something to spare at its lowest tax, it runs out in between.
            let spare_at_foot = gain(line.value) - least_gain_of_shape;
            if spare_at_foot >= 0 {
                // The gain is lower at the higher tax, so the line is not level.
                let loss_per_tax = line.slope.abs();
                return Some(line.tax + spare_at_foot / loss_per_tax);
            }
            tax = line.tax;
        }
        None
    }

    /// The lowest stretch of taxes, from `from` up, on which two walls are straight and differ.
    pub(super) fn first_difference(&self, a: WallId, b: WallId, from: i64) -> Option<Range<i64>> {
        let mut tax = from;
        loop {
            let corners = self.lines(a).iter().chain(self.lines(b)).map(|line| line.tax);
            let next_corner = corners.filter(|&corner| corner > tax).min();
            if self.at(a, tax) != self.at(b, tax) || self.line(a, tax).slope != self.line(b, tax).slope {
                return Some(tax..next_corner.unwrap_or(LARGEST * POINT));
            }
            tax = next_corner?;
        }
    }
}

/// Whether one shape, with `head_start` added, is nowhere worse for the player than another. Both are straight
/// between corners, so they are compared at each corner, and by their slopes after the last.
fn stays_ahead(mut better: &[Line], mut worse: &[Line], head_start: i64, player: Player) -> bool {
    const NO_CORNER: i64 = i64::MAX;
    let next_corner = |lines: &[Line]| lines.get(1).map_or(NO_CORNER, |line| line.tax);
    let mut tax = better[0].tax;
    while tax != NO_CORNER {
        // Each list is kept so that its first line is the one that holds at this tax.
        if next_corner(better) == tax {
            better = &better[1..];
        }
        if next_corner(worse) == tax {
            worse = &worse[1..];
        }
        let lead = better[0].at(tax) + head_start - worse[0].at(tax);
        if player.sign() * lead < 0 {
            return false;
        }
        tax = next_corner(better).min(next_corner(worse));
    }
    player.sign() * (better[0].slope - worse[0].slope) >= 0
}

/// `None` if the wall is too steep, too large or too fine.
fn lines_of(wall: &Wall) -> Option<Vec<Line>> {
    let mut lines = Vec::with_capacity(wall.pieces().len());
    for piece in wall.pieces() {
        if piece.slope.abs() > STEEPEST {
            return None;
        }
        lines.push(Line { tax: in_units(&piece.tax)?, value: in_units(&piece.value)?, slope: piece.slope });
    }
    Some(lines)
}
