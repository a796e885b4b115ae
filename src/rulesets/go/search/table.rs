//! What has been proved about each position: true bounds on its scaffolds, and so on its walls.
//!
//! Bounds only tighten, and hold however the position was reached. A position's moves are not kept, since they are
//! seldom needed twice.
//!
//! A wall's values are scores for Black, who is Left. A player is *sure of* a wall if the true one is at least as good
//! for that player at every tax. A scaffold has the same form as a wall, and is stored as one.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::safety::{Safety, safety};
use super::state::State;
use super::units::UnitWalls;
use crate::ko::{Convention, WallId, WallTable, base_tax};
use crate::rulesets::go::points::Grid;
use crate::solver::{Halt, Number, Piece, Player, Sides, Store, Wall};

const BYTES_PER_NODE: usize = 130;

/// For each player, a wall that the player is sure of: Black's is the lower bound, and White's the upper.
pub(super) type Bounds = Sides<WallId>;

pub(super) type NodeId = u32;

/// One position under one convention for kos.
pub(super) struct Node {
    pub(super) state: State,
    /// There are two kinds. One makes a player the komaster. The other forbids a player to make any ko capture.
    pub(super) convention: Convention,
    /// `walls[first][player]` is what `player` is sure of when `first` moves first.
    pub(super) walls: Sides<Bounds>,
    /// `scaffolds[mover][player]` is what `player` is sure of when `mover` must move.
    pub(super) scaffolds: Sides<Bounds>,
    /// The search asks *questions*, each of which is whether a wall reaches a value at a tax. Black *wins* a question
    /// if the answer is yes, and White if it is no. This is each player's last winning move here, which is tried first.
    pub(super) favourite: Sides<Option<u8>>,
}

/// What a player is sure of with no search, once it is known who moves first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SafeScore {
    /// The player's own points less the opponent's.
    points: i16,
    /// Whether the opponent makes one move more than the player in filling the *neutral* points, which score nothing.
    opponent_has_extra_move: bool,
}

impl SafeScore {
    /// The score as a wall that `player` is sure of.
    ///
    /// From a tax of 0 up, nobody gains by filling a neutral point, so the wall is constant.
    ///
    /// Every wall starts at the *base tax* of −½. A negative tax is a payment for each move, so an extra move by the
    /// opponent costs the player that payment. For example, if Black has 3 points and White has the extra move, the
    /// wall is 2½ at the base tax and 3 at a tax of 0.
    fn wall(self, player: Player) -> Wall {
        let black_score = player.gain(&i64::from(self.points).into());
        let from_zero_tax = Piece { tax: Number::ZERO, value: black_score.clone(), slope: 0 };
        // As the tax rises to 0, the player's loss shrinks. The sign is 1 for Black and −1 for White.
        let slope = if self.opponent_has_extra_move { player.sign() } else { 0 };
        let line_through_zero_tax = Piece { tax: Number::ZERO, value: black_score, slope };
        // The wall's lower piece is that same line, starting from the base tax.
        let from_base_tax = line_through_zero_tax.restarted(&base_tax());
        Wall::of([from_base_tax, from_zero_tax])
    }
}

pub(super) struct Table {
    /// The exact walls that the ids stand for.
    pub(super) walls: WallTable,
    /// The same walls in whole *units*, which are tiny parts of a point, so that they are quick to read.
    ///
    /// `units.admit` converts a wall to units, and says whether it could. It cannot if the wall is too steep, or if its
    /// values or denominators are too large. Only a wall that has been *admitted* in this way may be read from `units`.
    pub(super) units: UnitWalls,
    pub(super) nodes: Vec<Node>,
    /// The nodes, by the hash of their state alone.
    index: HashTable<NodeId>,
    /// For each player, a wall that is worse than any score. It stands for no bound at all.
    pub(super) worst: Bounds,
    /// For each player, the wall of each [`SafeScore`] that has been met so far.
    safe_walls: Sides<FxHashMap<SafeScore, WallId>>,
    /// How many times a bound has been tightened.
    pub(super) changes: u64,
}

impl Table {
    /// `beyond` is larger than any score.
    pub(super) fn new(store: &mut Store, beyond: &Number) -> Result<Self, Halt> {
        let mut walls = WallTable::default();
        let worst = Sides::try_each(|player| walls.vertical(store, player.opponent().gain(beyond)))?;
        let mut units = UnitWalls::default();
        // `admit` examines every wall that is new in `walls`, so this call admits `worst.right` too.
        units.admit(&walls, worst.left);
        Ok(Self {
            walls,
            units,
            nodes: Vec::new(),
            index: HashTable::new(),
            worst,
            safe_walls: Sides::default(),
            changes: 0,
        })
    }

    /// Both bounds at one tax, in units.
    pub(super) fn values_at(&self, bounds: Bounds, tax: i64) -> Sides<i64> {
        Sides::each(|player| self.units.at(bounds[player], tax))
    }

    pub(super) fn find(&self, state: &State, convention: Convention) -> Option<NodeId> {
        let is_it = |&id: &NodeId| self[id].state == *state && self[id].convention == convention;
        self.index.find(FxBuildHasher.hash_one(state), is_it).copied()
    }

