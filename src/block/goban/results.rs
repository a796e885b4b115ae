//! What a diagram's regions come to together. A result that they do not have is *undefined*: it holds an error,
//! which is reported only if something uses it, and a word or two that the ledger shows in its place.
//!
//! Counts are Black's points less White's. To *chill* a game is to tax every move by one point.
//!
//! There are two ways to count. By *territory*, players score the points that they surround and the stones that they
//! capture. By *area*, they score the points that they surround and their own stones on the board. Stones that are
//! already *living*, or safe from capture, lie outside every region, so they are a separate result.
//!
//! Where a ko lets play repeat, a region's value may depend on which player the repetition favours. The sum then has
//! only *bounds*: its value if every repetition favours White, and its value if every repetition favours Black.

use std::rc::Rc;

use super::counting::Counting;
use super::solved::Solved;
use super::sum::OfTheSum;
use crate::block::results::results;
use crate::diagnostic::Diagnostic;
use crate::figure::{Count, Counts, Sequence, proved};
use crate::ko::Region;
use crate::lang::{Evaluated, Value};
use crate::rulesets::go::{Action, Diagram, Scene};
use crate::solver::{Game, Number, Player, Sides, Store};

results! {
    pub(super) struct Results {
        /// The sum of the regions.
        value: Value,
        /// A list of the regions' games and kos, in reading order.
        regions: Value,
        /// The sum of the regions' means.
        count: Value,
        /// The stake of the sum, or with a ko the largest of the regions' miai values.
        miai: Value,
        /// The chilled value of the sum.
        chilled: Value,
        /// A list of Black's best move in each region.
        black_moves: Value,
        /// A list of White's best move in each region.
        white_moves: Value,
        /// Whether a ko matters.
        ko: bool,
        /// The least and the most that the sum can be.
        bounds: Value,
        /// Black's living stones less White's, which a count by area leaves out.
        living_stones: Number,
        /// A list of the moves that `sequence:` draws.
        line: Value,
        /// The count after those moves.
        count_after: Value,
    }
}

impl Results {
    /// Gathers the results of the solved regions.
    ///
    /// `extra_points` is the part of the score that belongs to no region, as Black's points less White's. It comes from
    /// the *komi*, which is White's allowance for moving second, and from *prisoners*, which are stones already
    /// captured. Unless it is 0, it is listed after the regions as the *extra number*.
    pub(super) fn new(
        store: &mut Store,
        scene: &Rc<Scene>,
        solved: &[Solved],
        counting: Counting,
        extra_points: &Number,
        mut sum: OfTheSum,
    ) -> Evaluated<Self> {
        let diagram = &scene.diagram;
        let extra = extra_number(store, extra_points)?;
        let are_all_short = solved.iter().all(|region| region.game().is_some());
        if !are_all_short {
            // With a ko the sum has no stake of its own, so the hottest region gives the miai value.
            sum.miai = from_counts(store, "the miai value", solved, |_, counts| Ok(largest_miai(counts)))?;
        }
        let count = from_counts(store, "the count", solved, |_, counts| Ok(total_count(counts, extra_points)))?;
        let best_moves = Sides::try_each(|player| best_moves_of(store, diagram, solved, player, extra.is_some()))?;
        let regions = match worths(solved, extra) {
            Some(regions) => Value::regions(store, &regions, counting.komaster)?.on_scene(Some(Rc::clone(scene))),
            // Some region's walls are not all known, for one of two reasons. Either the search did not find even its
            // count, or it is a ko scored by area, whose walls are undefined at the lowest taxes.
            None => undefined_if_count_unknown(solved).unwrap_or_else(undefined_by_area),
        };
        // A ko matters to a region if its walls depend on the komaster, or its value on who wins a repetition.
        let does_ko_matter = solved.iter().any(|region| region.ko.is_some() || region.bounds_differ_at.is_some());
        Ok(Self {
            value: sum.value,
            regions,
            count,
            miai: sum.miai,
            chilled: sum.chilled,
            black_moves: best_moves.left,
            white_moves: best_moves.right,
            ko: does_ko_matter,
            bounds: sum.bounds,
            living_stones: living_stones(scene),
            line: undefined_without_sequence(),
            count_after: undefined_without_sequence(),
        })
    }

    pub(super) fn regions(&self) -> &Value {
        &self.regions
    }

    /// Sets the results that `sequence:` asks for.
    pub(super) fn add_sequence(&mut self, store: &mut Store, diagram: &Diagram, sequence: &Sequence) -> Evaluated<()> {
        let moves = sequence.turns.iter().map(|turn| match turn.action {
            Action::Stone(point) => Value::Text(diagram.name(point).into()),
            Action::Pass | Action::Elsewhere => Value::None,
        });
        self.line = Value::list(store, moves)?;
        self.count_after = sequence.count.clone().into();
        Ok(())
    }
}

