//! Rules, play-outs and sweeps.
//!
//! A *rule* is a rule of thumb for choosing a move. `follow` gives the score of a *play-out*, in which one side follows
//! a rule. A *sweep* plays out every board that can be made from a pool of regions. In yose, list indices start at 1.
//!
//! An expression names a value by looping over a list of one item. So `for b in [[G, H]]` makes `b` the board `[G, H]`.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::sample::select;

use crate::figures::{assert_tidy, figure, labels};
use crate::naive::{Naive, show};
use crate::naive_play::PlayOut;
use crate::support::{Run, Site, YOSE, eval, holds, is_true, lacks, tree};
use crate::trees::{any_game, for_all, hot_game, joined, switch};

const RULES: [&str; 7] =
    ["hottest", "coldest", "biggest_swing", "biggest_gain", "weighted(1/2)", "thermostrat", "sentestrat"];
const SIDES: [&str; 2] = ["left", "right"];
const POOL: &str =
    "[{2|0}, {6|0}, {4|-4}, {5|{4|0}}, {4|{2|0}}, {{10|0}|-1}, {{9|1}|0}, {3|{2|-8}}, {{6|2}|{1|-3}}, {{10|2}|{0|-6}}]";

#[test]
fn every_rule_and_option_matches_a_naive_play_out() {
    let region = proptest::prop_oneof![3 => hot_game(), 1 => switch(), 1 => any_game()];
    let terms = (0..2usize, 0..2usize, select(vec!["first", "best", "worst"]), select(vec!["exploiting", "optimal"]));
    for_all(
        250,
        (vec(region, 2..4), proptest::bool::ANY, terms),
        |(mut board, has_twin, (side, first, ties, opponent))| {
            // Every rule ranks two equal regions alike, so a twin tests how ties are broken.
            if has_twin {
                board.push(board[0].clone());
            }
            let mut naive = Naive::default();
            let regions: Vec<_> = board.iter().map(|region| region.solve(&mut naive)).collect();
            // Exact scores do not depend on the rule, so each play-out hands its memo of them to the next.
            let mut scores = HashMap::new();
            let expected = RULES.map(|rule| {
                let mut play_out =
                    PlayOut { naive: &mut naive, rule, side, ties, opponent, scores: std::mem::take(&mut scores) };
                // `sentestrat` remembers the lowest that the board's largest stake has been, and the previous move.
                let no_earlier_stake = i64::MAX;
                let no_previous_move = None;
                let result = play_out.result(&regions, first, no_earlier_stake, no_previous_move);
                scores = play_out.scores;
                show(result)
            });
            let options = format!("side: {}, first: {}, ties: {ties}, opponent: {opponent}", SIDES[side], SIDES[first]);
            let printed =
                eval(&format!("[follow(rule, [{}], {options}) for rule in [{}]]", joined(&board), joined(&RULES)));
            assert_eq!(printed, format!("[{}]", joined(&expected)), "{options}");
        },
    );
}

#[test]
fn no_rule_beats_optimal_play() {
    for_all(100, vec(any_game(), 1..5), |board| {
        is_true(&format!(
            "all(follow(rule, b, first: p, ties: best, opponent: optimal) <= score(b, first: p) <= follow(rule, b, first: p, side: right) \
             for b in [[{}]] for rule in [{}] for p in [left, right])",
            joined(&board),
            joined(&RULES)
        ));
    });
}

#[test]
fn hottest_is_exact_on_switches() {
    for_all(100, vec(switch(), 1..8), |board| {
        let terms = "for s in [left, right] for p in [left, right]";
        is_true(&format!(
            "all(follow(hottest, b, side: s, first: p, ties: worst) == account(b, first: p) for b in [[{}]] {terms})",
            joined(&board)
        ));
    });
}

#[test]
fn thermostrat_and_sentestrat_moving_first_secure_the_mean() {
    let secures = |board: &str| {
        is_true(&format!(
            "all(follow(rule, b, ties: worst) >= sum(mean(G) for G in b) >= follow(rule, b, side: right, first: right, ties: worst) \
             for b in [[{board}]] for rule in [thermostrat, sentestrat])"
        ));
    };
    secures("*, {{3|1}|0}, {{3|1}|0}");
    secures("{{14|{2|-18}}|{0|-20}}, {{14|{2|-18}}|{0|-20}}");
    for_all(200, (vec(hot_game(), 1..4), vec(any_game(), 0..2)), |(hot, mixed)| {
        secures(&joined(&[hot, mixed].concat()))
    });
}

/// A *crossing* is a weight at which the rule `weighted` changes its ranking of two positions.
#[test]
fn a_weight_plays_the_same_between_crossings() {
    for_all(40, vec(hot_game(), 2..4), |board| {
        // `c` lists the crossings, and the weight lies a fraction `x` of the way from one crossing to the next.
        let weight = "c[i] + x * (c[i + 1] - c[i])";
        let scores = format!("[follow(weighted({weight}), b, ties: worst) for x in [1/1000, 1/3, 999/1000]]");
        let each_gap = "for c in [join([-99], crossings(b), [99])] for i in 1..len(c) - 1";
        is_true(&format!("all(len(distinct({scores})) == 1 for b in [[{}]] {each_gap})", joined(&board)));
    });
}

