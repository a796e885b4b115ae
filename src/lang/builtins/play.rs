//! Built-in functions for playing out a board, which is a list of regions.
//!
//! A *rule* is a rule of thumb for choosing the region to move in. Most rules, such as `hottest`, are functions that
//! give each region a number. The player then moves in the region with the largest number.
//!
//! A *strategy* is a rule made into a table, by asking the rule about each position that can arise. A *sweep* tries a
//! rule on every board of `k` regions that can be drawn from a *pool* of games. The mathematics is in `endgame/`.

use super::games::{number_of, stake, swing};
use super::{Arguments, Builtin, Run, builtin, special};
use crate::endgame::{self, Account, Multisets, NamedRule, Positions, Terms};
use crate::lang::options::{Argument, BOUND, FIRST, OPENING, OPPONENT, OptionValues, SIDE, TIES, read_terms};
use crate::lang::released::SWEEP_ROW;
use crate::lang::value::{MAX_ITEMS, list_length, too_many_items};
use crate::lang::{Board, Evaluated, Fault, Interpreter, Pool, Record, Value, outcome_fields};
use crate::solver::{Number, Player, Sides, Store};
use crate::sorting::Arrange;

/// An entry made by `builtin` is a function that needs only its arguments. An entry made by `special` says how it runs:
/// - `Run::Calling` is a function that is given the whole interpreter.
/// - `Run::Rule` is a rule that looks at the whole board, and so is not a function of one region.
pub(super) static TABLE: &[Builtin] = &[
    builtin("account", &["regions"], account).with_options(&[&FIRST]),
    special("score", &["regions"], Run::Calling(score)).with_options(&[&FIRST, &OPENING]),
    special("follow", &["rule", "regions"], Run::Calling(follow))
        .with_options(&[&SIDE, &FIRST, &TIES, &OPPONENT, &OPENING]),
    special("sweep", &["rule", "pool", "k"], Run::Calling(sweep))
        .with_options(&[&SIDE, &FIRST, &TIES, &OPPONENT, &OPENING, &BOUND]),
    builtin("hottest", &["G"], stake),
    builtin("coldest", &["G"], |call| number_of(call, "the stake", |thermograph| -&thermograph.stake())),
    // A region's *swing* is its Left stop less its Right stop.
    builtin("biggest_swing", &["G"], swing),
    builtin("biggest_gain", &["G"], biggest_gain).with_options(&[&SIDE]),
    // This rule ranks a region by its stake, less `w` times the largest stake that one move can leave in it.
    builtin("weighted", &["w"], |call| Ok(Value::Rule(NamedRule::Weighted(call.number(0)?)))),
    // This rule picks one tax for the whole board, and plays in the region whose walls are farthest apart at that tax.
    special("thermostrat", &[], Run::Rule(|| NamedRule::Thermostrat)),
    // This rule keeps the lowest value that the board's largest stake has had. If the opponent has just raised a
    // region's stake above that, it answers there. Otherwise it plays in the region with the largest stake.
    special("sentestrat", &[], Run::Rule(|| NamedRule::Sentestrat)),
    builtin("answer", &["G"], answer),
    builtin("stakes", &["regions"], stakes),
    builtin("boards", &["pool", "k"], boards),
    builtin("crossings", &["pool"], crossings),
    builtin("coupons", &["top", "step"], coupons),
    builtin("fights", &["depth", "leaves"], fights),
];

/// The player who follows the rule, unless the option `side` names one.
const DEFAULT_SIDE: Player = Player::Left;

/// The score that is predicted from the regions' means and stakes alone, with no search.
fn account(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let board = call.get(0, Value::to_board)?;
    let first = call.option(&FIRST)?;
    if let Some(games) = board.short_games() {
        return Ok(Value::Number(Account::new(call.store, &games, first)?.predicted));
    }
    // With a ko, the answer is the one under the named komaster, or else the one on which both komasters agree.
    Value::under_komaster(call.store, "the account", board.komaster, |store, komaster| {
        Ok(Value::Number(Account::with_kos(store, &board.regions, first, komaster)?.predicted))
    })
}

/// The final score when both sides play perfectly, after any forced opening moves.
fn score(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    let store = &mut interpreter.store;
    let board = arguments[0].read(store, Value::to_board)?;
    // The terms of play say who moves first, and in which regions the opening moves must be made.
    let terms = read_terms(options, store, board.regions.len(), DEFAULT_SIDE)?;
    let Some(regions) = board.short_games() else { return score_with_kos(store, &board, &terms) };
    if terms.opening.is_empty() {
        return Ok(Value::Number(endgame::score(store, &regions, terms.first)?));
    }
    let positions = Positions::new(store, &regions)?;
    // Neither side follows a rule.
    let strategy = None;
    Ok(Value::Number(endgame::play(store, &positions, strategy, &terms)?.points))
}

fn score_with_kos(store: &mut Store, board: &Board, terms: &Terms) -> Evaluated<Value> {
    Value::under_komaster(store, "the score", board.komaster, |store, komaster| {
        if terms.opening.is_empty() {
            return Ok(Value::Number(endgame::ko_score(store, &board.regions, terms.first, komaster)?));
        }
        Ok(Value::Number(endgame::ko_score_after_opening(store, &board.regions, terms, komaster)?))
    })
}

