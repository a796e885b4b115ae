//! Why an evaluation gave no value.

use crate::diagnostic::{Diagnostic, Span};
use crate::solver::{Halt, MAX_HEIGHT, MAX_STAR};

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Error(Diagnostic),
    /// The solver stopped at one of its limits, such as the work budget.
    Halted(Halt),
    /// It needs a definition or a figure that failed, and that has its own diagnostic.
    Inherited,
}

pub(crate) type Evaluated<T> = Result<T, Fault>;

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl Fault {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::Error(Diagnostic::error(message))
    }

    /// Changes the diagnostic, if it has one.
    pub(crate) fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match self {
            Self::Error(error) => Self::Error(change(error)),
            other => other,
        }
    }

    /// Gives the error this place, unless it has one already.
    pub(crate) fn or_at(self, span: Span) -> Self {
        self.map(|error| error.or_at(span))
    }

    /// What to tell the author, or `None` if that has been told already. `what` names the computation, as in "this
    /// `account` block". `span` is used if the error has no place yet, and `budget` is the steps that were allowed.
    pub(crate) fn explain(self, what: &str, span: Span, budget: u64) -> Option<Diagnostic> {
        let error = match self {
            Self::Error(error) => error,
            Self::Halted(Halt::OverBudget) => {
                // The help suggests a larger budget, which must fit TOML's signed integers.
                let largest_in_toml = i64::MAX.unsigned_abs();
                let raised = budget.saturating_mul(4).clamp(1_000_000, largest_in_toml);
                Diagnostic::error(format!("{what} went past the work budget of {budget} steps")).help(format!(
                    "raise the budget with `budget = {raised}` in yose.toml, or with `--budget {raised}`"
                ))
            }
            // The solver allows `MAX_HEIGHT` levels in a game, and `5 * MAX_HEIGHT` nested calls in a computation.
            Self::Halted(Halt::TooDeep) => Diagnostic::error(format!("{what} needs a game tree that is too deep"))
                .note(format!(
                    "a canonical form may have {MAX_HEIGHT} levels, and a line of play five times as many moves"
                )),
            Self::Halted(Halt::StoreFull) => {
                Diagnostic::error(format!("{what} needs more games than the solver can hold"))
            }
            // A *nimber* is the game ∗n, which has n options for each player.
            Self::Halted(Halt::LargeStar) => {
                Diagnostic::error(format!("{what} needs the options of a nimber that is too large")).note(format!(
                    "past *{MAX_STAR}, a nimber can be added to and compared with only numbers, arrows and stars"
                ))
            }
            Self::Halted(Halt::NotDyadic) => {
                Diagnostic::error(format!("{what} needs a fraction that is not a short game"))
                    .note("only fractions whose denominator is a power of 2 are")
            }
            Self::Halted(Halt::Cancelled) => Diagnostic::error(format!("{what} was cancelled")),
            Self::Inherited => return None,
        };
        Some(error.or_at(span))
    }
}

/// The error for calling a name that stands for something else.
pub(super) fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not a function")).help(format!("for a product, write `{name} * (…)`"))
}
