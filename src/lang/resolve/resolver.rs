//! Walks over an expression without running it, and finds what each name in it stands for.

use crate::diagnostic::{Diagnostic, Span};
use crate::lang::builtins::Run;
use crate::lang::fault::not_a_function;
use crate::lang::globals::{Global, Globals};
use crate::lang::go_words::with_hint_for_name;
use crate::lang::ko::KOMASTER;
use crate::lang::options::{AnyOption, find_option};
use crate::lang::scope::DefinitionId;
use crate::lang::syntax::ast::{Call, Clause, Comprehension};
use crate::lang::value::Function;
use crate::lang::{Body, Definition, Expr, FigureInput, Kind, Layer, Name};

/// A function's parameter, a comprehension's variable, a figure's result, or the name of a ko's position.
struct Local {
    name: Name,
    is_used: bool,
}

impl Local {
    fn new(name: &Name) -> Self {
        Self { name: name.clone(), is_used: false }
    }
}

pub(super) struct Resolver<'a> {
    /// Looks up what is not local: the page's definitions, the shared ones, the built-ins, and last the *option words*
    /// such as `left`.
    globals: Globals<'a>,
    /// Whether the expression is written in the page or in a shared file. A shared file cannot see a page's names.
    layer: Layer,
    /// The locals that can be seen at this point of the walk, innermost last.
    locals: Vec<Local>,
    /// The definitions that it has met.
    pub(super) uses: Vec<DefinitionId>,
    /// The names that it has looked for outside the locals. The page could change if a shared file came to define one.
    pub(super) mentioned: Vec<Name>,
    pub(super) errors: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new<'n>(globals: Globals<'a>, layer: Layer, locals: impl IntoIterator<Item = &'n Name>) -> Self {
        let locals = locals.into_iter().map(Local::new).collect();
        Self { globals, layer, locals, uses: Vec::new(), mentioned: Vec::new(), errors: Vec::new() }
    }

    /// Records what each name in the expression stands for, or an error if it stands for nothing.
    pub(super) fn walk(&mut self, expr: &Expr) {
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
        // A name may have several global meanings. A call takes the first that is a function, or an alias of one.
        let callee = self.globals.callee(&call.name, self.layer);
        // Whether a local is a function shows only when the call runs, so both it and the global count as used.
        let is_local = self.use_local(&call.name);
        let is_only_local = is_local && callee.is_none();
        if !is_only_local {
            self.use_global(callee.map(|(global, _)| global), &call.name, call.name_span);
        }
        // Only a built-in declares options.
        let Some((_, Function::Builtin(builtin))) = callee else { return self.walk_arguments(call, &[]) };
        match (builtin.run, &call.arguments[..]) {
            (Run::Ko, []) => self.walk_ko_positions(call),
            // In `komaster(G, black)` the player is an option word, unless the author has given that name a meaning.
            (Run::Komaster, [regions, player]) if self.is_undefined_name(player) => {
                self.walk(regions);
                self.walk_option_value(Some(&KOMASTER), player);
            }
            _ => self.walk_arguments(call, builtin.options),
        }
    }

    /// `declared` has the options that the function takes.
    fn walk_arguments(&mut self, call: &Call, declared: &[&'static AnyOption]) {
        for argument in &call.arguments {
            self.walk(argument);
        }
        for option in &call.options {
            self.walk_option_value(find_option(declared, &option.name), &option.value);
        }
    }

    fn is_local(&self, name: &str) -> bool {
        self.locals.iter().any(|local| *local.name == *name)
    }

    /// Whether the expression is a bare name that is neither local nor defined by the author.
    fn is_undefined_name(&self, expr: &Expr) -> bool {
        let Some(name) = expr.name() else { return false };
        !self.is_local(name) && !self.globals.is_defined(name, self.layer)
    }

    /// In `ko(a: {15|b}, b: {a|-12})` each option names a position, and every position can use all those names.
    fn walk_ko_positions(&mut self, call: &Call) {
        let outer = self.locals.len();
        for position in &call.options {
            self.locals.push(Local::new(&position.name));
        }
        for position in &call.options {
            self.walk(&position.value);
        }
        self.locals.truncate(outer);
    }

    /// Walks what an option is given. One of the option's own words, as in `first: left`, needs no definition.
    fn walk_option_value(&mut self, option: Option<&AnyOption>, value: &Expr) {
        if let Some(option) = option
            && let Kind::Name(name) = &value.kind
            && self.globals.option_word(option, name, self.layer, self.is_local(name)).is_some()
        {
            self.mentioned.push(name.clone());
        } else {
            self.walk(value);
        }
    }

    /// Walks what a figure is given: the expressions that it draws, and the values of its options.
    pub(super) fn walk_inputs(&mut self, inputs: &[FigureInput]) {
        for input in inputs {
            self.walk_option_value(input.option, &input.expr);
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

    /// Records a use of a name that is not local, or the error if it has no `meaning`.
    fn use_global(&mut self, meaning: Option<Global>, name: &Name, span: Span) {
        self.mentioned.push(name.clone());
        match meaning {
            Some(Global::Defined(id)) => self.uses.push(id),
            // An option word may be typed with capitals, as `Left` for `left`. Defining `left` would make `Left`
            // unknown, so the lower-case spelling counts as mentioned too.
            Some(Global::Word(word)) => self.mentioned.push(word.into()),
            // A built-in or a truth value depends on no definition.
            Some(_) => {}
            // The name is being called, and although it has a meaning, none of its meanings is a function.
            None if self.globals.nearest(name, self.layer).is_some() => self.errors.push(not_a_function(name).at(span)),
            None => {
                let locals = self.locals.iter().map(|local| &*local.name);
                let known = locals.chain(self.globals.names_like(name, self.layer));
                let error = Diagnostic::error(format!("unknown name `{name}`")).at(span);
                self.errors.push(with_hint_for_name(error, name).suggest(name, known));
            }
        }
    }

    /// The indices of the definitions that it has met in its own layer.
    pub(super) fn needs(&self) -> Vec<usize> {
        self.uses.iter().filter(|id| id.layer == self.layer).map(|id| id.index).collect()
    }

    pub(super) fn walk_definition(&mut self, definition: &Definition) {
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
            // The definition has an error already.
            Body::Broken => {}
        }
    }
}

/// An unused parameter is an error, because a line such as `mean(A) = 4` defines a function where a check was meant.
fn unused_parameter(parameter: &str, function: &str) -> Diagnostic {
    Diagnostic::error(format!("the parameter `{parameter}` is never used"))
        .note(format!("this line defines a function called `{function}`, and checks nothing"))
        .help("to check a value, start the line with `expect`")
}
