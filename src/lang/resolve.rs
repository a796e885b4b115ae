//! Checks names before anything runs, and puts definitions in an order in which they can be computed. So a misspelt
//! name is found even in a branch that is not taken, or in a function that is never called.
//!
//! Definitions lie in two *layers*: the page's own, and those of the shared files. A definition *needs* those of its
//! own layer that it uses.

mod recursive;
mod resolver;
mod topological;

use resolver::Resolver;
use rustc_hash::FxHashSet;
use topological::{Sorted, sort};

use super::scope::DefinitionId;
use super::{Body, Definition, Expr, FigureInput, Interpreter, Layer, Name, released};
use crate::diagnostic::{Diagnostic, shortened};

/// The most characters that a message gives to the names on a cycle.
const LONGEST_CYCLE_TEXT: usize = 200;

/// How to compute a scope's definitions.
#[derive(Default)]
pub(crate) struct Plan {
    /// The indices of the definitions that have no error, each after those that it needs.
    pub(crate) order: Vec<usize>,
    /// What is wrong with the others, each with the index of its definition.
    pub(crate) errors: Vec<(usize, Diagnostic)>,
}

/// The error for a definition that nothing uses, if it has the name of a released built-in. A line such as `mean = 4`
/// was then probably meant as a check.
pub(crate) fn unused_redefinition(definition: &Definition) -> Option<Diagnostic> {
    let name = &definition.name;
    let is_written_with_equals = matches!(definition.body, Body::Value(_) | Body::Function { .. });
    if !is_written_with_equals || !released::is_builtin(name) {
        return None;
    }
    let error = Diagnostic::error(format!("this redefines the built-in `{name}`, and nothing uses it"));
    Some(error.at(definition.span).help("to check a value, write `expect` and a condition"))
}

/// The error for a cycle of definitions, as when `A` needs `B` and `B` needs `A`. `cycle` has their indices, in order.
fn defined_in_a_cycle(definitions: &[Definition], cycle: &[usize]) -> Diagnostic {
    let first = &definitions[cycle[0]];
    let mut names: Vec<&str> = cycle.iter().map(|&index| &*definitions[index].name).collect();
    names.push(&first.name);
    Diagnostic::error(format!("`{}` is defined in terms of itself", first.name))
        .at(first.span)
        .note(format!("the cycle is {}", shortened(&names.join(" → "), LONGEST_CYCLE_TEXT)))
        .note("functions may call one another in a circle, but no value or figure may be on that circle")
}

