//! Seeded random games, which both solvers can read.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::naive::{Id, Naive, UNIT, show};

#[derive(Clone)]
pub(crate) enum Tree {
    /// A number, counted in units of which [`UNIT`] make 1.
    Number(i64),
    /// Left's options, and then Right's.
    Braces([Vec<Tree>; 2]),
}

impl std::fmt::Display for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(units) => f.write_str(&show(*units)),
            Self::Braces([left, right]) => write!(f, "{{{}|{}}}", joined(left), joined(right)),
        }
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

pub(crate) fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Tree {
    pub(crate) fn solve(&self, naive: &mut Naive) -> Id {
        match self {
            Self::Number(units) => naive.number(*units),
            Self::Braces(sides) => {
                let options = sides.each_ref().map(|side| side.iter().map(|option| option.solve(naive)).collect());
                naive.game(options)
            }
        }
    }

    fn shifted(self, by: i64) -> Self {
        match self {
            Self::Number(units) => Self::Number(units + by),
            Self::Braces(sides) => {
                Self::Braces(sides.map(|side| side.into_iter().map(|option| option.shifted(by)).collect()))
            }
        }
    }
}

fn sides(
    option: impl Strategy<Value = Tree> + Clone,
    counts: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = [Vec<Tree>; 2]> {
    [prop::collection::vec(option.clone(), counts.clone()), prop::collection::vec(option, counts)]
}

/// Every leaf is 0, so that stars, ups and other infinitesimals abound.
pub(crate) fn small_game() -> impl Strategy<Value = Tree> + Clone {
    Just(Tree::Number(0)).prop_recursive(4, 24, 3, |inner| sides(inner, 1..=2).prop_map(Tree::Braces)).boxed()
}

/// Left's options lean high and Right's low, so most of these games are *hot*: each player gains by moving first.
/// The options are made in the same way, so a move often leaves another move that is worth making.
pub(crate) fn hot_game() -> impl Strategy<Value = Tree> + Clone {
    let leaf = (-3..=3i64).prop_map(|halves| Tree::Number(halves * UNIT / 2));
    // An option may be a bare number. The game itself never is, since it gets one more level of braces.
    let any_option = leaf.prop_recursive(2, 8, 2, hot_braces).boxed();
    hot_braces(any_option).boxed()
}

/// One level of braces, with one or two options on each side. Left's options are raised, and Right's are lowered.
fn hot_braces(option: BoxedStrategy<Tree>) -> impl Strategy<Value = Tree> {
    (sides(option, 1..=2), 0..=3i64, 0..=3i64).prop_map(|([left, right], rise, fall)| {
        let raised = left.into_iter().map(|tree| tree.shifted(rise * UNIT)).collect();
        let lowered = right.into_iter().map(|tree| tree.shifted(-fall * UNIT)).collect();
        Tree::Braces([raised, lowered])
    })
}

pub(crate) fn any_game() -> impl Strategy<Value = Tree> + Clone {
    let leaf = (-8..=8i64).prop_map(|quarters| Tree::Number(quarters * UNIT / 4));
    let loose = leaf.prop_recursive(3, 16, 3, |inner| sides(inner, 0..=2).prop_map(Tree::Braces));
    prop_oneof![loose, small_game(), hot_game()].boxed()
}

/// A game such as `{3|1}`, in which each player has one move, to a number. Left's number is higher by `swing` halves.
pub(crate) fn switch() -> impl Strategy<Value = Tree> + Clone {
    let number = |halves: i64| vec![Tree::Number(halves * UNIT / 2)];
    (-8..=8i64, 1..=12i64).prop_map(move |(low, swing)| Tree::Braces([number(low + swing), number(low)]))
}

/// The same cases on every run.
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// One seeded value, for a test too slow to shrink.
pub(crate) fn sample<S: Strategy>(strategy: S) -> S::Value {
    let mut runner = TestRunner::new_with_rng(Config::default(), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    strategy.new_tree(&mut runner).unwrap().current()
}
