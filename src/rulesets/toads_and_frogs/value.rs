//! The value of a strip. A small one is played out in full. A large one is valued from the few options that matter,
//! which a search picks out.
//!
//! A *strip* is a row of squares, with Left's toads and Right's frogs. Toads move rightwards and frogs leftwards, by a
//! step or by a hop over one of the opponent's pieces. Stuck pieces cut a strip into independent *sections*.
//!
//! *Spare moves* are an integer that is added to a game: 3 spare moves are +3 for Left, and −3 for Right. A negative
//! count gives the moves to the opponent.

use smallvec::SmallVec;

use super::search::{Search, Threshold, spare_moves};
use super::strip::Strip;
use crate::graph::{Move, Moves, Part, Ruleset, value_of};
use crate::solver::{Game, Halt, Options, Player, Sides, Store};

/// A section and its mirror image, which is its negative, are solved as one: whichever sorts first.
fn standard_form(section: Strip) -> Strip {
    section.min(section.mirrored())
}

pub(super) struct ToadsAndFrogs;

impl Ruleset for ToadsAndFrogs {
    type Position = Strip;
    type Label = ();
    type Host = Store;
    type Error = Halt;

    const BYTES_PER_POSITION: usize = 16;

    fn moves(&self, _: &mut Store, strip: &Strip, player: Player) -> Moves<Self> {
        Ok(strip.after_each_move(player).map(Move::to).collect())
    }

    fn parts(&self, strip: Strip) -> impl Iterator<Item = Part<Strip>> {
        let mut parts = SmallVec::<[Part<Strip>; 3]>::new();
        for section in strip.sections() {
            // A piece with no opponent ahead of it is *finished*. The opponent cannot stop it, so its remaining steps
            // count as spare moves.
            if section.spare_moves != 0 {
                parts.push(Part::Settled(Game::integer(section.spare_moves)));
            }
            if section.unfinished.has_pieces() {
                let form = standard_form(section.unfinished);
                parts.push(if form == section.unfinished { Part::Open(form) } else { Part::Negated(form) });
            }
        }
        parts.into_iter()
    }
}

impl Search<'_> {
    pub(super) fn value(&mut self, strip: Strip) -> Result<Game, Halt> {
        // `sum_of` may leave one large section unvalued, as `large`. The value of all the rest is `short`.
        let sum = self.sum_of(strip, Game::ZERO)?;
        let Some(large) = sum.large else { return Ok(sum.short) };
        let value = self.value_of_section(large)?;
        self.store.add(value, sum.short)
    }

    pub(super) fn value_of_section(&mut self, section: Strip) -> Result<Game, Halt> {
        if let Some(value) = self.known_value(section)? {
            return Ok(value);
        }
        if section.is_small() {
            return value_of(&ToadsAndFrogs, self.store, &mut self.notes.values, section);
        }
        self.store.budget.keep(ToadsAndFrogs::BYTES_PER_POSITION)?;
        self.store.descend()?;
        let searched = self.searched_value(section);
        self.store.ascend();
        let value = searched?;
        let form = standard_form(section);
        let value_of_form = if form == section { value } else { self.store.negate(value)? };
        self.notes.values.insert(form, value_of_form);
        Ok(value)
    }

    pub(super) fn known_value(&mut self, section: Strip) -> Result<Option<Game>, Halt> {
        let form = standard_form(section);
        let Some(value) = self.notes.values.get(&form) else { return Ok(None) };
        Ok(Some(if form == section { value } else { self.store.negate(value)? }))
    }

    /// Unless the strip is an integer, this grows a *guess*, which is a game with only some of the strip's options.
    /// A missing option of Left's matters only if it is ≥ the guess, and one of Right's only if it is ≤ the guess.
    /// Adding any other option would not change the guess's value. So once none matters, the guess equals the strip.
    pub(super) fn searched_value(&mut self, strip: Strip) -> Result<Game, Halt> {
        // Most strips are integers.
        if let Some(integer) = self.integer_value(strip)? {
            return Ok(Game::integer(integer));
        }
        // The first guess has each player's best option, as far as integers can tell.
        let mut options = Sides::<Options>::default();
        for player in Player::BOTH {
            let need = self.spare_moves_needed(strip, player)?;
            // Say that Left needs 3 spare moves, and so wins strip + 3 by moving first. A winning move in the strip
            // leaves option + 3 ≥ 0, so that option is worth at least −3.
            let winning_level = spare_moves(player, -need);
            if let Some(option) = self.option_as_good_as(strip, player, winning_level)? {
                options[player].push(option);
            }
        }
        // Each round adds an option that the guess lacks, so the loop ends. To see this for Left, suppose that the
        // guess G already had an option Gᴸ ≥ G. Left would then win G − G by moving first, although that game is 0.
        'guesses: loop {
            let guess = self.store.game(options.clone())?;
            for player in Player::BOTH {
                if let Some(option) = self.option_as_good_as(strip, player, guess)? {
                    options[player].push(option);
                    continue 'guesses;
                }
            }
            return Ok(guess);
        }
    }

    /// The integer that the strip equals, if any. The strip equals n when whoever moves first loses strip − n.
    fn integer_value(&mut self, strip: Strip) -> Result<Option<i16>, Halt> {
        // A strip that equals 2 leaves Right losing with 2 spare moves, and winning with 3.
        // So the only candidate for n is one less than the spare moves that Right needs.
        let n = self.spare_moves_needed(strip, Player::Right)? - 1;
        // Right loses strip − n by moving first, and Left must too. In that game Left has −n spare moves.
        let left_wins = self.wins_with_spare_moves(strip, -n, Player::Left)?;
        Ok(if left_wins { None } else { Some(n) })
    }

    /// The fewest spare moves with which the player wins by moving first, found by halving the range.
    fn spare_moves_needed(&mut self, strip: Strip, player: Player) -> Result<i16, Halt> {
        let Threshold { mut too_few, mut enough } = self.threshold(strip, player);
        while too_few + 1 < enough {
            let count = too_few.midpoint(enough);
            if self.wins_with_spare_moves(strip, count, player)? {
                enough = count;
            } else {
                too_few = count;
            }
        }
        Ok(enough)
    }

    /// The value of some option of the player's that is at least as good as the target, if there is one.
    /// That means option ≥ target for Left, and option ≤ target for Right.
    fn option_as_good_as(&mut self, strip: Strip, player: Player, target: Game) -> Result<Option<Game>, Halt> {
        let negative = self.store.negate(target)?;
        for option in strip.after_each_move(player) {
            // It is that good if the opponent loses the difference by moving first.
            let difference = self.sum_of(option, negative)?;
            if !self.wins_first(difference, player.opponent())? {
                return self.value(option).map(Some);
            }
        }
        Ok(None)
    }
}
