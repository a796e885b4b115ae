//! Each built-in game against the same game written another way, and the figures that show boards.

use proptest::collection::vec;
use proptest::prelude::Strategy;
use proptest::sample::select;

use crate::figures::{assert_tidy, figure, labels};
use crate::naive::{Id, Naive};
use crate::support::{Site, holds, is_true, lacks, read};
use crate::trees::{for_all, sample};

/// The value of a Domineering board, whose empty cells are given as `(row, column)`. It tries every move, and never
/// splits the board into parts or uses a symmetry.
fn domineering(naive: &mut Naive, empty: &[(usize, usize)]) -> Id {
    // Left's domino covers a cell and the cell below it. Right's covers a cell and the next in its row.
    let options = [(1, 0), (0, 1)].map(|(down, across)| {
        let mut values = Vec::new();
        for &(y, x) in empty {
            let domino = [(y, x), (y + down, x + across)];
            if empty.contains(&domino[1]) {
                let still_empty: Vec<_> = empty.iter().copied().filter(|cell| !domino.contains(cell)).collect();
                values.push(domineering(naive, &still_empty));
            }
        }
        values
    });
    naive.game(options)
}

#[test]
fn domineering_matches_a_plain_grid_wherever_it_lies() {
    // The empty cells lie in a square of side 4, which is shifted down and across on a board of 8 by 16.
    let cells_in_square = vec((0..4usize, 0..4usize), 6..16);
    let cases = (cells_in_square, 0..5usize, 0..13usize, proptest::bool::ANY);
    for_all(150, cases, |(cells, down, across, is_transposed)| {
        let oriented = |y: usize, x: usize| if is_transposed { (x, y) } else { (y, x) };
        let (rows, columns) = oriented(8, 16);
        let mut empty: Vec<_> = cells.iter().map(|&(y, x)| oriented(y + down, x + across)).collect();
        empty.sort_unstable();
        empty.dedup();
        let row = |y| (0..columns).map(|x| if empty.contains(&(y, x)) { '.' } else { '#' }).collect::<String>();
        let board = (0..rows).map(row).collect::<Vec<_>>().join("|");
        let mut naive = Naive::default();
        let game = domineering(&mut naive, &empty);
        is_true(&format!("domineering(\"{board}\") == {}", naive.text(game)));
    });
    // In a single column only Left can move, so the value is the number of dominoes that fit: n / 2, rounded down.
    // Turning a board on its side swaps the players, which negates its value.
    is_true("all(domineering(n, 1) * 2 in [n, n - 1] and domineering(n, 2) == -domineering(2, n) for n in 1..11)");
}

#[test]
fn a_position_is_drawn_over_its_value() {
    let svg =
        figure("position", "domineering(\"..#|..#|...\")\ntoads_and_frogs(\"T.TFF\")\nexpect value == [{1/2|-2}, ^]");
    assert_tidy("position", &svg);
    holds(&svg, &["..#|..#|... has the value {1/2 | −2}. T.TFF has the value ↑."]);
}

/// Checks each claim in an essay that can use the definitions in `tests/cases/rulesets.game`.
///
/// That file writes the built-in games again as an author would, under names such as `my_nim`. It also defines
/// `agree(X, Y)`, which holds if two boards have the same value, and each player can move to the same values in both.
fn check_beside_authored_games(claims: impl IntoIterator<Item = String>) {
    let lines: Vec<String> = claims.into_iter().map(|claim| format!("expect {claim}")).collect();
    let site = Site::essay(&format!("```game\n{}\n```\n", lines.join("\n")));
    site.write("content/rulesets.game", read("tests/cases/rulesets.game"));
    site.yose(&["check"]).passes();
}

/// Seeded boards of each size. A symbol that is repeated is the more likely.
fn boards(symbols: &str, sizes: &[(usize, usize)], count: usize) -> Vec<String> {
    let mut boards = Vec::new();
    for &(rows, columns) in sizes {
        let row = vec(select(Vec::from_iter(symbols.chars())), columns).prop_map(String::from_iter);
        let board = vec(row, rows).prop_map(|lines| lines.join("|"));
        boards.extend(sample(vec(board, count)));
    }
    boards
}

