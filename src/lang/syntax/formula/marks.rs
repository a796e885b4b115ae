//! Tells which symbols of a formula are relations and which are punctuation. For some that depends on their neighbours.
//!
//! Two games are *confused* when neither is at least the other. So ≰ means "greater than or confused with".

use super::modulus::with_moduli;
use super::node::{NO_CLOSER, NO_OPENER, Node, Shape, Sign, depths, leading_digits};
use crate::lang::syntax::ast::Relation;

/// A comma inside a number: `1{,}000` or `0,5`.
pub(super) const DIGIT_COMMA: &str = "{,}";

/// The plain spelling of a command that a formula may have, though an expression may not.
pub(super) fn command(name: &str) -> Option<&'static str> {
    Some(match name {
        "star" | "bigstar" => "⋆",
        "emptyset" | "varnothing" => "∅",
        "shortmid" => "|",
        "shortparallel" => "||",
        "nshortparallel" => "∦",
        "centerdot" | "sdot" => "·",
        "lbrack" => "[",
        "rbrack" => "]",
        "lparen" => "(",
        "rparen" => ")",
        "leqq" => "≤",
        "geqq" => "≥",
        "lneq" | "lneqq" => "<",
        "gneq" | "gneqq" => ">",
        "land" | "wedge" => "∧",
        "lor" | "vee" => "∨",
        _ => return None,
    })
}

/// The relation that a symbol stands for, if it stands for one.
fn sign(symbol: &str) -> Option<Sign> {
    Some(match symbol {
        "=" => Sign::Is(Relation::Equal),
        "≠" => Sign::Is(Relation::Unequal),
        "<" => Sign::Is(Relation::Less),
        ">" => Sign::Is(Relation::Greater),
        "≤" | "≦" => Sign::Is(Relation::AtMost),
        "≥" | "≧" => Sign::Is(Relation::AtLeast),
        "⧏" | "⊲" | "◁" => Sign::Is(Relation::LessOrConfused),
        "⧐" | "⊳" | "▷" => Sign::Is(Relation::GreaterOrConfused),
        "≹" | "≸" | "\\ngtrless" | "\\nlessgtr" => Sign::Is(Relation::Confused),
        "≰" | "\\nleq" | "\\nleqslant" | "\\nleqq" => Sign::Is(Relation::GreaterOrConfused),
        "≱" | "\\ngeq" | "\\ngeqslant" | "\\ngeqq" => Sign::Is(Relation::LessOrConfused),
        "≮" | "\\nless" => Sign::IsNot(Relation::Less),
        "≯" | "\\ngtr" => Sign::IsNot(Relation::Greater),
        "∦" | "\\nparallel" | "≷" | "≶" | "\\gtrless" | "\\lessgtr" => Sign::IsNot(Relation::Confused),
        "≡" | "\\equiv" => Sign::Congruent,
        "≢" | "\\nequiv" => Sign::Incongruent,
        "≈" | "\\approx" | "\\sim" | "\\simeq" | "\\cong" | "\\ll" | "\\gg" | "\\lesssim" | "\\gtrsim" | "\\doteq" => {
            Sign::Vague
        }
        _ => return None,
    })
}

/// What `\not` makes of a relation.
fn negated(sign: Sign) -> Sign {
    match sign {
        Sign::Is(Relation::Equal) => Sign::Is(Relation::Unequal),
        Sign::Is(relation) => Sign::IsNot(relation),
        Sign::IsNot(relation) => Sign::Is(relation),
        Sign::Congruent => Sign::Incongruent,
        Sign::Incongruent | Sign::Vague => Sign::Vague,
    }
}

/// Whether the symbol always ends a statement, as `→`, `⇒` and `;` do.
fn is_separator(symbol: &str) -> bool {
    let names = "to rightarrow longrightarrow mapsto leadsto Rightarrow Longrightarrow Leftarrow Longleftarrow implies \
        impliedby iff Leftrightarrow Longleftrightarrow therefore because coloneqq triangleq checkmark square Box \
        blacksquare qed qedhere";
    match symbol.strip_prefix('\\') {
        Some(name) => names.split_whitespace().any(|known| known == name),
        None => [";", "→", "⇒", "⟹", "⇔", "⟺", "∴", "≔", "∎"].contains(&symbol),
    }
}

