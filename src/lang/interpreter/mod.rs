//! Evaluates expressions against one store, and remembers the values of definitions.

mod authored;
pub(super) mod borrowing;
mod calls;
mod comparisons;
mod fields;
mod kos;
mod lists;
mod literals;
mod pins;
mod quantifiers;
pub(super) mod quoting;
mod recursion;
mod rewriting;
mod rules;
mod summands;

pub(super) use comparisons::{Chain, FalseLink, Operand};
pub(crate) use rules::{Pool, outcome_fields};

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{Builtin, Run};
use super::fault::{Evaluated, Fault};
use super::globals::{Global, Globals};
use super::judged::JudgedPart;
use super::scope::DefinitionId;
use super::syntax::ast::{Operator, Prefix};
use super::value::Function;
use super::{Body, Definition, Expr, Kind, Layer, MAX_NESTING, Name, Notation, Record, Scope, Value, arithmetic};
use crate::diagnostic::{Diagnostic, Span};
use crate::progress::Progress;
use crate::solver::{Number, Store};

/// Room for the deepest expression, inside a chain of calls and definitions.
const MAX_DEPTH: usize = 5 * MAX_NESTING;

const STEPS_PER_EXPRESSION: u64 = 10;

/// An error that has this many notes stops listing the definitions that it passes through.
const MOST_NOTES: usize = 4;

/// Where evaluation stands. The frame decides which names can be seen, and where a warning is placed.
/// Each use of a definition's body gets a new frame.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Whether the expression in hand was written in the page or in the shared files.
    pub(super) layer: Layer,
    /// The index in `locals` of this frame's first local. Earlier locals belong to a caller, and cannot be seen.
    first_local: usize,
    /// The place, outside any definition, whose evaluation led here.
    entry: Option<Span>,
}

pub(crate) struct Interpreter<'a> {
    pub(crate) store: Store,
    pub(crate) warnings: Vec<Diagnostic>,
    progress: Arc<Progress>,
    /// How the page shows its games.
    pub(crate) notation: Notation,
    /// How it quotes the values of other essays. `None` outside a site's essays.
    pub(crate) quoting: Option<quoting::Quoting<'a>>,
    /// The values that it may take from other interpreters, in place of computing them.
    pub(crate) borrowing: borrowing::Borrowing<'a>,
    /// The page's macros, for the TeX in its texts.
    pub(crate) macros: super::Macros,
    /// What each name means if it is not a local.
    pub(super) globals: Globals<'a>,
    pub(super) frame: Frame,
    /// Parameters, variables of comprehensions, and a block's results. The innermost is last.
    pub(super) locals: Vec<(Name, Value)>,
    /// The definitions that some checked expression refers to.
    pub(super) used: FxHashSet<DefinitionId>,
    /// The item for which the last `all` was false, in words.
    pub(super) counterexample: Option<String>,
    /// What the last claim found, part by part. `None` when the caller does not want them kept.
    pub(crate) judged_parts: Option<Vec<JudgedPart>>,
    /// Every name that has been looked for outside the locals.
    pub(crate) mentioned: BTreeSet<Name>,
    /// The value of each definition that has been computed, or `None` if it failed.
    values: FxHashMap<DefinitionId, Option<Value>>,
    /// Whether the expression in hand is part of a condition, a comparison or a count, where `false` is a fair answer.
    /// Anywhere else, a list item such as `mean(g) is 2` is taken as a claim, and gets a warning if it is false.
    is_asking: bool,
    /// The place of each call of `any` that has had at least one item to test.
    nonempty_anys: FxHashSet<Span>,
    /// How many expressions and calls are being evaluated inside one another.
    depth: usize,
    /// What is kept for the functions that call themselves.
    pub(super) recursion: recursion::Recursion,
    /// The games that the author has defined so far. A `Function::Ruleset` is an index into this.
    rulesets: Vec<authored::AuthoredRuleset>,
}

impl<'a> Interpreter<'a> {
    /// An interpreter with a fresh store, for expressions that stand in `layer`.
    pub(crate) fn new(page: &'a Scope, shared: &'a Scope, layer: Layer, budget: u64) -> Self {
        Self {
            store: Store::new(budget),
            warnings: Vec::new(),
            progress: Arc::default(),
            notation: Notation::Display,
            quoting: None,
            borrowing: Default::default(),
            macros: super::Macros::default(),
            globals: Globals { page, shared },
            frame: Frame { layer, first_local: 0, entry: None },
            locals: Vec::new(),
            used: FxHashSet::default(),
            counterexample: None,
            judged_parts: None,
            mentioned: BTreeSet::new(),
            values: FxHashMap::default(),
            is_asking: false,
            nonempty_anys: FxHashSet::default(),
            depth: 0,
            recursion: Default::default(),
            rulesets: Vec::new(),
        }
    }

