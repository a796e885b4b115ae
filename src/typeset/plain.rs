//! A typeset formula as one line of Unicode, for a label in a picture.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::tree::MathNode;

/// A superscript or a subscript.
struct Script {
    /// Pairs of characters, with spaces between the pairs: a plain character, and then its raised or lowered form.
    forms: &'static str,
    /// What is written before a script that Unicode cannot show.
    mark: char,
}

const SUPERSCRIPT: Script = Script {
    forms: "0⁰ 1¹ 2² 3³ 4⁴ 5⁵ 6⁶ 7⁷ 8⁸ 9⁹ +⁺ −⁻ (⁽ )⁾ nⁿ iⁱ kᵏ Lᴸ Rᴿ ′′ ″″ ∗∗",
    mark: '^',
};
const SUBSCRIPT: Script = Script {
    forms: "0₀ 1₁ 2₂ 3₃ 4₄ 5₅ 6₆ 7₇ 8₈ 9₉ +₊ −₋ (₍ )₎ aₐ eₑ iᵢ jⱼ kₖ mₘ nₙ pₚ tₜ xₓ",
    mark: '_',
};

/// The operators that have a space on each side.
const SPACED_OPERATORS: &str = "=≠<>≤≥≈≡∈∣∥→+−×⋅⊕";
/// Function application, and the times and the comma that are not written.
const INVISIBLE_OPERATORS: [char; 3] = ['\u{2061}', '\u{2062}', '\u{2063}'];
/// They choose a style for the character before them.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe00}', '\u{fe01}'];
/// The italic, bold and other letters of mathematics, which text fonts lack.
const STYLED_LETTERS: RangeInclusive<char> = '\u{1d400}'..='\u{1d7ff}';

/// Marks the edge of a fraction or a root, until the whole text is known. It then becomes a space if the neighbours
/// would run together, so that two and a half is `2 1/2`, and never `21/2`.
const EDGE: char = '\u{200b}';
/// Marks the end of a script such as `^y` in the same way, so that a `z` after it does not make `x^yz`.
const SCRIPT_END: char = '\u{200c}';

/// The MathML as text, with single spaces.
pub(super) fn plain(mathml: &str) -> String {
    let text = text_of(&MathNode::read(mathml));
    // A bracket after a script holds an argument, as in `V_L(t)`, and needs no space.
    let text = spaced_at(SCRIPT_END, &text, |next| next.is_alphanumeric() || next == '√');
    let text = spaced_at(EDGE, &text, |next| next.is_alphanumeric() || "√(!".contains(next));
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}

/// Makes the mark a space where an operand or a `/` comes before it, and an operand starts after it.
/// Elsewhere the mark is dropped.
fn spaced_at(mark: char, text: &str, starts_operand: fn(char) -> bool) -> String {
    let mut spaced = String::new();
    for piece in text.split(mark) {
        let follows_operand = spaced.ends_with(|c: char| c.is_alphanumeric() || c == ')');
        // One divided by two thirds is `1/ 2/3`, since `1/2/3` would mean a half divided by three.
        let follows_slash = spaced.ends_with('/');
        if (follows_operand || follows_slash) && piece.starts_with(starts_operand) {
            spaced.push(' ');
        }
        spaced += piece;
    }
    spaced
}

/// One element as text. It may have spaces to spare.
fn text_of(node: &MathNode) -> String {
    if let Some([n, k]) = binomial(node) {
        return format!("({} choose {})", text_of(n).trim(), text_of(k).trim());
    }
    let parts: Vec<String> = node.children.iter().map(text_of).collect();
    let as_unit = |child: usize| unit(&node.children[child], &parts[child]);
    match (node.tag.as_str(), &parts[..]) {
        ("mfrac", [above, below]) if is_barless(node) => format!("{above} above {below}"),
        // A product such as `2n` needs parentheses only below the bar: `2n/3`, but `3/(2n)`.
        ("mfrac", [above, _]) => format!("{EDGE}{}/{}{EDGE}", bracketed(above), as_unit(1)),
        ("msqrt", [_]) => format!("√{}{EDGE}", as_unit(0)),
        ("msqrt", _) => format!("√({}){EDGE}", parts.concat().trim()),
        ("mroot", [_, index]) => format!("{EDGE}{}√{}{EDGE}", SUPERSCRIPT.of(&node.children[1], index), as_unit(0)),
        ("mover", [base, accent]) if node.attributes.contains("accent") => accented(base, accent),
        ("msub" | "munder", [base, below]) => with_scripts(base, &SUBSCRIPT.of(&node.children[1], below)),
        ("msup" | "mover", [base, above]) => with_scripts(base, &SUPERSCRIPT.of(&node.children[1], above)),
        ("msubsup" | "munderover", [base, below, above]) => {
            let scripts = SUBSCRIPT.of(&node.children[1], below) + &SUPERSCRIPT.of(&node.children[2], above);
            with_scripts(base, &scripts)
        }
        ("menclose", _) if node.attributes.contains("strike") => format!("{EDGE}cancel({})", parts.concat().trim()),
        ("mphantom", _) => String::new(),
        ("mspace", _) if node.attributes.contains("width") => " ".to_owned(),
        ("mtr", _) => parts.join(" ") + "; ",
        ("mo", _) => operator(node),
        // Any other element is a leaf with its own text, or a row of children.
        _ => unstyled(&node.text) + &in_a_row(&node.children, &parts),
    }
}

