//! Checks names before anything runs, so that a slip in an untaken branch or an unused function
//! is still found, and puts definitions in an order in which they can be computed.

mod recursive;
mod topological;

use topological::{Sorted, sort};

use super::builtins::Run;
use super::ko::KOMASTER;
use super::options::{AnyOption, find_option};
use super::scope::{DefinitionId, Global, Globals};
use super::syntax::ast::{Call, Clause, Comprehension, Kind};
use super::value::Function;
use super::{Body, Definition, Expr, FigureInput, Interpreter, Layer, Name, released};
use crate::diagnostic::{Diagnostic, Span, shortened};

/// How to compute a scope's definitions.
#[derive(Default)]
pub(crate) struct Plan {
    /// Indices of the sound definitions, each after those that it needs.
    pub(crate) order: Vec<usize>,
    /// What is wrong with the others.
    pub(crate) errors: Vec<(usize, Diagnostic)>,
}

struct Local {
    name: Name,
    is_used: bool,
}

impl Local {
    fn new(name: &Name) -> Self {
        Self { name: name.clone(), is_used: false }
    }
}

struct Resolver<'a> {
    globals: Globals<'a>,
    layer: Layer,
    locals: Vec<Local>,
    uses: Vec<DefinitionId>,
    mentioned: Vec<Name>,
    errors: Vec<Diagnostic>,
}

impl Resolver<'_> {
    fn walk(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Name(name) => {
                if !self.use_local(name) {
                    self.use_global(self.globals.meaning(name, self.layer), name, expr.span);
                }
            }
            Kind::Call(call) => self.walk_call(call),
            Kind::Comprehension(comprehension) => self.walk_comprehension(comprehension),
            _ => {
                for child in expr.children() {
                    self.walk(child);
                }
            }
        }
    }

    fn walk_call(&mut self, call: &Call) {
        let callee = self.globals.callee(&call.name, self.layer);
        // Whether a local is a function shows only when the call runs, so both it and the global count as used.
        let is_local = self.use_local(&call.name);
        if !is_local || callee.is_some() {
            self.use_global(callee.map(|(global, _)| global), &call.name, call.name_span);
        }
        if let Some((_, Function::Builtin(builtin))) = callee {
            match (builtin.run, &call.arguments[..]) {
                (Run::Ko, []) => return self.walk_positions(call),
                (Run::Komaster, [regions, player]) if player.name().is_some_and(|name| !self.is_known(name)) => {
                    self.walk(regions);
                    return self.walk_unless_word(Some(&KOMASTER), player);
                }
                _ => {}
            }
        }
        for argument in &call.arguments {
            self.walk(argument);
        }
        let known = match callee {
            Some((_, Function::Builtin(builtin))) => builtin.options,
            _ => &[],
        };
        for (name, _, value) in &call.options {
            self.walk_unless_word(find_option(known, name), value);
        }
    }

    fn is_known(&self, name: &str) -> bool {
        self.locals.iter().any(|local| *local.name == *name) || self.globals.is_defined(name, self.layer)
    }

    /// The positions of a ko all see each other's names.
    fn walk_positions(&mut self, call: &Call) {
        let outer = self.locals.len();
        for (name, ..) in &call.options {
            self.locals.push(Local::new(name));
        }
        for (_, _, body) in &call.options {
            self.walk(body);
        }
        self.locals.truncate(outer);
    }

    /// An option's own word is no name to look up.
    fn walk_unless_word(&mut self, option: Option<&AnyOption>, value: &Expr) {
        if let (Some(option), Kind::Name(name)) = (option, &value.kind) {
            let is_local = self.locals.iter().any(|local| local.name == *name);
            if self.globals.option_word(option, name, self.layer, is_local).is_some() {
                // A shared file may come to define it, and so change the page.
                self.mentioned.push(name.clone());
                return;
            }
        }
        self.walk(value);
    }

    fn walk_inputs(&mut self, inputs: &[FigureInput]) {
        for input in inputs {
            self.walk_unless_word(input.option, &input.expr);
        }
    }

    fn walk_comprehension(&mut self, comprehension: &Comprehension) {
        let outer = self.locals.len();
        for clause in &comprehension.clauses {
            self.walk(clause.expr());
            if let Clause::For(variable, _) = clause {
                self.locals.push(Local::new(variable));
            }
        }
        self.walk(&comprehension.item);
        self.locals.truncate(outer);
    }

    /// Marks the innermost local of that name as used, and says whether there is one.
    fn use_local(&mut self, name: &str) -> bool {
        let Some(local) = self.locals.iter_mut().rfind(|local| *local.name == *name) else { return false };
        local.is_used = true;
        true
    }

    fn use_global(&mut self, meaning: Option<Global>, name: &Name, span: Span) {
        self.mentioned.push(name.clone());
        match meaning {
            Some(Global::Defined(id)) => self.uses.push(id),
            // `Area` is an option word only while no shared file defines `area`.
            Some(Global::Word(word)) => self.mentioned.push(word.into()),
            Some(_) => {}
            None if self.globals.meanings(name, self.layer).next().is_some() => {
                self.errors.push(not_a_function(name).at(span))
            }
            None => {
                let known =
                    self.locals.iter().map(|local| &*local.name).chain(self.globals.names_like(name, self.layer));
                self.errors.push(Diagnostic::error(format!("unknown name `{name}`")).at(span).suggest(name, known));
            }
        }
    }

    /// The definitions of its own layer that it has met.
    fn needs(&self) -> Vec<usize> {
        self.uses.iter().filter(|id| id.layer == self.layer).map(|id| id.index).collect()
    }

    fn walk_definition(&mut self, definition: &Definition) {
        match &definition.body {
            Body::Value(expr) => self.walk(expr),
            Body::Figure(inputs) => self.walk_inputs(inputs),
            Body::Function { parameters, expr } => {
                self.locals = parameters.iter().map(|(name, _)| Local::new(name)).collect();
                self.walk(expr);
                for ((name, span), local) in parameters.iter().zip(&self.locals) {
                    if !local.is_used {
                        self.errors.push(unused_parameter(name, &definition.name).at(*span));
                    }
                }
            }
            Body::Broken => {}
        }
    }
}

