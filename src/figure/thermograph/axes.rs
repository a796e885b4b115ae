//! Exact labels along a plot's edges. A label that has to move keeps a leader to its place.

use crate::figure::canvas::Canvas;
use crate::figure::label::Label;
use crate::figure::spread::spread;
use crate::figure::style::{Align, Ink, Pen};
use crate::solver::Number;

/// The room that a label takes along the tax axis.
pub(super) const LINE: f64 = 18.5;

/// From an axis to its labels.
pub(super) const LEADER: f64 = 11.0;

const TICK: f64 = 3.5;

pub(super) fn tick_label(number: &Number) -> Label {
    Label::number(number).size(12.5)
}

/// The room that a label takes along a horizontal edge.
pub(super) fn breadth(label: &Label) -> f64 {
    label.width() + 9.0
}

/// The tax axis at `x`. The labels come from the top down, each with its height on the page.
pub(super) fn upright(canvas: &Canvas, x: f64, (top, bottom): (f64, f64), labels: &[(f64, Label)]) {
    canvas.line(&[(x, top), (x, bottom)], Ink::RULE, Pen::Hairline);
    canvas.text(&Label::aside("tax").italic(), (x - 5.0, top + LINE / 2.0 - 4.0), Align::End);
    let wanted: Vec<_> = labels.iter().map(|&(y, _)| (y, LINE)).collect();
    for ((y, label), placed) in labels.iter().zip(spread(&wanted, top + LINE - 4.0, bottom + LINE / 2.0)) {
        let mut leader = vec![(x, *y), (x - TICK, *y)];
        leader.extend(((placed - y).abs() > 1.5).then_some((x - LEADER + 2.0, placed)));
        canvas.line(&leader, Ink::RULE, Pen::Hairline);
        canvas.text(label, (x - LEADER, placed), Align::End);
    }
}

/// Labels from left to right along the edge at `y`: under it if `outward` is 1, and over it if −1.
pub(super) fn level(canvas: &Canvas, y: f64, (left, right): (f64, f64), labels: &[(f64, Label)], outward: f64) {
    let wanted: Vec<_> = labels.iter().map(|(x, label)| (*x, breadth(label))).collect();
    for ((x, label), placed) in labels.iter().zip(spread(&wanted, left, right)) {
        let mut leader = vec![(*x, y), (*x, y + outward * TICK)];
        leader.extend(((placed - x).abs() > 2.5).then_some((placed, y + outward * (LEADER - 2.0))));
        canvas.line(&leader, Ink::RULE, Pen::Hairline);
        canvas.text(label, (placed, y + outward * (LEADER + 5.0)), Align::Middle);
    }
}
