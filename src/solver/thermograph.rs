//! Thermographs: a game's two stops as functions of a tax on every move.
//!
//! A thermograph is drawn with the tax going up the page. So a wall is *vertical* where the stop does not depend on the
//! tax, and *leans* elsewhere.

use std::rc::Rc;

use super::{Game, Halt, Number, Player, Sides, Store, Wall};

const BYTES_PER_THERMOGRAPH: usize = 600;
const OPERATIONS_PER_MAST: u64 = 8;

/// The lowest tax that a thermograph is wanted for. A negative tax is a reward for moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Floor {
    /// Nobody moves in a number at these taxes. So adding any number to a game just shifts its thermograph sideways.
    Zero,
    /// A reward can make it worth moving in a fraction, such as 1/2 = `{0 | 1}`. So adding a fraction to a game may
    /// change the form of its thermograph. Adding an integer still just shifts the thermograph sideways.
    MinusOne,
}

impl Floor {
    pub(crate) fn tax(self) -> Number {
        match self {
            Self::Zero => Number::ZERO,
            Self::MinusOne => -&Number::ONE,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Thermograph {
    pub(crate) walls: Sides<Wall>,
    pub(crate) mean: Number,
    /// Where the walls meet: −1 for an integer, −1/2ⁿ for m/2ⁿ, and at least 0 for any other game.
    pub(crate) temperature: Number,
}

impl Thermograph {
    /// The temperature, or 0 for a number.
    pub(crate) fn stake(&self) -> Number {
        self.temperature.clone().max(Number::ZERO)
    }

    pub(crate) fn stop(&self, first: Player) -> Number {
        self.walls[first].at(&Number::ZERO)
    }

    /// Whether the player's move is *sente*, which means that the opponent answers it at once. Both then pay the same
    /// tax, so the player's wall is vertical.
    ///
    /// This looks at the taxes slightly lower than `tax`, so `tax` must be above the floor.
    pub(crate) fn is_sente(&self, player: Player, tax: &Number) -> bool {
        *tax <= self.temperature && self.walls[player].is_vertical_under(tax)
    }

    /// The taxes strictly between 0 and the temperature at which either wall changes slope.
    pub(crate) fn bends(&self) -> Vec<Number> {
        let corners = self.walls.left.corners().chain(self.walls.right.corners());
        let mut bends: Vec<Number> =
            corners.filter(|&tax| tax.is_positive() && *tax < self.temperature).cloned().collect();
        bends.sort_unstable();
        bends.dedup();
        bends
    }
}

impl Store {
    pub(crate) fn thermograph(&mut self, game: Game, floor: Floor) -> Result<Thermograph, Halt> {
        let stop = self.stop(game, Player::Left);
        if let Some(temperature) = self.temperature_if_bare_mast(game, floor, &stop) {
            self.budget.spend(OPERATIONS_PER_MAST * stop.cost())?;
            return Ok(Thermograph {
                walls: Sides::each(|_| Wall::vertical(floor.tax(), stop.clone())),
                mean: stop,
                temperature,
            });
        }
        // The memo holds the thermograph of `base`, which is `game - shift`. With a floor of 0, `{5 | 3}` has a shift
        // of 5 and the base `{0 | -2}`. The shift is added back to the walls and the mean at the end.
        let shift = match floor {
            Floor::Zero => stop.clone(),
            // Only a shift by an integer is safe here, so the stop is rounded down.
            Floor::MinusOne => stop.floor(),
        };
        let base = self.translate_with_left_stop(game, &(&stop - &shift))?;
        let known = match self.memos.thermographs.get(&(base, floor)) {
            Some(known) => Rc::clone(known),
            None => {
                self.budget.keep(BYTES_PER_THERMOGRAPH)?;
                let fresh = Rc::new(self.deeper(|store| store.join_scaffolds(base, floor))?);
                self.memos.thermographs.insert((base, floor), Rc::clone(&fresh));
                fresh
            }
        };
        self.budget.spend(known.walls.left.cost() + known.walls.right.cost())?;
        Ok(Thermograph {
            walls: Sides::each(|player| known.walls[player].shifted(&shift)),
            mean: &known.mean + &shift,
            temperature: known.temperature.clone(),
        })
    }

    /// The translate of `game` whose Left stop is `stop`.
    fn translate_with_left_stop(&mut self, game: Game, stop: &Number) -> Result<Game, Halt> {
        // A `Game` is a shape plus an `offset`, which is its Left stop. So only the offset changes.
        let stop_as_game = self.dyadic(stop)?;
        Ok(Game { shape: game.shape, offset: stop_as_game.offset })
    }

    /// A thermograph is a bare mast if it is vertical from the floor up. With a floor of 0, a number has one, and so
    /// does a number plus an infinitesimal. With a floor of −1, only an integer does.
    ///
    /// Gives the temperature of such a game, and `None` for any other. `stop` is the game's Left stop.
    fn temperature_if_bare_mast(&self, game: Game, floor: Floor, stop: &Number) -> Option<Number> {
        let exponent = stop.dyadic_exponent().unwrap_or_default();
        if game.is_number() {
            // The game is m/2ⁿ, where n is `exponent`, so its temperature is −1/2ⁿ.
            let is_integer = exponent == 0;
            let is_bare = floor == Floor::Zero || is_integer;
            return if is_bare { Some(-&Number::half_to_the(exponent)) } else { None };
        }
        let is_bare = floor == Floor::Zero && self.is_infinitesimal(game.untranslated());
        if is_bare { Some(Number::ZERO) } else { None }
    }

    /// The best that the player can get by moving at each tax, having paid it.
    /// `None` where the player has no move. Nobody moves in an integer, nor in any number if the floor is 0.
    pub(crate) fn scaffold(&mut self, game: Game, player: Player, floor: Floor) -> Result<Option<Wall>, Halt> {
        if self.as_number(game).is_some_and(|x| floor == Floor::Zero || x.is_integer()) {
            return Ok(None);
        }
        let mut best: Option<Wall> = None;
        for option in self.options(game, player)? {
            let wall = &self.thermograph(option, floor)?.walls[player.opponent()];
            self.budget.spend(best.as_ref().map_or(0, Wall::cost))?;
            best = Some(match best {
                Some(best) => best.envelope(wall, player),
                None => wall.clone(),
            });
        }
        Ok(best.map(|wall| wall.taxed(player)))
    }

    /// The walls follow the scaffolds until those meet, and are the mast from there up.
    fn join_scaffolds(&mut self, game: Game, floor: Floor) -> Result<Thermograph, Halt> {
        let scaffolds = Sides::try_each(|player| {
            Ok(self.scaffold(game, player, floor)?.expect("both players can move in anything but an integer"))
        })?;
        let temperature =
            scaffolds.left.first_meeting(&scaffolds.right).expect("the scaffolds end up leaning towards each other");
        Ok(Thermograph {
            walls: Sides::each(|player| scaffolds[player].frozen(&temperature)),
            mean: scaffolds.left.at(&temperature),
            temperature,
        })
    }
}
