//! Go diagrams, from their text to their values.

use proptest::collection::vec;
use proptest::sample::select;

use crate::figures::{assert_tidy, figure};
use crate::naive_go::Position;
use crate::support::{Site, holds, read};
use crate::trees::sample;

fn diagram(rows: &[String]) -> String {
    rows.iter().map(|row| format!("$$ {row}\n")).collect()
}

/// Black stones (`X`) become white stones (`O`), and the reverse.
pub(crate) fn colours_swapped(text: &str) -> String {
    text.replace('X', "x").replace('O', "X").replace('x', "O")
}

fn mirrored(rows: &[String]) -> Vec<String> {
    rows.iter().map(|row| row.chars().rev().collect()).collect()
}

/// The rows become columns. The board's edges are drawn with `-` and `|`, so those two change places.
fn transposed(rows: &[String]) -> Vec<String> {
    let turned = |cell: u8| match cell {
        b'-' => '|',
        b'|' => '-',
        _ => char::from(cell),
    };
    (0..rows[0].len()).map(|column| rows.iter().map(|row| turned(row.as_bytes()[column])).collect()).collect()
}

/// The picture turned and mirrored in all eight ways.
fn orientations(rows: &[String]) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    let mut picture = rows.to_vec();
    for _ in 0..4 {
        let mirror_image = mirrored(&picture);
        // Mirroring and then transposing makes a quarter turn.
        let turned = transposed(&mirror_image);
        all.extend([picture, mirror_image]);
        picture = turned;
    }
    all
}

/// Counts, miai values and infinitesimals as published on Sensei's Library.
///
/// In the answers, `{2||1|*}` is short for `{2|{1|*}}`. A `^` is ↑ and a `*` is ∗, and signs after a number are added
/// to it, so `3^^*` is 3 + ↑ + ↑ + ∗. `tiny(1)` and `tiny(2)` are positive infinitesimals, far smaller than ↑.
#[test]
fn published_positions_keep_their_values_however_they_are_turned() {
    let corridor = |middle: &str| vec!["X".repeat(middle.len()), middle.to_owned(), "X".repeat(middle.len())];
    let edge = |rows: [&str; 2]| vec!["-".repeat(rows[0].len()), rows[0].to_owned(), rows[1].to_owned()];
    // Each case is a picture, its value, count, miai value and chilled value. An empty answer is not checked.
    let cases = [
        (corridor("X.O"), "*", "0", "0", "0"),
        (corridor("X..O"), "{1|*}", "1/2", "1/2", "1/2"),
        (corridor("X...O"), "{2||1|*}", "5/4", "3/4", "5/4"),
        (corridor("X....O"), "", "17/8", "7/8", "17/8"),
        (corridor("X.....O"), "", "49/16", "15/16", "49/16"),
        (corridor("X......O"), "", "129/32", "31/32", "129/32"),
        (corridor("XO.O"), "{2|0}", "1", "1", "1*"),
        (corridor("XO..O"), "{3||2|0}", "2", "1", "2^"),
        (corridor("XO...O"), "", "3", "1", "3^^*"),
        (corridor("XO....O"), "", "4", "1", "4^^^"),
        (corridor("X.O..OO"), "{4||3|*}", "3", "1", "3 + tiny(1)"),
        (corridor("XOO..OO"), "{5||4|0}", "4", "1", "4 + tiny(2)"),
        (edge(["X....O", "XXXOOO"]), "", "0", "1", ""),
        (edge(["X...O", "XXOOO"]), "{0|-1*}", "-1/2", "1/2", "-1/2"),
    ];
    let mut essay = String::new();
    for (rows, value, count, miai, chilled) in cases {
        for orientation in orientations(&rows) {
            let original = diagram(&orientation);
            let swapped = colours_swapped(&original);
            // Swapping the colours negates every answer but the miai value.
            for (text, sign) in [(original, "+"), (swapped, "-")] {
                let mut expects = String::new();
                for (name, answer) in [("value", value), ("count", count), ("chilled", chilled)] {
                    if !answer.is_empty() {
                        expects += &format!("expect {name} == {sign}({answer})\n");
                    }
                }
                essay += &format!("```goban\n{text}{expects}expect miai == {miai}\n```\n\n");
            }
        }
    }
    holds(&Site::essay(&essay).yose(&["check", "--strict"]).passes().out, &["224 figures"]);
}

