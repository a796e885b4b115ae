//! A computed value as MathML. The value comes as a [`Shown`], in which the notation for each game is already chosen.

use super::{Brackets, Writer};
use crate::lang::show::ko::CallArgument;
use crate::lang::show::shown::Shown;
use crate::solver::{Leaf, Number, Player};

pub(crate) fn value(value: &Shown) -> String {
    let mut writer = Writer::default();
    writer.value(value);
    writer.out
}

impl Writer {
    fn value(&mut self, value: &Shown) {
        match value {
            Shown::Atom(number, leaf) => self.computed_atom(number, leaf),
            // A `bare` game has no braces of its own, as `4|2` has none in `{4|2 || 0}`.
            Shown::Braces { options, bars, bare } => self.game(options, *bars, *bare, Self::value),
            Shown::Tiny(number, player, subscript) => self.row(|writer| writer.tiny(number, *player, subscript)),
            Shown::PlusMinus { options, is_braced } => self.row(|writer| {
                // A tight symbol has no space around it.
                writer.tight("±");
                writer.values(Brackets::Curly.only_if(*is_braced), options);
            }),
            Shown::List(items) => self.values(Brackets::Square, items),
            Shown::Call(function, arguments) => self.row(|writer| {
                writer.element("mi", function);
                writer.fenced(Brackets::Round, |writer| writer.separated(arguments, Self::argument));
            }),
            Shown::Plus(ko, number) => self.row(|writer| {
                writer.value(ko);
                writer.operator(if number.is_negative() { "−" } else { "+" });
                writer.magnitude(number);
            }),
            Shown::Outcome(name) | Shown::Name(name) => self.element("mi", name),
            Shown::Words(words) => self.element("mtext", words),
        }
    }

    fn values(&mut self, brackets: Brackets, values: &[Shown]) {
        self.fenced(brackets, |writer| writer.separated(values, Self::value));
    }

    /// A number in lowest terms plus the infinitesimal `leaf`, which is some arrows and a star, as in −½↑∗.
    fn computed_atom(&mut self, number: &Number, leaf: &Leaf) {
        // `atom` writes the sign itself, and asks only for the number without it.
        self.atom(number, leaf, |writer| writer.magnitude(number));
    }

    /// A number plus one of the infinitesimals called tiny and miny. Books write those as + and − with a subscript, so
    /// 1+₂ is 1 plus tiny-2. A number that is 0 is left out.
    fn tiny(&mut self, number: &Number, favours: Player, subscript: &Shown) {
        if !number.is_zero() {
            self.computed_atom(number, &Leaf::default());
        }
        self.parent("msub", |writer| {
            writer.tiny_sign(favours);
            writer.value(subscript);
        });
    }

    fn argument(&mut self, argument: &CallArgument<Shown>) {
        if let Some(name) = &argument.name {
            self.element("mi", name);
            self.element("mtext", ":\u{a0}");
        }
        self.value(&argument.value);
    }
}
