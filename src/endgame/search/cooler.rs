//! Bounds on a board's score from a search of the same board, cooled.
//!
//! To *cool* a game is to charge a tax t on each of its moves, until they are no longer worth making. The cooled sum is
//! the sum of the cooled regions, and its score is the sum's wall at t.
//!
//! With no tax, the mover's wall is the real score, which is at least as good for the mover as the mean. As the tax
//! rises, the wall falls towards the mean, and never faster than the tax rises. So for the mover:
//!
//! cooled score  ≤  score  ≤  cooled score + t
//!
//! Cooling turns every position with a temperature up to t into a number, perhaps plus an infinitesimal, which does
//! not affect the score. Many boards therefore cool to the same smaller board, and one search serves them all.
//!
//! A `Table` lists the positions that can arise, and a board is a list of their ids. Scores are the mover's, and leave
//! out the regions' means. Scores, taxes and temperatures are all whole numbers of the table's unit.
//!
//! A search asks only whether a board's score reaches a *target*. What has been proved so far is a *window*: the score
//! lies from `window.least` to `window.most`.

use super::Search;
use super::compile::compile;
use super::table::{Board, PositionId, Table};
use super::window::Window;
use crate::solver::{Halt, Player, Store};

pub(super) struct Cooler {
    /// In the table's unit, which the cooled table shares.
    tax: i32,
    /// For each position of the table, the position of the cooled table that it cools to. `None` if that is a number.
    cooled_ids: Vec<Option<PositionId>>,
    /// The search of the cooled boards. It may come to have a cooler of its own.
    pub(super) search: Search,
    /// How far apart the possible scores of a board lie, before it is cooled.
    score_spacing: i32,
}

impl Cooler {
    /// Chooses a tax, and cools every position. `None` if the cooled positions are too much for a table, or need a
    /// finer unit.
    pub(super) fn new(store: &mut Store, table: &Table) -> Result<Option<Self>, Halt> {
        // The table lists its positions hottest first.
        let median_temperature = table.positions[table.positions.len() / 2].temperature;
        // A higher tax leaves less to search, but gives looser bounds.
        let tax = (median_temperature / 2).max(1);
        let tax_in_points = store.dyadic(&table.points(tax))?;
        let mut cooled_games = Vec::new();
        for position in &table.positions {
            cooled_games.push(store.cool(position.game, tax_in_points)?);
        }
        let Some(cooled_table) = compile(store, &cooled_games, &table.unit)? else { return Ok(None) };
        if cooled_table.unit != table.unit {
            return Ok(None);
        }
        // Both tables leave out the means. Cooling changes no mean, so their scores need no correction.
        let cooled_ids = cooled_games.iter().map(|&game| cooled_table.id_of(game)).collect();
        let search = Search::new(store, cooled_table)?;
        Ok(Some(Self { tax, cooled_ids, search, score_spacing: table.score_spacing }))
    }

    /// Narrows the window in which the board's score lies, by a search of the cooled board. It searches only if that
    /// seems likely to show whether the score reaches the target.
    pub(super) fn narrow(
        &mut self,
        store: &mut Store,
        board: &[PositionId],
        mover: Player,
        target: i32,
        window: &mut Window,
    ) -> Result<(), Halt> {
        let Some(cooled_target) = self.cooled_target(target, window) else { return Ok(()) };
        store.budget.spend(board.len() as u64)?;
        // This searches until the cooled score is known to reach its target or to miss it.
        let cooled_window = self.search.test(store, &self.cooled_board(board), mover, cooled_target)?;
        window.raise_least(cooled_window.least, self.score_spacing);
        window.lower_most(cooled_window.most + self.tax, self.score_spacing);
        Ok(())
    }

    /// The target to set for the cooled score, in order to learn whether the real score reaches `target`.
    /// `None` if the cooled score seems unlikely to decide that.
    fn cooled_target(&self, target: i32, window: &Window) -> Option<i32> {
        // These are the two possible real scores on either side of the target.
        let lowest_success = self.round_up_to_possible_score(target, window);
        let highest_failure = lowest_success - self.score_spacing;

        // The real score is at least the cooled score, so a cooled score above the highest failure proves success.
        let cooled_succeeds_from = highest_failure + 1;
        // The real score is at most the cooled score plus the tax, so a cooled score below this proves failure.
        let cooled_fails_below = lowest_success - self.tax;

        // The cooled score is guessed to lie half the tax below the middle of the window.
        let cooled_guess = window.least.midpoint(window.most) - self.tax / 2;
        if cooled_guess >= cooled_succeeds_from {
            Some(cooled_succeeds_from)
        } else if cooled_guess < cooled_fails_below {
            Some(cooled_fails_below)
        } else {
            None
        }
    }

    /// The lowest possible real score that reaches the target. Every possible score is `window.least` plus a multiple
    /// of the spacing.
    fn round_up_to_possible_score(&self, target: i32, window: &Window) -> i32 {
        target + (window.least - target).rem_euclid(self.score_spacing)
    }

    /// The board that this one cools to, as positions of the cooled table.
    fn cooled_board(&self, board: &[PositionId]) -> Board {
        let mut cooled = Board::new();
        for &id in board {
            if let Some(cooled_id) = self.cooled_ids[usize::from(id)] {
                // This keeps the board sorted, and cancels a position against its negative.
                self.search.table.place(&mut cooled, cooled_id);
            }
        }
        cooled
    }
}
