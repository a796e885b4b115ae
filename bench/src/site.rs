//! A large site against Hugo, its growth with size, and an edit in its preview.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::essays::write_sites;
use crate::measure::{Measure, middle, once, time};

const PAGES: usize = 1_000;
const RUNS: usize = 7;

/// Each run writes a folder of its own, so that none pays for removing another's.
fn cold_build(program: &Path, arguments: [&str; 2], site: &Path, run: usize) -> Result<Measure> {
    let measure =
        once(Command::new(program).current_dir(site).args(arguments).arg(site.join(format!("out-{run}"))), "")?;
    ensure!(measure.is_success, "{} failed", program.display());
    Ok(measure)
}

pub fn run(yose: &Path) -> Result<()> {
    let yose = &yose.canonicalize()?;
    let folder = tempfile::tempdir()?;
    let [large, small] = ["large", "small"].map(|name| folder.path().join(name));
    write_sites(&large, PAGES)?;
    write_sites(&small, PAGES / 10)?;
    let (mut theirs, mut ours, mut tenth) = (Vec::new(), Vec::new(), Vec::new());
    for run in 0..RUNS {
        theirs.push(cold_build(Path::new("hugo"), ["--quiet", "--destination"], &large.join("hugo"), run)?);
        ours.push(cold_build(yose, ["build", "--out"], &large.join("yose"), run)?);
        tenth.push(cold_build(yose, ["build", "--out"], &small.join("yose"), run)?);
    }
    let [theirs, ours, tenth] = [theirs, ours, tenth].map(middle);
    ensure!(ours.output.starts_with(&format!("{PAGES} pages, {} figures", 5 * PAGES)), "{}", ours.output);
    let edit = edit_in_preview(yose, &large.join("yose"))?;
    let hugo_version = once(Command::new("hugo").arg("version"), "")?.output;
    // The name and the version number come before any `+` or `-`.
    let hugo = hugo_version.split(['+', '-']).next().unwrap_or_default();
    println!("\n| Site | Measured | Ratio |\n|---|---|---|");
    println!("| {hugo}, {PAGES} essays without figures | {theirs} | |");
    println!("| yose, the same with 5 figures each | {ours} | {:.2} of Hugo's time |", ours.seconds / theirs.seconds);
    println!(
        "| yose, {} essays | {tenth} | ten times the pages take {:.1} times as long |",
        PAGES / 10,
        ours.seconds / tenth.seconds
    );
    println!(
        "| From a save to the new page in the preview | {} | {:.3} of the cold build |",
        time(edit),
        edit / ours.seconds
    );
    Ok(())
}

/// The lines that the preview's server prints.
type ServerOutput = Lines<BufReader<ChildStdout>>;

/// Starts a preview, and gives the median time from a save to the new page, in seconds.
fn edit_in_preview(yose: &Path, site: &Path) -> Result<f64> {
    let mut server =
        Command::new(yose).current_dir(site).args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
    let mut output = BufReader::new(server.stdout.take().context("no output")?).lines();
    // The server must be stopped even if the edits fail, so there is no `?` here.
    let median = median_edit_time(&mut output, site);
    server.kill().and_then(|()| server.wait())?;
    median
}

/// Adds a sentence to one essay in each run, and times how long the server takes to show that sentence.
fn median_edit_time(output: &mut ServerOutput, site: &Path) -> Result<f64> {
    let address = read_address(output)?;
    let essay = site.join("content/essay-0.md");
    let mut times = Vec::new();
    for edit in 0..RUNS {
        std::thread::sleep(Duration::from_millis(300));
        let words = format!("Edit number {edit}.");
        let mut page = String::new();
        let start = Instant::now();
        fs::OpenOptions::new().append(true).open(&essay)?.write_all(format!("\n{words}\n").as_bytes())?;
        while !page.contains(&words) {
            // The server prints a line after each build, so this waits for the next build.
            output.next().context("the preview ended")??;
            let mut socket = TcpStream::connect(&address)?;
            socket.write_all(b"GET /essay-0/ HTTP/1.0\r\n\r\n")?;
            socket.read_to_string(&mut page)?;
        }
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

/// The server's `HOST:PORT`, which it prints as `http://HOST:PORT/`.
fn read_address(output: &mut ServerOutput) -> Result<String> {
    // The address comes before the first build's totals if that build is slow, and otherwise after them.
    let first_lines = output.take(2).collect::<Result<Vec<_>, _>>()?;
    let line = first_lines.iter().find(|line| line.contains("http://")).context("no address")?;
    let after_second_slash = line.split('/').nth(2).context("no address")?;
    Ok(after_second_slash.to_owned())
}