/// The komi and the prisoners that belong to no region, as a game. `None` if they come to 0.
pub(super) fn extra_number(store: &mut Store, extra_points: &Number) -> Evaluated<Option<Game>> {
    if extra_points.is_zero() {
        return Ok(None);
    }
    Ok(Some(Value::from(extra_points.clone()).to_game(store)?))
}

/// The result that `read` makes of each region's count, miai value and best moves. It is undefined if a region's
/// count is unknown, or if the two komasters give different results. `what` names the result in the error.
fn from_counts(
    store: &mut Store,
    what: &str,
    solved: &[Solved],
    read: impl Fn(&mut Store, &[&Count]) -> Evaluated<Value>,
) -> Evaluated<Value> {
    if let Some(undefined) = undefined_if_count_unknown(solved) {
        return Ok(undefined);
    }
    let answers = Sides::try_each(|komaster| {
        let counts: Vec<&Count> = solved.iter().filter_map(|region| region.counts.under(komaster)).collect();
        read(store, &counts)
    })?;
    Value::agreed(store, what, answers)
}

fn total_count(counts: &[&Count], extra_points: &Number) -> Value {
    let mut total = extra_points.clone();
    for region in counts {
        total = &total + &region.count;
    }
    total.into()
}

/// The largest of the regions' miai values.
///
/// When counting by area, a region's miai value may be unknown, but is then at most 1/2. So it cannot matter if another
/// region has 1/2 or more.
fn largest_miai(counts: &[&Count]) -> Value {
    let largest = counts.iter().filter_map(|region| region.miai.clone()).max().unwrap_or(Number::ZERO);
    let is_some_unknown = counts.iter().any(|region| region.miai.is_none());
    let unknown_may_be_larger = is_some_unknown && largest < Number::ratio(1, 2);
    if unknown_may_be_larger {
        let error = Diagnostic::error("by area, this miai value is at most 1/2, and no more can be proved");
        return Value::undefined("ko", error.help("count by territory"));
    }
    largest.into()
}

/// A list of the player's best move in each region. The extra number has no move, and so gets a `none`.
fn best_moves_of(
    store: &mut Store,
    diagram: &Diagram,
    solved: &[Solved],
    player: Player,
    has_extra_number: bool,
) -> Evaluated<Value> {
    from_counts(store, "the list of best moves", solved, |store, counts| {
        let mut moves = Vec::new();
        for region in counts {
            moves.push(match region.best_moves[player] {
                Some(point) => Value::Text(diagram.name(point).into()),
                None => Value::None,
            });
        }
        if has_extra_number {
            moves.push(Value::None);
        }
        Value::list(store, moves)
    })
}

/// Each region as a short game or a ko, and then the extra number. `None` if some region's walls are not all known.
fn worths(solved: &[Solved], extra: Option<Game>) -> Option<Vec<Region>> {
    let mut worths = Vec::new();
    for region in solved {
        worths.push(region.worth.clone()?);
    }
    if let Some(number) = extra {
        worths.push(Region::Short(number));
    }
    Some(worths)
}

/// Black's living stones less White's.
fn living_stones(scene: &Scene) -> Number {
    let owners = scene.alive.iter().filter_map(|&point| scene.diagram.spots[point].stone);
    owners.map(Player::sign).sum::<i64>().into()
}

fn undefined_without_sequence() -> Value {
    let error = Diagnostic::error("this diagram shows no sequence");
    Value::undefined("not asked", error.help("add `sequence: black` or `sequence: white`"))
}

/// What stands in for a result that needs every region's count. `None` if all the counts are known.
fn undefined_if_count_unknown(solved: &[Solved]) -> Option<Value> {
    for (number, region) in (1..).zip(solved) {
        let Counts::Unknown(doubt) = &region.counts else { continue };
        let mut error = Diagnostic::error(format!("region {number} has no exact count: {}", region.counts.obstacle()));
        if let Some(doubt) = doubt {
            error = error.note(format!("it is proved that {}", proved(doubt)));
        }
        return Some(Value::undefined("ko", error.help("pick another region with `label:`")));
    }
    None
}

/// What stands in for the list of regions if counting by area has left one of them with only a part of its walls.
fn undefined_by_area() -> Value {
    let error = Diagnostic::error("by area, a region with no canonical value has only its count and its miai value")
        .note("its stops lie below the lowest tax at which its walls are defined");
    Value::undefined("ko", error.help("use `count` and `miai`, or count by territory"))
}
