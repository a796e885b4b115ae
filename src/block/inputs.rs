//! The values of a block's subjects and options, as each kind of figure asks for them.
//!
//! A *subject* is something to draw, such as a game. A line of the block may give one subject, or a list of them.
//!
//! The ledger records every input that bears on a figure. Most inputs are expressions, whose values are kept anyway.
//! Any other input, such as plain text, has to be *noted* for the ledger.

use super::options::OptionLines;
use crate::attachment::Files;
use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::lang::options::{AnyOption, Argument, NamedOption, OptionValues, Readable, Text, find_option};
use crate::lang::{Evaluated, Expr, Fault, Interpreter, Value};
use crate::solver::{Game, Store};

/// The most subjects in one figure.
const MAX_SUBJECTS: usize = 1_000;

/// What a block says to draw, before any of it is evaluated.
pub(super) struct Request {
    /// The line that opens the block.
    pub(super) span: Span,
    pub(super) subjects: Vec<Expr>,
    pub(super) options: OptionLines,
    pub(super) diagram: Vec<DiagramLine>,
}

/// One `$$` line of a Go diagram.
pub(super) struct DiagramLine {
    pub(super) text: String,
    /// Its offset in the file.
    pub(super) start: usize,
}

/// A game, with the value that remembers how it was written.
pub(super) struct Subject {
    pub(super) game: Game,
    pub(super) value: Value,
    pub(super) label: String,
}

/// A block's evaluated lines, with the interpreter that solves the figure.
pub(super) struct Inputs<'i, 'a> {
    pub(super) interpreter: &'i mut Interpreter<'a>,
    pub(super) request: &'i Request,
    pub(super) files: &'a dyn Files,
    /// The values of the options that are expressions. Those that take plain text are read from `request`.
    pub(super) options: OptionValues,
    /// The value of each line of subjects, with its span.
    subjects: Vec<Argument>,
    /// Inputs that are not expressions, by their names in the ledger.
    noted: Vec<(String, Value)>,
}

impl<'i, 'a> Inputs<'i, 'a> {
    /// Evaluates the block's subjects and options.
    /// `own_options` are those of the block's kind, so without `id` and `caption`.
    pub(super) fn evaluate(
        own_options: &[&'static AnyOption],
        request: &'i Request,
        interpreter: &'i mut Interpreter<'a>,
        files: &'a dyn Files,
    ) -> Evaluated<Self> {
        let mut subjects = Vec::new();
        for subject in &request.subjects {
            let value = interpreter.evaluate(subject)?;
            if matches!(value, Value::Bool(_)) {
                let error = Diagnostic::error("this is a claim, and not something to draw").at(subject.span);
                return Err(error.help("to check it, start the line with `expect`").into());
            }
            subjects.push(Argument { value, span: subject.span });
        }
        let mut options = OptionValues::default();
        for (option, expr) in request.options.expressions() {
            options.add(option, interpreter.evaluate_option(option, expr)?);
        }
        let mut inputs = Self { interpreter, request, files, options, subjects, noted: Vec::new() };
        for (option, text) in request.options.texts() {
            let bears_on_results = find_option(own_options, option.name).is_some();
            if bears_on_results {
                inputs.note_text(option.name, text.text);
            }
        }
        inputs.check_number_of_subjects()?;
        Ok(inputs)
    }

    fn check_number_of_subjects(&self) -> Evaluated<()> {
        let count = self.items().count();
        // A Go diagram has no lines of subjects at all, which is no error.
        let has_subject_lines = !self.request.subjects.is_empty();
        if has_subject_lines && count == 0 {
            return Err(Fault::error("this figure has nothing to draw: its lists are empty"));
        }
        if count > MAX_SUBJECTS {
            return Err(Fault::error(format!("a figure may have {MAX_SUBJECTS} subjects, and this has {count}")));
        }
        Ok(())
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.interpreter.store
    }

    /// The words that stand for a value in a figure.
    pub(super) fn label(&mut self, value: &Value) -> String {
        let label = value.label(&mut self.interpreter.store, self.interpreter.notation);
        // A figure says "biggest swing" where a program says `biggest_swing`.
        if matches!(value, Value::Function(..)) { label.replace('_', " ") } else { label }
    }

    /// The label of a game's canonical form.
    pub(super) fn game_label(&mut self, game: Game) -> String {
        let value = Value::game(self.store(), game);
        self.label(&value)
    }

    /// `None` for a game that is too large to spell out.
    pub(super) fn game_spelling(&mut self, game: Game) -> Option<String> {
        Value::game(self.store(), game).spelling(&mut self.interpreter.store, self.interpreter.notation)
    }

    /// The subjects, with a list standing for its items.
    pub(super) fn items(&self) -> impl Iterator<Item = Argument> {
        self.subjects.iter().flat_map(Argument::items)
    }

    /// One for each line of subjects.
    pub(super) fn subject_values(&self) -> Vec<Value> {
        self.subjects.iter().map(|subject| subject.value.clone()).collect()
    }

    /// Whether there is one subject, and that is no list.
    pub(super) fn is_single(&self) -> bool {
        matches!(&self.subjects[..], [only] if !matches!(only.value, Value::List(_)))
    }

    /// The subjects as short games, or an error at the first that is none.
    pub(super) fn games(&mut self) -> Evaluated<Vec<Subject>> {
        let items: Vec<Argument> = self.items().collect();
        let mut subjects = Vec::new();
        for item in items {
            let game = item.read(self.store(), Value::to_game)?;
            subjects.push(Subject { game, label: self.label(&item.value), value: item.value });
        }
        Ok(subjects)
    }

    /// What the option was given, or else its default.
    pub(super) fn option<T: Readable + 'static>(&mut self, option: &NamedOption<T>) -> Evaluated<T::Meaning> {
        self.options.read(option, &mut self.interpreter.store)
    }

