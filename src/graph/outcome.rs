//! Who wins a position, found without its canonical form.
//!
//! One winning move settles a position, so the search sees few of the positions that a value needs. Parts that are
//! small are replaced by their values, which merges the many lines that differ only there.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::ruleset::{Part, Ruleset};
use super::short::{KnownValues, value_of};
use crate::solver::{Game, Halt, Outcome, Player, Sides, Store};

/// A value that takes no more steps than this is simply computed.
pub(crate) const STEPS_FOR_AN_EASY_VALUE: u64 = 10_000_000;
const STEPS_PER_MOVE: u64 = 20;
const BYTES_PER_STATE: usize = 96;

/// What a search needs to know of a game, beyond its rules. None of it can change an answer, only the time taken.
pub(crate) trait Searchable: Ruleset<Host = Store, Error = Halt, Position: Ord> {
    /// Whether a part's value is cheap to find.
    fn is_small(&self, part: &Self::Position) -> bool;

    /// A guess at how good a part is for Left, in quarters of a move.
    fn lead(&self, part: &Self::Position) -> i64;

    /// What the part becomes if the player gives up some moves. Each *concession* is a sum of small positions, which is
    /// known to be no better than the part for this player.
    fn concessions(&self, _part: &Self::Position, _player: Player) -> Vec<Vec<Self::Position>> {
        Vec::new()
    }
}

/// The outcome of the sum of a position and a short game.
pub(crate) fn outcome_of<R: Searchable>(
    rules: &R,
    store: &mut Store,
    known: &mut KnownValues<R::Position>,
    start: R::Position,
    beside: Game,
) -> Result<Outcome, Halt> {
    // This first tries for the position's value. Whatever values it finds are kept in `known`.
    let is_easy =
        store.within(STEPS_FOR_AN_EASY_VALUE, |store| value_of(rules, store, known, start.clone()))?.is_some();
    if !is_easy {
        // The search gets only half of the budget. The rest is saved for computing the value after all, which is the
        // easier way for a board that keeps falling into long thin parts.
        let allowance = store.budget.remaining() / 2;
        let searched = store.within(allowance, |store| {
            Search { rules, store, known, wins: HashMap::default() }.outcome(start.clone(), beside)
        })?;
        if let Some(outcome) = searched {
            return Ok(outcome);
        }
    }
    // Either the value was easy and is now in `known`, or the search ran out of steps.
    let value = value_of(rules, store, known, start)?;
    let sum = store.add(value, beside)?;
    store.outcome(sum)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct LargePart<Position> {
    position: Position,
    is_negated: bool,
}

impl<Position> LargePart<Position> {
    /// Whose moves in this part the player makes. In a negated part the two have changed places.
    fn role_of(&self, player: Player) -> Player {
        if self.is_negated { player.opponent() } else { player }
    }
}

/// A sum of large parts, in order, and of one short game for all the rest.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State<Position> {
    large: SmallVec<[LargePart<Position>; 1]>,
    short: Game,
}

struct Search<'a, R: Searchable> {
    rules: &'a R,
    store: &'a mut Store,
    known: &'a mut KnownValues<R::Position>,
    /// Whether that player wins by moving first.
    wins: HashMap<(State<R::Position>, Player), bool>,
}

