//! Thermographs: tax upward, and larger values to the left.

mod axes;
mod curve;
mod plot;
mod scale;

use std::slice::from_ref;

pub(crate) use curve::Curve;
use plot::Plot;
pub(super) use plot::wall_pen;
use scale::Scale;
use serde_json::json;

use super::drawing::Frame;
use super::label::{Label, elided, figure, key};
use super::style::{Align, Ink, Pen};
use super::table::Table;
use super::tile::{Tile, extent};
use super::{Drawing, PAGE_WIDTH};
use crate::solver::{Floor, Number, Player, Sides, Thermograph, Wall};

const PANEL_GAP: f64 = 26.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Beside,
    Overlay,
}

#[derive(Clone)]
pub(crate) struct Thermographs {
    pub(crate) curves: Vec<Curve>,
    pub(crate) layout: Layout,
    pub(crate) floor: Floor,
    /// At or above the floor.
    pub(crate) ambient: Option<Number>,
    /// Likewise: the tax by which each curve says it is cooled.
    pub(crate) cooled: Option<Number>,
}

impl Thermographs {
    pub(crate) fn overlaid(curves: Vec<Curve>) -> Self {
        Self { curves, layout: Layout::Overlay, floor: Floor::Zero, ambient: None, cooled: None }
    }

    pub(crate) fn draw(&self) -> Drawing {
        let is_overlay = self.layout == Layout::Overlay && self.curves.len() > 1;
        let (body, mut keys) = if is_overlay {
            let keys = Player::BOTH.map(|side| Tile::key(Ink::TEXT, wall_pen(side), &format!("{} wall", side.name())));
            (self.overlay(), keys.into())
        } else {
            (self.beside(), wall_keys())
        };
        if self.curves.iter().any(|curve| curve.scaffolds != Sides::default()) {
            keys.push(Tile::key(Ink::MUTED, Pen::Light, "scaffolds"));
        }
        for side in Player::BOTH {
            if !is_overlay && self.curves.iter().any(|curve| curve.on_mast[side].is_some()) {
                keys.push(Tile::key(Ink::of(side), Pen::Heavy, &format!("{} moves at no loss", side.name())));
            }
            if self.curves.iter().any(|curve| curve.bands.is_some()) {
                keys.push(Tile::swatch(Ink::tint_of(side), &format!("bounds on the {} wall", side.name())));
            }
        }
        let mut sentences: Vec<String> = self.curves.iter().map(Curve::description).collect();
        if let Some(ambient) = self.ambient.as_ref().map(figure) {
            keys.push(Tile::key(Ink::NOTICE, Pen::DashDot, &format!("ambient temperature {ambient}")));
            sentences.push(format!("The ambient temperature is {ambient}."));
        }
        if let Some(tax) = self.cooled.as_ref().map(figure) {
            keys.push(Tile::key(Ink::GOOD, Pen::LightDashed, &format!("cooled by {tax}")));
            sentences.extend(
                self.curves.iter().filter_map(|curve| {
                    Some(format!("Cooled by {tax}, {} is {}.", curve.label, curve.cooled.as_ref()?))
                }),
            );
        }
        let title = match &self.curves[..] {
            [only] => format!("Thermograph of {}", only.label),
            curves => format!("Thermographs of {} games", curves.len()),
        };
        let legend = Tile::wrap(keys, body.width.max(420.0), (22.0, 0.0));
        let drawing = Drawing::new(title, sentences.join(" "), &Tile::stack(vec![body, legend], 10.0));
        Drawing { readout: Some(self.readout(&drawing.frames)), ..drawing }
    }

    /// Each wall is its corners, as pairs of a value and a tax. Numbers are strings, so that they stay exact.
    fn readout(&self, frames: &[Frame]) -> String {
        let Scale { floor, ceiling, .. } = self.scale(160.0);
        let games = self.curves.iter().map(|curve| {
        let corners = |wall: &Wall| wall.points(&floor, &ceiling).iter().map(|(value, tax)| [value.to_string(), tax.to_string()]).collect::<Vec<_>>();
        json!({ "label": curve.label, "left": corners(&curve.thermograph.walls.left), "right": corners(&curve.thermograph.walls.right) })
    });
        let frames: Vec<_> = frames.iter().map(|frame| frame.map(|pixels| (pixels * 10.0).round() / 10.0)).collect();
        json!({ "floor": floor.to_string(), "ceiling": ceiling.to_string(), "frames": frames, "games": games.collect::<Vec<_>>() }).to_string()
    }

    fn scale(&self, height: f64) -> Scale {
        let marks = [(&self.ambient, Ink::NOTICE, Pen::DashDot), (&self.cooled, Ink::GOOD, Pen::LightDashed)];
        let marks = marks.into_iter().filter_map(|(tax, ink, pen)| Some((tax.clone()?, ink, pen)));
        Scale::new(&self.curves, self.floor.tax(), marks.collect(), height)
    }

