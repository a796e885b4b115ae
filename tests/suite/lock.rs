//! `yose lock`, and `yose check --locked`.

use std::collections::BTreeMap;

use crate::support::{Run, Site, YOSE, holds, lacks, read, repository, tree};

/// A figure with an id and two checks. It is a macro so that constant essays can hold it.
macro_rules! checked_account {
    () => {
        "```account\n{6|2}\n{5|1}\n{2|0}\nid: board\nexpect actual > 0\nexpect predicted == 9\n```"
    };
}
pub(crate) use checked_account;

pub(crate) const ESSAY: &str = concat!(
    "# Title

```game
A = {5||3|1}
expect temperature(A) > 1
```

It counts `= mean(A) is 7/2`, and swings by `= swing(A)`.

",
    checked_account!(),
    "

```thermograph
A
```
"
);

pub(crate) fn locked(essay: &str) -> Site {
    let site = Site::essay(essay);
    site.yose(&["lock"]).passes();
    site
}

fn snapshot(site: &Site) -> BTreeMap<String, Vec<u8>> {
    tree(&site.path("")).into_iter().filter(|(name, _)| name.starts_with("figures")).collect()
}

#[test]
fn the_ledger_is_sorted_with_one_fact_a_line() {
    let site = locked(ESSAY);
    let ledger = site.read("figures.lock");
    holds(
        &ledger,
        &["\nformat 2\n", "a.md board: actual 9\n", "a.md board: subject[3] {2|0}\n", "a.md board: gate agree\n"],
    );
    holds(&ledger, &["a.md \"mean(A)\": value 7/2\n", "a.md \"swing(A)\": value 2\n", ": subject[1] {5|{3|1}}\n"]);
    holds(&ledger, &["a.md \"mean(A)\": asks mean({5|{3|1}}) == 7/2\n", "a.md board: expect actual > 0\n"]);
    // The header is a comment, the format, the coverage and a blank line.
    let header_lines = 4;
    assert!(ledger.lines().skip(header_lines).is_sorted());
    holds(&site.read("figures/a/board.svg"), &["The recursion"]);
    assert_eq!(site.read("content/a.md"), ESSAY);
    holds(&site.yose(&["check", "--locked"]).passes().out, &["the snapshot is current"]);
    holds(&site.yose(&["lock"]).passes().out, &["0 files written"]);
}

#[test]
fn prose_and_new_figures_above_change_no_other_entry() {
    let site = locked(ESSAY);
    let (before, ledger) = (snapshot(&site), site.read("figures.lock"));
    site.write("content/a.md", ESSAY.replace("# Title", "# Another\n\nMore words, and $1 + 1 = 2$."));
    site.yose(&["check", "--locked"]).passes();
    site.write("content/a.md", format!("`= 1 + 1`\n\n```thermograph\n{{9|0}}\n```\n\n{ESSAY}"));
    site.yose(&["lock"]).passes();
    let after = snapshot(&site);
    assert!(before.iter().all(|(name, bytes)| name == "figures.lock" || after[name] == *bytes));
    holds(&site.read("figures.lock"), &ledger.lines().collect::<Vec<_>>());
    assert_eq!(after.len(), before.len() + 1);
}

#[test]
fn a_stale_snapshot_names_each_entry_with_both_values() {
    let site = Site::essay(ESSAY);
    site.yose(&["check", "--locked"]).fails(1, &["the snapshot is missing", "yose lock"]);
    site.yose(&["lock"]).passes();
    let edited = ESSAY.replace("{2|0}", "{3|1}").replace("== 9", "== 10").replace("swing(A)", "stake(A)");
    site.write("content/a.md", edited);
    let words = [
        "board: actual 9 → 10",
        "subject[3] {2|0} → {3|1}",
        "content/a.md:10:1",
        "`swing(A)` is gone",
        "`stake(A)` is new",
    ];
    site.yose(&["check", "--locked"]).fails(1, &words);
    site.write("content/a.md", ESSAY.replace("expect actual > 0\n", "").replace(" is 7/2", ""));
    site.yose(&["check", "--locked"]).fails(1, &["expect actual > 0 → (none)", "mean(A): checked true → (none)"]);
}

#[test]
fn spelling_does_not_make_it_stale() {
    let site = locked(ESSAY);
    let respelt = ESSAY
        // Braces stand in for the `||`, and the added option 4 is dominated by 5.
        .replace("{5||3|1}", "{5, 4 | {3|1}}")
        // `1+-1` is 1 plus `{1|-1}`, which is the same game. The option `first: left` only spells out the default.
        .replace("{2|0}", "1+-1\nfirst: left")
        .replace("7/2", "3.5")
        .replace('A', "corner");
    site.write("content/a.md", respelt);
    site.yose(&["check", "--locked"]).passes();
}

