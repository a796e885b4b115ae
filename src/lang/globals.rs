//! The order in which a name that is not local is looked up: the page's definitions, the shared ones, the built-ins,
//! and last the *option words*, such as `left`, which are the values of options.

use super::builtins::{self, Builtin};
use super::options::AnyOption;
use super::scope::DefinitionId;
use super::value::Function;
use super::{Body, Definition, Expr, Kind, Layer, Scope, released};

/// The most steps in following a name or a call to what it stands for. A longer chain is taken for a cycle.
const MAX_HOPS: usize = 32;

/// What a name that is not local stands for.
#[derive(Clone, Copy)]
pub(super) enum Global {
    Defined(DefinitionId),
    Builtin(&'static Builtin),
    Word(&'static str),
    /// `true` or `false`, written with some capitals.
    Bool(bool),
}

/// The two scopes of definitions: the page's and the shared files'. A `Layer` names one of the two.
/// In the methods below, `from` is the layer in which the name is written.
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

    /// The layers whose definitions can be used, nearest first.
    fn visible(from: Layer) -> impl Iterator<Item = Layer> {
        let layers: &[Layer] = match from {
            Layer::Page => &[Layer::Page, Layer::Shared],
            Layer::Shared => &[Layer::Shared],
        };
        layers.iter().copied()
    }

    /// Every meaning of the name, nearest first. Each is looked up only when the iterator reaches it.
    pub(super) fn meanings(self, name: &str, from: Layer) -> impl Iterator<Item = Global> {
        let defined = Self::visible(from).filter_map(move |layer| {
            let index = self.scope(layer).index_of(name)?;
            Some(Global::Defined(DefinitionId { layer, index }))
        });
        let builtin = std::iter::once_with(|| builtins::find(name).map(Global::Builtin));
        let word = std::iter::once_with(move || released::words().find(|&word| word == name).map(Global::Word));
        defined.chain(builtin.flatten()).chain(word.flatten())
    }

    /// The nearest meaning of the name, in exactly this letter case.
    pub(super) fn nearest(self, name: &str, from: Layer) -> Option<Global> {
        self.meanings(name, from).next()
    }

    /// The nearest meaning of the name. If it has none, it may be a truth value or an option word written with
    /// capitals, such as `True` or `Left`.
    pub(super) fn meaning(self, name: &str, from: Layer) -> Option<Global> {
        if let Some(nearest) = self.nearest(name, from) {
            return Some(nearest);
        }
        let lower = name.to_ascii_lowercase();
        if let Ok(truth) = lower.parse::<bool>() {
            return Some(Global::Bool(truth));
        }
        // `Area` stands for the option word `area`. But if the author has defined `area`, `Area` is left unknown.
        self.nearest(&lower, from).filter(|meaning| matches!(meaning, Global::Word(_)))
    }

    /// Whether the author has defined the name.
    pub(super) fn is_defined(self, name: &str, from: Layer) -> bool {
        matches!(self.nearest(name, from), Some(Global::Defined(_)))
    }

    /// Whether the name is the author's, or already meant something in the first release of the language.
    pub(super) fn had_meaning(self, name: &str, from: Layer) -> bool {
        self.is_defined(name, from) || released::is_builtin(name) || released::words().any(|word| word == name)
    }

    /// Which of the option's words a name stands for, in any letter case, when it is the option's whole value.
    /// `is_local` says whether a local variable has that name.
    pub(super) fn option_word(
        self,
        option: &AnyOption,
        name: &str,
        from: Layer,
        is_local: bool,
    ) -> Option<&'static str> {
        let word = option.takes.words().into_iter().find(|word| word.eq_ignore_ascii_case(name))?;
        let released_words = released::words_of(option.name);
        // An option that was added after the first release appears in no older essay, so its words clash with nothing.
        let is_new_option = released_words.is_empty();
        if is_new_option {
            return Some(word);
        }
        // This spelling has always been a word of this option.
        if released_words.contains(&name) {
            return Some(word);
        }
        // The option is old but the spelling is new, so an older essay may use it here as a name of its own. After
        // `Left = right`, `first: Left` must keep meaning `right`.
        let is_authors_name = is_local || self.is_defined(name, from);
        if is_authors_name { None } else { Some(word) }
    }

    /// The nearest meaning that can be called, and the function that it leads to.
    /// So in `score = score(board)`, the call skips the author's `score`, which is no function, and finds the built-in.
    pub(super) fn callee(self, name: &str, from: Layer) -> Option<(Global, Function)> {
        self.meanings(name, from).find_map(|global| Some((global, self.function(global)?)))
    }

    /// The function that a meaning leads to, through any aliases such as `f = g`. Nothing is evaluated.
    fn function(self, mut global: Global) -> Option<Function> {
        for _ in 0..MAX_HOPS {
            let id = match global {
                Global::Defined(id) => id,
                Global::Builtin(builtin) => return Some(Function::Builtin(builtin)),
                Global::Word(_) | Global::Bool(_) => return None,
            };
            global = match &self.definition(id).body {
                // A definition with an error counts as a function, so that a call of it gets no second error.
                Body::Function { .. } | Body::Broken => return Some(Function::Defined(id)),
                // An author's ruleset is a value, but it is called to make a board.
                Body::Value(expr) if self.makes_ruleset(expr, id.layer) => return Some(Function::Defined(id)),
                // Any other value leads on only if it is a bare name.
                Body::Value(expr) => self.nearest(expr.name()?, id.layer)?,
                Body::Figure(_) => return None,
            };
        }
        None
    }

    /// Whether the definition is of a value that is an author's ruleset.
    pub(super) fn is_ruleset(self, id: DefinitionId) -> bool {
        matches!(&self.definition(id).body, Body::Value(expr) if self.makes_ruleset(expr, id.layer))
    }

    /// Whether the expression is a call of `ruleset`, or of a function whose body is one.
    fn makes_ruleset(self, mut expr: &'a Expr, mut layer: Layer) -> bool {
        for _ in 0..MAX_HOPS {
            match &expr.kind {
                Kind::Parentheses(inner) => expr = inner,
                Kind::If(parts) => {
                    // Nothing is evaluated, so the first branch stands for both.
                    let [_condition, then, _otherwise] = &**parts;
                    expr = then;
                }
                Kind::Call(call) => match self.nearest(&call.name, layer) {
                    Some(Global::Builtin(builtin)) => return builtin.name == builtins::RULESET,
                    Some(Global::Defined(id)) => {
                        let Body::Function { expr: body, .. } = &self.definition(id).body else { return false };
                        expr = body;
                        layer = id.layer;
                    }
                    _ => return false,
                },
                _ => return false,
            }
        }
        false
    }

    /// The names in sight that an unknown one may be a misspelling of.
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
