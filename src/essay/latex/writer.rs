//! Walks a document's nodes, and keeps track of what LaTeX allows where.

use std::collections::{BTreeSet, VecDeque};

use super::{Paper, PaperSetting};
use crate::essay::document::{Document, Element, Node, Step, Walk};

/// A node that is nested deeper than this loses its markup and keeps its words, since TeX allows only 255 open groups.
const DEEPEST_MARKUP: usize = 40;

/// Where the text that is being written will stand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Body,
    /// A footnote takes paragraphs, but no floats, sections or further footnotes.
    Footnote,
    /// A title, a caption or a cell.
    Line,
}

pub(super) struct Writer<'d> {
    pub(super) document: &'d Document,
    pub(super) setting: &'d PaperSetting<'d>,
    /// What is gathered for the paper along the way, such as its images and its *losses*.
    /// A loss is a sentence that tells the author about something that the paper lacks.
    pub(super) paper: Paper,
    /// The LaTeX so far.
    pub(super) out: String,
    pub(super) place: Place,
    /// How many lists and quotations are open.
    pub(super) list_depth: usize,
    /// The command for the author's own `<sub>` or the like, while that is open.
    pub(super) html_style: Option<&'static str>,
    /// The numbers of the footnotes that have been cited so far.
    cited_footnotes: BTreeSet<usize>,
    /// The footnotes that were cited where their texts could not stand, such as in a table.
    waiting_footnotes: VecDeque<usize>,
    /// `paper.losses` as a set, to find repeats.
    known_losses: BTreeSet<String>,
}

/// What is left to do for a node that has been entered.
#[derive(Default)]
pub(super) struct Entered {
    /// What to write on leaving it.
    pub(super) closing: String,
    /// Whether its children have been dealt with.
    pub(super) is_whole: bool,
    /// Whether it opened one of LaTeX's lists, as a quotation does too.
    pub(super) is_list: bool,
}

impl Entered {
    pub(super) fn closed_by(closing: impl Into<String>) -> Self {
        Self { closing: closing.into(), ..Self::default() }
    }

    /// For a node that has been written with all its children.
    pub(super) fn whole() -> Self {
        Self { is_whole: true, ..Self::default() }
    }
}

impl<'d> Writer<'d> {
    pub(super) fn new(document: &'d Document, setting: &'d PaperSetting<'d>) -> Self {
        Self {
            document,
            setting,
            paper: Paper::default(),
            out: String::new(),
            place: Place::Body,
            list_depth: 0,
            html_style: None,
            cited_footnotes: BTreeSet::new(),
            waiting_footnotes: VecDeque::new(),
            known_losses: BTreeSet::new(),
        }
    }

    /// All that follows the title.
    pub(super) fn body(&mut self) -> String {
        let document = self.document;
        if let Some(title_heading) = &document.opening {
            self.title_labels(title_heading);
        }
        if let Some(description) = &document.description {
            let words = self.line(description);
            self.out += &format!("\n\\begin{{abstract}}\n\\noindent {words}\n\\end{{abstract}}\n");
        }
        self.out.push('\n');
        for node in &document.body {
            self.nodes(std::slice::from_ref(node));
            self.write_waiting_footnotes();
        }
        // The title and the abstract may have left footnotes waiting, and the loop does not run if the body is empty.
        self.write_waiting_footnotes();
        std::mem::take(&mut self.out)
    }

    /// The LaTeX of a title, a caption or a cell.
    pub(super) fn line(&mut self, nodes: &'d [Node]) -> String {
        self.apart(nodes, Place::Line)
    }

    /// Gives the LaTeX of some nodes, and adds nothing to `out`.
    fn apart(&mut self, nodes: &'d [Node], place: Place) -> String {
        let outer_text = std::mem::take(&mut self.out);
        let outer_place = std::mem::replace(&mut self.place, place);
        self.nodes(nodes);
        self.place = outer_place;
        let written = std::mem::replace(&mut self.out, outer_text);
        written.trim().to_owned()
    }

    /// Writes the nodes, and all that they hold, to `out`.
    fn nodes(&mut self, nodes: &'d [Node]) {
        let mut open: Vec<Entered> = Vec::new();
        let mut walk = Walk::new(nodes);
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(node) => {
                    let entered = self.enter(node, open.len());
                    if entered.is_whole {
                        walk.skip_children();
                    }
                    open.push(entered);
                }
                Step::Leave(_) => self.leave(open.pop().unwrap_or_default()),
            }
        }
    }

    /// Writes the start of a node, or all of it. `depth` is how many nodes enclose this one.
    fn enter(&mut self, node: &'d Node, depth: usize) -> Entered {
        let is_markup = !node.children.is_empty();
        if is_markup && depth > DEEPEST_MARKUP {
            return Entered::closed_by(" ");
        }
        let entered = match &node.element {
            Element::Block(block) => self.block(block, node),
            Element::Inline(inline) => self.inline(inline, node),
        };
        if entered.is_list {
            self.list_depth += 1;
        }
        entered
    }

    fn leave(&mut self, entered: Entered) {
        if entered.is_list {
            self.list_depth -= 1;
        }
        // A closing that brings its own line breaks replaces those before it.
        if entered.closing.starts_with('\n') {
            self.out.truncate(self.out.trim_end_matches('\n').len());
        }
        self.out += &entered.closing;
    }

    pub(super) fn start_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    /// Writes a footnote where it is first cited, or only its number if its text must wait or has been written.
    pub(super) fn footnote_mark(&mut self, number: usize) {
        let is_first = self.cited_footnotes.insert(number);
        if is_first && self.place == Place::Body {
            let text = self.footnote_text(number);
            self.out += &format!("\\footnote[{number}]{{{text}}}");
            return;
        }
        self.out += &format!("\\textsuperscript{{{number}}}");
        if is_first {
            self.waiting_footnotes.push_back(number);
        }
    }

    fn write_waiting_footnotes(&mut self) {
        while let Some(number) = self.waiting_footnotes.pop_front() {
            let text = self.footnote_text(number);
            self.out += &format!("\\footnotetext[{number}]{{{text}}}\n\n");
        }
    }

    fn footnote_text(&mut self, number: usize) -> String {
        let footnotes = &self.document.footnotes;
        match footnotes.binary_search_by_key(&number, |footnote| footnote.number) {
            Ok(index) => self.apart(&footnotes[index].body, Place::Footnote),
            Err(_) => String::new(),
        }
    }

    /// Notes, once, something that the paper lacks.
    pub(super) fn lose(&mut self, loss: String) {
        if self.known_losses.insert(loss.clone()) {
            self.paper.losses.push(loss);
        }
    }
}
