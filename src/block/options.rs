//! The `option: value` lines of a block.

use crate::diagnostic::{Diagnostic, Excerpt, Span};
use crate::lang::{Expr, OptionValue};

#[derive(Default)]
pub(super) struct Options(Vec<(&'static str, OptionValue)>);

impl Options {
    /// An error if the name is not among `known`, or has been given already.
    pub(super) fn add(
        &mut self,
        name: &str,
        span: Span,
        value: OptionValue,
        known: &[&'static str],
    ) -> Result<(), Diagnostic> {
        let Some(&name) = known.iter().find(|&&option| option == name) else {
            let error = Diagnostic::error(format!("unknown option `{name}`")).at(span);
            return Err(match known {
                [] => error.note("a shared file has no options"),
                _ => error.choices(name, known.iter().copied()),
            });
        };
        match self.0.binary_search_by_key(&name, |&(given, _)| given) {
            Ok(_) => Err(Diagnostic::error(format!("the option `{name}` is given twice")).at(span)),
            Err(place) => {
                self.0.insert(place, (name, value));
                Ok(())
            }
        }
    }

    /// In order of name.
    pub(super) fn expressions(&self) -> impl Iterator<Item = (&'static str, &Expr)> {
        self.0.iter().filter_map(|(name, value)| match value {
            OptionValue::Parsed(expr) => Some((*name, expr)),
            OptionValue::Raw { .. } => None,
        })
    }

    /// The text of an option that is not an expression.
    pub(super) fn raw(&self, name: &str) -> Option<Excerpt<'_>> {
        self.0.iter().find_map(|(given, value)| match value {
            OptionValue::Raw { text, start } if *given == name => Some(Excerpt::new(text, *start)),
            _ => None,
        })
    }
}
