//! A Go diagram, and under it what its regions are worth.

mod board;

use super::label::{Label, elided, figure, signed};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::tile::Tile;
use super::{Drawing, PAGE_WIDTH};
use crate::diagnostic::counted;
use crate::rulesets::go::Diagram;
use crate::solver::{Number, Player, Sides};

pub(crate) enum RegionRow {
    Solved {
        points: Vec<usize>,
        game: String,
        count: Number,
        miai: Number,
        chilled: String,
        best_moves: Sides<Option<usize>>,
    },
    /// The bounds are the lower and then the upper.
    Ko { points: Vec<usize>, point: usize, bounds: [String; 2], counts: [Number; 2] },
}

impl RegionRow {
    fn points(&self) -> &[usize] {
        let (Self::Solved { points, .. } | Self::Ko { points, .. }) = self;
        points
    }
}

/// What the solver made of a diagram, and what that rests on.
pub(crate) struct Reading {
    pub(crate) alive: Vec<usize>,
    pub(crate) rows: Vec<RegionRow>,
    /// `None` with a ko.
    pub(crate) count: Option<Number>,
    /// Those of the numbered moves that the count includes, as Black counts them.
    pub(crate) prisoners: i64,
    pub(crate) is_area: bool,
    pub(crate) has_outside: bool,
    pub(crate) shows_moves: bool,
}

pub(crate) struct Goban<'d> {
    pub(crate) diagram: &'d Diagram,
    /// By the numbered moves.
    pub(crate) captured: Vec<usize>,
    pub(crate) reading: Option<Reading>,
}

impl Goban<'_> {
    pub(crate) fn draw(&self) -> Drawing {
        let Diagram { title, width, .. } = self.diagram;
        let mut parts = Vec::from_iter(
            (!title.is_empty()).then(|| Tile::paragraph(title, PAGE_WIDTH, |line| Label::new(line).size(15.0))),
        );
        parts.push(self.board());
        let mut words = format!("With X for Black and O for White, the rows are: {}.", self.diagram.rows().join(" / "));
        if let Some(reading) = &self.reading {
            parts.push(Tile::wrap(self.keys(reading), 560.0, (18.0, 0.0)));
            parts.extend((!reading.rows.is_empty()).then(|| self.table(reading)));
            let kos = (1..).zip(&reading.rows).filter(|(_, row)| matches!(row, RegionRow::Ko { .. }));
            let warnings = kos.map(|(number, row)| {
                Tile::paragraph(&self.told(number, row), 520.0, |line| Label::new(line).size(13.0).ink(Ink::NOTICE))
            });
            parts.push(Tile::stack(
                warnings.chain([Tile::paragraph(&terms(reading), 480.0, Label::aside)]).collect(),
                2.0,
            ));
            words.extend((1..).zip(&reading.rows).map(|(number, row)| format!(" {}", self.told(number, row))));
            words += &format!(" {}", terms(reading));
        }
        let title = if title.is_empty() {
            format!("A Go diagram of {width} by {} points", self.diagram.height())
        } else {
            title.clone()
        };
        Drawing::new(title, words, &Tile::stack(parts, 7.0))
    }

    fn told(&self, number: usize, row: &RegionRow) -> String {
        match row {
            RegionRow::Solved { points, game, count, miai, chilled, .. } => {
                let place = format!("{} from {}", counted(points.len(), "point"), self.diagram.name(points[0]));
                format!(
                    "Region {number}, {place}, is {game}, with count {} and miai value {miai}, and chills to {chilled}.",
                    figure(count)
                )
            }
            RegionRow::Ko { point, bounds: [least, most], .. } => {
                format!(
                    "Region {number} depends on the ko at {}. It lies between {least} and {most}.",
                    self.diagram.name(*point)
                )
            }
        }
    }

    fn table(&self, reading: &Reading) -> Tile<'static> {
        let mut headings = vec![("", End), ("Game", Start), ("Count", End), ("Miai", End), ("Chilled", Start)];
        headings.extend([("Black", Start), ("White", Start)].into_iter().filter(|_| reading.shows_moves));
        let mut table = Table::new(&headings);
        for (number, row) in (1..).zip(&reading.rows) {
            let mut cells = vec![Label::new(number.to_string()).bold()];
            match row {
                RegionRow::Solved { game, count, miai, chilled, best_moves, .. } => {
                    cells.extend([
                        Label::new(elided(game, 40)),
                        Label::number(count),
                        Label::number(miai),
                        Label::new(elided(chilled, 28)),
                    ]);
                    let name = |player: Player| {
                        Label::new(best_moves[player].map_or("–".to_owned(), |point| self.diagram.name(point)))
                    };
                    cells.extend(Player::BOTH.map(name).into_iter().filter(|_| reading.shows_moves));
                }
                RegionRow::Ko { counts: [low, high], .. } => cells
                    .extend([Label::new("a ko").italic(), Label::new(format!("{} to {}", figure(low), figure(high)))]),
            }
            table.marked_row(cells, matches!(row, RegionRow::Ko { .. }));
        }
        if let Some(count) = reading.count.as_ref().filter(|_| reading.rows.len() > 1) {
            table.rule();
            table.row(vec![Label::new(""), Label::new("In all").bold(), Label::number(count).bold()]);
        }
        table.into_tile()
    }
}

fn terms(reading: &Reading) -> String {
    let mut words = format!("{} scoring, for Black.", if reading.is_area { "Area" } else { "Territory" });
    if reading.prisoners != 0 {
        words += &format!(
            " The count includes {} for the prisoners of the numbered moves.",
            signed(&reading.prisoners.into())
        );
    }
    if reading.has_outside {
        words += " Space that runs out of the picture is left out, with any stones in it.";
    }
    words
}
