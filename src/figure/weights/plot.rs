//! The graph of how a rule's results change with its weight. It is a step function, and each step shows its value.
//!
//! The rule chooses a move by a formula, and the *weight* is a number in that formula.
//! A *stretch* is a range of weights on which play is the same, and a *crossing* is a weight at which play may change.
//! A *step* is a run of neighbouring stretches with the same value, and `step.stretch` is the index of the first.

use std::cmp::Reverse;

use super::steps::{Step, steps};
use crate::endgame::Stretch;
use crate::figure::canvas::Canvas;
use crate::figure::chart::Chart;
use crate::figure::graph::{Graph, Scale};
use crate::figure::label::Label;
use crate::figure::shape::{Frame, Point};
use crate::figure::style::{Align, Ink, Pen};
use crate::figure::tile::Tile;
use crate::solver::Number;
use crate::sorting::Arrange;

const DOT_RADIUS: f64 = 2.2;
/// What is kept free for labels above the highest step and below the lowest, in pixels.
const HEADROOM: i64 = 14;
/// Roughly the pixels that a graph itself keeps free, at its top and its bottom together.
const GRAPH_INSETS: i64 = 14;
/// How far a step's label may stick out beyond the least weight, and beyond the largest.
const LEFT_OVERHANG: f64 = 7.0;
const RIGHT_OVERHANG: f64 = 12.0;
/// The side of the square that a dot keeps clear.
const DOT_ROOM: f64 = 2.0 * DOT_RADIUS + 1.0;
/// What a label's box adds to the width of its text and to its font size.
const LABEL_PADDING_ACROSS: f64 = 2.0;
const LABEL_PADDING_DOWN: f64 = 2.5;
/// The gap between a label's box and its own step, so that the two do not count as overlapping.
const HAIR: f64 = 0.1;

/// One measure of how well the rule plays, such as its worst loss, as a function of the weight.
pub(super) struct StepFunction {
    pub(super) heading: String,
    /// Its value on each stretch.
    pub(super) levels: Vec<Number>,
    /// The height of its graph, in pixels.
    pub(super) height: u16,
    pub(super) ink: Ink,
}

/// A step that has been drawn: the rectangle that it covers, and the label that it is still to get.
struct Drawn {
    frame: Frame,
    label: Label,
}

impl StepFunction {
    /// The scale of the upright axis. Only the lowest and the highest values get ticks, since the steps show their own.
    pub(super) fn scale(&self) -> Scale {
        let extremes = [self.levels.iter().min(), self.levels.iter().max()];
        let mut scale = Scale::over(extremes.into_iter().flatten().cloned(), self.height.into());
        // About `HEADROOM` pixels, converted to the units of the axis, are added at each end of the range.
        let pixels_for_steps = i64::from(self.height) - 2 * HEADROOM - GRAPH_INSETS;
        let span = &scale.range.end - &scale.range.start;
        let headroom = &span * &Number::ratio(HEADROOM, pixels_for_steps);
        scale.range = (&scale.range.start - &headroom)..(&scale.range.end + &headroom);
        scale
    }

    /// Whether it has the same value on the stretch with this index as on the one before.
    pub(super) fn is_unchanged_at(&self, stretch: usize) -> bool {
        self.levels[stretch] == self.levels[stretch - 1]
    }

