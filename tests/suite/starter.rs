//! `yose init`, and the site that it writes.

use std::collections::BTreeSet;

use crate::support::{Site, holds, lacks};

#[test]
fn init_makes_a_site_that_passes_and_overwrites_nothing() {
    let site = Site::new(&[("blog/yose.toml", "title = 'Mine'")]);
    holds(
        &site.yose(&["init", "blog"]).passes().out,
        &["kept blog/yose.toml", "wrote blog/content/first-essay.md", "next: yose serve blog\n"],
    );
    holds(&site.yose(&["audit", "blog", "--strict"]).passes().out, &["2 pages, 3 figures", "computed, 0 only typed"]);
    site.write("blog/content/index.md", "Edited.");
    lacks(&site.yose(&["init", "blog"]).passes().out, &["wrote", "note:"]);
    assert_eq!([site.read("blog/yose.toml"), site.read("blog/content/index.md")], ["title = 'Mine'", "Edited."]);
}

#[test]
fn changing_any_digit_to_any_other_fails() {
    let site = Site::new(&[]);
    site.yose(&["init"]).passes();
    let essay = site.read("content/first-essay.md");
    holds(&essay, &["Change any number in it", "```goban"]);
    let mut changed_files = BTreeSet::new();
    for (offset, digit) in essay.match_indices(|c: char| c.is_ascii_digit()) {
        for other in (0..10).map(|other| other.to_string()).filter(|other| other != digit) {
            let name = format!("content/at-{offset}-to-{other}.md");
            site.write(&name, format!("{}{other}{}", &essay[..offset], &essay[offset + 1..]));
            changed_files.insert(name);
        }
    }
    let run = site.yose(&["check", "--format", "json"]).fails(1, &[]);
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let errors = report["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == "error");
    let failed_files: BTreeSet<String> = errors.map(|error| error["file"].as_str().unwrap().to_owned()).collect();
    assert_eq!(failed_files, changed_files);
}

#[cfg(unix)]
#[test]
fn a_shell_reads_the_hint_back_as_the_folder() {
    let site = Site::new(&[]);
    for folder in ["my site", "it's", "$HOME", "a;b", "ends ", "~", "*", "é", "./-x"] {
        let out = site.yose(&["init", folder]).passes().out;
        let (_, argument) = out.rsplit_once("next: yose serve ").unwrap();
        let echoed = site.command("sh").args(["-c", &format!("printf '[%s]' {argument}")]).output().unwrap();
        assert_eq!(String::from_utf8(echoed.stdout).unwrap(), format!("[{folder}]"));
    }
}

#[test]
fn a_gitignore_that_lacks_public_is_pointed_out_and_kept() {
    let note = ".gitignore lacks `public`";
    for text in ["", "target\n", "# public\n", "publications\n", "docs/public\n", "public\n!/public\n"] {
        let site = Site::new(&[(".gitignore", text)]);
        holds(&site.yose(&["init"]).passes().out, &[note]);
        assert_eq!(site.read(".gitignore"), text);
    }
    for text in ["public", "a\r\n/public/\r\n", "\u{feff}public/*\n", "**/public \n"] {
        lacks(&Site::new(&[(".gitignore", text)]).yose(&["init"]).passes().out, &[note]);
    }
}
