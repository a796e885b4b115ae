//! Calls to built-ins and to an author's functions.

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::lang::builtins::{Arguments, Builtin, RULESET, Run};
use crate::lang::fault::{Evaluated, Fault, not_a_function};
use crate::lang::options::{AnyOption, Argument, OptionValues, Syntax, find_option, offer_options};
use crate::lang::scope::DefinitionId;
use crate::lang::syntax::ast::{Call, CallOption};
use crate::lang::value::Function;
use crate::lang::{Body, Expr, Kind, Name, Value};

/// What a call costs, apart from the work of its function.
const CALL_STEPS: u64 = 20;

impl Interpreter<'_> {
    /// Evaluates a call. Looking up its name skips whatever has that name and is not a function.
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Evaluated<Value> {
        self.store.budget.spend(CALL_STEPS)?;
        let function = match self.local(&call.name, |value| matches!(value, Value::Function(..))) {
            Some(Value::Function(_, function)) => Some(*function),
            _ => self.globals.callee(&call.name, self.frame.layer).map(|(_, function)| function),
        };
        match function.ok_or_else(|| not_a_function(&call.name).at(call.name_span))? {
            // A list that holds a false claim, such as `[1 is 2]`, gets a warning. But `all`, `any` and `count` exist
            // to ask which items are true, so `asking` turns that warning off for their arguments.
            Function::Builtin(builtin) if ["all", "any", "count"].contains(&builtin.name) => {
                self.asking(|this| this.call_builtin(builtin, call, span))
            }
            Function::Builtin(builtin) => self.call_builtin(builtin, call, span),
            function => {
                let arguments = call.arguments.iter().map(|expr| self.evaluate(expr)).collect::<Evaluated<_>>()?;
                // An author's function takes no options, so this is an error if the call gives any.
                declared_options(call, &[])?;
                self.enter(function, &call.name, arguments, span)
            }
        }
    }

    fn call_builtin(&mut self, builtin: &Builtin, call: &Call, span: Span) -> Evaluated<Value> {
        if matches!(builtin.run, Run::Rule(_)) {
            return Err(Diagnostic::error(format!("`{}` is a rule, and cannot be called", call.name))
                .help(format!("write `follow({}, regions)`", call.name))
                .into());
        }
        // The options of `ko` are positions that the author names, so there are no declarations to check them by.
        if matches!(builtin.run, Run::Ko) {
            return self.ko(call);
        }
        check_count(&call.name, builtin, call.arguments.len())?;
        let declared = declared_options(call, builtin.options)?;
        match (builtin.run, &call.arguments[..]) {
            // `any` and `all` compute items only until one is `decisive`: a true one for `any`, a false one for `all`.
            (Run::Quantifier { decisive }, [Expr { kind: Kind::Comprehension(comprehension), .. }]) => {
                self.quantify(decisive, comprehension, span)
            }
            // `find` computes only the first item.
            (Run::First, [Expr { kind: Kind::Comprehension(comprehension), .. }]) => self.first_item(comprehension),
            // The player is passed on unevaluated, since it may be a bare word such as `black`.
            (Run::Komaster, [regions, player]) => self.komaster(regions, player),
            _ => {
                let mut positional = Vec::new();
                for expr in &call.arguments {
                    positional.push(Argument { value: self.evaluate(expr)?, span: expr.span });
                }
                let mut options = OptionValues::default();
                for (option, given) in declared.into_iter().zip(&call.options) {
                    options.add(option, self.evaluate_option(option, &given.value)?);
                }
                self.run(builtin, positional, options, span)
            }
        }
    }

    /// Evaluates what an option of a call or of a block is given.
    pub(crate) fn evaluate_option(&mut self, option: &AnyOption, expr: &Expr) -> Evaluated<Argument> {
        let value = match (self.option_word(option, expr), &expr.kind) {
            (Some(word), _) => Value::Word(word),
            // For an option that takes an interval, `a..b` is a list of just its two ends.
            (_, Kind::Range(ends)) if option.takes.syntax() == Syntax::Interval => self.list(&ends[..])?,
            _ => self.evaluate(expr)?,
        };
        Ok(Argument { value, span: expr.span })
    }

    /// Some options take bare words, such as `black`. This gives the word if the expression is one of this option's.
    pub(crate) fn option_word(&self, option: &AnyOption, expr: &Expr) -> Option<&'static str> {
        let name = expr.name()?;
        self.globals.option_word(option, name, self.frame.layer, self.is_local(name))
    }

    /// Runs a built-in on arguments that have been evaluated.
    fn run(
        &mut self,
        builtin: &Builtin,
        positional: Vec<Argument>,
        mut options: OptionValues,
        span: Span,
    ) -> Evaluated<Value> {
        match builtin.run {
            Run::Eager(run) => run(&mut Arguments { store: &mut self.store, positional, options }),
            Run::Calling(run) => run(self, &positional, &mut options),
            Run::Quantifier { decisive } => self.quantify_list(decisive, &positional[0].value, span),
            Run::First => Ok(positional[0].value.to_items()?.first().cloned().unwrap_or(Value::None)),
            // This never happens, since `call_builtin` refuses a rule, and `apply_to` takes only functions.
            Run::Rule(rule) => Ok(Value::Rule(rule())),
            Run::Ko | Run::Komaster => Err(Fault::error(format!("`{}` must be called by name", builtin.name))),
        }
    }

    /// Calls a function that is a value. Each of the `offered` options is passed on only if the function is a built-in
    /// that takes it.
    pub(crate) fn apply(
        &mut self,
        function: &Argument,
        argument: Value,
        offered: &[(&AnyOption, Value)],
    ) -> Evaluated<Value> {
        self.apply_to(function, vec![argument], offered)
    }

    /// Like `apply`, with any number of arguments.
    pub(crate) fn apply_to(
        &mut self,
        function: &Argument,
        arguments: Vec<Value>,
        offered: &[(&AnyOption, Value)],
    ) -> Evaluated<Value> {
        self.store.budget.spend(CALL_STEPS)?;
        let span = function.span;
        let result = self.deeper(|this| match &function.value {
            Value::Function(name, Function::Builtin(builtin)) => {
                check_count(name, builtin, arguments.len())?;
                let mut options = OptionValues::default();
                for (option, value) in offered {
                    if find_option(builtin.options, option.name).is_some() {
                        options.add(option, Argument { value: value.clone(), span });
                    }
                }
                let positional = arguments.into_iter().map(|value| Argument { value, span }).collect();
                this.run(builtin, positional, options, span)
            }
            Value::Function(name, function) => this.enter(*function, name, arguments, span),
            other => Err(other.mismatch("a function")),
        });
        result.map_err(|fault| fault.or_at(span))
    }

    /// Calls one of the author's functions or rulesets.
    fn enter(&mut self, function: Function, name: &Name, arguments: Vec<Value>, span: Span) -> Evaluated<Value> {
        match (function, &arguments[..]) {
            (Function::Defined(id), _) => self.enter_definition(id, name, arguments, span),
            (Function::Ruleset(ruleset), [position]) => self.authored_position(ruleset, name, position, span),
            (Function::Ruleset(_), _) => Err(wrong_count(name, &["position"], arguments.len())),
            // This never happens, since `call` and `apply_to` run built-ins themselves.
            (Function::Builtin(_), _) => Err(not_a_function(name).into()),
        }
    }

    /// Calls a definition, which is a function or else a value that holds a ruleset.
    fn enter_definition(
        &mut self,
        id: DefinitionId,
        name: &Name,
        arguments: Vec<Value>,
        span: Span,
    ) -> Evaluated<Value> {
        let parameters = match &self.globals.definition(id).body {
            Body::Function { parameters, .. } if !self.has_failed(id) => parameters,
            Body::Value(_) => {
                let Value::Function(_, ruleset) = self.value_of(id, span)? else {
                    return Err(not_a_function(name).into());
                };
                return self.enter(ruleset, name, arguments, span);
            }
            // The definition has an error, which has been reported.
            _ => return Err(Fault::Inherited),
        };
        if arguments.len() != parameters.len() {
            let names: Vec<&str> = parameters.iter().map(|(name, _)| &**name).collect();
            return Err(wrong_count(name, &names, arguments.len()));
        }
        if self.is_recursive(id) {
            // This remembers the result of each call.
            self.call_recursive(id, &arguments, span)
        } else {
            self.run_body(id, arguments, span)
        }
    }

    /// Evaluates a function's body, with its parameters standing for the arguments. Its errors are placed at `span`.
    pub(super) fn run_body(&mut self, id: DefinitionId, arguments: Vec<Value>, span: Span) -> Evaluated<Value> {
        let Body::Function { parameters, expr } = &self.globals.definition(id).body else {
            return Err(Fault::Inherited);
        };
        let bindings = parameters.iter().map(|(name, _)| name.clone()).zip(arguments).collect();
        self.inside(id, span, bindings, expr)
    }
}

