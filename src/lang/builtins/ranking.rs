//! The built-ins that put a list in order, by its items or by a function of them.
//!
//! Games are only partly ordered. Two are *confused* if neither is at least the other, and then there is no answer.

use std::cmp::Ordering;

use super::{Arguments, Builtin, Run, special};
use crate::lang::options::{Argument, Expression, NamedOption, OptionValues};
use crate::lang::{Evaluated, Fault, Interpreter, Value, comparison};
use crate::solver::{Number, Store, partition_point};
use crate::sorting::Arrange;

/// Each may call the function given as `by`, so it runs as `Run::Calling`, with the whole interpreter.
pub(super) static TABLE: &[Builtin] = &[
    special("min", &["list"], Run::Calling(min)).variadic().with_options(&[&BY]),
    special("max", &["list"], Run::Calling(max)).variadic().with_options(&[&BY]),
    special("sort", &["list"], Run::Calling(sort)).with_options(&[&BY]),
];

static BY: NamedOption<Expression> = NamedOption {
    name: "by",
    help: "gives a function whose values are compared in place of the items",
    takes: Expression,
};

/// Sorting numbers is charged as this many operations on each.
const OPERATIONS_PER_NUMBER: u64 = 8;
/// An insertion may shift every item sorted so far, and this many shifts cost one step.
const SHIFTS_PER_STEP: u64 = 8;

struct Ranked {
    item: Value,
    /// What is compared.
    rank: Value,
}

/// The items of the list, or the arguments themselves, each with its rank. Without `by`, an item is its own rank.
fn ranked(interpreter: &mut Interpreter<'_>, arguments: &[Argument], by: Option<&Argument>) -> Evaluated<Vec<Ranked>> {
    // A `Run::Calling` built-in gets a plain slice. It is wrapped here only to use the method `items_or_arguments`.
    let mut wrapped =
        Arguments { store: &mut interpreter.store, positional: arguments.to_vec(), options: OptionValues::default() };
    let items = wrapped.items_or_arguments()?;
    let no_options = &[];
    let mut ranked = Vec::new();
    for item in items {
        let rank = match by {
            Some(function) => interpreter.apply(function, item.clone(), no_options)?,
            None => item.clone(),
        };
        // A board's value is found only on demand, and the comparisons will need it.
        rank.solve(&mut interpreter.store)?;
        ranked.push(Ranked { item, rank });
    }
    Ok(ranked)
}

fn min(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    extreme(interpreter, arguments, options, Ordering::Less)
}

fn max(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    extreme(interpreter, arguments, options, Ordering::Greater)
}

/// The first of the smallest items if `better` is `Less`, and the first of the largest if it is `Greater`.
fn extreme(
    interpreter: &mut Interpreter<'_>,
    arguments: &[Argument],
    options: &OptionValues,
    better: Ordering,
) -> Evaluated<Value> {
    let by = options.given(&BY);
    let all = ranked(interpreter, arguments, by)?;
    let store = &mut interpreter.store;
    let mut best = all.first().ok_or_else(|| Fault::error("an empty list has no largest or smallest item"))?;
    for other in &all {
        if comparison::order(store, &other.rank, &best.rank)? == Some(better) {
            best = other;
        }
    }
    // The loop above passes over an item that is confused with the best. This one fails if there is any such item.
    for other in &all {
        total_order(store, &other.rank, &best.rank)?;
    }
    Ok(match &best.item {
        // A game that was compared by its own value is given in canonical form, and not as it was written.
        Value::Game(game, _) if by.is_none() => Value::game(store, *game),
        item => item.clone(),
    })
}

/// The order of two values, or an error if they are confused.
fn total_order(store: &mut Store, a: &Value, b: &Value) -> Evaluated<Ordering> {
    comparison::order(store, a, b)?.ok_or_else(|| {
        Fault::error(format!("{} and {} are confused, so neither is the larger", a.brief(store), b.brief(store)))
    })
}

/// Sorts a list with the smallest first. Equal items stay in the order given.
fn sort(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    let by = options.given(&BY);
    let all = ranked(interpreter, arguments, by)?;
    let store = &mut interpreter.store;
    let numbers: Option<Vec<Number>> = all.iter().map(|ranked| ranked.rank.as_number(store)).collect();
    let Some(numbers) = numbers else { return sort_games(store, all) };
    store.budget.spend(numbers.iter().map(|number| OPERATIONS_PER_NUMBER * number.cost()).sum())?;
    let mut pairs: Vec<(Number, Ranked)> = numbers.into_iter().zip(all).collect();
    pairs.arrange_by(|(a, _), (b, _)| a.cmp(b));
    let items = pairs.into_iter().map(|(number, ranked)| match ranked.item {
        // A game such as `{0|2}` that equals a number is given as that number.
        Value::Game(..) if by.is_none() => Value::Number(number),
        item => item,
    });
    Value::list(store, items)
}

/// Sorts by ranks that are not all numbers. It is an insertion sort, because comparing two games can fail.
fn sort_games(store: &mut Store, all: Vec<Ranked>) -> Evaluated<Value> {
    let mut sorted: Vec<Ranked> = Vec::with_capacity(all.len());
    for next in all {
        // This only checks that the rank is a game.
        next.rank.to_game(store)?;
        store.budget.spend(sorted.len() as u64 / SHIFTS_PER_STEP)?;
        let comes_before = |other: &Ranked| total_order(store, &other.rank, &next.rank).map(Ordering::is_le);
        let place = partition_point(&sorted, comes_before)?;
        sorted.insert(place, next);
    }
    Value::list(store, sorted.into_iter().map(|ranked| ranked.item))
}
