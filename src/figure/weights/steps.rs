//! The steps of a sweep over weights: ranges of the weight that all give the same result.
//!
//! The rule that is swept ranks regions by a formula with a weight in it. A *crossing* is a weight at which two regions
//! change rank. A *stretch* is one crossing by itself, or all the weights between two, so play is the same throughout
//! it. A *step* is one or more neighbouring stretches.

use crate::endgame::Stretch;
use crate::figure::label::number_text;
use crate::solver::Number;

pub(super) struct Step {
    pub(super) from: Bound,
    pub(super) to: Bound,
    /// The index of its first stretch, whose results stand for the whole step.
    pub(super) stretch: usize,
}

/// One end of a step.
pub(super) struct Bound {
    pub(super) weight: Number,
    /// False if the weight itself belongs to the neighbouring step.
    pub(super) is_included: bool,
}

/// Joins the stretches into steps. `is_like_previous` says, of a stretch's index, whether it joins the one before it.
pub(super) fn steps(
    stretches: &[Stretch],
    crossings: &[Number],
    is_like_previous: impl Fn(usize) -> bool,
) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (index, Stretch { from, to }) in stretches.iter().enumerate() {
        // A crossing belongs to the stretch that is only that weight, and not to those on either side.
        // The least and the greatest weight of the whole sweep need not be crossings, and are then included.
        let is_one_weight = from == to;
        let bound = |weight: &Number| {
            let is_included = is_one_weight || !crossings.contains(weight);
            Bound { weight: weight.clone(), is_included }
        };
        match steps.last_mut() {
            Some(last) if is_like_previous(index) => last.to = bound(to),
            _ => steps.push(Step { from: bound(from), to: bound(to), stretch: index }),
        }
    }
    steps
}

impl Step {
    pub(super) fn is_one_weight(&self) -> bool {
        self.from.weight == self.to.weight
    }

    pub(super) fn contains(&self, weight: &Number) -> bool {
        let Self { from, to, .. } = self;
        let is_past_start = if from.is_included { from.weight <= *weight } else { from.weight < *weight };
        let is_before_end = if to.is_included { *weight <= to.weight } else { *weight < to.weight };
        is_past_start && is_before_end
    }

    /// Its weights as text, such as `0 < w ≤ 1/8`.
    pub(super) fn inequality(&self) -> String {
        let from = number_text(&self.from.weight);
        if self.is_one_weight() {
            return format!("w = {from}");
        }
        let to = number_text(&self.to.weight);
        let inequality = format!("{from} {} w {} {to}", self.from.sign(), self.to.sign());
        // No-break spaces keep it on one line of a page.
        inequality.replace(' ', "\u{a0}")
    }
}

impl Bound {
    /// The sign that stands at this end of the step's inequality.
    fn sign(&self) -> char {
        if self.is_included { '≤' } else { '<' }
    }
}
