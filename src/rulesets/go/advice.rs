//! Advice for an author whose Go diagram has too many contested points to solve.
//!
//! The author can take points out of play by *declaring* that some stones are *alive*, and so cannot be captured, or
//! that some points are one player's *territory*. This module guesses what to declare. The guess goes by distances
//! alone and proves nothing, so it is only ever shown in a message.
//!
//! A *chain* is a connected set of one player's stones, and its *liberties* are the empty points beside it. An `Area`
//! is a set of points. `grid.parts` splits one into connected sets, and `grid.around` gives the points beside it.
//!
//! A board's `stones.fight` holds the points that the diagram shows, and the stones on those points. A diagram
//! may show only part of the board. `stones.frame` holds the shown points that lie beside the unseen part.

use super::board::Board;
use super::division::Assumptions;
use super::stones::Area;
use super::view::as_ranges;
use crate::solver::{Player, Sides};

/// How many steps from the enemy a point may still be contested. The longest usual invasion along the edge goes three.
const REACH: usize = 3;
/// Fewer stones than this, shut in by the enemy, are guessed to be dead.
const LIVELY_STONES: usize = 5;
/// A chain of fewer stones than this is not worth naming as alive.
const SHORTEST_NAMED_CHAIN: usize = 3;

/// What to add to the block's options, each entry as an author would type it.
pub(crate) struct Advice {
    /// One stone of each chain to declare alive.
    pub(crate) alive: Vec<String>,
    /// The rectangles to declare as each player's territory.
    pub(crate) territory: Sides<Vec<String>>,
}

impl Board {
    /// `assumptions` is what the author has declared, and `alive` the stones that are alive already. `space` is the
    /// contested points that could not be solved.
    pub(crate) fn advice(&self, assumptions: &Assumptions, alive: &[usize], space: &[usize]) -> Advice {
        let space: Area = space.iter().copied().collect();
        let strong = Sides::each(|player| self.strong_stones(player, alive.iter().copied().collect()));
        let shown_points = self.stones.fight.points;
        let passable = shown_points - strong.left - strong.right;
        let mut with_guesses = assumptions.clone();
        let mut territory = Sides::<Vec<String>>::default();
        let declared: Area = assumptions.territory.left.iter().chain(&assumptions.territory.right).copied().collect();
        for owner in Player::BOTH {
            let guessed = self.out_of_reach(strong[owner], strong[owner.opponent()], passable) & space;
            let points: Vec<usize> = (guessed - declared).iter().collect();
            with_guesses.territory[owner].extend(&points);
            territory[owner] = as_ranges(&self.diagram, &points);
        }
        // The new territory brings some stones to life by itself, and those need not be named. Dividing the
        // board into regions finds them.
        let living: Area = match self.divide(&with_guesses) {
            Ok(division) => division.alive.into_iter().collect(),
            // The guess conflicts with what was declared. That is no fault of the author's, so it is not reported.
            Err(_) => alive.iter().copied().collect(),
        };
        let mut to_name_alive = Vec::new();
        for player in Player::BOTH {
            to_name_alive.extend(self.name_long_chains((strong[player] & space) - living));
        }
        Advice { alive: to_name_alive, territory }
    }

    /// The name of one stone in each long chain among these stones.
    fn name_long_chains(&self, stones: Area) -> Vec<String> {
        let long_chains = self.stones.grid.parts(stones).filter(|chain| chain.len() >= SHORTEST_NAMED_CHAIN);
        long_chains.filter_map(Area::first).map(|point| self.diagram.name(point)).collect()
    }

    /// The player's stones that are likely to live. That leaves out small groups that are cut off from both the living
    /// stones and the unseen part of the board, and chains that could be captured at once.
    fn strong_stones(&self, player: Player, alive: Area) -> Area {
        let shown = &self.stones.fight;
        let mut strong = Area::default();
        // A *room* is a connected set of points that has no enemy stone.
        for room in self.stones.grid.parts(shown.points - shown.stones[player.opponent()]) {
            let stones = room & shown.stones[player];
            if stones.meets(alive) || room.meets(self.stones.frame) || stones.len() >= LIVELY_STONES {
                strong = strong | stones;
            }
        }
        for chain in self.stones.grid.parts(strong - alive) {
            let liberties = self.stones.grid.around(chain) & shown.empty();
            if liberties.len() < 2 {
                strong = strong - chain;
            }
        }
        strong
    }

    /// The passable points that are nearer to `own` than to `enemy`, and that `enemy` cannot reach in [`REACH`] steps.
    fn out_of_reach(&self, own: Area, enemy: Area, passable: Area) -> Area {
        let grid = &self.stones.grid;
        // Both sides spread over the passable points, a step at a time.
        let mut ours = own;
        let mut theirs = enemy;
        let mut nearer = Area::default();
        let mut within_enemys_reach = Area::default();
        for steps in 1..=self.diagram.spots.len() {
            let fresh = (grid.around(ours) & passable) - ours;
            ours = ours | fresh;
            theirs = theirs | (grid.around(theirs) & passable);
            // A point counts as nearer only if the enemy is not even beside it yet.
            let touched_by_enemy = theirs | grid.around(theirs);
            nearer = nearer | (fresh - touched_by_enemy);
            if steps == REACH {
                within_enemys_reach = theirs;
            }
            if fresh.is_empty() && steps >= REACH {
                break;
            }
        }
        nearer - within_enemys_reach
    }
}
