//! Values as plain text, within limits on their length. A game that is too long to read is *folded*, which means that
//! only its depth and size are given. A game's *form* is the tree of it that is printed, and its length is counted in
//! the positions of that tree.

use std::rc::Rc;

use super::form::too_long;
use super::ko::Term;
use super::notation::Notation;
use super::plain::{Speller, outcome_letter, quoted, rule_name};
use super::{MAX_BRIEF, MAX_READABLE, MAX_SHOWN};
use crate::diagnostic::{Diagnostic, counted, shortened};
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::form::Form;
use crate::lang::{KoValue, Record, Value};
use crate::solver::{Game, Store};

/// The most characters that a message gives to one value.
const LONGEST_IN_MESSAGE: usize = 400;

impl Value {
    /// Its text, in which long games are folded. It fails past `limit` positions and items in all.
    pub(in crate::lang) fn print(&self, store: &mut Store, notation: Notation, limit: usize) -> Evaluated<String> {
        Printer::new(notation, limit).print(store, self)
    }

    /// ASCII that reads back as the value. Nothing is folded, and a game of more than `longest_game` positions fails.
    pub(in crate::lang) fn print_whole(&self, store: &mut Store, longest_game: usize) -> Evaluated<String> {
        let long_games = LongGames::Fail { most_positions: longest_game };
        let printer = Printer { long_games, ..Printer::new(Notation::Canonical, usize::MAX) };
        printer.print(store, self)
    }

    /// Its text for a label, or a description of it if that is too long.
    pub(crate) fn label(&self, store: &mut Store, notation: Notation) -> String {
        self.print(store, notation, MAX_BRIEF).unwrap_or_else(|_| self.description(store))
    }

    /// A few words in place of a value that is too long to print.
    fn description(&self, store: &mut Store) -> String {
        match self {
            Self::Game(..) | Self::Position(_) => {
                let described = self.known_game().and_then(|game| folded(store, game).ok());
                described.unwrap_or_else(|| "a large game".to_owned())
            }
            Self::List(list) => format!("a list of {}", counted(list.items.len(), "item")),
            Self::Number(number) => number.to_string(),
            other => other.kind().to_owned(),
        }
    }

    /// The text of a number or a game. `None` if it is folded, or cannot be had.
    pub(crate) fn spelling(&self, store: &mut Store, notation: Notation) -> Option<String> {
        let Ok(Some(form)) = self.shown_form(store, notation) else { return None };
        let mut out = String::new();
        Speller { out: &mut out, notation }.form(store, &form).ok()?;
        Some(out)
    }

    /// For a message: the canonical form, or a description if it is too long.
    pub(crate) fn brief(&self, store: &mut Store) -> String {
        shortened(&self.label(store, Notation::Canonical), LONGEST_IN_MESSAGE)
    }

    /// The form to show for a number or a game. `None` if it is folded.
    pub(super) fn shown_form(&self, store: &mut Store, notation: Notation) -> Evaluated<Option<Rc<Form>>> {
        let form = match self {
            Self::Game(game, _) if notation == Notation::Canonical => Form::canonical(store, *game, MAX_READABLE)?,
            Self::Position(position) if notation == Notation::Canonical => {
                let game = position.value(store)?;
                Form::canonical(store, game, MAX_READABLE)?
            }
            // A game that the author typed out has a higher limit than a computed one.
            Self::Game(_, Some(_written_form)) => Form::of(store, self, MAX_SHOWN)?,
            _ => Form::of(store, self, MAX_READABLE)?,
        };
        if notation != Notation::Slashes {
            return Ok(form);
        }
        // With slashes, a game that is a player's only option may lose its braces: `{{4|2} | 0}` becomes `{4|2 || 0}`.
        // The outermost game is not an option at all, so it keeps its braces.
        let is_only_option = false;
        Ok(form.map(|form| form.with_runs_of_bars(is_only_option)))
    }

    /// Whether it is a game that a page shows only by its depth and size.
    pub(crate) fn is_folded(&self, store: &mut Store) -> Evaluated<bool> {
        Ok(matches!(self, Self::Game(..) | Self::Position(_)) && self.shown_form(store, Notation::Display)?.is_none())
    }
}

/// The words that stand for a folded game.
fn folded(store: &mut Store, game: Game) -> Evaluated<String> {
    let (depth, size) = store.depth_and_size(game)?;
    Ok(format!("a game of depth {depth} and size {size}"))
}

/// The error for a game with more than `most` positions, where folding will not do.
fn too_long_to_print(store: &mut Store, game: Game, most: usize) -> Evaluated<Fault> {
    let error = Diagnostic::error(format!("this is {}, and too long to print", folded(store, game)?))
        .note(format!("written out it has more than {most} positions"))
        .help("ask for its `mean`, its `temperature` or its stops, or insist with `--full`");
    Ok(error.into())
}

