//! Values that an interpreter *borrows* from another, so that costly work is done only once.
//!
//! The shared files lend their definitions to every page. A page lends its own to the threads that help with its
//! figures, and borrows the results of those figures back.

mod figures;
mod replica;
mod ties;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use figures::{FigureValues, NamesMet};
use replica::Replica;
use rustc_hash::FxHashMap;

use super::Interpreter;
use crate::lang::position::SharedBoard;
use crate::lang::scope::DefinitionId;
use crate::lang::{Evaluated, Fault, Layer, Name, Value};

/// How many list items and game positions one interpreter may lend, over all its values.
const ROOM: usize = 1_000_000;

/// What an interpreter lends, in a form that any thread can read. Each definition goes by its name.
#[derive(Default)]
pub(crate) struct Loans {
    /// A copy of each lent value. The copies are tied to no store.
    values: FxHashMap<Name, Replica>,
    /// For each board, a slot for its value. The first borrower to need the value solves the board, and fills the slot.
    boards: FxHashMap<Name, Arc<SharedBoard>>,
}

impl Loans {
    /// Those of the names whose definitions are lent.
    pub(crate) fn among<'n>(&self, names: impl IntoIterator<Item = &'n Name>) -> BTreeSet<&'n Name> {
        names.into_iter().filter(|&name| self.values.contains_key(name) || self.boards.contains_key(name)).collect()
    }
}

/// What an interpreter may borrow, and what has come of that.
#[derive(Default)]
pub(crate) struct Borrowing<'a> {
    pub(crate) from_shared: Option<&'a Loans>,
    pub(crate) from_page: Option<&'a Loans>,
    /// Whether it has borrowed anything. The boards that it may borrow share this flag, since they are solved without
    /// the interpreter.
    has_borrowed: Rc<Cell<bool>>,
    /// For each figure that was solved elsewhere, the names of its results that could not be brought here.
    missing_results: FxHashMap<DefinitionId, Vec<&'static str>>,
    /// Whether something has asked for one of those.
    pub(crate) has_missed_a_result: bool,
}

impl<'a> Borrowing<'a> {
    pub(crate) fn has_borrowed(&self) -> bool {
        self.has_borrowed.get()
    }

    fn loans_of(&self, layer: Layer) -> Option<&'a Loans> {
        match layer {
            Layer::Page => self.from_page,
            Layer::Shared => self.from_shared,
        }
    }
}

impl Interpreter<'_> {
    /// Offers the values of the definitions at `indices` in the interpreter's own layer, as far as they are computed
    /// and are plain data. Lending costs the budget nothing.
    pub(crate) fn lend(&mut self, indices: &[usize]) -> Loans {
        let mut loans = Loans::default();
        let mut room = ROOM;
        for &index in indices {
            let id = DefinitionId { layer: self.frame.layer, index };
            // The outer option is empty if it has not been computed, and the inner one if it has failed.
            let Some(Some(value)) = self.values.get(&id) else { continue };
            // The error for a false claim names a counterexample, which is found only while the claim is computed.
            // So each borrower must compute a `false` for itself.
            if matches!(value, Value::Bool(false)) {
                continue;
            }
            if let Some(replica) = self.store.unmetered(|store| Replica::of(store, value, &mut room)) {
                loans.values.insert(self.globals.definition(id).name.clone(), replica);
            }
        }
        loans
    }

    /// Adds an empty slot to `loans` for each definition of its own layer that is a board of a built-in game.
    /// The board itself is not lent. Each borrower makes its own from the definition, and they share only its value.
    pub(crate) fn lend_boards(&self, loans: &mut Loans) {
        let layer = self.frame.layer;
        for (index, definition) in self.globals.scope(layer).definitions.iter().enumerate() {
            let value = self.computed_value(DefinitionId { layer, index });
            let is_built_in_board = matches!(value, Some(Value::Position(position)) if position.is_built_in());
            if is_built_in_board {
                let empty_slot = SharedBoard::new(self.store.budget.limit());
                loans.boards.insert(definition.name.clone(), Arc::new(empty_slot));
            }
        }
    }

    /// The value of a definition, rebuilt in this interpreter's store, if it is lent.
    pub(super) fn borrow(&mut self, id: DefinitionId) -> Evaluated<Option<Value>> {
        let Some(loans) = self.borrowing.loans_of(id.layer) else { return Ok(None) };
        let Some(replica) = loans.values.get(&self.globals.definition(id).name) else { return Ok(None) };
        self.borrowing.has_borrowed.set(true);
        Ok(Some(replica.value(&mut self.store)?))
    }

    /// Ties a board that has just been made to the slot for its definition, if the loans have one.
    pub(super) fn borrow_board(&self, id: DefinitionId, value: &Value) {
        if let Value::Position(position) = value
            && let Some(loans) = self.borrowing.loans_of(id.layer)
            && let Some(slot) = loans.boards.get(&self.globals.definition(id).name)
        {
            position.share(slot, &self.borrowing.has_borrowed);
        }
    }

    /// Fails if the definition is a figure that lacks some of its results here.
    pub(super) fn require_whole(&mut self, id: DefinitionId) -> Evaluated<()> {
        if self.borrowing.missing_results.contains_key(&id) {
            // This flag causes the page to be checked again, with nothing borrowed. The author has made no mistake, so
            // the fault is `Inherited`, the kind that gives no diagnostic.
            self.borrowing.has_missed_a_result = true;
            return Err(Fault::Inherited);
        }
        Ok(())
    }
}
