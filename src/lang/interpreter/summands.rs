//! A sum taken apart as it was written, for the figure that shows the moves in each summand.

use super::Interpreter;
use crate::lang::scope::Global;
use crate::lang::syntax::ast::Operator;
use crate::lang::{Body, Evaluated, Expr, Kind, Value};

impl Interpreter<'_> {
    /// The terms of a sum as it was written, here or in the definition of a name. Each says if it is subtracted.
    pub(crate) fn summands(&mut self, expr: &Expr) -> Evaluated<Vec<(bool, Value)>> {
        let meaning = expr.name().and_then(|name| self.globals.meanings(name, self.frame.layer).next());
        if let Some(Global::Defined(id)) = meaning
            && let Body::Value(body) = &self.globals.definition(id).body
            && self.evaluate(expr).is_ok()
        {
            let layer = std::mem::replace(&mut self.frame.layer, id.layer);
            let summands = self.deeper(|this| this.summands(body));
            self.frame.layer = layer;
            return summands;
        }
        let is_sum = |rest: &[(Operator, Expr)]| {
            rest.iter().all(|(sign, _)| matches!(sign, Operator::Add | Operator::AddBothWays | Operator::Subtract))
        };
        match &expr.kind {
            Kind::Parentheses(inner) => self.deeper(|this| this.summands(inner)),
            Kind::Arithmetic(first, rest) if is_sum(rest) => {
                let terms = [(false, &**first)]
                    .into_iter()
                    .chain(rest.iter().map(|(sign, term)| (*sign == Operator::Subtract, term)));
                terms.map(|(is_subtracted, term)| Ok((is_subtracted, self.evaluate(term)?))).collect()
            }
            _ => Ok(vec![(false, self.evaluate(expr)?)]),
        }
    }
}
