//! The syntax tree. Chains of one precedence are flat, so depth grows only with nesting.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::lang::released;
use crate::solver::{Leaf, Number, Outcome, Player, Sides};

pub(crate) type Name = Arc<str>;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// `3`, `1/2`, `^*` and the like.
    Literal(Arc<Literal>),
    Bool(bool),
    None,
    /// `L`, `R`, `N` or `P`, which say who wins: Left, Right, the next player to move, or the previous one.
    Outcome(Outcome),
    Text(String),
    /// One of the fixed values of an option, such as the `left` of `first: left`.
    Word(&'static str),
    Name(Name),
    /// `{A, B | C}`. A longer run of bars can take the place of inner braces, so `{4|2 || 0}` means `{{4|2} | 0}`.
    /// A game is `bare` if it has no braces of its own, like the `4|2` there.
    Braces {
        options: Box<Sides<Vec<Expr>>>,
        bare: bool,
    },
    /// `+-G`, which is `{G | -G}`, and `+-{A, B}`, which is `{A, B | -A, -B}`.
    PlusMinus(Vec<Expr>),
    Parentheses(Box<Expr>),
    List(Vec<Expr>),
    /// `[item for x in list if condition]`.
    Comprehension(Box<Comprehension>),
    Prefix(Prefix, Box<Expr>),
    /// The first operand, and each further one with the operator before it.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    /// `from..to`.
    Range(Box<[Expr; 2]>),
    /// The first operand, and each further one with the relation before it.
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, the `then` branch and the `else` branch.
    If(Box<[Expr; 3]>),
    /// `subject is pin`: a computed value, and the value that the author says it has.
    Is(Box<[Expr; 2]>),
    /// `claim as "words"`: a claim, and the words that a reader sees in its place.
    As(Box<Expr>, String),
    Call(Box<Call>),
    /// `list[index]`.
    Index(Box<[Expr; 2]>),
    /// `record.name`.
    Field(Box<Expr>, Name),
}

/// The sum of a number, some arrows and a star, written in that order, as in `1/2^^*3`. Any of them may be missing.
/// The arrows, up (`^`) or down (`v`), and the star are infinitesimals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Literal {
    pub(crate) number: Option<Number>,
    /// How the number was written. If there is no number, the style is `Digits` with an empty string.
    pub(crate) style: NumberStyle,
    /// The arrows and the star.
    pub(crate) leaf: Leaf,
    /// A power of up, which is written in place of the arrows.
    pub(crate) uptimal: Option<Uptimal>,
    /// Whether it has an arrow or a star, even one such as `*0` that is worth nothing.
    pub(crate) has_leaf: bool,
    /// Whether it could be mistaken for a product, as `2*3` could, which is the sum of 2 and the star `*3`.
    pub(crate) like_product: bool,
}

/// A power of the infinitesimal up: `^<n>` is ↑ⁿ, and `^[n]` is the sum ↑ + ↑² + … + ↑ⁿ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Uptimal {
    /// Left for `^`, and Right for `v`, which gives the negative.
    pub(crate) favours: Player,
    pub(crate) n: u32,
    /// Whether it is the sum `^[n]`, and not the one power `^<n>`.
    pub(crate) is_sum: bool,
}

/// How a number's magnitude was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NumberStyle {
    /// An integer or a decimal.
    Digits(String),
    /// The whole part is empty unless it is a mixed number.
    Fraction { whole: String, numerator: String, denominator: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Plus,
    Minus,
    Not,
    /// `⧾G` for Left, an infinitesimal called tiny-G. For Right it is the negative, `⧿G`, called miny-G.
    Tiny(Player),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    /// The `+-` of `3+-1`. It is a plain sum, since its operand is already the [`Kind::PlusMinus`] for `+-1`.
    AddBothWays,
    /// `⊕`, the exclusive or of whole numbers.
    NimSum,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// Neither game is at least the other.
    Confused,
    LessOrConfused,
    GreaterOrConfused,
    In,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: Name,
    pub(crate) name_span: Span,
    pub(crate) arguments: Vec<Expr>,
    pub(crate) options: Vec<CallOption>,
}

/// A named argument of a call, such as `first: left`.
#[derive(Clone, Debug)]
pub(crate) struct CallOption {
    pub(crate) name: Name,
    pub(crate) name_span: Span,
    pub(crate) value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Comprehension {
    pub(crate) item: Expr,
    pub(crate) clauses: Vec<Clause>,
    /// False for the only argument of a call, as in `all(… for x in xs)`.
    pub(crate) bracketed: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Name, Expr),
    If(Expr),
}

impl Clause {
    /// The list of a `for`, or the condition of an `if`.
    pub(in crate::lang) fn expr(&self) -> &Expr {
        let (Self::For(_, expr) | Self::If(expr)) = self;
        expr
    }
}

impl Expr {
    /// Reads the expression as the value of `option`. In `first: left`, the name `left` becomes a [`Kind::Word`].
    pub(super) fn into_value_of(self, option: &str) -> Self {
        // Only released words are taken here. A newer word stays a name, so that an essay which already defines that
        // name keeps its meaning.
        match released::words_of(option).iter().find(|&&word| self.name() == Some(word)) {
            Some(word) => Self { kind: Kind::Word(word), span: self.span },
            None => self,
        }
    }

    /// The name, if the expression is nothing but a name.
    pub(crate) fn name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The expressions directly inside it.
    pub(crate) fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Literal(_)
            | Kind::Bool(_)
            | Kind::None
            | Kind::Outcome(_)
            | Kind::Text(_)
            | Kind::Word(_)
            | Kind::Name(_) => Vec::new(),
            Kind::Braces { options, .. } => options.left.iter().chain(&options.right).collect(),
            Kind::PlusMinus(items) | Kind::List(items) | Kind::And(items) | Kind::Or(items) => items.iter().collect(),
            Kind::Parentheses(inner) | Kind::Prefix(_, inner) | Kind::As(inner, _) | Kind::Field(inner, _) => {
                vec![inner]
            }
            Kind::Comprehension(comprehension) => {
                comprehension.clauses.iter().map(Clause::expr).chain([&comprehension.item]).collect()
            }
            Kind::Arithmetic(first, rest) => operands(first, rest),
            Kind::Compare(first, rest) => operands(first, rest),
            Kind::Range(pair) | Kind::Is(pair) | Kind::Index(pair) => pair.iter().collect(),
            Kind::If(parts) => parts.iter().collect(),
            Kind::Call(call) => call.arguments.iter().chain(call.options.iter().map(|option| &option.value)).collect(),
        }
    }

    /// The first part, outermost first, that passes the test.
    pub(crate) fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.children().into_iter().find_map(|child| child.find(test)) }
    }
}

/// The operands of a chain, without the signs between them.
fn operands<'e, Sign>(first: &'e Expr, rest: &'e [(Sign, Expr)]) -> Vec<&'e Expr> {
    let mut operands = Vec::with_capacity(1 + rest.len());
    operands.push(first);
    operands.extend(rest.iter().map(|(_, operand)| operand));
    operands
}
