//! The wall time and peak memory of a whole process, its start included.

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

const MOST_RUNS: usize = 15;
/// Runs are repeated until they have taken this long in all.
const ENOUGH_SECONDS: f64 = 5.0;

#[derive(Clone)]
pub struct Measure {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
    pub is_success: bool,
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {:.0} MB", time(self.seconds), self.megabytes)
    }
}

pub fn time(seconds: f64) -> String {
    if seconds < 0.1 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

pub fn once(command: &mut Command, input: &str) -> Result<Measure> {
    let mut input_file = tempfile::tempfile()?;
    input_file.write_all(input.as_bytes())?;
    input_file.rewind()?;
    let mut output_file = tempfile::tempfile()?;
    command.stdin(input_file).stdout(output_file.try_clone()?).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let mut output = String::new();
    output_file.rewind()?;
    output_file.read_to_string(&mut output)?;
    Ok(Measure { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6, output, is_success: usage.status.success() })
}

/// The run of median time. It must succeed.
pub fn median(command: &mut Command, input: &str) -> Result<Measure> {
    let mut runs: Vec<Measure> = Vec::new();
    while runs.len() < MOST_RUNS && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH_SECONDS {
        runs.push(once(command, input)?);
    }
    ensure!(runs.iter().all(|run| run.is_success), "{command:?} failed");
    Ok(middle(runs))
}

pub fn middle(mut runs: Vec<Measure>) -> Measure {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}
