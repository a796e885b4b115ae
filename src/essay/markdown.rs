//! Walks the parser's events, and puts islands, figures, links and anchors in their places.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, RefDefs, Tag, TagEnd};

use super::blocks::Blocks;
use super::island::{IslandKind, Masked, Piece};

use super::raw_html::attributes;
use super::scan::LEAD;
use super::writer::{Inline, Setting, Writer};
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::markup::escape;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_SMART_PUNCTUATION);

pub(super) type Placed<'e> = (Event<'e>, Range<usize>);

/// `definitions` are the page's, which serve captions too, and labels that hold an island.
pub(super) fn events<'e>(
    masked: &'e Masked<'_>,
    definitions: &RefDefs<'_>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Placed<'e>> {
    let mend = |link: BrokenLink<'e>| {
        let label = masked.restore(&link.reference);
        let found = definitions.get(&label);
        // `xs[1][2]` is no link.
        let is_meant =
            link.link_type == LinkType::Reference && !masked.text[..link.span.start].ends_with(char::is_alphanumeric);
        if found.is_none() && is_meant {
            let error = Diagnostic::error(format!("the link `{label}` is not defined")).at(masked.span(&link.span));
            errors.push(error.help(format!("add a line `[{label}]: ADDRESS`, or write `\\[` for a bracket")));
        }
        found.map(|found| (found.dest.to_string().into(), found.title.as_deref().unwrap_or_default().to_owned().into()))
    };
    let parser = Parser::new_with_broken_link_callback(&masked.text, EXTENSIONS, Some(mend));
    pulldown_cmark::TextMergeWithOffset::new(parser.into_offset_iter()).collect()
}

pub(super) fn to_html(events: Vec<Event<'_>>) -> String {
    let length = |event: &Event<'_>| {
        if let Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) = event { text.len() } else { 8 }
    };
    let mut html = String::with_capacity(events.iter().map(length).sum());
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

/// One text on its way to HTML: the page's body, or a caption.
pub(super) struct Walk<'k, 'w, 'a> {
    pub(super) writer: &'k mut Writer<'w, 'a>,
    pub(super) masked: &'k Masked<'k>,
    pub(super) blocks: &'k Blocks,
    pub(super) definitions: &'k RefDefs<'k>,
    /// Which islands have been rendered.
    seen: Vec<bool>,
    /// The bare text of the heading in hand, and the id that it asks for.
    pub(super) plain: String,
    pub(super) anchor: Option<String>,
    pub(super) is_caption: bool,
    columns: usize,
    /// The tags that are open.
    open: Vec<TagEnd>,
}

impl<'k, 'w, 'a> Walk<'k, 'w, 'a> {
    pub(super) fn new(
        writer: &'k mut Writer<'w, 'a>,
        masked: &'k Masked<'k>,
        blocks: &'k Blocks,
        definitions: &'k RefDefs<'k>,
    ) -> Self {
        let (seen, (plain, anchor, columns, open)) = (vec![false; masked.islands.len()], Default::default());
        Self { writer, masked, blocks, definitions, seen, plain, anchor, is_caption: false, columns, open }
    }