/// On each board, the rule's *loss* is how far it ends behind perfect play. Its *shortfall* is how far it ends behind
/// the sum of the regions' means.
#[test]
fn a_sweep_is_its_boards_played_one_by_one() {
    for (rule, options) in
        [("sentestrat", "side: right"), ("coldest", "opponent: optimal"), ("weighted(1)", "ties: first")]
    {
        let sign = if options.contains("right") { -1 } else { 1 };
        let played = format!("follow({rule}, b, {options})");
        let loss = format!("{sign} * (score(b) - {played})");
        let shortfall = format!("{sign} * (sum(mean(G) for G in b) - {played})");
        // Each row `x` has a board's loss, its shortfall, its largest stake and the board itself, as `x[1]` to `x[4]`.
        let rows = format!("[[{loss}, {shortfall}, stakes(b)[1], b] for b in boards({POOL}, 3)]");
        let fields_and_definitions = [
            ("r.exact", "count(x[1] == 0 for x in xs)"),
            ("r.worst_loss", "max(x[1] for x in xs)"),
            ("r.total_loss", "sum(x[1] for x in xs)"),
            ("r.worst_shortfall", "max(x[2] for x in xs)"),
            // These two count the boards on which the shortfall, or the loss, exceeds the largest stake.
            // Too great a shortfall puts the score below its bound, and too great a loss is itself over its bound.
            ("r.below_bound", "count(x[2] > x[3] for x in xs)"),
            ("r.over_bound", "count(x[1] > x[3] for x in xs)"),
            ("r.worst_board", "find(x[4] for x in xs if x[1] == max(y[1] for y in xs))"),
        ];
        let fields = fields_and_definitions.map(|(field, _)| field).join(", ");
        let definitions = fields_and_definitions.map(|(_, definition)| definition).join(", ");
        let one_by_one = eval(&format!("[[{definitions}] for xs in [{rows}]]"));
        assert_eq!(eval(&format!("[[{fields}] for r in [sweep({rule}, {POOL}, 3, {options})]]")), one_by_one);
    }
    is_true(&format!(
        "sweep(hottest, {POOL}, 3).tied == count(follow(hottest, b, ties: best) != follow(hottest, b, ties: worst) for b in boards({POOL}, 3))"
    ));
}

/// With `compound: true`, a thermograph draws the sum of some games, which are its *parts*. A label gives bounds on the
/// sum's stops, found from the parts' walls alone.
#[test]
fn a_sum_s_stops_lie_within_the_bounds_from_its_parts() {
    for_all(30, vec(hot_game(), 2..4), |parts| {
        let svg = figure("thermograph", &format!("[{}]\ncompound: true", joined(&parts)));
        assert_tidy("compound", &svg);
        let line =
            labels(&svg).into_iter().find(|label| label.starts_with("The parts allow")).unwrap().replace(',', "");
        // The label reads as in "The parts allow a Left stop of 2 to 5, and a Right stop of 0 to 1".
        let words: Vec<&str> = line.split(' ').collect();
        let [left_low, left_high, right_low, right_high] = [7, 9, 15, 17].map(|place| words[place]);
        let taxes = "for t in [n / 16 for n in 0..200]";
        // At any tax, Left moving first gets at least the sum of the Right walls, plus the widest gap between the two
        // walls of a part.
        let least = format!(
            "max(sum(right_wall(G, t) for G in b) + max(left_wall(G, t) - right_wall(G, t) for G in b) {taxes})"
        );
        // At any tax, Left moving first gets at most the sum of the Left walls, plus the tax.
        let most = format!("min(sum(left_wall(G, t) for G in b) + t {taxes})");
        let right = format!("{right_low} <= score(b, first: right) <= {right_high}");
        is_true(&format!(
            "all({least} == {left_low} <= score(b) <= {left_high} == {most} and {right} for b in [[{}]])",
            joined(&parts)
        ));
    });
}

