//! Writes the raised, lowered and stacked parts of a formula in one line, so that a search result shows the same value.

const SUBSCRIPT_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Where an element stands, if that is not simply in a line.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Numerator,
    Denominator,
    Subscript,
    Superscript,
    /// The 8 of the cube root of 8, which is written `(8)^(1/3)`.
    UnderRoot,
    /// The 3 of that root.
    DegreeOfRoot,
}

impl Place {
    /// The place of the element `name`, which is child number `child` of the element `parent`, counting from 1.
    pub(super) fn of(name: &str, parent: &str, child: usize) -> Option<Self> {
        Some(match (parent, child) {
            ("mfrac", 1) => Self::Numerator,
            ("mfrac", 2) => Self::Denominator,
            // In MathML child 1 is the base, and the scripts follow it.
            ("msub" | "msubsup", 2) => Self::Subscript,
            ("msup", 2) | ("msubsup", 3) => Self::Superscript,
            ("mroot", 1) => Self::UnderRoot,
            ("mroot", 2) => Self::DegreeOfRoot,
            _ if name == "sub" => Self::Subscript,
            _ => return None,
        })
    }
}

/// The text of an element in that place, as it is written in a line. `None` if it needs no change.
///
/// `has_several_parts` says that the element is a row of others, as the product `2n` is. A product needs parentheses
/// below a fraction's bar but not above it: `3/(2n)`, but `2n/3`.
pub(super) fn on_one_line(text: &str, place: Place, has_several_parts: bool) -> Option<String> {
    let has_sign = text.contains(['+', '−', '/']);
    let is_compound = has_sign || has_several_parts;
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    Some(match place {
        Place::Numerator if has_sign => format!("({text})"),
        Place::Denominator if is_compound => format!("({text})"),
        Place::Numerator | Place::Denominator => return None,
        Place::Subscript if has_sign => format!("_({text})"),
        Place::Subscript => with_digits(text, &SUBSCRIPT_DIGITS),
        Place::Superscript if is_digits => with_digits(text, &SUPERSCRIPT_DIGITS),
        // A prime or a star reads the same in a line.
        Place::Superscript if !text.contains(char::is_alphanumeric) => return None,
        Place::Superscript if is_compound => format!("^({text})"),
        Place::Superscript => format!("^{text}"),
        Place::UnderRoot => format!("({text})"),
        Place::DegreeOfRoot if is_compound => format!("^(1/({text}))"),
        Place::DegreeOfRoot => format!("^(1/{text})"),
    })
}

/// The text, with these forms of 0 to 9 for its digits.
fn with_digits(text: &str, digits: &[char; 10]) -> String {
    let replaced = |c: char| c.to_digit(10).map_or(c, |digit| digits[digit as usize]);
    text.chars().map(replaced).collect()
}
