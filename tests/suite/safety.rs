//! Nothing lost and nothing leaked, under caps on memory and disk too.
#![cfg(target_os = "linux")]

use std::os::unix::fs::symlink;

use crate::support::{Run, Site, YOSE, read, tree};

fn under(site: &Site, limits: &str, arguments: &[&str], input: &str) -> Run {
    Run::of(
        site.command("bash").args(["-c", &format!("{limits}; exec \"$@\""), "-", YOSE]).args(arguments),
        input.as_bytes(),
    )
}

#[test]
fn past_a_limit_the_refusal_is_clear_within_a_gibibyte() {
    let site = Site::new(&[]);
    for (expression, words) in [
        (&*"{".repeat(100_000), "nest"),
        ("1..1000000000", "at most 1000000 items"),
        ("1000000 * {5|{4|0}}", "this expression"),
        ("*1000000 + {1|0}", "nimber that is too large"),
        ("pow(3, 1000000)", "binary digits"),
        ("follow(hottest, copies({1|0}, 10000))", "work budget"),
        ("fights(9, 0..9)", "work budget"),
        (&"1+".repeat(600_000), "at most 1000000 bytes"),
    ] {
        under(&site, "ulimit -v 1048576", &["eval"], expression).fails(1, &[words]);
    }
    site.write("content/a.md", "x".repeat(2_000_001));
    site.write("content/b.md", format!("`= {}`\n\n{}", "{".repeat(100_000), "[>*".repeat(100_000)));
    under(&site, "ulimit -v 1048576", &["check"], "").fails(1, &["too large", "nest"]);
}

#[test]
fn a_full_disk_leaves_the_last_site_whole() {
    let site = Site::essay("Before.");
    site.built("a/index.html");
    site.write("content/a.md", "After.");
    let before = tree(&site.path(""));
    under(&site, "trap '' XFSZ; ulimit -f 64", &["build"], "").fails(2, &["cannot write"]);
    assert!(tree(&site.path("")) == before);
}

#[test]
fn builds_at_once_leave_one_whole_site() {
    let site = Site::essay(&read("tests/cases/first-essay.md"));
    site.yose(&["build", "--out", "alone"]).passes();
    std::thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(|| site.yose(&["build"]).passes())));
    assert!(tree(&site.path("public")) == tree(&site.path("alone")));
}

#[test]
fn a_public_folder_that_yose_did_not_make_is_kept() {
    let site = Site::new(&[("content/a.md", ""), ("public/precious.txt", "x")]);
    site.yose(&["build"]).fails(2, &["files that yose did not write"]);
    assert_eq!(site.read("public/precious.txt"), "x");
}

#[test]
fn a_link_may_not_leave_the_site() {
    let outside = Site::new(&[("key.md", "SECRET"), ("yose.toml", "")]);
    for (target, link) in [
        (outside.path("key.md"), "content/b.md"),
        (outside.path(""), "content/more"),
        (outside.path(""), "static"),
        (outside.path("yose.toml"), "yose.toml"),
    ] {
        let site = Site::essay("");
        symlink(target, site.path(link)).unwrap();
        site.yose(&["build"]).fails(1, &[link, "leads out of the site", "1 error"]);
    }
    let site = Site::new(&[("content/a.md", ""), (".git/config", "SECRET")]);
    symlink("../.git/config", site.path("content/config.txt")).unwrap();
    site.yose(&["build"]).fails(1, &["hidden file"]);
}
