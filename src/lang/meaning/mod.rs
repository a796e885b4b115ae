//! What a claim asks, whatever its names and its spelling.
//!
//! Each definition is filled in where it is used, each variable is numbered, and each game that is written out is put
//! in canonical form. So renaming or respelling leaves the meaning alone, and an edit to any definition behind a claim
//! changes it. Committed ledgers are compared with this text, so it must never change for an expression that reads today.

mod term;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use term::{Role, Term};

use super::builtins::{Builtin, Run};
use super::globals::{Global, Globals};
use super::scope::DefinitionId;
use super::show::{operator_sign, relation_sign};
use super::syntax::ast::{Call, Clause, Comprehension, Operator, Prefix, Relation};
use super::value::Function;
use super::{Body, Expr, Interpreter, JudgedPart, Kind, Layer, Name, Scope, Value};
use crate::solver::{DEFAULT_BUDGET, Player};

/// A definition further down a chain than this goes by its name, so that the stack cannot be exhausted.
const MAX_DEPTH: usize = 5_000;

/// Finds the meanings of one file's claims.
pub(crate) struct Meanings<'a> {
    globals: Globals<'a>,
    /// For the games that are written out. It has a budget of its own, so the page's is not touched.
    calculator: Interpreter<'a>,
    place: Place,
    known: FxHashMap<DefinitionId, Arc<Term>>,
    /// The definitions that are being filled in just now.
    open: FxHashSet<DefinitionId>,
    /// Whether a definition had to go by its name. What was found around it then holds only for the claim in hand.
    was_cut_short: bool,
    depth: usize,
}

/// What names stand for where an expression is written.
struct Place {
    layer: Layer,
    /// The results of the figure that it stands in.
    results: Vec<Name>,
    /// Outermost first.
    variables: Vec<Name>,
}

impl<'a> Meanings<'a> {
    pub(crate) fn new(page: &'a Scope, shared: &'a Scope, layer: Layer) -> Self {
        Self {
            globals: Globals { page, shared },
            calculator: Interpreter::new(page, shared, layer, DEFAULT_BUDGET),
            place: Place { layer, results: Vec::new(), variables: Vec::new() },
            known: FxHashMap::default(),
            open: FxHashSet::default(),
            was_cut_short: false,
            depth: 0,
        }
    }

    pub(crate) fn of(&mut self, part: &JudgedPart) -> Arc<Term> {
        self.place.results.clone_from(&part.results);
        let term = self.term(&part.expr);
        if std::mem::take(&mut self.was_cut_short) {
            self.known.clear();
        }
        term
    }

    fn term(&mut self, expr: &Expr) -> Arc<Term> {
        if is_constant(expr) {
            return self.constant(expr);
        }
        self.depth += 1;
        let term = self.compound(expr);
        self.depth -= 1;
        term
    }

    fn constant(&mut self, expr: &Expr) -> Arc<Term> {
        let Ok(value) = self.calculator.evaluate(expr) else { return Term::leaf(Role::Other, expr.to_string()) };
        let store = &mut self.calculator.store;
        let role = if value.as_number(store).is_some() { Role::Number } else { Role::Game };
        let text = store.unmetered(|store| Value::fact(&value, store));
        Term::leaf(role, text.unwrap_or_else(|_| expr.to_string()))
    }

    fn parts(&mut self, expr: &Expr) -> Vec<Arc<Term>> {
        expr.children().into_iter().map(|child| self.term(child)).collect()
    }

    fn compound(&mut self, expr: &Expr) -> Arc<Term> {
        match &expr.kind {
            Kind::Name(name) => self.name(name),
            Kind::Parentheses(inner) | Kind::As(inner, _) => self.term(inner),
            Kind::Call(call) => self.call(expr, call),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
            Kind::Is(_) => self.comparison(expr, &[Relation::Equal]),
            Kind::Compare(_, rest) => self.comparison(expr, &Vec::from_iter(rest.iter().map(|link| link.0))),
            Kind::Arithmetic(_, rest) => {
                let signs: Vec<&str> = rest.iter().map(|(operator, _)| operator_sign(*operator)).collect();
                Term::node(Role::Operator, self.parts(expr), |operands| chain(operands, &signs))
            }
            Kind::Braces { options, .. } => Term::node(Role::Game, self.parts(expr), |all| {
                let (left, right) = all.split_at(options.left.len());
                format!("{{{}|{}}}", left.join(","), right.join(","))
            }),
            Kind::PlusMinus(_) => Term::node(Role::Game, self.parts(expr), |all| format!("+-{{{}}}", all.join(","))),
            Kind::List(_) => Term::node(Role::List, self.parts(expr), |items| format!("[{}]", items.join(", "))),
            Kind::Range(_) => Term::node(Role::Range, self.parts(expr), |ends| ends.join("..")),
            Kind::And(_) => Term::node(Role::Operator, self.parts(expr), |claims| claims.join(" and ")),
            Kind::Or(_) => Term::node(Role::Operator, self.parts(expr), |claims| claims.join(" or ")),
            Kind::Prefix(prefix, _) => Term::node(Role::Operator, self.parts(expr), |all| prefixed(*prefix, &all[0])),
            Kind::If(_) => Term::node(Role::Operator, self.parts(expr), |parts| {
                format!("if {} then {} else {}", parts[0], parts[1], parts[2])
            }),
            Kind::Index(_) => Term::node(Role::Selection, self.parts(expr), |pair| format!("{}[{}]", pair[0], pair[1])),
            Kind::Field(_, field) => Term::node(Role::Selection, self.parts(expr), |all| format!("{}.{field}", all[0])),
            _ => {
                debug_assert!(expr.children().is_empty(), "an expression with parts needs an arm of its own");
                Term::leaf(Role::Word, expr.to_string())
            }
        }
    }

