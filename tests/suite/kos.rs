//! Kos that are written out: their laws, their scores against a plain minimax, and their place in the ledger.

use proptest::collection::vec;

use crate::diff::commit_all;
use crate::naive_ko::{Graph, LEFT, PLAYERS, RIGHT, UNIT, any_fight, any_ko, hot_ko, plain_score};
use crate::support::{Site, eval, holds, is_true, lacks};
use crate::trees::for_all;

/// `plain_score` counts in *units*, of which `UNIT` make a point. It plays the regions beside a stack of *coupons*,
/// worth 1, 2, 3, … units. A player may take the largest coupon in place of a move.
const NO_COUPONS: i64 = 0;

/// An expression that lists the values of the ko's "left" or "right" wall at the taxes 0, 1/3, 2/3, … 40/3.
/// The last tax is above any temperature that these kos have. In yose's language, the range `0..40` includes 40.
fn sampled(wall: &str, ko: &str) -> String {
    format!("[{wall}_wall(K, t / 3) for K in [{ko}] for t in 0..40]")
}

/// An expression for a board of these regions. Each is a ko, or a *fight*, which is a small game with no ko.
fn board(regions: &[Graph], komaster: usize) -> String {
    let regions: Vec<String> = regions.iter().map(Graph::to_string).collect();
    format!("komaster([{}], {})", regions.join(", "), PLAYERS[komaster])
}

#[test]
fn swapping_colours_and_komaster_negates_every_wall() {
    for_all(60, (any_ko(), 0..2usize), |(ko, komaster)| {
        let original = format!("komaster({ko}, {})", PLAYERS[komaster]);
        let swapped = format!("komaster({}, {})", ko.with_colours_swapped(), PLAYERS[1 - komaster]);
        for wall in [LEFT, RIGHT] {
            let negated = eval(&format!("[-x for x in {}]", sampled(PLAYERS[wall], &original)));
            assert_eq!(eval(&sampled(PLAYERS[1 - wall], &swapped)), negated);
            assert_eq!(eval(&sampled(PLAYERS[1 - wall], &format!("-{original}"))), negated);
        }
    });
}

/// `a: {a, -n|}` defines a position named `a`, from which Left can move to `a` again or to −n. In each graph here, one
/// player can thus go on moving for ever. Play in a number always ends, so the graph is no number, however large n is.
/// It must therefore print as a ko.
#[test]
fn a_loop_that_one_player_can_go_round_alone_is_never_a_number() {
    for graph in ["a: {a, -n|}", "a: {|a, n}", "a: {b|0}, b: {b, -n|}"] {
        // In yose's language a range includes its end, so this lists 60 kos.
        let printed = eval(&format!("[ko({graph}) for n in 1..60]"));
        assert_eq!(printed.matches("ko(").count(), 60, "{printed}");
    }
}

#[test]
fn printing_reads_back() {
    for_all(40, (any_ko(), -4..4i64), |(ko, halves)| {
        let written = format!("{halves}/2 - komaster({ko}, left)");
        let printed = eval(&written);
        assert_eq!(eval(&printed), printed);
        assert_eq!(eval(&sampled("left", &printed)), eval(&sampled("left", &written)));
    });
}

#[test]
fn the_score_is_that_of_plain_minimax() {
    let boards = (vec(hot_ko(), 1..=2), vec(any_fight(), 0..=4), 0..2usize, 0..2usize);
    for_all(200, boards, |(kos, fights, first, komaster)| {
        let regions = [kos, fights].concat();
        let score = eval(&format!("{UNIT} * score({}, first: {})", board(&regions, komaster), PLAYERS[first]));
        assert_eq!(score, plain_score(&regions, NO_COUPONS, first, komaster).to_string());
    });
}

