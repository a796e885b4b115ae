//! Checks names before anything runs, so that a slip in an untaken branch or an unused function
//! is still found, and puts definitions in an order in which they can be computed.

use super::scope::{DefinitionId, Global, Globals};
use super::syntax::ast::{Clause, Kind};
use super::{Body, Definition, Expr, Interpreter, Layer, Name, builtins};
use crate::diagnostic::{Diagnostic, Span};

/// How to compute a scope's definitions.
#[derive(Default)]
pub(crate) struct Plan {
    /// Indices of the sound definitions, each after those that it needs.
    pub(crate) order: Vec<usize>,
    /// What is wrong with the others.
    pub(crate) errors: Vec<(usize, Diagnostic)>,
}

struct Resolver<'a> {
    globals: Globals<'a>,
    layer: Layer,
    /// Each local name, and whether it has been used.
    locals: Vec<(Name, bool)>,
    uses: Vec<DefinitionId>,
    mentioned: Vec<Name>,
    errors: Vec<Diagnostic>,
}

impl Resolver<'_> {
    fn walk(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Name(name) if !self.use_local(name) => {
                let meaning = self.globals.meanings(name, self.layer).next();
                self.use_global(meaning, name, expr.span);
            }
            Kind::Call(call) => {
                let callee = self.globals.callee(&call.name, self.layer).map(|(global, _)| global);
                if !self.use_local(&call.name) || callee.is_some() {
                    self.use_global(callee, &call.name, call.name_span);
                }
            }
            Kind::Comprehension(comprehension) => {
                let outer = self.locals.len();
                for clause in &comprehension.clauses {
                    self.walk(clause.expr());
                    if let Clause::For(variable, _) = clause {
                        self.locals.push((variable.clone(), false));
                    }
                }
                self.walk(&comprehension.item);
                return self.locals.truncate(outer);
            }
            _ => {}
        }
        expr.children().into_iter().for_each(|child| self.walk(child));
    }

    fn use_local(&mut self, name: &str) -> bool {
        self.locals.iter_mut().rfind(|(local, _)| **local == *name).map(|(_, used)| *used = true).is_some()
    }

    fn use_global(&mut self, meaning: Option<Global>, name: &Name, span: Span) {
        self.mentioned.push(name.clone());
        match meaning {
            Some(Global::Defined(id)) => self.uses.push(id),
            Some(_) => {}
            None if self.globals.meanings(name, self.layer).next().is_some() => {
                self.errors.push(not_a_function(name).at(span))
            }
            None => {
                let known = self.locals.iter().map(|(local, _)| &**local).chain(self.globals.names(self.layer));
                self.errors.push(Diagnostic::error(format!("unknown name `{name}`")).at(span).suggest(name, known));
            }
        }
    }

    fn walk_definition(&mut self, definition: &Definition) {
        match &definition.body {
            Body::Value(expr) => self.walk(expr),
            Body::Figure(inputs) => inputs.iter().for_each(|input| self.walk(input)),
            Body::Function { parameters, expr } => {
                self.locals = parameters.iter().map(|(name, _)| (name.clone(), false)).collect();
                self.walk(expr);
                for ((name, span), _) in parameters.iter().zip(&self.locals).filter(|(_, (_, used))| !used) {
                    let error = Diagnostic::error(format!("the parameter `{name}` is never used")).at(*span);
                    let error = error
                        .note(format!("this line defines a function called `{}`, and checks nothing", definition.name));
                    self.errors.push(error.help("to check a value, start the line with `expect`"));
                }
            }
            Body::Broken => {}
        }
    }
}

pub(super) fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not a function")).help(format!("for a product, write `{name} * (…)`"))
}

/// The error for a definition that nothing uses, if it has a built-in's name.
pub(crate) fn unused_redefinition(definition: &Definition) -> Option<Diagnostic> {
    let name = &definition.name;
    (builtins::find(name).is_some() && matches!(definition.body, Body::Value(_) | Body::Function { .. })).then(|| {
        let error =
            Diagnostic::error(format!("this redefines the built-in `{name}`, and nothing uses it")).at(definition.span);
        error.help("to check a value, write `expect` and a condition")
    })
}

impl<'a> Interpreter<'a> {
    fn resolver(&self) -> Resolver<'a> {
        let locals = self.locals.iter().map(|(name, _)| (name.clone(), false)).collect();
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
            needs.push(resolver.uses.iter().filter(|id| id.layer == layer).map(|id| id.index).collect());
            self.used.extend(resolver.uses);
            self.mentioned.extend(resolver.mentioned.into_iter().chain([definition.name.clone()]));
            plan.errors.extend(resolver.errors.into_iter().map(|error| (index, error)));
        }
        let (order, cycles) = sort_topologically(&needs);
        let mut sound = vec![true; definitions.len()];
        for cycle in cycles {
            let names: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|&index| &*definitions[index].name).collect();
            let error = Diagnostic::error(format!("`{}` is defined in terms of itself", names[0]))
                .at(definitions[cycle[0]].span);
            let error = error.note(format!("the cycle is {}", crate::diagnostic::shortened(&names.join(" → "), 200)));
            plan.errors.push((cycle[0], error.note("definitions are never recursive, so that every computation ends")));
            cycle.iter().for_each(|&index| sound[index] = false);
        }
        plan.errors.iter().for_each(|&(index, _)| sound[index] = false);
        (0..sound.len()).filter(|&index| !sound[index]).for_each(|index| self.bind(index, None));
        plan.order = order.into_iter().filter(|&index| sound[index]).collect();
        plan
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

/// Depth first, with a stack of its own, since a chain of definitions may be long.
/// Every cycle passes through the first node of some cycle that is given.
fn sort_topologically(needs: &[Vec<usize>]) -> (Vec<usize>, Vec<Vec<usize>>) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Fresh,
        OnPath(usize),
        Settled,
    }
    let mut marks = vec![Mark::Fresh; needs.len()];
    let (mut order, mut cycles) = (Vec::new(), Vec::new());
    for root in 0..needs.len() {
        let mut path = Vec::new();
        let mut next = Some(root);
        loop {
            match next.map(|node| (node, marks[node])) {
                Some((node, Mark::Fresh)) => {
                    marks[node] = Mark::OnPath(path.len());
                    path.push((node, needs[node].iter()));
                }
                Some((node, Mark::OnPath(place))) => {
                    marks[node] = Mark::Settled;
                    cycles.push(path[place..].iter().map(|&(node, _)| node).collect());
                }
                Some((_, Mark::Settled)) => {}
                None => {
                    if let Some((node, _)) = path.pop() {
                        marks[node] = Mark::Settled;
                        order.push(node);
                    }
                }
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next().copied();
        }
    }
    (order, cycles)
}
