//! A position of a game with loops, as a value that can be negated, played in, and *translated* by adding a number.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::bracket::{Bracket, KoError, mirrored};
use super::join::base_tax;
use super::loopy::{Aim, Convention, Loopy, Place, Target};
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store, Thermograph, Wall};

/// One of the independent parts of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    Short(Game),
    Ko(Ko),
}

impl Region {
    /// `None` for a ko.
    pub(crate) fn as_short(&self) -> Option<Game> {
        if let Self::Short(game) = self { Some(*game) } else { None }
    }

    /// Its thermograph from a tax of 0 up. The komaster matters only to a ko.
    pub(crate) fn thermograph(&self, store: &mut Store, komaster: Player) -> Result<Thermograph, KoError> {
        match self {
            Self::Short(game) => Ok(store.thermograph(*game, Floor::Zero)?),
            Self::Ko(ko) => ko.thermograph(store, komaster),
        }
    }

    /// A short game's moves are those of its canonical form, and nobody moves in a number.
    pub(crate) fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<KoMove>, Halt> {
        match self {
            Self::Short(game) => {
                let options = store.moves(*game, player)?;
                let move_to = |option| KoMove { to: Self::Short(option), is_ko_capture: false };
                Ok(store.in_print_order(options)?.into_iter().map(move_to).collect())
            }
            Self::Ko(ko) => ko.moves(store, player),
        }
    }

    /// This plus a game that is a number.
    pub(crate) fn plus(&self, store: &mut Store, number: Game) -> Result<Self, Halt> {
        Ok(match self {
            Self::Short(game) => Self::Short(store.add(*game, number)?),
            Self::Ko(ko) => Self::Ko(Ko { offset: store.add(ko.offset, number)?, ..ko.clone() }),
        })
    }

    /// A limit on how far play can move the score from the number that [`Self::split_number`] takes off.
    /// The limit holds for the region, and for every position that play reaches in it.
    pub(crate) fn extent(&self, store: &mut Store) -> Result<Number, Halt> {
        // Translating the region does not change the limit, so work with the untranslated region. Every score in it
        // lies between `-largest` and `largest`.
        let largest = match self {
            Self::Short(game) => {
                // The followers are the game and every position that play can reach from it.
                let followers = store.followers(&[game.untranslated()])?;
                followers.iter().map(|&game| store.stop(game, Player::Left).abs()).max().unwrap_or(Number::ZERO)
            }
            // `beyond` is an integer that is larger than any score in the graph, for either player.
            Self::Ko(ko) => ko.graph.beyond(),
        };
        // At worst, play moves the score from one end of that range to the other.
        Ok(&largest + &largest)
    }

    /// Splits it into a region and a number. Regions that differ only by a number give the same region.
    /// The number is a short game's Left stop, or whatever has been added to a ko.
    pub(crate) fn split_number(&self, store: &Store) -> (Self, Number) {
        match self {
            Self::Short(game) => (Self::Short(game.untranslated()), store.stop(*game, Player::Left)),
            Self::Ko(ko) => (Self::Ko(ko.untranslated()), ko.offset(store)),
        }
    }
}

#[derive(Clone)]
pub(crate) struct KoMove {
    pub(crate) to: Region,
    pub(crate) is_ko_capture: bool,
}

/// A position with a thermograph and moves, but no canonical form: a loop matters in it, or it is too large.
/// Two are equal if they are the same position of the same graph.
#[derive(Clone)]
pub(crate) struct Ko {
    /// The whole game with loops.
    graph: Rc<dyn Loopy>,
    /// Which position of the graph this is.
    place: Place,
    is_negated: bool,
    /// A number, held as a game. It is added after any negation.
    offset: Game,
}

impl Ko {
    pub(crate) fn new(graph: Rc<dyn Loopy>, place: Place) -> Self {
        Self { graph, place, is_negated: false, offset: Game::ZERO }
    }

    pub(crate) fn negated(&self, store: &mut Store) -> Result<Self, Halt> {
        Ok(Self { is_negated: !self.is_negated, offset: store.negate(self.offset)?, ..self.clone() })
    }

    /// What the author calls the position.
    pub(crate) fn name(&self) -> Option<&str> {
        self.graph.name(self.place)
    }

    /// A few words for it, if it was not written out by name.
    pub(crate) fn label(&self) -> Option<String> {
        self.graph.label(self.place)
    }

    pub(crate) fn is_negated(&self) -> bool {
        self.is_negated
    }

    /// The same position, with no number added.
    pub(super) fn untranslated(&self) -> Self {
        Self { offset: Game::ZERO, ..self.clone() }
    }