fn check_game(game: &str, boards: Vec<String>) {
    check_beside_authored_games(
        boards.iter().map(|board| format!("agree({game}(\"{board}\"), my_{game}(\"{board}\"))")),
    );
}

#[test]
fn games_of_dominoes_agree_with_an_authors() {
    check_game("domineering", boards("....#", &[(3, 4), (4, 3), (2, 9), (9, 2)], 4));
    check_game("cram", boards("....#", &[(3, 4), (1, 11), (5, 2)], 4));
    check_game("toppling_dominoes", boards("LRE", &[(1, 7)], 12));
}

#[test]
fn games_of_stones_agree_with_an_authors() {
    check_game("snort", boards("......XO#", &[(2, 3), (3, 2), (1, 9)], 4));
    check_game("col", boards("......XO#", &[(2, 3), (3, 2), (1, 9)], 4));
    check_game("clobber", boards("XXXOOO.#", &[(2, 4), (3, 3), (9, 1)], 4));
    check_game("amazons", boards("...XO##", &[(2, 3), (3, 2), (1, 5)], 4));
}

#[test]
fn toads_and_frogs_agrees_with_an_authors() {
    check_game("toads_and_frogs", boards("TF..", &[(1, 7), (1, 11)], 20));
    check_beside_authored_games([
        "all(toads_and_frogs(p) == my_toads_and_frogs(p) for p in grids(1, 7, \"TF.\"))".to_owned()
    ]);
}

#[test]
fn toads_and_frogs_without_hops_agrees_with_an_authors() {
    let seeded = boards("TF...", &[(1, 12), (1, 18)], 20);
    let mut claims: Vec<String> = seeded
        .iter()
        .map(|strip| format!("agree(toads_and_frogs(\"{strip}\", hops: false), my_stepping_toads(\"{strip}\"))"))
        .collect();
    claims
        .push("all(toads_and_frogs(p, hops: false) == my_stepping_toads(p) for p in grids(1, 8, \"TF.\"))".to_owned());
    check_beside_authored_games(claims);
}

#[test]
fn hackenbush_agrees_with_an_authors() {
    let mut claims = Vec::new();
    for colours in [vec!["L", "R"], vec!["E"], vec!["L", "R", "E"]] {
        let edge = (0..60usize, 0..60usize, select(colours));
        let graph = vec(edge, 3..7);
        for edges in sample(vec(graph, 10)) {
            let mut vertex_count = 1;
            let mut typed = Vec::new();
            let mut listed = Vec::new();
            for (from, to, colour) in edges {
                // An edge starts at a vertex that is there already, and as often as not ends at a new one.
                let from = from % vertex_count;
                let mut to = to % (2 * vertex_count);
                let ends_at_new_vertex = to >= vertex_count;
                if ends_at_new_vertex {
                    to = vertex_count;
                    vertex_count += 1;
                }
                typed.push(format!("{from}-{to} {colour}"));
                listed.push(format!("[{from}, {to}, \"{colour}\"]"));
            }
            claims.push(format!("agree(hackenbush(\"{}\"), my_hackenbush([{}]))", typed.join(", "), listed.join(", ")));
        }
    }
    check_beside_authored_games(claims);
}

#[test]
fn heap_games_agree_with_an_authors() {
    let mut claims = Vec::new();
    for heaps in sample(vec(vec(0..6, 1..4), 8)) {
        claims.push(format!("agree(nim({heaps:?}), my_nim({heaps:?}))"));
    }
    // In a subtraction game, the values repeat as the heap grows. Most of these heaps are so large that the built-in
    // game finds the repetition and reads the value from it.
    for (amounts, heap) in sample(vec((vec(1..9, 1..4), 0..300), 10)) {
        claims.push(format!("agree(subtraction({amounts:?}, {heap}), my_subtraction([{amounts:?}, {heap}]))"));
    }
    // An *octal game* has its rules in a code such as `0.77`. The kth digit after the point says what may be left when
    // k counters are taken from a heap. A 4 before the point also lets a player split a heap without taking any.
    for (before_point, digits, heap) in sample(vec((select(vec![0, 0, 4]), vec(0..8, 1..4), 0..14), 20)) {
        let code: String = digits.iter().map(i32::to_string).collect();
        let listed = [vec![before_point], digits].concat();
        claims.push(format!("agree(octal(\"{before_point}.{code}\", {heap}), my_octal([{listed:?}, {heap}]))"));
    }
    check_beside_authored_games(claims);
}

