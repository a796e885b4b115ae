//! Whether an edit to a check is *harmless*, which means that it does not weaken the check.
//!
//! A *check* is a place in an essay that makes a claim or shows a value. A weaker check *asks for less*, as when it
//! tries fewer cases.
//!
//! A check's *meaning* is its expression as a tree of terms, with every name replaced by its definition. The two trees
//! are compared from the top down. A *pin* is a check that gives its value, as `mean(G) is 2` does.
//!
//! Whether one claim implies another cannot be decided in general, so only these edits count as harmless:
//!
//! - the same question is asked about another game;
//! - an `all(… for x in …)` is given more cases;
//! - a pin's inputs change, and its value changes with them.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::block::Check;
use crate::lang::{Role, Term};

/// True unless the edit from `old` to `new` is known to be harmless.
pub(super) fn may_ask_less(old: &Check, new: &Check) -> bool {
    let (Some(old_meaning), Some(new_meaning)) = (&old.meaning, &new.meaning) else { return true };
    let has_become_trivial = compares_with_itself(new_meaning) && !compares_with_itself(old_meaning);
    if has_become_trivial {
        return true;
    }
    let is_pin = old.pin.is_some() && new.pin.is_some();
    // A subject is the expression as it is spelt, without its pin, and with its names not yet replaced.
    let is_spelt_the_same = old.subject == new.subject;
    let mut edit = Edit {
        games_may_change: is_pin || is_spelt_the_same,
        pin_has_new_value: is_pin && old.pin != new.pin,
        known_harmless: HashSet::new(),
    };
    !edit.is_harmless(old_meaning, new_meaning, Position::Outer)
}

/// Whether the claim is like `x == x`, and so checks nothing.
fn compares_with_itself(claim: &Term) -> bool {
    claim.role == Role::Comparison && claim.parts.windows(2).all(|pair| pair[0].text == pair[1].text)
}

/// Where a term stands in its check. This decides whether a longer list there asks for more.
///
/// For example, these are the main terms of `all(n > 0 for n in 1..9)`, each indented under the term that holds it:
///
/// ```text
/// term                           role            position
/// all(n > 0 for n in 1..9)       All             Outer
///     n > 0 for n in 1..9        Comprehension   Outer
///         for n in 1..9          For             Outer
///             1..9               Range           Cases
///         n > 0                  Comparison      Outer
///             0                  Number          Elsewhere
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    /// Nothing encloses the term except calls of `all` and comprehensions.
    Outer,
    /// The term is the list of an `Outer` `for`. More cases ask for more.
    Cases,
    /// The term is, or is inside, the list of any other `for`. There, more items need not ask for more.
    OtherList,
    Elsewhere,
}

impl Position {
    /// Where the parts of a term stand, if the term stands here and has this role.
    fn of_parts(self, role: Role) -> Self {
        match (self, role) {
            (Self::Outer, Role::All | Role::Comprehension) => Self::Outer,
            // A `for` has just one part, which is its list.
            (Self::Outer, Role::For) => Self::Cases,
            (_, Role::For) | (Self::OtherList, _) => Self::OtherList,
            _ => Self::Elsewhere,
        }
    }
}

/// What is known about an edit to one check.
struct Edit {
    /// Whether a game may be replaced by another. It may in a pin, or if only a definition behind the check changed.
    games_may_change: bool,
    /// Whether the check is a pin whose value changed. Then its inputs may change too.
    pin_has_new_value: bool,
    /// The pairs of an old and a new term that have passed. A definition may be used very often, and is compared once.
    known_harmless: HashSet<(*const Term, *const Term, Position)>,
}

impl Edit {
    /// Whether it is harmless to replace one term by the other, at this position.
    fn is_harmless(&mut self, old: &Arc<Term>, new: &Arc<Term>, position: Position) -> bool {
        let pair = (Arc::as_ptr(old), Arc::as_ptr(new), position);
        // Two terms have the same text just when they mean the same.
        if old.text == new.text || self.known_harmless.contains(&pair) {
            return true;
        }
        let is_harmless = self.is_harmless_difference(old, new, position);
        if is_harmless {
            self.known_harmless.insert(pair);
        }
        is_harmless
    }

    /// Whether it is harmless to replace one term by the other, given that they differ.
    fn is_harmless_difference(&mut self, old: &Term, new: &Term, position: Position) -> bool {
        if position == Position::Cases {
            return includes(new, old);
        }
        let is_list = matches!(old.role, Role::List | Role::Range);
        if position == Position::OtherList && is_list {
            // Such a list may only grow, and only as the input of a pin whose value changes with it.
            return self.pin_has_new_value && includes(new, old);
        }
        if self.pin_has_new_value && is_input(old) && is_input(new) {
            return true;
        }
        if old.role == Role::Game && new.role == Role::Game {
            return self.games_may_change;
        }
        // Otherwise the two must be the same operation, on parts that have changed only harmlessly.
        // A term's outline is its text with a blank for each part, as in `mean(_)`.
        if old.outline != new.outline {
            return false;
        }
        let inner = position.of_parts(old.role);
        old.parts.iter().zip(&new.parts).all(|(old, new)| self.is_harmless(old, new, inner))
    }
}

/// Whether it is a value that the author wrote out, and not a computation.
fn is_input(term: &Term) -> bool {
    if term.role != Role::List {
        return is_single_value(term);
    }
    // An inner list is accepted without looking into it. It may be repeated so often that looking would be slow.
    term.parts.iter().all(|item| is_single_value(item) || item.role == Role::List)
}

/// Whether it is one number, game or word. A *word* is any other value that is written out, such as `true`.
fn is_single_value(term: &Term) -> bool {
    matches!(term.role, Role::Number | Role::Game | Role::Word)
}

/// Whether every item of the smaller list or range is plainly in the larger.
fn includes(larger: &Term, smaller: &Term) -> bool {
    match (larger.role, smaller.role) {
        (Role::List, Role::List) => {
            let items: HashSet<&str> = larger.parts.iter().map(|item| item.text.as_str()).collect();
            smaller.parts.iter().all(|item| items.contains(item.text.as_str()))
        }
        (Role::Range, Role::Range) => {
            let (Some(outer), Some(inner)) = (written_range(larger), written_range(smaller)) else { return false };
            outer.start() <= inner.start() && inner.end() <= outer.end()
        }
        _ => false,
    }
}

/// The range, if both of its ends are whole numbers that are written out.
fn written_range(range: &Term) -> Option<RangeInclusive<i64>> {
    let [from, to] = &range.parts[..] else { return None };
    Some(from.text.parse().ok()?..=to.text.parse().ok()?)
}
