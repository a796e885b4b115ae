//! The prose in an author's raw HTML.

/// Elements that hold no prose.
const OPAQUE: [&str; 6] = ["script", "style", "pre", "textarea", "svg", "math"];

/// The HTML's prose, ready to be searched for numbers. Each byte of an entity becomes a space, and each byte of markup
/// becomes a semicolon, so offsets are unchanged.
pub(super) fn without_tags(html: &str) -> String {
    let lower = html.to_ascii_lowercase();
    let mut prose = String::with_capacity(html.len());
    // The length of `prose` is also how much of the HTML has been read.
    while let Some(c) = html[prose.len()..].chars().next() {
        let rest = &lower[prose.len()..];
        if let Some(length) = entity_length(rest) {
            prose.push_str(&" ".repeat(length));
        } else if let Some(length) = markup_length(rest) {
            // Semicolons keep table cells apart. With spaces, `twenty</td><td>one` would be read as a single number.
            prose.push_str(&";".repeat(length));
        } else {
            prose.push(c);
        }
    }
    prose
}

/// The length of the `&nbsp;` or `&#8722;` that a text starts with.
pub(super) fn entity_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('&')?;
    let name_length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    let is_entity = name_length > 0 && rest[name_length..].starts_with(';');
    is_entity.then_some(name_length + "&;".len())
}

/// The length of the tag or comment that a text starts with, or of the whole element if that holds no prose.
fn markup_length(html: &str) -> Option<usize> {
    let tag = html.strip_prefix('<')?;
    // A closing tag starts with `/`, a comment with `!`, and an instruction with `?`.
    let is_markup = tag.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
    if !is_markup {
        return None;
    }
    let name = tag.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    // An element such as `<svg/>` is empty, and has no closing tag.
    let closes_itself = tag.split('>').next().is_some_and(|inside| inside.ends_with('/'));
    let closer = if tag.starts_with("!--") {
        "-->".to_owned()
    } else if OPAQUE.contains(&name) && !closes_itself {
        format!("</{name}>")
    } else {
        ">".to_owned()
    };
    Some(html.find(&closer).map_or(html.len(), |at| at + closer.len()))
}
