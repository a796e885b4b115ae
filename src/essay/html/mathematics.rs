//! Claims and formulas, as MathML.
//!
//! A *claim* is a code span that starts with `= `. It asserts something, as in `= mean(A) is 4`, or only shows a value,
//! as in `= mean(A)`. A *formula* is TeX.
//!
//! Either may have a *card*, which is a pop-up with details. `opener` wraps HTML in the button that opens a card.

use super::card::opener;
use crate::essay::document::{Claim, Content, Formula};
use crate::lang::{Expr, Kind, Shown, mathml};
use crate::markup::escape;

pub(super) fn claim(claim: &Claim) -> String {
    // A claim is displayed if it is the whole of its paragraph.
    let is_display = claim.is_display;
    let shown = match &claim.shown {
        Content::Words(words) => escape(words),
        Content::Board(drawing) => drawing.svg_among_words(),
        Content::Phrase(phrase) => phrase.html(),
        Content::Written(Expr { kind: Kind::List(items), .. }) if is_display && !items.is_empty() => {
            displayed_list(items.iter().map(mathml::expression), &claim.item_cards)
        }
        Content::Computed(Shown::List(items)) if is_display && !items.is_empty() => {
            displayed_list(items.iter().map(mathml::value), &claim.item_cards)
        }
        Content::Written(expr) => math(&mathml::expression(expr), is_display),
        Content::Computed(value) => math(&mathml::value(value), is_display),
    };
    let class = if claim.is_checked { "checked" } else { "computed" };
    let display = if is_display { " display" } else { "" };
    format!(r#"<span class="{class}{display}">{}</span>"#, opener(claim.card, shown))
}

pub(super) fn formula(formula: &Formula) -> String {
    let typeset = match &formula.mathml {
        Some(mathml) => mathml.clone(),
        // TeX that cannot be typeset is shown as code.
        None => format!("<code>{}</code>", escape(&formula.tex)),
    };
    let html = opener(formula.card, typeset);
    if formula.is_display { format!(r#"<span class="display">{html}</span>"#) } else { html }
}

fn math(contents: &str, is_display: bool) -> String {
    format!("<math{}>{contents}</math>", if is_display { r#" displaystyle="true""# } else { "" })
}

/// A list that fills its paragraph. It has no brackets, and each item is a formula by itself so that the list can wrap.
/// `cards[i]` is the card of item `i`. Items past the end of `cards` have none.
fn displayed_list(items: impl Iterator<Item = String>, cards: &[Option<usize>]) -> String {
    let is_display = true;
    let mut written = Vec::new();
    for (place, item) in items.enumerate() {
        let card = cards.get(place).copied().flatten();
        written.push(opener(card, math(&item, is_display)));
    }
    // Each item has a span of its own, which also holds the comma after it.
    format!("<span>{}</span>", written.join(",</span> <span>"))
}