/// `outcome` searches for a winning move only if it cannot find the value quickly. So each sum has one large board.
#[test]
fn a_search_finds_the_outcome_that_the_value_has() {
    for sum in
        ["domineering(2, 17) + domineering(2, 1)", "-domineering(17, 2) + domineering(2, 2)", "snort(3, 6) + nim(1)"]
    {
        is_true(&format!("outcome({sum}) == outcome(canonical({sum}))"));
    }
}

#[test]
fn every_game_has_a_tidy_picture() {
    let boards = "hackenbush(\"0-a L, 0-b R, a-b E, b-b L\") + nim([3, 400])\nclobber(2, 3) - cram(\"..|.#\")\n\
                  amazons(\"X.#|.O.\")\ntoppling_dominoes(\"LERE\")\noctal(\"0.77\", 11)";
    let svg = figure("position", boards);
    assert_tidy("position", &svg);
    holds(&labels(&svg).join(";"), &["+", "−", "400", "L;E;R;E", "either may cut"]);
}

#[test]
fn parallel_hackenbush_edges_are_drawn_apart() {
    let svg = figure("position", "hackenbush(\"0-a R, a-b L, a-b L, b-a L, b-a L\")");
    let drawing = roxmltree::Document::parse(&svg).unwrap();
    let mut paths = std::collections::BTreeSet::new();
    for line in drawing.descendants().filter(|node| node.attribute("class") == Some("ink-left")) {
        let Some(points) = line.attribute("points") else { continue };
        // A path is the same whichever end it is drawn from.
        paths.insert(std::collections::BTreeSet::from_iter(points.split(' ')));
    }
    let in_legend = 1;
    assert_eq!(paths.len(), 4 + in_legend);
}

#[test]
fn a_tree_of_boards_has_values_at_its_nodes() {
    let svg = figure("game-tree", "domineering(\".#|..\")");
    assert_tidy("game-tree", &svg);
    holds(&svg, &[".#|.. has the value ∗.", "Left can move to ##|#., worth 0.", "Right can move to .#|##, worth 0."]);
}

/// Kayles is the octal game `0.77`. On large heaps, its values repeat with a period of 12.
#[test]
fn kayles_wraps_into_rows_as_long_as_its_period() {
    let site =
        Site::essay("```game\nk(n) = octal(\"0.77\", n)\n```\n\n```game-table\n0..99\ncolumns: [k]\nid: t\n```\n");
    let svg = site.built("a/fig-t.svg");
    assert_tidy("kayles", &svg);
    holds(&svg, &["100 values in rows of 12", "From 72: ∗4, ∗, ∗2, ∗8, ∗, ∗4, ∗7, ∗2, ∗, ∗8, ∗2, ∗7."]);
}

/// `f(3)` builds the game {0, ∗, ∗2 | 0, ∗, ∗2}, whose value is ∗3. The table must show that value, and no braces.
#[test]
fn a_table_shows_a_computed_game_by_its_value() {
    let essay = "```game\nf(n) = {[nimber(k) for k in 0..n - 1] | [nimber(k) for k in 0..n - 1]}\n```\n\n\
                 ```game-table\n[3]\ncolumns: [f]\nid: t\n```\n";
    let svg = Site::essay(essay).built("a/fig-t.svg");
    // The figure's description gives a row as its item, and then each column's name and value.
    holds(&svg, &["3: f ∗3."]);
    lacks(&svg, &["{"]);
}
