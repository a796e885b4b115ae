//! The walls of every position in a graph with loops, straight from the definition.
//!
//! The ban on retaking a ko leaves only loops of more than two moves. The walls in such a loop are computed from one
//! another again and again: once starting from walls that are too bad for Left, and once from walls that are too bad
//! for Right. The two results are bounds, and mostly they meet.
//!
//! A `Convention` is the rule for ko captures: it makes one player the komaster, or bars one from making any.

use rustc_hash::FxHashMap;

use super::bracket::{Bracket, Obstacle};
use super::join::base_tax;
use super::loopy::{Convention, Loopy, Place, Target};
use super::wall_table::{WallId, WallTable};
use crate::graph::{Detail, Graph, Id, Move, Moves, Ruleset, explore};
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store};

/// The gap between two bounds may halve in every round and never close, so the rounds of a loop are limited.
/// The limit is this number times a bound on the size of the scores, and is at most `MOST_ROUNDS`.
const ROUNDS_PER_POINT: usize = 4;
const MOST_ROUNDS: usize = 1_000;
const STEPS_PER_MOVE: u64 = 12;
const STEPS_PER_VISIT: u64 = 2;
const BYTES_PER_MOVE: usize = 24;

/// A position, with any ban that holds in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// No loop matters any more.
    Short(Game),
    /// A loop may still matter. `retake` is where the koloser may not go, just after the komaster's ko capture.
    Open { place: Place, retake: Option<Place> },
}

/// A game with loops, under one rule for ko captures, as the explorer reads it.
struct WithBans<'a> {
    game: &'a dyn Loopy,
    convention: Convention,
}

impl Ruleset for WithBans<'_> {
    type Position = State;
    /// The points that the move scores for Left.
    type Label = i16;
    type Host = Store;
    type Error = Halt;

    fn moves(&self, store: &mut Store, state: &State, player: Player) -> Moves<Self> {
        let &State::Open { place: from, retake } = state else { return Ok(Vec::new()) };
        let is_komaster = self.convention == Convention::Komaster(player);
        let mut moves = Vec::new();
        for step in self.game.moves(store, from, player)? {
            match step.to {
                Target::Short(game) => moves.push(move_scoring(0, State::Short(game))),
                Target::Open { place, points } => {
                    let is_banned = !is_komaster && retake == Some(place);
                    let is_barred = step.is_ko_capture && self.convention == Convention::Barred(player);
                    if is_banned || is_barred {
                        continue;
                    }
                    let next_retake = (step.is_ko_capture && is_komaster).then_some(from);
                    moves.push(move_scoring(points, State::Open { place, retake: next_retake }));
                }
            }
        }
        store.budget.keep(BYTES_PER_MOVE * moves.len())?;
        Ok(moves)
    }
}

/// The points go in the move's label, where the explorer leaves them alone. [`OneBound::scaffold`] adds them in.
fn move_scoring(points: i16, to: State) -> Move<State, i16> {
    Move { label: points, points: 0, to }
}

/// What one player is sure of in one state: lower bounds for Left, and upper ones for Right. Each pair is indexed by
/// who moves first.
#[derive(Clone, Copy)]
struct Secured {
    walls: Sides<WallId>,
    scaffolds: Sides<WallId>,
}

/// The results so far for one game.
#[derive(Default)]
pub(crate) struct Iteration {
    /// The walls that the `WallId`s stand for.
    table: WallTable,
    /// What each player is sure of.
    known: FxHashMap<(Place, Convention), Sides<Secured>>,
}

impl Iteration {
    /// A lower and an upper bound on each wall of a place.
    pub(crate) fn walls(
        &mut self,
        store: &mut Store,
        game: &dyn Loopy,
        place: Place,
        convention: Convention,
    ) -> Result<Bracket, Halt> {
        if !self.known.contains_key(&(place, convention)) {
            self.solve(store, game, place, convention)?;
        }
        // Left is sure of the lower bounds, and Right of the upper ones.
        let Sides { left: lower, right: upper } = self.known[&(place, convention)];
        // The bracket also needs each player's *reach*, the most that the player could get by moving, in order to bound
        // the temperature. That is the upper bound on Left's scaffold, and the lower bound on Right's.
        let reach = Sides::new(upper.scaffolds.left, lower.scaffolds.right);
        let look_up = |ids: Sides<WallId>| Sides::new(self.table.wall(ids.left), self.table.wall(ids.right));
        Ok(Bracket {
            secured: Sides::new(look_up(lower.walls), look_up(upper.walls)),
            reach: look_up(reach),
            // The obstacle matters only if the bounds differ.
            obstacle: Obstacle::LongLoop,
        })
    }

