//! The expression language: parsing, evaluating and printing, with spans.

mod arithmetic;
mod builtins;
mod claim;
mod comparison;
mod fault;
mod form;
mod globals;
mod go_words;
mod identity;
mod interpreter;
mod judged;
mod ko;
mod meaning;
pub(crate) mod number_words;
pub(crate) mod options;
mod portable;
mod position;
mod record;
pub(crate) mod released;
mod resolve;
mod scope;
mod session;
mod show;
mod standalone;
mod syntax;
mod value;
mod wording;

pub(crate) use builtins::is_builtin;
pub(crate) use fault::{Evaluated, Fault};
pub(crate) use interpreter::borrowing::{FigureValues, Loans, NamesMet};
pub(crate) use interpreter::quoting::{Essays, Quoting, Results};
pub(crate) use interpreter::{Interpreter, Pool, outcome_fields};
pub(crate) use judged::JudgedPart;
pub(crate) use ko::{Board, KOMASTER, agreed_number, for_komasters};
pub(crate) use meaning::{Meanings, Role, Term};
pub(crate) use position::Position;
pub(crate) use record::{Field, Record};
pub(crate) use resolve::unused_redefinition;
pub(crate) use scope::{Definition, Layer, Scope};
pub(crate) use session::Session;
pub(crate) use show::{MAX_PRINTED, Notation, Shown, Written, mathml};
pub(crate) use standalone::{Answer, Limits, evaluate_line};
pub(crate) use syntax::ast::{Expr, Kind, Name};
pub(crate) use syntax::body::{Body, FigureInput};
pub(crate) use syntax::formula::{
    ClosedParts, ClosedRelation, Expanded, Macros, TexToken, formulas_in, is_definer, is_math_environment,
};
pub(crate) use syntax::lines::{is_markdown_option, without_comment};
pub(crate) use syntax::parse;
pub(crate) use syntax::statement::{OptionValue, Statement, statements};
pub(crate) use syntax::tex::{as_plain_text, tex_tokens, with_game_spacing};
pub(crate) use syntax::token::{is_name_character, name_problem};
pub(crate) use value::{KoValue, Value};

/// The most binary digits in a numerator or a denominator: about 19,700 decimal ones.
const MAX_BITS: u64 = 1 << 16;

/// The deepest nesting of brackets and operators. Every canonical form reads back within it.
const MAX_NESTING: usize = crate::solver::MAX_HEIGHT as usize + 100;
