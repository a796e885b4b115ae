//! Definitions, and the order in which a name is looked up.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::builtins::{self, Builtin};
use super::options::AnyOption;
use super::value::Function;
use super::{Expr, Kind, Name, released};
use crate::diagnostic::{Diagnostic, NameIndex, Source, Span};

/// Longer chains of `f = g` are taken for cycles.
const MAX_ALIASES: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Value(Expr),
    Function {
        parameters: Vec<(Name, Span)>,
        expr: Expr,
    },
    /// A figure's results. The page computes them from these inputs, and binds them.
    Figure(Vec<FigureInput>),
    /// It has an error, which has been reported.
    Broken,
}

/// A figure's subject, or the value of one of its options.
#[derive(Clone, Debug)]
pub(crate) struct FigureInput {
    pub(crate) expr: Expr,
    pub(crate) option: Option<&'static AnyOption>,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: Name,
    pub(crate) span: Span,
    pub(crate) body: Body,
    pub(crate) source: std::sync::Arc<Source>,
}

impl Definition {
    pub(super) fn place(&self) -> String {
        self.source.place(self.span)
    }

    /// ` = 2` or `(a, b) = a + b`. It is empty for a figure, and after an error.
    fn text_after_name(&self) -> String {
        let written = |expr: &Expr| &self.source.text[expr.span.range()];
        match &self.body {
            Body::Value(expr) => format!(" = {}", written(expr)),
            Body::Function { parameters, expr } => {
                let names: Vec<&str> = parameters.iter().map(|(name, _)| &**name).collect();
                format!("({}) = {}", names.join(", "), written(expr))
            }
            Body::Figure(_) | Body::Broken => String::new(),
        }
    }
}

/// The definitions of one page, or those of all the shared files.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub(crate) definitions: Vec<Definition>,
    indices: FxHashMap<Name, usize>,
    /// Made when a name is first found to be unknown.
    suggestions: OnceLock<NameIndex>,
}

impl Scope {
    /// Adds a definition and gives its index, unless its name is taken here or in `shared`.
    pub(crate) fn define(&mut self, definition: Definition, shared: &Self) -> Result<usize, Diagnostic> {
        let name = &definition.name;
        if let Some(other) = self.get(name) {
            return Err(name_taken(&definition, other, "is defined twice"));
        }
        if let Some(other) = shared.get(name) {
            return Err(name_taken(&definition, other, "would hide a shared definition"));
        }
        self.indices.insert(name.clone(), self.definitions.len());
        self.definitions.push(definition);
        self.suggestions.take();
        Ok(self.definitions.len() - 1)
    }

    /// The names defined here that an unknown one may be a slip for.
    pub(super) fn names_like(&self, written: &str) -> Vec<&str> {
        self.suggestions.get_or_init(|| NameIndex::new(self.indices.keys())).candidates(written)
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    fn get(&self, name: &str) -> Option<&Definition> {
        self.indices.get(name).map(|&index| &self.definitions[index])
    }

    /// The text of each definition here that one of the names leads to, directly or through others.
    /// Two scopes that agree on this give those names the same values.
    pub(crate) fn behind<'n>(&'n self, names: impl IntoIterator<Item = &'n Name>) -> BTreeMap<Name, String> {
        let mut found = BTreeMap::new();
        let mut pending = Vec::from_iter(names);
        while let Some(name) = pending.pop() {
            let Some(definition) = self.get(name) else { continue };
            if found.contains_key(name) {
                continue;
            }
            found.insert(name.clone(), definition.text_after_name());
            if let Body::Value(expr) | Body::Function { expr, .. } = &definition.body {
                pending.extend(names_in(expr));
            }
        }
        found
    }
}

fn name_taken(definition: &Definition, other: &Definition, problem: &str) -> Diagnostic {
    let name = &definition.name;
    let is_id = |definition: &Definition| matches!(definition.body, Body::Figure(_));
    let help = if is_id(definition) || is_id(other) {
        "rename one of them: a figure's id is a name too, for its results".to_owned()
    } else {
        format!("rename one of them; to check a value, write `expect {name} == …`")
    };
    Diagnostic::error(format!("`{name}` {problem}"))
        .at(definition.span)
        .note(format!("the other is at {}", other.place()))
        .help(help)
}

