//! Arithmetic on numbers and games.

use super::fault::{Evaluated, Fault};
use super::syntax::ast::Operator;
use super::value::{Value, too_many_digits};
use super::{MAX_BITS, ko, position};
use crate::solver::{Game, Number, Player, Store};

/// `a` and `b` with the operator between them.
pub(super) fn apply(store: &mut Store, operator: Operator, a: &Value, b: &Value) -> Evaluated<Value> {
    // A sum or difference of positions keeps their boards, and needs neither value yet.
    if let Some(position) = position::combined(store, operator, a, b)? {
        return Ok(position);
    }
    // Anything else needs the value of each position, which is found here.
    a.solve(store)?;
    b.solve(store)?;
    if let (Some(x), Some(y)) = (a.as_number(store), b.as_number(store)) {
        store.budget.spend(x.cost() + y.cost())?;
        let result = on_numbers(operator, &x, &y)?;
        if result.bits() > MAX_BITS {
            return Err(too_many_digits());
        }
        // The numerator and the denominator each take at most `bits / 8` bytes.
        let bytes = result.bits() as usize / 4;
        store.budget.keep(bytes)?;
        return Ok(Value::Number(result));
    }
    if let Some(ko_plus_number) = ko::translated(store, operator, a, b)? {
        return Ok(ko_plus_number);
    }
    let result = on_games(store, operator, a, b)?;
    bounded(store, result)
}

/// Applies the operator to two operands, of which at least one is no number.
fn on_games(store: &mut Store, operator: Operator, a: &Value, b: &Value) -> Evaluated<Game> {
    match operator {
        // `3±1` means 3 + {1 | −1}. The parser has put the {1 | −1} in `b`, so `AddBothWays` only has to add.
        Operator::Add | Operator::AddBothWays | Operator::Subtract => {
            let g = a.to_game(store)?;
            let h = b.to_game(store)?;
            Ok(if operator == Operator::Subtract { store.subtract(g, h)? } else { store.add(g, h)? })
        }
        Operator::Multiply if a.as_number(store).is_some() => multiple(store, a, b),
        Operator::Multiply => multiple(store, b, a),
        Operator::NimSum => Err(no_nim_sum()),
        Operator::Divide | Operator::Power => {
            let found = if a.as_number(store).is_none() { a } else { b };
            Err(Fault::error(format!("division and powers are for numbers, and this has {}", found.kind())))
        }
    }
}

/// The sum of so many copies of a game.
fn multiple(store: &mut Store, copies: &Value, game: &Value) -> Evaluated<Game> {
    let game = game.to_game(store)?;
    let Some(copies) = copies.as_number(store).filter(Number::is_integer) else {
        return Err(Fault::error("a game can be multiplied only by a whole number"));
    };
    Ok(store.times(&copies.numerator(), game)?)
}

/// A game as a value, unless it has too many digits in its Left stop, or in the n of a game such as 1 + n·↑.
pub(super) fn bounded(store: &Store, result: Game) -> Evaluated<Value> {
    let bits_of_stop = store.stop(result, Player::Left).bits();
    let bits_of_ups = store.leaf(result).map_or(0, |leaf| leaf.ups.bits());
    if bits_of_stop.max(bits_of_ups) > MAX_BITS { Err(too_many_digits()) } else { Ok(Value::game(store, result)) }
}

fn on_numbers(operator: Operator, x: &Number, y: &Number) -> Evaluated<Number> {
    match operator {
        Operator::Add | Operator::AddBothWays => Ok(x + y),
        Operator::Subtract => Ok(x - y),
        Operator::NimSum => nim_sum(x, y),
        Operator::Multiply => Ok(x * y),
        Operator::Divide => x.checked_div(y).ok_or_else(|| Fault::error("division by zero")),
        Operator::Power => power(x, y),
    }
}

/// The exclusive or of two whole numbers.
fn nim_sum(x: &Number, y: &Number) -> Evaluated<Number> {
    let is_natural = |number: &Number| number.is_integer() && !number.is_negative();
    if is_natural(x) && is_natural(y) { Ok((x.numerator() ^ y.numerator()).into()) } else { Err(no_nim_sum()) }
}

fn no_nim_sum() -> Fault {
    Fault::error("`⊕` is for whole numbers that are not negative")
}

fn power(base: &Number, exponent: &Number) -> Evaluated<Number> {
    if !exponent.is_integer() {
        return Err(Fault::error(format!("the exponent must be a whole number, and is {exponent}")));
    }
    let result = base.pow(times_to_multiply(base, exponent)?);
    if exponent.is_negative() { on_numbers(Operator::Divide, &Number::ONE, &result) } else { Ok(result) }
}

/// The exponent without its sign, or a small one that gives the same power. It fails if the power would be too long.
fn times_to_multiply(base: &Number, exponent: &Number) -> Evaluated<u32> {
    // Only 0, 1 and −1 have a numerator and a denominator that each fit in one bit.
    let is_zero_or_unit = base.bits() <= 1;
    if is_zero_or_unit && !exponent.is_zero() {
        // However large the exponent is, all that matters is whether it is even.
        let is_even = exponent.half().is_integer();
        return Ok(if is_even { 2 } else { 1 });
    }
    let times = exponent.abs().to_i64().and_then(|times| u32::try_from(times).ok()).ok_or_else(too_many_digits)?;
    // Each multiplication by a base of n bits makes the result at least n − 1 bits longer.
    let fewest_bits = u64::from(times).saturating_mul(base.bits() - 1);
    if fewest_bits > MAX_BITS { Err(too_many_digits()) } else { Ok(times) }
}

pub(super) fn negate(store: &mut Store, value: &Value) -> Evaluated<Value> {
    apply(store, Operator::Subtract, &Value::Number(Number::ZERO), value)
}

/// For Left this gives tiny-G, the infinitesimal `{0 | {0 | −G}}`. For Right it gives miny-G, the negative of tiny-G.
pub(super) fn tiny(store: &mut Store, player: Player, game: Game) -> Evaluated<Value> {
    let tiny = store.tiny(game)?;
    let signed = if player == Player::Left { tiny } else { store.negate(tiny)? };
    Ok(Value::game(store, signed))
}
