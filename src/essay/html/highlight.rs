//! Highlights the checks that failed, and the *typed* numbers, which nothing computes or checks.
//! Browsers style `mark` by themselves, so it shows under any theme.

use std::ops::Range;

use pulldown_cmark::Event;

use crate::essay::document::{Block, Element, Failure, Inline};
use crate::markup::escape;

/// An element's HTML with its typed numbers highlighted. `unmarked` is what it would write with no highlight.
/// In a text or in raw HTML only the byte ranges in `parts` are highlighted. Any other element is highlighted whole.
pub(super) fn marked(element: &Element, unmarked: &Event<'_>, parts: &[Range<usize>]) -> String {
    // Here `unmarked` is HTML for every element but a text, which is highlighted from its own characters instead.
    let unmarked_html = if let Event::Html(html) = unmarked { html.as_ref() } else { "" };
    match element {
        Element::Inline(Inline::Text(text)) => marked_parts(text, parts, escape),
        Element::Block(Block::Html(html)) => marked_parts(html, parts, str::to_owned),
        // A theme's background for code would cover a mark around it.
        Element::Inline(Inline::Code(code)) => format!("<code>{}</code>", mark(&escape(code))),
        Element::Inline(Inline::Formula(formula)) if formula.is_display => {
            mark_with(unmarked_html, r#" style="display:block""#)
        }
        _ => mark(unmarked_html),
    }
}

/// A check that failed, as it was written, and the reason.
pub(super) fn failure(Failure { code, reason }: &Failure) -> String {
    format!(r#"<mark class="failed-check"><code>{}</code> <small>{}</small></mark>"#, escape(code), escape(reason))
}

/// The text with its `parts` highlighted. They are in order. `as_html` writes each stretch of the text.
fn marked_parts(text: &str, parts: &[Range<usize>], as_html: fn(&str) -> String) -> String {
    let mut html = String::new();
    let mut done = 0;
    for part in parts {
        html += &as_html(&text[done..part.start]);
        html += &mark(&as_html(&text[part.clone()]));
        done = part.end;
    }
    html + &as_html(&text[done..])
}

fn mark(html: &str) -> String {
    mark_with(html, "")
}

fn mark_with(html: &str, attributes: &str) -> String {
    format!(r#"<mark class="typed" title="Only typed: nothing checks this"{attributes}>{html}</mark>"#)
}
