//! An expression as MathML, in the form that the author wrote it.
//!
//! The `Writer`'s methods differ in the space that they leave around a symbol. `tight` leaves none.

use super::{Brackets, Writer};
use crate::lang::show::plain::outcome_letter;
use crate::lang::syntax::ast::{
    Call, Clause, Comprehension, Literal, NumberStyle, Operator, Prefix, Relation, Uptimal,
};
use crate::lang::{Expr, Kind};
use crate::solver::{Leaf, Number, Player, Sides};

pub(crate) fn expression(expr: &Expr) -> String {
    let mut writer = Writer::default();
    writer.expr(expr);
    writer.out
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

/// How many bars stand between Left's options and Right's. There must be more than in any `bare` option, which
/// is a game without braces of its own, as `4|2` is in `{4|2 || 0}`.
fn bars(options: &Sides<Vec<Expr>>) -> usize {
    let mut longest_inside = 0;
    for option in options.left.iter().chain(&options.right) {
        if let Kind::Braces { options: inner, bare: true } = &option.kind {
            longest_inside = longest_inside.max(bars(inner));
        }
    }
    longest_inside + 1
}

/// Whether an operand would be misread after a sign. It would if it has a sign of its own. It would also if it is a
/// number with arrows: 1↑ means 1 + ↑, so its negative must be written −(1↑).
fn needs_parentheses(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Literal(literal) => {
            // `leaf.ups` counts plain arrows, as in ↑↑. An `uptimal` is a power of an arrow, such as ↑².
            let has_arrows = literal.leaf.ups != 0.into() || literal.uptimal.is_some();
            literal.number.as_ref().is_some_and(|number| number.is_negative() || has_arrows)
        }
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
            Kind::Braces { options, bare } => self.game(options, bars(options), *bare, Self::expr),
            Kind::PlusMinus(options) => self.row(|writer| {
                writer.tight("±");
                writer.after_plus_minus(options);
            }),
            Kind::Parentheses(inner) => self.enclosed(Brackets::Round, inner),
            Kind::List(items) => self.fenced(Brackets::Square, |writer| writer.separated(items, Self::expr)),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
            Kind::Prefix(prefix, operand) => self.row(|writer| writer.prefix(*prefix, operand)),
            Kind::Arithmetic(first, rest) => self.row(|writer| writer.arithmetic(first, rest)),
            Kind::Range(ends) => self.joined(ends.as_slice(), Self::ellipsis),
            Kind::Compare(first, rest) => self.row(|writer| writer.comparison(first, rest)),
            Kind::And(operands) => self.joined(operands, |writer| writer.word("and")),
            Kind::Or(operands) => self.joined(operands, |writer| writer.word("or")),
            Kind::If(parts) => self.row(|writer| writer.conditional(parts)),
            // `subject is value` is shown as an equation, and `claim as "words"` as the words alone.
            Kind::Is(pair) => self.joined(pair.as_slice(), |writer| writer.relation("=")),
            Kind::As(_, words) => self.element("mtext", words),
            Kind::Call(call) => self.row(|writer| {
                writer.element("mi", &call.name);
                writer.fenced(Brackets::Round, |writer| writer.arguments(call));
            }),
            Kind::Index(pair) => self.row(|writer| {
                let [list, index] = &**pair;
                writer.expr(list);
                writer.enclosed(Brackets::Square, index);
            }),
            Kind::Field(record, field) => self.row(|writer| {
                writer.expr(record);
                writer.element("mtext", &format!(".{field}"));
            }),
        }
    }

    fn enclosed(&mut self, brackets: Brackets, expr: &Expr) {
        self.fenced(brackets, |writer| writer.expr(expr));
    }

    fn ellipsis(&mut self) {
        self.out.push_str("<mo>,</mo><mi>…</mi><mo>,</mo>");
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) {
        self.expr(first);
        for (operator, operand) in rest {
            self.operation(*operator, operand);
        }
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Relation, Expr)]) {
        self.expr(first);
        for (relation, operand) in rest {
            self.relation(symbol(*relation));
            self.expr(operand);
        }
    }

    fn conditional(&mut self, parts: &[Expr; 3]) {
        for (word, part) in ["if", "then", "else"].iter().zip(parts) {
            self.word(word);
            self.expr(part);
        }
    }

    /// A number, then arrows, then a star, as in 1↑∗. The literal's `leaf` holds the arrows and the star.
    /// In place of the arrows there may be an *uptimal*, which is a power of an arrow, such as ↑².
    fn literal(&mut self, literal: &Literal) {
        let number = literal.number.as_ref().unwrap_or(&Number::ZERO);
        // `atom` writes a number and then a leaf. Its last argument writes the number's digits.
        let write_digits = |writer: &mut Self| writer.digits(&literal.style);
        let Some(uptimal) = literal.uptimal else {
            return self.atom(number, &literal.leaf, write_digits);
        };
        self.row(|writer| {
            if !number.is_zero() {
                writer.atom(number, &Leaf::default(), write_digits);
            }
            writer.uptimal(uptimal);
            if !literal.leaf.is_zero() {
                // Only the star is left, so there are no digits to write.
                writer.atom(&Number::ZERO, &literal.leaf, |_| {});
            }
        });
    }

    /// A number without its sign, as it was typed. It is 0 if the literal has no digits, as `*0` has none.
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

    /// A power of ↑ as the books print it: ↑², and ↓₂ for its negative. For a sum of powers, `n` is in square brackets.
    fn uptimal(&mut self, Uptimal { favours, n, is_sum }: Uptimal) {
        let (tag, arrow) = if favours == Player::Left { ("msup", "↑") } else { ("msub", "↓") };
        self.parent(tag, |writer| {
            writer.tight(arrow);
            writer.fenced(Brackets::Square.only_if(is_sum), |writer| writer.element("mn", &n.to_string()));
        });
    }

    /// A row of the operands, with whatever `separator` writes between each two.
    fn joined(&mut self, operands: &[Expr], separator: impl Fn(&mut Self)) {
        self.row(|writer| {
            for (place, operand) in operands.iter().enumerate() {
                if place > 0 {
                    separator(writer);
                }
                writer.expr(operand);
            }
        });
    }

    /// An expression that follows a sign.
    fn operand(&mut self, operand: &Expr) {
        self.enclosed(Brackets::Round.only_if(needs_parentheses(operand)), operand);
    }

    /// What follows a ±: one operand, or options in braces.
    fn after_plus_minus(&mut self, options: &[Expr]) {
        match options {
            [only] if !matches!(only.kind, Kind::Arithmetic(..)) => self.operand(only),
            _ => self.fenced(Brackets::Curly, |writer| writer.separated(options, Self::expr)),
        }
    }

    /// Whatever `base` writes, with a subscript or a superscript. `tag` says which.
    fn script(&mut self, tag: &str, base: impl FnOnce(&mut Self), script: &Expr) {
        self.parent(tag, |writer| {
            writer.row(base);
            writer.enclosed(Brackets::None, script);
        });
    }

    /// A prefix and the operand after it.
    fn prefix(&mut self, prefix: Prefix, operand: &Expr) {
        match prefix {
            Prefix::Plus => self.tight("+"),
            Prefix::Minus => self.tight("−"),
            Prefix::Not => self.out.push_str(r#"<mtext>not</mtext><mspace width="0.33em"></mspace>"#),
            // The infinitesimals *tiny* and *miny* are a + and a −, with the operand as a subscript.
            Prefix::Tiny(player) => return self.script("msub", |writer| writer.tiny_sign(player), operand),
        }
        self.operand(operand);
    }

    /// An operator and the operand after it.
    fn operation(&mut self, operator: Operator, operand: &Expr) {
        match (operator, &operand.kind) {
            // `3+-1` is read as 3 plus the game ±1, and is shown as 3 ± 1.
            (Operator::AddBothWays, Kind::PlusMinus(options)) => {
                self.operator("±");
                return self.after_plus_minus(options);
            }
            // The base has been written already, so the exponent hangs on an empty row.
            (Operator::Power, _) => return self.script("msup", |_| {}, operand),
            // `AddBothWays` is here only to complete the match. The parser always gives it a `PlusMinus` operand.
            (Operator::Add | Operator::AddBothWays, _) => self.operator("+"),
            (Operator::Subtract, _) => self.operator("−"),
            (Operator::NimSum, _) => self.operator("⊕"),
            (Operator::Multiply, _) => self.operator("⋅"),
            (Operator::Divide, _) => self.tight("/"),
        }
        self.operand(operand);
    }

    fn arguments(&mut self, call: &Call) {
        self.separated(&call.arguments, Self::expr);
        if !call.arguments.is_empty() && !call.options.is_empty() {
            self.operator(",");
        }
        self.separated(&call.options, |writer, option| {
            writer.element("mtext", &format!("{}:\u{a0}", option.name));
            writer.expr(&option.value);
        });
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        self.fenced(Brackets::Square.only_if(comprehension.bracketed), |writer| {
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
