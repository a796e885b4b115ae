//! The values of the language, and their conversions.

use std::rc::Rc;

use super::builtins::Builtin;
use super::fault::{Evaluated, Fault};
use super::form::Form;
use super::ko::KoValue;
use super::position::Position;
use super::scope::DefinitionId;
use super::{MAX_BITS, MAX_NESTING, Name, Record};
use crate::diagnostic::Diagnostic;
use crate::endgame::NamedRule;
use crate::rulesets::go::Scene;
use crate::solver::{Game, Number, Outcome, Player, Store};

/// The most items in a list, counting those of the lists inside it.
pub(super) const MAX_ITEMS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(Number),
    /// A game, and perhaps its tree as written. Without that it is never a number.
    Game(Game, Option<Rc<Form>>),
    /// A game with a thermograph and moves, but no canonical form.
    Ko(Rc<KoValue>),
    /// A game that keeps its board.
    Position(Rc<Position>),
    Bool(bool),
    Text(Rc<str>),
    Outcome(Outcome),
    /// An option word, such as `left`.
    Word(&'static str),
    List(Rc<List>),
    Record(Record),
    Function(Name, Function),
    /// A rule that is no function of one region, or that has a parameter.
    Rule(NamedRule),
    None,
    /// A result that a figure could not give. Any use of it is an error.
    Undefined(Rc<Undefined>),
}

#[derive(Debug)]
pub(crate) struct Undefined {
    /// The reason, as the ledger has it.
    pub(crate) word: String,
    pub(crate) error: Diagnostic,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    Builtin(&'static Builtin),
    Defined(DefinitionId),
    /// By its place among the interpreter's rulesets.
    Ruleset(usize),
}

#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) items: Vec<Value>,
    /// The diagram whose regions they are. It is no part of the value, and only lets a figure draw play on it.
    pub(crate) scene: Option<Rc<Scene>>,
    /// Inner lists are shared, so without these bounds a short essay could describe a vast value.
    weight: usize,
    depth: usize,
    /// Whether there is a position in it, at any depth.
    pub(super) has_positions: bool,
}

impl List {
    pub(super) fn push(&mut self, store: &mut Store, item: Value) -> Evaluated<()> {
        store.budget.keep(32)?;
        self.weight += 1;
        self.has_positions |= matches!(item, Value::Position(_));
        if let Some(inner) = item.inner_list() {
            self.has_positions |= inner.has_positions;
            self.weight += inner.weight;
            self.depth = self.depth.max(inner.depth + 1);
        }
        if self.weight > MAX_ITEMS {
            return Err(too_many_items());
        }
        if self.depth > MAX_NESTING {
            return Err(Fault::error(format!("lists may nest at most {MAX_NESTING} deep")));
        }
        self.items.push(item);
        Ok(())
    }
}

pub(super) fn too_many_items() -> Fault {
    Fault::error(format!("a list may hold at most {MAX_ITEMS} items"))
}

pub(super) fn too_many_digits() -> Fault {
    Fault::error(format!("a numerator or a denominator may have at most {MAX_BITS} binary digits"))
}

impl Value {
    /// A game in canonical form.
    pub(crate) fn game(store: &Store, game: Game) -> Self {
        store.as_number(game).map_or(Self::Game(game, None), Self::Number)
    }

    pub(crate) fn list(store: &mut Store, items: impl IntoIterator<Item = Self>) -> Evaluated<Self> {
        let mut list = List::default();
        for item in items {
            list.push(store, item)?;
        }
        Ok(Self::List(Rc::new(list)))
    }

    pub(crate) fn games(store: &mut Store, games: impl IntoIterator<Item = Game>) -> Evaluated<Self> {
        let values: Vec<Self> = games.into_iter().map(|game| Self::game(store, game)).collect();
        Self::list(store, values)
    }

    /// A list of regions, which remembers the diagram that they come from.
    pub(crate) fn on_scene(self, scene: Option<Rc<Scene>>) -> Self {
        let Self::List(list) = self else { return self };
        Self::List(Rc::new(List { items: list.items.clone(), scene, ..*list }))
    }

    pub(crate) fn undefined(word: impl Into<String>, error: Diagnostic) -> Self {
        Self::Undefined(Rc::new(Undefined { word: word.into(), error }))
    }

    /// A result, as it is taken from its figure.
    pub(super) fn used(&self) -> Evaluated<Self> {
        if let Self::Undefined(why) = self { Err(why.error.clone().into()) } else { Ok(self.clone()) }
    }

