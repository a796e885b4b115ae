//! Input that is too large, too deep or too slow gets a diagnostic: never a hang, a panic or a guess.

use proptest::collection::vec;
use proptest::sample::select;

use crate::support::{Site, eval, holds};
use crate::trees::for_all;

const HEAVY: &str =
    "Intro.\n\n```account\n[{n*n||n|-n*n*n} for n in 2..14]\nexpect either\n```\n\n`= 1 is 1` `= 2 is 2`";

#[test]
fn the_budget_names_the_block_and_how_to_raise_it() {
    let site = Site::new(&[("content/a.md", HEAVY), ("yose.toml", "budget = 20000")]);
    let words = [
        "this `account` block went past the work budget of 20000",
        "a.md:3:1",
        "budget = ",
        "2 later checks could not run",
    ];
    assert_eq!(site.yose(&["build"]).fails(1, &words).reports().len(), 1);
    site.yose(&["build", "--budget", "1000000000"]).passes();
}

#[test]
fn each_page_has_a_budget_of_its_own() {
    let site = Site::new(&[("content/a.md", HEAVY), ("content/b.md", "`= 1 is 2`")]);
    site.yose(&["check", "--budget", "20000"]).fails(1, &["work budget", "written 2, computed 1"]);
}

#[test]
fn endless_and_vast_expressions_are_refused() {
    let site = Site::new(&[]);
    for (expression, words) in [
        ("count(a < b for a in 1..99999 for b in 1..99999 if false)", "work budget"),
        ("1..pow(10, 30)", "at most"),
        ("pow(10, pow(10, 12))", "binary digits"),
        ("*2000 + {1|0}", "work budget"),
        ("*99999999999 + {1|0}", "nimber that is too large"),
        (&"(".repeat(50_000), "nest"),
        (&format!("{}0{}", "{1|".repeat(5_000), "}".repeat(5_000)), "nest"),
    ] {
        site.yose(&["eval", "--budget", "20000000", expression]).fails(1, &[words]);
    }
}

#[test]
fn the_deepest_game_allowed_is_solved_and_reads_back() {
    // The game is {999|{998|…{2|{1|-1}}…}}.
    let deep = (1..=999).fold("-1".to_owned(), |inner, level| format!("{{{level}|{inner}}}"));
    // It prints as it was written, except that its innermost game has the short name `+-1`.
    assert_eq!(eval(&deep), deep.replace("{1|-1}", "+-1"));
    // The sum is {999|{998|…}} + {1|-1}. Left moves to 1 in the second game. In the first, Right then moves to {998|…},
    // and Left moves on to 998. So play stops at 1 + 998.
    assert_eq!(eval(&format!("left_stop({deep} + {{1|-1}})")), "999");
}

#[test]
fn deep_markup_does_not_exhaust_the_stack() {
    let tex = format!("${}1{}$", "{".repeat(4_900), "}".repeat(4_900));
    let roots = format!("${}1$", "\\sqrt".repeat(1_900));
    let quotes = format!("{} `= 1 is 2`", ">".repeat(20_000));
    holds(&Site::essay(&[tex, roots, quotes].join("\n\n")).yose(&["check"]).fails(1, &[]).err, &["written 2"]);
}

#[test]
fn no_jumble_of_markup_panics() {
    let pieces = vec![
        "`",
        "`= ",
        "``",
        "$",
        "$$",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "\\",
        "\n",
        "\n\n",
        "\n> ",
        "\n- ",
        "\n    ",
        "\n# ",
        "\t",
        " ",
        "\n```",
        "\n~~~",
        "tally\n",
        "game\n",
        "thermograph\n",
        "caption: ",
        "id: a\n",
        "expect ",
        "|",
        "\n|---|\n",
        "{",
        "}",
        "{#a}",
        "\\{",
        "\\}",
        "[",
        "]",
        "](",
        ")",
        "[^a]",
        "[^a]: ",
        "[a]: ",
        "![",
        "<a href=",
        "<div>",
        "<!--",
        ">",
        "\"",
        "@fig-a",
        "1",
        "*",
        "é",
        "↑",
        // yose puts these two characters around its own placeholders, so the next three pieces imitate a placeholder.
        "\u{fdd0}",
        "\u{fdd1}",
        "&#xfdd0;0&#xfdd1;",
        "\n---\n",
        "title: ",
        "=",
        "{4|0}",
        "\\frac",
        "^",
        "_",
    ];
    for_all(3, vec(vec(select(pieces), 0..40), 500), |essays| {
        let site = Site::new(&[]);
        essays.iter().enumerate().for_each(|(index, essay)| site.write(&format!("content/{index}.md"), essay.concat()));
        let run = site.yose(&["check"]);
        // Among 500 jumbles some are sure to have errors, which give status 1. A panic would give another status.
        assert_eq!(run.status, 1, "{}", run.err.split("panicked").last().unwrap());
    });
}

#[test]
fn no_jumble_of_symbols_panics() {
    let pieces = vec![
        "{",
        "}",
        "|",
        "||",
        ",",
        "(",
        ")",
        "[",
        "]",
        "+",
        "-",
        "+-",
        "*",
        "^",
        "v",
        "/",
        "..",
        ".",
        "0",
        "1",
        "1/2",
        "½",
        " ",
        "tiny",
        "mean",
        "sum",
        " for x in ",
        "x",
        " if ",
        " is ",
        " as ",
        "\"",
        "==",
        "<",
        "<|",
        "\\frac",
        "\\{",
        "\\",
        "↑",
        "±",
        "é",
        ":",
        "#",
    ];
    for_all(3_000, vec(select(pieces), 1..10), |pieces| {
        if let Ok(printed) = yose::eval(&pieces.concat()) {
            assert_eq!(eval(&printed), printed);
        }
    });
}
