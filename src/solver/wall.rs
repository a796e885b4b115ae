//! Exact piecewise-linear functions of the tax: walls and scaffolds.
//!
//! A thermograph is drawn with the tax going up the page. So a higher tax is *above*, and a slope of 0 is *vertical*.

use std::cmp::Ordering;

use super::{Number, Player};

/// A straight stretch that runs from `tax` up to the next piece, or for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub(crate) tax: Number,
    pub(crate) value: Number,
    pub(crate) slope: i64,
}

impl Piece {
    pub(crate) fn at(&self, tax: &Number) -> Number {
        if self.slope == 0 || *tax == self.tax {
            return self.value.clone();
        }
        &self.value + &(&(tax - &self.tax) * &self.slope.into())
    }

    /// The same line, starting from another tax.
    pub(crate) fn restarted(&self, tax: &Number) -> Self {
        Self { tax: tax.clone(), value: self.at(tax), slope: self.slope }
    }

    /// Where two lines that start at one tax meet, strictly above it and below `end`.
    pub(crate) fn crossing(&self, other: &Self, end: Option<&Number>) -> Option<Number> {
        // The lines draw together if the one with the greater slope starts at the smaller value.
        let are_closing = match self.slope.cmp(&other.slope) {
            Ordering::Greater => self.value < other.value,
            Ordering::Less => other.value < self.value,
            Ordering::Equal => false,
        };
        if !are_closing {
            return None;
        }
        let gap = &other.value - &self.value;
        let closing_rate = Number::from(self.slope - other.slope);
        let tax = &self.tax + &gap.checked_div(&closing_rate)?;
        let is_below_end = end.is_none_or(|end| tax < *end);
        if is_below_end { Some(tax) } else { None }
    }
}

/// A continuous function of the tax, from some lowest tax upward. Neighbouring pieces differ in slope.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wall(Vec<Piece>);

impl Wall {
    pub(crate) fn vertical(from: Number, value: Number) -> Self {
        Self(vec![Piece { tax: from, value, slope: 0 }])
    }

