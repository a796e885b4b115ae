//! The score that a player is sure of in a position, found with no search. To get that score, the player need only
//! reply to the opponent's moves, and never has to win a ko.
//!
//! A player scores 1 for each point of *territory*, which is an area that the player encloses, and 1 for each stone
//! captured. A stone in the other player's territory is *dead*, and counts as captured.
//!
//! *Living* stones are those that can never be captured. The player keeps every stone that can be joined to living
//! stones, and all the territory that the opponent cannot enter. Everything else that could be lost is counted as lost.
//!
//! A player's *shore* is the points beside that player's living stones. A stone that is played there is alive too.
//! The *fight* is the part of the board that is still in play, so its stones are those that could yet be captured.
//! A *chain* is a connected set of one player's stones, and its *liberties* are the empty points beside it.
//! A chain is *linked* if the opponent cannot stop it from being joined to living stones, and is *loose* otherwise.
//! Linked chains are as safe as living stones. The *wide shore* is the shore together with the points beside them.
//! An *eye* is an empty point that one player's stones enclose. Stones with two eyes cannot be captured.
//! A *neutral* point scores for nobody. `Points<1>` is a set of points in one word.

use smallvec::SmallVec;

use super::state::State;
use crate::rulesets::go::life::Fight;
use crate::rulesets::go::points::{Grid, Points};
use crate::solver::Player;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Safety {
    /// The player's own points less the opponent's. The player gets at least this, whoever moves first.
    pub(super) points: i16,
    /// Whether the number of neutral points is odd, so that an opponent who moves first can fill one more than the
    /// player. That matters because walls extend to taxes below 0, at which a player is paid for every move.
    pub(super) is_odd: bool,
}

pub(super) fn safety(grid: &Grid<1>, state: &State, player: Player) -> Safety {
    let fight = &state.fight;
    let empty = fight.empty();
    let Links { wide_shore, loose, pairs } = links(grid, fight, player);
    let linked_stones = fight.stones[player] - loose;
    // Any other point may become territory: an empty point, a stone of the opponent's, or a loose stone.
    let candidates = fight.points - linked_stones;
    let territory = territory(grid, candidates, wide_shore, fight.shore[player.opponent()]);

    // The points of the pairs are kept for joining the chains, so they do not count as neutral.
    let mut reserved = Points::default();
    let mut costly_links = 0;
    for &pair in &pairs {
        reserved = reserved | pair;
        // A link costs a point if just one of its pair is in the territory: the opponent takes the point outside, and
        // the player must fill the one inside.
        if (pair & territory).is_single() {
            costly_links += 1;
        }
    }
    // A dead stone counts twice: once as a captured stone, and once for the point of territory under it.
    let dead_enemies = fight.stones[player.opponent()] & territory;
    let won = (empty & territory).len() + 2 * dead_enemies.len();
    // The opponent can make no territory of a point on the player's wide shore.
    let lost_points = empty - territory - wide_shore;
    let lost_stones = loose - territory;
    let lost = lost_points.len() + 2 * lost_stones.len() + costly_links;
    let neutral_points = (empty & wide_shore) - territory - reserved;
    // The state has dropped its lone neutral points, the *dame*, and knows only whether their number is odd.
    let neutral = neutral_points.len() + usize::from(state.has_odd_dame);
    Safety { points: won as i16 - lost as i16, is_odd: neutral % 2 == 1 }
}

/// How a player's chains can be joined to the living stones.
struct Links {
    /// The player's shore, with the points beside the linked chains.
    wide_shore: Points<1>,
    /// The stones that cannot be joined.
    loose: Points<1>,
    /// For each linked chain, two of its liberties that lie on the wide shore. If the opponent plays on one, the
    /// player plays on the other, which joins the chain to living stones.
    pairs: SmallVec<[Points<1>; 4]>,
}

/// A linked chain adds to the wide shore, which may link another, so this goes round until nothing changes.
fn links(grid: &Grid<1>, fight: &Fight<1>, player: Player) -> Links {
    let mut links = Links { wide_shore: fight.shore[player], loose: fight.stones[player], pairs: SmallVec::new() };
    // The empty points that no pair has taken.
    let mut free = fight.empty();
    loop {
        let linked_before = links.pairs.len();
        // A chain needs two free liberties on the wide shore to be linked. As a shortcut, all the loose chains are
        // first tested together, since usually they do not have two such liberties among them.
        if first_two(grid.around(links.loose) & free & links.wide_shore).is_none() {
            return links;
        }
        for chain in grid.parts(links.loose) {
            let beside = grid.around(chain);
            if let Some(pair) = first_two(beside & free & links.wide_shore) {
                free = free - pair;
                links.pairs.push(pair);
                // The chain's neighbours join the wide shore, except for points where the player is forbidden to play.
                links.wide_shore = links.wide_shore | (beside - grid.closed[player]);
                links.loose = links.loose - chain;
            }
        }
        if links.pairs.len() == linked_before {
            return links;
        }
    }
}

/// The two points with the lowest numbers. `None` if there are fewer.
fn first_two(points: Points<1>) -> Option<Points<1>> {
    let first = Points::only(points.first()?);
    let second = Points::only((points - first).first()?);
    Some(first | second)
}

/// The connected parts of `candidates` that are the player's territory, with any stones on them. A part is territory if
/// it has no point of `enemy_shore`, and has no room for two eyes or for a ko.
fn territory(grid: &Grid<1>, candidates: Points<1>, wide_shore: Points<1>, enemy_shore: Points<1>) -> Points<1> {
    // `spread` is a flood fill, which starts on the enemy's shore and stays within the candidates.
    let open_to_enemy = grid.spread(enemy_shore, candidates);
    let enclosed = candidates - open_to_enemy;
    // A shortcut: if every enclosed point is on the wide shore, no part has room for an eye or for a ko.
    if (enclosed - wide_shore).is_empty() {
        return enclosed;
    }
    let mut territory = Points::default();
    for part in grid.parts(enclosed) {
        if !has_room_for_two_eyes_or_ko(grid, part, wide_shore) {
            territory = territory | part;
        }
    }
    territory
}

/// Whether the opponent might make two eyes, or start a ko, inside a `part` that the player encloses.
fn has_room_for_two_eyes_or_ko(grid: &Grid<1>, part: Points<1>, wide_shore: Points<1>) -> bool {
    // A point on the wide shore is beside a living or linked stone, so the opponent can never enclose that point.
    let possible_eyes = part - wide_shore;
    if possible_eyes.is_empty() {
        false
    } else if possible_eyes.is_single() {
        // One eye is too few to live. But a ko is possible if one stone of the opponent's is enough to enclose the eye.
        let stones_to_enclose = (grid.around(possible_eyes) & part).len();
        stones_to_enclose <= 1
    } else {
        true
    }
}