    /// From here on its work can be watched, and cancelled, through `progress`.
    pub(crate) fn report_to(&mut self, progress: &Arc<Progress>) {
        self.progress = Arc::clone(progress);
        self.store.budget.obey(&progress.cancellation);
    }

    pub(crate) fn progress(&self) -> &Arc<Progress> {
        &self.progress
    }

    /// Sets the value of a definition in the interpreter's own layer, or marks it as failed.
    pub(crate) fn bind(&mut self, index: usize, value: Option<Value>) {
        self.values.insert(DefinitionId { layer: self.frame.layer, index }, value);
    }

    /// The value of a definition, unless it has failed or has not been computed yet.
    fn computed_value(&self, id: DefinitionId) -> Option<&Value> {
        self.values.get(&id)?.as_ref()
    }

    fn has_failed(&self, id: DefinitionId) -> bool {
        matches!(self.values.get(&id), Some(None))
    }

    /// Makes a block's results visible by their plain names, until they are hidden. A result that was added after the
    /// first release is left out if its name already means something, so that old essays keep their meaning.
    pub(crate) fn show_results(&mut self, results: &Record) {
        // `iter` gives only the results of the first release, and `later_fields` gives the rest.
        self.locals = results.iter().map(|(name, value)| (Name::from(*name), value.clone())).collect();
        for (name, value) in results.later_fields() {
            if !self.globals.had_meaning(name, self.frame.layer) {
                self.locals.push((Name::from(*name), value.clone()));
            }
        }
    }

    pub(crate) fn hide_results(&mut self) {
        self.locals.clear();
    }

    /// Whether the name, as it is written, is one of the author's or a block's result.
    pub(crate) fn is_defined(&self, name: &str) -> bool {
        self.is_local(name) || self.globals.is_defined(name, self.frame.layer)
    }

    pub(crate) fn evaluate(&mut self, expr: &Expr) -> Evaluated<Value> {
        self.store.budget.spend(STEPS_PER_EXPRESSION)?;
        self.deeper(|this| this.evaluate_kind(expr)).map_err(|fault| fault.or_at(expr.span))
    }

    /// Evaluates and converts, and blames the expression if its value is of the wrong kind.
    pub(crate) fn evaluate_as<T>(
        &mut self,
        expr: &Expr,
        convert: impl FnOnce(&Value, &mut Store) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let value = self.evaluate(expr)?;
        convert(&value, &mut self.store).map_err(|fault| fault.or_at(expr.span))
    }

    /// Evaluates a condition, with `is_asking` set.
    pub(super) fn truth(&mut self, expr: &Expr) -> Evaluated<bool> {
        self.asking(|this| this.evaluate_as(expr, |value, _| value.to_bool()))
    }

