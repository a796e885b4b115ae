//! Calls to built-ins and to an author's functions.

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::lang::builtins::{Arguments, Builtin, Given, Placed, Run};
use crate::lang::fault::{Evaluated, Fault};
use crate::lang::resolve::not_a_function;
use crate::lang::scope::DefinitionId;
use crate::lang::syntax::ast::Call;
use crate::lang::value::Function;
use crate::lang::{Body, Expr, Kind, Value};

impl Interpreter<'_> {
    /// A call skips whatever has the name and is not a function.
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Evaluated<Value> {
        self.store.budget.spend(20)?;
        let function = match self.local(&call.name, |value| matches!(value, Value::Function(..))) {
            Some(Value::Function(_, function)) => Some(*function),
            _ => self.globals.callee(&call.name, self.frame.layer).map(|(_, function)| function),
        };
        match function.ok_or_else(|| not_a_function(&call.name).at(call.name_span))? {
            Function::Builtin(builtin) => self.call_builtin(builtin, call, span),
            Function::Defined(id) => self.call_defined(id, call, span),
        }
    }

    fn call_builtin(&mut self, builtin: &Builtin, call: &Call, span: Span) -> Evaluated<Value> {
        if matches!(builtin.run, Run::Rule(_)) {
            return Err(Diagnostic::error(format!("`{}` is a rule, and cannot be called", call.name))
                .help(format!("write `follow({}, regions)`", call.name))
                .into());
        }
        check_count(&call.name, builtin, call.arguments.len())?;
        check_options(call, builtin.options)?;
        match (builtin.run, &call.arguments[..]) {
            (Run::Quantifier { decisive }, [Expr { kind: Kind::Comprehension(comprehension), .. }]) => {
                self.quantify(decisive, comprehension, span)
            }
            (Run::First, [Expr { kind: Kind::Comprehension(comprehension), .. }]) => self.first_item(comprehension),
            _ => {
                let mut placed = |expr: &Expr| Ok((self.evaluate(expr)?, expr.span));
                let positional = call.arguments.iter().map(&mut placed).collect::<Evaluated<_>>()?;
                let options = call
                    .options
                    .iter()
                    .map(|(name, _, value)| Ok((&**name, placed(value)?)))
                    .collect::<Evaluated<_>>()?;
                self.run(builtin, positional, options, span)
            }
        }
    }

    fn run(
        &mut self,
        builtin: &Builtin,
        positional: Vec<Placed>,
        options: Vec<(&str, Placed)>,
        span: Span,
    ) -> Evaluated<Value> {
        match builtin.run {
            Run::Eager(run) => run(&mut Arguments { store: &mut self.store, positional, options }),
            Run::Calling(run) => run(self, &Given { positional, options }),
            Run::Quantifier { decisive } => self.quantify_list(decisive, &positional[0].0, span),
            Run::First => Ok(positional[0].0.to_items()?.first().cloned().unwrap_or(Value::None)),
            Run::Rule(rule) => Ok(Value::Rule(rule())),
        }
    }

    /// Calls a function that is a value. A built-in gets those of the options that it has.
    pub(crate) fn apply(
        &mut self,
        function: &Value,
        argument: Value,
        options: &[(&str, Value)],
        span: Span,
    ) -> Evaluated<Value> {
        self.store.budget.spend(20)?;
        let result = self.deeper(|this| match function {
            Value::Function(name, Function::Builtin(builtin)) => {
                check_count(name, builtin, 1)?;
                let known = options.iter().filter(|(name, _)| builtin.options.contains(name));
                this.run(
                    builtin,
                    vec![(argument, span)],
                    known.map(|(name, value)| (*name, (value.clone(), span))).collect(),
                    span,
                )
            }
            Value::Function(name, Function::Defined(id)) => this.enter(*id, name, vec![argument], span),
            other => Err(other.mismatch("a function")),
        });
        result.map_err(|fault| fault.or_at(span))
    }

    fn call_defined(&mut self, id: DefinitionId, call: &Call, span: Span) -> Evaluated<Value> {
        let arguments = call.arguments.iter().map(|argument| self.evaluate(argument)).collect::<Evaluated<_>>()?;
        check_options(call, &[])?;
        self.enter(id, &call.name, arguments, span)
    }

    fn enter(&mut self, id: DefinitionId, name: &str, arguments: Vec<Value>, span: Span) -> Evaluated<Value> {
        let (Body::Function { parameters, expr }, None | Some(Some(_))) =
            (&self.globals.definition(id).body, self.values.get(&id))
        else {
            return Err(Fault::Inherited);
        };
        if arguments.len() != parameters.len() {
            return Err(wrong_count(
                name,
                &parameters.iter().map(|(name, _)| &**name).collect::<Vec<_>>(),
                arguments.len(),
            ));
        }
        self.inside(id, span, parameters.iter().map(|(name, _)| name.clone()).zip(arguments).collect(), expr)
    }
}

fn check_count(name: &str, builtin: &Builtin, count: usize) -> Evaluated<()> {
    let fits = count == builtin.parameters.len() || (builtin.variadic && count > 0);
    if fits { Ok(()) } else { Err(wrong_count(name, builtin.parameters, count)) }
}

fn wrong_count(name: &str, parameters: &[&str], given: usize) -> Fault {
    let error =
        Diagnostic::error(format!("`{name}` takes {}, and is given {given}", counted(parameters.len(), "argument")));
    error.help(format!("write `{name}({})`", parameters.join(", "))).into()
}

fn check_options(call: &Call, known: &[&str]) -> Result<(), Diagnostic> {
    let Some((option, span, _)) = call.options.iter().find(|(option, ..)| !known.contains(&&**option)) else {
        return Ok(());
    };
    let error = Diagnostic::error(format!("`{}` has no option `{option}`", call.name)).at(*span);
    Err(if known.is_empty() { error } else { error.choices(option, known.iter().copied()) })
}
