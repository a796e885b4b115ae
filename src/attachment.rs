//! How a page asks for a file, such as the record of a game. Whoever runs the page finds the file and reads it.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;

/// A file that a page has asked for.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Attachment {
    /// What messages call it.
    pub(crate) path: String,
    pub(crate) bytes: Arc<[u8]>,
}

pub(crate) trait Files {
    /// `written` is the path as the author gave it. The caller gives an error its place.
    fn read(&self, written: &str) -> Result<Attachment, Diagnostic>;
}

/// For text that has no figures, and so names no files.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, written: &str) -> Result<Attachment, Diagnostic> {
        Err(Diagnostic::error(format!("`{written}` cannot be read from here")))
    }
}