/// What a printer does with a game that is too long.
#[derive(Clone, Copy)]
enum LongGames {
    Fold,
    /// A game is printed whole, in canonical form. One with more than `most_positions` is an error.
    Fail {
        most_positions: usize,
    },
}

struct Printer {
    out: String,
    notation: Notation,
    /// The most positions and items to print.
    limit: usize,
    /// What is left of the limit.
    room: usize,
    long_games: LongGames,
}

impl Printer {
    fn new(notation: Notation, limit: usize) -> Self {
        Self { out: String::new(), notation, limit, room: limit, long_games: LongGames::Fold }
    }

    /// Prints the value, and gives the text.
    fn print(mut self, store: &mut Store, value: &Value) -> Evaluated<String> {
        self.value(store, value)?;
        Ok(self.out)
    }

    fn speller(&mut self) -> Speller<'_> {
        Speller { out: &mut self.out, notation: self.notation }
    }

    fn value(&mut self, store: &mut Store, value: &Value) -> Evaluated<()> {
        let length_before = self.out.len();
        // This is how much of the limit the value uses, which is more than 1 only for a game or a ko.
        // The arms that recurse return early, since the inner calls do the counting.
        let mut size = 1;
        match value {
            Value::List(list) => return self.list(store, &list.items),
            Value::Record(record) => return self.record(store, record),
            Value::Position(position) => {
                let game = position.value(store)?;
                return self.value(store, &Value::Game(game, None));
            }
            Value::Undefined(why) => return Err(why.error.clone().into()),
            Value::Game(game, _) => size = self.game(store, value, *game)?,
            Value::Ko(ko) => size = self.ko(store, ko)?,
            Value::Number(number) => self.speller().number(number),
            Value::Bool(truth) => self.out.push_str(if *truth { "true" } else { "false" }),
            Value::Text(text) if self.notation != Notation::Canonical => self.out.push_str(text),
            Value::Text(text) => self.out.push_str(&quoted(text)),
            Value::Outcome(outcome) => self.out.push_str(outcome_letter(*outcome)),
            Value::Word(word) => self.out.push_str(word),
            Value::Function(name, _) => self.out.push_str(name),
            // A rule such as `weighted(-1)` has a minus in its name, which is spelled as the notation spells any other.
            Value::Rule(rule) => self.out.push_str(&rule_name(rule).replace('-', self.notation.pick("-", "−"))),
            Value::None => self.out.push_str("none"),
        }
        self.room = self.room.checked_sub(size).ok_or_else(|| too_long(self.limit))?;
        let bytes_printed = self.out.len() - length_before;
        Ok(store.budget.keep(bytes_printed)?)
    }

    /// Prints a game, and gives the number of positions printed. `value` is the same game, with any written form.
    fn game(&mut self, store: &mut Store, value: &Value, game: Game) -> Evaluated<usize> {
        let form = match self.long_games {
            LongGames::Fold => {
                let Some(form) = value.shown_form(store, self.notation)? else {
                    self.out.push_str(&folded(store, game)?);
                    return Ok(1);
                };
                form
            }
            LongGames::Fail { most_positions } => {
                let Some(form) = Form::canonical(store, game, most_positions)? else {
                    return Err(too_long_to_print(store, game, most_positions)?);
                };
                form
            }
        };
        self.speller().form(store, &form)?;
        Ok(form.size)
    }

    /// Prints a ko, and gives the size of the expression that was printed.
    fn ko(&mut self, store: &mut Store, ko: &KoValue) -> Evaluated<usize> {
        let term = Term::of(store, ko)?;
        let mut print_short_game = |game| {
            let value = Value::game(store, game);
            // Each short game has a printer of its own, with the same settings.
            Self { out: String::new(), ..*self }.print(store, &value)
        };
        let text = term.text(self.notation, &mut print_short_game)?;
        self.out.push_str(&text);
        Ok(term.size())
    }

    fn list(&mut self, store: &mut Store, items: &[Value]) -> Evaluated<()> {
        self.out.push('[');
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                self.out.push_str(", ");
            }
            self.value(store, item)?;
        }
        self.out.push(']');
        Ok(())
    }

    fn record(&mut self, store: &mut Store, record: &Record) -> Evaluated<()> {
        self.out.push('(');
        for (place, (name, field)) in record.iter().enumerate() {
            if place > 0 {
                self.out.push_str(", ");
            }
            self.out.extend([name, ": "]);
            self.value(store, field)?;
        }
        self.out.push(')');
        Ok(())
    }
}
