//! What a Go diagram's score includes besides the play in its regions: prisoners and komi.
//!
//! A *prisoner* is a captured stone, and is worth a point to its taker. *Komi* is what White is given for moving
//! second. A diagram may show a few moves as numbered stones, and these *numbered moves* may take prisoners too.
//! A `Part` is one region of the diagram.

use super::counting::Counting;
use super::problem::Problem;
use super::source::Recorded;
use crate::block::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::figure::Included;
use crate::lang::options::{NamedOption, Optional, Text};
use crate::lang::{Evaluated, Value};
use crate::rulesets::go::{Part, Prisoner};
use crate::solver::{Number, Sides, Store};

pub(super) static KOMI: NamedOption<Optional<Number>> =
    NamedOption { name: "komi", help: "gives White so many points", takes: Optional(komi) };

pub(super) static PRISONERS: NamedOption<Text> = NamedOption {
    name: "prisoners",
    help: "gives the numbers of stones that Black and White have captured so far, as in `3, 1`",
    takes: Text,
};

/// The komi is added to games, so a number that is no game, such as 1/3, is an error.
fn komi(value: &Value, store: &mut Store) -> Evaluated<Number> {
    value.to_game(store)?;
    value.to_number(store)
}

pub(super) struct Extras {
    /// The komi and the totals of prisoners, which the figure tells the reader.
    pub(super) included: Included,
    /// The stones of the diagram that count as prisoners.
    prisoners: Vec<Prisoner>,
}

impl Extras {
    /// `recorded` is what an SGF file, the *record* of a game, says besides the position.
    /// `is_whole_in_view` says whether the diagram shows the whole board.
    pub(super) fn new(
        inputs: &mut Inputs<'_, '_>,
        problem: &Problem,
        recorded: Option<Recorded>,
        is_whole_in_view: bool,
        counting: Counting,
    ) -> Evaluated<Self> {
        // A record's komi and prisoners belong to its whole board, so they are left out unless all of it is scored.
        let author_picked_one_region = problem.is_one_region;
        let scores_whole_board = is_whole_in_view && !author_picked_one_region;
        let leaves_out_record = recorded.is_some() && !scores_whole_board;
        let recorded = if scores_whole_board { recorded } else { None };
        let komi = chosen_komi(inputs, recorded.as_ref())?;
        // `numbered` is Black's lead in the prisoners taken by numbered moves. `earlier` is how many prisoners each
        // player took before the diagram.
        let mut included = Included { numbered: 0, earlier: Sides::default(), komi, leaves_out_record };
        let mut prisoners = Vec::new();
        if counting.is_area {
            // By area the stones on the board count, and prisoners do not.
            inputs.refuse(&[&PRISONERS], "means nothing with `scoring: area`")?;
        } else {
            let in_record = recorded.map(|recorded| recorded.prisoners);
            // The block's own numbers override the record's.
            included.earlier = earlier_prisoners(inputs)?.or(in_record).unwrap_or_default();
            let taken_by_numbered_moves = those_that_count(problem, &problem.board.prisoners);
            included.numbered = balance(&taken_by_numbered_moves).into();
            prisoners.extend(taken_by_numbered_moves);
            // A stone is *dead* if it stands on a point that is safely the opponent's. It counts as captured already.
            prisoners.extend(those_that_count(problem, &problem.division.dead));
        }
        note_for_ledger(inputs, &included);
        Ok(Self { included, prisoners })
    }

    /// Of the prisoners that stood in a region, how many Black took, less how many White took.
    pub(super) fn prisoners_in(&self, part: &Part) -> i16 {
        balance(self.prisoners.iter().filter(|stone| part.points.contains(&stone.point)))
    }

    /// Black's lead from the komi and from the prisoners that belong to no region.
    pub(super) fn elsewhere(&self, parts: &[Part]) -> Number {
        let Included { komi, earlier, .. } = &self.included;
        let in_no_region = balance(self.prisoners.iter().filter(|stone| !is_in(parts, stone)));
        let Sides { left: by_black, right: by_white } = *earlier;
        let taken_earlier = by_black as i64 - by_white as i64;
        &Number::from(i64::from(in_no_region) + taken_earlier) - komi
    }
}

/// The block's own komi, or else the record's, or else 0.
fn chosen_komi(inputs: &mut Inputs<'_, '_>, recorded: Option<&Recorded>) -> Evaluated<Number> {
    if let Some(komi) = inputs.option(&KOMI)? {
        return Ok(komi);
    }
    match recorded {
        // A faulty komi in the record becomes an error only here, where it is needed.
        Some(recorded) => Ok(recorded.komi.clone()?),
        None => Ok(Number::ZERO),
    }
}

/// All of the stones, unless the author picked one region, and then only those that stood in it.
fn those_that_count(problem: &Problem, stones: &[Prisoner]) -> Vec<Prisoner> {
    let mut counted = stones.to_vec();
    if problem.is_one_region {
        counted.retain(|stone| is_in(&problem.division.parts, stone));
    }
    counted
}

/// Whether the stone stood in one of these regions.
fn is_in(parts: &[Part], stone: &Prisoner) -> bool {
    parts.iter().any(|part| part.points.contains(&stone.point))
}

/// How many of them Black took, less how many White took.
fn balance<'p>(prisoners: impl IntoIterator<Item = &'p Prisoner>) -> i16 {
    prisoners.into_iter().map(|prisoner| prisoner.taker.sign() as i16).sum()
}

/// The numbers that `prisoners:` gives.
fn earlier_prisoners(inputs: &Inputs<'_, '_>) -> Evaluated<Option<Sides<usize>>> {
    let Some(text) = inputs.text(&PRISONERS) else { return Ok(None) };
    let numbers: Vec<Option<u16>> = super::declared::words(text).map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [Some(black), Some(white)] => Ok(Some(Sides::new(black.into(), white.into()))),
        _ => Err(inputs.blame(&PRISONERS, Diagnostic::error("expected two whole numbers, Black's and then White's"))),
    }
}

/// Notes the komi and the earlier prisoners for the ledger. The entry is the same whether they came from the block
/// or from a record.
fn note_for_ledger(inputs: &mut Inputs<'_, '_>, included: &Included) {
    if !included.komi.is_zero() {
        inputs.note(KOMI.name, included.komi.clone().into());
    }
    match included.earlier {
        Sides { left: 0, right: 0 } => inputs.forget(PRISONERS.name),
        Sides { left, right } => inputs.note_text(PRISONERS.name, &format!("{left}, {right}")),
    }
}
