//! The figure of a `residues` block: what is left over when copies of one game are added up.
//!
//! A *pile* is the sum of n copies of a game. Its *residue* is that sum less n times the game's mean. The stops of a
//! residue never lie further from 0 than the game's temperature, and the plot shades that band. The *period* is the
//! first n whose residue is 0.

use super::chart::Chart;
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

/// A residue whose text is wider than this many pixels is described by its size instead.
const WIDEST_SPELLING: f64 = 205.0;

/// The grid is a little wider than the page, so that two panels still fit in a row.
const GRID_WIDTH: f64 = PAGE_WIDTH + 40.0;
const GRID_GAP: f64 = 20.0;
const WIDEST_CELL: f64 = (GRID_WIDTH - GRID_GAP) / 2.0;

const PLOT_WIDTH: f64 = 220.0;
const PLOT_HEIGHT: f64 = 150.0;
/// In a narrow panel the plot stands under the table, and so is lower.
const NARROW_PLOT_HEIGHT: f64 = 74.0;
const DOT_RADIUS: f64 = 2.6;
/// Between a table and the plot beside it, and between two keys.
const GAP_ACROSS: f64 = 22.0;
const GAP_OVER_KEYS: f64 = 8.0;
/// Between the parts of a panel that stand one under another.
const WIDE_PANEL_GAP: f64 = 6.0;
const NARROW_PANEL_GAP: f64 = 4.0;
/// A game's name is shortened to about this length.
const NAME_CHARACTERS: usize = 48;

pub(crate) struct Residue {
    /// `None` if the game is too large to spell out.
    pub(crate) spelling: Option<String>,
    pub(crate) thermograph: Thermograph,
    /// The most moves that can be made in its canonical form before that becomes a number.
    pub(crate) depth: usize,
    /// How many positions its canonical form has.
    pub(crate) size: usize,
}

/// One game, with the residue of each of its piles.
pub(crate) struct PiledGame {
    /// The game's name.
    pub(crate) label: String,
    pub(crate) thermograph: Thermograph,
    /// Of one copy, two copies, and so on.
    pub(crate) residues: Vec<Residue>,
    /// `None` if none of these residues is 0.
    pub(crate) period: Option<usize>,
}

/// Draws one game with its table and plot side by side, or several games in a grid.
pub(crate) fn piles(games: &[PiledGame]) -> Drawing {
    let body = match games {
        [only] => only.wide_panel(),
        _ => grid(games.iter().map(PiledGame::narrow_panel).collect()),
    };
    let mut keys = player_keys("stop");
    keys.push(colour_key(Ink::SHADE, "within the temperature"));
    let sentences: Vec<String> = games.iter().map(PiledGame::description).collect();
    let tile = Tile::stack(vec![body, Tile::panels(keys, GAP_ACROSS)], GAP_OVER_KEYS);
    Drawing::new(format!("Residues of {}", counted(games.len(), "game")), sentences.join(" "), tile)
}

/// The panels in rows, padded to one width so that they line up.
fn grid(panels: Vec<Tile<'_>>) -> Tile<'_> {
    let cell_width = widest(&panels).min(WIDEST_CELL);
    let cells = panels.into_iter().map(|panel| panel.widened(cell_width)).collect();
    Tile::wrap(cells, GRID_WIDTH, Gaps { across: GRID_GAP, down: 18.0 })
}

impl Residue {
    /// The residue as text, or its size if that is too wide.
    fn label(&self) -> Label {
        if let Some(spelling) = &self.spelling {
            let label = Label::new(spelling).size(13.0);
            if label.width() <= WIDEST_SPELLING {
                return label;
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

impl PiledGame {
    /// The heading, over the table and the plot side by side.
    fn wide_panel(&self) -> Tile<'_> {
        let table_and_plot = Tile::panels(vec![self.table().into(), self.plot(PLOT_HEIGHT)], GAP_ACROSS);
        Tile::stack(vec![self.heading(), table_and_plot], WIDE_PANEL_GAP)
    }

    /// The heading, the table and the plot, one under another.
    fn narrow_panel(&self) -> Tile<'_> {
        Tile::stack(vec![self.heading(), self.table().into(), self.plot(NARROW_PLOT_HEIGHT)], NARROW_PANEL_GAP)
    }

    /// The game's mean, temperature and period, as text.
    fn facts(&self) -> String {
        let Thermograph { mean, temperature, .. } = &self.thermograph;
        let period = match self.period {
            Some(period) => format!("period {period}"),
            None => format!("period: none within {}", self.residues.len()),
        };
        format!("mean {}, temperature {}, {period}", number_text(mean), number_text(temperature))
    }

    fn heading(&self) -> Tile<'static> {
        let name = Label::elided(&self.label, NAME_CHARACTERS).size(15.0);
        Tile::stack(vec![name.into(), Label::aside(self.facts()).into()], 0.0)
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
            let game = if is_period { Label::new("0: the period").size(13.0) } else { residue.label() };
            let temperature = Label::number(&residue.thermograph.temperature);
            table.marked_row(vec![Label::new(copies), game, temperature, Label::new(residue.depth)], is_period);
        }
        table
    }

    /// Plots the two stops of each residue against the number of copies.
    fn plot(&self, height: f64) -> Tile<'_> {
        // The stake is the temperature, or 0 for a number. No residue has a stop further from 0 than that.
        let stake = self.thermograph.stake();
        let graph = Graph {
            heading: "Stops of n copies, less n means".to_owned(),
            across: Scale::over((0..=self.residues.len()).map(Number::from), PLOT_WIDTH),
            up: Scale::over([-&stake, Number::ZERO, stake.clone()], height),
            // No other graph has to line up with this one, so its axis needs no extra room for labels.
            gutter: 0.0,
            shaded: Some(-&stake..stake),
        };
        graph.into_tile(move |_, chart| {
            for side in Player::BOTH {
                self.draw_stops(chart, side);
            }
        })
    }

    /// Draws the line of one player's stops. It starts from 0 for no copies, which gets no dot.
    fn draw_stops(&self, chart: &Chart<'_>, side: Player) {
        let mut points = vec![(Number::ZERO, Number::ZERO)];
        for (copies, residue) in (1usize..).zip(&self.residues) {
            points.push((copies.into(), residue.thermograph.stop(side)));
        }
        if self.residues.len() <= MOST_DOTS {
            chart.dots(&points[1..], DOT_RADIUS, Ink::of(side));
        }
        chart.line(&points, Ink::of(side), Pen::of(side));
    }
}
