//! Functions of boards, rules and pools.

use super::games::{swing, thermograph};
use super::{Arguments, Builtin, Given, Run, builtin, convert, option, player, special};
use crate::endgame::{self, Account, Goal, Multisets, NamedRule, Positions, Terms};
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::value::{MAX_ITEMS, too_many_items};
use crate::lang::{Interpreter, OPPONENTS, TIES, Value, outcome_fields};
use crate::solver::{Floor, Sides, Store};

pub(super) static TABLE: &[Builtin] = &[
    builtin("account", &["regions"], account).with_options(&["first"]),
    special("score", &["regions"], Run::Calling(score)).with_options(&["first", "opening"]),
    special("follow", &["rule", "regions"], Run::Calling(follow))
        .with_options(&["side", "first", "ties", "opponent", "opening"]),
    special("sweep", &["rule", "pool", "k"], Run::Calling(sweep))
        .with_options(&["side", "first", "ties", "opponent", "opening", "bound"]),
    builtin("hottest", &["G"], |call| Ok(Value::Number(thermograph(call)?.stake()))),
    builtin("coldest", &["G"], |call| Ok(Value::Number(-&thermograph(call)?.stake()))),
    builtin("biggest_swing", &["G"], swing),
    builtin("biggest_gain", &["G"], biggest_gain).with_options(&["side"]),
    builtin("weighted", &["w"], |call| Ok(Value::Rule(NamedRule::Weighted(call.number(0)?)))),
    special("thermostrat", &[], Run::Rule(|| NamedRule::Thermostrat)),
    special("sentestrat", &[], Run::Rule(|| NamedRule::Sentestrat)),
    builtin("answer", &["G"], |call| {
        call.game(0).and_then(|game| Ok(Value::Number(endgame::answer(call.store, game)?)))
    }),
    builtin("stakes", &["regions"], stakes),
    builtin("boards", &["pool", "k"], boards),
    builtin("crossings", &["pool"], crossings),
    builtin("coupons", &["top", "step"], coupons),
    builtin("fights", &["depth", "leaves"], fights),
];

fn account(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let (regions, first) = (call.regions(0)?, player(&call.options, "first")?);
    Ok(Value::Number(Account::new(call.store, &regions, first)?.predicted))
}

fn terms(Given { options, .. }: &Given<'_>, store: &Store, regions: usize) -> Evaluated<Terms> {
    fn choice<T: Copy>(given: Option<&super::Placed>, choices: &[(&str, T)]) -> Evaluated<T> {
        given.map_or(Ok(choices[0].1), |given| convert(given, |word| word.to_choice(choices)))
    }
    let opening = option(options, "opening").map(|given| convert(given, |places| places.to_opening(store, regions)));
    Ok(Terms {
        side: player(options, "side")?,
        first: player(options, "first")?,
        ties: choice(option(options, "ties"), &TIES)?,
        opponent: choice(option(options, "opponent"), &OPPONENTS)?,
        goal: Goal::Score,
        opening: opening.transpose()?.unwrap_or_default(),
    })
}

fn score(run: &mut Interpreter<'_>, given: &Given<'_>) -> Evaluated<Value> {
    let regions = convert(&given.positional[0], |board| board.to_games(&mut run.store))?;
    let terms = terms(given, &run.store, regions.len())?;
    if terms.opening.is_empty() {
        return Ok(Value::Number(endgame::score(&mut run.store, &regions, terms.first)?));
    }
    let positions = Positions::new(&mut run.store, &regions)?;
    Ok(Value::Number(endgame::play(&mut run.store, &positions, None, &terms)?.points))
}

fn follow(run: &mut Interpreter<'_>, given: &Given<'_>) -> Evaluated<Value> {
    let ((rule, span), regions) =
        (&given.positional[0], convert(&given.positional[1], |board| board.to_games(&mut run.store))?);
    let (terms, positions) = (terms(given, &run.store, regions.len())?, Positions::new(&mut run.store, &regions)?);
    let strategy = run.strategy(rule, *span, &positions, terms.side)?;
    Ok(Value::Number(endgame::play(&mut run.store, &positions, Some(&strategy), &terms)?.points))
}

fn sweep(run: &mut Interpreter<'_>, given: &Given<'_>) -> Evaluated<Value> {
    let ((rule, span), pool) = (&given.positional[0], &given.positional[1]);
    let size = convert(&given.positional[2], |size| size.to_board_size(&run.store))?;
    let (games, pool) = (convert(pool, |pool| pool.to_games(&mut run.store))?, pool.0.spread());
    run.admit_sweep(pool.len(), &[size], 1)?;
    let (terms, positions) = (terms(given, &run.store, size)?, Positions::new(&mut run.store, &games)?);
    let strategy = run.strategy(rule, *span, &positions, terms.side)?;
    let outcomes = run.sweep((pool, &positions), size, &[strategy], &terms, option(&given.options, "bound"))?;
    Ok(Value::Record(outcome_fields(&mut run.store, &outcomes[0], pool)?.into()))
}

fn biggest_gain(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let (game, side) = (call.game(0)?, player(&call.options, "side")?);
    Ok(Value::Number(endgame::gain(call.store, game, side)?))
}

fn stakes(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let stakes = call.regions(0)?.into_iter().map(|region| Ok(call.store.thermograph(region, Floor::Zero)?.stake()));
    let mut stakes = stakes.collect::<Evaluated<Vec<_>>>()?;
    stakes.sort_by(|a, b| b.cmp(a));
    Value::numbers(call.store, stakes)
}

fn boards(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let (pool, size) = (call.items(0)?, call.get(1, |size, store| size.to_board_size(store))?);
    let boards = Multisets { members: pool.len(), size };
    if boards.count() * (size + 1) > MAX_ITEMS.into() {
        return Err(
            too_many_items().map(|error| error.note(format!("this would be {} boards of {size}", boards.count())))
        );
    }
    let boards =
        boards.iter().map(|members| Value::list(call.store, members.into_iter().map(|member| pool[member].clone())));
    let boards = boards.collect::<Evaluated<Vec<_>>>()?;
    Value::list(call.store, boards)
}

fn crossings(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let pool = call.regions(0)?;
    let weights = endgame::crossings(call.store, &pool)?;
    Value::numbers(call.store, weights)
}

fn coupons(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let (top, step) = (call.number(0)?, call.number(1)?);
    let count = top.checked_div(&step).filter(|count| step.is_positive() && count.is_integer() && !count.is_negative());
    let count = count.ok_or_else(|| {
        Fault::error(format!(
            "coupons need a positive step, and a top that is a multiple of it; these are {top} and {step}"
        ))
    })?;
    let count = count.to_i64().filter(|_| count <= MAX_ITEMS.into()).ok_or_else(too_many_items)?;
    let coupon = |place: i64| {
        let worth = Value::Number(&step * &place.into()).to_game(call.store)?;
        let cost = call.store.negate(worth)?;
        Ok(call.store.game(Sides::new([worth], [cost]))?)
    };
    let coupons = (1..=count).rev().map(coupon).collect::<Evaluated<Vec<_>>>()?;
    Value::games(call.store, coupons)
}

fn fights(call: &mut Arguments<'_>) -> Evaluated<Value> {
    let (depth, leaves) = (call.count(0, 0..=MAX_ITEMS)?, call.regions(1)?);
    let fights = endgame::fights(call.store, depth, &leaves)?;
    Value::games(call.store, fights)
}
