//! What more cores give to one page of heavy figures, and what a costly shared definition costs a site.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::go::diagram_of_case;
use crate::measure::{Measure, median};

const FIGURES: usize = 8;
/// A *tally* is a figure that scores a board. Each board is tallied as it is, and again with the colours swapped.
const TALLIES_PER_BOARD: usize = 2;
const PAGES: usize = 40;
/// Eight heavy figures may need more than the default.
const BUDGET: &str = "4000000000";

pub fn run(yose: &Path) -> Result<()> {
    println!("\n| Work | One thread | All cores | Ratio |\n|---|---|---|---|");
    compare(yose, &format!("One page with {FIGURES} large Go regions"), &site_of(&gobans()?)?)?;

    // Each line is a board of thirty regions. Only the fourth board is heavy work to score.
    let thirty = read("workloads/regions30.txt")?;
    let mostly_light: Vec<&str> = thirty.lines().take(FIGURES / TALLIES_PER_BOARD).collect();
    compare(yose, &format!("One page with {FIGURES} tallies of thirty regions"), &site_of(&tallies(&mostly_light))?)?;
    let larger = read("workloads/regions40.txt")? + &read("workloads/unsolved.txt")?;
    let heavy: Vec<&str> = thirty.lines().nth(3).into_iter().chain(larger.lines()).collect();
    let heavy_tallies = TALLIES_PER_BOARD * heavy.len();
    compare(yose, &format!("One page with {heavy_tallies} heavy tallies"), &site_of(&tallies(&heavy))?)?;

    let one_page = compare(yose, "One page that uses a costly shared definition", &sharing_site(1)?)?;
    let many_pages = compare(yose, &format!("{PAGES} such pages"), &sharing_site(PAGES)?)?;
    println!("\nOn one thread, the {PAGES} pages take {:.2} times as long as one.", many_pages / one_page);
    Ok(())
}

/// Builds the site on one thread and on all, which must give the same first page. Gives the seconds on one.
fn compare(yose: &Path, work: &str, site: &TempDir) -> Result<f64> {
    let first_page = || fs::read(site.path().join("public/0/index.html"));
    let one_thread = build(yose, site, "1")?;
    let page_from_one = first_page()?;
    // To rayon, 0 means a thread for each core.
    let all_cores = build(yose, site, "0")?;
    ensure!(first_page()? == page_from_one, "{work}: the threads changed the page");
    println!("| {work} | {one_thread} | {all_cores} | {:.2} |", one_thread.seconds / all_cores.seconds);
    Ok(one_thread.seconds)
}

fn build(yose: &Path, site: &TempDir, threads: &str) -> Result<Measure> {
    let mut command = Command::new(yose);
    command.arg("build").arg(site.path()).args(["--budget", BUDGET]).env("RAYON_NUM_THREADS", threads);
    median(&mut command, "")
}

fn read(path: &str) -> Result<String> {
    Ok(fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))?)
}

/// A figure for each of the last regions in the tests' table of large ones.
fn gobans() -> Result<String> {
    let mut text = String::new();
    for case in read("../tests/cases/go-large.tsv")?.lines().rev().take(FIGURES) {
        let lines = diagram_of_case(case);
        text += &format!("```goban\n{lines}\n```\n\n");
    }
    Ok(text)
}

/// The page defines the boards, and tallies each as it is and with the colours swapped.
fn tallies(sums: &[&str]) -> String {
    let mut text = String::new();
    for (number, sum) in sums.iter().enumerate() {
        text += &format!("```game\nboard{number} = [{}]\n```\n\n", sum.replace(" + ", ", "));
        for regions in [format!("board{number}"), format!("[-region for region in board{number}]")] {
            // A tally normally fails if its estimate differs from the exact score. `expect either` lets the two differ.
            text += &format!("```tally\n{regions}\nexpect either\n```\n\n");
        }
    }
    text
}

fn site_of(essay: &str) -> Result<TempDir> {
    let site = empty_site()?;
    fs::write(site.path().join("content/0.md"), essay)?;
    Ok(site)
}

/// Each page draws a game that is made from the value of one large board.
fn sharing_site(pages: usize) -> Result<TempDir> {
    let site = empty_site()?;
    fs::write(site.path().join("content/shared.game"), "costly = domineering(3, 10) + 1/2\n")?;
    for number in 0..pages {
        let text = format!("```thermograph\ncostly + {number}\n```\n");
        fs::write(site.path().join(format!("content/{number}.md")), text)?;
    }
    Ok(site)
}

fn empty_site() -> Result<TempDir> {
    let site = tempfile::tempdir()?;
    fs::create_dir(site.path().join("content"))?;
    Ok(site)
}
