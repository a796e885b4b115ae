//! A position: a game that keeps its board, or a sum of such games.
//!
//! A built-in board is solved only when its value is first needed, so that a large one can still be drawn, moved in
//! and searched. An author's board is solved when it is made, since that takes the interpreter.

mod shared;
mod term;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use shared::BoardLoan;
pub(super) use shared::SharedBoard;
pub(super) use term::{AuthoredBoard, Board, Term};

use super::syntax::ast::Operator;
use super::{Evaluated, Fault, Value};
use crate::rulesets::{AnyBoard, SignedPicture};
use crate::solver::{Game, Halt, Outcome, Store};
use crate::sorting::Arrange;

/// A sum of more boards than this becomes a plain game, with no boards.
const MOST_TERMS: usize = 200;
const BYTES_PER_TERM: usize = 16;

#[derive(Debug)]
pub(crate) struct Position {
    /// The boards that are added or subtracted.
    pub(super) terms: Vec<Term>,
    value: OnceCell<Game>,
    /// Set if the shared files define it. It can then borrow its value, so that the site solves it only once.
    loan: OnceCell<BoardLoan>,
}

impl Position {
    pub(super) fn new(terms: Vec<Term>) -> Rc<Self> {
        Rc::new(Self { terms, value: OnceCell::new(), loan: OnceCell::new() })
    }

    /// Whether every board in it is of a built-in game.
    pub(super) fn is_built_in(&self) -> bool {
        self.terms.iter().all(|term| term.built_in().is_some())
    }

    /// Lets it borrow its value from `board` when that value is needed. If it does, it sets `has_borrowed`, which
    /// tells the page's interpreter.
    pub(super) fn share(&self, board: &Arc<SharedBoard>, has_borrowed: &Rc<Cell<bool>>) {
        self.loan.get_or_init(|| BoardLoan { board: Arc::clone(board), has_borrowed: Rc::clone(has_borrowed) });
    }

    /// Its value, which is computed only once.
    pub(crate) fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        if let Some(value) = self.known_value() {
            return Ok(value);
        }
        let solve = |store: &mut Store| sum_of(store, &self.terms);
        let value = match self.loan.get() {
            Some(loan) => loan.value(store, &solve)?,
            None => solve(store)?,
        };
        Ok(*self.value.get_or_init(|| value))
    }

    /// Its value, if that has been asked for.
    pub(super) fn known_value(&self) -> Option<Game> {
        self.value.get().copied()
    }

    /// Who wins. One board can be searched for that without finding its value, if the values of the others are known.
    /// The largest built-in board is chosen, since it would cost the most to solve.
    pub(super) fn outcome(&self, store: &mut Store) -> Result<Outcome, Halt> {
        if let Some(value) = self.known_value() {
            return store.outcome(value);
        }
        let mut others = self.terms.clone();
        // An author's board has no size here, and so sorts first. The last is then the largest built-in board, if any.
        others.arrange_by_key(|term| term.built_in().map(|board| board.size()));
        let largest = others.pop_if(|term| term.built_in().is_some());
        let rest = sum_of(store, &others)?;
        let Some(Term { board: Board::BuiltIn(board), is_negated }) = largest else { return store.outcome(rest) };
        if !is_negated {
            return board.outcome_beside(store, rest);
        }
        // `outcome_beside` searches board + game. So it is given board − rest, which is the negative of rest − board.
        let negated_rest = store.negate(rest)?;
        Ok(board.outcome_beside(store, negated_rest)?.negated())
    }

    /// The argument that makes its board, such as a text or the size of a heap. For a sum it is a list of those.
    /// An author asks for it by writing `board.position`.
    pub(super) fn argument(&self, store: &mut Store) -> Evaluated<Value> {
        if self.terms.iter().any(|term| term.is_negated) {
            return Err(Fault::error("a board that has been subtracted has no `position` of its own"));
        }
        let mut arguments = Vec::new();
        for term in &self.terms {
            arguments.push(term.board.typed(store)?);
        }
        if arguments.len() == 1 { Ok(arguments.remove(0)) } else { Value::list(store, arguments) }
    }

    pub(crate) fn pictures(&self) -> Vec<SignedPicture> {
        let picture = |term: &Term| SignedPicture { picture: term.board.picture(), is_negated: term.is_negated };
        self.terms.iter().map(picture).collect()
    }

    /// The arguments that make its boards, as text and with their signs.
    pub(crate) fn spelling(&self) -> String {
        self.joined(Board::spelling)
    }

    /// The expression that makes it, in which each board is a whole call with its game's name.
    pub(crate) fn expression(&self) -> String {
        self.joined(Board::call)
    }

    /// The boards as a sum, with `write` giving the text of each.
    fn joined(&self, write: fn(&Board) -> String) -> String {
        let mut text = String::new();
        for (place, term) in self.terms.iter().enumerate() {
            if place > 0 {
                text += if term.is_negated { " - " } else { " + " };
            } else if term.is_negated {
                text += "-";
            }
            text += &write(&term.board);
        }
        if self.terms.is_empty() { "0".to_owned() } else { text }
    }
}

fn sum_of(store: &mut Store, terms: &[Term]) -> Result<Game, Halt> {
    let mut total = Game::ZERO;
    for term in terms {
        let value = term.board.value(store)?;
        total = if term.is_negated { store.subtract(total, value)? } else { store.add(total, value)? };
    }
    Ok(total)
}

/// The sum or the difference of two positions, which keeps their boards. The number 0 counts as a position with no
/// boards. `None` for any other operands or operator, and if there would be too many boards.
pub(super) fn combined(store: &mut Store, operator: Operator, a: &Value, b: &Value) -> Evaluated<Option<Value>> {
    let (first, second): (&[Term], &[Term]) = match (a, b) {
        (Value::Position(a), Value::Position(b)) => (&a.terms, &b.terms),
        (Value::Number(zero), Value::Position(b)) if zero.is_zero() => (&[], &b.terms),
        (Value::Position(a), Value::Number(zero)) if zero.is_zero() => (&a.terms, &[]),
        _ => return Ok(None),
    };
    let is_sum_or_difference = matches!(operator, Operator::Add | Operator::Subtract);
    if !is_sum_or_difference || first.len() + second.len() > MOST_TERMS {
        return Ok(None);
    }
    store.budget.keep(BYTES_PER_TERM * (first.len() + second.len()))?;
    let mut terms = first.to_vec();
    for term in second {
        let is_negated = if operator == Operator::Subtract { !term.is_negated } else { term.is_negated };
        terms.push(Term { board: term.board.clone(), is_negated });
    }
    Ok(Some(Value::Position(Position::new(terms))))
}

impl Value {
    /// A position of one built-in board.
    pub(super) fn board(board: AnyBoard) -> Self {
        Self::Position(Position::new(vec![Term { board: Board::BuiltIn(board), is_negated: false }]))
    }

    pub(crate) fn as_position(&self) -> Option<&Rc<Position>> {
        if let Self::Position(position) = self { Some(position) } else { None }
    }

    /// Finds the value of every position in it. Whatever is shown or recorded is solved first, within the budget.
    pub(crate) fn solve(&self, store: &mut Store) -> Result<(), Halt> {
        match self {
            Self::Position(position) => {
                position.value(store)?;
            }
            Self::List(list) if list.has_positions => {
                for item in &list.items {
                    item.solve(store)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The game of a value that is a game or a solved position. A number gives `None`.
    pub(crate) fn known_game(&self) -> Option<Game> {
        match self {
            Self::Game(game, _) => Some(*game),
            Self::Position(position) => position.known_value(),
            _ => None,
        }
    }
}
