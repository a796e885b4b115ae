//! Cards. A card pops up when a reader clicks a game in the prose, and gives its value, mean, temperature and
//! thermograph. They are solved here, and written out by `html`.

use rustc_hash::FxHashMap;

use super::document::{Card, SolvedGame, UnfoldedOption, Unfolding};
use crate::figure::Curve;
use crate::lang::{Evaluated, Fault, Interpreter, Shown, Value};
use crate::solver::{Floor, Game, Player};

/// The most options that a card lists, at all depths together, for a game that is too large to write out.
const MOST_UNFOLDED: usize = 48;

/// The most cards on a page, since each takes some thousands of bytes with its drawing. Further games get no card.
const MOST_CARDS: usize = 2_000;

/// The cards of one page. Games that are mentioned again share their first card.
#[derive(Default)]
pub(super) struct Cards {
    /// The index of each card, by its games.
    indices: FxHashMap<Vec<Game>, usize>,
    /// The same for the cards of kos, which are positions with a loop.
    ko_indices: FxHashMap<KoKey, usize>,
    pub(super) cards: Vec<Card>,
}

/// What tells one ko from another.
#[derive(PartialEq, Eq, Hash)]
struct KoKey {
    /// Its value, as the ledger would hold it.
    fact: String,
    /// The text that stands for it on the card, which names no komaster.
    label: String,
}

impl Cards {
    /// The index of the card that shows these games. `None` if there are no games, or the page has no room for it.
    pub(super) fn card(&mut self, interpreter: &mut Interpreter<'_>, games: Vec<Game>) -> Evaluated<Option<usize>> {
        if let Some(&index) = self.indices.get(&games) {
            return Ok(Some(index));
        }
        if games.is_empty() || self.is_full() {
            return Ok(None);
        }
        let mut solved = Vec::new();
        for &game in &games {
            solved.push(solve(interpreter, game)?);
        }
        let index = self.add(solved);
        self.indices.insert(games, index);
        Ok(Some(index))
    }

    /// The index of a ko's card, or `None` if the ko has no thermograph or the page has no room. If the author has
    /// named the ko's komaster, the card shows that case. Otherwise it covers each player as komaster.
    pub(super) fn ko_card(&mut self, interpreter: &mut Interpreter<'_>, value: &Value) -> Evaluated<Option<usize>> {
        let Value::Ko(ko) = value else { return Ok(None) };
        let thermographs = match ko.thermographs(&mut interpreter.store) {
            // A card is no check, so the error is dropped. A halt, as for the budget, is passed on.
            Err(Fault::Error(_)) => return Ok(None),
            solved => solved?,
        };
        // The card draws each thermograph as a `Curve`, which names its komaster. So the label and the value need not.
        let without_komaster = value.with_komaster(None);
        let label = without_komaster.label(&mut interpreter.store, interpreter.notation);
        let key = KoKey { fact: value.fact(&mut interpreter.store)?, label };
        if let Some(&index) = self.ko_indices.get(&key) {
            return Ok(Some(index));
        }
        if self.is_full() {
            return Ok(None);
        }
        let mut solved = Vec::new();
        for curve in Curve::of_ko(&key.label, thermographs, ko.komaster) {
            solved.push(solved_from_curve(interpreter, &without_komaster, curve)?);
        }
        let index = self.add(solved);
        self.ko_indices.insert(key, index);
        Ok(Some(index))
    }

    fn is_full(&self) -> bool {
        self.cards.len() >= MOST_CARDS
    }

    /// Adds a card, and gives its index.
    fn add(&mut self, games: Vec<SolvedGame>) -> usize {
        self.cards.push(Card { games });
        self.cards.len() - 1
    }
}

fn show(interpreter: &mut Interpreter<'_>, value: &Value) -> Evaluated<Shown> {
    Shown::of(&mut interpreter.store, value, interpreter.notation)
}

/// All that a card says about one game.
fn solve(interpreter: &mut Interpreter<'_>, game: Game) -> Evaluated<SolvedGame> {
    let value = Value::game(&interpreter.store, game);
    let label = value.label(&mut interpreter.store, interpreter.notation);
    let thermograph = interpreter.store.thermograph(game, Floor::Zero)?;
    let mut solved = solved_from_curve(interpreter, &value, Curve::new(label, thermograph))?;
    // A *folded* game is too large to write out, so the card lists its options.
    if value.is_folded(&mut interpreter.store)? {
        solved.unfolding = Some(unfold(interpreter, game, MOST_UNFOLDED)?);
    }
    Ok(solved)
}

/// Reads the mean and the temperature off a thermograph that is known already.
fn solved_from_curve(interpreter: &mut Interpreter<'_>, value: &Value, curve: Curve) -> Evaluated<SolvedGame> {
    Ok(SolvedGame {
        value: show(interpreter, value)?,
        mean: show(interpreter, &Value::Number(curve.thermograph.mean.clone()))?,
        temperature: show(interpreter, &Value::Number(curve.thermograph.temperature.clone()))?,
        unfolding: None,
        curve,
    })
}

/// Lists the options of a folded game, and in turn those of its folded options.
/// `room` is how many may be listed at all depths together.
fn unfold(interpreter: &mut Interpreter<'_>, game: Game, room: usize) -> Evaluated<Unfolding> {
    let mut moves = Vec::new();
    for player in Player::BOTH {
        let own = interpreter.store.options(game, player)?;
        for option in interpreter.store.in_print_order(own)? {
            moves.push((player, option));
        }
    }
    let room_left = room.saturating_sub(moves.len());
    let room_for_each_option = room_left / moves.len().max(1);
    let mut options = Vec::new();
    for &(player, option) in moves.iter().take(room) {
        let value = Value::game(&interpreter.store, option);
        let shown = show(interpreter, &value)?;
        // An option is opened only if there is room to list a move for each player.
        let has_room_for_both_players = room_for_each_option >= Player::BOTH.len();
        let is_unfolded = has_room_for_both_players && value.is_folded(&mut interpreter.store)?;
        let unfolding = if is_unfolded { Some(unfold(interpreter, option, room_for_each_option)?) } else { None };
        options.push(UnfoldedOption { player, value: shown, unfolding });
    }
    Ok(Unfolding { options, left_out: moves.len().saturating_sub(room) })
}
