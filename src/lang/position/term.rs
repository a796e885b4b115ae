//! One board in a sum of boards. It comes from a built-in game, or from a game that the author has defined.

use std::rc::Rc;

use num_bigint::BigInt;

use crate::lang::{Evaluated, Name, Value};
use crate::rulesets::{AnyBoard, Grid, Look, Picture, Setup};
use crate::solver::{Game, Halt, Store};

/// An author's text is drawn as a board if it has no more rows or columns than this.
const LONGEST_SIDE: usize = 100;

/// One board in a sum, with its sign.
#[derive(Clone, Debug)]
pub(in crate::lang) struct Term {
    pub(in crate::lang) board: Board,
    pub(in crate::lang) is_negated: bool,
}

#[derive(Clone, Debug)]
pub(in crate::lang) enum Board {
    BuiltIn(AnyBoard),
    Authored(Rc<AuthoredBoard>),
}

/// A board of a game that the author has defined with `ruleset`.
#[derive(Debug)]
pub(in crate::lang) struct AuthoredBoard {
    /// The index of its game among the interpreter's rulesets.
    pub(in crate::lang) ruleset: usize,
    /// The name of its game.
    pub(in crate::lang) name: Name,
    /// The argument that makes the board, such as `5` in `my_game(5)`. The author's rules are given this argument.
    pub(in crate::lang) argument: Value,
    /// The game that the board is worth, which was solved when the board was made.
    pub(in crate::lang) value: Game,
    /// The argument as it is printed.
    pub(in crate::lang) text: String,
}

impl Term {
    pub(in crate::lang) fn built_in(&self) -> Option<&AnyBoard> {
        if let Board::BuiltIn(board) = &self.board { Some(board) } else { None }
    }
}

impl Board {
    pub(super) fn value(&self, store: &mut Store) -> Result<Game, Halt> {
        match self {
            Self::BuiltIn(board) => board.value(store),
            Self::Authored(board) => Ok(board.value),
        }
    }

    /// The argument that is typed to make this board. For a built-in game it is text, the size of a heap, or a list of
    /// sizes.
    pub(super) fn typed(&self, store: &mut Store) -> Evaluated<Value> {
        match self {
            Self::Authored(board) => Ok(board.argument.clone()),
            Self::BuiltIn(board) => match board.setup() {
                Setup::Text(text) => {
                    store.budget.keep(text.len())?;
                    Ok(Value::Text(text.into()))
                }
                Setup::Heap(size) => Ok(Value::Number(BigInt::from(size).into())),
                Setup::Heaps(sizes) => Value::numbers(store, sizes.into_iter().map(|size| BigInt::from(size).into())),
            },
        }
    }

    /// That argument as text, without quotation marks.
    pub(super) fn spelling(&self) -> String {
        match self {
            Self::Authored(board) => match &board.argument {
                Value::Text(text) => text.to_string(),
                _ => board.text.clone(),
            },
            Self::BuiltIn(board) => match board.setup() {
                Setup::Text(text) => text,
                Setup::Heap(size) => size.to_string(),
                Setup::Heaps(sizes) => format!("{sizes:?}"),
            },
        }
    }

    /// The whole call that makes this board, with the name of its game.
    pub(in crate::lang) fn call(&self) -> String {
        match self {
            Self::BuiltIn(board) => board.call(),
            Self::Authored(board) => format!("{}({})", board.name, board.text),
        }
    }

    pub(super) fn picture(&self) -> Picture {
        match self {
            Self::BuiltIn(board) => board.picture(),
            Self::Authored(board) => picture_of(&board.argument).unwrap_or_else(|| Picture::Words(board.text.clone())),
        }
    }
}

/// A guess at how an author's board looks, from its argument. Text is drawn as a grid, and whole numbers as heaps.
fn picture_of(argument: &Value) -> Option<Picture> {
    if let Value::Text(text) = argument {
        let grid = Grid::read(text);
        let fits = grid.height().max(grid.width()) <= LONGEST_SIDE;
        return fits.then_some(Picture::Grid(grid, Look::Squares));
    }
    let mut sizes = Vec::new();
    // A value that is no list is spread as a list of itself alone.
    for item in argument.spread() {
        let Value::Number(size) = item else { return None };
        sizes.push(u64::try_from(size.to_i64()?).ok()?);
    }
    Some(Picture::Heaps(sizes))
}
