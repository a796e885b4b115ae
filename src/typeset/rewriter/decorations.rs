//! Boxes, colours, sizes, spaces and references, which may stand in mathematics or in text.

use super::{Rewriter, Rewritten, is_among};
use crate::diagnostic::{Diagnostic, Span};
use crate::typeset::colour::{css_colour, themed};
use crate::typeset::cursor::{Cursor, Length, Tokens, text_of};
use crate::typeset::output::{Wrapper, marker_colour};

const RELATIONS: &str = "= < > \\le \\leq \\ge \\geq \\ne \\neq \\mid \\parallel \\approx \\equiv \\to \\in";
const OPERATORS: &str = "+ - \\pm \\cdot \\times \\oplus";

/// In per cent, for a command such as `\large`.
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

/// What a command of one argument puts around it, the outermost first.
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

impl Rewriter<'_> {
    /// Writes a command that may stand in text as well, and says whether it was one. In text, `font` is its command.
    pub(super) fn decoration(
        &mut self,
        name: &str,
        cursor: &mut Cursor<'_>,
        font: Option<&str>,
    ) -> Result<bool, Diagnostic> {
        if let Some(wrappers) = wrappers_of(name) {
            if name == "\\smash" {
                cursor.option();
            }
            let font = if name == "\\textcircled" { font.or(Some("\\text")) } else { font };
            self.wrapped(wrappers, cursor.argument(), font.filter(|_| !name.starts_with("\\math")))?;
        } else if let Some(size) = font_size(name) {
            self.switch(Wrapper::styled(&format!("font-size:{size}%")));
        } else {
            match name {
                "\\color" => self.ink(cursor).map(|ink| self.switch(ink))?,
                "\\textcolor" => self.coloured(cursor, font)?,
                "\\colorbox" | "\\fcolorbox" => self.colour_box(name, cursor)?,
                "\\raisebox" => self.raised(cursor)?,
                "\\rule" => self.rule(cursor)?,
                "\\ref" | "\\eqref" => self.reference(name, cursor)?,
                "\\kern" | "\\mkern" | "\\hskip" | "\\mskip" | "\\hspace" | "\\mspace" => self.space(name, cursor),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Wraps the rest of the group.
    pub(super) fn switch(&mut self, wrapper: Wrapper) {
        self.write(&marker_colour(self.wrappers.len()));
        self.wrappers.push(wrapper);
    }

    pub(super) fn open(&mut self, wrappers: Vec<Wrapper>) {
        self.write("{");
        for wrapper in wrappers {
            self.switch(wrapper);
        }
    }

    pub(super) fn wrapped(&mut self, wrappers: Vec<Wrapper>, inner: Tokens<'_>, font: Option<&str>) -> Rewritten {
        self.open(wrappers);
        match font {
            Some(font) => self.text(font, inner)?,
            None => self.math(inner)?,
        }
        self.write("}");
        Ok(())
    }

    /// The colour as CSS, and its name.
    fn colour(&self, cursor: &mut Cursor<'_>) -> Result<(String, String), Diagnostic> {
        let model = text_of(cursor.option().unwrap_or_default());
        let name = cursor.word();
        match css_colour(&model, &name) {
            Some(colour) => Ok((colour, name)),
            None => Err(self.refusal(format!("Unknown color \"{name}\"."))),
        }
    }

    fn ink(&self, cursor: &mut Cursor<'_>) -> Result<Wrapper, Diagnostic> {
        let (colour, name) = self.colour(cursor)?;
        Ok(Wrapper::styled(&format!("color:{}", themed(&name, colour))))
    }

    /// A sign at either end keeps its space, which takes an empty group beside it.
    fn coloured(&mut self, cursor: &mut Cursor<'_>, font: Option<&str>) -> Rewritten {
        let ink = self.ink(cursor)?;
        let inner = cursor.argument();
        if font.is_some() {
            return self.wrapped(vec![ink], inner, font);
        }
        let follows_operand = self.tex.text().trim_end().ends_with(|c: char| c.is_alphanumeric() || ")}".contains(c));
        let is_spaced = |text: &str| is_among(RELATIONS, text) || (follows_operand && is_among(OPERATORS, text));
        self.open(vec![ink]);
        if is_spaced(Cursor::new(inner).upcoming()) {
            self.write("{}");
        }
        self.math(inner)?;
        if inner.iter().rfind(|token| !token.is_blank()).is_some_and(|last| is_spaced(last.text)) {
            self.write("{}");
        }
        self.write("}");
        Ok(())
    }

    fn colour_box(&mut self, command: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        let mut style = "padding:.25em;color:#000;print-color-adjust:exact".to_owned();
        if command == "\\fcolorbox" {
            style += &format!(";border:.05em solid {}", self.colour(cursor)?.0);
        }
        style += &format!(";background:{}", self.colour(cursor)?.0);
        self.wrapped(vec![Wrapper::styled(&style)], cursor.argument(), Some("\\text"))
    }

    fn length(&self, cursor: &mut Cursor<'_>) -> Result<Length, Diagnostic> {
        cursor.length().ok_or_else(|| self.refusal("Expected a length, such as 2pt.".to_owned()))
    }

    fn raised(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let raised = Wrapper::padded(&format!("voffset=\"{}\"", self.length(cursor)?));
        self.wrapped(vec![raised], cursor.argument(), Some("\\text"))
    }

    fn rule(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let mut wrappers = Vec::new();
        if let Some(lift) = cursor.option().and_then(|lift| Length::read(&text_of(lift))) {
            wrappers.push(Wrapper::padded(&format!("voffset=\"{lift}\"")));
        }
        let size = format!("width=\"{}\" height=\"{}\"", self.length(cursor)?, self.length(cursor)?);
        wrappers.push(Wrapper::padded(&format!("{size} style=\"background:currentColor\"")));
        self.open(wrappers);
        self.write("{}}");
        Ok(())
    }

    fn space(&mut self, command: &str, cursor: &mut Cursor<'_>) {
        cursor.eat("*");
        match cursor.length() {
            Some(length) => self.write(&format!("\\kern{length} ")),
            None => self.write(command),
        }
    }

    fn reference(&mut self, command: &str, cursor: &mut Cursor<'_>) -> Rewritten {
        let label = cursor.argument();
        let span = label.last().map_or(self.span, |last| Span::new(self.span.start, last.span.end.max(self.span.end)));
        let number = (self.references)(&text_of(label), span)?;
        self.literal("\\text", &if command == "\\eqref" { format!("({number})") } else { number });
        Ok(())
    }
}
