//! Rewrites *decorations*: boxes, colours, sizes, spaces and references, which may stand in mathematics or in text.
//!
//! Most become a [`Wrapper`], an element that is put around part of the MathML after it has been typeset. Wherever a
//! function takes a `font`, that is `None` in mathematics, and in text it is the text's command, such as `\text`.

use super::{Rewriter, Rewritten, is_among};
use crate::diagnostic::{Diagnostic, Span};
use crate::typeset::colour::{css_colour, themed};
use crate::typeset::cursor::{Cursor, Tokens, text_of};
use crate::typeset::length::Length;
use crate::typeset::output::{Wrapper, marker_colour};

/// The signs that TeX always puts space around.
const RELATIONS: &str = "= < > \\le \\leq \\ge \\geq \\ne \\neq \\mid \\parallel \\approx \\equiv \\to \\in";
/// The signs that TeX puts space around only after an operand.
const OPERATORS: &str = "+ - \\pm \\cdot \\times \\oplus";

/// The size in per cent that a command such as `\large` selects.
fn font_size(command: &str) -> Option<u32> {
    Some(match command {
        "\\tiny" => 50,
        "\\sixptsize" => 60,
        "\\scriptsize" => 70,
        "\\footnotesize" => 80,
        "\\small" => 90,
        "\\normalsize" => 100,
        "\\large" => 120,
        "\\Large" => 144,
        "\\LARGE" => 173,
        "\\huge" => 207,
        "\\Huge" => 249,
        _ => return None,
    })
}

/// The wrappers that a command such as `\boxed` puts around its one argument, the outermost first.
pub(super) fn wrappers_of(command: &str) -> Option<Vec<Wrapper>> {
    let no_width = || Wrapper::padded("width=\"0\"");
    Some(match command {
        "\\boxed" => vec![Wrapper::styled("border:.05em solid;padding:.25em;margin:0 .1em")],
        "\\angl" => vec![Wrapper::styled("border:solid;border-width:.05em .05em 0 0;padding:.1em")],
        "\\phase" => vec![Wrapper::styled("border:solid;border-width:0 0 .05em .05em;padding:.1em")],
        "\\textcircled" => vec![Wrapper::styled("border:.05em solid;border-radius:1em;padding:.15em .25em")],
        "\\pmb" => vec![Wrapper::styled("text-shadow:.03em 0,0 .02em")],
        "\\sout" => vec![Wrapper::styled("background:linear-gradient(currentColor 0 0) 0 55%/100% .05em no-repeat")],
        "\\mathreflectbox" => vec![Wrapper::styled("transform:scaleX(-1)")],
        "\\smash" => vec![Wrapper::padded("height=\"0\" depth=\"0\"")],
        "\\mathrlap" => vec![no_width()],
        "\\mathllap" => vec![no_width(), Wrapper::styled("transform:translateX(-100%)")],
        "\\mathclap" => vec![no_width(), Wrapper::styled("transform:translateX(-50%)")],
        _ => return None,
    })
}

/// The font of a command's argument. Most keep the `font` around them, but some always take text or mathematics.
fn font_of_argument<'f>(command: &str, font: Option<&'f str>) -> Option<&'f str> {
    if command.starts_with("\\math") {
        None
    } else if command == "\\textcircled" {
        Some(font.unwrap_or("\\text"))
    } else {
        font
    }
}

/// Whether it is the last character of an operand such as `x`, `2`, `(a+b)` or `\frac{1}{2}`.
fn may_end_operand(c: char) -> bool {
    c.is_alphanumeric() || c == ')' || c == '}'
}

/// Whether TeX puts space around this token, given the TeX that comes before it.
fn is_spaced_sign(before: &str, token: &str) -> bool {
    let follows_operand = before.trim_end().ends_with(may_end_operand);
    is_among(RELATIONS, token) || (follows_operand && is_among(OPERATORS, token))
}

/// A colour that the author gave.
struct Colour {
    as_typed: String,
    css: String,
}

