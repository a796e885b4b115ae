//! What a definition gives its name to.

use super::ast::{Expr, Name};
use crate::diagnostic::Span;
use crate::lang::options::AnyOption;

#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// `G = {4|0}`.
    Value(Expr),
    /// `f(a, b) = a + b`.
    Function { parameters: Vec<(Name, Span)>, expr: Expr },
    /// The name is a figure's id, and stands for its results. The page computes them from these inputs.
    Figure(Vec<FigureInput>),
    /// It has an error, which has been reported.
    Broken,
}

/// A figure's subject, or the value of one of its options.
#[derive(Clone, Debug)]
pub(crate) struct FigureInput {
    pub(crate) expr: Expr,
    /// `None` for the subject, which is what the figure draws.
    pub(crate) option: Option<&'static AnyOption>,
}
