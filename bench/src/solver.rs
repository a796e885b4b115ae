//! Times yose against `cgt`, another Rust solver, and then alone on work that is too large for `cgt`.
//!
//! A *workload* is a file in `workloads/` with a sum of games on each line. For example, `hot6.txt` adds six games.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{Measure, median, once};

/// The *pool* of games from which the sweep makes its boards.
///
/// The sweep's rule of thumb ranks positions by a formula with one parameter, the *weight*. The benchmark asks for
/// every weight from −4 to 2, so the boards must be played again whenever a change of weight alters the ranking.
/// This pool is *dense* in that its ranking alters many times in that range.
const DENSE: &str =
    "[{2|0}, {6|0}, {4|-4}, {5|{4|0}}, {4|{2|0}}, {{10|0}|-1}, {{9|1}|0}, {3|{2|-8}}, {{6|2}|{1|-3}}, {{10|2}|{0|-6}}]";

pub fn workload(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("workloads").join(name))?)
}

/// The recorded Left stop of each sum in the workload with this name.
fn answers(name: &str) -> Result<Vec<String>> {
    let table = workload("answers.tsv")?;
    let line = table.lines().find_map(|line| line.strip_prefix(&format!("{name}\t"))).context("no answer")?;
    Ok(line.split(' ').map(str::to_owned).collect())
}

/// Input for `yose eval` that asks for the Left stop of each sum.
fn stops_query(sums: &str) -> String {
    sums.lines().map(|sum| format!("left_stop({sum})\n")).collect()
}

/// Input for `yose eval` that asks for the score of a board whose regions are the sum's terms.
fn score_query(sum: &str) -> String {
    format!("score([{}])\n", sum.replace(" + ", ", "))
}

/// Asks for the same score by another route: the players change places, and the result is negated.
fn mirrored_score_query(sum: &str) -> String {
    format!("-score([-G for G in [{}]], first: right)\n", sum.replace(" + ", ", "))
}

pub fn eval(yose: &Path) -> Command {
    let mut command = Command::new(yose);
    command.arg("eval").env("RAYON_NUM_THREADS", "1");
    command
}

/// Times `cgt` on this input, in a process of its own.
pub fn peer(input: &str) -> Result<Measure> {
    median(Command::new(std::env::current_exe()?).arg("--peer"), input)
}

pub fn run(yose: &Path) -> Result<()> {
    println!("| Work | cgt | yose | Times faster |\n|---|---|---|---|");
    let row = |work: &str, theirs: &Measure, ours: &Measure| {
        println!("| {work} | {theirs} | {ours} | {:.0} |", theirs.seconds / ours.seconds)
    };
    // cgt's time for hot6, with which `beyond` compares its own times.
    let mut yardstick = None;
    for name in ["hot6", "hot7", "switch16", "pile64", "multisets990"] {
        let sums = workload(&format!("{name}.txt"))?;
        let (theirs, ours) = (peer(&sums)?, median(&mut eval(yose), &stops_query(&sums))?);
        ensure!(theirs.output == ours.output, "{name}: the two disagree");
        row(&format!("Canonical sum: {name}"), &theirs, &ours);
        if name == "hot6" {
            yardstick = Some(theirs.seconds);
        }
    }
    for (rows, columns) in [(5, 5), (4, 6), (3, 10)] {
        // cgt reads a board as its rows, so an empty 2×3 board is `...|...`.
        let board_for_cgt = vec![".".repeat(columns); rows].join("|");
        let theirs = peer(&board_for_cgt)?;
        let board = format!("domineering({rows}, {columns})");
        ensure!(
            once(&mut eval(yose), &format!("{board} == {}", theirs.output))?.output == "true\n",
            "{board}: the two disagree"
        );
        row(&format!("Domineering {rows}×{columns}"), &theirs, &median(&mut eval(yose), &board)?);
    }
    beyond(yose, yardstick.context("no yardstick")?)
}

/// `yardstick` is cgt's time for hot6.
fn beyond(yose: &Path, yardstick: f64) -> Result<()> {
    println!("\n| Work | yose | Share of cgt's time for hot6 |\n|---|---|---|");
    let row = |work: &str, ours: &Measure| println!("| {work} | {ours} | {:.2} |", ours.seconds / yardstick);
    let checked = |work: &str, input: &str, answer: &str| {
        let ours = median(&mut eval(yose), input)?;
        ensure!(ours.output.trim() == answer, "{work}: {}, not {answer}", ours.output);
        row(work, &ours);
        Ok(())
    };
    checked("Canonical sum: hot12", &stops_query(&workload("hot12.txt")?), &answers("hot12")?[0])?;
    for name in ["regions30", "regions40", "unsolved"] {
        let sums = workload(&format!("{name}.txt"))?;
        for (index, (sum, answer)) in sums.lines().zip(answers(name)?).enumerate() {
            let place = index + 1;
            checked(&format!("`score`: {name}, board {place}"), &score_query(sum), &answer)?;
            let mirrored = once(&mut eval(yose), &mirrored_score_query(sum))?;
            ensure!(mirrored.output.trim() == answer, "{name}, board {place}: its negative gives {}", mirrored.output);
        }
    }
    let folder = tempfile::tempdir()?;
    let mut sweep = Command::new(yose);
    // A board's size is its number of regions, so there are 4 sizes. The ranking alters at 25 weights, all between −4
    // and 2. Each size has a row for each of those weights, and for each of the 26 ranges that they mark off.
    sweep.args(["figure", "sweep", DENSE, "weights: -4..2", "sizes: 2..5", "expect len(rows) == 4 * 51", "--out"]);
    row(
        "Every weight of the dense pool, sizes 2 to 5, all cores",
        &median(sweep.arg(folder.path().join("sweep.svg")), "")?,
    );
    Ok(())
}
