//! Lists, ranges, indexing, and comprehensions such as `[f(x) for x in xs if x > 0]`.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::Interpreter;
use crate::diagnostic::{Diagnostic, counted};
use crate::lang::fault::Evaluated;
use crate::lang::syntax::ast::{Clause, Comprehension};
use crate::lang::value::{List, list_length};
use crate::lang::{Expr, Value};
use crate::solver::{Number, Store};

/// The cost of one turn of a `for` clause.
const STEPS_PER_TURN: u64 = 6;
const BYTES_PER_PICKED_ITEM: usize = 4;

/// What to do for each item of a comprehension, with its variables set. It says whether to go on to the next.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Interpreter<'a>) -> Evaluated<ControlFlow<()>>;

impl<'a> Interpreter<'a> {
    pub(super) fn list(&mut self, items: &[Expr]) -> Evaluated<Value> {
        let items: Vec<Value> = items.iter().map(|item| self.list_item(item)).collect::<Evaluated<_>>()?;
        Value::list(&mut self.store, items)
    }

    /// The whole numbers from one end to the other, with both ends.
    pub(super) fn range(&mut self, [from, to]: &[Expr; 2]) -> Evaluated<Value> {
        let from = self.evaluate_as(from, Value::to_integer)?;
        let to = self.evaluate_as(to, Value::to_integer)?;
        let past_end = &to + &Number::ONE;
        let count = (&past_end - &from).max(Number::ZERO);
        let length = list_length(&count)?;
        self.store.budget.spend(length as u64 * from.cost())?;
        Value::numbers(&mut self.store, (0..length).map(|step| &from + &step.into()))
    }

    /// `list[index]`. An index that is itself a list, such as a range, picks several items. Text is taken as a list of
    /// its characters.
    pub(super) fn index(&mut self, [list, index]: &[Expr; 2]) -> Evaluated<Value> {
        let value = self.evaluate(list)?;
        if let Value::Text(text) = &value {
            self.store.budget.keep(text.len())?;
            let characters: Vec<char> = text.chars().collect();
            let picked = self.evaluate_as(index, |places, store| items_at(store, &characters, places))?;
            return Ok(Value::Text(String::from_iter(picked).into()));
        }
        let items = value.to_items().map_err(|fault| fault.or_at(list.span))?;
        self.evaluate_as(index, |places, store| {
            let mut picked = items_at(store, items, places)?;
            let is_one_place = !matches!(places, Value::List(_));
            if is_one_place { Ok(picked.remove(0)) } else { Value::list(store, picked) }
        })
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension) -> Evaluated<Value> {
        let mut list = List::default();
        let _ = self.each(&comprehension.clauses, &mut |this| {
            let item = this.list_item(&comprehension.item)?;
            list.push(&mut this.store, item)?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Value::List(Rc::new(list)))
    }

    /// The comprehension's first item, or `none` if it has no items. The rest are never computed.
    pub(super) fn first_item(&mut self, comprehension: &Comprehension) -> Evaluated<Value> {
        let mut first = Value::None;
        let _ = self.each(&comprehension.clauses, &mut |this| {
            first = this.evaluate(&comprehension.item)?;
            Ok(ControlFlow::Break(()))
        })?;
        Ok(first)
    }

    /// Runs the clauses as nested loops and conditions, with `visit` innermost. It says whether `visit` broke off.
    pub(super) fn each(&mut self, clauses: &[Clause], visit: Visit<'_, 'a>) -> Evaluated<ControlFlow<()>> {
        let Some((clause, inner)) = clauses.split_first() else { return visit(self) };
        // Each clause takes a level of recursion, and `deeper` fails before those can exhaust the stack.
        match clause {
            Clause::If(condition) => {
                if self.truth(condition)? {
                    return self.deeper(|this| this.each(inner, visit));
                }
            }
            Clause::For(variable, list) => {
                let items = self.evaluate(list)?;
                for item in items.to_items().map_err(|fault| fault.or_at(list.span))? {
                    self.store.budget.spend(STEPS_PER_TURN)?;
                    self.locals.push((variable.clone(), item.clone()));
                    let flow = self.deeper(|this| this.each(inner, visit));
                    self.locals.pop();
                    if flow?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The items at one place, or at each of a list of places.
fn items_at<T: Clone>(store: &mut Store, items: &[T], places: &Value) -> Evaluated<Vec<T>> {
    let mut picked = Vec::new();
    // `spread` gives a list's items, and treats any other value as a list of one.
    for place in places.spread() {
        let place = place.to_integer(store)?;
        let Some(item) = item_at(items, &place) else {
            let problem = format!("there is no item {place} in a list of {}", counted(items.len(), "item"));
            return Err(Diagnostic::error(problem).note("items count from 1").into());
        };
        picked.push(item.clone());
    }
    // The first item is free, so that plain indexing costs no memory.
    store.budget.keep(BYTES_PER_PICKED_ITEM * picked.len().saturating_sub(1))?;
    Ok(picked)
}

/// The item at a place that counts from 1.
fn item_at<'i, T>(items: &'i [T], place: &Number) -> Option<&'i T> {
    let place = usize::try_from(place.to_i64()?).ok()?;
    items.get(place.checked_sub(1)?)
}
