//! An expression as the author wrote it.

use super::Writer;
use crate::lang::show::text::outcome_letter;
use crate::lang::syntax::ast::{
    Call, CallOption, Clause, Comprehension, Literal, NumberStyle, Operator, Prefix, Relation, Uptimal,
};
use crate::lang::{Expr, Kind};
use crate::solver::{Leaf, Number, Player, Sides};

pub(crate) fn expression(expr: &Expr) -> String {
    let mut writer = Writer::default();
    writer.expr(expr);
    writer.0
}

fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Unequal => "≠",
        Relation::Less => "<",
        Relation::AtMost => "≤",
        Relation::Greater => ">",
        Relation::AtLeast => "≥",
        Relation::Confused => "∥",
        Relation::LessOrConfused => "⊲",
        Relation::GreaterOrConfused => "⊳",
        Relation::In => "∈",
    }
}

/// One more than the longest run of bars among the options that have no braces.
fn bars(options: &Sides<Vec<Expr>>) -> usize {
    let inner = |option: &Expr| if let Kind::Braces { options, bare: true } = &option.kind { bars(options) } else { 0 };
    1 + options.left.iter().chain(&options.right).map(inner).max().unwrap_or_default()
}

/// Whether it would run into a neighbouring sign, or lose its sign to one.
fn needs_parentheses(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Literal(literal) => literal
            .number
            .as_ref()
            .is_some_and(|number| number.is_negative() || literal.leaf.ups != 0.into() || literal.uptimal.is_some()),
        Kind::Prefix(Prefix::Minus | Prefix::Plus, _) => true,
        _ => false,
    }
}

