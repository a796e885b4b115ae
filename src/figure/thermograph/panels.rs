//! A plot of one game together with the words around it, in each of the sizes that figures use.

use std::slice::from_ref;

use super::curve::Curve;
use super::plot::{Detail, Plot};
use super::scale::Scale;
use crate::figure::drawing::Drawing;
use crate::figure::label::{Label, number_text};
use crate::figure::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::ko::KoKind;
use crate::solver::{Number, Sides, Thermograph};

pub(super) const PANEL_GAPS: Gaps = Gaps { across: 26.0, down: 22.0 };

const NAME_SIZE: f64 = 15.0;
const KOMASTER_SIZE: f64 = 13.5;
/// A ko's name wraps at this width.
const KO_NAME_WIDTH: f64 = PAGE_WIDTH - 40.0;
/// Above and below the two plots of a ko.
const KO_GAP: f64 = 2.0;

// A game's name is shortened to about this many characters.
const NAME_CHARACTERS: usize = 80;
const KO_NAME_CHARACTERS: usize = 160;
const SMALL_NAME_CHARACTERS: usize = 36;

// The height of the tallest walls, in pixels.
const SMALL_WALLS_HEIGHT: f64 = 52.0;
const THUMBNAIL_WALLS_HEIGHT: f64 = 80.0;

/// One game's plot under its name.
pub(super) fn game_panel<'a>(curve: &'a Curve, scale: &Scale) -> Tile<'a> {
    panel(curve, Label::elided(&curve.label, NAME_CHARACTERS).size(NAME_SIZE), scale)
}

/// A ko's two plots, one for each komaster, with its name over both. The plots stand side by side if they fit in
/// `width`, and otherwise one above the other.
pub(super) fn ko_panels<'a>(curves: [&'a Curve; 2], kind: KoKind, scale: &Scale, width: f64) -> Tile<'a> {
    let explanation = match kind {
        KoKind::Placid => "a placid ko: the komaster changes neither its mean nor its temperature",
        KoKind::Active => "an active ko: the komaster changes its temperature",
        KoKind::Hyperactive => "a hyperactive ko: the komaster changes its mean",
    };
    let [first, _] = curves;
    let name = Label::elided(&first.label, KO_NAME_CHARACTERS).size(NAME_SIZE);
    let mut panels = Vec::with_capacity(2);
    for curve in curves {
        let heading = curve.komaster_label().unwrap_or_else(Label::blank).size(KOMASTER_SIZE);
        panels.push(panel(curve, heading, scale));
    }
    let lines = vec![
        Tile::paragraph(name, KO_NAME_WIDTH),
        Tile::wrap(panels, width, PANEL_GAPS),
        Label::aside(explanation).italic().into(),
    ];
    Tile::stack(lines, KO_GAP)
}

/// One game's plot, with a heading over it and its stops under it.
fn panel<'a>(curve: &'a Curve, heading: Label, scale: &Scale) -> Tile<'a> {
    let Thermograph { mean, temperature, .. } = &curve.thermograph;
    let Sides { left, right } = curve.stops();
    let plot = Plot::new(from_ref(curve), scale, Detail::Full);
    // The gutter is the room for the tax axis's labels. Words are indented by it, so as to be centred on the walls.
    let gutter = plot.gutter();
    let centred = |label: Label| Tile::row(vec![Tile::space(gutter, 0.0), label.into()], 0.0);
    let stops = if left == right { format!("both stops {left}") } else { format!("stops {left} and {right}") };
    let mut lines = vec![
        centred(heading),
        centred(Label::aside(format!("mean {}, temperature {}", number_text(mean), number_text(temperature)))),
        // A wide plot gets a squeezed copy, for a phone.
        plot.into_adaptable_tile(),
        centred(Label::aside(stops)),
    ];
    // A curve has a `kind` only if its ko has two plots, and `ko_panels` heads each of those with its komaster.
    // A ko with a single plot names its komaster in a remark instead.
    let heading_names_komaster = curve.kind.is_some();
    let komaster = if heading_names_komaster { None } else { curve.komaster_label() };
    // A move is *sente* if the opponent must answer it, and *gote* if not.
    let remarks = [komaster, curve.sente_or_gote_label(), curve.cooled_label(), curve.stop_bounds().map(Label::aside)];
    for remark in remarks.into_iter().flatten() {
        lines.push(centred(remark));
    }
    Tile::stack(lines, 0.0)
}

/// A small labelled thermograph for each game, all on one scale.
pub(in crate::figure) fn small_multiples(curves: &[Curve]) -> Vec<Tile<'_>> {
    let scale = plain_scale(curves, SMALL_WALLS_HEIGHT);
    curves.iter().map(|curve| small_panel(curve, &scale)).collect()
}

/// A tax axis that starts at 0, and has no further levels ruled across it.
fn plain_scale(curves: &[Curve], walls_height: f64) -> Scale {
    let lowest_tax = Number::ZERO;
    let no_levels = Vec::new();
    Scale::new(curves, lowest_tax, no_levels, walls_height)
}

fn small_panel<'a>(curve: &'a Curve, scale: &Scale) -> Tile<'a> {
    let Thermograph { mean, temperature, .. } = &curve.thermograph;
    // Only a number has a negative temperature.
    let temperature_words = if temperature.is_negative() {
        "a number".to_owned()
    } else {
        format!("temperature {}", number_text(temperature))
    };
    let lines = vec![
        Label::elided(&curve.label, SMALL_NAME_CHARACTERS).into(),
        Plot::new(from_ref(curve), scale, Detail::Small).into_tile(),
        Label::aside(format!("mean {}", number_text(mean))).into(),
        Label::aside(temperature_words).into(),
    ];
    Tile::stack(lines, 0.0)
}

/// A plot with no words around it, for the card that opens when a reader points at a game in the prose.
pub(crate) fn thumbnail(curve: &Curve) -> Drawing {
    let curves = from_ref(curve);
    let mut scale = plain_scale(curves, THUMBNAIL_WALLS_HEIGHT);
    // A thumbnail is short, and may have to grow for its tax labels to fit.
    scale.make_room_for(curves);
    let tile = Plot::new(curves, &scale, Detail::Full).into_tile();
    Drawing::new(format!("Thermograph of {}", curve.full_name()), curve.description(), tile)
}
