//! `essay("other.md")`: the values that another page defines. A figure counts as a definition, whose value holds
//! what the figure computed.
//!
//! Each page has a store of its own, so a value crosses as plain data. One that is more than data, as a ko is, is made
//! again from its definition.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::options::{Argument, OptionValues};
use crate::lang::portable::Portable;
use crate::lang::scope::DefinitionId;
use crate::lang::value::Function;
use crate::lang::{Body, Evaluated, Fault, Layer, Record, Scope, Value};
use crate::markup::url_path;

/// The value of `essay("other.md")` is a record with this one field, which holds the essay's name. No other record has
/// the field.
const ESSAY: &str = "essay";

/// The most data that a page keeps for those that quote it, counted in values and in positions of games. The
/// value of a figure is kept whatever its size.
const ROOM: usize = 1_000_000;

/// Finding an essay costs this many steps, and more for each byte of its path.
const STEPS_PER_LOOKUP: u64 = 500;
const STEPS_PER_PATH_BYTE: u64 = 20;

/// Finds the essays that a page quotes. Whoever runs the page supplies this.
pub(crate) trait Essays {
    /// What another essay has computed. `written` is its path, as it would be in a link from the essay named `from`.
    fn results(&self, from: &str, written: &str) -> Evaluated<Arc<Results>>;
}

/// What a page has computed, in a form that any thread can read.
pub(crate) struct Results {
    /// Its essay's path inside the site's `content` folder.
    pub(crate) name: String,
    /// The page's definitions.
    pub(crate) scope: Scope,
    /// What was kept of each of those, in the same order.
    pub(crate) values: Vec<Kept>,
}

/// What a page keeps of one definition's value.
pub(crate) enum Kept {
    Data(Portable),
    /// No value is kept, so whoever quotes the definition evaluates it. This is for a function, and for a value that
    /// is more than plain data or is too large.
    DefinitionOnly,
    Failed,
}

/// What an interpreter knows of the other essays.
pub(crate) struct Quoting<'a> {
    essays: &'a dyn Essays,
    /// The name of its own essay.
    from: &'a str,
    /// The values quoted so far, by the name of the essay and the index of the definition.
    known: FxHashMap<(String, usize), Value>,
}

impl<'a> Quoting<'a> {
    pub(crate) fn new(essays: &'a dyn Essays, from: &'a str) -> Self {
        Self { essays, from, known: FxHashMap::default() }
    }
}

impl Record {
    /// The name of the essay that it stands for, if it does.
    pub(super) fn essay(&self) -> Option<&str> {
        match self.iter().next()? {
            (ESSAY, Value::Text(name)) => Some(name),
            _ => None,
        }
    }
}

/// The built-in `essay("other.md")`.
pub(in crate::lang) fn essay(
    run: &mut Interpreter<'_>,
    arguments: &[Argument],
    _: &mut OptionValues,
) -> Evaluated<Value> {
    let Argument { value, span } = &arguments[0];
    let Value::Text(written) = value else { return Err(value.mismatch("a file's name in quotes").or_at(*span)) };
    let results = run.results(written).map_err(|fault| fault.or_at(*span))?;
    Ok(Value::Record(Record::new(ESSAY, vec![(ESSAY, Value::Text(results.name.as_str().into()))])))
}

impl<'a> Interpreter<'a> {
    /// The value of each of the page's definitions, for the pages that quote it. It costs the budget nothing.
    pub(crate) fn kept_values(&mut self) -> Vec<Kept> {
        let mut room = ROOM;
        let mut kept = Vec::new();
        for (index, definition) in self.globals.page.definitions.iter().enumerate() {
            kept.push(self.keep(index, &definition.body, &mut room));
        }
        kept
    }

    /// What to keep of the page's definition at `index`. The data kept uses up `room`, unless it is a figure's.
    fn keep(&mut self, index: usize, body: &Body, room: &mut usize) -> Kept {
        if matches!(body, Body::Broken) {
            return Kept::Failed;
        }
        let id = DefinitionId { layer: Layer::Page, index };
        // A function has no entry in `values`, unless it has been used as a value.
        let was_evaluated = self.values.contains_key(&id);
        if !was_evaluated {
            return Kept::DefinitionOnly;
        }
        let Some(value) = &self.values[&id] else { return Kept::Failed };
        if matches!(body, Body::Figure(_)) {
            let data = self.store.unmetered(|store| Portable::of_results(store, value));
            return data.map_or(Kept::Failed, Kept::Data);
        }
        let data = self.store.unmetered(|store| Portable::of(store, value, room));
        data.map_or(Kept::DefinitionOnly, Kept::Data)
    }

