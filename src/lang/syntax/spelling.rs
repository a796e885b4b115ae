//! Rewrites the TeX and Unicode in an expression into the few characters that the lexer knows, keeping their places.

use crate::diagnostic::{Diagnostic, Excerpt, Span};

/// The bar of a fraction that was written as one piece, such as `½` or `\frac12`.
pub(super) const FRACTION_BAR: char = '⁄';

/// The operator that raises to a power. It cannot be a plain `^`, which the lexer takes for the game ↑.
/// `formula/side.rs` writes this character for the `^` of a typeset formula such as `$2^3$`.
pub(super) const POWER: char = '⌃';

const MAX_TEX_NESTING: usize = 50;

/// A plain character, and the place of the text that it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Character {
    pub(super) value: char,
    pub(super) span: Span,
}

/// What a TeX command stands for. Spacing and sizing stand for nothing.
pub(super) fn command(name: &str) -> Option<&'static str> {
    Some(match name {
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "mid" | "vert" => "|",
        "|" | "Vert" | "parallel" => "||",
        "ast" => "∗",
        "uparrow" => "↑",
        "downarrow" => "↓",
        "Uparrow" => "⇑",
        "Downarrow" => "⇓",
        "pm" => "±",
        "oplus" => "⊕",
        "cdot" | "times" => "·",
        "div" => " / ",
        "le" | "leq" | "leqslant" => "≤",
        "ge" | "geq" | "geqslant" => "≥",
        "ne" | "neq" => "≠",
        "lt" => "<",
        "gt" => ">",
        "lhd" | "triangleleft" | "vartriangleleft" => "⧏",
        "rhd" | "triangleright" | "vartriangleright" => "⧐",
        "," | ";" | ":" | "!" | ">" | " " | "\n" | "quad" | "qquad" | "enspace" | "thinspace" | "medspace"
        | "thickspace" => "",
        "left" | "right" | "middle" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "bigm" | "Bigl" | "Bigr"
        | "Bigm" | "biggl" | "biggr" | "biggm" | "Biggl" | "Biggr" | "Biggm" => "",
        "displaystyle" | "textstyle" | "mathord" | "mathbin" | "mathrel" | "boxed" | "mathbf" | "nonumber"
        | "notag" => "",
        _ => return None,
    })
}

/// The plain spelling of a character that has several.
pub(super) fn synonym(c: char) -> Option<&'static str> {
    Some(match c {
        '−' | '–' | '—' | '‐' | '‑' | '‒' => "-",
        '∣' | '│' => "|",
        '‖' | '∥' => "||",
        '×' | '⋅' => "·",
        '÷' => " / ",
        '⩽' => "≤",
        '⩾' => "≥",
        // These are invisible: spaces of no width, and the soft hyphen.
        '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => "",
        _ => return None,
    })
}

/// The numerator and the denominator of a character such as `½`.
pub(super) fn vulgar_fraction(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '½' => ("1", "2"),
        '⅓' => ("1", "3"),
        '⅔' => ("2", "3"),
        '¼' => ("1", "4"),
        '¾' => ("3", "4"),
        '⅕' => ("1", "5"),
        '⅖' => ("2", "5"),
        '⅗' => ("3", "5"),
        '⅘' => ("4", "5"),
        '⅙' => ("1", "6"),
        '⅚' => ("5", "6"),
        '⅛' => ("1", "8"),
        '⅜' => ("3", "8"),
        '⅝' => ("5", "8"),
        '⅞' => ("7", "8"),
        _ => return None,
    })
}

/// The name of the command that `text` starts with, after its backslash. It is a run of letters, or else one character.
pub(super) fn command_name(text: &str) -> &str {
    let rest = &text[1..];
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let length = if letters > 0 { letters } else { rest.chars().next().map_or(0, char::len_utf8) };
    &rest[..length]
}

/// The text in plain characters.
pub(super) fn respell(text: Excerpt<'_>) -> Result<Vec<Character>, Diagnostic> {
    let mut speller = Speller { out: Vec::with_capacity(text.text.len()) };
    let depth = 0;
    speller.run(text, depth)?;
    Ok(speller.out)
}

/// Collects the plain characters. Its methods that return an `Excerpt` spell one thing at the start of `rest`, and
/// return the text after it.
struct Speller {
    out: Vec<Character>,
}

impl Speller {
    /// Spells all of `rest`, which stands inside `depth` fractions.
    fn run(&mut self, mut rest: Excerpt<'_>, depth: usize) -> Result<(), Diagnostic> {
        if depth > MAX_TEX_NESTING {
            return Err(Diagnostic::error(format!("TeX may nest at most {MAX_TEX_NESTING} deep")).at(rest.span()));
        }
        while let Some(c) = rest.text.chars().next() {
            let span = Span::new(rest.start, rest.start + c.len_utf8());
            let after = rest.skip(c.len_utf8());
            // Most characters are plain ASCII. They are copied as in the last branch, but skip the other tests.
            rest = if c.is_ascii() && c != '\\' && c != '"' {
                self.out.push(Character { value: c, span });
                after
            } else if c == '\\' {
                self.tex_command(rest, depth)?
            } else if let Some(plain) = synonym(c) {
                self.push(plain, span);
                after
            } else if let Some((numerator, denominator)) = vulgar_fraction(c) {
                self.fraction(numerator, denominator, span);
                after
            } else if matches!(c, '"' | '“' | '”') {
                self.quoted(span, after)
            } else {
                self.out.push(Character { value: c, span });
                after
            };
        }
        Ok(())
    }

