//! Finds a text's islands. A first reading by the Markdown parser says which parts are prose.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::delimiters::{Opening, opening};
use super::island::{Island, IslandKind, Masked};
use super::strays::{self, Hideout};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::lang::is_name_character;

/// Before a single line, so that `1. ` or `# ` at its start does not open a block.
pub(super) const LEAD: &str = "x ";

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    CodeSpan,
    Anchor,
    /// Not prose. A claim in it would never run.
    Hidden(Hideout),
    /// Not prose, and checked elsewhere if at all.
    Fence,
    Label,
}

impl Zone {
    /// `a<b c>d` and `[0, 1](x)` may be parts of a formula, but no formula runs on into code.
    fn ends_formulas(self) -> bool {
        matches!(self, Self::CodeSpan | Self::Fence | Self::Hidden(Hideout::IndentedCode | Hideout::HtmlBlock))
    }
}

/// What the first reading found, in order.
#[derive(Default)]
struct Layout {
    zones: Vec<(Range<usize>, Zone)>,
    block_starts: Vec<usize>,
}

impl Layout {
    /// Tables are left off, since they would cut code spans at their bars.
    fn read(text: &str, lead: &str) -> Self {
        let led = format!("{lead}{text}");
        let mut layout = Self::default();
        let mut events = Parser::new_ext(&led, Options::ENABLE_FOOTNOTES).into_offset_iter();
        let mut read_to = 0;
        for (event, range) in &mut events {
            let range = range.start.saturating_sub(lead.len())..range.end.saturating_sub(lead.len());
            let is_start = matches!(event, Event::Start(_));
            layout.note(text, &event, range.clone(), read_to);
            read_to = if is_start { range.start } else { range.end };
        }
        let definitions = events.reference_definitions().iter().map(|(_, definition)| definition.span.clone());
        layout.zones.extend(definitions.map(|span| (span, Zone::Hidden(Hideout::LinkTarget))));
        layout.zones.sort_by_key(|(range, _)| range.start);
        layout
    }

    fn note(&mut self, text: &str, event: &Event<'_>, range: Range<usize>, read_to: usize) {
        let zone = match event {
            Event::Code(_) => (range, Zone::CodeSpan),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => (range, Zone::Fence),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => (range, Zone::Hidden(Hideout::IndentedCode)),
            Event::Start(Tag::HtmlBlock) => (range, Zone::Hidden(Hideout::HtmlBlock)),
            Event::InlineHtml(_) => (range, Zone::Hidden(Hideout::HtmlTag)),
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => (range, Zone::Label),
            Event::End(TagEnd::Link | TagEnd::Image) => (read_to..range.end, Zone::Hidden(Hideout::LinkTarget)),
            Event::Start(Tag::FootnoteDefinition(_)) => {
                self.block_starts.push(range.start);
                (range.start..range.start + text[range].find("]:").unwrap_or_default(), Zone::Label)
            }
            Event::Start(Tag::Paragraph | Tag::Item | Tag::Heading { .. }) => {
                return self.block_starts.push(range.start);
            }
            Event::End(TagEnd::Heading(_)) => match text[range.start..read_to.max(range.start)].rfind("{#") {
                Some(at) if is_anchor(&text[range.start + at..read_to]) => (range.start + at..read_to, Zone::Anchor),
                _ => return,
            },
            _ => return,
        };
        self.zones.push(zone);
    }
}

fn is_anchor(text: &str) -> bool {
    let id = text.strip_prefix("{#").and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    !id.is_empty() && id.chars().all(|c| is_name_character(c) || "-.:".contains(c))
}

/// Lifts out the islands, and reports claims that stand where they cannot run. See [`LEAD`].
pub(super) fn mask<'s>(text: Excerpt<'s>, lead: &str, diagnostics: &mut Vec<Diagnostic>) -> Masked<'s> {
    let layout = Layout::read(text.text, lead);
    let barriers = layout.zones.iter().filter(|(_, zone)| zone.ends_formulas()).map(|(range, _)| range.start).collect();
    let mut scanner = Scanner { text, barriers, block_starts: layout.block_starts, islands: Vec::new(), diagnostics };
    let mut at = 0;
    for (range, zone) in layout.zones {
        at = scanner.prose(at, range.start);
        if at == range.start {
            at = range.end;
            scanner.zone(range, zone);
        }
    }
    scanner.prose(at, text.text.len());
    Masked::new(text, lead, scanner.islands)
}

