//! An error that is not in the site's content: the command was mistyped, or a file could not be read or written.

use std::io;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Finding};

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The same error as a finding that belongs to no file.
    pub(crate) fn finding(&self) -> Finding {
        let mut error = Diagnostic::error(&self.message);
        if let Some(help) = &self.help {
            error = error.help(help);
        }
        Finding::about("", error)
    }

    /// For `map_err`. `action` is a verb, such as "read".
    pub(crate) fn io(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::new(format!("cannot {action} {}: {error}", path.display()))
    }
}
