//! Runs rules and sweeps on the language's values, for the built-ins and the blocks alike.
//!
//! A *rule* is a rule of thumb for choosing the region to move in, and a `Strategy` is its answer for every position
//! that can arise. A *sweep* plays strategies on every board of some size that can be drawn from a *pool* of games.
//! Such a board is a multiset of indices into the pool. A strategy's *loss* on it is how much worse it does than
//! perfect play, and its *shortfall* is how much worse than the sum of the means.

use num_bigint::BigInt;

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::endgame::{Foul, Multisets, Outcomes, Positions, Rule, Strategy, Sweep, Terms};
use crate::lang::options::{Argument, SIDE};
use crate::lang::{Evaluated, Fault, Field, Value};
use crate::solver::{Game, Number, Player, Store};

/// The most regions on a board of a sweep.
const MAX_SIZE: usize = 1_000;
/// The number of regions on a *short* board, which is the unit for estimating the work of a sweep.
const SHORT_BOARD: u64 = 8;
/// The fewest steps that playing one strategy on one short board is expected to take.
const STEPS_PER_SHORT_PLAY: u64 = 500;

impl From<Foul> for Fault {
    fn from(foul: Foul) -> Self {
        match foul {
            Foul::Halted(halt) => halt.into(),
            // An author may give an *opening*, which lists the regions in which the first moves must be made.
            Foul::Impossible(index) => Diagnostic::error(format!("move {} of the opening is impossible", index + 1))
                .note("its region is a number by then, and nobody moves in a number")
                .into(),
        }
    }
}

/// A function of one region, used as a rule: the player moves in the region for which it is largest.
struct Ranking<'r, 'a> {
    interpreter: &'r mut Interpreter<'a>,
    function: &'r Argument,
}

impl Rule for Ranking<'_, '_> {
    type Error = Fault;

    fn rating(&mut self, region: Game, side: Player) -> Evaluated<Number> {
        let region = Value::Game(region, None);
        // A built-in that has the option `side` is told which side is moving.
        let rank = self.interpreter.apply(self.function, region.clone(), &[(&SIDE, Value::player(side))]);
        let store = &mut self.interpreter.store;
        let number = rank.and_then(|rank| rank.to_number(store));
        let with_note = |error: Diagnostic| {
            error.note(format!("a rule gives each region a number, and was asked about {}", region.brief(store)))
        };
        number.map_err(|fault| fault.or_at(self.function.span).map(with_note))
    }
}

impl Value {
    pub(crate) fn to_board_size(&self, store: &mut Store) -> Evaluated<usize> {
        self.to_count(store, 0..=MAX_SIZE)
    }
}

/// The games that a sweep makes its boards from.
pub(crate) struct Pool<'p> {
    pub(crate) members: &'p [Value],
    /// All that can arise from the members.
    pub(crate) positions: Positions,
}

impl Pool<'_> {
    /// The members with these indices, as a list.
    fn board(&self, store: &mut Store, indices: &[usize]) -> Evaluated<Value> {
        Value::list(store, indices.iter().map(|&index| self.members[index].clone()))
    }
}

impl Interpreter<'_> {
    /// Asks the rule about each of the positions, for this side.
    pub(crate) fn strategy(&mut self, rule: &Argument, positions: &Positions, side: Player) -> Evaluated<Strategy> {
        match &rule.value {
            Value::Rule(named) => Ok(Strategy::named(&mut self.store, named, positions, side)?),
            Value::Function(..) => {
                Strategy::ranked(&mut Ranking { interpreter: self, function: rule }, positions, side)
            }
            other => Err(other.mismatch("a rule, such as `hottest`, or a function of one region").or_at(rule.span)),
        }
    }

    /// Refuses a sweep that is plainly too large, before any of it is played. `members` counts the games in its pool,
    /// `sizes` lists the numbers of regions on its boards, and each board is played `runs` times.
    pub(crate) fn admit_sweep(&self, members: usize, sizes: &[usize], runs: usize) -> Evaluated<()> {
        if members == 0 {
            return Err(Fault::error("the pool is empty"));
        }
        let boards: BigInt = sizes.iter().map(|&size| Multisets { members, size }.count()).sum();
        let longest = sizes.iter().copied().max().unwrap_or(0) as u64;
        // The work of one play grows at least as the square of the board's length.
        let times_longer = (longest / SHORT_BOARD).max(1);
        let steps_per_play = STEPS_PER_SHORT_PLAY * times_longer.pow(2);
        let plays = &boards * runs;
        let most_plays = self.store.budget.limit() / steps_per_play;
        if plays <= most_plays.into() {
            return Ok(());
        }
        let each = if runs > 1 { format!(", each played {runs} times") } else { String::new() };
        let error = Diagnostic::error(format!("this sweep is too large: it has {boards} boards{each}"));
        Err(error
            .note(format!("the work budget admits at most {most_plays} plays"))
            .help("use a smaller pool or size, or raise `budget` in yose.toml")
            .into())
    }

    /// Plays each strategy on every board of this size. `bound` is a function that gives the loss to allow on a board.
    /// `terms` say how each board is played: who follows the rule, who starts, how ties are broken and so on.
    pub(crate) fn sweep(
        &mut self,
        pool: &Pool<'_>,
        size: usize,
        strategies: &[Strategy],
        terms: &Terms,
        bound: Option<&Argument>,
    ) -> Evaluated<Vec<Outcomes>> {
        let boards = Multisets { members: pool.members.len(), size };
        let bounds = match bound {
            Some(function) => Some(self.bound_on_each(function, pool, &boards)?),
            None => None,
        };
        let sweep = Sweep { positions: &pool.positions, boards, terms, bounds, progress: &self.progress.sweeps };
        Ok(sweep.run(&mut self.store, strategies)?)
    }

    /// The number that the function gives for each board, in order.
    fn bound_on_each(&mut self, function: &Argument, pool: &Pool<'_>, boards: &Multisets) -> Evaluated<Vec<Number>> {
        let mut bounds = Vec::new();
        for indices in boards.iter() {
            let board = pool.board(&mut self.store, &indices)?;
            let bound = self.apply(function, board, &[])?;
            bounds.push(bound.to_number(&mut self.store).map_err(|fault| fault.or_at(function.span))?);
        }
        Ok(bounds)
    }
}

/// How one strategy did in a sweep, as the fields of a record.
pub(crate) fn outcome_fields(store: &mut Store, outcomes: &Outcomes, pool: &Pool<'_>) -> Evaluated<Vec<Field>> {
    let number = |number: &Number| Value::Number(number.clone());
    Ok(vec![
        ("boards", Value::count(outcomes.boards)),
        // The boards with no loss.
        ("exact", Value::count(outcomes.exact)),
        ("worst_loss", number(&outcomes.worst_loss)),
        ("worst_board", pool.board(store, &outcomes.worst_board)?),
        ("total_loss", number(&outcomes.total_loss)),
        ("worst_shortfall", number(&outcomes.worst_shortfall)),
        // The boards whose shortfall is more than their largest stake.
        ("below_bound", Value::count(outcomes.shortfalls_over_stake)),
        // The boards whose loss is more than the sweep's `bound` allows.
        ("over_bound", Value::count(outcomes.losses_over_bound)),
        // The boards on which the best and the worst way to break ties end differently.
        ("tied", Value::count(outcomes.tied)),
    ])
}