    pub(super) fn html(&mut self, events: &[Placed<'_>]) -> String {
        let html = to_html(self.walk(events));
        for (island, _) in self.masked.islands.iter().zip(&self.seen).filter(|(_, seen)| !**seen) {
            if island.claim().is_some() {
                let error = Diagnostic::error("Markdown leaves this claim out of the page, so it is never checked");
                self.writer.checker.report(error.at(island.span));
            }
        }
        html
    }

    pub(super) fn walk<'e>(&mut self, mut events: &[Placed<'e>]) -> Vec<Event<'e>> {
        let mut out = Vec::new();
        while let Some(((event, range), rest)) = events.split_first() {
            let span = self.masked.span(range);
            events = rest;
            match event {
                Event::Start(
                    tag @ (Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::FootnoteDefinition(_)),
                ) => {
                    let (inside, after) = element(rest);
                    events = after;
                    self.open.push(tag.to_end());
                    out.extend(self.whole_element(tag, inside, span));
                    self.open.pop();
                }
                Event::Start(tag) => {
                    if matches!(tag, Tag::BlockQuote(_))
                        && matches!(rest.get(1), Some((Event::Text(first), _)) if first.starts_with("[!"))
                        && let (inside, after) = element(rest)
                        && let Some(callout) = self.callout(inside)
                    {
                        out.extend(callout);
                        events = after;
                        continue;
                    }
                    self.open.push(tag.to_end());
                    self.start(tag.clone(), range, &mut out);
                }
                Event::End(tag) => {
                    self.open.pop();
                    if matches!(tag, TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell) {
                        self.read(" ");
                    }
                    out.push(event.clone());
                    out.extend((*tag == TagEnd::Table).then_some(Event::Html("</div>\n".into())));
                }
                Event::Text(text) => {
                    let is_alone = matches!(
                        (out.last(), rest.first()),
                        (Some(Event::Start(Tag::Paragraph)), Some((Event::End(TagEnd::Paragraph), _)))
                    );
                    self.text(text, is_alone, &mut out);
                }
                Event::InlineHtml(html) => out.push(Event::InlineHtml(self.raw_html(html, span).into())),
                Event::FootnoteReference(label) => {
                    out.push(Event::Html(self.writer.footnotes.cite(label, span, &mut self.writer.anchors).into()));
                }
                Event::Code(code) => {
                    if code.starts_with("= ") {
                        self.writer
                            .checker
                            .report(Diagnostic::error("a stray backtick keeps this claim from being checked").at(span));
                    }
                    out.push(Event::Code(self.masked.restore(code).into()));
                }
                Event::SoftBreak | Event::HardBreak => {
                    self.read(" ");
                    out.push(event.clone());
                }
                _ => out.push(event.clone()),
            }
        }
        out
    }

    fn start<'e>(&mut self, mut tag: Tag<'e>, range: &Range<usize>, out: &mut Vec<Event<'e>>) {
        match &mut tag {
            Tag::Link { link_type: LinkType::Email, .. } => {}
            Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. } => {
                *dest_url = self.writer.address(&self.masked.restore(dest_url), self.masked.span(range)).into();
                *title = self.masked.restore(title).into();
            }
            Tag::Table(columns) => {
                self.columns = columns.len();
                out.push(Event::Html("<div class=\"scroll\" tabindex=\"0\">".into()));
            }
            Tag::TableRow if cells(&self.masked.text[range.clone()]) > self.columns => {
                let message = format!("this row has more cells than the table's {}", counted(self.columns, "column"));
                let error = Diagnostic::error(message).at(self.masked.written(self.masked.span(range)).trim().span());
                self.writer
                    .checker
                    .report(error.help("a bar splits a cell unless it is in code or TeX, or is written `\\|`"));
            }
            _ => {}
        }
        out.push(Event::Start(tag));
    }

    /// Keeps the bare text: a heading's by itself, and the rest for the search.
    fn read(&mut self, words: &str) {
        let is_heading = self.open.iter().any(|tag| matches!(tag, TagEnd::Heading(_)));
        let lead = if self.is_caption && self.plain.is_empty() { LEAD } else { "" };
        if is_heading || self.is_caption {
            self.plain.push_str(words);
        }
        if !is_heading {
            self.writer.passages.add_text(words.strip_prefix(lead).unwrap_or(words));
        }
    }

    fn text(&mut self, text: &str, fills_paragraph: bool, out: &mut Vec<Event<'_>>) {
        let is_in = |test: fn(&TagEnd) -> bool| self.open.iter().any(test);
        let is_alt_text = is_in(|tag| *tag == TagEnd::Image);
        let pieces = self.masked.pieces(text);
        let setting = Setting {
            takes_controls: !is_alt_text && !is_in(|tag| matches!(tag, TagEnd::Link | TagEnd::Heading(_))),
            is_alone: fills_paragraph && pieces.len() == 1,
            is_in_table: is_in(|tag| *tag == TagEnd::Table),
        };
        for piece in pieces {
            let Piece::Island(index) = piece else {
                if let Piece::Text(text) = piece {
                    self.read(text);
                    out.push(Event::Text(text.to_owned().into()));
                }
                continue;
            };
            let island = &self.masked.islands[index];
            let Inline { html, plain } = self.writer.island(island, setting);
            self.seen[index] = true;
            self.read(&plain);
            match island.kind {
                IslandKind::Anchor => self.anchor = Some(island.content().text.to_owned()),
                _ if is_alt_text => out.push(Event::Text(plain.into())),
                IslandKind::FootnoteReference => out.push(Event::Html(html.into())),
                _ => out.push(Event::InlineHtml(html.into())),
            }
        }
    }

    pub(super) fn raw_html(&mut self, html: &str, span: Span) -> String {
        let mut html = self.masked.restore(html);
        for (name, place) in attributes(&html).into_iter().rev() {
            let value = html[place.clone()].replace("&amp;", "&");
            match &*name {
                "id" | "name" => _ = self.writer.anchors.reserve(&value),
                "href" | "src" | "poster" => match self.writer.address(&value, span) {
                    address if address == value => {}
                    address => html.replace_range(place, &escape(&address)),
                },
                _ => {}
            }
        }
        html
    }
}

/// Splits the events after a start tag into those inside its element and those after its end.
fn element<'p, 'e>(events: &'p [Placed<'e>]) -> (&'p [Placed<'e>], &'p [Placed<'e>]) {
    let mut depth = 1;
    let end = events.iter().position(|(event, _)| {
        depth += i64::from(matches!(event, Event::Start(_))) - i64::from(matches!(event, Event::End(_)));
        depth == 0
    });
    end.map_or((events, &[]), |end| (&events[..end], &events[end + 1..]))
}

/// The cells of a table's row, up to the last that holds anything.
fn cells(row: &str) -> usize {
    let row = row.replace("\\|", "x");
    let row = row.trim();
    row.strip_prefix('|').unwrap_or(row).trim_end_matches(['|', ' ', '\t']).split('|').count()
}
