//! The `goban` block: a Go diagram, its regions and their values.
//!
//! Living stones wall a diagram off into regions, which are solved one by one. A region's *count* is the score that
//! Black can expect there, and its *miai value* is what a move there gains.

mod counting;
mod declared;
mod extras;
mod played;
mod problem;
mod results;
mod search;
mod sequence;
mod solved;
mod source;
mod square_mark;
mod sum;

use std::rc::Rc;

use counting::{Counting, SCORING};
use declared::{ALIVE, BLACK_TERRITORY, WHITE_TERRITORY};
use extras::{Extras, KOMI, PRISONERS};
pub(super) use played::on_board;
use problem::{LABEL, Problem};
use results::{Results, extra_number};
use sequence::SEQUENCE;
use solved::Solved;
use source::{GAME, MOVE, VIEW, WholeBoard};
pub(super) use source::{SGF, unquoted_path};
pub(super) use square_mark::mark_taken_for_comment;
use sum::OfTheSum;

use super::Solution;
use super::inputs::Inputs;
use super::interactive::{self, INTERACTIVE};
use super::kind::{FigureKind, Subjects};
use crate::diagnostic::Diagnostic;
use crate::figure::{CanonicalValue, Goban, Reading, RegionRow};
use crate::lang::options::{AnyOption, Flag, NamedOption};
use crate::lang::{Evaluated, KOMASTER, Value};
use crate::rulesets::go::{Diagram, Division, Part, Scene};

pub(super) static KIND: FigureKind = FigureKind {
    name: "goban",
    subjects: Subjects::Diagram,
    options: &[
        &SGF,
        &MOVE,
        &GAME,
        &VIEW,
        &SOLVE,
        // The rest say how the diagram is solved.
        &ALIVE,
        &BLACK_TERRITORY,
        &WHITE_TERRITORY,
        &LABEL,
        &SCORING,
        &KOMI,
        &PRISONERS,
        &KOMASTER,
        &MOVES,
        &SEQUENCE,
        &INTERACTIVE,
    ],
    results: Results::DECLARED,
    // A *gated* kind checks a predicted score against the exact score. This kind makes no such check.
    is_gated: false,
    shares_work: true,
    solve,
};

/// A smaller region takes next to no time to solve.
const POINTS_IN_A_LARGE_REGION: usize = 7;

static SOLVE: NamedOption<Flag> = NamedOption {
    name: "solve",
    help: "says whether the diagram is solved, or only drawn",
    takes: Flag { default: true },
};

static MOVES: NamedOption<Flag> = NamedOption {
    name: "moves",
    help: "shows each side's best first move in each region",
    takes: Flag { default: false },
};

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    // If the board comes from an SGF file, `recorded` is what that file says besides the position.
    let WholeBoard { board: whole, recorded } = source::read(inputs)?;
    let view = source::view(inputs, &whole.diagram)?;
    let board = whole.cut(&view);
    // Write the position down for the ledger, leaving out whatever is not in view.
    source::note(inputs, &board.diagram);
    if !inputs.option(&SOLVE)? {
        return only_drawn(inputs, board.diagram);
    }
    let counting = Counting::read(inputs)?;
    let assumptions = declared::assumptions(inputs, &whole, recorded.as_ref(), &view)?;
    let is_whole_in_view = board.diagram.spots.len() == whole.diagram.spots.len();
    let problem = Problem::new(inputs, board, assumptions)?;
    let extras = Extras::new(inputs, &problem, recorded, is_whole_in_view, counting)?;
    solve_problem(inputs, &problem, counting, extras)
}

/// A key for each region that may take long to solve, made from its points and stones.
///
/// The page solves diagrams that share a key in the same store, so that their common region is solved only once.
pub(super) fn large_region_keys(inputs: &mut Inputs<'_, '_>) -> Evaluated<Vec<String>> {
    let WholeBoard { board: whole, recorded } = source::read(inputs)?;
    let view = source::view(inputs, &whole.diagram)?;
    let board = whole.cut(&view);
    let assumptions = declared::assumptions(inputs, &whole, recorded.as_ref(), &view)?;
    let mut keys = Vec::new();
    for Part { region, .. } in declared::divide(inputs, &board, &assumptions)?.parts {
        if region.points.len() >= POINTS_IN_A_LARGE_REGION && !region.is_plain_territory() {
            let stones: Vec<_> = region.points.iter().map(|&point| (point, board.diagram.spots[point].stone)).collect();
            keys.push(format!("{stones:?}"));
        }
    }
    Ok(keys)
}

/// The options that say how a diagram is solved, which are those listed after `solve:`.
fn options_of_solving() -> Vec<&'static AnyOption> {
    let from_solve_on = KIND.options.iter().skip_while(|option| option.name != SOLVE.name);
    from_solve_on.skip(1).copied().collect()
}

/// The figure for `solve: false`, whose results are an error to use.
fn only_drawn(inputs: &mut Inputs<'_, '_>, diagram: Diagram) -> Evaluated<Solution> {
    inputs.refuse(&options_of_solving(), "means nothing with `solve: false`")?;
    let error = Diagnostic::error("this diagram has no results, since it says `solve: false`");
    let results = KIND.every_result(&Value::undefined("unsolved", error));
    let scene = Scene::unsolved(diagram);
    let drawing = Goban { scene: &scene, reading: None, sequence: None }.draw();
    Ok(Solution::new(results, drawing).with_diagram(scene.diagram))
}

