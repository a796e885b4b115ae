//! What piles of one game leave over: a table of residues, and their stops inside the temperature's band.

use super::drawing::Drawing;
use super::graph::{Graph, Scale};
use super::label::{Label, number_text};
use super::legend::{colour_key, player_keys};
use super::style::Align::{End, Start};
use super::style::{Ink, Pen};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile, widest};
use crate::diagnostic::counted;
use crate::solver::{Number, Player, Thermograph};

/// With more copies than this, dots on the stops would run together.
const MOST_DOTS: usize = 32;

/// A residue that is wider than this is given by its size.
const WIDEST_FORM: f64 = 205.0;

pub(crate) struct Residue {
    /// `None` if the game is too large to spell out.
    pub(crate) spelling: Option<String>,
    pub(crate) thermograph: Thermograph,
    pub(crate) depth: usize,
    pub(crate) size: usize,
}

pub(crate) struct Pile {
    pub(crate) label: String,
    pub(crate) thermograph: Thermograph,
    /// Of one copy, two copies, and so on.
    pub(crate) residues: Vec<Residue>,
    pub(crate) period: Option<usize>,
}

pub(crate) fn piles(piles: &[Pile]) -> Drawing {
    let body = match piles {
        [only] => only.wide_panel(),
        _ => grid(piles.iter().map(Pile::narrow_panel).collect()),
    };
    let mut keys = player_keys("stop");
    keys.push(colour_key(Ink::SHADE, "within the temperature"));
    let sentences: Vec<String> = piles.iter().map(Pile::description).collect();
    let tile = Tile::stack(vec![body, Tile::panels(keys, 22.0)], 8.0);
    Drawing::new(format!("Residues of {}", counted(piles.len(), "game")), sentences.join(" "), tile)
}

fn grid(panels: Vec<Tile<'_>>) -> Tile<'_> {
    let cell = widest(&panels).min(PAGE_WIDTH / 2.0 + 10.0);
    let cells = panels.into_iter().map(|panel| panel.widened(cell)).collect();
    Tile::wrap(cells, PAGE_WIDTH + 40.0, Gaps { across: 20.0, down: 18.0 })
}

impl Residue {
    fn form(&self) -> Label {
        if let Some(spelling) = &self.spelling {
            let form = Label::new(spelling).size(13.0);
            if form.width() <= WIDEST_FORM {
                return form;
            }
        }
        Label::aside(format!("a game of size {}", self.size)).italic()
    }

    fn description(&self) -> String {
        let Self { depth, size, .. } = self;
        let game = self.spelling.clone().unwrap_or_else(|| format!("a game of depth {depth} and size {size}"));
        format!("{game}, of temperature {} and depth {depth}", number_text(&self.thermograph.temperature))
    }
}

impl Pile {
    fn wide_panel(&self) -> Tile<'_> {
        Tile::stack(vec![self.heading(), Tile::panels(vec![self.table().into(), self.plot(150.0)], 22.0)], 6.0)
    }

    fn narrow_panel(&self) -> Tile<'_> {
        Tile::stack(vec![self.heading(), self.table().into(), self.plot(74.0)], 4.0)
    }

    fn facts(&self) -> String {
        let Thermograph { mean, temperature, .. } = &self.thermograph;
        let period = match self.period {
            Some(period) => format!("period {period}"),
            None => format!("period: none within {}", self.residues.len()),
        };
        format!("mean {}, temperature {}, {period}", number_text(mean), number_text(temperature))
    }

    fn heading(&self) -> Tile<'static> {
        Tile::stack(vec![Label::elided(&self.label, 48).size(15.0).into(), Label::aside(self.facts()).into()], 0.0)
    }

    fn description(&self) -> String {
        let mut rows = Vec::new();
        for (copies, residue) in (1..).zip(&self.residues) {
            rows.push(format!("{copies}: {}", residue.description()));
        }
        format!("{} has {}. Its residues are {}.", self.label, self.facts(), rows.join("; "))
    }

    fn table(&self) -> Table {
        let mut table = Table::new(&[("n", End), ("Residue", Start), ("Temp.", End), ("Depth", End)]).tight();
        for (copies, residue) in (1..).zip(&self.residues) {
            let is_period = self.period == Some(copies);
            let form = if is_period { Label::new("0: the period").size(13.0) } else { residue.form() };
            let temperature = Label::number(&residue.thermograph.temperature);
            table.marked_row(vec![Label::new(copies), form, temperature, Label::new(residue.depth)], is_period);
        }
        table
    }

    fn plot(&self, height: f64) -> Tile<'_> {
        let stake = self.thermograph.stake();
        let graph = Graph {
            heading: "Stops of n copies, less n means".to_owned(),
            across: Scale::over((0..=self.residues.len()).map(Number::from), 220.0),
            up: Scale::over([-&stake, Number::ZERO, stake.clone()], height),
            gutter: 0.0,
            shaded: Some(-&stake..stake),
        };
        graph.into_tile(move |_, chart| {
            for side in Player::BOTH {
                let mut stops = vec![(Number::ZERO, Number::ZERO)];
                for (copies, residue) in (1usize..).zip(&self.residues) {
                    stops.push((copies.into(), residue.thermograph.stop(side)));
                }
                if self.residues.len() <= MOST_DOTS {
                    chart.dots(&stops[1..], 2.6, Ink::of(side));
                }
                chart.line(&stops, Ink::of(side), Pen::of(side));
            }
        })
    }
}
