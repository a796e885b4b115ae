//! A plotters backend that keeps what is drawn as whole shapes, at a tenth of a pixel.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
};

use super::drawing::{Point, Shape};
use super::label::Label;
use super::style::{Align, Face, Ink, Pen};

/// plotters counts in whole units, and this many make a pixel.
pub(super) const UNITS_PER_PIXEL: f64 = 10.0;

/// The side of the sheet in units, small enough that sums of coordinates cannot overflow.
const SHEET: u32 = 1 << 28;

type Recorded = Result<(), DrawingErrorKind<Infallible>>;

pub(super) fn to_units((x, y): Point) -> BackendCoord {
    let units = |pixels: f64| (pixels * UNITS_PER_PIXEL).round().clamp(0.0, SHEET.into()) as i32;
    (units(x), units(y))
}

pub(super) fn to_pixels((x, y): BackendCoord) -> Point {
    (f64::from(x) / UNITS_PER_PIXEL, f64::from(y) / UNITS_PER_PIXEL)
}

#[derive(Clone, Default)]
pub(super) struct Recorder(pub(super) Rc<RefCell<Vec<Shape>>>);

impl Recorder {
    fn record(&self, shape: Shape) -> Recorded {
        self.0.borrow_mut().push(shape);
        Ok(())
    }
}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (SHEET, SHEET)
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Recorded {
        self.draw_circle(point, 1, &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Recorded {
        let (ink, pen) = (Ink::with_rgb(style.color().rgb), Pen::with_number(style.stroke_width()));
        let mut points: Vec<Point> = path.into_iter().map(to_pixels).collect();
        points.dedup();
        if points.len() < 2 { Ok(()) } else { self.record(Shape::Line { points, ink, pen }) }
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Recorded {
        let points: Vec<Point> = path.into_iter().map(to_pixels).collect();
        let ink = Ink::with_rgb(style.color().rgb);
        if points.is_empty() { Ok(()) } else { self.record(Shape::Polygon { points, ink }) }
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, _: bool) -> Recorded {
        let radius = f64::from(radius) / UNITS_PER_PIXEL;
        self.record(Shape::Dot { centre: to_pixels(centre), radius, ink: Ink::with_rgb(style.color().rgb) })
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, baseline: BackendCoord) -> Recorded {
        let face = match style.style() {
            FontStyle::Normal => Face::Regular,
            FontStyle::Italic | FontStyle::Oblique => Face::Italic,
            FontStyle::Bold => Face::Bold,
        };
        let align = match style.anchor().h_pos {
            HPos::Left => Align::Start,
            HPos::Center => Align::Middle,
            HPos::Right => Align::End,
        };
        let label = Label { text: text.into(), size: style.size(), face, ink: Ink::with_rgb(style.color().rgb) };
        self.record(Shape::Text { label, baseline: to_pixels(baseline), align })
    }
}
