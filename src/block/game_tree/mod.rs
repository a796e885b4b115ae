//! The `game-tree` block: the moves of one game, drawn as a tree.

mod board;
mod flaws;
mod ko;
mod nodes;
mod short;

use super::Solution;
use super::inputs::Inputs;
use super::kind::{FigureKind, Subjects};
use crate::lang::{Evaluated, Fault, KOMASTER, Value};

pub(super) static KIND: FigureKind = FigureKind {
    name: "game-tree",
    subjects: Subjects::Each("a game"),
    options: &[&KOMASTER],
    results: &[],
    // A *gated* kind checks a predicted score against the exact score. A game tree predicts no score.
    is_gated: false,
    shares_work: true,
    solve,
};

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    // The subjects are the games that the block lists. The block's `komaster:` replaces a game's own komaster.
    let subjects = inputs.items_with_komaster()?;
    if !inputs.is_single() {
        return Err(Fault::error("a `game-tree` block draws one game"));
    }
    let drawing = match &subjects[0].value {
        Value::Ko(ko) => ko::draw(inputs, ko)?,
        _ => short::draw(inputs)?,
    };
    Ok(Solution::new(Vec::new(), drawing))
}
