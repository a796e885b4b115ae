//! A line of play as numbered stones, with notes for the moves that have no stone of their own.

use std::rc::Rc;

use super::board::{Board, Patch};
use crate::figure::label::number_text;
use crate::figure::tile::Tile;
use crate::rulesets::go::{Action, Diagram, Scene, Turn, colour};
use crate::solver::{Number, Player};

/// The best line on a diagram.
#[derive(Clone)]
pub(crate) struct Sequence {
    pub(crate) first: Player,
    pub(crate) turns: Vec<Turn>,
    /// The score at its end.
    pub(crate) count: Number,
    /// Whether this is the line with Black as komaster, and White as komaster has another that scores the same.
    pub(crate) is_one_of_two: bool,
}

/// The two lines of a `play`, on the diagram that its regions come from.
#[derive(Clone)]
pub(crate) struct OnBoard {
    pub(crate) scene: Rc<Scene>,
    /// For each game that is played, its index among the diagram's regions.
    pub(crate) places: Vec<Option<usize>>,
    pub(crate) played: Vec<Turn>,
    pub(crate) perfect: Vec<Turn>,
}

/// How a line is shown.
#[derive(Default)]
pub(super) struct Numbering {
    /// Each turn that is the first to use its point, with that point.
    pub(super) stones: Vec<(Turn, usize)>,
    /// For the other turns, such as "5 at 1".
    notes: Vec<String>,
    pub(super) needs_coordinates: bool,
}

impl Numbering {
    pub(super) fn new(diagram: &Diagram, turns: &[Turn]) -> Self {
        let mut numbering = Self::default();
        for &turn in turns {
            let note = match turn.action {
                Action::Pass => "passes".to_owned(),
                Action::Elsewhere => "elsewhere".to_owned(),
                Action::Stone(point) => match numbering.number_at(diagram, point) {
                    Some(earlier) => format!("at {earlier}"),
                    None if diagram.spots[point].stone.is_some() => {
                        numbering.needs_coordinates = true;
                        format!("at {}", diagram.name(point))
                    }
                    None => {
                        numbering.stones.push((turn, point));
                        continue;
                    }
                },
            };
            numbering.notes.push(format!("{} {note}", turn.number));
        }
        numbering
    }

    fn number_at(&self, diagram: &Diagram, point: usize) -> Option<usize> {
        let earlier = self.stones.iter().find(|(_, taken)| *taken == point);
        earlier.map(|(turn, _)| turn.number).or(diagram.move_number(point))
    }

    pub(super) fn covers(&self, point: usize) -> bool {
        self.stones.iter().any(|(_, taken)| *taken == point)
    }

    pub(super) fn notes(&self) -> String {
        self.notes.join(", ")
    }
}

impl Sequence {
    pub(super) fn summary(&self) -> String {
        let start = format!("{} first", colour(self.first));
        let count = number_text(&self.count);
        let mut words = match self.turns.last() {
            Some(last) => format!("{start}: after move {} the count is {count}.", last.number),
            None => format!("{start}: no move gains anything, and the count is {count}."),
        };
        if self.is_one_of_two {
            words += " Black is komaster in this line, and with White as komaster the count is the same.";
        }
        words
    }
}

/// For a reader who cannot see the board.
pub(super) fn description(diagram: &Diagram, turns: &[Turn]) -> String {
    let mut moves = Vec::new();
    for turn in turns {
        let action = match turn.action {
            Action::Stone(point) => diagram.name(point),
            Action::Pass => "passes".to_owned(),
            Action::Elsewhere => "elsewhere".to_owned(),
        };
        moves.push(format!("{} {} {action}", colour(turn.player), turn.number));
    }
    if moves.is_empty() { "No move is played.".to_owned() } else { format!("The moves are {}.", moves.join(", ")) }
}

impl OnBoard {
    /// Its regions are numbered as the `play` numbers them.
    pub(in crate::figure) fn tile(&self, turns: &[Turn]) -> Tile<'_> {
        let mut patches = Vec::new();
        for (number, place) in (1..).zip(&self.places) {
            if let Some(index) = *place {
                patches.push(Patch { number: Some(number), points: &self.scene.regions[index].points });
            }
        }
        let numbering = Numbering::new(&self.scene.diagram, turns);
        Board { scene: &self.scene, patches, reading: None, numbering }.into_tile()
    }

    pub(in crate::figure) fn description(&self, turns: &[Turn]) -> String {
        description(&self.scene.diagram, turns)
    }
}

/// The numbers of the stones that make one step, as in "4" or "1–3".
pub(in crate::figure) fn stones_of_step(turns: &[Turn], step: usize) -> String {
    let numbers: Vec<usize> = turns.iter().filter(|turn| turn.step == Some(step)).map(|turn| turn.number).collect();
    match numbers[..] {
        [first, .., last] => format!("{first}–{last}"),
        [only] => only.to_string(),
        [] => String::new(),
    }
}