/// Turns symbols into relations, separators, wide spaces and moduli. A *modulus* is one node for a whole "mod n".
pub(super) fn combine(nodes: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut combined = Vec::with_capacity(nodes.len());
    let mut rest = &nodes[..];
    while let Some(first) = rest.first() {
        let Group { shape, length } = compound(rest).unwrap_or_else(|| Group { shape: single(first), length: 1 });
        combined.push(Node { shape, span: first.span.to(rest[length - 1].span) });
        rest = &rest[length..];
    }
    let mut nodes = with_moduli(combined);
    read_bars_as_relations(&mut nodes);
    for (place, brackets_around) in depths(&nodes).into_iter().enumerate() {
        if brackets_around == 0
            && let Some(shape) = punctuation(&nodes, place)
        {
            nodes[place].shape = shape;
        }
    }
    nodes
}

/// Neighbouring nodes that are read as one node.
struct Group<'a> {
    shape: Shape<'a>,
    /// How many nodes it takes.
    length: usize,
}

fn relation<'a>(relation: Relation) -> Shape<'a> {
    Shape::Relation(Sign::Is(relation))
}

/// What a node is by itself.
fn single<'a>(node: &Node<'a>) -> Shape<'a> {
    match sign(node.symbol()) {
        Some(sign) => Shape::Relation(sign),
        None if is_separator(node.symbol()) => Shape::Separator,
        None => node.shape.clone(),
    }
}

/// Reads the first few nodes as one, if they belong together as `<` and `=` do.
fn compound<'a>(nodes: &[Node<'a>]) -> Option<Group<'a>> {
    let spaces = nodes.iter().take_while(|node| matches!(node.shape, Shape::Space)).count();
    if spaces > 1 {
        return Some(Group { shape: Shape::WideSpace, length: spaces });
    }
    // `NO_CLOSER` and `NO_OPENER` are the undrawn brackets `\right.` and `\left.`. With only spaces and breaks between
    // them, they just carry a bracket over to the next row, so all of that counts as one space.
    if nodes[0].is(NO_CLOSER) {
        let breaks = nodes[1..].iter().take_while(|node| node.is_layout()).count();
        let opener_at = 1 + breaks;
        let is_reopened = nodes.get(opener_at)?.is(NO_OPENER);
        return is_reopened.then_some(Group { shape: Shape::Space, length: opener_at + 1 });
    }
    let [first, second, ..] = nodes else { return None };
    let shape = match (first.symbol(), second.symbol()) {
        ("\\not", "||") => Shape::Relation(Sign::IsNot(Relation::Confused)),
        ("\\not", symbol) => Shape::Relation(negated(sign(symbol)?)),
        ("=", "=") => relation(Relation::Equal),
        ("<", "=") => relation(Relation::AtMost),
        (">", "=") => relation(Relation::AtLeast),
        ("<", ">") => relation(Relation::Confused),
        // These are the arrows `=>` and `->`, and the signs of a definition.
        ("=" | "-", ">") | (":", "=") | ("=", ":") => Shape::Separator,
        ("|", "|") => Shape::Symbol("||"),
        _ => return None,
    };
    Some(Group { shape, length: 2 })
}

/// Outside brackets `||` is "confused with", `<|` is "less than or confused with", and `|>` is its converse.
/// Bars can also belong to an absolute value, a norm, or a game without its braces. If they might, they are left alone.
fn read_bars_as_relations(nodes: &mut Vec<Node<'_>>) {
    let single_bars = places_outside_brackets(nodes, "|");
    match single_bars[..] {
        [] => {
            let double_bars = places_outside_brackets(nodes, "||");
            if double_bars.iter().all(|&place| is_between_operands(nodes, place)) {
                for place in double_bars {
                    nodes[place].shape = relation(Relation::Confused);
                }
            }
        }
        [bar] => join_bar_to_inequality(nodes, bar),
        // Two or more single bars may pair up, as in `|x| < 1`.
        _ => {}
    }
}

