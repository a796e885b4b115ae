//! The drawings, read back from their SVG.
//!
//! In a game, a double bar saves a pair of braces: `{5||3|1}` is `{5|{3|1}}`.

use roxmltree::{Document, Node};

use crate::support::{Site, holds, lacks, read, tree};
use crate::trees::{any_game, for_all, joined};

pub(crate) fn figure(kind: &str, lines: &str) -> String {
    Site::essay(&format!("```{kind}\n{lines}\nid: f\n```")).built("a/fig-f.svg")
}

pub(crate) fn labels(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

fn points(node: Node<'_, '_>) -> Vec<(f64, f64)> {
    let pairs =
        node.attribute("points").unwrap_or_default().split_whitespace().map(|pair| pair.split_once(',').unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

/// The room that a label takes.
#[derive(Debug)]
struct LabelBox<'a> {
    text: &'a str,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl<'a> LabelBox<'a> {
    fn of(node: Node<'a, '_>) -> Self {
        let [x, y, size, length] = ["x", "y", "font-size", "textLength"].map(|name| number(node, name));
        let left = match node.attribute("text-anchor") {
            None => x,
            Some("middle") => x - length / 2.0,
            Some("end") => x - length,
            Some(other) => panic!("unknown anchor {other}"),
        };
        Self { text: node.text().unwrap(), left, right: left + length, top: y - 0.85 * size, bottom: y + 0.3 * size }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}

/// No label overlaps another, and nothing leaves the frame.
pub(crate) fn assert_tidy(name: &str, svg: &str) {
    let document = Document::parse(svg).unwrap();
    let [width, height] = ["width", "height"].map(|side| number(document.root_element(), side));
    let is_inside = |(x, y): (f64, f64)| (0.0..=width).contains(&x) && (0.0..=height).contains(&y);
    let mut boxes: Vec<LabelBox<'_>> = Vec::new();
    for node in document.descendants() {
        assert!(points(node).into_iter().all(is_inside), "{name}: a line leaves the frame");
        if node.has_tag_name("text") {
            let label = LabelBox::of(node);
            let is_framed = is_inside((label.left, label.top)) && is_inside((label.right, label.bottom));
            assert!(is_framed, "{name}: {:?} leaves the frame", label.text);
            let overlapped = boxes.iter().find(|other| label.overlaps(other));
            assert!(overlapped.is_none(), "{name}: {:?} overlaps {overlapped:?}", label.text);
            boxes.push(label);
        }
    }
    assert!(!boxes.is_empty());
}

/// Builds the essay, and checks that it has this many drawings and that each is tidy.
fn assert_site_is_tidy(essay: &str, expected_drawings: usize) {
    let site = Site::essay(essay);
    site.built("a/index.html");
    let mut drawings = 0;
    for (name, bytes) in tree(&site.path("public/a")) {
        if name.ends_with(".svg") {
            assert_tidy(&name, &String::from_utf8(bytes).unwrap());
            drawings += 1;
        }
    }
    assert_eq!(drawings, expected_drawings);
}

#[test]
fn hard_figures_are_tidy() {
    let essay = read("tests/cases/hard-figures.md");
    assert_site_is_tidy(&essay, essay.matches("\nid: ").count());
}

#[test]
fn random_figures_are_tidy() {
    for_all(25, proptest::collection::vec(any_game(), 1..7), |games| {
        let block = |(kind, options)| format!("```{kind}\n[{}]\n{options}\n```\n", joined(&games));
        let kinds = [
            ("thermograph", ""),
            ("thermograph", "layout: overlay\nambient: 3/8"),
            ("thermograph", "below_zero: true\nscaffolds: true"),
            // These two figures predict a score. With `expect either`, they pass even if the prediction is wrong.
            ("tally", "expect either"),
            ("account", "expect either"),
        ];
        assert_site_is_tidy(&kinds.map(block).concat(), kinds.len());
    });
}

#[test]
fn walls_have_their_true_shape_with_larger_values_to_the_left() {
    let svg = figure("thermograph", "{5||3|1}");
    let document = Document::parse(&svg).unwrap();
    let wall = |ink| {
        document
            .descendants()
            .find(|node| node.has_tag_name("polyline") && node.attribute("class") == Some(ink))
            .unwrap()
    };
    let (left, right) = (wall("ink-left"), wall("ink-right"));
    assert!(!left.has_attribute("stroke-dasharray") && right.has_attribute("stroke-dasharray"));

    // At tax 0 the walls start at the stops, which are 5 for Left and 3 for Right. Those two points fix the scale.
    let (x_of_five, y_of_no_tax) = points(left)[0];
    let (x_of_three, _) = points(right)[0];
    let pixels_per_point = (x_of_three - x_of_five) / 2.0;
    assert!(pixels_per_point > 0.0);
    let value_and_tax = |(x, y): (f64, f64)| {
        let value = 5.0 - (x - x_of_five) / pixels_per_point;
        let tax = (y_of_no_tax - y) / pixels_per_point;
        [value, tax].map(|number| (number * 100.0).round() / 100.0)
    };
    let corners = |wall| points(wall).into_iter().map(value_and_tax).collect::<Vec<_>>();
    assert_eq!(corners(left), [[5.0, 0.0], [3.5, 1.5]]);
    assert_eq!(corners(right), [[3.0, 0.0], [3.0, 1.0], [3.5, 1.5]]);
}

#[test]
fn a_thermograph_labels_its_numbers_and_says_them_in_words() {
    let svg = figure("thermograph", "{5||3|1}\nambient: 1/3");
    for label in ["5", "3", "7/2", "3/2", "1", "1/3", "{5 || 3 | 1}"] {
        assert!(labels(&svg).contains(&label.to_owned()), "{label}");
    }
    holds(&svg, &["role=\"img\"", "has mean 7/2, temperature 3/2, Left stop 5, Right stop 3 and 1 bend at height 1."]);
    lacks(&svg, &["var(", "NaN"]);
}

#[test]
fn games_side_by_side_share_one_scale() {
    let svg = figure("thermograph", "{4|0}\n{1001|999}");
    let document = Document::parse(&svg).unwrap();
    let walls = document
        .descendants()
        .filter(|node| node.has_tag_name("polyline") && node.attribute("class") == Some("ink-left"));
    // Each wall is one straight line from tax 0 up to its game's temperature. The temperatures are 2 and 1, so on a
    // shared scale the first wall is twice as tall as the second.
    let heights: Vec<f64> = walls.map(points).map(|wall| wall[0].1 - wall[1].1).collect();
    assert!((heights[0] / heights[1] - 2.0).abs() < 0.01, "{heights:?}");
}

#[test]
fn a_tally_lists_the_regions_hottest_first() {
    let labels = labels(&figure("tally", "{2|0}\n7\n{4|0}\nfirst: right")).join(";");
    let rows = [
        // The row "Sum of the means".
        "means;10",
        // The columns are: region number, game, mean, temperature, who takes it, what that adds, running total.
        "3;{4 | 0};2;2;Right;−2;8",
        "1;{2 | 0};1;1;Left;+1;9",
        "2;7;7;a number;nobody;0;9",
        "Predicted;9",
        "Exact score;9",
    ];
    holds(&labels, &[&rows.join(";")]);
}

/// A region has a *follow-up* if a move in it leaves more to play for. The *gap* is the exact score less the account.
#[test]
fn an_account_flags_follow_ups_and_gives_the_gap() {
    let labels = labels(&figure("account", "{5||4|0}\n{2|0}\nexpect disagree")).join(";");
    assert_eq!(labels.matches("has a follow-up").count(), 1);
    holds(
        &labels,
        &[
            "temperature 1;has a follow-up;Region 2;{2 | 0}",
            "The account;5;",
            "The recursion;6;",
            "The gap;+1;they disagree",
        ],
    );
}

#[test]
fn a_board_says_how_it_was_scored() {
    // `coupons(n, 1)` is a board of n simple regions. A small board is summed, and a large one is searched.
    for kind in ["tally", "account"] {
        holds(&labels(&figure(kind, "coupons(3, 1)")).join(" "), &["by forming the sum"]);
        holds(&labels(&figure(kind, "coupons(9, 1)")).join(" "), &["by search"]);
    }
}

/// The *residue* of n copies of a game is their sum, less n times the game's mean. The figure has a row for each n.
#[test]
fn a_residue_that_is_too_large_to_spell_is_given_by_its_size() {
    let svg = figure("residues", "{5||4|0}\ncopies: 40");
    let labels = labels(&svg);
    // The residue of one copy is small enough to be spelt out.
    assert!(labels.contains(&"{1 | {0 | −4}}".to_owned()));
    // A label gives only the size of a large residue. The figure's description gives the depth too.
    assert!(labels.iter().all(|label| !label.contains("a game of depth")));
    holds(&labels.join(";"), &[";40;a game of size "]);
    holds(&svg, &["40: a game of depth "]);
}

#[test]
fn a_figure_has_the_books_notation_and_no_programmer_s_names() {
    let table = labels(&figure("game-table", "[3 + tiny(2)]\ncolumns: [left_stop]")).join(";");
    // `tiny(2)` is an infinitesimal, which books write as +₂. The labels are the heading "left stop", then "3", "+" and
    // "2" for the game 3+₂, and last "3" for that game's Left stop.
    assert_eq!(table, "left stop;3;+;2;3");
    let play = labels(&figure("play", "{4|0}\nrule: biggest_swing")).join(";");
    holds(&play, &["Left follows biggest swing"]);
}

/// The rule `weighted(w)` plays in the region with the largest stake, after taking off w times the largest stake among
/// that region's options. A *weight plot* shows how well the rule does for each weight w. Its graph is
/// a staircase, with one *step* for each range of weights that give the same results.
#[test]
fn a_weight_plot_writes_each_result_on_its_step_and_in_a_table() {
    // Two games make three boards of size 2, and the order of play matters only on the board that has both games.
    // There, with w > 0, the rule plays `{7|1}` first, which is best. With w = 0 it plays the other game, and loses 1.
    let svg = figure("sweep", "[{5|1||0|-10}, {7|1}]\nweights: 0..1/2\nsizes: 2");
    assert_tidy("the plot", &svg);
    let labels = labels(&svg).join(";").replace('\u{a0}', " ");
    // Each row has the weights, the number of boards on which the rule gets the exact score, and the worst loss.
    holds(&labels, &["Weight;Exact;Worst loss;w = 0;2;1;0 < w ≤ 1/2;3;0"]);
}

#[test]
fn a_table_on_a_page_has_its_cells_whole() {
    let words = "word ".repeat(30) + "end";
    let site = Site::essay(&format!("```game-table\n[\"{words}\"]\ncolumns: []\nid: f\n```"));
    holds(&site.built("a/index.html"), &[&format!(">{words}</td>"), "../yose-figures.css"]);
    holds(&site.read("public/a/fig-f.svg"), &["word … word"]);
}
