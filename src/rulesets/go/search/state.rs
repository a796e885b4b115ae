//! A position as the search knows it, and the moves from it.
//!
//! A *living* stone can never be captured. *Dame* are lone empty points between living stones of both colours. Filling
//! one scores nothing, but uses up a turn. Two dame cancel, since each player fills one, so all that matters is whether
//! their number is odd.
//!
//! A search follows one `Convention` for ko captures. Either one player is the komaster, or one player is *barred* from
//! making any ko capture.
//!
//! The `1` in `Fight<1>` and `Grid<1>` says that a set of points fits in one word of 64 bits.

use crate::ko::Convention;
use crate::rulesets::go::life::Fight;
use crate::rulesets::go::points::Grid;
use crate::solver::Player;

/// What is still in play. The points of territory and the dame have been taken out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The points that are still contested, with the stones on them.
    pub(super) fight: Fight<1>,
    /// Whether the number of unfilled dame is odd.
    pub(super) has_odd_dame: bool,
    /// The point at which the koloser may not retake, just after the komaster's ko capture.
    pub(super) ban: Option<u8>,
}

/// A state, and what has been scored on the way to it.
pub(super) struct Reached {
    pub(super) state: State,
    /// Black's score, less White's.
    pub(super) gain: i16,
}

/// A move is a point, from 0 to 63, or else this, which fills the odd dame.
pub(super) const DAME: u8 = 64;

impl State {
    /// The state of a position. What it scores is the territory that is taken out of it.
    pub(super) fn of(grid: &Grid<1>, fight: Fight<1>) -> Reached {
        let tally = fight.tally(grid);
        // Seeing that a set is empty is quicker than counting it.
        let has_odd_dame = !tally.dame.is_empty() && tally.dame.len() % 2 == 1;
        Reached { state: Self { fight: fight.within(tally.contested), has_odd_dame, ban: None }, gain: tally.territory }
    }

    /// The moves that may be legal.
    pub(super) fn moves(&self) -> impl Iterator<Item = u8> + use<> {
        let dame = if self.has_odd_dame { Some(DAME) } else { None };
        self.fight.empty().iter().map(|point| point as u8).chain(dame)
    }

    /// Where a move leads. `None` if it is not legal, or if the `convention` for ko captures forbids it.
    pub(super) fn after(&self, grid: &Grid<1>, convention: Convention, mover: Player, point: u8) -> Option<Reached> {
        if point == DAME {
            return Some(Reached { state: Self { fight: self.fight, has_odd_dame: false, ban: None }, gain: 0 });
        }
        let is_komaster = convention == Convention::Komaster(mover);
        if self.ban == Some(point) && !is_komaster {
            return None;
        }
        let step = self.fight.legal_move(grid, mover, point.into())?;
        let may_not_capture_kos = convention == Convention::Barred(mover);
        if step.is_ko_capture && may_not_capture_kos {
            return None;
        }
        let mut next = Self::of(grid, step.to);
        next.gain += step.gain;
        // `of` saw only the dame that this move has made. The total is odd if either they or the earlier ones are odd
        // in number, but not both.
        next.state.has_odd_dame = next.state.has_odd_dame != self.has_odd_dame;
        if step.is_ko_capture && is_komaster {
            // A ko capture takes one stone, and the retake would be at its point.
            next.state.ban = step.prisoners.first().map(|point| point as u8);
        }
        Some(next)
    }

    /// The player whose next move must be in this region, if there is one.
    /// Only a komaster who has just made a ko capture is bound in this way.
    pub(super) fn must_play_on(&self, convention: Convention) -> Option<Player> {
        match convention {
            Convention::Komaster(komaster) if self.ban.is_some() => Some(komaster),
            _ => None,
        }
    }
}
