//! No check is skipped in silence, wherever it stands. No page that is marked as a draft is published by mistake.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Site, holds, lacks, read};

const PAGES: usize = 600;

/// Every false claim contains the number 4242, so that a diagnostic which quotes the claim can be recognised.
const SPANS: [&str; 4] = ["`= 1 + 1 is 4242`", "`` = 1 + 1 is 4242 ``", "`= 1 > 4242`", "`=\tmean({4|0}) is 4242`"];
const BLOCKS: [&str; 9] = [
    "```game\nexpect 1 == 4242\n```",
    "~~~Game\nexpect 1 == 4242\n~~~",
    "````thermograph\n{4|0}\nexpect mean == 4242\n````",
    "```thermograph\n{4|0}\ncaption: `= 1 is 4242`\n```",
    "```goban\n$$ X X X\n$$ X . O\n$$ X X X\nexpect count == 4242\n```",
    "```tree\n{4|0}\nexpect mean == 4242\n```",
    "```\nexpect 1 == 4242\n```",
    "```game expect 1 == 4242```",
    "expect 1 == 4242",
];

/// Markup within a line. In these templates, and in those below, `@` stands for the text that the template encloses.
const IN_A_LINE: [&str; 20] = [
    "So @.",
    "*@*",
    "**so**@",
    "~~@~~",
    "[@](#top)",
    "[link](#top \"@\")",
    "![@](#top)",
    "<b>@</b>",
    "<abbr title='@'>tag</abbr>",
    "<code>@</code>",
    "<!-- @ -->",
    "<pre>x</pre> @",
    "<script>let x;</script>@",
    "It`s @",
    "It`s *@* it`s",
    "``One'' @ ``two''",
    "$x @ y$",
    "$5 @ $6",
    "\\(@\\)",
    "x[^@]",
];
/// Kinds of line, such as a heading or a table's row.
const LINES: [&str; 7] =
    ["@", "## @", "@\n===", "| a |\n|---|\n| @ |", "| a |\n|---|\n| b | @ |", "[label]: #top '@'", "> [!NOTE] @"];
/// Markup around whole lines, such as a quotation or a list.
/// Each template here and in `FILES` comes with a margin, which starts every enclosed line after the first.
const AROUND_LINES: [(&str, &str); 22] = [
    ("> @", "> "),
    ("> Lazy\n@", ""),
    ("> [!THEOREM]\n> @", "> "),
    ("- @", "  "),
    ("- Item\n@", ""),
    ("1. Item\n\n   @", "   "),
    ("- [ ] Task\n\t@", "\t"),
    ("    @", "    "),
    ("Prose.\n    @", "    "),
    ("Cited[^a].\n\n[^a]: @", "    "),
    ("[^b]: Never cited.\n\n    @", "    "),
    ("<div>\n@\n</div>", ""),
    ("<div>\n\n@\n\n</div>", ""),
    ("<details><summary>More</summary>\n@\n</details>", ""),
    ("<pre>\n@\n</pre>", ""),
    ("<textarea>\n\n@\n</textarea>", ""),
    ("<script>\n@\n</script>", ""),
    ("<!--\n@\n-->", ""),
    ("<?x\n@\n?>", ""),
    ("$$\n@\n$$", ""),
    ("\\begin{align}\n@\n\\end{align}", ""),
    ("Prose.\n\n---\n@\n\n---", ""),
];
/// The plain file is listed twice, so it is chosen twice as often as any other.
const FILES: [(&str, &str); 10] = [
    ("@", ""),
    ("@", ""),
    ("---\ntitle: A\n---\n@", ""),
    ("+++\ntitle = 'A'\n+++\n\n@", ""),
    ("---\ndescription: |\n  @\n---", "  "),
    ("---\ntitle: It is `= 1 is 1`\nextra:\n  note: |\n    @\n---", "    "),
    ("---\ntitle: Problem #1 @\n---", ""),
    ("+++\ndescription = '''\n@'''\n+++", ""),
    ("<!--\n@\n-->\n---\ntitle: A\n---", ""),
    ("---\ndate created: today\ntitle: A\n---\n@", ""),
];

fn enclosed(inner: &str, (template, margin): (&str, &str)) -> String {
    template.replace('@', &inner.replace('\n', &format!("\n{margin}")))
}

/// A false claim from `SPANS`, inside up to two templates of `IN_A_LINE`, and all that inside a template of `LINES`.
fn line_with_false_claim() -> impl Strategy<Value = String> {
    let any_wrappers = prop::collection::vec(select(&IN_A_LINE[..]), 0..3);
    (select(&SPANS[..]), any_wrappers, select(&LINES[..])).prop_map(|(span, wrappers, line)| {
        let mut text = span.to_owned();
        for wrapper in wrappers {
            text = wrapper.replace('@', &text);
        }
        line.replace('@', &text)
    })
}

