//! The values of positions on real boards.

use super::{Arguments, Builtin, builtin};
use crate::lang::{Evaluated, Value};
use crate::rulesets;
use crate::solver::MAX_HEIGHT;

pub(super) static TABLE: &[Builtin] = &[builtin("corridor", &["n"], corridor)];

fn corridor(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let length = call.count(0, 0..=MAX_HEIGHT.into())?;
    let game = rulesets::corridor(call.store, length)?;
    Ok(Value::game(call.store, game))
}
