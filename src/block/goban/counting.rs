//! How a block counts a board.

use crate::block::inputs::Inputs;
use crate::lang::options::{Choice, NamedOption};
use crate::lang::{Evaluated, KOMASTER};
use crate::solver::Player;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scoring {
    Territory,
    Area,
}

pub(super) static SCORING: NamedOption<Choice<Scoring>> = NamedOption {
    name: "scoring",
    help: "counts territory and prisoners, or else territory and stones",
    takes: Choice { words: &[("territory", Scoring::Territory), ("area", Scoring::Area)], default: Scoring::Territory },
};

#[derive(Clone, Copy)]
pub(super) struct Counting {
    /// Whether the stones on the board count, in place of prisoners.
    pub(super) is_area: bool,
    /// `None` unless the block names one.
    pub(super) komaster: Option<Player>,
}

impl Counting {
    pub(super) fn read(inputs: &mut Inputs<'_, '_>) -> Evaluated<Self> {
        let is_area = inputs.option(&SCORING)? == Scoring::Area;
        Ok(Self { is_area, komaster: inputs.option(&KOMASTER)? })
    }
}
