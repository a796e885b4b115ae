//! Built-in functions of one game. Those that read its thermograph take a ko as well as a short game.
//!
//! A short game's thermograph is computed from a *floor* up. That is the lowest tax, and is either 0 or −1.

use super::{Arguments, Builtin, builtin};
use crate::lang::options::{NamedOption, Optional, SIDE};
use crate::lang::{Evaluated, Fault, Value, arithmetic};
use crate::solver::Player::{self, Left, Right};
use crate::solver::{Floor, Game, Number, Sides, Store, Thermograph};

pub(super) static TABLE: &[Builtin] = &[
    builtin("mean", &["G"], |call| number_of(call, "the mean", |graph| graph.mean)),
    builtin("temperature", &["G"], |call| number_of(call, "the temperature", |graph| graph.temperature)),
    builtin("stake", &["G"], stake),
    builtin("bends", &["G"], bends),
    builtin("left_stop", &["G"], |call| of_stops(call, "the Left stop", |stops| stops.left)),
    builtin("right_stop", &["G"], |call| of_stops(call, "the Right stop", |stops| stops.right)),
    builtin("swing", &["G"], swing),
    builtin("left_wall", &["G", "t"], |call| wall(call, Left)),
    builtin("right_wall", &["G", "t"], |call| wall(call, Right)),
    builtin("left_options", &["G"], |call| options(call, Left)),
    builtin("right_options", &["G"], |call| options(call, Right)),
    builtin("outcome", &["G"], outcome),
    builtin("birthday", &["G"], birthday),
    builtin("canonical", &["G"], |call| property(call, Value::game)),
    builtin("is_number", &["G"], is_number),
    builtin("is_infinitesimal", &["G"], |call| test(call, Store::is_infinitesimal)),
    // A *switch* is a game `{a | b}`, where a and b are numbers and a > b.
    builtin("is_switch", &["G"], |call| test(call, Store::is_switch)),
    builtin("tiny", &["G"], |call| tiny(call, Left)),
    builtin("Tiny", &["G"], |call| tiny(call, Left)),
    builtin("miny", &["G"], |call| tiny(call, Right)),
    builtin("Miny", &["G"], |call| tiny(call, Right)),
    builtin("is_sente", &["G"], is_sente).with_options(&[&SIDE, &AMBIENT]),
];

/// The budget counts this many arithmetic operations for reading one value off a wall.
const OPERATIONS_PER_READING: u64 = 4;

static AMBIENT: NamedOption<Optional<Number>> = NamedOption {
    name: "ambient",
    help: "gives the temperature of the rest of the board, which is otherwise the game's own",
    takes: Optional(ambient_temperature),
};

/// Something that is found from the game without any search.
fn property(call: &mut Arguments<'_>, read: fn(&Store, Game) -> Value) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(read(call.store, game))
}

/// Whether the game passes one of the solver's tests.
fn test(call: &mut Arguments<'_>, passes: fn(&Store, Game) -> bool) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(Value::Bool(passes(call.store, game)))
}

/// Whether the first argument is a ko.
fn is_ko(call: &Arguments<'_>) -> bool {
    matches!(call.positional[0].value, Value::Ko(_))
}

/// Something that is read off the first argument's thermograph.
///
/// A ko has two thermographs, since either player may be the komaster. Unless the author has chosen the komaster, both
/// thermographs must give the same answer. If the answers differ, the error uses `what` to say what was asked for.
fn of_thermograph(
    call: &mut Arguments<'_>,
    what: &str,
    read: impl Fn(&mut Store, Thermograph) -> Evaluated<Value>,
) -> Evaluated<Value> {
    if let Value::Ko(value) = &call.positional[0].value {
        return Value::under_komaster(call.store, what, value.komaster, |store, komaster| {
            let graph = value.ko.thermograph(store, komaster)?;
            read(store, graph)
        });
    }
    let game = call.game(0)?;
    let graph = call.store.thermograph(game, Floor::Zero)?;
    read(call.store, graph)
}

/// A number that is read off the first argument's thermograph.
pub(super) fn number_of(call: &mut Arguments<'_>, what: &str, read: fn(Thermograph) -> Number) -> Evaluated<Value> {
    of_thermograph(call, what, |_, graph| Ok(Value::Number(read(graph))))
}

/// A number that is found from the two stops. A short game knows those without a thermograph.
fn of_stops(call: &mut Arguments<'_>, what: &str, read: fn(Sides<Number>) -> Number) -> Evaluated<Value> {
    if is_ko(call) {
        return of_thermograph(call, what, |_, graph| {
            let stops = Sides::each(|first| graph.stop(first));
            Ok(Value::Number(read(stops)))
        });
    }
    let game = call.game(0)?;
    let stops = Sides::each(|first| call.store.stop(game, first));
    Ok(Value::Number(read(stops)))
}

pub(super) fn stake(call: &mut Arguments<'_>) -> Evaluated<Value> {
    number_of(call, "the stake", |graph| graph.stake())
}

/// The taxes at which a wall changes its slope.
fn bends(call: &mut Arguments<'_>) -> Evaluated<Value> {
    of_thermograph(call, "the list of bends", |store, graph| Value::numbers(store, graph.bends()))
}

