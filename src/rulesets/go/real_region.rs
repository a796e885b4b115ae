//! Finds the real moves behind a move in a region's canonical form.
//!
//! A *threat* here is a reversible move: the opponent has an answer that leaves the mover no better off than before.
//! A canonical form skips both the threat and its answer. So a threat by Black, White's answer and Black's next move
//! may together be one canonical move.
//!
//! Such a sequence can always be found. Say that Black's canonical move goes from the value G to the value H:
//!
//! 1. Black has a real move to a value ≥ H. If that value is exactly H, the sequence is complete.
//! 2. Otherwise White has an answer that undoes Black's gain, by moving to a value ≤ G.
//! 3. From there Black again has a real move to a value ≥ H, so the steps repeat.
//!
//! For a move of White's, the inequalities are reversed.
//!
//! A position's *worth* is a [`ko::Region`], which is either a short game or a ko. Scores are Black's less White's.
//! A *point* is a place on the board where a stone can stand.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::free_play::FreePosition;
use super::life::{Fight, for_black};
use super::position::{Position, RealMove};
use super::region::scored;
use crate::ko;
use crate::solver::{Game, Halt, Player, Store};

const STEPS_PER_MOVE: u64 = 100;

/// A region in which a line of play is being followed.
#[derive(Clone)]
pub(crate) struct RealRegion {
    /// Its points in the diagram.
    pub(crate) points: Vec<usize>,
    /// `None` for plain territory, in which nobody moves.
    stage: Option<Stage>,
}

/// A position, and how it is scored.
#[derive(Clone)]
struct Stage {
    position: Position,
    /// Scoring by *area* counts the stones on the board. Scoring by *territory* counts captured stones
    /// instead, which are called *prisoners*.
    is_area: bool,
    /// The score that the position's value leaves out. It includes territory that is safe however play goes.
    /// By area, it also includes the stones on the board. By territory, it includes the prisoners taken before play
    /// started, while `position` counts those taken since.
    added: i16,
}

/// Some real moves, and where they lead.
#[derive(Clone)]
struct Path {
    /// Where the moves are played, as the diagram numbers its points.
    points: Vec<usize>,
    end: Stage,
    /// The stones as they stood before the last move. The next move may not restore them, since that would retake a ko.
    ban: Option<Fight<1>>,
}

impl RealRegion {
    pub(crate) fn new(points: Vec<usize>, position: Option<Position>, is_area: bool, added: i16) -> Self {
        Self { points, stage: position.map(|position| Stage { position, is_area, added }) }
    }

    /// A copy of its present position and scoring. `None` for plain territory.
    pub(crate) fn free_position(&self) -> Option<FreePosition> {
        let Stage { position, is_area, added } = self.stage.clone()?;
        Some(FreePosition { position, is_area, starting_score: added })
    }

    /// Plays the shortest line that leaves the region worth `goal`, and that starts and ends with a move by `mover`.
    /// If the goal is a number, further moves then close any gaps in the stones around the territory.
    /// Gives every point played, or `None` if no line is found.
    pub(super) fn play_to(
        &mut self,
        store: &mut Store,
        mover: Player,
        goal: &ko::Region,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let Some(stage) = &self.stage else { return Ok(None) };
        let Some(path) = stage.path_to(store, mover, goal)? else { return Ok(None) };
        self.stage = Some(path.end);
        let closing_points = self.close(store, mover.opponent())?;
        Ok(Some([path.points, closing_points].concat()))
    }

    /// A region that is worth a number has no canonical moves, and yet there may be gaps in the stones around its
    /// territory. This closes the gaps with threats by `player` and the answers to them, which leave the same number.
    /// It gives the points played.
    pub(super) fn close(&mut self, store: &mut Store, player: Player) -> Result<Vec<usize>, Halt> {
        let mut points = Vec::new();
        while let Some(stage) = &self.stage
            && let Some(exchange) = stage.closing_exchange(store, player)?
        {
            points.extend(exchange.points);
            self.stage = Some(exchange.end);
        }
        Ok(points)
    }
}

