//! A sweep over weights, as the step function that it is: a level between crossings, and a point at each.

use super::graph::{Graph, Scale};
use super::label::{Label, elided, figure};
use super::style::Align::{End, Start};
use super::style::{Ink, Pen};
use super::sweep::{SweptPool, told};
use super::table::Table;
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::endgame::{Outcomes, Stretch};
use crate::solver::Number;

/// A position that the rule has to rank.
pub(crate) struct Weighed {
    pub(crate) label: String,
    pub(crate) stake: Number,
    pub(crate) answer: Number,
    /// Whether it is no member of the pool, and only arises in play.
    pub(crate) is_follow_up: bool,
}

type Measure = fn(&Outcomes) -> Number;

impl SweptPool {
    /// There is a run for each stretch. `crossings` are those among the stretches.
    pub(crate) fn draw_weights(&self, stretches: &[Stretch], crossings: &[Number], positions: &[Weighed]) -> Drawing {
        let measures: [(Measure, f64, Ink); 2] =
            [(|run| run.exact.into(), 96.0, Ink::LEFT), (|run| run.worst_loss.clone(), 50.0, Ink::RIGHT)];
        let up = |column: usize, measure: Measure, height: f64| {
            Scale::over(self.runs.iter().map(|run| measure(&run[column])), height)
        };
        let gutters = (0..self.sizes.len())
            .flat_map(|column| measures.map(|(measure, height, _)| up(column, measure, height).gutter()));
        let gutter = gutters.fold(24.0, f64::max);
        let mut graphs = Vec::new();
        for (column, size) in self.sizes.iter().enumerate() {
            let headings = [
                format!("Boards of {size} played exactly, out of {}", self.runs[0][column].boards),
                "Worst loss on them".to_owned(),
            ];
            for (heading, (measure, height, ink)) in headings.into_iter().zip(measures) {
                let across =
                    Scale::over(stretches.iter().flat_map(|stretch| [stretch.from.clone(), stretch.to.clone()]), 580.0);
                let graph = Graph { heading, across, up: up(column, measure, height), gutter, ground: None };
                graphs.push(graph.into_tile(move |canvas, chart| {
                    let levels =
                        || stretches.iter().zip(&self.runs).map(|(stretch, run)| (stretch, measure(&run[column])));
                    for (Stretch { from, to }, level) in levels().filter(|(stretch, _)| stretch.from != stretch.to) {
                        chart.line(vec![(from.clone(), level.clone()), (to.clone(), level.clone())], ink, Pen::Bold);
                        for end in [from, to].into_iter().filter(|&end| crossings.contains(end)) {
                            let centre = chart.place(&(end.clone(), level.clone()));
                            canvas.dot(centre, 2.7, ink);
                            canvas.dot(centre, 1.7, Ink::PAPER);
                        }
                    }
                    for (stretch, level) in levels().filter(|(stretch, _)| stretch.from == stretch.to) {
                        canvas.dot(chart.place(&(stretch.from.clone(), level)), 2.8, Ink::TEXT);
                    }
                }));
            }
        }
        graphs.push(
            Label::aside("the weight w, when regions are ranked by t − w·a; a solid dot is the result at a crossing")
                .into(),
        );
        let listed = crossings.iter().map(figure).collect::<Vec<_>>().join(", ");
        let listed = if crossings.is_empty() {
            "There is no crossing here.".to_owned()
        } else {
            format!("The crossings are {listed}.")
        };
        let mut words = format!("{} {listed}", self.terms);
        for (Stretch { from, to }, run) in stretches.iter().zip(&self.runs) {
            let weights = if from == to {
                format!("At {}", figure(from))
            } else {
                format!("From {} to {}", figure(from), figure(to))
            };
            words.extend(
                self.sizes
                    .iter()
                    .zip(run)
                    .map(|(size, outcomes)| format!(" {weights}, on {size} regions: {}", told(outcomes))),
            );
        }
        let tile =
            Tile::stack(vec![Tile::stack(graphs, 0.0), stakes_and_answers(positions), self.footer(&listed)], 12.0);
        Drawing::new(format!("Every weight against perfect play, on a pool of {}", self.pool.len()), words, &tile)
    }
}

fn stakes_and_answers(positions: &[Weighed]) -> Tile<'static> {
    let table = |rows: &[Weighed]| {
        let mut table = Table::new(&[("Region", Start), ("t", End), ("a", End)]).tight();
        for Weighed { label, stake, answer, is_follow_up } in rows {
            let label = elided(label, 32) + if *is_follow_up { " †" } else { "" };
            let ink = if *is_follow_up { Ink::MUTED } else { Ink::TEXT };
            table
                .row([Label::new(label), Label::number(stake), Label::number(answer)].map(|cell| cell.ink(ink)).into());
        }
        table.into_tile()
    };
    let tables = positions.chunks(positions.len().div_ceil(3).max(4)).map(table).collect();
    let has_follow_ups = positions.iter().any(|position| position.is_follow_up);
    let key = format!(
        "t is the stake, and a the largest stake that a move leaves{}",
        if has_follow_ups { "; † arises only in play" } else { "" }
    );
    Tile::stack(vec![Tile::wrap(tables, PAGE_WIDTH, (24.0, 8.0)), Label::aside(key).into()], 2.0)
}
