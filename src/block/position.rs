//! The `position` block: boards of Domineering and the like, each over its value.
//!
//! A block's *subjects* are the things that it is given to draw. What it *notes* goes into its entry in the ledger.

use super::Solution;
use super::inputs::Inputs;
use super::interactive::{self, INTERACTIVE};
use super::kind::{FigureKind, Subjects};
use super::pictures::boards_of;
use super::results::results;
use crate::diagnostic::Diagnostic;
use crate::figure::{ValuedBoards, positions};
use crate::lang::options::{Argument, Flag, NamedOption};
use crate::lang::{Evaluated, Fault, Value};

pub(super) static KIND: FigureKind = FigureKind {
    name: "position",
    subjects: Subjects::Each("a board such as `domineering(2, 3)`"),
    options: &[&SOLVE, &INTERACTIVE],
    results: Results::DECLARED,
    // A gate checks a figure's estimated score against the exact score. This figure makes no estimate.
    is_gated: false,
    shares_work: true,
    solve,
};

static SOLVE: NamedOption<Flag> =
    NamedOption { name: "solve", help: "finds each board's value, and shows it", takes: Flag { default: true } };

/// What the budget is charged for the shapes that draw one cell.
const BYTES_PER_CELL: usize = 200;

results! {
    struct Results {
        /// The board's game, or a list of them.
        value: Value,
    }
}

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let should_solve = inputs.option(&SOLVE)?;
    if !should_solve {
        inputs.refuse(&[&INTERACTIVE], "means nothing with `solve: false`")?;
    }
    let subjects: Vec<Argument> = inputs.items().collect();
    let mut panels = Vec::new();
    let mut values = Vec::new();
    for (place, subject) in (1..).zip(&subjects) {
        let position = subject.value.as_position().ok_or_else(|| no_board(subject))?;
        let mut panel = ValuedBoards { boards: boards_of(position), value: None };
        if should_solve {
            let game = position.value(inputs.store())?;
            panel.value = Some(inputs.game_label(game));
            values.push(Value::game(inputs.store(), game));
        } else {
            // By default the ledger records a board's value if that is known, and otherwise its text. Another part of
            // the essay may have solved this board, which must not change this entry. So the text is always noted.
            inputs.note_text(&format!("subject[{place}]"), &position.expression());
        }
        // A board is spelt with about one character for each cell.
        inputs.store().budget.keep(BYTES_PER_CELL * panel.boards.spelling.len())?;
        panels.push(panel);
    }
    inputs.note_numbered("board", panels.iter().map(|panel| panel.boards.spelling.clone()));
    let value = if !should_solve {
        Value::undefined("not solved", Diagnostic::error("with `solve: false`, this figure has no `value`"))
    } else if inputs.is_single() {
        values.remove(0)
    } else {
        Value::list(inputs.store(), values)?
    };
    let mut drawing = positions(&panels);
    if inputs.option(&INTERACTIVE)? {
        for position in subjects.iter().filter_map(|subject| subject.value.as_position()) {
            let playable = interactive::position(inputs, position)?;
            drawing.add_game(playable.json());
        }
    }
    Ok(Solution::new(Results { value }.into_fields(), drawing))
}

fn no_board(subject: &Argument) -> Fault {
    let error = Diagnostic::error("this has no board to draw").at(subject.span);
    error.help("give a position, such as `domineering(2, 3)` or a call of your own ruleset").into()
}
