//! Written kos, and a plain minimax over boards of them, straight from the rules and with no cut-offs.
//!
//! The komaster may undo a ko capture at once, and the koloser may not. In return, a komaster who has made a ko capture
//! must make their next move in the same region, unless the koloser moves there first.
//!
//! Beside the regions lies a stack of *coupons*. In place of a move, a player may take the top coupon and gain what it
//! is worth. So the stack acts as a tax on moves.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;

/// Scores are counted in *units*, and this many units make a point.
pub(crate) const UNIT: i64 = 64;

pub(crate) const LEFT: usize = 0;
pub(crate) const RIGHT: usize = 1;
pub(crate) const PLAYERS: [&str; 2] = ["left", "right"];

/// Where play stands in a region: at a final score, or at the position with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spot {
    Points(i64),
    Position(usize),
}

/// Each position's options, for Left and for Right. Play starts at the first.
#[derive(Clone, Debug)]
pub(crate) struct Graph(Vec<[Vec<Spot>; 2]>);

impl std::fmt::Display for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let spelt = |spot: &Spot| match spot {
            Spot::Points(points) => points.to_string(),
            Spot::Position(index) => format!("p{index}"),
        };
        let mut positions = Vec::new();
        for (index, options) in self.0.iter().enumerate() {
            let [left, right] = options.each_ref().map(|side| side.iter().map(spelt).collect::<Vec<_>>().join(","));
            positions.push(format!("p{index}: {{{left}|{right}}}"));
        }
        write!(f, "ko({})", positions.join(", "))
    }
}

impl Graph {
    fn renamed(&self, rename: impl Fn(Spot) -> Spot) -> Self {
        let all = |spots: &Vec<Spot>| spots.iter().copied().map(&rename).collect();
        Self(self.0.iter().map(|options| options.each_ref().map(all)).collect())
    }

    pub(crate) fn with_colours_swapped(&self) -> Self {
        let mut swapped =
            self.renamed(|spot| if let Spot::Points(points) = spot { Spot::Points(-points) } else { spot });
        for options in &mut swapped.0 {
            options.swap(LEFT, RIGHT);
        }
        swapped
    }

    /// The same graph, renumbered so that play starts at the position `start`.
    fn starting_at(&self, start: usize) -> Self {
        let mut graph = self.renamed(|spot| match spot {
            Spot::Position(0) => Spot::Position(start),
            Spot::Position(index) if index == start => Spot::Position(0),
            other => other,
        });
        graph.0.swap(0, start);
        graph
    }

    fn is_ko_capture(&self, from: usize, to: Spot, mover: usize) -> bool {
        matches!(to, Spot::Position(to) if self.0[to][1 - mover].contains(&Spot::Position(from)))
    }

    /// Whether each player does at least as well by moving first as by moving second, in every position.
    /// Only then is [`Self::stop`] right, since it lets no player pass, except to leave a ko capture unanswered.
    fn moving_never_hurts(&self) -> bool {
        let holds = |spot, komaster| self.stop(spot, LEFT, komaster, None) >= self.stop(spot, RIGHT, komaster, None);
        (0..self.0.len()).map(Spot::Position).all(|spot| holds(spot, LEFT) && holds(spot, RIGHT))
    }

    /// The score with no tax. If the komaster has just made a ko capture, `banned` is the position before it.
    fn stop(&self, spot: Spot, first: usize, komaster: usize, banned: Option<usize>) -> i64 {
        let from = match spot {
            Spot::Points(points) => return points * UNIT,
            Spot::Position(index) => index,
        };
        let is_komaster = first == komaster;
        let mut results = Vec::new();
        for &to in &self.0[from][first] {
            let is_retake = banned.map(Spot::Position) == Some(to);
            if is_komaster || !is_retake {
                let bans_retake = is_komaster && self.is_ko_capture(from, to, first);
                results.push(self.stop(to, 1 - first, komaster, bans_retake.then_some(from)));
            }
        }
        if !is_komaster && banned.is_some() {
            // The koloser may also leave the capture unanswered, and then the komaster moves again.
            results.push(self.stop(spot, komaster, komaster, None));
        }
        best(first, results)
    }
}

fn best(mover: usize, results: Vec<i64>) -> i64 {
    let results = results.into_iter();
    if mover == LEFT { results.max().unwrap() } else { results.min().unwrap() }
}

/// A row of positions, called *stages*. Left moves towards the first, and from there ends the game with the score `won`.
/// Right moves towards the last, and from there ends the game with `lost`. So two neighbouring stages form a ko.
///
/// Some stages have a *side ko*. Left's move from such a stage leaves the row, for an extra position. From there Right
/// can move back, and Left can end the game with the side ko's own score.
pub(crate) fn any_ko() -> impl Strategy<Value = Graph> {
    // For each stage after the first, this is the score of its side ko, if it has one.
    let side_scores = vec(prop::option::weighted(0.3, 1..=12i64), 1..=3);
    (1..=12i64, side_scores, -12..=0i64, 0..4usize, any::<bool>()).prop_map(|(won, side_scores, lost, start, swaps)| {
        let last = side_scores.len();
        let mut positions = vec![[vec![Spot::Points(won)], vec![Spot::Position(1)]]];
        let mut side_kos = Vec::new();
        for (stage, side_score) in (1..).zip(side_scores) {
            let mut left_option = Spot::Position(stage - 1);
            if let Some(points) = side_score {
                // The extra positions are numbered after the stages.
                left_option = Spot::Position(last + 1 + side_kos.len());
                side_kos.push([vec![Spot::Points(points)], vec![Spot::Position(stage)]]);
            }
            let right_option = if stage == last { Spot::Points(lost) } else { Spot::Position(stage + 1) };
            positions.push([vec![left_option], vec![right_option]]);
        }
        positions.extend(side_kos);
        let graph = Graph(positions).starting_at(start.min(last));
        if swaps { graph.with_colours_swapped() } else { graph }
    })
}

