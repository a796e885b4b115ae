//! Lines of play, drawn on the board as real moves.

use crate::figures::{assert_tidy, figure, labels};
use crate::naive_go::{BLACK, EMPTY, Position, WHITE};
use crate::support::{Site, holds, lacks, read};

/// The best move for either player here is a *hane*, which bends round an opposing stone.
const HANE: &str = "$$ --\n$$ X . . . . O\n$$ X X X O O O";

/// The SVG of a `play` block with these lines. They may refer to the diagram, which has the id `g`.
fn played(diagram: &str, lines: &str) -> String {
    Site::essay(&format!("```goban\n{diagram}\nid: g\n```\n\n```play\n{lines}\nid: f\n```")).built("a/fig-f.svg")
}

#[test]
fn a_hane_is_blocked_and_connected() {
    let black = figure(
        "goban",
        &format!("{HANE}\nsequence: black\nexpect line == [\"D19\", \"E19\", \"C19\"] and count_after == 1"),
    );
    assert_tidy("hane", &black);
    holds(&black, &["after move 3 the count is 1"]);
    figure(
        "goban",
        &format!("{HANE}\nsequence: white\nexpect line == [\"C19\", \"B19\", \"D19\"] and count_after == -1"),
    );
    figure("goban", &format!("{HANE}\nsequence: black\nscoring: area\nexpect count_after == 2"));
}

#[test]
fn a_move_on_a_point_that_has_a_stone_gets_a_note() {
    // Move 1 is White's capture of the stone at B19, move 2 is Black's pass, and with move 3 White fills B19.
    // The picture still shows the captured stone there, so a note says where move 3 is played.
    let ko = "$$ --\n$$ O X . X X\n$$ O O X X X";
    let svg = figure("goban", &format!("{ko}\nsequence: white\nkomaster: white\nexpect count_after == -1"));
    assert!(labels(&svg).contains(&"2 passes, 3 at B19".to_owned()), "{svg}");
    let site = Site::essay(&format!("```goban\n{ko}\nsequence: white\n```"));
    site.yose(&["check"]).fails(1, &["depends on the komaster", "komaster: black"]);
}

#[test]
fn a_sequence_numbers_on_from_the_diagram() {
    let svg = figure("goban", "$$m41\n$$ --\n$$ X . . 1 . O\n$$ X X X O O O\nsequence: white");
    holds(&svg, &["The moves are White 42 E19, Black 43 C19."]);
}

#[test]
fn a_play_of_regions_is_drawn_on_their_board() {
    let two = "$$ --\n$$ X . . . . O O\n$$ X X X O O O O\n$$ X . . . O O O\n$$ X X X X X X O";
    let svg = played(two, "g.regions\nfirst: right\nopening: [1]");
    assert_tidy("two", &svg);
    holds(&svg, &["The moves are White 1 C19, Black 2 B19, White 3 D19, Black 4 D17.", "1–3"]);
    holds(
        &played(two, "{9|0}\ng.regions[1]"),
        &["The moves are Black 1 elsewhere, White 2 C19, Black 3 B19, White 4 D19."],
    );
    holds(&played(two, "komaster(g.regions, left)"), &["The moves are Black 1 D19"]);
    lacks(&played(two, "[-G for G in g.regions]"), &["The moves are"]);
}

/// Reads a picture from `go-small.tsv`, such as `X.o..O/XXXOOO`. Small letters are stones that can be captured.
/// `None` unless the region lies along the top edge only, since a `Position` has no other edge.
fn position_of(picture: &str) -> Option<Position> {
    let rows: Vec<&str> = picture.split('/').collect();
    let touches_top_edge = rows[0].contains('.');
    let is_walled_on_left = rows.iter().all(|row| row.starts_with(['X', 'O']));
    if !touches_top_edge || !is_walled_on_left {
        return None;
    }
    let colour = |cell: char| match cell {
        'X' => BLACK,
        'O' => WHITE,
        _ => EMPTY,
    };
    Some(Position { width: rows[0].len(), points: rows.concat().to_uppercase().chars().map(colour).collect() })
}

/// The index of the point with a name such as `D19`. `None` for a pass, which is printed as `none`.
fn point_named(name: &str, width: usize) -> Option<usize> {
    // Go has no column I, and its rows are numbered from the bottom up.
    const TOP_ROW: usize = 19;
    let (letter, number) = name.split_at(1);
    let column = "ABCDEFGHJKLM".find(letter)?;
    let rows_above = TOP_ROW - number.parse::<usize>().unwrap();
    Some(rows_above * width + column)
}

fn stones_on(position: &Position) -> usize {
    position.points.iter().filter(|&&colour| colour != EMPTY).count()
}

/// Plays a list of moves such as `["D19", "E19"]`, with Black first. Gives the final position, and the `prisoners:`
/// option of a `goban` block, which counts the stones that each player has captured.
fn replayed(mut position: Position, moves: &str) -> (Position, String) {
    let mut prisoners = [0, 0];
    for (turn, name) in moves.split(['[', ']', ',', '"', ' ']).filter(|name| !name.is_empty()).enumerate() {
        // A pass only uses up a turn.
        let Some(point) = point_named(name, position.width) else { continue };
        assert_eq!(position.points[point], EMPTY, "{moves}");
        let mover = turn % 2;
        let next = position.play(point, [BLACK, WHITE][mover]).unwrap();
        let stones_before_capture = stones_on(&position) + 1;
        prisoners[mover] += stones_before_capture - stones_on(&next);
        position = next;
    }
    (position, format!("prisoners: {}, {}", prisoners[0], prisoners[1]))
}

/// Each line of play that yose gives is replayed under the rules in `naive_go`. The count of the final position must
/// be the Left stop in `go-small.tsv`, which comes from a separate solver.
#[test]
fn every_line_is_legal_and_ends_at_the_best_score() {
    let table = read("tests/cases/go-small.tsv");
    let mut cases = Vec::new();
    for row in table.lines().filter(|row| !row.starts_with('#')).step_by(3) {
        let [picture, with_black_komaster, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if let Some(position) = position_of(picture) {
            // The field holds the count, the miai value, the Left stop and the Right stop.
            let left_stop = with_black_komaster.split(' ').nth(2).unwrap();
            cases.push((position, left_stop));
        }
    }
    assert!(cases.len() >= 20, "only {} regions", cases.len());

    // The first site has a page for each case, which prints the line of play.
    let starts = Site::new(&[]);
    for (number, (position, stop)) in cases.iter().enumerate() {
        let block = format!("{}komaster: black\nsequence: black\nexpect count_after == {stop}", position.diagram());
        starts.write(&format!("content/{number:03}.md"), format!("```goban\n{block}\nid: g\n```\n\n`= g.line`"));
    }
    let report: serde_json::Value =
        serde_json::from_str(&starts.yose(&["check", "--format", "json"]).passes().out).unwrap();

    // The second site checks the position at the end of each line.
    let ends = Site::new(&[]);
    for (number, (position, stop)) in cases.into_iter().enumerate() {
        let moves = report["results"][number]["claims"][0]["facts"]["value"].as_str().unwrap();
        let (end, prisoners) = replayed(position, moves);
        let block = format!("{}{prisoners}\nkomaster: black\nexpect count == {stop} and miai == 0", end.diagram());
        ends.write(&format!("content/{number:03}.md"), format!("```goban\n{block}\n```\n\n{moves}"));
    }
    ends.yose(&["check"]).passes();
}
