//! The values of a block's subjects and options, as each kind of figure asks for them.

use super::FigureBlock;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Evaluated, Interpreter, Value};
use crate::solver::{Game, Player, Store};

/// The most subjects in one figure.
const MAX_SUBJECTS: usize = 1_000;

/// A game, with the value that remembers how it was written.
pub(super) struct Subject {
    pub(super) game: Game,
    pub(super) value: Value,
    pub(super) label: String,
}

pub(super) struct Inputs<'i, 'a> {
    pub(super) interpreter: &'i mut Interpreter<'a>,
    subjects: Vec<(Value, Span)>,
    options: Vec<(&'static str, Value, Span)>,
}

impl<'i, 'a> Inputs<'i, 'a> {
    pub(super) fn evaluate(block: &FigureBlock, interpreter: &'i mut Interpreter<'a>) -> Evaluated<Self> {
        let mut inputs = Self { interpreter, subjects: Vec::new(), options: Vec::new() };
        for subject in &block.subjects {
            let value = inputs.interpreter.evaluate(subject)?;
            if matches!(value, Value::Bool(_)) {
                let error = Diagnostic::error("this is a claim, and not something to draw").at(subject.span);
                return Err(error.help("to check it, start the line with `expect`").into());
            }
            inputs.subjects.push((value, subject.span));
        }
        for (name, value) in block.options.expressions() {
            inputs.options.push((name, inputs.interpreter.evaluate(value)?, value.span));
        }
        match inputs.items().count() {
            0 => Err(Diagnostic::error("this figure has nothing to draw: its lists are empty").into()),
            1..=MAX_SUBJECTS => Ok(inputs),
            count => {
                Err(Diagnostic::error(format!("a figure may have {MAX_SUBJECTS} subjects, and this has {count}"))
                    .into())
            }
        }
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.interpreter.store
    }

    /// A list stands for its items.
    fn items(&self) -> impl Iterator<Item = (&Value, Span)> {
        self.subjects.iter().flat_map(|(value, span)| value.spread().iter().map(|item| (item, *span)))
    }

    /// Whether there is one subject, and that is no list.
    pub(super) fn is_single(&self) -> bool {
        matches!(&self.subjects[..], [(value, _)] if !matches!(value, Value::List(_)))
    }

    pub(super) fn games(&mut self) -> Evaluated<Vec<Subject>> {
        let items: Vec<(Value, Span)> = self.items().map(|(value, span)| (value.clone(), span)).collect();
        let subject = |(value, span): (Value, Span)| {
            let game = value.to_game(self.store()).map_err(|fault| fault.or_at(span))?;
            Ok(Subject { game, label: value.label(self.store()), value })
        };
        items.into_iter().map(subject).collect()
    }

    /// `None` if the option is not given.
    pub(super) fn option<T>(
        &mut self,
        name: &str,
        convert: impl FnOnce(&Value, &mut Store) -> Evaluated<T>,
    ) -> Evaluated<Option<T>> {
        let given = self.options.iter().find(|(given, ..)| *given == name);
        given
            .map(|(_, value, span)| convert(value, &mut self.interpreter.store).map_err(|fault| fault.or_at(*span)))
            .transpose()
    }

    /// False unless given.
    pub(super) fn flag(&mut self, name: &str) -> Evaluated<bool> {
        Ok(self.option(name, |value, _| value.to_bool())?.unwrap_or(false))
    }

    /// Left unless given.
    pub(super) fn player(&mut self, name: &str) -> Evaluated<Player> {
        Ok(self.option(name, |value, _| value.to_player())?.unwrap_or(Player::Left))
    }
}