    /// Runs one more level of recursion, unless that could exhaust the stack.
    fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        if self.depth >= MAX_DEPTH {
            return Err(Diagnostic::error("calls and definitions nest too deeply")
                .note("a function that calls itself must do so by its own name, and not through a parameter")
                .into());
        }
        self.depth += 1;
        let result = level(self);
        self.depth -= 1;
        result
    }

    fn evaluate_kind(&mut self, expr: &Expr) -> Evaluated<Value> {
        match &expr.kind {
            Kind::Literal(literal) => self.literal(literal),
            Kind::Bool(truth) => Ok(Value::Bool(*truth)),
            Kind::None => Ok(Value::None),
            Kind::Outcome(outcome) => Ok(Value::Outcome(*outcome)),
            Kind::Text(text) => {
                self.store.budget.keep(text.len())?;
                Ok(Value::Text(text.as_str().into()))
            }
            Kind::Word(word) => Ok(Value::Word(word)),
            Kind::Name(name) => self.look_up(name, expr.span),
            Kind::Braces { options, bare } => self.braces(options, *bare),
            Kind::PlusMinus(options) => self.plus_minus(options),
            Kind::Parentheses(inner) => self.evaluate(inner),
            Kind::List(items) => self.list(items),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
            Kind::Prefix(prefix, operand) => self.prefix(*prefix, operand),
            Kind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            Kind::Range(ends) => self.range(ends),
            Kind::Compare(first, rest) => self.compare(Chain::Relations(first, rest)),
            Kind::Is(pair) => self.compare(Chain::Is(pair)),
            Kind::And(operands) => self.conjunction(operands),
            Kind::Or(operands) => self.disjunction(operands),
            Kind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let branch = if self.truth(condition)? { then } else { otherwise };
                self.evaluate(branch)
            }
            Kind::As(claim, words) => self.worded(claim, words),
            Kind::Call(call) => self.call(call, expr.span),
            Kind::Index(pair) => self.index(pair),
            Kind::Field(record, field) => self.field(record, field),
        }
    }

    fn is_local(&self, name: &str) -> bool {
        self.local(name, |_| true).is_some()
    }

    /// The value of the innermost local that has this name and passes the test.
    fn local(&self, name: &str, test: impl Fn(&Value) -> bool) -> Option<&Value> {
        self.locals[self.frame.first_local..]
            .iter()
            .rev()
            .find(|(local, value)| **local == *name && test(value))
            .map(|(_, value)| value)
    }

    /// The value of a name that is used at `span`.
    fn look_up(&mut self, name: &Name, span: Span) -> Evaluated<Value> {
        if let Some(value) = self.local(name, |_| true) {
            return value.unless_undefined();
        }
        let Some(meaning) = self.globals.meaning(name, self.frame.layer) else {
            return Err(Fault::error(format!("unknown name `{name}`")));
        };
        match meaning {
            Global::Builtin(Builtin { run: Run::Rule(rule), .. }) => Ok(Value::Rule(rule())),
            Global::Builtin(builtin) => Ok(Value::Function(name.clone(), Function::Builtin(builtin))),
            Global::Word(word) => Ok(Value::Word(word)),
            Global::Bool(truth) => Ok(Value::Bool(truth)),
            Global::Defined(id) => match self.value_of(id, span)? {
                // A ruleset has no name of its own, so it takes the one by which it is looked up.
                Value::Function(_, ruleset @ Function::Ruleset(_)) => Ok(Value::Function(name.clone(), ruleset)),
                value => Ok(value),
            },
        }
    }

    /// The value of a definition that is used at `span`. It is computed now if it is not known yet, as happens at the
    /// first use of a shared definition.
    fn value_of(&mut self, id: DefinitionId, span: Span) -> Evaluated<Value> {
        // A figure that a helper solved may lack some of its results here, and then it cannot be used as a whole.
        self.require_whole(id)?;
        if let Some(known) = self.values.get(&id) {
            // An inherited fault has no message, since the failed definition has reported its own.
            return known.clone().ok_or(Fault::Inherited);
        }
        let definition = self.globals.definition(id);
        let value = match &definition.body {
            Body::Value(expr) => match self.borrow(id)? {
                Some(value) => value,
                None => self.inside(id, span, Vec::new(), expr)?,
            },
            Body::Function { .. } => Value::Function(definition.name.clone(), Function::Defined(id)),
            // A figure's value is bound from outside. Without one it has failed, and that has been reported.
            Body::Figure(_) | Body::Broken => return Err(Fault::Inherited),
        };
        // If the value is a board that is lent, its solution is shared with the other borrowers.
        self.borrow_board(id, &value);
        self.values.insert(id, Some(value.clone()));
        Ok(value)
    }

    /// Evaluates a definition's body with `arguments` as its locals. The body may be in another file, so its errors are
    /// placed at `used_at`.
    fn inside(
        &mut self,
        id: DefinitionId,
        used_at: Span,
        arguments: Vec<(Name, Value)>,
        body: &Expr,
    ) -> Evaluated<Value> {
        let caller = self.frame;
        self.frame = Frame { layer: id.layer, first_local: self.locals.len(), entry: caller.entry.or(Some(used_at)) };
        self.locals.extend(arguments);
        let result = self.evaluate(body);
        self.locals.truncate(self.frame.first_local);
        self.frame = caller;
        let definition = self.globals.definition(id);
        result.map_err(|fault| fault.map(|error| moved_to_use(error, definition, used_at)))
    }

    /// Adds a warning, once. One from inside a definition is placed where the definition was used.
    pub(crate) fn warn(&mut self, warning: Diagnostic, span: Span) {
        let warning = warning.at(self.frame.entry.unwrap_or(span));
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn prefix(&mut self, prefix: Prefix, operand: &Expr) -> Evaluated<Value> {
        self.evaluate_as(operand, |value, store| match prefix {
            Prefix::Not => Ok(Value::Bool(!value.to_bool()?)),
            // Adding to 0 refuses what is no number or game, and forgets how a game was written.
            Prefix::Plus => arithmetic::apply(store, Operator::Add, &Value::Number(Number::ZERO), value),
            Prefix::Minus => arithmetic::negate(store, value),
            // `⧾G` and `⧿G` are infinitesimals that favour Left and Right.
            Prefix::Tiny(player) => value.to_game(store).and_then(|game| arithmetic::tiny(store, player, game)),
        })
    }

    /// Applies a chain of operators from left to right.
    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Evaluated<Value> {
        let mut total = self.evaluate(first)?;
        for (operator, next) in rest {
            let operand = self.evaluate(next)?;
            total = arithmetic::apply(&mut self.store, *operator, &total, &operand)
                .map_err(|fault| fault.or_at(first.span.to(next.span)))?;
        }
        Ok(total)
    }
}

/// Places an error from inside a definition at the definition's use, and notes where it arose.
fn moved_to_use(mut error: Diagnostic, definition: &Definition, used_at: Span) -> Diagnostic {
    if let Some(span) = error.span
        && error.notes.len() < MOST_NOTES
    {
        let note = format!("in `{}`, at {}", definition.name, definition.source.place(span));
        if !error.notes.contains(&note) {
            error = error.note(note);
        }
    }
    error.at(used_at)
}
