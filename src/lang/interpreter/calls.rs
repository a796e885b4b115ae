//! Calls to built-ins and to an author's functions.

use super::Interpreter;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::lang::builtins::{Arguments, Builtin, Run};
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
        let count = call.arguments.len();
        if count != builtin.parameters.len() && !(builtin.variadic && count > 0) {
            return Err(wrong_count(call, builtin.parameters));
        }
        check_options(call, builtin.options)?;
        match (builtin.run, &call.arguments[..]) {
            (Run::Quantifier { decisive }, [Expr { kind: Kind::Comprehension(comprehension), .. }]) => {
                self.quantify(decisive, comprehension, span)
            }
            (Run::Quantifier { decisive }, _) => {
                let list = self.evaluate(&call.arguments[0])?;
                self.quantify_list(decisive, &list, span)
            }
            (Run::Eager(run), _) => {
                let mut placed = |expr: &Expr| Ok((self.evaluate(expr)?, expr.span));
                let positional = call.arguments.iter().map(&mut placed).collect::<Evaluated<_>>()?;
                let options = call
                    .options
                    .iter()
                    .map(|(name, _, value)| Ok((&**name, placed(value)?)))
                    .collect::<Evaluated<_>>()?;
                run(&mut Arguments { store: &mut self.store, positional, options })
            }
        }
    }

    fn call_defined(&mut self, id: DefinitionId, call: &Call, span: Span) -> Evaluated<Value> {
        let (Body::Function { parameters, expr }, None | Some(Some(_))) =
            (&self.globals.definition(id).body, self.values.get(&id))
        else {
            return Err(Fault::Inherited);
        };
        if call.arguments.len() != parameters.len() {
            return Err(wrong_count(call, &parameters.iter().map(|(name, _)| &**name).collect::<Vec<_>>()));
        }
        check_options(call, &[])?;
        let bound = parameters
            .iter()
            .zip(&call.arguments)
            .map(|((name, _), argument)| Ok((name.clone(), self.evaluate(argument)?)));
        let arguments = bound.collect::<Evaluated<_>>()?;
        self.inside(id, span, arguments, expr)
    }
}

fn wrong_count(call: &Call, parameters: &[&str]) -> Fault {
    let (name, given) = (&call.name, call.arguments.len());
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
