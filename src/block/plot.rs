//! The `plot` block: the values of some functions, against the items of a list.
//!
//! As in a table, each function is called a *column*. Its values are drawn as one *series*.

use super::Solution;
use super::columns::{COLUMNS, HEADINGS, LABELS, cells, columns, given_labels, headings, phrases};
use super::inputs::Inputs;
use super::kind::{FigureKind, Subjects};
use super::results::results;
use crate::diagnostic::Diagnostic;
use crate::figure::{Plot, PlotStyle, Series};
use crate::lang::options::{Argument, Choice, NamedOption};
use crate::lang::{Evaluated, Value};
use crate::solver::Number;

pub(super) static KIND: FigureKind = FigureKind {
    name: "plot",
    subjects: Subjects::Each("a list"),
    options: &[&COLUMNS, &HEADINGS, &LABELS, &STYLE],
    results: Results::DECLARED,
    // A *gated* kind predicts a score, which is checked against the exact score. A plot predicts no score.
    is_gated: false,
    shares_work: false,
    solve,
};

static STYLE: NamedOption<Choice<PlotStyle>> = NamedOption {
    name: "style",
    help: "says how the values are drawn",
    takes: Choice {
        words: &[
            ("points", PlotStyle::Points),
            ("lines", PlotStyle::Lines),
            ("steps", PlotStyle::Steps),
            ("bars", PlotStyle::Bars),
        ],
        default: PlotStyle::Points,
    },
};

results! {
    struct Results {
        /// A list of the columns' values for each item.
        rows: Value,
    }
}

/// Each column needs a colour and a mark of its own, and there are this many.
const MOST_COLUMNS: usize = 6;
/// An axis could not be labelled with longer numbers.
const MOST_BITS: u64 = 200;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let items: Vec<Argument> = inputs.items().collect();
    let columns = columns(inputs, "plot", MOST_COLUMNS)?;
    if columns.is_empty() {
        return Err(inputs.blame(&COLUMNS, Diagnostic::error("this plot has no columns")));
    }
    // The first heading is for the items, and the rest are for the columns.
    let mut headings = headings(inputs, &columns)?;
    let heading_of_items = headings.remove(0);
    let allowed_label_counts = [items.len()];
    let item_names = match given_labels(inputs, &LABELS, &allowed_label_counts)? {
        Some(labels) => labels,
        // Each item is then named by its own value.
        None => phrases(inputs, &items)?,
    };
    let mut series: Vec<Series> = headings.into_iter().map(|heading| Series { heading, values: Vec::new() }).collect();
    let mut rows = Vec::new();
    for (item, name) in items.iter().zip(&item_names) {
        let name_the_item = |error: Diagnostic| error.note(format!("for the item {}", name.plain()));
        let row = add_item(inputs, &columns, &item.value, &mut series).map_err(|fault| fault.map(name_the_item))?;
        rows.push(Value::list(inputs.store(), row)?);
    }
    let style = inputs.option(&STYLE)?;
    let places = places(inputs, &items, style);
    let plot = Plot { style, heading: heading_of_items, names: item_names, places, series };
    let results = Results { rows: Value::list(inputs.store(), rows)? };
    Ok(Solution::new(results.into_fields(), plot.draw()))
}

/// Applies each column's function to the item, and adds the result to that column's series. It gives those results.
fn add_item(
    inputs: &mut Inputs<'_, '_>,
    columns: &[Argument],
    item: &Value,
    series: &mut [Series],
) -> Evaluated<Vec<Value>> {
    let row = cells(inputs, columns, item)?;
    for (index, value) in row.iter().enumerate() {
        let height = height(inputs, value).map_err(|fault| fault.or_at(columns[index].span))?;
        series[index].values.push(height);
    }
    Ok(row)
}

/// The number at which a value is plotted. `None` leaves a gap.
fn height(inputs: &mut Inputs<'_, '_>, value: &Value) -> Evaluated<Option<Number>> {
    if matches!(value, Value::None) {
        return Ok(None);
    }
    let help = "a plot takes numbers, such as a game's `mean` or `temperature`, and `none` for a gap";
    let number = value.to_number(inputs.store()).map_err(|fault| fault.map(|error| error.help(help)))?;
    if number.bits() > MOST_BITS {
        return Err(Diagnostic::error("this number has too many digits to plot").into());
    }
    Ok(Some(number))
}

/// Where each item stands along the axis: at its label if `labels:` is given, and otherwise at its own value.
/// `None` if those are not all numbers that can be used, and the items are then spaced evenly.
fn places(inputs: &Inputs<'_, '_>, items: &[Argument], style: PlotStyle) -> Option<Vec<Number>> {
    let labels: Option<Vec<Argument>> = inputs.given(&LABELS).map(|labels| labels.items().collect());
    let mut places = Vec::new();
    for item in labels.as_deref().unwrap_or(items) {
        let Value::Number(number) = &item.value else { return None };
        let would_hide_a_bar = style == PlotStyle::Bars && places.contains(number);
        if would_hide_a_bar || number.bits() > MOST_BITS {
            return None;
        }
        places.push(number.clone());
    }
    Some(places)
}
