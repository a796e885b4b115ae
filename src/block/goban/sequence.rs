//! The `sequence` option of a Go diagram, which shows perfect play as numbered stones.
//!
//! A *line* is a series of moves. In the *best line*, both players play perfectly to the end.

use crate::block::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::endgame::{Goal, Opponent, Terms, Ties, ko_transcript};
use crate::figure::Sequence;
use crate::ko::Region;
use crate::lang::options::{Choice, NamedOption};
use crate::lang::{Evaluated, Value, for_komasters};
use crate::rulesets::go::Scene;
use crate::solver::Player::{self, Left as Black, Right as White};
use crate::solver::Store;

pub(super) static SEQUENCE: NamedOption<Choice<Option<Player>>> = NamedOption {
    name: "sequence",
    help: "draws the best line from that player's first move, as numbered stones",
    takes: Choice {
        words: &[("black", Some(Black)), ("white", Some(White)), ("left", Some(Black)), ("right", Some(White))],
        default: None,
    },
};

/// `None` unless the block asks for a sequence. `scene` has the stones of each region, and `regions` lists their values
/// in the same order.
pub(super) fn best_line(
    inputs: &mut Inputs<'_, '_>,
    scene: &Scene,
    regions: &Value,
    named_komaster: Option<Player>,
) -> Evaluated<Option<Sequence>> {
    let Some(first) = inputs.option(&SEQUENCE)? else { return Ok(None) };
    if let Value::Undefined(why) = regions {
        return Err(inputs.blame(&SEQUENCE, why.error.clone()));
    }
    let regions = regions.to_board(inputs.store())?.regions;
    let has_ko = regions.iter().any(|region| region.as_short().is_none());
    // `None` here means that the line is played twice, once with each player as komaster. Without a ko the komaster
    // makes no difference, so it is enough to try Black.
    let komaster_to_try = if has_ko { named_komaster } else { Some(Black) };
    // `left` is the line with Black as komaster, and `right` is the line with White as komaster. If only one komaster
    // is tried, both fields hold the same line.
    let by_komaster =
        for_komasters(komaster_to_try, |komaster| line(inputs.store(), scene, &regions, first, komaster))?;
    // A line's `count` is its final score.
    if by_komaster.left.count != by_komaster.right.count {
        let error = Diagnostic::error(format!(
            "the best line depends on the komaster: it scores {} if that is Black, and {} if that is White",
            by_komaster.left.count, by_komaster.right.count
        ));
        return Err(inputs.blame(&SEQUENCE, error.help("name one, as in `komaster: black`")));
    }
    // The scores agree. If the moves differ, the line with Black as komaster is drawn.
    let is_one_of_two = by_komaster.left.turns != by_komaster.right.turns;
    Ok(Some(Sequence { is_one_of_two, ..by_komaster.left }))
}

/// Plays the regions perfectly by their values, and then finds those moves on the stones.
fn line(store: &mut Store, scene: &Scene, regions: &[Region], first: Player, komaster: Player) -> Evaluated<Sequence> {
    let terms = Terms {
        first,
        // No opening moves are forced, so play is perfect throughout.
        opening: Vec::new(),
        // `ko_transcript` ignores the remaining fields.
        side: first,
        ties: Ties::First,
        opponent: Opponent::Optimal,
        goal: Goal::Score,
    };
    let line = ko_transcript(store, regions, &terms, komaster)?.played;
    // Tell `follow` that a move in `regions[i]` is to be made on the stones of `scene.regions[i]`.
    let scene_indices: Vec<Option<usize>> = (0..scene.regions.len()).map(Some).collect();
    let Some(turns) = scene.follow(store, &scene_indices, first, &line.steps)? else {
        let error = Diagnostic::error("the best line cannot be shown without a repetition");
        return Err(error.help("use a `play` block on the diagram's `regions`").into());
    };
    Ok(Sequence { first, turns, count: line.end.points, is_one_of_two: false })
}
