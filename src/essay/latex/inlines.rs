//! Writes a document's inlines as LaTeX: words, values, formulas, links and citations.
//!
//! `text`, `code` and `label` escape a string for their part of LaTeX, and `lose` notes something that the paper lacks.
//! `Place::Line` is a title, a caption or a cell, which takes no line break and no display.

use super::PaperFile;
use super::writer::{Entered, Place, Writer};
use crate::essay::document::{
    Citation, CitationForm, Claim, Content, Formula, Inline, Link, Node, Reference, plain_text,
};
use crate::lang::{Expr, Kind, Shown, mathml};
use crate::typeset::latex::{self, Numbers, code, label, of_mathml, text};

impl<'d> Writer<'d> {
    /// Writes the opening of an inline whose children are still to come, or else the whole of it.
    /// The result says which, and what must be written after the children.
    pub(super) fn inline(&mut self, inline: &'d Inline, node: &'d Node) -> Entered {
        match inline {
            Inline::Emphasis => return self.command("\\emph{"),
            Inline::Strong => return self.command("\\textbf{"),
            Inline::Link(link) => return self.link(link),
            Inline::Strikethrough => self.struck(node),
            Inline::Text(words) => self.words(words),
            Inline::Code(_) | Inline::Failure(_) => self.out += &format!("\\texttt{{{}}}", code(inline.plain())),
            Inline::Image(image) => {
                let chosen_width = None;
                let picture = self.image(image, node, chosen_width);
                self.out += &picture;
            }
            Inline::Claim(claim) => self.claim(claim),
            Inline::Formula(formula) => self.formula(formula),
            Inline::Reference(reference) => self.out += &reference_to(reference),
            Inline::Citation(citation) => self.out += &cited(citation),
            // This is the text of a link that was written with none. Only the site can supply it.
            Inline::TargetName { index, placeholder } => {
                self.out += &text(self.setting.target_names.get(*index).unwrap_or(placeholder));
            }
            Inline::FootnoteMark { number, .. } => self.footnote_mark(*number),
            Inline::Checkbox(is_ticked) => self.out += if *is_ticked { "$\\boxtimes$ " } else { "$\\square$ " },
            Inline::SoftBreak if self.place == Place::Line => self.out.push(' '),
            Inline::SoftBreak => self.start_line(),
            Inline::HardBreak => self.line_break(),
            Inline::Html(tag) => self.html_tag(tag),
        }
        Entered::whole()
    }

    /// Opens a command whose last argument is the node's children.
    fn command(&mut self, opening: &str) -> Entered {
        self.out += opening;
        Entered::closed_by("}")
    }

    fn words(&mut self, words: &str) {
        // A line of nothing but spaces would end the paragraph.
        let words = if self.out.ends_with('\n') { words.trim_start() } else { words };
        match self.html_style {
            Some(command) => self.out += &format!("\\{command}{{{}}}", text(words)),
            None => self.out += &text(words),
        }
    }

    fn line_break(&mut self) {
        self.out += if self.place == Place::Line { " " } else { "\\leavevmode\\newline\n" };
    }

    /// Strikes through a node's words, each by itself so that the line can break between them.
    fn struck(&mut self, node: &Node) {
        let words: Vec<String> = plain_text(&node.children)
            .split_whitespace()
            .map(|word| format!("\\strikeout{{{}}}", text(word)))
            .collect();
        self.out += &words.join(" ");
    }

    /// Imitates the commonest of the author's own tags, and drops any other. `html_style` is the command in which
    /// words are wrapped until one of those tags closes.
    fn html_tag(&mut self, tag: &str) {
        let name = tag.trim_start_matches('<').split([' ', '>']).next().unwrap_or_default().to_lowercase();
        match name.trim_end_matches('/') {
            "br" => self.line_break(),
            "img" => self.lose("an `<img>` tag is left out; write the image in Markdown".to_owned()),
            name => match name.strip_prefix('/') {
                None => self.html_style = command_for_tag(name).or(self.html_style),
                Some(closed) if command_for_tag(closed).is_some() => self.html_style = None,
                Some(_) => {}
            },
        }
    }

    /// A link to another page is only words, unless the site knows its own address.
    fn link(&mut self, link: &Link) -> Entered {
        if let Some(anchor) = link.address.strip_prefix('#') {
            let anchor = percent_encoding::percent_decode_str(anchor).decode_utf8_lossy();
            return self.command(&format!("\\hyperref[{}]{{", label(&anchor)));
        }
        match (self.setting.whole_address)(&link.address) {
            Some(address) => self.command(&format!("\\href{{{}}}{{", escaped_address(&address))),
            // The link's children are written with nothing around them.
            None => Entered::default(),
        }
    }

