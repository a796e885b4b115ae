//! The `game-tree` block: a game as it was written, with what simplifies marked, beside its canonical form.

use super::Solution;
use super::inputs::Inputs;
use super::kind::FigureKind;
use crate::figure::{Branch, Flaw, GameTree, Node};
use crate::lang::{Evaluated, Fault, Value, Written};
use crate::solver::{Game, Halt, Player, Sides, Store};

pub(super) static KIND: FigureKind =
    FigureKind { name: "game-tree", subject: "a game", options: &[], results: &[], is_gated: false, solve };

/// A tree is drawn to the deepest level at which it has no more ends than this.
const MOST_ENDS: usize = 24;
const MOST_LEVELS: usize = 12;
/// At one position.
const MOST_OPTIONS: usize = 200;

fn solve(inputs: &mut Inputs<'_, '_>) -> Evaluated<Solution> {
    let subject = inputs.games()?.pop().filter(|_| inputs.is_single());
    let subject = subject.ok_or_else(|| Fault::error("a `game-tree` block draws one game"))?;
    let mut parts = Vec::new();
    for (is_subtracted, value) in inputs.interpreter.summands(&inputs.block.subjects[0])? {
        let game = value.to_game(inputs.store())?;
        let tree = value.written(inputs.store())?.unwrap_or(Written { game, options: None });
        parts.push(if is_subtracted { tree.negated(inputs.store())? } else { tree });
    }
    let canonical = Value::game(inputs.store(), subject.game);
    let is_bare = matches!(parts[..], [Written { options: None, .. }]);
    let figure = GameTree {
        written: parts.iter().filter(|_| !is_bare).map(|part| fitted(inputs, part)).collect::<Evaluated<_>>()?,
        first_moves: (parts.len() > 1).then(|| first_moves(inputs, &parts, subject.game)).transpose()?,
        canonical: fitted(inputs, &Written { game: subject.game, options: None })?,
        value: inputs.label(&canonical),
    };
    // The tree as written is what this figure shows, so here spelling counts.
    inputs.others.extend(
        (1..).zip(&figure.written).map(|(place, tree)| (format!("written[{place}]"), Value::Text(tree.told().into()))),
    );
    Ok(Solution::new(Vec::new(), figure.draw()))
}

fn fitted(inputs: &mut Inputs<'_, '_>, tree: &Written) -> Evaluated<Node> {
    let mut drawn = node(inputs, tree, 1, true)?;
    for levels in 2..=MOST_LEVELS {
        if drawn.ends() > MOST_ENDS {
            break;
        }
        match node(inputs, tree, levels, true)? {
            deeper if deeper.ends() <= MOST_ENDS => drawn = deeper,
            _ => break,
        }
    }
    Ok(drawn)
}

/// Those that were written, or else the canonical ones.
fn options(store: &mut Store, tree: &Written, player: Player) -> Evaluated<Vec<Written>> {
    let options = match &tree.options {
        Some(written) => written[player].clone(),
        None => store
            .moves(tree.game, player)
            .and_then(|options| store.in_print_order(options))?
            .into_iter()
            .map(|game| Written { game, options: None })
            .collect(),
    };
    if options.len() > MOST_OPTIONS {
        Err(Fault::error(format!("a tree can show {MOST_OPTIONS} options of one position")))
    } else {
        Ok(options)
    }
}

fn name(inputs: &mut Inputs<'_, '_>, game: Game) -> String {
    let value = Value::game(inputs.store(), game);
    inputs.label(&value)
}

/// Under the root, a value with a name of its own is an end.
fn node(inputs: &mut Inputs<'_, '_>, tree: &Written, levels: usize, is_root: bool) -> Evaluated<Node> {
    let is_named = tree.options.is_none() && !is_root && inputs.store().leaf(tree.game).is_some();
    let options = if levels == 0 || is_named {
        Sides::default()
    } else {
        Sides::try_each(|player| options(inputs.store(), tree, player))?
    };
    let branches = Sides::try_each(|player| {
        let mut moves = Vec::new();
        for option in &options[player] {
            moves.push((option.game, replies(inputs.store(), option, player.opponent())?));
        }
        let flaws = flaws(inputs.store(), tree.game, player, &moves)?;
        options[player]
            .iter()
            .zip(flaws)
            .map(|(option, flaw)| Ok(Branch { flaw, to: node(inputs, option, levels - 1, false)? }))
            .collect::<Evaluated<Vec<_>>>()
    })?;
    let is_end = branches.left.is_empty() && branches.right.is_empty();
    Ok(Node { label: if is_end { name(inputs, tree.game) } else { String::new() }, branches })
}

fn replies(store: &mut Store, tree: &Written, player: Player) -> Result<Vec<Game>, Halt> {
    match &tree.options {
        Some(written) => Ok(written[player].iter().map(|reply| reply.game).collect()),
        None => Ok(store.options(tree.game, player)?.to_vec()),
    }
}

/// `moves` are the player's options, each with the opponent's replies. Of equal options the first is kept.
fn flaws(
    store: &mut Store,
    game: Game,
    player: Player,
    moves: &[(Game, Vec<Game>)],
) -> Result<Vec<Option<Flaw>>, Halt> {
    let mut flaws = vec![None; moves.len()];
    for (place, (option, replies)) in moves.iter().enumerate() {
        for &reply in replies {
            flaws[place] = flaws[place].or(store.at_least_as_good(player, game, reply)?.then_some(Flaw::Reversible));
        }
        for (other, (rival, _)) in moves.iter().enumerate() {
            if (rival != option || other < place) && store.at_least_as_good(player, *rival, *option)? {
                flaws[place] = Some(Flaw::Dominated);
            }
        }
    }
    Ok(flaws)
}

/// The sum's own options: a move in one summand, with the others as they were.
fn first_moves(inputs: &mut Inputs<'_, '_>, parts: &[Written], sum: Game) -> Evaluated<Sides<Vec<Branch>>> {
    Sides::try_each(|player| {
        let (mut moves, mut labels) = (Vec::new(), Vec::new());
        for (place, part) in parts.iter().enumerate() {
            for option in options(inputs.store(), part, player)? {
                let after =
                    || parts.iter().enumerate().map(|(index, part)| if index == place { &option } else { part });
                let store = inputs.store();
                let total = store.sum(&after().map(|part| part.game).collect::<Vec<_>>())?;
                let mut answers = Vec::new();
                for part in after() {
                    let rest = store.subtract(total, part.game)?;
                    for reply in replies(store, part, player.opponent())? {
                        answers.push(store.add(rest, reply)?);
                    }
                }
                moves.push((total, answers));
                labels.push(after().map(|part| name(inputs, part.game)).collect::<Vec<_>>().join(" + "));
            }
        }
        let flaws = flaws(inputs.store(), sum, player, &moves)?;
        Ok(labels
            .into_iter()
            .zip(flaws)
            .map(|(label, flaw)| Branch { flaw, to: Node { label, branches: Sides::default() } })
            .collect())
    })
}
