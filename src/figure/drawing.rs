//! A finished figure, as shapes that any format can be written from.

use super::canvas::Canvas;
use super::label::Label;
use super::style::{Align, Ink, Pen};
use super::tile::Tile;

const MARGIN: f64 = 12.0;

/// In pixels, with y downward.
pub(super) type Point = (f64, f64);

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line { points: Vec<Point>, ink: Ink, pen: Pen },
    Polygon { points: Vec<Point>, ink: Ink },
    Dot { centre: Point, radius: f64, ink: Ink },
    Text { label: Label, baseline: Point, align: Align },
}

impl Shape {
    pub(super) fn ink(&self) -> Ink {
        match self {
            Self::Line { ink, .. } | Self::Polygon { ink, .. } | Self::Dot { ink, .. } => *ink,
            Self::Text { label, .. } => label.ink,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(super) title: String,
    /// The text alternative, with the figure's numbers.
    pub(super) description: String,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
    pub(super) frames: Vec<Frame>,
    /// For a reader's script: JSON with the exact walls of a thermograph.
    pub(crate) readout: Option<String>,
}

/// Where a plot's axes lie, in pixels: left, right, floor and ceiling.
pub(super) type Frame = [f64; 4];

impl Drawing {
    pub(super) fn new(title: String, description: String, tile: &Tile<'_>) -> Self {
        let canvas = Canvas::new();
        tile.draw(&canvas, (MARGIN, MARGIN));
        let [width, height] = [tile.width, tile.height].map(|length| (length + 2.0 * MARGIN).ceil());
        Self {
            title,
            description,
            width,
            height,
            frames: canvas.frames.take(),
            shapes: canvas.into_shapes(),
            readout: None,
        }
    }

    /// For one that is kept until the site is written.
    pub(crate) fn compacted(mut self) -> Self {
        self.shapes.shrink_to_fit();
        self
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// In CSS pixels, at its natural size.
    pub(crate) fn width(&self) -> f64 {
        self.width
    }
}
