//! The value of a Hackenbush drawing. Trees and all-green parts have formulas, and only the rest is played out.
//!
//! A drawing is a graph that stands on the ground. A move cuts one edge, and whatever is no longer joined to the ground
//! falls away. An edge with an owner may be cut only by that player.
//!
//! An edge that either player may cut is *green*. A *root* is an edge that touches the ground.
//! A *loop* is an edge with both ends at the same vertex. A *circuit* is a path of edges that returns to its start.
//!
//! Throughout, `edges` lists the whole drawing, and a `set` picks out some of its edges by their indices, in rising
//! order. A vertex is known by a number too.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{KnownValues, Move, Moves, Part, Ruleset, value_of};
use crate::rulesets::{Edge, GROUND};
use crate::solver::{Game, Halt, Leaf, Player, Store};

const STEPS_PER_EDGE: u64 = 40;

/// The part of `set` that can be reached from the vertex `from`, without going on through the vertex `barrier`.
fn reached(edges: &[Edge], from: usize, barrier: Option<usize>, set: &[usize]) -> Vec<usize> {
    let mut edges_at = FxHashMap::<usize, Vec<usize>>::default();
    for &edge in set {
        for end in edges[edge].ends {
            edges_at.entry(end).or_default().push(edge);
        }
    }
    let mut found = Vec::new();
    let mut pending = vec![from];
    while let Some(vertex) = pending.pop() {
        if Some(vertex) == barrier {
            continue;
        }
        for edge in edges_at.remove(&vertex).unwrap_or_default() {
            found.push(edge);
            pending.extend(edges[edge].ends);
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The part of `set` that can be reached from `vertex`.
pub(super) fn joined_to(edges: &[Edge], vertex: usize, set: &[usize]) -> Vec<usize> {
    reached(edges, vertex, None, set)
}

fn without(set: &[usize], edge: usize) -> Vec<usize> {
    set.iter().copied().filter(|&other| other != edge).collect()
}

/// What still stands after each cut that the player may make.
pub(super) fn remains(
    store: &mut Store,
    edges: &[Edge],
    set: &[usize],
    player: Player,
) -> Result<Vec<Vec<usize>>, Halt> {
    Plants { edges, ground: GROUND }.remains(store, set, player)
}

/// The value of a set of edges, all of which are joined to the vertex that serves as their ground.
pub(super) fn standing_on(store: &mut Store, edges: &[Edge], ground: usize, set: &[usize]) -> Result<Game, Halt> {
    let plants = Plants { edges, ground };
    let garden = store.deeper(|store| plants.garden(store, set))?;
    if garden.tangled.is_empty() {
        return Ok(garden.known);
    }
    value_of(&plants, store, &mut KnownValues::default(), garden)
}

/// A *plant* is a largest set of edges that are joined other than through the ground. A drawing is the sum of its plants.
struct Plants<'a> {
    edges: &'a [Edge],
    ground: usize,
}

/// A drawing as a sum of plants.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Garden {
    /// The sum of the plants that have a formula.
    known: Game,
    /// The other plants, which must be played out.
    tangled: Vec<Vec<usize>>,
}

impl Plants<'_> {
    /// What still stands after each cut that the player may make.
    fn remains(&self, store: &mut Store, set: &[usize], player: Player) -> Result<Vec<Vec<usize>>, Halt> {
        let mut sets = Vec::new();
        for &cut in set.iter().filter(|&&edge| self.edges[edge].owner != Some(player.opponent())) {
            store.budget.spend(STEPS_PER_EDGE * set.len() as u64)?;
            sets.push(joined_to(self.edges, self.ground, &without(set, cut)));
        }
        Ok(sets)
    }

    fn is_root(&self, edge: usize) -> bool {
        self.edges[edge].ends.contains(&self.ground)
    }

    /// A root's upper end. For a loop, that is the ground itself.
    fn top_of(&self, root: usize) -> usize {
        let [first, second] = self.edges[root].ends;
        if first == self.ground { second } else { first }
    }

    /// Splits a set of edges into its plants.
    fn garden(&self, store: &mut Store, set: &[usize]) -> Result<Garden, Halt> {
        let mut garden = Garden { known: Game::ZERO, tangled: Vec::new() };
        let mut rest = set.to_vec();
        while let Some(&root) = rest.iter().find(|&&edge| self.is_root(edge)) {
            store.budget.spend(STEPS_PER_EDGE * rest.len() as u64)?;
            let top = self.top_of(root);
            let plant =
                if top == self.ground { vec![root] } else { reached(self.edges, top, Some(self.ground), &rest) };
            rest.retain(|edge| plant.binary_search(edge).is_err());
            match self.by_formula(store, root, &plant)? {
                Some(value) => garden.known = store.add(garden.known, value)?,
                None => garden.tangled.push(plant),
            }
        }
        Ok(garden)
    }

    /// The value of a plant that has a single root, or that is all green.
    fn by_formula(&self, store: &mut Store, root: usize, plant: &[usize]) -> Result<Option<Game>, Halt> {
        let above = without(plant, root);
        if !above.iter().any(|&edge| self.is_root(edge)) {
            // The only root is a trunk, and the branches on it matter only by their value (the *colon principle*).
            let branches = standing_on(store, self.edges, self.top_of(root), &above)?;
            // Alone, an edge is worth one spare move to its owner. A green edge is a heap of one counter, which is ∗.
            let trunk = match self.edges[root].owner {
                Some(Player::Left) => Game::integer(1),
                Some(Player::Right) => Game::integer(-1),
                None => store.infinitesimal(Leaf::nimber(1u8))?,
            };
            // In an *ordinal sum* a player moves in either game, but a move in the trunk also removes the branches.
            return store.ordinal_sum(trunk, branches).map(Some);
        }
        if plant.iter().all(|&edge| self.edges[edge].owner.is_none()) {
            return self.fused(store, plant).map(Some);
        }
        Ok(None)
    }

    /// The fusion principle: in an all-green drawing, the vertices of a circuit may be made into one. Each edge of the
    /// circuit becomes a loop, which is worth ∗, and every other edge still carries its branches.
    fn fused(&self, store: &mut Store, plant: &[usize]) -> Result<Game, Halt> {
        let mut on_circuits = Vec::new();
        for &edge in plant {
            store.budget.spend(STEPS_PER_EDGE * plant.len() as u64)?;
            let [first, second] = self.edges[edge].ends;
            // An edge is on a circuit if its ends are still joined without it.
            let way_round = joined_to(self.edges, first, &without(plant, edge));
            if way_round.iter().any(|&other| self.edges[other].ends.contains(&second)) {
                on_circuits.push(edge);
            }
        }
        // The plant has two roots or more, so some circuit passes through the ground. The vertices of such circuits sink
        // into the ground, and their edges become loops there.
        let at_ground = joined_to(self.edges, self.ground, &on_circuits);
        let sunk: FxHashSet<usize> = at_ground.iter().flat_map(|&edge| self.edges[edge].ends).collect();
        let mut fused_edges = self.edges.to_vec();
        for end in fused_edges.iter_mut().flat_map(|edge| &mut edge.ends) {
            if sunk.contains(end) {
                *end = self.ground;
            }
        }
        // Each loop is now a plant of its own, so the plants that are left to value are smaller than this one.
        standing_on(store, &fused_edges, self.ground, plant)
    }
}

impl Ruleset for Plants<'_> {
    type Position = Garden;
    type Label = ();
    type Host = Store;
    type Error = Halt;

    /// The explorer asks only about parts, which are single plants.
    fn moves(&self, store: &mut Store, part: &Garden, player: Player) -> Moves<Self> {
        let mut moves = Vec::new();
        for set in self.remains(store, &part.tangled[0], player)? {
            moves.push(Move::to(self.garden(store, &set)?));
        }
        Ok(moves)
    }

    fn parts(&self, garden: Garden) -> impl Iterator<Item = Part<Garden>> {
        let alone = |plant| Part::Open(Garden { known: Game::ZERO, tangled: vec![plant] });
        garden.tangled.into_iter().map(alone).chain([Part::Settled(garden.known)])
    }
}