    fn push(&mut self, text: &str, span: Span) {
        for value in text.chars() {
            self.out.push(Character { value, span });
        }
    }

    fn last(&self) -> Option<char> {
        self.out.last().map(|character| character.value)
    }

    /// Copies text in quotes as it is. The opening mark is at `quote`, and `rest` starts after it.
    fn quoted<'a>(&mut self, quote: Span, rest: Excerpt<'a>) -> Excerpt<'a> {
        self.push("\"", quote);
        // A curly mark takes more bytes than a straight one.
        let opens_curly = quote.range().len() > '"'.len_utf8();
        let mut escaped = false;
        for (offset, c) in rest.text.char_indices() {
            let span = Span::new(rest.start + offset, rest.start + offset + c.len_utf8());
            let closes = !escaped && (c == '"' || (opens_curly && c == '”'));
            self.out.push(Character { value: if closes { '"' } else { c }, span });
            if closes {
                return rest.skip(offset + c.len_utf8());
            }
            escaped = !escaped && c == '\\';
        }
        rest.skip(rest.text.len())
    }

    /// Spells the TeX command that `rest` starts with.
    fn tex_command<'a>(&mut self, rest: Excerpt<'a>, depth: usize) -> Result<Excerpt<'a>, Diagnostic> {
        let name = command_name(rest.text);
        let mut after = rest.skip('\\'.len_utf8() + name.len());
        let span = Span::new(rest.start, after.start);
        if matches!(name, "frac" | "tfrac" | "dfrac") {
            return self.tex_fraction(span, after, depth);
        }
        let Some(plain) = command(name) else {
            return Err(
                Diagnostic::error(format!("the TeX command `\\{name}` has no meaning in an expression")).at(span)
            );
        };
        // TeX ignores spaces, but a space would end a token here. So the spaces within one token are dropped.
        let is_arrow_or_star = ["∗", "↑", "↓", "⇑", "⇓"].contains(&plain);
        if is_arrow_or_star {
            // Join it to a digit or an arrow before it: `1 \uparrow \ast` becomes `1↑∗`.
            self.drop_spaces_after(|last| last.is_ascii_digit() || "↑↓⇑⇓".contains(last));
            // Join it to a digit after it: `\ast 2` becomes `∗2`.
            if after.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
                after = after_spaces(after);
            }
        } else if plain.starts_with('|') {
            // Join it to a bar before it: `\mid \mid` becomes `||`.
            self.drop_spaces_after(|last| last == '|');
        }
        self.push(plain, span);
        Ok(after)
    }

    /// Drops the spaces at the end of the output, if the character before them passes the test.
    fn drop_spaces_after(&mut self, test: impl Fn(char) -> bool) {
        if let Some(last) = self.out.iter().rposition(|character| !character.value.is_whitespace())
            && test(self.out[last].value)
        {
            self.out.truncate(last + 1);
        }
    }

    /// Spells the two arguments of the `\frac` at `command`.
    fn tex_fraction<'a>(&mut self, command: Span, rest: Excerpt<'a>, depth: usize) -> Result<Excerpt<'a>, Diagnostic> {
        let (numerator, rest) = argument(rest, command)?;
        let (denominator, rest) = argument(rest, command)?;
        let span = Span::new(command.start, rest.start);
        let is_digits =
            |part: Excerpt<'_>| !part.text.is_empty() && part.text.bytes().all(|byte| byte.is_ascii_digit());
        if is_digits(numerator) && is_digits(denominator) {
            self.fraction(numerator.text, denominator.text, span);
            // `\frac123` is ½ and then 3, so a space must keep the 3 out of the denominator.
            // TeX prints neither spaces nor grouping braces, so `\frac12{3}` gets the space too.
            let next_printed = rest.text.trim_start_matches([' ', '{', '}']);
            if next_printed.starts_with(|c: char| c.is_ascii_digit()) {
                self.push(" ", span);
            }
        } else {
            self.push("((", span);
            self.run(numerator, depth + 1)?;
            self.push(")/(", span);
            self.run(denominator, depth + 1)?;
            self.push("))", span);
        }
        Ok(rest)
    }

    /// A fraction of two whole numbers. After a digit it is set off by a space, to make a mixed number.
    fn fraction(&mut self, numerator: &str, denominator: &str, span: Span) {
        let gap = if self.last().is_some_and(|last| last.is_ascii_digit()) { " " } else { "" };
        self.push(&format!("{gap}{numerator}{FRACTION_BAR}{denominator}"), span);
    }
}

fn after_spaces(text: Excerpt<'_>) -> Excerpt<'_> {
    let leading_spaces = text.text.len() - text.text.trim_start().len();
    text.skip(leading_spaces)
}

/// A TeX argument, which is a group or one token, and what follows it.
fn argument(rest: Excerpt<'_>, command: Span) -> Result<(Excerpt<'_>, Excerpt<'_>), Diagnostic> {
    let rest = after_spaces(rest);
    let missing = || Diagnostic::error("this TeX command lacks an argument").at(command);
    let length = match rest.text.chars().next().ok_or_else(missing)? {
        '{' => {
            let end = closing_brace(rest.text).ok_or_else(missing)?;
            return Ok((rest.slice(1..end).trim(), rest.skip(end + 1)));
        }
        '\\' => '\\'.len_utf8() + command_name(rest.text).len(),
        c => c.len_utf8(),
    };
    Ok((rest.slice(0..length), rest.skip(length)))
}

/// The offset of the brace that closes the one that `text` starts with.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'{' if !is_escaped => depth += 1,
            b'}' if !is_escaped => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(offset);
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    None
}
