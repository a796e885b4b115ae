//! The board itself: wood, lines, stones and marks.

use super::line::Numbering;
use super::marks;
use super::reading::Reading;
use crate::figure::canvas::Canvas;
use crate::figure::label::Label;
use crate::figure::shape::{Frame, Point};
use crate::figure::style::{Align, Ink, Pen};
use crate::figure::tile::Tile;
use crate::rulesets::go::{Diagram, Mark, Scene};
use crate::solver::{Player, Sides};

/// From one line to the next.
pub(super) const CELL: f64 = 30.0;
const HALF: f64 = CELL / 2.0;
const STONE_RADIUS: f64 = 14.2;
/// A prisoner is drawn small, as a stone that is on its way off the board.
const CAPTURED_RADIUS: f64 = 9.5;
/// The wood beyond the outermost cells.
const RIM: f64 = 4.0;
/// The room for coordinates.
const MARGIN: f64 = 20.0;
/// The most characters of a label that fit on a point.
const LONGEST_LABEL: usize = 4;

pub(super) struct Board<'a> {
    pub(super) scene: &'a Scene,
    pub(super) patches: Vec<Patch<'a>>,
    pub(super) reading: Option<&'a Reading>,
    pub(super) numbering: Numbering,
}

/// A region, as it is shown.
pub(super) struct Patch<'a> {
    /// `None` if no table refers to it by number.
    pub(super) number: Option<usize>,
    pub(super) points: &'a [usize],
}

impl<'a> Board<'a> {
    pub(super) fn into_tile(self) -> Tile<'a> {
        let margin = if self.has_coordinates() { MARGIN } else { 0.0 };
        let diagram = &self.scene.diagram;
        let width = diagram.width as f64 * CELL + 2.0 * RIM;
        let height = diagram.height() as f64 * CELL + 2.0 * RIM;
        let notes = self.numbering.notes();
        let picture = Tile::picture(width + 2.0 * margin, height + margin, move |canvas, (left, top)| {
            let wood = Frame::new((left + margin, top), width, height);
            Painter { board: &self, diagram, canvas, wood }.draw();
        });
        if notes.is_empty() {
            return picture;
        }
        Tile::stack(vec![picture, Tile::paragraph(Label::new(notes).size(13.5), width.max(240.0))], 3.0)
    }

    /// The centre of its first point, from its tile's corner.
    pub(super) fn first_centre(&self) -> Point {
        let margin = if self.has_coordinates() { MARGIN } else { 0.0 };
        (margin + RIM + HALF, RIM + HALF)
    }

    fn has_coordinates(&self) -> bool {
        let names_points = self.reading.is_some_and(|reading| reading.shows_moves || reading.has_ko());
        self.scene.diagram.has_coordinates || names_points || self.numbering.needs_coordinates
    }

    fn owner(&self, point: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&owner| self.scene.safe[owner].contains(&point))
    }

    /// The colour of the wood under a point.
    fn ground(&self, point: usize) -> Ink {
        if self.scene.diagram.spots[point].mark == Some(Mark::Unknown) {
            Ink::MIST
        } else if self.owner(point).is_some() {
            Ink::SHADED_WOOD
        } else if self.patches.iter().any(|patch| patch.points.contains(&point)) {
            Ink::PALE_WOOD
        } else {
            Ink::WOOD
        }
    }

    fn has_stone(&self, point: usize) -> bool {
        self.scene.diagram.spots[point].stone.is_some() || self.numbering.covers(point)
    }
}

/// A board that has its place on a canvas.
struct Painter<'a> {
    board: &'a Board<'a>,
    diagram: &'a Diagram,
    canvas: &'a Canvas,
    wood: Frame,
}

