//! The parser's games, such as `{4, 2 | 0}`. A longer run of bars may stand in for inner braces, so `{4|2 || 0}` is
//! `{{4|2} | 0}`. The inner game is then called *bare*.

use super::ast::{Expr, Kind, Prefix};
use super::parser::{Parsed, Parser};
use super::token::TokenKind;
use super::two_readings;
use crate::diagnostic::{Diagnostic, Span};
use crate::solver::Sides;

/// What stands between a game's braces: lists of options, with a run of bars between each two. A list may be empty.
struct Row {
    lists: Vec<Vec<Expr>>,
    bars: Vec<Bars>,
}

impl Row {
    /// From its first option or bar to its last.
    fn span(&self) -> Span {
        let options = self.lists.iter().flatten().map(|option| option.span);
        let bars = self.bars.iter().map(|bars| bars.span);
        let cover_both = |a: Span, b: Span| a.min(b).to(a.max(b));
        options.chain(bars).reduce(cover_both).unwrap_or_default()
    }
}

/// A run of bars, such as `||`.
struct Bars {
    length: usize,
    span: Span,
}

impl Parser {
    /// Reads a game from its `{` on.
    pub(super) fn braces(&mut self) -> Parsed {
        let open = self.peek().span;
        self.advance();
        let mut row = Row { lists: Vec::with_capacity(2), bars: Vec::new() };
        row.lists.push(self.options()?);
        while self.eat_bars(&mut row) {
            row.lists.push(self.options()?);
        }
        self.close("}", open)?;
        if row.bars.is_empty() {
            let error = Diagnostic::error("a game needs a bar between Left's options and Right's")
                .at(open.to(self.previous().span));
            return Err(error.help("write a game as `{4|0}`, and a list as `[4, 0]`"));
        }
        let bare = false;
        let kind = self.divide(row, bare)?;
        // The expression's span runs from `open` to the last token taken.
        Ok(self.since(open, kind))
    }

    /// Reads what follows a `+-` at `sign`: options in brackets, or else one operand, which `operand` reads.
    pub(super) fn plus_minus(&mut self, sign: Span, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let open = self.peek().span;
        let options = if self.at_options_in_brackets() {
            let closer = if self.at("{") { "}" } else { ")" };
            self.advance();
            let options = self.options()?;
            self.close(closer, open)?;
            options
        } else {
            vec![operand(self)?]
        };
        Ok(self.since(sign, Kind::PlusMinus(options)))
    }

    /// Whether a list of options comes next, as in `+-{1, 2}` and `+-(1, 2)`. Braces with a bar of their own hold one
    /// game, and so do parentheses with no comma.
    fn at_options_in_brackets(&self) -> bool {
        if !self.at("{") && !self.at("(") {
            return false;
        }
        let is_in_braces = self.at("{");
        let mut depth = 0usize;
        let mut has_comma = false;
        let mut ahead = 0;
        loop {
            match self.peek_at(ahead).kind {
                TokenKind::Bars(_) if depth == 1 => return false,
                TokenKind::End => return false,
                TokenKind::Symbol(",") if depth == 1 => has_comma = true,
                TokenKind::Symbol("{" | "(" | "[") => depth += 1,
                TokenKind::Symbol("}" | ")" | "]") if depth == 1 => return is_in_braces || has_comma,
                TokenKind::Symbol("}" | ")" | "]") => depth -= 1,
                _ => {}
            }
            ahead += 1;
        }
    }

    /// If a bar follows `first`, reads the rest of a game without braces, such as `4|0`. Otherwise it gives `first`
    /// back.
    pub(super) fn finish_braceless(&mut self, first: Expr) -> Parsed {
        if !matches!(self.peek().kind, TokenKind::Bars(_)) {
            return Ok(first);
        }
        let start = first.span;
        let mut row = Row { lists: vec![vec![first]], bars: Vec::new() };
        let needs_braces =
            |span: Span, why: &str| Diagnostic::error(format!("this game needs its braces, since {why}")).at(span);
        while self.eat_bars(&mut row) {
            if matches!(self.peek().kind, TokenKind::End | TokenKind::Bars(_) | TokenKind::Symbol(")")) {
                return Err(needs_braces(start.to(self.previous().span), "one side is empty"));
            }
            row.lists.push(vec![self.expression()?]);
        }
        let span = start.to(self.previous().span);

        if self.at(",") {
            return Err(needs_braces(span, "the comma could divide options or arguments"));
        }
        if row.lists.iter().flatten().any(is_claim) {
            return Err(needs_braces(span, "the comparison could be inside it or outside"));
        }
        // It lies inside no other game, so it is shown with braces although it was typed without.
        let bare = false;
        Ok(Expr { kind: self.divide(row, bare)?, span })
    }

