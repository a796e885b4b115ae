//! What a page shows, as bare text, section by section. It is read from the page's HTML, so nothing shown is missed.

use std::borrow::Cow;

use memchr::memmem;

use super::formulas::{Place, on_one_line};
use super::markup::{Piece, StartTag, pieces};

#[derive(Default)]
pub(super) struct Section {
    /// The id of its heading. It is empty before the first heading.
    pub(super) anchor: String,
    pub(super) heading: String,
    pub(super) text: String,
}

/// The first section is the text before any heading.
pub(super) fn sections(html: &str) -> Vec<Section> {
    let searched = without_pictures(before_cards(html));
    let mut reader = Reader::default();
    for piece in pieces(&searched) {
        match piece {
            Piece::Start(tag) => reader.enter(tag),
            Piece::End(name) => reader.leave(&name),
            Piece::Text(_) if reader.is_unseen() => {}
            Piece::Text(text) => reader.add(&text),
        }
    }
    reader.end_section();
    reader.sections
}

/// Pointing at a game such as `{4 | 0}` in the prose opens a *card*, which shows its value and thermograph.
/// The cards come last in a page's HTML. They are long and are not searched, so they need not be parsed.
fn before_cards(html: &str) -> &str {
    let first_card = memmem::find(html.as_bytes(), br#"<div class="card" id="game:1" popover>"#);
    &html[..first_card.unwrap_or(html.len())]
}

/// Leaves out the SVG of each figure, which is also long and not searched.
fn without_pictures(html: &str) -> String {
    const END_TAG: &str = "</svg>";
    let holder_tag = memmem::Finder::new("<div class=\"picture");
    let start_tag = memmem::Finder::new("<svg ");
    let end_tag = memmem::Finder::new(END_TAG);
    let find_from = |finder: &memmem::Finder<'_>, from: usize| Some(from + finder.find(&html.as_bytes()[from..])?);

    let mut kept = String::with_capacity(html.len());
    // The HTML before this offset has been either kept or left out.
    let mut done = 0;
    while let Some(holder) = find_from(&holder_tag, done)
        && let Some(start) = find_from(&start_tag, holder)
        && let Some(end) = find_from(&end_tag, start)
    {
        kept += &html[done..start];
        done = end + END_TAG.len();
    }
    kept + &html[done..]
}

#[derive(Default)]
struct Element<'h> {
    name: Cow<'h, str>,
    id: Cow<'h, str>,
    is_unseen: bool,
    /// Where its text starts in the text of its section.
    start: usize,
    /// How many of its children have begun so far.
    children: usize,
    /// The name of the latest of those children.
    last_child: Cow<'h, str>,
    /// Whether it is a fraction with no line between its halves, which is how MathML writes "n choose k".
    is_barless: bool,
}

impl Element<'_> {
    fn starts_section(&self) -> bool {
        !self.id.is_empty() && !self.is_unseen && is_heading(&self.name)
    }

    fn separates_words(&self) -> bool {
        let name = &*self.name;
        // The name of a MathML element starts with an m. Of those, only a table's cell and a space separate words.
        let is_within_formula = name.starts_with('m') && !matches!(name, "mtd" | "mspace");
        !self.is_unseen && !is_within_formula && !is_inline(name)
    }

    /// What to write between its children so far and a new one with this name.
    fn separator_before(&self, child: &str) -> &'static str {
        if self.is_unseen || self.children == 0 {
            return "";
        }
        match &*self.name {
            "mfrac" if self.is_barless => " choose ",
            "mfrac" => "/",
            "math" | "mrow" | "mstyle" | "msqrt" | "mtd" => {
                // A fraction stands apart from anything but a sign, so that two and a half is `2 1/2` and not `21/2`.
                let neighbours = [&*self.last_child, child];
                if neighbours.contains(&"mfrac") && !neighbours.contains(&"mo") { " " } else { "" }
            }
            _ => "",
        }
    }
}

#[derive(Default)]
struct Reader<'h> {
    /// The sections that are finished.
    sections: Vec<Section>,
    section: Section,
    /// The elements that enclose this place, the outermost first.
    open: Vec<Element<'h>>,
}

impl<'h> Reader<'h> {
    fn is_unseen(&self) -> bool {
        self.open.last().is_some_and(|element| element.is_unseen)
    }

