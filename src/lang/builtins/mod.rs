//! The built-in functions. Each is one line in the table of its file.

mod games;
mod lists;

use super::Value;
use super::fault::Evaluated;
use crate::diagnostic::Span;
use crate::solver::{Game, Number, Player, Store};

#[derive(Debug)]
pub(crate) struct Builtin {
    pub(super) name: &'static str,
    pub(super) parameters: &'static [&'static str],
    /// Whether it takes several arguments in place of one list.
    pub(super) variadic: bool,
    pub(super) options: &'static [&'static str],
    pub(super) run: Run,
}

type Eager = fn(&mut Arguments<'_>) -> Evaluated<Value>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Run {
    Eager(Eager),
    /// Stops at the first item that has this truth value.
    Quantifier {
        decisive: bool,
    },
}

const fn builtin(name: &'static str, parameters: &'static [&'static str], run: Eager) -> Builtin {
    Builtin { name, parameters, variadic: false, options: &[], run: Run::Eager(run) }
}

impl Builtin {
    const fn variadic(self) -> Self {
        Self { variadic: true, ..self }
    }

    const fn with_options(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    games::TABLE.iter().chain(lists::TABLE)
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.name == name)
}

pub(crate) fn is_builtin(name: &str) -> bool {
    find(name).is_some()
}

/// A call's values. Their number and the options' names have been checked.
pub(super) struct Arguments<'a> {
    pub(super) store: &'a mut Store,
    pub(super) positional: Vec<(Value, Span)>,
    pub(super) options: Vec<(&'a str, (Value, Span))>,
}

impl Arguments<'_> {
    fn get<T>(&mut self, place: usize, convert: impl FnOnce(&Value, &mut Store) -> Evaluated<T>) -> Evaluated<T> {
        let (value, span) = &self.positional[place];
        convert(value, self.store).map_err(|fault| fault.or_at(*span))
    }

    fn game(&mut self, place: usize) -> Evaluated<Game> {
        self.get(place, Value::to_game)
    }

    fn number(&mut self, place: usize) -> Evaluated<Number> {
        self.get(place, |value, store| value.to_number(store))
    }

    fn items(&mut self, place: usize) -> Evaluated<Vec<Value>> {
        self.get(place, |value, store| {
            let items = value.to_items()?;
            store.budget.spend(4 * items.len() as u64)?;
            Ok(items.to_vec())
        })
    }

    /// The items of the only argument, or else the arguments themselves.
    fn items_or_arguments(&mut self) -> Evaluated<Vec<Value>> {
        if self.positional.len() == 1 {
            self.items(0)
        } else {
            Ok(self.positional.iter().map(|(value, _)| value.clone()).collect())
        }
    }

    /// A list of games, or one game as a board of its own.
    fn regions(&mut self, place: usize) -> Evaluated<Vec<Game>> {
        self.get(place, |value, store| value.spread().iter().map(|region| region.to_game(store)).collect())
    }

    fn first_player(&self) -> Evaluated<Player> {
        match self.options.iter().find(|(name, _)| *name == "first") {
            Some((_, (value, span))) => value.to_player().map_err(|fault| fault.or_at(*span)),
            None => Ok(Player::Left),
        }
    }
}
