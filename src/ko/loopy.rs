//! What a game with loops must say about itself.

use super::bracket::Bracket;
use crate::solver::{Game, Halt, Number, Player, Sides, Store, Wall};

/// A position of one game with loops, as that game numbers them.
pub(crate) type Place = u32;

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// A position in which no loop matters any more, as a short game. What the move scores has been added to it.
    Short(Game),
    /// A position in which a loop may still matter, and what the move scores for Left.
    Open { place: Place, points: i16 },
}

#[derive(Clone, Copy)]
pub(crate) struct LoopyMove {
    pub(crate) to: Target,
    pub(crate) is_ko_capture: bool,
}

/// The rule for ko captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Convention {
    /// This player may retake at once, and the other may not.
    Komaster(Player),
    /// This player never makes a ko capture. A score secured that way holds on any board, whoever is komaster.
    Barred(Player),
}

/// A value that is wanted of one wall at one tax.
pub(crate) struct Aim {
    /// Who moves first, and so which wall is meant.
    pub(crate) first: Player,
    pub(crate) tax: Number,
    /// A score for Left, whichever player aims at it.
    pub(crate) value: Number,
}

/// A game with loops. It is either a region of a Go board, or a graph of positions that an author has written out.
/// Each kind finds its walls in its own way.
pub(crate) trait Loopy {
    fn moves(&self, store: &mut Store, place: Place, player: Player) -> Result<Vec<LoopyMove>, Halt>;

    /// An integer n such that every score lies strictly between −n and n, even after one move's points are added.
    fn beyond(&self) -> Number;

    /// A lower and an upper bound on each wall. It tries to make the two equal at every tax from `from` upward.
    fn walls(&self, store: &mut Store, place: Place, convention: Convention, from: &Number) -> Result<Bracket, Halt>;

    /// Walls that the player is sure of without any ko capture, by who moves first. They may be far from the best.
    fn secured(&self, store: &mut Store, place: Place, player: Player) -> Result<Sides<Wall>, Halt> {
        let bracket = self.walls(store, place, Convention::Barred(player), &Number::ZERO)?;
        // A bracket stores its lower bounds as what Left is sure of, and its upper bounds as what Right is sure of.
        Ok(bracket.secured[player].clone())
    }

    /// Searches for a proof that the player can meet the aim, so that [`Self::secured`] may then give better walls.
    /// Only a game whose walls cost too much to find in full has anything to do here.
    fn try_to_secure(&self, _: &mut Store, _: Place, _: Player, _: &Aim) -> Result<(), Halt> {
        Ok(())
    }

    /// What the author calls the position.
    fn name(&self, _: Place) -> Option<&str> {
        None
    }

    /// A few words for a game whose positions have no names, such as "ko at B2" or "region at A1".
    fn label(&self, _: Place) -> Option<String> {
        None
    }
}
