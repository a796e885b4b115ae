//! How long yose takes to refuse work that is beyond the default budget.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::once;
use crate::solver::{eval, peer, workload};

/// Each spends its steps in a different part of yose.
const TOO_HARD: [&str; 7] = [
    "heat(*2000, 1) > 0",
    "domineering(8, 8)",
    "outcome(domineering(11, 11))",
    "left_stop(amazons(\"X....|.....|.....|....O\"))",
    "left_stop(toads_and_frogs(\"TTTTTT............................FFFFFF\"))",
    "grundy(octal(\"0.007\", 10000000))",
    "all(a + b + c > 0 for a in 1..1000 for b in 1..1000 for c in 1..1000)",
];

pub fn run(yose: &Path) -> Result<()> {
    // Machines differ in speed, so each time is also given as a share of a fixed job's. In that job a peer solver, the
    // `cgt` crate, adds up the six games of the workload "hot6".
    let yardstick = peer(&workload("hot6.txt")?)?;
    println!("\n| Refused at the default budget | yose | Share of cgt's time for hot6 |\n|---|---|---|");
    for work in TOO_HARD {
        let ours = once(&mut eval(yose), work)?;
        ensure!(!ours.is_success, "{work} was answered");
        println!("| `{}` | {ours} | {:.1} |", work.replace('|', "\\|"), ours.seconds / yardstick.seconds);
    }
    Ok(())
}
