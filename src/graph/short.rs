//! The values of positions in a game whose play must always end.
//!
//! It is a depth-first search with a stack of its own, since a line of play can be very long.

use std::hash::Hash;

use hashbrown::HashMap;

use super::parts::add_known_parts;
use super::ruleset::Ruleset;
use crate::solver::{Game, Halt, Player, Sides, Store};

/// A line of more moves than this is taken never to end.
pub(crate) const LONGEST_LINE: usize = 200_000;

/// The values that have been found in one game. Later questions about that game start from them.
///
/// A position on the line of play that is being followed has no value yet, and has [`Game::UNKNOWN`] in its place.
pub(crate) struct KnownValues<Position>(HashMap<Position, Game>);

impl<Position> Default for KnownValues<Position> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Position: Eq + Hash> KnownValues<Position> {
    pub(crate) fn get(&self, position: &Position) -> Option<Game> {
        self.0.get(position).copied().filter(|&value| value != Game::UNKNOWN)
    }

    pub(crate) fn insert(&mut self, position: Position, value: Game) {
        self.0.insert(position, value);
    }
}

/// A line of play that shows that a game is not short.
pub(crate) struct EndlessLine<Position> {
    /// From the start. If it goes round, the last is the first that repeats.
    pub(crate) positions: Vec<Position>,
    pub(crate) goes_round: bool,
}

/// The value of a position, or else the first line of play from it that does not end.
pub(crate) fn value_or_endless_line<R: Ruleset>(
    rules: &R,
    host: &mut R::Host,
    known: &mut KnownValues<R::Position>,
    start: R::Position,
) -> Result<Result<Game, EndlessLine<R::Position>>, R::Error> {
    let mut valuer = Valuer { rules, host, known, line: Vec::new(), sums: Vec::new(), waiting: Vec::new() };
    let ending = valuer.run_from(start);
    // The line is cleared even after an error, so that no `UNKNOWN` is left behind for a later question.
    let mut positions = valuer.abandon_line();
    Ok(match ending? {
        Ending::Value(value) => Ok(value),
        Ending::TooLong => Err(EndlessLine { positions, goes_round: false }),
        Ending::Repeats(position) => {
            positions.push(position);
            Err(EndlessLine { positions, goes_round: true })
        }
    })
}

/// The value of a position in a built-in game. Play cannot go round there, so an endless line is only a very long one.
pub(crate) fn value_of<R: Ruleset<Host = Store, Error = Halt>>(
    rules: &R,
    store: &mut Store,
    known: &mut KnownValues<R::Position>,
    start: R::Position,
) -> Result<Game, Halt> {
    value_or_endless_line(rules, store, known, start)?.map_err(|_| Halt::TooDeep)
}

enum Ending<Position> {
    Value(Game),
    TooLong,
    Repeats(Position),
}

/// A part of a sum, whose value was not known when the sum was listed.
struct Term<Position> {
    position: Position,
    is_negated: bool,
    /// Its sum's place in [`Valuer::sums`].
    sum: usize,
}

/// A position on the line of play from the start.
struct Visit<Position> {
    term: Term<Position>,
    /// Where each player's options begin in [`Valuer::sums`]. Left's come first.
    first_option: Sides<usize>,
    /// How many terms were waiting when it was entered.
    waiting_before: usize,
}

struct Valuer<'a, R: Ruleset> {
    rules: &'a R,
    host: &'a mut R::Host,
    known: &'a mut KnownValues<R::Position>,
    /// The line of play that is being followed, from the start.
    line: Vec<Visit<R::Position>>,
    /// A running total for the start, and then one for each option of each position on the line. A total is the sum of
    /// the parts that have been valued so far.
    sums: Vec<Game>,
    /// The parts that those sums still lack. The last is valued next.
    waiting: Vec<Term<R::Position>>,
}

impl<R: Ruleset> Valuer<'_, R> {
    fn run_from(&mut self, start: R::Position) -> Result<Ending<R::Position>, R::Error> {
        self.push_sum(start, Game::ZERO)?;
        // Terms are popped from the end, so reversing them has the first one valued first.
        self.waiting.reverse();
        loop {
            while self.can_leave() {
                self.leave()?;
            }
            let Some(term) = self.waiting.pop() else { return Ok(Ending::Value(self.sums[0])) };
            match self.known.0.get(&term.position) {
                Some(&Game::UNKNOWN) => return Ok(Ending::Repeats(term.position)),
                Some(&value) => self.add_to_its_sum(&term, value)?,
                None if self.line.len() > LONGEST_LINE => return Ok(Ending::TooLong),
                None => self.enter(term)?,
            }
        }
    }

    /// Starts a sum for the position: `total` plus the parts whose values are known. The other parts are left waiting.
    fn push_sum(&mut self, position: R::Position, total: Game) -> Result<(), Halt> {
        let known_value = |part: &R::Position| self.known.get(part);
        let put_off = |position, is_negated| self.waiting.push(Term { position, is_negated, sum: self.sums.len() });
        let total = add_known_parts(self.rules, self.host.as_mut(), position, total, known_value, put_off)?;
        self.sums.push(total);
        Ok(())
    }

    /// Puts a new position on the line, and lists its options.
    fn enter(&mut self, term: Term<R::Position>) -> Result<(), R::Error> {
        self.host.as_mut().budget.keep(R::BYTES_PER_POSITION)?;
        let waiting_before = self.waiting.len();
        let mut first_option = Sides::default();
        for player in Player::BOTH {
            first_option[player] = self.sums.len();
            for step in self.rules.moves(self.host, &term.position, player)? {
                self.push_sum(step.to, Game::integer(step.points))?;
            }
        }
        // As in `run_from`, reversing the new terms has the first one valued first.
        self.waiting[waiting_before..].reverse();
        self.known.insert(term.position.clone(), Game::UNKNOWN);
        self.line.push(Visit { term, first_option, waiting_before });
        Ok(())
    }

    /// Whether the last position on the line has all its options valued: every term that it added to `waiting` is gone.
    fn can_leave(&self) -> bool {
        self.line.last().is_some_and(|visit| visit.waiting_before == self.waiting.len())
    }

    /// Values the last position on the line from its options, and takes it off the line.
    fn leave(&mut self) -> Result<(), Halt> {
        // The position stays on the line until it is valued, so that `abandon_line` finds it after a halt.
        let first = self.line.last().expect("there is a position to leave").first_option;
        let options = Sides::new(&self.sums[first.left..first.right], &self.sums[first.right..]);
        let value = self.host.as_mut().game_of_slices(options)?;
        self.sums.truncate(first.left);
        let Visit { term, .. } = self.line.pop().expect("there is a position to leave");
        self.known.insert(term.position.clone(), value);
        self.add_to_its_sum(&term, value)
    }

    fn add_to_its_sum(&mut self, term: &Term<R::Position>, value: Game) -> Result<(), Halt> {
        self.sums[term.sum] = self.host.as_mut().add_or_subtract(self.sums[term.sum], value, term.is_negated)?;
        Ok(())
    }

    /// Gives the positions that are still on the line, and removes their `UNKNOWN` entries from the known values.
    fn abandon_line(self) -> Vec<R::Position> {
        let mut positions = Vec::new();
        for visit in self.line {
            self.known.0.remove(&visit.term.position);
            positions.push(visit.term.position);
        }
        positions
    }
}
