//! Writes a document's blocks as LaTeX: paragraphs, sections, boxes, lists and figures.
//!
//! `text`, `code` and `label` each escape a string for that use in LaTeX. `Writer::line` gives the LaTeX of a title, a
//! caption or a cell, and does not write it.

use std::collections::BTreeSet;

use super::PaperFile;
use super::writer::{Entered, Place, Writer};
use crate::essay::document::{Block, Callout, Captioned, Element, Figure, Heading, Inline, Node, plain_text};
use crate::essay::raw_html::visible_text;
use crate::typeset::latex::{code, label, text};

/// LaTeX refuses lists that are nested any deeper.
const DEEPEST_LIST: usize = 4;

const SECTIONS: [&str; 5] = ["section", "subsection", "subsubsection", "paragraph", "subparagraph"];

/// Bare text for the PDF's own outline, which takes no mathematics.
pub(super) fn bookmark(words: &str) -> String {
    let is_safe = |c: &char| c.is_alphanumeric() || " .,:;!?()-+=/'’–—".contains(*c);
    words.chars().filter(is_safe).collect()
}

/// A `\label` for each name.
fn labels<'n>(names: impl IntoIterator<Item = &'n String>) -> String {
    names.into_iter().map(|name| format!("\\label{{{}}}", label(name))).collect()
}

/// A `\label` for each of a heading's ids, only once, since LaTeX warns of a repeat.
fn heading_labels(heading: &Heading) -> String {
    let mut seen = BTreeSet::new();
    labels(heading.ids().filter(|id| seen.insert(*id)))
}

impl<'d> Writer<'d> {
    /// Writes the opening of a block whose children are still to come, or else the whole of it. The result says
    /// which, and holds any text that is to close the block.
    pub(super) fn block(&mut self, block: &'d Block, node: &'d Node) -> Entered {
        // A title or a cell takes no blocks, so only their words are kept.
        if self.place == Place::Line {
            if let Block::Code { code: lines, .. } = block {
                self.out += &format!("\\texttt{{{}}}", code(lines));
            }
            return Entered::closed_by(" ");
        }
        self.start_line();
        match block {
            Block::Paragraph => return self.paragraph(node),
            Block::Quotation => return self.list("quote"),
            Block::List(None) => return self.list("itemize"),
            Block::List(Some(first)) => return self.numbered_list(*first),
            Block::Item => {
                // Outside any list, LaTeX refuses an `\item`.
                if self.list_depth > 0 {
                    self.out += "\\item ";
                }
                return Entered::closed_by("\n");
            }
            Block::Callout(callout) => return self.callout(callout),
            // `table` writes its rows and cells itself, so they need no markup here.
            Block::TableHead | Block::TableRow | Block::TableCell => return Entered::closed_by(" "),
            Block::Heading(heading) => self.heading(heading, node),
            Block::Table(alignments) => self.table(alignments, &node.children, None),
            Block::Code { code, .. } => self.code_block(code),
            Block::Example { source } => {
                // An example shows its Markdown source as code. Its children follow, and show the result.
                self.code_block(source);
                return Entered::closed_by("\n\n");
            }
            Block::Figure(index) => self.figure(&self.document.figures[*index]),
            Block::Captioned(captioned) => self.captioned(captioned, node),
            Block::Rule => self.out += "\\par\\medskip\\centerline{\\rule{.3\\linewidth}{.4pt}}\\medskip\n\n",
            Block::Html(html) => self.html_block(html),
        }
        Entered::whole()
    }

    /// A paragraph that starts with a displayed formula joins the one before, or TeX would set an empty line over it.
    fn paragraph(&mut self, node: &Node) -> Entered {
        let starts_with_display = node.children.first().is_some_and(|first| match &first.element {
            Element::Inline(Inline::Formula(formula)) => formula.is_display,
            _ => false,
        });
        if starts_with_display && self.out.ends_with("\n\n") {
            self.out.pop();
        }
        Entered::closed_by("\n\n")
    }

    /// Opens one of LaTeX's lists. One that is nested too deep becomes plain paragraphs.
    fn list(&mut self, environment: &str) -> Entered {
        if self.list_depth == DEEPEST_LIST {
            return Entered::closed_by("\n\n");
        }
        self.out += &format!("\\begin{{{environment}}}\n");
        Entered { is_list: true, ..Entered::closed_by(format!("\n\\end{{{environment}}}\n\n")) }
    }

    /// Opens a list whose first item has the number `first`.
    fn numbered_list(&mut self, first: u64) -> Entered {
        let entered = self.list("enumerate");
        if entered.is_list && first != 1 {
            // This names the counter of the innermost list.
            let counter = "\\csname @enumctr\\endcsname";
            // A nested list would count in letters, which run out at 26.
            let count_in_digits =
                format!("\\expandafter\\def\\csname the{counter}\\endcsname{{\\arabic{{{counter}}}}}");
            self.out += &count_in_digits;
            // Each `\item` adds one to the counter before it shows it.
            let before_first = first as i64 - 1;
            self.out += &format!("\\setcounter{{{counter}}}{{{before_first}}}\n");
        }
        entered
    }