/// Whoever moves in the ko forgoes the largest coupon, so that coupon acts as a tax. What the ko adds to the score of
/// the stack alone is therefore close to its wall at that tax.
#[test]
fn play_beside_a_stack_of_coupons_comes_to_the_walls() {
    /// The error that is allowed, in units. It is about a sixth of a point.
    const SLACK: i64 = 10;
    for_all(60, (hot_ko(), 0..=10i64, 0..2usize, 0..2usize), |(ko, tax, first, komaster)| {
        let coupons = tax * UNIT;
        let stack_alone = plain_score(&[], coupons, first, komaster);
        let added_by_ko = plain_score(std::slice::from_ref(&ko), coupons, first, komaster) - stack_alone;
        let wall = format!("{}_wall(komaster({ko}, {}), {tax})", PLAYERS[first], PLAYERS[komaster]);
        is_true(&format!("abs({UNIT} * {wall} - ({added_by_ko})) <= {SLACK}"));
    });
}

/// An expression that lists the position in which each region of a `play` figure ends.
///
/// The figure has two lists among its results, `order` and `line`, which are indexed from 1. Move i is made in the
/// region `order[i]`, and leaves the position `line[i]` there. As k goes up, `len(line) + 1 - k` goes back from the
/// last move. `find` gives the first match, which is thus the position after the last move in region r.
fn final_positions(region_count: usize) -> String {
    let end_of_region_r = "find(line[len(line) + 1 - k] for k in 1..len(line) if order[len(line) + 1 - k] == r)";
    format!("[{end_of_region_r} for r in 1..{region_count}]")
}

#[test]
fn a_line_of_play_ends_at_the_score() {
    let boards = (hot_ko(), vec(any_fight(), 0..=3), 0..2usize, 0..2usize);
    for_all(12, boards, |(ko, fights, first, komaster)| {
        let regions = [vec![ko], fights].concat();
        let score = plain_score(&regions, NO_COUPONS, first, komaster);
        // The claim is that the regions' final positions add up to the score.
        let final_board = final_positions(regions.len());
        let essay = format!(
            "```play\n{}\nfirst: {}\nexpect {UNIT} * sum(mean(G) for G in {final_board}) == {score}\n```",
            board(&regions, komaster),
            PLAYERS[first]
        );
        Site::essay(&essay).yose(&["check", "--strict"]).passes();
    });
}

fn diff(before: &str, after: &str) -> String {
    let site = Site::essay(before);
    commit_all(&site);
    site.write("content/a.md", after);
    site.yose(&["diff", "--base", "HEAD"]).passes().out
}

/// A figure with two regions. The first is a ko, which yose prints in the short form `ko(6, 0)`.
/// The line `expect either` lets the figure pass whether or not its estimate equals the exact score.
const TALLY: &str = "```tally\nko(a: {6|b}, b: {a|0})\n{8|0}\nid: board\nkomaster: left\nexpect either\n```\n";

#[test]
fn the_diff_shows_a_changed_ko_and_a_changed_komaster() {
    holds(&diff(TALLY, &TALLY.replace("{6|b}", "{9|b}")), &["`ko(6, 0)` → `ko(9, 0)`"]);
    holds(&diff(TALLY, &TALLY.replace("left", "right")), &["komaster `left` → `right`"]);
    holds(&diff(TALLY, &TALLY.replace("ko(a: {6|b}, b: {a|0})", "ko(6, 0)")), &["No figure or claim changed."]);
}

#[test]
fn the_diff_knows_a_ko_by_its_start_and_not_by_its_names() {
    let claim = "`= mean(ko(a: {3|b}, b: {a|0})) > 0`";
    holds(&diff(claim, "`= mean(ko(x: {3|y}, y: {x|0})) > 0`"), &["No figure or claim changed."]);
    // Play starts at the position that is listed first, so listing `b` first gives another ko.
    lacks(&diff(claim, "`= mean(ko(b: {a|0}, a: {3|b})) > 0`"), &["No figure or claim changed."]);
}

#[test]
fn leaving_out_the_recursion_is_a_weakened_check() {
    let checked = "```tally\n{8|0}\nid: board\n```\n";
    let estimate = checked.replace("id:", "recursion: false\nid:");
    holds(&diff(checked, &estimate), &["1 weakened check", "recursion: false"]);
    lacks(&diff(&estimate, checked), &["weakened"]);
}
