//! A position among living stones: how a move changes it, and which stones come alive.
//!
//! A *chain* is a connected group of one player's stones, and its *liberties* are the empty points beside it. A chain
//! with no liberty is captured, and its stones become *prisoners*. A player scores 1 for each prisoner taken, and 1 for
//! each point of *territory*, which is the part of the board that the player has safely surrounded.
//!
//! A stone is *alive* once it can never be captured. An *eye* is a small space that a player's stones surround. A chain
//! with two eyes is alive: the opponent may fill an eye only by capturing, and no single move fills both eyes.
//!
//! `Points` is a set of points, as `WORDS` words of bits. `grid.around(set)` is the points beside a set, and
//! `grid.spread(seeds, within)` is the connected parts of `within` that hold a seed.
//!
//! An author may declare that some points are safely one player's. Those points are *closed* to the other player, who
//! may not play there.

use smallvec::SmallVec;

use super::points::{Grid, Points};
use crate::solver::{Player, Sides};

/// The part of a board that is still in play. The living stones around it are no part of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fight<const WORDS: usize> {
    pub(super) points: Points<WORDS>,
    /// The stones on those points, all of which could yet be captured.
    pub(super) stones: Sides<Points<WORDS>>,
    /// A player's *shore* is the points beside that player's living stones. A stone played there is alive too.
    /// A point that is closed to the player is never that player's shore, since the player cannot put a stone on it.
    pub(super) shore: Sides<Points<WORDS>>,
}

/// A position's points, sorted by what is left to do in them.
pub(super) struct Tally<const WORDS: usize> {
    /// Black's score in the parts that are one player's territory, less White's.
    pub(super) territory: i16,
    /// The *dame*: lone empty points between living stones of both colours, which are worth nothing to either.
    pub(super) dame: Points<WORDS>,
    /// All the other points.
    pub(super) contested: Points<WORDS>,
}

impl<const WORDS: usize> Fight<WORDS> {
    pub(super) fn empty(&self) -> Points<WORDS> {
        self.points - self.stones.left - self.stones.right
    }

    /// The same position, on these points only.
    pub(super) fn within(&self, points: Points<WORDS>) -> Self {
        Self {
            points,
            stones: Sides::each(|player| self.stones[player] & points),
            shore: Sides::each(|player| self.shore[player] & points),
        }
    }

    /// The player's stones whose chain has no liberty, and is joined to no living stone.
    pub(super) fn breathless(&self, grid: &Grid<WORDS>, player: Player) -> Points<WORDS> {
        let beside_liberty_or_life = grid.around(self.empty()) | self.shore[player];
        let breathing = grid.spread(beside_liberty_or_life, self.stones[player]);
        self.stones[player] - breathing
    }

    /// Plays on an empty point, and gives the prisoners. `None` if the point is closed to the player, or if the move
    /// is *suicide*, which leaves its own chain with no liberty.
    pub(super) fn play(&mut self, grid: &Grid<WORDS>, player: Player, point: usize) -> Option<Points<WORDS>> {
        if grid.closed[player].has(point) {
            return None;
        }
        self.stones[player] = self.stones[player] | Points::only(point);
        let prisoners = self.breathless(grid, player.opponent());
        self.stones[player.opponent()] = self.stones[player.opponent()] - prisoners;
        let is_suicide = !self.breathless(grid, player).is_empty();
        if is_suicide { None } else { Some(prisoners) }
    }

    /// The position after a move, and the move's prisoners. Stones that come alive are taken out of the position.
    /// `None` if the move is illegal.
    pub(super) fn after(&self, grid: &Grid<WORDS>, player: Player, point: usize) -> Option<(Self, Points<WORDS>)> {
        let mut next = *self;
        let prisoners = next.play(grid, player, point)?;
        next.settle(grid, Points::default());
        Some((next, prisoners))
    }

