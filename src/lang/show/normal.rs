//! An expression in one fixed spelling, whatever spaces, TeX or Unicode it was typed with. Inner games get their
//! braces, so `{5 || 3|1}` is spelt `{5|{3|1}}`.
//!
//! Figures' file names are made from this text, so it must never change.

use std::fmt;

use super::plain::{atom, outcome_letter, quoted};
use crate::lang::syntax::ast::{Call, Clause, Comprehension, Literal, Operator, Prefix, Relation};
use crate::lang::{Expr, Kind};
use crate::solver::{Leaf, Number, Player};

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Literal(literal) => f.write_str(&literal_text(literal)),
            Kind::Bool(truth) => write!(f, "{truth}"),
            Kind::None => f.write_str("none"),
            Kind::Outcome(outcome) => f.write_str(outcome_letter(*outcome)),
            Kind::Text(text) => f.write_str(&quoted(text)),
            Kind::Word(word) => f.write_str(word),
            Kind::Name(name) => f.write_str(name),
            Kind::Braces { options, .. } => {
                write!(f, "{{{}|{}}}", joined(&options.left, ","), joined(&options.right, ","))
            }
            Kind::PlusMinus(options) => write!(f, "+-{{{}}}", joined(options, ",")),
            Kind::Parentheses(inner) => write!(f, "({inner})"),
            Kind::List(items) => write!(f, "[{}]", joined(items, ", ")),
            Kind::Comprehension(comprehension) => f.write_str(&comprehension_text(comprehension)),
            Kind::Prefix(prefix, operand) => f.write_str(&prefixed(*prefix, operand)),
            Kind::Arithmetic(first, rest) => {
                first.fmt(f)?;
                for (operator, operand) in rest {
                    write!(f, " {} {operand}", operator_sign(*operator))?;
                }
                Ok(())
            }
            Kind::Range(ends) => f.write_str(&joined(&ends[..], "..")),
            Kind::Compare(first, rest) => {
                first.fmt(f)?;
                for (relation, operand) in rest {
                    write!(f, " {} {operand}", relation_sign(*relation))?;
                }
                Ok(())
            }
            Kind::And(operands) => f.write_str(&joined(operands, " and ")),
            Kind::Or(operands) => f.write_str(&joined(operands, " or ")),
            Kind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                write!(f, "if {condition} then {then} else {otherwise}")
            }
            Kind::Is(pair) => f.write_str(&joined(&pair[..], " is ")),
            Kind::As(claim, words) => write!(f, "{claim} as {}", quoted(words)),
            Kind::Call(call) => f.write_str(&call_text(call)),
            Kind::Index(pair) => {
                let [list, index] = &**pair;
                write!(f, "{list}[{index}]")
            }
            Kind::Field(record, field) => write!(f, "{record}.{field}"),
        }
    }
}

fn comprehension_text(comprehension: &Comprehension) -> String {
    let mut text = comprehension.item.to_string();
    for clause in &comprehension.clauses {
        text += &match clause {
            Clause::For(variable, list) => format!(" for {variable} in {list}"),
            Clause::If(condition) => format!(" if {condition}"),
        };
    }
    if comprehension.bracketed { format!("[{text}]") } else { text }
}

fn call_text(call: &Call) -> String {
    let mut arguments: Vec<String> = call.arguments.iter().map(Expr::to_string).collect();
    for option in &call.options {
        arguments.push(format!("{}: {}", option.name, option.value));
    }
    format!("{}({})", call.name, arguments.join(", "))
}

/// An operand with a prefix before it.
pub(in crate::lang) fn prefixed(prefix: Prefix, operand: impl fmt::Display) -> String {
    match prefix {
        Prefix::Plus => format!("+{operand}"),
        Prefix::Minus => format!("-{operand}"),
        Prefix::Not => format!("not {operand}"),
        // "Tiny" is the name of a kind of infinitesimal, and "miny" is the name of its negative.
        Prefix::Tiny(Player::Left) => format!("tiny({operand})"),
        Prefix::Tiny(Player::Right) => format!("miny({operand})"),
    }
}

/// A number, then arrows, then a star. The arrows ↑ and ↓ are spelt `^` and `v`, so ½↑∗ is `1/2^*`. The literal's
/// `leaf` holds the arrows and the star.
///
/// An *uptimal* is an arrow with an exponent. `^<3>` is the power ↑³, and `^[3]` is the sum ↑ + ↑² + ↑³.
fn literal_text(literal: &Literal) -> String {
    let number = literal.number.as_ref().unwrap_or(&Number::ZERO);
    let Some(uptimal) = literal.uptimal else { return atom(number, &literal.leaf) };
    let no_arrows_or_star = Leaf::default();
    let mut text = if number.is_zero() { String::new() } else { atom(number, &no_arrows_or_star) };
    text.push(if uptimal.favours == Player::Left { '^' } else { 'v' });
    let exponent = if uptimal.is_sum { format!("[{}]", uptimal.n) } else { format!("<{}>", uptimal.n) };
    text.push_str(&exponent);
    // An uptimal stands in place of the arrows, so this can only add a star.
    if !literal.leaf.is_zero() {
        text.push_str(&atom(&Number::ZERO, &literal.leaf));
    }
    text
}

fn joined(exprs: &[Expr], separator: &str) -> String {
    exprs.iter().map(Expr::to_string).collect::<Vec<_>>().join(separator)
}

pub(in crate::lang) fn operator_sign(operator: Operator) -> &'static str {
    match operator {
        // `AddBothWays` is the `+-` of `3+-1`. Its operand is a `PlusMinus`, which writes a `+-` of its own.
        Operator::Add | Operator::AddBothWays => "+",
        Operator::Subtract => "-",
        Operator::NimSum => "⊕",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Power => "^",
    }
}

pub(in crate::lang) fn relation_sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "==",
        Relation::Unequal => "!=",
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
        Relation::Confused => "<>",
        Relation::LessOrConfused => "<|",
        Relation::GreaterOrConfused => "|>",
        Relation::In => "in",
    }
}
