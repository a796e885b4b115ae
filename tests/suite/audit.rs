//! `yose audit` lists the numbers and games of an essay that were only *typed*, so that yose neither computed nor
//! checked them. These tests cover what it lists, the places that it gives, and what it leaves out.

use serde_json::{Value, json};

use crate::serve::Preview;
use crate::support::{Site, holds, lacks};

fn audit_of(essay: &str) -> Value {
    let run = Site::essay(essay).yose(&["audit", "--format", "json"]).passes();
    serde_json::from_str::<Value>(&run.out).unwrap()["results"][0]["audit"].take()
}

/// Exactly the parts between ⟦ and ⟧ must be listed, each with its line and columns.
fn lists_what_is_marked(marked: &str) {
    let mut expected = Vec::new();
    let (mut line, mut column) = (1, 1);
    for c in marked.chars() {
        match c {
            '⟦' | '⟧' => expected.push([line, column]),
            '\n' => (line, column) = (line + 1, 1),
            _ => column += 1,
        }
    }
    let audit = audit_of(&marked.replace(['⟦', '⟧'], ""));
    let mut listed = Vec::new();
    for typed in audit["typed"].as_array().unwrap() {
        for keys in [["line", "column"], ["end_line", "end_column"]] {
            listed.push(keys.map(|key| typed[key].as_u64().unwrap()));
        }
    }
    assert_eq!(listed, expected, "{audit}");
}

#[test]
fn digits_words_and_games_are_listed() {
    lists_what_is_marked(
        r#"It's "⟦610⟧" -- or ⟦1,001⟧... or&nbsp;⟦-3.5⟧ \* ⟦1 1/2⟧, on ⟦19x19⟧ or ⟦9×9⟧. B+⟦2.5⟧. 黒は⟦3⟧目。
It gains ⟦one⟧ point, or exactly ⟦one⟧, or ⟦two thirds⟧, or **⟦twenty-four⟧**, or ⟦a
hundred⟧, ⟦twice⟧. In ⟦1600⟧ positions it may ⟦3⟧ fail, for example ⟦12⟧, and the figure ⟦75⟧ stands.
The games ⟦{4|{2|0}}⟧, ⟦±1⟧, ⟦↑∗⟧, ⟦4|-2⟧, ⟦`{5||3|1}`⟧ and ⟦`610`⟧, and ⟦$610$⟧, ⟦$\frac34$⟧ and ⟦$3\text{ points}$⟧."#,
    );
}

#[test]
fn prose_after_an_empty_picture_is_listed() {
    lists_what_is_marked("<div><svg width=\"9\"/> It is ⟦42⟧. <svg><text>7</text></svg></div>");
}

#[test]
fn a_claim_that_lacks_its_opening_equals_sign_is_listed() {
    lists_what_is_marked(
        "So ⟦`mean(A) is 4`⟧ and ⟦`2 * x is y`⟧, but not `x1 is y`, `this is not 4 words` or `x > 4`.",
    );
    assert_eq!(audit_of("`mean(A) is 4`")["typed"][0]["kind"], "claim");
}

#[test]
fn every_kind_of_prose_is_read() {
    lists_what_is_marked(
        r#"---
title: The ⟦3⟧ point ko
description: Worth ⟦five⟧
date: 2026-03-01
---
## 1. Why ⟦610⟧

1. Item ⟦12⟧ ![⟦4⟧ stones](https://example.org/1.png)

> [!THEOREM]  The ⟦4⟧ corners
> Worth ⟦9⟧.[^7]

<table><tr><td width="3">⟦1⟧</td><td>⟦1/2⟧</td></tr></table><!-- 8 -->

| n | value |
|---|---|
| ⟦7⟧ | `= 7` |

```thermograph
{4|0}
caption: Hot at ⟦2⟧.
```

[^7]: ⟦Seventeen⟧ of them.
"#,
    );
}

#[test]
fn dates_labels_and_idioms_are_not_listed() {
    lists_what_is_marked(
        r#"Conway (1976) wrote in 1974, in the 1970s (Berlekamp, 1994), on March 31, 2026, the 3rd of May, 2026-03-31,
31/3/2026 and 31.3.2026. See Figure
3, Figs. 2 and 4, Dia. 5, Theorem 2.1, equation (4), Part Two, region 5, pp. 10--12, [12], §4 and
<https://example.org/1/2>. One can play first at D4 at once: (1) here, (2) there. `xs[2]`, $t_1 > t_2$ and $\alpha^2$.

```text
610
```"#,
    );
}

/// The essay's first sentence has the five computed values: two games, and the three items of a list.
/// Its second sentence has the two checks.
#[test]
fn what_is_computed_or_checked_is_counted() {
    let essay = "`= {4|0}`, `= [1, 2, 3]` and $\\{2 \\mid 0\\}$. `= 1 + 2 is 3 as \"three\"` and $1 + 1 = 2$.";
    assert_eq!(audit_of(essay), json!({ "computed": 5, "checked": 2, "typed": [] }));
}

#[test]
fn each_format_has_the_list_and_only_a_failing_site_fails() {
    let site = Site::new(&[("content/a.md", "Fine.\nIt has 610 moves."), ("content/b.md", "---\ndraft: true\n---\n7")]);
    let human = site.yose(&["audit", "--strict"]).passes().out;
    holds(&human, &["content/a.md: 0 computed, 0 checked, 1 only typed", "content/a.md:2:8: number `610`", "1 draft"]);
    holds(&site.yose(&["audit", "--drafts"]).passes().out, &["content/b.md:4:1", "2 only typed"]);
    let github = site.yose(&["audit", "--format", "github"]).passes().out;
    holds(&github, &["::notice file=content/a.md,line=2,endLine=2,col=8,endColumn=10::the number `610`"]);
    lacks(&site.yose(&["check", "--format", "json"]).passes().out, &["audit", "typed"]);
    assert!(!site.path("public").exists());

    site.write("content/a.md", "610 `= 1 is 2`");
    holds(&site.yose(&["audit"]).fails(1, &["written 2"]).out, &["content/a.md:1:1: number `610`"]);
    let document: Value = serde_json::from_str(&site.yose(&["audit", "--format", "json"]).fails(1, &[]).out).unwrap();
    assert_eq!((&document["ok"], &document["summary"]["typed"]), (&json!(false), &json!(1)));
    holds(&site.yose(&["audit", "missing", "--format", "json"]).fails(2, &[]).out, &["\"ok\": false"]);
}

#[test]
fn the_preview_highlights_the_same_places_when_asked() {
    let site = Site::new(&[("content/a.md", "See Figure 2: a<3 & `= 4` and $610$. ![5](https://example.org/a.png)")]);
    let page = Preview::start_with(&site, &["--audit"]).get("/a/");
    holds(&page, &["Figure 2: a&lt;<mark", ">3</mark> &amp; <span", "</math></mark>", "alt=\"5\""]);
    assert_eq!(page.matches("<mark").count(), 2);
    lacks(&Preview::start(&site).get("/a/"), &["<mark"]);
    lacks(&site.built("a/index.html"), &["<mark"]);
}

#[test]
fn a_relation_that_cannot_be_read_is_listed() {
    let essay = "Both $1 + 1 = 2$ and $x = 3$, but\n$⟦\\sin 1 = 3⟧$.";
    lists_what_is_marked(essay);
    assert_eq!(audit_of(&essay.replace(['⟦', '⟧'], ""))["typed"][0]["kind"], "relation");
}
