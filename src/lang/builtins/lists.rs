//! Built-in functions of lists, and a few others.

use rustc_hash::FxHashSet;

use super::{Arguments, Builtin, Run, builtin, special};
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::syntax::ast::Operator;
use crate::lang::value::list_length;
use crate::lang::{Value, arithmetic};
use crate::solver::{Game, Number, Store};

/// The budget is charged one step for counting the characters in this many bytes.
const BYTES_COUNTED_PER_STEP: u64 = 8;
/// The memory that the budget is charged for each [`Key`].
const BYTES_PER_KEY: usize = 32;

/// A `special` needs the interpreter itself. Any other is a plain function of its arguments' values.
pub(super) static TABLE: &[Builtin] = &[
    // `essay("other.md")` gives another essay's results, so that they can be quoted.
    special("essay", &["file"], Run::Calling(crate::lang::interpreter::quoting::essay)),
    // `all` and `any` stop at the first item with the `decisive` truth value.
    special("all", &["list"], Run::Quantifier { decisive: false }),
    special("any", &["list"], Run::Quantifier { decisive: true }),
    // `find` gives the first item of a list, or `none`. Given a comprehension, it computes no further items.
    special("find", &["list"], Run::First),
    builtin("count", &["list"], count),
    builtin("len", &["list"], len),
    builtin("sum", &["list"], sum).variadic(),
    builtin("reverse", &["list"], reverse),
    builtin("distinct", &["list"], distinct),
    builtin("join", &["lists"], join).variadic(),
    builtin("copies", &["G", "n"], copies),
    builtin("abs", &["x"], |call| Ok(Value::Number(call.number(0)?.abs()))),
    builtin("denominator", &["x"], |call| Ok(Value::Number(call.number(0)?.denominator().into()))),
    builtin("pow", &["x", "n"], |call| {
        arithmetic::apply(call.store, Operator::Power, &call.positional[0].value, &call.positional[1].value)
    }),
];

/// In a list of truth values, how many are true. In any other list, how many items there are.
fn count(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let given = &call.positional[0];
    // Go players call a region's mean its count, so an author who passes a game or a board probably wants that.
    if given.value.is_region() {
        let fault = given.value.mismatch("a list").or_at(given.span);
        return Err(fault.map(|error| error.help("for the count of a region, as in Go, write `mean(…)`")));
    }
    let items = call.items(0)?;
    let booleans = items.iter().filter(|item| matches!(item, Value::Bool(_))).count();
    if booleans == 0 {
        return Ok(Value::count(items.len()));
    }
    if booleans < items.len() {
        return Err(Fault::error("`count` cannot take booleans mixed with other values"));
    }
    Ok(Value::count(items.iter().filter(|item| matches!(item, Value::Bool(true))).count()))
}

fn sum(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let mut total = Value::Number(Number::ZERO);
    for item in call.items_or_arguments()? {
        total = arithmetic::apply(call.store, Operator::Add, &total, &item)?;
    }
    Ok(total)
}

/// The number of items in a list, or of characters in a text.
fn len(call: &mut Arguments<'_>) -> Evaluated<Value> {
    call.get(0, |value, store| match value {
        Value::Text(text) => {
            store.budget.spend(text.len() as u64 / BYTES_COUNTED_PER_STEP)?;
            Ok(Value::count(text.chars().count()))
        }
        _ => Ok(Value::count(value.to_items()?.len())),
    })
}

fn reverse(call: &mut Arguments<'_>) -> Evaluated<Value> {
    if let Value::Text(text) = &call.positional[0].value {
        call.store.budget.keep(text.len())?;
        return Ok(Value::Text(text.chars().rev().collect::<String>().into()));
    }
    let items = call.items(0)?;
    Value::list(call.store, items.into_iter().rev())
}

/// A game or a board becomes just its value, and forgets how it was written. Anything else stays as it is.
fn bare_value(store: &mut Store, value: &Value) -> Evaluated<Value> {
    value.solve(store)?;
    Ok(match value.known_game() {
        Some(game) => Value::game(store, game),
        None => value.clone(),
    })
}

/// A form of a value that can be hashed. Two values have the same key just when they are equal.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(Number),
    Game(Game),
    List(Vec<Key>),
    Record(Vec<(&'static str, Key)>),
    /// Any other value, by its text.
    Printed(String),
}

fn key(store: &mut Store, value: &Value) -> Evaluated<Key> {
    store.budget.keep(BYTES_PER_KEY)?;
    Ok(match bare_value(store, value)? {
        Value::Number(number) => Key::Number(number),
        Value::Game(game, _) => Key::Game(game),
        // A ko has no canonical form to be compared by.
        Value::Ko(ko) => return Err(ko.not_short()),
        Value::List(list) => Key::List(list.items.iter().map(|item| key(store, item)).collect::<Evaluated<_>>()?),
        Value::Record(record) => {
            let mut fields = Vec::new();
            for (name, field) in record.iter() {
                fields.push((*name, key(store, field)?));
            }
            Key::Record(fields)
        }
        other => {
            // `print_whole` takes a limit on the size of the games that it prints. Every value that can hold a game
            // was dealt with above, so the limit is never used.
            let unused_limit = 1;
            Key::Printed(other.print_whole(store, unused_limit)?)
        }
    })
}

/// The list without its repeats. The first of each value is kept.
fn distinct(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let mut seen = FxHashSet::default();
    let mut kept = Vec::new();
    for item in call.items(0)? {
        if seen.insert(key(call.store, &item)?) {
            kept.push(item);
        }
    }
    Value::list(call.store, kept)
}

/// Joins lists end to end, or texts.
fn join(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let lists = call.items_or_arguments()?;
    if matches!(lists.first(), Some(Value::Text(_))) {
        let texts: Vec<&str> = lists.iter().map(Value::to_text).collect::<Evaluated<_>>()?;
        call.store.budget.keep(texts.iter().map(|text| text.len()).sum())?;
        return Ok(Value::Text(texts.concat().into()));
    }
    let parts: Vec<&[Value]> = lists.iter().map(Value::to_items).collect::<Evaluated<_>>()?;
    Value::list(call.store, parts.into_iter().flatten().cloned())
}

fn copies(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let count = call.get(1, number_of_copies)?;
    Value::list(call.store, std::iter::repeat_n(call.positional[0].value.clone(), count))
}

fn number_of_copies(value: &Value, store: &mut Store) -> Evaluated<usize> {
    let count = value.to_integer(store)?;
    if count.is_negative() {
        return Err(Fault::error(format!("cannot make {count} copies")));
    }
    list_length(&count)
}
