//! Declared territory, and the other ways in which an author narrows a diagram.
//!
//! In a diagram, `X` is a Black stone, `O` is a White stone and `.` is an empty point. `C` is an empty point with a
//! circle on it, and `W` is a White stone with a circle. So `black_territory: C` declares every circled empty point.
//!
//! Points are named as on a full board. Columns are lettered from A, with no I, and the top row is 19. `A17:C19` is
//! the rectangle with those two corners.
//!
//! A *wall* in this file is a line of stones. A *room* is a connected set of points that Black's stones fence off.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::select;

use crate::figures::{assert_tidy, figure};
use crate::go::colours_swapped;
use crate::naive_go::{BLACK, EMPTY, Position, WHITE};
use crate::support::{Site, holds};
use crate::trees::sample;

/// Two territories that run out of the picture. A Black wall and a White wall stand between them, and both stop one
/// row short of the top edge. Either player can bend round the other's wall there, which is a move called a *hane*.
const OPEN_HANE: &str = "$$ --\n$$ . . . . . . . . . .\n$$ . . X X X O O O . .\n$$ . . . . X O . . . .";

#[test]
fn only_the_contested_points_are_searched() {
    // The two declarations cover every empty point except the middle four of the top row, which are left in play.
    // Each player declares 9 empty points, so the two territories cancel.
    // The published count of that fight is 0, and its miai value is 1.
    let lines = "black_territory: A17:C19, D17\nwhite_territory: H17:K19 G17\nexpect count == 0 and miai == 1\n\
                 expect [score(regions), score(regions, first: right)] == [1, -1]";
    let svg = figure("goban", &format!("{OPEN_HANE}\n{lines}"));
    assert_tidy("hane", &svg);
    holds(&svg, &["ink-shaded-wood", "taken as territory"]);
}

/// A *liberty* is an empty point beside a stone. Stones with no liberty are captured.
#[test]
fn an_intruder_has_a_liberty_on_a_safe_point() {
    // White may play on the one undeclared point. The declared point beside that stone is still empty, and so
    // counts as a liberty. Black owns the 2 declared points. Either player may fill the third for no gain, which is ∗.
    let corridor = "$$ X X X X X\n$$ X C C . O\n$$ X X X X X";
    figure("goban", &format!("{corridor}\nblack_territory: C\nexpect value == 2 + *"));
    // The circled White stone is declared dead. Black owns the 2 declared points, and gets a third for the captured
    // stone. The two undeclared points are {1|*}: Black can enclose one of them, or White can move in and leave ∗.
    let dead = "$$ X X X X X X\n$$ X W C . . O\n$$ X X X X X X";
    figure("goban", &format!("{dead}\nblack_territory: W, C\nexpect value == 3 + {{1|*}}"));
    // `scoring: area` gives nothing for a captured stone, so the 3 becomes 2. The undeclared points have the mean 1/2.
    figure("goban", &format!("{dead}\nblack_territory: W, C\nscoring: area\nexpect count == 2 + 1/2"));
}

#[test]
fn a_record_declares_territory_and_the_ledger_has_it() {
    // This is an SGF record of a finished game. `AB` and `AW` place the stones, and `TB` and `TW` mark territory.
    // Black's 27 points hold 2 dead stones, and White's 36 points hold 1. White also gets 6½ points, the *komi*.
    let record = "(;SZ[9]KM[6.5]AB[da:di][gg]AW[ea:ei][bb][bc];B[];W[]TB[aa:ci]TW[fa:ii])";
    let essay = "```goban\nsgf: end.sgf\nexpect value == (27 + 2) - (36 + 1) - 13/2\n```";
    let site = Site::new(&[("content/a.md", essay), ("content/end.sgf", record)]);
    site.yose(&["lock"]).passes();
    holds(&site.read("figures.lock"), &["black_territory", "A1:C9", "white_territory", "F1:J9", "komi"]);
}

#[test]
fn what_the_message_proposes_can_be_pasted() {
    let rows = ["....XO......"; 2].into_iter().chain(["...XXOO....."; 9]);
    let rows: String = rows.map(|row| format!("$$ |{row}|\n")).collect();
    let board = format!("$$ --\n$$ |............|\n{rows}$$ --");
    let message = Site::essay(&format!("```goban\n{board}\n```")).yose(&["check"]).fails(1, &["cannot be solved"]).err;
    let is_proposal = |line: &&str| line.starts_with("black_territory: ") || line.starts_with("white_territory: ");
    let proposals: Vec<&str> = message.lines().map(str::trim).filter(is_proposal).collect();
    assert_eq!(proposals.len(), 2, "{message}");
    // Black has 4 points in each of the top three rows, and 3 in each of the other nine, which makes 39.
    // White has 6 in each of the top three rows, and 5 in each of the other nine, which makes 63.
    // The fight in the top row is the same for both players, so it does not change the difference.
    figure("goban", &format!("{board}\n{}\nexpect count == 39 - 63", proposals.join("\n")));
}

/// Whether a room meets two conditions, which together ensure that White can gain nothing there:
///
/// - A Black wall surrounds the room.
/// - That wall touches every empty point of the room.
///
/// Only stones that are joined to the *frame* count as the wall. The frame is the picture's sides and bottom, where
/// stones cannot be captured.
fn is_truly_safe(position: &Position, room: &[usize]) -> bool {
    let in_wall = |point: usize| position.points[point] == BLACK && position.reaches_frame(point);
    let is_closed =
        room.iter().all(|&point| position.neighbours(point).all(|next| room.contains(&next) || in_wall(next)));
    is_closed && room.iter().all(|&point| position.points[point] == WHITE || position.neighbours(point).any(in_wall))
}

