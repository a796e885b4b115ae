//! The `residues` block.

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::endgame::centred;
use crate::figure::{Pile, Residue, piles};
use crate::lang::{Evaluated, Value};
use crate::solver::{Floor, Game};

pub(super) static KIND: FigureKind = FigureKind {
    name: "residues",
    subject: "a game",
    options: &["copies"],
    results: &["periods"],
    is_gated: false,
    solve,
};

const MOST_COPIES: usize = 256;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let copies = inputs.option_or("copies", 8, |copies, store| copies.to_count(store, 1..=MOST_COPIES))?;
    let mut all = Vec::new();
    for subject in inputs.games()? {
        let (one, mut left_over, mut residues) = (centred(inputs.store(), subject.game)?, Game::ZERO, Vec::new());
        let mut period = None;
        for count in 1..=copies {
            left_over = inputs.store().add(left_over, one)?;
            period = period.or((left_over == Game::ZERO).then_some(count));
            let value = Value::game(inputs.store(), left_over);
            let (label, store) = (inputs.label(&value), inputs.store());
            let (depth, size) = store.depth_and_size(left_over)?;
            residues.push(Residue { label, depth, size, thermograph: store.thermograph(left_over, Floor::Zero)? });
        }
        all.push(Pile {
            label: subject.label,
            thermograph: inputs.store().thermograph(subject.game, Floor::Zero)?,
            residues,
            period,
        });
    }
    let periods = Value::list(inputs.store(), all.iter().map(|pile| pile.period.map_or(Value::None, Value::count)))?;
    Ok(Solution::new(vec![periods], piles(&all)))
}
