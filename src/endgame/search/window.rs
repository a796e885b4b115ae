//! The range in which a board's score must lie, and the first such range, which is read from the regions' walls.
//!
//! With Lᵢ and Rᵢ the left and right walls of region i, and with Left to move, at every tax t ≥ 0:
//!
//! ΣRᵢ(t) + max(Lᵢ(t) − Rᵢ(t))  ≤  score  ≤  ΣLᵢ(t) + t
//!
//! Suppose first that every move is taxed by t. Left gets at least the lower bound by starting in the region whose
//! walls are farthest apart, and then answering Right's moves. Right holds Left to ΣLᵢ(t) by answering each move in the
//! region where it was made.
//!
//! Now take the tax away. Left starts, and so makes either as many moves as Right or one more. Left therefore gets back
//! either 0 or t on balance. So the lower bound still holds, and the upper bound rises by t.
//!
//! The code reads the walls from a [`Table`], which lists them at a rising series of taxes. A `tax_index` is an index
//! into that series. The table scales all its numbers so that they are integers. Scores and walls are counted from the
//! regions' means. A score is counted in the mover's favour, and each player's wall in that player's favour. So the
//! same code serves when Right moves.

use super::table::{PositionId, Table};
use crate::solver::{Halt, Player, Store};

/// Reading this many walls costs one step.
const WALLS_PER_STEP: usize = 16;

/// The mover's score lies from `least` to `most`. Play can end only at scores that lie the table's `score_spacing`
/// apart, and both bounds are always rounded inward to such scores.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) least: i32,
    pub(super) most: i32,
}

impl Window {
    /// The best of the bounds at the head of this file, over the taxes at which they are likely to be best.
    pub(super) fn from_walls(
        store: &mut Store,
        table: &Table,
        board: &[PositionId],
        mover: Player,
    ) -> Result<Self, Halt> {
        // From the second highest temperature up, only the hottest region's walls can be apart. If L is the mover's
        // wall there, the bounds are L(t) and L(t) + t. As the tax t rises, L(t) never rises, and it falls no faster
        // than t rises. So a higher tax improves neither bound.
        let highest_tax_index = table.tax_index_of_second_hottest(board);
        let mut least = i64::MIN;
        let mut most = i64::MAX;
        let mut walls_read = board.len();
        for tax_index in (0..=highest_tax_index).rev() {
            let totals = Totals::at(table, board, mover, tax_index);
            walls_read += 2 * totals.regions;
            let lower = totals.moving_second + totals.widest_gap;
            let upper = totals.moving_first + i64::from(table.taxes[tax_index]);
            // More regions come into play as the tax falls, so bounds that have both got worse seldom recover.
            if lower < least && upper > most {
                break;
            }
            least = least.max(lower);
            most = most.min(upper);
        }
        store.budget.spend((walls_read / WALLS_PER_STEP) as u64)?;

        // The sum of the mover's stops is one score at which play can end, and the others lie whole spacings from it.
        let possible_score: i64 = board.iter().map(|&id| i64::from(table[id].stop(mover))).sum();
        let spacing = i64::from(table.score_spacing);
        let up_to_possible = (possible_score - least).rem_euclid(spacing);
        let down_to_possible = (most - possible_score).rem_euclid(spacing);
        least += up_to_possible;
        most -= down_to_possible;
        Ok(Self { least: least as i32, most: most as i32 })
    }

    /// Whether it is known either that the score reaches the target, or that it does not.
    pub(super) fn decides(self, target: i32) -> bool {
        self.least >= target || self.most < target
    }

    /// Takes in that the score is at least `bound`, which is rounded up to a possible score.
    pub(super) fn raise_least(&mut self, bound: i32, spacing: i32) {
        if bound > self.least {
            // The old bound is a possible score, so the new one must lie whole spacings from it.
            let up_to_possible = (self.least - bound).rem_euclid(spacing);
            self.least = bound + up_to_possible;
        }
    }

    /// Takes in that the score is at most `bound`, which is rounded down to a possible score.
    pub(super) fn lower_most(&mut self, bound: i32, spacing: i32) {
        if bound < self.most {
            let down_to_possible = (bound - self.most).rem_euclid(spacing);
            self.most = bound - down_to_possible;
        }
    }
}

/// The regions' walls at one tax, from the mover's point of view.
#[derive(Default)]
struct Totals {
    /// How many regions have walls that are still apart. Those of the others have met at the mean, which is 0.
    regions: usize,
    /// The sum of what the mover gets by moving first in each region.
    moving_first: i64,
    /// The sum of what the mover gets by moving second in each.
    moving_second: i64,
    /// The greatest difference between the two in one region.
    widest_gap: i64,
}

impl Totals {
    fn at(table: &Table, board: &[PositionId], mover: Player, tax_index: usize) -> Self {
        let mut totals = Self::default();
        for &id in board {
            let position = &table[id];
            // This region's walls have met. The hottest regions come first, so the walls of all the rest have too.
            if tax_index >= position.freezing_index() {
                break;
            }
            let first = i64::from(position.wall(mover, tax_index));
            // The opponent's wall is counted in the opponent's favour, so its sign is turned.
            let second = -i64::from(position.wall(mover.opponent(), tax_index));
            totals.regions += 1;
            totals.moving_first += first;
            totals.moving_second += second;
            totals.widest_gap = totals.widest_gap.max(first - second);
        }
        totals
    }
}
