//! The parts of a document that are made in one piece, with no Markdown inside: figures, code and raw HTML.

use super::analyst::Analyst;
use super::document::{Block, Figure, Node};
use super::raw_html::attributes;
use crate::block::FigureBlock;
use crate::diagnostic::Span;
use crate::markup::escape;

/// Moves a solved figure into the document. `None` if it could not be solved.
///
/// `block_index` is the block's index among the page's figure blocks. `number` is the 3 in "Figure 3". The page's
/// labelled images are numbered as figures too, so `number` does not follow from `block_index`.
pub(super) fn figure(
    analyst: &mut Analyst<'_, '_>,
    block_index: usize,
    number: usize,
    block: &FigureBlock,
    caption: Vec<Node>,
) -> Option<Block> {
    let solution = analyst.solutions[block_index].take()?;
    // The games that the figure is about go into the site's search index.
    for subject in solution.subjects() {
        analyst.index_game(subject);
    }
    // The key is the author's id for the figure, or else a name that is made from the block's contents.
    let key = block.key();
    let wanted = format!("fig-{key}");
    // An id that the author chose has been reserved already.
    let anchor = if block.id().is_some() { wanted } else { analyst.anchors.fresh(&wanted) };
    let drawing = solution.drawing;
    analyst.figures.push(Figure { number, kind: block.kind.name, key, anchor, caption, drawing });
    let index_in_document = analyst.figures.len() - 1;
    Some(Block::Figure(index_in_document))
}

/// A block of code. `info` is what follows the opening fence.
pub(super) fn code(info: &str, code: String) -> Block {
    let language = info.split([' ', ',']).next().unwrap_or_default();
    Block::Code { language: language.to_owned(), code }
}

/// A `game` block that asks to be shown, without the line that asks.
pub(super) fn shown_definitions(text: &str) -> Block {
    let lines = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("show:"));
    code("game", lines.collect())
}

/// The author's own HTML, with its links resolved. Its ids are reserved, so that links may lead to them.
pub(super) fn raw_html(analyst: &mut Analyst<'_, '_>, html: &str, span: Span) -> String {
    let mut resolved = String::with_capacity(html.len());
    let mut copied_up_to = 0;
    for attribute in attributes(html) {
        let value = html[attribute.value.clone()].replace("&amp;", "&");
        match attribute.name.as_str() {
            "id" | "name" => {
                analyst.anchors.reserve(&value);
            }
            "href" | "src" | "poster" => {
                let address = analyst.address(&value, span);
                if address != value {
                    resolved += &html[copied_up_to..attribute.value.start];
                    resolved += &escape(&address);
                    copied_up_to = attribute.value.end;
                }
            }
            _ => {}
        }
    }
    resolved + &html[copied_up_to..]
}
