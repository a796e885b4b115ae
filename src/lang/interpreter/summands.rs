//! A sum taken apart as it was written, for the figure that shows the moves in each summand.

use super::Interpreter;
use crate::lang::globals::Global;
use crate::lang::syntax::ast::Operator;
use crate::lang::{Body, Evaluated, Expr, Kind, Value};

pub(crate) struct Summand {
    pub(crate) value: Value,
    pub(crate) is_subtracted: bool,
}

impl Interpreter<'_> {
    /// The terms of a sum as it was written, here or in the definition of a name. Anything else is one term.
    pub(crate) fn summands(&mut self, expr: &Expr) -> Evaluated<Vec<Summand>> {
        // A name is replaced by its definition. A name that fails to evaluate is left for the `match` below, so that
        // the error is placed at the name and not inside the definition.
        if let Some(name) = expr.name()
            && let Some(Global::Defined(id)) = self.globals.nearest(name, self.frame.layer)
            && let Body::Value(body) = &self.globals.definition(id).body
            && self.evaluate(expr).is_ok()
        {
            // The definition's names are looked up in its own layer, which is the page or the shared files.
            // `deeper` guards the stack against too much recursion.
            let outer_layer = std::mem::replace(&mut self.frame.layer, id.layer);
            let summands = self.deeper(|this| this.summands(body));
            self.frame.layer = outer_layer;
            return summands;
        }
        match &expr.kind {
            Kind::Parentheses(inner) => self.deeper(|this| this.summands(inner)),
            Kind::Arithmetic(first, rest) if is_sum(rest) => {
                let mut summands = vec![Summand { value: self.evaluate(first)?, is_subtracted: false }];
                for (sign, term) in rest {
                    summands.push(Summand { value: self.evaluate(term)?, is_subtracted: *sign == Operator::Subtract });
                }
                Ok(summands)
            }
            _ => Ok(vec![Summand { value: self.evaluate(expr)?, is_subtracted: false }]),
        }
    }
}

/// Whether a chain of operations only adds and subtracts.
///
/// `AddBothWays` is the `±` of `3 ± 1`. It is a plain addition, since the parser makes its term the game `±1`.
fn is_sum(operations: &[(Operator, Expr)]) -> bool {
    operations.iter().all(|(sign, _)| matches!(sign, Operator::Add | Operator::AddBothWays | Operator::Subtract))
}
