//! The built-in games. Each function reads a board from its arguments, and the game's rules are in `rulesets/`.
//!
//! `call.get(i, read)` reads the argument at index `i`, and `call.count(i, range)` reads it as a whole number.

use super::{Arguments, Builtin, builtin};
use crate::lang::options::{Flag, NamedOption};
use crate::lang::{Evaluated, Fault, Record, Value};
use crate::rulesets::{self, Amazons, AnyBoard, Clobber, Col, Cram, Domineering, Grid, GridGame, OctalRules, Snort};
use crate::solver::{MAX_HEIGHT, Store};

pub(super) static TABLE: &[Builtin] = &[
    builtin("amazons", &["board"], |call| from_text(call, |text| Amazons::board(Grid::read(text)))),
    builtin("clobber", &["rows", "columns"], |call| on_grid(call, Clobber::board, Clobber::start)).variadic(),
    builtin("col", &["rows", "columns"], |call| on_grid(call, Col::board, Grid::empty)).variadic(),
    builtin("corridor", &["n"], corridor),
    builtin("cram", &["rows", "columns"], |call| on_grid(call, Cram::board, Grid::empty)).variadic(),
    builtin("domineering", &["rows", "columns"], |call| on_grid(call, Domineering::board, Grid::empty)).variadic(),
    builtin("hackenbush", &["edges"], |call| from_text(call, rulesets::hackenbush)),
    builtin("nim", &["heaps"], nim).variadic(),
    builtin("octal", &["code", "n"], |call| on_heaps(call, octal_rules)),
    builtin("snort", &["rows", "columns"], |call| on_grid(call, Snort::board, Grid::empty)).variadic(),
    builtin("subtraction", &["amounts", "n"], |call| on_heaps(call, subtraction_rules)),
    builtin("toads_and_frogs", &["strip"], toads_and_frogs).with_options(&[&HOPS]),
    builtin("toppling_dominoes", &["row"], |call| from_text(call, rulesets::toppling_dominoes)),
    builtin("grundy_period", &["code", "limit"], grundy_period),
];

static HOPS: NamedOption<Flag> =
    NamedOption { name: "hops", help: "lets a piece hop over one of the other kind", takes: Flag { default: true } };

/// The most rows or columns that are read. Each game has a lower limit of its own, which it reports itself.
const LONGEST_SIDE: usize = 1_000;
/// The memory that is charged for each character of a board's text, each cell of a grid, and each heap.
const BYTES_PER_ITEM: usize = 8;
const BYTES_PER_OCTAL_DIGIT: usize = 16;

/// The value of a Go corridor of `n` empty points.
fn corridor(call: &mut Arguments<'_>) -> Evaluated<Value> {
    // Each point adds a level to the game's tree, whose height is limited.
    let length = call.count(0, 0..=MAX_HEIGHT.into())?;
    let game = rulesets::corridor(call.store, length)?;
    Ok(Value::game(call.store, game))
}

/// A board from the text of its one argument. `read` gives the board, or says what is wrong with the text.
fn from_text(call: &mut Arguments<'_>, read: impl Fn(&str) -> Result<AnyBoard, String>) -> Evaluated<Value> {
    call.get(0, |text, store| {
        let text = text.to_text()?;
        store.budget.keep(BYTES_PER_ITEM * text.len())?;
        read(text).map(Value::board).map_err(Fault::error)
    })
}

/// A board on a grid, from a picture of it or from its numbers of rows and columns. `start` gives the starting grid of
/// a size, and `board` makes a grid into a board of this game.
fn on_grid(
    call: &mut Arguments<'_>,
    board: fn(Grid) -> Result<AnyBoard, String>,
    start: fn(usize, usize) -> Grid,
) -> Evaluated<Value> {
    match call.positional.len() {
        1 => from_text(call, |text| board(Grid::read(text))),
        2 => {
            let rows = call.count(0, 0..=LONGEST_SIDE)?;
            let columns = call.count(1, 0..=LONGEST_SIDE)?;
            call.store.budget.keep(BYTES_PER_ITEM * rows * columns)?;
            board(start(rows, columns)).map(Value::board).map_err(Fault::error)
        }
        _ => Err(Fault::error(
            "a board is given by its numbers of rows and columns, or by a picture such as \"..#|...\"",
        )),
    }
}

fn toads_and_frogs(call: &mut Arguments<'_>) -> Evaluated<Value> {
    if call.option(&HOPS)? {
        from_text(call, rulesets::toads_and_frogs)
    } else {
        from_text(call, rulesets::toads_and_frogs_without_hops)
    }
}

fn heap_size(value: &Value, store: &mut Store) -> Evaluated<u64> {
    let size = value.to_integer(store)?;
    if size.is_negative() {
        return Err(Fault::error(format!("a number of counters cannot be negative, and this is {size}")));
    }
    let counters = size.to_i64().ok_or_else(|| Fault::error("a heap must have fewer than 2^63 counters"))?;
    Ok(counters.unsigned_abs())
}

/// A list of heaps, or one by itself.
fn heap_sizes(value: &Value, store: &mut Store) -> Evaluated<Vec<u64>> {
    store.budget.keep(BYTES_PER_ITEM * value.spread().len())?;
    value.spread().iter().map(|size| heap_size(size, store)).collect()
}

fn nim(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let mut heaps = Vec::new();
    for place in 0..call.positional.len() {
        heaps.append(&mut call.get(place, heap_sizes)?);
    }
    Ok(Value::board(rulesets::nim(heaps)))
}

/// The rules of an *octal game*. Its code, such as "0.77", says how counters may be taken from a heap.
fn octal_rules(code: &Value, store: &mut Store) -> Evaluated<OctalRules> {
    let code = code.to_text()?;
    store.budget.keep(BYTES_PER_OCTAL_DIGIT * code.len())?;
    OctalRules::read(code).map_err(Fault::error)
}

/// The rules of a *subtraction game*, from the list of amounts that a move may take from a heap.
fn subtraction_rules(amounts: &Value, store: &mut Store) -> Evaluated<OctalRules> {
    // This only checks that it is a list, since `heap_sizes` would also accept one number by itself.
    amounts.to_items()?;
    let amounts = heap_sizes(amounts, store)?;
    if amounts.contains(&0) {
        return Err(Fault::error("a move must take at least one counter, or play would never end"));
    }
    Ok(OctalRules::subtraction(amounts))
}

/// Heaps of the sizes in the second argument, under the rules that `read` finds in the first.
fn on_heaps(call: &mut Arguments<'_>, read: fn(&Value, &mut Store) -> Evaluated<OctalRules>) -> Evaluated<Value> {
    let rules = call.get(0, read)?;
    Ok(Value::board(rules.board(call.get(1, heap_sizes)?)))
}

/// The values of heaps of size 0, 1, 2, … often repeat in the end. This gives their period, and the size at which the
/// repetition starts.
///
/// The first argument is an octal game's code, or a subtraction game's list. The second is the largest heap to try. The
/// result is `none` if the heaps up to that size prove no period.
fn grundy_period(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let is_subtraction = matches!(call.positional[0].value, Value::List(_));
    let rules = call.get(0, if is_subtraction { subtraction_rules } else { octal_rules })?;
    let limit = call.get(1, heap_size)?;
    let Some(period) = rules.period(call.store, limit)? else { return Ok(Value::None) };
    let fields = vec![("period", Value::count(period.length)), ("start", Value::count(period.start))];
    Ok(Value::Record(Record::new("grundy period", fields)))
}
