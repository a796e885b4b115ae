//! A first reading by the Markdown parser, which says which parts of a text are prose.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Tag, TagEnd};

use super::parser::parser;
use crate::block::Fence;
use crate::diagnostic::Excerpt;
use crate::lang::is_name_character;
use crate::sorting::Arrange;

/// A part of a text that is not prose.
pub(super) struct Zone {
    pub(super) range: Range<usize>,
    pub(super) kind: ZoneKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ZoneKind {
    CodeSpan,
    /// The `{#id}` that ends a heading.
    Anchor,
    /// A fenced block, or the line that closes a `math` fence.
    Fence,
    /// The line that opens a [`Self::FencedFormula`].
    MathFence,
    /// The lines inside a `math` fence.
    FencedFormula,
    IndentedCode,
    HtmlBlock,
    HtmlTag,
    /// A link's address and title, or a line that defines them.
    LinkTarget,
    /// An address in angle brackets, or the label of a footnote's definition.
    Label,
}

impl ZoneKind {
    /// Whether a formula must end before such a zone.
    ///
    /// The other zones may lie inside a formula, because Markdown can misread TeX. It takes `a<b c>d` for a tag,
    /// `[0, 1](x)` for a link, and an indented line for code if that line [follows a lone `=`](follows_lone_equals).
    pub(super) fn ends_formulas(self) -> bool {
        matches!(self, Self::CodeSpan | Self::Fence | Self::MathFence | Self::HtmlBlock)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    /// In the order of the text.
    pub(super) zones: Vec<Zone>,
    /// Where each paragraph, heading, item and footnote starts, in order. An inline formula cannot run past one.
    pub(super) block_starts: Vec<usize>,
}

impl Layout {
    /// `lead` is put before the text. For a title or a caption it is a dummy word, so that a text which starts with
    /// `1. ` or `# ` is not taken for a list or a heading.
    ///
    /// The parser's tables are left off, since they would cut code spans at their bars.
    pub(super) fn read(text: &str, lead: &str) -> Self {
        let with_lead = format!("{lead}{text}");
        // The parser's offsets count from the start of the lead, and the layout's from its end.
        let without_lead =
            |range: &Range<usize>| range.start.saturating_sub(lead.len())..range.end.saturating_sub(lead.len());
        let mut layout = Self::default();
        let mut events = parser(&with_lead, Options::ENABLE_FOOTNOTES).into_offset_iter();
        // This is how far the text has been read: to the start of a tag that has just opened, or to an event's end.
        let mut read_to = 0;
        for (event, range) in &mut events {
            let range = without_lead(&range);
            if starts_block(&event) && !follows_lone_equals(&text[..range.start]) {
                layout.block_starts.push(range.start);
            }
            layout.note_event(text, &event, range.clone(), read_to);
            read_to = if matches!(event, Event::Start(_)) { range.start } else { range.end };
        }
        // A line such as `[label]: address` gives no event.
        for (_, definition) in events.reference_definitions().iter() {
            layout.add_zone(without_lead(&definition.span), ZoneKind::LinkTarget);
        }
        layout.zones.arrange_by_key(|zone| zone.range.start);
        layout
    }

    fn add_zone(&mut self, range: Range<usize>, kind: ZoneKind) {
        self.zones.push(Zone { range, kind });
    }

