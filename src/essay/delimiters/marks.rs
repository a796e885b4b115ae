//! Looks through a paragraph for the end of a formula.

/// Gives the offset of each *mark* up to a blank line. A mark is a dollar, brace or backslash that is not escaped.
pub(super) struct Marks<'t> {
    text: &'t str,
    /// The offset of the next byte to look at.
    at: usize,
}

impl<'t> Marks<'t> {
    pub(super) fn starting_at(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }
}

impl Iterator for Marks<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        loop {
            let here = self.at;
            self.at += 1;
            match self.text.as_bytes().get(here..)? {
                [b'\n', ..] if starts_with_blank_line(&self.text[here + 1..]) => return None,
                [b'$' | b'{' | b'}', ..] => return Some(here),
                // A backslash does not hide a line break, since a blank line may follow it.
                [b'\\', b'\n', ..] => return Some(here),
                [b'\\', ..] => {
                    // Skips the character that it escapes.
                    self.at += 1;
                    return Some(here);
                }
                _ => {}
            }
        }
    }
}

/// The offset of the `close` that matches the `open` at the start of the text. `None` if another `open` or the end
/// of the paragraph comes first. Each delimiter must start with a mark, as `$$` and `\)` do.
pub(super) fn closer(text: &str, open: &str, close: &str) -> Option<usize> {
    for at in Marks::starting_at(text, open.len()) {
        if text[at..].starts_with(close) {
            return Some(at);
        }
        if text[at..].starts_with(open) {
            return None;
        }
    }
    None
}

/// Whether a delimiter starts its line, apart from spaces and a quotation's `>`s. `before` is the text before it.
pub(super) fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '>']);
    before.is_empty() || before.ends_with('\n')
}

/// Whether the first line holds nothing but spaces and a quotation's `>`s.
pub(super) fn starts_with_blank_line(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c != '\n' && (c.is_whitespace() || c == '>'));
    rest.is_empty() || rest.starts_with('\n')
}
