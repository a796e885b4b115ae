//! Thermographs: tax upward, and larger values to the left.

mod axes;
mod curve;
mod plot;
mod readout;
mod scale;

use std::slice::from_ref;

pub(crate) use curve::Curve;
use plot::{Detail, Plot};
use readout::readout;
use scale::{Level, Scale};

use super::drawing::Drawing;
use super::label::{Label, number_text, series_letter};
use super::legend::{colour_key, line_key};
use super::style::Align::{End, Start};
use super::style::{Ink, Pen};
use super::table::Table;
use super::tile::{Gaps, PAGE_WIDTH, Tile, row_width};
use crate::ko::KoKind;
use crate::solver::{Floor, Number, Player, Sides, Thermograph};

const PANEL_GAPS: Gaps = Gaps { across: 26.0, down: 22.0 };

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
        let title = match &self.curves[..] {
            [only] => format!("Thermograph of {}", only.full_name()),
            [first, second] if first.kind.is_some() && first.label == second.label => {
                format!("Thermographs of {} under each komaster", first.label)
            }
            curves => format!("Thermographs of {} games", curves.len()),
        };
        let body = if self.is_overlay() { self.overlay() } else { self.beside() };
        let legend = Tile::wrap(self.keys(), body.width.max(420.0), Gaps { across: 22.0, down: 0.0 });
        let mut drawing = Drawing::new(title, self.description(), Tile::stack(vec![body, legend], 10.0));
        drawing.readout = Some(readout(&self.curves, &self.scale(160.0), &drawing.body.axes()));
        drawing
    }

    fn is_overlay(&self) -> bool {
        self.layout == Layout::Overlay && self.curves.len() > 1
    }

    fn description(&self) -> String {
        let mut sentences: Vec<String> = self.curves.iter().map(Curve::description).collect();
        if let Some(ambient) = &self.ambient {
            sentences.push(format!("The ambient temperature is {}.", number_text(ambient)));
        }
        for curve in &self.curves {
            if let (Some(tax), Some(game)) = (&self.cooled, &curve.cooled) {
                sentences.push(format!("Cooled by {}, {} is {game}.", number_text(tax), curve.label));
            }
        }
        sentences.join(" ")
    }

    fn keys(&self) -> Vec<Tile<'static>> {
        let mut keys = Vec::new();
        for side in Player::BOTH {
            let ink = if self.is_overlay() { Ink::TEXT } else { Ink::of(side) };
            keys.push(line_key(ink, Pen::of(side), &format!("{} wall", side.name())));
        }
        if !self.is_overlay() && self.curves.iter().any(Curve::has_cave) {
            keys.push(line_key(Ink::TEXT, Pen::Bold, "both walls, as one mast"));
        }
        if self.curves.iter().any(|curve| curve.scaffolds != Sides::default()) {
            keys.push(line_key(Ink::MUTED, Pen::Light, "scaffolds"));
        }
        for side in Player::BOTH {
            if !self.is_overlay() && self.curves.iter().any(|curve| curve.on_mast[side].is_some()) {
                keys.push(line_key(Ink::of(side), Pen::Heavy, &format!("{} moves at no loss", side.name())));
            }
            if self.curves.iter().any(|curve| curve.bands.is_some()) {
                keys.push(colour_key(Ink::tint_of(side), &format!("bounds on the {} wall", side.name())));
            }
        }
        if let Some(Level { tax, ink, pen }) = self.ambient_level() {
            keys.push(line_key(ink, pen, &format!("ambient temperature {}", number_text(&tax))));
        }
        if let Some(Level { tax, ink, pen }) = self.cooled_level() {
            keys.push(line_key(ink, pen, &format!("cooled by {}", number_text(&tax))));
        }
        keys
    }

    fn ambient_level(&self) -> Option<Level> {
        Some(Level { tax: self.ambient.clone()?, ink: Ink::NOTICE, pen: Pen::DashDot })
    }

    fn cooled_level(&self) -> Option<Level> {
        Some(Level { tax: self.cooled.clone()?, ink: Ink::GOOD, pen: Pen::LightDashed })
    }

    fn scale(&self, height: f64) -> Scale {
        let levels = self.ambient_level().into_iter().chain(self.cooled_level()).collect();
        Scale::new(&self.curves, self.floor.tax(), levels, height)
    }

    /// As tall as still lets the panels share a row. If no height does, they wrap.
    fn beside(&self) -> Tile<'_> {
        for height in [160.0, 135.0, 115.0, 95.0] {
            let panels = self.panels(height, f64::INFINITY);
            if row_width(&panels, PANEL_GAPS.across) <= PAGE_WIDTH {
                return Tile::wrap(panels, PAGE_WIDTH, PANEL_GAPS);
            }
        }
        Tile::wrap(self.panels(115.0, PAGE_WIDTH), PAGE_WIDTH, PANEL_GAPS)
    }

    /// The two panels of a ko count as one, and wrap at `width`.
    fn panels(&self, height: f64, width: f64) -> Vec<Tile<'_>> {
        let mut scale = self.scale(height);
        for curve in &self.curves {
            scale.make_room_for(from_ref(curve));
        }
        let mut panels = Vec::new();
        let mut rest = &self.curves[..];
        while let [curve, others @ ..] = rest {
            rest = others;
            match (curve.kind, others) {
                (Some(kind), [twin, later @ ..]) => {
                    panels.push(twin_panels([curve, twin], kind, &scale, width));
                    rest = later;
                }
                _ => panels.push(panel(curve, Label::elided(&curve.label, 80).size(15.0), &scale)),
            }
        }
        panels
    }

    /// One plot of all the games, over a table of their numbers.
    fn overlay(&self) -> Tile<'_> {
        let mut scale = self.scale(180.0);
        scale.make_room_for(&self.curves);
        let mut table = Table::new(&[
            ("", Start),
            ("Game", Start),
            ("Mean", End),
            ("Temperature", End),
            ("Left stop", End),
            ("Right stop", End),
            ("", Start),
        ]);
        for (index, curve) in self.curves.iter().enumerate() {
            let stops = curve.stops();
            table.row(vec![
                series_letter(index),
                Label::elided(&curve.label, 44).ink(Ink::series(index)),
                Label::number(&curve.thermograph.mean),
                Label::number(&curve.thermograph.temperature),
                Label::new(stops.left),
                Label::new(stops.right),
                curve.cooled_label().or(curve.kind_of_move()).or(curve.komaster_label()).unwrap_or_else(Label::blank),
            ]);
        }
        Tile::stack(vec![Plot::new(&self.curves, &scale, Detail::Full).into_adaptable_tile(), table.into()], 8.0)
    }
}

