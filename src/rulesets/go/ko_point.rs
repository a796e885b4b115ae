//! Where the ko is that makes a position's walls depend on the komaster.

use super::position::Position;
use crate::solver::{Halt, Number, Player, Sides, Store, Thermograph};

impl Position {
    /// The point of the ko, as the diagram numbers its points. `graphs` holds the thermograph under each komaster.
    ///
    /// This looks for a tax at which the two thermographs differ, and plays the position out at that tax. Each player
    /// chooses moves as if that player were komaster. Only a ko can make the thermographs differ, so the first ko
    /// capture that is played gives the point.
    pub(crate) fn ko_point(&self, store: &mut Store, graphs: &Sides<Thermograph>) -> Result<Option<usize>, Halt> {
        for first in Player::BOTH {
            // These are the wall for `first` moving first, with Left as komaster and with Right.
            let under_left = &graphs[Player::Left].walls[first];
            let under_right = &graphs[Player::Right].walls[first];
            // Walls are straight between their corners, so it is enough to compare them at tax 0 and at each corner.
            let taxes = [&Number::ZERO].into_iter().chain(under_left.corners()).chain(under_right.corners());
            for tax in taxes.filter(|tax| under_left.at(tax) != under_right.at(tax)) {
                if let Some(point) = self.first_capture(store, first, tax)? {
                    return Ok(Some(point));
                }
            }
        }
        Ok(None)
    }

    /// The first ko capture when both play their best at this tax. A player with no good move passes.
    fn first_capture(&self, store: &mut Store, mut mover: Player, tax: &Number) -> Result<Option<usize>, Halt> {
        let mut position = self.clone();
        // The *fight* is the part of the region still in play. Each player gets as many turns as the fight has points.
        let most_turns = 2 * self.fight.points.len();
        for _ in 0..most_turns {
            let komaster = mover;
            let best_point = self.solver.best_move(store, position.fight, mover, komaster, tax)?;
            if let Some(step) = position.moves(mover).into_iter().find(|step| Some(step.point) == best_point) {
                if step.is_ko_capture {
                    return Ok(Some(step.point));
                }
                position = step.to;
            }
            mover = mover.opponent();
        }
        Ok(None)
    }
}
