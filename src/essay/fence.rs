//! Reads a fenced block from the file itself, so that every offset in it is true.

use super::island::without_quote_marks;
use super::strays::block_openers;
use crate::block::{Fence, fence_kind};
use crate::diagnostic::{Diagnostic, Excerpt, Span};

pub(super) struct FencedBlock {
    pub(super) kind: Fence,
    /// The opening fence and its words.
    pub(super) opener: Span,
    body: String,
    body_start: usize,
}

impl FencedBlock {
    /// `whole` is the block in `page`, and `body_end` is where Markdown found its last line to end.
    pub(super) fn read(page: Excerpt<'_>, whole: Span, body_end: Option<usize>, errors: &mut Vec<Diagnostic>) -> Self {
        let (start, end) = (whole.start - page.start, whole.end - page.start);
        let first_line = page.slice(start..end).lines().next().unwrap_or(page.slice(start..end));
        let body_start = start + first_line.text.len();
        let body_end = body_end.map_or(body_start, |end| (end - page.start).max(body_start));
        let opener = first_line.trim();
        let ticks = opener.text.bytes().take_while(|byte| b"`~".contains(byte)).count();
        let kind = kind(opener.skip(ticks).trim()).unwrap_or_else(|error| {
            errors.push(error);
            Fence::Code
        });
        let body = without_quote_marks(page.text, start, body_start..body_end);
        let block = Self { kind, opener: opener.span(), body, body_start: page.start + body_start };
        if !page.text[body_end.min(end)..end].contains(&opener.text[..3]) {
            let error = Diagnostic::error("this block is never closed").at(block.opener);
            errors.push(error.help(format!("end it with a line of {}", &opener.text[..ticks])));
        } else if matches!(block.kind, Fence::Code) {
            errors.extend(block.lost_checks(ticks, opener.text[ticks..].trim()));
        }
        block
    }

    pub(super) fn body(&self) -> Excerpt<'_> {
        Excerpt::new(&self.body, self.body_start)
    }

    /// Signs that code was meant to be one of our blocks, or has swallowed one.
    fn lost_checks(&self, ticks: usize, language: &str) -> Option<Diagnostic> {
        let (is_unlabelled, is_text) = (language.is_empty(), language == "text");
        let mut inner = block_openers(self.body()).peekable();
        let quotes_blocks = inner.peek().is_some();
        if let Some((span, _)) = inner.find(|&(_, length)| length >= ticks) {
            let warning = Diagnostic::warning("a block inside another block is never checked").at(span);
            return Some(warning.help("close the block above it; to quote a block, give the outer one a longer fence"));
        }
        let expect = self.body().lines().map(Excerpt::trim).find(|line| line.text.starts_with("expect "))?;
        let has_diagram = !is_text && self.body().lines().any(|line| line.trim().text.starts_with("$$"));
        ((is_unlabelled || has_diagram) && !quotes_blocks).then(|| {
            let warning =
                Diagnostic::warning("this `expect` is never checked, since its block has no kind that yose knows")
                    .at(expect.span());
            let kinds = if has_diagram { "`goban`" } else { "`game` or a figure's kind" };
            warning.help(format!("write {kinds} after the fence, or `text` if it is only shown"))
        })
    }
}

/// Braces and dots are how other tools write a language, as in `{.tally}`.
fn kind(info: Excerpt<'_>) -> Result<Fence, Diagnostic> {
    let is_part = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let from = info.text.find(is_part).unwrap_or_default();
    let length = info.text[from..].find(|c| !is_part(c)).unwrap_or(info.text.len() - from);
    let word = info.slice(from..from + length);
    match fence_kind(word.text).map_err(|error| error.at(word.span()))? {
        Fence::Definitions | Fence::Figure(_) if word.text != info.text => {
            let error = Diagnostic::error(format!("`{}` must stand alone after the fence", word.text)).at(info.span());
            Err(error.help("put subjects and options on lines of their own, inside the block"))
        }
        kind => Ok(kind),
    }
}
