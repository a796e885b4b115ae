//! The ways to spell a game as text.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Each game's canonical form, in ASCII that can be read back as an expression.
    Canonical,
    /// Each game as it was written, in Unicode and with spaces.
    Display,
    /// Like `Display`, with longer runs of bars in place of nested braces: `{4 | 2 || 0}`.
    Slashes,
}

impl Notation {
    /// Whichever of the two spellings this notation uses.
    pub(super) fn pick(self, ascii: &'static str, unicode: &'static str) -> &'static str {
        if self == Self::Canonical { ascii } else { unicode }
    }
}
