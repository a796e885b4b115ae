//! How the values of a figure come back to its page from the interpreter that solved it.
//!
//! They cross between stores as [`Replica`]s, which are copies that are tied to no store.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::ROOM;
use super::replica::{NamedReplica, Replica, fields};
use crate::lang::globals::Global;
use crate::lang::portable::Portable;
use crate::lang::scope::DefinitionId;
use crate::lang::{Evaluated, Expr, Field, Interpreter, Layer, Name, Value};

/// A figure's results as plain data, and the games that it draws.
pub(crate) struct FigureValues {
    results: Vec<NamedReplica>,
    /// The names of the results that the page cannot borrow: they are too large, or are more than data, as a ko is.
    /// Each still has an entry in `results`, for other essays to quote. The entry is an error if it cannot be quoted.
    missing: Vec<&'static str>,
    games: Vec<Replica>,
}

/// The names that a helper's interpreter came across while it solved figures. The page adds them to its own, as if it
/// had solved the figures itself. Otherwise a definition that only those figures use would seem to be unused.
pub(crate) struct NamesMet {
    /// The definitions that some checked expression refers to.
    used: FxHashSet<DefinitionId>,
    /// Every name that was looked for outside the locals, whether or not it is defined.
    mentioned: BTreeSet<Name>,
}

impl Interpreter<'_> {
    /// Packs a figure's results as plain data, at no cost to the budget. `subjects` are the values that the figure
    /// draws, and the games among them are packed too.
    pub(crate) fn lend_figure<'v>(
        &mut self,
        results: &[Field],
        subjects: impl Iterator<Item = &'v Value>,
    ) -> FigureValues {
        let mut values = FigureValues { results: Vec::new(), missing: Vec::new(), games: Vec::new() };
        self.store.unmetered(|store| {
            // This counts down the list items and game positions that may still be copied.
            let mut room = ROOM;
            for (name, result) in results {
                if let Some(replica) = Replica::of(store, result, &mut room) {
                    values.results.push((*name, replica));
                } else {
                    let quotable = Portable::of_result(store, name, result);
                    values.results.push((*name, Replica::Plain(quotable)));
                    values.missing.push(name);
                }
            }
            for game in subjects.filter_map(Value::known_game) {
                let value = Value::Game(game, None);
                values.games.push(Replica::Plain(Portable::of_result(store, "subject", &value)));
            }
        });
        values
    }

    /// The results of a figure that was solved elsewhere. If the figure has a name, `definition` is its index among
    /// the page's definitions.
    pub(crate) fn borrow_results(&mut self, values: &FigureValues, definition: Option<usize>) -> Evaluated<Vec<Field>> {
        self.borrowing.has_borrowed.set(true);
        if let Some(index) = definition
            && !values.missing.is_empty()
        {
            let id = DefinitionId { layer: Layer::Page, index };
            self.borrowing.missing_results.insert(id, values.missing.clone());
        }
        fields(&mut self.store, &values.results)
    }

    /// The games among the subjects of a figure that was solved elsewhere.
    pub(crate) fn borrow_games(&mut self, values: &FigureValues) -> Evaluated<Vec<Value>> {
        let mut games = Vec::new();
        for replica in &values.games {
            let game = replica.value(&mut self.store)?.to_game(&mut self.store)?;
            games.push(Value::Game(game, None));
        }
        Ok(games)
    }

    /// Evaluating a figure's name fails if the figure lent only some of its results, but `owner.field` needs just one.
    /// So if `owner` names such a figure and `field` is not missing, this gives the figure's incomplete record.
    pub(in crate::lang::interpreter) fn partial_results(&self, owner: &Expr, field: &str) -> Option<Value> {
        if self.borrowing.missing_results.is_empty() {
            return None;
        }
        let name = owner.name()?;
        // A local of that name would hide the figure.
        if self.is_local(name) {
            return None;
        }
        let Global::Defined(id) = self.globals.nearest(name, self.frame.layer)? else { return None };
        let missing = self.borrowing.missing_results.get(&id)?;
        if missing.contains(&field) {
            return None;
        }
        self.computed_value(id).cloned()
    }

    pub(crate) fn take_names_met(&mut self) -> NamesMet {
        NamesMet { used: std::mem::take(&mut self.used), mentioned: std::mem::take(&mut self.mentioned) }
    }

    pub(crate) fn add_names_met(&mut self, names: NamesMet) {
        self.used.extend(names.used);
        self.mentioned.extend(names.mentioned);
    }
}