/// Fails unless the built-in takes this many positional arguments.
fn check_count(name: &str, builtin: &Builtin, count: usize) -> Evaluated<()> {
    // `ruleset` takes only options, and has a message of its own to say so.
    if builtin.name == RULESET && count > 0 {
        let error = Diagnostic::error("each function of a ruleset must be named for its player");
        return Err(error.help("write `ruleset(left: f, right: g)`, or `ruleset(both: f)`").into());
    }
    let fits = count == builtin.parameters.len() || (builtin.variadic && count > 0);
    if fits { Ok(()) } else { Err(wrong_count(name, builtin.parameters, count)) }
}

fn wrong_count(name: &str, parameters: &[&str], given: usize) -> Fault {
    let error =
        Diagnostic::error(format!("`{name}` takes {}, and is given {given}", counted(parameters.len(), "argument")));
    error.help(format!("write `{name}({})`", parameters.join(", "))).into()
}

/// The declaration of each option that the call gives, in the call's order.
fn declared_options(call: &Call, known: &[&'static AnyOption]) -> Result<Vec<&'static AnyOption>, Diagnostic> {
    let mut declared = Vec::new();
    for CallOption { name, name_span: span, .. } in &call.options {
        let Some(option) = find_option(known, name) else {
            let error = Diagnostic::error(format!("`{}` has no option `{name}`", call.name)).at(*span);
            return Err(if known.is_empty() { error } else { offer_options(error, known, name) });
        };
        // The parser refuses a repeated name, but not one that is repeated in another letter case.
        if find_option(&declared, name).is_some() {
            return Err(Diagnostic::error(format!("the option `{}` is given twice", option.name)).at(*span));
        }
        declared.push(option);
    }
    Ok(declared)
}
