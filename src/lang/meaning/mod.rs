//! What a claim asks, whatever its names and its spelling.
//!
//! Each definition is filled in where it is used, each variable is numbered, and each game that is written out is put
//! in canonical form. So renaming or respelling leaves the meaning alone, and an edit to any definition behind a claim
//! changes it. Committed ledgers are compared with this text, so it must never change for an expression that is valid
//! today.
//!
//! A meaning is a tree of [`Term`]s. Each has a text, and a [`Role`] that helps to tell if an edit weakened a check.

mod term;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use term::{Role, Term};

use super::builtins::{Builtin, Run};
use super::globals::{Global, Globals};
use super::scope::DefinitionId;
use super::show::{operator_sign, prefixed, relation_sign};
use super::syntax::ast::{Call, Clause, Comprehension, Operator, Prefix, Relation};
use super::value::Function;
use super::{Body, Expr, Interpreter, JudgedPart, Kind, Layer, Name, Scope, Value};
use crate::solver::DEFAULT_BUDGET;
use crate::sorting::Arrange;

/// The deepest nesting at which definitions are still filled in. Any deeper, a definition's name stands in for its
/// body, so that the stack cannot be exhausted.
const MAX_DEPTH: usize = 5_000;

/// Finds the meanings of one file's claims.
pub(crate) struct Meanings<'a> {
    globals: Globals<'a>,
    /// It evaluates the games that are written out. It has a budget of its own, so the page's is not touched.
    calculator: Interpreter<'a>,
    place: Place,
    /// The meaning of each definition that has been filled in.
    known: FxHashMap<DefinitionId, Arc<Term>>,
    /// The definitions that are being filled in just now.
    open: FxHashSet<DefinitionId>,
    /// Whether some definition was given by its name, because it is recursive or lies too deep. That depends on where
    /// the walk began, so `known` cannot be kept for the next claim.
    was_cut_short: bool,
    /// How many expressions are being walked inside one another.
    depth: usize,
}

/// What names stand for where an expression is written.
struct Place {
    /// Whether it is on the page or in a shared file.
    layer: Layer,
    /// If it is inside a figure's block, the names of that figure's results.
    results: Vec<Name>,
    /// The parameters and loop variables in sight, outermost first. Each is numbered by its index here.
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

    /// The meaning of one condition of a claim. For example, the claim `a and b` has the conditions `a` and `b`.
    pub(crate) fn of(&mut self, condition: &JudgedPart) -> Arc<Term> {
        self.place.results.clone_from(&condition.results);
        let term = self.term(&condition.expr);
        if self.was_cut_short {
            self.was_cut_short = false;
            self.known.clear();
        }
        term
    }

    /// The meaning of any expression.
    fn term(&mut self, expr: &Expr) -> Arc<Term> {
        if is_constant(expr) {
            return self.constant(expr);
        }
        self.depth += 1;
        let term = self.compound(expr);
        self.depth -= 1;
        term
    }

    /// A number or a game that is written out means its value. `Value::fact` writes a value as the ledger does.
    fn constant(&mut self, expr: &Expr) -> Arc<Term> {
        let Ok(value) = self.calculator.evaluate(expr) else { return Term::leaf(Role::Other, expr.to_string()) };
        let store = &mut self.calculator.store;
        let role = if value.as_number(store).is_some() { Role::Number } else { Role::Game };
        let text = store.unmetered(|store| Value::fact(&value, store));
        Term::leaf(role, text.unwrap_or_else(|_| expr.to_string()))
    }

    /// The meanings of the expressions directly inside it.
    fn parts(&mut self, expr: &Expr) -> Vec<Arc<Term>> {
        expr.children().into_iter().map(|child| self.term(child)).collect()
    }