    /// The LaTeX for an image, or for its description in a frame if pdflatex cannot include it.
    /// `width` is in per cent of the line. `\fit` is ours, and shrinks a box that is larger than the page.
    pub(super) fn image(&mut self, image: &Link, node: &Node, width: Option<u8>) -> String {
        let address = image.address.split(['?', '#']).next().unwrap_or_default();
        let ending = address.rsplit('.').next().unwrap_or_default().to_lowercase();
        let has_known_format = ["png", "jpg", "jpeg", "pdf"].contains(&ending.as_str());
        let is_includable = has_known_format && (self.setting.has_file)(address);
        if !is_includable {
            self.lose(format!(
                "the image `{address}` is left out: pdflatex takes only the site's PNG, JPEG and PDF files"
            ));
            return format!("\\fit{{\\fbox{{{}}}}}", text(&plain_text(&node.children)));
        }
        let path = format!("images/image-{}.{ending}", self.paper.images.len() + 1);
        let size = width.map(|width| format!("[width={}\\linewidth]", f64::from(width) / 100.0)).unwrap_or_default();
        let latex = format!("\\fit{{\\includegraphics{size}{{{path}}}}}");
        // For an image, `contents` is the address of the site's file, which is copied to `path`.
        self.paper.images.push(PaperFile { path, contents: address.to_owned() });
        latex
    }

    /// Writes the value that the prose states or computes.
    fn claim(&mut self, claim: &Claim) {
        let math = |mathml: String| format!("${}$", of_mathml(&mathml));
        // A displayed list is written as its items, each a formula of its own, so the line can break between them.
        let list = |items: Vec<String>| items.into_iter().map(math).collect::<Vec<_>>().join(", ");
        let latex = match &claim.shown {
            Content::Words(words) => text(words),
            Content::Board(drawing) => drawing.latex_among_words(),
            Content::Phrase(phrase) => latex::phrase(phrase),
            Content::Written(Expr { kind: Kind::List(items), .. }) if claim.is_display && !items.is_empty() => {
                list(items.iter().map(mathml::expression).collect())
            }
            Content::Computed(Shown::List(items)) if claim.is_display && !items.is_empty() => {
                list(items.iter().map(mathml::value).collect())
            }
            Content::Written(expr) => math(mathml::expression(expr)),
            Content::Computed(value) => math(mathml::value(value)),
        };
        if claim.is_display && self.place != Place::Line {
            self.out += &format!("\\begin{{center}}\n{latex}\n\\end{{center}}");
        } else {
            self.mathematics(&latex);
        }
    }

    fn formula(&mut self, formula: &Formula) {
        if formula.mathml.is_none() {
            self.lose("a formula that cannot be typeset is printed as it was typed".to_owned());
            self.out += &format!("\\texttt{{{}}}", code(&formula.tex));
        } else if formula.is_display && self.place != Place::Line {
            self.start_line();
            self.out += &latex::display(&formula.tex, &Numbers { rows: &formula.numbers, labels: &formula.labels });
            self.out.push('\n');
        } else {
            self.mathematics(&latex::inline(&formula.tex));
        }
    }

    /// Writes inline mathematics. It keeps two dollars from touching, which would look like a display to an editor.
    fn mathematics(&mut self, latex: &str) {
        if self.out.ends_with('$') && latex.starts_with('$') {
            self.out += "{}";
        }
        self.out += latex;
    }
}

/// A reference with `\ref` in place of its number, so that LaTeX does the numbering.
fn reference_to(reference: &Reference) -> String {
    let anchor = label(&reference.anchor);
    let words_around_number = reference.number.as_ref().and_then(|number| reference.words.rsplit_once(number.as_str()));
    match words_around_number {
        Some((before, after)) => format!("{}\\ref{{{anchor}}}{}", text(before).replace(' ', "~"), text(after)),
        None => format!("\\hyperref[{anchor}]{{{}}}", text(&reference.words)),
    }
}

/// A citation as one of LaTeX's commands. `\barecite` is ours, and gives the number with no brackets.
fn cited(citation: &Citation) -> String {
    let keys: Vec<String> = citation.works.iter().map(|work| label(&work.key)).collect();
    let keys = keys.join(",");
    let locator =
        if citation.locator.is_empty() { String::new() } else { format!("[{{{}}}]", text(&citation.locator)) };
    match &citation.form {
        CitationForm::Bracketed => format!("\\cite{locator}{{{keys}}}"),
        CitationForm::Narrative(authors) => format!("{}~\\cite{locator}{{{keys}}}", text(authors)),
        CitationForm::Bare => format!("\\barecite{locator}{{{keys}}}"),
    }
}

/// An address that is safe in `\href`, even when that stands in the argument of another command.
fn escaped_address(address: &str) -> String {
    let is_harmless = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:/?=+,;@!*()'".contains(&byte);
    let mut escaped = String::new();
    for byte in address.bytes() {
        match byte {
            // These mean something in an address, so they are kept, with TeX's escape.
            b'%' | b'#' | b'&' => escaped.extend(['\\', char::from(byte)]),
            _ if is_harmless(byte) => escaped.push(char::from(byte)),
            // Any other byte is percent-encoded.
            _ => escaped += &format!("\\%{byte:02X}"),
        }
    }
    escaped
}

/// The LaTeX command that styles words as this HTML tag does.
fn command_for_tag(name: &str) -> Option<&'static str> {
    Some(match name {
        "sub" => "textsubscript",
        "sup" => "textsuperscript",
        "b" | "strong" => "textbf",
        "i" | "em" => "emph",
        "kbd" | "code" => "texttt",
        "s" | "del" => "strikeout",
        _ => return None,
    })
}