    /// Takes out the chains that are alive: those with a stone that is `declared_alive` or is on their own shore,
    /// and those with two eyes.
    pub(super) fn settle(&mut self, grid: &Grid<WORDS>, declared_alive: Points<WORDS>) {
        for player in Player::BOTH {
            let joined = grid.spread(declared_alive | self.shore[player], self.stones[player]);
            self.take_out_living(grid, player, joined);
        }
        for player in Player::BOTH {
            self.take_out_living(grid, player, self.with_two_eyes(grid, player));
        }
    }

    /// Widens the player's shore around these living stones, and takes the stones out of the fight.
    fn take_out_living(&mut self, grid: &Grid<WORDS>, player: Player, stones: Points<WORDS>) {
        if stones.is_empty() {
            return;
        }
        let playable_neighbours = grid.around(stones) - grid.closed[player];
        self.shore[player] = self.shore[player] | playable_neighbours;
        *self = self.within(self.points - stones);
    }

    /// The player's stones that cannot be captured even if the player never moves again, by Benson's algorithm.
    ///
    /// An *enclosure* is a connected set of points that the player's stones cut off from the opponent's shore. It is
    /// an eye of a chain if all its empty points are liberties of that chain. Chains with fewer than two eyes are
    /// struck out, with the enclosures that they border, until every chain that is left has two.
    fn with_two_eyes(&self, grid: &Grid<WORDS>, player: Player) -> Points<WORDS> {
        let mut alive = self.stones[player];
        if alive.is_empty() {
            return alive;
        }
        let rest = self.points - alive;
        let enclosed = rest - grid.spread(self.shore[player.opponent()], rest);
        // Two eyes need at least two points.
        if enclosed.is_empty() || enclosed.is_single() {
            return Points::default();
        }
        let mut enclosures: SmallVec<[Points<WORDS>; 8]> = grid.parts(enclosed).collect();
        while enclosures.len() >= 2 {
            let mut weak = Points::default();
            for chain in grid.parts(alive) {
                if self.count_eyes(grid.around(chain), &enclosures) < 2 {
                    weak = weak | chain;
                }
            }
            if weak.is_empty() {
                return alive;
            }
            alive = alive - weak;
            let beside_weak = grid.around(weak);
            enclosures.retain(|enclosure| !enclosure.meets(beside_weak));
        }
        Points::default()
    }

    /// How many of the enclosures are eyes of the chain that has these points beside it.
    fn count_eyes(&self, beside_chain: Points<WORDS>, enclosures: &[Points<WORDS>]) -> usize {
        let other_empty_points = self.empty() - beside_chain;
        let is_eye = |enclosure: &&Points<WORDS>| enclosure.meets(beside_chain) && !enclosure.meets(other_empty_points);
        enclosures.iter().filter(is_eye).count()
    }

    /// The score for Black, if the whole fight is one player's territory.
    pub(super) fn territory(&self) -> Option<i16> {
        for owner in Player::BOTH {
            let enemies = self.stones[owner.opponent()];
            let enemy_has_no_shore = self.shore[owner.opponent()].is_empty();
            // An enemy with no shore can live only by making eyes. A point on the owner's shore cannot be an enemy eye,
            // since it touches one of the owner's living stones.
            let room_for_eyes = self.points - enemies - self.shore[owner];
            if enemy_has_no_shore && room_for_eyes.is_empty() {
                // Each enemy stone will become a prisoner, and the point under it is territory too.
                return Some(for_black(owner, self.points.len() + enemies.len()));
            }
        }
        None
    }

    /// Sorts the fight's connected parts into territory, dame and the rest.
    pub(super) fn tally(&self, grid: &Grid<WORDS>) -> Tally<WORDS> {
        let mut tally = Tally { territory: 0, dame: Points::default(), contested: Points::default() };
        for part in grid.parts(self.points) {
            if let Some(score) = self.within(part).territory() {
                tally.territory += score;
            } else if part.is_single() {
                tally.dame = tally.dame | part;
            } else {
                tally.contested = tally.contested | part;
            }
        }
        tally
    }
}

/// A player's score as a score for Black, so negated if the player is White.
pub(super) fn for_black(player: Player, score: usize) -> i16 {
    player.sign() as i16 * score as i16
}
