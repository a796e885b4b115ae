//! Runs `tests/essays/*.txt`. Each case starts with `=== its name` and is one essay, with marks:
//!
//! - `⟵ error: words` or `⟵ warning: words` after a line: a diagnostic there, which says the words.
//!   Any diagnostic without a mark fails the case.
//! - `⟹ html` or `⟹ not html` on a line of its own: what the article holds, or does not.

use crate::support::{Site, repository, tree};

fn problems(case: &str) -> Vec<String> {
    let (mut essay, mut marks, mut fragments) = (String::new(), Vec::new(), Vec::new());
    for line in case.lines() {
        match line.strip_prefix("⟹ ") {
            Some(fragment) => fragments.push(fragment),
            None => {
                let mut parts = line.split(" ⟵ ");
                essay += &format!("{}\n", parts.next().unwrap());
                marks.extend(parts.map(|mark| (essay.lines().count(), mark.split_once(": ").unwrap())));
            }
        }
    }
    let site = Site::essay(&essay);
    let run = site.yose(&["build"]);
    let mut problems = Vec::new();
    if run.status != i32::from(marks.iter().any(|(_, (severity, _))| *severity == "error")) {
        problems.push(format!("status {}\n{}", run.status, run.err));
    }
    let mut reports = run.reports();
    for (line, (severity, words)) in marks {
        match reports.iter().position(|report| {
            report.line == line && report.words.starts_with(severity) && report.words.contains(words)
        }) {
            Some(index) => _ = reports.remove(index),
            None => problems.push(format!("no {severity} at line {line} that says {words:?}")),
        }
    }
    problems.extend(reports.iter().map(|report| format!("unexpected:\n{}", report.words)));
    let html = std::fs::read_to_string(site.path("public/a/index.html")).unwrap_or_default();
    let article = html.split("<article>").nth(1).and_then(|rest| rest.split("</article>").next()).unwrap_or_default();
    for fragment in fragments {
        let is_met =
            fragment.strip_prefix("not ").map_or(article.contains(fragment), |absent| !article.contains(absent));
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
