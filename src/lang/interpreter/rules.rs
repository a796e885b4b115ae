//! Rules and sweeps in terms of values, for the built-ins and the blocks alike.

use num_bigint::BigInt;

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::endgame::{Foul, Goal, Multisets, Opponent, Outcomes, Positions, Rule, Strategy, Sweep, Terms, Ties};
use crate::lang::{Evaluated, Fault, Value};
use crate::solver::{Game, Number, Player, Store};

/// The first of each is the default.
pub(crate) const TIES: [(&str, Ties); 3] = [("first", Ties::First), ("best", Ties::Best), ("worst", Ties::Worst)];
pub(crate) const OPPONENTS: [(&str, Opponent); 2] =
    [("exploiting", Opponent::Exploiting), ("optimal", Opponent::Optimal)];
pub(crate) const GOALS: [(&str, Goal); 2] = [("score", Goal::Score), ("last_move", Goal::LastMove)];

/// The most regions on a board of a sweep.
const MAX_SIZE: usize = 1_000;
/// A sweep is refused at once unless the budget has this many steps for each board and rule, and more for a long board.
const STEPS_PER_PLAY: u64 = 500;

impl From<Foul> for Fault {
    fn from(foul: Foul) -> Self {
        match foul {
            Foul::Halted(halt) => halt.into(),
            Foul::Impossible(index) => Diagnostic::error(format!("move {} of the opening is impossible", index + 1))
                .note("its region is a number by then, and nobody moves in a number")
                .into(),
        }
    }
}

/// A function of one region, as a ranking rule.
struct Ranking<'r, 'a> {
    interpreter: &'r mut Interpreter<'a>,
    function: &'r Value,
    span: Span,
}

impl Rule for Ranking<'_, '_> {
    type Error = Fault;

    fn rank(&mut self, region: Game, side: Player) -> Evaluated<Number> {
        let region = Value::Game(region, None);
        let rank = self.interpreter.apply(self.function, region.clone(), &[("side", Value::player(side))], self.span);
        rank.and_then(|rank| rank.to_number(&self.interpreter.store)).map_err(|fault| {
            fault.map(|error| {
                error.or_at(self.span).note(format!(
                    "a rule gives each region a number, and was asked about {}",
                    region.brief(&mut self.interpreter.store)
                ))
            })
        })
    }
}

impl Value {
    /// Regions counted from 1, on a board that has this many.
    pub(crate) fn to_opening(&self, store: &Store, regions: usize) -> Evaluated<Vec<usize>> {
        let place = |item: &Self| {
            let number = item.to_integer(store)?;
            item.to_count(store, 1..=regions).map(|place| place - 1).map_err(|_| {
                Fault::error(format!(
                    "the opening is impossible: there is no region {number} on a board of {}",
                    counted(regions, "region")
                ))
            })
        };
        self.spread().iter().map(place).collect()
    }

    pub(crate) fn to_board_size(&self, store: &Store) -> Evaluated<usize> {
        self.to_count(store, 0..=MAX_SIZE)
    }
}

impl Interpreter<'_> {
    pub(crate) fn strategy(
        &mut self,
        rule: &Value,
        span: Span,
        positions: &Positions,
        side: Player,
    ) -> Evaluated<Strategy> {
        match rule {
            Value::Rule(named) => Ok(Strategy::named(&mut self.store, named, positions, side)?),
            Value::Function(..) => {
                Strategy::ranked(&mut Ranking { interpreter: self, function: rule, span }, positions, side)
            }
            other => Err(other.mismatch("a rule, such as `hottest`, or a function of one region").or_at(span)),
        }
    }

    /// Refuses a sweep that is plainly too large, before any of it is played.
    pub(crate) fn admit_sweep(&self, members: usize, sizes: &[usize], runs: usize) -> Evaluated<()> {
        if members == 0 {
            return Err(Fault::error("the pool is empty"));
        }
        let boards: BigInt = sizes.iter().map(|&size| Multisets { members, size }.count()).sum();
        let weight = sizes.iter().map(|&size| size as u64 / 8).fold(1, u64::max).pow(2);
        let (plays, most) = (&boards * runs, self.store.budget.limit() / (STEPS_PER_PLAY * weight));
        if plays <= most.into() {
            return Ok(());
        }
        let each = if runs > 1 { format!(", each played {runs} times") } else { String::new() };
        let error = Diagnostic::error(format!("this sweep is too large: it has {boards} boards{each}"));
        Err(error
            .note(format!("the work budget admits at most {most} plays"))
            .help("use a smaller pool or size, or raise `budget` in yose.toml")
            .into())
    }

    /// `positions` come from the pool. `bound` is a function of the board.
    pub(crate) fn sweep(
        &mut self,
        (pool, positions): (&[Value], &Positions),
        size: usize,
        strategies: &[Strategy],
        terms: &Terms,
        bound: Option<&(Value, Span)>,
    ) -> Evaluated<Vec<Outcomes>> {
        let boards = Multisets { members: pool.len(), size };
        let mut allowed = |(function, span): &(Value, Span)| {
            let on = |members: Vec<usize>| {
                let board = Value::list(&mut self.store, members.iter().map(|&member| pool[member].clone()))?;
                self.apply(function, board, &[], *span)?.to_number(&self.store).map_err(|fault| fault.or_at(*span))
            };
            boards.iter().map(on).collect::<Evaluated<Vec<_>>>()
        };
        let bounds = bound.map(&mut allowed).transpose()?;
        Ok(Sweep { positions, boards, terms, bounds, progress: &self.progress }.run(&mut self.store, strategies)?)
    }
}

pub(crate) fn outcome_fields(
    store: &mut Store,
    outcomes: &Outcomes,
    pool: &[Value],
) -> Evaluated<Vec<(&'static str, Value)>> {
    let number = |number: &Number| Value::Number(number.clone());
    Ok(vec![
        ("boards", Value::count(outcomes.boards)),
        ("exact", Value::count(outcomes.exact)),
        ("worst_loss", number(&outcomes.worst_loss)),
        ("worst_board", Value::list(store, outcomes.worst_board.iter().map(|&member| pool[member].clone()))?),
        ("total_loss", number(&outcomes.total_loss)),
        ("worst_shortfall", number(&outcomes.worst_shortfall)),
        ("below_bound", Value::count(outcomes.below_bound)),
        ("over_bound", Value::count(outcomes.over_bound)),
        ("tied", Value::count(outcomes.tied)),
    ])
}
