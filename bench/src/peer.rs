//! The `cgt` crate as a process, so that it is timed and weighed just as yose is.

use anyhow::{Result, anyhow};
use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

/// Reads standard input, and prints an answer for each line.
///
/// - `snort BOARD` and `amazons BOARD` give the canonical form of a board of that game.
/// - A line that starts with a dot, such as `..|..`, is a Domineering board, and also gives its canonical form.
/// - Any other line is a sum, such as `{4|0} + {2|1}`, and gives its stop with Left moving first.
pub fn answer_each_line() -> Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        if let Some(board) = line.strip_prefix("snort ") {
            println!("{}", Snort::new(empty_grid(board)).canonical_form(&ParallelTranspositionTable::new()));
        } else if let Some(board) = line.strip_prefix("amazons ") {
            let board: Amazons = board.to_lowercase().parse().map_err(|error| anyhow!("{line}: {error:?}"))?;
            println!("{}", board.canonical_form(&ParallelTranspositionTable::new()));
        } else if line.starts_with('.') {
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

/// The graph of an empty rectangular board.
fn empty_grid(board: &str) -> UndirectedGraph<VertexKind> {
    let columns = board.split('|').next().map_or(0, str::len);
    let cells = board.matches('.').count();
    let mut edges = Vec::new();
    for index in 0..cells {
        if index % columns > 0 {
            edges.push((VertexIndex { index: index - 1 }, VertexIndex { index }));
        }
        if index >= columns {
            edges.push((VertexIndex { index: index - columns }, VertexIndex { index }));
        }
    }
    UndirectedGraph::from_edges(&edges, &vec![VertexKind::Single(VertexColor::Empty); cells])
}
