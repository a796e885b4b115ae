//! Edits that leave a site passing, and what `diff` and `check --locked` make of them.

use crate::diff::commit_all;
use crate::lock::{checked_account, locked};
use crate::support::{Site, holds, lacks};

const SHARED: &str = "pool = [{4|0}, {3|1}, {2|0}]\nlimit = 100\n";

/// `checked_account!` adds a figure with two checks: `expect actual > 0` and `expect predicted == 9`.
const ESSAY: &str = concat!(
    r#"# Title

```game
G = {4|0}
H = {5||3|1}
ok = mean(G) == 2
count = len([g for g in pool if mean(g) < 0])
least = 1
is_hot(g) = temperature(g) > 0
expect ok
expect temperature(G) > 1
expect temperature(H) > least
expect all(n * n >= n for n in 1..100)
expect all(n > 0 for n in 1..limit)
expect all(is_hot(g) for g in pool)
expect any(n == 2 for n in 1..3)
```

It counts `= mean(G) is 2`, and again, `= mean(G) is 2` it is.

There are `= 5 + 6 is 11 as "eleven"` of them, which is `= 3 * 4 is 12 as "a good many"`.

It swings by `= swing(G)`, yes, `= swing(G)` points. Of the pool, `= count is 0` are negative.

Also `= stake(H) is 3/2`, and `= {0,1|3} is 2`.

"#,
    checked_account!(),
    "

```sweep
pool
rules: [hottest]
sizes: 2
expect rows[1].worst_loss == 0
```
"
);

/// A site that holds `ESSAY` and `SHARED`, and has been locked and committed.
struct Trial(Site);

impl Trial {
    fn new() -> Self {
        let site = Site::new(&[("content/a.md", ESSAY), ("content/s.game", SHARED)]);
        site.yose(&["lock", "--strict"]).passes();
        commit_all(&site);
        Self(site)
    }

    /// Makes these replacements in the original text of both files, which undoes any earlier edit. Gives the diff.
    #[track_caller]
    fn edit(&self, edits: &[(&str, &str)]) -> String {
        let mut files = [ESSAY.to_owned(), SHARED.to_owned()];
        for (from, to) in edits {
            assert!(files.iter().any(|text| text.contains(from)), "nothing holds {from:?}");
            files = files.map(|text| text.replace(from, to));
        }
        self.0.write("content/a.md", &files[0]);
        self.0.write("content/s.game", &files[1]);
        self.0.yose(&["diff", "--base", "HEAD"]).passes().out
    }

    #[track_caller]
    fn assert_stale(&self) {
        self.0.yose(&["check", "--locked"]).fails(1, &["the snapshot is stale"]);
    }
}

#[test]
fn a_check_that_may_ask_less_is_called_out_and_makes_the_ledger_stale() {
    let trial = Trial::new();
    for (from, to, words) in [
        ("again, `= mean(G) is 2`", "again, 2", "pin removed, `mean(G) is 2`"),
        ("again, `= mean(G) is 2`", "again, `= mean(G)`", "pin removed, `mean(G) is 2`"),
        ("n in 1..100", "n in 1..1", "claim removed, `all(n * n >= n for n in 1..100)`"),
        ("n in 1..100", "n in 1..100 if n < 2", "claim removed"),
        ("all(n * n", "any(n * n", "claim removed"),
        ("n in 1..3", "n in 1..30", "claim removed, `any(n == 2 for n in 1..3)`"),
        ("limit = 100", "limit = 1", "claim rewritten, `all(n > 0 for n in 1..limit)`"),
        ("{3|1}, {2|0}]", "{3|1}]", "claim rewritten, `all(is_hot(g) for g in pool)`"),
        ("{3|1}, {2|0}]", "{3|1}]", "pin rewritten, `count is 0`"),
        ("{3|1}, {2|0}]", "{3|1}]", "fewer boards swept, `6 → 3`"),
        ("{3|1}, {2|0}]", "{3|1}, {3|1}]", "claim rewritten, `all(is_hot(g) for g in pool)`"),
        ("sizes: 2", "sizes: 1", "fewer boards swept, `6 → 3`"),
        ("(G) > 1", "(G) != 1", "claim removed, `temperature(G) > 1`"),
        ("(G) > 1", "(G) >= 1", "claim removed, `temperature(G) > 1`"),
        ("least = 1", "least = 0", "claim rewritten, `temperature(H) > least`"),
        ("temperature(g) > 0", "temperature(g) > -2", "claim rewritten, `all(is_hot(g) for g in pool)`"),
        ("counts `= mean(G) is 2`", "counts `= mean(G) is mean(G)`", "pin rewritten, `mean(G) is 2`"),
        ("is 3/2", "is stake(H)", "pin rewritten, `stake(H) is 3/2`"),
        ("{0,1|3} is 2", "2 is 2", "pin removed"),
        ("5 + 6 is 11", "11 is 11", "pin removed"),
        ("ok = mean(G) == 2", "ok = true", "claim rewritten, `ok`"),
        ("ok = mean(G) == 2", "ok = mean(G) == 2 or true", "claim rewritten, `ok`"),
        ("len([g for g in pool if mean(g) < 0])", "0", "pin rewritten, `count is 0`"),
        ("expect actual > 0", "expect settled > 0", "check removed, `expect actual > 0`"),
        ("expect predicted == 9", "expect actual == 9", "check removed, `expect predicted == 9`"),
        ("expect predicted == 9", "expect predicted is predicted", "check rewritten, `expect predicted == 9`"),
        ("a good many", "hardly any", "words changed, `3 * 4 is 12 as \"a good many\"`"),
    ] {
        let diff = trial.edit(&[(from, to)]);
        holds(&diff, &["weakened check", words]);
        trial.assert_stale();
    }
}