    /// As tall as still lets the panels share a row. If none does, they wrap.
    fn beside(&self) -> Tile<'_> {
        let panels = |height: f64| {
            let scale = self.scale(height).with_room_for(self.curves.iter().map(from_ref));
            self.curves.iter().map(|curve| panel(curve, &scale)).collect::<Vec<_>>()
        };
        let fits = |panels: &Vec<Tile<'_>>| extent(panels.iter().map(|panel| panel.width), PANEL_GAP) <= PAGE_WIDTH;
        let chosen = [160.0, 135.0, 115.0, 95.0].into_iter().map(panels).find(fits).unwrap_or_else(|| panels(115.0));
        Tile::wrap(chosen, PAGE_WIDTH, (PANEL_GAP, 22.0))
    }

    fn overlay(&self) -> Tile<'_> {
        let scale = self.scale(180.0).with_room_for([&self.curves[..]]);
        let numbers = ["Mean", "Temperature", "Left stop", "Right stop"].map(|heading| (heading, Align::End));
        let mut table =
            Table::new(&[&[("", Align::Start), ("Game", Align::Start)][..], &numbers, &[("", Align::Start)]].concat());
        for (index, curve) in self.curves.iter().enumerate() {
            let game = Label::new(elided(&curve.label, 44)).ink(Ink::series(index));
            let [mean, temperature] = [&curve.thermograph.mean, &curve.thermograph.temperature].map(Label::number);
            table.row(
                [key(index), game, mean, temperature]
                    .into_iter()
                    .chain(curve.stops().map(Label::new))
                    .chain(curve.cooled_label().or(curve.kind_of_move()))
                    .collect(),
            );
        }
        Tile::stack(vec![Plot::new(&self.curves, &scale, true).into_tile(), table.into_tile()], 8.0)
    }
}

pub(super) fn wall_keys() -> Vec<Tile<'static>> {
    Player::BOTH.map(|side| Tile::key(Ink::of(side), wall_pen(side), &format!("{} wall", side.name()))).into()
}

fn panel<'a>(curve: &'a Curve, scale: &Scale) -> Tile<'a> {
    let Thermograph { mean, temperature, .. } = &curve.thermograph;
    let [left, right] = curve.stops();
    let plot = Plot::new(from_ref(curve), scale, true);
    // The words are centred over the walls, and not over the walls and their axis together.
    let gutter = plot.gutter();
    let over_walls = |tile: Tile<'a>| Tile::row(vec![Tile::space(gutter, 0.0), tile], 0.0);
    let stops = if left == right { format!("both stops {left}") } else { format!("stops {left} and {right}") };
    let mut lines = vec![
        over_walls(Label::new(elided(&curve.label, 80)).size(15.0).into()),
        over_walls(Label::aside(format!("mean {}, temperature {}", figure(mean), figure(temperature))).into()),
        plot.into_tile(),
        over_walls(Label::aside(stops).into()),
    ];
    lines.extend(
        curve
            .kind_of_move()
            .into_iter()
            .chain(curve.cooled_label())
            .chain(curve.stop_bounds().map(Label::aside))
            .map(|line| over_walls(line.into())),
    );
    Tile::stack(lines, 0.0)
}

/// A small labelled thermograph for each game, all on one scale.
pub(super) fn small_multiples<'a>(curves: &'a [Curve]) -> Vec<Tile<'a>> {
    let scale = Scale::new(curves, Number::ZERO, Vec::new(), 52.0);
    let tile = |curve: &'a Curve| {
        let Curve { label, thermograph, .. } = curve;
        let plot = Plot::new(from_ref(curve), &scale, false).into_tile();
        let heat = match &thermograph.temperature {
            below if below.is_negative() => "a number".to_owned(),
            temperature => format!("temperature {}", figure(temperature)),
        };
        let [mean, heat] = [format!("mean {}", figure(&thermograph.mean)), heat].map(|text| Label::aside(text).into());
        Tile::stack(vec![Label::new(elided(label, 36)).into(), plot, mean, heat], 0.0)
    };
    curves.iter().map(tile).collect()
}

/// The walls alone, for a reader who calls up a game in the prose.
pub(crate) fn thumbnail(curve: &Curve) -> Drawing {
    let curves = from_ref(curve);
    let scale = Scale::new(curves, Number::ZERO, Vec::new(), 80.0).with_room_for([curves]);
    let tile = Plot::new(curves, &scale, true).into_tile();
    Drawing::new(format!("Thermograph of {}", curve.label), curve.description(), &tile)
}
