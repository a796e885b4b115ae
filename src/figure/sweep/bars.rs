//! Bar charts that compare rules of thumb with perfect play. Each size of board has a group of bars, one for each rule.
//!
//! A board's *size* is its number of regions, and a rule's *loss* is how much worse it scores than perfect play.
//! An `Outcomes` sums up how one rule did on all the boards of one size, and a `Measure` turns it into a bar's height.
//! A *run* holds one rule's `Outcomes` for each size. Lengths are in pixels.

use super::{Measure, SweptPool};
use crate::figure::canvas::Canvas;
use crate::figure::chart::Chart;
use crate::figure::graph::{Graph, Scale};
use crate::figure::label::{Label, series_letter};
use crate::figure::legend::colour_key;
use crate::figure::style::Ink;
use crate::figure::tile::{Gaps, PAGE_WIDTH, Tile};
use crate::solver::Number;

const CHART_HEIGHT: f64 = 104.0;
const NARROWEST_CHART: f64 = 165.0;
const WIDEST_CHART: f64 = 560.0;
/// A group of bars has a *slot* for each rule, and a spare one as a gap before the next. A slot is about this wide.
const SLOT_WIDTH: f64 = 7.0;
/// A bar is lengthened by this much at each end, so that a bar of height 0 still shows.
const BAR_OVERSHOOT: f64 = 0.6;
/// The gap above and below the name of the lower axis, which stands between the charts and the key to the colours.
const AXIS_NAME_GAP: f64 = 1.0;

impl SweptPool {
    /// The three charts, over a key to the rules' colours.
    pub(super) fn bar_charts(&self, rules: &[String]) -> Tile<'_> {
        let percent_exact: Measure = |outcomes| Number::ratio(100 * outcomes.exact as i64, outcomes.boards as i64);
        let worst_loss: Measure = |outcomes| outcomes.worst_loss.clone();
        // This counts the boards whose loss is greater than a bound. Unless the author gives a bound, each board's
        // bound is the largest stake among its regions.
        let over_bound: Measure = |outcomes| outcomes.losses_over_bound.into();
        let percentages = Scale::over([0_i64, 50, 100].map(Number::from), CHART_HEIGHT);
        let charts = vec![
            self.bar_chart("Played exactly, %", percent_exact, percentages),
            self.bar_chart("Worst loss", worst_loss, self.scale_of(worst_loss)),
            self.bar_chart("Losses over the bound", over_bound, self.scale_of(over_bound)),
        ];
        let mut keys = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            keys.push(colour_key(Ink::series(index), &format!("{}: {rule}", series_letter(index).text)));
        }
        let parts = vec![
            Tile::wrap(charts, PAGE_WIDTH, Gaps { across: 10.0, down: 8.0 }),
            Label::aside("regions on the board").into(),
            Tile::wrap(keys, PAGE_WIDTH, Gaps { across: 18.0, down: 0.0 }),
        ];
        Tile::stack(parts, AXIS_NAME_GAP)
    }

    /// An upright axis for zero and every value of the measure.
    fn scale_of(&self, measure: Measure) -> Scale {
        let values = self.runs.iter().flatten().map(measure);
        let mut scale = Scale::over(values.chain([Number::ZERO]), CHART_HEIGHT);
        // There is a tick at each distinct value.
        let is_always_zero = scale.ticks.len() == 1;
        if is_always_zero {
            scale.range = Number::ZERO..Number::ONE;
        }
        scale
    }

    /// The lower axis, with room for a group of bars at each size.
    fn scale_of_sizes(&self) -> Scale {
        let slots = self.sizes.len() * self.slots_in_group();
        let length = (slots as f64 * SLOT_WIDTH).clamp(NARROWEST_CHART, WIDEST_CHART);
        let mut scale = Scale::over(self.sizes.iter().map(|&size| size.into()), length);
        let least = Number::from(self.sizes.iter().copied().min().unwrap_or_default());
        let most = Number::from(self.sizes.iter().copied().max().unwrap_or_default());
        // A group of bars is one unit wide, so the axis reaches half a unit beyond the outermost sizes.
        let half = Number::ratio(1, 2);
        scale.range = (&least - &half)..(&most + &half);
        scale
    }

    fn slots_in_group(&self) -> usize {
        self.runs.len() + 1
    }

    fn bar_chart(&self, heading: &str, measure: Measure, up: Scale) -> Tile<'_> {
        // A gutter would keep extra room for the labels of the upright axis, which only stacked graphs need.
        let graph = Graph { heading: heading.to_owned(), across: self.scale_of_sizes(), up, gutter: 0.0, shaded: None };
        graph.into_tile(move |canvas, chart| {
            for (rule_index, run) in self.runs.iter().enumerate() {
                for (&size, outcomes) in self.sizes.iter().zip(run) {
                    self.draw_bar(canvas, chart, rule_index, size, measure(outcomes));
                }
            }
        })
    }

    /// Where the left and the right side of a rule's bar lie on the axis of sizes, in the group for this size.
    fn sides_of_bar(&self, rule_index: usize, size: usize) -> (Number, Number) {
        // A group is one unit wide, and its bars are centred on its size.
        let slot_width = Number::ratio(1, self.slots_in_group() as i64);
        let width_of_bars = &slot_width * &Number::from(self.runs.len());
        let first_slot_left = &Number::from(size) - &width_of_bars.half();
        let slot_left = &first_slot_left + &(&slot_width * &Number::from(rule_index));
        let slot_right = &slot_left + &slot_width;
        // A tenth of the slot stays empty on each side of the bar.
        let margin = &slot_width * &Number::ratio(1, 10);
        (&slot_left + &margin, &slot_right - &margin)
    }

    /// Draws a rule's bar in the group for this size.
    fn draw_bar(&self, canvas: &Canvas, chart: &Chart<'_>, rule_index: usize, size: usize, value: Number) {
        let (left_side, right_side) = self.sides_of_bar(rule_index, size);
        let (left, zero_y) = chart.place(&(left_side, Number::ZERO));
        let (right, value_y) = chart.place(&(right_side, value));
        let top = value_y.min(zero_y) - BAR_OVERSHOOT;
        let bottom = value_y.max(zero_y) + BAR_OVERSHOOT;
        canvas.rectangle((left, top), (right, bottom), Ink::series(rule_index));
    }
}