#[test]
fn five_corridors_on_one_board() {
    let rows = [
        "XXXXXXXXX",
        "XXXXXX..O",
        "XXXXXXXXX",
        "XXXXX...O",
        "XXXXXXXXX",
        "XXXX....O",
        "XXXXXXXXX",
        "XXX.....O",
        "XXXXXXXXX",
        "XX......O",
        "XXXXXXXXX",
    ];
    let text = diagram(&rows.map(str::to_owned));
    let expects = "expect count == 10 31/32 and len(regions) == 5\nexpect [score(regions), score(regions, first: right)] == [11, 10]";
    assert_tidy(
        "corridors",
        &figure("goban", &format!("{text}{expects}\nmoves: true\nexpect black_moves[1] == white_moves[1] == \"H10\"")),
    );
}

/// A board of 6 by 3 points. The 8 `inner` points (`i`) lie on the top edge, and 10 `ring` stones surround them:
///
/// ```text
/// 0 i i i i 9
/// 1 i i i i 8
/// 2 3 4 5 6 7
/// ```
fn enclosed(inner: &[i8], ring: &[i8]) -> Position {
    let top = [&ring[..1], &inner[..4], &ring[9..10]].concat();
    let middle = [&ring[1..2], &inner[4..], &ring[8..9]].concat();
    let bottom = ring[2..8].to_vec();
    Position { width: 6, points: [top, middle, bottom].concat() }
}

/// With *area* scoring, a player gets a point for each of their stones on the board, and for each empty point that they
/// surround.
#[test]
fn summed_area_games_agree_with_a_whole_board_minimax() {
    // A point is 1 for Black, -1 for White and 0 if it is empty.
    let inner_point = select(vec![0i8, 0, 0, 0, 1, -1]);
    let run_of_stones = (select(vec![1i8, -1]), 1..5usize);
    let drawn = sample(vec((vec(inner_point, 8), vec(run_of_stones, 10)), 3_000));
    let (site, mut expected) = (Site::new(&[]), Vec::new());
    for (inner, runs) in drawn {
        // The ring is laid in runs of one colour, so that its stones form walls. Only its first 10 stones are used.
        let ring: Vec<i8> = runs.into_iter().flat_map(|(colour, length)| vec![colour; length]).collect();
        let position = enclosed(&inner, &ring);
        let size = position.points.len();
        let empty_points = inner.iter().filter(|&&point| point == 0).count();
        if (0..size).any(|point| position.is_dead(point)) || !(2..=5).contains(&empty_points) {
            continue;
        }
        let Some(scores) = position.scores() else { continue };
        // A safe stone can never be captured. The minimax scores a point for each, but yose's regions leave them out.
        // So Black's lead in safe stones is taken off the minimax's scores.
        let is_safe_stone = |&point: &usize| position.points[point] != 0 && position.is_safe(point);
        let safe_lead: i64 = (0..size).filter(is_safe_stone).map(|point| i64::from(position.points[point])).sum();
        let text = format!(
            "```goban\n{}scoring: area\nid: g\n```\n\n`= if g.ko then none else [score(g.regions), score(g.regions, first: right)]`",
            position.diagram()
        );
        site.write(&format!("content/{:04}.md", expected.len()), &text);
        expected.push((format!("[{}, {}]", scores[0] - safe_lead, scores[1] - safe_lead), text));
    }
    let report: serde_json::Value =
        serde_json::from_str(&site.yose(&["check", "--format", "json"]).passes().out).unwrap();
    let values =
        report["results"].as_array().unwrap().iter().map(|page| page["claims"][0]["facts"]["value"].as_str().unwrap());
    let mut count = 0;
    for (value, (wanted, text)) in values.zip(&expected) {
        // A board with a ko gives `none`, and is not compared.
        if value != "none" {
            assert_eq!(value, wanted, "{text}");
            count += 1;
        }
    }
    assert!(count >= 200, "only {count} boards");
}

