//! Built-ins that make one game from another, or that look at a game's structure.
//!
//! Most only pass their arguments to the solver's method of the same name, which gives the mathematics. To *cool* a
//! game is to tax its moves, and to *heat* it is to reward them.
//!
//! A method of `call` takes an argument's index first, so `call.game(0)` is the first argument as a game.

use super::{Arguments, Builtin, builtin};
use crate::diagnostic::Diagnostic;
use crate::endgame;
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::value::MAX_ITEMS;
use crate::lang::{Value, arithmetic};
use crate::solver::Player::{self, Left, Right};
use crate::solver::{Game, Halt, Number, Store};

pub(super) static TABLE: &[Builtin] = &[
    builtin("residue", &["G", "n"], residue),
    builtin("period", &["G", "limit"], period),
    builtin("depth", &["G"], depth),
    builtin("size", &["G"], size),
    builtin("followers", &["G"], followers),
    builtin("cool", &["G", "t"], cool),
    // Cools G by its own temperature.
    builtin("freeze", &["G"], |call| on_games(call, |store, [game]| store.freeze(game))),
    builtin("heat", &["G", "t"], |call| on_games(call, |store, [game, t]| store.heat(game, t))),
    // If G is an integer n, the result is n copies of s.
    // Otherwise it is {overheat(Gᴸ, s, t) + t | overheat(Gᴿ, s, t) − t}, which rewards each move by t.
    builtin("overheat", &["G", "s", "t"], |call| on_games(call, |store, [game, s, t]| store.overheat(game, s, &[t]))),
    // Taxes each move by 1.
    builtin("chill", &["G"], |call| on_games(call, |store, [game]| store.chill(game))),
    // Overheats G with s = 1 + ∗ and t = 1. Chilling undoes warming.
    builtin("warm", &["G"], |call| on_games(call, |store, [game]| store.warm(game))),
    // The simplest game that differs from G by only an infinitesimal.
    builtin("reduced", &["G"], |call| on_games(call, |store, [game]| store.reduced(game))),
    // Norton's product, which extends "G copies of U" to a G that is not an integer.
    builtin("norton", &["G", "U"], |call| on_games(call, |store, [game, unit]| store.norton(game, unit))),
    // A sum of G and H in which any move in G destroys H.
    builtin("ordinal_sum", &["G", "H"], |call| on_games(call, |store, [base, branch]| store.ordinal_sum(base, branch))),
    builtin("atomic_weight", &["G"], atomic_weight),
    builtin("left_incentives", &["G"], |call| incentives(call, Left)),
    builtin("right_incentives", &["G"], |call| incentives(call, Right)),
    builtin("is_all_small", &["G"], is_all_small),
    builtin("is_nimber", &["G"], is_nimber),
    builtin("is_integer", &["G"], is_integer),
];

/// Applies an operator to the first `N` arguments, which must be games. A result with too many digits is an error.
fn on_games<const N: usize>(
    call: &mut Arguments<'_>,
    operator: impl Fn(&mut Store, [Game; N]) -> Result<Game, Halt>,
) -> Evaluated<Value> {
    let mut games = [Game::ZERO; N];
    for (place, game) in games.iter_mut().enumerate() {
        *game = call.game(place)?;
    }
    let result = operator(call.store, games)?;
    arithmetic::bounded(call.store, result)
}

/// What is left of `n` copies of a game when their mean is taken away: n·(G − mean(G)).
fn residue(call: &mut Arguments<'_>) -> Evaluated<Value> {
    // `to_integer` gives a fraction over 1, so its numerator is the integer itself.
    let copies = call.get(1, Value::to_integer)?.numerator();
    on_games(call, |store, [game]| {
        let one_copy = endgame::centred(store, game)?;
        store.times(&copies, one_copy)
    })
}

/// The least `n` for which `residue(G, n)` is 0, or `none` if there is no such `n` up to `limit`.
fn period(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let allowed_limits = 0..=MAX_ITEMS;
    let limit = call.count(1, allowed_limits)?;
    Ok(endgame::period(call.store, game, limit)?.map_or(Value::None, Value::count))
}

/// The length of the longest line of play before the game's canonical form reaches a number.
fn depth(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let (depth, _) = call.store.depth_and_size(game)?;
    Ok(Value::count(depth))
}

/// The number of different positions in the game's canonical form.
fn size(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let (_, size) = call.store.depth_and_size(game)?;
    Ok(Value::count(size))
}

/// Whether, in every position of the game, both players can move or neither can.
fn is_all_small(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(Value::Bool(call.store.is_all_small(game)?))
}

/// Every position that play can reach from the game.
fn followers(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let followers = call.store.followers(&[game])?;
    let sorted = call.store.in_print_order(followers)?;
    Value::games(call.store, sorted)
}

impl Value {
    /// Reads a tax to cool by, which must be a number above −1. The result is a `Game`, since `Store::cool` needs one.
    pub(crate) fn to_tax(&self, store: &mut Store) -> Evaluated<Game> {
        let tax = self.to_number(store)?;
        if tax <= -&Number::ONE {
            return Err(Fault::error(format!("a game can be cooled only by a tax above -1, and this is {tax}")));
        }
        self.to_game(store)
    }
}

fn cool(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let tax = call.get(1, Value::to_tax)?;
    on_games(call, |store, [game]| store.cool(game, tax))
}

/// Roughly, how many copies of ↑ the game is worth. It must be all-small, as `is_all_small` tests.
fn atomic_weight(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let Some(weight) = call.store.atomic_weight(game)? else {
        let text = Value::game(call.store, game).brief(call.store);
        let error = Diagnostic::error(format!("{text} is not all-small, so it has no atomic weight"));
        return Err(error.note("in an all-small game, whenever one player can move so can the other").into());
    };
    Ok(Value::game(call.store, weight))
}

/// What each of the player's moves gains, as a game. Left gains Gᴸ − G by moving to Gᴸ, and Right gains G − Gᴿ.
fn incentives(call: &mut Arguments<'_>, player: Player) -> Evaluated<Value> {
    let game = call.game(0)?;
    let incentives = call.store.incentives(game, player)?;
    let sorted = call.store.in_print_order(incentives)?;
    Value::games(call.store, sorted)
}

/// Whether the game is a star with some index, ∗n, which is the value of a Nim heap. ∗0 is 0.
fn is_nimber(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(Value::Bool(super::integers::nimber_index(call.store, game).is_some()))
}

/// Whether the argument is a whole number. A fraction such as 1/3, which is no game, gives `false` and no error.
fn is_integer(call: &mut Arguments<'_>) -> Evaluated<Value> {
    if let Value::Number(number) = &call.positional[0].value {
        return Ok(Value::Bool(number.is_integer()));
    }
    let game = call.game(0)?;
    Ok(Value::Bool(call.store.as_integer(game).is_some()))
}
