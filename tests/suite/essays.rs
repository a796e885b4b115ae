//! Runs `tests/essays/*.txt`. Each case starts with `=== its name` and is one essay, with marks:
//!
//! - `⟵ error: words` or `⟵ warning: words` after a line: a diagnostic there, which says the words.
//!   Any diagnostic without a mark fails the case.
//! - `⟹ html` or `⟹ not html` on a line of its own: what the article holds, or does not.

use crate::support::{Site, repository, tree};

/// A diagnostic that a case expects.
struct Mark<'c> {
    line: usize,
    severity: &'c str,
    words: &'c str,
}

struct Case<'c> {
    /// The text without its marks.
    essay: String,
    marks: Vec<Mark<'c>>,
    /// What follows each `⟹`.
    fragments: Vec<&'c str>,
}

impl<'c> Case<'c> {
    fn read(text: &'c str) -> Self {
        let mut case = Self { essay: String::new(), marks: Vec::new(), fragments: Vec::new() };
        for line in text.lines() {
            if let Some(fragment) = line.strip_prefix("⟹ ") {
                case.fragments.push(fragment);
                continue;
            }
            let parts: Vec<&str> = line.split(" ⟵ ").collect();
            let (essay_line, written_marks) = parts.split_first().unwrap();
            case.essay += &format!("{essay_line}\n");
            for mark in written_marks {
                let (severity, words) = mark.split_once(": ").unwrap();
                case.marks.push(Mark { line: case.essay.lines().count(), severity, words });
            }
        }
        case
    }
}

/// Builds a case's essay, and lists the ways in which the result differs from what the case expects.
fn problems(case: &str) -> Vec<String> {
    let Case { essay, marks, fragments } = Case::read(case);
    let site = Site::essay(&essay);
    let run = site.yose(&["build"]);
    let mut problems = Vec::new();
    let expects_error = marks.iter().any(|mark| mark.severity == "error");
    let expected_status = if expects_error { 1 } else { 0 };
    if run.status != expected_status {
        problems.push(format!("status {}\n{}", run.status, run.err));
    }
    let mut reports = run.reports();
    for Mark { line, severity, words } in marks {
        let matching_report = reports.iter().position(|report| {
            report.line == line && report.words.starts_with(severity) && report.words.contains(words)
        });
        match matching_report {
            Some(index) => _ = reports.remove(index),
            None => problems.push(format!("no {severity} at line {line} that says {words:?}")),
        }
    }
    problems.extend(reports.iter().map(|report| format!("unexpected:\n{}", report.words)));
    let html = std::fs::read_to_string(site.path("public/a/index.html")).unwrap_or_default();
    let article = html.split("<article>").nth(1).and_then(|rest| rest.split("</article>").next()).unwrap_or_default();
    for fragment in fragments {
        let is_met = match fragment.strip_prefix("not ") {
            Some(absent) => !article.contains(absent),
            None => article.contains(fragment),
        };
        if !is_met || article.is_empty() {
            problems.push(format!("wanted {fragment:?} in:\n{}", article.split("<svg").next().unwrap()));
        }
    }
    problems
}

#[test]
fn every_case_gives_what_its_marks_say() {
    let (mut failures, mut cases) = (Vec::new(), 0);
    for (file, bytes) in tree(&repository().join("tests/essays")) {
        for case in format!("\n{}", String::from_utf8(bytes).unwrap()).split("\n=== ").skip(1) {
            let (name, text) = case.split_once('\n').unwrap();
            failures.extend(problems(text).into_iter().map(|problem| format!("{file}, {name}: {problem}")));
            cases += 1;
        }
    }
    assert!(cases > 0 && failures.is_empty(), "{}", failures.join("\n\n"));
}
