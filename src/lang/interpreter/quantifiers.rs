//! The built-ins `any` and `all`.
//!
//! Each stops at the first item that has its *decisive* truth value, which is `true` for `any` and `false` for `all`.
//! An `all` that is false also records that item as its counterexample.

use std::ops::ControlFlow;

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::syntax::ast::Comprehension;
use crate::lang::{Evaluated, Value};

const EMPTY_ALL: &str = "this `all` ranges over nothing, so it is true without checking anything";
const EMPTY_ANY: &str = "this `any` ranges over nothing, so it is false without checking anything";

impl Interpreter<'_> {
    /// `any` or `all` over a comprehension. The items after the decisive one are never computed.
    pub(super) fn quantify(&mut self, decisive: bool, comprehension: &Comprehension, span: Span) -> Evaluated<Value> {
        let is_any = decisive;
        let first_variable = self.locals.len();
        let mut is_empty = true;
        // `each` runs the clauses as nested loops. It calls the closure for each item, with the variables as locals.
        let flow = self.each(&comprehension.clauses, &mut |this| {
            is_empty = false;
            // Whatever an inner `all` recorded for an earlier item is out of date.
            this.counterexample = None;
            if this.truth(&comprehension.item)? != decisive {
                return Ok(ControlFlow::Continue(()));
            }
            if !is_any {
                this.name_counterexample(first_variable);
            }
            Ok(ControlFlow::Break(()))
        })?;
        self.warn_if_empty(is_any, is_empty, span);
        if is_any {
            // An `any` has no counterexample, so one from an inner `all` must not be taken for its own.
            self.counterexample = None;
        }
        Ok(Value::Bool(if flow.is_break() { decisive } else { !decisive }))
    }

    /// `any` or `all` over a list that has been computed already.
    pub(super) fn quantify_list(&mut self, decisive: bool, list: &Value, span: Span) -> Evaluated<Value> {
        let is_any = decisive;
        let truths: Vec<bool> = list.to_items()?.iter().map(Value::to_bool).collect::<Evaluated<_>>()?;
        self.store.budget.spend(truths.len() as u64)?;
        self.warn_if_empty(is_any, truths.is_empty(), span);
        self.counterexample = None;
        let Some(place) = truths.iter().position(|&truth| truth == decisive) else {
            return Ok(Value::Bool(!decisive));
        };
        if !is_any {
            self.counterexample = Some(format!("item {}", place + 1));
        }
        Ok(Value::Bool(decisive))
    }

    /// Records the comprehension's variables as the counterexample, as in "x = 1, y = 2". They are the locals from
    /// index `first_variable` on. Whatever an inner `all` has recorded is put after them.
    fn name_counterexample(&mut self, first_variable: usize) {
        let mut bindings = Vec::new();
        for (name, value) in &self.locals[first_variable..] {
            bindings.push(format!("{name} = {}", value.brief(&mut self.store)));
        }
        if let Some(inner) = self.counterexample.take() {
            bindings.push(inner);
        }
        self.counterexample = Some(bindings.join(", "));
    }

    /// Warns of a quantifier that has no items, and so checks nothing.
    fn warn_if_empty(&mut self, is_any: bool, is_empty: bool, span: Span) {
        if is_any {
            self.warn_if_always_empty(is_empty, span);
        } else if is_empty {
            self.warn(Diagnostic::warning(EMPTY_ALL), span);
        }
    }

    /// An `any` inside a loop may well meet an empty list now and then. So its warning is withdrawn once it has met an
    /// item, and is not given again.
    fn warn_if_always_empty(&mut self, is_empty: bool, span: Span) {
        let has_met_an_item = self.nonempty_anys.contains(&span);
        if has_met_an_item {
            return;
        }
        if is_empty {
            self.warn(Diagnostic::warning(EMPTY_ANY), span);
        } else {
            self.nonempty_anys.insert(span);
            // Any earlier warning is found by its place. That is `span`, unless this `any` is inside a definition. Then
            // `warn` has blamed the place where the definition was used, which is `frame.entry`.
            let place = self.frame.entry.unwrap_or(span);
            let is_its_warning = |warning: &Diagnostic| warning.span == Some(place) && warning.message == EMPTY_ANY;
            self.warnings.retain(|warning| !is_its_warning(warning));
        }
    }
}