    /// The pieces are in order of tax, and each starts where the last has got to.
    pub(crate) fn of(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut pieces = Vec::from_iter(pieces);
        pieces.dedup_by_key(|piece| piece.slope);
        Self(pieces)
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// The part from a tax upward.
    pub(crate) fn above(&self, tax: &Number) -> Self {
        let higher = self.0.iter().filter(|piece| piece.tax > *tax).cloned();
        Self::of([self.piece(tax).restarted(tax)].into_iter().chain(higher))
    }

    pub(crate) fn negated(&self) -> Self {
        Self::of(self.0.iter().map(|piece| Piece { tax: piece.tax.clone(), value: -&piece.value, slope: -piece.slope }))
    }

    pub(crate) fn at(&self, tax: &Number) -> Number {
        self.piece(tax).at(tax)
    }

    /// The taxes at which the slope changes.
    pub(crate) fn corners(&self) -> impl Iterator<Item = &Number> {
        self.0.iter().skip(1).map(|piece| &piece.tax)
    }

    /// The `(value, tax)` points of the part between two taxes, clipped exactly.
    pub(crate) fn points(&self, from: &Number, to: &Number) -> Vec<(Number, Number)> {
        let mut points = vec![(self.at(from), from.clone())];
        for tax in self.corners() {
            if from < tax && tax < to {
                points.push((self.at(tax), tax.clone()));
            }
        }
        points.push((self.at(to), to.clone()));
        points
    }

    /// The steps that one pass over the wall is worth.
    pub(crate) fn cost(&self) -> u64 {
        self.0.iter().map(|piece| 8 * (piece.tax.cost() + piece.value.cost())).sum()
    }

    pub(crate) fn shifted(&self, by: &Number) -> Self {
        Self(self.0.iter().map(|piece| Piece { value: &piece.value + by, ..piece.clone() }).collect())
    }

    /// What is left to the player after paying the tax.
    pub(crate) fn taxed(mut self, player: Player) -> Self {
        for piece in &mut self.0 {
            piece.value = &piece.value - &player.gain(&piece.tax);
            piece.slope -= player.sign();
        }
        self
    }

    /// At each tax, whichever of the two the player prefers.
    pub(crate) fn envelope(&self, other: &Self, player: Player) -> Self {
        let mut best = Self(Vec::new());
        // Of two pieces that start level, the one that turns the player's way is ahead.
        let rank = |piece: &Piece| (player.gain(&piece.value), player.sign() * piece.slope);
        for (a, b, end) in self.stretches(other) {
            let (ahead, behind) = if rank(&a) >= rank(&b) { (a, b) } else { (b, a) };
            let overtaken = ahead.crossing(&behind, end);
            best.push(ahead);
            if let Some(tax) = overtaken {
                best.push(behind.restarted(&tax));
            }
        }
        best
    }

    /// This plus `sign` times the other.
    pub(crate) fn plus(&self, sign: i64, other: &Self) -> Self {
        let mut sum = Self(Vec::new());
        for (a, b, _) in self.stretches(other) {
            sum.push(Piece {
                value: &a.value + &(&b.value * &sign.into()),
                slope: a.slope + sign * b.slope,
                tax: a.tax,
            });
        }
        sum
    }

    /// At each tax, the value that the player likes best there or higher up. The wall's top piece must not slope in
    /// the player's favour.
    pub(crate) fn best_above(&self, player: Player) -> Self {
        // The answer is built from the top down, so its last piece always starts at the best value so far.
        let mut downward: Vec<Piece> = Vec::new();
        for piece in self.0.iter().rev() {
            let Some(above) = downward.last() else {
                downward.push(piece.clone());
                continue;
            };
            let upright = Piece { tax: piece.tax.clone(), value: above.value.clone(), slope: 0 };
            let starts_better = player.gain(&(&piece.value - &upright.value)).is_positive();
            if starts_better {
                // The piece counts until it has fallen back to the best value above it.
                if let Some(tax) = piece.crossing(&upright, Some(&above.tax)) {
                    downward.push(upright.restarted(&tax));
                }
                downward.push(piece.clone());
            } else {
                downward.push(upright);
            }
        }
        Self::of(downward.into_iter().rev())
    }

    /// Whether the wall is vertical just under the tax. It is false at the wall's lowest tax and below.
    pub(crate) fn is_vertical_under(&self, tax: &Number) -> bool {
        self.0.iter().rfind(|piece| piece.tax < *tax).is_some_and(|piece| piece.slope == 0)
    }

    /// The corner that ends a vertical stretch up from the tax. `None` if the wall slopes there, or never turns again.
    pub(crate) fn corner_straight_above(&self, tax: &Number) -> Option<&Number> {
        if self.piece(tax).slope != 0 {
            return None;
        }
        self.corners().find(|&corner| corner > tax)
    }

    /// The lowest tax at which this is at most `other`.
    pub(super) fn first_meeting(&self, other: &Self) -> Option<Number> {
        for (own, others, end) in self.stretches(other) {
            if own.value <= others.value {
                return Some(own.tax);
            }
            if let Some(tax) = own.crossing(&others, end) {
                return Some(tax);
            }
        }
        None
    }

    /// This wall up to `tax`, and vertical above it.
    pub(super) fn frozen(&self, tax: &Number) -> Self {
        let mut wall = Self(self.0.iter().filter(|piece| piece.tax < *tax).cloned().collect());
        wall.push(Piece { tax: tax.clone(), value: self.at(tax), slope: 0 });
        wall
    }

    /// The piece that holds at a tax. The first also serves below the wall's lowest tax.
    fn piece(&self, tax: &Number) -> &Piece {
        let pieces_started = self.0.partition_point(|piece| piece.tax <= *tax);
        &self.0[pieces_started.saturating_sub(1)]
    }

    /// A piece that only continues the last one is left out.
    fn push(&mut self, piece: Piece) {
        if self.0.last().is_none_or(|last| last.slope != piece.slope) {
            self.0.push(piece);
        }
    }

    /// Cuts two walls into stretches on which both are straight. Each item has this wall's piece and the other's, both
    /// restarted at the stretch's lowest tax, and then the tax at which the stretch ends. The last stretch has no end.
    pub(crate) fn stretches<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Piece, Piece, Option<&'a Number>)> {
        // The pieces of each wall that have not been passed yet. The first of them is the wall's current piece.
        let mut own = &self.0[..];
        let mut others = &other.0[..];
        let mut next_start = Some((&own[0].tax).min(&others[0].tax));
        std::iter::from_fn(move || {
            let start = next_start?;
            // A wall that has a corner at `start` moves on to its next piece.
            for pieces in [&mut own, &mut others] {
                if pieces.get(1).is_some_and(|next| next.tax == *start) {
                    *pieces = &pieces[1..];
                }
            }
            // The stretch ends where a piece of either wall next begins. That is usually a wall's second piece, but is
            // its first if the whole wall begins above `start`.
            let piece_starts = own.iter().take(2).chain(others.iter().take(2)).map(|piece| &piece.tax);
            let end = piece_starts.filter(|&tax| tax > start).min();
            next_start = end;
            Some((own[0].restarted(start), others[0].restarted(start), end))
        })
    }
}