/// Solves each region, and then makes the results and the drawing.
///
/// `extras` are the points that do not come from play. They are the *prisoners*, which are stones already captured,
/// and the *komi*, which White gets for moving second.
fn solve_problem(
    inputs: &mut Inputs<'_, '_>,
    problem: &Problem,
    counting: Counting,
    extras: Extras,
) -> Evaluated<Solution> {
    // `parts` are the regions. `outside` is the space that runs on into the unseen board, and is not scored.
    let Division { parts, outside, .. } = &problem.division;
    let SolvedRegions { regions, rows } = solve_regions(inputs, problem, counting, &extras)?;
    let scene = Rc::new(scene(problem, &regions));
    // `elsewhere` is Black's lead from the komi and from the prisoners that belong to no region.
    let elsewhere = extras.elsewhere(parts);
    let elsewhere_as_game = extra_number(inputs.store(), &elsewhere)?;
    let sum = OfTheSum::new(inputs.store(), &scene.diagram, &regions, elsewhere_as_game)?;
    // If forming the sum takes too many steps, it is given up, and the results that need it are left undefined.
    let has_given_up = sum.is_given_up;
    // `results` are the named values that the essay can use in its claims.
    let mut results = Results::new(inputs.store(), &scene, &regions, counting, &elsewhere, sum)?;
    let sequence = sequence::best_line(inputs, &scene, results.regions(), counting.komaster)?;
    if let Some(sequence) = &sequence {
        results.add_sequence(inputs.store(), &scene.diagram, sequence)?;
    }
    // `reading` is what the figure says under the diagram, as a table and in words.
    let reading = Reading {
        rows,
        elsewhere,
        komaster: counting.komaster,
        // The figure says which komi and prisoners its count includes.
        included: extras.included,
        is_area: counting.is_area,
        has_outside: !outside.is_empty(),
        shows_moves: inputs.option(&MOVES)?,
    };
    let goban = Goban { scene: &scene, reading: Some(reading), sequence };
    let mut drawing = goban.draw();
    if inputs.option(&INTERACTIVE)? {
        let playable = interactive::diagram(inputs, &goban, results.regions(), counting.komaster)?;
        drawing.add_game(playable.json());
    }
    let solution = Solution::new(results.into_fields(), drawing).with_diagram(scene.diagram.clone());
    Ok(Solution { has_given_up, ..solution })
}

/// The regions of a diagram once they are solved, and a row for each in the table under the diagram.
struct SolvedRegions {
    regions: Vec<Solved>,
    rows: Vec<RegionRow>,
}

fn solve_regions(
    inputs: &mut Inputs<'_, '_>,
    problem: &Problem,
    counting: Counting,
    extras: &Extras,
) -> Evaluated<SolvedRegions> {
    let mut regions = Vec::new();
    let mut rows = Vec::new();
    for part in &problem.division.parts {
        let prisoners = extras.prisoners_in(part);
        // If the region cannot be solved, the error suggests what the author could declare alive or territory.
        let suggest_declarations = |error| problem.advised(error, &part.region.points);
        let region = Solved::new(inputs.store(), &problem.board.diagram, part, counting, prisoners)
            .map_err(|fault| fault.map(suggest_declarations))?;
        rows.push(row(inputs, part, &region)?);
        regions.push(region);
    }
    Ok(SolvedRegions { regions, rows })
}

/// The board with all that is known about it, for the drawing and for lines of play.
fn scene(problem: &Problem, solved_regions: &[Solved]) -> Scene {
    // `alive` lists the stones that can never be captured. `safe` lists the points that are declared to be each
    // player's territory, and `dead` lists the opponent's stones on those points.
    let Division { alive, safe, dead, .. } = &problem.division;
    // A diagram may show a few moves, as stones numbered in the order of play. Those moves may capture stones.
    let taken_by_numbered_moves = &problem.board.prisoners;
    Scene {
        diagram: problem.board.diagram.clone(),
        captured: taken_by_numbered_moves.iter().chain(dead).map(|stone| stone.point).collect(),
        alive: alive.clone(),
        safe: safe.clone(),
        // `solved.real` holds the region's points and stones, on which moves can be played.
        regions: solved_regions.iter().map(|solved| solved.real.clone()).collect(),
    }
}

/// A region's row in the table under the diagram.
fn row(inputs: &mut Inputs<'_, '_>, part: &Part, solved: &Solved) -> Evaluated<RegionRow> {
    let mut value = None;
    if let Some(game) = solved.game() {
        // Chilling taxes every move by one point, which makes the values of small endgames simple.
        let chilled = inputs.store().chill(game)?;
        value = Some(CanonicalValue { game: inputs.game_label(game), chilled: inputs.game_label(chilled) });
    }
    let Solved { counts, stops, ko, .. } = solved;
    let is_settled = solved.game().is_some_and(|game| game.is_number());
    Ok(RegionRow {
        points: part.points.clone(),
        value,
        is_settled,
        stops: stops.clone(),
        counts: counts.clone(),
        ko: *ko,
    })
}
