//! The `sweep` block: several rules, or every weight in an interval, on every board that a pool makes.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::FigureKind;
use super::play::{conditions, simplifications, terms};
use crate::diagnostic::{Diagnostic, Span};
use crate::endgame::{Goal, NamedRule, Positions, Stretch, answer, crossings, stretches};
use crate::figure::{SweptPool, Weighed};
use crate::lang::{Evaluated, Fault, Notation, Value, outcome_fields};
use crate::solver::{Floor, Number, Player, Store};

pub(super) static KIND: FigureKind = FigureKind {
    name: "sweep",
    subject: "a pool",
    options: &["sizes", "rules", "weights", "bound", "rule", "side", "first", "ties", "opponent", "opening", "goal"],
    results: &["rows", "crossings"],
    is_gated: false,
    solve,
};

/// The most rules or sizes that one figure can show.
const MOST_SHOWN: usize = 26;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let notation = inputs.interpreter.notation;
    let members = inputs.games()?;
    let (games, pool): (Vec<_>, Vec<_>) = members.iter().map(|member| (member.game, member.value.clone())).unzip();
    let sizes = inputs.option_or("sizes", vec![2, 3], |sizes, store| {
        few(sizes)?.iter().map(|size| size.to_board_size(store)).collect()
    })?;
    let terms = terms(inputs, sizes.iter().copied().min().unwrap_or_default(), Player::Left)?;
    let mut crossings = crossings(inputs.store(), &games)?;
    let stretches = inputs.option("weights", interval)?.map(|(from, to)| {
        crossings.retain(|weight| from <= *weight && *weight <= to);
        stretches(&from, &to, &crossings)
    });
    let (rules, span) = rules(inputs, stretches.as_deref())?;
    inputs.interpreter.admit_sweep(pool.len(), &sizes, rules.len())?;

    let (positions, bound) = (Positions::new(inputs.store(), &games)?, inputs.given("bound"));
    let strategies = rules
        .iter()
        .map(|rule| inputs.interpreter.strategy(rule, span, &positions, terms.side))
        .collect::<Evaluated<Vec<_>>>()?;
    let mut runs = vec![Vec::new(); rules.len()];
    for &size in &sizes {
        let outcomes = inputs.interpreter.sweep((&pool, &positions), size, &strategies, &terms, bound.as_ref())?;
        runs.iter_mut().zip(outcomes).for_each(|(run, outcomes)| run.push(outcomes));
    }

    let (store, mut rows) = (inputs.store(), Vec::new());
    for (index, run) in runs.iter().enumerate() {
        let what = match stretches.as_ref().map(|stretches| stretches[index].clone()) {
            Some(Stretch { from, to }) => vec![("from", Value::Number(from)), ("to", Value::Number(to))],
            None => vec![("rule", rules[index].clone())],
        };
        for (&size, outcomes) in sizes.iter().zip(run) {
            rows.push(Value::Record(
                [what.clone(), vec![("size", Value::count(size))], outcome_fields(store, outcomes, &pool)?]
                    .concat()
                    .into(),
            ));
        }
    }
    let opening: Vec<String> = terms.opening.iter().map(|place| (place + 1).to_string()).collect();
    let mut notes = simplifications(store, notation, &members)?;
    notes.extend(
        (!opening.is_empty()).then(|| format!("The first moves are forced, in region {}.", opening.join(", then "))),
    );
    notes.extend(
        (terms.goal == Goal::LastMove)
            .then(|| "A board is played exactly only if the last move is not lost either.".to_owned()),
    );
    let swept = SweptPool {
        pool: members.iter().map(|member| member.label.clone()).collect(),
        terms: format!(
            "{} follows the rule, and {} moves first. {}",
            terms.side.name(),
            terms.first.name(),
            conditions(&terms)
        ),
        bound: bound.map_or("the largest stake".to_owned(), |(function, _)| {
            format!("{}(board)", function.label(store, notation))
        }),
        sizes,
        runs,
        notes,
    };
    let drawing = match &stretches {
        Some(stretches) => swept.draw_weights(stretches, &crossings, &weighed(store, notation, &members, &positions)?),
        None => swept.draw_rules(&rules.iter().map(|rule| rule.label(store, notation)).collect::<Vec<_>>()),
    };
    Ok(Solution::new(vec![Value::list(store, rows)?, Value::numbers(store, crossings)?], drawing))
}

fn few(list: &Value) -> Evaluated<&[Value]> {
    let items = list.spread();
    if (1..=MOST_SHOWN).contains(&items.len()) {
        Ok(items)
    } else {
        Err(Fault::error(format!("this list must have from 1 to {MOST_SHOWN} items, and has {}", items.len())))
    }
}

fn interval(ends: &Value, store: &mut Store) -> Evaluated<(Number, Number)> {
    let wanted = || Fault::error("weights are an interval, such as `-1..2`, whose first end is not the larger");
    let [from, to] = ends.spread() else { return Err(wanted()) };
    let (from, to) = (from.to_number(store)?, to.to_number(store)?);
    if from <= to { Ok((from, to)) } else { Err(wanted()) }
}

/// A rule for each run, and the place to blame.
fn rules(inputs: &Inputs<'_, '_>, stretches: Option<&[Stretch]>) -> Evaluated<(Vec<Value>, Span)> {
    let mut given = ["weights", "rules", "rule"].into_iter().filter_map(|name| inputs.given(name));
    let (Some((value, span)), None) = (given.next(), given.next()) else {
        let error = Diagnostic::error("a sweep needs either `rules:` or `weights:`, and only one of them");
        return Err(error.help("write `rules: [hottest, thermostrat]`, or `weights: -1..2`").into());
    };
    let inside = |stretch: &Stretch| Value::Rule(NamedRule::Weighted((&stretch.from + &stretch.to).half()));
    match stretches {
        Some(stretches) => Ok((stretches.iter().map(inside).collect(), span)),
        None => Ok((few(&value).map_err(|fault| fault.or_at(span))?.to_vec(), span)),
    }
}

/// The pool's members, and then one follow-up for each pair (t, a) that no member has.
fn weighed(
    store: &mut Store,
    notation: Notation,
    members: &[Subject],
    positions: &Positions,
) -> Evaluated<Vec<Weighed>> {
    let later = positions.games.iter().filter(|game| !game.is_number()).map(|&game| (game, None));
    let mut rows: Vec<Weighed> = Vec::new();
    for (game, label) in members.iter().map(|member| (member.game, Some(member.label.clone()))).chain(later) {
        let (stake, answer) = (store.thermograph(game, Floor::Zero)?.stake(), answer(store, game)?);
        if label.is_some() || !rows.iter().any(|row| row.stake == stake && row.answer == answer) {
            rows.push(Weighed {
                is_follow_up: label.is_none(),
                label: label.unwrap_or_else(|| Value::game(store, game).label(store, notation)),
                stake,
                answer,
            });
        }
    }
    Ok(rows)
}
