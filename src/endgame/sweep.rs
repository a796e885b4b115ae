//! Rules against perfect play, on every board that a pool makes.
//!
//! The boards are cut into chunks of a fixed length, and each rule plays each chunk in a store of
//! its own. So neither the results nor the steps spent depend on the number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::pool::Multisets;
use super::positions::Positions;
use super::progress::Progress;
use super::referee::{Board, Foul, Referee};
use super::rule::Strategy;
use super::terms::{Terms, Ties, Worth};
use crate::solver::{Number, Store};

const CHUNK: usize = 2_048;

/// How one rule did on the boards of one size.
#[derive(Clone)]
pub(crate) struct Outcomes {
    pub(crate) boards: usize,
    /// Played with no loss.
    pub(crate) exact: usize,
    /// Loss is against perfect play.
    pub(crate) worst_loss: Number,
    /// The first with that loss, as indices into the pool.
    pub(crate) worst_board: Vec<usize>,
    pub(crate) total_loss: Number,
    /// Shortfall is against the sum of the means.
    pub(crate) worst_shortfall: Number,
    /// With a shortfall above the largest stake.
    pub(crate) below_bound: usize,
    /// With a loss above the bound.
    pub(crate) over_bound: usize,
    /// On which the best and the worst way to break ties end differently.
    pub(crate) tied: usize,
}

impl Outcomes {
    /// With the last move as the goal, a board can be lost though no point is.
    pub(crate) fn badness(&self) -> (&Number, bool) {
        (&self.worst_loss, self.exact < self.boards)
    }

    fn merge(self, later: Self) -> Self {
        let is_later_worse = later.badness() > self.badness();
        Self {
            boards: self.boards + later.boards,
            exact: self.exact + later.exact,
            worst_board: if is_later_worse { later.worst_board } else { self.worst_board },
            worst_loss: self.worst_loss.max(later.worst_loss),
            total_loss: &self.total_loss + &later.total_loss,
            worst_shortfall: self.worst_shortfall.max(later.worst_shortfall),
            below_bound: self.below_bound + later.below_bound,
            over_bound: self.over_bound + later.over_bound,
            tied: self.tied + later.tied,
        }
    }
}

pub(crate) struct Sweep<'a> {
    /// Their roots are the pool, which is not empty.
    pub(crate) positions: &'a Positions,
    pub(crate) boards: Multisets,
    pub(crate) terms: &'a Terms,
    /// The loss allowed on each board, in place of its largest stake.
    pub(crate) bounds: Option<Vec<Number>>,
    pub(crate) progress: &'a Progress,
}

impl Sweep<'_> {
    /// The outcomes of each strategy.
    pub(crate) fn run(&self, store: &mut Store, strategies: &[Strategy]) -> Result<Vec<Outcomes>, Foul> {
        let mut boards = Vec::new();
        for board in self.boards.iter() {
            store.budget.spend(20 + 4 * board.len() as u64)?;
            boards.push(board);
        }
        let chunks: Vec<&[Vec<usize>]> = boards.chunks(CHUNK).collect();
        self.progress.expect(boards.len() * strategies.len());
        let perfect = self
            .in_parallel(store, &chunks, &[None], |referee, _, members| {
                referee.perfect(&self.board(members), self.terms.first)
            })?
            .concat();
        let strategies: Vec<_> = strategies.iter().map(Some).collect();
        let judge = |referee: &mut Referee<'_>, index: usize, members: &[usize]| {
            self.judge(referee, members, &perfect[index], index)
        };
        let mut outcomes = Vec::new();
        // A few strategies at a time, so that their boards' outcomes need little memory.
        for group in strategies.chunks((64 / chunks.len()).max(1)) {
            let runs = self.in_parallel(store, &chunks, group, judge)?;
            outcomes.extend(runs.into_iter().filter_map(|run| run.into_iter().reduce(Outcomes::merge)));
        }
        Ok(outcomes)
    }

    fn board(&self, members: &[usize]) -> Board {
        members.iter().map(|&member| self.positions.roots[member]).collect()
    }

    /// For each strategy, what `visit` gives on each board. The chunks together may spend what is left of the budget.
    fn in_parallel<T: Send>(
        &self,
        store: &mut Store,
        chunks: &[&[Vec<usize>]],
        strategies: &[Option<&Strategy>],
        visit: impl Fn(&mut Referee<'_>, usize, &[usize]) -> Result<T, Foul> + Sync,
    ) -> Result<Vec<Vec<T>>, Foul> {
        let (allowed, spent) = (store.budget.remaining(), AtomicU64::new(0));
        let play = |strategy: Option<&Strategy>, place: usize, chunk: &[Vec<usize>]| {
            // Once the budget has gone the whole sweep fails, whichever chunks were left unplayed.
            let mut own = Store::new(allowed.saturating_sub(spent.load(Relaxed)));
            let results = self.positions.copy_to(&mut own).map_err(Foul::from).and_then(|games| {
                let mut referee = Referee::new(&mut own, self.positions, &games, strategy, self.terms);
                chunk
                    .iter()
                    .zip(place * CHUNK..)
                    .map(|(members, index)| visit(&mut referee, index, members))
                    .collect::<Result<Vec<T>, _>>()
            });
            spent.fetch_add(own.budget.spent(), Relaxed);
            self.progress.advance(if strategy.is_some() { chunk.len() } else { 0 });
            results
        };
        let runs: Vec<Vec<_>> = strategies
            .par_iter()
            .map(|&strategy| chunks.par_iter().enumerate().map(|(place, chunk)| play(strategy, place, chunk)).collect())
            .collect();
        if spent.load(Relaxed) > allowed {
            spent.store(allowed.saturating_add(1), Relaxed);
        }
        store.budget.spend(spent.into_inner())?;
        runs.into_iter()
            .map(|run| Ok(run.into_iter().collect::<Result<Vec<_>, Foul>>()?.into_iter().flatten().collect()))
            .collect()
    }

    fn judge(
        &self,
        referee: &mut Referee<'_>,
        members: &[usize],
        perfect: &Worth,
        index: usize,
    ) -> Result<Outcomes, Foul> {
        let (board, side) = (self.board(members), self.terms.side);
        let (best, worst) = (referee.result(&board, Ties::Best)?, referee.result(&board, Ties::Worst)?);
        let differ = |a: &Worth, b: &Worth| a.points != b.points || a.winner() != b.winner();
        let is_tied = differ(&best, &worst);
        let result = match self.terms.ties {
            Ties::First if is_tied => referee.result(&board, Ties::First)?,
            Ties::Best => best,
            _ => worst,
        };
        let loss = side.gain(&(&perfect.points - &result.points));
        let shortfall = side.gain(&(&self.positions.count(&board) - &result.points));
        let stake = &self.positions.stakes[self.positions.heat(&board) as usize];
        Ok(Outcomes {
            boards: 1,
            exact: usize::from(
                !loss.is_positive() && (result.winner() == perfect.winner() || result.winner() == Some(side)),
            ),
            below_bound: usize::from(shortfall > *stake),
            over_bound: usize::from(loss > *self.bounds.as_ref().map_or(stake, |bounds| &bounds[index])),
            tied: usize::from(is_tied),
            worst_board: members.to_vec(),
            worst_loss: loss.clone(),
            total_loss: loss,
            worst_shortfall: shortfall,
        })
    }
}
