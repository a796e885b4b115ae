//! A value as a page shows it. It needs no store, so any format can be written from it later.

use std::rc::Rc;

use super::form::too_long;
use super::ko::{CallArgument, Term};
use super::{MAX_SHOWN, Notation};
use crate::lang::Value;
use crate::lang::fault::Evaluated;
use crate::lang::form::{Form, Tree, plus_minus_needs_braces};
use crate::solver::{Leaf, Number, Player, Sides, Store};

pub(crate) enum Shown {
    /// A number plus the infinitesimals that the `Leaf` holds, which are written as arrows and a star, as in 1↑∗.
    Atom(Number, Leaf),
    /// `{A, B | C}`. Extra bars can stand in for inner braces, so `{{4|2} | 0}` may be written `{4|2 || 0}`. There the
    /// outer game has two `bars`, and the inner game `4|2` is `bare`, since it has no braces of its own.
    Braces {
        options: Sides<Vec<Shown>>,
        bars: usize,
        bare: bool,
    },
    /// `±{A, B}`, which is `{A, B | −A, −B}`, or `±A` without the braces.
    PlusMinus {
        options: Vec<Shown>,
        is_braced: bool,
    },
    /// A number plus an infinitesimal that is named by a subscript G. It is tiny-G if it favours Left, and miny-G if it
    /// favours Right.
    Tiny(Number, Player, Box<Shown>),
    List(Vec<Shown>),
    /// A ko, as the call that makes it.
    Call(&'static str, Vec<CallArgument<Shown>>),
    /// The name of one of a ko's positions.
    Name(String),
    /// A ko plus a number that is not 0.
    Plus(Box<Shown>, Number),
    /// The letter that says who wins a game.
    Outcome(String),
    /// Any other value, and a game too large to write out.
    Words(String),
}

impl Shown {
    pub(crate) fn of(store: &mut Store, value: &Value, notation: Notation) -> Evaluated<Self> {
        // Printing refuses a value that is too long to show, so it is done even where the text is not needed.
        let text = value.print(store, notation, MAX_SHOWN)?;
        Ok(match value {
            Value::Number(_) | Value::Game(..) | Value::Position(_) => match value.shown_form(store, notation)? {
                Some(form) => Self::of_form(&form),
                None => Self::Words(text),
            },
            Value::Ko(ko) => {
                let term = Term::of(store, ko)?;
                Self::of_term(store, &term, notation)?
            }
            Value::List(list) => Self::list(store, &list.items, notation)?,
            Value::Outcome(_) => Self::Outcome(text),
            _ => Self::Words(text),
        })
    }

    /// Fails if there are more than `MAX_SHOWN` items, or one is too long to show. Their sizes are not added up.
    pub(crate) fn list(store: &mut Store, items: &[Value], notation: Notation) -> Evaluated<Self> {
        if items.len() > MAX_SHOWN {
            return Err(too_long(MAX_SHOWN));
        }
        let mut shown = Vec::new();
        for item in items {
            shown.push(Self::of(store, item, notation)?);
        }
        Ok(Self::List(shown))
    }

    /// A ko as it is written, or any part of that.
    fn of_term(store: &mut Store, term: &Term, notation: Notation) -> Evaluated<Self> {
        Ok(match term {
            Term::Short(game) => {
                let value = Value::game(store, *game);
                Self::of(store, &value, notation)?
            }
            Term::Name(name) => Self::Name(name.clone()),
            Term::Words(words) => Self::Words(words.clone()),
            Term::Braces(terms) => {
                let mut options = Sides::new(Vec::new(), Vec::new());
                for player in Player::BOTH {
                    for option in &terms[player] {
                        options[player].push(Self::of_term(store, option, notation)?);
                    }
                }
                Self::Braces { options, bars: 1, bare: false }
            }
            Term::Call(function, terms) => {
                let mut arguments = Vec::new();
                for CallArgument { name, value } in terms {
                    arguments.push(CallArgument { name: name.clone(), value: Self::of_term(store, value, notation)? });
                }
                Self::Call(function, arguments)
            }
            Term::Plus(ko, number) => Self::Plus(Box::new(Self::of_term(store, ko, notation)?), number.clone()),
        })
    }

    /// A game's tree.
    fn of_form(form: &Form) -> Self {
        let each = |options: &[Rc<Form>]| options.iter().map(|option| Self::of_form(option)).collect();
        match &form.tree {
            Tree::Atom(number, leaf) => Self::Atom(number.clone(), leaf.clone()),
            Tree::Braces { options, bars, bare } => {
                Self::Braces { options: Sides::each(|player| each(&options[player])), bars: *bars, bare: *bare }
            }
            Tree::PlusMinus(options) => {
                Self::PlusMinus { options: each(options), is_braced: plus_minus_needs_braces(options) }
            }
            Tree::Tiny(number, player, subscript) => {
                Self::Tiny(number.clone(), *player, Box::new(Self::of_form(subscript)))
            }
        }
    }
}
