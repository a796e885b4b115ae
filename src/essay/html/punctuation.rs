//! Keeps a formula on one line with the punctuation beside it. Otherwise a browser may break the line just
//! before or just after the formula.

use pulldown_cmark::Event;

const OPENING: &[char] = &['(', '[', '“', '‘', '«', '"'];
const CLOSING: &[char] = &['.', ',', ';', ':', '!', '?', ')', ']', '”', '’', '»', '"', '…', '%', '。', '、', '，'];

/// Moves the punctuation on each side of a formula into one unbreakable span with it.
pub(super) fn bind(events: &mut [Event<'_>]) {
    for place in 0..events.len() {
        let Event::Html(html) = &events[place] else { continue };
        if !is_inline_formula(html) {
            continue;
        }
        let html = html.to_string();
        let opening = if place > 0 { take_opening(&mut events[place - 1]) } else { String::new() };
        let closing = events.get_mut(place + 1).map(take_closing).unwrap_or_default();
        if !opening.is_empty() || !closing.is_empty() {
            events[place] = Event::Html(format!("<span class=\"unbroken\">{opening}{html}{closing}</span>").into());
        }
    }
}

/// Whether some ready HTML is a formula or a claim within a line. It may be wrapped in a button or a highlight.
fn is_inline_formula(html: &str) -> bool {
    let first_tag = html.split('>').next().unwrap_or_default();
    let is_inline = ["<span", "<math", "<button", "<mark"].iter().any(|name| first_tag.starts_with(name));
    // A formula on a line of its own says so in the class or the style of its outermost tag.
    let is_displayed = first_tag.contains("display");
    is_inline && !is_displayed && html.contains("<math")
}

/// Removes the opening marks at the end of the text before a formula, and gives them.
fn take_opening(event: &mut Event<'_>) -> String {
    let Event::Text(text) = event else { return String::new() };
    let (rest, marks) = text.split_at(text.trim_end_matches(OPENING).len());
    let marks = marks.to_owned();
    *text = rest.to_owned().into();
    marks
}

/// Removes the closing marks at the start of the text after a formula, and gives them.
fn take_closing(event: &mut Event<'_>) -> String {
    let Event::Text(text) = event else { return String::new() };
    let rest = text.trim_start_matches(CLOSING);
    let marks = text[..text.len() - rest.len()].to_owned();
    *text = rest.to_owned().into();
    marks
}
