//! A Go board as it is to be shown, and its size. `wood` draws the empty board, and `painter` all that lies on it.
//!
//! A *point* of the board is its index among the diagram's spots, which run row by row. Its *cell* is the square around
//! it. The type [`Point`] is something else: a place on the canvas, in pixels.

mod painter;
mod wood;

use painter::Painter;
use wood::Wood;

use super::numbering::Numbering;
use super::reading::Reading;
use crate::figure::label::Label;
use crate::figure::shape::{Frame, Point};
use crate::figure::style::Ink;
use crate::figure::tile::Tile;
use crate::rulesets::go::{Mark, Scene};
use crate::solver::Player;

/// The pixels from one line of the board to the next.
pub(super) const CELL: f64 = 30.0;
const HALF_CELL: f64 = CELL / 2.0;
/// The wood beyond the outermost cells.
const RIM: f64 = 4.0;
/// The room for coordinates.
const COORDINATES_MARGIN: f64 = 20.0;
/// The notes under a board wrap at its width, or at this width if the board is narrower.
const NARROWEST_NOTES: f64 = 240.0;
const GAP_OVER_NOTES: f64 = 3.0;

pub(super) struct Board<'a> {
    /// The diagram, with what is known of its stones and its territory.
    pub(super) scene: &'a Scene,
    pub(super) regions: Vec<ShadedRegion<'a>>,
    /// What the solver found, if its kos and best moves are to be marked.
    pub(super) reading: Option<&'a Reading>,
    /// The moves to show, as numbered stones. A move that cannot have a stone of its own gets a note under the board.
    /// For example, "5 at 1" says that move 5 was played on the same point as move 1.
    pub(super) numbering: Numbering,
}

/// A region, which is shown by paler wood and by its number.
pub(super) struct ShadedRegion<'a> {
    /// `None` if no table refers to it by number.
    pub(super) number: Option<usize>,
    pub(super) points: &'a [usize],
}

impl<'a> Board<'a> {
    /// The board, over any notes about moves that have no stone of their own.
    pub(super) fn into_tile(self) -> Tile<'a> {
        let margin = self.margin();
        let diagram = &self.scene.diagram;
        let width = diagram.width as f64 * CELL + 2.0 * RIM;
        let height = diagram.height() as f64 * CELL + 2.0 * RIM;
        let notes = self.numbering.notes();
        // Coordinates stand at the left and underneath. The margin at the right keeps the board centred.
        let picture = Tile::picture(width + 2.0 * margin, height + margin, move |canvas, (left, top)| {
            let frame = Frame::new((left + margin, top), width, height);
            let wood = Wood { board: &self, diagram, canvas, frame };
            wood.draw();
            Painter { board: &self, diagram, canvas, wood: &wood }.draw();
            if self.has_coordinates() {
                wood.draw_coordinates();
            }
        });
        if notes.is_empty() {
            return picture;
        }
        let notes = Tile::paragraph(Label::new(notes).size(13.5), width.max(NARROWEST_NOTES));
        Tile::stack(vec![picture, notes], GAP_OVER_NOTES)
    }

    /// Where the board's top left point lies, in pixels from the corner of the board's tile.
    pub(super) fn first_centre(&self) -> Point {
        (self.margin() + RIM + HALF_CELL, RIM + HALF_CELL)
    }

    /// The room for coordinates, at each side of the board and under it.
    fn margin(&self) -> f64 {
        if self.has_coordinates() { COORDINATES_MARGIN } else { 0.0 }
    }

    /// Coordinates are shown if the author asked for them, or if the figure's table or a note names a point.
    fn has_coordinates(&self) -> bool {
        let table_names_points = self.reading.is_some_and(|reading| reading.shows_moves || reading.has_ko());
        self.scene.diagram.has_coordinates || table_names_points || self.numbering.needs_coordinates
    }

    /// The player whose territory the point is taken to be, if anyone's.
    fn owner(&self, point: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&owner| self.scene.safe[owner].contains(&point))
    }

    /// The colour of the wood under a point. It is grey where the diagram does not say what stands there.
    fn ground(&self, point: usize) -> Ink {
        if self.scene.diagram.spots[point].mark == Some(Mark::Unknown) {
            Ink::MIST
        } else if self.owner(point).is_some() {
            Ink::SHADED_WOOD
        } else if self.regions.iter().any(|region| region.points.contains(&point)) {
            Ink::PALE_WOOD
        } else {
            Ink::WOOD
        }
    }

    /// Whether a stone is drawn on the point, either from the diagram or for a numbered move.
    fn has_stone(&self, point: usize) -> bool {
        self.scene.diagram.spots[point].stone.is_some() || self.numbering.covers(point)
    }
}
