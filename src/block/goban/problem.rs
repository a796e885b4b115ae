//! Which regions of a diagram are solved.
//!
//! A diagram may show only a part of the board. Space *runs out of the picture* if it continues into the part that is
//! not shown. Such space is no region.
//!
//! A *wall* here is a line of stones around some empty space, and not a thermograph's. Stones are *alive* if they can
//! never be captured. A *pocket* is space that looks walled in, but is no region because its wall is not known to be
//! alive.

use super::declared::{divide, with_advice, with_coordinates_note, words};
use crate::block::inputs::Inputs;
use crate::diagnostic::{Diagnostic, Excerpt, Severity};
use crate::lang::Evaluated;
use crate::lang::options::{NamedOption, Text};
use crate::rulesets::go::{Assumptions, Board, Diagram, Division, Mark, Part};

pub(super) static LABEL: NamedOption<Text> =
    NamedOption { name: "label", help: "solves only the region that holds that letter", takes: Text };

/// The part of a diagram that is solved.
pub(super) struct Problem {
    pub(super) board: Board,
    /// The stones that the author declares alive, and the points declared to be territory.
    assumptions: Assumptions,
    /// Its `parts` are only the regions that are solved. Its `outside` is the space that runs out of the picture.
    pub(super) division: Division,
    /// Whether the author picked one region by its letter.
    pub(super) is_one_region: bool,
}

impl Problem {
    /// Divides the board into regions. It is an error if there is none because all the space runs out of the picture.
    pub(super) fn new(inputs: &mut Inputs<'_, '_>, board: Board, assumptions: Assumptions) -> Evaluated<Self> {
        // This also writes the assumptions down for the ledger.
        let division = divide(inputs, &board, &assumptions)?;
        let label = inputs.text(&LABEL);
        let mut problem = Self { board, assumptions, division, is_one_region: label.is_some() };
        let pocket_warning = problem.pocket_warning().map(|warning| warning.at(inputs.request.span));
        let Division { parts, outside, .. } = &problem.division;
        let is_all_outside = parts.is_empty() && !outside.is_empty();
        if is_all_outside {
            let error = match pocket_warning {
                Some(warning) => warning.with_severity(Severity::Error),
                None => no_region(),
            };
            return Err(problem.advised(error, outside).into());
        }
        if let Some(letter) = label {
            let diagram = &problem.board.diagram;
            keep_labelled(letter, diagram, &mut problem.division.parts)?;
            // The ledger names the region by its first point, so that the choice of letter makes no difference.
            let only_region = &problem.division.parts[0];
            let first_point = only_region.points[0];
            inputs.note_text(LABEL.name, &diagram.name(first_point));
        } else if let Some(warning) = pocket_warning {
            inputs.interpreter.warnings.push(warning);
        }
        Ok(problem)
    }

    /// The error, with a guess at what the author could declare alive or territory among the points of `space`.
    pub(super) fn advised(&self, error: Diagnostic, space: &[usize]) -> Diagnostic {
        let advice = self.board.advice(&self.assumptions, &self.division.alive, space);
        with_advice(error, &advice, &self.board.diagram)
    }

    /// A warning if some space looks walled in but is no region, since the stones around it might be captured.
    fn pocket_warning(&self) -> Option<Diagnostic> {
        let points = self.stones_to_declare_alive();
        if points.is_empty() {
            return None;
        }
        let diagram = &self.board.diagram;
        let stones: Vec<String> = points.iter().map(|&point| diagram.name(point)).collect();
        let stones = stones.join(", ");
        let help = if self.assumptions.alive.is_empty() {
            format!("if the wall is alive, add `alive: {stones}`; or pick a region with `label:`")
        } else {
            format!("if the wall is alive, add `{stones}` to the `alive:` line; or pick a region with `label:`")
        };
        let warning = Diagnostic::warning("some walled-in space is left out, since its wall is not known to be alive");
        Some(with_coordinates_note(warning.help(help), diagram))
    }

    /// The points of the stones that `alive:` would have to name, so that no pocket is left.
    fn stones_to_declare_alive(&self) -> Vec<usize> {
        // `stone_around_pocket` gives just one stone at a time. Stones are added until it gives no new stone.
        let mut stones = Vec::new();
        let mut next = self.board.stone_around_pocket(&self.division);
        while let Some(stone) = next
            && !stones.contains(&stone)
        {
            stones.push(stone);
            next = self.divided_with(&stones).and_then(|division| self.board.stone_around_pocket(&division));
        }
        // A stone that was found late may make an earlier one needless.
        for stone in stones.clone() {
            let others: Vec<usize> = stones.iter().copied().filter(|&other| other != stone).collect();
            if let Some(division) = self.divided_with(&others)
                && self.board.stone_around_pocket(&division).is_none()
            {
                stones = others;
            }
        }
        stones
    }

    /// How the board would be divided if these stones were alive too. `None` if that contradicts what is declared.
    fn divided_with(&self, stones: &[usize]) -> Option<Division> {
        let mut assumptions = self.assumptions.clone();
        assumptions.alive.extend(stones);
        self.board.divide(&assumptions).ok()
    }
}

fn no_region() -> Diagnostic {
    Diagnostic::error("this diagram has no region: all its empty space runs out of the picture").help(
        "if it only illustrates, add `solve: false`; to solve it, wall the position in, mark the edges of the board \
         with `-` and `|`, or declare the points at the frame with `black_territory:` and `white_territory:`",
    )
}

/// Keeps only the region that holds the letter. It is an error unless there is exactly one.
fn keep_labelled(text: Excerpt<'_>, diagram: &Diagram, parts: &mut Vec<Part>) -> Result<(), Diagnostic> {
    // `words` drops any quotes, brackets and commas.
    let letter = words(text).collect::<Vec<_>>().join(" ");
    let points = diagram.named(&letter);
    parts.retain(|part| points.iter().any(|point| part.points.contains(point)));
    // `named` accepts a symbol, a move number or coordinates as well as a letter.
    let is_a_letter = points.iter().any(|&point| matches!(diagram.spots[point].mark, Some(Mark::Letter(_))));
    let message = match parts.len() {
        1 => return Ok(()),
        0 if is_a_letter => format!("`{letter}` is in space that runs out of the picture"),
        0 => format!("no region holds the letter `{letter}`"),
        _ => format!("`{letter}` stands in more than one region"),
    };
    Err(Diagnostic::error(message).at(text.span()))
}
