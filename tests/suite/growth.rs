//! What keeps a vast essay, or a vast number of faults, within bounds. The benchmark measures the times.

use serde_json::Value;

use crate::support::{Site, holds, lacks};

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn json_diagnostics(site: &Site) -> Vec<Value> {
    let document: Value = serde_json::from_str(&site.yose(&["check", "--format", "json"]).out).unwrap();
    document["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn a_terminal_shows_a_hundred_diagnostics_and_programs_get_them_all() {
    let site = Site::essay(&repeated(130, |number| format!("`= {number} is -1`\n")));
    let run = site.yose(&["check"]).fails(1, &["a.md:100:", "30 more diagnostics not shown", "failed: 130 errors"]);
    assert_eq!(run.reports().len(), 100);
    assert_eq!(json_diagnostics(&site).len(), 130);
    assert_eq!(site.yose(&["check", "--format", "github"]).out.matches("::error ").count(), 130);
}

#[test]
fn no_warning_hides_an_error() {
    // Each false formula is a warning, and the false claim on line 121 is an error.
    // A terminal shows 100 diagnostics, which must be that error and the first 99 warnings.
    let site = Site::essay(&("$1 + 1 = 3$\n".repeat(120) + "`= 1 is 2`"));
    let run = site.yose(&["check"]).fails(1, &["a.md:99:", "a.md:121:4", "21 more diagnostics not shown"]);
    lacks(&run.err, &["a.md:100:"]);
}

#[test]
fn a_fault_far_along_a_line_has_its_true_column() {
    let site = Site::essay(&format!("Above.\n{}`= 1 is 2`{}", "é ".repeat(3_000), " b".repeat(3_000)));
    let run = site.yose(&["check"]).fails(1, &["a.md:2:6004", "`= 1 is 2`", "^^^^^^ written 2"]);
    assert!(run.err.len() < 1_000, "{}", run.err);
}

#[test]
fn each_of_many_slips_gets_its_own_suggestion() {
    let count = 250;
    let essay = repeated(count, |n| {
        format!(
            "## Part {n} {{#sec-part{n}}}\n\n```game\nvalue{n} = 0\n```\n\n\
             `= valeu{n}` [a](#sec-prat{n}) @sec-prat{n} [^ntoe{n}] [@wrok{n}] [b](ntoes{n}.txt)\n\n[^note{n}]: c\n\n"
        )
    });
    let site = Site::essay(&essay);
    site.write("content/works.bib", repeated(count, |n| format!("@book{{work{n}, title = {{T}}}}\n")));
    for n in 0..count {
        site.write(&format!("content/notes{n}.txt"), "");
    }
    let diagnostics = json_diagnostics(&site);
    for n in [0, 7, 123, count - 1] {
        // Each part of the essay takes ten lines, and has its slips on the seventh.
        let line = 10 * n + 7;
        let on_line = diagnostics.iter().filter(|found| found["line"] == line);
        let helps: Vec<&str> = on_line.map(|found| found["help"].as_str().unwrap()).collect();
        let meant = [
            format!("value{n}"),
            format!("sec-part{n}"),
            format!("sec-part{n}"),
            format!("note{n}"),
            format!("work{n}"),
            format!("notes{n}.txt"),
        ];
        assert_eq!(helps, meant.map(|name| format!("did you mean `{name}`?")));
    }
}

/// A *card* pops up with a game's details when the game is clicked. A page has at most 2,000 cards.
#[test]
fn games_past_the_last_card_are_still_shown_and_checked() {
    let games = repeated(2_010, |number| format!("`= {{{}|0}}`\n", number + 1));
    let site = Site::essay(&format!("{games}`= {{1|0}}`"));
    let html = site.built("a/index.html");
    assert_eq!(html.matches("<div class=\"card\"").count(), 2_000);
    // The essay starts and ends with `{1|0}`, and both mentions open the first card.
    assert_eq!(html.matches("popovertarget=\"game:1\"").count(), 2);
    holds(&html, &["<mn>2010</mn>"]);

    site.write("content/a.md", format!("{games}`= mean({{5000|0}}) is 1`"));
    site.yose(&["check"]).fails(1, &["is 2500, not 1"]);
}

#[test]
fn pages_share_the_macro_file_and_keep_their_own_definitions() {
    let site = Site::new(&[
        ("content/macros.tex", "\\newcommand{\\worth}{2}"),
        ("content/a.md", "$1 + 1 = \\worth$ $\\def\\worth{3}$ $1 + 2 = \\worth$ $\\def\\worth{4}$ $2 + 2 = \\worth$"),
        ("content/b.md", "$1 + 1 = \\worth$"),
    ]);
    holds(&site.yose(&["check", "--strict"]).passes().out, &["4 claims checked"]);
}
