//! A figure of thermographs, side by side or in one plot. Tax runs upward, and larger values lie to the left.
//!
//! A `Curve` is one game's thermograph with all that is drawn on it. A ko that is drawn once for each komaster has two
//! curves, one after the other. Both have a `kind`, which says whether the two differ in mean, in temperature or only
//! in their walls. No other curve has a `kind`.

mod axes;
mod curve;
mod panels;
mod plot;
mod readout;
mod scale;

use std::slice::from_ref;

pub(crate) use curve::Curve;
pub(super) use panels::small_multiples;
pub(crate) use panels::thumbnail;
use panels::{PANEL_GAPS, game_panel, ko_panels};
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
use crate::solver::{Floor, Number, Player};

/// The heights in pixels that are tried for the walls of plots side by side, tallest first.
const WALLS_HEIGHTS: [f64; 4] = [160.0, 135.0, 115.0, 95.0];
/// The height of the walls when the plots need several rows.
const WRAPPED_WALLS_HEIGHT: f64 = 115.0;
const OVERLAID_WALLS_HEIGHT: f64 = 180.0;

/// In the table under overlaid plots, a game's name is shortened to about this length.
const NAME_CHARACTERS: usize = 44;
const GAP_OVER_TABLE: f64 = 8.0;

/// The legend wraps at the width of the plots, or at this width if they are narrower.
const LEGEND_WIDTH: f64 = 420.0;
const LEGEND_GAPS: Gaps = Gaps { across: 22.0, down: 0.0 };
const GAP_OVER_LEGEND: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Each game has a plot of its own.
    Beside,
    /// All the games share one plot.
    Overlay,
}

#[derive(Clone)]
pub(crate) struct Thermographs {
    pub(crate) curves: Vec<Curve>,
    pub(crate) layout: Layout,
    /// The lowest tax that is shown.
    pub(crate) floor: Floor,
    /// The temperature of the rest of the board, which is marked by a line. It is at or above the floor.
    pub(crate) ambient: Option<Number>,
    /// The tax by which the games are cooled, which is marked by a line. To *cool* a game is to tax its moves.
    pub(crate) cooled: Option<Number>,
}

impl Thermographs {
    pub(crate) fn overlaid(curves: Vec<Curve>) -> Self {
        Self { curves, layout: Layout::Overlay, floor: Floor::Zero, ambient: None, cooled: None }
    }

    pub(crate) fn draw(&self) -> Drawing {
        let plots = if self.is_overlay() { self.overlay() } else { self.beside() };
        let legend = Tile::wrap(self.keys(), plots.width.max(LEGEND_WIDTH), LEGEND_GAPS);
        let whole = Tile::stack(vec![plots, legend], GAP_OVER_LEGEND);
        let mut drawing = Drawing::new(self.title(), self.description(), whole);
        // The readout is the data from which a page shows the values under the pointer.
        // It uses only the scale's range of taxes, so any of the heights will do.
        let scale = self.scale(WALLS_HEIGHTS[0]);
        drawing.readout = Some(readout(&self.curves, &scale, &drawing.body.axes()));
        drawing
    }

    fn title(&self) -> String {
        match &self.curves[..] {
            [only] => format!("Thermograph of {}", only.full_name()),
            // These are the two curves of one ko.
            [first, second] if first.kind.is_some() && first.label == second.label => {
                format!("Thermographs of {} under each komaster", first.label)
            }
            curves => format!("Thermographs of {} games", curves.len()),
        }
    }

    /// Whether several games share one plot. A game alone is drawn the same in either layout.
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

