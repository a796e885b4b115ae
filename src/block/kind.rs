//! What each kind of figure declares about itself.

use super::Solution;
use super::inputs::Inputs;
use super::results::NamedResult;
use crate::diagnostic::closest;
use crate::lang::options::{AnyOption, Markdown, NamedOption, Text, find_option};
use crate::lang::{Evaluated, Field, Value};

/// All that the rest of yose knows about one kind of figure.
pub(crate) struct FigureKind {
    pub(crate) name: &'static str,
    pub(super) subjects: Subjects,
    /// Its own options. Every kind also takes `id` and `caption`.
    pub(super) options: &'static [&'static AnyOption],
    pub(super) results: &'static [NamedResult],
    /// Whether it predicts a score and also computes it exactly. The *gate*, in `gate.rs`, checks that the two agree.
    pub(super) is_gated: bool,
    /// Whether a second figure of the same games would cost little, since the store remembers the work for the first.
    pub(super) shares_work: bool,
    /// Computes the results and draws the figure.
    pub(super) solve: fn(&mut Inputs<'_, '_>) -> Evaluated<Solution>,
}

/// A figure's *subjects* are what the author gives it to draw. This says which sort a kind takes.
#[derive(Clone, Copy)]
pub(super) enum Subjects {
    /// Expressions. The words say what each is, for a message: "a game", "a region".
    Each(&'static str),
    /// A Go diagram.
    Diagram,
}

impl Subjects {
    /// What to give the figure, in the words of a message.
    pub(super) fn described(self) -> &'static str {
        match self {
            Self::Each(subject) => subject,
            Self::Diagram => "`sgf:` and a file, or a diagram, each row of it after `$$`",
        }
    }
}

pub(super) static ID: NamedOption<Text> =
    NamedOption { name: "id", help: "names the figure, for its results and for links to it", takes: Text };

pub(super) static CAPTION: NamedOption<Markdown> =
    NamedOption { name: "caption", help: "gives the words under the figure, in Markdown", takes: Markdown };

impl FigureKind {
    pub(super) fn all_options(&self) -> Vec<&'static AnyOption> {
        [self.options, &[&ID, &CAPTION]].concat()
    }

    /// Whether the option is one of this kind's own. Those bear on what is computed, unlike `id` and `caption`.
    pub(super) fn has_own(&self, option: &AnyOption) -> bool {
        find_option(self.options, option.name).is_some()
    }

    pub(crate) fn has_result(&self, name: &str) -> bool {
        self.results.iter().any(|result| result.name == name)
    }

    /// Every result with one and the same value, for a figure that computed none.
    pub(super) fn every_result(&self, value: &Value) -> Vec<Field> {
        self.results.iter().map(|result| (result.name, value.clone())).collect()
    }

    /// The result that a word is probably a slip for.
    pub(super) fn result_meant(&self, word: &str) -> Option<&'static NamedResult> {
        let name = closest(word, self.results.iter().map(|result| result.name))?;
        self.results.iter().find(|result| result.name == name)
    }
}
