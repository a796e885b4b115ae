//! Parts of a figure that know their size, and ways to put them together without overlap.

use super::canvas::Canvas;
use super::drawing::Point;
use super::label::Label;
use super::style::{Align, Ink, Pen};

type Painter<'a> = Box<dyn Fn(&Canvas, Point) + 'a>;

pub(super) struct Tile<'a> {
    pub(super) width: f64,
    pub(super) height: f64,
    painter: Painter<'a>,
}

impl From<Label> for Tile<'_> {
    fn from(label: Label) -> Self {
        Self::new(label.width(), label.height(), move |canvas, (x, y)| {
            canvas.text(&label, (x + label.width() / 2.0, y + label.height() / 2.0), Align::Middle);
        })
    }
}

impl<'a> Tile<'a> {
    /// The painter is given the tile's top left corner.
    pub(super) fn new(width: f64, height: f64, painter: impl Fn(&Canvas, Point) + 'a) -> Self {
        Self { width, height, painter: Box::new(painter) }
    }

    pub(super) fn draw(&self, canvas: &Canvas, corner: Point) {
        (self.painter)(canvas, corner);
    }

    pub(super) fn space(width: f64, height: f64) -> Self {
        Self::new(width, height, |_, _| {})
    }

    /// A sample of a line and what it means.
    pub(super) fn key(ink: Ink, pen: Pen, meaning: &str) -> Self {
        let sample = Self::new(24.0, 18.0, move |canvas, (x, y)| {
            canvas.line(&[(x, y + 9.5), (x + 23.2, y + 9.5)], ink, pen);
        });
        Self::row(vec![sample, Label::aside(meaning).into()], 6.0)
    }

    /// A patch of colour and what it means.
    pub(super) fn swatch(ink: Ink, meaning: &str) -> Self {
        let sample =
            Self::new(12.0, 18.0, move |canvas, (x, y)| canvas.rectangle((x, y + 3.5), (x + 12.0, y + 15.5), ink));
        Self::row(vec![sample, Label::aside(meaning).into()], 6.0)
    }

    /// Under a heading.
    pub(super) fn headed(self, heading: &str) -> Self {
        Self::stack(vec![Label::new(heading).size(13.5).bold().into(), self], 1.0)
    }

    /// Centred in a tile of at least this width.
    pub(super) fn widened(self, width: f64) -> Self {
        Self::stack(vec![self, Self::space(width, 0.0)], 0.0)
    }

    /// On a tinted ground.
    pub(super) fn boxed(self, padding: f64) -> Self {
        let (width, height) = (self.width + 2.0 * padding, self.height + 2.0 * padding);
        Self::new(width, height, move |canvas, (x, y)| {
            canvas.rectangle((x, y), (x + width, y + height), Ink::SHADE);
            self.draw(canvas, (x + padding, y + padding));
        })
    }

    /// Each under the last, centred.
    pub(super) fn stack(tiles: Vec<Self>, gap: f64) -> Self {
        let width = widest(&tiles);
        Self::new(width, extent(tiles.iter().map(|tile| tile.height), gap), move |canvas, (x, mut y)| {
            for tile in &tiles {
                tile.draw(canvas, (x + (width - tile.width) / 2.0, y));
                y += tile.height + gap;
            }
        })
    }

    /// Side by side, with their tops level.
    pub(super) fn row(tiles: Vec<Self>, gap: f64) -> Self {
        let height = tiles.iter().map(|tile| tile.height).fold(0.0, f64::max);
        Self::new(extent(tiles.iter().map(|tile| tile.width), gap), height, move |canvas, (mut x, y)| {
            for tile in &tiles {
                tile.draw(canvas, (x, y));
                x += tile.width + gap;
            }
        })
    }

    /// In as few rows as fit the width, of lengths as even as they can be.
    pub(super) fn wrap(tiles: Vec<Self>, width: f64, (across, down): Point) -> Self {
        let lengths = |most: usize| {
            let mut rows: Vec<(usize, f64)> = Vec::new();
            for tile in &tiles {
                match rows.last_mut() {
                    Some((count, used)) if *count < most && *used + across + tile.width <= width => {
                        (*count, *used) = (*count + 1, *used + across + tile.width);
                    }
                    _ => rows.push((1, tile.width)),
                }
            }
            rows
        };
        let greedy = lengths(usize::MAX);
        let even = lengths(tiles.len().div_ceil(greedy.len().max(1)));
        let chosen = if even.len() == greedy.len() { even } else { greedy };
        let mut tiles = tiles.into_iter();
        let rows = chosen.into_iter().map(|(count, _)| Self::row(tiles.by_ref().take(count).collect(), across));
        Self::stack(rows.collect(), down)
    }

    /// Words set in centred lines, which never break at a no-break space. `style` makes a label of each line.
    pub(super) fn paragraph(text: &str, width: f64, style: impl Fn(String) -> Label) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if style(format!("{line} {word}")).width() <= width => *line = format!("{line} {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        Self::stack(lines.into_iter().map(|line| style(line.replace('\u{a0}', " ")).into()).collect(), 0.0)
    }
}

pub(super) fn widest(tiles: &[Tile<'_>]) -> f64 {
    tiles.iter().map(|tile| tile.width).fold(0.0, f64::max)
}

/// Some lengths end to end, with a gap between each two.
pub(super) fn extent(lengths: impl Iterator<Item = f64>, gap: f64) -> f64 {
    (lengths.map(|length| length + gap).sum::<f64>() - gap).max(0.0)
}
