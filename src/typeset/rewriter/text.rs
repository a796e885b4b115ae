//! Rewrites text inside a formula, as in `\text{…}`.
//!
//! The typesetter takes nothing but plain words there. Anything else, such as mathematics, a colour or a space of some
//! length, is an *interruption*: the text is closed before it, and opened again after it. `font` is always the command
//! that opens the text, such as `\text` or `\textbf`.

use super::decorations::wrappers_of;
use super::{Rewriter, Rewritten, TEXT_COMMANDS, is_among};
use crate::diagnostic::Diagnostic;
use crate::typeset::cursor::{Cursor, Tokens};

/// These commands interrupt text. So does any command that [`wrappers_of`] knows, such as `\boxed`. A *wrapper* is a
/// MathML element that such a command puts around its argument.
const INTERRUPTING_COMMANDS: &str = "\\( \\ensuremath \\color \\textcolor \\colorbox \\fcolorbox \\raisebox \\rule \
    \\ref \\eqref \\kern \\hskip \\hspace \\quad \\qquad \\enspace \\ldots \\dots \\cdots";

impl Rewriter<'_> {
    /// Writes text in which no character is special.
    pub(in crate::typeset) fn literal(&mut self, font: &str, text: &str) {
        let mut tex = format!("{font}{{");
        for c in text.chars() {
            match c {
                '\\' => tex.push_str("\\textbackslash{}"),
                '^' => tex.push_str("\\textasciicircum{}"),
                '{' | '}' | '%' | '&' | '#' | '_' | '$' => tex.extend(['\\', c]),
                _ => tex.push(c),
            }
        }
        self.write(&(tex + "}"));
    }

    /// Rewrites text. If interruptions cut it into several pieces, braces keep those together as one argument.
    pub(in crate::typeset) fn text(&mut self, font: &str, tokens: Tokens<'_>) -> Rewritten {
        // Whether it needs braces is known only afterwards, so it is first written aside.
        let written_before = std::mem::take(&mut self.tex);
        // `self.span` is where the command being rewritten was typed. Each interruption moves it, so it is put back.
        let span = self.span;
        let was_interrupted = self.words_and_interruptions(font, tokens)?;
        let written_aside = std::mem::replace(&mut self.tex, written_before);
        self.span = span;

        let (open, close) = if was_interrupted { ("{", "}") } else { ("", "") };
        self.write(open);
        self.copy(&written_aside.tokens());
        self.write(close);
        Ok(())
    }

    /// Writes each run of words and each interruption in turn. It says whether there was any interruption.
    fn words_and_interruptions(&mut self, font: &str, tokens: Tokens<'_>) -> Result<bool, Diagnostic> {
        if tokens.is_empty() {
            self.write("{}");
            return Ok(false);
        }
        let mut cursor = Cursor::new(tokens);
        let mut was_interrupted = false;
        loop {
            let words = read_words(&mut cursor);
            self.words(font, words);
            let Some(token) = cursor.next() else { return Ok(was_interrupted) };
            self.span = token.span;
            self.interruption(token.text, &mut cursor, font)?;
            was_interrupted = true;
        }
    }

    /// Writes a run of plain words, unless it is empty.
    fn words(&mut self, font: &str, words: Tokens<'_>) {
        if words.is_empty() {
            return;
        }
        self.write(&format!("{font}{{"));
        self.copy(words);
        self.write("}");
    }

    /// Rewrites mathematics as one group.
    fn math_group(&mut self, tokens: Tokens<'_>) -> Rewritten {
        self.write("{");
        self.math(tokens)?;
        self.write("}");
        Ok(())
    }

    /// Rewrites the interruption that starts with the token `name`, and reads the rest of it from the cursor.
    fn interruption(&mut self, name: &str, cursor: &mut Cursor<'_>, font: &str) -> Rewritten {
        match name {
            "$" => self.math_group(cursor.until("$").unwrap_or_default()),
            "\\(" => self.math_group(cursor.until("\\)").unwrap_or_default()),
            "{" => {
                // The group's contents are rewritten as text in the same font.
                let no_wrappers = Vec::new();
                self.wrapped(no_wrappers, cursor.until("}").unwrap_or_default(), Some(font))
            }
            "\\ensuremath" => self.math_group(cursor.argument()),
            _ if TEXT_COMMANDS.contains(&name) => self.text(name, cursor.argument()),
            _ => {
                // A decoration is a box, a colour or the like. If `name` is one, this call rewrites it.
                let was_decoration = self.decoration(name, cursor, Some(font))?;
                if was_decoration { Ok(()) } else { self.command(name, cursor) }
            }
        }
    }
}

/// Reads up to the next interruption, or to the end.
fn read_words<'t>(cursor: &mut Cursor<'t>) -> Tokens<'t> {
    let start = cursor.rest();
    // `ahead` tries each token, and `cursor` follows it only past words.
    let mut ahead = cursor.clone();
    while let Some(token) = ahead.next() {
        if starts_interruption(token.text, &ahead) {
            break;
        }
        // A group is read whole, so that the text is never closed inside it.
        if token.text == "{" {
            ahead.until("}");
        }
        *cursor = ahead.clone();
    }
    cursor.read_since(start)
}

/// Whether an interruption starts at a token with this text. `after` is what follows it.
fn starts_interruption(text: &str, after: &Cursor<'_>) -> bool {
    let mut after = after.clone();
    match text {
        "$" => after.until("$").is_some(),
        "{" => after.until("}").is_some_and(holds_interruption),
        _ if TEXT_COMMANDS.contains(&text) => holds_interruption(after.argument()),
        _ => is_interrupting_command(text),
    }
}

fn holds_interruption(group: Tokens<'_>) -> bool {
    group.iter().any(|token| token.text == "$" || is_interrupting_command(token.text))
}

fn is_interrupting_command(text: &str) -> bool {
    is_among(INTERRUPTING_COMMANDS, text) || wrappers_of(text).is_some()
}