/// Every name that the expression uses or calls, local or not.
fn names_in(expr: &Expr) -> Vec<&Name> {
    let mut names = Vec::new();
    let mut parts = vec![expr];
    while let Some(part) = parts.pop() {
        match &part.kind {
            Kind::Name(name) => names.push(name),
            Kind::Call(call) => names.push(&call.name),
            _ => {}
        }
        parts.extend(part.children());
    }
    names
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Page,
    /// Shared definitions never see a page's.
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DefinitionId {
    pub(crate) layer: Layer,
    pub(crate) index: usize,
}

/// What a name that is not local stands for.
#[derive(Clone, Copy)]
pub(super) enum Global {
    Defined(DefinitionId),
    Builtin(&'static Builtin),
    Word(&'static str),
    /// `True` and `False`, in any letter case but their own.
    Bool(bool),
}

#[derive(Clone, Copy)]
pub(super) struct Globals<'a> {
    pub(super) page: &'a Scope,
    pub(super) shared: &'a Scope,
}

impl<'a> Globals<'a> {
    pub(super) fn scope(self, layer: Layer) -> &'a Scope {
        match layer {
            Layer::Page => self.page,
            Layer::Shared => self.shared,
        }
    }

    pub(super) fn definition(self, id: DefinitionId) -> &'a Definition {
        &self.scope(id.layer).definitions[id.index]
    }

    fn visible(from: Layer) -> impl Iterator<Item = Layer> {
        let layers: &[Layer] = match from {
            Layer::Page => &[Layer::Page, Layer::Shared],
            Layer::Shared => &[Layer::Shared],
        };
        layers.iter().copied()
    }

    /// Every meaning of the name, nearest first.
    pub(super) fn meanings(self, name: &str, from: Layer) -> impl Iterator<Item = Global> {
        let defined = Self::visible(from).filter_map(move |layer| {
            self.scope(layer).indices.get(name).map(|&index| Global::Defined(DefinitionId { layer, index }))
        });
        // These are looked up only if no definition serves.
        let builtin = std::iter::once_with(|| builtins::find(name).map(Global::Builtin));
        let word = std::iter::once_with(move || released::words().find(|&word| word == name).map(Global::Word));
        defined.chain(builtin.chain(word).flatten())
    }

    /// The nearest meaning. A name that has none may be an option word or a truth value in another letter case.
    pub(super) fn meaning(self, name: &str, from: Layer) -> Option<Global> {
        if let Some(nearest) = self.meanings(name, from).next() {
            return Some(nearest);
        }
        let lower = name.to_ascii_lowercase();
        if let Ok(truth) = lower.parse() {
            return Some(Global::Bool(truth));
        }
        // Where the author has defined `area`, `Area` is a slip for that, and no option word.
        self.meanings(&lower, from).next().filter(|meaning| matches!(meaning, Global::Word(_)))
    }

    pub(super) fn is_defined(self, name: &str, from: Layer) -> bool {
        matches!(self.meanings(name, from).next(), Some(Global::Defined(_)))
    }

    /// Whether the name means something without any addition to the released language.
    pub(super) fn had_meaning(self, name: &str, from: Layer) -> bool {
        self.is_defined(name, from) || released::is_builtin(name) || released::words().any(|word| word == name)
    }

    /// The option's own word that a bare name stands for, in any letter case. A released option could always be given
    /// a name of the author's, as in `first: Left` with `Left = right`, so there such a name keeps its meaning.
    pub(super) fn option_word(
        self,
        option: &AnyOption,
        name: &str,
        from: Layer,
        is_local: bool,
    ) -> Option<&'static str> {
        let word = option.takes.words().into_iter().find(|word| word.eq_ignore_ascii_case(name))?;
        let released_words = released::words_of(option.name);
        let gives_way = !released_words.is_empty() && !released_words.contains(&name);
        if gives_way && (is_local || self.is_defined(name, from)) { None } else { Some(word) }
    }

    /// The nearest meaning that can be called, and the function that it leads to.
    pub(super) fn callee(self, name: &str, from: Layer) -> Option<(Global, Function)> {
        self.meanings(name, from).find_map(|global| Some((global, self.function(global)?)))
    }

    /// Decided without evaluating anything, so that `score = score(board)` is no cycle.
    fn function(self, mut global: Global) -> Option<Function> {
        for _ in 0..MAX_ALIASES {
            let id = match global {
                Global::Defined(id) => id,
                Global::Builtin(builtin) => return Some(Function::Builtin(builtin)),
                Global::Word(_) | Global::Bool(_) => return None,
            };
            global = match &self.definition(id).body {
                Body::Function { .. } | Body::Broken => return Some(Function::Defined(id)),
                Body::Value(expr) if self.makes_ruleset(expr, id.layer) => return Some(Function::Defined(id)),
                Body::Value(expr) => self.meanings(expr.name()?, id.layer).next()?,
                Body::Figure(_) => return None,
            };
        }
        None
    }

    /// Whether the expression is a call of `ruleset`, or of a function whose body is one.
    fn makes_ruleset(self, mut expr: &'a Expr, mut layer: Layer) -> bool {
        for _ in 0..MAX_ALIASES {
            expr = match &expr.kind {
                Kind::Parentheses(inner) => inner,
                Kind::If(parts) => &parts[1],
                Kind::Call(call) => match self.meanings(&call.name, layer).next() {
                    Some(Global::Builtin(builtin)) => return builtin.name == builtins::RULESET,
                    Some(Global::Defined(id)) => {
                        let Body::Function { expr, .. } = &self.definition(id).body else { return false };
                        layer = id.layer;
                        expr
                    }
                    _ => return false,
                },
                _ => return false,
            };
        }
        false
    }

    /// The names in sight that an unknown one may be a slip for.
    pub(super) fn names_like(self, written: &str, from: Layer) -> Vec<&'a str> {
        let mut names = vec!["true", "false", "none"];
        for layer in Self::visible(from) {
            names.extend(self.scope(layer).names_like(written));
        }
        names.extend(builtins::all().map(|builtin| builtin.name));
        for word in released::words() {
            names.push(word);
        }
        names
    }
}
