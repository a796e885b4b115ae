//! One independent region, and what it is worth by *territory scoring*, which counts surrounded points and prisoners.
//! A *prisoner* is a captured stone. *Area scoring* counts surrounded points and the stones on the board.
//!
//! A `Fight` is the part of a board that is still in play: its points, and the stones on them that could be captured.
//! A region is *plain territory* if all of it clearly belongs to one player, so that there is nothing to solve.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::life::Fight;
use super::points::{Grid, Points};
use super::position::Position;
use super::solver::Solver;
use crate::ko;
use crate::solver::{Game, Halt, Sides, Store};

/// The most points in a region that is not plain territory.
pub(crate) const MOST_POINTS: usize = 64;

pub(crate) struct Region {
    /// Its points in the diagram, in reading order.
    pub(crate) points: Vec<usize>,
    /// Its Black stones less its White ones.
    pub(crate) stones: i16,
    /// Its score for Black, if it is plain territory.
    territory: Option<i16>,
    /// The form in which it is solved. `None` if it has more than [`MOST_POINTS`] points.
    small: Option<Small>,
}

/// A region with its points numbered from 0, so that a set of them fits in one word.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Small {
    /// The neighbours of each point.
    neighbours: Vec<Points<1>>,
    /// Where each player may not play: the points that are declared to be safely the opponent's.
    closed: Sides<Points<1>>,
    /// The stones on its points, and each player's *shore*: the points beside that player's uncapturable stones.
    fight: Fight<1>,
}

/// The regions that a page has solved. An essay often shows one diagram several times.
#[derive(Default)]
struct Solvers(FxHashMap<Identity, Rc<Solver>>);

/// Two regions share a solver if these are equal.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    small: Small,
    /// The region's points in the diagram.
    points: Vec<usize>,
    /// The name of the first of those points, such as `B2`. It plays no part in solving. But `Position::call_it`
    /// later stores a label such as "ko at B2" in the solver, and that label would be wrong for a region whose points
    /// have other names.
    first_point: String,
}

/// A solved region. Its values are by territory scoring.
pub(crate) struct Analysis {
    /// The region's value, as a short game where one is known. If a repetition matters, or there are too many positions
    /// to list, it is instead a game that may have loops.
    pub(crate) worth: ko::Region,
    /// The region's value if every repetition goes Left's way, and its value if every repetition goes Right's way.
    /// `None` if there are too many positions to list.
    pub(crate) bounds: Option<Sides<Game>>,
    /// If the two bounds differ, the point in the diagram of the ko capture that is the fewest moves away.
    /// If no ko capture is found, another capture may stand in for it.
    pub(crate) ko_point: Option<usize>,
    /// The position from which its moves are played. `None` for plain territory.
    pub(crate) position: Option<Position>,
}

impl Small {
    /// `points` are the fight's points in the diagram, in order. A point's index in `points` becomes its new number.
    fn new<const WORDS: usize>(grid: &Grid<WORDS>, fight: &Fight<WORDS>, points: &[usize]) -> Self {
        let renumbered =
            |set: Points<WORDS>| -> Points<1> { (0..points.len()).filter(|&index| set.has(points[index])).collect() };
        Self {
            neighbours: points.iter().map(|&point| renumbered(grid.around(Points::only(point)))).collect(),
            closed: Sides::each(|player| renumbered(grid.closed[player])),
            fight: Fight {
                points: renumbered(fight.points),
                stones: Sides::each(|player| renumbered(fight.stones[player])),
                shore: Sides::each(|player| renumbered(fight.shore[player])),
            },
        }
    }
}

impl Region {
    /// The region that a fight takes up on a larger board.
    pub(super) fn cut<const WORDS: usize>(grid: &Grid<WORDS>, fight: &Fight<WORDS>) -> Self {
        let points: Vec<usize> = fight.points.iter().collect();
        let small = (points.len() <= MOST_POINTS).then(|| Small::new(grid, fight, &points));
        let stones = fight.stones.left.len() as i16 - fight.stones.right.len() as i16;
        Self { stones, territory: fight.territory(), small, points }
    }

    pub(crate) fn is_plain_territory(&self) -> bool {
        self.territory.is_some()
    }

    /// Solves it, or gives `None` if it has too many points. A ko's walls are searched for only when they are asked for.
    /// `first_point` is the name of the region's first point, such as `B2`.
    pub(crate) fn analyse(&self, store: &mut Store, first_point: String) -> Result<Option<Analysis>, Halt> {
        if let Some(game) = self.territory.map(Game::integer) {
            let bounds = Some(Sides::new(game, game));
            return Ok(Some(Analysis { worth: ko::Region::Short(game), bounds, ko_point: None, position: None }));
        }
        let Some(small) = self.small.clone() else { return Ok(None) };
        let fight = small.fight;
        let identity = Identity { small, points: self.points.clone(), first_point };
        // The store keeps one `Solvers` for the whole page, and `with_notebook` lends it to the closure.
        // Making a new solver also finds the region's values.
        let solver = store.with_notebook(|store, solvers: &mut Solvers| solvers.of(store, identity))?;
        let bounds = solver.bounds(store, fight)?;
        let is_in_doubt = bounds.is_some_and(|bounds| bounds.left != bounds.right);
        let ko_point = match &solver.values {
            Some(values) if is_in_doubt => values.ko_point.map(|index| self.points[usize::from(index)]),
            _ => None,
        };
        let position = Position { solver, fight, prisoners: 0 };
        Ok(Some(Analysis { worth: position.worth(store)?, bounds, ko_point, position: Some(position) }))
    }
}

/// Converts a value to area scoring if `is_area` is set, and then adds `added` points for Black.
pub(crate) fn scored(store: &mut Store, by_territory: Game, is_area: bool, added: i16) -> Result<Game, Halt> {
    // By area each stone counts, so every move gains one point more. To *heat* a game by 1 does just that.
    let game = if is_area { store.heat(by_territory, Game::integer(1))? } else { by_territory };
    store.add(game, Game::integer(added))
}

impl Solvers {
    /// The region's solver, which is made on first use.
    fn of(&mut self, store: &mut Store, identity: Identity) -> Result<Rc<Solver>, Halt> {
        if let Some(known) = self.0.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let Small { neighbours, closed, fight } = identity.small.clone();
        let solver = Solver::new(store, Grid::new(neighbours).closed_at(closed), identity.points.clone(), fight)?;
        Ok(Rc::clone(self.0.entry(identity).or_insert(Rc::new(solver))))
    }
}
