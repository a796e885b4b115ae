//! What piles of one game leave over: a table of residues, and their stops inside the temperature's band.

use super::graph::{Graph, Scale};
use super::label::{Label, elided, figure};
use super::style::Align::{End, Start};
use super::style::Ink;
use super::table::Table;
use super::thermograph::wall_pen;
use super::tile::{Tile, widest};
use super::{Drawing, PAGE_WIDTH};
use crate::diagnostic::counted;
use crate::solver::{Number, Player, Thermograph};

/// A residue that is wider than this is given by its size.
const WIDEST_FORM: f64 = 205.0;

pub(crate) struct Residue {
    pub(crate) label: String,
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
        [only] => Tile::stack(vec![only.heading(), Tile::row(vec![only.table(), only.plot(150.0)], 22.0)], 6.0),
        _ => {
            let panels: Vec<_> = piles
                .iter()
                .map(|pile| Tile::stack(vec![pile.heading(), pile.table(), pile.plot(74.0)], 4.0))
                .collect();
            let cell = widest(&panels).min(PAGE_WIDTH / 2.0 + 10.0);
            Tile::wrap(panels.into_iter().map(|panel| panel.widened(cell)).collect(), PAGE_WIDTH + 40.0, (20.0, 18.0))
        }
    };
    let mut keys: Vec<_> =
        Player::BOTH.map(|side| Tile::key(Ink::of(side), wall_pen(side), &format!("{} stop", side.name()))).into();
    keys.push(Tile::swatch(Ink::SHADE, "within the temperature"));
    let words: Vec<String> = piles.iter().map(Pile::description).collect();
    Drawing::new(
        format!("Residues of {}", counted(piles.len(), "game")),
        words.join(" "),
        &Tile::stack(vec![body, Tile::row(keys, 22.0)], 8.0),
    )
}

impl Pile {
    fn facts(&self) -> String {
        let period = self
            .period
            .map_or(format!("period: none within {}", self.residues.len()), |period| format!("period {period}"));
        format!(
            "mean {}, temperature {}, {period}",
            figure(&self.thermograph.mean),
            figure(&self.thermograph.temperature)
        )
    }

    fn heading(&self) -> Tile<'static> {
        Tile::stack(vec![Label::new(elided(&self.label, 48)).size(15.0).into(), Label::aside(self.facts()).into()], 0.0)
    }

    fn description(&self) -> String {
        let rows = (1..).zip(&self.residues).map(|(copies, Residue { label, thermograph, depth, .. })| {
            format!("{copies}: {label}, of temperature {} and depth {depth}", figure(&thermograph.temperature))
        });
        format!("{} has {}. Its residues are {}.", self.label, self.facts(), rows.collect::<Vec<_>>().join("; "))
    }

    fn table(&self) -> Tile<'static> {
        let mut table = Table::new(&[("n", End), ("Residue", Start), ("Temp.", End), ("Depth", End)]).tight();
        for (copies, residue) in (1..).zip(&self.residues) {
            let form = Some(Label::new(&residue.label).size(13.0))
                .filter(|form| form.width() <= WIDEST_FORM && !form.text.starts_with("a game"));
            let form = form.unwrap_or_else(|| Label::aside(format!("a game of size {}", residue.size)).italic());
            let is_period = self.period == Some(copies);
            let form = if is_period { Label::new("0: the period").size(13.0) } else { form };
            let cells = vec![
                Label::new(copies.to_string()),
                form,
                Label::number(&residue.thermograph.temperature),
                Label::new(residue.depth.to_string()),
            ];
            table.marked_row(cells, is_period);
        }
        table.into_tile()
    }

    fn plot(&self, height: f64) -> Tile<'_> {
        let (stake, last) = (self.thermograph.stake(), Number::from(self.residues.len()));
        let across = Scale::over((0..=self.residues.len()).map(Number::from), 220.0);
        let up = Scale::over([-&stake, Number::ZERO, stake.clone()], height);
        Graph {
            heading: "Stops of n copies, less n means".to_owned(),
            across,
            up,
            gutter: 0.0,
            ground: Some((-&stake, stake)),
        }
        .into_tile(move |canvas, chart| {
            for side in Player::BOTH {
                let stops = (1usize..)
                    .zip(&self.residues)
                    .map(|(copies, residue)| (copies.into(), residue.thermograph.stop(side)));
                let points: Vec<_> = [(Number::ZERO, Number::ZERO)].into_iter().chain(stops).collect();
                points
                    .iter()
                    .skip(1)
                    .filter(|_| last <= 32usize.into())
                    .for_each(|point| canvas.dot(chart.place(point), 2.6, Ink::of(side)));
                chart.line(points, Ink::of(side), wall_pen(side));
            }
        })
    }
}
