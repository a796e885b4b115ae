//! Quoting another essay's values, as in `essay("other.md").x`.
//!
//! Some essays here give the quoted essay the name `last`, as an author might for the previous essay in a series.
//! So `last.hot` is the value of `hot` in that essay.
//!
//! In an essay, `^*` is how ↑ + ∗ is typed. `+-1` is how ±1 is typed, which is short for {1 | -1}.

use crate::diff::commit_all;
use crate::support::{Site, holds};

const SOURCE: &str = "```game\nhot = {6|{2|-4}}\nsmall = [3 + ^*, *5, +-1, 1/3, \"words\", none]\nfight = ko(6, 0)\n\
                      kos = [fight, hot]\ntwice(G) = G + G\n```\n\n```thermograph\nhot\nid: chart\n```\n";

fn site(claims: &str) -> Site {
    Site::new(&[("content/z/source.md", SOURCE), ("content/a.md", claims)])
}

/// The mean of {2 | -4} is -1. So the mean of {6 | {2 | -4}} is halfway between 6 and -1, at 5/2.
///
/// `ko(6, 0)` ends at 6 after one move by Left, or at 0 after two by Right. Those three moves span 6 points and are
/// worth the same, so each is worth 2. The mean is one move short of 6, which is 4.
#[test]
fn every_kind_of_value_crosses_unchanged() {
    let site = site(
        "```game\nlast = essay(\"z/source.md\")\nexpect last.hot == {6|{2|-4}}\nexpect last.chart.mean == 5/2\n\
         expect last.small == [3 + ^*, *5, +-1, 1/3, \"words\", none]\nexpect mean(last.fight) == 4\n\
         expect len(last.kos) == 2\n```\n`= essay(\"/z/source/\").chart.temperature is 7/2`",
    );
    site.write("content/0.md", "`= essay(\"a.md\").last.chart.mean is 5/2`");
    // `a.md` quotes the source directly. `0.md` cites it too, by reading its chart through `last` in `a.md`.
    holds(&site.built("z/source/index.html"), &["Cited by 2 essays"]);
}

#[test]
fn a_change_there_fails_the_pin_here_and_shows_in_the_ledger() {
    let site = site("It is `= essay(\"z/source.md\").chart.mean`.");
    site.yose(&["lock"]).passes();
    site.write("content/z/source.md", SOURCE.replace("{6|", "{8|"));
    site.yose(&["check", "--locked"]).fails(1, &["content/a.md"]);
    site.write("content/a.md", "`= essay(\"z/source.md\").chart.mean is 5/2`");
    site.yose(&["check"]).fails(1, &["content/a.md", "7/2"]);
}

#[test]
fn what_cannot_be_quoted_is_an_error_at_the_quotation() {
    for (claim, words) in [
        ("essay(\"z/sourse.md\").hot", "did you mean `z/source.md`"),
        ("essay(\"z/source.md\").chard", "did you mean `chart`"),
        ("essay(\"z/source.md\").twice", "a function cannot be quoted"),
        ("essay(\"https://example.org\").x", "is not an essay of this site"),
        ("essay(\"draft.md\").x", "is a draft"),
        ("essay(\"broken.md\").x", "could not be computed in `broken.md`"),
        ("essay(\"a.md\").x", "the cycle is a.md → a.md"),
        ("essay(3)", "a file's name in quotes"),
    ] {
        let site = site(&format!("`= {claim}`"));
        site.write("content/draft.md", "---\ndraft: true\n---\n");
        site.write("content/broken.md", "```game\nx = 1/0\n```");
        site.yose(&["check"]).fails(1, &[words]);
    }
}

#[test]
fn a_cycle_is_an_error_but_a_mention_in_an_example_is_none() {
    let quoting = |other: &str| format!("```game\nx = 1\n```\n`= essay(\"{other}.md\").x is 1`");
    let site = Site::new(&[
        ("content/a.md", &quoting("b")),
        ("content/b.md", &quoting("c")),
        ("content/c.md", &quoting("a")),
        ("content/d.md", &quoting("a")),
    ]);
    let run = site.yose(&["check"]).fails(1, &["the cycle is a.md → b.md → c.md → a.md"]);
    // Each of the three essays in the cycle gets an error. `d.md` quotes one of them from outside, and gets none.
    assert_eq!(run.reports().len(), 3);
    site.write("content/c.md", "```game\nx = 1\n```\nWrite `essay(\"a.md\").x` to quote.");
    site.yose(&["check", "--strict"]).passes();
}

#[test]
fn a_name_that_is_computed_is_followed_too() {
    let site = Site::new(&[
        ("content/a.md", "`= sum([essay(name).x for name in [\"b.md\", \"c.md\"]]) is 5`"),
        ("content/b.md", "```game\nx = 2\n```"),
        ("content/c.md", "```game\nname = \"b.md\"\nx = essay(name).x + 1\n```"),
    ]);
    site.yose(&["check", "--strict"]).passes();
}

#[test]
fn the_diff_follows_a_quotation() {
    let site = site("It is `= essay(\"z/source.md\").chart.mean`.");
    commit_all(&site);
    site.write("content/z/source.md", SOURCE.replace("{6|", "{8|"));
    let report = site.yose(&["diff", "--base", "HEAD"]).passes().out;
    holds(&report, &["a.md", "essay(\"z/source.md\").chart.mean", "5/2", "7/2"]);
}

/// Each sweep tries every board of two regions that can be made from {2|0} and {4|0}, and there are three such boards.
/// `exact` counts those on which a rule loses nothing. Both rules move where the most is at stake, which is perfect
/// play on all three. The 2 × 2 board of Domineering has the value ±1.
#[test]
fn sweeps_and_boards_cross_too() {
    let source = "```game\nmine(G) = temperature(G)\nsquare = domineering(2, 2)\nrun = sweep(mine, [{2|0}, {4|0}], 2)\n```\n\
                  ```sweep\n[{2|0}, {4|0}]\nid: contest\nrules: [hottest, mine]\nsizes: 2\n```\n\
                  ```position\nsquare\nid: drawn\n```\n";
    // Rows count from 1, so row 1 is for the rule `hottest`, and row 2 is for `mine`.
    let site = site(
        "```game\nlast = essay(\"z/source.md\")\nexpect [row.exact for row in last.contest.rows] == [3, 3]\n\
         expect last.contest.rows[1].rule == hottest\nexpect last.run.exact == 3\n\
         expect last.square == +-1\nexpect last.drawn.value == +-1\n```",
    );
    site.write("content/z/source.md", source);
    site.yose(&["check", "--strict"]).passes();
    // An author's function cannot be quoted.
    site.write("content/a.md", "`= essay(\"z/source.md\").contest.rows[2].rule`");
    site.yose(&["check"]).fails(1, &["the result `rule` cannot be quoted"]);
}
