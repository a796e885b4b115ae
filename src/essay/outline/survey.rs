//! The pass through a page's events that numbers its headings, boxes, figures, tables and formulas, and gives them
//! their labels.
//!
//! Each such thing is an `Item`, and its `Target` is what a reference shows of it: its kind and its number. A *box* is
//! a quotation that starts with a marker such as `[!THEOREM]`.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::paragraphs::{final_label, is_lone_image, table_caption_lead, width_of};
use super::{Item, Outline, Target};
use crate::diagnostic::{Diagnostic, Span};
use crate::essay::anchors::Anchors;
use crate::essay::blocks::{Block, Blocks};
use crate::essay::callout;
use crate::essay::events::Placed;
use crate::essay::island::{Island, IslandKind};
use crate::essay::masked::{Masked, Piece};
use crate::essay::mention::Mention;
use crate::lang::Macros;
use crate::sorted_map::SortedMap;
use crate::typeset::equation_rows;

/// An item of the outline goes by the offset in the file at which it starts.
type ItemStart = usize;

/// A section that has started, and not yet ended.
struct OpenSection {
    level: u8,
    /// The last part of its number: 3 for section 2.3.
    number: usize,
}

struct Survey<'s> {
    /// The text that the events come from, with a placeholder for each island, such as a formula or a label.
    masked: &'s Masked<'s>,
    macros: &'s Macros,
    /// The ids that are taken in the page.
    anchors: &'s mut Anchors,
    errors: &'s mut Vec<Diagnostic>,
    outline: Outline,
    /// How many there have been of each thing that is numbered.
    counts: SortedMap<&'static str, usize>,
    /// The outermost is first.
    open_sections: Vec<OpenSection>,
    latest_heading: Option<ItemStart>,
    /// For each open quotation, the innermost box that it is or stands in.
    boxes: Vec<Option<ItemStart>>,
    /// The heading or the box whose title is being read.
    title_owner: Option<ItemStart>,
    /// A displayed formula that nothing has followed yet. A label that comes next belongs to it.
    fresh_display: Option<ItemStart>,
}

