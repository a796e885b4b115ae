//! A graph of positions that an author has written out by name.

use std::cell::RefCell;
use std::rc::Rc;

use super::bracket::{Bracket, Obstacle};
use super::game::{Ko, Region};
use super::iteration::Iteration;
use super::loopy::{Convention, Loopy, LoopyMove, Place, Target};
use crate::graph::{Detail, Move, Moves, Part, Reach, Ruleset, ValueBounds, explore};
use crate::solver::{Game, Halt, Number, Player, Sides, Store};

/// The values in a loop may be recomputed this many times for each position of the graph.
const ROUNDS_PER_POSITION: usize = 16;
const STEPS_PER_OPTION: u64 = 8;
/// The bound on a graph's scores is raised by this many points, so that no real score comes near it. That leaves room
/// even when a score has been rounded, or has had the tax on a move applied to it.
const MARGIN: usize = 3;

/// Where a move leads, as it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MoveTo {
    Short(Game),
    /// One of the named positions, by its index.
    Position(usize),
}

/// The game that starts at the first of these positions. It is a short game if no loop matters.
pub(crate) fn from_positions(
    store: &mut Store,
    names: Vec<String>,
    options: Vec<Sides<Vec<MoveTo>>>,
) -> Result<Region, Halt> {
    let written = Written { options };
    let beyond = written.beyond_any_score(store)?;
    let count = written.options.len();
    let graph = explore(&written, store, (0..count).map(MoveTo::Position), Detail::Values)?;
    let rounds = ROUNDS_PER_POSITION * (count + 1);
    // This does the main work. It iterates each loop twice, with the repetitions favouring each player in turn.
    let bounds = ValueBounds::new(store, &graph, |_| Reach { beyond: beyond.clone(), rounds })?;
    // For each position, this is where a move to it leads. A written move scores no points of its own.
    let mut targets = Vec::new();
    for (place, start) in (0..).zip(&graph.starts) {
        // A position is a short game if it has the same value whichever player the repetitions favour.
        let favouring_left = bounds.of(store, start, Player::Left)?;
        let favouring_right = bounds.of(store, start, Player::Right)?;
        let is_short = favouring_left == favouring_right;
        targets.push(if is_short { Target::Short(favouring_left) } else { Target::Open { place, points: 0 } });
    }
    if let Target::Short(game) = targets[0] {
        return Ok(Region::Short(game));
    }
    let moves = (0..count).map(|from| Sides::each(|player| written.moves_to(&targets, from, player))).collect();
    let game = Named { names, moves, beyond, iteration: RefCell::default() };
    let first_place = 0;
    Ok(Region::Ko(Ko::new(Rc::new(game), first_place)))
}

/// The graph as it was written, before anything is known of its loops.
struct Written {
    /// The options of each position.
    options: Vec<Sides<Vec<MoveTo>>>,
}

impl Written {
    /// An integer that is larger than any score, for either player. A position's score can exceed its options' by at
    /// most one point, so this is the largest stop of any short game, plus a point for each position and a margin.
    fn beyond_any_score(&self, store: &mut Store) -> Result<Number, Halt> {
        let mut largest_stop = Number::ZERO;
        for option in self.options.iter().flat_map(|options| options.left.iter().chain(&options.right)) {
            store.budget.spend(STEPS_PER_OPTION)?;
            if let MoveTo::Short(game) = *option {
                for first in Player::BOTH {
                    largest_stop = largest_stop.max(store.stop(game, first).abs());
                }
            }
        }
        Ok(&largest_stop.floor() + &(self.options.len() + MARGIN).into())
    }

    /// A player's moves from one position. `targets` says what each position has turned out to be.
    fn moves_to(&self, targets: &[Target], from: usize, player: Player) -> Vec<LoopyMove> {
        let move_to = |option: &MoveTo| match *option {
            MoveTo::Short(game) => LoopyMove { to: Target::Short(game), is_ko_capture: false },
            MoveTo::Position(to) => {
                let can_be_undone = self.options[to][player.opponent()].contains(&MoveTo::Position(from));
                let loop_matters = matches!(targets[to], Target::Open { .. });
                let is_pass = to == from;
                LoopyMove { to: targets[to], is_ko_capture: can_be_undone && loop_matters && !is_pass }
            }
        };
        self.options[from][player].iter().map(move_to).collect()
    }
}

impl Ruleset for Written {
    type Position = MoveTo;
    type Label = ();
    type Host = Store;
    type Error = Halt;

    fn moves(&self, _: &mut Store, position: &MoveTo, player: Player) -> Moves<Self> {
        let &MoveTo::Position(index) = position else { return Ok(Vec::new()) };
        Ok(self.options[index][player].iter().copied().map(Move::to).collect())
    }

    fn parts(&self, position: MoveTo) -> impl Iterator<Item = Part<MoveTo>> {
        std::iter::once(match position {
            MoveTo::Short(game) => Part::Settled(game),
            MoveTo::Position(_) => Part::Open(position),
        })
    }
}

/// A written graph in which some loop matters.
struct Named {
    names: Vec<String>,
    /// The moves from each position.
    moves: Vec<Sides<Vec<LoopyMove>>>,
    /// An integer that is larger than any score.
    beyond: Number,
    iteration: RefCell<Iteration>,
}

impl Named {
    /// Whether the iteration has failed to bound the score.
    ///
    /// The iteration starts its lower bounds at `-beyond` and its upper bounds at `beyond`, and then tightens them.
    /// Thanks to [`MARGIN`], every real score is more than a point inside that range. So a bound that is still less
    /// than a point from either end says nothing about the score.
    fn is_unbounded(&self, bracket: &Bracket) -> bool {
        let one_point_inside = &self.beyond - &Number::ONE;
        bracket.farthest_stop() > one_point_inside
    }
}

impl Loopy for Named {
    fn moves(&self, store: &mut Store, place: Place, player: Player) -> Result<Vec<LoopyMove>, Halt> {
        let moves = &self.moves[place as usize][player];
        store.budget.spend(1 + moves.len() as u64)?;
        Ok(moves.clone())
    }

    fn beyond(&self) -> Number {
        self.beyond.clone()
    }

    /// The iteration finds the walls at every tax, so it has no use for the lowest tax that is wanted.
    fn walls(&self, store: &mut Store, place: Place, convention: Convention, _: &Number) -> Result<Bracket, Halt> {
        let mut bracket = self.iteration.borrow_mut().walls(store, self, place, convention)?;
        if self.is_unbounded(&bracket) {
            bracket.obstacle = Obstacle::Endless;
        }
        Ok(bracket)
    }

    fn name(&self, place: Place) -> Option<&str> {
        Some(&self.names[place as usize])
    }
}