impl Painter<'_> {
    fn draw(&self) {
        self.draw_wood();
        self.draw_lines();
        for point in 0..self.diagram.spots.len() {
            if !self.board.numbering.covers(point) {
                self.draw_spot(point);
            }
        }
        if let Some(reading) = self.board.reading {
            self.draw_findings(reading);
        }
        for &(turn, point) in &self.board.numbering.stones {
            marks::stone(self.canvas, self.centre(point), STONE_RADIUS, turn.player);
            marks::move_number(self.canvas, self.centre(point), turn.number, marks::ink_on(turn.player));
        }
        for arrow in &self.diagram.arrows {
            marks::arrow(self.canvas, self.centre(arrow.from), self.centre(arrow.to), arrow.has_head);
        }
        for patch in &self.board.patches {
            self.number_patch(patch);
        }
        if self.board.has_coordinates() {
            self.draw_coordinates();
        }
    }

    fn centre(&self, point: usize) -> Point {
        let column = point % self.diagram.width;
        let row = point / self.diagram.width;
        (self.wood.left + RIM + HALF + column as f64 * CELL, self.wood.top + RIM + HALF + row as f64 * CELL)
    }

    fn draw_wood(&self) {
        let Frame { left, right, top, bottom } = self.wood;
        self.canvas.rectangle((left, top), (right, bottom), Ink::WOOD);
        for row in self.rows() {
            for run in row.chunk_by(|&point, &next| self.board.ground(point) == self.board.ground(next)) {
                let ground = self.board.ground(run[0]);
                let (left, y) = self.centre(run[0]);
                let (right, _) = self.centre(run[run.len() - 1]);
                // A little over the cells, so that no seam shows between two rows.
                let reach = HALF + 0.3;
                if ground != Ink::WOOD {
                    self.canvas.rectangle((left - reach, y - reach), (right + reach, y + reach), ground);
                }
            }
        }
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        let width = self.diagram.width;
        (0..self.diagram.height()).map(|row| (row * width..(row + 1) * width).collect()).collect()
    }

    fn draw_lines(&self) {
        let Diagram { width, edges, .. } = *self.diagram;
        let height = self.diagram.height();
        for (row, points) in self.rows().iter().enumerate() {
            let is_edge = (edges.top && row == 0) || (edges.bottom && row + 1 == height);
            self.draw_line(points, (1.0, 0.0), [edges.left, edges.right], is_edge);
        }
        for column in 0..width {
            let points: Vec<usize> = (column..width * height).step_by(width).collect();
            let is_edge = (edges.left && column == 0) || (edges.right && column + 1 == width);
            self.draw_line(&points, (0.0, 1.0), [edges.top, edges.bottom], is_edge);
        }
    }

    /// It stops at an edge of the board, runs off the wood where there is none, and is broken by each gap.
    fn draw_line(&self, points: &[usize], (dx, dy): Point, [stops_first, stops_last]: [bool; 2], is_edge: bool) {
        let overrun = |end: usize, outermost: usize, stops: bool| match (end == outermost, stops) {
            (false, _) => HALF,
            // Half a pixel fills the corner between two bold lines.
            (true, true) => 0.5,
            (true, false) => HALF + RIM,
        };
        for stretch in points.split(|&point| self.diagram.spots[point].mark == Some(Mark::Blank)) {
            let (Some(&first), Some(&last)) = (stretch.first(), stretch.last()) else { continue };
            let before = overrun(first, points[0], stops_first);
            let after = overrun(last, points[points.len() - 1], stops_last);
            let (from, to) = (self.centre(first), self.centre(last));
            let ends = [(from.0 - before * dx, from.1 - before * dy), (to.0 + after * dx, to.1 + after * dy)];
            self.canvas.line(&ends, Ink::SLATE, if is_edge { Pen::Bold } else { Pen::Light });
        }
    }

    fn draw_spot(&self, point: usize) {
        let scene = self.board.scene;
        let spot = &self.diagram.spots[point];
        let (x, y) = self.centre(point);
        if let Some(player) = spot.stone {
            let radius = if scene.captured.contains(&point) { CAPTURED_RADIUS } else { STONE_RADIUS };
            marks::stone(self.canvas, (x, y), radius, player);
        }
        let ink = spot.stone.map_or(Ink::SLATE, marks::ink_on);
        match (spot.mark, self.board.owner(point)) {
            (None | Some(Mark::Star), Some(owner)) => marks::owner(self.canvas, (x, y), owner),
            (Some(mark), _) => self.draw_mark(point, mark, ink),
            (None, None) => {}
        }
        if scene.alive.contains(&point) {
            let is_centre_taken = matches!(spot.mark, Some(Mark::Move(_) | Mark::Cross | Mark::Label));
            self.canvas.dot((x, if is_centre_taken { y + 9.5 } else { y }), 1.8, ink);
        }
    }

    fn draw_mark(&self, point: usize, mark: Mark, ink: Ink) {
        let canvas = self.canvas;
        let (x, y) = self.centre(point);
        match mark {
            Mark::Star => canvas.dot((x, y), 3.0, ink),
            Mark::Circle => marks::circle(canvas, (x, y), 7.0, ink),
            Mark::Square => marks::square(canvas, (x, y), ink),
            Mark::Triangle => marks::triangle(canvas, (x, y), ink),
            Mark::Cross => canvas.cross((x, y), 5.5, ink),
            Mark::Letter(letter) => {
                canvas.dot((x, y), 9.0, self.board.ground(point));
                canvas.text(&Label::new(letter).size(16.0).italic().ink(ink), (x, y - 1.0), Align::Middle);
            }
            Mark::Label => self.draw_label(point, ink),
            Mark::Move(written) => marks::move_number(canvas, (x, y), self.diagram.first_number + written - 1, ink),
            Mark::Unknown | Mark::Blank => {}
        }
    }

    /// Cut short if it would spill out of its cell.
    fn draw_label(&self, point: usize, ink: Ink) {
        let text = &self.diagram.labels[&point];
        let mut label = Label::new(text).size(15.0).ink(ink);
        let room = CELL - 4.0;
        if label.width() > room {
            label = label.size(11.0);
        }
        for kept in (1..LONGEST_LABEL).rev() {
            if label.width() > room {
                label = label.with_text(text.chars().take(kept).chain(['…']).collect::<String>());
            }
        }
        if self.diagram.spots[point].stone.is_none() {
            self.canvas.dot(self.centre(point), (label.width() / 2.0 + 1.0).max(9.5), self.board.ground(point));
        }
        self.canvas.text(&label, self.centre(point), Align::Middle);
    }

    /// Each ko, and each side's best moves if they are asked for.
    fn draw_findings(&self, reading: &Reading) {
        for row in &reading.rows {
            if let Some(point) = row.ko.and_then(|ko| ko.point) {
                marks::ko(self.canvas, self.centre(point));
            }
            // Where the komasters' best moves differ, only the table gives them.
            let best_moves = Sides::each(|komaster| row.counts.under(komaster).map(|count| count.best_moves));
            let is_shown = reading.shows_moves && best_moves.left == best_moves.right;
            if is_shown && let Some(agreed) = best_moves.left {
                self.draw_best_moves(&agreed);
            }
        }
    }

    fn draw_best_moves(&self, best_moves: &Sides<Option<usize>>) {
        for player in Player::BOTH {
            let Some(point) = best_moves[player] else { continue };
            let (x, y) = self.centre(point);
            let has_letter = matches!(self.diagram.spots[point].mark, Some(Mark::Letter(_) | Mark::Label));
            let y = if has_letter { y + 10.0 } else { y };
            marks::best_move(self.canvas, (x, y), player, best_moves.left == best_moves.right);
        }
    }

    /// Beside a point with no stone, best a contested one with no mark. Failing that, in a gap between stones.
    fn number_patch(&self, patch: &Patch<'_>) {
        let Some(number) = patch.number else { return };
        let clutter = |&point: &usize| {
            let has_mark = self.diagram.spots[point].mark.is_some_and(|mark| mark != Mark::Star);
            (self.board.has_stone(point), self.board.owner(point).is_some(), has_mark)
        };
        let Some(point) = patch.points.iter().copied().min_by_key(clutter) else { return };
        let (x, y) = self.centre(point);
        let centre = if self.board.has_stone(point) { self.gap_beside(point) } else { (x - 9.0, y - 8.5) };
        self.canvas.text(&Label::new(number).size(11.0).bold().ink(Ink::CINNABAR), centre, Align::Middle);
    }

    /// A corner of its cell that lies between lines, and not on the rim.
    fn gap_beside(&self, point: usize) -> Point {
        let (x, y) = self.centre(point);
        let is_leftmost = point.is_multiple_of(self.diagram.width);
        let is_topmost = point < self.diagram.width;
        (if is_leftmost { x + HALF } else { x - HALF }, if is_topmost { y + HALF } else { y - HALF })
    }

    /// Letters under the board, and numbers at its left.
    fn draw_coordinates(&self) {
        let diagram = self.diagram;
        for point in 0..diagram.width {
            let (letter, _) = diagram.coordinates(point);
            let (x, _) = self.centre(point);
            self.canvas.text(&Label::aside(letter).size(11.5), (x, self.wood.bottom + 11.0), Align::Middle);
        }
        for point in (0..diagram.spots.len()).step_by(diagram.width) {
            let (_, number) = diagram.coordinates(point);
            let (_, y) = self.centre(point);
            self.canvas.text(&Label::aside(number).size(11.5), (self.wood.left - 5.0, y), Align::End);
        }
    }
}
