//! Draws with plotters, in pixels.

use std::cell::RefCell;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::drawing::{Frame, Point, Shape};
use super::label::Label;
use super::recorder::{Recorder, UNITS_PER_PIXEL, to_units};
use super::style::{Align, Face, Ink, Pen};

pub(super) const CANNOT_FAIL: &str = "the recorder takes every shape";

pub(super) fn colour(ink: Ink) -> RGBColor {
    RGBColor(ink.rgb.0, ink.rgb.1, ink.rgb.2)
}

pub(super) fn stroke(ink: Ink, pen: Pen) -> ShapeStyle {
    colour(ink).stroke_width(pen.number())
}

pub(super) struct Canvas {
    pub(super) area: DrawingArea<Recorder, Shift>,
    recorder: Recorder,
    pub(super) frames: RefCell<Vec<Frame>>,
}

impl Canvas {
    pub(super) fn new() -> Self {
        let recorder = Recorder::default();
        recorder.0.borrow_mut().reserve(64);
        Self { area: recorder.clone().into_drawing_area(), recorder, frames: RefCell::default() }
    }

    pub(super) fn into_shapes(self) -> Vec<Shape> {
        self.recorder.0.take()
    }

    pub(super) fn line(&self, points: &[Point], ink: Ink, pen: Pen) {
        let points: Vec<_> = points.iter().copied().map(to_units).collect();
        self.area.draw(&PathElement::new(points, stroke(ink, pen))).expect(CANNOT_FAIL);
    }

    pub(super) fn polygon(&self, points: &[Point], ink: Ink) {
        let points: Vec<_> = points.iter().copied().map(to_units).collect();
        self.area.draw(&Polygon::new(points, colour(ink))).expect(CANNOT_FAIL);
    }

    pub(super) fn rectangle(&self, (left, top): Point, (right, bottom): Point, ink: Ink) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)], ink);
    }

    pub(super) fn dot(&self, centre: Point, radius: f64, ink: Ink) {
        let radius = (radius * UNITS_PER_PIXEL) as u32;
        self.area.draw(&Circle::new(to_units(centre), radius, colour(ink).filled())).expect(CANNOT_FAIL);
    }

    /// An arrowhead that points up, with its tip at the point.
    pub(super) fn arrowhead(&self, (x, y): Point, ink: Ink) {
        self.polygon(&[(x, y), (x + 3.8, y + 9.0), (x, y + 7.0), (x - 3.8, y + 9.0)], ink);
    }

    /// `y` is the middle of the label's digits.
    pub(super) fn text(&self, label: &Label, (x, y): Point, align: Align) {
        let face = match label.face {
            Face::Regular => FontStyle::Normal,
            Face::Italic => FontStyle::Italic,
            Face::Bold => FontStyle::Bold,
        };
        let across = match align {
            Align::Start => HPos::Left,
            Align::Middle => HPos::Center,
            Align::End => HPos::Right,
        };
        let font = FontDesc::new(FontFamily::Serif, label.size, face);
        let style = font.color(&colour(label.ink)).pos(Pos::new(across, VPos::Bottom));
        if !label.text.is_empty() {
            self.area.draw_text(&label.text, &style, to_units((x, y + 0.32 * label.size))).expect(CANNOT_FAIL);
        }
    }
}
