//! Exact values against a list of items, as points, lines, steps or bars.

mod axes;
mod marks;
mod ticks;

use self::axes::Axes;
use super::drawing::Drawing;
use super::label::{Label, number_text, series_letter};
use super::style::{Align, Ink};
use super::table::Table;
use super::tile::{Gaps, Tile};
use crate::diagnostic::counted;
use crate::solver::Number;
use crate::typeset::Phrase;

/// In pixels, with the labels of the axes.
const WIDE: f64 = 580.0;
const NARROW: f64 = 310.0;
/// An item whose name has more characters than this goes by a letter.
const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlotStyle {
    Points,
    Lines,
    /// Each value holds until the next item.
    Steps,
    Bars,
}

pub(crate) struct Plot {
    pub(crate) style: PlotStyle,
    /// What the items are. It may be empty.
    pub(crate) heading: Phrase,
    pub(crate) names: Vec<Phrase>,
    /// Each item's place along the axis, if the items are numbers. Otherwise they stand in order, evenly spaced.
    pub(crate) places: Option<Vec<Number>>,
    pub(crate) series: Vec<Series>,
}

pub(crate) struct Series {
    pub(crate) heading: Phrase,
    /// One for each item. `None` leaves a gap.
    pub(crate) values: Vec<Option<Number>>,
}

impl Plot {
    pub(crate) fn draw(&self) -> Drawing {
        let headings: Vec<String> = self.series.iter().map(|series| series.heading.plain()).collect();
        let title = format!("A plot of {} for {}", headings.join(", "), counted(self.names.len(), "item"));
        Drawing::new(title, self.describe(), self.at_width(WIDE).or_narrow(self.at_width(NARROW)))
    }

    fn at_width(&self, width: f64) -> Tile<'_> {
        let names: Vec<Label> = self.names.iter().map(|name| Label::blank().size(12.0).with_phrase(name)).collect();
        let mut axes = Axes::new(self, names.clone(), width);
        let goes_by_letters = self.places.is_none()
            && (!axes.shows_every_name() || names.iter().any(|name| name.text.chars().count() > LONGEST_NAME));
        if goes_by_letters {
            axes = Axes::new(self, (0..names.len()).map(letter).collect(), width);
        }
        let mut parts =
            vec![self.legend(width), axes.into_tile(move |canvas, chart, axes| self.paint(canvas, chart, axes))];
        if !self.heading.plain().is_empty() {
            parts.push(Label::aside("").italic().with_phrase(&self.heading).into());
        }
        if goes_by_letters {
            parts.push(self.key_to_letters().into());
        }
        Tile::stack(parts, 4.0)
    }

    /// One series needs only its name.
    fn legend(&self, width: f64) -> Tile<'_> {
        let name = |series: &Series| Label::blank().size(13.0).with_phrase(&series.heading);
        if let [only] = &self.series[..] {
            return name(only).into();
        }
        let mut keys = Vec::new();
        for (index, series) in self.series.iter().enumerate() {
            keys.push(Tile::row(vec![self.sample(index), name(series).into()], 6.0));
        }
        Tile::wrap(keys, width, Gaps { across: 20.0, down: 2.0 })
    }

    fn key_to_letters(&self) -> Table {
        let mut headings = vec![("", Align::Start); 2];
        headings.resize(2 + self.series.len(), ("", Align::End));
        let mut table = Table::new(&headings).tight();
        for (index, series) in self.series.iter().enumerate() {
            table.set_heading(2 + index, &series.heading);
        }
        for (item, name) in self.names.iter().enumerate() {
            let words =
                if name.has_formula() { Label::blank().with_phrase(name) } else { Label::elided(&name.plain(), 48) };
            let mut cells = vec![letter(item), words];
            for series in &self.series {
                cells.push(series.values[item].as_ref().map_or_else(Label::blank, Label::number));
            }
            table.row(cells);
        }
        table
    }

    fn describe(&self) -> String {
        let mut sentences = Vec::new();
        for series in &self.series {
            let mut pairs = Vec::new();
            for (name, value) in self.names.iter().zip(&series.values) {
                pairs.push(format!("{} at {}", value.as_ref().map_or("none".to_owned(), number_text), name.plain()));
            }
            sentences.push(format!("{}: {}.", series.heading.plain(), pairs.join(", ")));
        }
        sentences.join(" ")
    }
}

fn letter(item: usize) -> Label {
    series_letter(item).size(13.0).ink(Ink::TEXT)
}
