//! One independent region, and what it is worth by territory scoring.

use super::evaluate::Bounds;
use super::graph::Graph;
use super::life::Fight;
use super::points::{Grid, Points};
use crate::solver::{Floor, Game, Halt, Player, Sides, Store};

const MOST_POINTS: usize = 64;

pub(crate) struct Region {
    /// Its points in the diagram, in reading order.
    pub(crate) points: Vec<usize>,
    /// Its Black stones less its White ones.
    stones: i16,
    territory: Option<i64>,
    /// With its points numbered from 0, unless there are too many.
    fight: Option<(Grid<1>, Fight<1>)>,
}

pub(crate) enum Refusal {
    Halted(Halt),
    TooManyPoints(usize),
    TooManyPositions(usize),
    /// Its bounds were still changing at the last round allowed.
    Restless,
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Solved {
    pub(crate) game: Game,
    /// Nobody has a move worth making in a number.
    pub(crate) best_moves: Sides<Option<usize>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Analysis {
    Solved(Solved),
    /// The value lies between White's hope and Black's.
    Ko {
        point: usize,
        hopes: Sides<Game>,
    },
}

impl Region {
    pub(super) fn cut<const WORDS: usize>(grid: &Grid<WORDS>, fight: &Fight<WORDS>) -> Self {
        let points: Vec<usize> = fight.points.iter().collect();
        let local =
            |set: Points<WORDS>| (0..points.len()).filter(|&index| set.has(points[index])).collect::<Points<1>>();
        let small = (points.len() <= MOST_POINTS).then(|| {
            let (stones, shore) =
                (Sides::each(|player| local(fight.stones[player])), Sides::each(|player| local(fight.shore[player])));
            (
                Grid(points.iter().map(|&point| local(grid.0[point])).collect()),
                Fight { points: local(fight.points), stones, shore },
            )
        });
        Self {
            stones: fight.stones.left.len() as i16 - fight.stones.right.len() as i16,
            territory: fight.territory(),
            fight: small,
            points,
        }
    }

    pub(crate) fn analyse(&self, store: &mut Store) -> Result<Analysis, Refusal> {
        if let Some(points) = self.territory {
            return Ok(Analysis::Solved(Solved { game: store.dyadic(&points.into()), best_moves: Sides::default() }));
        }
        let (grid, fight) = self.fight.as_ref().ok_or(Refusal::TooManyPoints(MOST_POINTS))?;
        let graph = Graph::explore(store, grid, *fight)?;
        let bounds = Bounds::new(store, &graph)?;
        let hopes = Sides::each(|player| bounds.hopes[player][0]);
        if bounds.is_exact(0) {
            let best_moves = Sides::try_each(|player| {
                best_move(store, &graph, &bounds, player).map(|point| point.map(|point| self.points[point]))
            })?;
            return Ok(Analysis::Solved(Solved { game: hopes.left, best_moves }));
        }
        let point = bounds.ko_point().filter(|_| bounds.is_settled).ok_or(Refusal::Restless)?;
        Ok(Analysis::Ko { point: self.points[usize::from(point)], hopes })
    }

    /// Under area scoring every move gains a point more, and the stones count.
    pub(crate) fn by_area(&self, store: &mut Store, by_territory: Game) -> Result<Game, Halt> {
        let heated = store.heat(by_territory, store.integer(1))?;
        store.add(heated, store.integer(self.stones))
    }
}

/// The move that is best at the region's own temperature, and then by its stop, supposing that the mover loses any ko.
fn best_move(store: &mut Store, graph: &Graph, bounds: &Bounds<'_>, player: Player) -> Result<Option<usize>, Halt> {
    let (game, opponent) = (bounds.hopes.left[0], player.opponent());
    let (tax, mut best) = (store.thermograph(game, Floor::Zero)?.stake(), None);
    for step in graph.moves[0][player].iter().filter(|_| !game.is_number()) {
        let option = bounds.after(store, step, opponent)?;
        let walls = store.thermograph(option, Floor::Zero)?;
        let merit = [walls.walls[opponent].at(&tax), walls.stop(opponent), walls.mean].map(|value| player.gain(&value));
        let is_better = match &best {
            Some((most, rival, _)) if merit == *most => {
                option != *rival && store.at_least_as_good(player, option, *rival)?
            }
            Some((most, ..)) => merit > *most,
            None => true,
        };
        if is_better {
            best = Some((merit, option, usize::from(step.point)));
        }
    }
    Ok(best.map(|(.., point)| point))
}
