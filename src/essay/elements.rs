//! The elements that are written whole: headings, figures, boxes, code and footnotes.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use super::anchors::slug;
use super::blocks::Block;
use super::callout::Callout;
use super::code::code_block;
use super::markdown::{Placed, Walk, events, to_html};
use super::page::{FigureNote, Heading};
use super::scan::{LEAD, mask};
use crate::diagnostic::{Excerpt, Span};
use crate::markup::{escape, url_path};

impl Walk<'_, '_, '_> {
    pub(super) fn whole_element<'e>(&mut self, tag: &Tag<'e>, inside: &[Placed<'e>], span: Span) -> Vec<Event<'e>> {
        let lines = inside.iter().filter_map(|(event, _)| match event {
            Event::Text(line) | Event::Html(line) => Some(&**line),
            _ => None,
        });
        let html = match (tag, self.blocks.by_start.get(&span.start)) {
            (Tag::Heading { level, .. }, _) => self.heading(*level, inside),
            (Tag::FootnoteDefinition(label), _) => {
                let html = to_html(self.walk(inside));
                let first_line = self.masked.written(span).lines().next().map_or(span, |line| line.trim().span());
                let defined = self.writer.footnotes.define(label, html, first_line);
                defined.unwrap_or_else(|error| self.writer.checker.report(error));
                return Vec::new();
            }
            (Tag::HtmlBlock, _) => self.raw_html(&lines.collect::<String>(), span),
            (_, Some(Block::Figure(index))) => self.figure(*index),
            (_, Some(Block::Definitions { is_shown: false, .. })) => return Vec::new(),
            (_, Some(Block::Definitions { text, .. })) => {
                let shown: String =
                    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("show:")).collect();
                code_block("game", &shown)
            }
            (_, None) => {
                let info = if let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = tag {
                    self.masked.restore(info)
                } else {
                    String::new()
                };
                code_block(&info, &self.masked.restore(&lines.collect::<String>()))
            }
        };
        vec![Event::Html(html.into())]
    }

    fn heading(&mut self, level: HeadingLevel, inside: &[Placed<'_>]) -> String {
        self.plain.clear();
        let events = self.walk(inside);
        let title = self.plain.trim().to_owned();
        let id = self.anchor.take().unwrap_or_else(|| self.writer.anchors.fresh(&slug(&title)));
        self.writer.passages.start(&id, &title);
        // The contents link to it, so its own links and footnote marks stay behind.
        let is_link = |event: &Event<'_>| {
            matches!(event, Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) | Event::Html(_))
        };
        let title_html = to_html(events.iter().filter(|event| !is_link(event)).cloned().collect()).trim().to_owned();
        let (words, anchor) = (to_html(events).trim().to_owned(), escape(&id));
        let element = format!(
            "<{level} id=\"{anchor}\">{words}<a class=\"anchor\" href=\"#{anchor}\" aria-label=\"Link to this section\"></a></{level}>\n"
        );
        self.writer.headings.push(Heading {
            level: level as u8,
            id,
            title,
            title_html,
            words,
            element: element.clone(),
        });
        element
    }

    fn figure(&mut self, index: usize) -> String {
        let figure = &self.blocks.figures[index];
        let (caption, words) = figure.block.caption().map(|caption| self.caption(caption)).unwrap_or_default();
        let Some(solution) = &figure.solution else { return String::new() };
        let (number, wanted) = (index + 1, format!("fig-{}", figure.block.key()));
        let id = if figure.block.id().is_some() { wanted.clone() } else { self.writer.anchors.fresh(&wanted) };
        solution
            .subjects()
            .for_each(|subject| self.writer.passages.add_game(&mut self.writer.checker.interpreter.store, subject));
        let (file, readout) = (format!("{}.svg", url_path(&wanted)), solution.drawing.readout.as_deref());
        let words = if words.is_empty() { solution.drawing.title().to_owned() } else { words };
        self.writer.figures.push(FigureNote { number, anchor: id.clone(), file: file.clone(), caption: words });
        format!(
            "<figure class=\"figure {kind}\" id=\"{id}\"{walls}>\n<div class=\"scroll\" tabindex=\"0\" style=\"--width:{width}px\">\n{svg}</div>\n\
             <figcaption><a class=\"figure-number\" href=\"{file}\" title=\"This figure as a file\">Figure {number}{stop}</a>{caption}</figcaption>\n</figure>\n",
            kind = figure.block.kind.name,
            stop = if caption.is_empty() { "" } else { "." },
            width = solution.drawing.width(),
            svg = solution.drawing.inline_svg(&format!("figure:{number}")),
            walls = readout.map(|json| format!(" data-walls=\"{}\"", escape(json))).unwrap_or_default(),
        )
    }

    /// As HTML that starts with a space, and as bare text.
    fn caption(&mut self, text: Excerpt<'_>) -> (String, String) {
        let mut diagnostics = Vec::new();
        let masked = mask(text, LEAD, &mut diagnostics);
        let events = events(&masked, self.definitions, &mut diagnostics);
        diagnostics.into_iter().for_each(|diagnostic| self.writer.checker.report(diagnostic));
        let mut walk = Walk::new(self.writer, &masked, self.blocks, self.definitions);
        walk.is_caption = true;
        let html = walk.html(&events);
        let html = html
            .trim_end()
            .strip_suffix("</p>")
            .and_then(|html| html.strip_prefix("<p>")?.strip_prefix(LEAD))
            .unwrap_or(&html);
        (format!(" {html}"), walk.plain.strip_prefix(LEAD).unwrap_or(&walk.plain).trim().to_owned())
    }

    /// `None` for a plain quotation.
    pub(super) fn callout<'e>(&mut self, inside: &[Placed<'e>]) -> Option<Vec<Event<'e>>> {
        let [paragraph @ (Event::Start(Tag::Paragraph), _), (Event::Text(first), range), rest @ ..] = inside else {
            return None;
        };
        let read =
            Callout::read(first)?.map_err(|warning| self.writer.checker.report(warning.at(self.masked.span(range))));
        let (callout, lead) = read.ok()?;
        let mut depth = 0;
        let end = rest.iter().position(|(event, _)| {
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            depth < 0 || (depth == 0 && matches!(event, Event::SoftBreak | Event::HardBreak))
        })?;
        let title =
            to_html(self.walk(&[&[(Event::Text(lead.to_owned().into()), range.clone())], &rest[..end]].concat()));
        let opening = Event::Html(callout.opening(title.trim(), &mut self.writer.boxes).into());
        self.writer.passages.add_text(" ");
        let reopened = (!matches!(rest[end].0, Event::End(_))).then(|| paragraph.clone());
        let body = self.walk(&reopened.into_iter().chain(rest[end + 1..].iter().cloned()).collect::<Vec<_>>());
        Some([vec![opening], body, vec![Event::Html("</div>\n".into())]].concat())
    }
}