impl Rewriter<'_> {
    /// Rewrites the command `name` with its arguments, if it is a decoration. It says whether it was.
    pub(super) fn decoration(
        &mut self,
        name: &str,
        cursor: &mut Cursor<'_>,
        font: Option<&str>,
    ) -> Result<bool, Diagnostic> {
        if let Some(wrappers) = wrappers_of(name) {
            if name == "\\smash" {
                // Its `[t]` or `[b]` is read and dropped.
                cursor.optional_argument();
            }
            self.wrapped(wrappers, cursor.argument(), font_of_argument(name, font))?;
            return Ok(true);
        }
        if let Some(size) = font_size(name) {
            self.wrap_rest_of_group(Wrapper::styled(&format!("font-size:{size}%")));
            return Ok(true);
        }
        match name {
            "\\color" => {
                let colour = self.read_text_colour(cursor)?;
                self.wrap_rest_of_group(colour);
            }
            "\\textcolor" => self.coloured(cursor, font)?,
            "\\colorbox" | "\\fcolorbox" => self.colour_box(name, cursor)?,
            "\\raisebox" => self.raised(cursor)?,
            "\\rule" => self.rule(cursor)?,
            "\\ref" | "\\eqref" => self.reference(name, cursor)?,
            "\\kern" | "\\mkern" | "\\hskip" | "\\mskip" | "\\hspace" | "\\mspace" => self.space(name, cursor),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Puts a wrapper around all that follows, up to the end of the TeX group.
    ///
    /// The typesetter knows nothing of wrappers, but its `\color` command also lasts to the end of the group. So this
    /// writes a `\color` as a marker, with the wrapper's index as the colour. After typesetting, the wrapper replaces
    /// the marker in the MathML.
    pub(super) fn wrap_rest_of_group(&mut self, wrapper: Wrapper) {
        self.write(&marker_colour(self.wrappers.len()));
        self.wrappers.push(wrapper);
    }

    /// Opens a TeX group with these wrappers around it. The caller writes the closing brace.
    pub(super) fn open_group(&mut self, wrappers: Vec<Wrapper>) {
        self.write("{");
        for wrapper in wrappers {
            self.wrap_rest_of_group(wrapper);
        }
    }

    /// Rewrites `inner` as one group, inside these wrappers.
    pub(super) fn wrapped(&mut self, wrappers: Vec<Wrapper>, inner: Tokens<'_>, font: Option<&str>) -> Rewritten {
        self.open_group(wrappers);
        match font {
            Some(font) => self.text(font, inner)?,
            None => self.math(inner)?,
        }
        self.write("}");
        Ok(())
    }

    /// Reads the arguments that give a colour, such as `{red}` or `[rgb]{1,0,0}`.
    fn read_colour(&self, cursor: &mut Cursor<'_>) -> Result<Colour, Diagnostic> {
        let model = text_of(cursor.optional_argument().unwrap_or_default());
        let as_typed = cursor.argument_text();
        match css_colour(&model, &as_typed) {
            Some(css) => Ok(Colour { as_typed, css }),
            None => Err(self.refusal(format!("Unknown color \"{as_typed}\"."))),
        }
    }

    /// Reads a colour, and gives the wrapper that sets text in it.
    fn read_text_colour(&self, cursor: &mut Cursor<'_>) -> Result<Wrapper, Diagnostic> {
        let Colour { as_typed, css } = self.read_colour(cursor)?;
        // The page's theme may replace a common colour, which it knows by the name that was typed.
        Ok(Wrapper::styled(&format!("color:{}", themed(&as_typed, css))))
    }

    /// Rewrites `\textcolor{colour}{…}`.
    fn coloured(&mut self, cursor: &mut Cursor<'_>, font: Option<&str>) -> Rewritten {
        let colour = self.read_text_colour(cursor)?;
        let inner = cursor.argument();
        if font.is_some() {
            return self.wrapped(vec![colour], inner, font);
        }
        let before_group = self.tex.text();
        let starts_with_sign = is_spaced_sign(before_group, Cursor::new(inner).upcoming());
        let ends_with_sign = inner.iter().rposition(|token| !token.is_blank()).is_some_and(|last| {
            let before_last = format!("{before_group}{}", text_of(&inner[..last]));
            is_spaced_sign(&before_last, inner[last].text)
        });

        self.open_group(vec![colour]);
        // A sign at either end of a group would lose the space around it. An empty `{}` beside it keeps that space.
        if starts_with_sign {
            self.write("{}");
        }
        self.math(inner)?;
        if ends_with_sign {
            self.write("{}");
        }
        self.write("}");
        Ok(())
    }

    /// Rewrites `\colorbox{background}{text}`, or `\fcolorbox{border}{background}{text}`.
    fn colour_box(&mut self, command: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        let mut style = "padding:.25em;color:#000;print-color-adjust:exact".to_owned();
        if command == "\\fcolorbox" {
            style += &format!(";border:.05em solid {}", self.read_colour(cursor)?.css);
        }
        style += &format!(";background:{}", self.read_colour(cursor)?.css);
        self.wrapped(vec![Wrapper::styled(&style)], cursor.argument(), Some("\\text"))
    }

    fn read_length(&self, cursor: &mut Cursor<'_>) -> Result<Length, Diagnostic> {
        cursor.read_length().ok_or_else(|| self.refusal("Expected a length, such as 2pt.".to_owned()))
    }

    /// Rewrites `\raisebox{length}{text}`.
    fn raised(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let raised = Wrapper::padded(&format!("voffset=\"{}\"", self.read_length(cursor)?));
        self.wrapped(vec![raised], cursor.argument(), Some("\\text"))
    }

    /// Rewrites `\rule[lift]{width}{height}`, as an empty element with a solid background.
    fn rule(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let mut wrappers = Vec::new();
        if let Some(argument) = cursor.optional_argument()
            && let Some(lift) = Length::read(&text_of(argument))
        {
            wrappers.push(Wrapper::padded(&format!("voffset=\"{lift}\"")));
        }
        let width = self.read_length(cursor)?;
        let height = self.read_length(cursor)?;
        let size = format!("width=\"{width}\" height=\"{height}\"");
        wrappers.push(Wrapper::padded(&format!("{size} style=\"background:currentColor\"")));
        self.open_group(wrappers);
        // The wrappers need something to go around, so an empty group is put inside them.
        self.write("{}");
        self.write("}");
        Ok(())
    }

    /// Rewrites any command for a space as `\kern`. If it has no length, it is left for the typesetter to report.
    fn space(&mut self, command: &str, cursor: &mut Cursor<'_>) {
        // The star of `\hspace*` is read and dropped.
        cursor.eat("*");
        match cursor.read_length() {
            Some(length) => self.write(&format!("\\kern{length} ")),
            None => self.write(command),
        }
    }

    /// Rewrites `\ref{label}` or `\eqref{label}` as the number that it refers to.
    fn reference(&mut self, command: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        let label = cursor.argument();
        // An error is placed from the command to the end of its label.
        let command_span = self.span;
        let mut end = command_span.end;
        if let Some(last) = label.last() {
            end = end.max(last.span.end);
        }
        let number = (self.references)(&text_of(label), Span::new(command_span.start, end))?;
        let shown = if command == "\\eqref" { format!("({number})") } else { number };
        self.literal("\\text", &shown);
        Ok(())
    }
}
