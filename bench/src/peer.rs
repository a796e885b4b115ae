//! The `cgt` crate as a process, so that it is timed and weighed just as yose is.

use anyhow::{Result, anyhow};
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

/// For a sum it prints the Left stop of the canonical form, and for a Domineering board the form itself.
pub fn answer_each_line() -> Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        if line.starts_with('.') {
            let board: Domineering = line.parse().map_err(|error| anyhow!("{line}: {error:?}"))?;
            println!("{}", board.canonical_form(&ParallelTranspositionTable::new()));
        } else {
            let terms = line
                .split(" + ")
                .map(|term| term.parse::<CanonicalForm>().map_err(|error| anyhow!("{term}: {error:?}")));
            println!("{}", terms.sum::<Result<CanonicalForm>>()?.left_stop());
        }
    }
    Ok(())
}
