//! Piles, cooling and infinitesimals.
//!
//! - `cool(G, t)` taxes each move by t, until moving no longer pays. So `cool({4|0}, 1)` is `{3|1}`.
//! - `freeze(G)` cools G by its own temperature.
//! - `heat(G, t)` leaves numbers alone, and makes every other move gain t.
//! - `chill(G)` is the form of cooling by 1 that is used for Go. `warm(G)` gives a game that chills to G.
//! - `norton(G, U)` is a product of games. For an integer n, `norton(n, U)` is the sum of n copies of U.
//! - `residue(G, n)` is the sum of a *pile* of n copies of G, less n times the mean of G.
//!
//! Games are typed in plain characters:
//!
//! - `^` is ↑, `v` is ↓ and `*` is ∗. `^3` is three ups, and `*3` is the nimber ∗3.
//! - Symbols side by side are added, so `3^^*` is 3 + ↑ + ↑ + ∗.
//! - `+-G` is `{G|-G}`, and `{2||1|*}` is short for `{2|{1|*}}`.
//! - `tiny(x)` is a positive infinitesimal, and `miny(x)` is its negative.

use proptest::collection::vec;

use crate::figures::{assert_tidy, figure, labels};
use crate::naive::{Id, Naive};
use crate::support::{Site, eval, holds, is_true, lacks};
use crate::trees::{any_game, for_all, hot_game, joined, small_game};

const TAXES: &str = "[-3/4, -1/2, -1/8, 0, 1/4, 1, 3/2, 5]";

#[test]
fn cooling_is_additive_and_keeps_the_mean() {
    for_all(150, (any_game(), any_game()), |(g, h)| {
        is_true(&format!(
            "all(cool(G + H, t) == cool(G, t) + cool(H, t) and mean(cool(G, t)) == mean(G) for G in [{g}] for H in [{h}] for t in {TAXES})"
        ));
    });
}

#[test]
fn the_stops_of_a_cooled_game_are_its_walls() {
    for_all(200, any_game(), |g| {
        let taxes = "[0, 1/8, 1/4, 1, 3/2, 2, 5]";
        is_true(&format!(
            "all(left_stop(cool(G, t)) == left_wall(G, t) and right_stop(cool(G, t)) == right_wall(G, t) for G in [{g}] for t in {taxes})"
        ));
        is_true(&format!(
            "all(is_number(G) or is_infinitesimal(freeze(G) - mean(G)) and not is_number(freeze(G)) for G in [{g}])"
        ));
        is_true(&format!("chill(warm({g})) == {g} and cool(heat({g}, 1), 1) == {g}"));
    });
}

/// `small_game()` makes infinitesimals. Such a game has the *atomic weight* w if it is close to w copies of ↑.
#[test]
fn atomic_weights_add_and_count_ups() {
    for_all(300, (small_game(), small_game()), |(g, h)| {
        is_true(&format!("atomic_weight({g} + {h}) == atomic_weight({g}) + atomic_weight({h})"));
        // `norton(w, ^)` is w copies of ↑. A game is close to that if their difference lies between ↓ and ↑, once a
        // star as large as `*32` is added to both bounds.
        is_true(&format!("v + *32 < {g} - norton(atomic_weight({g}), ^) < ^ + *32"));
    });
    assert_eq!(eval("[atomic_weight(G) for G in [^^*, *3, {^^|vv}, {^3|v3}]]"), "[2, 0, *, +-1]");
}

// A game's *reduced form* is the simplest game that differs from it by at most an infinitesimal. Calistrate's method
// finds that form in two steps, which are the next two functions.

/// Adds ∗ to every option, at every depth, until play reaches a number.
fn heated_by_star(naive: &mut Naive, game: Id, star: Id) -> Id {
    if naive.value(game).is_some() {
        return game;
    }
    let mut options = naive.games[game].clone();
    for option in options.iter_mut().flatten() {
        let heated = heated_by_star(naive, *option, star);
        *option = naive.add(heated, star);
    }
    naive.game(options)
}

/// Replaces each position that is a number plus ∗ by that number.
fn without_stars_on_numbers(naive: &mut Naive, game: Id, star: Id) -> Id {
    if naive.value(game).is_some() {
        return game;
    }
    // Adding a star takes one away, since ∗ + ∗ = 0.
    let unstarred = naive.add(game, star);
    if naive.value(unstarred).is_some() {
        return unstarred;
    }
    let mut options = naive.games[game].clone();
    for option in options.iter_mut().flatten() {
        *option = without_stars_on_numbers(naive, *option, star);
    }
    naive.game(options)
}

