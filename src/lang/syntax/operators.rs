//! The parser's operators, by recursive descent. Each method reads one level of precedence, loosest first.
//! `self.since(start, kind)` makes an expression that spans from `start` to the last token taken, and `self.nested`
//! counts one level towards the limit on nesting.
//!
//! Three signs are peculiar to games. `±G`, also written `+-G`, is the game `{G | -G}`. `⧾G` and `⧿G` are
//! infinitesimals, called *tiny* and *miny*. Also, `*` is a game called star, and `^` a game called up, so the lexer
//! gives a product the symbol `·`, even where its text is `*`.

use std::sync::Arc;

use super::ast::{Expr, Kind, Operator, Prefix, Relation};
use super::parser::{Parsed, Parser};
use super::token::TokenKind;
use super::two_readings;
use crate::diagnostic::{Diagnostic, Span};
use crate::solver::Player;

impl Parser {
    /// Any expression, with an `is` and an `as` if it has them. `subject is value` is a claim that *pins* a value, and
    /// `claim as "words"` shows the words in the claim's place.
    pub(super) fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            // Most options are lone literals, as in `{1, 2 | 0}`. They need not pass through every level of precedence.
            let ends_after_one_token =
                matches!(parser.peek_at(1).kind, TokenKind::Bars(_) | TokenKind::Symbol("}" | ","));
            if ends_after_one_token && matches!(parser.peek().kind, TokenKind::Literal(_)) {
                return parser.postfix();
            }
            let mut expr = parser.conditional()?;
            if parser.eat("is") {
                expr = parser.after_is(expr)?;
            }
            if parser.eat("as") {
                expr = parser.after_as(expr)?;
            }
            Ok(expr)
        })
    }

    /// The rest of `subject is value`.
    fn after_is(&mut self, subject: Expr) -> Parsed {
        let value = self.conditional()?;
        if self.at("is") {
            let error = Diagnostic::error("a claim has only one `is`").at(self.peek().span);
            return Err(error.help("write a span for each pin, or join comparisons: `a == 1 and b == 2`"));
        }
        Ok(self.since(subject.span, Kind::Is(Box::new([subject, value]))))
    }

    /// The rest of `claim as "words"`.
    fn after_as(&mut self, claim: Expr) -> Parsed {
        let TokenKind::Text(words) = self.peek().kind.clone() else { return Err(self.unexpected("words in quotes")) };
        self.advance();
        Ok(self.since(claim.span, Kind::As(Box::new(claim), words)))
    }

    /// `if … then … else …`, or anything that binds more tightly.
    fn conditional(&mut self) -> Parsed {
        let start = self.peek().span;
        if !self.eat("if") {
            return self.disjunction();
        }
        self.nested(|parser| {
            let condition = parser.conditional()?;
            parser.require("then")?;
            let then = parser.conditional()?;
            parser.require("else")?;
            let otherwise = parser.conditional()?;
            Ok(parser.since(start, Kind::If(Box::new([condition, then, otherwise]))))
        })
    }

    pub(super) fn disjunction(&mut self) -> Parsed {
        self.joined("or", Self::conjunction, Kind::Or)
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined("and", Self::negation, Kind::And)
    }

    /// Operands with `word` between them. One alone stays as it is.
    fn joined(&mut self, word: &str, operand: fn(&mut Self) -> Parsed, join: fn(Vec<Expr>) -> Kind) -> Parsed {
        let first = operand(self)?;
        if !self.at(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.since(operands[0].span, join(operands)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.peek().span;
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.since(start, Kind::Prefix(Prefix::Not, Box::new(operand))))
    }

    fn comparison(&mut self) -> Parsed {
        let first = self.range()?;
        let mut rest = Vec::new();
        while let Some(relation) = self.relation() {
            self.advance();
            rest.push((relation, self.range()?));
        }
        Ok(if rest.is_empty() { first } else { self.since(first.span, Kind::Compare(Box::new(first), rest)) })
    }

    /// The relation that comes next, which is not taken.
    fn relation(&self) -> Option<Relation> {
        match self.peek().kind {
            TokenKind::Relation(relation) => Some(relation),
            TokenKind::Symbol("in") => Some(Relation::In),
            _ => None,
        }
    }

    fn range(&mut self) -> Parsed {
        let from = self.sum()?;
        if !self.eat("..") {
            return Ok(from);
        }
        let to = self.sum()?;
        Ok(self.since(from.span, Kind::Range(Box::new([from, to]))))
    }

    fn sum(&mut self) -> Parsed {
        let first = self.product()?;
        if self.at("⊕") {
            return self.nim_sum(first);
        }
        let mut rest = Vec::new();
        loop {
            let sign = self.peek().span;
            if self.eat("+") {
                rest.push((Operator::Add, self.product()?));
            } else if self.eat("-") {
                self.refuse_tight_minus(sign)?;
                rest.push((Operator::Subtract, self.product()?));
            } else if self.eat("±") {
                // `3±1` is the sum of 3 and the game ±1.
                let both_ways = self.plus_minus(sign, Self::product)?;
                rest.push((Operator::AddBothWays, both_ways));
            } else {
                return Ok(self.chain(first, rest));
            }
        }
    }

    /// `a ⊕ b ⊕ …`, the exclusive or. It cannot be mixed with `+`, since no common rule says which binds tighter.
    fn nim_sum(&mut self, first: Expr) -> Parsed {
        let mut rest = Vec::new();
        while self.eat("⊕") {
            rest.push((Operator::NimSum, self.product()?));
        }
        Ok(self.chain(first, rest))
    }

    /// `3-1^` could mean 3 − (1 + ↑) or 3 − 1 + ↑, so it is refused. The minus has just been taken.
    fn refuse_tight_minus(&self, minus: Span) -> Result<(), Diagnostic> {
        let next = self.peek();
        let TokenKind::Literal(literal) = &next.kind else { return Ok(()) };
        // The arrows are either a count of ups, which is negative for downs, or an *uptimal*, which is a power of up.
        let has_arrows = literal.leaf.ups != 0.into() || literal.uptimal.is_some();
        let is_ambiguous = !next.after_space && literal.number.is_some() && has_arrows;
        if !is_ambiguous {
            return Ok(());
        }
        let text = &next.text;
        Err(two_readings(
            minus.to(next.span),
            &format!("`- ({text})` to subtract it all"),
            &format!("`+ (-{text})` to negate the number alone"),
        ))
    }

    fn product(&mut self) -> Parsed {
        let first = self.factor()?;
        let mut rest = Vec::new();
        loop {
            let operator = match self.peek().kind {
                TokenKind::Symbol("·") => Operator::Multiply,
                TokenKind::Symbol("/") => Operator::Divide,
                _ => return Ok(self.chain(first, rest)),
            };
            self.refuse_star_before_sign()?;
            self.advance();
            rest.push((operator, self.factor()?));
        }
    }

    /// `2 * - 1` could be a product, or the sum of 2, a star and −1, so it is refused. The `*` comes next.
    fn refuse_star_before_sign(&self) -> Result<(), Diagnostic> {
        let is_before_spaced_sign =
            matches!(self.peek_at(1).kind, TokenKind::Symbol("+" | "-")) && self.peek_at(2).after_space;
        if self.peek().text == "*" && is_before_spaced_sign {
            // The help tells the author to "write the sign against its number for a product", as in `2 * -1`.
            // For the sum, the author should write `2 + * - 1`.
            let as_product = "the sign against its number for a product";
            let as_sum = "`+ *` to add a star";
            return Err(two_readings(self.peek().span, as_product, as_sum));
        }
        Ok(())
    }

    /// Operands with operators between them. One alone stays as it is.
    fn chain(&self, first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
        if rest.is_empty() { first } else { self.since(first.span, Kind::Arithmetic(Box::new(first), rest)) }
    }

    /// A signed operand, with any tiny that is attached to it. Both `2Tiny(1)` and `2⧾1` mean 2 + tiny(1).
    fn factor(&mut self) -> Parsed {
        // An attached tiny turns the factor into a sum. Whether that sum needs parentheses depends on the token before
        // the factor, so this is asked before any token is taken.
        let needs_parentheses = self.sum_here_needs_parentheses();
        let operand = self.signed()?;
        let has_tiny = matches!(operand.kind, Kind::Literal(_)) && self.at_attached_tiny();
        if !has_tiny {
            return Ok(operand);
        }
        let tiny = self.signed()?;
        let sum = self.chain(operand, vec![(Operator::Add, tiny)]);
        Ok(if needs_parentheses { self.since(sum.span, Kind::Parentheses(Box::new(sum))) } else { sum })
    }

    /// Whether a sum such as `2⧾1` must be printed in parentheses if it starts at the next token. In `5 - 2⧾1` it must,
    /// since the minus applies to the whole sum. In `5 + 2⧾1` the parentheses would make no difference.
    fn sum_here_needs_parentheses(&self) -> bool {
        self.has_begun() && matches!(self.previous().kind, TokenKind::Symbol("-" | "·" | "/" | "±" | "⧾" | "⧿"))
    }

    /// Whether a tiny or a miny comes next, with no space before it. One in lower case does not count, since `2tiny(1)`
    /// could as well be a product.
    fn at_attached_tiny(&self) -> bool {
        let token = self.peek();
        let is_call = matches!(token.kind, TokenKind::Name(_)) && (token.text == "Tiny" || token.text == "Miny");
        // The lexer makes a `⧾` of the `tiny-` in `tiny-2`, so even a sign must be tested for lower case.
        let is_sign = matches!(token.kind, TokenKind::Symbol("⧾" | "⧿")) && !token.text.starts_with(char::is_lowercase);
        !token.after_space && (is_call || is_sign)
    }

    /// An operand with any number of signs before it.
    fn signed(&mut self) -> Parsed {
        let start = self.peek().span;
        let prefix = match self.peek().kind {
            TokenKind::Symbol("+") => Prefix::Plus,
            TokenKind::Symbol("-") => Prefix::Minus,
            TokenKind::Symbol("⧾") => Prefix::Tiny(Player::Left),
            TokenKind::Symbol("⧿") => Prefix::Tiny(Player::Right),
            TokenKind::Symbol("±") => {
                self.advance();
                return self.plus_minus(start, |parser| parser.nested(Self::factor));
            }
            _ => return self.power(),
        };
        self.advance();
        // A minus directly before a literal negates only the literal's number: `-1^` is the literal −1 + ↑.
        // In `--1^` the first minus is before another sign, so it stays a prefix and negates all of `-1^`.
        let is_minus_before_literal =
            matches!(prefix, Prefix::Minus) && matches!(self.peek().kind, TokenKind::Literal(_));
        let mut operand = self.nested(Self::signed)?;
        if is_minus_before_literal
            && let Kind::Literal(literal) = &mut operand.kind
            && let Some(number) = &mut Arc::make_mut(literal).number
        {
            *number = -&*number;
            return Ok(self.since(start, operand.kind));
        }
        Ok(self.since(start, Kind::Prefix(prefix, Box::new(operand))))
    }

    /// An operand, perhaps with an exponent. The symbol `power` is the lexer's name for the `^` of a TeX formula, and
    /// cannot be typed in an ordinary expression.
    fn power(&mut self) -> Parsed {
        let base = self.postfix()?;
        let rest = if self.eat("power") { vec![(Operator::Power, self.postfix()?)] } else { Vec::new() };
        Ok(self.chain(base, rest))
    }
}