    /// The option's value and span, if it is given. Unlike [`Self::option`], this does not convert it.
    pub(super) fn given(&self, option: &AnyOption) -> Option<Argument> {
        self.options.given(option).cloned()
    }

    /// The value of an option that takes plain text, if it is given.
    pub(super) fn text(&self, option: &NamedOption<Text>) -> Option<Excerpt<'i>> {
        self.request.options.text(option)
    }

    /// Puts an error at the option's value, if it is given, and adds the option's help.
    pub(super) fn blame(&self, option: &AnyOption, error: Diagnostic) -> Fault {
        let place = self.place_of(option).unwrap_or(self.request.span);
        option.explain(error.at(place).into())
    }

    /// Where the option's value stands, if it is given.
    fn place_of(&self, option: &AnyOption) -> Option<Span> {
        match self.options.given(option) {
            Some(given) => Some(given.span),
            None => self.request.options.text(option).map(Excerpt::span),
        }
    }

    /// An error if any of these options is given, where it would be ignored.
    pub(super) fn refuse(&self, options: &[&AnyOption], reason: &str) -> Evaluated<()> {
        for option in options {
            if self.place_of(option).is_some() {
                return Err(self.blame(option, Diagnostic::error(format!("`{}:` {reason}", option.name))));
            }
        }
        Ok(())
    }

    /// Writes down an input that is no expression, in place of any other of that name.
    pub(super) fn note(&mut self, name: &str, value: Value) {
        self.forget(name);
        self.noted.push((name.to_owned(), value));
    }

    pub(super) fn note_text(&mut self, name: &str, text: &str) {
        self.note(name, Value::Text(text.into()));
    }

    /// Writes the texts down as `name[1]`, `name[2]` and so on.
    pub(super) fn note_numbered(&mut self, name: &str, texts: impl IntoIterator<Item = String>) {
        for (number, text) in (1..).zip(texts) {
            self.note_text(&format!("{name}[{number}]"), &text);
        }
    }

    /// Leaves out an input that turned out to make no difference.
    pub(super) fn forget(&mut self, name: &str) {
        self.noted.retain(|(noted_name, _)| noted_name != name);
    }

    /// Each subject, and each other input that makes a difference, by its name in the ledger.
    pub(super) fn into_named(self) -> Vec<(String, Value)> {
        let mut named = Vec::new();
        for (number, item) in (1..).zip(self.items()) {
            named.push((format!("subject[{number}]"), item.value));
        }
        for (name, value) in self.options.beyond_defaults() {
            named.push((name.to_owned(), value.clone()));
        }
        named.extend(self.noted);
        named
    }
}
