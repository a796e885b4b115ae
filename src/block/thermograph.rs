//! The `thermograph` block: the two walls of each game, and the numbers that can be read off them.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::{FigureKind, Subjects};
use super::results::results;
use crate::diagnostic::Diagnostic;
use crate::endgame::wall_bounds;
use crate::figure::{Curve, Layout, Thermographs};
use crate::lang::options::{AnyOption, Argument, Choice, Flag, NamedOption, Optional};
use crate::lang::{Evaluated, KOMASTER, KoValue, Value, for_komasters};
use crate::solver::{Floor, Game, Number, Player, Sides, Store, Thermograph, Wall};

pub(super) static KIND: FigureKind = FigureKind {
    name: "thermograph",
    subjects: Subjects::Each("a game"),
    options: &[&LAYOUT, &AMBIENT, &SCAFFOLDS, &BELOW_ZERO, &COMPOUND, &COOLED, &KOMASTER],
    results: Results::DECLARED,
    // A *gated* kind predicts a score, which is checked against the exact score. This kind predicts none.
    is_gated: false,
    shares_work: true,
    solve,
};

static LAYOUT: NamedOption<Choice<Layout>> = NamedOption {
    name: "layout",
    help: "puts several games side by side, or on one pair of axes",
    takes: Choice { words: &[("beside", Layout::Beside), ("overlay", Layout::Overlay)], default: Layout::Beside },
};

/// The *ambient* temperature is that of the rest of the board.
static AMBIENT: NamedOption<Optional<Number>> = NamedOption {
    name: "ambient",
    help: "draws a line across at that tax",
    takes: Optional(|tax, store| tax.to_number(store)),
};

static SCAFFOLDS: NamedOption<Flag> = NamedOption {
    name: "scaffolds",
    help: "draws each player's result from moving, also above the temperature",
    takes: Flag { default: false },
};

static BELOW_ZERO: NamedOption<Flag> =
    NamedOption { name: "below_zero", help: "takes the figure down to a tax of -1", takes: Flag { default: false } };

static COMPOUND: NamedOption<Flag> = NamedOption {
    name: "compound",
    help: "draws the subjects' sum, inside the bounds that their own walls give",
    takes: Flag { default: false },
};

static COOLED: NamedOption<Optional<Number>> = NamedOption {
    name: "cooled",
    help: "draws a line across at that tax, and names the game cooled by it",
    takes: Optional(|tax, store| tax.to_number(store)),
};

results! {
    struct Results {
        /// The value at which the mast stands.
        mean: Value,
        /// The tax at which the mast starts.
        temperature: Value,
        /// The score when Left moves first, with no tax.
        left_stop: Value,
        /// The score when Right moves first, with no tax.
        right_stop: Value,
        /// A list of the taxes at which a wall bends.
        bends: Value,
    }
}

/// What to draw for each game.
struct Detail {
    /// The lowest tax that is drawn.
    floor: Floor,
    has_scaffolds: bool,
    /// The tax to *cool* each game by. Cooling gives the game that is left when every move pays that tax.
    cooling_tax: Option<Game>,
}

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let layout = inputs.option(&LAYOUT)?;
    let floor = if inputs.option(&BELOW_ZERO)? { Floor::MinusOne } else { Floor::Zero };
    let ambient = tax_within_figure(inputs, &AMBIENT, floor)?;
    let cooled_line = tax_within_figure(inputs, &COOLED, floor)?;
    // The same tax is read again as a `Game`, which is how the solver takes it.
    let mut cooling_tax = None;
    if let Some(tax) = inputs.given(&COOLED) {
        cooling_tax = Some(tax.read(inputs.store(), Value::to_tax)?);
    }
    let detail = Detail { floor, has_scaffolds: inputs.option(&SCAFFOLDS)?, cooling_tax };

    let subjects = inputs.items_with_komaster()?;
    let is_compound = inputs.option(&COMPOUND)?;
    if inputs.has_ko() {
        refuse_for_kos(inputs, is_compound, &detail)?;
    }
    let mut curves_by_subject = Vec::new();
    if is_compound {
        let parts = inputs.games()?;
        curves_by_subject.push(vec![compound(inputs, &parts, &detail)?]);
    } else {
        for subject in &subjects {
            curves_by_subject.push(curves_of(inputs, subject, &detail).map_err(|fault| fault.or_at(subject.span))?);
        }
    }
    let is_one_game = inputs.is_single() || is_compound;
    let results = read_off(inputs.store(), &curves_by_subject, is_one_game)?;
    let curves = curves_by_subject.concat();
    let figure = Thermographs { curves, layout, floor, ambient, cooled: cooled_line };
    let mut solution = Solution::new(results.into_fields(), figure.draw());
    solution.curves = figure.curves;
    Ok(solution)
}

