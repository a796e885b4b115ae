//! Positions from SGF files, as servers and editors save them.
//!
//! In SGF a point is its column and then its row, as letters from the top left. `ab:cb` is a rectangle of points.
//! `SZ` gives the board's size, `AB` and `AW` set out black and white stones, and `;B` and `;W` are moves.
//! `KM` gives the *komi*, which is a number added to White's score.

use crate::diff::commit_all;
use crate::figures::{assert_tidy, labels};
use crate::serve::Preview;
use crate::support::{Site, holds, lacks};

/// A game of six moves, in which `B[ad]` captures two stones. The moves `[]` and `[tt]` are passes.
/// The diagram shows the final position.
///
/// ```text
/// . X . O . O
/// X X X O O O
/// . . X O O .
/// X X X X O .
/// . . . X O .
/// ```
const GAME: &str = "(;GM[1]FF[4]SZ[6:5]KM[0.5]\n\
    AB[ba][ab:cb][cc][bd:dd][de]AW[da:dc][fa:fb][eb:ee]\n\
    ;W[ac];B[];W[bc];B[ad];W[];B[tt])";

fn site_with(record: impl AsRef<[u8]>, lines: &str) -> Site {
    let site = Site::essay(&format!("```goban\nsgf: game.sgf\nid: f\n{lines}\n```"));
    site.write("content/game.sgf", record);
    site
}

fn drawn(record: impl AsRef<[u8]>, lines: &str) -> String {
    site_with(record, &format!("solve: false\n{lines}")).built("a/fig-f.svg")
}

/// The position, as the figure describes it.
fn rows(record: impl AsRef<[u8]>, lines: &str) -> String {
    let svg = drawn(record, lines);
    let (_, rest) = svg.split_once("the rows are: -- / ").unwrap();
    rest.split_once(" / --").unwrap().0.replace('|', "")
}

#[test]
fn a_game_is_played_out_to_any_move() {
    assert_eq!(rows(GAME, "move: 0"), ".X.O.O / XXXOOO / ..XOO. / .XXXO. / ...XO.");
    assert_eq!(rows(GAME, "move: 3"), ".X.O.O / XXXOOO / OOXOO. / .XXXO. / ...XO.");
    assert_eq!(rows(GAME, ""), ".X.O.O / XXXOOO / ..XOO. / XXXXO. / ...XO.");
    site_with(GAME, "move: 7").yose(&["check"]).fails(1, &["only 6 moves", "content/a.md:4"]);
}

#[test]
fn komi_and_prisoners_follow_the_regions_as_a_number() {
    // A player scores 1 for each empty point that they surround, and 1 for each *prisoner*, which is a captured stone.
    // Black surrounds 6 points and has 2 prisoners. White surrounds 4 points and has the komi.
    // The last entry of `regions` is the prisoners less the komi. The `*` is the gap in the top row between the
    // colours, which either player may fill for no gain.
    let whole = "expect count == 6 + 2 - 4 - 1/2 and regions[len(regions)] == 3/2 and value == 7/2 + *";
    assert_tidy("game", &site_with(GAME, whole).built("a/fig-f.svg"));
    // Options override the record. Here Black has no prisoners and White has 4. So the count is the 6 points that Black
    // surrounds, less the 4 that White does, plus 3 for the negative komi, less White's 4 prisoners.
    site_with(GAME, "komi: -3\nprisoners: 0, 4\nexpect count == 6 - 4 + 3 - 4").built("a/fig-f.svg");
    // Scoring by area counts the stones on the board in place of prisoners. Black has 10 stones, and White has 9.
    // `count` leaves these stones out, so the claim adds `living_stones`, which is Black's stones less White's.
    site_with(GAME, "scoring: area\nexpect count + living_stones == (10 + 6) - (9 + 4) - 1/2").built("a/fig-f.svg");
    // This view is the top right corner, where White surrounds 1 point.
    let part = site_with(GAME, "view: D4:F5\nexpect regions == [-1]").built("a/fig-f.svg");
    holds(&part, &["komi and prisoners are left out"]);
}

