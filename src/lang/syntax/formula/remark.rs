//! What the words in a formula, such as `\text{ so }` and `\text{ points}`, do to the mathematics around them.

/// Words that lead from one statement to the next.
const CONNECTIVES: &str = "so but hence then thus since because therefore while whereas whence where that \
    which yet also now for when gives giving gets get have has is ie eg";

/// Words after which a statement need not be true.
const DOUBTS: &str = "or if not unless suppose assume false wrong whether otherwise";

/// Words that change what the numbers or the relation mean.
const MODIFIERS: &str = "mod modulo base binary octal ternary hex hexadecimal percent cent cents pair pairs dozen \
    hundred thousand million billion half halves thirds quarters eighths squared cubed ish approx approximately \
    roughly about nearly rounded infinitesimal infinitesimals remainder rem r misère misere nim cooled chilled heated \
    gf characteristic";

/// Words that say what a number counts.
const UNITS: &str = "point points pt pts stone stones move moves moku prisoner prisoners";

/// The kinds of words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remark {
    /// What follows is a new statement.
    Connective,
    /// "And" or "with", which may join two statements or two numbers.
    Conjunction,
    /// Such as "if" or "suppose": the statement need not be true.
    Doubt,
    /// Such as "in binary" or "roughly": the statement does not mean what it would alone.
    Modifier,
    /// Such as "points".
    Unit,
    /// A reason, such as "by symmetry", or else the name of a function. Only its place in the formula tells which.
    Other,
}

/// The words of a text in lower case. Full stops are dropped, so "i.e." is "ie".
fn words(text: &str) -> Vec<String> {
    let letters = text.to_lowercase().replace('.', "");
    letters.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

impl Remark {
    pub(super) fn of(text: &str) -> Self {
        let words = words(text);
        let has = |list| words.iter().any(|word| is_among(list, word));
        let last = words.last().map_or("", String::as_str);
        // As in "in Z₂" and "up to ε", where the mathematics that follows says how to read the rest.
        let sets_context = last == "in" || words.ends_with(&["up".to_owned(), "to".to_owned()]);
        // A comma, semicolon or colon ends a statement, so `\text{ points,}` is not a lone unit. A unit may have a
        // full stop, which can mark an abbreviation, as in `\text{ pts.}`.
        let is_lone_unit = words.len() == 1 && has(UNITS) && !text.contains([',', ';', ':']);
        // After other words, a full stop ends the statement too, as in `\text{ by symmetry.}`.
        let ends_in_punctuation = text.trim_end().ends_with([',', ';', ':', '.']);
        if has(MODIFIERS) || sets_context || text.contains('%') {
            Self::Modifier
        } else if has(DOUBTS) {
            Self::Doubt
        } else if is_lone_unit {
            Self::Unit
        } else if last == "and" || last == "with" {
            Self::Conjunction
        } else if is_among(CONNECTIVES, last) || ends_in_punctuation {
            Self::Connective
        } else {
            Self::Other
        }
    }
}

/// The name of a unit, which is the same for "point" and "points".
pub(super) fn unit(text: &str) -> String {
    words(text).concat().trim_end_matches('s').to_owned()
}
