//! The board itself: wood, lines, stones and marks.

use super::{Goban, Reading, RegionRow};
use crate::figure::canvas::Canvas;
use crate::figure::drawing::Point;
use crate::figure::label::Label;
use crate::figure::style::{Align, Ink, Pen};
use crate::figure::tile::Tile;
use crate::rulesets::go::{Mark, Spot};
use crate::solver::{Player, Sides};

const CELL: f64 = 30.0;
const HALF: f64 = CELL / 2.0;
const RADIUS: f64 = 14.2;
/// The wood beyond the outermost cells, and the room for coordinates.
const RIM: f64 = 4.0;
const MARGIN: f64 = 20.0;

fn colour(player: Player) -> Ink {
    Sides::new(Ink::SLATE, Ink::SHELL)[player]
}

fn stone(canvas: &Canvas, centre: Point, radius: f64, player: Player) {
    canvas.dot(centre, radius, Ink::SLATE);
    if player == Player::Right {
        canvas.dot(centre, radius - 1.0, Ink::SHELL);
    }
}

/// A circle, a square, a triangle or a cross.
fn outline(canvas: &Canvas, (x, y): Point, mark: Mark, ink: Ink) {
    let polygon = |corners: usize, radius: f64, turn: f64| {
        let corner = |step: usize| {
            let angle = std::f64::consts::TAU * (step as f64 + turn) / corners as f64;
            (x + radius * angle.sin(), y - radius * angle.cos())
        };
        canvas.line(&(0..=corners + 1).map(corner).collect::<Vec<_>>(), ink, Pen::Bold);
    };
    match mark {
        Mark::Circle => polygon(24, 7.0, 0.0),
        Mark::Square => polygon(4, 8.5, 0.5),
        Mark::Triangle => polygon(3, 8.5, 0.0),
        _ => [5.5, -5.5]
            .into_iter()
            .for_each(|rise| canvas.line(&[(x - 5.5, y - rise), (x + 5.5, y + rise)], ink, Pen::Bold)),
    }
}

