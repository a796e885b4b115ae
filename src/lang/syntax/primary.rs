//! The parser's operands: names, constants, brackets, calls, indexing and fields. Each method reads one from the next
//! token on. `self.since(start, kind)` makes an expression that spans from `start` to the last token taken.

use super::ast::{Call, CallOption, Clause, Comprehension, Expr, Kind, Name};
use super::parser::{Parsed, Parser};
use super::token::{TokenKind, name_problem};
use crate::diagnostic::{Diagnostic, Span};
use crate::solver::Outcome;

impl Parser {
    /// An operand, with any indices and fields after it. Each of those makes the tree deeper, so `descend` counts it
    /// against the limit on nesting.
    pub(super) fn postfix(&mut self) -> Parsed {
        let mut expr = self.primary()?;
        let outer_depth = self.depth;
        loop {
            let start = expr.span;
            let open = self.peek().span;
            let kind = if self.eat("[") {
                let index = self.expression()?;
                self.close("]", open)?;
                Kind::Index(Box::new([expr, index]))
            } else if self.eat(".") {
                Kind::Field(Box::new(expr), self.name()?)
            } else {
                self.depth = outer_depth;
                return Ok(expr);
            };
            self.descend()?;
            expr = self.since(start, kind);
        }
    }

    fn primary(&mut self) -> Parsed {
        let start = self.peek().span;
        let kind = match self.peek().kind.clone() {
            TokenKind::Literal(literal) => Kind::Literal(literal),
            TokenKind::Text(text) => Kind::Text(text),
            TokenKind::Constant(word) => constant(word),
            TokenKind::Name(name) if self.peek_at(1).kind == TokenKind::Symbol("(") => return self.call(name),
            TokenKind::Name(name) => Kind::Name(name),
            TokenKind::Symbol("{") => return self.braces(),
            TokenKind::Symbol("[") => return self.list(),
            TokenKind::Symbol("(") => {
                self.advance();
                let inner = self.expression()?;
                self.close(")", start)?;
                return Ok(self.since(start, Kind::Parentheses(Box::new(inner))));
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        Ok(self.since(start, kind))
    }

    fn name(&mut self) -> Result<Name, Diagnostic> {
        let token = self.peek();
        let TokenKind::Name(name) = token.kind.clone() else {
            // The token may be a reserved word, such as `for`. In that case the error says so.
            if token.text.starts_with(char::is_alphabetic)
                && let Some(problem) = name_problem(&token.text)
            {
                return Err(Diagnostic::error(problem).at(token.span));
            }
            return Err(self.unexpected("a name"));
        };
        self.advance();
        Ok(name)
    }

    /// Takes the closing bracket for the one at `open`.
    pub(super) fn close(&mut self, bracket: &str, open: Span) -> Result<(), Diagnostic> {
        if self.peek().kind == TokenKind::End {
            return Err(Diagnostic::error("this bracket is never closed")
                .at(open)
                .label(format!("needs a `{bracket}`")));
        }
        self.require(bracket)
    }

    /// `[a, b]` or `[item for …]`.
    fn list(&mut self) -> Parsed {
        let open = self.peek().span;
        self.advance();
        let mut items = Vec::new();
        while !self.at("]") {
            let item = self.expression()?;
            if items.is_empty() && self.at("for") {
                let bracketed = true;
                let kind = self.comprehension(item, bracketed)?;
                self.close("]", open)?;
                return Ok(self.since(open, kind));
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
        }
        self.close("]", open)?;
        Ok(self.since(open, Kind::List(items)))
    }

    /// The `for` and `if` clauses after `item`. They run inside one another, so each counts as nesting.
    /// A clause holds a `disjunction`, which is any expression without an outer `if … then … else`, `is` or `as`.
    fn comprehension(&mut self, item: Expr, bracketed: bool) -> Result<Kind, Diagnostic> {
        let outer_depth = self.depth;
        let mut clauses = Vec::new();
        loop {
            self.descend()?;
            if self.eat("for") {
                let variable = self.name()?;
                self.require("in")?;
                clauses.push(Clause::For(variable, self.disjunction()?));
            } else if self.eat("if") {
                clauses.push(Clause::If(self.disjunction()?));
            } else {
                self.depth = outer_depth;
                return Ok(Kind::Comprehension(Box::new(Comprehension { item, clauses, bracketed })));
            }
        }
    }

    /// A call, whose name and opening parenthesis are the next two tokens.
    fn call(&mut self, name: Name) -> Parsed {
        let name_span = self.peek().span;
        self.advance();
        let open = self.peek().span;
        self.advance();
        let mut call = Call { name, name_span, arguments: Vec::new(), options: Vec::new() };
        while !self.at(")") {
            self.argument(&mut call)?;
            if !self.eat(",") {
                break;
            }
        }
        self.close(")", open)?;
        Ok(self.since(name_span, Kind::Call(Box::new(call))))
    }

    /// Reads one argument, named or not, and adds it to the call.
    fn argument(&mut self, call: &mut Call) -> Result<(), Diagnostic> {
        if self.peek_at(1).kind == TokenKind::Symbol(":") {
            return self.call_option(call);
        }
        let start = self.peek().span;
        let mut argument = self.expression()?;
        // The first argument may leave off its brackets or braces, as in `all(… for x in xs)` and `mean(4|0)`.
        let is_first = call.arguments.is_empty() && call.options.is_empty();
        if is_first && self.at("for") {
            let bracketed = false;
            let kind = self.comprehension(argument, bracketed)?;
            argument = self.since(start, kind);
        } else if is_first {
            argument = self.finish_braceless(argument)?;
        }
        call.arguments.push(argument);
        Ok(())
    }

    /// Reads `name: value`, and adds it to the call.
    fn call_option(&mut self, call: &mut Call) -> Result<(), Diagnostic> {
        let name_span = self.peek().span;
        let name = self.name()?;
        if call.options.iter().any(|given| given.name == name) {
            return Err(Diagnostic::error(format!("the option `{name}` is given twice")).at(name_span));
        }
        // This takes the colon, which the caller has seen.
        self.advance();
        // A bare name may be one of the option's own words, as `left` is in `first: left`.
        let value = self.expression()?.into_value_of(&name);
        call.options.push(CallOption { name, name_span, value });
        Ok(())
    }
}

/// The meaning of a `TokenKind::Constant`, which is `true`, `false`, `none` or a letter that says who wins a game.
/// The winner is Left (`L`), Right (`R`), whoever starts (`N`), or whoever does not start (`P`).
fn constant(word: &str) -> Kind {
    match word {
        "true" => Kind::Bool(true),
        "false" => Kind::Bool(false),
        "L" => Kind::Outcome(Outcome::Left),
        "R" => Kind::Outcome(Outcome::Right),
        "N" => Kind::Outcome(Outcome::Next),
        "P" => Kind::Outcome(Outcome::Previous),
        _ => Kind::None,
    }
}
