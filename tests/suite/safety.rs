//! Nothing lost and nothing leaked, under caps on memory and disk too.
#![cfg(target_os = "linux")]

use std::os::unix::fs::symlink;

use crate::diff::commit_all;
use crate::support::{Run, Site, YOSE, read, tree};

/// Runs yose under limits, which are given as bash commands such as `ulimit -v 1048576`.
///
/// `ulimit -v` caps memory and `ulimit -f` caps the size of a file, both in KiB. A write past the cap on size kills
/// the process with the signal XFSZ. `trap '' XFSZ` ignores the signal, so the write just fails, as on a full disk.
fn under(site: &Site, limits: &str, arguments: &[&str], input: &str) -> Run {
    let script = format!("{limits}; exec \"$@\"");
    // Bash takes the `-` as the script's name, so `"$@"` is yose and its arguments.
    Run::of(site.command("bash").args(["-c", &script, "-", YOSE]).args(arguments), input.as_bytes())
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
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| site.yose(&["build"]).passes());
        }
    });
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

#[test]
fn a_write_that_fails_leaves_every_file_as_it_was() {
    let site = Site::essay("```thermograph\n{4|0}\nid: t\n```");
    site.yose(&["lock"]).passes();
    commit_all(&site);
    site.write("content/a.md", "```thermograph\n{6|0}\nid: t\n```");
    site.write("old.svg", "precious");
    site.write("old.html", "precious");
    let before = tree(&site.path(""));
    for command in [
        &["figure", "thermograph", "{4|0}", "--out", "old.svg"][..],
        &["figure", "thermograph", "{4|0}", "--out", "new.png"],
        &["diff", "--base", "HEAD", "--html", "old.html"],
        &["lock"],
    ] {
        under(&site, "trap '' XFSZ; ulimit -f 1", command, "").fails(2, &["cannot write"]);
        assert!(tree(&site.path("")) == before, "{command:?}");
    }
    under(&site, "trap '' XFSZ; ulimit -f 0", &["init", "fresh"], "").fails(2, &["cannot write"]);
    assert!(tree(&site.path("")) == before);
}

#[test]
fn a_command_that_is_killed_while_writing_is_cleared_up_by_the_next() {
    for command in [&["lock"][..], &["figure", "thermograph", "{4|0}", "--out", "t.svg"], &["build"]] {
        let [site, undisturbed] = [(); 2].map(|()| Site::essay("```thermograph\n{4|0}\n```"));
        // The status -1 means that a signal killed the process. `ulimit -c 0` keeps it from leaving a core dump.
        assert_eq!(under(&site, "ulimit -c 0; ulimit -f 1", command, "").status, -1);
        assert!(tree(&site.path("")).len() > 1, "{command:?} left nothing");
        site.yose(command).passes();
        undisturbed.yose(command).passes();
        assert!(tree(&site.path("")) == tree(&undisturbed.path("")), "{command:?}");
    }
}

#[test]
fn a_figure_is_written_through_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let site = Site::new(&[("paper/t.svg", "old")]);
    std::fs::set_permissions(site.path("paper/t.svg"), std::fs::Permissions::from_mode(0o640)).unwrap();
    symlink("paper/t.svg", site.path("link.svg")).unwrap();
    site.yose(&["figure", "thermograph", "{4|0}", "--out", "link.svg"]).passes();
    assert!(site.path("link.svg").is_symlink() && site.read("paper/t.svg").starts_with("<svg"));
    assert_eq!(site.path("paper/t.svg").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_build_keeps_the_site_that_a_killed_one_moved_aside() {
    let site = Site::essay("Text.");
    site.yose(&["build"]).passes();
    let old_site = tree(&site.path("public"));
    std::fs::rename(site.path("public"), site.path(".public.yose-old")).unwrap();
    site.write("templates/page.html", "{{ page.no_such_field }}");
    site.yose(&["build"]).fails(1, &["no_such_field"]);
    assert!(tree(&site.path("public")) == old_site);
}

#[test]
fn no_report_and_no_site_is_written_among_the_sources() {
    let site = Site::new(&[("content/a.md", ""), ("notes/b.md", "")]);
    symlink("../notes", site.path("content/notes")).unwrap();
    symlink("content", site.path("essays")).unwrap();
    symlink("content/x.html", site.path("dangling.html")).unwrap();
    commit_all(&site);
    let before = tree(&site.path(""));
    for path in [
        "content/x.html",
        "content/new/x.html",
        "static/x.html",
        "templates/page.html",
        "figures/x.html",
        "nowhere/../content/x.html",
        "essays/x.html",
        "dangling.html",
        "notes/x.html",
    ] {
        site.yose(&["diff", "--base", "HEAD", "--html", path]).fails(2, &["will not write"]);
        site.yose(&["build", "--out", path]).fails(2, &["will not write"]);
    }
    assert!(tree(&site.path("")) == before);
}

/// A file's name may have 255 bytes. A figure's file is `fig-ID.svg`, which leaves 247 for the id. `碁` takes 3 bytes.
#[test]
fn a_name_too_long_for_a_file_fails_the_check() {
    let figure = |id: &str| Site::essay(&format!("```thermograph\n{{4|0}}\nid: {id}\n```"));
    for id in ["x".repeat(300), "x".repeat(248), "碁".repeat(83)] {
        figure(&id).yose(&["check"]).fails(1, &["too long", "content/a.md:3:5"]);
    }
    let longest = figure(&"x".repeat(247));
    longest.yose(&["build", "--out", &"o".repeat(255)]).passes();
    longest.yose(&["lock"]).passes();
    longest.yose(&["figure", "thermograph", "1", "--out", &format!("{}.svg", "x".repeat(251))]).passes();
}
