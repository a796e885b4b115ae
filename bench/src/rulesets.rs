//! The built-in games and an author's game, against the *peer* and on work that is beyond the peer.
//!
//! The peer is `cgt`, another Rust library that solves games.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{median, once};
use crate::solver::{eval, peer, workload};

const AUTHORS_DOMINEERING: &str = r###"
upright(p) = rewrites(p, ".|.", "#|#")
flat(p) = rewrites(p, "..", "##")
board = ruleset(left: upright, right: flat)
"###;
const FOUR_BY_FOUR: &str = "....|....|....|....";

pub fn run(yose: &Path) -> Result<()> {
    against_the_peer(yose)?;
    beyond_the_peer(yose)?;
    strips(yose)?;
    an_authors_game(yose)
}

fn against_the_peer(yose: &Path) -> Result<()> {
    println!("\n| Work | cgt | yose | Times faster |\n|---|---|---|---|");
    for (game, board) in [("snort", ".....|.....|....."), ("amazons", "X...|....|...O"), ("amazons", "X...|.#..|...O")]
    {
        let theirs = peer(&format!("{game} {board}"))?;
        let position = format!("{game}(\"{board}\")");
        let verdict = once(&mut eval(yose), &format!("{position} == {}", theirs.output))?;
        ensure!(verdict.output == "true\n", "{position}: the two disagree");
        let ours = median(&mut eval(yose), &format!("left_stop({position})"))?;
        let shown = position.replace('|', "\\|");
        println!("| `{shown}` | {theirs} | {ours} | {:.0} |", theirs.seconds / ours.seconds);
    }
    Ok(())
}

fn beyond_the_peer(yose: &Path) -> Result<()> {
    println!("\n| Work | Answer | yose |\n|---|---|---|");
    for work in ["outcome(domineering(6, 6))", "outcome(domineering(2, 30))", "grundy(octal(\"0.007\", 100000))"] {
        let ours = median(&mut eval(yose), work)?;
        println!("| `{work}` | {} | {ours} |", ours.output.trim());
    }
    Ok(())
}

/// Each strip of Toads and Frogs has 12 pieces, placed at random on 40 squares.
fn strips(yose: &Path) -> Result<()> {
    let strips = workload("strips40.txt")?;
    for question in ["outcome", "left_stop"] {
        let mut answered = 0;
        for strip in strips.lines() {
            if once(&mut eval(yose), &format!("{question}(toads_and_frogs(\"{strip}\"))"))?.is_success {
                answered += 1;
            }
        }
        println!("\n`{question}` is within the budget for {answered} of {} strips.", strips.lines().count());
    }
    Ok(())
}

fn an_authors_game(yose: &Path) -> Result<()> {
    let site = tempfile::tempdir()?;
    std::fs::create_dir(site.path().join("content"))?;
    let check = |game: &str| {
        let claim = format!("expect left_stop({game}(\"{FOUR_BY_FOUR}\")) == 0");
        std::fs::write(site.path().join("content/a.md"), format!("```game{AUTHORS_DOMINEERING}{claim}\n```\n"))?;
        median(Command::new(yose).arg("check").arg(site.path()), "")
    };
    let authors = check("board")?;
    let built_in = check("domineering")?;
    // `peer` takes a board with no game's name before it for Domineering.
    let theirs = peer(FOUR_BY_FOUR)?;
    println!("\nDomineering 4×4: an author's {authors}; built in {built_in}; cgt {theirs}.");
    Ok(())
}
