//! Several rules against perfect play: a table, bars by board size, and each rule's worst board.

use super::drawing::Drawing;
use super::graph::{Graph, Scale};
use super::label::{Label, elided, number_text, series_letter};
use super::legend::colour_key;
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::diagnostic::counted;
use crate::endgame::Outcomes;
use crate::solver::Number;

const BAR_CHART_HEIGHT: f64 = 104.0;
/// Beyond this width, a worst board goes on in the next row.
const WIDEST_BOARD: f64 = 440.0;

/// The number that a graph shows of a run's outcomes.
pub(super) type Measure = fn(&Outcomes) -> Number;

/// What both kinds of sweep draw from.
pub(crate) struct SweptPool {
    /// Each member as it was written.
    pub(crate) pool: Vec<String>,
    pub(crate) sizes: Vec<usize>,
    /// For each run, its outcomes at each size.
    pub(crate) runs: Vec<Vec<Outcomes>>,
    /// Who follows, who is first, and so on.
    pub(crate) terms: String,
    /// What the bound on the loss is called.
    pub(crate) bound: String,
    pub(crate) notes: Vec<String>,
}

impl SweptPool {
    /// There is a run for each rule.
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
        Drawing::new(title, self.describe_rules(rules), Tile::stack(parts, 14.0))
    }

    fn describe_rules(&self, rules: &[String]) -> String {
        let mut sentences = vec![self.terms.clone()];
        for (rule, run) in rules.iter().zip(&self.runs) {
            for (size, outcomes) in self.sizes.iter().zip(run) {
                sentences.push(format!("{rule} on {size} regions: {}", told(outcomes)));
            }
        }
        sentences.join(" ")
    }

    /// The terms of the sweep with some more words, and then the notes.
    pub(super) fn footer(&self, more: &str) -> Tile<'static> {
        let paragraph = |words: &str| Tile::paragraph(Label::aside(words.trim()), PAGE_WIDTH - 100.0);
        let mut paragraphs = vec![paragraph(&format!("{} {more}", self.terms))];
        for note in &self.notes {
            paragraphs.push(paragraph(note));
        }
        Tile::stack(paragraphs, 1.0)
    }

    fn table(&self, rules: &[String]) -> Table {
        let mut headings = vec![("", Start), ("Rule", Start)];
        for heading in ["Size", "Boards", "Exact", "Worst loss", "Over bound", "Worst shortfall", "Over bound"] {
            headings.push((heading, End));
        }
        let mut table = Table::new(&headings).tight();
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            if index > 0 && self.sizes.len() > 1 {
                table.rule();
            }
            for (row, (size, outcomes)) in self.sizes.iter().zip(run).enumerate() {
                let mut cells = if row == 0 { name_cells(index, rule) } else { vec![Label::blank(); 2] };
                cells.extend([
                    Label::new(size),
                    Label::new(outcomes.boards),
                    Label::new(outcomes.exact),
                    Label::number(&outcomes.worst_loss),
                    violations(outcomes.over_bound),
                    Label::number(&outcomes.worst_shortfall),
                    violations(outcomes.below_bound),
                ]);
                table.row(cells);
            }
        }
        table
    }

    fn bar_charts(&self, rules: &[String]) -> Tile<'_> {
        let percent_exact: Measure = |run| Number::ratio(100 * run.exact as i64, run.boards as i64);
        let worst_loss: Measure = |run| run.worst_loss.clone();
        let over_bound: Measure = |run| run.over_bound.into();
        let percentages = Scale::over([0_i64, 50, 100].map(Number::from), BAR_CHART_HEIGHT);
        let charts = vec![
            self.bars("Played exactly, %", percent_exact, percentages),
            self.bars("Worst loss", worst_loss, self.scale_of(worst_loss)),
            self.bars("Losses over the bound", over_bound, self.scale_of(over_bound)),
        ];
        let mut keys = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            keys.push(colour_key(Ink::series(index), &format!("{}: {rule}", series_letter(index).text)));
        }
        let parts = vec![
            Tile::wrap(charts, PAGE_WIDTH, Gaps { across: 10.0, down: 8.0 }),
            Label::aside("regions on the board").into(),
            Tile::wrap(keys, PAGE_WIDTH, Gaps { across: 18.0, down: 0.0 }),
        ];
        Tile::stack(parts, 1.0)
    }

    /// An upright axis for zero and every value of the measure.
    fn scale_of(&self, measure: Measure) -> Scale {
        let values = self.runs.iter().flatten().map(measure);
        let mut scale = Scale::over(values.chain([Number::ZERO]), BAR_CHART_HEIGHT);
        let is_always_zero = scale.ticks.len() == 1;
        if is_always_zero {
            scale.range = Number::ZERO..Number::ONE;
        }
        scale
    }

    /// A horizontal axis, with room for a group of bars at each size.
    fn scale_of_sizes(&self) -> Scale {
        let slots = self.sizes.len() * (self.runs.len() + 1);
        let length = (slots as f64 * 7.0).clamp(165.0, 560.0);
        let mut scale = Scale::over(self.sizes.iter().map(|&size| size.into()), length);
        let least = Number::from(self.sizes.iter().copied().min().unwrap_or_default());
        let most = Number::from(self.sizes.iter().copied().max().unwrap_or_default());
        let half = Number::ratio(1, 2);
        scale.range = (&least - &half)..(&most + &half);
        scale
    }

    /// A group of bars for each size, in the order of the rules.
    fn bars(&self, heading: &str, measure: Measure, up: Scale) -> Tile<'_> {
        let graph = Graph { heading: heading.to_owned(), across: self.scale_of_sizes(), up, gutter: 0.0, shaded: None };
        let rules = self.runs.len() as i64;
        graph.into_tile(move |canvas, chart| {
            for (index, run) in self.runs.iter().enumerate() {
                for (&size, outcomes) in self.sizes.iter().zip(run) {
                    // A group has a slot for each rule and a spare one. A bar fills eight tenths of its slot.
                    let across_slot = |tenths: i64| {
                        let from_middle = Number::ratio(10 * index as i64 + tenths - 5 * rules, 10 * (rules + 1));
                        &Number::from(size) + &from_middle
                    };
                    let (left, foot) = chart.place(&(across_slot(1), Number::ZERO));
                    let (right, end) = chart.place(&(across_slot(9), measure(outcomes)));
                    // A bar of nothing still shows where it stands.
                    canvas.rectangle((left, end.min(foot) - 0.6), (right, end.max(foot) + 0.6), Ink::series(index));
                }
            }
        })
    }

    /// A rule that played every board exactly has no row.
    fn worst_boards(&self, rules: &[String]) -> Table {
        let headings = [("", Start), ("Rule", Start), ("Loses", End), ("On its worst board", Start)];
        let mut table = Table::new(&headings).tight();
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            // In reverse, so that the first of equally bad sizes is shown.
            let Some(worst) = run.iter().rev().max_by_key(|outcomes| outcomes.badness()) else { continue };
            if worst.exact == worst.boards {
                continue;
            }
            for (row, line) in self.board_lines(worst).into_iter().enumerate() {
                let mut cells = Vec::new();
                if row == 0 {
                    cells.extend(name_cells(index, rule));
                    cells.push(Label::number(&worst.worst_loss));
                }
                cells.resize(headings.len() - 1, Label::blank());
                cells.push(Label::new(line));
                table.row(cells);
            }
        }
        table
    }

    /// The worst board as a sum, broken only between regions.
    fn board_lines(&self, outcomes: &Outcomes) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for &member in &outcomes.worst_board {
            let region = elided(&self.pool[member], 50);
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

/// A rule's letter and its name.
fn name_cells(index: usize, rule: &str) -> Vec<Label> {
    vec![series_letter(index), Label::new(rule).ink(Ink::series(index))]
}

fn violations(count: usize) -> Label {
    if count > 0 { Label::new(count).bold().ink(Ink::NOTICE) } else { Label::new(count) }
}

pub(super) fn told(outcomes: &Outcomes) -> String {
    let Outcomes { boards, exact, over_bound, below_bound, .. } = outcomes;
    let loss = number_text(&outcomes.worst_loss);
    let shortfall = number_text(&outcomes.worst_shortfall);
    format!(
        "{exact} of {boards} exact, worst loss {loss} with {over_bound} over the bound, \
         worst shortfall {shortfall} with {below_bound} over the bound."
    )
}
