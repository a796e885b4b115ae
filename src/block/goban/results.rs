//! What a diagram's regions come to together. With a ko, most results are errors to use.

use crate::diagnostic::Diagnostic;
use crate::lang::{Evaluated, Fault, Value};
use crate::rulesets::go::{Analysis, Diagram};
use crate::solver::{Floor, Number, Player, Store};

/// The regions' sum is formed only if it takes no more steps than this. They are useful without it.
const STEPS_FOR_THE_SUM: u64 = 50_000_000;

/// `elsewhere` are the prisoners that belong to no region. They follow the regions as a number.
pub(super) fn results(
    store: &mut Store,
    diagram: &Diagram,
    analyses: &[Analysis],
    elsewhere: i16,
) -> Evaluated<Vec<Value>> {
    let hopes = |player: Player| {
        let own = analyses.iter().map(move |analysis| match analysis {
            Analysis::Solved(solved) => solved.game,
            Analysis::Ko { hopes, .. } => hopes[player],
        });
        own.chain((elsewhere != 0).then_some(store.integer(elsewhere))).collect::<Vec<_>>()
    };
    let (games, least) = (hopes(Player::Left), hopes(Player::Right));
    let sums = store.within(STEPS_FOR_THE_SUM, |store| {
        let sum = store.sum(&games)?;
        Ok((sum, store.sum(&least)?, store.thermograph(sum, Floor::Zero)?.stake(), store.chill(sum)?))
    })?;
    let error = Diagnostic::error("the sum of this diagram's regions is too large to form unasked")
        .help("use its `regions`, as in `score(regions)` or `sum(regions)`");
    let [value, bounds, miai, chilled] = match sums {
        Some((sum, least, miai, chilled)) => [
            Value::game(store, sum),
            Value::games(store, [least, sum])?,
            Value::Number(miai),
            Value::game(store, chilled),
        ],
        None => std::array::from_fn(|_| Value::undefined("too large", error.clone())),
    };
    if let Some((point, hopes)) = analyses
        .iter()
        .find_map(|analysis| if let Analysis::Ko { point, hopes } = analysis { Some((*point, *hopes)) } else { None })
    {
        let [least, most] = [hopes.right, hopes.left].map(|game| Value::game(store, game).brief(store));
        let error = Diagnostic::error(format!("this depends on the ko at {}, so it has no value", diagram.name(point)))
            .note(format!("the ko's region lies between {least} and {most}"));
        let undefined = Value::undefined("ko", error.help("use `bounds`, or pick another region with `label:`"));
        return Ok([vec![undefined; 7], vec![Value::Bool(true), bounds]].concat());
    }
    let count = games
        .iter()
        .try_fold(Number::ZERO, |count, &game| Ok::<_, Fault>(&count + &store.thermograph(game, Floor::Zero)?.mean))?;
    let mut moves = |player: Player| {
        let best = analyses
            .iter()
            .map(|analysis| if let Analysis::Solved(solved) = analysis { solved.best_moves[player] } else { None });
        let best = best.chain((elsewhere != 0).then_some(None));
        Value::list(store, best.map(|point| point.map_or(Value::None, |point| Value::Text(diagram.name(point).into()))))
    };
    let (black_moves, white_moves) = (moves(Player::Left)?, moves(Player::Right)?);
    Ok(vec![
        value,
        Value::games(store, games)?,
        Value::Number(count),
        miai,
        chilled,
        black_moves,
        white_moves,
        Value::Bool(false),
        bounds,
    ])
}
