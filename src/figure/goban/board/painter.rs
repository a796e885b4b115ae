//! Draws what lies on a Go board: stones, the author's marks, what the solver found, and the regions' numbers.
//!
//! A *point* of the board is its index among the diagram's spots, and its *cell* is the square around it.
//! The type [`Point`] is instead a place on the canvas. All lengths are in pixels.

use super::wood::Wood;
use super::{Board, CELL, HALF_CELL, ShadedRegion};
use crate::figure::canvas::Canvas;
use crate::figure::goban::marks;
use crate::figure::goban::numbering::NumberedStone;
use crate::figure::goban::reading::Reading;
use crate::figure::label::Label;
use crate::figure::shape::Point;
use crate::figure::style::{Align, Ink};
use crate::rulesets::go::{Diagram, Mark};
use crate::solver::{Player, Sides};

const STONE_RADIUS: f64 = 14.2;
/// A stone that is captured but still shown is drawn small.
const CAPTURED_RADIUS: f64 = 9.5;
/// The dot on a stone that is taken to be alive.
const ALIVE_DOT_RADIUS: f64 = 1.8;
const STAR_POINT_RADIUS: f64 = 3.0;
const CIRCLE_RADIUS: f64 = 7.0;
/// How far a cross extends from its centre.
const CROSS_REACH: f64 = 5.5;

/// How far the dot on a living stone is moved down when a mark takes the stone's centre.
const ALIVE_DOT_DROP: f64 = 9.5;
/// How far the small stone that shows a best move is moved down when its point has a letter or a label.
const BEST_MOVE_DROP: f64 = 10.0;

const LETTER_SIZE: f64 = 16.0;
/// A small letter looks centred when it is raised a little.
const LETTER_RISE: f64 = 1.0;
/// The lines of the board are hidden within this radius of a letter.
const LETTER_CLEARING: f64 = 9.0;

const LABEL_SIZE: f64 = 15.0;
const SMALL_LABEL_SIZE: f64 = 11.0;
const WIDEST_LABEL: f64 = CELL - 4.0;
/// A label that is too wide keeps at most this many characters before its `…`.
const MOST_KEPT_CHARACTERS: usize = 3;
/// The lines of the board are hidden to this distance beyond a label's ends.
const LABEL_PADDING: f64 = 1.0;
/// However short the label is, they are hidden within this radius.
const LEAST_LABEL_CLEARING: f64 = 9.5;

const REGION_NUMBER_SIZE: f64 = 11.0;
/// A region's number stands this far to the left of an empty point, and this far above it.
const REGION_NUMBER_LEFT: f64 = 9.0;
const REGION_NUMBER_RISE: f64 = 8.5;

pub(super) struct Painter<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) diagram: &'a Diagram,
    pub(super) canvas: &'a Canvas,
    /// The empty board, which knows where each point's centre lies on the canvas.
    pub(super) wood: &'a Wood<'a>,
}

/// What would be in the way of a region's number at a point.
/// The derived order makes less clutter smaller, and the earlier fields matter most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Clutter {
    has_stone: bool,
    is_territory: bool,
    has_mark: bool,
}