/// Each comment here states a false saying about play, and counterexamples follow it.
#[test]
fn often_repeated_and_false() {
    // "Moving first and always playing the hottest region secures the mean." Here the mean is 0, and the rule gets −6.
    is_true(
        "all([mean(sum(b)), stakes(b)[1], score(b), follow(hottest, b)] == [0, 2, 2, -6] for b in [copies({{14|{2|-18}}|{0|-20}}, 2)])",
    );
    // "Playing the hottest region never loses much." Here the loss grows with `n`.
    is_true(
        "all(score(b) - follow(hottest, b) == n - 2 for n in 3..12 for b in [copies({{n+4|{2|2-2·n}}|{0|-2·n}}, 2)])",
    );
    // "The stakes of two regions tell what is lost by choosing the smaller." On both boards, `opening` gives the index
    // of `{2|0}`, and so makes Left start there. That region's stake is 1, and each board's largest stake is 2.
    // Yet Left loses nothing on the first board, and loses 2 on the second.
    assert_eq!(eval("[score([{6|2}, {5|1}, {3|1}, {2|0}], opening: o) for o in [[], [4]]]"), "[10, 10]");
    is_true("score([{4|0}, {3|1}, {2|0}]) - score([{4|0}, {3|1}, {2|0}], opening: [3]) == 2");
    // "A region's mean and temperature are all that matter." Both games `G` have mean 0 and temperature 1.
    assert_eq!(eval("[score([G, {4|0}]) for G in [{{2|0}|-1}, {{4|0}|-1}]]"), "[3, 4]");
    // "A region is less urgent if a move there leaves a large stake behind." `weighted(1/2)` ranks a region by its
    // stake, less half the largest stake among its options. It plays fewer boards perfectly than `hottest` does.
    is_true(&format!("sweep(weighted(1/2), {POOL}, 3).exact < sweep(hottest, {POOL}, 3).exact"));
}

#[test]
fn a_play_block_marks_the_move_that_loses() {
    let lines = "{4|0}\n{3|1}\n{2|0}\nopening: [3]\nexpect [score, optimal, loss] == [5, 7, 2]\nexpect order == [3, 1, 2] and line == [2, 0, 3]";
    let svg = figure("play", lines);
    assert_tidy("play", &svg);
    let rows = [
        "Start;5",
        // A move's row gives the player, the region, what the move leaves there, the board's count and any remark.
        "Left;3;2;6;forced, loses 2",
        "Right;1;0;4",
        "Left;2;3;5",
        "Score;5",
        // The heading of the next table.
        "Perfect play",
    ];
    holds(&labels(&svg).join(";"), &[&rows.join(";"), "Left loses 2"]);
    lacks(&svg, &["canonical"]);
    holds(&figure("play", "{4,3|0}\n7\nrule: hottest"), &["{4, 3 | 0} is played in its canonical form, {4 | 0}."]);
}

#[test]
fn a_played_line_is_legal_and_ends_at_its_score() {
    for_all(25, (vec(hot_game(), 2..4), select(RULES.to_vec())), |(board, rule)| {
        let board = format!("[{}]", joined(&board));
        // Move `k` is made in the region `order[k]`, and leaves the position `line[k]` there. So a region's position
        // is the result of the latest move in it, or else its start. `find` takes the first item of a list.
        let earlier_latest_first = "[line[k - j] for j in 1..k - 1 if order[k - j] == order[k]]";
        let before_move_k = format!("find(join({earlier_latest_first}, [{board}[order[k]]]))");
        let all_latest_first = "[line[len(line) + 1 - j] for j in 1..len(line) if order[len(line) + 1 - j] == i]";
        let end_of_region_i = format!("find(join({all_latest_first}, [{board}[i]]))");
        let ends = format!("sum({end_of_region_i} for i in 1..len({board}))");
        // Left makes the odd moves.
        let k_is_odd = "denominator(k / 2) == 2";
        let options = format!("if {k_is_odd} then left_options({before_move_k}) else right_options({before_move_k})");
        let legal = format!("line == [] or all(line[k] in ({options}) for k in 1..len(line))");
        let expects = format!(
            "expect score == follow({rule}, {board}) == {ends}\nexpect optimal == score({board})\nexpect {legal}"
        );
        assert_tidy(rule, &figure("play", &format!("{board}\nrule: {rule}\n{expects}")));
    });
}

#[test]
fn sweeps_are_tidy_and_the_same_on_any_number_of_threads() {
    let essay = format!(
        "```sweep\n{POOL}\nrules: [{}]\nsizes: 2..4\n```\n\n```sweep\n{POOL}\nweights: -4..2\nsizes: 3\n```\n\n```sweep\nfights(2, 0..3)\nrule: hottest\nsizes: 2\n```",
        joined(&RULES)
    );
    let built = ["1", "5"].map(|threads| {
        let site = Site::essay(&essay);
        Run::of(site.command(YOSE).args(["build", "--strict"]).env("RAYON_NUM_THREADS", threads), b"").passes();
        tree(&site.path("public/a"))
    });
    assert!(built[0] == built[1]);
    built[0]
        .iter()
        .filter(|(name, _)| name.ends_with(".svg"))
        .for_each(|(name, svg)| assert_tidy(name, std::str::from_utf8(svg).unwrap()));
}

/// A move is *sente* if the opponent should answer it, and *gote* if not.
#[test]
fn thermographs_say_whose_sente_a_move_is() {
    let labels = labels(&figure("thermograph", "{5||4|0}\n{{9|1}|0}\n{4|0}")).join(";");
    holds(&labels, &["sente for Right, up to tax 2", "sente for Left, up to tax 4", "gote"]);
}
