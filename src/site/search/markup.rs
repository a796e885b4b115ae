//! A page's HTML as tags and text.
//!
//! A full tokenizer would take a tenth of a site's build. So it is kept for the pages that need it, such as those with
//! a script or with an author's own HTML. The rest are *regular*, and are simply cut at their angle brackets.

use std::borrow::Cow;

use html5gum::emitters::callback::CallbackEvent;

use crate::essay::tokenize_html;
use crate::markup::{has_only_known_references, unescape};

#[derive(Debug, PartialEq)]
pub(super) enum Piece<'h> {
    Start(StartTag<'h>),
    /// An end tag, by its name.
    End(Cow<'h, str>),
    Text(Cow<'h, str>),
}

/// What the search needs of a start tag. If the tag has no `id` or no `class`, that field is empty.
#[derive(Debug, Default, PartialEq)]
pub(super) struct StartTag<'h> {
    pub(super) name: Cow<'h, str>,
    pub(super) id: Cow<'h, str>,
    pub(super) class: Cow<'h, str>,
    pub(super) is_self_closing: bool,
    /// Whether it opens a fraction with no bar, which is a binomial coefficient.
    pub(super) is_barless: bool,
}

impl<'h> StartTag<'h> {
    /// Keeps the value of an attribute, if the search has a use for it.
    fn set(&mut self, attribute: &str, value: Cow<'h, str>) {
        match attribute {
            "id" => self.id = value,
            "class" => self.class = value,
            "linethickness" => self.is_barless = value == "0",
            _ => {}
        }
    }
}

pub(super) fn pieces(html: &str) -> Vec<Piece<'_>> {
    regular_pieces(html).unwrap_or_else(|| tokenized_pieces(html))
}

/// `None` unless all of the HTML is regular.
fn regular_pieces(html: &str) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    let mut rest = html;
    loop {
        let (text, from_tag) = rest.split_at(memchr::memchr(b'<', rest.as_bytes()).unwrap_or(rest.len()));
        if !text.is_empty() {
            pieces.push(Piece::Text(unescaped(text)?));
        }
        let Some(after_bracket) = from_tag.strip_prefix('<') else { return Some(pieces) };
        let (piece, after_tag) = regular_tag(after_bracket)?;
        pieces.push(piece);
        rest = after_tag;
    }
}

/// Reads a tag whose `<` has been taken, and gives what follows it too.
///
/// In a regular tag, names are in lower case, one space comes before each attribute, and a value is in double quotes.
fn regular_tag(html: &str) -> Option<(Piece<'_>, &str)> {
    if let Some(after_slash) = html.strip_prefix('/') {
        let (name, rest) = split_name(after_slash)?;
        return Some((Piece::End(name.into()), rest.strip_prefix('>')?));
    }
    let (name, mut rest) = split_name(html)?;
    // In the text of these, a `<` opens no tag.
    if matches!(name, "script" | "style" | "textarea") {
        return None;
    }
    let mut tag = StartTag { name: name.into(), ..StartTag::default() };
    while let Some(after_space) = rest.strip_prefix(' ') {
        let (attribute, after_name) = split_name(after_space)?;
        rest = after_name;
        if let Some(after_quote) = after_name.strip_prefix("=\"") {
            let length = memchr::memchr(b'"', after_quote.as_bytes())?;
            tag.set(attribute, unescaped(&after_quote[..length])?);
            rest = &after_quote[length + 1..];
        }
    }
    if let Some(after_slash) = rest.strip_prefix('/') {
        tag.is_self_closing = true;
        rest = after_slash;
    }
    Some((Piece::Start(tag), rest.strip_prefix('>')?))
}

/// The name in lower case that the text starts with, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let starts_with_letter = text.as_bytes().first()?.is_ascii_lowercase();
    let length = text.bytes().take_while(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')).count();
    starts_with_letter.then(|| text.split_at(length))
}

/// The text with its character references replaced. `None` if it has one that only the full tokenizer knows.
fn unescaped(text: &str) -> Option<Cow<'_, str>> {
    if !text.as_bytes().contains(&b'&') {
        return Some(text.into());
    }
    has_only_known_references(text).then(|| unescape(text).into())
}

/// Reads any HTML, as a browser would.
fn tokenized_pieces(html: &str) -> Vec<Piece<'static>> {
    let owned = |bytes: &[u8]| Cow::from(String::from_utf8_lossy(bytes).into_owned());
    let mut pieces = Vec::new();
    // The start tag that is being read, and the name of its latest attribute.
    let mut tag = StartTag::default();
    let mut attribute = Cow::default();
    tokenize_html(html, &mut |event, _| match event {
        CallbackEvent::OpenStartTag { name } => tag = StartTag { name: owned(name), ..StartTag::default() },
        CallbackEvent::AttributeName { name } => attribute = owned(name),
        CallbackEvent::AttributeValue { value } => tag.set(&attribute, owned(value)),
        CallbackEvent::CloseStartTag { self_closing } => {
            tag.is_self_closing = self_closing;
            pieces.push(Piece::Start(std::mem::take(&mut tag)));
        }
        CallbackEvent::EndTag { name } => pieces.push(Piece::End(owned(name))),
        CallbackEvent::String { value } => pieces.push(Piece::Text(owned(value))),
        _ => {}
    });
    pieces
}

#[cfg(test)]
mod tests {
    use super::{regular_pieces, tokenized_pieces};

    /// Every text of up to five of these bits is either refused, or read just as the tokenizer reads it.
    #[test]
    fn regular_html_is_read_as_the_tokenizer_reads_it() {
        let bits = ["<", "<p", "</p", ">", "/", " id", "=\"", "\"", "B", "&amp;", "lt;", "<!--", "<style"];
        let mut texts = vec![String::new()];
        let mut regular_count = 0;
        for _ in 0..5 {
            texts = texts.iter().flat_map(|text| bits.map(|bit| format!("{text}{bit}"))).collect();
            for text in &texts {
                if let Some(pieces) = regular_pieces(text) {
                    assert_eq!(pieces, tokenized_pieces(text), "{text}");
                    regular_count += 1;
                }
            }
        }
        assert!(regular_count > 1000);

        let page = r#"<h2 id="a&amp;b" hidden>é &lt;&amp;gt;</h2><td title="x > y" class="card"><br/></td>"#;
        assert_eq!(regular_pieces(page), Some(tokenized_pieces(page)));
    }
}
