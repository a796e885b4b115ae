//! With the site's `run_examples`, a fenced `markdown` block is shown as code, and is also a part of the page.
//!
//! Each of its two fences is overwritten with a *rule* of the same length, which is Markdown for a horizontal line.
//! So what lies between the fences is parsed as the essay's own text, at its true offsets. After parsing,
//! [`Examples::enclose`] finds the two rules by their offsets, and wraps the nodes between them as an example.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Tag};

use super::document::{Block, Element, Node};
use super::parser::parser;
use crate::diagnostic::{Diagnostic, Excerpt, Span};

const LANGUAGE: &str = "markdown";

/// The rule that overwrites a fence. No fence is shorter. A rule of `---` would make a heading of the line above.
const RULE: &str = "___";

pub(super) struct Examples<'t> {
    /// The essay's body, with a rule in place of each example's fences.
    text: Cow<'t, str>,
    /// Where the body starts in its file.
    start: usize,
    found: Vec<Example>,
}

struct Example {
    opening_fence: Span,
    closing_fence: Span,
    /// The Markdown between the fences.
    source: String,
}

impl<'t> Examples<'t> {
    /// For a site that runs none.
    pub(super) fn none(body: Excerpt<'t>) -> Self {
        Self { text: Cow::Borrowed(body.text), start: body.start, found: Vec::new() }
    }

    /// Finds the examples in an essay's body, and overwrites their fences.
    pub(super) fn find(body: Excerpt<'t>, errors: &mut Vec<Diagnostic>) -> Self {
        let mut examples = Self::none(body);
        for range in outermost_markdown_blocks(body.text) {
            // A block that is never closed is reported when the page's blocks are gathered.
            let Some(example) = Example::read(body.slice(range)) else { continue };
            if example.leaves_block_open() {
                let error = Diagnostic::error("this example ends inside a block of code or HTML");
                errors
                    .push(error.at(example.opening_fence).help("close that block, or end the HTML with a blank line"));
                continue;
            }
            examples.overwrite_with_rule(example.opening_fence);
            examples.overwrite_with_rule(example.closing_fence);
            examples.found.push(example);
        }
        examples
    }

    pub(super) fn body(&self) -> Excerpt<'_> {
        Excerpt::new(&self.text, self.start)
    }

    fn overwrite_with_rule(&mut self, fence: Span) {
        let within_body = fence.start - self.start..fence.end - self.start;
        let rule = RULE.to_owned() + &" ".repeat(within_body.len() - RULE.len());
        self.text.to_mut().replace_range(within_body, &rule);
    }

    /// Puts the nodes between each example's two rules into one node, which has the example's source.
    pub(super) fn enclose(&self, nodes: Vec<Node>) -> Vec<Node> {
        let mut enclosed = Vec::new();
        let mut examples = self.found.iter().peekable();
        let mut nodes = nodes.into_iter();
        while let Some(node) = nodes.next() {
            let Some(example) = examples.next_if(|example| is_rule_at(&node, example.opening_fence)) else {
                enclosed.push(node);
                continue;
            };
            let children = nodes.by_ref().take_while(|inner| !is_rule_at(inner, example.closing_fence)).collect();
            let element = Element::Block(Block::Example { source: example.source.clone() });
            enclosed.push(Node { element, span: example.opening_fence.to(example.closing_fence), children });
        }
        enclosed
    }
}

impl Example {
    /// `None` if the block has no closing fence.
    fn read(block: Excerpt<'_>) -> Option<Self> {
        let first_line = block.lines().next()?;
        let last_line = block.lines().skip(1).last()?;
        let opening = first_line.trim();
        let after_marks = opening.text.trim_start_matches(['`', '~']);
        let marks = &opening.text[..opening.text.len() - after_marks.len()];
        let closing = last_line.trim();
        let is_closed = closing.text.starts_with(marks) && closing.text.trim_matches(['`', '~']).is_empty();
        if !is_closed {
            return None;
        }
        // These count from the start of the block. A line includes its line break.
        let source_start = first_line.text.len();
        let source_end = last_line.start - block.start;
        let source = &block.text[source_start..source_end];
        // The fence's indentation is overwritten too, since an indented rule could fall inside the example's last list.
        let closing_fence = last_line.slice(0..last_line.text.trim_end().len()).span();
        Some(Self { opening_fence: opening.span(), closing_fence, source: source.to_owned() })
    }

    /// Whether it ends inside code or HTML. Such a block would swallow the closing rule, and the page after it.
    fn leaves_block_open(&self) -> bool {
        let with_rule = format!("{}{RULE}\n", self.source);
        parser(&with_rule, Options::empty()).last() != Some(Event::Rule)
    }
}

fn is_rule_at(node: &Node, fence: Span) -> bool {
    matches!(node.element, Element::Block(Block::Rule)) && (fence.start..fence.end).contains(&node.span.start)
}

/// The places of the fenced `markdown` blocks that stand in no list, quotation or footnote.
fn outermost_markdown_blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let mut depth = 0;
    for (event, range) in parser(text, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if depth == 0 && is_markdown_block(&tag) {
                    blocks.push(range);
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    blocks
}

fn is_markdown_block(tag: &Tag<'_>) -> bool {
    let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = tag else { return false };
    info.split_whitespace().next().is_some_and(|language| language.eq_ignore_ascii_case(LANGUAGE))
}
