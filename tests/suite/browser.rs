//! Runs `tests/browser` in Chromium, on this repository's site and on one made for the purpose.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use crate::serve::Preview;
use crate::support::{Run, Site, read, repository};

fn program(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path)
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .find(|file| file.is_file())
}

#[test]
fn the_pages_work_in_chromium() {
    let chromium = std::env::var_os("CHROMIUM")
        .map(PathBuf::from)
        .or_else(|| program(&["chromium", "chromium-browser", "google-chrome"]));
    let (Some(chromium), Some(_)) = (chromium, program(&["npm"])) else {
        let notice =
            "THE BROWSER TESTS DID NOT RUN: install Chromium and Node.js, or set CHROMIUM to the browser's path";
        assert!(std::env::var_os("CI").is_none(), "{notice}");
        // Straight to the stream, since the harness hides what a passing test prints.
        return writeln!(std::io::stderr(), "\n{0}\n{notice}\n{0}", "!".repeat(notice.len())).unwrap();
    };
    let folder = repository().join("tests/browser");
    if !folder.join("node_modules").exists() {
        Run::of(Command::new("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(&folder), b"").passes();
    }
    let sample = Site::new(&[
        ("content/sample.md", &read("tests/browser/sample.md")),
        ("content/hard.md", &read("tests/cases/hard-figures.md")),
    ]);
    sample.yose(&["build", "--strict", "--out", "built/sample"]).passes();
    sample.yose(&["build", repository().to_str().unwrap(), "--out", "built/essays"]).passes();
    let live = Site::essay("First.");
    let preview = Preview::start(&live);
    let mut node = Command::new("node");
    node.args(["--test", "pages.test.js"])
        .current_dir(folder)
        .env("CHROMIUM", chromium)
        .env("BUILT", sample.path("built"));
    Run::of(node.env("PREVIEW", &preview.address).env("PREVIEWED", live.path("content/a.md")), b"").passes();
}