#[test]
fn pictures_must_be_there_and_from_the_same_values() {
    let site = locked(ESSAY);
    let old = site.read("figures/a/board.svg");
    std::fs::remove_file(site.path("figures/a/board.svg")).unwrap();
    site.yose(&["check", "--locked"]).fails(1, &["figures/a/board.svg", "missing"]);
    site.write("content/a.md", ESSAY.replace("{2|0}", "{2|-2}"));
    site.yose(&["lock"]).passes();
    site.write("figures/a/board.svg", old);
    site.yose(&["check", "--locked"]).fails(1, &["figures/a/board.svg", "other values"]);
}

#[test]
fn a_change_deep_in_a_large_game_or_a_long_list_is_seen() {
    let essay = "```thermograph\nsum([{n*n||n|-n} for n in 2..5]) + ^\nid: big\n```\n\n`= join(1..300, [0])`";
    let site = locked(essay);
    assert!(site.read("figures.lock").len() < 2_000);
    site.write("content/a.md", essay.replace("+ ^", "+ ^^").replace("1..300", "2..301"));
    site.yose(&["check", "--locked"]).fails(1, &["big: subject[1] <a game", "<a list of 301"]);
}

#[test]
fn each_kind_of_unreadable_ledger_says_what_to_do() {
    let site = locked(ESSAY);
    let good = site.read("figures.lock");
    let conflict = good.replace(
        "a.md board: actual 9\n",
        "<<<<<<< HEAD\na.md board: actual 9\n=======\na.md board: actual 8\n>>>>>>> b\n",
    );
    for (ledger, words) in [
        (conflict.into_bytes(), "merge-conflict markers"),
        (format!("{good}nonsense\n").into_bytes(), "is damaged"),
        (format!("{good}a.md board: actual 3\n").into_bytes(), "twice"),
        (Vec::new(), "is damaged"),
        (vec![0x80, 0x81, 0x82], "is damaged"),
    ] {
        site.write("figures.lock", ledger);
        site.yose(&["check", "--locked"]).fails(1, &[words, "`yose lock`", "figures.lock"]);
        site.yose(&["lock"]).passes();
        assert_eq!(site.read("figures.lock"), good);
    }
    for (ledger, words) in [("format 3\n?", "format 3"), ("format 2\ncoverage 900\n?", "coverage 900")] {
        site.write("figures.lock", ledger);
        for command in [&["check", "--locked"][..], &["lock"]] {
            site.yose(command).fails(1, &[words, "upgrade yose"]);
        }
        assert_eq!(site.read("figures.lock"), ledger);
    }
}

#[test]
fn a_failing_site_is_not_locked() {
    let site = locked(ESSAY);
    let before = snapshot(&site);
    site.write("content/a.md", "`= 1 is 2`");
    site.yose(&["lock"]).fails(1, &["nothing was locked"]);
    assert!(snapshot(&site) == before);
}

