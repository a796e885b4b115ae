//! An essay after it has been checked: what it says, with every value computed and everything numbered.
//!
//! A document holds no store and no interpreter, so a writer can neither fail nor evaluate. It
//! holds no HTML either, but for the author's own and the typesetter's MathML.

mod citation;
mod walk;

use std::collections::BTreeSet;

use pulldown_cmark::Alignment;

pub(super) use citation::{Citation, CitationForm, CitedWork, Work, work_anchor};
pub(super) use walk::{Step, Walk};

use crate::diagnostic::Span;
use crate::figure::{Curve, Drawing};
use crate::lang::{Expr, Shown};
use crate::solver::Player;
use crate::typeset::Phrase;

pub(super) struct Document {
    /// From the front matter.
    pub(super) title: Option<Vec<Node>>,
    pub(super) description: Option<Vec<Node>>,
    /// The heading that opened the essay, if it is the title. It is no part of the body.
    pub(super) opening: Option<Node>,
    pub(super) body: Vec<Node>,
    /// Those that were solved, in order.
    pub(super) figures: Vec<Figure>,
    /// Those that are cited, in order of number.
    pub(super) footnotes: Vec<Footnote>,
    pub(super) cards: Vec<Card>,
    /// Those that are cited, in order of number.
    pub(super) works: Vec<Work>,
    /// Whether headings show their numbers, as they do on a page that refers to one.
    pub(super) numbers_sections: bool,
    /// Every id that a link may lead to.
    pub(super) anchors: BTreeSet<String>,
}

/// Markdown nests without limit, so nothing may recurse on `children`: use a [`Walk`].
pub(super) struct Node {
    pub(super) element: Element,
    /// Its place in the essay's file.
    pub(super) span: Span,
    pub(super) children: Vec<Node>,
}

pub(super) enum Element {
    Block(Block),
    /// It never has a block inside it.
    Inline(Inline),
}

pub(super) enum Block {
    Paragraph,
    Heading(Heading),
    Quotation,
    Callout(Callout),
    /// A numbered list has the number of its first item.
    List(Option<u64>),
    /// In a tight list it holds its inlines directly, with no paragraph.
    Item,
    /// It holds its head, and then its rows.
    Table(Vec<Alignment>),
    TableHead,
    TableRow,
    TableCell,
    Code {
        language: String,
        code: String,
    },
    /// Markdown that is shown as code. It holds what that Markdown gives.
    Example {
        source: String,
    },
    /// By its index in [`Document::figures`].
    Figure(usize),
    /// It holds one image or one table.
    Captioned(Box<Captioned>),
    Rule,
    /// The author's own, with its links resolved.
    Html(String),
}

pub(super) enum Inline {
    Text(String),
    Code(String),
    Emphasis,
    Strong,
    Strikethrough,
    Link(Link),
    /// It holds its alternative text.
    Image(Link),
    Claim(Box<Claim>),
    Formula(Box<Formula>),
    Reference(Reference),
    Citation(Box<Citation>),
    /// The text of a link that was written with none, which only the site knows.
    TargetName {
        /// Among the page's such links.
        index: usize,
        placeholder: String,
    },
    FootnoteMark {
        number: usize,
        anchor: String,
    },
    /// Whether it is ticked.
    Checkbox(bool),
    SoftBreak,
    HardBreak,
    /// One of the author's own tags, with its links resolved.
    Html(String),
}

pub(super) struct Heading {
    pub(super) level: u8,
    pub(super) anchor: String,
    /// A second anchor, where GitHub would make a different one.
    pub(super) alias: Option<String>,
    /// As `2.1`. The page's title has none.
    pub(super) number: Option<String>,
    /// Those that `\label` gives it.
    pub(super) labels: Vec<String>,
}

/// A note or a theorem box.
pub(super) struct Callout {
    /// In lower case, as `theorem`.
    pub(super) kind: &'static str,
    pub(super) number: Option<String>,
    pub(super) labels: Vec<String>,
    pub(super) title: Vec<Node>,
}

/// The author's own image or table, with a number.
pub(super) struct Captioned {
    /// `figure` or `table`.
    pub(super) kind: &'static str,
    pub(super) number: String,
    pub(super) label: String,
    /// An image's share of the page's width, in per cent.
    pub(super) width: Option<u8>,
    /// Inlines.
    pub(super) caption: Vec<Node>,
}

pub(super) struct Link {
    /// From this page.
    pub(super) address: String,
    pub(super) title: String,
}

/// A mention of something numbered, as "Figure 3".
pub(super) struct Reference {
    /// The label of what it mentions.
    pub(super) anchor: String,
    pub(super) words: String,
    /// The part of its words that is a number.
    pub(super) number: Option<String>,
    /// False where no link may stand.
    pub(super) is_link: bool,
}