/// The two halves of a binomial coefficient, which is a fraction with no bar in parentheses.
fn binomial(node: &MathNode) -> Option<&[MathNode]> {
    let [open, fraction, close] = &node.children[..] else { return None };
    let is_binomial = node.tag == "mrow" && open.text == "(" && close.text == ")" && is_barless(fraction);
    is_binomial.then_some(&fraction.children)
}

/// Whether it is a fraction with no bar, as in a binomial coefficient.
fn is_barless(node: &MathNode) -> bool {
    node.tag == "mfrac" && node.attributes.contains("linethickness=\"0\"")
}

/// A base and its scripts. A fraction or a root is put in parentheses first, since `1/2²` would square only the 2.
fn with_scripts(base: &str, scripts: &str) -> String {
    let ends_in_fraction_or_root = base.ends_with(EDGE);
    // A base such as `x^y` needs parentheses too, since `x^y²` would square only the `y`.
    let ends_in_script = base.ends_with(SCRIPT_END);
    let mut text = if ends_in_fraction_or_root || ends_in_script { bracketed(base) } else { base.to_owned() };
    text += scripts;
    if scripts.contains([SUPERSCRIPT.mark, SUBSCRIPT.mark]) {
        text.push(SCRIPT_END);
    }
    text
}

/// A base with an accent over it, as in `G¯` and `(G + H)¯`.
fn accented(base: &str, accent: &str) -> String {
    // MathML draws `\overline` with U+0332, which in plain text would underline the last letter.
    format!("{}{}", bracketed(base), accent.replace('\u{332}', "¯"))
}

/// Joins the texts of some elements. An operator at the start, like the minus in `−x`, takes no space.
fn in_a_row(nodes: &[MathNode], texts: &[String]) -> String {
    let mut row = String::new();
    for (node, text) in nodes.iter().zip(texts) {
        let is_leading_sign = row.is_empty() && node.tag == "mo";
        row += if is_leading_sign { text.trim() } else { text };
    }
    row
}

/// An operator, with the spaces that it takes.
fn operator(node: &MathNode) -> String {
    // The bar of `\mid`, U+2223, becomes the ASCII bar that it looks like.
    let symbol = node.text.replace(INVISIBLE_OPERATORS, "").replace('\u{2223}', "|");
    let is_name = symbol.chars().count() > 1;
    let is_usually_spaced = is_name || SPACED_OPERATORS.contains(&node.text);
    let has_spaces_removed = node.attributes.contains("lspace=\"0\"") && node.attributes.contains("rspace=\"0\"");
    if is_usually_spaced && !has_spaces_removed {
        format!(" {symbol} ")
    } else if symbol == "," {
        ", ".to_owned()
    } else {
        symbol
    }
}

/// The text with ordinary letters in place of styled ones.
fn unstyled(text: &str) -> String {
    let mut letters = String::new();
    for c in text.chars() {
        if STYLED_LETTERS.contains(&c) {
            // Unicode's compatibility form of a styled letter is the ordinary one.
            letters.push(c.nfkc().next().unwrap_or(c));
        } else if !VARIATION_SELECTORS.contains(&c) {
            letters.push(c);
        }
    }
    letters
}

/// The text in parentheses, unless it is a single word or number.
fn bracketed(text: &str) -> String {
    let text = text.trim();
    if text.chars().all(char::is_alphanumeric) { text.to_owned() } else { format!("({text})") }
}

/// The text of an element, in a form that can follow `/`, `√` or `^`.
fn unit(node: &MathNode, text: &str) -> String {
    if is_one_factor(node) {
        // Raised letters and digits count as part of a word. So `2ⁿ` stays bare, while `x^y` becomes `(x^y)`.
        bracketed(text)
    } else {
        // A product such as `2n` needs parentheses, although its text looks like a single word.
        format!("({})", text.trim())
    }
}

fn is_one_factor(node: &MathNode) -> bool {
    match (node.tag.as_str(), &node.children[..]) {
        (_, []) => true,
        (_, [only]) => is_one_factor(only),
        ("msub" | "msup" | "msubsup", [base, ..]) => is_one_factor(base),
        _ => false,
    }
}

impl Script {
    /// The text of an element raised or lowered, as in `²`. If some character has no such form, it is the mark and the
    /// plain text, as in `^(x+y)`.
    fn of(&self, node: &MathNode, text: &str) -> String {
        let mut shifted = String::new();
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            match self.forms.split(' ').find_map(|pair| pair.strip_prefix(c)) {
                Some(form) => shifted.push_str(form),
                None => return format!("{}{}", self.mark, unit(node, text)),
            }
        }
        shifted
    }
}