    fn comparison(&mut self, expr: &Expr, relations: &[Relation]) -> Arc<Term> {
        let mut sides = self.parts(expr);
        // `{0,1|3} is 2` is about how a game is written, and in canonical form it would be `2 == 2`.
        let is_one_constant = sides.iter().all(|side| side.parts.is_empty() && side.text == sides[0].text);
        if is_one_constant && let Some(written) = self.as_written(expr.children()) {
            sides = written;
        }
        let signs: Vec<&str> = relations.iter().map(|relation| relation_sign(*relation)).collect();
        Term::node(Role::Comparison, sides, |sides| chain(sides, &signs))
    }

    /// The spelling of each side, if each is a constant or the name of one.
    fn as_written(&self, sides: Vec<&Expr>) -> Option<Vec<Arc<Term>>> {
        let mut spellings = Vec::new();
        for mut side in sides {
            if let Some(Global::Defined(id)) = side.name().and_then(|name| self.global(name))
                && let Body::Value(body) = &self.globals.definition(id).body
            {
                side = body;
            }
            if !is_constant(side) {
                return None;
            }
            spellings.push(Term::leaf(Role::Game, side.to_string()));
        }
        Some(spellings)
    }

    fn comprehension(&mut self, comprehension: &Comprehension) -> Arc<Term> {
        let outer_variables = self.place.variables.len();
        let mut parts = Vec::new();
        for clause in &comprehension.clauses {
            let operand = vec![self.term(clause.expr())];
            parts.push(match clause {
                Clause::For(name, _) => {
                    let variable = variable(self.place.variables.len());
                    self.place.variables.push(name.clone());
                    Term::node(Role::For, operand, |list| format!("for {variable} in {}", list[0]))
                }
                Clause::If(_) => Term::node(Role::Other, operand, |condition| format!("if {}", condition[0])),
            });
        }
        parts.push(self.term(&comprehension.item));
        self.place.variables.truncate(outer_variables);
        Term::node(Role::Comprehension, parts, |parts| {
            let (clauses, item) = parts.split_at(parts.len() - 1);
            format!("[{} {}]", item[0], clauses.join(" "))
        })
    }

    fn call(&mut self, expr: &Expr, call: &Call) -> Arc<Term> {
        let is_ko = matches!(
            self.globals.callee(&call.name, self.place.layer),
            Some((_, Function::Builtin(Builtin { run: Run::Ko, .. })))
        );
        if is_ko {
            return self.ko(expr, call);
        }
        let write_arguments = |values: &[String]| {
            let (positional, named) = values.split_at(call.arguments.len());
            let mut options: Vec<String> =
                call.options.iter().zip(named).map(|(option, value)| format!("{}: {value}", option.name)).collect();
            options.sort();
            [positional, &options].concat().join(", ")
        };
        let mut parts = self.parts(expr);
        let callee = match (self.variable(&call.name), self.globals.callee(&call.name, self.place.layer)) {
            (None, Some((Global::Defined(id), _))) => self.definition(id),
            (Some(variable), None) => variable,
            // A variable that is no function leaves the call to the global, and only its value tells which it is.
            (Some(variable), Some((Global::Defined(id), _))) => {
                Term::node(Role::Other, vec![variable, self.definition(id)], |both| format!("({})", both.join(" or ")))
            }
            _ => Term::leaf(Role::Other, &*call.name),
        };
        let role = if callee.text == "all" { Role::All } else { Role::Other };
        parts.insert(0, callee);
        Term::node(role, parts, |parts| format!("{}({})", parts[0], write_arguments(&parts[1..])))
    }

