//! What stands in the document where a claim or a block has failed. Such a page is seen only in the preview.

use super::analyst::Analyst;
use super::document::{Block, Failure, Inline, Node};
use crate::block::Checker;
use crate::diagnostic::{Diagnostic, Span};

/// For a failure whose error lies elsewhere, as in a definition that it needs.
const NO_ERROR_OF_ITS_OWN: &str = "not computed";

#[derive(Default)]
pub(super) struct Failures {
    /// The errors that were found when the blocks ran, in order of place.
    in_blocks: Vec<BlockError>,
    /// Whether any failure has been put in the document.
    pub(super) is_any_shown: bool,
}

struct BlockError {
    span: Span,
    reason: String,
}

impl Failures {
    /// The checker has run the essay's blocks.
    pub(super) fn after_blocks(checker: &Checker<'_>) -> Self {
        let mut in_blocks = Vec::new();
        for finding in checker.findings() {
            if finding.diagnostic.is_error()
                && finding.source.path == checker.source.path
                && let Some(span) = finding.diagnostic.span
            {
                in_blocks.push(BlockError { span, reason: reason(&finding.diagnostic) });
            }
        }
        in_blocks.sort_by_key(|error| error.span);
        Self { in_blocks, is_any_shown: false }
    }

    fn within(&self, block: Span) -> &[BlockError] {
        let first = self.in_blocks.partition_point(|error| error.span.start < block.start);
        let count = self.in_blocks[first..].partition_point(|error| error.span.start < block.end);
        &self.in_blocks[first..first + count]
    }
}

/// Stands for a claim that has just failed. The checker had `earlier_findings` before it began on the claim.
pub(super) fn failed_claim(analyst: &mut Analyst<'_, '_>, code: String, earlier_findings: usize) -> Inline {
    let mut diagnostics = analyst.checker.findings()[earlier_findings..].iter().map(|finding| &finding.diagnostic);
    let reason = match diagnostics.find(|diagnostic| diagnostic.is_error()) {
        Some(error) => reason(error),
        None => NO_ERROR_OF_ITS_OWN.to_owned(),
    };
    analyst.failures.is_any_shown = true;
    Inline::Failure(Box::new(Failure { code, reason }))
}

/// A paragraph for each error in a block. A figure that could not be drawn gets one even if it has no error.
pub(super) fn of_block(analyst: &mut Analyst<'_, '_>, block: Span, lacks_its_figure: bool) -> Vec<Node> {
    let source = &analyst.checker.source;
    let mut failures = Vec::new();
    for error in analyst.failures.within(block) {
        failures.push(Failure { code: source.quote(error.span), reason: error.reason.clone() });
    }
    if failures.is_empty() && lacks_its_figure {
        failures.push(Failure { code: source.quote(block), reason: NO_ERROR_OF_ITS_OWN.to_owned() });
    }
    let mut paragraphs = Vec::new();
    for failure in failures {
        let mut paragraph = Node::block(Block::Paragraph, block);
        paragraph.children.push(Node::inline(Inline::Failure(Box::new(failure)), block));
        paragraphs.push(paragraph);
        analyst.failures.is_any_shown = true;
    }
    paragraphs
}

/// A label such as "written 3, computed 2" says more than its message does.
fn reason(error: &Diagnostic) -> String {
    error.label.clone().unwrap_or_else(|| error.message.clone())
}