impl Writer {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Literal(literal) => self.literal(literal),
            Kind::Bool(truth) => self.element("mtext", &truth.to_string()),
            Kind::None => self.element("mtext", "none"),
            Kind::Outcome(outcome) => self.element("mi", outcome_letter(*outcome)),
            Kind::Text(text) => self.element("mtext", text),
            Kind::Word(word) => self.element("mtext", word),
            Kind::Name(name) => self.element("mi", name),
            Kind::Braces { options, bare } => {
                self.game([&options.left, &options.right], bars(options), *bare, Self::expr)
            }
            Kind::PlusMinus(options) => self.row(|writer| {
                writer.mark("±");
                writer.both_ways(options);
            }),
            Kind::Parentheses(inner) => self.fenced("()", |writer| writer.expr(inner)),
            Kind::List(items) => self.fenced("[]", |writer| writer.separated(items, Self::expr)),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
            Kind::Prefix(prefix, operand) => self.row(|writer| writer.prefix(*prefix, operand)),
            Kind::Arithmetic(first, rest) => self.row(|writer| {
                writer.expr(first);
                for (operator, operand) in rest {
                    writer.operation(*operator, operand);
                }
            }),
            Kind::Range(ends) => self.between(&ends[..], |writer| writer.0.push_str("<mo>,</mo><mi>…</mi><mo>,</mo>")),
            Kind::Compare(first, rest) => self.row(|writer| {
                writer.expr(first);
                for (relation, operand) in rest {
                    writer.relation(symbol(*relation));
                    writer.expr(operand);
                }
            }),
            Kind::And(operands) => self.between(operands, |writer| writer.word("and")),
            Kind::Or(operands) => self.between(operands, |writer| writer.word("or")),
            Kind::If(parts) => self.row(|writer| {
                for (word, part) in ["if", "then", "else"].iter().zip(parts.iter()) {
                    writer.word(word);
                    writer.expr(part);
                }
            }),
            Kind::Is(pair) => self.between(&pair[..], |writer| writer.relation("=")),
            Kind::As(_, words) => self.element("mtext", words),
            Kind::Call(call) => self.call(call),
            Kind::Index(pair) => self.row(|writer| {
                writer.expr(&pair[0]);
                writer.fenced("[]", |writer| writer.expr(&pair[1]));
            }),
            Kind::Field(record, field) => self.row(|writer| {
                writer.expr(record);
                writer.element("mtext", &format!(".{field}"));
            }),
        }
    }

    fn literal(&mut self, literal: &Literal) {
        let number = literal.number.as_ref().unwrap_or(&Number::ZERO);
        let Some(uptimal) = literal.uptimal else {
            return self.atom(number, &literal.leaf, |writer| writer.digits(&literal.style));
        };
        self.row(|writer| {
            if !number.is_zero() {
                writer.atom(number, &Leaf::default(), |writer| writer.digits(&literal.style));
            }
            writer.uptimal(uptimal);
            if !literal.leaf.is_zero() {
                writer.atom(&Number::ZERO, &literal.leaf, |_| {});
            }
        });
    }

    fn digits(&mut self, style: &NumberStyle) {
        match style {
            NumberStyle::Digits(digits) => self.element("mn", if digits.is_empty() { "0" } else { digits }),
            NumberStyle::Fraction { whole, numerator, denominator } => {
                if !whole.is_empty() {
                    self.element("mn", whole);
                }
                self.fraction(numerator, denominator);
            }
        }
    }

    /// As the books print it: ↑², and ↓₂ for its negative.
    fn uptimal(&mut self, Uptimal { favours, n, is_sum }: Uptimal) {
        let (tag, arrow) = if favours == Player::Left { ("msup", "↑") } else { ("msub", "↓") };
        self.0.push_str(&format!("<{tag}>"));
        self.mark(arrow);
        self.fenced(if is_sum { "[]" } else { "" }, |writer| writer.element("mn", &n.to_string()));
        self.0.push_str(&format!("</{tag}>"));
    }

    fn between(&mut self, operands: &[Expr], separator: impl Fn(&mut Self)) {
        self.row(|writer| {
            for (place, operand) in operands.iter().enumerate() {
                if place > 0 {
                    separator(writer);
                }
                writer.expr(operand);
            }
        });
    }

    fn operand(&mut self, operand: &Expr) {
        self.fenced(if needs_parentheses(operand) { "()" } else { "" }, |writer| writer.expr(operand));
    }

    fn both_ways(&mut self, options: &[Expr]) {
        match options {
            [only] if !matches!(only.kind, Kind::Arithmetic(..)) => self.operand(only),
            _ => self.fenced("{}", |writer| writer.separated(options, Self::expr)),
        }
    }

    fn script(&mut self, tag: &str, base: impl FnOnce(&mut Self), script: &Expr) {
        self.0.push_str(&format!("<{tag}>"));
        self.row(base);
        self.row(|writer| writer.expr(script));
        self.0.push_str(&format!("</{tag}>"));
    }

    fn prefix(&mut self, prefix: Prefix, operand: &Expr) {
        match prefix {
            Prefix::Plus => self.mark("+"),
            Prefix::Minus => self.mark("−"),
            Prefix::Not => self.0.push_str(r#"<mtext>not</mtext><mspace width="0.33em"></mspace>"#),
            Prefix::Tiny(player) => {
                return self.script(
                    "msub",
                    |writer| writer.mark(if player == Player::Left { "+" } else { "−" }),
                    operand,
                );
            }
        }
        self.operand(operand);
    }

    fn operation(&mut self, operator: Operator, operand: &Expr) {
        match (operator, &operand.kind) {
            (Operator::AddBothWays, Kind::PlusMinus(options)) => {
                self.operator("±");
                return self.both_ways(options);
            }
            (Operator::Power, _) => return self.script("msup", |_| {}, operand),
            (Operator::Add | Operator::AddBothWays, _) => self.operator("+"),
            (Operator::Subtract, _) => self.operator("−"),
            (Operator::NimSum, _) => self.operator("⊕"),
            (Operator::Multiply, _) => self.operator("⋅"),
            (Operator::Divide, _) => self.mark("/"),
        }
        self.operand(operand);
    }

    fn call(&mut self, call: &Call) {
        self.row(|writer| {
            writer.element("mi", &call.name);
            writer.fenced("()", |writer| {
                writer.separated(&call.arguments, Self::expr);
                for (place, CallOption { name, value, .. }) in (call.arguments.len()..).zip(&call.options) {
                    if place > 0 {
                        writer.operator(",");
                    }
                    writer.element("mtext", &format!("{name}:\u{a0}"));
                    writer.expr(value);
                }
            });
        });
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        self.fenced(if comprehension.bracketed { "[]" } else { "" }, |writer| {
            writer.expr(&comprehension.item);
            for clause in &comprehension.clauses {
                if let Clause::For(variable, _) = clause {
                    writer.word("for");
                    writer.element("mi", variable);
                    writer.relation("∈");
                } else {
                    writer.word("if");
                }
                writer.expr(clause.expr());
            }
        });
    }
}
