//! The `play` block: a board played out move by move, perfectly or with one side following a rule.

mod boards;
mod kos;
mod results;
mod short;
mod terms;
mod words;

use results::Results;
pub(super) use terms::RULE;
pub(super) use words::{conditions, simplifications};

use super::Solution;
use super::inputs::Inputs;
use super::interactive::INTERACTIVE;
use super::kind::{FigureKind, Subjects};
use crate::lang::options::{FIRST, GOAL, OPENING, OPPONENT, SIDE, TIES};
use crate::lang::{Evaluated, KOMASTER};

pub(super) static KIND: FigureKind = FigureKind {
    name: "play",
    // The *subjects* are what the author gives the block to draw. Here each is an expression for a region.
    subjects: Subjects::Each("a region"),
    options: &[&RULE, &SIDE, &FIRST, &TIES, &OPPONENT, &OPENING, &GOAL, &KOMASTER, &INTERACTIVE],
    results: Results::DECLARED,
    // A *gated* block checks a predicted score against the exact score. This block predicts no score.
    is_gated: false,
    shares_work: false,
    solve,
};

/// Plays the board out. A board with no ko is made of short games, in which play always ends.
fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    if inputs.has_ko() { kos::solve(inputs) } else { short::solve(inputs) }
}
