//! Every position that can arise in a region, and the moves between them. It has cycles, and no values.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::life::Fight;
use super::points::{Grid, Points};
use super::region::Refusal;
use crate::solver::{Player, Sides, Store};

const MOST_POSITIONS: usize = 150_000;

pub(super) type Id = u32;

pub(super) struct Move {
    pub(super) point: u8,
    pub(super) prisoners: u8,
    /// The prisoners, and the territory that the move settles, as Black counts them.
    pub(super) points: i16,
    /// The independent positions that are left.
    pub(super) parts: SmallVec<[Id; 2]>,
}

/// Each position is connected. The first is the region as it stands.
pub(super) struct Graph {
    pub(super) moves: Vec<Sides<Vec<Move>>>,
    /// The number of points in each.
    pub(super) sizes: Vec<usize>,
}

impl Graph {
    pub(super) fn explore(store: &mut Store, grid: &Grid<1>, start: Fight<1>) -> Result<Self, Refusal> {
        let (mut found, mut ids, mut moves) = (vec![start], FxHashMap::from_iter([(start, 0)]), Vec::new());
        while let Some(&fight) = found.get(moves.len()) {
            store.budget.keep(140 + 70 * fight.empty().len())?;
            if found.len() > MOST_POSITIONS {
                return Err(Refusal::TooManyPositions(MOST_POSITIONS));
            }
            let mut play = |player: Player, point: usize| {
                let mut next = fight;
                let prisoners = next.play(grid, player, point)?.len();
                next.settle(grid, Points::default());
                let (mut points, mut parts) = (player.sign() * prisoners as i64, SmallVec::new());
                for part in grid.parts(next.points).map(|part| next.within(part)) {
                    match part.territory() {
                        Some(territory) => points += territory,
                        None => parts.push(*ids.entry(part).or_insert_with(|| {
                            found.push(part);
                            found.len() as Id - 1
                        })),
                    }
                }
                Some(Move { point: point as u8, prisoners: prisoners as u8, points: points as i16, parts })
            };
            moves.push(Sides::each(|player| fight.empty().iter().filter_map(|point| play(player, point)).collect()));
        }
        Ok(Self { moves, sizes: found.iter().map(|fight| fight.points.len()).collect() })
    }

    pub(super) fn all_moves(&self, id: Id) -> impl Iterator<Item = &Move> {
        let moves = &self.moves[id as usize];
        moves.left.iter().chain(&moves.right)
    }

    pub(super) fn successors(&self, id: Id) -> impl Iterator<Item = Id> {
        self.all_moves(id).flat_map(|step| step.parts.iter().copied())
    }

    /// The largest sets of positions that can all reach one another, each after those that it leads to.
    /// Within one, a position comes after its successors as far as that can be. This is Tarjan's algorithm.
    pub(super) fn loops(&self) -> Vec<Vec<Id>> {
        const CLOSED: usize = usize::MAX;
        let (mut lowest, mut visited) = (vec![0; self.moves.len()], 1);
        let (mut path, mut open, mut loops) = (vec![(0, 1, 0, self.successors(0))], Vec::new(), Vec::new());
        lowest[0] = 1;
        while let Some((id, order, floor, successors)) = path.last_mut() {
            let (id, order, floor) = (*id, *order, *floor);
            match successors.next() {
                Some(next) if lowest[next as usize] == 0 => {
                    visited += 1;
                    lowest[next as usize] = visited;
                    path.push((next, visited, open.len(), self.successors(next)));
                }
                Some(next) => lowest[id as usize] = lowest[id as usize].min(lowest[next as usize]),
                None => {
                    path.pop();
                    open.push(id);
                    if lowest[id as usize] == order {
                        let members = open.split_off(floor);
                        members.iter().for_each(|&member| lowest[member as usize] = CLOSED);
                        loops.push(members);
                    } else if let Some(&(parent, ..)) = path.last() {
                        lowest[parent as usize] = lowest[parent as usize].min(lowest[id as usize]);
                    }
                }
            }
        }
        loops
    }
}