pub(super) fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not a function")).help(format!("for a product, write `{name} * (…)`"))
}

/// `mean(A) = 4` defines a function, and was meant as a check.
fn unused_parameter(parameter: &str, function: &str) -> Diagnostic {
    Diagnostic::error(format!("the parameter `{parameter}` is never used"))
        .note(format!("this line defines a function called `{function}`, and checks nothing"))
        .help("to check a value, start the line with `expect`")
}

/// The error for a definition that nothing uses, if it has the name of a released built-in.
pub(crate) fn unused_redefinition(definition: &Definition) -> Option<Diagnostic> {
    let name = &definition.name;
    let is_written_with_equals = matches!(definition.body, Body::Value(_) | Body::Function { .. });
    if !is_written_with_equals || !released::is_builtin(name) {
        return None;
    }
    let error = Diagnostic::error(format!("this redefines the built-in `{name}`, and nothing uses it"));
    Some(error.at(definition.span).help("to check a value, write `expect` and a condition"))
}

/// `cycle` has the indices of definitions that each need the next.
fn defined_in_a_cycle(definitions: &[Definition], cycle: &[usize]) -> Diagnostic {
    let first = &definitions[cycle[0]];
    let mut names: Vec<&str> = cycle.iter().map(|&index| &*definitions[index].name).collect();
    names.push(&first.name);
    Diagnostic::error(format!("`{}` is defined in terms of itself", first.name))
        .at(first.span)
        .note(format!("the cycle is {}", shortened(&names.join(" → "), 200)))
        .note("functions may call one another in a circle, but no value or figure may be on that circle")
}

impl<'a> Interpreter<'a> {
    fn resolver(&self) -> Resolver<'a> {
        let locals = self.locals.iter().map(|(name, _)| Local::new(name)).collect();
        Resolver {
            globals: self.globals,
            layer: self.frame.layer,
            locals,
            uses: Vec::new(),
            mentioned: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Checks the names of an expression that stands outside any definition.
    pub(crate) fn resolve(&mut self, expr: &Expr) -> Vec<Diagnostic> {
        let mut resolver = self.resolver();
        resolver.walk(expr);
        self.finish(resolver)
    }

    /// Checks the names in the inputs of a figure that has no id.
    pub(crate) fn resolve_inputs(&mut self, inputs: &[FigureInput]) -> Vec<Diagnostic> {
        let mut resolver = self.resolver();
        resolver.walk_inputs(inputs);
        self.finish(resolver)
    }

    /// Remembers the names that the resolver met, and gives its errors.
    fn finish(&mut self, resolver: Resolver<'_>) -> Vec<Diagnostic> {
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
            self.mentioned.insert(definition.name.clone());
            // A function is not in use just because it calls itself.
            resolver.uses.retain(|&id| id != DefinitionId { layer, index });
            for error in self.finish(resolver) {
                plan.errors.push((index, error));
            }
        }
        let Sorted { order, cycles } = self.sort_definitions(layer, needs);
        let mut sound = vec![true; definitions.len()];
        for cycle in cycles {
            plan.errors.push((cycle[0], defined_in_a_cycle(definitions, &cycle)));
            for index in cycle {
                sound[index] = false;
            }
        }
        for &(index, _) in &plan.errors {
            sound[index] = false;
        }
        for (index, &is_sound) in sound.iter().enumerate() {
            if !is_sound {
                self.bind(index, None);
            }
        }
        plan.order = order.into_iter().filter(|&index| sound[index]).collect();
        plan
    }

    /// Also notes which of them are recursive functions, whose cycles are no fault.
    fn sort_definitions(&mut self, layer: Layer, mut needs: Vec<Vec<usize>>) -> Sorted {
        let mut sorted = sort(&needs);
        let mut is_recursive = vec![false; needs.len()];
        if !sorted.cycles.is_empty() {
            let definitions = &self.globals.scope(layer).definitions;
            is_recursive =
                recursive::untie(&mut needs, |index| matches!(definitions[index].body, Body::Function { .. }));
            sorted = sort(&needs);
        }
        self.recursion.is_recursive.insert(layer, is_recursive);
        sorted
    }

    /// Whether the function can come to call itself.
    pub(super) fn is_recursive(&mut self, id: DefinitionId) -> bool {
        let layer = id.layer;
        if !self.recursion.is_recursive.contains_key(&layer) {
            let mut needs = Vec::new();
            for definition in &self.globals.scope(layer).definitions {
                let mut resolver = Resolver { layer, locals: Vec::new(), ..self.resolver() };
                resolver.walk_definition(definition);
                needs.push(resolver.needs());
            }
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
    use crate::diagnostic::Excerpt;
    use crate::lang::{builtins, parse};

    /// The count is that of the first release. It grows if a later built-in's name is forbidden too.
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
