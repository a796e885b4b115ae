//! Pictures of the boards of every game but Go.
//!
//! Left's pieces and lines are solid and Right's are not, so that colour is never the only way to tell them apart.

mod dominoes;
mod hackenbush;
mod heaps;
mod squares;

use super::label::{Label, elided};
use super::sketch::{LineUp, Sketch};
use super::style::{Ink, Pen};
use crate::rulesets::{Picture, SignedPicture};
use crate::solver::Player;

pub(super) use hackenbush::keys;

/// Room for the width of a line that runs along the edge of a sketch.
const RIM: f64 = 1.5;
/// Between the boards of a sum and its signs, as a multiple of [`Size::unit`].
const TERM_GAP: f64 = 0.3;
/// As a multiple of [`Size::unit`].
const EMPTY_BOARD_SIDE: f64 = 0.7;
/// A board that has only words for a picture is shortened to about this length.
const WORDS_CHARACTERS: usize = 40;

/// A board, or a sum of boards.
#[derive(Clone)]
pub(crate) struct Boards {
    pub(crate) pictures: Vec<SignedPicture>,
    /// The same boards as an author would type them.
    pub(crate) spelling: String,
}

/// How large a board is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Full,
    /// For a table or a tree.
    Small,
    /// For a sentence.
    Inline,
}

impl Size {
    /// The side of one square of a board, in pixels. Other lengths are given as multiples of this *unit*.
    fn unit(self) -> f64 {
        match self {
            Self::Full => 26.0,
            Self::Small => 16.0,
            Self::Inline => 14.0,
        }
    }
}

impl Boards {
    /// All the boards in one row.
    pub(super) fn sketch(&self, size: Size) -> Sketch {
        Sketch::row(&self.terms(size), size.unit() * TERM_GAP, self.line_up())
    }

    /// A heap of counters is drawn standing on the ground. So is `Picture::Edges`, a stick figure from the game
    /// Hackenbush. If every board is of those two kinds, their feet are lined up.
    pub(super) fn line_up(&self) -> LineUp {
        let stands = |term: &SignedPicture| matches!(term.picture, Picture::Edges(_) | Picture::Heaps(_));
        if self.pictures.iter().all(stands) { LineUp::Feet } else { LineUp::Middles }
    }

    /// A sketch of each board, and of each plus or minus sign between them.
    pub(super) fn terms(&self, size: Size) -> Vec<Sketch> {
        let font_size = if size == Size::Full { 18.0 } else { 14.0 };
        let words = |text: &str| Sketch::of_label(&Label::new(text).size(font_size));
        let mut terms = Vec::new();
        for SignedPicture { picture, is_negated } in &self.pictures {
            if *is_negated {
                terms.push(words("−"));
            } else if !terms.is_empty() {
                terms.push(words("+"));
            }
            terms.push(match picture {
                Picture::Grid(grid, look) => squares::sketch(grid, *look, size),
                Picture::Heaps(sizes) => heaps::sketch(sizes, size),
                Picture::Edges(edges) => hackenbush::sketch(edges, size),
                Picture::Words(text) => words(&elided(text, WORDS_CHARACTERS)),
            });
        }
        if terms.is_empty() {
            terms.push(empty_board(size));
        }
        terms
    }
}

/// A dotted square, which stands for a board of which nothing is left.
fn empty_board(size: Size) -> Sketch {
    let near = RIM;
    let far = RIM + size.unit() * EMPTY_BOARD_SIDE;
    let outline = [(near, near), (far, near), (far, far), (near, far), (near, near)];
    Sketch::new(far + RIM, far + RIM, |canvas| canvas.line(&outline, Ink::MUTED, Pen::Dotted))
}

/// The ink of a piece that a player owns, or, for `None`, of one that either may use.
fn ink_of(owner: Option<Player>) -> Ink {
    let green = Ink::GOOD;
    owner.map_or(green, Ink::of)
}
