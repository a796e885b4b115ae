//! Checks a claim, and says what was written and what was computed when it is false.
//!
//! A *pin* is a claim that gives the value of its *subject* in writing, as `mean(G) is 2` and `2 == mean(G)` do.
//! A comparison is a *chain*, such as `a < b <= c`, in which each relation is a *link* between two *sides*.
//! `and` joins the *parts* of a claim, and each part is recorded by itself.

use super::fault::Evaluated;
use super::interpreter::{Chain, FalseLink, Operand};
use super::syntax::ast::Relation;
use super::{Expr, Interpreter, JudgedPart, Kind, Name, Value, comparison};
use crate::diagnostic::{Diagnostic, Source, Span};

/// The value of an expression, or else the error that says why it is a false claim. In an `Evaluated<Verdict>`, the
/// outer `Err` means that it could not be computed, and `Ok(Err(…))` that it was computed and is false.
type Verdict = Result<Value, Diagnostic>;

/// A claim that an expression has a value that the author wrote down.
struct Pin<'e> {
    subject: &'e Expr,
    written: &'e Expr,
    /// 0 if the subject is on the left, and 1 if it is on the right.
    subject_side: usize,
}

impl<'e> Pin<'e> {
    /// `None` if the claim is no pin.
    fn of(claim: &'e Expr) -> Option<Self> {
        if let Kind::Is(pair) = &claim.kind {
            let [subject, written] = &**pair;
            return Some(Self { subject, written, subject_side: 0 });
        }
        let Kind::Compare(left, links) = &claim.kind else { return None };
        let [(Relation::Equal, right)] = &links[..] else { return None };
        if is_written_out(right) {
            Some(Self { subject: left, written: right, subject_side: 0 })
        } else if is_written_out(left) {
            Some(Self { subject: right, written: left, subject_side: 1 })
        } else {
            None
        }
    }

    /// The pin as the ledger needs it: the subject, and the value that the subject came to.
    /// `sides` has the computed values of the left side and the right side.
    fn record(&self, span: Span, sides: &[Value], result_names: Vec<Name>) -> JudgedPart {
        JudgedPart {
            subject: self.subject.to_string(),
            // Every pin is kept in one spelling, so `2 == mean(G)` becomes `mean(G) is 2`.
            expr: Expr { kind: Kind::Is(Box::new([self.subject.clone(), self.written.clone()])), span },
            value: sides[self.subject_side].clone(),
            is_pinned: true,
            // The ledger lists the sides only of a comparison that is not a pin.
            sides: Vec::new(),
            words: None,
            results: result_names,
        }
    }
}

