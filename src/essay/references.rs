//! Turns each *mention* in the prose, which is a label, a reference or a citation, into what the page shows for it.
//!
//! Each comes as an `Island`, a piece that was lifted out of the prose. The *outline* holds the page's labels and
//! numbers. A *narrative* citation names its authors, as in `Conway [1]`, and a *bare* one is the number alone.

use super::analyst::{Analyst, Placement};
use super::document::{CitationForm, Inline, Reference};
use super::island::Island;
use super::mention::{Cited, Mention, ReferenceStyle, has_label_prefix};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::is_name_character;

/// What the page shows for a mention. `written` is the island as it stands in the file.
pub(super) fn mention(
    analyst: &mut Analyst<'_, '_>,
    island: &Island,
    mention: Mention,
    written: &str,
    placement: Placement,
) -> Vec<Inline> {
    let content = island.content().text;
    let span = island.span;
    let mut inlines = match mention {
        // An `Attribute` is a label written `{#id}`, and a `Label` is one written `\label{id}`.
        // A label that the outline has given to a heading, a box or the like leaves nothing in the text.
        Mention::Attribute | Mention::Label if analyst.outline.is_attached(span) => return Vec::new(),
        Mention::Attribute | Mention::Label => return vec![stray_label(analyst, island, written)],
        Mention::Word { is_in_brackets } => word(analyst, island, is_in_brackets, placement),
        Mention::Reference(style) => Vec::from_iter(reference(analyst, content.trim(), style, span, placement)),
        Mention::Brackets => {
            // Only text that parses is made into such a mention, so this does not fail.
            let Some(cited) = Cited::in_brackets(content) else { return Vec::new() };
            Vec::from_iter(citation(analyst, cited, CitationForm::Bracketed, span, placement))
        }
        Mention::Cite { is_narrative } => cite_command(analyst, island, is_narrative, placement),
    };
    // LaTeX's `~` is a space at which no line breaks.
    if written.starts_with('~') {
        inlines.insert(0, Inline::Text("\u{a0}".to_owned()));
    }
    inlines
}

/// LaTeX's `\cite`. In "[see 1, p. 2]", "see" is the *prefix* and "p. 2" the *locator*. If there is a prefix, only the
/// numbers become a citation, and the words and brackets around them are plain text.
fn cite_command(
    analyst: &mut Analyst<'_, '_>,
    island: &Island,
    is_narrative: bool,
    placement: Placement,
) -> Vec<Inline> {
    // Only text that parses is made into such a mention, so this does not fail.
    let Some(mut cited) = Cited::in_command(island.content().text) else { return Vec::new() };
    if island.content().text.contains('$') {
        let warning = Diagnostic::warning("a formula in the note of a `\\cite` is neither typeset nor checked");
        analyst.report(warning.at(island.span).help("write the citation as `[@key, $…$]`"));
    }
    let form = if is_narrative { analyst.citations.narrative(cited.keys[0]) } else { CitationForm::Bracketed };
    if cited.prefix.is_empty() {
        return Vec::from_iter(citation(analyst, cited, form, island.span, placement));
    }
    let opening = match form {
        CitationForm::Narrative(authors) => format!("{authors}\u{a0}[{} ", cited.prefix),
        _ => format!("[{} ", cited.prefix),
    };
    let locator = std::mem::take(&mut cited.locator);
    let mut inlines = vec![Inline::Text(opening)];
    inlines.extend(citation(analyst, cited, CitationForm::Bare, island.span, placement));
    inlines.push(Inline::Text(if locator.is_empty() { "]".to_owned() } else { format!(", {locator}]") }));
    inlines
}

/// A label that has nothing to label stays in the text. `{#…}` has other uses, so only what is surely a label is
/// reported: a `\label`, or an id with a prefix such as `fig-`.
fn stray_label(analyst: &mut Analyst<'_, '_>, island: &Island, written: &str) -> Inline {
    let is_command = !written.starts_with('{');
    if is_command || has_label_prefix(island.content().text) {
        let warning = Diagnostic::warning("this label belongs to nothing, so it is shown as text").at(island.span);
        analyst.report(warning.help(
            "a label ends a heading, a box's title or a line `Table: …` set apart from its table, \
             or follows a displayed formula or an image that stands alone",
        ));
    }
    Inline::Text(written.to_owned())
}

