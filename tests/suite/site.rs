//! Pages, links, shared files, the theme and the output folder.

use crate::support::{Run, Site, YOSE, attributes, holds, lacks, read, repository, tree};

#[test]
fn pages_go_where_their_paths_say() {
    let site = Site::new(&[
        ("content/index.md", "# Home"),
        ("content/a/b.md", "# B"),
        ("content/a/index.md", "# Folder"),
        ("content/Upper Case.MD", "x"),
        ("content/long.markdown", "x"),
        ("content/a/picture.png", "png"),
        ("content/.#b.md", "`= 1 is 2`"),
        ("content/b.md~", "x"),
        ("static/.nojekyll", ""),
    ]);
    holds(&site.built("index.html"), &["href=\"./a/b/\">B<", "href=\"./Upper%20Case/\">Upper Case<"]);
    holds(&site.read("public/a/index.html"), &["href=\"../a/b/\">B<", "<title>Folder · Home</title>"]);
    let files = tree(&site.path("public"));
    for name in ["a/b/index.html", "Upper Case/index.html", "long/index.html", "a/picture.png", ".nojekyll"] {
        assert!(files.contains_key(name), "{name}");
    }
    assert!(!files.contains_key("b.md~"));
}

#[test]
fn links_come_out_relative() {
    let links = "[1](../top.md) [2](b.md#part) [3](/top/) [4](../b/) [5](<my pic.png>) [6](/logo.svg) [7](/) [8](b) \
                 [9](b/fig-g.svg) [10](https://example.org/x.md) [11](b.md#fig-g) <img src=\"my%20pic.png\">";
    let site = Site::new(&[
        ("content/top.md", ""),
        ("content/in/a.md", links),
        ("content/in/b.md", "## Part\n```thermograph\n1\nid: g\n```"),
        ("content/in/my pic.png", ""),
        ("static/logo.svg", ""),
    ]);
    let html = site.built("in/a/index.html");
    let article = html.split("<article>").nth(1).unwrap();
    let expected = [
        "../../top/",
        "../b/#part",
        "../../top/",
        "../b/",
        "../my%20pic.png",
        "../../logo.svg",
        "../../",
        "../b/",
        "../b/fig-g.svg",
        "https://example.org/x.md",
        "../b/#fig-g",
    ];
    assert_eq!(attributes(article, "href")[..11], expected);
    assert_eq!(attributes(article, "src"), ["../my%20pic.png"]);
}