#[test]
fn a_record_is_read_as_programs_write_it() {
    for record in [
        "(;SZ[3]AB[aa]AW[cc];B[ba];W[bc])",
        // A byte order mark, Windows line ends, an empty komi, and escapes in a comment.
        "\u{feff}(;GM[1]FF[4]CA[UTF-8]AP[Editor:1]ST[2]\r\nSZ[3]HA[0]KM[]\r\nAB[aa]\r\nAW[cc]\r\n;B[ba]BL[12.5]\r\n;W[bc]C[a [5k\\]: gg \\\\])\r\n",
        // Variations, of which the first is followed.
        "(;SZ[3]AB[aa]AW[cc]\n(;B[ba]\n(;W[bc]\n)(;W[ab];B[bb]))(;B[bb]))",
        // A record inside an email, with long names for its properties.
        "From: a club\nSubject: game (round 2)\n\n(\n;\nGaMe[1]SiZe[3]\nAddBlack[aa] AddWhite[cc]\n;\nBlack[ba]\n;\nWhite[bc])\n-- \nsent by mail",
        // The literal text `\r\n` stands for each line end. A komi of 375 is too large to believe, but only a figure
        // that is solved needs the komi.
        "(;SZ[3]\\r\\nKM[375]AB[aa]AW[cc]\\r\\n;B[ba]\\r\\n;W[bc])",
        // `HA[2]` gives Black two stones as a head start, and here they are played as moves.
        "(;SZ[3]HA[2];B[aa];B[ba];W[cc];B[tt];W[bc];B[];W[])",
        // Stray spaces, a stone that `AE` removes, unknown properties, and zero bytes at the end.
        "(;SZ [ 3 ] AB [aa] [bb] []AW[cc];AE[bb];B[ba]CR[ba];W[bc]KGSDE[aa]MULTIGOGM[1])\0\0",
        // The stones of the head start are set out in a step of their own, after the second `;`.
        "(;SZ[3]HA[2];AB[aa:ba];W[cc];W[bc])",
    ] {
        assert_eq!(rows(record, ""), "XX. / ... / .OO", "{record}");
    }
    let two_games = "(;SZ[2];B[aa])\n(;SZ[2];W[bb])";
    assert_eq!(rows(two_games, "game: 2"), ".. / .O");
    site_with(two_games, "").yose(&["check"]).fails(1, &["holds 2 games", "game: 1"]);
}

#[test]
fn a_large_board_has_a_point_where_a_small_one_passes() {
    // In SGF, `tt` means a pass on a board of up to 19 lines. On a larger board it is the 20th point of the 20th row.
    // A view names points as Go players do: the column letters skip I, and the rows count from the bottom.
    // So `tt` is U6 and `yy` is Z1, which are opposite corners of this view.
    let svg = drawn("(;SZ[25];B[tt];W[yy])", "view: U1:Z6");
    // `|` and `--` are the board's right and bottom edges, and `,` is one of the guide dots printed on a board.
    holds(&svg, &["X.....| / ......| / ..,...| / ......| / ......| / .....O| / --"]);
    assert_tidy("whole", &drawn("(;SZ[25];B[tt])", ""));
}

#[test]
fn marks_and_labels_are_those_of_the_move() {
    // In SGF, TR, CR, SQ and MA put a triangle, a circle, a square and a cross on a point. LB is a label, AR an arrow.
    // In the rows, `Y` is a black stone with a triangle, `Z` a black stone with a cross, and `W` a white stone with a
    // circle. `C` and `S` are a circle and a square on empty points.
    let record = "(;SZ[3];B[aa]TR[aa];W[ba]CR[ba][ca]SQ[ab]MA[aa]LB[bb:a][cb:12][ac:<&>]AR[ac:cc];B[cc])";
    assert_eq!(rows(record, "move: 1"), "Y.. / ... / ...");
    assert_eq!(rows(record, "move: 2"), "ZWC / Sa. / ...");
    assert_eq!(rows(record, ""), "XO. / ... / ..X");
    holds(
        &drawn(record, "move: 2"),
        &["C2 is labelled 12", "A1 is labelled &lt;&amp;&gt;", "An arrow runs from A1 to C1"],
    );
}

#[test]
fn the_declared_encoding_is_used() {
    // Each case is a declaration, the bytes of a letter, and that letter.
    let cases: [(&str, &[u8], &str); 7] = [
        // The next three letters end in a byte that is special in SGF: 0x5c is `\`, and 0x5d is `]`.
        ("CA[Shift_JIS]", b"\x95\x5c", "表"),
        ("CA[Big5]", b"\xa5\x5c", "功"),
        ("CA[gb2312]", b"\x81\x5d", "乚"),
        ("CA[cp949]", b"\xc8\xe6", "흑"),
        ("CA[ISO-8859-1]", b"\xe9", "é"),
        ("", b"\xe9", "é"),
        // An editor has saved this file as UTF-8, and left the old declaration in it.
        ("CA[gb2312]", "黑".as_bytes(), "黑"),
    ];
    for (declaration, bytes, letter) in cases {
        // The letter is used twice: as Black's name (`PB`), which the search for `CA` must get past, and as a label.
        let record = [b"(;PB[", bytes, b"]", declaration.as_bytes(), b"SZ[2];B[aa]LB[bb:", bytes, b"])"].concat();
        assert!(labels(&drawn(&record, "")).contains(&letter.to_owned()), "{declaration}");
    }
    let wide: Vec<u8> = "\u{feff}(;CA[UTF-16]SZ[2];B[aa])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(wide, ""), "X. / ..");
}

