//! Rewrites TeX into the part of it that the typesetter reads.
//!
//! The typesetter has no boxes, sizes or overlaps. But it puts whatever is coloured into an element of its own. So each
//! of these is written as a colour that stands for a [`Wrapper`], and the element is then changed in the output.

mod decorations;
mod environments;
mod text;

use math_core::MathDisplay;

use super::converter::{TYPESETTER, cannot_typeset};
use super::cursor::Cursor;
use super::output::{Wrapper, mended, with_marked_names};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Expanded, TexToken, with_game_spacing};

/// The number that a label stands for, or why there is none.
pub(crate) type References<'r> = &'r dyn Fn(&str, Span) -> Result<String, Diagnostic>;

pub(super) const TEXT_COMMANDS: [&str; 8] =
    ["\\text", "\\textrm", "\\textit", "\\textbf", "\\textsf", "\\texttt", "\\textsc", "\\emph"];

pub(super) struct Rewriter<'r> {
    pub(super) tex: Expanded,
    pub(super) wrappers: Vec<Wrapper>,
    references: References<'r>,
    /// Where the command that is being rewritten was typed.
    span: Span,
}

pub(super) type Rewritten = Result<(), Diagnostic>;

fn is_among(list: &str, text: &str) -> bool {
    list.split(' ').any(|known| known == text)
}

impl<'r> Rewriter<'r> {
    pub(super) fn new(references: References<'r>) -> Self {
        Self { tex: Expanded::default(), wrappers: Vec::new(), references, span: Span::default() }
    }

    pub(super) fn write(&mut self, tex: &str) {
        self.tex.push(tex, self.span);
    }

    /// Typesets all that has been written, as a `<math>` element.
    pub(super) fn to_mathml(&self, display: MathDisplay) -> Result<String, Diagnostic> {
        let tex = self.tex.text();
        let convert = |tex: &str| TYPESETTER.convert_with_local_state(&with_marked_names(tex), display);
        // The spacing that suits games such as `{4 | 0}` is left out if the typesetter cannot read it.
        if let Ok(result) = convert(&with_game_spacing(tex)).or_else(|_| convert(tex)) {
            return Ok(mended(&result.mathml, &self.wrappers));
        }
        // It is converted once more with nothing added, so that the error's place is right.
        match TYPESETTER.convert_with_local_state(tex, display) {
            Err(error) => {
                let place_in_tex = error.0.clone().into();
                Err(cannot_typeset(self.tex.origin(place_in_tex)).label(error.error_message()))
            }
            Ok(_) => Err(cannot_typeset(self.tex.origin(Span::new(0, tex.len())))),
        }
    }

    pub(super) fn math(&mut self, tokens: &[TexToken<'_>]) -> Rewritten {
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.next() {
            self.span = token.span;
            if !token.text.starts_with('%') && !self.decoration(token.text, &mut cursor, None)? {
                self.command(token.text, &mut cursor)?;
            }
        }
        Ok(())
    }

    fn command(&mut self, name: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        match name {
            "\\begin" => return self.environment(cursor),
            "\\operatorname" => return self.operator_name(cursor),
            "\\multicolumn" => return self.multicolumn(cursor),
            "\\ensuremath" => return self.math(cursor.argument()),
            "\\\\" | "\\cr" | "\\newline" => {
                cursor.row_option();
                self.write("\\\\");
            }
            "\\above" if cursor.length().is_some() => self.write("\\over"),
            "\\bgroup" => self.write("{"),
            "\\egroup" => self.write("}"),
            "\\verb" => self.literal("\\texttt", &cursor.verbatim()),
            _ if TEXT_COMMANDS.contains(&name) => return self.text(name, cursor.argument()),
            _ => self.write(name),
        }
        Ok(())
    }

    /// The typesetter takes only letters for a name, and `\limits` only as a star.
    fn operator_name(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let is_starred = cursor.eat("*");
        let name = cursor.argument();
        let takes_limits = !cursor.eat("\\nolimits") && (cursor.eat("\\limits") || is_starred);
        let has_font = name.iter().any(|token| token.text.starts_with("\\math") || token.text.starts_with("\\text"));
        if has_font {
            self.write("\\mathop{\\mathrm{");
            self.math(name)?;
            self.write("}}");
            return Ok(());
        }
        self.write(if takes_limits { "\\operatorname*{" } else { "\\operatorname{" });
        for token in name {
            self.tex.push(token.text, token.span);
        }
        self.write("}");
        Ok(())
    }

    fn refusal(&self, reason: String) -> Diagnostic {
        cannot_typeset(self.span).label(reason)
    }
}