/// A file with one false claim in it. The claim's line or block is inside up to three templates of `AROUND_LINES`.
fn planted() -> impl Strategy<Value = String> {
    let any_claim = prop_oneof![line_with_false_claim(), select(&BLOCKS[..]).prop_map(str::to_owned)];
    let any_wrappers = prop::collection::vec(select(&AROUND_LINES[..]), 0..4);
    (any_claim, any_wrappers, select(&FILES[..])).prop_map(|(claim, wrappers, file)| {
        let mut text = claim;
        for wrapper in wrappers {
            text = enclosed(&text, wrapper);
        }
        enclosed(&text, file) + "\n"
    })
}

#[test]
fn a_false_claim_is_refuted_or_reported_in_any_nesting() {
    let mut runner = TestRunner::deterministic();
    let essays: Vec<String> = (0..PAGES).map(|_| planted().new_tree(&mut runner).unwrap().current()).collect();
    let site = Site::new(&[]);
    for (index, essay) in essays.iter().enumerate() {
        site.write(&format!("content/{index}.md"), essay);
    }
    let output: serde_json::Value = serde_json::from_str(&site.yose(&["check", "--format", "json"]).out).unwrap();
    let diagnostics = output["diagnostics"].as_array().unwrap();
    // A nesting may have faults of its own, such as a footnote that nothing cites. Those do not count.
    let is_about_check = |diagnostic: &&serde_json::Value| {
        let message = diagnostic["message"].as_str().unwrap();
        let signs = ["never checked", "not in a code span", "block is never closed", "cannot be read as", "no kind"];
        diagnostic.to_string().contains("4242") || signs.iter().any(|sign| message.contains(sign))
    };
    let noticed: Vec<&serde_json::Value> = diagnostics.iter().filter(is_about_check).collect();
    let mut silent = Vec::new();
    for (index, essay) in essays.iter().enumerate() {
        if !noticed.iter().any(|diagnostic| diagnostic["file"] == format!("content/{index}.md")) {
            silent.push(essay.as_str());
        }
    }
    assert!(silent.is_empty(), "{}", silent.join("\n══════\n"));
}

#[test]
fn a_draft_is_left_out_however_its_front_matter_starts() {
    let heads = [
        "---\ndate created: 2026-01-02\ndraft: true\n---",
        "---\n\"Дата создания\": сегодня\ndraft: yes\n---",
        "---\nog.image: a.png\ndraft: true\n---",
        "---\n{draft: true}\n---",
        "---\n# A comment\n\ndraft: true\n...",
        "---\npublished: false\n---",
        "<!-- markdownlint-disable -->\n---\ndraft: true\n---",
        "\n<!-- One,\nand --> <!-- two -->\n\n+++\ndraft = true\n+++",
    ];
    for head in heads {
        let site = Site::new(&[("content/a.md", &format!("{head}\n\nSecret.")), ("content/b.md", "Public.")]);
        holds(&site.yose(&["build", "--strict"]).passes().out, &["1 draft left out"]);
        lacks(&site.read("public/index.html"), &["a/"]);
        assert!(!site.path("public/a").exists(), "{head}");
    }
}

#[test]
fn a_draft_whose_front_matter_cannot_be_found_stops_the_build() {
    let heads = [
        "# A comment\n---\ndraft: true\n---",
        "% A comment\n\n+++\ndraft = true\n+++",
        " ---\n draft: true\n ---",
        "----\ndraft: true\n----",
        "—\nDraft: True\n—",
        "title: A\ndraft: true\n---",
        "{\n\"draft\": true,\n\"title\": \"A\"\n}",
        "---\ndate created: 10: 30\ndraft: true\n---",
        "---\ntitle: A\n---\ndraft: true\n---",
    ];
    for head in heads {
        let site = Site::essay(&format!("{head}\n\nSecret."));
        site.yose(&["build"]).fails(1, &["the page would be published"]);
        assert!(!site.path("public/a").exists(), "{head}");
    }
}

/// The essay with one alternative kept from each `«true¦false»`: the true text if `truthful`, or else the false.
fn with_alternative(essay: &str, truthful: bool) -> String {
    let mut chosen = String::new();
    for piece in essay.split(['«', '»']) {
        match piece.split_once('¦') {
            Some((true_text, false_text)) => chosen += if truthful { true_text } else { false_text },
            None => chosen += piece,
        }
    }
    chosen
}

/// A case is a line `=== name` and then an essay. The first word of the name says what must happen:
/// - `quiet`: the essay passes.
/// - `noticed`: the essay fails.
/// - `checked`: the essay has parts written `«true¦false»`. It passes with the true texts, and fails with the false.
#[test]
fn essays_as_people_write_them_pass_only_if_they_are_true() {
    let status = |essay: String| Site::essay(&format!("{essay}\n")).yose(&["check", "--strict"]).status;
    let cases = format!("\n{}{}", read("tests/cases/gate.txt"), read("tests/cases/writing.txt"));
    for case in cases.split("\n=== ").skip(1) {
        let (name, essay) = case.split_once('\n').unwrap();
        let expected_status = if name.starts_with("noticed") { 1 } else { 0 };
        assert_eq!(status(with_alternative(essay, true)), expected_status, "{name}");
        if name.starts_with("checked") {
            assert_eq!(status(with_alternative(essay, false)), 1, "{name}");
        }
    }
}