/// The final score when one side follows a rule.
fn follow(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    let rule = &arguments[0];
    let regions = arguments[1].read(&mut interpreter.store, Value::to_games)?;
    let terms = read_terms(options, &mut interpreter.store, regions.len(), DEFAULT_SIDE)?;
    let positions = Positions::new(&mut interpreter.store, &regions)?;
    let strategy = interpreter.strategy(rule, &positions, terms.side)?;
    Ok(Value::Number(endgame::play(&mut interpreter.store, &positions, Some(&strategy), &terms)?.points))
}

/// A record of how a rule does on every board of `k` regions from the pool.
fn sweep(interpreter: &mut Interpreter<'_>, arguments: &[Argument], options: &mut OptionValues) -> Evaluated<Value> {
    let rule = &arguments[0];
    let given_pool = &arguments[1];
    let size = arguments[2].read(&mut interpreter.store, Value::to_board_size)?;
    let games = given_pool.read(&mut interpreter.store, Value::to_games)?;
    let runs_per_board = 1;
    // A sweep that is plainly too large is refused before any of it is played.
    interpreter.admit_sweep(games.len(), &[size], runs_per_board)?;
    let terms = read_terms(options, &mut interpreter.store, size, DEFAULT_SIDE)?;
    // These are the `games` as the author gave them, for naming boards in the results. A lone game is a pool of one.
    let members = given_pool.value.spread();
    let pool = Pool { members, positions: Positions::new(&mut interpreter.store, &games)? };
    let strategy = interpreter.strategy(rule, &pool.positions, terms.side)?;
    let allowed_loss = options.given(&BOUND);
    let results_by_strategy = interpreter.sweep(&pool, size, &[strategy], &terms, allowed_loss)?;
    let fields = outcome_fields(&mut interpreter.store, &results_by_strategy[0], &pool)?;
    Ok(Value::Record(Record::new(SWEEP_ROW, fields)))
}

/// The rule that ranks a region by how far the best move for the side shifts its mean.
fn biggest_gain(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    let side = call.option(&SIDE)?;
    Ok(Value::Number(endgame::gain(call.store, game, side)?))
}

/// The largest stake that is left in the region after one move by either player.
fn answer(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let game = call.game(0)?;
    Ok(Value::Number(endgame::answer(call.store, game)?))
}

/// The stake of each region, largest first.
fn stakes(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let board = call.get(0, Value::to_board)?;
    let stakes_under = |store: &mut Store, komaster| {
        let mut stakes = Vec::new();
        for region in &board.regions {
            stakes.push(region.thermograph(store, komaster)?.stake());
        }
        stakes.arrange_by(|a, b| b.cmp(a));
        Value::numbers(store, stakes)
    };
    if board.short_games().is_some() {
        // There is no ko, so either komaster will do.
        return stakes_under(call.store, Player::Left);
    }
    Value::under_komaster(call.store, "the list of stakes", board.komaster, stakes_under)
}

/// Every board of `k` regions from the pool. A game may be used several times, and order does not count.
fn boards(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let pool = call.items(0)?;
    let size = call.get(1, Value::to_board_size)?;
    let multisets = Multisets { members: pool.len(), size };
    // Each board is an item of the list, and so is each of its regions.
    let items = multisets.count() * (size + 1);
    if items > MAX_ITEMS.into() {
        let note = format!("this would be {} boards of {size}", multisets.count());
        return Err(too_many_items().map(|error| error.note(note)));
    }
    let mut boards = Vec::new();
    for members in multisets.iter() {
        boards.push(Value::list(call.store, members.into_iter().map(|member| pool[member].clone()))?);
    }
    Value::list(call.store, boards)
}

/// The values of `w` at which the rule `weighted(w)` changes which of two positions it prefers. The
/// positions are all that can arise from the pool.
fn crossings(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let pool = call.regions(0)?;
    let weights = endgame::crossings(call.store, &pool)?;
    Value::numbers(call.store, weights)
}

/// The games ±top, ±(top − step), … ±step. Whoever moves in ±x, which is `{x | −x}`, gains x points.
fn coupons(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let top = call.number(0)?;
    let step = call.number(1)?;
    let is_natural = |number: &Number| number.is_integer() && !number.is_negative();
    let count = match top.checked_div(&step) {
        Some(count) if step.is_positive() && is_natural(&count) => list_length(&count)?,
        _ => {
            return Err(Fault::error(format!(
                "coupons need a positive step, and a top that is a multiple of it; these are {top} and {step}"
            )));
        }
    };
    let mut coupons = Vec::new();
    for multiple in (1..=count).rev() {
        let if_left_takes = Value::Number(&step * &multiple.into()).to_game(call.store)?;
        let if_right_takes = call.store.negate(if_left_takes)?;
        coupons.push(call.store.game(Sides::new([if_left_takes], [if_right_takes]))?);
    }
    Value::games(call.store, coupons)
}

/// Every game with something at stake that can be built from the `leaves`, with one option for each player at each
/// position, and at most `depth` levels.
fn fights(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let depth = call.count(0, 0..=MAX_ITEMS)?;
    let leaves = call.regions(1)?;
    let fights = endgame::fights(call.store, depth, &leaves)?;
    Value::games(call.store, fights)
}
