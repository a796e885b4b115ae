//! Reads tokens, and the arguments of commands.

use crate::lang::TexToken;

pub(crate) type Tokens<'t> = &'t [TexToken<'t>];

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

    pub(crate) fn rest(&self) -> Tokens<'t> {
        self.rest
    }

    fn after_blanks(&self) -> Tokens<'t> {
        &self.rest[self.rest.iter().take_while(|token| token.is_blank()).count()..]
    }

    /// The next token that is not blank, or "".
    pub(crate) fn upcoming(&self) -> &'t str {
        self.after_blanks().first().map_or("", |token| token.text)
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.upcoming() == text;
        if is_next {
            self.rest = &self.after_blanks()[1..];
        }
        is_next
    }

    /// One token, or a group without its braces. A brace that is never closed is left for the typesetter to report.
    pub(crate) fn argument(&mut self) -> Tokens<'t> {
        if let Some(group) = self.enclosed("{", "}") {
            return group;
        }
        if ["", "{", "}"].contains(&self.upcoming()) {
            return &[];
        }
        let (token, rest) = self.after_blanks().split_at(1);
        self.rest = rest;
        token
    }

    /// An argument in square brackets, if there is one.
    pub(crate) fn option(&mut self) -> Option<Tokens<'t>> {
        self.enclosed("[", "]")
    }

    /// The next argument as it was typed.
    pub(crate) fn word(&mut self) -> String {
        text_of(self.argument())
    }

    /// After `\verb`: what stands between the next character and its twin.
    pub(crate) fn verbatim(&mut self) -> String {
        self.eat("*");
        let delimiter = self.next().map_or("", |token| token.text);
        self.take_while(|token| token.text != delimiter).map(|token| token.text).collect()
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Option<Tokens<'t>> {
        let mut inside = self.clone();
        if !inside.eat(open) {
            return None;
        }
        let enclosed = inside.until(close)?;
        *self = inside;
        Some(enclosed)
    }

    /// All before the closer, which is taken too. It does not count inside braces.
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
                "}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    /// After `\begin{name}`: the body, and then past the `\end{name}`. `None` if that is missing.
    pub(crate) fn environment_body(&mut self, name: &str) -> Option<Tokens<'t>> {
        let mut reader = self.clone();
        let mut depth = 0usize;
        loop {
            let body = &self.rest[..self.rest.len() - reader.rest.len()];
            match reader.next()?.text {
                "\\begin" => depth += 1,
                "\\end" if depth > 0 => depth -= 1,
                "\\end" if reader.word() == name => {
                    *self = reader;
                    return Some(body);
                }
                "\\end" => return None,
                _ => {}
            }
        }
    }

    /// A length such as `-2.5pt`, in braces or bare.
    pub(crate) fn length(&mut self) -> Option<Length> {
        let mut reader = self.clone();
        let mut text = String::new();
        if reader.upcoming() == "{" {
            text = reader.word();
        } else {
            while text.chars().filter(char::is_ascii_alphabetic).count() < 2 && text.len() < 20 {
                text.push_str(reader.next()?.text.trim());
            }
        }
        let length = Length::read(&text)?;
        *self = reader;
        Some(length)
    }

    /// After `\\`: its star, and the space that it asks for, as in `\\[2pt]`.
    pub(crate) fn row_option(&mut self) -> Option<Tokens<'t>> {
        if self.rest.first().is_some_and(|token| token.text == "*") {
            self.next();
        }
        if self.rest.first()?.text != "[" {
            return None;
        }
        let mut reader = self.clone();
        let option = reader.option()?;
        let text = text_of(option);
        if Length::read(&text).is_none() && !text.ends_with("\\jot") && !text.ends_with("\\baselineskip") {
            return None;
        }
        *self = reader;
        Some(option)
    }
}

/// In ems of ten points, so that it grows with the text.
#[derive(Clone, Copy)]
pub(crate) struct Length(f64);

impl Length {
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.replace(' ', "");
        let (number, unit) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let ems_in_unit = match unit {
            "em" => 1.0,
            "ex" => 0.431,
            "mu" => 1.0 / 18.0,
            "pt" | "bp" | "px" => 0.1,
            "pc" => 1.2,
            "mm" => 0.2845,
            "cm" => 2.845,
            "in" => 7.227,
            _ => return None,
        };
        let ems = number.parse::<f64>().ok()? * ems_in_unit;
        (ems.abs() < 1000.0).then_some(Self(ems))
    }
}

impl std::fmt::Display for Length {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:.3}em", self.0)
    }
}

/// The tokens' text, trimmed.
pub(crate) fn text_of(tokens: &[TexToken<'_>]) -> String {
    tokens.iter().map(|token| token.text).collect::<String>().trim().to_owned()
}

/// For each token, how many groups, environments and `\left`s stand around it.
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
