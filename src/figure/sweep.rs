//! Several rules against perfect play: a table, bars by board size, and each rule's worst board.

use super::canvas::Canvas;
use super::chart::Chart;
use super::graph::{Graph, Scale};
use super::label::{Label, elided, figure, key};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::diagnostic::counted;
use crate::endgame::Outcomes;
use crate::solver::Number;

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
    pub(crate) fn draw_rules(&self, rules: &[String]) -> Drawing {
        let share = |run: &Outcomes| Number::ratio(100 * run.exact as i64, run.boards as i64);
        let charts = vec![
            self.bars("Played exactly, %", &share, Some([0, 50, 100])),
            self.bars("Worst loss", &|run| run.worst_loss.clone(), None),
            self.bars("Losses over the bound", &|run| run.over_bound.into(), None),
        ];
        let keys = rules
            .iter()
            .enumerate()
            .map(|(index, rule)| Tile::swatch(Ink::series(index), &format!("{}: {rule}", key(index).text)));
        let charts = vec![
            Tile::wrap(charts, PAGE_WIDTH, (10.0, 8.0)),
            Label::aside("regions on the board").into(),
            Tile::wrap(keys.collect(), PAGE_WIDTH, (18.0, 0.0)),
        ];
        let mut parts = vec![self.table(rules), Tile::stack(charts, 1.0)];
        parts.extend(self.worst_boards(rules));
        let bounds = format!(
            "Loss is against perfect play, and its bound is {}. Shortfall is against the sum of the means, and its bound is the largest stake.",
            self.bound
        );
        parts.push(self.footer(&bounds));
        let rows = rules.iter().zip(&self.runs).flat_map(|(rule, run)| {
            self.sizes
                .iter()
                .zip(run)
                .map(move |(size, outcomes)| format!("{rule} on {size} regions: {}", told(outcomes)))
        });
        let title = format!("{} against perfect play, on a pool of {}", counted(rules.len(), "rule"), self.pool.len());
        Drawing::new(title, format!("{} {}", self.terms, rows.collect::<Vec<_>>().join(" ")), &Tile::stack(parts, 14.0))
    }

    pub(super) fn footer(&self, more: &str) -> Tile<'static> {
        let notes = [format!("{} {more}", self.terms)].into_iter().chain(self.notes.iter().cloned());
        Tile::stack(notes.map(|note| Tile::paragraph(note.trim(), PAGE_WIDTH - 100.0, Label::aside)).collect(), 1.0)
    }

    fn table(&self, rules: &[String]) -> Tile<'static> {
        let numbers = ["Size", "Boards", "Exact", "Worst loss", "Over bound", "Worst shortfall", "Over bound"]
            .map(|heading| (heading, End));
        let mut table = Table::new(&[&[("", Start), ("Rule", Start)][..], &numbers].concat()).tight();
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            if index > 0 && self.sizes.len() > 1 {
                table.rule();
            }
            for (row, (&size, outcomes)) in self.sizes.iter().zip(run).enumerate() {
                let count = |count: usize| Label::new(count.to_string());
                let violations =
                    |number: usize| if number > 0 { count(number).bold().ink(Ink::NOTICE) } else { count(number) };
                let name = if row == 0 {
                    [key(index), Label::new(rule).ink(Ink::series(index))]
                } else {
                    [Label::new(""), Label::new("")]
                };
                let loss = [Label::number(&outcomes.worst_loss), violations(outcomes.over_bound)];
                let shortfall = [Label::number(&outcomes.worst_shortfall), violations(outcomes.below_bound)];
                table.row(
                    name.into_iter()
                        .chain([size, outcomes.boards, outcomes.exact].map(count))
                        .chain(loss)
                        .chain(shortfall)
                        .collect(),
                );
            }
        }
        table.into_tile()
    }

    /// A group of bars for each size, in the order of the rules.
    fn bars<'a>(&'a self, heading: &str, height: &'a dyn Fn(&Outcomes) -> Number, ticks: Option<[i64; 3]>) -> Tile<'a> {
        let mut up = match ticks {
            Some(ticks) => Scale::over(ticks.map(Number::from), 104.0),
            None => Scale::over(self.runs.iter().flatten().map(height).chain([Number::ZERO]), 104.0),
        };
        if up.ticks.len() == 1 {
            up.range = Number::ZERO..Number::ONE;
        }
        let (rules, half) = (self.runs.len() as i64, Number::ratio(1, 2));
        let mut across = Scale::over(
            self.sizes.iter().map(|&size| size.into()),
            (self.sizes.len() as f64 * (rules + 1) as f64 * 7.0).clamp(165.0, 560.0),
        );
        let [least, most] = [self.sizes.iter().min(), self.sizes.iter().max()]
            .map(|size| Number::from(size.copied().unwrap_or_default()));
        across.range = &least - &half..&most + &half;
        Graph { heading: heading.to_owned(), across, up, gutter: 0.0, ground: None }.into_tile(
            move |canvas: &Canvas, chart: &mut Chart<'_>| {
                for (index, run) in self.runs.iter().enumerate() {
                    for (&size, outcomes) in self.sizes.iter().zip(run) {
                        let edge = |tenths: i64| {
                            &Number::from(size)
                                + &Number::ratio(10 * index as i64 + tenths - 5 * rules, 10 * (rules + 1))
                        };
                        let (foot, top) =
                            (chart.place(&(edge(1), Number::ZERO)), chart.place(&(edge(9), height(outcomes))));
                        // A bar of nothing still shows where it stands.
                        canvas.rectangle(
                            (foot.0, top.1.min(foot.1) - 0.6),
                            (top.0, top.1.max(foot.1) + 0.6),
                            Ink::series(index),
                        );
                    }
                }
            },
        )
    }

    fn worst_boards(&self, rules: &[String]) -> Option<Tile<'static>> {
        let mut table =
            Table::new(&[("", Start), ("Rule", Start), ("Loses", End), ("On its worst board", Start)]).tight();
        let mut has_rows = false;
        for (index, (rule, run)) in rules.iter().zip(&self.runs).enumerate() {
            let Some(worst) =
                run.iter().rev().max_by_key(|outcomes| outcomes.badness()).filter(|worst| worst.exact < worst.boards)
            else {
                continue;
            };
            let mut lead = vec![key(index), Label::new(rule).ink(Ink::series(index)), Label::number(&worst.worst_loss)];
            for line in self.board_lines(worst) {
                table.row(
                    std::mem::replace(&mut lead, vec![Label::new(""); 3])
                        .into_iter()
                        .chain([Label::new(line)])
                        .collect(),
                );
            }
            has_rows = true;
        }
        has_rows.then(|| table.into_tile())
    }

    /// The worst board as a sum, broken only between regions.
    pub(super) fn board_lines(&self, outcomes: &Outcomes) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for region in outcomes.worst_board.iter().map(|&member| elided(&self.pool[member], 50)) {
            match lines.last_mut() {
                Some(line) if Label::new(format!("{line} + {region}")).width() <= 440.0 => {
                    *line = format!("{line} + {region}")
                }
                Some(_) => lines.push(format!("+ {region}")),
                None => lines.push(region),
            }
        }
        lines
    }
}

pub(super) fn told(outcomes: &Outcomes) -> String {
    let Outcomes { boards, exact, over_bound, below_bound, .. } = outcomes;
    let (loss, shortfall) = (figure(&outcomes.worst_loss), figure(&outcomes.worst_shortfall));
    format!(
        "{exact} of {boards} exact, worst loss {loss} with {over_bound} over the bound, worst shortfall {shortfall} with {below_bound} over the bound."
    )
}
