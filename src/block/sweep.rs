//! The `sweep` block: several rules, or every weight in an interval, on every board that a pool makes.
//!
//! A *pool* is a list of games. A board of *size* n has n regions, and each region is a game from the pool. A *rule*
//! picks the region to move in. A *run* plays one rule on every board.
//!
//! A region's *answer* is the largest stake that a move there leaves. The rule `weighted(w)` ranks the regions'
//! positions by stake − w × answer, and picks the highest. A *crossing* is a weight w at which two positions swap
//! ranks. Between two crossings lies a *stretch* of weights, along which the rule's play does not change.
//!
//! The *terms* say how each board is played: who follows the rule, who starts, how ties are broken and so on. A rule's
//! *loss* on a board is how much worse it does than perfect play. A sweep also counts the boards on which the loss
//! is above a *bound*.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::{FigureKind, Subjects};
use super::play::{RULE, conditions, simplifications};
use super::results::results;
use crate::diagnostic::Diagnostic;
use crate::endgame::{Goal, NamedRule, Outcomes, Positions, Stretch, Terms, answer, crossings, stretches};
use crate::figure::{SweptPool, Weighed};
use crate::lang::options::{
    Argument, BOUND, Expression, FIRST, GOAL, Interval, ListOf, NamedOption, OPENING, OPPONENT, SIDE, TIES, read_terms,
};
use crate::lang::released::SWEEP_ROW;
use crate::lang::{Evaluated, Fault, Field, Pool, Record, Value, outcome_fields};
use crate::solver::{Floor, Game, Player, Store};

pub(super) static KIND: FigureKind = FigureKind {
    name: "sweep",
    subjects: Subjects::Each("a pool"),
    options: &[&SIZES, &RULES, &WEIGHTS, &BOUND, &RULE, &SIDE, &FIRST, &TIES, &OPPONENT, &OPENING, &GOAL],
    results: Results::DECLARED,
    is_gated: false,
    shares_work: false,
    solve,
};

static SIZES: NamedOption<ListOf<usize>> = NamedOption {
    name: "sizes",
    help: "lists the numbers of regions on the boards",
    takes: ListOf { read: board_sizes, default: &[2, 3] },
};

static RULES: NamedOption<Expression> =
    NamedOption { name: "rules", help: "lists the rules to compare", takes: Expression };

static WEIGHTS: NamedOption<Interval> =
    NamedOption { name: "weights", help: "plays `weighted(w)` for every w in a closed interval", takes: Interval };

results! {
    struct Results {
        /// A list with a record for each run and size.
        rows: Value,
        /// A list of the weights at which two positions swap ranks.
        crossings: Value,
    }
}

/// The most rules or sizes that one figure can show.
const MOST_SHOWN: usize = 26;

/// One rule, to be played on every board.
struct Run {
    rule: Argument,
    /// The first fields of its records in the result `rows`, which tell it from the other runs.
    heading: Vec<Field>,
}

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let members = inputs.games()?;
    let games: Vec<Game> = members.iter().map(|member| member.game).collect();
    let values: Vec<Value> = members.iter().map(|member| member.value.clone()).collect();
    let sizes = inputs.option(&SIZES)?;
    let smallest_size = sizes.iter().copied().min().unwrap_or_default();
    let default_side = Player::Left;
    // `opening:` forces the first moves into certain regions, which even the smallest board must have.
    let terms = read_terms(&mut inputs.options, &mut inputs.interpreter.store, smallest_size, default_side)?;
    let mut crossings = crossings(inputs.store(), &games)?;
    let mut weight_stretches = None;
    if let Some(weights) = inputs.option(&WEIGHTS)? {
        crossings.retain(|weight| weights.contains(weight));
        weight_stretches = Some(stretches(weights.start(), weights.end(), &crossings));
    }
    let runs = runs(inputs, weight_stretches.as_deref())?;
    // This refuses a sweep that is plainly too large, before any of it is played.
    inputs.interpreter.admit_sweep(members.len(), &sizes, runs.len())?;

    // The positions are all those that can arise in play from the pool's games.
    let pool = Pool { members: &values, positions: Positions::new(inputs.store(), &games)? };
    let outcomes = play(inputs, &pool, &runs, &sizes, &terms)?;
    let rows = rows(inputs.store(), &pool, &runs, &sizes, &outcomes)?;
    let swept = SweptPool {
        pool: members.iter().map(|member| member.label.clone()).collect(),
        terms: terms_in_words(&terms),
        notes: notes(inputs, &values, &terms)?,
        bound: bound_in_words(inputs),
        sizes,
        runs: outcomes,
    };
    let drawing = if let Some(stretches) = &weight_stretches {
        let weighed = weighed_positions(inputs, &members, &pool.positions)?;
        swept.draw_weights(stretches, &crossings, &weighed)
    } else {
        let rule_names: Vec<String> = runs.iter().map(|run| inputs.label(&run.rule.value)).collect();
        swept.draw_rules(&rule_names)
    };
    let results = Results { rows, crossings: Value::numbers(inputs.store(), crossings)? };
    Ok(Solution::new(results.into_fields(), drawing))
}

/// Reads `sizes:`.
fn board_sizes(list: &Value, store: &mut Store) -> Evaluated<Vec<usize>> {
    items_to_show(list)?.iter().map(|size| size.to_board_size(store)).collect()
}

/// The items of a list, or an error if there are none or more than a figure can show.
/// Any other value counts as a list of one.
fn items_to_show(list: &Value) -> Evaluated<&[Value]> {
    let items = list.spread();
    if (1..=MOST_SHOWN).contains(&items.len()) {
        Ok(items)
    } else {
        Err(Fault::error(format!("this list must have from 1 to {MOST_SHOWN} items, and has {}", items.len())))
    }
}