impl Interpreter<'_> {
    /// The value of an expression that may be a claim, or the error for a claim that is false.
    pub(crate) fn judge(&mut self, expr: &Expr, source: &Source) -> Evaluated<Verdict> {
        // The previous claim may have left its counterexample and its parts behind.
        self.counterexample = None;
        if let Some(parts) = &mut self.judged_parts {
            parts.clear();
        }
        let with_note = |error| note_false_product(error, expr, source);
        match self.judge_part(expr, source) {
            Ok(verdict) => Ok(verdict.map_err(with_note)),
            Err(fault) => Err(fault.map(with_note)),
        }
    }

    /// Checks a claim, and gives its error if it is false. An expression that is neither true nor false is a fault.
    pub(crate) fn refute(&mut self, claim: &Expr, source: &Source) -> Evaluated<Option<Diagnostic>> {
        match self.judge(claim, source)? {
            Err(failure) => Ok(Some(failure)),
            Ok(Value::Bool(_)) => Ok(None),
            Ok(value) => {
                let error = Diagnostic::error(format!("this is {}, and claims nothing", value.kind()));
                Err(error.at(claim.span).help("compare it with what it should be").into())
            }
        }
    }

    /// Judges a whole claim, or one of the parts that `and` joins.
    fn judge_part(&mut self, expr: &Expr, source: &Source) -> Evaluated<Verdict> {
        if let Some(chain) = Chain::of(expr) {
            return self.judge_comparison(expr, chain, source);
        }
        match &expr.kind {
            Kind::Parentheses(inner) => self.judge_part(inner, source),
            Kind::As(claim, words) => self.judge_with_words(claim, words, source),
            Kind::And(claims) => self.judge_all(claims, source),
            _ => {
                let value = self.evaluate(expr)?;
                // A board must be solved within the budget, before it is shown or recorded.
                value.solve(&mut self.store)?;
                self.keep_part(expr, &value, Vec::new());
                if matches!(value, Value::Bool(false)) {
                    return Ok(Err(self.false_claim(expr, source)));
                }
                Ok(Ok(value))
            }
        }
    }

    fn judge_comparison(&mut self, expr: &Expr, chain: Chain<'_>, source: &Source) -> Evaluated<Verdict> {
        // The sides are evaluated from left to right, as far as the first link that does not hold.
        let mut sides = Vec::new();
        let false_link = self.first_false_link(chain, |side| sides.push(side.clone()))?;
        self.keep_part(expr, &Value::Bool(false_link.is_none()), sides);
        let Some(link) = false_link else { return Ok(Ok(Value::Bool(true))) };
        let uses_is = matches!(expr.kind, Kind::Is(_));
        Ok(Err(self.false_comparison(&link, uses_is, source)))
    }

    /// Judges `claim as "words"`.
    fn judge_with_words(&mut self, claim: &Expr, words: &str, source: &Source) -> Evaluated<Verdict> {
        let earlier_parts = self.judged_parts.as_ref().map_or(0, Vec::len);
        // `judge_all` is used for this one claim because, unlike `judge_part`, it insists on true or false.
        let verdict = self.judge_all(std::slice::from_ref(claim), source)?;
        if let Some(parts) = &mut self.judged_parts {
            for part in &mut parts[earlier_parts..] {
                part.words = Some(words.to_owned());
            }
        }
        if verdict.is_ok() {
            // A number that the words state must agree with the claim.
            self.check_words(claim, words)?;
        }
        Ok(verdict)
    }

    /// Records one part of a claim for the ledger, if the caller wants `judged_parts` kept. `value` is what the part
    /// came to. `sides` has the values of a comparison's sides, and is empty for any other part.
    fn keep_part(&mut self, expr: &Expr, value: &Value, sides: Vec<Value>) {
        let Some(parts) = &mut self.judged_parts else { return };
        // No call is running, so the only locals are the results of the figure that the claim is in, if any.
        // The ledger needs their names, because a result hides a definition of the same name.
        let result_names = self.locals.iter().map(|(name, _)| name.clone()).collect();
        parts.push(match Pin::of(expr) {
            // A pin is a comparison, so `sides` has the values of both its sides.
            Some(pin) => pin.record(expr.span, &sides, result_names),
            None => JudgedPart {
                subject: expr.to_string(),
                expr: expr.clone(),
                value: value.clone(),
                is_pinned: false,
                sides,
                words: None,
                results: result_names,
            },
        });
    }

    /// Judges the parts of an `and` in turn, up to the first that is false.
    fn judge_all(&mut self, claims: &[Expr], source: &Source) -> Evaluated<Verdict> {
        for claim in claims {
            let verdict = self.judge_part(claim, source)?;
            let Ok(value) = &verdict else { return Ok(verdict) };
            // The part is not false, but it may be something other than a truth value, and that is a fault.
            value.to_bool().map_err(|fault| fault.or_at(claim.span))?;
        }
        Ok(Ok(Value::Bool(true)))
    }

    /// The error for a false claim that is no comparison.
    fn false_claim(&mut self, claim: &Expr, source: &Source) -> Diagnostic {
        let error = Diagnostic::error(format!("`{}` is false", source.quote(claim.span))).at(claim.span);
        match self.counterexample.take() {
            Some(counterexample) => error.label(format!("first counterexample: {counterexample}")),
            None => error.label("computed false"),
        }
    }

    /// The error for a comparison that does not hold. `uses_is` says that it was written with `is`, and so is a pin.
    fn false_comparison(&mut self, link: &FalseLink<'_>, uses_is: bool, source: &Source) -> Diagnostic {
        let span = link.left.expr.span.to(link.right.expr.span);
        let left = self.quote_side(&link.left, source);
        let right = self.quote_side(&link.right, source);
        let is_equation = link.relation == Relation::Equal;
        if is_equation && (uses_is || right.is_written_out) {
            return false_pin(&left, &right).at(span);
        }
        if is_equation && left.is_written_out {
            return false_pin(&right, &left).at(span);
        }
        let error = Diagnostic::error(format!("`{}` is false", source.quote(span))).at(span);
        let error = error.label(format!("the left side is {}, and the right side is {}", left.value, right.value));
        match comparison::order(&mut self.store, &link.left.value, &link.right.value) {
            Ok(None) => error.note("the two are confused: neither is at least the other"),
            _ => error,
        }
    }

    fn quote_side(&mut self, side: &Operand<'_>, source: &Source) -> QuotedSide {
        QuotedSide {
            text: source.quote(side.expr.span),
            value: side.value.brief(&mut self.store),
            is_written_out: is_written_out(side.expr),
        }
    }
}

/// One side of a false comparison, as a message gives it.
struct QuotedSide {
    text: String,
    value: String,
    is_written_out: bool,
}

/// `2*3` looks like a product, and is the game 2 + ∗3. If the expression has such a literal, the error says so.
fn note_false_product(error: Diagnostic, expr: &Expr, source: &Source) -> Diagnostic {
    let is_like_product = |part: &Expr| matches!(&part.kind, Kind::Literal(literal) if literal.like_product);
    let Some(literal) = expr.find(&is_like_product) else { return error };
    let text = source.quote(literal.span);
    let as_sum = text.replace('*', " + *");
    let as_product = text.replace('*', " * ");
    error.note(format!("`{text}` is the game `{as_sum}`; a product is written `{as_product}`"))
}

/// The error for a subject whose value is not the one that was written.
fn false_pin(subject: &QuotedSide, claimed: &QuotedSide) -> Diagnostic {
    let QuotedSide { text, value, .. } = claimed;
    let written = if text == value { text.clone() } else { format!("{text} (which is {value})") };
    Diagnostic::error(format!("`{}` is {}, not {written}", subject.text, subject.value))
        .label(format!("written {written}, computed {}", subject.value))
}

/// Whether the author typed the value itself, with no name and no arithmetic.
fn is_written_out(expr: &Expr) -> bool {
    expr.find(&|part| matches!(part.kind, Kind::Name(_) | Kind::Call(_) | Kind::Arithmetic(..))).is_none()
}