#[test]
fn only_its_own_files_are_removed_or_replaced() {
    let site = locked(ESSAY);
    site.write("figures/a/copy.svg", site.read("figures/a/board.svg"));
    site.write("figures/a/mine.svg", "<svg/>");
    site.write("figures/notes.txt", "mine");
    site.write("content/a.md", ESSAY.replace("id: board", "id: mine"));
    site.yose(&["lock"]).fails(2, &["will not write over figures/a/mine.svg"]);
    site.write("content/a.md", "Nothing.");
    std::fs::remove_file(site.path("figures.lock")).unwrap();
    site.yose(&["lock"]).passes();
    assert_eq!(
        Vec::from_iter(snapshot(&site).into_keys()),
        ["figures.lock", "figures/a/copy.svg", "figures/a/mine.svg", "figures/notes.txt"]
    );
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link() {
    let (site, elsewhere) = (Site::essay(ESSAY), Site::new(&[]));
    std::os::unix::fs::symlink(elsewhere.path(""), site.path("figures")).unwrap();
    site.yose(&["lock"]).fails(2, &["through the link figures"]);
    assert!(tree(&elsewhere.path("")).is_empty());
}

#[test]
fn the_snapshot_is_the_same_across_threads_folders_and_line_ends() {
    let files = [
        ("a.md", ESSAY),
        ("b/ç d#.md", ESSAY),
        ("c.game", "X = 1\nexpect X == 1"),
        ("d.md", "`= \"x: \\\"y\" is \"x: \\\"y\"`"),
    ];
    let snapshots = [("1", "\n"), ("7", "\r\n")].map(|(threads, line_end)| {
        let site = Site::new(&[]);
        files.iter().for_each(|(name, text)| site.write(&format!("content/{name}"), text.replace('\n', line_end)));
        Run::of(site.command(YOSE).arg("lock").env("RAYON_NUM_THREADS", threads), b"").passes();
        let written = snapshot(&site);
        // A git checkout may change the line ends of the snapshot's files too. The check must still pass.
        for name in written.keys() {
            site.write(name, site.read(name).replace('\n', line_end));
        }
        site.yose(&["check", "--locked"]).passes();
        written
    });
    assert!(snapshots[0] == snapshots[1]);
}

#[test]
fn drafts_are_no_part_of_it() {
    let site = Site::essay("---\ndraft: true\n---\n`= 1 is 1`");
    site.yose(&["lock", "--drafts"]).passes();
    lacks(&site.read("figures.lock"), &["a.md"]);
    site.yose(&["check", "--locked"]).passes();
}

/// A copy of a site in `tests/cases`. Those are never locked again: they stand for what users have committed.
fn committed_by_a_user(name: &str) -> Site {
    let site = Site::new(&[]);
    for (path, bytes) in tree(&repository().join("tests/cases").join(name)) {
        site.write(&path, bytes);
    }
    site
}

#[test]
fn a_ledger_of_each_format_is_still_current() {
    for format in [1, 2] {
        let site = committed_by_a_user(&format!("format-{format}"));
        holds(&site.read("figures.lock"), &[&format!("\nformat {format}\n")]);
        let before = snapshot(&site);
        site.yose(&["check", "--locked"]).passes();
        assert!(snapshot(&site) == before);
    }
}

#[test]
fn a_ledger_of_format_one_sees_what_it_always_saw_and_lock_upgrades_it() {
    let site = committed_by_a_user("format-1");
    let essay = site.read("content/first-essay.md");
    site.write("content/first-essay.md", format!("{essay}\n`= 1 + 1`"));
    site.yose(&["check", "--locked"]).fails(1, &["`1 + 1` is new"]);
    site.write("content/first-essay.md", essay.replace("expect actual", "# expect actual"));
    site.yose(&["check", "--locked"]).fails(1, &["expect actual == 10 → (none)"]);
    site.write("content/first-essay.md", essay);
    site.yose(&["lock"]).passes();
    holds(&site.read("figures.lock"), &["\nformat 2\n", "first-essay.md \"mean(A)\": asks mean({4|0}) == 2\n"]);
    site.yose(&["check", "--locked"]).passes();
}

#[test]
fn an_emptied_or_swapped_picture_is_caught_in_both_formats() {
    for is_upgraded in [false, true] {
        let site = committed_by_a_user("format-1");
        if is_upgraded {
            site.yose(&["lock"]).passes();
        }
        let path = "figures/first-essay/bend.svg";
        let own = site.read(path);
        let other = site.read("figures/first-essay/board.svg");
        // A locked picture is a drawing followed by a *mark*, which gives its path and what it was drawn from.
        let mark_start = |svg: &str| svg.find("<metadata>").unwrap();
        let own_mark = &own[mark_start(&own)..];
        let other_drawing = &other[..mark_start(&other)];
        let cut_short = &own[..own.len() - 8];
        let mut wrong = vec![
            String::new(),
            "<svg/>".to_owned(),
            other.clone(),
            other.replace("board.svg", "bend.svg"),
            format!("<svg>{own_mark}"),
            cut_short.to_owned(),
        ];
        if is_upgraded {
            // In format 2 the mark must also hold a digest of the drawing, so these are caught as well.
            wrong.push(format!("{other_drawing}{own_mark}"));
            wrong.push(own.replace("7/2", "9/2"));
            wrong.push(read("tests/cases/format-1/figures/first-essay/bend.svg"));
        }
        for picture in wrong {
            site.write(path, picture);
            site.yose(&["check", "--locked"]).fails(1, &[path, "1 error"]);
        }
        site.write(path, "");
        site.yose(&["lock"]).passes();
        site.yose(&["check", "--locked"]).passes();
    }
}

#[test]
fn a_result_that_had_no_value_may_gain_one() {
    let site = locked("`= [[1], [2]]`\n\n`= 3`");
    let ledger = site.read("figures.lock");
    // Make the ledger of an older release that could not compute the list. In place of a line for each item, it has
    // one line with `<ko>`, which stands for a missing value.
    let older = ledger.replace("value[1] [1]", "value <ko>").replace("a.md \"[[1], [2]]\": value[2] [2]\n", "");
    site.write("figures.lock", &older);
    site.yose(&["check", "--locked"]).passes();
    site.write("figures.lock", older.replace("value 3", "value 4"));
    site.yose(&["check", "--locked"]).fails(1, &["value 4 → 3", "1 error"]);
}

#[test]
fn what_a_killed_lock_left_is_removed_and_nothing_else() {
    let site = locked(ESSAY);
    site.write("figures/a/notes.tmp", "mine");
    // This stands for the temporary file of a yose that is still running. The file lock on it shows that it is in use.
    site.write(".yose-busy.tmp", "");
    let in_use = std::fs::File::open(site.path(".yose-busy.tmp")).unwrap();
    in_use.lock().unwrap();
    let before = tree(&site.path(""));
    for leftover in [".yose-4711.tmp", "figures/a/.yose-4711.tmp", "figures/gone/.yose-Ab3xYz.tmp"] {
        site.write(leftover, "<svg");
    }
    site.yose(&["lock"]).passes();
    assert!(tree(&site.path("")) == before);
    assert!(!site.path("figures/gone").exists());
}

#[test]
fn a_tree_as_written_is_a_fact() {
    let site = locked("```game-tree\n{0,1|3}\nid: t\n```");
    site.write("content/a.md", "```game-tree\n{1|3}\nid: t\n```");
    site.yose(&["check", "--locked"]).fails(1, &["t: written[1]"]);
}
