//! A board's stop by minimax over its regions, without forming their sum.
//!
//! Null-window alpha-beta, with a transposition table on the multiset of regions. With L and R the
//! regions' walls and Left to move, at every tax t ≥ 0:
//!
//! ΣRᵢ(t) + max(Lᵢ(t) − Rᵢ(t))  ≤  score  ≤  ΣLᵢ(t) + t

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::table::{Board, MAX_TAXES, PositionId, Table};
use crate::solver::{Halt, Number, Player, Sides, Store};

/// What is known of a score, from the mover's point of view.
#[derive(Clone, Copy)]
struct Window {
    least: i32,
    most: i32,
}

pub(super) struct Search<'a> {
    store: &'a mut Store,
    table: Table,
    known: Sides<FxHashMap<Box<[PositionId]>, Window>>,
    /// For each two moves, whether the second dominates the first, once that has been asked.
    dominance: Vec<Option<bool>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(store: &'a mut Store, table: Table) -> Result<Self, Halt> {
        let pairs = table.moves.len().pow(2);
        store.budget.spend(pairs as u64 / 8)?;
        Ok(Self { store, table, known: Sides::default(), dominance: vec![None; pairs] })
    }

    pub(super) fn score(mut self, first: Player) -> Result<Number, Halt> {
        let mut board = Board::new();
        let cancelled: i32 = self.table.board.iter().map(|&region| self.table.place(&mut board, region)).sum();
        let mut window = self.bounds(&board, first);
        while window.least < window.most {
            let target = window.least + (window.most - window.least + 1) / 2;
            window = self.test(&board, first, target)?;
        }
        let units = i64::from(cancelled + seen_by(first, window.least));
        Ok(&self.table.banked + &(&self.table.unit * &units.into()))
    }

    /// Narrows the board's window until it lies wholly at or above `target`, or wholly below.
    fn test(&mut self, board: &[PositionId], mover: Player, target: i32) -> Result<Window, Halt> {
        self.store.budget.spend(8 + board.len() as u64 / 4)?;
        let known = self.known[mover].get(board).copied();
        let mut window = match known {
            Some(window) => window,
            None => {
                self.store.budget.spend(((board.len() + 4) * self.table.taxes.len() / 64) as u64)?;
                self.bounds(board, mover)
            }
        };
        if window.least >= target || window.most < target {
            return Ok(window);
        }
        let mut best = i32::MIN;
        let mut tried = SmallVec::<[usize; 16]>::new();
        'regions: for (place, &position) in board.iter().enumerate() {
            for id in self.table.positions[usize::from(position)].moves[mover].clone() {
                if self.is_dominated(mover, id, &tried)? {
                    continue;
                }
                tried.push(id);
                let step = self.table.moves[id];
                let mut next = Board::from_slice(board);
                next.remove(place);
                let gain = step.gain + step.to.map_or(0, |to| seen_by(mover, self.table.place(&mut next, to)));
                let reply = self.test(&next, mover.opponent(), gain - target + 1)?;
                window.least = window.least.max(gain - reply.most);
                best = best.max(gain - reply.least);
                if window.least >= target {
                    break 'regions;
                }
            }
        }
        if window.least < target {
            window.most = window.most.min(best);
        }
        if known.is_none() {
            self.store.budget.keep(48 + 2 * board.len())?;
        }
        self.known[mover].insert(board.into(), window);
        Ok(window)
    }

    /// Whether a move already tried has an incentive at least as large, and so does at least as well.
    fn is_dominated(&mut self, mover: Player, candidate: usize, tried: &[usize]) -> Result<bool, Halt> {
        for &rival in tried {
            self.store.budget.spend(1)?;
            let cell = candidate * self.table.moves.len() + rival;
            if self.dominance[cell].is_none() {
                let [better, worse] = [rival, candidate].map(|id| self.table.moves[id]);
                let better = self.store.subtract(better.option, better.from)?;
                let worse = self.store.subtract(worse.option, worse.from)?;
                self.dominance[cell] = Some(self.store.at_least_as_good(mover, better, worse)?);
            }
            if self.dominance[cell] == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The thermographic bounds. The table has checked that no total can overflow.
    fn bounds(&self, board: &[PositionId], mover: Player) -> Window {
        let (mut own, mut other, mut widest) = ([0i32; MAX_TAXES], [0i32; MAX_TAXES], [0i32; MAX_TAXES]);
        let (mut masts, mut height) = (0, 0);
        for position in board.iter().map(|&position| &self.table.positions[usize::from(position)]) {
            let (near, far) = (&position.walls[mover], &position.walls[mover.opponent()]);
            (masts, height) = (masts + position.mast, height.max(near.len()));
            for (((own, other), widest), (&near, &far)) in
                own.iter_mut().zip(&mut other).zip(&mut widest).zip(near.iter().zip(far))
            {
                // Wrapping operations only so that the loop vectorises.
                (*own, *other) = (own.wrapping_add(near), other.wrapping_add(far));
                *widest = (*widest).max(near.wrapping_sub(far).wrapping_abs());
            }
        }
        // Above the first tax at which every wall is its mast, neither bound improves.
        let (mut least, mut most) = (i32::MIN, i32::MAX);
        for (row, &tax) in self.table.taxes.iter().enumerate().take(height + 1) {
            (least, most) =
                (least.max(seen_by(mover, other[row]) + widest[row]), most.min(seen_by(mover, own[row]) + tax));
        }
        Window { least: least + seen_by(mover, masts), most: most + seen_by(mover, masts) }
    }
}

fn seen_by(player: Player, score: i32) -> i32 {
    if player == Player::Left { score } else { -score }
}