impl<R: Searchable> Search<'_, R> {
    fn outcome(&mut self, start: R::Position, beside: Game) -> Result<Outcome, Halt> {
        let mut state = State { large: SmallVec::new(), short: beside };
        let is_negated = false;
        self.add(&mut state, start, is_negated)?;
        let wins_first = Sides::try_each(|player| self.wins_first(&state, player))?;
        Ok(Outcome::of(wins_first))
    }

    /// Adds a position to the state, part by part.
    fn add(&mut self, state: &mut State<R::Position>, position: R::Position, is_negated: bool) -> Result<(), Halt> {
        let rules = self.rules;
        for part in rules.parts(position) {
            match part {
                Part::Settled(game) => state.short = self.store.add_or_subtract(state.short, game, is_negated)?,
                Part::Open(position) => self.add_part(state, LargePart { position, is_negated })?,
                Part::Negated(position) => self.add_part(state, LargePart { position, is_negated: !is_negated })?,
            }
        }
        state.large.sort_unstable();
        Ok(())
    }

    fn add_part(&mut self, state: &mut State<R::Position>, part: LargePart<R::Position>) -> Result<(), Halt> {
        if !self.rules.is_small(&part.position) {
            state.large.push(part);
            return Ok(());
        }
        let value = self.value(part.position)?;
        state.short = self.store.add_or_subtract(state.short, value, part.is_negated)?;
        Ok(())
    }

    fn value(&mut self, position: R::Position) -> Result<Game, Halt> {
        match self.known.get(&position) {
            Some(value) => Ok(value),
            None => value_of(self.rules, self.store, self.known, position),
        }
    }

    fn wins_first(&mut self, state: &State<R::Position>, player: Player) -> Result<bool, Halt> {
        if state.large.is_empty() {
            return self.store.wins_first(state.short, player);
        }
        let key = (state.clone(), player);
        if let Some(&wins) = self.wins.get(&key) {
            return Ok(wins);
        }
        self.store.budget.keep(BYTES_PER_STATE)?;
        self.store.descend()?;
        let wins = self.decide(state, player);
        self.store.ascend();
        self.wins.insert(key, wins?);
        wins
    }

    /// Whether `mover` wins by moving first: from concessions if they tell, and otherwise by trying the moves.
    fn decide(&mut self, state: &State<R::Position>, mover: Player) -> Result<bool, Halt> {
        // Each player in turn makes concessions. A player who wins in spite of them wins the real game too.
        for conceder in Player::BOTH {
            for bound in self.bounds(state, conceder)? {
                let mover_wins = self.store.wins_first(bound, mover)?;
                let conceder_wins = if conceder == mover { mover_wins } else { !mover_wins };
                if conceder_wins {
                    return Ok(mover_wins);
                }
            }
        }
        for option in self.options_best_first(state, mover)? {
            if !self.wins_first(&option, mover.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Short games that are no better than the state for this player. Each takes one concession in every large part.
    fn bounds(&mut self, state: &State<R::Position>, player: Player) -> Result<Vec<Game>, Halt> {
        let mut bounds = vec![state.short];
        for part in &state.large {
            let mut with_part = Vec::new();
            for pieces in self.rules.concessions(&part.position, part.role_of(player)) {
                let mut conceded = Game::ZERO;
                for piece in pieces {
                    let value = self.value(piece)?;
                    conceded = self.store.add_or_subtract(conceded, value, part.is_negated)?;
                }
                for &bound in &bounds {
                    with_part.push(self.store.add(bound, conceded)?);
                }
            }
            bounds = self.store.undominated(player, with_part)?.to_vec();
        }
        Ok(bounds)
    }

    fn options_best_first(
        &mut self,
        state: &State<R::Position>,
        player: Player,
    ) -> Result<Vec<State<R::Position>>, Halt> {
        let mut options = Vec::new();
        for (place, part) in state.large.iter().enumerate() {
            for step in self.rules.moves(self.store, &part.position, part.role_of(player))? {
                self.store.budget.spend(STEPS_PER_MOVE)?;
                let mut option = state.clone();
                option.large.remove(place);
                self.add(&mut option, step.to, part.is_negated)?;
                options.push(option);
            }
        }
        for short in self.store.options(state.short, player)? {
            options.push(State { large: state.large.clone(), short });
        }
        options.sort_by_cached_key(|option| -player.sign() * self.lead(option));
        Ok(options)
    }

    /// A guess at how good the state is for Left, in quarters of a move.
    fn lead(&self, state: &State<R::Position>) -> i64 {
        let mut lead = self.store.average_stop_in_quarters(state.short);
        for part in &state.large {
            lead += part.role_of(Player::Left).sign() * self.rules.lead(&part.position);
        }
        lead
    }
}
