//! Reads `\bmod 2`, `(\text{mod } 2)`, `\text{ (mod 2)}` and `(mod 2)` as `\pmod{2}`.

use super::node::{Node, Shape, trimmed};

/// In `\text{mod 12}` the number is part of a text node, and each of its digits must become a node of its own.
/// The new nodes take their text from this table, since they cannot borrow it from the text node.
const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// The word "mod" and its number, at the start of some nodes.
struct ModPhrase<'n, 'a> {
    modulus: Vec<Node<'a>>,
    /// The nodes after it.
    rest: &'n [Node<'a>],
}

/// The nodes with a single node in place of each "mod n", and of any parentheses around it.
pub(super) fn with_moduli(nodes: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut read: Vec<Node<'_>> = Vec::with_capacity(nodes.len());
    let mut rest = &nodes[..];
    while let Some(first) = rest.first() {
        let Some(phrase) = mod_phrase(rest) else {
            read.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        rest = phrase.rest;
        let is_in_parentheses =
            read.last().is_some_and(|last| last.is("(")) && rest.first().is_some_and(|next| next.is(")"));
        if is_in_parentheses {
            read.pop();
            rest = &rest[1..];
        }
        // `7 = 1 \bmod 2` is a congruence, but in `7 \bmod 2 = 1` the "mod" is an operation that takes a remainder.
        // Such an operation becomes `Opaque`, which is not read as arithmetic.
        let is_operation = !is_in_parentheses
            && after_spaces(rest).first().is_some_and(|next| next.is_relation() || next.is_operator());
        let shape = if is_operation { Shape::Opaque(phrase.modulus) } else { Shape::Modulus(phrase.modulus) };
        read.push(Node { shape, span: first.span });
    }
    read
}

/// `None` unless the nodes start with "mod", as three letters or as text. `\bmod` arrives here as text.
fn mod_phrase<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<ModPhrase<'n, 'a>> {
    if let [m, o, d, rest @ ..] = nodes
        && m.is("m")
        && o.is("o")
        && d.is("d")
    {
        return Some(modulus_at_start(rest));
    }
    let (first, rest) = nodes.split_first()?;
    let Shape::Text(text) = &first.shape else { return None };
    let text = text.trim_matches([' ', '(', ')', '.', ',']);
    let number = text.strip_prefix("modulo").or_else(|| text.strip_prefix("mod"))?.trim();
    if number.is_empty() {
        return Some(modulus_at_start(rest));
    }
    // The number is inside the text, as in `\text{mod 12}`.
    let mut modulus = Vec::new();
    for c in number.chars() {
        let digit = DIGITS[c.to_digit(10)? as usize];
        modulus.push(Node { shape: Shape::Symbol(digit), span: first.span });
    }
    Some(ModPhrase { modulus, rest: after_spaces(rest) })
}

/// Takes the modulus from the nodes that follow the word "mod".
fn modulus_at_start<'n, 'a>(nodes: &'n [Node<'a>]) -> ModPhrase<'n, 'a> {
    let nodes = after_spaces(nodes);
    let length = nodes.iter().take_while(|node| is_in_modulus(node)).count();
    ModPhrase { modulus: trimmed(&nodes[..length]).to_vec(), rest: &nodes[length..] }
}

/// Whether the node can be part of a modulus: a digit, a letter or an exponent.
fn is_in_modulus(node: &Node<'_>) -> bool {
    node.symbol().starts_with(char::is_alphanumeric) || matches!(node.shape, Shape::Superscript(_))
}

fn after_spaces<'n, 'a>(nodes: &'n [Node<'a>]) -> &'n [Node<'a>] {
    let spaces = nodes.iter().take_while(|node| matches!(node.shape, Shape::Space)).count();
    &nodes[spaces..]
}
