//! An author's ruleset: two functions that list moves, explored as any built-in game is.
//!
//! The functions take and give *bare* positions, each a number, text or a list. Calling the ruleset solves a bare
//! position and wraps it in a `Board`. A [`Position`] is a sum of boards, each added or subtracted as a `Term`.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::rc::Rc;

use super::Interpreter;
use super::recursion::{abridged, briefly};
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::{EndlessLine, KnownValues, LONGEST_LINE, Move, Moves, Part, Ruleset, value_or_endless_line};
use crate::lang::identity::Identity;
use crate::lang::options::Argument;
use crate::lang::position::{AuthoredBoard, Board, Position, Term};
use crate::lang::value::Function;
use crate::lang::{Evaluated, Fault, Name, Record, Value};
use crate::rulesets::RewritingGame;
use crate::solver::{Game, Player, Sides, Store};

/// With the built-in `parts`, an author says that a move leaves a sum of independent positions. The sum is held in a
/// record with one field. The record's kind and the field both have this name.
const PARTS: &str = "parts";

/// What the budget is charged for the memory of a [`Position`], and of each of its terms.
const BYTES_PER_POSITION: usize = 64;
const BYTES_PER_TERM: usize = 32;

pub(super) struct AuthoredRuleset {
    /// For each player, the function that lists the moves from a position.
    functions: Sides<Value>,
    /// The identities of those functions, by which the same ruleset is known again.
    identity: Sides<Identity>,
    /// The value of each position that has been solved.
    known: KnownValues<Summands>,
    /// The same game without the interpreter, if every move just replaces one fixed pattern of text by another.
    rewriting: Option<RewritingGame>,
}

/// A bare position, alone or in a sum. Two are the same if their identities are.
#[derive(Clone)]
struct Summand {
    /// A form of `bare` that can be compared and hashed.
    identity: Identity,
    bare: Value,
}

impl PartialEq for Summand {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl Eq for Summand {}

impl Hash for Summand {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity.hash(hasher);
    }
}

/// What a move leads to.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Summands {
    One(Summand),
    /// A sum that the author has made with the built-in `parts`.
    Several(Vec<Summand>),
}

impl Summands {
    fn into_iter(self) -> impl Iterator<Item = Summand> {
        // Both cases must give one type of iterator, and the common one should not allocate.
        let (only, several) = match self {
            Self::One(only) => (Some(only), Vec::new()),
            Self::Several(several) => (None, several),
        };
        only.into_iter().chain(several)
    }

    /// Unwraps a position that comes from the explorer, which splits every sum before it plays in it.
    fn expect_one(&self) -> &Summand {
        match self {
            Self::One(only) => only,
            Self::Several(_) => unreachable!("a part is one position"),
        }
    }
}

impl Value {
    /// What the built-in `parts` gives: a record that stands for the sum of the positions in the list.
    pub(in crate::lang) fn parts(list: Self) -> Self {
        Self::Record(Record::new(PARTS, vec![(PARTS, list)]))
    }

    /// The positions in the sum, if this value was made by the built-in `parts`.
    pub(in crate::lang) fn as_parts(&self) -> Option<&[Self]> {
        let Self::Record(record) = self else { return None };
        match record.original_fields() {
            [(PARTS, list)] => Some(list.spread()),
            _ => None,
        }
    }
}

/// The positions in a sum that the built-in `parts` has made, or else the value as one position.
fn summands_of(store: &mut Store, sum: &Value) -> Evaluated<Summands> {
    let Some(parts) = sum.as_parts() else { return Ok(Summands::One(summand_of(store, sum)?)) };
    let mut summands = Vec::new();
    for part in parts {
        summands.push(summand_of(store, part)?);
    }
    Ok(Summands::Several(summands))
}

fn summand_of(store: &mut Store, value: &Value) -> Evaluated<Summand> {
    if !matches!(value, Value::Number(_) | Value::Text(_) | Value::List(_)) {
        let error = Diagnostic::error(format!("a position is a number, text or a list, and not {}", value.kind()));
        return Err(error.note("a ruleset's functions take and give bare positions, such as `\"T.F\"`").into());
    }
    Ok(Summand { identity: Identity::of(store, value)?, bare: value.clone() })
}

