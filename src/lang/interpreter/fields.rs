//! `value.name`: a result of a figure, a definition of another essay, or a board as it was typed.

use super::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::lang::go_words::{function_for, with_hint_for_result};
use crate::lang::{Evaluated, Expr, Record, Value, is_builtin};

impl Interpreter<'_> {
    /// Evaluates `owner.field`.
    pub(super) fn field(&mut self, owner: &Expr, field: &str) -> Evaluated<Value> {
        // `owner` may name a figure of which the page has borrowed only some results. Evaluating `owner` would then
        // fail, although `field` may be among the borrowed results. So those are tried first.
        let owner_value = match self.partial_results(owner, field) {
            Some(results) => results,
            None => self.evaluate(owner)?,
        };
        match owner_value {
            // A record either stands for another essay, whose definition is then quoted, or holds results.
            Value::Record(record) => match record.essay() {
                Some(essay) => self.quoted(essay, field, owner.span),
                None => result_called(owner, &record, field),
            },
            Value::Position(position) if field == "position" => position.argument(&mut self.store),
            other => Err(no_such_field(owner, &other, field).into()),
        }
    }
}

/// The record's field of this name, or an error that lists those which it has.
fn result_called(owner: &Expr, record: &Record, field: &str) -> Evaluated<Value> {
    if let Some((_, value)) = record.all_fields().find(|(name, _)| *name == field) {
        return value.unless_undefined();
    }
    let error = Diagnostic::error(format!("there is no result called `{field}`"));
    let error = error.choices(field, record.all_fields().map(|(name, _)| *name));
    // An author may ask a whole Go diagram for something that only its regions have. A hint then says what to write.
    Err(with_hint_for_result(error, owner, record, field).into())
}

/// The error for a field of something that is no record.
fn no_such_field(owner: &Expr, value: &Value, field: &str) -> Diagnostic {
    let error = Diagnostic::error(match value {
        Value::Position(_) => format!("a board has the field `position`, and no `{field}`"),
        _ => format!("{} has no fields", value.kind()),
    });
    // A diagram has results such as `miai`, but a region needs a function such as `stake` instead.
    if value.is_region()
        && let Some(function) = function_for(field)
    {
        return error.help(format!("write `{function}({owner})`"));
    }
    if is_builtin(field) { error.help(format!("write `{field}(…)`")) } else { error }
}