fn places_outside_brackets(nodes: &[Node<'_>], symbol: &str) -> Vec<usize> {
    let depths = depths(nodes);
    (0..nodes.len()).filter(|&place| depths[place] == 0 && nodes[place].is(symbol)).collect()
}

/// Whether the double bar at this place has an operand on each side, as a relation has and the bars of a norm have not.
fn is_between_operands(nodes: &[Node<'_>], place: usize) -> bool {
    let Some(before) = nodes[..place].iter().rfind(|node| !node.is_layout()) else { return false };
    let Some(after) = nodes[place + 1..].iter().find(|node| !node.is_layout()) else { return false };
    let is_relation_or_bars = |node: &Node<'_>| node.is_relation() || node.is("||");
    let ends_operand = !is_relation_or_bars(before) && !before.is_operator() && !before.is(",");
    ends_operand && !is_relation_or_bars(after)
}

/// Makes one relation of `<|` or `|>`, if the bar at this place is part of either.
fn join_bar_to_inequality(nodes: &mut Vec<Node<'_>>, bar: usize) {
    let shape_at = |place: usize| nodes.get(place).map(|node| &node.shape);
    if bar > 0 && matches!(shape_at(bar - 1), Some(Shape::Relation(Sign::Is(Relation::Less)))) {
        nodes[bar - 1].shape = relation(Relation::LessOrConfused);
        nodes.remove(bar);
    } else if matches!(shape_at(bar + 1), Some(Shape::Relation(Sign::Is(Relation::Greater)))) {
        nodes[bar + 1].shape = relation(Relation::GreaterOrConfused);
        nodes.remove(bar);
    }
}

/// The new shape of the node at this place, if it is punctuation. The node must be outside all brackets.
fn punctuation<'a>(nodes: &[Node<'a>], place: usize) -> Option<Shape<'a>> {
    let (before, after) = (&nodes[..place], &nodes[place + 1..]);
    match nodes[place].symbol() {
        "." => {
            // A point ends no statement if it is followed by a digit, or by a game's symbol such as `∗` or `↑`.
            let is_in_number = after.first().is_some_and(|next| next.is_digit() || next.is_game_mark());
            let is_dot = |node: &Node<'_>| node.is(".");
            let is_in_ellipsis = before.last().is_some_and(is_dot) || after.first().is_some_and(is_dot);
            if is_in_number || is_in_ellipsis { None } else { Some(Shape::Separator) }
        }
        "," => comma(nodes, place),
        // These are "and" and "or" only between two relations. Between two numbers they are operations on bits.
        "∧" if relates_on_both_sides(before, after) => Some(Shape::Separator),
        "∨" if relates_on_both_sides(before, after) => Some(Shape::Or),
        _ => None,
    }
}

/// Whether the comma at this place is a separator or part of a number. `None` if it could be either.
fn comma<'a>(nodes: &[Node<'a>], place: usize) -> Option<Shape<'a>> {
    let (before, after) = (&nodes[..place], &nodes[place + 1..]);
    let digits_after = leading_digits(after);
    let is_between_digits = before.last().is_some_and(Node::is_digit) && digits_after > 0;
    let has_no_space_after = after.first().is_some_and(|next| next.span.start == nodes[place].span.end);
    let may_be_in_number = is_between_digits && has_no_space_after;
    if !may_be_in_number {
        return Some(Shape::Separator);
    }
    let may_mark_thousands = digits_after == 3;
    if may_mark_thousands || !relates_on_both_sides(before, after) {
        // `1,000` has a thousands mark. `1/2 = 0,5` cannot be two equations, so it has a decimal comma.
        Some(Shape::Symbol(DIGIT_COMMA))
    } else if after.get(digits_after).is_some_and(Node::is_relation) {
        // In `1 = 1,2 = 2` a relation comes straight after the digits. So `1,2` may well be a whole side of the chain
        // `1 = 1.2 = 2`, and that reading is as likely as two equations.
        None
    } else {
        // In `1 = 1,2 + 2 = 4` the digits after the comma start a longer expression. A chain is then the less likely
        // reading, so this is taken for two equations.
        Some(Shape::Separator)
    }
}

/// Whether the mathematics just before a symbol has a relation, and so has the mathematics just after it.
fn relates_on_both_sides(before: &[Node<'_>], after: &[Node<'_>]) -> bool {
    meets_relation(before.iter().rev()) && meets_relation(after.iter())
}

/// Whether a relation comes before anything that ends a statement.
fn meets_relation<'n>(nodes: impl Iterator<Item = &'n Node<'n>>) -> bool {
    for node in nodes {
        match node.shape {
            Shape::Relation(_) => return true,
            Shape::Separator | Shape::Or | Shape::RowBreak | Shape::Text(_) => return false,
            _ => {}
        }
    }
    false
}
