//! The setting `run_examples`, with which a `markdown` block is shown as code and is also a part of the page.

use crate::support::{Site, holds, lacks};

const FALSE_CLAIM: &str = "`= 1 + 1 is 3`";

const FIGURE: &str = "Before.
````markdown
```thermograph
{4|0}
id: switch
```
- Its mean is `= switch.mean is 2`.
  ````
After @fig-switch.
";

fn running(essay: &str) -> Site {
    Site::new(&[("yose.toml", "run_examples = true"), ("content/a.md", essay)])
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        holds(rest, &[part]);
        rest = rest.split_once(part).unwrap().1;
    }
}

#[test]
fn an_example_s_source_stands_over_what_it_gives() {
    let with_crlf = FIGURE.replace('\n', "\r\n");
    // An opening fence may be indented, have a capital letter, and have more words after `markdown`.
    let with_unusual_fence = FIGURE.replace("````markdown", "  ````Markdown a");
    for essay in [FIGURE.to_owned(), with_crlf, with_unusual_fence] {
        let page = running(&essay).built("a/index.html");
        let example = ["\"run-example\"", "id: switch", "</pre>", "<figure", "<li>Its mean is", "</ul>\n</div>"];
        assert_in_order(&page, &[&["Before."], &example[..], &["<p>After", "Figure 1"]].concat());
        // yose overwrites an example's fences with horizontal rules, `___`. Those must not show on the page.
        lacks(&page, &["<hr", "___"]);
    }
}

#[test]
fn a_false_claim_in_an_example_fails_at_its_own_place() {
    let run = running(&format!("---\ntitle: Ko\n---\n~~~markdown\nSo {FALSE_CLAIM}.\n~~~")).yose(&["check"]);
    run.fails(1, &["is 2, not 3", "content/a.md:5:7"]);
}

#[test]
fn without_the_setting_an_example_is_only_code() {
    let page = Site::essay(&format!("```markdown\n{FALSE_CLAIM}\n```\n")).built("a/index.html");
    lacks(&page, &["run-example"]);
}

#[test]
fn an_md_block_and_a_nested_block_are_only_code() {
    let essays = [
        format!("```md\n{FALSE_CLAIM}\n```\n"),
        format!("> ```markdown\n> {FALSE_CLAIM}\n> ```\n"),
        format!("````markdown\n```markdown\n{FALSE_CLAIM}\n```\n````\n"),
    ];
    for essay in essays {
        holds(&running(&essay).yose(&["check", "--strict"]).passes().out, &["0 claims"]);
    }
}

#[test]
fn a_horizontal_rule_that_the_author_wrote_stays_inside_its_example() {
    let page = running("```markdown\nOne.\n\n___\nTwo.\n```\n```markdown\n```\nThree.\n").built("a/index.html");
    assert_in_order(&page, &["<p>One.", "<hr", "<p>Two.</p>\n</div>", "\"run-example\"", "</div>\n<p>Three."]);
}

#[test]
fn an_example_cannot_swallow_the_page_after_it() {
    for essay in ["````markdown\n```text\n````\nAfter.", "```markdown\n<div>\n```\nAfter."] {
        running(essay).yose(&["check"]).fails(1, &["this example ends inside a block", "content/a.md:1:1"]);
    }
    running("```markdown\nNever closed.\n").yose(&["check"]).fails(1, &["never closed"]);
}

#[test]
fn a_paper_has_both_the_source_and_the_figure() {
    let site = running(FIGURE);
    site.yose(&["export", "content/a.md", "--out", "paper"]).passes();
    assert_in_order(&site.read("paper/a.tex"), &["Before.", "thermograph", "figures/figure-1", "After"]);
}
