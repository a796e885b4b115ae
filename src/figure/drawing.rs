//! A finished figure, as data that any format can be written from.

use super::canvas::Canvas;
use super::part::Part;
use super::shape::Shape;
use super::tile::Tile;

/// The blank border around a figure, in pixels.
const MARGIN: f64 = 12.0;

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(super) title: String,
    /// What the figure says, with its numbers, for a reader who cannot see it.
    pub(super) description: String,
    pub(super) width: f64,
    pub(super) height: f64,
    /// All that lies inside the margin.
    pub(super) body: Part,
    /// JSON with the exact walls of a thermograph, for the script that shows the values under the pointer.
    pub(crate) readout: Option<String>,
    /// JSON for each game that a reader can play on the page.
    pub(super) games: Vec<String>,
}

impl Drawing {
    /// Places the tile, which is the whole figure with its size known, inside the usual margin.
    pub(super) fn new(title: String, description: String, tile: Tile<'_>) -> Self {
        Self::with_margin(title, description, tile, MARGIN)
    }

    pub(super) fn with_margin(title: String, description: String, tile: Tile<'_>, margin: f64) -> Self {
        let body = tile.place((margin, margin));
        let width = (body.width + 2.0 * margin).ceil();
        let height = (body.height + 2.0 * margin).ceil();
        Self { title, description, width, height, body, readout: None, games: Vec::new() }
    }

    /// The whole figure as one picture, in the order of painting.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        let canvas = Canvas::default();
        self.body.paint(&canvas);
        canvas.into_picture().shapes
    }

    /// Frees its spare memory, which matters when it is kept until the whole site is written.
    pub(crate) fn compacted(mut self) -> Self {
        self.body.compact();
        self
    }

    /// Lets the reader play a game on the page. `Playable::json` writes a game in this form.
    pub(crate) fn add_game(&mut self, json: String) {
        self.games.push(json);
    }

    pub(crate) fn is_interactive(&self) -> bool {
        !self.games.is_empty()
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }
}
