//! Which moves on a board are worth trying, and in what order.
//!
//! A [`Table`] lists the positions and moves that can arise in the board's regions. It also has a *unit*, of which
//! every score is a whole multiple.
//!
//! A move from the game G to its option H has the *incentive* H − G. Making the move adds its incentive to the board.
//!
//! Left's move A *dominates* Left's move B if A's incentive plus half a unit is at least B's incentive. Then, on any
//! board, the score after A is at most half a unit below the score after B. Scores are whole units, so the score after
//! A is in fact no lower, and B need not be tried. For Right's moves the signs are reversed.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::table::{MoveId, PositionId, Table};
use crate::solver::{Game, Halt, Player, Store};

/// The budget is charged one step for making room for this many pairs of moves.
const PAIRS_PER_STEP: u64 = 8;

/// A move, and the place on the board of the region that it is made in.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) place: usize,
    pub(super) id: MoveId,
}

pub(super) type Candidates = SmallVec<[Candidate; 16]>;

/// For each two moves of one table, whether the first dominates the second, once that has been asked.
pub(super) struct Dominance {
    /// A square of answers, with a row for each first move and a column for each second.
    answers: Vec<Option<bool>>,
}

impl Dominance {
    pub(super) fn new(store: &mut Store, table: &Table) -> Result<Self, Halt> {
        let pairs = table.moves.len().pow(2);
        store.budget.spend(pairs as u64 / PAIRS_PER_STEP)?;
        Ok(Self { answers: vec![None; pairs] })
    }

    /// The moves that no other dominates, the most promising first. Of moves that dominate each other, one is kept.
    pub(super) fn candidates(
        &mut self,
        store: &mut Store,
        table: &Table,
        board: &[PositionId],
        mover: Player,
    ) -> Result<Candidates, Halt> {
        let mut kept = Candidates::new();
        for (place, &position) in board.iter().enumerate() {
            for id in table[position].moves[mover].clone() {
                if !self.is_dominated(store, table, mover, id, &kept)? {
                    self.drop_dominated(store, table, mover, id, &mut kept)?;
                    kept.push(Candidate { place, id });
                }
            }
        }
        // A player who moves in the hottest region gives up a move in the second hottest. So the second hottest
        // temperature serves as the tax on a move. `tax_index` is the index of that tax in the list `table.taxes`.
        let tax_index = table.tax_index_of_second_hottest(board);
        kept.sort_by_key(|candidate| Reverse(promise(table, candidate.id, mover, tax_index)));
        Ok(kept)
    }

    /// Whether any of the rivals dominates the move.
    fn is_dominated(
        &mut self,
        store: &mut Store,
        table: &Table,
        mover: Player,
        id: MoveId,
        rivals: &[Candidate],
    ) -> Result<bool, Halt> {
        for rival in rivals {
            store.budget.spend(1)?;
            if self.dominates(store, table, mover, rival.id, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Removes the candidates that a move dominates.
    fn drop_dominated(
        &mut self,
        store: &mut Store,
        table: &Table,
        mover: Player,
        id: MoveId,
        candidates: &mut Candidates,
    ) -> Result<(), Halt> {
        for index in (0..candidates.len()).rev() {
            if self.dominates(store, table, mover, id, candidates[index].id)? {
                candidates.remove(index);
            }
        }
        Ok(())
    }

    #[inline]
    fn dominates(
        &mut self,
        store: &mut Store,
        table: &Table,
        mover: Player,
        better: MoveId,
        worse: MoveId,
    ) -> Result<bool, Halt> {
        let answer = &mut self.answers[better * table.moves.len() + worse];
        match *answer {
            Some(known) => Ok(known),
            None => Ok(*answer.insert(scores_as_much(store, table, mover, better, worse)?)),
        }
    }
}

/// Whether `better` dominates `worse`, worked out from their incentives.
///
/// The half unit lets more moves be dropped: without it, an infinitesimal could make two incentives incomparable.
#[cold]
fn scores_as_much(
    store: &mut Store,
    table: &Table,
    mover: Player,
    better: MoveId,
    worse: MoveId,
) -> Result<bool, Halt> {
    let head_start = store.dyadic(&mover.gain(&table.unit.half()))?;
    let better_incentive = incentive(store, table, better)?;
    let with_head_start = store.add(better_incentive, head_start)?;
    let worse_incentive = incentive(store, table, worse)?;
    store.at_least_as_good(mover, with_head_start, worse_incentive)
}

fn incentive(store: &mut Store, table: &Table, id: MoveId) -> Result<Game, Halt> {
    let the_move = table.moves[id];
    let (game_before, game_after) = (the_move.from, the_move.option);
    store.subtract(game_after, game_before)
}

/// What a move gains, less what the opponent wins back by answering it, at the tax `table.taxes[tax_index]`.
/// It is in units, and more is better for the mover.
fn promise(table: &Table, id: MoveId, mover: Player, tax_index: usize) -> i32 {
    let the_move = table.moves[id];
    // The gain is how far the move shifts the region's mean in the mover's favour.
    let gain = the_move.gain;
    // `to` is the option as a position of the table. It is `None` if the option is a number, or a number plus an
    // infinitesimal, in which the opponent can win nothing back.
    let Some(position_after) = the_move.to else { return gain };
    // The table measures a player's wall from the position's mean, and in that player's favour.
    let won_back = table[position_after].wall(mover.opponent(), tax_index);
    gain - won_back
}
