//! Runs every example in the README and in `docs/`. Each page is one session in a fresh folder:
//!
//! - A block with `file=PATH` after its language is written there, and one with `append=PATH` is added to that file.
//! - Any other `markdown` or `md` block is an essay by itself, beside those files, and must pass `--strict`.
//! - A `console` block's `$` lines are run by `sh`, and must print what follows them.
//! - In a table headed "Expression" and "Prints", each row is evaluated.
//! - `sh` blocks install things or need a network, so only their `yose` flags are checked.
//!
//! `.ci/manual` also builds the pages as a site, which runs each `markdown` block but no `md` block.

#![cfg(unix)]

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::{Run, Site, YOSE, holds, read, repository, tree};

const GIT_IDENTITY: [&str; 4] = ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"];

struct FencedBlock {
    /// The words after its fence.
    info: String,
    text: String,
}

fn pages() -> Vec<String> {
    let mut pages = vec!["README.md".to_owned()];
    for name in tree(&repository().join("docs")).into_keys() {
        if name.ends_with(".md") {
            pages.push(format!("docs/{name}"));
        }
    }
    pages
}

fn events(source: &str) -> Parser<'_> {
    Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
}

/// Reads on to the end of an element, and gives its words.
fn text_until(events: &mut Parser<'_>, end: TagEnd) -> String {
    let mut text = String::new();
    for event in events {
        match event {
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(tag) if tag == end => break,
            _ => {}
        }
    }
    text
}

fn fenced_blocks(source: &str) -> Vec<FencedBlock> {
    let mut blocks = Vec::new();
    let mut events = events(source);
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            blocks.push(FencedBlock { info: info.to_string(), text: text_until(&mut events, TagEnd::CodeBlock) });
        }
    }
    blocks
}

/// The cells of each row, in the tables whose last columns are "Expression" and "Prints".
fn example_rows(source: &str) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    let mut is_table_of_examples = false;
    let mut events = events(source);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => cells.clear(),
            Event::Start(Tag::TableCell) => cells.push(text_until(&mut events, TagEnd::TableCell)),
            Event::End(TagEnd::TableHead) => {
                is_table_of_examples = cells.ends_with(&["Expression".into(), "Prints".into()])
            }
            Event::End(TagEnd::TableRow) if is_table_of_examples => rows.push(cells.clone()),
            _ => {}
        }
    }
    rows
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(source: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut events = events(source);
    while let Some(event) = events.next() {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            let mut anchor = text_until(&mut events, TagEnd::Heading(level)).to_lowercase().replace(' ', "-");
            anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
            anchors.push(anchor);
        }
    }
    anchors
}

fn run_session(site: &Site, page: &str, session: &str) {
    let path = format!("{}:{}", Path::new(YOSE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = site.command("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path);
        for variable in GIT_IDENTITY {
            shell.env(variable, "test");
        }
        assert_eq!(Run::of(&mut shell, b"").out.trim_end(), expected.trim_end(), "{page}: {command}");
    }
}

fn check_essay(site: &Site, page: &str, essay: &str) {
    site.write("content/example.md", essay);
    let run = site.yose(&["check", "--strict"]);
    assert_eq!(run.status, 0, "{page}: {}", run.err);
    std::fs::remove_file(site.path("content/example.md")).unwrap();
}

fn check_flags(site: &Site, script: &str) {
    for line in script.lines().filter_map(|line| line.strip_prefix("yose ")) {
        let words: Vec<&str> = line.split(' ').collect();
        let help = site.yose(&[words[0], "--help"]).passes().out;
        for flag in words.iter().filter(|word| word.starts_with("--")) {
            holds(&help, &[flag]);
        }
    }
}

fn run_block(site: &Site, page: &str, FencedBlock { info, text }: &FencedBlock) {
    if let Some((_, name)) = info.split_once(" file=") {
        return site.write(name, text);
    }
    if let Some((_, name)) = info.split_once(" append=") {
        return site.write(name, format!("{}\n{text}", site.read(name)));
    }
    match info.as_str() {
        "markdown" | "md" => check_essay(site, page, text),
        "console" => run_session(site, page, text),
        "json" => assert!(serde_json::from_str::<serde_json::Value>(text).is_ok(), "{page}: {text}"),
        "sh" => check_flags(site, text),
        _ => assert_eq!(info, "text", "{page} has an example that nothing runs"),
    }
}

#[test]
fn every_example_runs() {
    for page in pages() {
        let site = Site::new(&[]);
        for block in fenced_blocks(&read(&page)) {
            run_block(&site, &page, &block);
        }
    }
}

#[test]
fn every_expression_prints_what_its_table_says() {
    let mut count = 0;
    for page in pages() {
        for row in example_rows(&read(&page)) {
            let [.., expression, prints] = &row[..] else { panic!("{page}: {row:?}") };
            assert_eq!(&yose::eval(expression).unwrap_or("error".into()), prints, "{page}: {expression}");
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn every_link_leads_somewhere_on_a_forge() {
    for page in pages() {
        for event in events(&read(&page)) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            if dest_url.starts_with("https://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let own_path = repository().join(&page);
            let target = if file.is_empty() { own_path } else { own_path.with_file_name(file) };
            assert!(target.exists(), "{page}: {dest_url}");
            if !anchor.is_empty() {
                let known = anchors(&std::fs::read_to_string(target).unwrap());
                assert!(known.iter().any(|known| known == anchor), "{page}: {dest_url}");
            }
        }
    }
}

/// On a forge, the README's table is the manual's table of contents.
#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    for page in pages() {
        if page != "README.md" && page != "docs/index.md" {
            holds(&readme, &[&format!("]({page}) |")]);
        }
    }
}

#[test]
fn the_readme_s_picture_is_the_figure_of_its_first_example() {
    let example = &fenced_blocks(&read("README.md"))[0];
    let figure = Site::essay(&example.text).built("a/fig-hane.svg");
    let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hane.svg");
    std::fs::write(&fresh, &figure).unwrap();
    assert!(figure == read("docs/hane.svg"), "the figure has changed: cp {} docs/hane.svg", fresh.display());
}

/// The manual's site draws its figures from the file, while a reader sees the block.
#[test]
fn the_game_record_in_the_manual_is_the_one_beside_it() {
    holds(&read("docs/boards.md"), &[&format!("file=content/short.sgf\n{}```", read("docs/short.sgf"))]);
}

#[test]
fn the_repository_s_own_essays_pass() {
    Run::of(std::process::Command::new(YOSE).args(["check", "--strict", "--locked"]).arg(repository()), b"").passes();
}
