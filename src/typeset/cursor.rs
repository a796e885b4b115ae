//! Reads a formula's TeX tokens, and the arguments of its commands.
//!
//! A public method that looks for something in vain does not consume the tokens that it searched.

use super::length::Length;
use crate::lang::TexToken;

/// A length without braces is given up on after this many bytes.
const LONGEST_BARE_LENGTH: usize = 20;

pub(crate) type Tokens<'t> = &'t [TexToken<'t>];

/// A place in a list of tokens. To look ahead, read from a clone, and then keep the clone or drop it.
#[derive(Clone)]
pub(crate) struct Cursor<'t> {
    rest: Tokens<'t>,
}

impl<'t> Iterator for Cursor<'t> {
    type Item = TexToken<'t>;

    fn next(&mut self) -> Option<TexToken<'t>> {
        self.rest.split_off_first().copied()
    }
}

impl<'t> Cursor<'t> {
    pub(crate) fn new(tokens: Tokens<'t>) -> Self {
        Self { rest: tokens }
    }

    /// The tokens that have not been read.
    pub(crate) fn rest(&self) -> Tokens<'t> {
        self.rest
    }

    /// The tokens that have been read since an earlier call of [`Self::rest`] gave `earlier`.
    pub(crate) fn read_since(&self, earlier: Tokens<'t>) -> Tokens<'t> {
        &earlier[..earlier.len() - self.rest.len()]
    }

    /// The rest, without the spaces at its start.
    fn after_blanks(&self) -> Tokens<'t> {
        let blanks = self.rest.iter().take_while(|token| token.is_blank()).count();
        &self.rest[blanks..]
    }

    /// The text of the next token that is not blank, or "" at the end. It reads nothing.
    pub(crate) fn upcoming(&self) -> &'t str {
        self.after_blanks().first().map_or("", |token| token.text)
    }

    /// Reads the upcoming token if it has this text, and says whether it did.
    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.upcoming() == text;
        if is_next {
            self.rest = &self.after_blanks()[1..];
        }
        is_next
    }

    /// Reads one argument: a single token, or a group without its braces.
    /// It is empty if there is none. A brace that is never closed is left unread, to be reported when it is typeset.
    pub(crate) fn argument(&mut self) -> Tokens<'t> {
        if let Some(group) = self.enclosed("{", "}") {
            return group;
        }
        let is_at_end_or_stray_brace = ["", "{", "}"].contains(&self.upcoming());
        if is_at_end_or_stray_brace {
            return &[];
        }
        let (token, rest) = self.after_blanks().split_at(1);
        self.rest = rest;
        token
    }

    /// Reads an argument in square brackets, if there is one.
    pub(crate) fn optional_argument(&mut self) -> Option<Tokens<'t>> {
        self.enclosed("[", "]")
    }

    /// Reads one argument, and gives its text.
    pub(crate) fn argument_text(&mut self) -> String {
        text_of(self.argument())
    }

    /// After `\verb`, reads the text between two delimiters, as in `\verb|x|`.
    pub(crate) fn verbatim(&mut self) -> String {
        self.eat("*");
        let delimiter = self.next().map_or("", |token| token.text);
        self.take_while(|token| token.text != delimiter).map(|token| token.text).collect()
    }

    /// Reads what stands between these two brackets, if the first comes next.
    fn enclosed(&mut self, open: &str, close: &str) -> Option<Tokens<'t>> {
        let mut inside = self.clone();
        if !inside.eat(open) {
            return None;
        }
        let enclosed = inside.until(close)?;
        *self = inside;
        Some(enclosed)
    }

    /// Reads up to and past `closer`, and gives what came before it. A closer inside braces does not count.
    pub(crate) fn until(&mut self, closer: &str) -> Option<Tokens<'t>> {
        let mut depth = 0usize;
        for (place, token) in self.rest.iter().enumerate() {
            if depth == 0 && token.text == closer {
                let before = &self.rest[..place];
                self.rest = &self.rest[place + 1..];
                return Some(before);
            }
            match token.text {
                "{" => depth += 1,
                // The search fails if the group that it started in ends first.
                "}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    /// After `\begin{name}`, reads up to and past the matching `\end{name}`, and gives what came before it.
    pub(crate) fn environment_body(&mut self, name: &str) -> Option<Tokens<'t>> {
        let mut reader = self.clone();
        let mut depth = 0usize;
        loop {
            // This is the body, if the next token proves to be the matching `\end`.
            let read_so_far = reader.read_since(self.rest);
            match reader.next()?.text {
                "\\begin" => depth += 1,
                "\\end" if depth > 0 => depth -= 1,
                "\\end" if reader.argument_text() == name => {
                    *self = reader;
                    return Some(read_so_far);
                }
                // The `\end` of some other environment comes first.
                "\\end" => return None,
                _ => {}
            }
        }
    }

    /// Reads a length such as `-2.5pt`, with braces around it or without.
    pub(crate) fn read_length(&mut self) -> Option<Length> {
        let mut reader = self.clone();
        let text = if reader.upcoming() == "{" { reader.argument_text() } else { reader.text_through_unit()? };
        let length = Length::read(&text)?;
        *self = reader;
        Some(length)
    }

    /// Reads as far as the end of a unit such as `pt`, and gives the text without spaces. `None` if the tokens run out.
    fn text_through_unit(&mut self) -> Option<String> {
        let mut text = String::new();
        let mut letters = 0;
        while letters < Length::UNIT_LETTERS && text.len() < LONGEST_BARE_LENGTH {
            let piece = self.next()?.text.trim();
            letters += piece.chars().filter(char::is_ascii_alphabetic).count();
            text.push_str(piece);
        }
        Some(text)
    }

    /// After `\\`, reads any star, and then the `[2pt]` of `\\[2pt]`. Brackets that hold no length belong to the next
    /// row, and so do those after a space.
    pub(crate) fn space_after_row(&mut self) -> Option<Tokens<'t>> {
        if self.rest.first().is_some_and(|token| token.text == "*") {
            self.next();
        }
        if self.rest.first()?.text != "[" {
            return None;
        }
        let mut reader = self.clone();
        let space = reader.optional_argument()?;
        let text = text_of(space);
        // `\jot` and `\baselineskip` are lengths of LaTeX's own, and may stand as the unit.
        let is_length = Length::read(&text).is_some() || text.ends_with("\\jot") || text.ends_with("\\baselineskip");
        if !is_length {
            return None;
        }
        *self = reader;
        Some(space)
    }
}

/// The tokens' text, trimmed.
pub(crate) fn text_of(tokens: &[TexToken<'_>]) -> String {
    tokens.iter().map(|token| token.text).collect::<String>().trim().to_owned()
}

/// For each token, how many groups, environments and `\left`s are open just before it.
pub(crate) fn depths(tokens: &[TexToken<'_>]) -> Vec<usize> {
    let mut depths = Vec::with_capacity(tokens.len());
    let mut depth = 0usize;
    for token in tokens {
        depths.push(depth);
        match token.text {
            "{" | "\\begin" | "\\left" | "\\begingroup" => depth += 1,
            "}" | "\\end" | "\\right" | "\\endgroup" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depths
}