impl Outline {
    /// `is_title` says whether the words of a heading that opens the page are its title.
    pub(in crate::essay) fn survey(
        masked: &Masked<'_>,
        events: &[Placed<'_>],
        blocks: &Blocks,
        macros: &Macros,
        is_title: impl Fn(&str) -> bool,
        anchors: &mut Anchors,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut survey = Survey {
            masked,
            macros,
            anchors,
            errors,
            outline: Self::default(),
            counts: SortedMap::new(),
            open_sections: Vec::new(),
            latest_heading: None,
            boxes: Vec::new(),
            title_owner: None,
            fresh_display: None,
        };
        survey.read(events, blocks, is_title);
        survey.outline
    }
}

impl Survey<'_> {
    fn read(&mut self, events: &[Placed<'_>], blocks: &Blocks, is_title: impl Fn(&str) -> bool) {
        // Only code blocks, such as definitions, may come before the page's title.
        let mut is_at_top = true;
        for (index, (event, range)) in events.iter().enumerate() {
            let span = self.masked.span(range);
            let after = &events[index + 1..];
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let is_page_title = is_at_top && is_title(&heading_words(self.masked, after));
                    let number = if is_page_title { None } else { Some(self.next_section(*level as u8)) };
                    self.heading(span, number);
                }
                Event::Start(Tag::BlockQuote(_)) => self.quotation(after),
                Event::End(TagEnd::BlockQuote(_)) => {
                    self.boxes.pop();
                }
                Event::Start(Tag::CodeBlock(_)) => self.fenced(span, blocks),
                Event::Start(Tag::Paragraph) => self.paragraph(span, &events[..index], after),
                Event::Text(text) => self.text(text),
                Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => {
                    self.title_owner = None;
                }
                _ => self.fresh_display = None,
            }
            if let Event::Start(tag) = event
                && !matches!(tag, Tag::CodeBlock(_))
            {
                is_at_top = false;
            }
        }
    }

    /// Counts one more thing of a kind, and gives its number.
    fn next_number(&mut self, counter: &'static str) -> String {
        let count = self.counts.get_or_default(counter);
        *count += 1;
        count.to_string()
    }

    fn add(&mut self, start: ItemStart, kind: &'static str, number: Option<String>) {
        self.outline.items.insert(start, Item { target: Target { kind, number }, ..Item::default() });
    }

    fn heading(&mut self, span: Span, number: Option<String>) {
        self.add(span.start, "section", number);
        self.latest_heading = Some(span.start);
        self.title_owner = Some(span.start);
        self.fresh_display = None;
    }

    /// Starts a section, and gives its whole number, such as `2.3`.
    fn next_section(&mut self, level: u8) -> String {
        // It ends the open sections of its own level or deeper, and counts on from the outermost of those.
        let mut previous = 0;
        while let Some(ended) = self.open_sections.pop_if(|open| open.level >= level) {
            previous = ended.number;
        }
        self.open_sections.push(OpenSection { level, number: previous + 1 });
        let numbers: Vec<String> = self.open_sections.iter().map(|open| open.number.to_string()).collect();
        numbers.join(".")
    }

    fn innermost_box(&self) -> Option<ItemStart> {
        self.boxes.last().copied().flatten()
    }

    /// A quotation may be a box, whose item then starts at its `[!THEOREM]`. `after` are the events after its start.
    fn quotation(&mut self, after: &[Placed<'_>]) {
        let mut innermost = self.innermost_box();
        if let [(Event::Start(Tag::Paragraph), _), (Event::Text(first), range), ..] = after
            && let Some((word, _)) = callout::marker(first)
            && let Ok(kind) = callout::kind(word)
        {
            let start = self.masked.span(range).start;
            let number = callout::is_numbered(kind).then(|| self.next_number("box"));
            self.add(start, kind, number);
            innermost = Some(start);
            self.title_owner = innermost;
        }
        self.boxes.push(innermost);
        self.fresh_display = None;
    }

    /// Numbers a fenced block, if it is a figure.
    fn fenced(&mut self, span: Span, blocks: &Blocks) {
        self.fresh_display = None;
        let Some(Block::Figure(index)) = blocks.by_start.get(&span.start) else { return };
        let block = &blocks.figures[*index].block;
        let target = Target { kind: "figure", number: Some(self.next_number("figure")) };
        // A reference names a figure by its id, with `fig-` in front.
        if let Some(id) = block.id() {
            self.outline.targets.get_or_insert_with(format!("fig-{}", id.text), || target.clone());
        }
        self.outline.items.insert(span.start, Item { target, ..Item::default() });
    }

    /// An image with a label is a figure, and a labelled line beside a table is its caption.
    fn paragraph(&mut self, span: Span, before: &[Placed<'_>], after: &[Placed<'_>]) {
        let Some(end) = after.iter().position(|(event, _)| *event == Event::End(TagEnd::Paragraph)) else { return };
        let inside = &after[..end];
        let Some(label) = final_label(self.masked, inside) else { return };
        let follows_table = matches!(before.last(), Some((Event::End(TagEnd::Table), _)));
        let precedes_table = matches!(after.get(end + 1), Some((Event::Start(Tag::Table(_)), _)));
        let kind = if is_lone_image(self.masked, inside) {
            "figure"
        } else if table_caption_lead(inside).is_some() && (follows_table || precedes_table) {
            "table"
        } else {
            return;
        };
        let target = Target { kind, number: Some(self.next_number(kind)) };
        let id = id_of(label);
        // The label is marked as used, so that `island` will not give it to another item.
        self.outline.attached.insert(label.span.start);
        self.define(id, label.span, target.clone());
        let item = Item { target, labels: vec![id.to_owned()], width: width_of(label), ..Item::default() };
        self.outline.captioned.insert(span.start, item);
    }

    fn text(&mut self, text: &str) {
        for piece in self.masked.pieces(text) {
            match piece {
                Piece::Text(text) if text.trim().is_empty() => {}
                Piece::Text(_) => self.fresh_display = None,
                Piece::Island(index) => self.island(&self.masked.islands[index]),
            }
        }
    }

    /// Numbers a displayed formula, or gives a label to the item that it belongs to. Other islands are passed over.
    fn island(&mut self, island: &Island) {
        let display_before = self.fresh_display.take();
        let innermost_box = self.innermost_box();
        let box_of_this_title = if self.title_owner == innermost_box { innermost_box } else { None };
        let owner = match island.kind {
            IslandKind::Formula { is_display: true } => return self.formula(island),
            // An *anchor* island is the `{#id}` that ends a heading.
            IslandKind::Anchor => return self.heading_anchor(island),
            // Any other `{#id}` labels the displayed formula before it, or the box in whose title it stands.
            IslandKind::Mention(Mention::Attribute) => display_before.or(box_of_this_title),
            // `\label` labels the nearest thing that can take one, as in LaTeX.
            IslandKind::Mention(Mention::Label) => {
                display_before.or(self.title_owner).or(innermost_box).or(self.latest_heading)
            }
            _ => None,
        };
        let Some(owner) = owner else { return };
        // The label of an image or a table has been taken by its paragraph already.
        if self.outline.is_attached(island.span) {
            return;
        }
        if Some(owner) == display_before {
            self.number_formula(owner);
        }
        self.attach(island, owner);
    }

    /// Gives a label to an item, and lets references lead to the item by it.
    fn attach(&mut self, label: &Island, owner: ItemStart) {
        self.outline.attached.insert(label.span.start);
        let Some(item) = self.outline.items.get_mut(&owner) else { return };
        item.labels.push(id_of(label).to_owned());
        let target = item.target.clone();
        self.define(id_of(label), label.span, target);
    }

    /// Lets references lead to a heading by its `{#id}`. That id has been reserved already.
    fn heading_anchor(&mut self, island: &Island) {
        if let Some(heading) = self.latest_heading.and_then(|start| self.outline.items.get(&start)) {
            self.outline.targets.get_or_insert_with(island.content().text.to_owned(), || heading.target.clone());
        }
    }

    /// Numbers the rows of a displayed formula. A row with a label gets a number, whatever its environment.
    fn formula(&mut self, island: &Island) {
        let mut item = Item { target: Target { kind: "equation", number: None }, ..Item::default() };
        // A formula that cannot be expanded is reported when it is typeset.
        let tex = self.macros.expand(island.content()).unwrap_or_default();
        for row in equation_rows(&tex) {
            // A row with a `\tag` shows that in place of a number.
            let wants_number = row.tag.is_none() && (row.is_numbered || !row.labels.is_empty());
            let number = if wants_number { Some(self.next_number("equation")) } else { row.tag };
            for (label, span) in row.labels {
                self.define(&label, span, Target { kind: "equation", number: number.clone() });
                item.labels.push(label);
            }
            // The formula as a whole goes by the first number that any of its rows has.
            if item.target.number.is_none() {
                item.target.number.clone_from(&number);
            }
            item.rows.push(number);
        }
        self.outline.items.insert(island.span.start, item);
        self.fresh_display = Some(island.span.start);
    }

    /// Makes sure that a formula has a number, for a label after it to refer to. If it has none, its last row gets one.
    fn number_formula(&mut self, start: ItemStart) {
        if self.outline.items[&start].target.number.is_some() {
            return;
        }
        let number = Some(self.next_number("equation"));
        if let Some(item) = self.outline.items.get_mut(&start)
            && let Some(last_row) = item.rows.last_mut()
        {
            last_row.clone_from(&number);
            item.target.number = number;
        }
    }

    /// Lets references lead to the target by this label, unless the label is taken.
    fn define(&mut self, label: &str, span: Span, target: Target) {
        if self.anchors.reserve(label) {
            self.outline.targets.insert(label.to_owned(), target);
        } else {
            self.errors.push(Diagnostic::error(format!("the id `{label}` is taken")).at(span));
        }
    }
}

/// The id in `\label{id}`, or in `{#id}` with any attributes after it.
fn id_of(label: &Island) -> &str {
    let text = label.content().text.trim();
    if label.kind == IslandKind::Mention(Mention::Label) { text } else { text.split(' ').next().unwrap_or(text) }
}

/// A heading's words as they were typed, without any label. `events` follow its start.
fn heading_words(masked: &Masked<'_>, events: &[Placed<'_>]) -> String {
    let mut words = String::new();
    for (event, _) in events.iter().take_while(|(event, _)| !matches!(event, Event::End(TagEnd::Heading(_)))) {
        let Event::Text(text) = event else { continue };
        for piece in masked.pieces(text) {
            match piece {
                Piece::Text(text) => words += text,
                Piece::Island(index) => match &masked.islands[index] {
                    Island { kind: IslandKind::Anchor | IslandKind::Mention(Mention::Label), .. } => {}
                    island => words += island.content().text,
                },
            }
        }
    }
    words
}
