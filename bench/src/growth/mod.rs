//! How time and memory grow when an input of some shape is made four times as large.

mod shapes;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Measure, once, time};
use shapes::{Files, Shape, shapes};

const SCALE: usize = 4;
/// The most that time or memory may grow by.
const MOST_GROWTH: f64 = 6.0;
const RUNS: usize = 3;

pub fn run(yose: &Path) -> Result<()> {
    let yose = yose.canonicalize()?;
    println!("\n| Input | n | At n | At {SCALE}n | Time | Memory |\n|---|---|---|---|---|---|");
    let mut too_steep = Vec::new();
    for shape in shapes() {
        let small = measure(&yose, &shape, shape.size)?;
        let large = measure(&yose, &shape, SCALE * shape.size)?;
        let time_growth = large.processor_seconds / small.processor_seconds;
        let memory_growth = large.megabytes / small.megabytes;
        let Shape { name, size, .. } = shape;
        println!("| {name} | {size} | {} | {} | {time_growth:.1}× | {memory_growth:.1}× |", cost(&small), cost(&large));
        if time_growth > MOST_GROWTH || memory_growth > MOST_GROWTH {
            too_steep.push(name);
        }
    }
    if too_steep.is_empty() {
        println!("\nNone grows more than {MOST_GROWTH} times.");
    } else {
        println!("\nThese grow more than {MOST_GROWTH} times: {}.", too_steep.join("; "));
    }
    Ok(())
}

fn cost(measure: &Measure) -> String {
    format!("{}, {:.0} MB", time(measure.processor_seconds), measure.megabytes)
}

/// The run that took the least processor time. Unlike wall time, that does not hide work on other threads.
fn measure(yose: &Path, shape: &Shape, size: usize) -> Result<Measure> {
    let folder = tempfile::tempdir()?;
    let site = folder.path();
    if let Some(earlier_files) = shape.earlier_files {
        write(site, earlier_files(size))?;
        lock_and_commit(yose, site)?;
    }
    write(site, (shape.files)(size))?;
    let mut runs = Vec::new();
    for run in 0..RUNS {
        // Each run writes a folder of its own, so that none pays for removing another's.
        let arguments = shape.arguments.replace("OUT", &format!("out-{run}"));
        let measure = once(Command::new(yose).current_dir(site).args(arguments.split(' ')), "")?;
        ensure!(measure.exit_code == Some(shape.exit_code), "{} ended with {:?}", shape.name, measure.exit_code);
        runs.push(measure);
    }
    runs.sort_by(|a, b| a.processor_seconds.total_cmp(&b.processor_seconds));
    Ok(runs.swap_remove(0))
}

fn write(site: &Path, files: Files) -> Result<()> {
    let content = site.join("content");
    fs::create_dir_all(&content)?;
    for (name, text) in files {
        fs::write(content.join(name), text)?;
    }
    Ok(())
}

fn lock_and_commit(yose: &Path, site: &Path) -> Result<()> {
    ensure!(once(Command::new(yose).current_dir(site).arg("lock"), "")?.is_success, "yose lock failed");
    for arguments in
        ["init", "add .", "-c user.name=bench -c user.email=bench@localhost commit --no-gpg-sign -m before"]
    {
        let git = once(Command::new("git").current_dir(site).args(arguments.split(' ')), "")?;
        ensure!(git.is_success, "git {arguments} failed");
    }
    Ok(())
}
