//! Laws that hold of every game, and agreement with the naive solver.

use std::collections::HashMap;

use proptest::collection::vec;

use crate::naive::{Naive, UNIT, show};
use crate::support::eval;
use crate::trees::{any_game, for_all, hot_game, joined, small_game, switch};

#[test]
fn a_game_less_itself_is_zero() {
    for_all(300, any_game(), |g| assert_eq!(eval(&format!("[({g}) - ({g}), ({g}) + (-({g}))]")), "[0, 0]"));
}

#[test]
fn printing_reads_back() {
    for_all(300, (any_game(), any_game()), |(g, h)| {
        let printed = eval(&format!("({g}) + ({h})"));
        assert_eq!(eval(&printed), printed);
        assert_eq!(eval(&format!("({printed}) == ({h}) + ({g})")), "true");
        assert_eq!(eval(&format!("({h}) + ({g})")), printed, "the order of options depends on the value alone");
    });
}

#[test]
fn canonical_forms_match_the_naive_ones() {
    for_all(400, any_game(), |g| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let [left, right] = naive.games[game].each_ref().map(Vec::len);
        // A game's *birthday* is the height of its tree.
        let shape = eval(&format!("[birthday({g}), len(left_options({g})), len(right_options({g})), is_number({g})]"));
        assert_eq!(shape, format!("[{}, {left}, {right}, {}]", naive.birthday(game), naive.value(game).is_some()));
        assert_eq!(eval(&g.to_string()), eval(&naive.text(game)));
    });
}

#[test]
fn order_outcome_and_sums_match_the_naive_ones() {
    let pairs = proptest::prop_oneof![(any_game(), any_game()), (small_game(), small_game())];
    for_all(400, pairs, |(g, h)| {
        let mut naive = Naive::default();
        let (a, b, zero) = (g.solve(&mut naive), h.solve(&mut naive), naive.number(0));
        let sum = naive.add(a, b);
        let right_wins_second = naive.at_most(sum, zero);
        let left_wins_second = naive.at_most(zero, sum);
        let outcome = match (left_wins_second, right_wins_second) {
            (true, false) => "L",  // Left wins, whoever starts.
            (false, true) => "R",  // Right wins, whoever starts.
            (true, true) => "P",   // The previous player, who moves second, wins.
            (false, false) => "N", // The next player to move wins.
        };
        let expected =
            format!("[{}, {}, {outcome}, {}]", naive.at_most(a, b), naive.at_most(b, a), naive.birthday(sum));
        assert_eq!(
            eval(&format!("[{g} <= {h}, {g} >= {h}, outcome(sum({g}, {h})), birthday(sum({g}, {h}))]")),
            expected
        );
        assert_eq!(eval(&format!("sum({g}, {h})")), eval(&naive.text(sum)));
    });
}

#[test]
fn means_add_and_temperatures_do_not_rise() {
    for_all(300, (any_game(), hot_game()), |(g, h)| {
        let mut naive = Naive::default();
        let [a, b] = [&g, &h].map(|tree| tree.solve(&mut naive)).map(|game| naive.walls(game));
        let hottest = show(a.temperature.max(b.temperature));
        let printed = eval(&format!("[mean(sum({g}, {h})), temperature(sum({g}, {h})) <= {hottest}]"));
        assert_eq!(printed, format!("[{}, true]", show(a.mean + b.mean)));
    });
}

#[test]
fn walls_at_zero_are_the_stops() {
    for_all(300, any_game(), |g| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let stops = joined(&[0, 1].map(|side| show(naive.score(&[game], side, &mut HashMap::new()))));
        let printed = eval(&format!("[left_wall({g}, 0), right_wall({g}, 0), left_stop({g}), right_stop({g})]"));
        assert_eq!(printed, format!("[{stops}, {stops}]"));
    });
}