    /// The position's node, which starts from the bounds that need no search if it is new.
    pub(super) fn node(
        &mut self,
        store: &mut Store,
        grid: &Grid<1>,
        state: &State,
        convention: Convention,
    ) -> Result<NodeId, Halt> {
        if let Some(id) = self.find(state, convention) {
            return Ok(id);
        }
        store.budget.keep(BYTES_PER_NODE)?;
        let safe = Sides::each(|player| guaranteed_score(grid, state, convention, player));
        let walls = Sides::try_each(|first| self.static_bounds(store, safe, first))?;
        let scaffolds = Sides::each(|mover| {
            // Having to move may cost the mover any amount, so the mover starts with no bound on the scaffold.
            let mut bounds = self.worst;
            // Having to move never helps the mover, so the opponent's bound on the wall holds for the scaffold too.
            let opponent = mover.opponent();
            bounds[opponent] = walls[mover][opponent];
            bounds
        });
        let hash = FxBuildHasher.hash_one(state);
        // What won under another convention is likely to win here.
        let twin = self.index.find(hash, |&id| self[id].state == *state);
        let favourite = twin.map_or(Sides::default(), |&twin| self[twin].favourite);
        let id = NodeId::try_from(self.nodes.len()).map_err(|_| Halt::StoreFull)?;
        self.nodes.push(Node { state: *state, convention, walls, scaffolds, favourite });
        self.index.insert_unique(hash, id, |&id| FxBuildHasher.hash_one(self.nodes[id as usize].state));
        Ok(id)
    }

    /// The bounds that need no search, on the wall where `first` moves first. `safe` holds each player's
    /// [`guaranteed_score`], which does not depend on who moves first.
    pub(super) fn static_bounds(
        &mut self,
        store: &mut Store,
        safe: Sides<Option<Safety>>,
        first: Player,
    ) -> Result<Bounds, Halt> {
        let mut bounds = self.worst;
        for player in Player::BOTH {
            if let Some(safety) = safe[player] {
                // The players fill the neutral points in turn. If their number is odd, `first` fills one more.
                let opponent_has_extra_move = safety.is_odd && first == player.opponent();
                let score = SafeScore { points: safety.points, opponent_has_extra_move };
                bounds[player] = self.safe_wall(store, player, score)?;
            }
        }
        Ok(bounds)
    }

    /// The id of the score's wall, which is made only once for each player.
    fn safe_wall(&mut self, store: &mut Store, player: Player, score: SafeScore) -> Result<WallId, Halt> {
        if let Some(&known) = self.safe_walls[player].get(&score) {
            return Ok(known);
        }
        let id = self.walls.intern(store, score.wall(player))?;
        self.units.admit(&self.walls, id);
        self.safe_walls[player].insert(score, id);
        Ok(id)
    }

    /// Records that `player` is sure of this bound on the mover's scaffold, and tightens that player's walls to match.
    pub(super) fn secure(
        &mut self,
        store: &mut Store,
        id: NodeId,
        mover: Player,
        player: Player,
        scaffold: WallId,
    ) -> Result<(), Halt> {
        let Some(tighter) = self.tightened(store, self[id].scaffolds[mover][player], scaffold, player)? else {
            return Ok(());
        };
        self.changes += 1;
        self.nodes[id as usize].scaffolds[mover][player] = tighter;
        // The player's bounds on the two scaffolds are joined, by the komaster's rule, into bounds on the two walls.
        let scaffolds = Sides::each(|either_mover| self[id].scaffolds[either_mover][player]);
        let walls = self.walls.join(store, scaffolds, self[id].must_play_on())?;
        for first in Player::BOTH {
            if let Some(tighter) = self.tightened(store, self[id].walls[first][player], walls[first], player)? {
                self.nodes[id as usize].walls[first][player] = tighter;
            }
        }
        Ok(())
    }

    /// At each tax, the better of two walls for the player. `None` if that is just the old one, or is not admitted.
    fn tightened(
        &mut self,
        store: &mut Store,
        old: WallId,
        new: WallId,
        player: Player,
    ) -> Result<Option<WallId>, Halt> {
        // A shortcut: if either wall is at least as good as the other at every tax, the two need not be combined.
        if self.units.admit(&self.walls, new) {
            if self.units.dominates(old, new, player) {
                return Ok(None);
            }
            if old == self.worst[player] || self.units.dominates(new, old, player) {
                return Ok(Some(new));
            }
        }
        let better = self.walls.envelope(store, old, new, player)?;
        let is_kept = better != old && self.units.admit(&self.walls, better);
        Ok(is_kept.then_some(better))
    }
}

impl std::ops::Index<NodeId> for Table {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl Node {
    /// The komaster, if that player has just captured a ko.
    pub(super) fn must_play_on(&self) -> Option<Player> {
        self.state.must_play_on(self.convention)
    }
}

/// What the player is sure of with no search. `None` for a komaster who has just captured a ko, and so must move here
/// again, however high the tax.
pub(super) fn guaranteed_score(
    grid: &Grid<1>,
    state: &State,
    convention: Convention,
    player: Player,
) -> Option<Safety> {
    if state.must_play_on(convention) == Some(player) { None } else { Some(safety(grid, state, player)) }
}