    /// Its graph. `length` is that of the axis of weights, and `gutter` is the room for labels at its left. Both are in
    /// pixels.
    pub(super) fn graph<'a>(
        &'a self,
        stretches: &'a [Stretch],
        crossings: &[Number],
        gutter: f64,
        length: f64,
    ) -> Tile<'a> {
        let mut steps = steps(stretches, crossings, |stretch| self.is_unchanged_at(stretch));
        self.sort_by_interest(&mut steps);
        let ends = stretches.iter().flat_map(|stretch| [stretch.from.clone(), stretch.to.clone()]);
        let across = Scale::over(ends, length);
        let graph = Graph { heading: self.heading.clone(), across, up: self.scale(), gutter, shaded: None };
        graph.into_tile(move |canvas, chart| {
            let drawn = self.draw_steps(canvas, chart, &steps);
            let least_weight = stretches[0].from.clone();
            let largest_weight = stretches[stretches.len() - 1].to.clone();
            // `place` turns a point of the graph into pixels. Only its x is wanted, so any height will do.
            let (left, _) = chart.place(&(least_weight, Number::ZERO));
            let (right, _) = chart.place(&(largest_weight, Number::ZERO));
            label_steps(canvas, &drawn, left - LEFT_OVERHANG, right + RIGHT_OVERHANG);
        })
    }

    /// Sorts the steps so that those which most deserve a label come first, since there may not be room for all.
    /// The highest steps lead, then those at a simple weight, and then the widest.
    fn sort_by_interest(&self, steps: &mut [Step]) {
        let highest = self.levels.iter().max();
        let simple_weights = [Number::ZERO, Number::ONE, Number::ratio(1, 2)];
        steps.arrange_by_key(|step| {
            let is_highest = Some(&self.levels[step.stretch]) == highest;
            let has_simple_weight = simple_weights.iter().any(|weight| step.contains(weight));
            // A step may start at 0 without holding it, as `0 < w ≤ 1/8` does.
            let is_simple = has_simple_weight || step.from.weight.is_zero();
            let width = &step.to.weight - &step.from.weight;
            Reverse((is_highest, is_simple, width))
        });
    }

    /// Draws each step as a level line. A step of a single weight is a dot, left out if it would touch another dot.
    fn draw_steps(&self, canvas: &Canvas, chart: &Chart<'_>, steps: &[Step]) -> Vec<Drawn> {
        let mut drawn = Vec::new();
        let mut dots: Vec<Frame> = Vec::new();
        for step in steps {
            let level = &self.levels[step.stretch];
            let start = (step.from.weight.clone(), level.clone());
            let end = (step.to.weight.clone(), level.clone());
            let (left, y) = chart.place(&start);
            let (right, _) = chart.place(&end);
            let label = Label::number(level).size(12.0);
            if step.is_one_weight() {
                let frame = around((left, y), DOT_ROOM, DOT_ROOM);
                if !overlaps_any(&frame, &dots) {
                    canvas.dot((left, y), DOT_RADIUS, Ink::TEXT);
                    dots.push(frame);
                    drawn.push(Drawn { frame, label });
                }
            } else {
                chart.line(&[start, end], self.ink, Pen::Bold);
                let half_thickness = Pen::Bold.width() / 2.0;
                let frame = Frame { left, right, top: y - half_thickness, bottom: y + half_thickness };
                drawn.push(Drawn { frame, label: label.ink(self.ink) });
            }
        }
        drawn
    }
}

/// Writes each label in the first free place beside its step that lies between `left` and `right`, if there is one.
fn label_steps(canvas: &Canvas, steps: &[Drawn], left: f64, right: f64) {
    let mut taken: Vec<Frame> = steps.iter().map(|step| step.frame).collect();
    for Drawn { frame, label } in steps {
        let width = label.width() + LABEL_PADDING_ACROSS;
        let height = label.size + LABEL_PADDING_DOWN;
        for place in places_beside(frame, width, height) {
            let room = around(place, width, height);
            let is_inside = left <= room.left && room.right <= right;
            if is_inside && !overlaps_any(&room, &taken) {
                canvas.text(label, place, Align::Middle);
                taken.push(room);
                break;
            }
        }
    }
}

/// The places, best first, for the centre of a label of this size that is to stand beside a step.
fn places_beside(step: &Frame, width: f64, height: f64) -> [Point; 6] {
    let middle_x = (step.left + step.right) / 2.0;
    let middle_y = (step.top + step.bottom) / 2.0;
    let above = step.top - height / 2.0 - HAIR;
    let below = step.bottom + height / 2.0 + HAIR;
    let beyond_right_end = step.right + width / 2.0 + HAIR;
    let beyond_left_end = step.left - width / 2.0 - HAIR;
    let within_left_end = step.left + width / 2.0 + HAIR;
    let within_right_end = step.right - width / 2.0 - HAIR;
    [
        (middle_x, above),
        (middle_x, below),
        (beyond_right_end, middle_y),
        (beyond_left_end, middle_y),
        (within_left_end, above),
        (within_right_end, below),
    ]
}

/// The rectangle of this size that has the point as its centre.
fn around((x, y): Point, width: f64, height: f64) -> Frame {
    Frame::new((x - width / 2.0, y - height / 2.0), width, height)
}

fn overlaps_any(frame: &Frame, others: &[Frame]) -> bool {
    others.iter().any(|other| {
        let overlaps_across = frame.left < other.right && other.left < frame.right;
        let overlaps_down = frame.top < other.bottom && other.top < frame.bottom;
        overlaps_across && overlaps_down
    })
}
