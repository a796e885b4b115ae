//! A solved game that a reader can play, as JSON for `static/yose-play.js`. The script only looks results up.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::boards::{Boards, Size};
use super::canvas::Canvas;
use super::goban::GoBoard;
use super::label::html_with_subscripts;
use super::svg::shape_svg;
use crate::rulesets::{Look, Picture};

/// A player is 0 for Left and 1 for Right. Every number of points is a whole number of parts.
#[derive(Default, Serialize)]
pub(crate) struct Playable {
    /// How many parts make a point.
    pub(crate) parts: i64,
    pub(crate) ending: Ending,
    pub(crate) first: usize,
    /// Whom the reader plays at first.
    pub(crate) side: usize,
    pub(crate) komaster: Option<usize>,
    pub(crate) regions: Vec<PlayableRegion>,
    /// Each is a region and a kind.
    pub(crate) bans: Vec<[usize; 2]>,
    /// For each turn, by its index, the score of perfect play without the numbers split off its regions.
    pub(crate) scores: Vec<i64>,
    /// Likewise, who gets the last move at a score of 0. It is empty if only the score counts.
    pub(crate) lasts: Vec<usize>,
    pub(crate) lines: Vec<PlayableLine>,
    pub(crate) go: Option<GoBoard>,
    pub(crate) shapes: Shapes,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    /// Play stops once every region is a number, and their sum is the score.
    #[default]
    Score,
    /// It stops there too, and the sum says who would get the last move.
    LastMove,
    /// It goes on until a player has no move, and that player loses.
    NoMove,
}

#[derive(Serialize)]
pub(crate) struct PlayableRegion {
    pub(crate) kinds: usize,
    /// It starts as the first.
    pub(crate) positions: Vec<PlayablePosition>,
}

#[derive(Serialize)]
pub(crate) struct PlayablePosition {
    pub(crate) value: Html,
    pub(crate) kind: usize,
    /// The number that is split off it.
    pub(crate) banked: i64,
    pub(crate) settled: bool,
    pub(crate) moves: [Vec<PlayableMove>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) picture: Option<BoardPicture>,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct PlayableMove {
    /// An index among its region's positions.
    pub(crate) to: usize,
    /// What the move itself scores, in whole points.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gain: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ko: bool,
    /// On a Go board: where the stone goes, and those that it captures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) point: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) captures: Vec<usize>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A line that the figure shows, and that can be stepped through.
#[derive(Serialize)]
pub(crate) struct PlayableLine {
    pub(crate) name: String,
    pub(crate) steps: Vec<LineStep>,
}

/// A pass has no `choice`.
#[derive(Serialize)]
pub(crate) struct LineStep {
    pub(crate) player: usize,
    /// A region, and an index among the player's moves there.
    pub(crate) choice: Option<[usize; 2]>,
    /// In place of a choice, a stone that plays out a region whose worth is settled, as the block after a hane does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stone: Option<usize>,
}

/// A game's label, escaped.
#[derive(Serialize)]
pub(crate) struct Html(String);

impl Html {
    pub(crate) fn of(label: &str) -> Self {
        Self(html_with_subscripts(label))
    }
}

#[derive(Serialize)]
pub(crate) struct BoardPicture {
    spelling: String,
    width: f64,
    height: f64,
    /// Indices in the game's [`Shapes`].
    shapes: Vec<usize>,
}

/// The SVG elements of all a game's boards. Most of a board is as it was before the move, so each is kept once.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Shapes {
    elements: Vec<String>,
    #[serde(skip)]
    indices: FxHashMap<String, usize>,
}

impl Shapes {
    pub(crate) fn picture(&mut self, mut boards: Boards) -> BoardPicture {
        for term in &mut boards.pictures {
            // The squares that are gone are drawn too, so that the rest stay in their places.
            if let Picture::Grid(_, look @ Look::CutOut) = &mut term.picture {
                *look = Look::Squares;
            }
        }
        let sketch = boards.sketch(Size::Full);
        let canvas = Canvas::default();
        sketch.paint(&canvas, (0.0, 0.0));
        let shapes = canvas.into_picture().shapes.iter().map(|shape| self.index(shape_svg(shape))).collect();
        BoardPicture { spelling: boards.spelling, width: sketch.width.ceil(), height: sketch.height.ceil(), shapes }
    }

    fn index(&mut self, element: String) -> usize {
        *self.indices.entry(element).or_insert_with_key(|element| {
            self.elements.push(element.clone());
            self.elements.len() - 1
        })
    }
}

impl Playable {
    /// Safe inside a `script` element.
    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("its maps have no odd keys").replace('<', "\\u003c")
    }
}