#[test]
fn broken_links_fail_the_build() {
    let links = "[a](othre.md)\n[b](other.md#prat)\n[c](#none)\n![d](gone.png)\n[e](draft.md)\n[f]()\n[g](../../x)\n<a href=\"no.md\">h</a>\n[i](other/fig-x.svg)";
    let site = Site::new(&[
        ("content/a.md", links),
        ("content/other.md", "## Part"),
        ("content/draft.md", "---\ndraft: true\n---"),
    ]);
    let run = site.yose(&["build"]).fails(1, &["did you mean `other.md`", "did you mean `part`", "is a draft"]);
    assert_eq!(run.reports().iter().map(|report| report.line).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn shared_definitions_serve_every_page() {
    let site = Site::new(&[
        ("content/defs/a.game", "corner = {4|0}  # shared\nexpect mean(double(corner)) == 4"),
        ("content/b.game", "double(G) = G + G\nswing = 3"),
        ("content/one.md", "`= double(corner) is 4` `= swing is 3`"),
    ]);
    holds(&site.yose(&["build", "--strict"]).passes().out, &["1 page, 0 figures, 3 claims checked"]);
    assert!(!site.path("public/b.game").exists());

    site.write("content/two.md", "```game\ncorner = 1\n```");
    site.yose(&["check"]).fails(1, &["would hide a shared definition", "content/defs/a.game:1"]);
}

#[test]
fn a_fault_in_a_shared_file_is_reported_once_where_it_stands() {
    let site = Site::new(&[
        ("content/a.game", "A = B\nB = A\nC = 1/0\nD = own\nexpect 1 == 2\nmean = 4"),
        ("content/one.md", "`= A` `= C` `= D`\n```game\nown = 1\n```"),
        ("content/two.md", "`= B` `= C`"),
    ]);
    let reports = site.yose(&["check"]).fails(1, &[]).reports();
    let places: Vec<_> = reports.iter().map(|report| (&*report.path, report.line)).collect();
    // Lines 1 and 2 form a cycle, which is reported once. Line 3 divides by zero, line 4 uses a page's own name, and
    // line 5 is false. Line 6 redefines a built-in, which is an error if nothing uses the new definition.
    assert_eq!(places, [1, 3, 4, 5, 6].map(|line| ("content/a.game", line)));
}

#[test]
fn a_page_does_not_see_another_page() {
    let site = Site::new(&[("content/a.md", "```game\nA = 1\n```"), ("content/b.md", "`= A`")]);
    site.yose(&["check"]).fails(1, &["unknown name `A`"]);
}

#[test]
fn two_sources_for_one_address_are_an_error() {
    for other in ["content/a/index.md", "content/a.markdown", "static/a/index.html", "static/a"] {
        Site::new(&[("content/a.md", ""), (other, "")]).yose(&["check"]).fails(1, &["content/a.md", other]);
    }
}

#[test]
fn a_site_can_replace_any_file_of_the_theme() {
    let site = Site::new(&[
        ("content/a.md", "---\ntitle: A & B\nextra:\n  mood: calm\n---\nText."),
        (
            "templates/page.html",
            "{{ page.title }}|{{ page.extra.mood }}|{{ site.extra.n }}|{{ root }}|{{ page.content | safe }}",
        ),
        ("static/yose.css", "mine"),
        ("yose.toml", "title = 'T'\n[extra]\nn = 3"),
    ]);
    assert_eq!(site.built("a/index.html"), "A &amp; B|calm|3|../|<p>Text.</p>\n");
    assert_eq!(site.read("public/yose.css"), "mine");

    site.write("templates/page.html", "fine\n{{ page.nothing }}");
    site.yose(&["check"]).fails(1, &["templates/page.html:2:"]);
    site.write("templates/page.html", "{% if %}");
    site.yose(&["check"]).fails(1, &["templates/page.html:1:"]);
}

/// The theme is compiled in from the repository's `static` and `templates`. So copying those folders into a site
/// must change nothing.
#[test]
fn the_built_in_theme_has_every_theme_file_of_the_repository() {
    let site = Site::essay("");
    site.built("a/index.html");
    let with_built_in_theme = tree(&site.path("public"));
    for folder in ["static", "templates"] {
        tree(&repository().join(folder))
            .iter()
            .for_each(|(name, bytes)| site.write(&format!("{folder}/{name}"), bytes));
    }
    site.built("a/index.html");
    assert!(with_built_in_theme == tree(&site.path("public")));
}

#[test]
fn the_theme_asks_nothing_of_the_network() {
    let site = Site::essay(&read("tests/cases/first-essay.md"));
    for page in ["index.html", "a/index.html"] {
        let html = site.built(page);
        for address in [attributes(&html, "href"), attributes(&html, "src")].concat() {
            let file = site.path("public").join(page).with_file_name(address.split('#').next().unwrap());
            assert!(!address.starts_with('/') && file.exists(), "{address}");
        }
    }
    lacks(&site.read("public/yose.css"), &["http", "url(\"/", "@import"]);
}

#[test]
fn settings_are_checked() {
    for (text, words) in [
        ("titel = 'x'", "did you mean `title`"),
        ("budget = 0", "yose.toml:1:10"),
        ("title = ", "yose.toml:1:"),
        ("base_url = 'example.org'", "whole address"),
    ] {
        Site::new(&[("content/a.md", ""), ("yose.toml", text)]).yose(&["check"]).fails(1, &[words]);
    }
}

#[test]
fn drafts_are_left_out_and_the_summary_says_so() {
    let site = Site::essay("---\ndraft: true\n---\n`= 1 is 2`");
    holds(&site.yose(&["build"]).passes().out, &["1 draft left out and not checked"]);
    assert!(!site.path("public/a").exists());
    site.yose(&["build", "--drafts"]).fails(1, &["written 2"]);
}

#[test]
fn a_failed_build_leaves_the_last_site_whole_and_a_good_one_leaves_nothing_stale() {
    let site = Site::new(&[("content/a.md", "One."), ("content/old.md", "")]);
    site.built("a/index.html");
    let before = tree(&site.path("public"));
    std::fs::remove_file(site.path("content/old.md")).unwrap();
    site.write("content/a.md", "Two `= 1 is 2`.");
    site.yose(&["build"]).fails(1, &[]);
    assert!(before == tree(&site.path("public")));

    site.write("content/a.md", "Two.");
    holds(&site.built("a/index.html"), &["Two."]);
    assert!(!site.path("public/old").exists());
    // Only `content` and `public` are left, and no temporary folder.
    assert_eq!(std::fs::read_dir(site.path("")).unwrap().count(), 2);
}

#[test]
fn a_killed_build_leaves_one_whole_site() {
    let site = Site::new(&[]);
    let write = |word: &str| (0..300).for_each(|page| site.write(&format!("content/{page}.md"), word));
    write("earlier");
    site.built("index.html");
    write("afterwards");
    let mut build = site.command(YOSE).arg("build").stdout(std::process::Stdio::null()).spawn().unwrap();
    // The new site is written to a temporary folder first. Wait until page 0 appears there, or the build ends.
    while !site.path(".public.yose-new/0").exists() && build.try_wait().unwrap().is_none() {}
    let _ = build.kill();
    build.wait().unwrap();
    let new = (0..300).filter(|page| site.read(&format!("public/{page}/index.html")).contains("afterwards")).count();
    assert!(new == 0 || new == 300, "{new} pages are new");

    site.built("index.html");
    // Only `content` and `public` are left, and no temporary folder.
    assert_eq!(std::fs::read_dir(site.path("")).unwrap().count(), 2);
}

#[test]
fn the_output_never_replaces_what_yose_did_not_write() {
    let site = Site::new(&[("content/a.md", ""), ("notes/precious.txt", "x"), ("public/.git", "gitdir: x")]);
    let before = tree(&site.path(""));
    for out in ["notes", ".", "..", "content", "content/out", "static", "public", "notes/precious.txt"] {
        site.yose(&["build", "--out", out]).fails(2, &[out]);
    }
    assert!(before == tree(&site.path("")));
    for _ in 0..2 {
        site.yose(&["build", "--out", "deep/out"]).passes();
    }
    assert!(site.path("deep/out/a/index.html").exists());
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let essay = read("tests/cases/first-essay.md");
    let outputs = ["1", "4"].map(|threads| {
        let site = Site::new(&[("content/a.md", &essay), ("content/b.md", &essay), ("content/c/d.md", &essay)]);
        Run::of(site.command(YOSE).arg("build").env("RAYON_NUM_THREADS", threads), b"").passes();
        tree(&site.path("public"))
    });
    assert!(outputs[0] == outputs[1]);
}

#[test]
fn other_line_ends_and_encodings_give_the_same_bytes() {
    let essay = read("tests/cases/first-essay.md") + "\n$$\n1 +\n1\n$$\nCafé ↑\n";
    let windows = format!("\u{feff}{}", essay.replace('\n', "\r\n"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let site = Site::essay(&essay);
    let clean = site.built("a/index.html");
    for bytes in [
        windows.clone().into_bytes(),
        essay.replace('\n', "\r").into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(&essay, u16::to_le_bytes),
    ] {
        site.write("content/a.md", bytes);
        assert_eq!(site.built("a/index.html"), clean);
    }
    site.write("content/a.md", b"One\r\nCaf\xe9");
    site.yose(&["check"]).fails(1, &["Latin-1", "content/a.md:2:4"]);
}

#[cfg(unix)]
#[test]
fn links_in_the_file_system_are_followed_or_reported() {
    let site = Site::new(&[("content/a.md", ""), ("elsewhere/b.md", "`= 1 is 2`")]);
    for (target, link) in [("../elsewhere", "linked"), (".", "loop"), ("missing", "dangling.md"), ("missing", ".#a.md")]
    {
        std::os::unix::fs::symlink(target, site.path("content").join(link)).unwrap();
    }
    site.yose(&["check"]).fails(1, &["content/linked/b.md:1", "content/loop", "content/dangling.md", "3 errors"]);
}