    /// Finds the walls of every position that can be reached from a place.
    fn solve(&mut self, store: &mut Store, game: &dyn Loopy, place: Place, convention: Convention) -> Result<(), Halt> {
        let start = State::Open { place, retake: None };
        let graph = explore(&WithBans { game, convention }, store, [start], Detail::Moves)?;
        let beyond_any_score = game.beyond();
        // The worst for a player is that the opponent gains more than any score, at every tax.
        let worst = Sides::try_each(|player| self.table.vertical(store, player.opponent().gain(&beyond_any_score)))?;
        let rounds = rounds_for(&beyond_any_score);
        let results = Sides::try_each(|player| {
            let no_bound = Sides::each(|_| worst[player]);
            let secured = vec![Secured { walls: no_bound, scaffolds: no_bound }; graph.nodes.len()];
            let bound = OneBound { store, table: &mut self.table, graph: &graph, convention, player, worst, secured };
            bound.run(rounds)
        })?;
        for (id, node) in graph.nodes.iter().enumerate() {
            if let State::Open { place: reached, retake: None } = node.position {
                self.known.entry((reached, convention)).or_insert(Sides::each(|player| results[player][id]));
            }
        }
        Ok(())
    }
}

/// How often a loop is gone round, in a game whose scores are all smaller than `beyond`.
fn rounds_for(beyond: &Number) -> usize {
    let Some(points) = beyond.to_i64().and_then(|points| usize::try_from(points).ok()) else { return MOST_ROUNDS };
    points.saturating_mul(ROUNDS_PER_POINT).min(MOST_ROUNDS)
}

/// The iteration that finds what one player is sure of. It starts from the worst for that player.
struct OneBound<'a> {
    store: &'a mut Store,
    table: &'a mut WallTable,
    graph: &'a Graph<State, i16>,
    convention: Convention,
    player: Player,
    /// For each player, a wall that is worse than any score.
    worst: Sides<WallId>,
    /// For each node of the graph.
    secured: Vec<Secured>,
}

impl OneBound<'_> {
    /// Each loop is iterated after all that it leads to, until it comes to rest or has had its rounds.
    fn run(mut self, rounds: usize) -> Result<Vec<Secured>, Halt> {
        let graph = self.graph;
        // For each state of the loop in hand, the last round in which its walls changed.
        let mut changed_in_round = vec![0; graph.nodes.len()];
        for component in &graph.components {
            let rounds = if graph.is_loop(component) { rounds } else { 1 };
            for round in 1..=rounds {
                let has_changed = self.go_round(component, round, &mut changed_in_round)?;
                if !has_changed {
                    break;
                }
            }
            // The next loop counts its rounds afresh, and must not take these for recent changes.
            for &id in component {
                changed_in_round[id as usize] = 0;
            }
        }
        Ok(self.secured)
    }

    /// Recomputes the states of one loop, and says whether any changed. After the first round, a state is skipped
    /// unless one of its options has changed in this round or the previous one.
    fn go_round(&mut self, component: &[Id], round: usize, changed_in_round: &mut [usize]) -> Result<bool, Halt> {
        let mut has_changed = false;
        for &id in component {
            self.store.budget.spend(STEPS_PER_VISIT)?;
            let previous_round = round - 1;
            let is_stale = self.graph[id].successors().any(|next| changed_in_round[next as usize] >= previous_round);
            if (round == 1 || is_stale) && self.improve(id)? {
                changed_in_round[id as usize] = round;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    /// Recomputes a state's walls, and says whether they have changed.
    fn improve(&mut self, id: Id) -> Result<bool, Halt> {
        let node = &self.graph[id];
        let before = self.secured[id as usize].walls;
        let walls = match node.position {
            State::Short(game) => {
                // A short game's walls start at a tax of −1. The table keeps only the part from `base_tax`, −1/2, up.
                let walls = self.store.thermograph(game, Floor::MinusOne)?.walls;
                Sides::try_each(|first| self.table.intern(self.store, walls[first].above(&base_tax())))?
            }
            State::Open { retake, .. } => {
                let must_play_on = match self.convention {
                    // The komaster plays on after a ko capture, if there is a move to play.
                    Convention::Komaster(komaster) if retake.is_some() && !node.moves[komaster].is_empty() => {
                        Some(komaster)
                    }
                    _ => None,
                };
                self.joined(id, must_play_on)?
            }
        };
        // A bound only ever tightens, so at each tax the player keeps the better of the old wall and the new.
        let walls = Sides::try_each(|first| self.table.envelope(self.store, before[first], walls[first], self.player))?;
        self.secured[id as usize].walls = walls;
        Ok(walls != before)
    }

    /// A state's walls, from its two scaffolds. `must_play_on` is the komaster, just after a ko capture.
    fn joined(&mut self, id: Id, must_play_on: Option<Player>) -> Result<Sides<WallId>, Halt> {
        let scaffolds = Sides::try_each(|mover| self.scaffold(id, mover))?;
        self.secured[id as usize].scaffolds = scaffolds;
        self.table.join(self.store, scaffolds, must_play_on)
    }

    /// The best that the mover gets by any move, less the tax. With no move, that is worse than any score.
    fn scaffold(&mut self, id: Id, mover: Player) -> Result<WallId, Halt> {
        let mut options = vec![self.worst[mover]];
        for edge in &self.graph[id].moves[mover] {
            self.store.budget.spend(STEPS_PER_MOVE)?;
            // A state is never split into parts, so each move leads to exactly one node.
            let next = &self.secured[edge.to.open[0] as usize];
            let points = edge.label;
            options.push(next.walls[mover.opponent()].shifted(points));
        }
        // The table takes the best of these at each tax, and charges the tax.
        self.table.scaffold(self.store, &options, mover)
    }
}
