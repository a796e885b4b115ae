//! A `play` block plays out a sum of games. If they are regions of a Go diagram, this finds the stones for its moves.
//!
//! A block's *subjects* are the expressions that give its games. A *scene* is a Go diagram with its regions.

use std::rc::Rc;

use crate::block::inputs::Inputs;
use crate::endgame::Transcript;
use crate::figure::OnBoard;
use crate::lang::{Evaluated, Expr, Kind, Value};
use crate::rulesets::go::Scene;
use crate::solver::Player;

/// Where on a diagram one of the games that are played comes from.
#[derive(Clone)]
struct Origin {
    scene: Rc<Scene>,
    /// The index of its region in the scene.
    place: usize,
}

/// The stones of the transcript's two lines, which are the game as played and perfect play.
///
/// `None` unless some of the subjects are regions of a diagram. With several diagrams, the first is drawn.
/// No result needs the picture, so it is optional work, and is left out if it cannot be had.
pub(in crate::block) fn on_board(
    inputs: &mut Inputs<'_, '_>,
    transcript: &Transcript,
    first_mover: Player,
) -> Evaluated<Option<OnBoard>> {
    let mut origins = Vec::new();
    let request = inputs.request;
    for (expr, value) in request.subjects.iter().zip(inputs.subject_values()) {
        origins.extend(origins_of(inputs, expr, &value));
    }
    let Some(first_origin) = origins.iter().flatten().next() else { return Ok(None) };
    let scene = Rc::clone(&first_origin.scene);
    let places = places_in(&scene, &origins);
    // `follow` translates a line's steps into moves on the Go board.
    let lines = inputs.store().optionally(|store| {
        let played = scene.follow(store, &places, first_mover, &transcript.played.steps)?;
        let perfect = scene.follow(store, &places, first_mover, &transcript.perfect.steps)?;
        Ok((played, perfect))
    })?;
    // The work may have run out of its allowance, or either line may be impossible to show on the stones.
    let Some((Some(played), Some(perfect))) = lines else { return Ok(None) };
    Ok(Some(OnBoard { scene, places, played, perfect }))
}

/// The index of each game's region in the scene. `None` for a game from elsewhere, and for a second copy of a region.
fn places_in(scene: &Rc<Scene>, origins: &[Option<Origin>]) -> Vec<Option<usize>> {
    let mut places = Vec::new();
    for origin in origins {
        let mut place = None;
        if let Some(origin) = origin
            && Rc::ptr_eq(&origin.scene, scene)
            && !places.contains(&Some(origin.place))
        {
            place = Some(origin.place);
        }
        places.push(place);
    }
    places
}

/// The origin of each game that a subject stands for. The subject is written as `expr`, and came to `value`.
fn origins_of(inputs: &mut Inputs<'_, '_>, expr: &Expr, value: &Value) -> Vec<Option<Origin>> {
    let Value::List(list) = value else { return vec![origin_of_item(inputs, expr)] };
    // A diagram's own `regions` knows its scene.
    if let Some(scene) = &list.scene {
        return (0..list.items.len()).map(|place| region_of(scene, place)).collect();
    }
    // A list such as `[corner.regions[2], {4|0}]` is traced item by item.
    if let Kind::List(written_items) = &expr.kind
        && written_items.len() == list.items.len()
    {
        return written_items.iter().map(|item| origin_of_item(inputs, item)).collect();
    }
    vec![None; list.items.len()]
}

/// The origin of an expression such as `corner.regions[2]`. Only the list knows its diagram, so it is looked up again.
fn origin_of_item(inputs: &mut Inputs<'_, '_>, expr: &Expr) -> Option<Origin> {
    let Kind::Index(pair) = &expr.kind else { return None };
    let [list_expr, index_expr] = &**pair;
    // Evaluating anything else a second time would repeat its work.
    if !is_stored(list_expr) {
        return None;
    }
    let Ok(Value::List(list)) = inputs.interpreter.evaluate(list_expr) else { return None };
    let scene = list.scene.as_ref()?;
    let index = inputs.interpreter.evaluate(index_expr).ok()?;
    let counted_from_one = index.to_count(inputs.store(), 1..=list.items.len()).ok()?;
    region_of(scene, counted_from_one - 1)
}

/// Whether the expression is a name or a figure's result, so that evaluating it computes nothing.
fn is_stored(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Field(figure, _) => figure.name().is_some(),
        _ => expr.name().is_some(),
    }
}

/// The origin of an item of a diagram's `regions`. That list may end with a number for points scored outside the
/// regions, such as stones captured earlier. The number is no region, and gives `None`.
fn region_of(scene: &Rc<Scene>, place: usize) -> Option<Origin> {
    if place >= scene.regions.len() {
        return None;
    }
    Some(Origin { scene: Rc::clone(scene), place })
}