/// A figure's `bounds` are the least and the most that it can be worth, however repetitions go.
/// Swapping the colours must turn `[low, high]` into `[-high, -low]`.
#[test]
fn a_region_of_ten_points_gets_its_value_or_its_ko() {
    let edge = "$$ --\n$$ X.....O\n$$ X.....O\n$$ XXXXOOO";
    let corner = "$$ --\n$$ |....X\n$$ |...XX\n$$ |...XX\n$$ |XXXXX";
    let empty_board = "$$ --\n$$ |.....|\n$$ |.....|\n$$ --";
    let page = |rows: &str, claim: &str| {
        let expects = "expect bounds[1] <= bounds[2] and ko == (bounds[1] != bounds[2])\n\
                       expect ko or value == bounds[1]";
        format!("```goban\n{rows}\nid: g\n{expects}\n```\n\n`= {claim}`")
    };
    let negated = "[-g.bounds[2], -g.bounds[1]]";
    let site = Site::new(&[("content/c.md", &page(empty_board, &format!("g.bounds == {negated}")))]);
    for (name, rows) in [("a", edge), ("b", corner)] {
        let swapped = colours_swapped(rows);
        site.write(&format!("content/{name}1.md"), page(rows, "g.bounds"));
        site.write(&format!("content/{name}2.md"), page(&swapped, negated));
    }
    let report: serde_json::Value =
        serde_json::from_str(&site.yose(&["check", "--format", "json"]).passes().out).unwrap();
    // The report lists the pages by name: a1, a2, b1, b2 and c.
    let bounds = |page: usize| report["results"][page]["claims"][0]["facts"]["value"].as_str().unwrap();
    assert_eq!(bounds(0), bounds(1));
    assert_eq!(bounds(2), bounds(3));
    assert_ne!(bounds(0), bounds(2));
}

#[test]
fn a_diagram_is_read_as_people_paste_it() {
    for text in [
        "[go]$$Bcm1 A title, with X in it\n$$ +-----------\n$$ | X a . O\n$$ | X # B @\n[/go]",
        "[go]\n$$ Black to play\n$$ ---\n$$|X,.O\n$$|XXXW[/go]",
        "$$W\n$$ +--+\n$$\t|\u{a0}X C S O\n$$ | Y X Z Q\n$$\n$$ [a|Some page]",
    ] {
        assert_tidy(text, &figure("goban", &format!("{text}\nexpect value == {{1|*}}")));
    }
}

/// Each line has a picture, the answers with Black as komaster, and the answers with White as komaster. The answers are
/// the count, the miai value and the two stops.
///
/// A picture has `/` between its rows, as in `XXOO/Xo.O/XXOO`. Capitals are stones that cannot be captured, and every
/// other cell is in play. Where a cell in play lies on the picture's left or top, that side is an edge of the board.
fn check_regions(table: &str) {
    let site = Site::new(&[]);
    for (number, line) in table.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
        let [picture, black, white] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let rows: Vec<&str> = picture.split('/').collect();
        let is_in_play = |cell: char| !cell.is_uppercase();
        let left_edge = if rows.iter().any(|row| row.starts_with(is_in_play)) { "|" } else { "" };
        let top_edge = if rows[0].contains(is_in_play) { "$$ --\n" } else { "" };
        let rows: Vec<String> = rows.iter().map(|row| format!("{left_edge}{}", row.to_uppercase())).collect();
        let block = |komaster: &str, answer: &str| {
            let computed = "[count, miai, score(regions), score(regions, first: right)]";
            let answer = answer.replace(' ', ", ");
            format!(
                "```goban\n{top_edge}{}komaster: {komaster}\nexpect {computed} == [{answer}]\n```\n",
                diagram(&rows)
            )
        };
        site.write(&format!("content/line-{}.md", number + 1), block("black", black) + &block("white", white));
    }
    site.yose(&["check"]).passes();
}

#[test]
fn small_regions_have_the_answers_of_a_separate_solver() {
    check_regions(&read("tests/cases/go-small.tsv"));
}

#[test]
fn large_regions_have_the_answers_of_a_separate_search() {
    check_regions(&read("tests/cases/go-large.tsv"));
}

#[test]
fn a_search_past_the_budget_gives_its_bounds_and_says_how_to_narrow_it() {
    let room = "```goban\n$$ XXXXXXX\n$$ X.....X\n$$ X.....O\n$$ X.....X\n$$ X.....X\n$$ XXXXXXX\n```";
    let run = Site::essay(room).yose(&["check", "--budget", "2000000"]);
    run.fails(1, &["region of 20 points", "as komaster the count is", "the miai value is", "black_territory"]);
}
