//! A region as a player at the board meets it: with every legal move, and what each one scores and captures.
//!
//! *Territory scoring* counts territory and *prisoners*, which are the captured stones. *Area scoring* counts territory
//! and the stones on the board. A score is Black's total less White's. A *point* is a place on the board.
//!
//! A region's score has three parts:
//! - `starting_score` is what was already counted when play began.
//! - Each move that has been played has scored its `gain`. The caller adds these up.
//! - The rest is still to be played for. [`FreePosition::worth`] gives this part plus `starting_score`.

use super::life::{Fight, for_black};
use super::position::Position;
use super::region::scored;
use crate::ko;
use crate::solver::{Game, Halt, Player, Store};

/// A position in a region. It keeps no running score.
#[derive(Clone)]
pub(crate) struct FreePosition {
    pub(super) position: Position,
    /// Whether it is under area scoring.
    pub(super) is_area: bool,
    /// The score that the region started with: its prisoners or stones at that time, and territory that is safe.
    /// No [`FreeMove`] changes it.
    pub(super) starting_score: i16,
}

/// A key that tells the positions of one region apart. It holds the points that are still in play, and their stones.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Stones(Fight<1>);

/// A legal move. `point` and `captures` use the diagram's numbering of the points.
pub(crate) struct FreeMove {
    pub(crate) point: usize,
    pub(crate) captures: Vec<usize>,
    /// What it adds to the score: its prisoners, and under area scoring the stone itself. White's gains are negative.
    pub(crate) gain: i16,
    pub(crate) is_ko_capture: bool,
    pub(crate) to: FreePosition,
}

impl FreePosition {
    pub(crate) fn stones(&self) -> Stones {
        Stones(self.position.fight)
    }

    /// The value of playing on from here, plus `starting_score`. The gains of earlier moves are not included.
    /// `None` for a ko under area scoring, whose walls are not known.
    pub(crate) fn worth(&self, store: &mut Store) -> Result<Option<ko::Region>, Halt> {
        let by_territory = self.position.worth(store)?;
        Ok(match by_territory {
            ko::Region::Short(game) => Some(ko::Region::Short(scored(store, game, self.is_area, self.starting_score)?)),
            ko::Region::Ko(_) if self.is_area => None,
            ko::Region::Ko(_) => Some(by_territory.plus(store, Game::integer(self.starting_score))?),
        })
    }

    pub(crate) fn moves(&self, player: Player) -> Vec<FreeMove> {
        let Position { solver, fight, .. } = &self.position;
        let mut moves = Vec::new();
        // The solver numbers the region's points from 0, and not as the diagram does.
        let in_diagram = |region_point: usize| solver.points[region_point];
        for step in fight.legal_moves(&solver.grid, player) {
            // What the move scores goes in its `gain`, and is not added to the position.
            let position = Position { fight: step.to, ..self.position.clone() };
            let gain_for_stone = if self.is_area { for_black(player, 1) } else { 0 };
            moves.push(FreeMove {
                point: in_diagram(step.point),
                captures: step.prisoners.iter().map(in_diagram).collect(),
                gain: step.gain + gain_for_stone,
                is_ko_capture: step.is_ko_capture,
                to: Self { position, ..*self },
            });
        }
        moves
    }
}
