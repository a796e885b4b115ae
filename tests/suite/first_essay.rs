//! An essay that uses every way to make a claim. It builds as it stands, and fails once a claim is made false.

use crate::support::{Site, attributes, holds, lacks, read};

fn essay() -> String {
    read("tests/cases/first-essay.md")
}

/// The HTML with every `<figure>` element cut out.
fn without_figures(html: &str) -> String {
    let mut outside = String::new();
    for part in html.split("<figure") {
        match part.rsplit_once("</figure>") {
            Some((_figure, after_figure)) => outside += after_figure,
            None => outside += part,
        }
    }
    outside
}

#[test]
fn it_builds() {
    let html = Site::essay(&essay()).built("a/index.html");
    holds(&html, &["<h1>Two numbers for one board</h1>", "href=\"#fig-bend\">Figure 2</a>", "<mn>3</mn><mfrac>"]);
    lacks(&html, &["<code>", "@fig", "$"]);
    assert_eq!(html.matches("<figure").count(), 3);
    // The table in the prose has two rows of three cells. The bars in its games must not split a cell.
    assert_eq!(without_figures(&html).matches("<td").count(), 6);
    let mut ids = attributes(&html, "id");
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
}

#[test]
fn changing_any_pinned_number_fails_at_its_line() {
    let essay = essay();
    let mut tried = 0;
    for (at, marker) in essay.match_indices(" is ").chain(essay.match_indices(" == ")) {
        let start = at + marker.len();
        let pin = essay[start..].split(['`', '\n']).next().unwrap();
        if !pin.starts_with(|c: char| c.is_ascii_digit() || c == '[') {
            continue;
        }
        for (offset, digit) in pin.char_indices().filter(|(_, c)| c.is_ascii_digit()) {
            let mut changed = essay.clone();
            changed.replace_range(start + offset..=start + offset, if digit == '8' { "4" } else { "8" });
            let site = Site::essay(&changed);
            // Changing a later digit of a fraction may give an invalid number, as when `3 1/2` becomes `3 8/2`.
            // The error for an invalid number does not say "written" or "computed".
            let may_be_invalid = pin.contains('/') && offset > 0;
            let words: &[&str] = if may_be_invalid { &[] } else { &["written", "computed"] };
            let reports = site.yose(&["build"]).fails(1, words).reports();
            let places: Vec<_> = reports.iter().map(|report| (&*report.path, report.line)).collect();
            assert_eq!(places, [("content/a.md", essay[..at].lines().count())], "{pin}");
            assert!(!site.path("public").exists());
            tried += 1;
        }
    }
    assert_eq!(tried, 17);
}

/// The essay's `account` block estimates a score of 9, but the exact score is 10. Such a difference is an error unless
/// the block has the line `expect disagree`.
#[test]
fn dropping_expect_disagree_fails_at_the_block() {
    let run = Site::essay(&essay().replace("expect disagree\n", "")).yose(&["check"]);
    let reports = run
        .fails(1, &["predicted 9, actual 10 (Left first)", "{5|{3|1}} has a follow-up", "add `expect disagree`"])
        .reports();
    let line = 1 + essay().lines().position(|line| line == "```account").unwrap();
    assert_eq!(reports.iter().map(|report| (report.line, report.column)).collect::<Vec<_>>(), [(line, 1)]);
}

#[test]
fn all_failures_come_in_one_run_in_page_order() {
    let changed = essay().replace("mean(A) is 2", "mean(A) is 3").replace("== 7", "== 6").replace("^ <> *", "^ > *");
    let reports = Site::essay(&changed).yose(&["check"]).fails(1, &["3 errors"]).reports();
    assert_eq!(
        reports.iter().map(|report| (report.line, report.column)).collect::<Vec<_>>(),
        [(13, 26), (25, 8), (49, 53)]
    );
}

#[test]
fn a_false_formula_warns_and_fails_under_strict() {
    let site = Site::essay(&essay().replace("2 + 2 + 1 = 5", "2 + 2 + 1 = 6"));
    holds(&site.yose(&["check"]).passes().err, &["warning", "written 6, computed 5", "content/a.md:14:"]);
    site.yose(&["check", "--strict"]).fails(1, &["--strict"]);
}