/// A run for each stretch of weights, or else for each rule that the block lists.
fn runs(inputs: &Inputs<'_, '_>, stretches: Option<&[Stretch]>) -> Evaluated<Vec<Run>> {
    // Exactly one of these must be given. `rule:` means the same here as `rules:`.
    let choices = [inputs.given(&WEIGHTS), inputs.given(&RULES), inputs.given(&RULE)];
    let given: Vec<Argument> = choices.into_iter().flatten().collect();
    let [chosen] = &given[..] else {
        let error = Diagnostic::error("a sweep needs either `rules:` or `weights:`, and only one of them");
        return Err(error.help("write `rules: [hottest, thermostrat]`, or `weights: -1..2`").into());
    };
    let mut runs = Vec::new();
    if let Some(stretches) = stretches {
        for Stretch { from, to } in stretches {
            // Play is the same all along a stretch, so its middle stands for it.
            let middle = (from + to).half();
            let rule = Argument { value: Value::Rule(NamedRule::Weighted(middle)), span: chosen.span };
            let heading = vec![("from", from.clone().into()), ("to", to.clone().into())];
            runs.push(Run { rule, heading });
        }
    } else {
        // This only checks how many rules there are.
        items_to_show(&chosen.value).map_err(|fault| fault.or_at(chosen.span))?;
        for rule in chosen.items() {
            runs.push(Run { heading: vec![("rule", rule.value.clone())], rule });
        }
    }
    Ok(runs)
}

/// Plays every run on every board, and gives each run's outcomes at each size.
fn play(
    inputs: &mut Inputs<'_, '_>,
    pool: &Pool<'_>,
    runs: &[Run],
    sizes: &[usize],
    terms: &Terms,
) -> Evaluated<Vec<Vec<Outcomes>>> {
    // A strategy is a rule's choices, worked out once for all the positions.
    let mut strategies = Vec::new();
    for run in runs {
        strategies.push(inputs.interpreter.strategy(&run.rule, &pool.positions, terms.side)?);
    }
    let bound = inputs.given(&BOUND);
    let mut by_run = vec![Vec::new(); runs.len()];
    for &size in sizes {
        let at_this_size = inputs.interpreter.sweep(pool, size, &strategies, terms, bound.as_ref())?;
        for (of_run, outcomes) in by_run.iter_mut().zip(at_this_size) {
            of_run.push(outcomes);
        }
    }
    Ok(by_run)
}

/// The result `rows`: a record for each run and size.
fn rows(
    store: &mut Store,
    pool: &Pool<'_>,
    runs: &[Run],
    sizes: &[usize],
    by_run: &[Vec<Outcomes>],
) -> Evaluated<Value> {
    let mut rows = Vec::new();
    for (run, of_run) in runs.iter().zip(by_run) {
        for (&size, outcomes) in sizes.iter().zip(of_run) {
            let mut fields = run.heading.clone();
            fields.push(("size", Value::count(size)));
            fields.extend(outcome_fields(store, outcomes, pool)?);
            rows.push(Value::Record(Record::new(SWEEP_ROW, fields)));
        }
    }
    Value::list(store, rows)
}

fn terms_in_words(terms: &Terms) -> String {
    format!("{} follows the rule, and {} moves first. {}", terms.side.name(), terms.first.name(), conditions(terms))
}

/// The bound on a board's loss, in words. The option `bound:` can give it as a function of the board.
fn bound_in_words(inputs: &mut Inputs<'_, '_>) -> String {
    match inputs.given(&BOUND) {
        Some(function) => format!("{}(board)", inputs.label(&function.value)),
        None => "the largest stake".to_owned(),
    }
}

/// The sentences under the figure.
fn notes(inputs: &mut Inputs<'_, '_>, members: &[Value], terms: &Terms) -> Evaluated<Vec<String>> {
    // Each member is played in its canonical form, so one that was written otherwise gets a note.
    let mut notes = simplifications(inputs, members)?;
    if !terms.opening.is_empty() {
        let regions: Vec<String> = terms.opening.iter().map(|place| (place + 1).to_string()).collect();
        notes.push(format!("The first moves are forced, in region {}.", regions.join(", then ")));
    }
    if terms.goal == Goal::LastMove {
        // The figure counts the boards that a rule plays *exactly*, which means as well as perfect play does.
        // Here the players want the last move too, so an equal score is not enough.
        notes.push("A board is played exactly only if the last move is not lost either.".to_owned());
    }
    Ok(notes)
}

/// The stake and the answer of each member of the pool. Positions that arise later in play follow, but only those whose
/// stake and answer are not listed yet.
fn weighed_positions(
    inputs: &mut Inputs<'_, '_>,
    members: &[Subject],
    positions: &Positions,
) -> Evaluated<Vec<Weighed>> {
    let mut rows = Vec::new();
    for member in members {
        let stake = inputs.store().thermograph(member.game, Floor::Zero)?.stake();
        let answer = answer(inputs.store(), member.game)?;
        rows.push(Weighed { is_follow_up: false, label: member.label.clone(), stake, answer });
    }
    for &game in positions.games.iter().filter(|game| !game.is_number()) {
        let stake = inputs.store().thermograph(game, Floor::Zero)?.stake();
        let answer = answer(inputs.store(), game)?;
        let is_listed = rows.iter().any(|row| row.stake == stake && row.answer == answer);
        if !is_listed {
            rows.push(Weighed { is_follow_up: true, label: inputs.game_label(game), stake, answer });
        }
    }
    Ok(rows)
}
