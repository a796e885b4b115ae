//! Runs `tests/browser` in Chromium and Firefox, on this repository's site and on one made for the purpose.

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

/// The browser that a variable names, or else the first of these on the path.
fn browser(variable: &str, names: &[&str]) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).or_else(|| program(names))
}

/// A user's own style sheet, which replaces the theme's. It sizes each SVG as if that were a whole figure.
/// Figures made of several pictures must still be legible on a phone under these rules.
const OWN_STYLE: &str = "body { margin: 0 1rem; } .scroll { overflow-x: auto; } th, td { padding: 0.3rem 0.75rem; }
.figure svg { width: 100%; min-width: calc(var(--width) * 0.72); max-width: calc(var(--width) * 1.12); height: auto; }
figure { margin: 0; }";

#[test]
fn the_pages_work_in_browsers() {
    let chromium = browser("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"]);
    let firefox = browser("FIREFOX", &["firefox-esr", "firefox"]);
    let (Some(chromium), Some(firefox), Some(_)) = (chromium, firefox, program(&["npm"])) else {
        let notice =
            "THE BROWSER TESTS DID NOT RUN: install Chromium, Firefox and Node.js, or set CHROMIUM and FIREFOX";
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
        ("content/games.md", &read("tests/browser/games.md")),
        ("content/hard.md", &read("tests/cases/hard-figures.md")),
    ]);
    sample.yose(&["build", "--strict", "--out", "built/sample"]).passes();
    sample.yose(&["build", repository().to_str().unwrap(), "--out", "built/essays"]).passes();
    let bare = Site::new(&[("content/hard.md", &read("tests/cases/hard-figures.md")), ("static/yose.css", OWN_STYLE)]);
    bare.yose(&["build", "--out", sample.path("built/bare").to_str().unwrap()]).passes();
    let live = Site::essay("First.");
    let preview = Preview::start(&live);
    let mut node = Command::new("node");
    node.args(["--test", "all.test.js"])
        .current_dir(folder)
        .env("CHROMIUM", chromium)
        .env("FIREFOX", firefox)
        .env("YOSE", env!("CARGO_BIN_EXE_yose"))
        .env("BUILT", sample.path("built"));
    Run::of(node.env("PREVIEW", &preview.address).env("PREVIEWED", live.path("content/a.md")), b"").passes();
}
