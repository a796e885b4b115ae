//! How time and memory grow when an input of some shape is made four times as large.

mod shapes;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::measure::{once, time};
use shapes::{Files, Shape, shapes};

const SCALE: usize = 4;
/// The most that time or memory may grow by.
const MOST_GROWTH: f64 = 6.0;
const RUNS: usize = 3;

struct Cost {
    /// User and system time. Unlike wall time, this does not hide work on other threads.
    processor_seconds: f64,
    megabytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {:.0} MB", time(self.processor_seconds), self.megabytes)
    }
}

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
        println!("| {name} | {size} | {small} | {large} | {time_growth:.1}× | {memory_growth:.1}× |");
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

/// The cost of the quickest of a few runs.
fn measure(yose: &Path, shape: &Shape, size: usize) -> Result<Cost> {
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
        let mut command = Command::new(yose);
        command.current_dir(site).args(arguments.split(' '));
        // The output is discarded, because capturing it would make this process use more memory.
        // That would spoil the measurement, since a child's peak memory includes its parent's.
        let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        ensure!(ended.status.code() == Some(shape.exit_code), "{} ended with {}", shape.name, ended.status);
        let processor_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        runs.push(Cost { processor_seconds, megabytes: ended.rusage.maxrss as f64 / 1e6 });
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