    /// The list that it is, or that it holds as a sum of positions.
    fn inner_list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            Self::Record(record) if self.as_parts().is_some() => record.iter().next()?.1.inner_list(),
            _ => None,
        }
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::Number(count.into())
    }

    pub(crate) fn player(player: Player) -> Self {
        Self::Word(if player == Player::Left { "left" } else { "right" })
    }

    pub(crate) fn numbers(store: &mut Store, numbers: impl IntoIterator<Item = Number>) -> Evaluated<Self> {
        Self::list(store, numbers.into_iter().map(Self::Number))
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Game(..) | Self::Position(_) => "a game",
            Self::Ko(_) => "a ko",
            Self::Bool(_) => "a boolean",
            Self::Text(_) => "text",
            Self::Outcome(_) => "an outcome",
            Self::Word(_) => "an option word",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
            Self::Function(..) => "a function",
            Self::Rule(_) => "a rule",
            Self::None => "`none`",
            Self::Undefined(_) => "a result that is not defined",
        }
    }

    pub(super) fn mismatch(&self, wanted: &str) -> Fault {
        Fault::error(format!("expected {wanted}, found {}", self.kind()))
    }

    /// A position must have been solved.
    pub(super) fn as_number(&self, store: &Store) -> Option<Number> {
        match self {
            Self::Number(number) => Some(number.clone()),
            _ => store.as_number(self.known_game()?),
        }
    }

    pub(crate) fn to_number(&self, store: &mut Store) -> Evaluated<Number> {
        self.solve(store)?;
        self.as_number(store).ok_or_else(|| match self {
            Self::Game(..) | Self::Position(_) => Fault::error("expected a number, found a game that is not one"),
            _ => self.mismatch("a number"),
        })
    }

    pub(crate) fn to_integer(&self, store: &mut Store) -> Evaluated<Number> {
        let number = self.to_number(store)?;
        if number.is_integer() {
            Ok(number)
        } else {
            Err(Fault::error(format!("expected a whole number, found {number}")))
        }
    }

    /// A whole number in a range.
    pub(crate) fn to_count(&self, store: &mut Store, range: std::ops::RangeInclusive<usize>) -> Evaluated<usize> {
        let number = self.to_integer(store)?;
        let count = number.to_i64().and_then(|count| usize::try_from(count).ok()).filter(|count| range.contains(count));
        count.ok_or_else(|| {
            Fault::error(format!("expected a whole number from {} to {}, found {number}", range.start(), range.end()))
        })
    }

    /// A list of games, or one game as a board of its own.
    pub(crate) fn to_games(&self, store: &mut Store) -> Evaluated<Vec<Game>> {
        self.spread().iter().map(|region| region.to_game(store)).collect()
    }

    pub(crate) fn to_game(&self, store: &mut Store) -> Evaluated<Game> {
        match self {
            Self::Game(game, _) => Ok(*game),
            Self::Position(position) => Ok(position.value(store)?),
            Self::Number(number) => store.number(number).ok_or_else(|| {
                Diagnostic::error(format!("{number} is not a short game"))
                    .note("only fractions whose denominator is a power of 2 are")
                    .into()
            }),
            Self::Ko(ko) => Err(ko.not_short()),
            _ => Err(self.mismatch("a game")),
        }
    }

    pub(crate) fn to_bool(&self) -> Evaluated<bool> {
        if let Self::Bool(truth) = self { Ok(*truth) } else { Err(self.mismatch("`true` or `false`")) }
    }

    pub(super) fn to_text(&self) -> Evaluated<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.mismatch("text in quotes")) }
    }

    pub(crate) fn to_items(&self) -> Evaluated<&[Self]> {
        if let Self::List(list) = self { Ok(&list.items) } else { Err(self.mismatch("a list")) }
    }

    /// A list's items, or else the value alone.
    pub(crate) fn spread(&self) -> &[Self] {
        if let Self::List(list) = self { &list.items } else { std::slice::from_ref(self) }
    }

    /// The meaning of one of a fixed set of option words.
    pub(crate) fn to_choice<T: Copy>(&self, choices: &[(&str, T)]) -> Evaluated<T> {
        let chosen = choices.iter().find(|(choice, _)| matches!(self, Self::Word(word) if word == choice));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
            Fault::error(format!("expected `{}`", words.join("` or `")))
        })
    }
}