    /// Adds text to the section, with one space for each run of white space.
    fn add(&mut self, text: &str) {
        // Most prose is like that already, and is copied whole.
        if has_only_single_spaces(text) {
            if text.starts_with(' ') {
                self.add_space();
            }
            self.section.text += text.trim_start();
            return;
        }
        for c in text.chars() {
            if c.is_whitespace() {
                self.add_space();
            } else {
                self.section.text.push(c);
            }
        }
    }

    fn add_space(&mut self) {
        let text = &mut self.section.text;
        if !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
    }

    fn enter(&mut self, StartTag { name, id, class, is_self_closing, is_barless }: StartTag<'h>) {
        let is_unseen = self.is_unseen() || hides_its_text(&name, &class);
        let mut element = Element { name, id, is_unseen, is_barless, ..Element::default() };
        if element.starts_section() {
            self.end_section();
            self.section.anchor = element.id.to_string();
        }
        if element.separates_words() {
            self.add_space();
        }
        if let Some(parent) = self.open.last_mut() {
            let separator = parent.separator_before(&element.name);
            parent.children += 1;
            parent.last_child.clone_from(&element.name);
            if !separator.is_empty() {
                self.add(separator);
            }
        }
        element.start = self.section.text.len();
        if !is_self_closing && !has_no_end_tag(&element.name) {
            self.open.push(element);
        }
    }

    /// An author's own HTML may leave elements unclosed, or close one that is not open.
    fn leave(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|element| element.name == name) else { return };
        let element = std::mem::take(&mut self.open[depth]);
        self.open.truncate(depth);
        if element.starts_section() {
            // All that the section holds so far is its heading.
            self.section.heading = std::mem::take(&mut self.section.text).trim().to_owned();
        } else if !element.is_unseen {
            self.put_on_one_line(&element);
        }
        if element.separates_words() {
            self.add_space();
        }
    }

    /// Rewrites the text of an element that has just ended, if a formula does not show it in a plain row. For example,
    /// a square root becomes `√(2)`. Subscripts, superscripts and the halves of a fraction are rewritten too.
    fn put_on_one_line(&mut self, element: &Element<'_>) {
        let text = &mut self.section.text;
        // A heading inside the element starts a new section, and `element.start` then refers to the old one's text.
        // In the new text it may lie past the end or inside a character, and slicing there would panic.
        if !text.is_char_boundary(element.start) {
            return;
        }
        // MathML has a full stop as a name, so it was set apart from any fraction before it.
        if element.name == "mi" && text.ends_with(" .") {
            text.truncate(text.len() - " .".len());
            text.push('.');
            return;
        }
        if element.name == "msqrt" {
            text.insert_str(element.start, "√(");
            text.push(')');
        }
        let has_several_parts = element.name == "mrow" && element.children > 1;
        if let Some(parent) = self.open.last()
            && let Some(place) = Place::of(&element.name, &parent.name, parent.children)
            && let Some(flat) = on_one_line(&text[element.start..], place, has_several_parts)
        {
            text.replace_range(element.start.., &flat);
        }
    }

    fn end_section(&mut self) {
        let mut section = std::mem::take(&mut self.section);
        section.text.truncate(section.text.trim_end().len());
        self.sections.push(section);
    }
}

/// Whether the text is ASCII, with no tab, line break or other byte below a space, and with no two spaces in a row.
fn has_only_single_spaces(text: &str) -> bool {
    text.is_ascii() && text.bytes().min() >= Some(b' ') && !text.contains("  ")
}

/// Whether an element with this name and class has text that a reader does not see in its place.
fn hides_its_text(name: &str, class: &str) -> bool {
    // The classes are for a card that pops up, words for a screen reader, and a figure's second form for narrow pages.
    matches!(name, "svg" | "script" | "style" | "template" | "annotation" | "mphantom")
        || matches!(class, "card" | "spoken" | "if-narrow")
}

fn has_no_end_tag(name: &str) -> bool {
    matches!(name, "area" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link" | "source" | "wbr")
}

/// Whether an element of HTML leaves the words on either side of it joined.
fn is_inline(name: &str) -> bool {
    let is_emphasis = matches!(name, "b" | "del" | "em" | "i" | "s" | "small" | "strong" | "u");
    is_emphasis || matches!(name, "a" | "abbr" | "button" | "code" | "kbd" | "span" | "sub")
}

fn is_heading(name: &str) -> bool {
    matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}