/// Who wins. A board is searched for that, which is quicker than finding its value.
fn outcome(call: &mut Arguments<'_>) -> Evaluated<Value> {
    if let Value::Position(position) = &call.positional[0].value {
        return Ok(Value::Outcome(position.outcome(call.store)?));
    }
    let game = call.game(0)?;
    Ok(Value::Outcome(call.store.outcome(game)?))
}

/// The height of the canonical form's tree, when its numbers are written out as games too.
fn birthday(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(Value::Number(call.store.birthday(game)?))
}

/// The player's wall at the tax that the second argument gives.
fn wall(call: &mut Arguments<'_>, player: Player) -> Evaluated<Value> {
    if is_ko(call) {
        return wall_of_ko(call, player);
    }
    let game = call.game(0)?;
    let tax = call.number(1)?;
    if tax < -&Number::ONE {
        return Err(Fault::error(format!("a thermograph goes down only to -1, and this tax is {tax}"))
            .or_at(call.positional[1].span));
    }
    let floor = if tax.is_negative() { Floor::MinusOne } else { Floor::Zero };
    call.store.budget.spend(OPERATIONS_PER_READING * tax.cost())?;
    Ok(Value::Number(call.store.thermograph(game, floor)?.walls[player].at(&tax)))
}

fn wall_of_ko(call: &mut Arguments<'_>, player: Player) -> Evaluated<Value> {
    let tax = call.number(1)?;
    if tax.is_negative() {
        return Err(Fault::error(format!("a ko's thermograph goes down only to 0, and this tax is {tax}"))
            .or_at(call.positional[1].span));
    }
    call.store.budget.spend(OPERATIONS_PER_READING * tax.cost())?;
    let what = format!("{}'s wall at {tax}", player.name());
    of_thermograph(call, &what, |_, graph| Ok(Value::Number(graph.walls[player].at(&tax))))
}

/// The player's options in the canonical form. They come in the order in which they print, which depends on their
/// values alone.
fn options(call: &mut Arguments<'_>, player: Player) -> Evaluated<Value> {
    let game = call.game(0)?;
    let options = call.store.options(game, player)?;
    let sorted = call.store.in_print_order(options.to_vec())?;
    Value::games(call.store, sorted)
}

/// Whether the argument is a number. That may be a fraction such as 1/3, which is no game.
fn is_number(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let is_plain_number = matches!(call.positional[0].value, Value::Number(_));
    Ok(Value::Bool(is_plain_number || call.game(0)?.is_number()))
}

/// Tiny-G, which is the infinitesimal `{0 | {0 | −G}}`, for Left. For Right it is the negative, miny-G.
fn tiny(call: &mut Arguments<'_>, player: Player) -> Evaluated<Value> {
    let game = call.game(0)?;
    arithmetic::tiny(call.store, player, game)
}

/// How much it matters who moves first: the Left stop less the Right stop.
pub(super) fn swing(call: &mut Arguments<'_>) -> Evaluated<Value> {
    of_stops(call, "the swing", |stops| &stops.left - &stops.right)
}

/// Converts the value of the option `ambient`.
fn ambient_temperature(value: &Value, store: &mut Store) -> Evaluated<Number> {
    let tax = value.to_number(store)?;
    if tax <= -&Number::ONE {
        return Err(Fault::error(format!("the ambient temperature must be above -1, and is {tax}")));
    }
    Ok(tax)
}

/// Whether the side's move is *sente*: one that the opponent must answer, when moves elsewhere are worth the ambient
/// temperature.
fn is_sente(call: &mut Arguments<'_>) -> Evaluated<Value> {
    if is_ko(call) {
        return is_sente_in_ko(call);
    }
    let game = call.game(0)?;
    let side = call.option(&SIDE)?;
    let tax = match call.option(&AMBIENT)? {
        Some(tax) => tax,
        None => call.store.thermograph(game, Floor::Zero)?.temperature,
    };
    // The answer is read from the walls just below this tax, so the floor must be lower still.
    let floor = if tax.is_positive() { Floor::Zero } else { Floor::MinusOne };
    Ok(Value::Bool(!game.is_number() && call.store.thermograph(game, floor)?.is_sente(side, &tax)))
}

fn is_sente_in_ko(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let side = call.option(&SIDE)?;
    let ambient = call.option(&AMBIENT)?;
    of_thermograph(call, "whether this is sente", |_, graph| {
        let tax = ambient.as_ref().unwrap_or(&graph.temperature);
        if !tax.is_positive() {
            return Err(Fault::error(format!(
                "sente shows just under the tax, which is {tax} here, and a ko's thermograph goes down only to 0"
            )));
        }
        // After a sente move and its answer, each player has paid the tax once, and the two payments cancel. So the
        // wall does not vary with the tax, and `graph.is_sente` looks for such an *upright* wall. But a ko's walls can
        // also merge into an upright mast and part again higher up. Nobody moves on a mast, so that is not sente.
        let are_upright = graph.walls.left.is_vertical_under(tax) && graph.walls.right.is_vertical_under(tax);
        let is_mast = are_upright && graph.walls.left.at(tax) == graph.walls.right.at(tax);
        Ok(Value::Bool(graph.is_sente(side, tax) && !is_mast))
    })
}
