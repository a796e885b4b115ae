//! The `thermograph` block.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::FigureKind;
use crate::diagnostic::Diagnostic;
use crate::endgame::wall_bounds;
use crate::figure::{Curve, Layout, Thermographs};
use crate::lang::{Evaluated, Value};
use crate::solver::{Floor, Game, Halt, Number, Player, Sides, Store, Thermograph};

pub(super) static KIND: FigureKind = FigureKind {
    name: "thermograph",
    subject: "a game",
    options: &["layout", "ambient", "scaffolds", "below_zero", "compound", "cooled"],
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
    let cooled =
        inputs.option("cooled", |tax, store| above(floor, tax.to_number(store)?).and_then(|_| tax.to_tax(store)))?;
    let notation = inputs.interpreter.notation;
    let has_scaffolds = inputs.flag("scaffolds")?;

    let (subjects, is_compound) = (inputs.games()?, inputs.flag("compound")?);
    let curve = |store: &mut Store, label: String, game: Game| {
        let mut curve = Curve::new(label, store.thermograph(game, floor)?);
        let scaffolds = Sides::try_each(|player| store.scaffold(game, player, floor))?;
        let foot = Some(&curve.thermograph.temperature).filter(|_| !game.is_number());
        curve.on_mast = Sides::each(|player| scaffolds[player].as_ref()?.vertical_until(foot?).cloned());
        curve.scaffolds = if has_scaffolds { scaffolds } else { Sides::default() };
        let cooled = cooled.map(|tax| store.cool(game, tax)).transpose()?;
        curve.cooled = cooled.map(|cooled| Value::game(store, cooled).label(store, notation));
        Ok::<_, Halt>(curve)
    };
    let curves = if is_compound {
        vec![compound(inputs.store(), &subjects, curve)?]
    } else {
        subjects
            .into_iter()
            .map(|subject| curve(inputs.store(), subject.label, subject.game))
            .collect::<Result<Vec<_>, _>>()?
    };
    let mut results = Vec::new();
    for read in READINGS {
        let mut values: Vec<Value> =
            curves.iter().map(|curve| read(&curve.thermograph, inputs.store())).collect::<Evaluated<_>>()?;
        results.push(if inputs.is_single() || is_compound {
            values.remove(0)
        } else {
            Value::list(inputs.store(), values)?
        });
    }
    let cooled = cooled.and_then(|tax| inputs.store().as_number(tax));
    let figure = Thermographs { curves, layout, floor, ambient, cooled };
    let mut solution = Solution::new(results, figure.draw());
    solution.curves = figure.curves;
    Ok(solution)
}

/// The curve of the parts' sum, with the bounds that they give on its walls.
fn compound(
    store: &mut Store,
    parts: &[Subject],
    curve: impl Fn(&mut Store, String, Game) -> Result<Curve, Halt>,
) -> Result<Curve, Halt> {
    let (games, labels): (Vec<Game>, Vec<&str>) = parts.iter().map(|part| (part.game, &*part.label)).unzip();
    let graphs = games.iter().map(|&game| store.thermograph(game, Floor::Zero)).collect::<Result<Vec<_>, _>>()?;
    let (sum, bands) = (store.sum(&games)?, Sides::try_each(|player| wall_bounds(store, &graphs, player))?);
    Ok(Curve { bands: Some(bands), ..curve(store, labels.join(" + "), sum)? })
}

fn above(floor: Floor, tax: Number) -> Evaluated<Number> {
    if tax >= floor.tax() {
        return Ok(tax);
    }
    let error = Diagnostic::error(format!("this tax is {tax}, and the figure goes down only to {}", floor.tax()));
    Err(if floor == Floor::Zero { error.help("`below_zero: true` takes it down to -1") } else { error }.into())
}