#[test]
fn thermographs_match_the_naive_ones_down_to_minus_one() {
    for_all(300, any_game(), |g| {
        let mut naive = Naive::default();
        let game = g.solve(&mut naive);
        let walls = naive.walls(game);
        let bends: Vec<String> = walls.bends().into_iter().map(show).collect();
        let expected = format!("[{}, {}, [{}]]", show(walls.mean), show(walls.temperature), joined(&bends));
        assert_eq!(eval(&format!("[mean({g}), temperature({g}), bends({g})]")), expected);
        for (side, wall) in ["left_wall", "right_wall"].into_iter().enumerate() {
            // The tax runs from −1 to 6 in sixteenths. The naive solver uses integers, in which `UNIT` stands for 1.
            let values: Vec<String> = (-16..=96).map(|step| show(walls.at(side, step * UNIT / 16))).collect();
            // A range in yose includes both ends, so its `-16..96` is the same as the Rust range above.
            // The first `for` only names the game G, so that it is formed once.
            assert_eq!(
                eval(&format!("[{wall}(G, n / 16) for G in [{g}] for n in -16..96]")),
                format!("[{}]", joined(&values))
            );
        }
    });
}

/// What the two solvers say of one board.
struct Answers {
    /// The naive solver's score, in its units.
    truth: i64,
    /// The largest stake of any region, in the same units.
    hottest: i64,
    /// What yose prints for its estimate of the score.
    account: String,
    /// What yose prints for the exact score.
    score: String,
}

/// Calls `check` twice: with Left moving first, and then with Right moving first.
fn both_ways(board: &[crate::trees::Tree], check: impl Fn(Answers)) {
    let mut naive = Naive::default();
    let regions: Vec<_> = board.iter().map(|region| region.solve(&mut naive)).collect();
    let hottest = regions.iter().map(|&region| naive.walls(region).temperature).fold(0, i64::max);
    for (side, first) in ["left", "right"].into_iter().enumerate() {
        let [account, score] =
            ["account", "score"].map(|method| eval(&format!("{method}([{}], first: {first})", joined(board))));
        let truth = naive.score(&regions, side, &mut HashMap::new());
        check(Answers { truth, hottest, account, score });
    }
}

/// A *switch* is a hot game such as `{3|1}`, in which each player has one move, and it leads to a number.
#[test]
fn the_account_is_exact_on_switches() {
    for_all(100, vec(switch(), 1..7), |board| {
        both_ways(&board, |Answers { truth, account, score, .. }| assert_eq!([&account, &score], [&show(truth); 2]));
    });
}

#[test]
fn the_account_is_within_the_hottest_stake() {
    for_all(150, vec(any_game(), 1..5), |board| {
        both_ways(&board, |Answers { truth, hottest, account, score }| {
            assert_eq!(score, show(truth));
            assert_eq!(eval(&format!("abs(({account}) - ({score})) <= {}", show(hottest))), "true");
        });
    });
}

/// Boards this large are searched.
#[test]
fn the_search_agrees_with_the_naive_play_out() {
    for_all(25, (vec(hot_game(), 2..4), vec(switch(), 4..5)), |(hot, switches)| {
        both_ways(&[hot, switches].concat(), |Answers { truth, score, .. }| assert_eq!(score, show(truth)));
    });
}

/// The sum is a second route to the same number, on boards too large to play out.
#[test]
fn the_search_agrees_with_the_sum() {
    for_all(60, (vec(hot_game(), 4..6), vec(any_game(), 2..4), vec(switch(), 2..4)), |(hot, mixed, switches)| {
        let board = joined(&[hot, mixed, switches].concat());
        let searched = eval(&format!("[score([{board}]), score([{board}], first: right)]"));
        // This gives `[left_stop(G), right_stop(G)]`. The first `for` only names the sum G, so that it is formed once.
        assert_eq!(searched, eval(&format!("[stop(G) for G in [sum([{board}])] for stop in [left_stop, right_stop]]")));
    });
}