/// A ko under each komaster, with its name over both.
fn twin_panels<'a>(curves: [&'a Curve; 2], kind: KoKind, scale: &Scale, width: f64) -> Tile<'a> {
    let explanation = match kind {
        KoKind::Placid => "a placid ko: the komaster changes neither its mean nor its temperature",
        KoKind::Active => "an active ko: the komaster changes its temperature",
        KoKind::Hyperactive => "a hyperactive ko: the komaster changes its mean",
    };
    let name = Tile::paragraph(Label::elided(&curves[0].label, 160).size(15.0), PAGE_WIDTH - 40.0);
    let heading = |curve: &Curve| curve.komaster_label().unwrap_or_else(Label::blank).size(13.5);
    let panels = curves.map(|curve| panel(curve, heading(curve), scale));
    let panels = Tile::wrap(panels.into(), width, PANEL_GAPS);
    Tile::stack(vec![name, panels, Label::aside(explanation).italic().into()], 2.0)
}

/// One game's plot, with a heading over it and its stops under it.
fn panel<'a>(curve: &'a Curve, heading: Label, scale: &Scale) -> Tile<'a> {
    let Thermograph { mean, temperature, .. } = &curve.thermograph;
    let Sides { left, right } = curve.stops();
    let plot = Plot::new(from_ref(curve), scale, Detail::Full);
    // The words are centred over the walls, and not over the walls and their axis together.
    let gutter = plot.gutter();
    let centred = |label: Label| Tile::row(vec![Tile::space(gutter, 0.0), label.into()], 0.0);
    let stops = if left == right { format!("both stops {left}") } else { format!("stops {left} and {right}") };
    let mut lines = vec![
        centred(heading),
        centred(Label::aside(format!("mean {}, temperature {}", number_text(mean), number_text(temperature)))),
        plot.into_adaptable_tile(),
        centred(Label::aside(stops)),
    ];
    let komaster = curve.komaster_label().filter(|_| curve.kind.is_none());
    let remarks = [komaster, curve.kind_of_move(), curve.cooled_label(), curve.stop_bounds().map(Label::aside)];
    for remark in remarks.into_iter().flatten() {
        lines.push(centred(remark));
    }
    Tile::stack(lines, 0.0)
}

/// A small labelled thermograph for each game, all on one scale.
pub(super) fn small_multiples(curves: &[Curve]) -> Vec<Tile<'_>> {
    let scale = Scale::new(curves, Number::ZERO, Vec::new(), 52.0);
    curves.iter().map(|curve| small_panel(curve, &scale)).collect()
}

fn small_panel<'a>(curve: &'a Curve, scale: &Scale) -> Tile<'a> {
    let Thermograph { mean, temperature, .. } = &curve.thermograph;
    let heat = if temperature.is_negative() {
        "a number".to_owned()
    } else {
        format!("temperature {}", number_text(temperature))
    };
    let lines = vec![
        Label::elided(&curve.label, 36).into(),
        Plot::new(from_ref(curve), scale, Detail::Small).into_tile(),
        Label::aside(format!("mean {}", number_text(mean))).into(),
        Label::aside(heat).into(),
    ];
    Tile::stack(lines, 0.0)
}

/// The walls alone, for a reader who calls up a game in the prose.
pub(crate) fn thumbnail(curve: &Curve) -> Drawing {
    let curves = from_ref(curve);
    let mut scale = Scale::new(curves, Number::ZERO, Vec::new(), 80.0);
    scale.make_room_for(curves);
    let tile = Plot::new(curves, &scale, Detail::Full).into_tile();
    Drawing::new(format!("Thermograph of {}", curve.full_name()), curve.description(), tile)
}
