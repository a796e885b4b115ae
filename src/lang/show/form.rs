//! Builds the tree by which a value is shown, unless that would be too large.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::lang::form::Form;
use crate::lang::{Evaluated, Fault, Value};
use crate::solver::{Game, Halt, Leaf, Player, Sides, Store};

// Rough costs, for the budget.
const BYTES_PER_VALUE: usize = 48;
const BYTES_PER_POSITION: usize = 160;
const STEPS_PER_POSITION: u64 = 8;

impl Form {
    /// The tree of a number or a game. Each node of a tree is a position, and `limit` is the most positions allowed.
    ///
    /// A game may carry the tree that the author wrote, which is used if it fits. Otherwise the canonical form is used.
    /// `None` if that does not fit either.
    pub(in crate::lang) fn of(store: &mut Store, value: &Value, limit: usize) -> Evaluated<Option<Rc<Self>>> {
        store.budget.keep(BYTES_PER_VALUE)?;
        Ok(match value {
            Value::Game(_, Some(written)) if written.size <= limit => Some(Rc::clone(written)),
            // An atom is a number plus a `Leaf` of ups and a star. The default leaf has neither.
            Value::Number(number) => Some(Rc::new(Self::atom(number.clone(), Leaf::default()))),
            _ => {
                let game = value.to_game(store)?;
                Self::canonical(store, game, limit)?
            }
        })
    }

    /// The tree of the game's canonical form. `None` if it has more than `limit` positions.
    pub(super) fn canonical(store: &mut Store, game: Game, limit: usize) -> Result<Option<Rc<Self>>, Halt> {
        let is_too_large = room_after(store, game, limit)?.is_none();
        if is_too_large {
            return Ok(None);
        }
        Unfolder { store, known: FxHashMap::default() }.form(game).map(Some)
    }
}

/// Builds canonical trees. A position that comes up several times is built once, and shared.
struct Unfolder<'s> {
    store: &'s mut Store,
    known: FxHashMap<Game, Rc<Form>>,
}

impl Unfolder<'_> {
    fn form(&mut self, game: Game) -> Result<Rc<Form>, Halt> {
        if let Some(form) = self.known.get(&game) {
            return Ok(Rc::clone(form));
        }
        self.store.budget.keep(BYTES_PER_POSITION)?;
        let form = Rc::new(self.shortest_form(game)?);
        self.known.insert(game, Rc::clone(&form));
        Ok(form)
    }

    /// The game's tree. It is written with braces only if it has no shorter notation.
    fn shortest_form(&mut self, game: Game) -> Result<Form, Halt> {
        // Where the game is a number plus an infinitesimal, this is that number.
        let stop = self.store.stop(game, Player::Left);
        if let Some(leaf) = self.store.leaf(game) {
            return Ok(Form::atom(stop, leaf.clone()));
        }
        if let Some(Tiny { favours, subscript }) = as_tiny(self.store, game)? {
            return Ok(Form::tiny(stop, favours, self.form(subscript)?));
        }
        // A game that is its own negative is written with ±. Its stops rule out most games without negating them.
        let has_opposite_stops = stop == -&self.store.stop(game, Player::Right);
        let is_own_negative = has_opposite_stops && self.store.negate(game)? == game;
        if is_own_negative {
            return Ok(Form::plus_minus(self.options(game, Player::Left)?));
        }
        let options = Sides::try_each(|player| self.options(game, player))?;
        let omits_braces = false;
        Ok(Form::braces(options, omits_braces))
    }

    /// The trees of the player's options, in the order in which they are printed.
    fn options(&mut self, game: Game, player: Player) -> Result<Vec<Rc<Form>>, Halt> {
        let options = self.store.options(game, player)?;
        let sorted = self.store.in_print_order(options)?;
        sorted.into_iter().map(|option| self.form(option)).collect()
    }
}

/// An infinitesimal with a short notation. For a game H, the game `{0 | {0 | −H}}` is called a *tiny*, and favours
/// Left. Its negative is called a *miny*, and favours Right. They are written ⧾ and ⧿, with H as a subscript.
struct Tiny {
    favours: Player,
    subscript: Game,
}

/// The tiny or miny that the game is, apart from a number added to it. That notation is used only where the
/// subscript is more than an infinitesimal: its Left stop is positive, and its Right stop is not negative.
fn as_tiny(store: &mut Store, game: Game) -> Result<Option<Tiny>, Halt> {
    let without_number = game.untranslated();
    for favours in Player::BOTH {
        // In `{0 | {0 | −H}}`, the inner game is `{0 | −H}` and the innermost is −H.
        let Some(inner) = only_reply(store, without_number, favours)? else { continue };
        let Some(innermost) = only_reply(store, inner, favours)? else { continue };
        let subscript = if favours == Player::Left { store.negate(innermost)? } else { innermost };
        if store.stop(subscript, Player::Left).is_positive() && !store.stop(subscript, Player::Right).is_negative() {
            return Ok(Some(Tiny { favours, subscript }));
        }
    }
    Ok(None)
}

/// The opponent's only option, if the player's only option is 0.
fn only_reply(store: &mut Store, game: Game, player: Player) -> Result<Option<Game>, Halt> {
    let own = store.moves(game, player)?;
    let replies = store.moves(game, player.opponent())?;
    Ok(if own[..] == [Game::ZERO] && replies.len() == 1 { Some(replies[0]) } else { None })
}

/// What is left of `room` after counting the game's positions, or `None` once it has run out.
fn room_after(store: &mut Store, game: Game, room: usize) -> Result<Option<usize>, Halt> {
    store.budget.spend(STEPS_PER_POSITION)?;
    let Some(mut room) = room.checked_sub(1) else { return Ok(None) };
    if store.leaf(game).is_none() {
        for player in Player::BOTH {
            // The number that is added to a game does not change the size of its tree, so it is left off.
            for option in store.options(game.untranslated(), player)? {
                let Some(remaining) = room_after(store, option, room)? else { return Ok(None) };
                room = remaining;
            }
        }
    }
    Ok(Some(room))
}

/// The error for a value with more than `limit` positions or items.
pub(super) fn too_long(limit: usize) -> Fault {
    let error =
        Diagnostic::error(format!("this value is too long to write out: it has more than {limit} positions or items"));
    error.help("ask for something about it, such as its `mean`, its `temperature` or its stops").into()
}
