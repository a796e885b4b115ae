//! The results of a diagram that need the sum of its regions as one canonical form.

use super::solved::Solved;
use crate::diagnostic::Diagnostic;
use crate::figure::Counts;
use crate::lang::{Evaluated, Value};
use crate::rulesets::go::Diagram;
use crate::solver::{Floor, Game, Halt, Number, Sides, Store};

/// The sum is formed only if it takes no more steps than this. The regions are useful without it.
const STEPS_FOR_THE_SUM: u64 = 50_000_000;

/// Each of the four results is undefined if it cannot be had.
pub(super) struct OfTheSum {
    pub(super) value: Value,
    /// The least and the most that the sum can be worth, however repetitions go.
    pub(super) bounds: Value,
    /// The sum's stake. If a ko matters, the caller must use the largest of the regions' miai values instead.
    pub(super) miai: Value,
    /// The sum with every move taxed by one point.
    pub(super) chilled: Value,
    /// Whether forming the sum took too many steps.
    pub(super) is_given_up: bool,
}

struct Sum {
    /// For each player, the sum if every repetition goes that player's way. With no ko, the two are equal.
    bounds: Sides<Game>,
    /// This and `chilled` are taken from Left's bound.
    stake: Number,
    chilled: Game,
}

impl OfTheSum {
    /// `extra` is a number to add to the regions: Black's points less White's that belong to no region.
    pub(super) fn new(store: &mut Store, diagram: &Diagram, solved: &[Solved], extra: Option<Game>) -> Evaluated<Self> {
        let mut results = Self::from_bounds(store, solved, extra)?;
        if let Some(undefined) = undefined_by_ko(store, diagram, solved) {
            results.value = undefined.clone();
            results.chilled = undefined;
        }
        Ok(results)
    }

    /// Adds up the regions' bounds. `value`, `miai` and `chilled` are computed as if no ko mattered.
    fn from_bounds(store: &mut Store, solved: &[Solved], extra: Option<Game>) -> Evaluated<Self> {
        let mut terms = Vec::new();
        for region in solved {
            let Some(bounds) = region.bounds else {
                let error = Diagnostic::error("a region of this diagram is too large for a canonical form")
                    .note("it was solved for its thermograph alone");
                return Ok(Self::too_large(error.help("use `count`, `miai` or `score(regions)`")));
            };
            terms.push(bounds);
        }
        if let Some(number) = extra {
            terms.push(Sides::new(number, number));
        }
        let Some(sum) = store.within(STEPS_FOR_THE_SUM, |store| Sum::of(store, &terms))? else {
            let error = Diagnostic::error("the sum of this diagram's regions is too large to form unasked");
            let results = Self::too_large(error.help("use its `regions`, as in `score(regions)` or `sum(regions)`"));
            return Ok(Self { is_given_up: true, ..results });
        };
        Ok(Self {
            value: Value::game(store, sum.bounds.left),
            // Right's bound is the lower one, and comes first.
            bounds: Value::games(store, [sum.bounds.right, sum.bounds.left])?,
            miai: sum.stake.into(),
            chilled: Value::game(store, sum.chilled),
            is_given_up: false,
        })
    }

    fn too_large(error: Diagnostic) -> Self {
        let undefined = Value::undefined("too large", error);
        Self {
            value: undefined.clone(),
            bounds: undefined.clone(),
            miai: undefined.clone(),
            chilled: undefined,
            is_given_up: false,
        }
    }
}

impl Sum {
    fn of(store: &mut Store, terms: &[Sides<Game>]) -> Result<Self, Halt> {
        let bounds = Sides::try_each(|player| {
            let games: Vec<Game> = terms.iter().map(|bounds| bounds[player]).collect();
            store.sum(&games)
        })?;
        // A stake is never negative, so the thermograph is needed only from a tax of 0 up.
        let stake = store.thermograph(bounds.left, Floor::Zero)?.stake();
        Ok(Self { bounds, stake, chilled: store.chill(bounds.left)? })
    }
}

/// What stands in for a canonical value, if some region's bounds differ, and so its value depends on a ko.
fn undefined_by_ko(store: &mut Store, diagram: &Diagram, solved: &[Solved]) -> Option<Value> {
    for (number, region) in (1..).zip(solved) {
        let Some(bounds) = region.bounds else { continue };
        if bounds.left == bounds.right {
            continue;
        }
        let least = Value::game(store, bounds.right).brief(store);
        let most = Value::game(store, bounds.left).brief(store);
        let cause = match region.bounds_differ_at {
            Some(point) => format!("a ko can arise at {}", diagram.name(point)),
            None => "play can repeat".to_owned(),
        };
        let error = Diagnostic::error(format!("{cause}, so this position cannot be written as a single game"))
            .note(format!("region {number} lies between {least} and {most}"));
        let help = match region.counts {
            Counts::Unknown(_) => "use `bounds`, or pick another region with `label:`".to_owned(),
            _ => format!(
                "it still has a count and a miai value: use `count` and `miai`; \
                 for a function such as `swing`, write `regions[{number}]` in place of `value`"
            ),
        };
        return Some(Value::undefined("ko", error.help(help)));
    }
    None
}