/// The points that can be reached from `start` without crossing a Black stone.
fn room_around(position: &Position, start: usize) -> Vec<usize> {
    let mut room = vec![start];
    let mut done = 0;
    while let Some(&point) = room.get(done) {
        for next in position.neighbours(point) {
            if position.points[next] != BLACK && !room.contains(&next) {
                room.push(next);
            }
        }
        done += 1;
    }
    room
}

const WIDTH: usize = 7;

/// A board whose ten `inner` points (`i`) lie on the top edge, among Black (`X`) and White (`O`) stones:
///
/// ```text
/// X i i i i i O
/// X i i i i i O
/// X X X X X O O
/// ```
fn enclosed(inner: &[i8]) -> Position {
    let top = [&[BLACK], &inner[..5], &[WHITE]].concat();
    let middle = [&[BLACK], &inner[5..], &[WHITE]].concat();
    let bottom = vec![BLACK, BLACK, BLACK, BLACK, BLACK, WHITE, WHITE];
    Position { width: WIDTH, points: [top, middle, bottom].concat() }
}

/// Whether a point of such a board lies in a truly safe room, which does not reach White's column on the right.
fn is_black_territory(position: &Position, point: usize) -> bool {
    let room = room_around(position, point);
    let reaches_last_column = room.iter().any(|&other| other % WIDTH == WIDTH - 1);
    position.points[point] != BLACK && !reaches_last_column && is_truly_safe(position, &room)
}

/// Whether a set of points has this point. The set has one bit for each point.
fn is_among(point_bits: u32, point: usize) -> bool {
    (point_bits >> point) & 1 == 1
}

#[test]
fn a_declared_territory_that_is_truly_safe_changes_no_value() {
    let inner_point = select(vec![EMPTY, EMPTY, EMPTY, BLACK, BLACK, WHITE]);
    let drawn = sample(vec((vec(inner_point, 10), any::<u32>(), any::<bool>()), 400));
    let site = Site::new(&[]);
    let mut compared = 0;
    for (inner, chosen_points, swaps_colours) in drawn {
        let position = enclosed(&inner);
        // A random part of Black's territory will be declared.
        let safe: Vec<usize> = (0..2 * WIDTH)
            .filter(|&point| is_among(chosen_points, point) && is_black_territory(&position, point))
            .collect();
        // A board is illegal if it has a stone that should already have been captured, for lack of a liberty.
        let is_illegal = (0..3 * WIDTH).any(|point| position.is_dead(point));
        if safe.is_empty() || is_illegal {
            continue;
        }
        let diagram = if swaps_colours { colours_swapped(&position.diagram()) } else { position.diagram() };
        let name = |point: usize| format!("{}{}", char::from(b"ABCDEFG"[point % WIDTH]), 19 - point / WIDTH);
        let names: Vec<String> = safe.into_iter().map(name).collect();
        let owner = if swaps_colours { "white" } else { "black" };
        let declaration = format!("{owner}_territory: {}", names.join(" "));
        let mut essay = String::new();
        for scoring in ["territory", "area"] {
            let board = format!("{diagram}scoring: {scoring}\nkomaster: black");
            // The first figure declares nothing. The second declares the territory, and must get the same results.
            let id = format!("by_{scoring}");
            let expect = format!("expect bounds == {id}.bounds and count == {id}.count");
            essay += &format!("```goban\n{board}\nid: {id}\n```\n\n");
            essay += &format!("```goban\n{board}\n{declaration}\n{expect}\n```\n\n");
        }
        site.write(&format!("content/{compared}.md"), essay);
        compared += 1;
    }
    assert!(compared >= 40, "only {compared} boards");
    site.yose(&["check"]).passes();
}

/// The solver shows that White gains nothing in these rooms, so any of their points may be declared.
#[test]
fn any_part_of_a_safe_room_may_be_declared() {
    let mut essay = String::new();
    // Each room has three rows. With 9 points, yose can list all of a room's positions. With 12 points there may be
    // too many, and then yose searches the room instead.
    let widths = [3, 3, 3, 3, 3, 3, 4, 4, 4, 4];
    // Each set has one bit for each point. In a room of either width, it declares some of the first nine points.
    let point_sets = sample(vec(1u32..1 << 9, 10));
    for (width, declared_points) in widths.into_iter().zip(point_sets) {
        let wall = format!("$$ {}\n", "X".repeat(width + 2));
        let mut rows = String::new();
        for row in 0..3 {
            let symbol = |column: usize| if is_among(declared_points, row * width + column) { 'C' } else { '.' };
            let inside: String = (0..width).map(symbol).collect();
            rows += &format!("$$ X{inside}X\n");
        }
        let scores =
            format!("expect [count, score(regions), score(regions, first: right)] == [{0}, {0}, {0}]", 3 * width);
        essay += &format!("```goban\n{wall}{rows}{wall}black_territory: C\n{scores}\n```\n\n");
    }
    Site::essay(&essay).yose(&["check", "--strict"]).passes();
}
