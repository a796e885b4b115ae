//! The text of numbers, game trees and other simple values.
//!
//! An *atom* is a number plus a *leaf*, which is two infinitesimals: a count of `ups` (↑, or ↓ if the count is
//! negative), and a star (∗) whose index is `star`.

use std::fmt::Write;
use std::rc::Rc;

use num_traits::{One, Signed, Zero};

use super::notation::Notation;
use crate::endgame::NamedRule;
use crate::lang::Evaluated;
use crate::lang::form::{Form, Tree, plus_minus_needs_braces};
use crate::solver::{Leaf, Number, Outcome, Player, Store};

/// Adds text to `out` in one notation.
pub(super) struct Speller<'o> {
    pub(super) out: &'o mut String,
    pub(super) notation: Notation,
}

impl Speller<'_> {
    /// Adds whichever of the two spellings the notation uses.
    fn push(&mut self, ascii: &'static str, unicode: &'static str) {
        self.out.push_str(self.notation.pick(ascii, unicode));
    }

    pub(super) fn number(&mut self, number: &Number) {
        if number.is_negative() {
            self.push("-", "−");
        }
        let _ = write!(self.out, "{}", number.abs());
    }

    /// Adds a game's tree. The store is needed only for its budget.
    pub(super) fn form(&mut self, store: &mut Store, form: &Form) -> Evaluated<()> {
        match &form.tree {
            Tree::Atom(number, leaf) => {
                store.budget.spend(number.cost() + leaf.ups.bits() + leaf.star.bits())?;
                self.atom(number, leaf);
            }
            Tree::Braces { options, bars, bare } => {
                // Extra bars can take the place of inner braces, so `{{4|2} | 0}` may be written `{4|2 || 0}`.
                // There the outer game has two `bars`, and the inner game is `bare`, which means without braces.
                self.out.push_str(if *bare { "" } else { "{" });
                self.options(store, &options.left)?;
                let gap = self.notation.pick("", " ");
                let _ = write!(self.out, "{gap}{}{gap}", "|".repeat(*bars));
                self.options(store, &options.right)?;
                self.out.push_str(if *bare { "" } else { "}" });
            }
            Tree::Tiny(number, player, subscript) => {
                // It is a number plus an infinitesimal, which is tiny if it favours Left and miny if it favours Right.
                if !number.is_zero() {
                    self.number(number);
                    self.push("+", " + ");
                }
                self.out.push_str(if *player == Player::Left { "tiny(" } else { "miny(" });
                self.form(store, subscript)?;
                self.out.push(')');
            }
            Tree::PlusMinus(options) => {
                let is_braced = plus_minus_needs_braces(options);
                self.push("+-", "±");
                self.out.push_str(if is_braced { "{" } else { "" });
                self.options(store, options)?;
                self.out.push_str(if is_braced { "}" } else { "" });
            }
        }
        Ok(())
    }

    fn options(&mut self, store: &mut Store, options: &[Rc<Form>]) -> Evaluated<()> {
        for (place, option) in options.iter().enumerate() {
            if place > 0 {
                self.push(",", ", ");
            }
            self.form(store, option)?;
        }
        Ok(())
    }

    /// A number, then the arrows and the star of `leaf`, as in `1/2^*2`.
    fn atom(&mut self, number: &Number, leaf: &Leaf) {
        // A 0 is written only if nothing follows it.
        if !number.is_zero() || leaf.is_zero() {
            self.number(number);
        }
        let follows_number = !number.is_zero();
        self.arrows(leaf, follows_number);
        // ∗0 is no star at all, and ∗1 is written as a bare ∗.
        if !leaf.star.is_zero() {
            self.push("*", "∗");
            if !leaf.star.is_one() {
                let _ = write!(self.out, "{}", leaf.star);
            }
        }
    }

    /// One arrow, two, or an arrow and a count.
    fn arrows(&mut self, leaf: &Leaf, follows_number: bool) {
        let (single, double) = if leaf.ups.is_positive() {
            (self.notation.pick("^", "↑"), self.notation.pick("^^", "⇑"))
        } else {
            (self.notation.pick("v", "↓"), self.notation.pick("vv", "⇓"))
        };
        let count = leaf.ups.magnitude();
        match u8::try_from(count) {
            Ok(0) => {}
            Ok(1) => self.out.push_str(single),
            Ok(2) => self.out.push_str(double),
            _ => {
                // `2^3` would look like a power.
                let plus = if follows_number { "+" } else { "" };
                let _ = write!(self.out, "{plus}{single}{count}");
            }
        }
    }
}

/// A number, arrows and a star, in ASCII.
pub(super) fn atom(number: &Number, leaf: &Leaf) -> String {
    let mut out = String::new();
    Speller { out: &mut out, notation: Notation::Canonical }.atom(number, leaf);
    out
}

/// The letter for who wins: Left, Right, the next player to move, or the previous one.
pub(super) fn outcome_letter(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "L",
        Outcome::Right => "R",
        Outcome::Next => "N",
        Outcome::Previous => "P",
    }
}

/// The text as an expression has it, in quotes and with escapes.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn rule_name(rule: &NamedRule) -> String {
    match rule {
        NamedRule::Weighted(weight) => format!("weighted({weight})"),
        NamedRule::Thermostrat => "thermostrat".to_owned(),
        NamedRule::Sentestrat => "sentestrat".to_owned(),
    }
}
