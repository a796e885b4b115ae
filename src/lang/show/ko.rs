//! How a ko is spelled: as the call that makes it, or by its label if it comes from a Go diagram.
//!
//! A ko's *outline* lists its positions, each with a name and options. A ko from a diagram has no outline.
//! Where a sign has two spellings, `notation.pick` takes the ASCII one first, and then the one for display.

use super::Notation;
use crate::digest::digest;
use crate::ko::{Ko, KoError, MoveTo, Outline, unused_names};
use crate::lang::{KoValue, Value};
use crate::solver::{Game, Halt, Number, Player, Sides, Store, Wall};

/// A ko as an expression, which is then written as text or as MathML.
pub(super) enum Term {
    /// An option that leaves the ko.
    Short(Game),
    /// The name of one of the ko's positions.
    Name(String),
    /// Text that is written as it is: the label of a ko from a diagram, or a player's name.
    Words(String),
    /// The options of a position.
    Braces(Sides<Vec<Term>>),
    Call(&'static str, Vec<CallArgument<Term>>),
    /// A ko plus a number that is not 0.
    Plus(Box<Term>, Number),
}

pub(crate) struct CallArgument<T> {
    pub(crate) name: Option<String>,
    pub(crate) value: T,
}

/// Two arguments that have no names.
fn positional(values: [Term; 2]) -> Vec<CallArgument<Term>> {
    values.into_iter().map(|value| CallArgument { name: None, value }).collect()
}

impl Term {
    pub(super) fn of(store: &mut Store, value: &KoValue) -> Result<Self, Halt> {
        let bare = match value.ko.outline(store)? {
            Some(outline) => Self::of_outline(&outline),
            None => Self::Words(labelled(&value.ko)),
        };
        Ok(bare.with_offset_and_komaster(store, value))
    }

    /// Makes a bare ko `K` into `K + n` if the value has an offset, and wraps it in `komaster(…)` if it has a komaster.
    fn with_offset_and_komaster(self, store: &Store, value: &KoValue) -> Self {
        let offset = value.ko.offset(store);
        let sum = if offset.is_zero() { self } else { Self::Plus(Box::new(self), offset) };
        let Some(komaster) = value.komaster else { return sum };
        let player = Self::Words(komaster.name().to_lowercase());
        Self::Call("komaster", positional([sum, player]))
    }

    /// `ko(won, lost)` where that says it all, and otherwise one named argument for each position.
    fn of_outline(outline: &Outline) -> Self {
        if let Some([won, lost]) = basic_ko(outline) {
            return Self::Call("ko", positional([Self::Short(won), Self::Short(lost)]));
        }
        let term = |option: &MoveTo| match *option {
            MoveTo::Short(game) => Self::Short(game),
            MoveTo::Position(index) => Self::Name(outline.names[index].clone()),
        };
        let mut arguments = Vec::new();
        for (name, options) in outline.names.iter().zip(&outline.options) {
            let value = Self::Braces(Sides::each(|player| options[player].iter().map(term).collect()));
            arguments.push(CallArgument { name: Some(name.clone()), value });
        }
        Self::Call("ko", arguments)
    }

    /// The size of the written expression. Each short game, name, label and pair of braces in it counts 1, so
    /// `{6 | b}` has size 3.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Short(_) | Self::Name(_) | Self::Words(_) => 1,
            Self::Braces(options) => 1 + options.left.iter().chain(&options.right).map(Self::size).sum::<usize>(),
            Self::Call(_, arguments) => arguments.iter().map(|argument| argument.value.size()).sum(),
            Self::Plus(term, _) => term.size(),
        }
    }

    /// Its text, for which `short` spells each short game.
    pub(super) fn text<E>(
        &self,
        notation: Notation,
        short: &mut impl FnMut(Game) -> Result<String, E>,
    ) -> Result<String, E> {
        Ok(match self {
            Self::Short(game) => short(*game)?,
            Self::Name(text) | Self::Words(text) => text.clone(),
            Self::Braces(options) => {
                let mut texts = Sides::<Vec<String>>::default();
                for player in Player::BOTH {
                    for option in &options[player] {
                        texts[player].push(option.text(notation, short)?);
                    }
                }
                let Sides { left, right } = Sides::each(|player| texts[player].join(notation.pick(",", ", ")));
                format!("{{{left}{}{right}}}", notation.pick("|", " | "))
            }
            Self::Call(function, arguments) => {
                let mut texts = Vec::new();
                for CallArgument { name, value } in arguments {
                    let value = value.text(notation, short)?;
                    texts.push(match name {
                        Some(name) => format!("{name}: {value}"),
                        None => value,
                    });
                }
                format!("{function}({})", texts.join(", "))
            }
            Self::Plus(term, number) => {
                let sign = if number.is_negative() { notation.pick("-", "−") } else { "+" };
                format!("{} {sign} {}", term.text(notation, short)?, number.abs())
            }
        })
    }
}

/// The two games of `ko(won, lost)`, if the outline has that shape. It has two positions. In the first, Left can end
/// the ko with `won`, and Right can move to the second. There Left can move back, and Right can end it with `lost`.
fn basic_ko(outline: &Outline) -> Option<[Game; 2]> {
    use MoveTo::{Position, Short};
    let [first, second] = &outline.options[..] else { return None };
    match (&first.left[..], &first.right[..], &second.left[..], &second.right[..]) {
        ([Short(won)], [Position(1)], [Position(0)], [Short(lost)]) => Some([*won, *lost]),
        _ => None,
    }
}

/// The words for a ko from a diagram. Its negative has the colours reversed.
fn labelled(ko: &Ko) -> String {
    let label = ko.label().unwrap_or_default();
    if ko.is_negated() { format!("{label}, reversed") } else { label }
}

/// The ko as the ledger holds it. What its positions are called makes no difference, and this text must never change.
pub(super) fn fact(store: &mut Store, value: &KoValue) -> Result<String, Halt> {
    let Some(outline) = value.ko.outline(store)? else { return fact_of_walls(store, value) };
    let standard_names = unused_names(&[], outline.names.len());
    let renamed = Outline { names: standard_names, ..outline };
    let term = Term::of_outline(&renamed).with_offset_and_komaster(store, value);
    term.text(Notation::Canonical, &mut |game| Value::game(store, game).fact(store))
}

/// For a ko with no outline, the ledger has the count and the miai value under each komaster that it may have, with a
/// fingerprint of the walls.
fn fact_of_walls(store: &mut Store, value: &KoValue) -> Result<String, Halt> {
    let mut parts = Vec::new();
    for komaster in Player::BOTH {
        let is_ruled_out = value.komaster == Some(komaster.opponent());
        if is_ruled_out {
            continue;
        }
        let summary = match value.ko.thermograph(store, komaster) {
            Ok(thermograph) => {
                let walls = format!("{}|{}", wall_text(&thermograph.walls.left), wall_text(&thermograph.walls.right));
                let fingerprint = &digest(walls.as_bytes())[..8];
                format!("count {}, miai {}, #{fingerprint}", thermograph.mean, thermograph.temperature)
            }
            Err(KoError::Halted(halt)) => return Err(halt),
            Err(_) => "in doubt".to_owned(),
        };
        parts.push(format!("komaster {}: {summary}", komaster.name()));
    }
    Ok(format!("<{}>", parts.join("; ")))
}

/// The wall's value at each tax where one of its straight pieces starts.
fn wall_text(wall: &Wall) -> String {
    let pieces: Vec<String> = wall.pieces().iter().map(|piece| format!("{}@{}", piece.value, piece.tax)).collect();
    pieces.join(",")
}
