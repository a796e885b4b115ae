//! The options that say how a board is played out, which built-ins and blocks share. Together they are the *terms* of
//! play. A *rule* is a rule of thumb that one side follows in choosing the region to move in.

use super::{AnyOption, Choice, Expression, ListOf, NamedOption, OptionValues};
use crate::diagnostic::counted;
use crate::endgame::{Goal, Opponent, Terms, Ties};
use crate::lang::{Evaluated, Fault, Value};
use crate::solver::{Number, Player, Store};

const PLAYER: Choice<Player> = Choice {
    words: &[("left", Player::Left), ("right", Player::Right), ("black", Player::Left), ("white", Player::Right)],
    default: Player::Left,
};

pub(crate) static SIDE: NamedOption<Choice<Player>> =
    NamedOption { name: "side", help: "names the player who is asked about, or who follows the rule", takes: PLAYER };

pub(crate) static FIRST: NamedOption<Choice<Player>> =
    NamedOption { name: "first", help: "names the player who moves first", takes: PLAYER };

pub(crate) static TIES: NamedOption<Choice<Ties>> = NamedOption {
    name: "ties",
    help: "chooses among regions that the rule ranks equally",
    takes: Choice {
        words: &[("first", Ties::First), ("best", Ties::Best), ("worst", Ties::Worst)],
        default: Ties::First,
    },
};

pub(crate) static OPPONENT: NamedOption<Choice<Opponent>> = NamedOption {
    name: "opponent",
    help: "says how the other side plays against the rule",
    takes: Choice {
        // An exploiting opponent knows the rule, and takes advantage of its mistakes.
        // An optimal opponent makes only moves that would also be best against a perfect player.
        words: &[("exploiting", Opponent::Exploiting), ("optimal", Opponent::Optimal)],
        default: Opponent::Exploiting,
    },
};

pub(crate) static GOAL: NamedOption<Choice<Goal>> = NamedOption {
    name: "goal",
    help: "says whether the players want points or the last move",
    takes: Choice { words: &[("score", Goal::Score), ("last_move", Goal::LastMove)], default: Goal::Score },
};

pub(crate) static OPENING: NamedOption<ListOf<Number>> = NamedOption {
    name: "opening",
    help: "forces the first moves into these regions, counted from 1",
    takes: ListOf {
        // `spread` takes a lone value as a list of one.
        read: |list, store| list.spread().iter().map(|item| item.to_integer(store)).collect(),
        default: &[],
    },
};

pub(crate) static BOUND: NamedOption<Expression> = NamedOption {
    name: "bound",
    help: "gives the loss to allow on each board, as a function of the board",
    takes: Expression,
};

/// The terms for a board of this many regions. `default_side` applies if the option `side` is not given.
pub(crate) fn read_terms(
    options: &mut OptionValues,
    store: &mut Store,
    regions: usize,
    default_side: Player,
) -> Evaluated<Terms> {
    Ok(Terms {
        side: options.read_or(&SIDE, default_side, store)?,
        first: options.read(&FIRST, store)?,
        ties: options.read(&TIES, store)?,
        opponent: options.read(&OPPONENT, store)?,
        goal: options.read(&GOAL, store)?,
        opening: read_opening(options, store, regions)?,
    })
}

/// The index of the region for each forced move. The author counts regions from 1, and these count from 0.
fn read_opening(options: &mut OptionValues, store: &mut Store, regions: usize) -> Evaluated<Vec<usize>> {
    let numbers = options.read(&OPENING, store)?;
    let Some(given) = options.given(&OPENING) else { return Ok(Vec::new()) };
    let mut indices = Vec::new();
    for number in numbers {
        let Ok(counted_from_one) = Value::Number(number.clone()).to_count(store, 1..=regions) else {
            let board = counted(regions, "region");
            let problem = format!("the opening is impossible: there is no region {number} on a board of {board}");
            // Explaining adds the option's help to the error.
            return Err(AnyOption::explain(&OPENING, Fault::error(problem).or_at(given.span)));
        };
        indices.push(counted_from_one - 1);
    }
    Ok(indices)
}
