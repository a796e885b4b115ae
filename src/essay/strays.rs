//! Claims and blocks that stand where they would never run.

use super::delimiters::{Opening, opening};
use crate::block::{Fence, fence_kind};
use crate::diagnostic::{Diagnostic, Excerpt, Severity, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hideout {
    IndentedCode,
    HtmlBlock,
    HtmlTag,
    LinkTarget,
    FrontMatter,
}

fn opens_claim(text: &str) -> bool {
    text.strip_prefix("`=").is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

pub(super) fn claim_openers(text: Excerpt<'_>) -> impl Iterator<Item = Span> {
    let places = text.text.match_indices('`').filter(move |&(at, _)| opens_claim(&text.text[at..]));
    places.map(move |(at, _)| text.slice(at..at + 2).span())
}

/// For a backtick that opens no code span.
pub(super) fn unclosed_claim(text: Excerpt<'_>) -> Option<Diagnostic> {
    opens_claim(text.text).then(|| {
        let error = Diagnostic::error("this claim is not in a code span of its own").at(text.slice(0..2).span());
        error.help("look for a missing backtick after it, or a stray one before it")
    })
}

/// Lines that would open one of our blocks, each with its fence's length.
pub(super) fn block_openers(text: Excerpt<'_>) -> impl Iterator<Item = (Span, usize)> {
    text.lines().map(Excerpt::trim).filter_map(|line| {
        let fence = line.text.trim_start_matches(['>', ' ']);
        let info = fence.trim_start_matches(['`', '~']);
        let is_ours = !matches!(fence_kind(info.trim()), Ok(Fence::Code));
        (fence.len() - info.len() >= 3 && is_ours).then_some((line.span(), fence.len() - info.len()))
    })
}

pub(super) fn hidden(text: Excerpt<'_>, hideout: Hideout) -> Vec<Diagnostic> {
    let opening = text.text.trim_start().to_lowercase();
    let is_html = matches!(hideout, Hideout::HtmlBlock | Hideout::HtmlTag);
    if is_html && ["<script", "<style", "<pre", "<textarea"].iter().any(|tag| opening.starts_with(tag)) {
        return Vec::new();
    }
    let (severity, place, help) = match hideout {
        _ if is_html && opening.starts_with("<!--") => {
            (Severity::Warning, "a comment", "remove it, or the comment's marks")
        }
        Hideout::IndentedCode => {
            (Severity::Warning, "indented code", "indent it less; to show it as code, put it in a fenced block")
        }
        Hideout::HtmlBlock => (Severity::Error, "raw HTML", "leave a blank line between the tag and the Markdown"),
        Hideout::HtmlTag => (Severity::Error, "an HTML tag", "move it into the prose"),
        Hideout::LinkTarget => (Severity::Error, "a link's address or title", "move it into the prose"),
        Hideout::FrontMatter => (Severity::Error, "this setting", "only `title` and `description` may hold a claim"),
    };
    let stray =
        |what: &str, span: Span| Diagnostic::error(format!("{what} in {place} is never checked")).at(span).help(help);
    let claims = claim_openers(text).map(|span| stray("a claim", span).with_severity(severity));
    let blocks = block_openers(text).map(|(span, _)| stray("a block", span).with_severity(severity));
    let formula = first_formula(text).filter(|_| hideout == Hideout::HtmlBlock && severity == Severity::Error);
    claims.chain(blocks).chain(formula.map(|span| stray("a formula", span).with_severity(Severity::Warning))).collect()
}

fn first_formula(text: Excerpt<'_>) -> Option<Span> {
    text.text.match_indices('$').find_map(|(at, _)| match opening(&text.text[at..], usize::MAX, false) {
        Opening::Formula { end, .. } => Some(text.slice(at..at + end).span()),
        _ => None,
    })
}