    /// Adds the zones that an event shows. `read_to` is where the event before this one left off.
    fn note_event(&mut self, text: &str, event: &Event<'_>, range: Range<usize>, read_to: usize) {
        match event {
            Event::Code(_) => self.add_zone(range, ZoneKind::CodeSpan),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => match fenced_formula(text, &range, info) {
                Some(formula) => {
                    self.add_zone(range.start..formula.start, ZoneKind::MathFence);
                    self.add_zone(formula.clone(), ZoneKind::FencedFormula);
                    self.add_zone(formula.end..range.end, ZoneKind::Fence);
                }
                None => self.add_zone(range, ZoneKind::Fence),
            },
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => self.add_zone(range, ZoneKind::IndentedCode),
            Event::Start(Tag::HtmlBlock) => self.add_zone(range, ZoneKind::HtmlBlock),
            Event::InlineHtml(_) => self.add_zone(range, ZoneKind::HtmlTag),
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                self.add_zone(range, ZoneKind::Label);
            }
            // The link's words have been read, so what is left of it is its address and title.
            Event::End(TagEnd::Link | TagEnd::Image) => self.add_zone(read_to..range.end, ZoneKind::LinkTarget),
            Event::Start(Tag::FootnoteDefinition(_)) => {
                let label_length = text[range.clone()].find("]:").unwrap_or_default();
                self.add_zone(range.start..range.start + label_length, ZoneKind::Label);
            }
            Event::End(TagEnd::Heading(_)) => {
                // The heading's words have just been read, so they end at `read_to`.
                if let Some(anchor) = anchor_at_end(text, range.start..read_to) {
                    self.add_zone(anchor, ZoneKind::Anchor);
                }
            }
            _ => {}
        }
    }
}

fn starts_block(event: &Event<'_>) -> bool {
    matches!(event, Event::Start(Tag::Paragraph | Tag::Item | Tag::Heading { .. } | Tag::FootnoteDefinition(_)))
}

/// Whether the line above holds only `=`. `before` is all the text before the place in question.
///
/// Markdown takes such a line for a heading's underline, and starts a new block after it. But the author may only have
/// spread a formula over three lines: `$a + b`, then `=`, then `c$`. That new block must not end the formula.
fn follows_lone_equals(before: &str) -> bool {
    let is_margin = |c: char| " \t>".contains(c);
    let Some(above) = before.trim_end_matches(is_margin).strip_suffix('\n') else { return false };
    let Some(before_sign) = above.trim_end_matches(' ').strip_suffix('=') else { return false };
    before_sign.trim_end_matches(is_margin).ends_with('\n')
}

/// The place of the `{#id}` that ends this part of the text, if one does.
fn anchor_at_end(text: &str, part: Range<usize>) -> Option<Range<usize>> {
    let words = text.get(part.clone())?;
    let at = words.rfind("{#")?;
    is_anchor(&words[at..]).then_some(part.start + at..part.end)
}

/// Whether the text is `{#id}`.
fn is_anchor(text: &str) -> bool {
    let id = text.strip_prefix("{#").and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    let is_of_id = |c: char| is_name_character(c) || "-.:".contains(c);
    !id.is_empty() && id.chars().all(is_of_id)
}

/// `info` is what follows the backticks or tildes that open a fence.
pub(super) fn is_math_fence(info: &str) -> bool {
    Fence::language(Excerpt::new(info, 0)).text.eq_ignore_ascii_case("math")
}

/// The place of the TeX in a block, if that is a `math` fence that is closed, and holds no other fence.
fn fenced_formula(text: &str, block: &Range<usize>, info: &str) -> Option<Range<usize>> {
    if !is_math_fence(info) {
        return None;
    }
    // Inside a quotation, each line starts with a `>`.
    let is_margin = |c: char| c.is_whitespace() || c == '>';
    let written = text[block.clone()].trim_end();
    let after_fence = written.trim_start_matches(['`', '~']);
    let opening_fence = &written[..written.len() - after_fence.len()];
    let first_break = written.find('\n')?;
    let last_break = written.rfind('\n')?;
    let is_closed = written[last_break..].trim_start_matches(is_margin).starts_with(opening_fence);
    let formula = written[first_break..last_break].trim_start_matches(is_margin);
    let holds_fence = formula.contains("```") || formula.contains("~~~");
    if !is_closed || formula.is_empty() || holds_fence {
        return None;
    }
    // `formula` was trimmed only at its front, so its start is found by counting back from its end.
    let untrimmed_end = block.start + last_break;
    let start = untrimmed_end - formula.len();
    Some(start..start + formula.trim_end().len())
}
