//! A solved game that a reader can play, as JSON for `static/yose-play.js`. The script only looks results up.
//!
//! A player is written as 0 for Left and 1 for Right. Scores are positive when they favour Left.
//!
//! Positions of a region that differ only by a number play alike. So each position is split into a number, which is
//! *banked*, and the rest, which is its *kind*. A *turn* is a state of the whole game: the kind of each region, who is
//! to move, any ban on retaking a ko, and the passes so far. `endgame/outlook.rs` gives each turn an index.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::boards::{Boards, Size};
use super::goban::GoBoard;
use super::label::html_with_subscripts;
use super::svg::shape_svg;
use crate::rulesets::{Look, Picture};

/// Everything that the script needs for one game.
#[derive(Default, Serialize)]
pub(crate) struct Playable {
    /// Scores are multiplied by this to make them all whole numbers. If it is 4, a score of 3/4 is written as 3.
    pub(crate) parts: i64,
    pub(crate) ending: Ending,
    /// Who moves first.
    pub(crate) first: usize,
    /// Whose side the reader is on, until they change it.
    pub(crate) side: usize,
    pub(crate) komaster: Option<usize>,
    pub(crate) regions: Vec<PlayableRegion>,
    /// Each ko ban that can arise, as `[region, kind]`: the region may not be moved back to that kind.
    pub(crate) bans: Vec<[usize; 2]>,
    /// For each turn, the score of perfect play, without the banked numbers.
    pub(crate) scores: Vec<i64>,
    /// For each turn, who gets the last move if the score comes to 0. It is empty if only the score counts.
    pub(crate) lasts: Vec<usize>,
    pub(crate) lines: Vec<PlayableLine>,
    /// The Go board, if the regions come from a diagram.
    pub(crate) go: Option<GoBoard>,
    pub(crate) shapes: Shapes,
}

/// When the game ends, and who has then won.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    /// Play stops once every region is a number, and their sum is the score.
    #[default]
    Score,
    /// Play stops at the same point, but the winner is whoever would get the last move if it went on.
    LastMove,
    /// Play goes on until a player has no move, and that player loses.
    NoMove,
}

#[derive(Serialize)]
pub(crate) struct PlayableRegion {
    /// How many kinds its positions have among them.
    pub(crate) kinds: usize,
    /// Every position that it can reach. It starts in the first.
    pub(crate) positions: Vec<PlayablePosition>,
}

#[derive(Serialize)]
pub(crate) struct PlayablePosition {
    pub(crate) value: Html,
    pub(crate) kind: usize,
    /// The number that is split off it, multiplied by `parts`.
    pub(crate) banked: i64,
    /// Whether it is a number.
    pub(crate) settled: bool,
    /// Left's moves, and then Right's.
    pub(crate) moves: [Vec<PlayableMove>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) picture: Option<BoardPicture>,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct PlayableMove {
    /// The position that it leads to, as an index among those of its region.
    pub(crate) to: usize,
    /// What the move itself adds to the score. It is already whole, and is not multiplied by `parts`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gain: i16,
    /// Whether it is a ko capture.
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

/// A line of play that the figure shows, and that the reader can step through.
#[derive(Serialize)]
pub(crate) struct PlayableLine {
    pub(crate) name: String,
    pub(crate) steps: Vec<LineStep>,
}

/// One move of such a line. A pass has neither a `choice` nor a `stone`.
#[derive(Serialize)]
pub(crate) struct LineStep {
    pub(crate) player: usize,
    /// The move, as `[region, index among the player's moves there]`.
    pub(crate) choice: Option<[usize; 2]>,
    /// In place of a choice: a Go stone that only finishes off a settled region, and so changes no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stone: Option<usize>,
}

/// A game's label as HTML.
#[derive(Serialize)]
pub(crate) struct Html(String);

impl Html {
    pub(crate) fn of(label: &str) -> Self {
        Self(html_with_subscripts(label))
    }
}

#[derive(Serialize)]
pub(crate) struct BoardPicture {
    /// The board as an author would type it.
    spelling: String,
    width: f64,
    height: f64,
    /// Its SVG elements, as indices in the game's [`Shapes`].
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
    /// Draws the boards, and keeps any of their elements that are new.
    pub(crate) fn picture(&mut self, mut boards: Boards) -> BoardPicture {
        for board in &mut boards.pictures {
            // A cut-out board shows only its free squares, so it would shrink in play. Drawn whole, it keeps its shape.
            if let Picture::Grid(_, look) = &mut board.picture
                && *look == Look::CutOut
            {
                *look = Look::Squares;
            }
        }
        let sketch = boards.sketch(Size::Full);
        let shapes = sketch.shapes().iter().map(|shape| self.index(shape_svg(shape))).collect();
        BoardPicture { spelling: boards.spelling, width: sketch.width.ceil(), height: sketch.height.ceil(), shapes }
    }

    /// The index of an element, which is added if it is new.
    fn index(&mut self, element: String) -> usize {
        if let Some(&index) = self.indices.get(&element) {
            return index;
        }
        let index = self.elements.len();
        self.elements.push(element.clone());
        self.indices.insert(element, index);
        index
    }
}

impl Playable {
    /// The game as JSON. It has no `<`, and so is safe inside a `script` element.
    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("it holds nothing that JSON cannot").replace('<', "\\u003c")
    }
}
