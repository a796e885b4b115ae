//! The `position` block: boards of Domineering and the like, each over its value.

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::diagnostic::Diagnostic;
use crate::figure::positions;
use crate::lang::{Evaluated, Value};

pub(super) static KIND: FigureKind = FigureKind {
    name: "position",
    subject: "a board such as `domineering(2, 3)`",
    options: &[],
    results: &["value"],
    is_gated: false,
    solve,
};

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let (mut boards, mut values) = (Vec::new(), Vec::new());
    let spans: Vec<_> = inputs.items().map(|(_, span)| span).collect();
    for (subject, span) in inputs.games()?.into_iter().zip(spans) {
        let no_board = || {
            Diagnostic::error("this has no board to draw")
                .at(span)
                .help("give `domineering(…)` or `toads_and_frogs(…)`, or a name for one")
        };
        boards.push((subject.value.picture().ok_or_else(no_board)?.clone(), subject.label));
        values.push(Value::game(inputs.store(), subject.game));
    }
    let value = if inputs.is_single() { values.remove(0) } else { Value::list(inputs.store(), values)? };
    let (drawing, spellings) = positions(&boards);
    inputs
        .others
        .extend((1..).zip(spellings).map(|(place, board)| (format!("board[{place}]"), Value::Text(board.into()))));
    Ok(Solution::new(vec![value], drawing))
}
