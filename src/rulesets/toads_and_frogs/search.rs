//! Who wins the sum of a strip and a short game. The strip is said to be played *beside* that game.
//!
//! A *strip* is a row of squares such as `TT..F`. Left moves the toads rightwards, and Right moves the frogs leftwards.
//! A piece steps to the next square, or hops over one piece of the other kind. Pieces that can never move cut a strip
//! into independent *sections*. A section is *small* if its value is cheap to find, and is *large* otherwise.
//!
//! One winning move settles a position, so the search sees few of the positions that can arise. The short game is
//! nearly always an integer. An integer is a supply of *spare moves*, which one player may make instead of moving in
//! the strip: 2 gives Left two spare moves, and −2 gives Right two.
//!
//! When the short game is not an integer, the same strip may have to be searched again for each different game. If that
//! happens often, it is faster to play out every position once. So a search has a limited credit for such work, called
//! its *ration*.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::strip::{Key, Strip};
use crate::graph::KnownValues;
use crate::solver::{Game, Halt, Outcome, Player, Sides, Store};

const STEPS_PER_MOVE: u64 = 26;
const BYTES_PER_STRIP: usize = 48;
const BYTES_PER_ANSWER: usize = 40;
/// The ration with which a search starts.
const FIRST_RATION: u64 = 2000;
/// The credit that it costs to search a strip beside a game that is not an integer.
const RATION_PER_QUESTION: u64 = 4;

/// What a store has found out about strips.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) values: KnownValues<Strip>,
    /// Who wins a strip beside an integer, for each player moving first.
    beside_integers: HashMap<Key, Sides<Threshold>>,
    /// For a strip, a game that is not an integer, and a player: whether the player wins their sum by moving first.
    beside_others: HashMap<(Key, Game, Player), bool>,
}

/// Bounds on how many spare moves a player needs to win a strip by moving first. A negative count gives the spare moves
/// to the opponent.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub(super) too_few: i16,
    pub(super) enough: i16,
}

impl Threshold {
    /// The bounds that follow from counting moves, when `player` moves first.
    pub(super) fn before_search(strip: Strip, player: Player) -> Self {
        // The player loses if the opponent can answer each of the player's moves with a spare move.
        let too_few = -strip.most_moves(player);
        // The player wins with one spare move to begin with, and another to answer each of the opponent's moves.
        let enough = strip.most_moves(player.opponent()) + 1;
        Self { too_few, enough }
    }
}

/// At most one large section of a strip, and one short game for all the rest.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) large: Option<Strip>,
    pub(super) short: Game,
}

pub(super) struct Search<'a> {
    pub(super) store: &'a mut Store,
    pub(super) notes: &'a mut Notes,
    /// The credit that is left. Searching a strip beside a game that is not an integer costs `RATION_PER_QUESTION`,
    /// and each new strip in `Notes::beside_integers` earns 1. If the credit runs out, the search gives up with
    /// `Halt::OverBudget`.
    ration: u64,
}

/// The integer that gives the player `count` spare moves.
pub(super) fn spare_moves(player: Player, count: i16) -> Game {
    Game::integer(if player == Player::Left { count } else { -count })
}

impl<'a> Search<'a> {
    pub(super) fn rationed(store: &'a mut Store, notes: &'a mut Notes) -> Self {
        Self { store, notes, ration: FIRST_RATION }
    }

    pub(super) fn unrationed(store: &'a mut Store, notes: &'a mut Notes) -> Self {
        Self { store, notes, ration: u64::MAX }
    }

    pub(super) fn outcome(&mut self, strip: Strip, beside: Game) -> Result<Outcome, Halt> {
        let sum = self.sum_of(strip, beside)?;
        let wins_first = Sides::try_each(|player| self.wins_first(sum, player))?;
        Ok(Outcome::of(wins_first))
    }

    /// The sum of the strip and `short`. The large section with the most pieces is kept as a strip. Every other
    /// section is valued and added to the short game.
    pub(super) fn sum_of(&mut self, strip: Strip, short: Game) -> Result<Sum, Halt> {
        let mut sum = Sum { large: None, short };
        for section in strip.sections() {
            // A piece with no opposing piece ahead of it is *finished*, and its remaining moves count as spare moves.
            // The section is worth those spare moves, plus the strip that is left without the finished pieces.
            let unfinished = section.unfinished;
            sum.short = self.store.add(sum.short, Game::integer(section.spare_moves))?;
            if !unfinished.has_pieces() {
                continue;
            }
            let is_largest_yet =
                !unfinished.is_small() && sum.large.is_none_or(|large| large.pieces() < unfinished.pieces());
            if is_largest_yet {
                if let Some(former_largest) = sum.large {
                    sum.short = self.plus_value_of(sum.short, former_largest)?;
                }
                sum.large = Some(unfinished);
            } else {
                sum.short = self.plus_value_of(sum.short, unfinished)?;
            }
        }
        Ok(sum)
    }

    fn plus_value_of(&mut self, short: Game, section: Strip) -> Result<Game, Halt> {
        let value = self.value_of_section(section)?;
        self.store.add(short, value)
    }