    fn quoting(&mut self) -> Evaluated<&mut Quoting<'a>> {
        self.quoting.as_mut().ok_or_else(|| Fault::error("only an essay of a site can quote another"))
    }

    /// What the essay at this path has computed.
    fn results(&mut self, written: &str) -> Evaluated<Arc<Results>> {
        self.store.budget.spend(STEPS_PER_LOOKUP + STEPS_PER_PATH_BYTE * written.len() as u64)?;
        let Quoting { essays, from, .. } = self.quoting()?;
        essays.results(from, written)
    }

    /// The value that a name has in an essay. `span` is where it is asked for.
    pub(super) fn quoted(&mut self, essay: &str, name: &str, span: Span) -> Evaluated<Value> {
        let link_from_root = url_path(&format!("/{essay}"));
        let results = self.results(&link_from_root)?;
        let Some(index) = results.scope.index_of(name) else {
            let error = Diagnostic::error(format!("`{essay}` has no definition or figure called `{name}`"));
            let error = match self.globals.shared.index_of(name) {
                Some(_) => error.help(format!("`{name}` is shared, so write it by itself")),
                None => error.suggest(name, results.scope.names_like(name)),
            };
            return Err(error.into());
        };
        let key = (essay.to_owned(), index);
        if let Some(value) = self.quoting()?.known.get(&key) {
            return Ok(value.clone());
        }
        let value = match &results.values[index] {
            Kept::Data(data) => data.value(&mut self.store, span)?,
            Kept::DefinitionOnly => self.made_again(&results, index, span)?,
            Kept::Failed => return Err(Fault::error(format!("`{name}` could not be computed in `{essay}`"))),
        };
        self.quoting()?.known.insert(key, value.clone());
        Ok(value)
    }

    /// Evaluates another page's definition among that page's names, but in this page's store.
    fn made_again(&mut self, results: &Results, index: usize, span: Span) -> Evaluated<Value> {
        // `there` is an interpreter for the other page. It will spend this page's budget, and needs none of its own.
        let no_budget = 0;
        let mut there = Interpreter::new(&results.scope, self.globals.shared, Layer::Page, no_budget);
        there.quoting = Some(Quoting::new(self.quoting()?.essays, &results.name));
        // The limit on nested calls holds for the two interpreters together.
        there.depth = self.depth + 1;
        // The definition's dependencies need not be computed again if they were kept as data.
        let dependencies = results.scope.behind([&results.scope.definitions[index].name]);
        for name in dependencies.keys() {
            if let Some(needed) = results.scope.index_of(name)
                && let Kept::Data(data) = &results.values[needed]
            {
                there.bind(needed, Some(data.value(&mut self.store, span)?));
            }
        }
        // The value must be made in this page's store, so the two interpreters swap stores while it is computed.
        std::mem::swap(&mut self.store, &mut there.store);
        let value = there.value_of(DefinitionId { layer: Layer::Page, index }, span);
        std::mem::swap(&mut self.store, &mut there.store);
        self.detached(&value?)
    }

    /// The value without whatever would lead back into another page's interpreter.
    fn detached(&mut self, value: &Value) -> Evaluated<Value> {
        match value {
            Value::Function(_, Function::Builtin(_)) => Ok(value.clone()),
            Value::Function(..) => Err(Diagnostic::error("a function cannot be quoted from another essay")
                .help("define it in a `.game` file, which every page can use")
                .into()),
            // The moves of an author's board are functions of that page, so only its value can be quoted.
            Value::Position(position) if !position.is_built_in() => {
                let game = position.value(&mut self.store)?;
                Ok(Value::game(&self.store, game))
            }
            Value::List(list) => {
                let items = list.items.iter().map(|item| self.detached(item)).collect::<Evaluated<Vec<_>>>()?;
                Value::list(&mut self.store, items)
            }
            Value::Record(record) => Ok(Value::Record(record.mapped(|field| self.detached(field))?)),
            _ => Ok(value.clone()),
        }
    }
}
