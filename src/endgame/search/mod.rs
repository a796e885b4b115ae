//! A board's score by minimax over its regions, without forming their sum.
//!
//! The *table* lists every *position* that any one region can reach, and a board is a sorted list of those positions.
//! A number is left out of both, since nobody moves in it. So is a number plus an infinitesimal, which scores the same.
//! To keep to integers, the table counts in *units*. A unit is a point, or a fraction of a point such as 1/8.
//!
//! Each question is only whether the mover's score reaches a target, so one good enough move settles the question. What
//! an answer proves is remembered for the board, in whatever order its regions stand. A board's *window* is the range
//! in which its score is known to lie. Scores here are in units, are seen from the mover's side, and leave out the
//! regions' means.
//!
//! A search that grows large brings in a *cooler*. That is a second search, of the same boards with a tax on every
//! move. Its scores give bounds on the untaxed scores.

mod compile;
mod cooler;
mod moves;
mod table;
#[cfg(test)]
mod tests;
mod window;

use compile::compile;
use cooler::Cooler;
use moves::{Candidate, Dominance};
use table::{Board, PositionId, Table};
use window::Window;

use super::memo::Memo;
use crate::solver::{Game, Halt, Number, Player, Store};

/// The search recurses once for each move, so a board that can last longer is summed instead.
const MAX_MOVES_IN_A_LINE: usize = 4_000;
/// A [`Cooler`] is costly to make, so it waits until this many boards are remembered for each position in the table.
const BOARDS_PER_POSITION_BEFORE_COOLING: usize = 64;
/// A question costs this, and one more step for every few regions.
const STEPS_PER_QUESTION: u64 = 8;
const REGIONS_PER_STEP: u64 = 4;
/// What a remembered board is charged, apart from its regions.
const BYTES_PER_BOARD: usize = 48;
const BYTES_PER_REGION: usize = 2;

/// The score when `first` begins. `None` if the board is too large for a table, or its numbers are.
pub(super) fn searched_score(store: &mut Store, regions: &[Game], first: Player) -> Result<Option<Number>, Halt> {
    // The table counts in whole points if it can, and in a smaller unit if the regions' numbers need one.
    let largest_unit = Number::ONE;
    let Some(table) = compile(store, regions, &largest_unit)? else { return Ok(None) };
    let ids: Vec<PositionId> = regions.iter().filter_map(|&region| table.id_of(region)).collect();
    if table.longest_line(&ids) > MAX_MOVES_IN_A_LINE {
        return Ok(None);
    }
    Search::new(store, table)?.score(store, regions, first).map(Some)
}

struct Search {
    table: Table,
    /// Which moves need not be tried, because another gains at least as much on any board.
    dominance: Dominance,
    /// What has been proved of each board, by who is to move.
    known: Memo<PositionId, Player, Window>,
    /// `None` until the search has grown large.
    cooler: Option<Box<Cooler>>,
    /// Whether a cooler has been made, or has proved impossible to make.
    has_tried_cooling: bool,
}

impl Search {
    fn new(store: &mut Store, table: Table) -> Result<Self, Halt> {
        let dominance = Dominance::new(store, &table)?;
        Ok(Self { table, dominance, known: Memo::new(), cooler: None, has_tried_cooling: false })
    }

    /// The score in points, for Left and with the means. It halves the window of possible scores until one is left.
    fn score(&mut self, store: &mut Store, regions: &[Game], first: Player) -> Result<Number, Halt> {
        let mut board = Board::new();
        let mut means = Number::ZERO;
        for &region in regions {
            let stop = store.stop(region, Player::Left);
            let mean = if let Some(id) = self.table.id_of(region) {
                self.table.place(&mut board, id);
                // The table does not hold the region's mean, only how far the stop lies above that mean.
                // So the mean is found by taking this distance, in points, from the stop.
                let stop_above_mean = self.table.points(self.table[id].stop(Player::Left));
                &stop - &stop_above_mean
            } else {
                // The region is a number, or a number plus an infinitesimal. So its stop is its mean.
                stop
            };
            means = &means + &mean;
        }
        let mut window = Window::from_walls(store, &self.table, &board, first)?;
        while window.least < window.most {
            // The middle is rounded up, so that either answer narrows the window.
            let target = window.least + (window.most - window.least + 1) / 2;
            let found = self.test(store, &board, first, target)?;
            window = Window { least: window.least.max(found.least), most: window.most.min(found.most) };
        }
        let beyond_the_means = first.gain(&self.table.points(window.least));
        Ok(&means + &beyond_the_means)
    }

    /// Narrows the board's window until it lies wholly at or above `target`, or wholly below.
    fn test(&mut self, store: &mut Store, board: &[PositionId], mover: Player, target: i32) -> Result<Window, Halt> {
        store.budget.spend(STEPS_PER_QUESTION + board.len() as u64 / REGIONS_PER_STEP)?;
        let mut window = match self.known.get(board, mover) {
            Some(&known) => known,
            None => Window::from_walls(store, &self.table, board, mover)?,
        };
        if window.decides(target) {
            return Ok(window);
        }
        if let Some(cooler) = &mut self.cooler {
            cooler.narrow(store, board, mover, target, &mut window)?;
        }
        if !window.decides(target) {
            self.try_moves(store, board, mover, target, &mut window)?;
        }
        self.remember(store, board, mover, window)?;
        self.cool_if_large(store)?;
        Ok(window)
    }

    /// Narrows the window by trying the mover's moves, until one reaches the target.
    fn try_moves(
        &mut self,
        store: &mut Store,
        board: &[PositionId],
        mover: Player,
        target: i32,
        window: &mut Window,
    ) -> Result<(), Halt> {
        let mut most_by_any_move = i32::MIN;
        let candidates = self.dominance.candidates(store, &self.table, board, mover)?;
        for Candidate { place: index_on_board, id: move_id } in candidates {
            let step = self.table.moves[move_id];
            let mut next = Board::from_slice(board);
            next.remove(index_on_board);
            // A move that leaves only a number takes its region off the board.
            if let Some(to) = step.to {
                self.table.place(&mut next, to);
            }
            // A move's gain is how far it shifts the mean in the mover's favour. The move scores that gain less the
            // opponent's score in reply, so it fails if the reply exceeds gain − target.
            let refuting_reply = step.gain - target + 1;
            let reply = self.test(store, &next, mover.opponent(), refuting_reply)?;
            window.least = window.least.max(step.gain - reply.most);
            if window.least >= target {
                return Ok(());
            }
            most_by_any_move = most_by_any_move.max(step.gain - reply.least);
        }
        // Every move has fallen short, and the dominated ones that were left out do no better.
        window.most = window.most.min(most_by_any_move);
        Ok(())
    }

    fn remember(&mut self, store: &mut Store, board: &[PositionId], mover: Player, window: Window) -> Result<(), Halt> {
        if let Some(known) = self.known.get_mut(board, mover) {
            *known = window;
            return Ok(());
        }
        store.budget.keep(BYTES_PER_BOARD + BYTES_PER_REGION * board.len())?;
        self.known.add(board, mover, window)
    }

    /// Brings in the cooler, once the search has grown large enough.
    fn cool_if_large(&mut self, store: &mut Store) -> Result<(), Halt> {
        let is_large = self.known.len() >= BOARDS_PER_POSITION_BEFORE_COOLING * self.table.positions.len();
        if is_large && !self.has_tried_cooling {
            self.has_tried_cooling = true;
            self.cooler = Cooler::new(store, &self.table)?.map(Box::new);
        }
        Ok(())
    }
}
