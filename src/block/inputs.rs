//! The values of a block's subjects and options, as each kind of figure asks for them.

use super::FigureBlock;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Evaluated, Interpreter, Kind, Value};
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
    pub(super) block: &'i FigureBlock,
    /// Inputs that are not expressions, by name.
    pub(super) others: Vec<(String, Value)>,
    subjects: Vec<(Value, Span)>,
    options: Vec<(&'static str, Value, Span)>,
    /// The options that were given the value that they have anyway.
    at_default: Vec<&'static str>,
}

impl<'i, 'a> Inputs<'i, 'a> {
    pub(super) fn evaluate(block: &'i FigureBlock, interpreter: &'i mut Interpreter<'a>) -> Evaluated<Self> {
        let mut inputs = Self {
            interpreter,
            block,
            others: Vec::new(),
            subjects: Vec::new(),
            options: Vec::new(),
            at_default: Vec::new(),
        };
        for subject in &block.subjects {
            let value = inputs.interpreter.evaluate(subject)?;
            if matches!(value, Value::Bool(_)) {
                let error = Diagnostic::error("this is a claim, and not something to draw").at(subject.span);
                return Err(error.help("to check it, start the line with `expect`").into());
            }
            inputs.subjects.push((value, subject.span));
        }
        for (name, value) in block.options.expressions() {
            let evaluated = match &value.kind {
                // These are the ends of an interval, and need not be whole.
                Kind::Range(ends) if name == "weights" => {
                    let ends =
                        ends.iter().map(|end| inputs.interpreter.evaluate(end)).collect::<Evaluated<Vec<_>>>()?;
                    Value::list(inputs.store(), ends)?
                }
                _ => inputs.interpreter.evaluate(value)?,
            };
            inputs.options.push((name, evaluated, value.span));
        }
        match inputs.items().count() {
            0 if block.diagram.is_empty() => {
                Err(Diagnostic::error("this figure has nothing to draw: its lists are empty").into())
            }
            0..=MAX_SUBJECTS => Ok(inputs),
            count => {
                Err(Diagnostic::error(format!("a figure may have {MAX_SUBJECTS} subjects, and this has {count}"))
                    .into())
            }
        }
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.interpreter.store
    }

    pub(super) fn label(&mut self, value: &Value) -> String {
        value.label(&mut self.interpreter.store, self.interpreter.notation)
    }

    /// A list stands for its items.
    pub(super) fn items(&self) -> impl Iterator<Item = (&Value, Span)> {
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
            Ok(Subject { game, label: self.label(&value), value })
        };
        items.into_iter().map(subject).collect()
    }

    pub(super) fn given(&self, name: &str) -> Option<(Value, Span)> {
        self.options.iter().find(|(given, ..)| *given == name).map(|(_, value, span)| (value.clone(), *span))
    }

    /// An error if the option is given, where it would be ignored.
    pub(super) fn refuse(&self, name: &str, reason: &str) -> Evaluated<()> {
        let place = self.given(name).map(|(_, span)| span).or(self.block.options.raw(name).map(|text| text.span()));
        place.map_or(Ok(()), |span| Err(Diagnostic::error(format!("`{name}:` {reason}")).at(span).into()))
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

    pub(super) fn option_or<T: PartialEq>(
        &mut self,
        name: &'static str,
        default: T,
        convert: impl FnOnce(&Value, &mut Store) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let given = self.option(name, convert)?.filter(|given| *given != default);
        self.at_default.extend(given.is_none().then_some(name));
        Ok(given.unwrap_or(default))
    }

    /// The first of the choices unless given.
    pub(super) fn choice<T: Copy + PartialEq>(&mut self, name: &'static str, choices: &[(&str, T)]) -> Evaluated<T> {
        self.option_or(name, choices[0].1, |value, _| value.to_choice(choices))
    }

    /// False unless given.
    pub(super) fn flag(&mut self, name: &'static str) -> Evaluated<bool> {
        self.option_or(name, false, |value, _| value.to_bool())
    }

    /// Left unless given.
    pub(super) fn player(&mut self, name: &'static str) -> Evaluated<Player> {
        self.option_or(name, Player::Left, |value, _| value.to_player())
    }

    /// Each subject, and each option that makes a difference.
    pub(super) fn into_named(self) -> Vec<(String, Value)> {
        let subjects = (1..).zip(self.items()).map(|(place, (item, _))| (format!("subject[{place}]"), item.clone()));
        let options = self.options.iter().filter(|(name, ..)| !self.at_default.contains(name));
        subjects
            .chain(options.map(|(name, value, _)| ((*name).to_owned(), value.clone())))
            .chain(self.others.iter().cloned())
            .collect()
    }
}
