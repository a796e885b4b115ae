//! The figure of a sweep over rules: a table, bar charts, and each rule's worst board.
//!
//! A *sweep* plays a rule of thumb on every board that can be made from a *pool* of regions, for each of several sizes
//! of board. A *run* is what it finds for one rule. The rule's *loss* on a board is how much worse it does than
//! perfect play. Its *shortfall* is how much worse it does than the sum of the regions' means. A board is *exact* if
//! the rule plays it perfectly. [`Outcomes`] sums all this up for one rule on the boards of one size.

mod bars;

use super::drawing::Drawing;
use super::label::{Label, elided, number_text, series_letter};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::{PAGE_WIDTH, Tile};
use crate::diagnostic::counted;
use crate::endgame::Outcomes;
use crate::solver::Number;

/// The words under the figure wrap at this width. Widths and gaps are in pixels.
const FOOTER_WIDTH: f64 = PAGE_WIDTH - 100.0;
/// Beyond this width, a worst board goes on in the next row.
const WIDEST_BOARD: f64 = 440.0;
/// Between the tables, the charts and the footer.
const PART_GAP: f64 = 14.0;
const NOTE_GAP: f64 = 1.0;
/// A region of a worst board is shortened to about this length.
const REGION_CHARACTERS: usize = 50;

/// Picks out of some outcomes the one number that a graph shows.
pub(super) type Measure = fn(&Outcomes) -> Number;

/// The results of a sweep, whether over rules or over the weights of one rule.
pub(crate) struct SweptPool {
    /// Each region of the pool, as it was written.
    pub(crate) pool: Vec<String>,
    /// How many regions the boards have, for each size that was swept.
    pub(crate) sizes: Vec<usize>,
    /// For each run, its outcomes at each size.
    pub(crate) runs: Vec<Vec<Outcomes>>,
    /// A sentence that says who follows the rule, who moves first, and so on.
    pub(crate) terms: String,
    /// The name of the bound that the loss is expected to keep within.
    pub(crate) bound: String,
    pub(crate) notes: Vec<String>,
}

impl SweptPool {
    /// Draws a sweep over rules. `rules` has the name of each run's rule.
    pub(crate) fn draw_rules(&self, rules: &[String]) -> Drawing {
        let mut parts = vec![self.table(rules).into(), self.bar_charts(rules)];
        let worst_boards = self.worst_boards(rules);
        if !worst_boards.is_empty() {
            parts.push(worst_boards.into());
        }
        parts.push(self.footer(&format!(
            "Loss is against perfect play, and its bound is {}. \
             Shortfall is against the sum of the means, and its bound is the largest stake.",
            self.bound
        )));
        let title = format!("{} against perfect play, on a pool of {}", counted(rules.len(), "rule"), self.pool.len());
        Drawing::new(title, self.describe_rules(rules), Tile::stack(parts, PART_GAP))
    }

    fn describe_rules(&self, rules: &[String]) -> String {
        let mut sentences = vec![self.terms.clone()];
        for (rule, run) in rules.iter().zip(&self.runs) {
            for (size, outcomes) in self.sizes.iter().zip(run) {
                sentences.push(format!("{rule} on {size} regions: {}", outcomes_in_words(outcomes)));
            }
        }
        sentences.join(" ")
    }

    /// The words under the figure: the terms of the sweep followed by `more`, and then the notes.
    pub(super) fn footer(&self, more: &str) -> Tile<'static> {
        let paragraph = |words: &str| Tile::paragraph(Label::aside(words.trim()), FOOTER_WIDTH);
        let mut paragraphs = vec![paragraph(&format!("{} {more}", self.terms))];
        for note in &self.notes {
            paragraphs.push(paragraph(note));
        }
        Tile::stack(paragraphs, NOTE_GAP)
    }

    /// The main table, with a row for each rule at each size.
    fn table(&self, rules: &[String]) -> Table {
        let mut headings = vec![("", Start), ("Rule", Start)];
        for heading in ["Size", "Boards", "Exact", "Worst loss", "Over bound", "Worst shortfall", "Over bound"] {
            headings.push((heading, End));
        }
        let mut table = Table::new(&headings).tight();
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            let has_several_rows = self.sizes.len() > 1;
            if index > 0 && has_several_rows {
                table.start_section();
            }
            for (row, (size, outcomes)) in self.sizes.iter().zip(run).enumerate() {
                let mut cells = if row == 0 { name_cells(index, rule) } else { vec![Label::blank(); 2] };
                cells.extend([
                    Label::new(size),
                    Label::new(outcomes.boards),
                    Label::new(outcomes.exact),
                    Label::number(&outcomes.worst_loss),
                    violations(outcomes.losses_over_bound),
                    Label::number(&outcomes.worst_shortfall),
                    violations(outcomes.shortfalls_over_stake),
                ]);
                table.row(cells);
            }
        }
        table
    }

    /// A table of the board on which each rule does worst. A rule that played every board perfectly has no row.
    fn worst_boards(&self, rules: &[String]) -> Table {
        let headings = [("", Start), ("Rule", Start), ("Loses", End), ("On its worst board", Start)];
        let mut table = Table::new(&headings).tight();
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            let Some(worst) = at_worst_size(run) else { continue };
            let is_perfect = worst.exact == worst.boards;
            if is_perfect {
                continue;
            }
            for (row, line) in self.board_lines(worst).into_iter().enumerate() {
                // A long board takes several rows, and only the first has the rule and its loss.
                let mut cells = Vec::new();
                if row == 0 {
                    cells.extend(name_cells(index, rule));
                    cells.push(Label::number(&worst.worst_loss));
                }
                let columns_before_board = headings.len() - 1;
                cells.resize(columns_before_board, Label::blank());
                cells.push(Label::new(line));
                table.row(cells);
            }
        }
        table
    }

    /// The worst board as a sum of its regions, in lines that break only between regions.
    fn board_lines(&self, outcomes: &Outcomes) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for &member in &outcomes.worst_board {
            let region = elided(&self.pool[member], REGION_CHARACTERS);
            let Some(line) = lines.last_mut() else {
                lines.push(region);
                continue;
            };
            let longer = format!("{line} + {region}");
            if Label::new(&longer).width() <= WIDEST_BOARD {
                *line = longer;
            } else {
                lines.push(format!("+ {region}"));
            }
        }
        lines
    }
}

/// A run's outcomes at the size on which it does worst. Of sizes that are equally bad, the first is taken.
fn at_worst_size(run: &[Outcomes]) -> Option<&Outcomes> {
    // `max_by_key` takes the last of equals, hence the reversal.
    run.iter().rev().max_by_key(|outcomes| outcomes.badness())
}

/// The letter that stands for the rule with this index, and its name.
fn name_cells(index: usize, rule: &str) -> Vec<Label> {
    vec![series_letter(index), Label::new(rule).ink(Ink::series(index))]
}

/// How many boards broke a bound, highlighted if any did.
fn violations(count: usize) -> Label {
    if count > 0 { Label::new(count).bold().ink(Ink::NOTICE) } else { Label::new(count) }
}

/// A sentence for a reader who cannot see the figure.
pub(super) fn outcomes_in_words(outcomes: &Outcomes) -> String {
    let Outcomes { boards, exact, losses_over_bound, shortfalls_over_stake, .. } = outcomes;
    let loss = number_text(&outcomes.worst_loss);
    let shortfall = number_text(&outcomes.worst_shortfall);
    format!(
        "{exact} of {boards} exact, worst loss {loss} with {losses_over_bound} over the bound, \
         worst shortfall {shortfall} with {shortfalls_over_stake} over the bound."
    )
}
