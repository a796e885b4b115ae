//! `interactive: true`: every position that a reader can play into, solved now so that the page needs no solver.
//!
//! A [`Playable`] holds all that the page needs for this. A [`Scene`] is a Go diagram together with its regions.

mod export;
mod graph;
mod lines;
mod option;
mod players;
mod sources;

use std::rc::Rc;

use export::Table;
use graph::RegionGraph;
pub(super) use option::INTERACTIVE;
use players::number_of;

use super::inputs::Inputs;
use crate::endgame::{Goal, Terms};
use crate::figure::{Ending, GoBoard, Goban, OnBoard, Playable, PlayedBoard, Shapes};
use crate::ko::Region;
use crate::lang::{Evaluated, Position, Value};
use crate::rulesets::go::Scene;
use crate::solver::Player;

/// Makes a `play` block playable. Regions that come from a Go diagram are played on it, stone by stone.
pub(super) fn regions(
    inputs: &mut Inputs<'_, '_>,
    regions: &[Region],
    komaster: Option<Player>,
    terms: &Terms,
    board: &PlayedBoard,
) -> Evaluated<Playable> {
    let (ending, on_board) = match terms.goal {
        Goal::Score => (Ending::Score, board.on_board.as_ref()),
        // Who gets the last move is decided on canonical forms, whose moves differ from the moves on a diagram.
        // So the diagram is not used.
        Goal::LastMove => (Ending::LastMove, None),
    };
    let graphs = match on_board {
        Some(OnBoard { scene, places: indices_in_scene, .. }) => {
            graphs_on(inputs, scene, indices_in_scene, regions, komaster)?
        }
        None => regions.iter().map(|region| sources::of_game(inputs, region)).collect::<Evaluated<_>>()?,
    };
    let lines = lines::of_play(&graphs, board, on_board);
    let playable = solve(inputs, graphs, komaster, ending)?;
    let go = on_board.map(|on_board| GoBoard::of(&on_board.scene));
    Ok(Playable { first: number_of(terms.first), side: number_of(terms.side), lines, go, ..playable })
}

/// Makes a `goban` block playable. Such a block shows a Go diagram, and `regions` lists its regions. The list may end
/// with a number, for points that belong to no region, such as White's allowance for moving second.
pub(super) fn diagram(
    inputs: &mut Inputs<'_, '_>,
    goban: &Goban<'_>,
    regions: &Value,
    komaster: Option<Player>,
) -> Evaluated<Playable> {
    if let Value::Undefined(why) = regions {
        return Err(inputs.blame(&INTERACTIVE, why.error.clone()));
    }
    let regions = &regions.to_board(inputs.store())?.regions;
    let scene = goban.scene;
    // The scene lists its regions in the same order as `regions` does.
    let indices_in_scene: Vec<Option<usize>> = (0..scene.regions.len()).map(Some).collect();
    let graphs = graphs_on(inputs, scene, &indices_in_scene, regions, komaster)?;
    let mut first = number_of(scene.diagram.first);
    let mut lines = Vec::new();
    if let Some(sequence) = &goban.sequence {
        first = number_of(sequence.first);
        let moves_off_the_board = [];
        lines.extend(lines::on_stones("The best line", &graphs, &sequence.turns, &moves_off_the_board));
    }
    let playable = solve(inputs, graphs, komaster, Ending::Score)?;
    // `side` is the player whom the reader controls at the start. On a diagram, that is whoever moves first.
    Ok(Playable { first, side: first, lines, go: Some(GoBoard::of(scene)), ..playable })
}

/// Makes a `position` block playable.
pub(super) fn position(inputs: &mut Inputs<'_, '_>, position: &Rc<Position>) -> Evaluated<Playable> {
    let mut shapes = Shapes::default();
    let graph = sources::of_position(inputs, position, &mut shapes)?;
    let komaster = None;
    let playable = solve(inputs, vec![graph], komaster, Ending::NoMove)?;
    Ok(Playable { shapes, ..playable })
}

/// Scores every state that play in the regions can reach, and gives the result in the form that the page reads.
fn solve(
    inputs: &mut Inputs<'_, '_>,
    graphs: Vec<RegionGraph>,
    komaster: Option<Player>,
    ending: Ending,
) -> Evaluated<Playable> {
    Table::new(inputs, graphs, komaster, ending)?.export(inputs)
}

/// The graph of each region: of its stones if it is on the diagram, and otherwise of its value.
/// `indices_in_scene` gives each region's index in the scene, if it has one.
fn graphs_on(
    inputs: &mut Inputs<'_, '_>,
    scene: &Scene,
    indices_in_scene: &[Option<usize>],
    regions: &[Region],
    komaster: Option<Player>,
) -> Evaluated<Vec<RegionGraph>> {
    let plays_kos = komaster.is_some();
    let mut graphs = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        let index_in_scene = indices_in_scene.get(index).copied().flatten();
        // Nobody moves in a region that one player already owns. It has no `free_position`, so it goes by its value.
        let stones_at_start = index_in_scene.and_then(|index_in_scene| scene.regions[index_in_scene].free_position());
        graphs.push(match stones_at_start {
            Some(start) => sources::of_stones(inputs, start, plays_kos)?,
            None => sources::of_game(inputs, region)?,
        });
    }
    Ok(graphs)
}
