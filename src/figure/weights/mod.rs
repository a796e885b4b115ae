//! The figure of a sweep over weights: graphs of how well a rule plays at each weight, and a table of every step.
//!
//! A *sweep* plays a rule against perfect play, on many boards that are made from a *pool* of regions. A board's *size*
//! is its number of regions, and it is played *exactly* if the rule loses nothing on it.
//!
//! The rule moves in the region with the largest t − w·a. Here t is the region's stake, a is the largest stake that the
//! region can have after one move, and w is the *weight*.
//!
//! A *crossing* is a weight at which two regions change rank. The crossings cut the weights into *stretches* on which
//! play is the same, and each stretch is swept once. Neighbouring stretches that give the same results are joined into
//! one *step*.

mod plot;
mod steps;

use plot::StepFunction;
use steps::{Step, steps};

use super::drawing::Drawing;
use super::label::{Label, number_text};
use super::spread::largest;
use super::style::Align::{End, Middle, Start};
use super::style::Ink;
use super::sweep::{Measure, SweptPool, outcomes_in_words};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::endgame::Stretch;
use crate::solver::Number;

const AXIS_NOTE: &str = "the weight w, when regions are ranked by t − w·a; a dot is a result at one weight only";
/// The lengths of the axis of weights, on a wide page and on a phone.
const WIDE_AXIS: f64 = 580.0;
const NARROW_AXIS: f64 = 290.0;
/// The least width of the *gutter*, which is the room for the labels of the upright axes.
const NARROWEST_GUTTER: f64 = 24.0;

/// A long table is cut into at most this many shorter tables, which stand side by side.
const MOST_TABLES: usize = 3;
/// Each of those tables but the last has at least this many rows.
const FEWEST_ROWS: usize = 4;
/// Between the graphs, the tables and the footer.
const PART_GAP: f64 = 12.0;
const GAP_OVER_NOTE: f64 = 2.0;
/// The heights in pixels of the graph of the boards played exactly, and of the graph of the worst loss.
const EXACT_GRAPH_HEIGHT: u16 = 170;
const LOSS_GRAPH_HEIGHT: u16 = 90;
/// A position's name is shortened to about this length.
const POSITION_CHARACTERS: usize = 32;

/// A position that the rule has to rank.
pub(crate) struct Weighed {
    pub(crate) label: String,
    pub(crate) stake: Number,
    /// The a of the rule: the largest stake left after one move. It says how urgent it can be to answer that move.
    pub(crate) answer: Number,
    /// Whether it only arises in play, and is not one of the regions that boards are made from.
    pub(crate) is_follow_up: bool,
}

impl SweptPool {
    /// Draws a sweep over weights. `self.runs[stretch][size_index]` has the results on one stretch at one size.
    pub(crate) fn draw_weights(&self, stretches: &[Stretch], crossings: &[Number], positions: &[Weighed]) -> Drawing {
        let functions = self.step_functions();
        // The table starts a new row wherever any of the graphs changes.
        let steps = steps(stretches, crossings, |stretch| is_unchanged_in_all(&functions, stretch));
        let wide = stacked_graphs(&functions, stretches, crossings, WIDE_AXIS);
        let narrow = stacked_graphs(&functions, stretches, crossings, NARROW_AXIS);
        let crossings_sentence = crossings_in_words(crossings);
        let parts = vec![
            Tile::stack(vec![wide.or_narrow(narrow), Label::aside(AXIS_NOTE).into()], 0.0),
            side_by_side(&steps, |some_steps| self.table_of_steps(some_steps)),
            stakes_and_answers(positions),
            self.footer(&crossings_sentence),
        ];
        let title = format!("Every weight against perfect play, on a pool of {}", self.pool.len());
        Drawing::new(title, self.describe_weights(stretches, &crossings_sentence), Tile::stack(parts, PART_GAP))
    }

    /// Two for each size of board: how many boards are played exactly, and the worst loss.
    fn step_functions(&self) -> Vec<StepFunction> {
        let mut functions = Vec::new();
        for (size_index, size) in self.sizes.iter().enumerate() {
            // Every stretch is swept over the same boards.
            let boards = self.runs[0][size_index].boards;
            functions.push(StepFunction {
                heading: format!("Boards of {size} played exactly, out of {boards}"),
                levels: self.levels(size_index, |outcomes| outcomes.exact.into()),
                height: EXACT_GRAPH_HEIGHT,
                ink: Ink::LEFT,
            });
            functions.push(StepFunction {
                heading: "Worst loss on them".to_owned(),
                levels: self.levels(size_index, |outcomes| outcomes.worst_loss.clone()),
                height: LOSS_GRAPH_HEIGHT,
                ink: Ink::RIGHT,
            });
        }
        functions
    }

