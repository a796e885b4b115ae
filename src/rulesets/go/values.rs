//! The canonical value of every position in a small region, or its two bounds where a repetition matters.
//!
//! A position is a [`Fight`], which is the points still in play with their stones. It is the sum of its connected
//! *parts*. A part that is one player's territory is [`Part::Settled`], and any other part is [`Part::Open`].
//!
//! A *point* is a place on the board. A player scores 1 for each point of territory, and 1 for each captured stone.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::life::Fight;
use super::points::Grid;
use super::rules::{Play, Rules};
use crate::graph::{Detail, Edge, Graph, Id, Part, Reach, Ruleset, ValueBounds, explore, has_at_most};
use crate::solver::{Game, Halt, Player, Sides, Store};

const MOST_POSITIONS: usize = 150_000;
/// If the estimate from [`ways_to_fill`] is above this, the region is given up at once, with no positions listed.
const MOST_WAYS_TO_FILL: usize = 20 * MOST_POSITIONS;
/// A region of this many points cannot have too many positions.
const SURELY_SMALL: usize = 10;
/// How many rounds of iteration a loop may take, for each point in play. If a player gains one captured stone each time
/// round the loop, its bounds move by only 1 in a round, and may have to cross all the possible scores.
const ROUNDS_PER_POINT: usize = 12;

pub(super) struct Values {
    /// For each part and each player, its value if every repetition goes that player's way.
    parts: FxHashMap<Fight<1>, Sides<Game>>,
    /// Where the ko is, in the region's own numbering of points. The function [`ko_point`] chooses the point.
    pub(super) ko_point: Option<u8>,
}

impl Values {
    /// `None` if too many positions can arise. The search can do without the values, so in a region that may be too
    /// large the attempt is not charged to the page's budget.
    pub(super) fn find(store: &mut Store, grid: &Grid<1>, start: Fight<1>) -> Result<Option<Self>, Halt> {
        let rules = Rules { grid };
        if start.points.len() <= SURELY_SMALL {
            return Self::explore(store, &rules, start).map(Some);
        }
        if ways_to_fill(&start) > MOST_WAYS_TO_FILL {
            return Ok(None);
        }
        let found = store.optionally(|store| {
            if !has_at_most(&rules, store, start, MOST_POSITIONS)? {
                return Ok(None);
            }
            Self::explore(store, &rules, start).map(Some)
        })?;
        // The attempt may have run out of steps, or have counted too many positions.
        Ok(found.flatten())
    }

    /// Lists every part that can arise, and bounds its value by going round the loops.
    fn explore(store: &mut Store, rules: &Rules<'_>, start: Fight<1>) -> Result<Self, Halt> {
        let graph = explore(rules, store, [start], Detail::Values)?;
        let bounds = ValueBounds::new(store, &graph, iteration_limits)?;
        Ok(Self {
            ko_point: ko_point(&graph, &bounds),
            parts: graph.found.into_iter().map(|(part, found)| (part, bounds.both(found))).collect(),
        })
    }

    /// For each player, a position's value if every repetition goes that player's way.
    /// `None` unless the position can arise in the region.
    pub(super) fn bounds(
        &self,
        store: &mut Store,
        grid: &Grid<1>,
        fight: Fight<1>,
    ) -> Result<Option<Sides<Game>>, Halt> {
        let mut total = Sides::new(Game::ZERO, Game::ZERO);
        for part in (Rules { grid }).parts(fight) {
            let own = match part {
                Part::Settled(game) => Some(Sides::new(game, game)),
                // The rules of Go never give a part as negated.
                Part::Open(part) | Part::Negated(part) => self.parts.get(&part).copied(),
            };
            let Some(own) = own else { return Ok(None) };
            total = Sides::try_each(|favoured| store.add(total[favoured], own[favoured]))?;
        }
        Ok(Some(total))
    }
}

/// Estimates the number of positions by counting the ways to put stones on the empty points. Most such ways can arise.
///
/// No stone is put beside a living stone of its own colour. The new stone would be alive too, and so no longer in play.
fn ways_to_fill(fight: &Fight<1>) -> usize {
    let mut ways: usize = 1;
    for point in fight.empty().iter() {
        // The point stays empty, or takes a stone. A player's *shore* is the points beside that player's living stones.
        let colours = Player::BOTH.into_iter().filter(|&player| !fight.shore[player].has(point)).count();
        ways = ways.saturating_mul(1 + colours);
    }
    ways
}

/// How far to iterate a loop through this position. The bounds start beyond any score that can really arise.
fn iteration_limits(fight: &Fight<1>) -> Reach {
    // A point scores at most 2: 1 as territory, and 1 for a stone that is captured on it.
    let largest_score = 2 * fight.points.len();
    Reach { beyond: (largest_score + 1).into(), rounds: ROUNDS_PER_POINT * fight.points.len() }
}

/// The point of the ko capture that is the fewest moves from the start.
///
/// A part is *in doubt* if its two bounds differ, and only moves to such parts are followed. If none of those moves is
/// a ko capture, this gives the point of the earliest of them that captures anything.
fn ko_point(graph: &Graph<Fight<1>, Play>, bounds: &ValueBounds) -> Option<u8> {
    // The graph was explored from one start, which is the whole region.
    // The graph's `open` lists hold only the parts that can reach a loop, and no other part can be in doubt.
    let mut pending = VecDeque::from_iter(graph.starts[0].open.iter().copied());
    let mut seen = FxHashSet::<Id>::default();
    let mut nearest_capture = None;
    while let Some(id) = pending.pop_front() {
        for Edge { label: play, to } in graph[id].edges() {
            let parts_in_doubt = to.open.iter().copied().filter(|&part| bounds.exact(part).is_none());
            for next in parts_in_doubt {
                let is_ko_capture = play.is_capture && graph[next].successors().any(|back| back == id);
                if is_ko_capture {
                    return Some(play.point);
                }
                if play.is_capture && nearest_capture.is_none() {
                    nearest_capture = Some(play.point);
                }
                if seen.insert(next) {
                    pending.push_back(next);
                }
            }
        }
    }
    nearest_capture
}