    pub(crate) fn moves(&self, store: &mut Store, player: Player) -> Result<Vec<KoMove>, Halt> {
        let mut moves = Vec::new();
        for step in self.graph.moves(store, self.place, self.player_in_graph(player))? {
            let to = match step.to {
                Target::Short(game) => Region::Short(self.game_from_graph(store, game)?),
                // A loop may still matter there. `points` is what the move scores for the graph's Left.
                Target::Open { place, points } => Region::Ko(Self {
                    place,
                    offset: self.game_from_graph(store, Game::integer(points))?,
                    ..self.clone()
                }),
            };
            moves.push(KoMove { to, is_ko_capture: step.is_ko_capture });
        }
        Ok(moves)
    }

    /// Its thermograph from a tax of 0 up. The mean is the count, and the temperature is the miai value.
    pub(crate) fn thermograph(&self, store: &mut Store, komaster: Player) -> Result<Thermograph, KoError> {
        let bracket = self.bracket(store, komaster, &Number::ZERO)?;
        bracket.thermograph(&Number::ZERO).ok_or_else(|| KoError::InDoubt(Box::new(bracket.doubt(komaster))))
    }

    /// The miai value under area scoring, where each stone is worth a point too. That adds 1 to the temperature.
    /// `None` if the temperature is at most 0 and cannot be proved. Walls in doubt at a tax of 0 or more are an error.
    pub(crate) fn miai_by_area(&self, store: &mut Store, komaster: Player) -> Result<Option<Number>, KoError> {
        // The *base tax* is −1/2, and no wall is known below it. Only a temperature above the base can be proved.
        let base = base_tax();
        let mut temperature = self.thermograph(store, komaster)?.temperature;
        // A thermograph that starts at 0 gives 0 for a negative temperature too, so try one that starts at the base.
        if temperature.is_zero() {
            let Some(from_base) = self.bracket(store, komaster, &base)?.thermograph(&base) else { return Ok(None) };
            temperature = from_base.temperature;
        }
        Ok((temperature > base).then(|| &temperature + &Number::ONE))
    }

    /// Bounds on its walls, made to meet from the tax `from` upward if they can be.
    pub(crate) fn bracket(&self, store: &mut Store, komaster: Player, from: &Number) -> Result<Bracket, Halt> {
        let bracket =
            self.graph.walls(store, self.place, Convention::Komaster(self.player_in_graph(komaster)), from)?;
        let bracket = if self.is_negated { bracket.negated() } else { bracket };
        Ok(bracket.shifted(&self.offset(store)))
    }

    /// Walls that the player is sure of without any ko capture, and so on any board. There is one for each first mover.
    pub(crate) fn secured(&self, store: &mut Store, player: Player) -> Result<Sides<Wall>, Halt> {
        let walls = self.graph.secured(store, self.place, self.player_in_graph(player))?;
        let walls = if self.is_negated { mirrored(&walls) } else { walls };
        Ok(Sides::each(|first| walls[first].shifted(&self.offset(store))))
    }

    /// Works to make one of the [`Self::secured`] walls reach an aim, which names the wall, a tax and a value.
    pub(crate) fn try_to_secure(&self, store: &mut Store, player: Player, aim: &Aim) -> Result<(), Halt> {
        // The aim is put in the graph's terms, by undoing the translation and then the negation.
        let value = &aim.value - &self.offset(store);
        let value = if self.is_negated { -&value } else { value };
        let aim_in_graph = Aim { first: self.player_in_graph(aim.first), tax: aim.tax.clone(), value };
        self.graph.try_to_secure(store, self.place, self.player_in_graph(player), &aim_in_graph)
    }

    /// The number that has been added to it.
    pub(crate) fn offset(&self, store: &Store) -> Number {
        // Either stop of a number is that number.
        store.stop(self.offset, Player::Left)
    }

    /// Who this player is in the underlying graph. Negation exchanges the two.
    fn player_in_graph(&self, player: Player) -> Player {
        if self.is_negated { player.opponent() } else { player }
    }

    /// A game from the underlying graph, negated and translated as this position is.
    fn game_from_graph(&self, store: &mut Store, game: Game) -> Result<Game, Halt> {
        let game = if self.is_negated { store.negate(game)? } else { game };
        store.add(game, self.offset)
    }
}

impl PartialEq for Ko {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.graph, &other.graph)
            && self.place == other.place
            && self.is_negated == other.is_negated
            && self.offset == other.offset
    }
}

impl Eq for Ko {}

impl Hash for Ko {
    /// Without the graph's address, so that no order depends on it.
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.place, self.is_negated, self.offset).hash(state);
    }
}

impl fmt::Debug for Ko {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ko").field("place", &self.place).finish_non_exhaustive()
    }
}
