//! A position in a region, with its *real* moves, which put a stone on the board, and what each is worth.
//! The options of its canonical form need not be such moves.
//!
//! Play starts from the *diagram*, which is the Go board that the author drew.

use std::rc::Rc;

use super::life::Fight;
use super::solver::Solver;
use crate::ko::{self, Ko, KoError, Target};
use crate::solver::{Floor, Game, Halt, Number, Player, Store};

#[derive(Clone)]
pub(crate) struct Position {
    /// Knows the region's grid and values. All the positions of one region share it.
    pub(super) solver: Rc<Solver>,
    /// The points that are still in play, with their stones. Each set of points fits in one 64-bit word.
    pub(super) fight: Fight<1>,
    /// The stones that Black has captured since play started, less those that White has.
    pub(super) prisoners: i16,
}

pub(crate) struct RealMove {
    /// As the diagram numbers its points.
    pub(crate) point: usize,
    pub(crate) is_ko_capture: bool,
    pub(crate) to: Position,
}

struct RatedMove {
    point: usize,
    /// The value of the position that it leads to.
    option: Game,
    merit: Merit,
}

/// What an option is worth to the mover, with the opponent to move next. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The opponent's wall, at a tax equal to the temperature of the position that the move is made in.
    taxed: Number,
    /// The same wall with no tax.
    stop: Number,
    mean: Number,
}

impl Position {
    /// Its value under territory scoring, with the prisoners that have been taken since play started.
    /// A [`ko::Region`] holds the value of a region, which is either a short game or a ko.
    pub(crate) fn worth(&self, store: &mut Store) -> Result<ko::Region, Halt> {
        match self.solver.target(store, self.fight, self.prisoners)? {
            Target::Short(game) => Ok(ko::Region::Short(game)),
            // A loop may still matter, so the value is a ko plus a number. `place` is the solver's id for the ko.
            // The field `points` is not a set of board points, but the score from prisoners and settled territory.
            Target::Open { place, points: settled_score } => {
                let in_play = ko::Region::Ko(Ko::new(self.solver.clone(), place));
                in_play.plus(store, Game::integer(settled_score))
            }
        }
    }

    /// Gives the region a label, such as "ko at B2", for where it has no value to print. The first label stays.
    pub(crate) fn call_it(&self, label: String) {
        self.solver.label.get_or_init(|| label);
    }

    /// Every move but suicide, in reading order. Whether a ko may be retaken is for the caller to say.
    pub(crate) fn moves(&self, player: Player) -> Vec<RealMove> {
        let Solver { grid, points: diagram_points, .. } = &*self.solver;
        let mut moves = Vec::new();
        for step in self.fight.legal_moves(grid, player) {
            // The gain is the number of stones that the move captures, and is negative for White.
            let prisoners = self.prisoners.saturating_add(step.gain);
            moves.push(RealMove {
                point: diagram_points[step.point],
                is_ko_capture: step.is_ko_capture,
                to: Self { solver: Rc::clone(&self.solver), fight: step.to, prisoners },
            });
        }
        moves
    }

    /// The point that is best at the position's own temperature. `None` if the player has no move worth making.
    pub(crate) fn best_move(
        &self,
        store: &mut Store,
        player: Player,
        komaster: Player,
    ) -> Result<Option<usize>, KoError> {
        match self.worth(store)? {
            ko::Region::Short(game) => Ok(self.best_short_move(store, game, player)?),
            ko::Region::Ko(ko) => {
                let tax = ko.thermograph(store, komaster)?.temperature;
                Ok(self.solver.best_move(store, self.fight, player, komaster, &tax)?)
            }
        }
    }

    /// The move with the most [`Merit`], in a position whose value is `game`.
    fn best_short_move(&self, store: &mut Store, game: Game, player: Player) -> Result<Option<usize>, Halt> {
        if game.is_number() {
            return Ok(None);
        }
        let opponent = player.opponent();
        let tax = store.thermograph(game, Floor::Zero)?.stake();
        let mut best: Option<RatedMove> = None;
        for RealMove { point, to, .. } in self.moves(player) {
            // No loop matters to `game`, but one may matter after this move. So the solver gives two values, and
            // `bounds[p]` is the value if every loop is decided in favour of player p. The solver has values only for
            // the positions that it has listed, and a move to any other position cannot be rated.
            let Some(bounds) = self.solver.bounds(store, to.fight)? else { continue };
            // The move is rated by the value that is worse for the mover.
            let option = store.add(bounds[opponent], Game::integer(to.prisoners))?;
            let thermograph = store.thermograph(option, Floor::Zero)?;
            let merit = Merit {
                taxed: player.gain(&thermograph.walls[opponent].at(&tax)),
                stop: player.gain(&thermograph.stop(opponent)),
                mean: player.gain(&thermograph.mean),
            };
            let is_better = match &best {
                // Options of equal merit may still differ by an infinitesimal.
                Some(best) if merit == best.merit => {
                    option != best.option && store.at_least_as_good(player, option, best.option)?
                }
                Some(best) => merit > best.merit,
                None => true,
            };
            if is_better {
                best = Some(RatedMove { point, option, merit });
            }
        }
        Ok(best.map(|best| best.point))
    }
}
