//! A pair of axes with exact ticks, for the plots that are not thermographs.

use std::ops::Range;

use super::canvas::Canvas;
use super::chart::{Chart, proportion};
use super::drawing::Point;
use super::label::Label;
use super::style::{Align, Ink, Pen};
use super::tile::Tile;
use crate::solver::Number;

/// Between the frame and the furthest value, so that no mark sits on an axis.
const INSET: f64 = 8.0;
const UNDER: f64 = 24.0;

pub(super) struct Scale {
    pub(super) range: Range<Number>,
    /// The most wanted first. Those that would crowd an earlier one get a mark and no label.
    pub(super) ticks: Vec<Number>,
    /// In pixels.
    pub(super) length: f64,
}

impl Scale {
    /// From the least of the values to the largest, with a tick at each, the ends first.
    pub(super) fn over(values: impl IntoIterator<Item = Number>, length: f64) -> Self {
        let mut ticks: Vec<Number> = values.into_iter().collect();
        ticks.sort();
        ticks.dedup();
        let [least, most] = [ticks.first(), ticks.last()].map(|end| end.cloned().unwrap_or(Number::ZERO));
        ticks.sort_by_key(|tick| (*tick != least && *tick != most, !tick.is_zero(), tick.denominator()));
        let margin = Number::from(i64::from(least == most));
        Self { range: &least - &margin..&most + &margin, ticks, length }
    }

    fn offset(&self, value: &Number) -> f64 {
        INSET
            + proportion(&(value - &self.range.start), &(&self.range.end - &self.range.start))
                * (self.length - 2.0 * INSET)
    }

    /// The ticks that get a label, each with its distance along the axis.
    fn labelled(&self, room: impl Fn(&Label) -> f64) -> Vec<(f64, Label)> {
        let mut kept: Vec<(f64, Label)> = Vec::new();
        for (at, label) in self.ticks.iter().map(|tick| (self.offset(tick), Label::number(tick).size(12.0))) {
            if kept.iter().all(|(other, beside)| (at - other).abs() >= (room(&label) + room(beside)) / 2.0) {
                kept.push((at, label));
            }
        }
        kept
    }

    /// The room that its labels take beside an upright axis.
    pub(super) fn gutter(&self) -> f64 {
        self.labelled(Label::height).iter().map(|(_, label)| label.width() + 7.0).fold(0.0, f64::max)
    }
}

pub(super) struct Graph {
    pub(super) heading: String,
    pub(super) across: Scale,
    pub(super) up: Scale,
    /// At least this much is left for the labels of the upright axis, so that stacked graphs line up.
    pub(super) gutter: f64,
    /// A band to shade, from one height to another.
    pub(super) ground: Option<(Number, Number)>,
}

impl Graph {
    pub(super) fn into_tile<'a>(self, paint: impl Fn(&Canvas, &mut Chart<'_>) + 'a) -> Tile<'a> {
        let Self { heading, across, up, gutter, ground } = self;
        let (heading, under) = (Label::aside(heading).italic(), across.labelled(|label| label.width() + 7.0));
        let overhang = under.iter().map(|(_, label)| label.width() / 2.0).fold(INSET, f64::max);
        let gutter = gutter.max(up.gutter()).max(overhang);
        let width = gutter + (across.length + overhang).max(heading.width());
        Tile::new(width, heading.height() + 2.0 + up.length + UNDER, move |canvas, (x, y): Point| {
            let (left, top) = (x + gutter, y + heading.height() + 2.0);
            let (right, bottom) = (left + across.length, top + up.length);
            canvas.text(&heading, (left, y + heading.height() / 2.0), Align::Start);
            if let Some((low, high)) = &ground {
                canvas.rectangle((left, bottom - up.offset(high)), (right, bottom - up.offset(low)), Ink::SHADE);
            }
            for (at, label) in up.labelled(Label::height) {
                canvas.line(&[(left, bottom - at), (right, bottom - at)], Ink::RULE, Pen::Dotted);
                canvas.text(&label, (left - 6.0, bottom - at), Align::End);
            }
            canvas.line(&[(left, top), (left, bottom), (right, bottom)], Ink::MUTED, Pen::Hairline);
            for at in across.ticks.iter().map(|tick| left + across.offset(tick)) {
                canvas.line(&[(at, bottom), (at, bottom + 3.5)], Ink::MUTED, Pen::Hairline);
            }
            under.iter().for_each(|(at, label)| canvas.text(label, (left + at, bottom + 13.0), Align::Middle));
            let size = (across.length - 2.0 * INSET, up.length - 2.0 * INSET);
            paint(
                canvas,
                &mut Chart::new(canvas, (left + INSET, top + INSET), size, across.range.clone(), up.range.clone()),
            );
        })
    }
}