impl Painter<'_> {
    pub(super) fn draw(&self) {
        for point in 0..self.diagram.spots.len() {
            // A move's numbered stone, which is drawn below, replaces whatever the diagram has at its point.
            if !self.board.numbering.covers(point) {
                self.draw_spot(point);
            }
        }
        if let Some(reading) = self.board.reading {
            self.draw_findings(reading);
        }
        for NumberedStone { turn, point } in &self.board.numbering.stones {
            let centre = self.wood.centre(*point);
            marks::stone(self.canvas, centre, STONE_RADIUS, turn.player);
            marks::move_number(self.canvas, centre, turn.number, marks::ink_on(turn.player));
        }
        for arrow in &self.diagram.arrows {
            marks::arrow(self.canvas, self.wood.centre(arrow.from), self.wood.centre(arrow.to), arrow.has_head);
        }
        for region in &self.board.regions {
            self.draw_region_number(region);
        }
    }

    /// Draws what the diagram has at a point: a stone, a mark, and whether it is territory or alive.
    fn draw_spot(&self, point: usize) {
        let scene = self.board.scene;
        let spot = &self.diagram.spots[point];
        let (x, y) = self.wood.centre(point);
        if let Some(player) = spot.stone {
            let radius = if scene.captured.contains(&point) { CAPTURED_RADIUS } else { STONE_RADIUS };
            marks::stone(self.canvas, (x, y), radius, player);
        }
        let ink = spot.stone.map_or(Ink::SLATE, marks::ink_on);
        // A point shows one mark. The mark of territory replaces a `Mark::Star`, but never a mark of the author's.
        if !self.has_authors_mark(point)
            && let Some(owner) = self.board.owner(point)
        {
            marks::territory(self.canvas, (x, y), owner);
        } else if let Some(mark) = spot.mark {
            self.draw_mark(point, mark, ink);
        }
        if scene.alive.contains(&point) {
            let is_centre_taken = matches!(spot.mark, Some(Mark::Move(_) | Mark::Cross | Mark::Label));
            let dot_y = if is_centre_taken { y + ALIVE_DOT_DROP } else { y };
            self.canvas.dot((x, dot_y), ALIVE_DOT_RADIUS, ink);
        }
    }

    /// Whether a point has any mark but a star, which is only one of the dots that are printed on every Go board.
    fn has_authors_mark(&self, point: usize) -> bool {
        self.diagram.spots[point].mark.is_some_and(|mark| mark != Mark::Star)
    }

    fn draw_mark(&self, point: usize, mark: Mark, ink: Ink) {
        let canvas = self.canvas;
        let centre = self.wood.centre(point);
        match mark {
            Mark::Star => canvas.dot(centre, STAR_POINT_RADIUS, ink),
            Mark::Circle => marks::circle(canvas, centre, CIRCLE_RADIUS, ink),
            Mark::Square => marks::square(canvas, centre, ink),
            Mark::Triangle => marks::triangle(canvas, centre, ink),
            Mark::Cross => canvas.cross(centre, CROSS_REACH, ink),
            Mark::Letter(letter) => self.draw_letter(point, letter, ink),
            Mark::Label => self.draw_label(point, ink),
            Mark::Move(typed_number) => {
                // Moves are typed from 1, and shown from the diagram's first number.
                let number = self.diagram.first_number + typed_number - 1;
                marks::move_number(canvas, centre, number, ink);
            }
            // `Wood` draws these. An unknown point has a grey ground, and a blank one has no lines.
            Mark::Unknown | Mark::Blank => {}
        }
    }

    fn draw_letter(&self, point: usize, letter: char, ink: Ink) {
        let (x, y) = self.wood.centre(point);
        let wood_ink = self.board.ground(point);
        self.canvas.dot((x, y), LETTER_CLEARING, wood_ink);
        let label = Label::new(letter).size(LETTER_SIZE).italic().ink(ink);
        self.canvas.text(&label, (x, y - LETTER_RISE), Align::Middle);
    }

    fn draw_label(&self, point: usize, ink: Ink) {
        let label = label_within_cell(&self.diagram.labels[&point]).ink(ink);
        let centre = self.wood.centre(point);
        if self.diagram.spots[point].stone.is_none() {
            let clearing = (label.width() / 2.0 + LABEL_PADDING).max(LEAST_LABEL_CLEARING);
            let wood_ink = self.board.ground(point);
            self.canvas.dot(centre, clearing, wood_ink);
        }
        self.canvas.text(&label, centre, Align::Middle);
    }

    /// Marks each ko, and each player's best moves if the author asked for them.
    /// The reading is what the solver found, with a row for each region.
    fn draw_findings(&self, reading: &Reading) {
        for row in &reading.rows {
            if let Some(point) = row.ko_point() {
                marks::ko(self.canvas, self.wood.centre(point));
            }
            // Best moves that depend on who is komaster are not agreed, and are left out.
            if reading.shows_moves
                && let Some(best_moves) = row.agreed_best_moves()
            {
                self.draw_best_moves(&best_moves);
            }
        }
    }

    /// Puts a small stone on each player's best point in a region.
    fn draw_best_moves(&self, best_moves: &Sides<Option<usize>>) {
        let is_shared = best_moves.left == best_moves.right;
        for player in Player::BOTH {
            let Some(point) = best_moves[player] else { continue };
            let (x, y) = self.wood.centre(point);
            let has_letter = matches!(self.diagram.spots[point].mark, Some(Mark::Letter(_) | Mark::Label));
            let y = if has_letter { y + BEST_MOVE_DROP } else { y };
            marks::best_move(self.canvas, (x, y), player, is_shared);
        }
    }

    /// Writes a region's number beside the least cluttered of its points.
    fn draw_region_number(&self, region: &ShadedRegion<'_>) {
        let Some(number) = region.number else { return };
        let Some(&point) = region.points.iter().min_by_key(|&&point| self.clutter(point)) else { return };
        let (x, y) = self.wood.centre(point);
        let place = if self.board.has_stone(point) {
            self.inner_corner(point)
        } else {
            (x - REGION_NUMBER_LEFT, y - REGION_NUMBER_RISE)
        };
        let label = Label::new(number).size(REGION_NUMBER_SIZE).bold().ink(Ink::CINNABAR);
        self.canvas.text(&label, place, Align::Middle);
    }

    fn clutter(&self, point: usize) -> Clutter {
        Clutter {
            has_stone: self.board.has_stone(point),
            is_territory: self.board.owner(point).is_some(),
            has_mark: self.has_authors_mark(point),
        }
    }

    /// A corner of the point's cell, in the gap between stones. It is the top left, unless that is on the rim.
    fn inner_corner(&self, point: usize) -> Point {
        let (x, y) = self.wood.centre(point);
        let is_leftmost = point.is_multiple_of(self.diagram.width);
        let is_topmost = point < self.diagram.width;
        let corner_x = if is_leftmost { x + HALF_CELL } else { x - HALF_CELL };
        let corner_y = if is_topmost { y + HALF_CELL } else { y - HALF_CELL };
        (corner_x, corner_y)
    }
}

/// A label that fits in one cell. If the text is too wide it is first set smaller, and then cut short.
fn label_within_cell(text: &str) -> Label {
    let mut label = Label::new(text).size(LABEL_SIZE);
    if label.width() > WIDEST_LABEL {
        label = label.size(SMALL_LABEL_SIZE);
    }
    let mut kept = MOST_KEPT_CHARACTERS;
    while label.width() > WIDEST_LABEL && kept > 0 {
        let start: String = text.chars().take(kept).collect();
        label = label.with_text(start + "…");
        kept -= 1;
    }
    label
}