#[test]
fn other_edits_to_a_claim_are_shown_and_are_not_called_weaker() {
    let trial = Trial::new();
    let cases: [(&[(&str, &str)], &str); 6] = [
        (&[("n in 1..100", "n in 1..200")], "1..200"),
        (&[("limit = 100", "limit = 200")], "`limit` in `s.game`: `limit = 100` → `limit = 200`"),
        (&[("yes, `= swing(G)`", "yes, 4")], "shows[2] `swing({4|0})` removed"),
        (&[("H = {5||3|1}", "H = {6||4|2}")], "asks `stake({5|{3|1}}) == 3/2` → `stake({6|{4|2}}) == 3/2`"),
        (&[("5 + 6 is 11 as \"eleven\"", "6 + 6 is 12 as \"twelve\"")], "value `11` → `12`"),
        (&[(" as \"eleven\"", "")], "asks `5 + 6 == 11 as \"eleven\"` → `5 + 6 == 11`"),
    ];
    for (edits, words) in cases {
        let diff = trial.edit(edits);
        holds(&diff, &[words]);
        lacks(&diff, &["weakened"]);
        trial.assert_stale();
    }
}

#[test]
fn harmless_edits_stay_quiet() {
    let trial = Trial::new();
    let paragraph = "It counts `= mean(G) is 2`, and again, `= mean(G) is 2` it is.\n\n";
    let moved = format!("{paragraph}```sweep");
    let cases: [&[(&str, &str)]; 9] = [
        &[(", and again, ", ",\nand again,\n"), ("is 12 as \"a good many", "is\n12 as \"a good\nmany")],
        &[(paragraph, ""), ("```sweep", &moved)],
        &[("n * n >= n", "(n  *  n)≥n"), ("mean(G) == 2", "mean( G )==2"), ("limit = 100", "limit=100 # enough")],
        &[("{5||3|1}", "{5, 4 | {3|1}}"), ("G = {4|0}", "G = 2+-2"), ("is 3/2", "is 1.5")],
        &[("G", "corner"), ("pool", "regions"), ("is_hot", "warm"), ("ok", "fine")],
        &[("n * n >= n for n", "k * k >= k for k"), ("(g) = temperature(g)", "(x) = temperature(x)")],
        &[("expect predicted == 9", "expect 9 == predicted")],
        &[("expect temperature(G) > 1\n", ""), ("Also ", "Also `= temperature(G) > 1`, ")],
        &[("least = 1\n", "least = 1\ntop = 100\n"), ("1..100", "1..top")],
    ];
    for edits in cases {
        holds(&trial.edit(edits), &["No figure or claim changed."]);
        trial.0.yose(&["check", "--locked"]).passes();
    }
}

#[test]
fn definitions_that_double_at_each_step_are_compared_once() {
    let chain: String = (1..=200).map(|n| format!("a{n} = max(a{}, a{})\n", n - 1, n - 1)).collect();
    let site = locked(&format!("```game\na0 = {{|}}\nstart = mean(a0)\n{chain}expect a200 == start\n```"));
    assert!(site.read("figures.lock").len() < 1_000);
    commit_all(&site);
    site.write("content/a.md", site.read("content/a.md").replace("a0 = {|}", "a0 = 1"));
    holds(&site.yose(&["diff", "--base", "HEAD"]).passes().out, &["1 claim changed"]);
}
