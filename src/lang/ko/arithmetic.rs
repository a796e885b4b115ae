//! The little arithmetic that a ko allows. It can be negated, and a number can be added to it.

use super::KoValue;
use crate::diagnostic::Diagnostic;
use crate::ko::Region;
use crate::lang::syntax::ast::Operator;
use crate::lang::value::too_many_digits;
use crate::lang::{Evaluated, Fault, MAX_BITS, Value};
use crate::solver::{Game, Player, Store};

/// The sum or difference of a ko and a number. Multiplying a ko is an error.
///
/// `None` leaves the operation to the caller. That happens for any other operator, and when neither operand is a ko.
pub(in crate::lang) fn translated(
    store: &mut Store,
    operator: Operator,
    a: &Value,
    b: &Value,
) -> Evaluated<Option<Value>> {
    // `AddBothWays` is the `+-` of `K +- 1`, which the parser has made into the sum K + {1 | −1}. That sum ends in the
    // `no_sum` error, because {1 | −1} is not a number.
    let is_sum = matches!(operator, Operator::Add | Operator::AddBothWays);
    let result = match (a, b) {
        (Value::Ko(ko), other) | (other, Value::Ko(ko)) if is_sum => {
            let number = addend(store, other)?;
            plus(store, ko, number)?
        }
        (Value::Ko(ko), other) if operator == Operator::Subtract => {
            let number = addend(store, other)?;
            let negative = store.negate(number)?;
            plus(store, ko, negative)?
        }
        (other, Value::Ko(ko)) if operator == Operator::Subtract => {
            let number = addend(store, other)?;
            // The players change places, and so the komaster changes too.
            let negative = KoValue { ko: ko.ko.negated(store)?, komaster: ko.komaster.map(Player::opponent) };
            plus(store, &negative, number)?
        }
        (Value::Ko(_), _) | (_, Value::Ko(_)) if operator == Operator::Multiply => {
            let error = Diagnostic::error("a ko cannot be multiplied");
            return Err(error.help("for a board of several, write `copies(K, n)`").into());
        }
        _ => return Ok(None),
    };
    Ok(Some(result))
}

/// The operand beside a ko, which must be a number.
fn addend(store: &mut Store, value: &Value) -> Evaluated<Game> {
    let is_number = !matches!(value, Value::Ko(_)) && value.to_game(store)?.is_number();
    if !is_number {
        return Err(no_sum());
    }
    value.to_game(store)
}

fn no_sum() -> Fault {
    Diagnostic::error("only a number can be added to a ko")
        .note("a ko has a thermograph and no canonical form, and thermographs do not add")
        .help("list the regions of the board, as in `score([K, G])` or `account([K, G])`")
        .into()
}

/// The ko with a number added to it. It is an error if the total of all the numbers added has too many digits.
fn plus(store: &mut Store, value: &KoValue, number: Game) -> Evaluated<Value> {
    let sum = Region::Ko(value.ko.clone()).plus(store, number)?;
    let (_bare_ko, total_added) = sum.split_number(store);
    if total_added.bits() > MAX_BITS {
        return Err(too_many_digits());
    }
    Ok(Value::region(store, sum, value.komaster))
}
