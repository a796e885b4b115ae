//! The *terms* of a `play` block, such as who moves first and how ties between moves are broken.
//!
//! The block plays a board out, and measures how much one player loses against perfect play. That player is the *side*.
//! If the block gives a *rule* for choosing moves, such as `rule: hottest`, the side follows it.

use crate::block::inputs::Inputs;
use crate::endgame::Terms;
use crate::lang::Evaluated;
use crate::lang::options::{Expression, FIRST, NamedOption, OPPONENT, TIES, read_terms};
use crate::solver::Player;

pub(in crate::block) static RULE: NamedOption<Expression> =
    NamedOption { name: "rule", help: "gives the rule that one side follows", takes: Expression };

/// Reads the terms from the block's options, for a board of `region_count` regions.
pub(super) fn terms(inputs: &mut Inputs<'_, '_>, region_count: usize) -> Evaluated<Terms> {
    let default_side = if inputs.given(&RULE).is_some() {
        Player::Left
    } else {
        inputs.refuse(&[&TIES, &OPPONENT], "means nothing without a `rule:`")?;
        // With no rule, play is perfect except for any moves that the option `opening:` forces. For example,
        // `opening: [3]` makes the first player start in region 3. The loss of interest is then the first player's.
        inputs.option(&FIRST)?
    };
    read_terms(&mut inputs.options, &mut inputs.interpreter.store, region_count, default_side)
}
