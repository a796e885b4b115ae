//! `value.name`: a result of a figure, a definition of another essay, or a board as it was typed.

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::lang::{Evaluated, Expr, Record, Value, is_builtin};

impl Interpreter<'_> {
    pub(super) fn field(&mut self, owner: &Expr, field: &str) -> Evaluated<Value> {
        // Evaluating a figure that was solved elsewhere fails if it lacks any result here, even one other than this.
        let owner_value = match self.partial_results(owner, field) {
            Some(results) => results,
            None => self.evaluate(owner)?,
        };
        match owner_value {
            Value::Record(record) => match record.essay() {
                Some(essay) => self.quoted(essay, field, owner.span),
                None => result_called(&record, field),
            },
            Value::Position(position) if field == "position" => position.typed(&mut self.store),
            other => Err(no_such_field(&other, field).into()),
        }
    }
}

/// The record's field of this name, or an error that lists those which it has.
fn result_called(record: &Record, field: &str) -> Evaluated<Value> {
    if let Some((_, value)) = record.all_fields().find(|(name, _)| *name == field) {
        return value.used();
    }
    let error = Diagnostic::error(format!("there is no result called `{field}`"));
    Err(error.choices(field, record.all_fields().map(|(name, _)| *name)).into())
}

/// The error for a field of something that is no record.
fn no_such_field(owner: &Value, field: &str) -> Diagnostic {
    let error = Diagnostic::error(match owner {
        Value::Position(_) => format!("a board has the field `position`, and no `{field}`"),
        _ => format!("{} has no fields", owner.kind()),
    });
    if is_builtin(field) { error.help(format!("write `{field}(…)`")) } else { error }
}
