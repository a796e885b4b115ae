//! Lists, ranges, comprehensions, and the quantifiers that stop early.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::syntax::ast::{Clause, Comprehension};
use crate::lang::value::{List, MAX_ITEMS, too_many_items};
use crate::lang::{Expr, Value};
use crate::solver::{Number, Store};

type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Interpreter<'a>) -> Evaluated<ControlFlow<()>>;

impl<'a> Interpreter<'a> {
    pub(super) fn list(&mut self, items: &[Expr]) -> Evaluated<Value> {
        let items: Vec<Value> = items.iter().map(|item| self.list_item(item)).collect::<Evaluated<_>>()?;
        Value::list(&mut self.store, items)
    }

    pub(super) fn range(&mut self, [from, to]: &[Expr; 2]) -> Evaluated<Value> {
        let from = self.evaluate_as(from, |value, store| value.to_integer(store))?;
        let to = self.evaluate_as(to, |value, store| value.to_integer(store))?;
        let length = (&(&to - &from) + &Number::ONE).max(Number::ZERO);
        let length = length.to_i64().filter(|_| length <= MAX_ITEMS.into()).ok_or_else(too_many_items)?;
        self.store.budget.spend(length.unsigned_abs() * from.cost())?;
        Value::numbers(&mut self.store, (0..length).map(|step| &from + &step.into()))
    }

    /// A list of places, such as a range, picks several items. Text is taken as a list of its characters.
    pub(super) fn index(&mut self, [list, index]: &[Expr; 2]) -> Evaluated<Value> {
        let value = self.evaluate(list)?;
        if let Value::Text(text) = &value {
            self.store.budget.keep(text.len())?;
            let characters: Vec<char> = text.chars().collect();
            let picked = self.evaluate_as(index, |places, store| picked(store, &characters, places))?;
            return Ok(Value::Text(String::from_iter(picked).into()));
        }
        let items = value.to_items().map_err(|fault| fault.or_at(list.span))?;
        self.evaluate_as(index, |places, store| {
            let mut picked = picked(store, items, places)?;
            if matches!(places, Value::List(_)) { Value::list(store, picked) } else { Ok(picked.remove(0)) }
        })
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension) -> Evaluated<Value> {
        let mut list = List::default();
        let _ = self.each(&comprehension.clauses, &mut |this| {
            let item = this.list_item(&comprehension.item)?;
            list.push(&mut this.store, item).map(ControlFlow::Continue)
        })?;
        Ok(Value::List(Rc::new(list)))
    }

    /// `none` if there is none. The rest are never computed.
    pub(super) fn first_item(&mut self, comprehension: &Comprehension) -> Evaluated<Value> {
        let mut first = Value::None;
        let _ = self.each(&comprehension.clauses, &mut |this| {
            first = this.evaluate(&comprehension.item)?;
            Ok(ControlFlow::Break(()))
        })?;
        Ok(first)
    }

    /// Visits each binding of the clauses' variables that passes their conditions.
    fn each(&mut self, clauses: &[Clause], visit: Visit<'_, 'a>) -> Evaluated<ControlFlow<()>> {
        match clauses.split_first() {
            None => visit(self),
            Some((Clause::If(condition), rest)) if self.truth(condition)? => self.deeper(|this| this.each(rest, visit)),
            Some((Clause::If(_), _)) => Ok(ControlFlow::Continue(())),
            Some((Clause::For(variable, list), rest)) => {
                let items = self.evaluate(list)?;
                for item in items.to_items().map_err(|fault| fault.or_at(list.span))? {
                    self.store.budget.spend(6)?;
                    self.locals.push((variable.clone(), item.clone()));
                    let flow = self.deeper(|this| this.each(rest, visit));
                    self.locals.pop();
                    if flow?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            }
        }
    }

    /// `any` stops at the first `true`, and `all` at the first `false`, which it names.
    pub(super) fn quantify(&mut self, decisive: bool, comprehension: &Comprehension, span: Span) -> Evaluated<Value> {
        let outer = self.locals.len();
        let mut seen = false;
        let flow = self.each(&comprehension.clauses, &mut |this| {
            seen = true;
            this.counterexample = None;
            if this.truth(&comprehension.item)? != decisive {
                return Ok(ControlFlow::Continue(()));
            }
            if !decisive {
                this.name_counterexample(outer);
            }
            Ok(ControlFlow::Break(()))
        })?;
        self.note_range(decisive, !seen, span);
        if decisive {
            self.counterexample = None;
        }
        Ok(Value::Bool(flow.is_break() == decisive))
    }

    /// Puts the variables from `first_local` on before those that an inner `all` has named.
    fn name_counterexample(&mut self, first_local: usize) {
        let mut bindings = Vec::new();
        for (name, value) in &self.locals[first_local..] {
            bindings.push(format!("{name} = {}", value.brief(&mut self.store)));
        }
        if let Some(inner) = self.counterexample.take() {
            bindings.push(inner);
        }
        self.counterexample = Some(bindings.join(", "));
    }

    /// `any` or `all` over a list that is already there.
    pub(super) fn quantify_list(&mut self, decisive: bool, list: &Value, span: Span) -> Evaluated<Value> {
        let truths: Vec<bool> = list.to_items()?.iter().map(Value::to_bool).collect::<Result<_, Fault>>()?;
        self.store.budget.spend(truths.len() as u64)?;
        self.note_range(decisive, truths.is_empty(), span);
        let found = truths.iter().position(|&truth| truth == decisive);
        self.counterexample = found.filter(|_| !decisive).map(|place| format!("item {}", place + 1));
        Ok(Value::Bool(found.is_some() == decisive))
    }

    /// An `any` inside a loop may meet an empty list now and then, so it is vacuous only if it never meets an item.
    fn note_range(&mut self, decisive: bool, is_empty: bool, span: Span) {
        if !decisive {
            if is_empty {
                let message = "this `all` ranges over nothing, so it is true without checking anything";
                self.warn(Diagnostic::warning(message), span);
            }
            return;
        }
        let message = "this `any` ranges over nothing, so it is false without checking anything";
        let place = self.frame.entry.unwrap_or(span);
        if is_empty && !self.nonempty_anys.contains(&span) {
            self.warn(Diagnostic::warning(message), span);
        } else if !is_empty && self.nonempty_anys.insert(span) {
            self.warnings.retain(|warning| warning.span != Some(place) || warning.message != message);
        }
    }
}

/// The items at one place, or at each of a list of places.
fn picked<T: Clone>(store: &mut Store, items: &[T], places: &Value) -> Evaluated<Vec<T>> {
    let mut picked = Vec::new();
    for place in places.spread() {
        let place = place.to_integer(store)?;
        let item = place.to_i64().and_then(|place| items.get(usize::try_from(place).ok()?.checked_sub(1)?));
        let Some(item) = item else {
            let problem = format!("there is no item {place} in a list of {}", counted(items.len(), "item"));
            return Err(Diagnostic::error(problem).note("items count from 1").into());
        };
        picked.push(item.clone());
    }
    store.budget.keep(4 * picked.len().saturating_sub(1))?;
    Ok(picked)
}