    /// Opens a note or a theorem box, as the environment that has the name of its kind.
    fn callout(&mut self, callout: &'d Callout) -> Entered {
        let kind = callout.kind;
        let words = self.line(&callout.title);
        let title = if words.is_empty() {
            String::new()
        } else if kind == "proof" {
            // A proof's title replaces the word "Proof".
            format!("[{{Proof ({words})}}]")
        } else {
            format!("[{{{words}}}]")
        };
        self.out += &format!("\\begin{{{kind}}}{title}{}\n", labels(&callout.labels));
        Entered::closed_by(format!("\n\\end{{{kind}}}\n\n"))
    }

    /// The labels of the heading that became the title, so that links to it still work.
    pub(super) fn title_labels(&mut self, opening: &Node) {
        if let Element::Block(Block::Heading(heading)) = &opening.element {
            self.out += &format!("\\phantomsection{}\n", heading_labels(heading));
        }
    }

    fn heading(&mut self, heading: &Heading, node: &'d Node) {
        let words = self.line(&node.children);
        // The depth is the count of dots in the heading's number, so `2.1` is a subsection.
        let depth = heading.number.as_ref().map_or(0, |number| number.matches('.').count());
        let command = SECTIONS[depth.min(SECTIONS.len() - 1)];
        let plain = bookmark(&plain_text(&node.children));
        let can_start_section = self.place != Place::Footnote && self.list_depth == 0;
        if !can_start_section {
            // It is only bold, but it is counted, so that later sections keep their numbers.
            self.out += &format!("\\refstepcounter{{{command}}}\\textbf{{{words}}}");
        } else if words == plain {
            self.out += &format!("\\{command}{{{words}}}");
        } else {
            // The words have markup, so the PDF's outline is given a bare form in brackets.
            self.out += &format!("\\{command}[{plain}]{{{words}}}");
        }
        self.out += &format!("{}\n\n", heading_labels(heading));
    }

    /// Writes code line by line. LaTeX's `verbatim` is avoided, since the code could end it, and no footnote may hold it.
    fn code_block(&mut self, lines: &str) {
        self.out += "\\begin{flushleft}\\small\\ttfamily\n";
        for line in lines.lines() {
            // Without the empty box, TeX would drop a blank line.
            self.out += &format!("\\mbox{{}}{}\\par\n", code(line));
        }
        self.out += "\\end{flushleft}\n\n";
    }

    fn html_block(&mut self, html: &str) {
        let words = visible_text(html);
        let shows_anything = !words.trim().is_empty() || html.contains("<img");
        if shows_anything {
            // This goes on the list of what the paper lacks.
            self.lose("raw HTML is reduced to its words".to_owned());
            self.out += &format!("{}\n\n", text(words.trim()));
        }
    }

    /// Puts the drawing in a file of its own. The preamble's `\drawing` reads that file, and its `\fit` shrinks a box
    /// that is too large for the page.
    fn figure(&mut self, figure: &'d Figure) {
        let path = format!("figures/figure-{}", figure.number);
        self.paper.texts.push(PaperFile { path: format!("{path}.tex"), contents: figure.drawing.latex() });
        let mut caption = self.line(&figure.caption);
        if caption.is_empty() {
            caption = text(figure.drawing.title()) + ".";
        }
        // The empty brackets are the short caption, for a list of figures.
        let caption_arguments = format!("[]{{{caption}}}{}", labels([&figure.anchor]));
        let can_float = figure.drawing.fits_one_page() && self.place == Place::Body;
        if can_float {
            let drawing = format!("\\fit{{\\parbox{{\\linewidth}}{{\\centering\\drawing{{{path}}}}}}}");
            self.out += &format!(
                "\\begin{{figure}}[!htbp]\n\\centering\n{drawing}\n\\caption{caption_arguments}\n\\end{{figure}}\n\n"
            );
        } else {
            self.out += &format!(
                "\\begin{{center}}\n\\drawing{{{path}}}\n\\captionof{{figure}}{caption_arguments}\n\\end{{center}}\n\n"
            );
        }
    }

    /// The author's own image or table, with its caption.
    fn captioned(&mut self, captioned: &'d Captioned, node: &'d Node) {
        let words = self.line(&captioned.caption);
        let caption = format!("\\captionof{{{}}}[]{{{words}}}{}\n", captioned.kind, labels([&captioned.label]));
        for child in &node.children {
            match &child.element {
                Element::Block(Block::Table(alignments)) => self.table(alignments, &child.children, Some(&caption)),
                Element::Inline(Inline::Image(image)) => {
                    let picture = self.image(image, child, captioned.width);
                    self.in_float("figure", &format!("{picture}\n{caption}"));
                }
                _ => {}
            }
        }
    }

    /// Writes a `figure` or a `table` environment, or only centres the contents where nothing may float.
    pub(super) fn in_float(&mut self, kind: &str, contents: &str) {
        self.out += &match self.place {
            Place::Body => format!("\\begin{{{kind}}}[!htbp]\n\\centering\n{contents}\\end{{{kind}}}\n\n"),
            _ => format!("\\begin{{center}}\n{contents}\\end{{center}}\n\n"),
        };
    }
}