#[test]
fn the_reduced_form_matches_a_second_route() {
    for_all(300, (hot_game(), any_game()), |(g, h)| {
        let mut naive = Naive::default();
        let (a, b) = (g.solve(&mut naive), h.solve(&mut naive));
        let sum = naive.add(a, b);
        let zero = naive.number(0);
        let star = naive.game([vec![zero], vec![zero]]);
        let heated = heated_by_star(&mut naive, sum, star);
        let reduced = without_stars_on_numbers(&mut naive, heated, star);
        is_true(&format!("reduced({g} + {h}) == {}", naive.text(reduced)));
    });
}

#[test]
fn norton_s_product_is_additive_and_residues_are_multiples() {
    for_all(100, (any_game(), any_game()), |(g, h)| {
        is_true(&format!(
            "all(norton({g} + {h}, U) == norton({g}, U) + norton({h}, U) for U in [^, 1*]) and norton({g}, 1) == {g}"
        ));
        is_true(&format!(
            "all(residue(G, 3) == G + G + G - 3 * mean(G) and temperature(residue(G, 3)) <= stake(G) for G in [{g}])"
        ));
    });
}

/// The values published on Sensei's Library, with their counts and miai values.
/// `corridor(n)` is a row of n empty points on a Go board, closed at one end.
#[test]
fn go_positions_chill_to_their_published_values() {
    for (game, count, miai, chilled) in [
        ("*", "0", "0", "0"),
        ("{1|*}", "1/2", "1/2", "1/2"),
        ("{2||1|*}", "5/4", "3/4", "5/4"),
        ("corridor(4)", "17/8", "7/8", "17/8"),
        ("corridor(5)", "49/16", "15/16", "49/16"),
        ("corridor(6)", "129/32", "31/32", "129/32"),
        ("{2|0}", "1", "1", "1*"),
        ("{3||2|0}", "2", "1", "2^"),
        ("{4|{3||2|0}}", "3", "1", "3^^*"),
        ("{5|{4|{3||2|0}}}", "4", "1", "4+^3"),
        ("{4||3|*}", "3", "1", "3+tiny(1)"),
        ("{5||4|0}", "4", "1", "4+tiny(2)"),
    ] {
        assert_eq!(
            eval(&format!("[mean({game}), stake({game}), chill({game})]")),
            format!("[{count}, {miai}, {chilled}]")
        );
        is_true(&format!("chill({game}) == cool({game}, 1) and warm(chill({game})) in [{game}, {game} + *]"));
    }
}

#[test]
fn every_named_form_reads_back() {
    for_all(200, any_game(), |g| {
        for game in [
            format!("+-({g})"),
            format!("-3/2 + miny({g})"),
            format!("{{tiny({g}), +-{{{g}, *2}} | -1 + ^3}}"),
            format!("chill({g})"),
        ] {
            let printed = eval(&game);
            is_true(&format!("({printed}) == ({game})"));
        }
    });
}

/// The text after the first `start`, up to the next `end`.
fn text_between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    let (_, rest) = text.split_once(start).unwrap();
    let (inside, _) = rest.split_once(end).unwrap();
    inside
}

#[test]
fn what_a_page_shows_reads_back_with_slashes_too() {
    for_all(12, vec(any_game(), 20), |games| {
        let table = format!("```game-table\n[{}]\ncolumns: [canonical]\nid: t\n```", joined(&games));
        let html = Site::essay(&format!("---\nnotation: slashes\n---\n{table}")).built("a/index.html");
        let body = text_between(&html, "<tbody>", "</tbody>");
        let cells = body.split("<td").skip(1).map(|cell| text_between(cell, ">", "</td>"));
        // A page shows the infinitesimals `tiny(x)` and `miny(x)` as a plus and a minus with the subscript x.
        let spelt = |cell: &str| cell.replace("+<sub>", "+tiny(").replace("−<sub>", "+miny(").replace("</sub>", ")");
        let shown: Vec<String> = cells.map(spelt).collect();
        // Each row has two cells: the game, and its canonical form.
        assert_eq!(shown.len(), 2 * games.len());
        for (pair, game) in shown.chunks(2).zip(&games) {
            for form in pair {
                // The table shortens a long form with `…`, and what is left cannot be read back.
                let is_shortened = form.contains('…');
                if !is_shortened {
                    is_true(&format!("({form}) == {game}"));
                }
            }
        }
    });
}

