//! From text to syntax trees.

pub(super) mod ast;
mod braces;
pub(super) mod formula;
mod lexer;
mod literal;
mod parser;
mod primary;
mod spelling;
pub(super) mod statement;
pub(super) mod tex;
pub(super) mod token;

use crate::diagnostic::{Diagnostic, Excerpt};

/// Parses a whole expression, whose outer braces may be left off.
pub(crate) fn parse(text: Excerpt<'_>) -> Result<ast::Expr, Diagnostic> {
    let characters = spelling::respell(text, spelling::Dialect::Expression)?;
    parser::Parser::new(lexer::lex(&characters)?, text.span()).whole()
}

/// How every message about an ambiguity begins.
const TWO_WAYS: &str = "this could be read two ways";

fn two_readings(span: crate::diagnostic::Span, one: &str, other: &str) -> Diagnostic {
    Diagnostic::error(TWO_WAYS).at(span).help(format!("write {one}, or {other}"))
}