impl AsMut<Store> for Interpreter<'_> {
    fn as_mut(&mut self) -> &mut Store {
        &mut self.store
    }
}

/// An author's ruleset in the form that the explorer takes. It is made afresh for each use in the author's text.
struct Rules<'a> {
    /// Each player's function, with the span of that use. An error points at this span.
    functions: Sides<Argument>,
    /// Whether both players have the same function, and so the same moves.
    is_impartial: bool,
    /// In an impartial game, the last position that was asked about and its options, which serve the other player too.
    last_asked: RefCell<Option<(Summand, Vec<Summands>)>>,
    /// It only holds the lifetime that `Ruleset::Host` needs.
    host: PhantomData<Interpreter<'a>>,
}

impl Rules<'_> {
    /// What each of the player's moves leads to. An error says which position was being asked about.
    fn options(&self, interpreter: &mut Interpreter<'_>, from: &Value, player: Player) -> Evaluated<Vec<Summands>> {
        self.ask_function(interpreter, from, player).map_err(|fault| {
            let position = briefly(&mut interpreter.store, from);
            fault.map(|error| error.note(format!("in {}'s moves from {position}", player.name())))
        })
    }

    fn ask_function(
        &self,
        interpreter: &mut Interpreter<'_>,
        from: &Value,
        player: Player,
    ) -> Evaluated<Vec<Summands>> {
        let listed = interpreter.apply(&self.functions[player], from.clone(), &[])?;
        let Value::List(list) = &listed else { return Err(listed.mismatch("a list of the positions after each move")) };
        let mut options = Vec::with_capacity(list.items.len());
        for option in &list.items {
            options.push(summands_of(&mut interpreter.store, option)?);
        }
        Ok(options)
    }
}

impl<'a> Ruleset for Rules<'a> {
    type Position = Summands;
    type Label = ();
    type Host = Interpreter<'a>;
    type Error = Fault;

    fn moves(&self, interpreter: &mut Interpreter<'a>, from: &Summands, player: Player) -> Moves<Self> {
        let from = from.expect_one();
        let options = match self.last_asked.take() {
            Some((asked, options)) if asked == *from => options,
            _ => self.options(interpreter, &from.bare, player)?,
        };
        // Left's moves are asked for first, so those are the ones to keep.
        if self.is_impartial && player == Player::Left {
            self.last_asked.replace(Some((from.clone(), options.clone())));
        }
        Ok(options.into_iter().map(Move::to).collect())
    }

    /// Splits a sum into single positions for the explorer. `Part::Open` marks one that has yet to be solved.
    fn parts(&self, summands: Summands) -> impl Iterator<Item = Part<Summands>> {
        summands.into_iter().map(|summand| Part::Open(Summands::One(summand)))
    }
}

impl<'a> Interpreter<'a> {
    /// The ruleset with these functions. An earlier one with the same functions is reused, with the values that it
    /// has found.
    pub(in crate::lang) fn ruleset(&mut self, functions: Sides<Value>) -> Evaluated<Value> {
        let identity = Sides::try_each(|player| Identity::of(&mut self.store, &functions[player]))?;
        // The search below costs a step for each earlier ruleset.
        self.store.budget.spend(self.rulesets.len() as u64)?;
        let index = match self.rulesets.iter().position(|ruleset| ruleset.identity == identity) {
            Some(index) => index,
            None => {
                let rewriting = self.as_rewriting_game(&functions);
                self.rulesets.push(AuthoredRuleset { functions, identity, known: KnownValues::default(), rewriting });
                self.rulesets.len() - 1
            }
        };
        Ok(Value::Function("ruleset".into(), Function::Ruleset(index)))
    }