    /// One measure of the outcomes at one size, on each stretch.
    fn levels(&self, size_index: usize, measure: Measure) -> Vec<Number> {
        self.runs.iter().map(|run| measure(&run[size_index])).collect()
    }

    /// A row for each step, with its weights and its results at each size.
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
            for outcomes in &self.runs[step.stretch] {
                cells.extend([Label::new(outcomes.exact), Label::number(&outcomes.worst_loss)]);
            }
            table.row(cells);
        }
        table
    }

    /// The figure in words: the terms of play, such as who moves first, then the crossings, and then every result.
    fn describe_weights(&self, stretches: &[Stretch], crossings_sentence: &str) -> String {
        let mut words = format!("{} {crossings_sentence}", self.terms);
        for (Stretch { from, to }, run) in stretches.iter().zip(&self.runs) {
            let weights = if from == to {
                format!("At {}", number_text(from))
            } else {
                format!("From {} to {}", number_text(from), number_text(to))
            };
            for (size, outcomes) in self.sizes.iter().zip(run) {
                words += &format!(" {weights}, on {size} regions: {}", outcomes_in_words(outcomes));
            }
        }
        words
    }
}

/// Whether every function has the same value on the stretch with this index as on the one before.
fn is_unchanged_in_all(functions: &[StepFunction], stretch: usize) -> bool {
    functions.iter().all(|function| function.is_unchanged_at(stretch))
}

/// The functions' graphs, one under another, with their axes of weights in line and of this length.
fn stacked_graphs<'a>(
    functions: &'a [StepFunction],
    stretches: &'a [Stretch],
    crossings: &[Number],
    length: f64,
) -> Tile<'a> {
    let gutter = largest(functions.iter().map(|function| function.scale().gutter())).max(NARROWEST_GUTTER);
    let graphs = functions.iter().map(|function| function.graph(stretches, crossings, gutter, length));
    Tile::stack(graphs.collect(), 0.0)
}

fn crossings_in_words(crossings: &[Number]) -> String {
    if crossings.is_empty() {
        return "There is no crossing here.".to_owned();
    }
    let weights: Vec<String> = crossings.iter().map(number_text).collect();
    format!("The crossings are {}.", weights.join(", "))
}

/// Shares the rows among as many tables as fit across the page. A phone shows them in one table.
fn side_by_side<T>(rows: &[T], table_of: impl Fn(&[T]) -> Table) -> Tile<'static> {
    let gaps = Gaps { across: 24.0, down: 8.0 };
    let single_table = table_of(rows);
    let tables_that_fit = (PAGE_WIDTH + gaps.across) / (single_table.width() + gaps.across);
    let table_count = (tables_that_fit as usize).clamp(1, MOST_TABLES);
    let rows_in_each = rows.len().div_ceil(table_count).max(FEWEST_ROWS);
    let tables = rows.chunks(rows_in_each).map(|rows| table_of(rows).into()).collect();
    Tile::wrap(tables, PAGE_WIDTH, gaps).or_narrow(single_table.into())
}

/// The t and the a of each position, over a note that explains them.
fn stakes_and_answers(positions: &[Weighed]) -> Tile<'static> {
    let mut key = "t is the stake, and a the largest stake that a move leaves".to_owned();
    if positions.iter().any(|position| position.is_follow_up) {
        key += "; † arises only in play";
    }
    Tile::stack(vec![side_by_side(positions, table_of_positions), Label::aside(key).into()], GAP_OVER_NOTE)
}

fn table_of_positions(positions: &[Weighed]) -> Table {
    let mut table = Table::new(&[("Region", Start), ("t", End), ("a", End)]).tight();
    for position in positions {
        let dagger = if position.is_follow_up { " †" } else { "" };
        let ink = if position.is_follow_up { Ink::MUTED } else { Ink::TEXT };
        table.row(vec![
            Label::elided(&position.label, POSITION_CHARACTERS).followed_by(dagger).ink(ink),
            Label::number(&position.stake).ink(ink),
            Label::number(&position.answer).ink(ink),
        ]);
    }
    table
}