#[test]
fn a_fault_is_reported_at_its_place_in_the_file() {
    let ko = "(;SZ[4]AB[ba][ab][bc]AW[ca][bb][db][cc]\n;B[cb]\n";
    let cases = [
        ("(;SZ[3]\n;B[aa];W[aa])".to_owned(), (2, 8), "move 2, White at A3, is illegal: the point is occupied"),
        ("(;SZ[3]AB[ba][ab]\n;W[aa])".to_owned(), (2, 2), "it is suicide"),
        (format!("{ko};W[bb])"), (3, 2), "it retakes a ko at once"),
        ("(;SZ[3]\n;B[ad])".to_owned(), (2, 2), "off the board"),
        ("(;SZ[3]\n;B[a1])".to_owned(), (2, 2), "cannot be read"),
        ("(;SZ[3]\n;B[aa]W[bb])".to_owned(), (2, 7), "this is a second"),
        ("(;SZ[3]\n;B aa];W[bb])".to_owned(), (2, 2), "no value in brackets"),
        ("(;SZ[3]\n;B[aa]C[good;W[bb])".to_owned(), (2, 8), "never closed"),
        ("(;SZ[3]\n;B[aa];W[b".to_owned(), (2, 9), "never closed"),
        ("(;SZ[3]\n;B[aa]\n".to_owned(), (2, 6), "ends in the middle"),
        ("(;SZ[3]\n;B[aa]);W[bb])".to_owned(), (2, 7), "its record goes on"),
        ("(;SZ[3]\nAW[aa]AB[ba][ab])".to_owned(), (2, 1), "no liberty"),
        ("(;\nSZ[26])".to_owned(), (2, 1), "from 1 to 25"),
        ("(;\nGM[3])".to_owned(), (2, 1), "not a game of Go"),
        ("(;\nCA[runes])".to_owned(), (2, 4), "unknown encoding"),
        ("(;\nHA[2];W[aa])".to_owned(), (2, 1), "places none"),
        ("(;SZ[2]\nKM[375])".to_owned(), (2, 1), "not in points"),
        ("<html>".to_owned(), (1, 1), "holds no game"),
        (format!("(\n{})", ";".repeat(100_000)), (2, 5001), "5000 nodes"),
    ];
    for (record, place, words) in cases {
        let reports =
            site_with(&record, "").yose(&["check"]).fails(1, &[words, "content/a.md reads this file"]).reports();
        assert_eq!((&*reports[0].path, (reports[0].line, reports[0].column)), ("content/game.sgf", place), "{words}");
    }
    // The ko may be retaken once each player has moved elsewhere.
    assert_eq!(rows(format!("{ko};W[dd];B[ad];W[bb])"), ""), ".XO. / XO.O / .XO. / X..O");
    // An illegal move is no fault if the figure stops before it.
    assert_eq!(rows(format!("{ko};W[bb])"), "move: 1"), ".XO. / X.XO / .XO. / ....");
}

#[test]
fn the_file_lies_inside_the_site() {
    let block = |path: &str| format!("```goban\nsgf: {path}\nsolve: false\n```\n");
    let site = Site::new(&[("site/content/games/a b.sgf", GAME), ("site/static/b.sgf", GAME), ("outside.sgf", GAME)]);
    let good = ["../games/a b.sgf", "\"/games/a b.sgf\"", "/b.sgf", "..\\..\\static\\b.sgf"];
    site.write("site/content/part/a.md", good.map(block).concat());
    site.yose(&["check", "site", "--strict"]).passes();
    let outside = site.path("outside.sgf").display().to_string();
    for (path, words) in
        [("../../../outside.sgf", "lies outside"), (&outside, "no file"), ("A b.sgf", "`../games/a b.sgf`?")]
    {
        site.write("site/content/part/a.md", block(path));
        site.yose(&["check", "site"]).fails(1, &[words, "part/a.md:2"]);
    }
}

#[test]
fn the_ledger_and_the_diff_follow_the_file() {
    let site = site_with(GAME, "");
    site.yose(&["lock"]).passes();
    commit_all(&site);
    site.write("content/game.sgf", GAME.replace("FF[4]", "FF[4]C[A comment changes nothing.]"));
    site.yose(&["check", "--locked"]).passes();
    site.write("content/game.sgf", GAME.replace(";W[];B[tt]", ";W[ca]").replace("0.5", "6.5"));
    assert_eq!(site.yose(&["check", "--locked"]).status, 1);
    holds(&site.yose(&["diff", "--base", "HEAD"]).passes().out, &["komi", "13/2", "-5/2"]);
}

#[test]
fn the_preview_follows_the_file() {
    let site = site_with(GAME, "");
    site.write("content/b.md", "Another page.");
    let preview = Preview::start(&site);
    holds(&preview.get("/a/fig-f.svg"), &["|.X.O.O|"]);
    holds(&preview.save(&site, "content/game.sgf", &GAME.replace("B[tt]", "B[ca]")), &["1 page computed"]);
    holds(&preview.get("/a/fig-f.svg"), &["|.XXO.O|"]);
    preview.save(&site, "content/game.sgf", &GAME.replace("B[tt]", "B[ba]"));
    holds(&preview.get("/a/"), &["occupied"]);
    preview.save(&site, "content/b.md", "Still served.");
    holds(&preview.get("/b/"), &["Still served."]);
    preview.save(&site, "content/game.sgf", GAME);
    lacks(&preview.get("/a/"), &["occupied"]);
}
