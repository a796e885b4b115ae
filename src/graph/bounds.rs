//! Bounds on the value of each position in a graph with loops.
//!
//! Give every position a value that is better for one player than any score, and recompute each as
//! {Left's options | Right's options} until nothing changes. That is its value if every repetition
//! goes that player's way. Where the two players' values are equal, no repetition matters.
//!
//! It would be simpler to give up as soon as play repeats a position. But that would report a ko even where no player
//! gains by repeating.
//!
//! A position is *open* if it is a node of the graph. Every other position is already known to be a short game.

use super::nodes::{Found, Graph, Id, Node, Sum};
use crate::solver::{Game, Halt, Number, Options, Player, Sides, Store};

/// The cost of visiting one node of a loop once.
const STEPS_PER_VISIT: u64 = 8;

/// The limits that apply while the values on one loop are recomputed.
pub(crate) struct Reach {
    /// An integer that is larger than any score on the loop, for either player.
    pub(crate) beyond: Number,
    /// The most times that each position is recomputed.
    pub(crate) rounds: usize,
}

impl Reach {
    /// Whether the stop is better for the player than any score that can really arise.
    fn is_beyond_scores(&self, player: Player, stop: &Number) -> bool {
        player.gain(stop) >= self.beyond
    }
}

pub(crate) struct ValueBounds {
    /// For each player, the value of each node if every repetition goes that player's way.
    favouring: Sides<Vec<Game>>,
}

impl ValueBounds {
    pub(crate) fn new<P, L>(store: &mut Store, graph: &Graph<P, L>, reach: impl Fn(&P) -> Reach) -> Result<Self, Halt> {
        let count = graph.nodes.len();
        let mut bounds = Self { favouring: Sides::each(|_| vec![Game::ZERO; count]) };
        let mut changed_at = vec![0; count];
        // A *component* is a loop, with all the nodes that can reach one another, or else a single node on no loop.
        // Each is listed after the components that its moves lead to, so their values are ready.
        for component in &graph.components {
            if graph.is_loop(component) {
                let reach = reach(&graph[component[0]].position);
                for favoured in Player::BOTH {
                    bounds.iterate(store, graph, component, favoured, &reach, &mut changed_at)?;
                }
            } else {
                bounds.compute_once(store, graph, component[0])?;
            }
        }
        Ok(bounds)
    }

    /// The node's value, if no repetition matters to it.
    pub(crate) fn exact(&self, id: Id) -> Option<Game> {
        let values = self.both(Found::Open(id));
        (values.left == values.right).then_some(values.left)
    }

    /// A position's value if repetitions go each player's way.
    pub(crate) fn both(&self, position: Found) -> Sides<Game> {
        match position {
            Found::Short(game) => Sides::new(game, game),
            Found::Open(id) => Sides::each(|favoured| self.favouring[favoured][id as usize]),
        }
    }

    /// The value of a sum, if repetitions go the way of `favoured`.
    pub(crate) fn of(&self, store: &mut Store, sum: &Sum, favoured: Player) -> Result<Game, Halt> {
        let mut total = sum.short;
        for &part in &sum.open {
            total = store.add(total, self.favouring[favoured][part as usize])?;
        }
        Ok(total)
    }

    /// For a node that is on no loop.
    fn compute_once<P, L>(&mut self, store: &mut Store, graph: &Graph<P, L>, id: Id) -> Result<(), Halt> {
        let node = &graph[id];
        let upper = self.recomputed(store, node, Player::Left)?;
        let is_exact = node.successors().all(|next| self.exact(next).is_some());
        let lower = if is_exact { upper } else { self.recomputed(store, node, Player::Right)? };
        self.favouring.left[id as usize] = upper;
        self.favouring.right[id as usize] = lower;
        Ok(())
    }

    /// {Left's options | Right's options}, from the values that the node's successors have so far.
    fn recomputed<P, L>(&self, store: &mut Store, node: &Node<P, L>, favoured: Player) -> Result<Game, Halt> {
        let mut options = Sides::<Options>::default();
        for player in Player::BOTH {
            for edge in &node.moves[player] {
                options[player].push(self.of(store, &edge.to, favoured)?);
            }
        }
        store.game(options)
    }

    /// Finds one bound for each node of a loop: the upper if `favoured` is Left, and the lower if it is Right.
    /// The nodes are recomputed in turn, round after round, until none changes. If the rounds run out first, the
    /// bounds may be too wide.
    ///
    /// A node is skipped if no successor has changed since the node's last visit. A clock counts the visits, and
    /// `changed_at` holds the time of each node's last change. All loops share that list to save allocating it, so it
    /// is all zeros before and after each call.
    fn iterate<P, L>(
        &mut self,
        store: &mut Store,
        graph: &Graph<P, L>,
        members: &[Id],
        favoured: Player,
        reach: &Reach,
        changed_at: &mut [usize],
    ) -> Result<(), Halt> {
        let opponent = favoured.opponent();
        let start = store.dyadic(&favoured.gain(&reach.beyond))?;
        for &id in members {
            self.favouring[favoured][id as usize] = start;
        }
        let mut clock: usize = 0;
        for round in 0..reach.rounds {
            let mut is_moving = false;
            for &id in members {
                clock += 1;
                store.budget.spend(STEPS_PER_VISIT)?;
                // This node's last visit was one round ago, and a round has one visit for each member.
                let last_visit = clock.saturating_sub(members.len());
                let has_changed = |next: Id| changed_at[next as usize] >= last_visit;
                if round > 0 && !graph[id].successors().any(has_changed) {
                    continue;
                }
                let mut game = self.recomputed(store, &graph[id], favoured)?;
                // Suppose that the favoured player gets more than any real score, even when the opponent moves first.
                // Then the value is no more use as a bound than `start`, and might never settle.
                let is_too_good_for_favoured = reach.is_beyond_scores(favoured, &store.stop(game, opponent));
                if is_too_good_for_favoured {
                    game = start;
                }
                if game == self.favouring[favoured][id as usize] {
                    continue;
                }
                // Say that Left is favoured, so this is the upper bound. If Right can repeat the loop for a profit, the
                // upper bound falls in every round. It could fall to −`beyond`, where the lower bound starts. The two
                // bounds would then be equal, and pass for an exact value. To prevent that, the old value is kept.
                let is_too_good_for_opponent = reach.is_beyond_scores(opponent, &store.stop(game, opponent));
                if is_too_good_for_opponent {
                    continue;
                }
                self.favouring[favoured][id as usize] = game;
                changed_at[id as usize] = clock;
                is_moving = true;
            }
            if !is_moving {
                break;
            }
        }
        for &id in members {
            changed_at[id as usize] = 0;
        }
        Ok(())
    }
}
