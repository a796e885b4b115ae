//! Chains of comparisons, such as `0 < G <= 1`, and the connectives `and` and `or`.

use super::Interpreter;
use crate::lang::syntax::ast::Relation;
use crate::lang::{Evaluated, Expr, Kind, Value, comparison};

/// A comparison of two or more operands. Each two neighbours, with the relation between them, are a *link*.
#[derive(Clone, Copy)]
pub(in crate::lang) enum Chain<'e> {
    /// The first operand, and each further one with the relation before it.
    Relations(&'e Expr, &'e [(Relation, Expr)]),
    /// `A is B`, which holds when `A == B` does.
    Is(&'e [Expr; 2]),
}

impl<'e> Chain<'e> {
    /// `None` if the expression is no comparison.
    pub(in crate::lang) fn of(expr: &'e Expr) -> Option<Self> {
        match &expr.kind {
            Kind::Compare(first, rest) => Some(Self::Relations(first, rest)),
            Kind::Is(pair) => Some(Self::Is(pair)),
            _ => None,
        }
    }
}

/// An operand of a comparison, and what it came to.
pub(in crate::lang) struct Operand<'e> {
    pub(in crate::lang) expr: &'e Expr,
    pub(in crate::lang) value: Value,
}

/// Two neighbours in a chain, whose relation does not hold.
pub(in crate::lang) struct FalseLink<'e> {
    pub(in crate::lang) left: Operand<'e>,
    pub(in crate::lang) relation: Relation,
    pub(in crate::lang) right: Operand<'e>,
}

impl Interpreter<'_> {
    /// Whether every link of the chain holds.
    pub(super) fn compare(&mut self, chain: Chain<'_>) -> Evaluated<Value> {
        let false_link = self.first_false_link(chain, |_| {})?;
        Ok(Value::Bool(false_link.is_none()))
    }

    /// Evaluates the operands from left to right, until a link does not hold. `on_operand` is given each value.
    pub(in crate::lang) fn first_false_link<'e>(
        &mut self,
        chain: Chain<'e>,
        on_operand: impl FnMut(&Value),
    ) -> Evaluated<Option<FalseLink<'e>>> {
        match chain {
            Chain::Is([subject, claimed]) => self.follow_links(subject, [(Relation::Equal, claimed)], on_operand),
            Chain::Relations(first, rest) => {
                let links = rest.iter().map(|(relation, next)| (*relation, next));
                self.follow_links(first, links, on_operand)
            }
        }
    }

    fn follow_links<'e>(
        &mut self,
        first: &'e Expr,
        links: impl IntoIterator<Item = (Relation, &'e Expr)>,
        mut on_operand: impl FnMut(&Value),
    ) -> Evaluated<Option<FalseLink<'e>>> {
        let mut left = self.operand(first)?;
        on_operand(&left.value);
        for (relation, next) in links {
            let right = self.operand(next)?;
            on_operand(&right.value);
            let holds = comparison::holds(&mut self.store, relation, &left.value, &right.value)
                .map_err(|fault| fault.or_at(left.expr.span.to(right.expr.span)))?;
            if !holds {
                return Ok(Some(FalseLink { left, relation, right }));
            }
            left = right;
        }
        Ok(None)
    }

    fn operand<'e>(&mut self, expr: &'e Expr) -> Evaluated<Operand<'e>> {
        // By itself, the list `[1 is 2]` gets a warning for its false claim. `asking` turns that warning off, since an
        // operand claims nothing: `[1 is 2] == [false]` is simply true.
        let value = self.asking(|this| this.evaluate(expr))?;
        Ok(Operand { expr, value })
    }

    /// `A and B and …`, which stops at the first `false`.
    pub(super) fn conjunction(&mut self, operands: &[Expr]) -> Evaluated<Value> {
        for operand in operands {
            if !self.truth(operand)? {
                return Ok(Value::Bool(false));
            }
        }
        Ok(Value::Bool(true))
    }

    /// `A or B or …`, which stops at the first `true`.
    pub(super) fn disjunction(&mut self, operands: &[Expr]) -> Evaluated<Value> {
        for operand in operands {
            if self.truth(operand)? {
                return Ok(Value::Bool(true));
            }
        }
        Ok(Value::Bool(false))
    }
}
