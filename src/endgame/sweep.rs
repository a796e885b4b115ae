//! Compares rules of thumb with perfect play, on every board that can be drawn from a pool of regions.
//!
//! The boards are cut into chunks of a fixed length, and each rule plays each chunk in a store of
//! its own. So neither the results nor the steps spent depend on the number of threads.
//!
//! A rule is a [`Strategy`], and the player who keeps to it is the *follower*. A [`Referee`] plays a board out, and
//! gives the [`Worth`] that it ends at, or else a [`Foul`], such as a spent budget.
//!
//! The players play for points. A sweep may also make *the last move a goal*. Each board then has a winner, who is the
//! player with more points or, if the points are level, the player who moved last.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pool::Multisets;
use super::positions::Positions;
use super::referee::{Board, Foul, Referee};
use super::strategy::Strategy;
use super::sweep_count::SweepCount;
use super::terms::{Terms, Ties, Worth};
use crate::parallel;
use crate::solver::{Number, Store};

/// How many boards a chunk has.
const CHUNK: usize = 2_048;
/// Rules are played in groups that have at most this many chunks in all. A rule with more chunks is played alone.
const CHUNKS_AT_ONCE: usize = 64;
const STEPS_PER_BOARD: u64 = 20;
const STEPS_PER_REGION: u64 = 4;

/// A board, as indices into the pool.
type Members = Vec<usize>;

/// How one rule did on the boards of one size. Its *loss* on a board is how much worse it does than perfect play,
/// and its *shortfall* is how much worse it does than the sum of the means.
#[derive(Clone)]
pub(crate) struct Outcomes {
    pub(crate) boards: usize,
    /// How many it played with no loss, and without throwing away a win.
    pub(crate) exact: usize,
    pub(crate) worst_loss: Number,
    /// The first board with that loss, as indices into the pool.
    pub(crate) worst_board: Vec<usize>,
    pub(crate) total_loss: Number,
    pub(crate) worst_shortfall: Number,
    /// How many boards had a shortfall greater than the largest stake among their regions.
    pub(crate) shortfalls_over_stake: usize,
    /// How many boards had a loss greater than [`Sweep::bounds`] allows.
    pub(crate) losses_over_bound: usize,
    /// A *tie* arises when the rule ranks several regions first. This counts the boards on which the best way to
    /// break ties and the worst way end differently.
    pub(crate) tied: usize,
}

impl Outcomes {
    /// A key that is greater for worse outcomes.
    pub(crate) fn badness(&self) -> (&Number, bool) {
        // When the last move is a goal, a rule can throw away a win with no loss of points.
        let has_misplayed_a_board = self.exact < self.boards;
        (&self.worst_loss, has_misplayed_a_board)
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
            shortfalls_over_stake: self.shortfalls_over_stake + later.shortfalls_over_stake,
            losses_over_bound: self.losses_over_bound + later.losses_over_bound,
            tied: self.tied + later.tied,
        }
    }
}

pub(crate) struct Sweep<'a> {
    /// Every position that can arise. Their `roots` are the pool's regions, of which there is at least one.
    pub(crate) positions: &'a Positions,
    pub(crate) boards: Multisets,
    /// Who follows the rule, who starts, how ties are broken, and what is played for.
    pub(crate) terms: &'a Terms,
    /// The loss allowed on each board, in order. With `None`, each board is allowed its largest stake.
    pub(crate) bounds: Option<Vec<Number>>,
    /// Counts the boards that are to be played, and those that have been.
    pub(crate) progress: &'a SweepCount,
}

