//! Keeps the name in `\operatorname{…}` from becoming markup.
//!
//! The typesetter, math-core, copies such a name into its MathML unescaped. So each name is put between two marks in
//! the TeX, and is found by them and escaped in the MathML.

use crate::diagnostic::Excerpt;
use crate::lang::tex_tokens;
use crate::markup::escape_into;

/// The marks are Unicode noncharacters, which no text should have.
const NAME_START: char = '\u{fdd0}';
const NAME_END: char = '\u{fdd1}';

const COMMAND: &str = "\\operatorname";
/// What may stand between the command and its argument.
const COMMAND_ENDINGS: [&str; 2] = ["withlimits", "*"];

/// The TeX with the marks around each name.
/// Names after a `%` are marked too, since only the typesetter knows whether that `%` starts a comment.
pub(super) fn with_marked_names(tex: &str) -> String {
    // A mark that the author typed becomes the replacement character, so that every mark left is one of ours.
    let tex = tex.replace([NAME_START, NAME_END], "\u{fffd}");
    let mut marked = String::new();
    let mut rest = tex.as_str();
    while let Some((before, after)) = rest.split_once(COMMAND) {
        let ending = COMMAND_ENDINGS.into_iter().find(|ending| after.starts_with(ending)).unwrap_or("");
        marked.extend([before, COMMAND, ending]);
        rest = &after[ending.len()..];
        if !escapes_next_character(before)
            && let Some((name, after_name)) = split_argument(rest)
        {
            // The name may have another `\operatorname` inside it.
            let name = with_marked_names(name);
            marked.push_str(&format!("{{{NAME_START}{name}{NAME_END}}}"));
            rest = after_name;
        }
    }
    marked + rest
}

/// Whether the text ends in an unpaired backslash, which escapes the character after the text.
/// For example, `\` followed by `\operatorname` reads as the line break `\\` and then plain letters.
fn escapes_next_character(text: &str) -> bool {
    let final_backslashes = text.bytes().rev().take_while(|&byte| byte == b'\\').count();
    final_backslashes % 2 == 1
}

/// The argument that the text starts with, without its braces, and then the rest of the text.
fn split_argument(text: &str) -> Option<(&str, &str)> {
    let mut tokens = tex_tokens(Excerpt::new(text, 0));
    tokens.retain(|token| !token.text.trim().is_empty() && !token.text.starts_with('%'));
    let first = tokens.first()?;
    // Without braces, the argument is a single token.
    if first.text != "{" {
        return Some((first.text, &text[first.span().end..]));
    }
    let mut depth = 0;
    for token in &tokens {
        match token.text {
            "{" => depth += 1,
            "}" if depth == 1 => {
                let inside = &text[first.span().end..token.start];
                return Some((inside, &text[token.span().end..]));
            }
            "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The MathML with each marked name escaped, and without the marks.
pub(super) fn with_escaped_names(mathml: &str) -> String {
    if !mathml.contains(NAME_START) && !mathml.contains(NAME_END) {
        return mathml.to_owned();
    }
    let mut escaped = String::with_capacity(mathml.len());
    let mut rest = mathml;
    while let Some((markup, from_name)) = rest.split_once(NAME_START) {
        let (name, after_name) = from_name.split_once(NAME_END).unwrap_or((from_name, ""));
        escaped.push_str(markup);
        escape_into(&mut escaped, name);
        rest = after_name;
    }
    escaped.push_str(rest);
    // A name with another inside it leaves an end mark over.
    escaped.replace(NAME_END, "")
}
