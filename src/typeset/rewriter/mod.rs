//! Rewrites an author's TeX into the part of TeX that the typesetter, math-core, can read.
//!
//! The typesetter has no boxes, sizes or overlaps, so those are made with a [`Wrapper`], which is a MathML element that
//! goes around a part of a formula. A box, for example, takes three steps:
//!
//! 1. The contents of the box are given a made-up colour in the TeX.
//! 2. The typesetter puts the contents into an element of their own, as it does with anything coloured.
//! 3. [`mended`] finds that element by its colour, and turns it into the wrapper that draws the box.

mod decorations;
mod environments;
mod text;

use math_core::MathDisplay;

use super::converter::{TYPESETTER, cannot_typeset};
use super::cursor::Cursor;
use super::operator_names::with_marked_names;
use super::output::{Wrapper, mended};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Expanded, TexToken, with_game_spacing};

/// Gives the number that a `\ref` to this label stands for, or says why there is none.
pub(crate) type References<'r> = &'r dyn Fn(&str, Span) -> Result<String, Diagnostic>;

/// The commands whose argument is text, and not mathematics.
pub(super) const TEXT_COMMANDS: [&str; 8] =
    ["\\text", "\\textrm", "\\textit", "\\textbf", "\\textsf", "\\texttt", "\\textsc", "\\emph"];

pub(super) struct Rewriter<'r> {
    /// The TeX that has been written so far. Each piece remembers where in the essay it came from.
    pub(super) tex: Expanded,
    /// One wrapper for each made-up colour in `tex`.
    pub(super) wrappers: Vec<Wrapper>,
    references: References<'r>,
    /// Where the command that is being rewritten was typed.
    span: Span,
}

pub(super) type Rewritten = Result<(), Diagnostic>;

/// Whether the text is one of the words of a list that is separated by spaces.
fn is_among(list: &str, text: &str) -> bool {
    list.split(' ').any(|known| known == text)
}

impl<'r> Rewriter<'r> {
    pub(super) fn new(references: References<'r>) -> Self {
        Self { tex: Expanded::default(), wrappers: Vec::new(), references, span: Span::default() }
    }

    /// Writes TeX as it is.
    pub(super) fn write(&mut self, tex: &str) {
        self.tex.push(tex, self.span);
    }

    /// Writes tokens as they are, each with its own place in the essay.
    fn copy(&mut self, tokens: &[TexToken<'_>]) {
        for token in tokens {
            self.tex.push(token.text, token.span);
        }
    }

    /// Typesets all that has been written, as a `<math>` element.
    pub(super) fn to_mathml(&self, display: MathDisplay) -> Result<String, Diagnostic> {
        let tex = self.tex.text();
        // The typesetter leaves the name in an `\operatorname` unescaped. So it is marked, for `mended` to escape.
        let convert = |tex: &str| TYPESETTER.convert_with_local_state(&with_marked_names(tex), display);
        // The spacing that suits games such as `{4 | 0}` is left out if the typesetter cannot read it.
        if let Ok(result) = convert(&with_game_spacing(tex)).or_else(|_| convert(tex)) {
            return Ok(mended(&result.mathml, &self.wrappers));
        }
        // Both attempts failed. Marks and spacing shift an error's offsets, so the error is taken from the bare TeX.
        match TYPESETTER.convert_with_local_state(tex, display) {
            Err(error) => {
                let place_in_tex = error.0.clone().into();
                Err(cannot_typeset(self.tex.origin(place_in_tex)).label(error.error_message()))
            }
            // Only the marks around operator names made it fail, and without them the MathML is not safe to use.
            Ok(_) => Err(cannot_typeset(self.tex.origin(Span::new(0, tex.len())))),
        }
    }

    /// Rewrites tokens that are mathematics.
    pub(super) fn math(&mut self, tokens: &[TexToken<'_>]) -> Rewritten {
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.next() {
            self.span = token.span;
            let is_comment = token.text.starts_with('%');
            if is_comment {
                continue;
            }
            // A *decoration* is a box, a colour, a space or the like. Inside text it keeps the font around it, such as
            // `\textbf`, but in mathematics there is no such font.
            let no_text_font = None;
            let was_decoration = self.decoration(token.text, &mut cursor, no_text_font)?;
            if !was_decoration {
                self.command(token.text, &mut cursor)?;
            }
        }
        Ok(())
    }

    /// Rewrites one token, with any arguments that it takes from the cursor. A decoration never comes here, since
    /// [`Self::decoration`] has rewritten it.
    fn command(&mut self, name: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        match name {
            "\\begin" => return self.environment(cursor),
            "\\operatorname" => return self.operator_name(cursor),
            "\\multicolumn" => return self.multicolumn(cursor),
            "\\ensuremath" => return self.math(cursor.argument()),
            "\\\\" | "\\cr" | "\\newline" => {
                let _dropped_space = cursor.space_after_row();
                self.write("\\\\");
            }
            // The typesetter cannot set the thickness of a fraction's bar, so that is read and dropped.
            "\\above" if cursor.read_length().is_some() => self.write("\\over"),
            "\\bgroup" => self.write("{"),
            "\\egroup" => self.write("}"),
            "\\verb" => self.literal("\\texttt", &cursor.verbatim()),
            _ if TEXT_COMMANDS.contains(&name) => return self.text(name, cursor.argument()),
            _ => self.write(name),
        }
        Ok(())
    }

    /// Rewrites `\operatorname`, with any `\limits` or `\nolimits` after the name.
    fn operator_name(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let is_starred = cursor.eat("*");
        let name = cursor.argument();
        let has_nolimits = cursor.eat("\\nolimits");
        let has_limits = !has_nolimits && cursor.eat("\\limits");
        let has_font = name.iter().any(|token| token.text.starts_with("\\math") || token.text.starts_with("\\text"));
        if has_font {
            // The typesetter takes no font commands in an `\operatorname`, so this name goes in a `\mathop`.
            // The typesetter cannot put limits under a `\mathop`, so such a name always has its scripts beside it.
            self.write("\\mathop{\\mathrm{");
            self.math(name)?;
            self.write("}}");
            return Ok(());
        }
        // The typesetter takes no `\limits` after the name, so `\operatorname{f}\limits` becomes `\operatorname*{f}`.
        let takes_limits = has_limits || (is_starred && !has_nolimits);
        self.write(if takes_limits { "\\operatorname*{" } else { "\\operatorname{" });
        self.copy(name);
        self.write("}");
        Ok(())
    }

    /// The warning that the current command cannot be typeset, for this reason.
    fn refusal(&self, reason: String) -> Diagnostic {
        cannot_typeset(self.span).label(reason)
    }
}
