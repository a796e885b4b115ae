//! Warns of a false pin in a list. A *pin* is a claim that gives a value in writing, such as `mean(G) is 0`.
//!
//! In `[mean(G) is 0 for G in pool]` each pin is claimed to be true. In `count(mean(G) is 0 for G in pool)` it is only
//! a question, and gets no warning.

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::lang::fault::Evaluated;
use crate::lang::{Expr, Kind, Value};

impl Interpreter<'_> {
    /// Evaluates something whose pins are questions, which may well be answered `false`.
    pub(super) fn asking<T>(&mut self, question: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let was_asking = std::mem::replace(&mut self.is_asking, true);
        let answer = question(self);
        self.is_asking = was_asking;
        answer
    }

    /// Evaluates one item of a list, and warns if it is a false pin that is being claimed.
    pub(super) fn list_item(&mut self, expr: &Expr) -> Evaluated<Value> {
        let value = self.evaluate(expr)?;
        if !self.is_asking && matches!(value, Value::Bool(false)) && is_pin(expr) {
            let warning = Diagnostic::warning("this pin is false").label("computed false");
            self.warn(warning.help("to list truth values without claiming them, compare with `==`"), expr.span);
        }
        Ok(value)
    }
}

/// Whether the expression is a pin, or takes its truth from one.
fn is_pin(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Is(_) => true,
        // `len(board) == 3 as "three"` also gives a value in writing, so it counts as a pin.
        Kind::As(..) => true,
        Kind::Parentheses(inner) => is_pin(inner),
        Kind::And(parts) | Kind::Or(parts) => parts.iter().any(is_pin),
        Kind::If(parts) => {
            let [_, then, otherwise] = &**parts;
            is_pin(then) || is_pin(otherwise)
        }
        _ => false,
    }
}