/// A ko in which moving first never hurts a player, so that [`plain_score`] can count it.
/// Here *hot* means only that. A position in which moving first does hurt is *cold*.
pub(crate) fn hot_ko() -> impl Strategy<Value = Graph> {
    any_ko().prop_filter("a position is cold", Graph::moving_never_hurts)
}

/// A region with no ko: `{swing | 0}` or `{{swing + threat | swing} | 0}`, perhaps with its colours swapped.
pub(crate) fn any_fight() -> impl Strategy<Value = Graph> {
    (1..=9i64, prop::option::of(1..=12i64), any::<bool>()).prop_map(|(swing, threat, swaps)| {
        let graph = match threat {
            None => Graph(vec![[vec![Spot::Points(swing)], vec![Spot::Points(0)]]]),
            Some(threat) => Graph(vec![
                [vec![Spot::Position(1)], vec![Spot::Points(0)]],
                [vec![Spot::Points(swing + threat)], vec![Spot::Points(swing)]],
            ]),
        };
        if swaps { graph.with_colours_swapped() } else { graph }
    })
}

/// The komaster's last move was a ko capture, which the koloser may not undo.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ban {
    region: usize,
    /// The position that the capture was made from.
    position: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// One for each region.
    spots: Vec<Spot>,
    /// The top coupon is worth this many units, and each under it one less.
    coupons: i64,
    mover: usize,
    ban: Option<Ban>,
    /// How many passes in a row there have been. Two end the game.
    passes: u8,
}

struct Minimax<'a> {
    regions: &'a [Graph],
    komaster: usize,
    known: HashMap<State, i64>,
}

/// The score with best play, in units. `coupons` is the number of coupons in the stack.
pub(crate) fn plain_score(regions: &[Graph], coupons: i64, first: usize, komaster: usize) -> i64 {
    let start = State { spots: vec![Spot::Position(0); regions.len()], coupons, mover: first, ban: None, passes: 0 };
    Minimax { regions, komaster, known: HashMap::new() }.score(&start)
}

impl Minimax<'_> {
    fn score(&mut self, state: &State) -> i64 {
        if state.passes == 2 {
            return self.final_count(state);
        }
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        // The komaster must play on in the region of an unanswered ko capture.
        let forced_region = match state.ban {
            Some(ban) if state.mover == self.komaster => Some(ban.region),
            _ => None,
        };
        let mut results = Vec::new();
        for region in 0..self.regions.len() {
            if forced_region.is_none_or(|forced| forced == region) {
                for next in self.moves(state, region) {
                    results.push(self.score(&next));
                }
            }
        }
        if forced_region.is_none() {
            let elsewhere = State { mover: 1 - state.mover, ..state.clone() };
            // Taking a coupon is never worse than passing.
            if state.coupons > 0 {
                let gain = if state.mover == LEFT { state.coupons } else { -state.coupons };
                results.push(gain + self.score(&State { coupons: state.coupons - 1, passes: 0, ..elsewhere }));
            } else {
                results.push(self.score(&State { passes: state.passes + 1, ..elsewhere }));
            }
        }
        let score = best(state.mover, results);
        self.known.insert(state.clone(), score);
        score
    }

    fn moves(&self, state: &State, region: usize) -> Vec<State> {
        let Spot::Position(from) = state.spots[region] else { return Vec::new() };
        let graph = &self.regions[region];
        let mut moves = Vec::new();
        for &to in &graph.0[from][state.mover] {
            let ban = if state.mover == self.komaster {
                graph.is_ko_capture(from, to, state.mover).then_some(Ban { region, position: from })
            } else {
                let is_retake = state.ban.is_some_and(|ban| ban.region == region && to == Spot::Position(ban.position));
                if is_retake {
                    continue;
                }
                // Any other move in the ban's region lifts the ban.
                state.ban.filter(|ban| ban.region != region)
            };
            let mut next = State { mover: 1 - state.mover, ban, passes: 0, ..state.clone() };
            next.spots[region] = to;
            moves.push(next);
        }
        moves
    }

    /// The score after two passes. A region that is still unfinished counts as halfway between its two stops.
    fn final_count(&self, state: &State) -> i64 {
        let mut sum_of_stops = 0;
        for (graph, &spot) in self.regions.iter().zip(&state.spots) {
            sum_of_stops += graph.stop(spot, LEFT, self.komaster, None) + graph.stop(spot, RIGHT, self.komaster, None);
        }
        sum_of_stops / 2
    }
}