const SIX_FIGHTS: &str =
    "{16|-4||-12|-16} + {11|10||8|-13} + {11|4||-7|-14} + {18|7||4|-19} + {8|-3||-6|-20} + {17|0||-14|-19}";

/// A game that is too long to write out is *folded*: only its depth and size are shown. The size counts its
/// *followers*, which are the game itself and each distinct position that play can reach.
#[test]
fn a_long_form_is_folded_and_never_dumped() {
    let folded = format!(
        "a game of depth {} and size {}",
        eval(&format!("depth({SIX_FIGHTS})")),
        eval(&format!("len(followers({SIX_FIGHTS}))"))
    );
    let site = Site::essay(&format!("`= {SIX_FIGHTS}`\n\n```game-tree\n{SIX_FIGHTS}\n```"));
    let html = site.built("a/index.html");
    holds(&html, &[&folded, "<details class=\"unfold\">"]);
    assert!(html.len() < 80_000, "{}", html.len());
    site.yose(&["eval", SIX_FIGHTS]).fails(1, &[&folded, "--full"]);
    let whole = site.yose(&["eval", "--full", SIX_FIGHTS]).passes().out;
    is_true(&format!("{whole} == {SIX_FIGHTS}"));
    site.write("content/a.md", format!("`= {SIX_FIGHTS} is 0`"));
    assert!(site.yose(&["check"]).fails(1, &[&folded]).err.len() < 1_000);
}

#[test]
fn a_residues_figure_marks_the_period_or_its_absence() {
    let svg = figure("residues", "[{1|*}, {5||4|0}, 3]\ncopies: 6\nexpect periods == [4, none, 1]");
    assert_tidy("residues", &svg);
    let shown = labels(&svg).join(";");
    // The *period* is the least number of copies whose residue is 0. The first game has one, and the second has none.
    holds(&shown, &["period 4", "none within 6"]);
    // These are two rows of the first game's table. A row gives the number of copies, the residue, its temperature and
    // its depth. The residue 0 is marked as the period, and an integer's temperature is −1 by convention.
    holds(&shown, &["2;∗;0;1;", "4;0: the period;−1;0"]);
}

/// A move is *reversible* if the opponent has a reply that leaves the mover no better off than before the move.
/// The first game here equals 2. Left's move to `{2|0}` is reversible, since Right can reply to 0.
#[test]
fn a_game_tree_marks_what_simplifies() {
    holds(
        &figure("game-tree", "{0, 1, {2|0} | 3}"),
        &["{0 (dominated), 1, {2 | 0} (reversible) | 3 (reversible)}", "canonical form is 2."],
    );
    holds(
        &figure("game-tree", "{4|0} - {0|-2}"),
        &["{4 | 0} + {2 | 0}", "Left can move to 4 + {2 | 0}. Left can move to {4 | 0} + 2 (dominated)"],
    );
    // The panel "As written" shows the options that the author typed. `^*` is typed with none, so it has no such panel.
    lacks(&figure("game-tree", "^*"), &["As written"]);
    for_all(20, (any_game(), hot_game()), |(g, h)| {
        [g.to_string(), format!("{g} + {h}")].iter().for_each(|game| assert_tidy(game, &figure("game-tree", game)));
    });
}

#[test]
fn a_thermograph_shows_the_cooled_game() {
    let svg = figure("thermograph", "{4|0}\n{2|0}\ncooled: 1\nambient: 1/2");
    assert_tidy("cooled", &svg);
    holds(&svg, &["cools to {3 | 1}", "cools to 1∗"]);
}

/// A game's *outcome* says who gets the last move with best play. It is `L` if Left does, whoever starts, and `R` if
/// Right does. It is `N` if the player who starts does.
#[test]
fn playing_for_the_last_move_finds_the_winner_that_the_outcome_names() {
    for_all(40, (vec(small_game(), 1..3), vec(any_game(), 0..2)), |(small, other)| {
        let board = format!("[{}]", joined(&[small, other].concat()));
        for (first, wins) in [("left", "[L, N]"), ("right", "[R, N]")] {
            figure(
                "play",
                &format!(
                    "{board}\ngoal: last_move\nfirst: {first}\nexpect (winner == {first}) == (outcome(sum({board})) in {wins})"
                ),
            );
        }
    });
}