    pub(super) fn wins_first(&mut self, sum: Sum, player: Player) -> Result<bool, Halt> {
        let Some(strip) = sum.large else { return self.store.wins_first(sum.short, player) };
        match sum.short.as_small_integer() {
            Some(integer) if player == Player::Left => self.wins_with_spare_moves(strip, integer, player),
            Some(integer) => self.wins_with_spare_moves(strip, -integer, player),
            None => self.wins_beside_other_game(strip, sum.short, player),
        }
    }

    pub(super) fn wins_with_spare_moves(&mut self, strip: Strip, count: i16, player: Player) -> Result<bool, Halt> {
        let known = self.threshold(strip, player);
        if count <= known.too_few || count >= known.enough {
            return Ok(count >= known.enough);
        }
        let wins = self.has_winning_move(strip, spare_moves(player, count), player)?;
        self.note_threshold(strip, count, player, wins)?;
        Ok(wins)
    }

    pub(super) fn threshold(&self, strip: Strip, player: Player) -> Threshold {
        match self.notes.beside_integers.get(&strip.key()) {
            Some(known) => known[player],
            None => Threshold::before_search(strip, player),
        }
    }

    fn note_threshold(&mut self, strip: Strip, count: i16, player: Player, wins: bool) -> Result<(), Halt> {
        let known = match self.notes.beside_integers.entry(strip.key()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.store.budget.keep(BYTES_PER_STRIP)?;
                self.ration = self.ration.saturating_add(1);
                entry.insert(Sides::each(|player| Threshold::before_search(strip, player)))
            }
        };
        if wins {
            known[player].enough = known[player].enough.min(count);
            return Ok(());
        }
        known[player].too_few = known[player].too_few.max(count);
        // The loss gives a bound for the opponent too, who has just won by moving second with `opponents_count` spare
        // moves. With one spare move more, the opponent also wins by moving first, since playing the extra move
        // hands over the turn.
        let opponents_count = -count;
        let opponents = &mut known[player.opponent()];
        opponents.enough = opponents.enough.min(opponents_count + 1);
        Ok(())
    }

    fn wins_beside_other_game(&mut self, strip: Strip, short: Game, player: Player) -> Result<bool, Halt> {
        if let Some(wins) = self.recalled(strip, short, player)? {
            return Ok(wins);
        }
        self.ration = self.ration.checked_sub(RATION_PER_QUESTION).ok_or(Halt::OverBudget)?;
        self.store.budget.keep(BYTES_PER_ANSWER)?;
        let wins = self.has_winning_move(strip, short, player)?;
        self.notes.beside_others.insert((strip.key(), short, player), wins);
        Ok(wins)
    }

    /// Whether the player wins by moving first, if that follows from what has been noted.
    fn recalled(&mut self, strip: Strip, short: Game, player: Player) -> Result<Option<bool>, Halt> {
        let known = self.threshold(strip, player);
        if self.store.at_least_as_good(player, short, spare_moves(player, known.enough))? {
            return Ok(Some(true));
        }
        if self.store.at_least_as_good(player, spare_moves(player, known.too_few), short)? {
            return Ok(Some(false));
        }
        if let Some(value) = self.known_value(strip)? {
            // The player loses exactly when `short + value` is at least as good as 0 for the opponent.
            // Comparing `short` with `-value` tests the same thing, and saves forming the sum.
            let minus_value = self.store.negate(value)?;
            let loses = self.store.at_least_as_good(player.opponent(), short, minus_value)?;
            return Ok(Some(!loses));
        }
        Ok(self.notes.beside_others.get(&(strip.key(), short, player)).copied())
    }

    fn has_winning_move(&mut self, strip: Strip, short: Game, player: Player) -> Result<bool, Halt> {
        // `descend` and `ascend` count the levels of recursion, so that too deep a search gives an error.
        self.store.descend()?;
        let found = self.try_each_move(strip, short, player);
        self.store.ascend();
        found
    }

    /// A spare move is kept for last. A move in any other short game is tried first, since it leads towards an integer.
    fn try_each_move(&mut self, strip: Strip, short: Game, player: Player) -> Result<bool, Halt> {
        let is_integer = short.as_small_integer().is_some();
        if !is_integer && self.wins_in_short_game(strip, short, player)? {
            return Ok(true);
        }
        if self.wins_in_strip(strip, short, player)? {
            return Ok(true);
        }
        Ok(is_integer && self.wins_in_short_game(strip, short, player)?)
    }

    /// The rearmost piece is tried first, since moving it commits the player least.
    fn wins_in_strip(&mut self, strip: Strip, short: Game, player: Player) -> Result<bool, Halt> {
        for next in strip.after_each_move(player) {
            self.store.budget.spend(STEPS_PER_MOVE)?;
            let option = self.sum_of(next, short)?;
            if !self.wins_first(option, player.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn wins_in_short_game(&mut self, strip: Strip, short: Game, player: Player) -> Result<bool, Halt> {
        for next in self.store.options(short, player)? {
            self.store.budget.spend(STEPS_PER_MOVE)?;
            if !self.wins_first(Sum { large: Some(strip), short: next }, player.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