impl<'a> Interpreter<'a> {
    /// A resolver that sees the same names as the interpreter does now.
    fn resolver(&self) -> Resolver<'a> {
        Resolver::new(self.globals, self.frame.layer, self.locals.iter().map(|(name, _)| name))
    }

    /// Checks the names of an expression that stands outside any definition.
    pub(crate) fn resolve(&mut self, expr: &Expr) -> Vec<Diagnostic> {
        let mut resolver = self.resolver();
        resolver.walk(expr);
        self.remember_and_report(resolver)
    }

    /// Checks the names in the inputs of a figure that has no id.
    pub(crate) fn resolve_inputs(&mut self, inputs: &[FigureInput]) -> Vec<Diagnostic> {
        let mut resolver = self.resolver();
        resolver.walk_inputs(inputs);
        self.remember_and_report(resolver)
    }

    /// Gives the resolver's errors, and remembers what it met. `used` has the definitions that were referred to, and
    /// `mentioned` every name that was looked for outside the locals, whether or not it is defined.
    /// The preview checks a page again when a shared definition with a mentioned name changes, appears or vanishes.
    fn remember_and_report(&mut self, resolver: Resolver<'_>) -> Vec<Diagnostic> {
        self.used.extend(resolver.uses);
        self.mentioned.extend(resolver.mentioned);
        resolver.errors
    }

    /// Checks the definitions of the interpreter's own layer. Those with errors are marked as failed.
    pub(crate) fn plan(&mut self) -> Plan {
        let layer = self.frame.layer;
        let definitions = &self.globals.scope(layer).definitions;
        let mut plan = Plan::default();
        let mut needs = Vec::new();
        for (index, definition) in definitions.iter().enumerate() {
            let mut resolver = self.resolver();
            resolver.walk_definition(definition);
            needs.push(resolver.needs());
            // The page must also be checked again if a shared file comes to define this name, since the two would clash.
            self.mentioned.insert(definition.name.clone());
            // A function is not in use just because it calls itself.
            resolver.uses.retain(|&id| id != DefinitionId { layer, index });
            for error in self.remember_and_report(resolver) {
                plan.errors.push((index, error));
            }
        }
        let Sorted { order, cycles } = self.sort_definitions(layer, needs);
        let mut failed: FxHashSet<usize> = plan.errors.iter().map(|&(index, _)| index).collect();
        for cycle in cycles {
            plan.errors.push((cycle[0], defined_in_a_cycle(definitions, &cycle)));
            failed.extend(cycle);
        }
        for &index in &failed {
            // A definition that is bound to no value counts as failed.
            self.bind(index, None);
        }
        plan.order = order.into_iter().filter(|index| !failed.contains(index)).collect();
        plan
    }

    /// Puts a layer's definitions in order. `needs` has, for each one, the indices of those that it needs. A cycle with
    /// only functions on it is no error. It is left out of `Sorted::cycles`, and its functions are noted as recursive.
    fn sort_definitions(&mut self, layer: Layer, mut needs: Vec<Vec<usize>>) -> Sorted {
        let mut sorted = sort(&needs);
        let mut is_recursive = vec![false; needs.len()];
        if !sorted.cycles.is_empty() {
            let definitions = &self.globals.scope(layer).definitions;
            let is_function = |index: usize| matches!(definitions[index].body, Body::Function { .. });
            is_recursive = recursive::remove_function_loops(&mut needs, is_function);
            sorted = sort(&needs);
        }
        self.recursion.is_recursive.insert(layer, is_recursive);
        sorted
    }

    /// Whether the function can come to call itself. The first question about a layer settles it for the whole layer.
    pub(super) fn is_recursive(&mut self, id: DefinitionId) -> bool {
        let layer = id.layer;
        if !self.recursion.is_recursive.contains_key(&layer) {
            let mut needs = Vec::new();
            for definition in &self.globals.scope(layer).definitions {
                let mut resolver = Resolver::new(self.globals, layer, []);
                resolver.walk_definition(definition);
                needs.push(resolver.needs());
            }
            // The order is not needed here, but sorting also records which functions are recursive.
            self.sort_definitions(layer, needs);
        }
        self.recursion.is_recursive[&layer][id.index]
    }

    /// The shared definitions that any expression checked so far refers to.
    pub(crate) fn shared_uses(&self) -> Vec<Name> {
        self.used
            .iter()
            .filter(|id| id.layer == Layer::Shared)
            .map(|&id| self.globals.definition(id).name.clone())
            .collect()
    }

    /// Whether any expression checked so far refers to the definition.
    pub(crate) fn is_used(&self, layer: Layer, index: usize) -> bool {
        self.used.contains(&DefinitionId { layer, index })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{Excerpt, Span};
    use crate::lang::{builtins, parse};

    /// The first release had 77 built-ins. Forbidding the name of a later one could fail an essay that used to pass.
    #[test]
    fn only_the_released_built_ins_may_not_be_redefined_unused() {
        let body = Body::Value(parse(Excerpt::new("1", 0)).unwrap());
        let is_forbidden = |name: &str| {
            let source = std::sync::Arc::default();
            unused_redefinition(&Definition { name: name.into(), span: Span::default(), body: body.clone(), source })
                .is_some()
        };
        assert_eq!(builtins::all().filter(|builtin| is_forbidden(builtin.name)).count(), 77);
    }
}
