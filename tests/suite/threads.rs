//! Heavy figures are solved side by side, and costly shared definitions once. Neither may change what a page says.

use crate::support::{Run, Site, YOSE, holds, tree};

/// Counting pairs takes the same steps in any store, and is heavy enough to bring in helpers.
const SLOW_COUNT: &str = "slow(n) = count(a + b > n for a in 1..300 for b in 1..300)";

/// Of the 90,000 pairs, n(n − 1)/2 add up to n or less.
fn pairs_above(n: usize) -> usize {
    90_000 - n * (n - 1) / 2
}

fn block(kind: &str, lines: &str) -> String {
    format!("```{kind}\n{lines}\n```\n\n")
}

/// A figure that must compute `slow(n)`. The mean of `{2x | 0}` is x, so this game's mean equals `slow(n)`.
fn heavy_figure(n: usize, more_lines: &str) -> String {
    block("thermograph", &format!("{{2 * slow({n}) | 0}}\nexpect mean == {}\n{more_lines}", pairs_above(n)))
}

fn page(parts: &[String]) -> String {
    block("game", SLOW_COUNT) + &parts.concat()
}

fn run(site: &Site, threads: &str, arguments: &[&str]) -> Run {
    Run::of(site.command(YOSE).args(arguments).env("RAYON_NUM_THREADS", threads), b"")
}

/// Checks the site on one thread and on four, which must say the same.
fn check(site: &Site, budget: u64) -> Run {
    let budget = budget.to_string();
    let [one, four] = ["1", "4"].map(|threads| run(site, threads, &["check", "--strict", "--budget", &budget]));
    assert_eq!((one.status, &one.out, &one.err), (four.status, &four.out, &four.err));
    one
}

/// A budget that is just enough for a heavy site.
///
/// The first budget tried is too small for heavy work, and each try is 5/4 of the last. So 4/5 of the result is a
/// budget that failed.
fn enough_for(site: &Site) -> u64 {
    let mut budget = 8_000_000;
    while run(site, "1", &["check", "--budget", &budget.to_string()]).status != 0 {
        budget += budget / 4;
        assert!(budget < 200_000_000, "the site should pass long before this");
    }
    budget
}

const AMPLE: u64 = 1_000_000_000;