    /// The entries of the legend: one for each kind of line or shading that the plots have.
    fn keys(&self) -> Vec<Tile<'static>> {
        let mut keys = Vec::new();
        for side in Player::BOTH {
            let ink = if self.is_overlay() { Ink::TEXT } else { Ink::of(side) };
            keys.push(line_key(ink, Pen::of(side), &format!("{} wall", side.name())));
        }
        // A ko's two walls may coincide even below the temperature. A range of taxes where they do is a *cave*.
        if !self.is_overlay() && self.curves.iter().any(Curve::has_cave) {
            keys.push(line_key(Ink::TEXT, Pen::Bold, "both walls, as one mast"));
        }
        let has_scaffolds =
            self.curves.iter().any(|curve| curve.scaffolds.left.is_some() || curve.scaffolds.right.is_some());
        if has_scaffolds {
            keys.push(line_key(Ink::MUTED, Pen::Light, "scaffolds"));
        }
        for side in Player::BOTH {
            // Above the temperature, a player's scaffold may still coincide with the mast. Moving is then just as good
            // as not moving, and a stripe on the mast marks those taxes.
            let has_stripe_on_mast = self.curves.iter().any(|curve| curve.on_mast[side].is_some());
            if has_stripe_on_mast && !self.is_overlay() {
                keys.push(line_key(Ink::of(side), Pen::Heavy, &format!("{} moves at no loss", side.name())));
            }
            // The walls of G + H have bounds that follow from the walls of G and of H. A shaded band shows them.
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

    /// The line at the ambient temperature, if there is one.
    fn ambient_level(&self) -> Option<Level> {
        Some(Level { tax: self.ambient.clone()?, ink: Ink::NOTICE, pen: Pen::DashDot })
    }

    /// The line at the tax by which the games are cooled, if there is one.
    fn cooled_level(&self) -> Option<Level> {
        Some(Level { tax: self.cooled.clone()?, ink: Ink::GOOD, pen: Pen::LightDashed })
    }

    /// The scale that all the plots share, on which the tallest walls are this many pixels high.
    fn scale(&self, walls_height: f64) -> Scale {
        let levels = [self.ambient_level(), self.cooled_level()].into_iter().flatten().collect();
        Scale::new(&self.curves, self.floor.tax(), levels, walls_height)
    }

    /// A plot for each game, as tall as still lets them all share one row. If no height does, they wrap.
    fn beside(&self) -> Tile<'_> {
        for height in WALLS_HEIGHTS {
            let never_wrapping = f64::INFINITY;
            let panels = self.panels(height, never_wrapping);
            if row_width(&panels, PANEL_GAPS.across) <= PAGE_WIDTH {
                return Tile::wrap(panels, PAGE_WIDTH, PANEL_GAPS);
            }
        }
        Tile::wrap(self.panels(WRAPPED_WALLS_HEIGHT, PAGE_WIDTH), PAGE_WIDTH, PANEL_GAPS)
    }

    /// A panel for each game. A ko that is drawn for each komaster has two plots in its panel, which wrap at `width`.
    fn panels(&self, walls_height: f64, width: f64) -> Vec<Tile<'_>> {
        let mut scale = self.scale(walls_height);
        // The plots share the scale, so it must be tall enough for the tax labels of each one.
        for curve in &self.curves {
            scale.make_room_for(from_ref(curve));
        }
        let mut panels = Vec::new();
        let mut curves = self.curves.iter();
        while let Some(curve) = curves.next() {
            // The first of a ko's two curves takes the second into its panel.
            if let Some(kind) = curve.kind
                && let Some(under_other_komaster) = curves.next()
            {
                panels.push(ko_panels([curve, under_other_komaster], kind, &scale, width));
            } else {
                panels.push(game_panel(curve, &scale));
            }
        }
        panels
    }

    /// One plot of all the games, over a table of their numbers.
    fn overlay(&self) -> Tile<'_> {
        let mut scale = self.scale(OVERLAID_WALLS_HEIGHT);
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
            // A move is *sente* if it must be answered, and *gote* if it need not be.
            let remark = curve.cooled_label().or(curve.sente_or_gote_label()).or(curve.komaster_label());
            table.row(vec![
                series_letter(index),
                Label::elided(&curve.label, NAME_CHARACTERS).ink(Ink::series(index)),
                Label::number(&curve.thermograph.mean),
                Label::number(&curve.thermograph.temperature),
                Label::new(stops.left),
                Label::new(stops.right),
                remark.unwrap_or_else(Label::blank),
            ]);
        }
        let plot = Plot::new(&self.curves, &scale, Detail::Full).into_adaptable_tile();
        Tile::stack(vec![plot, table.into()], GAP_OVER_TABLE)
    }
}
