//! What makes two values the same as the argument of a remembered call, or as a position of an author's ruleset.
//!
//! It is finer than `==`: two boards of equal value are different arguments, since a function may look at the board.

use std::rc::Rc;

use super::position::{Board, Term};
use super::scope::DefinitionId;
use super::value::Function;
use super::{Evaluated, Value};
use crate::solver::{Game, Number, Store};

/// A form of a value that can be hashed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Number(Number),
    Game(Game),
    Text(Rc<str>),
    List(Rc<[Identity]>),
    Record(Rc<[(&'static str, Identity)]>),
    Position(Rc<[BoardIdentity]>),
    Function(DefinitionId),
    /// By its index among the interpreter's rulesets.
    Ruleset(usize),
    /// Any other value, by its kind and its *fact*, which is its text in the ledger.
    Other(&'static str, Rc<str>),
}

/// One board of a position, which is a sum of boards that may each be negated.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct BoardIdentity {
    is_negated: bool,
    /// The index of the author's ruleset. It is `None` for a built-in game, whose name is part of `board`.
    ruleset: Option<usize>,
    board: Identity,
}

impl BoardIdentity {
    fn of(store: &mut Store, term: &Term) -> Evaluated<Self> {
        let is_negated = term.is_negated;
        Ok(match &term.board {
            Board::BuiltIn(board) => {
                // This is the call that makes the board, such as `domineering("..|..")`.
                let call = Value::Text(board.call().into());
                Self { is_negated, ruleset: None, board: Identity::of(store, &call)? }
            }
            Board::Authored(board) => {
                Self { is_negated, ruleset: Some(board.ruleset), board: Identity::of(store, &board.argument)? }
            }
        })
    }
}

impl Identity {
    pub(super) fn of(store: &mut Store, value: &Value) -> Evaluated<Self> {
        store.budget.keep(8)?;
        Ok(match value {
            Value::Number(number) => Self::Number(number.clone()),
            // A game that equals a number is the same argument as that number.
            Value::Game(game, _) => store.as_number(*game).map_or(Self::Game(*game), Self::Number),
            Value::Text(text) => {
                store.budget.spend(text.len() as u64 / 8)?;
                Self::Text(Rc::clone(text))
            }
            Value::List(list) => Self::of_each(store, &list.items)?,
            Value::Record(record) => {
                let mut fields = Vec::new();
                for (name, field) in record.all_fields() {
                    fields.push((*name, Self::of(store, field)?));
                }
                Self::Record(fields.into())
            }
            Value::Position(position) => {
                let mut boards = Vec::new();
                for term in &position.terms {
                    boards.push(BoardIdentity::of(store, term)?);
                }
                Self::Position(boards.into())
            }
            Value::Function(_, Function::Defined(id)) => Self::Function(*id),
            Value::Function(_, Function::Ruleset(index)) => Self::Ruleset(*index),
            Value::Function(_, Function::Builtin(builtin)) => Self::Other(value.kind(), builtin.name.into()),
            _ => Self::Other(value.kind(), value.fact(store)?.into()),
        })
    }

    /// The identity of a list of these values.
    pub(super) fn of_each(store: &mut Store, values: &[Value]) -> Evaluated<Self> {
        let items = values.iter().map(|value| Self::of(store, value)).collect::<Evaluated<_>>()?;
        Ok(Self::List(items))
    }
}