impl Goban<'_> {
    fn has_coordinates(&self) -> bool {
        let names_points = |reading: &Reading| {
            reading.shows_moves || reading.rows.iter().any(|row| matches!(row, RegionRow::Ko { .. }))
        };
        self.diagram.has_coordinates || self.reading.as_ref().is_some_and(names_points)
    }

    fn rows(&self) -> &[RegionRow] {
        self.reading.as_ref().map_or(&[], |reading| &reading.rows)
    }

    pub(super) fn board(&self) -> Tile<'_> {
        let (columns, rows) = (self.diagram.width, self.diagram.height());
        let margin = if self.has_coordinates() { MARGIN } else { 0.0 };
        let (width, height) = (columns as f64 * CELL + 2.0 * RIM, rows as f64 * CELL + 2.0 * RIM);
        Tile::new(width + 2.0 * margin, height + margin, move |canvas, (left, top)| {
            let left = left + margin;
            let centre = |point: usize| {
                (
                    left + RIM + HALF + (point % columns) as f64 * CELL,
                    top + RIM + HALF + (point / columns) as f64 * CELL,
                )
            };
            canvas.rectangle((left, top), (left + width, top + height), Ink::WOOD);
            for (x, y) in self.rows().iter().flat_map(RegionRow::points).map(|&point| centre(point)) {
                // A little over the cell, so that no seam shows between two.
                canvas.rectangle((x - HALF - 0.3, y - HALF - 0.3), (x + HALF + 0.3, y + HALF + 0.3), Ink::PALE_WOOD);
            }
            self.draw_lines(canvas, centre(0), centre(columns * rows - 1));
            self.diagram
                .spots
                .iter()
                .enumerate()
                .for_each(|(point, spot)| self.draw_spot(canvas, point, spot, centre(point)));
            (1..).zip(self.rows()).for_each(|(number, row)| self.draw_region(canvas, number, row, &centre));
            if self.has_coordinates() {
                for point in 0..columns {
                    canvas.text(
                        &Label::aside(self.diagram.coordinates(point).0).size(11.5),
                        (centre(point).0, top + height + 11.0),
                        Align::Middle,
                    );
                }
                for point in (0..rows).map(|row| row * columns) {
                    canvas.text(
                        &Label::aside(self.diagram.coordinates(point).1.to_string()).size(11.5),
                        (left - 5.0, centre(point).1),
                        Align::End,
                    );
                }
            }
        })
    }

    /// They stop at an edge of the board, and run off the wood elsewhere.
    fn draw_lines(&self, canvas: &Canvas, first: Point, last: Point) {
        let [top, bottom, left, right] = self.diagram.edges;
        let reach = |is_edge: bool| if is_edge { 0.0 } else { HALF + RIM };
        let pen = |index: usize, count: usize, near: bool, far: bool| {
            if (near && index == 0) || (far && index + 1 == count) { Pen::Bold } else { Pen::Light }
        };
        for row in 0..self.diagram.height() {
            let y = first.1 + row as f64 * CELL;
            canvas.line(
                &[(first.0 - reach(left) - 0.5, y), (last.0 + reach(right) + 0.5, y)],
                Ink::SLATE,
                pen(row, self.diagram.height(), top, bottom),
            );
        }
        for column in 0..self.diagram.width {
            let x = first.0 + column as f64 * CELL;
            canvas.line(
                &[(x, first.1 - reach(top)), (x, last.1 + reach(bottom))],
                Ink::SLATE,
                pen(column, self.diagram.width, left, right),
            );
        }
    }

    fn draw_spot(&self, canvas: &Canvas, point: usize, spot: &Spot, (x, y): Point) {
        let ground =
            if self.rows().iter().any(|row| row.points().contains(&point)) { Ink::PALE_WOOD } else { Ink::WOOD };
        let ink = spot.stone.map_or(Ink::SLATE, |player| colour(player.opponent()));
        // A stone that a numbered move captures is drawn small, as one that is on its way off the board.
        let radius = if self.reading.is_some() && self.captured.contains(&point) { 9.5 } else { RADIUS };
        spot.stone.into_iter().for_each(|player| stone(canvas, (x, y), radius, player));
        match spot.mark {
            None => {}
            Some(Mark::Star) => canvas.dot((x, y), 3.0, ink),
            Some(Mark::Letter(letter)) => {
                canvas.dot((x, y), 9.0, ground);
                canvas.text(&Label::new(letter).size(16.0).italic().ink(ink), (x, y - 1.0), Align::Middle);
            }
            Some(Mark::Move(number)) => {
                let number = self.diagram.first_number + number - 1;
                canvas.text(
                    &Label::new(number.to_string()).size(if number < 100 { 14.0 } else { 9.0 }).bold().ink(ink),
                    (x, y),
                    Align::Middle,
                );
            }
            Some(shape) => outline(canvas, (x, y), shape, ink),
        }
        if self.reading.as_ref().is_some_and(|reading| reading.alive.contains(&point)) {
            canvas.dot((x, if matches!(spot.mark, Some(Mark::Move(_) | Mark::Cross)) { y + 9.5 } else { y }), 1.8, ink);
        }
    }

    fn draw_region(&self, canvas: &Canvas, number: usize, row: &RegionRow, centre: &dyn Fn(usize) -> Point) {
        let is_bare = |&&point: &&usize| matches!(self.diagram.spots[point], Spot { stone: None, mark: None, .. });
        let is_empty = |&&point: &&usize| self.diagram.spots[point].stone.is_none();
        let points = row.points();
        let (x, y) = centre(*points.iter().find(is_bare).or(points.iter().find(is_empty)).unwrap_or(&points[0]));
        let label = Label::new(number.to_string()).size(10.0).bold().ink(Ink::CINNABAR);
        if !points.iter().any(|point| is_empty(&point)) {
            canvas.dot((x - 9.0, y - 9.0), 6.5, Ink::PALE_WOOD);
        }
        canvas.text(&label, (x - 9.3, y - 9.0), Align::Middle);
        match row {
            RegionRow::Ko { point, .. } => outline(canvas, centre(*point), Mark::Square, Ink::CINNABAR),
            RegionRow::Solved { best_moves, .. }
                if self.reading.as_ref().is_some_and(|reading| reading.shows_moves) =>
            {
                for (player, point) in Player::BOTH.into_iter().filter_map(|player| Some((player, best_moves[player]?)))
                {
                    let (x, y) = centre(point);
                    let aside = if best_moves.left == best_moves.right { 5.2 * player.sign() as f64 } else { 0.0 };
                    let under =
                        if matches!(self.diagram.spots[point].mark, Some(Mark::Letter(_))) { 10.0 } else { 0.0 };
                    stone(canvas, (x - aside, y + under), 5.0, player);
                }
            }
            RegionRow::Solved { .. } => {}
        }
    }

    pub(super) fn keys(&self, reading: &Reading) -> Vec<Tile<'static>> {
        let key = |ground: Ink, meaning: &str, paint: fn(&Canvas, Point)| {
            let sample = Tile::new(30.0, 18.0, move |canvas, (x, y)| {
                canvas.rectangle((x, y), (x + 30.0, y + 18.0), ground);
                paint(canvas, (x + 15.0, y + 9.0));
            });
            Tile::row(vec![sample, Label::aside(meaning).into()], 5.0)
        };
        let alive = key(Ink::WOOD, "taken as alive", |canvas, (x, y)| {
            for (player, x) in [(Player::Left, x - 7.0), (Player::Right, x + 7.0)] {
                stone(canvas, (x, y), 6.8, player);
                canvas.dot((x, y), 1.5, colour(player.opponent()));
            }
        });
        let mut keys = vec![alive, key(Ink::PALE_WOOD, "a region", |_, _| {})];
        keys.extend(reading.shows_moves.then(|| {
            key(Ink::PALE_WOOD, "best first moves", |canvas, (x, y)| {
                Player::BOTH
                    .into_iter()
                    .for_each(|player| stone(canvas, (x - 5.2 * player.sign() as f64, y), 5.0, player))
            })
        }));
        keys.extend(
            reading.rows.iter().any(|row| matches!(row, RegionRow::Ko { .. })).then(|| {
                key(Ink::PALE_WOOD, "ko", |canvas, centre| outline(canvas, centre, Mark::Square, Ink::CINNABAR))
            }),
        );
        keys.extend((!self.captured.is_empty()).then(|| Label::aside("small stones are captured").into()));
        keys
    }
}