#[test]
fn figures_come_out_as_they_do_on_pages_of_their_own() {
    let ko = "$$ X X O O\n$$ X O . O\n$$ X X O O\nid: corner\nkomaster: black";
    let heavy_ko = format!("{ko}\nexpect slow(5) == {}", pairs_above(5));
    let parts = [
        heavy_figure(2, "id: first"),
        heavy_figure(3, "id: second") + "It is `= second.mean is 89997`.\n\n",
        block("game-table", "[4]\ncolumns: [slow]"),
        block("goban", &heavy_ko) + &block("play", "corner.regions\nid: line") + "It is `= corner.count`.\n\n",
    ];
    let together = Site::essay(&page(&parts));
    let mut builds = Vec::new();
    for threads in ["1", "4"] {
        run(&together, threads, &["build", "--strict"]).passes();
        builds.push(tree(&together.path("public")));
    }
    assert!(builds[0] == builds[1]);
    run(&together, "4", &["lock"]).passes();
    let ledger = together.read("figures.lock");

    let mut compared = 0;
    for part in parts {
        let alone = Site::essay(&page(&[part]));
        alone.yose(&["lock"]).passes();
        for line in alone.read("figures.lock").lines() {
            holds(&ledger, &[line]);
        }
        for (name, bytes) in tree(&alone.path("figures")) {
            assert!(together.read(&format!("figures/{name}")).as_bytes() == bytes, "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, 5);
}

#[test]
fn a_false_claim_fails_wherever_its_figure_is_solved() {
    let figures = [2, 3, 4].map(|n| heavy_figure(n, &format!("expect temperature == {n}")));
    let failed = check(&Site::essay(&page(&figures)), AMPLE);
    assert_eq!(failed.reports().len(), 3);
    failed.fails(1, &["is 89999, not 2", "is 89997, not 3", "is 89994, not 4"]);
}

#[test]
fn the_budget_is_for_all_the_figures_together() {
    let for_one = enough_for(&Site::essay(&page(&[heavy_figure(2, "")])));
    let three = Site::essay(&page(&[2, 3, 4].map(|n| heavy_figure(n, ""))));
    holds(&check(&three, 3 * for_one).passes().out, &["3 claims"]);
    // `enough_for` tried 4/5 of `for_one`, which failed for one figure. So three times that fails for three figures.
    let just_short_for_three = 3 * for_one * 4 / 5;
    for too_little in [for_one, just_short_for_three] {
        check(&three, too_little).fails(1, &["the budget is for the whole page"]);
    }
}

#[test]
fn work_that_one_store_does_once_is_paid_for_once() {
    // Domineering is a game of laying dominoes. Its board of 3 by 9 cells is costly, and every figure here needs it.
    let figure = |n: usize| block("thermograph", &format!("{n} + domineering(3, 9)"));
    let for_one = enough_for(&Site::essay(&figure(1)));
    let four: String = (1..=4).map(figure).collect();
    check(&Site::essay(&four), for_one * 3 / 2).passes();

    // Here a helper solves the board, and then the prose needs it too. The budget covers one count and one solving of
    // the board, with a tenth to spare. So the page must not be charged for the board twice.
    let for_count = enough_for(&Site::essay(&page(&[heavy_figure(2, "")])));
    let text = page(&[heavy_figure(2, ""), figure(1)]) + "`= temperature(domineering(3, 9))`\n";
    check(&Site::essay(&text), (for_count + for_one) * 11 / 10).passes();
}

#[test]
fn the_prose_can_use_results_that_are_more_than_data() {
    // `slow(3)` is 89,997, so `board(3)` has 1 row and 2 columns. In Domineering, Right moves by covering two
    // neighbouring cells of a row, so here Right has just one move.
    let board = block("game", "board(n) = domineering(1, slow(n) - 89995)");
    let table = block("game-table", "[3]\ncolumns: [board]\nid: boards");
    let text = page(&[heavy_figure(2, "id: first"), board, table]);
    let site = Site::essay(&(text + "`= len(moves(boards.rows[1][1], right)) is 1`\n"));
    check(&site, AMPLE).passes();
}

#[test]
fn pages_do_not_pay_again_for_a_costly_shared_definition() {
    let for_one = enough_for(&Site::essay(&page(&[heavy_figure(2, "")])));
    let shared = format!("{SLOW_COUNT}\ntotal = slow(2)\nwritten = [{{total, 1 | 0}}]\n");
    let text = "`= total - slow(3) is 2`, and `= written[1]`.\n";
    let site = Site::new(&[("content/shared.game", &shared), ("content/a.md", text)]);
    // The budget covers one call of `slow`. The page borrows `total`, and so pays only for `slow(3)`.
    check(&site, for_one).passes();

    // With the definitions on the page itself, the page must pay for `slow(2)` as well.
    let own = Site::essay(&(block("game", &shared) + text));
    check(&own, for_one).fails(1, &["budget"]);
    let prose = |site: &Site| site.built("a/index.html").split("<p>").last().unwrap().to_owned();
    assert_eq!(prose(&site), prose(&own));
}

#[test]
fn a_shared_board_has_its_value_and_its_moves_on_every_page() {
    // Left moves by covering two neighbouring cells of a column. Each of the 9 columns has 2 such pairs, which makes 18.
    let claims = "`= big == domineering(3, 9)`, `= len(moves(big, left)) is 18`.\n";
    let shared = ("content/shared.game", "big = domineering(3, 9)\n");
    let site = Site::new(&[shared, ("content/a.md", claims), ("content/b.md", claims)]);
    holds(&check(&site, AMPLE).passes().out, &["4 claims"]);
}
