//! The parts of an author's own HTML that yose must know of. The HTML is otherwise left as it is.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, State, Tokenizer};

use super::strays::Place;

/// Elements whose text is a program, in which a `<` opens no tag.
const SCRIPTS: [&[u8]; 2] = [b"script", b"style"];
/// Elements whose text is shown as code.
const CODE: [&[u8]; 5] = [b"pre", b"code", b"kbd", b"samp", b"textarea"];

/// Elements after which the next word is a new one.
const WORD_BREAKS: [&[u8]; 6] = [b"td", b"th", b"li", b"p", b"div", b"summary"];

pub(super) struct Attribute {
    /// In lower case.
    pub(super) name: String,
    /// Where its value stands in the HTML, without any quotes.
    pub(super) value: Range<usize>,
}

/// A comment, or the text of a script or of code. A dollar sign in it starts no formula.
pub(super) struct VerbatimText {
    pub(super) range: Range<usize>,
    /// Which of those three it is.
    pub(super) place: Place,
}

/// Calls `visit` with each token and its place. It is not generic, since each copy of the tokenizer is slow to compile.
pub(crate) fn tokenize(html: &str, visit: &mut dyn FnMut(CallbackEvent<'_>, Range<usize>)) {
    // After a tag such as `<script>`, the tokenizer must be switched to reading raw text. This holds the state to
    // switch to, from the tag's name until its `>`.
    let mut next_state = None;
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let is_end_of_start_tag = matches!(event, CallbackEvent::CloseStartTag { .. });
        if let CallbackEvent::OpenStartTag { name } = event {
            let holds_raw_text = SCRIPTS.contains(&name) || name == b"textarea";
            next_state = if holds_raw_text { Some(State::RawText) } else { None };
        }
        let start = html.floor_char_boundary(span.start);
        let end = html.floor_char_boundary(span.end).max(start);
        visit(event, start..end);
        // Whatever the callback returns comes out of `tokenizer.next()`, below.
        if is_end_of_start_tag { next_state.take() } else { None }
    });
    let mut tokenizer = Tokenizer::new_with_emitter(html, emitter);
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state);
    }
}

/// Each attribute that has a value, in order.
pub(super) fn attributes(html: &str) -> Vec<Attribute> {
    let mut found = Vec::new();
    let mut last_name = String::new();
    tokenize(html, &mut |event, range| match event {
        CallbackEvent::AttributeName { name } => last_name = String::from_utf8_lossy(name).into_owned(),
        CallbackEvent::AttributeValue { .. } => found.push(Attribute { name: last_name.clone(), value: range }),
        _ => {}
    });
    found
}

/// The comments, scripts and code in some HTML, in order.
pub(super) fn verbatim_texts(html: &str) -> Vec<VerbatimText> {
    let mut found = Vec::new();
    let mut is_in_script = false;
    let mut open_code_elements = 0usize;
    tokenize(html, &mut |event, range| match event {
        CallbackEvent::OpenStartTag { name } if SCRIPTS.contains(&name) => is_in_script = true,
        CallbackEvent::OpenStartTag { name } if CODE.contains(&name) => open_code_elements += 1,
        CallbackEvent::EndTag { name } if SCRIPTS.contains(&name) => is_in_script = false,
        CallbackEvent::EndTag { name } if CODE.contains(&name) => {
            open_code_elements = open_code_elements.saturating_sub(1);
        }
        CallbackEvent::Comment { .. } => found.push(VerbatimText { range, place: Place::HtmlComment }),
        CallbackEvent::String { .. } if is_in_script => found.push(VerbatimText { range, place: Place::Script }),
        CallbackEvent::String { .. } if open_code_elements > 0 => {
            found.push(VerbatimText { range, place: Place::HtmlCode })
        }
        _ => {}
    });
    found
}

/// The words that a browser would show, without tags, comments or scripts.
pub(super) fn visible_text(html: &str) -> String {
    let mut text = String::new();
    let mut is_in_script = false;
    tokenize(html, &mut |event, _| match event {
        CallbackEvent::OpenStartTag { name } => {
            is_in_script = SCRIPTS.contains(&name);
            // A `<br>` has no closing tag, and a cell or an item need have none.
            if name == b"br" || WORD_BREAKS.contains(&name) {
                text.push(' ');
            }
        }
        CallbackEvent::EndTag { name } => {
            is_in_script = false;
            if WORD_BREAKS.contains(&name) {
                text.push(' ');
            }
        }
        CallbackEvent::String { value } if !is_in_script => text += &String::from_utf8_lossy(value),
        _ => {}
    });
    text
}

#[cfg(test)]
mod tests {
    use super::attributes;

    #[test]
    fn each_value_is_found_as_it_was_written() {
        let html = "é<A HREF='a&amp;b' id=ко hidden title = \"&lt;x\"><!-- <a href=no> -->\
                    <script>'<a href=no>'</script><noscript><img src=c&amp;d/></noscript>";
        let found: Vec<String> =
            attributes(html).into_iter().map(|found| format!("{} {}", found.name, &html[found.value])).collect();
        assert_eq!(found, ["href a&amp;b", "id ко", "title &lt;x", "src c&amp;d/"]);
    }
}