/// The tax that an option gives, or an error if it lies below the figure.
fn tax_within_figure(
    inputs: &mut Inputs<'_, '_>,
    option: &NamedOption<Optional<Number>>,
    floor: Floor,
) -> Evaluated<Option<Number>> {
    let Some(tax) = inputs.option(option)? else { return Ok(None) };
    if tax >= floor.tax() {
        return Ok(Some(tax));
    }
    let mut error = Diagnostic::error(format!("this tax is {tax}, and the figure goes down only to {}", floor.tax()));
    if floor == Floor::Zero {
        error = error.help("`below_zero: true` takes it down to -1");
    }
    Err(inputs.blame(option, error))
}

/// An error if the block gives an option that needs a canonical form, which a ko does not have.
fn refuse_for_kos(inputs: &Inputs<'_, '_>, is_compound: bool, detail: &Detail) -> Evaluated<()> {
    let refuse = |option: &AnyOption, problem: &str| Err(inputs.blame(option, Diagnostic::error(problem)));
    if is_compound {
        return refuse(&COMPOUND, "a ko cannot be added to another game, so this sum has no thermograph");
    }
    if detail.cooling_tax.is_some() {
        return refuse(&COOLED, "a ko has no canonical form to cool");
    }
    if detail.floor != Floor::Zero {
        return refuse(&BELOW_ZERO, "a ko's thermograph goes down only to 0");
    }
    Ok(())
}

/// One curve for a short game. A ko has one for each komaster, if they differ.
fn curves_of(inputs: &mut Inputs<'_, '_>, subject: &Argument, detail: &Detail) -> Evaluated<Vec<Curve>> {
    // The komaster is left out of the label, since the figure names it separately.
    let label = inputs.label(&subject.value.with_komaster(None));
    if let Value::Ko(ko) = &subject.value {
        return ko_curves(inputs.store(), &label, ko, detail);
    }
    let game = subject.value.to_game(inputs.store())?;
    Ok(vec![curve(inputs, label, game, detail)?])
}

/// A curve for each komaster, or one for both, with scaffolds if the block asks for them.
fn ko_curves(store: &mut Store, label: &str, value: &KoValue, detail: &Detail) -> Evaluated<Vec<Curve>> {
    let thermographs = value.thermographs(store)?;
    let mut curves = Curve::of_ko(label, thermographs, value.komaster);
    if detail.has_scaffolds {
        for curve in &mut curves {
            for player in Player::BOTH {
                curve.scaffolds[player] = ko_scaffold(store, value, player, curve.komaster)?;
            }
        }
    }
    Ok(curves)
}

/// The player's scaffold under the `named` komaster. With none named, it is an error unless both give the same one.
fn ko_scaffold(store: &mut Store, value: &KoValue, player: Player, named: Option<Player>) -> Evaluated<Option<Wall>> {
    let by_komaster = for_komasters(named, |komaster| Ok(value.ko.scaffold(store, player, komaster)?))?;
    if by_komaster.left != by_komaster.right {
        let error = Diagnostic::error("the walls are the same under either komaster, but the scaffolds are not");
        return Err(error.help("name one, as in `komaster: left`").into());
    }
    Ok(by_komaster.left)
}