/// `@word` is a reference if the page has such a label, a citation if a work has such a key, and otherwise text.
fn word(analyst: &mut Analyst<'_, '_>, island: &Island, is_in_brackets: bool, placement: Placement) -> Vec<Inline> {
    let word = island.content().text;
    let span = island.span;
    if let Some((label, rest)) = label_in(analyst, word) {
        let mut inlines = Vec::from_iter(reference(analyst, &label, ReferenceStyle::Named, span, placement));
        if !rest.is_empty() {
            inlines.push(Inline::Text(rest.to_owned()));
        }
        return inlines;
    }
    let is_key = !placement.is_in_link && analyst.citations.has(word);
    // An unknown word in brackets is reported as a missing key. With no bibliography it is taken for a user name.
    let seems_a_key = !placement.is_in_link && is_in_brackets && analyst.citations.has_files();
    let inline = if has_label_prefix(word) && !is_key {
        // The page has no such label, so this reports it as missing.
        reference(analyst, &uncapitalized(word), ReferenceStyle::Named, span, placement)
    } else if is_key || seems_a_key {
        // Any brackets around the word stay in the text, so the citation needs none of its own.
        let form = if is_in_brackets { CitationForm::Bare } else { analyst.citations.narrative(word) };
        let cited = Cited { prefix: String::new(), keys: vec![word], locator: String::new() };
        citation(analyst, cited, form, span, placement)
    } else {
        Some(Inline::Text(format!("@{word}")))
    };
    Vec::from_iter(inline)
}

/// The label that a word is or starts with, and the rest of the word.
fn label_in<'t>(analyst: &Analyst<'_, '_>, word: &'t str) -> Option<(String, &'t str)> {
    let lowered = uncapitalized(word);
    for label in [word, &lowered] {
        let Some(target) = analyst.outline.peek(label) else { continue };
        // A heading's id may be a plain word, which a user name such as `@ko` would match by chance.
        let may_match_by_chance = target.kind == "section" && !has_label_prefix(label);
        if !may_match_by_chance {
            return Some((label.to_owned(), ""));
        }
    }
    // In `@fig-corner-like`, the figure's id is `corner`: an id is a name, and so ends at any punctuation.
    let after_prefix = lowered.strip_prefix("fig-")?;
    let id = after_prefix.split(|c| !is_name_character(c)).next()?.trim_end_matches('_');
    let label = format!("fig-{id}");
    let rest = &word[label.len()..];
    analyst.figure_ids.contains_key(id).then_some((label, rest))
}

/// With its first letter in lower case, since `@Thm-mean` may start a sentence.
fn uncapitalized(word: &str) -> String {
    let mut word = word.to_owned();
    if let Some(first) = word.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    word
}

/// A reference to a label, such as "Theorem 2" or "(2)". It is a link, unless it stands in a link or a heading.
/// `None` if the label is unknown or lacks the number that is asked for. That is reported.
fn reference(
    analyst: &mut Analyst<'_, '_>,
    label: &str,
    style: ReferenceStyle,
    span: Span,
    placement: Placement,
) -> Option<Inline> {
    let outline = analyst.outline;
    let words = match style {
        ReferenceStyle::Named => outline.target(label, span).map(|target| target.name()),
        ReferenceStyle::Number => outline.number_of(label, span),
        ReferenceStyle::InParentheses => outline.number_of(label, span).map(|number| format!("({number})")),
    };
    match words {
        Ok(words) => {
            let number = outline.peek(label)?.number.clone();
            let anchor = label.to_owned();
            // A *control* is a link or a button.
            let is_link = placement.takes_controls;
            Some(Inline::Reference(Reference { anchor, words, number, is_link }))
        }
        Err(error) => {
            analyst.report(error);
            None
        }
    }
}

/// A citation, with a number for each work.
/// `None` if none of its keys leads to a work. Each that does not is reported.
fn citation(
    analyst: &mut Analyst<'_, '_>,
    cited: Cited<'_>,
    form: CitationForm,
    span: Span,
    placement: Placement,
) -> Option<Inline> {
    let mut errors = Vec::new();
    let mut citation = analyst.citations.cite(cited, form, span, &mut analyst.anchors, &mut errors);
    analyst.report_all(errors);
    citation.is_link = placement.takes_controls;
    (!citation.works.is_empty()).then(|| Inline::Citation(Box::new(citation)))
}
