//! Runs yose and its peers on the same work, checks that their answers match, and prints the ratios.

mod cores;
mod essays;
mod go;
mod growth;
mod measure;
mod peer;
mod refusals;
mod rulesets;
mod site;
mod solver;

use std::path::Path;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--peer"] => peer::answer_each_line(),
        ["--write-site", folder, pages] => essays::write_sites(Path::new(folder), pages.parse()?),
        [yose, "solver"] => solver::run(Path::new(yose)),
        [yose, "refusals"] => refusals::run(Path::new(yose)),
        [yose, "rulesets"] => rulesets::run(Path::new(yose)),
        [yose, "go"] => go::run(Path::new(yose)),
        [yose, "growth"] => growth::run(Path::new(yose)),
        [yose, "cores"] => cores::run(Path::new(yose)),
        [yose, "site"] => site::run(Path::new(yose)),
        [yose] => {
            solver::run(Path::new(yose))?;
            refusals::run(Path::new(yose))?;
            rulesets::run(Path::new(yose))?;
            go::run(Path::new(yose))?;
            cores::run(Path::new(yose))?;
            growth::run(Path::new(yose))?;
            site::run(Path::new(yose))
        }
        _ => bail!("usage: bench/run [solver | refusals | rulesets | go | cores | growth | site]"),
    }
}