impl Stage {
    /// In a position that is a number: a threat by the player, and an answer that restores that number.
    fn closing_exchange(&self, store: &mut Store, player: Player) -> Result<Option<Path>, Halt> {
        let worth = self.worth(store)?;
        if !worth.as_short().is_some_and(|game| game.is_number()) {
            return Ok(None);
        }
        for forcing in self.empty_path().extensions(store, player)? {
            // A move that leaves a number threatens nothing.
            let needs_no_answer = forcing.end.worth(store)?.as_short().is_some_and(|game| game.is_number());
            // A stone beside the player's living ones can never be captured, and so fills its point for good.
            // Allowing only such stones means that `close` runs out of points, and cannot repeat exchanges for ever.
            let stays_on_board = self.is_beside_living_stones(player, forcing.points[0]);
            if needs_no_answer || !stays_on_board {
                continue;
            }
            for answered in forcing.extensions(store, player.opponent())? {
                if answered.end.worth(store)? == worth {
                    return Ok(Some(answered));
                }
            }
        }
        Ok(None)
    }

    fn is_beside_living_stones(&self, player: Player, diagram_point: usize) -> bool {
        let Position { solver, fight, .. } = &self.position;
        // The player's *shore* is the points beside those stones.
        // The region numbers its own points from 0, and `solver.points` gives each one's number in the diagram.
        fight.shore[player].iter().any(|region_point| solver.points[region_point] == diagram_point)
    }

    /// The path that starts here, and has no moves yet.
    fn empty_path(&self) -> Path {
        Path { points: Vec::new(), end: self.clone(), ban: None }
    }

    /// The shortest path to a position worth `goal`, by the argument at the head of this file.
    fn path_to(&self, store: &mut Store, mover: Player, goal: &ko::Region) -> Result<Option<Path>, Halt> {
        let start_worth = self.worth(store)?;
        let mut pending = VecDeque::from([self.empty_path()]);
        let mut seen = FxHashSet::default();
        while let Some(path) = pending.pop_front() {
            for moved in path.extensions(store, mover)? {
                if moved.end.worth(store)? == *goal {
                    return Ok(Some(moved));
                }
                // A ko has no canonical form, so each of its moves is a single real one.
                let (Some(start_game), Some(goal_game)) = (start_worth.as_short(), goal.as_short()) else { continue };
                if !moved.end.secures(store, mover, goal_game)? {
                    continue;
                }
                for answered in moved.extensions(store, mover.opponent())? {
                    let undoes_the_gain = answered.end.secures(store, mover.opponent(), start_game)?;
                    if undoes_the_gain && seen.insert(answered.end.position.fight) {
                        pending.push_back(answered);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Its value under its own scoring, including `added`.
    fn worth(&self, store: &mut Store) -> Result<ko::Region, Halt> {
        match self.position.worth(store)? {
            ko::Region::Short(game) => Ok(ko::Region::Short(self.scored(store, game)?)),
            // A ko is not converted to area scoring. Under that scoring, callers only ask whether the worth equals some
            // short game, and a ko never does.
            ko => ko.plus(store, Game::integer(self.added)),
        }
    }

    /// Whether this position is at least as good for the player as `game`. Play may go round a loop for ever, and such
    /// endless play is counted as a win for the opponent.
    fn secures(&self, store: &mut Store, player: Player, game: Game) -> Result<bool, Halt> {
        let Position { solver, fight, prisoners } = &self.position;
        // A player's bound is the value if endless play is a win for that player. A region with too many positions has
        // no bounds, so nothing can be shown of it.
        let Some(bounds) = solver.bounds(store, *fight)? else { return Ok(false) };
        let if_loops_favour_opponent = bounds[player.opponent()];
        let by_territory = store.add(if_loops_favour_opponent, Game::integer(*prisoners))?;
        let worst = self.scored(store, by_territory)?;
        store.at_least_as_good(player, worst, game)
    }

    /// Turns a value by territory into one under its own scoring, including `added`.
    fn scored(&self, store: &mut Store, by_territory: Game) -> Result<Game, Halt> {
        scored(store, by_territory, self.is_area, self.added)
    }
}

impl Path {
    /// Each way to extend it by one move of the player's.
    fn extensions(&self, store: &mut Store, player: Player) -> Result<Vec<Self>, Halt> {
        let mut paths = Vec::new();
        for RealMove { point, to, .. } in self.end.position.moves(player) {
            store.budget.spend(STEPS_PER_MOVE)?;
            if self.ban == Some(to.fight) {
                continue;
            }
            // By area, the new stone itself scores 1 for the player.
            let score_of_stone = if self.end.is_area { for_black(player, 1) } else { 0 };
            paths.push(Self {
                points: [&self.points[..], &[point]].concat(),
                end: Stage { position: to, is_area: self.end.is_area, added: self.end.added + score_of_stone },
                ban: Some(self.end.position.fight),
            });
        }
        Ok(paths)
    }
}
