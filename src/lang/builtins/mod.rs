//! The built-in functions. Each is one line in the table of its file.

mod authoring;
mod games;
mod integers;
mod kos;
mod lists;
mod operators;
mod play;
mod ranking;
mod rewrites;
mod rulesets;

pub(super) use authoring::RULESET;
pub(super) use rewrites::rewrite_of;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::fault::Evaluated;
use super::options::{AnyOption, Argument, NamedOption, OptionValues, Readable};
use super::{Interpreter, Value};
use crate::endgame::NamedRule;
use crate::solver::{Game, Number, Store};

/// The cost of copying one item of a list.
const STEPS_PER_COPIED_ITEM: u64 = 4;

/// A function that every essay can use.
#[derive(Debug)]
pub(crate) struct Builtin {
    pub(super) name: &'static str,
    /// The names of its parameters, for messages.
    pub(super) parameters: &'static [&'static str],
    /// Whether it takes any number of arguments from one up, whatever `parameters` has.
    pub(super) variadic: bool,
    pub(super) options: &'static [&'static AnyOption],
    pub(super) run: Run,
}

type Eager = fn(&mut Arguments<'_>) -> Evaluated<Value>;

/// How a built-in is called. `Ko`, `Komaster`, `First` and `Quantifier` hold no function. They may need their arguments
/// unevaluated, so the interpreter runs them itself.
#[derive(Clone, Copy, Debug)]
pub(super) enum Run {
    /// An ordinary function of its arguments' values.
    Eager(Eager),
    /// It calls functions that it is given, so it needs the whole interpreter.
    Calling(fn(&mut Interpreter<'_>, &[Argument], &mut OptionValues) -> Evaluated<Value>),
    /// It is never called. Its name stands for a rule of thumb for choosing moves.
    Rule(fn() -> NamedRule),
    /// `ko`, as in `ko(a: {15|b}, b: {a|-12})`. It names positions, and each name is known throughout the call.
    Ko,
    /// `komaster`, as in `komaster(board, black)`. The word `black` names a player there, and needs no definition.
    Komaster,
    /// `find`, which gives the first item of a list. In `find(n for n in 1..9 if n > 4)`, the items after the first are
    /// never computed.
    First,
    /// `any` or `all`, which stops at the first item that has the `decisive` truth value.
    Quantifier { decisive: bool },
}

/// An ordinary built-in.
const fn builtin(name: &'static str, parameters: &'static [&'static str], run: Eager) -> Builtin {
    special(name, parameters, Run::Eager(run))
}

/// A built-in that is called in the way that `run` gives.
const fn special(name: &'static str, parameters: &'static [&'static str], run: Run) -> Builtin {
    Builtin { name, parameters, variadic: false, options: &[], run }
}

impl Builtin {
    const fn variadic(self) -> Self {
        Self { variadic: true, ..self }
    }

    const fn with_options(self, options: &'static [&'static AnyOption]) -> Self {
        Self { options, ..self }
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    [
        authoring::TABLE,
        games::TABLE,
        integers::TABLE,
        kos::TABLE,
        lists::TABLE,
        operators::TABLE,
        play::TABLE,
        ranking::TABLE,
        rulesets::TABLE,
    ]
    .into_iter()
    .flatten()
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (builtin.name, builtin)).collect());
    BY_NAME.get(name).copied()
}

pub(crate) fn is_builtin(name: &str) -> bool {
    find(name).is_some()
}

/// The values that a call was given. There is the right number of them, and every option is one that the built-in
/// takes. In its methods, `place` is the index of a positional argument.
pub(super) struct Arguments<'a> {
    pub(super) store: &'a mut Store,
    pub(super) positional: Vec<Argument>,
    pub(super) options: OptionValues,
}

impl Arguments<'_> {
    /// Converts an argument, and places any error at it.
    #[inline(never)]
    fn get<T>(&mut self, place: usize, convert: impl FnOnce(&Value, &mut Store) -> Evaluated<T>) -> Evaluated<T> {
        self.positional[place].read(self.store, convert)
    }

    fn option<T: Readable + 'static>(&mut self, option: &NamedOption<T>) -> Evaluated<T::Meaning> {
        self.options.read(option, self.store)
    }

    #[inline(never)]
    fn game(&mut self, place: usize) -> Evaluated<Game> {
        self.get(place, Value::to_game)
    }

    fn number(&mut self, place: usize) -> Evaluated<Number> {
        self.get(place, Value::to_number)
    }

    /// The items of an argument that must be a list.
    fn items(&mut self, place: usize) -> Evaluated<Vec<Value>> {
        self.get(place, |value, store| {
            let items = value.to_items()?;
            store.budget.spend(STEPS_PER_COPIED_ITEM * items.len() as u64)?;
            Ok(items.to_vec())
        })
    }

    /// The value of each positional argument.
    fn values(&self) -> Vec<Value> {
        self.positional.iter().map(|argument| argument.value.clone()).collect()
    }

    /// The items of the only argument, or else the arguments themselves.
    fn items_or_arguments(&mut self) -> Evaluated<Vec<Value>> {
        if self.positional.len() == 1 { self.items(0) } else { Ok(self.values()) }
    }

    /// A list of games, or one game by itself.
    fn regions(&mut self, place: usize) -> Evaluated<Vec<Game>> {
        self.get(place, Value::to_games)
    }

    /// A whole number in a range.
    fn count(&mut self, place: usize, range: std::ops::RangeInclusive<usize>) -> Evaluated<usize> {
        self.get(place, |value, store| value.to_count(store, range))
    }
}
