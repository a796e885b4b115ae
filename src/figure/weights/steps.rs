//! The steps of a sweep over weights: runs of weights that all give the same result.

use crate::endgame::Stretch;
use crate::figure::label::number_text;
use crate::solver::Number;

pub(super) struct Step {
    pub(super) from: Bound,
    pub(super) to: Bound,
    /// The index of its first stretch.
    pub(super) run: usize,
}

pub(super) struct Bound {
    pub(super) weight: Number,
    /// False where the weight itself belongs to the next step.
    pub(super) is_included: bool,
}

/// Joins each stretch to the one before it, if `is_like_the_last` says so of its index.
pub(super) fn steps(
    stretches: &[Stretch],
    crossings: &[Number],
    is_like_the_last: impl Fn(usize) -> bool,
) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (run, Stretch { from, to }) in stretches.iter().enumerate() {
        let bound =
            |weight: &Number| Bound { weight: weight.clone(), is_included: from == to || !crossings.contains(weight) };
        match steps.last_mut() {
            Some(last) if is_like_the_last(run) => last.to = bound(to),
            _ => steps.push(Step { from: bound(from), to: bound(to), run }),
        }
    }
    steps
}

impl Step {
    pub(super) fn is_one_weight(&self) -> bool {
        self.from.weight == self.to.weight
    }

    pub(super) fn contains(&self, weight: &Number) -> bool {
        let is_after_start = self.from.weight < *weight || (self.from.is_included && self.from.weight == *weight);
        let is_before_end = *weight < self.to.weight || (self.to.is_included && self.to.weight == *weight);
        is_after_start && is_before_end
    }

    /// As `0 < w ≤ 1/8`.
    pub(super) fn inequality(&self) -> String {
        if self.is_one_weight() {
            return format!("w = {}", number_text(&self.from.weight));
        }
        let sign = |bound: &Bound| if bound.is_included { '≤' } else { '<' };
        let Self { from, to, .. } = self;
        // A no-break space keeps it on one line of a page.
        format!("{} {} w {} {}", number_text(&from.weight), sign(from), sign(to), number_text(&to.weight))
            .replace(' ', "\u{a0}")
    }
}