struct Scanner<'s, 'd> {
    text: Excerpt<'s>,
    barriers: Vec<usize>,
    block_starts: Vec<usize>,
    islands: Vec<Island>,
    diagnostics: &'d mut Vec<Diagnostic>,
}

impl Scanner<'_, '_> {
    fn lift(&mut self, kind: IslandKind, whole: Range<usize>, content: Range<usize>) -> usize {
        self.islands.push(Island::new(kind, self.text, whole.clone(), content));
        whole.end
    }

    fn zone(&mut self, range: Range<usize>, zone: Zone) {
        match zone {
            Zone::CodeSpan => {
                let ticks = self.text.text[range.clone()].bytes().take_while(|&byte| byte == b'`').count();
                let closer = range.end - ticks;
                // A stray backtick earlier on has paired with the one that should open a claim.
                if self.text.text[..closer].ends_with([' ', '\n', '(']) {
                    self.diagnostics.extend(strays::unclosed_claim(self.text.skip(range.end - 1)));
                }
                self.lift(IslandKind::Code, range.clone(), range.start + ticks..closer);
            }
            Zone::Anchor => _ = self.lift(IslandKind::Anchor, range.clone(), range.start + 2..range.end - 1),
            Zone::Hidden(hideout) => self.diagnostics.extend(strays::hidden(self.text.slice(range), hideout)),
            Zone::Fence | Zone::Label => {}
        }
    }

    /// Scans up to `end` and says where it stopped, which is later if a formula runs past it.
    fn prose(&mut self, mut at: usize, end: usize) -> usize {
        while at < end {
            at = match self.text.text.as_bytes()[at..] {
                [b'$', ..] | [b'\\', b'(' | b'[', ..] => self.formula(at),
                [b'\\', next, ..] if next.is_ascii_punctuation() => Some(at + 2),
                [b'@', ..] => self.figure_reference(at),
                [b'[', b'^', ..] => self.footnote_reference(at),
                [b'`', ..] => {
                    self.diagnostics.extend(strays::unclosed_claim(self.text.skip(at)));
                    None
                }
                _ => None,
            }
            .unwrap_or(at + 1);
        }
        at
    }

    fn formula(&mut self, at: usize) -> Option<usize> {
        let text = self.text.text;
        let next = |places: &[usize]| places.get(places.partition_point(|&place| place <= at)).copied();
        let [limit, inline_limit] =
            [&self.barriers, &self.block_starts].map(|places| next(places).unwrap_or(text.len()));
        let before = text[..at].trim_end_matches([' ', '\t', '>']);
        match opening(&text[at..limit], inline_limit - at, before.is_empty() || before.ends_with('\n')) {
            Opening::Formula { content, end, is_display } => {
                Some(self.lift(IslandKind::Formula { is_display }, at..at + end, at + content.start..at + content.end))
            }
            Opening::Faulty(length, problem) => {
                let warning = Diagnostic::warning(problem).at(self.text.slice(at..at + length).span());
                self.diagnostics
                    .push(warning.note("it is neither typeset nor checked").help("a plain dollar sign is `\\$`"));
                Some(at + length)
            }
            Opening::Text => text[at..].starts_with('\\').then_some(at + 2),
        }
    }

    fn figure_reference(&mut self, at: usize) -> Option<usize> {
        let (before, rest) = self.text.text.split_at(at);
        let id = rest.strip_prefix("@fig-").or(rest.strip_prefix("@Fig-"))?;
        let id = id[..id.find(|c| !is_name_character(c)).unwrap_or(id.len())].trim_end_matches('_');
        let is_address = before.ends_with(|c: char| c.is_ascii_alphanumeric());
        let end = at + "@fig-".len() + id.len();
        (!id.is_empty() && !is_address).then(|| self.lift(IslandKind::FigureReference, at..end, end - id.len()..end))
    }

    fn footnote_reference(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text.text[at + 2..];
        let length = rest.find(|c: char| c.is_whitespace() || "[]`$".contains(c)).filter(|&length| length > 0)?;
        let is_reference = rest[length..].starts_with(']') && !rest[length..].starts_with("](");
        is_reference.then(|| self.lift(IslandKind::FootnoteReference, at..at + length + 3, at + 2..at + 2 + length))
    }
}
