//! A game's tree as it was written, with the value of every position in it.

use std::rc::Rc;

use crate::lang::form::{Form, Tree};
use crate::lang::{Evaluated, Value};
use crate::solver::{Game, Leaf, Number, Player, Sides, Store};

const BYTES_PER_POSITION: usize = 64;

#[derive(Clone)]
pub(crate) struct Written {
    /// The position's value, which is in canonical form.
    pub(crate) game: Game,
    /// `None` for a position that was written without any options, as a number or ∗ is.
    pub(crate) options: Option<Sides<Vec<Written>>>,
}

impl Value {
    /// The tree that the author wrote for it. `None` if it remembers none.
    pub(crate) fn written(&self, store: &mut Store) -> Evaluated<Option<Written>> {
        if let Self::Game(_, Some(form)) = self { Written::of(store, form).map(Some) } else { Ok(None) }
    }
}

impl Written {
    /// Solves every position of a *form*, which is the written tree without any values.
    fn of(store: &mut Store, form: &Form) -> Evaluated<Self> {
        store.budget.keep(BYTES_PER_POSITION)?;
        let options = match &form.tree {
            Tree::Atom(number, leaf) => return Self::atom(store, number, leaf),
            Tree::Tiny(number, favours, subscript) => return Self::tiny(store, number, *favours, subscript),
            Tree::Braces { options, .. } => Sides::try_each(|player| Self::of_each(store, &options[player]))?,
            // ±{A, B} is {A, B | −A, −B}.
            Tree::PlusMinus(forms) => {
                let left = Self::of_each(store, forms)?;
                let right = left.iter().map(|option| option.negated(store)).collect::<Evaluated<_>>()?;
                Sides::new(left, right)
            }
        };
        let games = Sides::each(|player| options[player].iter().map(|option| option.game));
        Ok(Self { game: store.game(games)?, options: Some(options) })
    }

    fn of_each(store: &mut Store, forms: &[Rc<Form>]) -> Evaluated<Vec<Self>> {
        forms.iter().map(|form| Self::of(store, form)).collect()
    }

    /// A number plus the infinitesimal `leaf`, which is some arrows and a star, as in 1↑∗.
    fn atom(store: &mut Store, number: &Number, leaf: &Leaf) -> Evaluated<Self> {
        let number = Value::Number(number.clone()).to_game(store)?;
        let infinitesimal = store.infinitesimal(leaf.clone())?;
        Ok(Self { game: store.add(number, infinitesimal)?, options: None })
    }

    /// `number + tiny(subscript)` if `favours` is Left, and `number − tiny(subscript)` if `favours` is Right.
    /// Here `tiny(x)` is the game {0 | {0 | −x}}.
    fn tiny(store: &mut Store, number: &Number, favours: Player, subscript: &Form) -> Evaluated<Self> {
        let number = store.dyadic(number)?;
        let subscript = Self::of(store, subscript)?.game;
        let tiny = store.tiny(subscript)?;
        let game = if favours == Player::Left { store.add(number, tiny)? } else { store.subtract(number, tiny)? };
        Ok(Self { game, options: None })
    }

    /// The same tree with the players' roles exchanged at every position.
    pub(crate) fn negated(&self, store: &mut Store) -> Evaluated<Self> {
        store.budget.keep(BYTES_PER_POSITION)?;
        let Some(options) = &self.options else { return Ok(Self { game: store.negate(self.game)?, options: None }) };
        let mut mirrored = Sides::<Vec<Self>>::default();
        for player in Player::BOTH {
            for option in &options[player.opponent()] {
                mirrored[player].push(option.negated(store)?);
            }
        }
        Ok(Self { game: store.negate(self.game)?, options: Some(mirrored) })
    }

    /// Whether every position has just the options of its canonical form.
    pub(crate) fn is_canonical(&self, store: &mut Store) -> Evaluated<bool> {
        let Some(sides) = &self.options else { return Ok(true) };
        for player in Player::BOTH {
            let options = &sides[player];
            let canonical = store.options(self.game, player)?;
            let is_written = |&game: &Game| options.iter().any(|option| option.game == game);
            let has_same_options = canonical.len() == options.len() && canonical.iter().all(is_written);
            if !has_same_options {
                return Ok(false);
            }
            for option in options {
                if !option.is_canonical(store)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