/// A `= ` span that came out true, or came to a value.
pub(super) struct Claim {
    pub(super) shown: Content,
    pub(super) plain: String,
    /// False for a value that is only computed.
    pub(super) is_checked: bool,
    /// Whether it is the whole of its paragraph.
    pub(super) is_display: bool,
    /// An index in [`Document::cards`].
    pub(super) card: Option<usize>,
    /// The same, for the first items of a displayed list.
    pub(super) item_cards: Vec<Option<usize>>,
}

pub(super) enum Content {
    Words(String),
    /// The words after `as`.
    Phrase(Phrase),
    Written(Expr),
    Computed(Shown),
    /// A small picture of a position.
    Board(Drawing),
}

#[derive(Default)]
pub(super) struct Formula {
    /// With its macros expanded, if it could be typeset.
    pub(super) tex: String,
    /// `None` if it cannot be typeset. Finding that out is part of the check, so the result is kept.
    pub(super) mathml: Option<String>,
    pub(super) plain: String,
    pub(super) is_display: bool,
    /// Those inside it, and then any that follows it.
    pub(super) labels: Vec<String>,
    /// For a display, the number or the tag of each row.
    pub(super) numbers: Vec<Option<String>>,
    /// Its solved games, as an index in [`Document::cards`].
    pub(super) card: Option<usize>,
    pub(super) solved_games: usize,
    pub(super) checked_relations: usize,
    pub(super) unread: Vec<UnreadRelation>,
}

/// It has no unknown, and yet could not be checked.
pub(super) struct UnreadRelation {
    pub(super) tex: String,
    /// In bytes from the formula's opening delimiter.
    pub(super) offset: usize,
}

pub(super) struct Figure {
    pub(super) number: usize,
    pub(super) kind: &'static str,
    /// What its file is named after. Figures that are the same in every way share one.
    pub(super) key: String,
    pub(super) anchor: String,
    /// Empty, or as a rule one paragraph.
    pub(super) caption: Vec<Node>,
    pub(super) drawing: Drawing,
}

pub(super) struct Footnote {
    pub(super) number: usize,
    /// The anchors of the marks that cite it.
    pub(super) marks: Vec<String>,
    pub(super) body: Vec<Node>,
}

/// What a reader can call up about the games of one claim or formula.
pub(super) struct Card {
    pub(super) games: Vec<SolvedGame>,
}

pub(super) struct SolvedGame {
    pub(super) value: Shown,
    pub(super) mean: Shown,
    pub(super) temperature: Shown,
    pub(super) curve: Curve,
    /// For a game too large to write out.
    pub(super) unfolding: Option<Unfolding>,
}

/// The first options of a game.
pub(super) struct Unfolding {
    pub(super) options: Vec<UnfoldedOption>,
    pub(super) left_out: usize,
}

pub(super) struct UnfoldedOption {
    pub(super) player: Player,
    pub(super) value: Shown,
    pub(super) unfolding: Option<Unfolding>,
}

impl Node {
    pub(super) fn block(block: Block, span: Span) -> Self {
        Self { element: Element::Block(block), span, children: Vec::new() }
    }

    pub(super) fn inline(inline: Inline, span: Span) -> Self {
        Self { element: Element::Inline(inline), span, children: Vec::new() }
    }
}

impl Drop for Node {
    /// Left to itself, dropping would recurse.
    fn drop(&mut self) {
        let mut pending = std::mem::take(&mut self.children);
        while let Some(mut node) = pending.pop() {
            pending.append(&mut node.children);
        }
    }
}

impl Inline {
    /// Its own bare text, without that of its children.
    pub(super) fn plain(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) => text,
            Self::Claim(claim) => &claim.plain,
            Self::Formula(formula) => &formula.plain,
            Self::Reference(reference) => &reference.words,
            Self::Citation(citation) => &citation.plain,
            Self::TargetName { placeholder, .. } => placeholder,
            Self::SoftBreak | Self::HardBreak => " ",
            _ => "",
        }
    }
}

impl Callout {
    /// As "Theorem 2".
    pub(super) fn name(&self) -> String {
        let name = capitalized(self.kind);
        match &self.number {
            Some(number) => format!("{name} {number}"),
            None => name,
        }
    }
}

/// For the name of a kind, which is ASCII.
pub(super) fn capitalized(kind: &str) -> String {
    kind[..1].to_uppercase() + &kind[1..]
}

/// The words of some nodes, with no markup.
pub(super) fn plain_text(nodes: &[Node]) -> String {
    let mut text = String::new();
    for step in Walk::new(nodes) {
        match step {
            Step::Enter(Node { element: Element::Inline(inline), .. }) => text.push_str(inline.plain()),
            Step::Leave(Node { element: Element::Block(_), .. }) => text.push(' '),
            _ => {}
        }
    }
    text.trim().to_owned()
}
