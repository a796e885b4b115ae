//! Shows one line of play on a board of regions, as a table of the moves and in words.
//!
//! The *count* is the sum of the regions' means. A move's *cost* is the points that it gives up against perfect play.

use crate::diagnostic::counted;
use crate::endgame::{Line, Step};
use crate::figure::boards::{Boards, Size};
use crate::figure::goban::stones_of_step;
use crate::figure::label::{Label, number_text};
use crate::figure::style::Align::{End, Start};
use crate::figure::style::Ink;
use crate::figure::table::{Inset, Table};
use crate::rulesets::go::Turn;
use crate::solver::{Number, Player};

/// The column that shows what a move leaves of its region.
const LEAVES_COLUMN: usize = 2;
/// The text in that column is shortened to about this many characters.
const LEAVES_CHARACTERS: usize = 26;

/// The picture of a region after a move in it.
#[derive(Clone)]
pub(crate) struct BoardAfterMove {
    pub(crate) boards: Boards,
    /// One move in a canonical form may stand for several on the board: some exchanges, and then a last move.
    /// An *exchange* is a move and the opponent's answer to it. This is the number of those exchanges.
    pub(crate) exchanges: usize,
}

pub(super) struct Playout<'a> {
    pub(super) heading: &'a str,
    /// The moves, each of which is a `Step`, and the result.
    pub(super) line: &'a Line,
    /// For each move, what it leaves of its region, as text.
    pub(super) leavings: &'a [String],
    /// For each move, the same as a picture, if the region has one.
    pub(super) boards: &'a [Option<BoardAfterMove>],
    /// If the regions come from a Go diagram, the turns that make these moves on it, stone by stone.
    pub(super) turns: Option<&'a [Turn]>,
}

impl Playout<'_> {
    /// A row for each move, between the count at the start and the final score.
    pub(super) fn table(&self, count_at_start: &Number, first: Player) -> Table {
        let mut table = self.empty_table();
        table.row(summary_row(Label::new("Start").ink(Ink::MUTED), Label::number(count_at_start)));
        let mut to_move = first;
        for (index, step) in self.line.steps.iter().enumerate() {
            // A line does not list its passes, so a move out of turn shows that there was one.
            let follows_pass = step.mover != to_move;
            if follows_pass {
                let passes = Label::new("passes").italic().ink(Ink::MUTED);
                table.row(vec![Label::player(to_move), Label::blank(), passes]);
            }
            self.add_move(&mut table, index);
            to_move = step.mover.opponent();
        }
        table.start_section();
        let end = &self.line.end;
        table.row(summary_row(Label::new("Score").bold(), Label::number(&end.points).bold()));
        // There is a winner only if the figure counts the last move, which then breaks a tie on points.
        if let Some(winner) = end.winner() {
            table.row(summary_row(Label::new("Winner").bold(), Label::player(winner).bold()));
        }
        table
    }

    /// A table with only the headings. It has columns for stones and remarks only if they are needed.
    fn empty_table(&self) -> Table {
        let mut headings = vec![("Who", Start), ("In", End), ("Leaves", Start), ("Count", End)];
        if self.turns.is_some() {
            headings.push(("Stones", End));
        }
        let has_remarks = (0..self.line.steps.len()).any(|index| self.remark(index).is_some());
        if has_remarks {
            headings.push(("", Start));
        }
        Table::new(&headings).tight()
    }

    /// Adds the row for the move with this index. A mistake is highlighted.
    fn add_move(&self, table: &mut Table, index: usize) {
        let step = &self.line.steps[index];
        let mut cells = vec![
            Label::player(step.mover),
            Label::new(region_number(step)).bold(),
            Label::elided(&self.leavings[index], LEAVES_CHARACTERS),
            Label::number(&step.count),
        ];
        if let Some(turns) = self.turns {
            cells.push(Label::new(stones_of_step(turns, index)));
        }
        if let Some(remark) = self.remark(index) {
            let ink = if is_mistake(step) { Ink::TEXT } else { Ink::MUTED };
            cells.push(Label::aside(remark).italic().ink(ink));
        }
        table.marked_row(cells, is_mistake(step));
        if let Some(after) = self.board_after(index) {
            table.inset(Inset { column: LEAVES_COLUMN, sketch: after.boards.sketch(Size::Small) });
        }
    }

    /// The moves and the score in one sentence, for a reader who cannot see the table.
    pub(super) fn description(&self) -> String {
        let mut words = format!("{}: ", self.heading);
        for (index, step) in self.line.steps.iter().enumerate() {
            words += &format!("{} moves region {} to {}", step.mover.name(), region_number(step), self.leavings[index]);
            if let Some(after) = self.board_after(index) {
                words += &format!(", the board {}", after.boards.spelling);
            }
            if let Some(remark) = self.remark(index) {
                words += &format!(" ({remark})");
            }
            words += "; ";
        }
        words + &format!("the score is {}.", number_text(&self.line.end.points))
    }

    /// The picture of the region after the move with this index, if it has one.
    fn board_after(&self, index: usize) -> Option<&BoardAfterMove> {
        self.boards.get(index)?.as_ref()
    }

    /// Whatever is worth saying about the move with this index, such as "takes the ko, loses 2".
    fn remark(&self, index: usize) -> Option<String> {
        let step = &self.line.steps[index];
        let mut remarks = Vec::new();
        if let Some(after) = self.board_after(index)
            && after.exchanges > 0
        {
            remarks.push(format!("after {}", counted(after.exchanges, "exchange")));
        }
        if step.is_ko_capture {
            remarks.push("takes the ko".to_owned());
        }
        // The block's `opening:` option can dictate the regions of the first moves. Those moves are called *forced*.
        if step.is_forced {
            remarks.push("forced".to_owned());
        }
        if step.loses_game {
            remarks.push("loses the game".to_owned());
        } else if step.cost.is_positive() {
            remarks.push(format!("loses {}", step.cost));
        }
        if remarks.is_empty() { None } else { Some(remarks.join(", ")) }
    }
}

/// A row with only a name, and a value in the column "Count".
fn summary_row(name: Label, value: Label) -> Vec<Label> {
    vec![name, Label::blank(), Label::blank(), value]
}

/// The number by which the figure calls the region that a move is made in. It counts from 1.
fn region_number(step: &Step) -> usize {
    step.place + 1
}

fn is_mistake(step: &Step) -> bool {
    step.loses_game || step.cost.is_positive()
}
