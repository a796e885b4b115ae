//! The `thermograph` block.

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::diagnostic::Diagnostic;
use crate::figure::{Curve, Layout, Thermographs};
use crate::lang::{Evaluated, Value};
use crate::solver::{Floor, Number, Player, Sides, Store, Thermograph};

pub(super) static KIND: FigureKind = FigureKind {
    name: "thermograph",
    subject: "a game",
    options: &["layout", "ambient", "scaffolds", "below_zero"],
    results: &["mean", "temperature", "left_stop", "right_stop", "bends"],
    is_gated: false,
    solve,
};

type Reading = fn(&Thermograph, &mut Store) -> Evaluated<Value>;

const READINGS: [Reading; 5] = [
    |graph, _| Ok(Value::Number(graph.mean.clone())),
    |graph, _| Ok(Value::Number(graph.temperature.clone())),
    |graph, _| Ok(Value::Number(graph.stop(Player::Left))),
    |graph, _| Ok(Value::Number(graph.stop(Player::Right))),
    |graph, store| Value::numbers(store, graph.bends()),
];

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let layout = inputs.choice("layout", &[("beside", Layout::Beside), ("overlay", Layout::Overlay)])?;
    let floor = if inputs.flag("below_zero")? { Floor::MinusOne } else { Floor::Zero };
    let ambient = inputs.option("ambient", |tax, store| above(floor, tax.to_number(store)?))?;
    let has_scaffolds = inputs.flag("scaffolds")?;

    let mut curves = Vec::new();
    for subject in inputs.games()? {
        let mut curve = Curve::new(subject.label, inputs.store().thermograph(subject.game, floor)?);
        if has_scaffolds {
            curve.scaffolds = Sides::try_each(|player| inputs.store().scaffold(subject.game, player, floor))?;
        }
        curves.push(curve);
    }
    let mut results = Vec::new();
    for read in READINGS {
        let mut values: Vec<Value> =
            curves.iter().map(|curve| read(&curve.thermograph, inputs.store())).collect::<Evaluated<_>>()?;
        results.push(if inputs.is_single() { values.remove(0) } else { Value::list(inputs.store(), values)? });
    }
    let figure = Thermographs { curves, layout, floor, ambient };
    let mut solution = Solution::new(results, figure.draw());
    solution.curves = figure.curves;
    Ok(solution)
}

fn above(floor: Floor, tax: Number) -> Evaluated<Number> {
    if tax >= floor.tax() {
        return Ok(tax);
    }
    let error = Diagnostic::error(format!("this tax is {tax}, and the figure goes down only to {}", floor.tax()));
    Err(if floor == Floor::Zero { error.help("`below_zero: true` takes it down to -1") } else { error }.into())
}