    /// The meaning of anything but a constant. Each closure makes the text of the whole from the texts of its parts.
    fn compound(&mut self, expr: &Expr) -> Arc<Term> {
        match &expr.kind {
            Kind::Name(name) => self.name(name),
            // In `claim as "words"`, the words change only what is shown.
            Kind::Parentheses(inner) | Kind::As(inner, _) => self.term(inner),
            Kind::Call(call) => self.call(expr, call),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
            Kind::Is(_) => self.comparison(expr, &[Relation::Equal]),
            Kind::Compare(_, rest) => {
                let relations: Vec<Relation> = rest.iter().map(|(relation, _)| *relation).collect();
                self.comparison(expr, &relations)
            }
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

    /// The meaning of a chain of comparisons, which has these relations between its sides.
    fn comparison(&mut self, expr: &Expr, relations: &[Relation]) -> Arc<Term> {
        let mut sides = self.parts(expr);
        // A claim may say that two spellings have one value. For example, the game `{0,1|3}` equals 2. Both sides of
        // `{0,1|3} is 2` then have the same meaning, and `2 == 2` would lose the claim. So such sides stay as written.
        let are_same_leaf = sides.iter().all(|side| side.parts.is_empty() && side.text == sides[0].text);
        if are_same_leaf && let Some(written) = self.as_written(expr.children()) {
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
                    let variable = variable_name(self.place.variables.len());
                    self.place.variables.push(name.clone());
                    Term::node(Role::For, operand, |list| format!("for {variable} in {}", list[0]))
                }
                Clause::If(_) => Term::node(Role::Other, operand, |condition| format!("if {}", condition[0])),
            });
        }
        parts.push(self.term(&comprehension.item));
        self.place.variables.truncate(outer_variables);
        Term::node(Role::Comprehension, parts, |parts| {
            let (clauses, item) = parts.split_at(comprehension.clauses.len());
            format!("[{} {}]", item[0], clauses.join(" "))
        })
    }

    /// A call's parts are the function and then its arguments.
    fn call(&mut self, expr: &Expr, call: &Call) -> Arc<Term> {
        let found = self.globals.callee(&call.name, self.place.layer);
        if let Some((_, Function::Builtin(Builtin { run: Run::Ko, .. }))) = found {
            return self.ko(expr, call);
        }
        let mut parts = self.parts(expr);
        let callee = self.callee(&call.name, found.map(|(global, _)| global));
        // `all(x > 0 for x in list)` checks each item, so a longer list is a stronger check. The role records this.
        let role = if callee.text == "all" { Role::All } else { Role::Other };
        parts.insert(0, callee);
        Term::node(role, parts, |parts| format!("{}({})", parts[0], arguments_text(call, &parts[1..])))
    }

    /// The meaning of a name that is called. `global` is what the call would find if no variable had that name.
    fn callee(&mut self, name: &str, global: Option<Global>) -> Arc<Term> {
        match (self.variable(name), global) {
            (None, Some(Global::Defined(id))) => self.definition(id),
            (Some(variable), None) => variable,
            // A variable and a definition share the name. The call uses the variable only if its value is a function,
            // which cannot be told here. So the meaning includes both.
            (Some(variable), Some(Global::Defined(id))) => {
                let both = vec![variable, self.definition(id)];
                Term::node(Role::Other, both, |both| format!("({})", both.join(" or ")))
            }
            // An unknown function is written as its name. So is a built-in, even if a variable shares that name.
            _ => Term::leaf(Role::Other, name),
        }
    }

    /// A call of `ko`, in which each `name: value` is a position. Those names are numbered like variables.
    /// Other calls have their named arguments sorted. Here the order is kept, since play starts at the first position.
    fn ko(&mut self, expr: &Expr, call: &Call) -> Arc<Term> {
        let outer_variables = self.place.variables.len();
        self.place.variables.extend(call.options.iter().map(|position| position.name.clone()));
        let parts = self.parts(expr);
        self.place.variables.truncate(outer_variables);
        Term::node(Role::Game, parts, |parts| {
            let (games, positions) = parts.split_at(call.arguments.len());
            let mut arguments = games.to_vec();
            for (index, position) in positions.iter().enumerate() {
                let variable = variable_name(outer_variables + index);
                arguments.push(format!("{variable}: {position}"));
            }
            format!("ko({})", arguments.join(", "))
        })
    }

    /// The meaning of a name that is not called.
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

    /// The innermost variable of this name, if there is one.
    fn variable(&self, name: &str) -> Option<Arc<Term>> {
        let index = self.place.variables.iter().rposition(|variable| **variable == *name)?;
        Some(Term::leaf(Role::Other, variable_name(index)))
    }

    /// What the name stands for outside the claim. `None` if a variable or a result hides it.
    fn global(&self, name: &str) -> Option<Global> {
        if self.place.variables.iter().chain(&self.place.results).any(|local| **local == *name) {
            return None;
        }
        // `Globals::meaning` only looks the name up. It makes no `Term`.
        self.globals.meaning(name, self.place.layer)
    }

    /// The meaning of a definition's body. A function is written as `($1, $2 -> body)`.
    fn definition(&mut self, id: DefinitionId) -> Arc<Term> {
        if let Some(term) = self.known.get(&id) {
            return Arc::clone(term);
        }
        let definition = self.globals.definition(id);
        let by_name = || Term::leaf(Role::Other, &*definition.name);
        // A figure goes by its name, since the ledger has an entry of its own for it.
        let (Body::Value(body) | Body::Function { expr: body, .. }) = &definition.body else { return by_name() };
        let parameters: Vec<Name> = match &definition.body {
            Body::Function { parameters, .. } => parameters.iter().map(|(name, _)| name.clone()).collect(),
            _ => Vec::new(),
        };
        let is_recursive = self.open.contains(&id);
        if is_recursive || self.depth > MAX_DEPTH {
            self.was_cut_short = true;
            return by_name();
        }
        self.open.insert(id);
        let numbered: Vec<String> = (0..parameters.len()).map(variable_name).collect();
        let inside = Place { layer: id.layer, results: Vec::new(), variables: parameters };
        let outside = std::mem::replace(&mut self.place, inside);
        let mut term = self.term(body);
        self.place = outside;
        self.open.remove(&id);
        // Only a function has parameters to write before its body.
        if !numbered.is_empty() {
            term = Term::node(Role::Other, vec![term], |body| format!("({} -> {})", numbered.join(", "), body[0]));
        }
        self.known.insert(id, Arc::clone(&term));
        term
    }
}