impl Sweep<'_> {
    /// The outcomes of each strategy.
    pub(crate) fn run(&self, store: &mut Store, strategies: &[Strategy]) -> Result<Vec<Outcomes>, Foul> {
        let mut boards = Vec::new();
        for board in self.boards.iter() {
            store.budget.spend(STEPS_PER_BOARD + STEPS_PER_REGION * board.len() as u64)?;
            boards.push(board);
        }
        self.progress.expect(boards.len() * strategies.len());
        let perfect = self.play_perfectly(store, &boards)?;
        let strategies: Vec<Option<&Strategy>> = strategies.iter().map(Some).collect();
        let judge = |referee: &mut Referee<'_>, index: usize| {
            let given_bound = self.bounds.as_ref().map(|bounds| &bounds[index]);
            self.judge(referee, &boards[index], &perfect[index], given_bound)
        };
        let mut outcomes = Vec::new();
        // A few strategies at a time, so that their boards' outcomes need little memory.
        let chunks_per_strategy = boards.len().div_ceil(CHUNK);
        let group_size = (CHUNKS_AT_ONCE / chunks_per_strategy).max(1);
        for group in strategies.chunks(group_size) {
            for of_each_board in self.in_parallel(store, &boards, group, judge)? {
                if let Some(merged) = of_each_board.into_iter().reduce(Outcomes::merge) {
                    outcomes.push(merged);
                }
            }
        }
        Ok(outcomes)
    }

    /// How each board ends under perfect play.
    fn play_perfectly(&self, store: &mut Store, boards: &[Members]) -> Result<Vec<Worth>, Foul> {
        let play =
            |referee: &mut Referee<'_>, index: usize| referee.perfect(&self.board(&boards[index]), self.terms.first);
        let no_strategy = [None];
        Ok(self.in_parallel(store, boards, &no_strategy, play)?.concat())
    }

    /// The positions that these members of the pool start as.
    fn board(&self, members: &[usize]) -> Board {
        members.iter().map(|&member| self.positions.roots[member]).collect()
    }

    /// For each strategy, what `visit` gives for the index of each board. A strategy of `None` is perfect play.
    /// The chunks together may spend what is left of the budget.
    fn in_parallel<T: Send>(
        &self,
        store: &mut Store,
        boards: &[Members],
        strategies: &[Option<&Strategy>],
        visit: impl Fn(&mut Referee<'_>, usize) -> Result<T, Foul> + Sync,
    ) -> Result<Vec<Vec<T>>, Foul> {
        let allowed = store.budget.remaining();
        let spent = AtomicU64::new(0);
        let play_from = |strategy: Option<&Strategy>, start: usize| {
            let chunk = start..boards.len().min(start + CHUNK);
            // Once the budget has gone the whole sweep fails, whichever chunks were left unplayed.
            let steps_left = allowed.saturating_sub(spent.load(Relaxed));
            let mut own_store = Store::with_budget(store.budget.allowance(steps_left));
            let results = self.play_chunk(&mut own_store, strategy, chunk.clone(), &visit);
            spent.fetch_add(own_store.budget.spent(), Relaxed);
            if strategy.is_some() {
                self.progress.advance(chunk.len());
            }
            results
        };
        let starts: Vec<usize> = (0..boards.len()).step_by(CHUNK).collect();
        let play_all = |&strategy: &Option<&Strategy>| parallel::map(&starts, |&start| play_from(strategy, start));
        let runs = parallel::map(strategies, play_all);
        // How far the budget was overrun depends on the threads, so only one step of that is charged.
        let one_too_many = allowed.saturating_add(1);
        store.budget.spend(spent.into_inner().min(one_too_many))?;

        let mut all = Vec::with_capacity(runs.len());
        for chunks in runs {
            let mut results = Vec::with_capacity(boards.len());
            for chunk in chunks {
                results.extend(chunk?);
            }
            all.push(results);
        }
        Ok(all)
    }

    /// What `visit` gives for each index of one chunk, in a store that is the chunk's own.
    fn play_chunk<T>(
        &self,
        store: &mut Store,
        strategy: Option<&Strategy>,
        chunk: Range<usize>,
        visit: impl Fn(&mut Referee<'_>, usize) -> Result<T, Foul>,
    ) -> Result<Vec<T>, Foul> {
        let games = self.positions.copy_to(store)?;
        let mut referee = Referee::new(store, self.positions, &games, strategy, self.terms);
        chunk.map(|index| visit(&mut referee, index)).collect()
    }

    /// How the referee's strategy does on one board, which ends at `perfect` under perfect play.
    fn judge(
        &self,
        referee: &mut Referee<'_>,
        members: &[usize],
        perfect: &Worth,
        given_bound: Option<&Number>,
    ) -> Result<Outcomes, Foul> {
        let board = self.board(members);
        let follower = self.terms.side;
        let best = referee.result(&board, Ties::Best)?;
        let worst = referee.result(&board, Ties::Worst)?;
        let ties_matter = best.points != worst.points || best.winner() != worst.winner();
        let result = match self.terms.ties {
            Ties::Best => best,
            Ties::Worst => worst,
            Ties::First if ties_matter => referee.result(&board, Ties::First)?,
            // The best and the worst way to break ties end alike, so the board need not be played a third time.
            Ties::First => worst,
        };
        let loss = follower.gain(&(&perfect.points - &result.points));
        let sum_of_means = self.positions.sum_of_means(&board);
        let shortfall = follower.gain(&(&sum_of_means - &result.points));
        let largest_stake = self.positions.largest_stake(&board);
        let allowed_loss = given_bound.unwrap_or(largest_stake);
        // There is a winner only when the last move is a goal. Otherwise both are `None`, and this is false.
        let throws_away_a_win = result.winner() != perfect.winner() && result.winner() != Some(follower);
        Ok(Outcomes {
            boards: 1,
            exact: usize::from(!loss.is_positive() && !throws_away_a_win),
            shortfalls_over_stake: usize::from(shortfall > *largest_stake),
            losses_over_bound: usize::from(loss > *allowed_loss),
            tied: usize::from(ties_matter),
            worst_board: members.to_vec(),
            worst_loss: loss.clone(),
            total_loss: loss,
            worst_shortfall: shortfall,
        })
    }
}
