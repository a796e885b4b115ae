//! The `residues` block: what n copies of a game leave over, once n times its mean is taken away.
//!
//! The sum of the copies is a *pile*, and what it leaves over is its *residue*.

use super::Solution;
use super::inputs::{Inputs, Subject};
use super::kind::{FigureKind, Subjects};
use super::results::results;
use crate::endgame::centred;
use crate::figure::{self, PiledGame, Residue};
use crate::lang::options::{Count, NamedOption};
use crate::lang::{Evaluated, Value};
use crate::solver::{Floor, Game};

pub(super) static KIND: FigureKind = FigureKind {
    name: "residues",
    subjects: Subjects::Each("a game"),
    options: &[&COPIES],
    results: Results::DECLARED,
    // It predicts no score, so there is none to check against the exact one.
    is_gated: false,
    // The store remembers the sums, so a second figure of the same games costs little.
    shares_work: true,
    solve,
};

static COPIES: NamedOption<Count> = NamedOption {
    name: "copies",
    help: "gives the number of copies in the largest pile",
    takes: Count { range: 1..=256, default: 8 },
};

results! {
    struct Results {
        /// A list with the fewest copies of each game that leave nothing over, or `none`.
        periods: Value,
    }
}

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let copies = inputs.option(&COPIES)?;
    let mut games = Vec::new();
    for subject in inputs.games()? {
        games.push(pile_up(inputs, subject, copies)?);
    }
    let periods = games.iter().map(|game| game.period.map_or(Value::None, Value::count));
    let results = Results { periods: Value::list(inputs.store(), periods)? };
    Ok(Solution::new(results.into_fields(), figure::piles(&games)))
}

/// The residues of one copy of the game, of two, and so on up to `copies`. The *period* is the fewest copies whose
/// residue is 0.
fn pile_up(inputs: &mut Inputs<'_, '_>, subject: Subject, copies: usize) -> Evaluated<PiledGame> {
    let less_its_mean = centred(inputs.store(), subject.game)?;
    let mut left_over = Game::ZERO;
    let mut residues = Vec::new();
    let mut period = None;
    for count in 1..=copies {
        left_over = inputs.store().add(left_over, less_its_mean)?;
        if period.is_none() && left_over == Game::ZERO {
            period = Some(count);
        }
        let spelling = inputs.game_spelling(left_over);
        // These are the height of the residue's game tree, and the number of distinct positions in it.
        let (depth, size) = inputs.store().depth_and_size(left_over)?;
        let thermograph = inputs.store().thermograph(left_over, Floor::Zero)?;
        residues.push(Residue { spelling, depth, size, thermograph });
    }
    let thermograph = inputs.store().thermograph(subject.game, Floor::Zero)?;
    Ok(PiledGame { label: subject.label, thermograph, residues, period })
}
