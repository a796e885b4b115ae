//! A value as plain data, from which another interpreter of the same definitions gets exactly that value back.
//!
//! A [`Portable`] keeps only what one essay may quote from another. A replica also keeps how a game was written, and an
//! author's function.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Span};
use crate::lang::form::{Form, Tree};
use crate::lang::portable::Portable;
use crate::lang::scope::DefinitionId;
use crate::lang::value::Function;
use crate::lang::{Evaluated, Field, Name, Record, Value};
use crate::solver::{Leaf, Number, Player, Sides, Store};

pub(super) enum Replica {
    Plain(Portable),
    /// A game, and its tree as it was written.
    Written(Portable, FormData),
    Function(Name, DefinitionId),
    Undefined {
        word: String,
        error: Diagnostic,
    },
    List(Vec<Replica>),
    /// `original` are the fields that such a record had when it was first released, and `later` were added since.
    Record {
        original: Vec<NamedReplica>,
        later: Vec<NamedReplica>,
    },
}

pub(super) type NamedReplica = (&'static str, Replica);

impl Replica {
    /// `None` if the value is more than data, or has more items and positions than there is `room` for.
    /// Those that the replica holds are subtracted from `room`.
    pub(super) fn of(store: &mut Store, value: &Value, room: &mut usize) -> Option<Self> {
        Some(match value {
            Value::Game(_, Some(form)) => {
                *room = room.checked_sub(form.size)?;
                Self::Written(Portable::of(store, value, room)?, FormData::of(form))
            }
            Value::Function(name, Function::Defined(id)) => Self::Function(name.clone(), *id),
            Value::Undefined(why) => Self::Undefined { word: why.word.clone(), error: why.error.clone() },
            // The regions of a Go diagram carry its stones with them, and those are more than data.
            Value::List(list) if list.scene.is_some() => return None,
            Value::List(list) => {
                Self::List(list.items.iter().map(|item| Self::of(store, item, room)).collect::<Option<_>>()?)
            }
            Value::Record(record) => Self::Record {
                original: Self::of_fields(store, record.original_fields(), room)?,
                later: Self::of_fields(store, record.later_fields(), room)?,
            },
            _ => Self::Plain(Portable::of(store, value, room)?),
        })
    }

    fn of_fields(store: &mut Store, fields: &[Field], room: &mut usize) -> Option<Vec<NamedReplica>> {
        let mut replicas = Vec::new();
        for (name, value) in fields {
            replicas.push((*name, Self::of(store, value, room)?));
        }
        Some(replicas)
    }

    /// Makes the value again, in this store.
    pub(super) fn value(&self, store: &mut Store) -> Evaluated<Value> {
        Ok(match self {
            Self::Plain(data) => data.value(store, Span::default())?,
            Self::Written(data, form) => {
                let game = data.value(store, Span::default())?.to_game(store)?;
                Value::Game(game, Some(form.form()))
            }
            Self::Function(name, id) => Value::Function(name.clone(), Function::Defined(*id)),
            Self::Undefined { word, error } => Value::undefined(word, error.clone()),
            Self::List(items) => {
                let values = items.iter().map(|item| item.value(store)).collect::<Evaluated<Vec<_>>>()?;
                Value::list(store, values)?
            }
            Self::Record { original, later } => {
                Value::Record(Record::of_fields(fields(store, original)?, fields(store, later)?))
            }
        })
    }
}

/// Makes the fields of a record again, in this store.
pub(super) fn fields(store: &mut Store, replicas: &[NamedReplica]) -> Evaluated<Vec<Field>> {
    let mut fields = Vec::new();
    for (name, replica) in replicas {
        fields.push((*name, replica.value(store)?));
    }
    Ok(fields)
}

/// A [`Form`] is a game's tree as it was written. This copy owns its parts, and so can cross to another thread.
pub(super) struct FormData {
    tree: TreeData,
    /// How many nodes the tree has.
    size: usize,
}

/// Each variant stands for the [`Tree`] of the same name.
enum TreeData {
    Atom(Number, Leaf),
    Braces { options: Sides<Vec<FormData>>, bars: usize, bare: bool },
    PlusMinus(Vec<FormData>),
    Tiny(Number, Player, Box<FormData>),
}

impl FormData {
    fn of(form: &Form) -> Self {
        let of_each = |forms: &[Rc<Form>]| -> Vec<Self> { forms.iter().map(|form| Self::of(form)).collect() };
        let tree = match &form.tree {
            Tree::Atom(number, leaf) => TreeData::Atom(number.clone(), leaf.clone()),
            Tree::Braces { options, bars, bare } => {
                TreeData::Braces { options: Sides::each(|player| of_each(&options[player])), bars: *bars, bare: *bare }
            }
            Tree::PlusMinus(options) => TreeData::PlusMinus(of_each(options)),
            Tree::Tiny(number, player, subscript) => {
                TreeData::Tiny(number.clone(), *player, Box::new(Self::of(subscript)))
            }
        };
        Self { tree, size: form.size }
    }

    fn form(&self) -> Rc<Form> {
        let forms = |parts: &[Self]| -> Vec<Rc<Form>> { parts.iter().map(Self::form).collect() };
        let tree = match &self.tree {
            TreeData::Atom(number, leaf) => Tree::Atom(number.clone(), leaf.clone()),
            TreeData::Braces { options, bars, bare } => {
                Tree::Braces { options: Sides::each(|player| forms(&options[player])), bars: *bars, bare: *bare }
            }
            TreeData::PlusMinus(options) => Tree::PlusMinus(forms(options)),
            TreeData::Tiny(number, player, subscript) => Tree::Tiny(number.clone(), *player, subscript.form()),
        };
        Rc::new(Form { tree, size: self.size })
    }
}
