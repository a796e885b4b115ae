//! Arguments, streams and exit statuses.

use crate::support::{Run, Site, YOSE, holds, tree};

#[test]
fn eval_takes_an_expression_that_looks_like_a_flag() {
    // `v` is the game ↓, and its negative is ↑, which prints as `^`.
    for (expression, printed) in [("-1*", "-1*\n"), ("-v", "^\n"), ("-{4|0}", "{0|-4}\n"), ("1 > 2", "false\n")] {
        assert_eq!(Site::new(&[]).yose(&["eval", expression]).passes().out, printed);
    }
}

#[test]
fn eval_gives_one_line_out_for_each_line_in() {
    // Line 1 has a byte order mark and a Windows line ending. Line 2 does not say which bar divides the players.
    // Line 3 is empty, line 4 is not UTF-8, and line 5 has a comment and no line ending.
    let run = Run::of(Site::new(&[]).command(YOSE).arg("eval"), b"\xef\xbb\xbf1 + 1\r\n{3|2|1}\n\n\xff\n* # star");
    assert_eq!(run.fails(1, &["<stdin>:2:", "<stdin>:4:"]).out, "2\nerror\n\nerror\n*\n");
}

#[test]
fn a_wrong_call_has_status_two() {
    let site = Site::new(&[]);
    site.yose(&["build"]).fails(2, &["there is no folder content"]);
    site.yose(&["check", "nowhere"]).fails(2, &["nowhere/content"]);
    site.yose(&["biuld"]).fails(2, &["build"]);
    site.yose(&["check", "--stict"]).fails(2, &["--strict"]);
    site.yose(&["eval", "--stict"]).fails(2, &["unknown flag"]);
    assert!(tree(&site.path("")).is_empty());
}

#[test]
fn check_writes_nothing_and_names_files_from_where_it_was_run() {
    let site = Site::new(&[("blog/content/a.md", "`= 1 is 1`")]);
    assert_eq!(site.yose(&["check", "blog"]).passes().out, "1 page, 0 figures, 1 claim checked\n");
    assert_eq!(tree(&site.path("")).len(), 1);
    site.write("blog/content/a.md", "é `= 1 is 2`");
    holds(&site.yose(&["check", "./blog/"]).err, &["--> blog/content/a.md:1:6"]);
}