    /// If a run of bars comes next, takes it and adds it to the row.
    fn eat_bars(&mut self, row: &mut Row) -> bool {
        let TokenKind::Bars(length) = self.peek().kind else { return false };
        row.bars.push(Bars { length, span: self.peek().span });
        self.advance();
        true
    }

    /// Reads a list of options, which may be empty.
    fn options(&mut self) -> Result<Vec<Expr>, Diagnostic> {
        if matches!(self.peek().kind, TokenKind::Bars(_) | TokenKind::Symbol("}") | TokenKind::End) {
            return Ok(Vec::new());
        }
        let mut options = vec![self.expression()?];
        while self.eat(",") {
            options.push(self.expression()?);
        }
        Ok(options)
    }

    /// Makes a game of a row that has some bars. The longest run of them divides Left's options from Right's.
    fn divide(&mut self, mut row: Row, bare: bool) -> Result<Kind, Diagnostic> {
        // Nearly every game has just one run of bars, and so a plain list on each side.
        if let [left, right] = &mut row.lists[..] {
            let options = Sides::new(std::mem::take(left), std::mem::take(right));
            return Ok(Kind::Braces { options: Box::new(options), bare });
        }
        let longest = row.bars.iter().map(|bars| bars.length).max().unwrap_or_default();
        let dividers: Vec<usize> = (0..row.bars.len()).filter(|&index| row.bars[index].length == longest).collect();
        if let [first, second, ..] = dividers[..] {
            return Err(equal_bars(row.bars[first].span.to(row.bars[second].span), longest));
        }
        // Run `i` stands between lists `i` and `i + 1`, so Right's side starts at the same index in both vectors.
        let after_divider = dividers[0] + 1;
        let right = Row { lists: row.lists.split_off(after_divider), bars: row.bars.split_off(after_divider) };
        // Without the divider itself, what remains is Left's side.
        row.bars.pop();
        let options = Sides::new(self.side(row)?, self.side(right)?);
        Ok(Kind::Braces { options: Box::new(options), bare })
    }

    /// The options on one side of the dividing bars: a list, or one game if shorter bars remain.
    fn side(&mut self, mut row: Row) -> Result<Vec<Expr>, Diagnostic> {
        if row.bars.is_empty() {
            // With no bars, the row has just one list.
            return Ok(row.lists.swap_remove(0));
        }
        let span = row.span();
        let bare = true;
        // An inner game counts towards the limit on nesting, as it would with braces.
        let game = self.nested(|parser| Ok(Expr { kind: parser.divide(row, bare)?, span }))?;
        Ok(vec![game])
    }
}

/// The error for two runs of bars of this length, either of which could divide the game.
fn equal_bars(span: Span, length: usize) -> Diagnostic {
    let short = "|".repeat(length);
    let long = "|".repeat(length + 1);
    let suggestion = |first_bars: &str, second_bars: &str, meaning: &str| {
        let game = ["{a", first_bars, "b", second_bars, "c}"].concat();
        format!("`{game}` for `{meaning}`")
    };
    let first_divides = suggestion(&long, &short, "{a|{b|c}}");
    let second_divides = suggestion(&short, &long, "{{a|b}|c}");
    two_readings(span, &first_divides, &second_divides)
}

/// Whether the expression's outermost operator is a comparison, or binds more loosely than one.
fn is_claim(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        Kind::Compare(..)
            | Kind::Is(_)
            | Kind::As(..)
            | Kind::And(_)
            | Kind::Or(_)
            | Kind::If(_)
            | Kind::Prefix(Prefix::Not, _)
    )
}
