//! Writes a document as HTML. Nothing here evaluates, reports or fails.

mod card;
mod code;
mod figure;
mod highlight;
mod mathematics;
mod punctuation;
mod references;
mod writer;

pub(super) use figure::figure_file;
pub(crate) use writer::Heading;
use writer::Writer;

use super::audit::Marks;
use super::document::{Block, Document, Element, Footnote, Inline, Node, Work, plain_text, work_anchor};
use crate::markup::escape;
use crate::sorted_map::SortedMap;

/// A title or a description, as HTML and as bare text.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) html: String,
    pub(crate) plain: String,
}

impl Line {
    /// A line with no markup.
    pub(crate) fn of(plain: &str) -> Self {
        Self { html: escape(plain), plain: plain.to_owned() }
    }
}

/// A heading that opens an essay and is its title. It is kept apart from the body.
pub(crate) struct OpeningHeading {
    pub(crate) id: String,
    /// What stands inside the heading's element.
    pub(crate) html: String,
}

/// The parts of a page that a template puts together.
pub(super) struct Html {
    /// From the front matter, or else from the first heading.
    pub(super) title: Option<Line>,
    pub(super) opening: Option<OpeningHeading>,
    pub(super) description: Option<Line>,
    /// The text, the footnotes, the references, and the *cards* that pop up with a game's details.
    pub(super) body: String,
    /// The body's headings, for the table of contents.
    pub(super) headings: Vec<Heading>,
    /// Each section's title, by each id that the section has.
    pub(super) section_titles: SortedMap<String, Line>,
}

impl Html {
    /// `marks` are the places that an audit highlights: the numbers that were only typed, and that nothing checks.
    pub(super) fn of(document: &Document, marks: &Marks) -> Self {
        let mut writer = Writer::new(document, marks);
        let mut body = writer.html(&document.body);
        body += &footnotes(&mut writer, &document.footnotes);
        body += &works(&mut writer, &document.works);
        for (index, card) in document.cards.iter().enumerate() {
            card::write(&mut body, index, card);
        }
        body.shrink_to_fit();

        // With no title in the front matter, the title is the opening heading, or else the body's first heading.
        let mut fallback_title = writer.headings.first().cloned();
        let mut opening = None;
        if let Some(Node { element: Element::Block(Block::Heading(heading)), children, .. }) = &document.opening {
            let html = writer.heading_words(heading, children);
            opening = Some(OpeningHeading { id: heading.anchor.clone(), html });
            fallback_title = Some(writer.entry(heading, children));
        }
        let title = match &document.title {
            Some(title) => Some(front_matter_line(&mut writer, title)),
            None => fallback_title.map(|heading| Line { html: heading.title_html, plain: heading.title }),
        };
        let description = document.description.as_ref().map(|description| front_matter_line(&mut writer, description));
        Self { title, opening, description, body, headings: writer.headings, section_titles: writer.section_titles }
    }
}

/// A value from the front matter. Its quotation marks are escaped too, since a template may put it in an attribute.
fn front_matter_line<'d>(writer: &mut Writer<'d>, nodes: &'d [Node]) -> Line {
    let mut html = String::new();
    for node in nodes {
        match &node.element {
            // The writer would leave quotation marks as they are, so text with no highlight is escaped here.
            Element::Inline(Inline::Text(text)) if writer.marks.of(node).is_empty() => html += &escape(text),
            _ => html += &writer.html(std::slice::from_ref(node)),
        }
    }
    Line { html, plain: plain_text(nodes) }
}

/// The notes at the foot of the page, each with its links back to the text.
fn footnotes<'d>(writer: &mut Writer<'d>, notes: &'d [Footnote]) -> String {
    if notes.is_empty() {
        return String::new();
    }
    let mut items = String::new();
    for note in notes {
        let mut links = String::new();
        // A note's `marks` are the anchors of the places that cite it.
        for anchor in &note.marks {
            links += &format!(r##"&nbsp;<a href="#{anchor}" role="doc-backlink" aria-label="Back to the text">↑</a>"##);
        }
        let body = writer.html(&note.body);
        // The links back go inside the note's last paragraph, if it ends in one.
        let linked = match body.strip_suffix("</p>\n") {
            Some(unclosed) => format!("{unclosed}{links}</p>"),
            None => format!("{body}<p>{links}</p>"),
        };
        items += &format!("<li id=\"fn:{}\">{linked}</li>\n", note.number);
    }
    format!(
        "<section class=\"footnotes\" role=\"doc-endnotes\" aria-label=\"Notes\">\n<ol>\n{items}</ol>\n</section>\n"
    )
}

/// The list of references, with an item for each work.
fn works<'d>(writer: &mut Writer<'d>, works: &'d [Work]) -> String {
    if works.is_empty() {
        return String::new();
    }
    let mut items = String::new();
    for Work { key, number, text, .. } in works {
        let anchor = escape(&work_anchor(key));
        items += &format!("<li id=\"{anchor}\" value=\"{number}\">{}</li>\n", writer.html(text).trim());
    }
    format!(
        "<section class=\"references\" role=\"doc-bibliography\">\n<h2>References</h2>\n<ol>\n{items}</ol>\n</section>\n"
    )
}