    /// The ruleset with this index, as it is used at `span`.
    fn rules(&self, ruleset: usize, span: Span) -> Rules<'a> {
        let AuthoredRuleset { functions, identity, .. } = &self.rulesets[ruleset];
        Rules {
            functions: Sides::each(|player| Argument { value: functions[player].clone(), span }),
            is_impartial: identity.left == identity.right,
            last_asked: RefCell::default(),
            host: PhantomData,
        }
    }

    /// The position that a call of the ruleset gives. `typed` is the call's argument.
    pub(super) fn authored_position(
        &mut self,
        ruleset: usize,
        name: &Name,
        typed: &Value,
        span: Span,
    ) -> Evaluated<Value> {
        let mut terms = Vec::new();
        for summand in summands_of(&mut self.store, typed)?.into_iter() {
            terms.push(Term { board: self.solved_board(ruleset, name, summand, span)?, is_negated: false });
        }
        Ok(Value::Position(Position::new(terms)))
    }

    /// Solves a bare position, and makes a board of it. `name` is that of the ruleset.
    fn solved_board(&mut self, ruleset: usize, name: &Name, summand: Summand, span: Span) -> Evaluated<Board> {
        let position = summand.bare.clone();
        let value = self.solve_position(ruleset, name, summand, span)?;
        let text = position.brief(&mut self.store);
        Ok(Board::Authored(Rc::new(AuthoredBoard { ruleset, name: name.clone(), argument: position, value, text })))
    }

    fn solve_position(&mut self, ruleset: usize, name: &Name, summand: Summand, span: Span) -> Evaluated<Game> {
        // A rewriting game is solved without the interpreter. It gives no value if play does not end, and the explorer
        // below then finds the endless line to report.
        if let Some(game) = &mut self.rulesets[ruleset].rewriting
            && let Value::Text(board) = &summand.bare
            && let Some(value) = game.value(&mut self.store, board)?
        {
            return Ok(value);
        }
        let rules = self.rules(ruleset, span);
        // The explorer borrows the whole interpreter, so the known values are taken out of it and put back afterwards.
        let mut known = std::mem::take(&mut self.rulesets[ruleset].known);
        let explored = value_or_endless_line(&rules, self, &mut known, Summands::One(summand));
        self.rulesets[ruleset].known = known;
        // The outer error is a fault met while exploring, and the inner one is a line of play that does not end.
        explored?.map_err(|line| endless_play(&mut self.store, name, &line))
    }

    /// The position after each of the player's moves. In a sum, that is a move in one board with the rest unchanged.
    pub(crate) fn moves_of(&mut self, position: &Position, player: Player, span: Span) -> Evaluated<Vec<Rc<Position>>> {
        let mut options = Vec::new();
        for (place, term) in position.terms.iter().enumerate() {
            // In a board that is subtracted, the players swap roles.
            let mover = if term.is_negated { player.opponent() } else { player };
            for boards in self.boards_after_moves(&term.board, mover, span)? {
                self.store.budget.keep(BYTES_PER_POSITION + BYTES_PER_TERM * position.terms.len())?;
                let new_terms = boards.into_iter().map(|board| Term { board, is_negated: term.is_negated });
                let mut terms = position.terms.clone();
                terms.splice(place..=place, new_terms);
                options.push(Position::new(terms));
            }
        }
        Ok(options)
    }

    /// For each move, the boards that this one becomes.
    fn boards_after_moves(&mut self, board: &Board, player: Player, span: Span) -> Evaluated<Vec<Vec<Board>>> {
        let mut moves = Vec::new();
        match board {
            Board::BuiltIn(board) => {
                for after in board.moves(&mut self.store, player)? {
                    moves.push(vec![Board::BuiltIn(after)]);
                }
            }
            Board::Authored(board) => {
                for option in self.rules(board.ruleset, span).options(self, &board.argument, player)? {
                    let mut boards = Vec::new();
                    for summand in option.into_iter() {
                        boards.push(self.solved_board(board.ruleset, &board.name, summand, span)?);
                    }
                    moves.push(boards);
                }
            }
        }
        Ok(moves)
    }
}

/// The error for a line of play that goes round, or that goes on too long.
fn endless_play(store: &mut Store, name: &str, line: &EndlessLine<Summands>) -> Fault {
    let problem = if line.goes_round {
        format!("play in `{name}` can go round for ever")
    } else {
        format!("play in `{name}` has not ended after {LONGEST_LINE} moves")
    };
    let positions = abridged(line.positions.len(), |place| briefly(store, &line.positions[place].expect_one().bare));
    let error = Diagnostic::error(problem).note(format!("the positions are {positions}"));
    error.note("every line of play must end, even one in which a player moves twice running").into()
}
