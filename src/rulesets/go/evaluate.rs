//! Bounds on the value of each position in a graph with cycles.
//!
//! Give every position a value that is better for one player than any score, and recompute each as
//! {Black's options | White's options} until nothing changes. That is its value if every repetition
//! goes that player's way. Where the two players' values are equal, no repetition matters.
//! Cutting a line at its first repetition would instead report kos that are not there.

use std::collections::VecDeque;

use super::graph::{Graph, Id, Move};
use crate::solver::{Game, Halt, Options, Player, Sides, Store};

/// A loop that gains a prisoner each time round takes a round for each point of the possible scores.
const ROUNDS_PER_POINT: usize = 12;

pub(super) struct Bounds<'g> {
    graph: &'g Graph,
    /// For each position, the most that each player could hope for.
    pub(super) hopes: Sides<Vec<Game>>,
    /// Whether every loop came to rest. If not the bounds still hold, and may be too wide.
    pub(super) is_settled: bool,
}

impl<'g> Bounds<'g> {
    pub(super) fn new(store: &mut Store, graph: &'g Graph) -> Result<Self, Halt> {
        let count = graph.moves.len();
        let mut bounds = Self { graph, hopes: Sides::each(|_| vec![Game::ZERO; count]), is_settled: true };
        let mut changed_at = Sides::each(|_| vec![0; count]);
        for members in graph.loops() {
            match members[..] {
                [id] if graph.successors(id).all(|next| bounds.is_exact(next)) => {
                    let game = bounds.recomputed(store, id, Player::Left)?;
                    Player::BOTH.into_iter().for_each(|player| bounds.hopes[player][id as usize] = game);
                }
                [id] => Player::BOTH.into_iter().try_for_each(|player| {
                    bounds.recomputed(store, id, player).map(|game| bounds.hopes[player][id as usize] = game)
                })?,
                _ => Player::BOTH
                    .into_iter()
                    .try_for_each(|player| bounds.iterate(store, &members, player, &mut changed_at[player]))?,
            }
        }
        Ok(bounds)
    }

    pub(super) fn is_exact(&self, id: Id) -> bool {
        self.hopes.left[id as usize] == self.hopes.right[id as usize]
    }

    /// What a move leads to, if repetitions go the way of `favoured`.
    pub(super) fn after(&self, store: &mut Store, step: &Move, favoured: Player) -> Result<Game, Halt> {
        let points = store.integer(step.points);
        step.parts.iter().try_fold(points, |sum, &part| store.add(sum, self.hopes[favoured][part as usize]))
    }

    fn recomputed(&self, store: &mut Store, id: Id, favoured: Player) -> Result<Game, Halt> {
        let options = Sides::try_each(|player| {
            self.graph.moves[id as usize][player]
                .iter()
                .map(|step| self.after(store, step, favoured))
                .collect::<Result<Options, _>>()
        })?;
        store.game(options)
    }

    /// `changed_at` is a clock reading for each position. One is recomputed only if a successor has changed since its last turn.
    fn iterate(
        &mut self,
        store: &mut Store,
        members: &[Id],
        favoured: Player,
        changed_at: &mut [usize],
    ) -> Result<(), Halt> {
        let size = self.graph.sizes[members[0] as usize];
        // A point is worth at most two: itself, and a prisoner on it.
        let beyond = favoured.sign() as i16 * (2 * size as i16 + 1);
        let (start, nearly) = (store.integer(beyond), favoured.gain(&i64::from(beyond).into()));
        members.iter().for_each(|&id| self.hopes[favoured][id as usize] = start);
        let (mut clock, mut is_moving) = (0, true);
        for round in 0..ROUNDS_PER_POINT * size {
            is_moving = false;
            for &id in members {
                clock += 1;
                store.budget.spend(8)?;
                if round > 0 && !self.graph.successors(id).any(|next| changed_at[next as usize] + members.len() > clock)
                {
                    continue;
                }
                let game = self.recomputed(store, id, favoured)?;
                // Nothing past the start is a better bound, and such values could go on changing for ever.
                let game = if favoured.gain(&store.stop(game, favoured.opponent())) >= nearly { start } else { game };
                if std::mem::replace(&mut self.hopes[favoured][id as usize], game) != game {
                    (changed_at[id as usize], is_moving) = (clock, true);
                }
            }
            if !is_moving {
                break;
            }
        }
        members.iter().for_each(|&id| changed_at[id as usize] = 0);
        self.is_settled &= !is_moving;
        Ok(())
    }

    /// The nearest capture, among positions whose value is in doubt, that can be undone at once. Failing that, any capture there.
    pub(super) fn ko_point(&self) -> Option<u8> {
        let (mut pending, mut seen, mut any) = (VecDeque::from([0]), vec![false; self.graph.moves.len()], None);
        while let Some(id) = pending.pop_front() {
            for step in self.graph.all_moves(id) {
                for &next in step.parts.iter().filter(|&&next| !self.is_exact(next)) {
                    if step.prisoners > 0 && self.graph.successors(next).any(|back| back == id) {
                        return Some(step.point);
                    }
                    any = any.or((step.prisoners > 0).then_some(step.point));
                    pending.extend((!std::mem::replace(&mut seen[next as usize], true)).then_some(next));
                }
            }
        }
        any
    }
}