    /// Its positions are variables, and their order counts, since play starts at the first.
    fn ko(&mut self, expr: &Expr, call: &Call) -> Arc<Term> {
        let outer_variables = self.place.variables.len();
        self.place.variables.extend(call.options.iter().map(|position| position.name.clone()));
        let parts = self.parts(expr);
        self.place.variables.truncate(outer_variables);
        Term::node(Role::Game, parts, |parts| {
            let (games, positions) = parts.split_at(call.arguments.len());
            let mut arguments = games.to_vec();
            for (index, position) in (outer_variables..).zip(positions) {
                arguments.push(format!("{}: {position}", variable(index)));
            }
            format!("ko({})", arguments.join(", "))
        })
    }

    fn name(&mut self, name: &str) -> Arc<Term> {
        if let Some(variable) = self.variable(name) {
            return variable;
        }
        match self.global(name) {
            Some(Global::Defined(id)) => self.definition(id),
            Some(Global::Word(word)) => Term::leaf(Role::Word, word),
            Some(Global::Bool(truth)) => Term::leaf(Role::Word, truth.to_string()),
            Some(Global::Builtin(_)) | None => Term::leaf(Role::Other, name),
        }
    }

    fn variable(&self, name: &str) -> Option<Arc<Term>> {
        let index = self.place.variables.iter().rposition(|variable| **variable == *name)?;
        Some(Term::leaf(Role::Other, variable(index)))
    }

    /// `None` if a variable or a result hides it.
    fn global(&self, name: &str) -> Option<Global> {
        if self.place.variables.iter().chain(&self.place.results).any(|local| **local == *name) {
            return None;
        }
        self.globals.meaning(name, self.place.layer)
    }

    fn definition(&mut self, id: DefinitionId) -> Arc<Term> {
        if let Some(term) = self.known.get(&id) {
            return Arc::clone(term);
        }
        let definition = self.globals.definition(id);
        let by_name = || Term::leaf(Role::Other, &*definition.name);
        let (parameters, body): (Vec<Name>, &Expr) = match &definition.body {
            Body::Value(body) => (Vec::new(), body),
            Body::Function { parameters, expr } => (parameters.iter().map(|(name, _)| name.clone()).collect(), expr),
            // A figure has an entry of its own.
            Body::Figure(_) | Body::Broken => return by_name(),
        };
        if self.depth > MAX_DEPTH || !self.open.insert(id) {
            self.was_cut_short = true;
            return by_name();
        }
        let head: Vec<String> = (0..parameters.len()).map(variable).collect();
        let inside = Place { layer: id.layer, results: Vec::new(), variables: parameters };
        let outside = std::mem::replace(&mut self.place, inside);
        let mut term = self.term(body);
        self.place = outside;
        self.open.remove(&id);
        if !head.is_empty() {
            term = Term::node(Role::Other, vec![term], |body| format!("({} -> {})", head.join(", "), body[0]));
        }
        self.known.insert(id, Arc::clone(&term));
        term
    }
}

/// No author's name has a `$` in it.
fn variable(index: usize) -> String {
    format!("${}", index + 1)
}

/// The operands with the signs between them.
fn chain(operands: &[String], signs: &[&str]) -> String {
    let mut text = operands[0].clone();
    for (sign, operand) in signs.iter().zip(&operands[1..]) {
        text += &format!(" {sign} {operand}");
    }
    text
}

fn prefixed(prefix: Prefix, operand: &str) -> String {
    match prefix {
        Prefix::Plus => format!("+{operand}"),
        Prefix::Minus => format!("-{operand}"),
        Prefix::Not => format!("not {operand}"),
        Prefix::Tiny(Player::Left) => format!("tiny({operand})"),
        Prefix::Tiny(Player::Right) => format!("miny({operand})"),
    }
}

/// Whether it only spells a number or a game, as `1+-1` and `2 + *` do. `2 + 2` computes one.
fn is_constant(expr: &Expr) -> bool {
    let is_spelling = match &expr.kind {
        Kind::Literal(_) | Kind::Braces { .. } | Kind::PlusMinus(_) | Kind::Parentheses(_) => true,
        Kind::Prefix(prefix, _) => *prefix != Prefix::Not,
        Kind::Arithmetic(_, rest) => rest.iter().all(|(operator, operand)| match (operator, &operand.kind) {
            (Operator::AddBothWays, _) => true,
            (Operator::Add, Kind::Literal(literal)) => literal.number.is_none(),
            _ => false,
        }),
        _ => false,
    };
    is_spelling && expr.children().into_iter().all(is_constant)
}