/// `$1`, `$2` and so on, which can be no author's names.
fn variable_name(index: usize) -> String {
    format!("${}", index + 1)
}

/// What stands between a call's parentheses, given the text of each value in it. The named arguments, which are
/// `call.options`, are sorted, since their order means nothing.
fn arguments_text(call: &Call, values: &[String]) -> String {
    let (positional, named) = values.split_at(call.arguments.len());
    let mut options = Vec::new();
    for (option, value) in call.options.iter().zip(named) {
        options.push(format!("{}: {value}", option.name));
    }
    options.arrange();
    [positional, &options].concat().join(", ")
}

/// The operands with the signs between them.
fn chain(operands: &[String], signs: &[&str]) -> String {
    let mut text = operands[0].clone();
    for (sign, operand) in signs.iter().zip(&operands[1..]) {
        text += &format!(" {sign} {operand}");
    }
    text
}

/// Whether it only spells a number or a game, as `1 ± 1` and `2 + *` do. `2 + 2` computes one.
fn is_constant(expr: &Expr) -> bool {
    let is_spelling = match &expr.kind {
        Kind::Literal(_) | Kind::Braces { .. } | Kind::PlusMinus(_) | Kind::Parentheses(_) => true,
        Kind::Prefix(prefix, _) => *prefix != Prefix::Not,
        Kind::Arithmetic(_, rest) => rest.iter().all(|(operator, operand)| is_spelling_step(*operator, operand)),
        _ => false,
    };
    is_spelling && expr.children().into_iter().all(is_constant)
}

/// Whether an operator and its operand only attach a `±…`, arrows or a star to what comes before.
fn is_spelling_step(operator: Operator, operand: &Expr) -> bool {
    match (operator, &operand.kind) {
        (Operator::AddBothWays, _) => true,
        // A literal with no number has only arrows or a star.
        (Operator::Add, Kind::Literal(literal)) => literal.number.is_none(),
        _ => false,
    }
}
