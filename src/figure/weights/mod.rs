//! A sweep over weights, as the step function that it is: its graphs, and a table of every step.

mod plot;
mod steps;

use plot::StepFunction;
use steps::{Step, steps};

use super::drawing::Drawing;
use super::label::{Label, number_text};
use super::style::Align::{End, Middle, Start};
use super::style::Ink;
use super::sweep::{Measure, SweptPool, told};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::endgame::Stretch;
use crate::solver::Number;

const AXIS_NOTE: &str = "the weight w, when regions are ranked by t − w·a; a dot is a result at one weight only";
/// The lengths of the axis of weights, on a wide page and on a phone.
const WIDE_AXIS: f64 = 580.0;
const NARROW_AXIS: f64 = 290.0;

/// A position that the rule has to rank.
pub(crate) struct Weighed {
    pub(crate) label: String,
    pub(crate) stake: Number,
    pub(crate) answer: Number,
    /// Whether it is no member of the pool, and only arises in play.
    pub(crate) is_follow_up: bool,
}

impl SweptPool {
    /// There is a run for each stretch. `crossings` are those among the stretches.
    pub(crate) fn draw_weights(&self, stretches: &[Stretch], crossings: &[Number], positions: &[Weighed]) -> Drawing {
        let functions = self.step_functions();
        let gutter = functions.iter().map(|function| function.scale().gutter()).fold(24.0, f64::max);
        let graphs = |length: f64| {
            let graphs = functions.iter().map(|function| function.graph(stretches, crossings, gutter, length));
            Tile::stack(graphs.collect(), 0.0)
        };
        let graphs = graphs(WIDE_AXIS).or_narrow(graphs(NARROW_AXIS));
        let steps = steps(stretches, crossings, |run| {
            functions.iter().all(|function| function.levels[run] == function.levels[run - 1])
        });
        let crossings = crossings_in_words(crossings);
        let parts = vec![
            Tile::stack(vec![graphs, Label::aside(AXIS_NOTE).into()], 0.0),
            side_by_side(&steps, |steps| self.table_of_steps(steps)),
            stakes_and_answers(positions),
            self.footer(&crossings),
        ];
        let title = format!("Every weight against perfect play, on a pool of {}", self.pool.len());
        Drawing::new(title, self.describe_weights(stretches, &crossings), Tile::stack(parts, 12.0))
    }

    fn step_functions(&self) -> Vec<StepFunction> {
        let mut functions = Vec::new();
        for (column, size) in self.sizes.iter().enumerate() {
            let levels = |measure: Measure| self.runs.iter().map(|run| measure(&run[column])).collect();
            functions.push(StepFunction {
                heading: format!("Boards of {size} played exactly, out of {}", self.runs[0][column].boards),
                levels: levels(|outcomes| outcomes.exact.into()),
                height: 170,
                ink: Ink::LEFT,
            });
            functions.push(StepFunction {
                heading: "Worst loss on them".to_owned(),
                levels: levels(|outcomes| outcomes.worst_loss.clone()),
                height: 90,
                ink: Ink::RIGHT,
            });
        }
        functions
    }

    fn table_of_steps(&self, steps: &[Step]) -> Table {
        let mut names = Vec::new();
        for size in &self.sizes {
            names.push(if self.sizes.len() == 1 { "Exact".to_owned() } else { format!("Exact on {size}") });
            names.push("Worst loss".to_owned());
        }
        let mut headings = vec![("Weight", Middle)];
        headings.extend(names.iter().map(|name| (name.as_str(), End)));
        let mut table = Table::new(&headings).tight();
        for step in steps {
            let mut cells = vec![Label::new(step.inequality()).size(13.0)];
            for outcomes in &self.runs[step.run] {
                cells.extend([Label::new(outcomes.exact), Label::number(&outcomes.worst_loss)]);
            }
            table.row(cells);
        }
        table
    }

    fn describe_weights(&self, stretches: &[Stretch], crossings: &str) -> String {
        let mut words = format!("{} {crossings}", self.terms);
        for (Stretch { from, to }, run) in stretches.iter().zip(&self.runs) {
            let weights = if from == to {
                format!("At {}", number_text(from))
            } else {
                format!("From {} to {}", number_text(from), number_text(to))
            };
            for (size, outcomes) in self.sizes.iter().zip(run) {
                words += &format!(" {weights}, on {size} regions: {}", told(outcomes));
            }
        }
        words
    }
}

fn crossings_in_words(crossings: &[Number]) -> String {
    if crossings.is_empty() {
        return "There is no crossing here.".to_owned();
    }
    let weights: Vec<String> = crossings.iter().map(number_text).collect();
    format!("The crossings are {}.", weights.join(", "))
}

/// Rows in as many tables as fit across the page, up to three. A phone has them in one.
fn side_by_side<T>(rows: &[T], table: impl Fn(&[T]) -> Table) -> Tile<'static> {
    let gaps = Gaps { across: 24.0, down: 8.0 };
    let that_fit = (PAGE_WIDTH + gaps.across) / (table(rows).width() + gaps.across);
    let rows_in_each = rows.len().div_ceil((that_fit as usize).clamp(1, 3)).max(4);
    let tables = rows.chunks(rows_in_each).map(|rows| table(rows).into()).collect();
    Tile::wrap(tables, PAGE_WIDTH, gaps).or_narrow(table(rows).into())
}

fn stakes_and_answers(positions: &[Weighed]) -> Tile<'static> {
    let mut key = "t is the stake, and a the largest stake that a move leaves".to_owned();
    if positions.iter().any(|position| position.is_follow_up) {
        key += "; † arises only in play";
    }
    Tile::stack(vec![side_by_side(positions, table), Label::aside(key).into()], 2.0)
}

fn table(positions: &[Weighed]) -> Table {
    let mut table = Table::new(&[("Region", Start), ("t", End), ("a", End)]).tight();
    for position in positions {
        let dagger = if position.is_follow_up { " †" } else { "" };
        let ink = if position.is_follow_up { Ink::MUTED } else { Ink::TEXT };
        table.row(vec![
            Label::elided(&position.label, 32).followed_by(dagger).ink(ink),
            Label::number(&position.stake).ink(ink),
            Label::number(&position.answer).ink(ink),
        ]);
    }
    table
}