/// The curve of a short game, with the details that the block asks for.
fn curve(inputs: &mut Inputs<'_, '_>, label: String, game: Game, detail: &Detail) -> Evaluated<Curve> {
    let store = inputs.store();
    let mut curve = Curve::new(label, store.thermograph(game, detail.floor)?);
    let scaffolds = Sides::try_each(|player| store.scaffold(game, player, detail.floor))?;
    if !game.is_number() {
        // The figure marks where each scaffold runs along the mast, even if the scaffolds themselves are not drawn.
        curve.on_mast = Sides::each(|player| tax_leaving_mast(scaffolds[player].as_ref()?, &curve.thermograph));
    }
    if detail.has_scaffolds {
        curve.scaffolds = scaffolds;
    }
    if let Some(tax) = detail.cooling_tax {
        let cooled = store.cool(game, tax)?;
        curve.cooled = Some(inputs.game_label(cooled));
    }
    Ok(curve)
}

/// The tax up to which a scaffold runs along the mast. `None` if the scaffold slopes away from the mast at once.
fn tax_leaving_mast(scaffold: &Wall, thermograph: &Thermograph) -> Option<Number> {
    let foot_of_mast = &thermograph.temperature;
    scaffold.corner_straight_above(foot_of_mast).cloned()
}

/// The curve of the parts' sum, with the bounds that they give on its walls.
fn compound(inputs: &mut Inputs<'_, '_>, parts: &[Subject], detail: &Detail) -> Evaluated<Curve> {
    let store = inputs.store();
    let games: Vec<Game> = parts.iter().map(|part| part.game).collect();
    let labels: Vec<&str> = parts.iter().map(|part| part.label.as_str()).collect();
    let mut thermographs = Vec::new();
    for &game in &games {
        thermographs.push(store.thermograph(game, Floor::Zero)?);
    }
    let sum = store.sum(&games)?;
    let bands = Sides::try_each(|player| wall_bounds(store, &thermographs, player))?;
    let curve_of_sum = curve(inputs, labels.join(" + "), sum, detail)?;
    Ok(Curve { bands: Some(bands), ..curve_of_sum })
}

/// Reads one result off a thermograph.
type Reader = fn(&Thermograph, &mut Store) -> Evaluated<Value>;

/// Reads the block's results off the curves. Each is a list with an item for each subject, unless the figure is of
/// one game. If a result depends on who is komaster, it is left undefined, so that using it gives an error.
fn read_off(store: &mut Store, curves_by_subject: &[Vec<Curve>], is_one_game: bool) -> Evaluated<Results> {
    let mut result = |what: &str, read: Reader| {
        let by_komaster = Sides::try_each(|komaster| {
            let mut values = read_each_subject(store, curves_by_subject, komaster, read)?;
            if is_one_game { Ok(values.remove(0)) } else { Value::list(store, values) }
        })?;
        Value::agreed(store, what, by_komaster)
    };
    Ok(Results {
        mean: result("the mean", |graph, _| Ok(graph.mean.clone().into()))?,
        temperature: result("the temperature", |graph, _| Ok(graph.temperature.clone().into()))?,
        left_stop: result("the Left stop", |graph, _| Ok(graph.stop(Player::Left).into()))?,
        right_stop: result("the Right stop", |graph, _| Ok(graph.stop(Player::Right).into()))?,
        bends: result("the list of bends", |graph, store| Value::numbers(store, graph.bends()))?,
    })
}

/// One result of each subject, with this player as komaster.
fn read_each_subject(
    store: &mut Store,
    curves_by_subject: &[Vec<Curve>],
    komaster: Player,
    read: Reader,
) -> Evaluated<Vec<Value>> {
    let mut values = Vec::new();
    for curves in curves_by_subject {
        values.push(read(thermograph_under(komaster, curves), store)?);
    }
    Ok(values)
}

/// A subject has a curve for each komaster, or else one curve that serves for both.
fn thermograph_under(komaster: Player, curves: &[Curve]) -> &Thermograph {
    let own_curve = curves.iter().find(|curve| curve.komaster == Some(komaster));
    &own_curve.unwrap_or(&curves[0]).thermograph
}
