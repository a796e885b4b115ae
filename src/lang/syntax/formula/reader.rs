//! From TeX's tokens to nodes. Groups, colours, boxes, labels and tags leave no trace.
//!
//! A node's `Shape` is its kind with its contents. `Shape::Opaque` stands for whatever is not to be read as arithmetic.
//! An *option* is an optional argument in square brackets, such as the `[2pt]` of `\\[2pt]`.

use super::cursor::Cursor;
use super::environments::is_alignment;
use super::marks;
use super::node::{NO_CLOSER, NO_OPENER, Node, Shape, Sign, depths, span_of};
use crate::diagnostic::Excerpt;
use crate::lang::syntax::ast::Relation;
use crate::lang::syntax::spelling;

/// Commands that change nothing but the look of what follows.
const DECORATIONS: &str = "hline underline boldsymbol bm pmb scriptstyle scriptscriptstyle limits nolimits \
    scriptsize footnotesize small normalsize large Large LARGE huge Huge mathclap mathllap mathrlap mathnormal \
    mathopen mathclose mathinner mathstrut strut ensuremath relax allowbreak nobreak displaybreak xspace \
    begingroup endgroup shoveleft shoveright negthinspace negmedspace negthickspace bf rm";

/// A token inside this many commands and groups is not read, and becomes an opaque node.
const MAX_NESTING: usize = 200;

/// The nodes of a whole formula.
pub(super) fn nodes<'a>(tokens: &[Excerpt<'a>]) -> Vec<Node<'a>> {
    let mut reader = Reader { cursor: Cursor::new(tokens), nesting: 0 };
    // `sequence` reads up to a closing token. No token has empty text, so this closer lets it read to the end.
    let absent_closer = "";
    let nodes = reader.sequence(absent_closer);
    // So far `=` or `,` is only a symbol. This turns such symbols into relations, separators and the like.
    marks::combine(nodes)
}

/// Most of its methods read the rest of something whose first token has been taken. They return a `Shape` for `item` to
/// add as a node, or `None` if there is nothing to add. One that makes several nodes pushes them onto `nodes` itself.
struct Reader<'t, 'a> {
    cursor: Cursor<'t, 'a>,
    /// How many commands and groups are being read inside one another.
    nesting: usize,
}

impl<'a> Reader<'_, 'a> {
    /// Reads up to the closing token or the end, and takes that token too.
    fn sequence(&mut self, closer: &str) -> Vec<Node<'a>> {
        let mut nodes = Vec::new();
        while self.cursor.peek().is_some() && !self.cursor.eat(closer) {
            self.item(&mut nodes);
        }
        // `\over` makes a fraction of the whole group, as in `{1 \over 2}`.
        let Some(bar) = nodes.iter().position(|node| node.is("\\over")) else { return nodes };
        let shape = Shape::Fraction(nodes[..bar].to_vec(), nodes[bar + 1..].to_vec());
        vec![Node { shape, span: span_of(&nodes) }]
    }

    /// Reads one token or one group.
    fn argument(&mut self) -> Vec<Node<'a>> {
        let mut nodes = Vec::new();
        self.item(&mut nodes);
        nodes
    }

    /// Reads one token with its arguments, which may come to any number of nodes.
    fn item(&mut self, nodes: &mut Vec<Node<'a>>) {
        let Some(token) = self.cursor.take() else { return };
        self.nesting += 1;
        let shape = if self.nesting > MAX_NESTING {
            Some(Shape::Opaque(Vec::new()))
        } else if let Some(name) = token.text.strip_prefix('\\') {
            self.command(name, token.text, nodes)
        } else {
            self.character(token.text, nodes)
        };
        self.nesting -= 1;
        if let Some(shape) = shape {
            nodes.push(Node { shape, span: self.cursor.span_from(token) });
        }
    }

    /// A token that is no command.
    fn character(&mut self, text: &'a str, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        match text {
            "{" => self.group(nodes),
            // A closing brace that gets here has no opening one.
            "}" => Some(Shape::Opaque(Vec::new())),
            "^" => Some(Shape::Superscript(self.argument())),
            "_" => Some(Shape::Subscript(self.argument())),
            "&" => Some(Shape::ColumnBreak),
            "~" => Some(Shape::Space),
            // The dollars of a formula inside `\text{…}` leave no trace.
            "$" => None,
            // Any other character is given its plain form, so that `−` and `–` both become `-`. The exception is `÷`.
            // Its plain form is " / " with spaces, which `Node::is_operator` would not recognise.
            "÷" => Some(Shape::Symbol(text)),
            _ => {
                let plain = text.chars().next().and_then(spelling::synonym);
                symbol(plain.unwrap_or(text))
            }
        }
    }

    /// The inside of braces. They are invisible, unless something acts on their contents as a whole.
    fn group(&mut self, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        let inner = self.sequence("}");
        // `1{,}000` is how TeX writes a comma inside a number.
        if matches!(&inner[..], [only] if only.is(",")) {
            return Some(Shape::Symbol(marks::DIGIT_COMMA));
        }
        let is_argument = nodes.last().is_some_and(may_take_argument);
        // Without its braces, `{1 + 2}^2` would be read as 1 + 2².
        let is_base_of_power = self.cursor.at("^") && inner.iter().any(Node::is_operator);
        if !inner.is_empty() && (is_argument || is_base_of_power) {
            return Some(Shape::Opaque(inner));
        }
        nodes.extend(inner);
        None
    }

    /// A command and its arguments. `text` is its name with the backslash.
    fn command(&mut self, name: &str, text: &'a str, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        match name {
            "begin" => self.environment(nodes),
            "\\" | "cr" | "newline" => {
                self.cursor.skip_attached_star();
                self.cursor.skip_option();
                Some(Shape::RowBreak)
            }
            "frac" | "tfrac" | "dfrac" | "cfrac" | "nicefrac" | "sfrac" => {
                Some(Shape::Fraction(self.argument(), self.argument()))
            }
            // `\left.` and `\right.` are brackets that are not drawn.
            "left" if self.cursor.eat(".") => Some(Shape::Symbol(NO_OPENER)),
            "right" if self.cursor.eat(".") => Some(Shape::Symbol(NO_CLOSER)),
            "pmod" => Some(Shape::Modulus(self.argument())),
            "mod" | "bmod" => Some(Shape::Text("mod".to_owned())),
            "text" | "textrm" | "textit" | "textbf" | "textsf" | "texttt" | "textnormal" | "textup" | "textsc"
            | "mbox" | "hbox" | "operatorname" | "mathrm" | "mathsf" | "mathit" | "mathtt" => self.text(name, nodes),
            "underbrace" | "overbrace" => {
                nodes.extend(self.argument());
                let has_caption = self.cursor.eat("_") || self.cursor.eat("^");
                if has_caption {
                    self.cursor.skip_argument();
                }
                None
            }
            "overset" | "underset" | "stackrel" => self.annotated(),
            "kern" | "mkern" | "hskip" | "mskip" | "mspace" => {
                self.cursor.skip_length();
                Some(Shape::Space)
            }
            "ref" | "eqref" => {
                self.cursor.skip_argument();
                Some(Shape::Text("(reference)".to_owned()))
            }
            "fbox" | "framebox" => self.text(name, nodes),
            // `\colorbox` takes a colour for its background, and `\fcolorbox` takes a colour for its border too.
            "colorbox" => self.coloured_box(1, nodes),
            "fcolorbox" => self.coloured_box(2, nodes),
            // Its argument is read afterwards, as an ordinary group.
            "smash" => {
                self.cursor.skip_option();
                None
            }
            // The first argument of these is no mathematics.
            "label" | "tag" | "color" | "textcolor" | "phantom" | "hphantom" | "vphantom" | "vspace" | "hspace"
            | "intertext" | "shortintertext" => {
                self.cursor.eat("*");
                self.cursor.skip_option();
                self.cursor.skip_argument();
                if name == "hspace" { Some(Shape::WideSpace) } else { None }
            }
            "quad" | "qquad" | "enspace" | "hfill" => Some(Shape::WideSpace),
            "," | ";" | ":" | ">" | " " | "\n" | "space" | "thinspace" | "medspace" | "thickspace" => {
                Some(Shape::Space)
            }
            "div" => Some(Shape::Symbol("÷")),
            _ if is_decoration(name) => None,
            _ => {
                // `marks` spells the commands that only a formula may have, and `spelling` those of the language.
                // An unknown command stays as it is, with its backslash.
                let plain = marks::command(name).or_else(|| spelling::command(name));
                symbol(plain.unwrap_or(text))
            }
        }
    }

    /// From after `\begin` to the end of its `\end{…}`.
    fn environment(&mut self, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        let name = self.cursor.raw_argument();
        let name = name.trim_end_matches('*');
        self.cursor.skip_option();
        let declares_columns = ["array", "darray", "alignat", "alignedat"].contains(&name);
        if declares_columns {
            self.cursor.skip_argument();
        }
        let mut body = self.sequence("\\end");
        // This is the name after `\end`.
        self.cursor.skip_argument();
        if name.contains("matrix") {
            return Some(Shape::Opaque(body));
        }
        // An *alignment*, such as `align`, only lines up statements. Inside brackets it is a table like any other.
        if !is_alignment(name) || ends_inside_brackets(nodes) {
            return Some(Shape::Table(body));
        }
        // The rows of an alignment become rows of the formula, with a break before them and one after.
        // An empty alignment adds nothing.
        nodes.push(Node { shape: Shape::RowBreak, span: body.first()?.span });
        if name == "multline" {
            // It holds one long statement, so its own breaks mean nothing.
            body.retain(|node| !matches!(node.shape, Shape::RowBreak));
        }
        nodes.extend(body);
        Some(Shape::RowBreak)
    }

    /// A box whose text comes after this many colours.
    fn coloured_box(&mut self, colours: usize, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        for _ in 0..colours {
            self.cursor.skip_option();
            self.cursor.skip_argument();
        }
        self.text("text", nodes)
    }

    /// The argument of a command such as `\text` or `\mathrm`.
    fn text(&mut self, command: &str, nodes: &mut Vec<Node<'a>>) -> Option<Shape<'a>> {
        let argument_start = self.cursor.next;
        let text = self.cursor.raw_argument();
        if is_mathematics(command, &text) {
            // The argument is read again, this time as mathematics.
            self.cursor.next = argument_start;
            nodes.extend(self.argument());
            return None;
        }
        Some(match text.trim().to_lowercase().as_str() {
            "" => Shape::Space,
            // The names of two kinds of game, which also have these signs.
            "tiny" => Shape::Symbol("⧾"),
            "miny" => Shape::Symbol("⧿"),
            _ => Shape::Text(text),
        })
    }

    /// A symbol with a note above or below it. A note such as `?` may change what a relation means, so the relation
    /// becomes *vague*: like ≈, it says nothing exact. The one exception is `=` with a reference such as `(3)`, which
    /// only gives a reason for the equation.
    fn annotated(&mut self) -> Option<Shape<'a>> {
        let note = self.cursor.raw_argument();
        let is_reference = note.contains(|c: char| c.is_ascii_digit()) && note.contains('(') && !note.contains("mod");
        let base = marks::combine(self.argument());
        let [Node { shape: Shape::Relation(sign), .. }] = base[..] else { return Some(Shape::Opaque(base)) };
        let is_plain_equation = is_reference && sign == Sign::Is(Relation::Equal);
        // The result is then just what a typed `=` gives: a symbol, which becomes a relation once the formula is read.
        Some(if is_plain_equation { Shape::Symbol("=") } else { Shape::Relation(Sign::Vague) })
    }
}

fn is_decoration(command: &str) -> bool {
    // The first test is quick, and settles most commands.
    DECORATIONS.contains(command) && DECORATIONS.split_ascii_whitespace().any(|known| known == command)
}

/// The symbol with this spelling. `None` for an empty one, which is what commands such as `\big` have.
fn symbol(spelling: &str) -> Option<Shape<'_>> {
    if spelling.is_empty() { None } else { Some(Shape::Symbol(spelling)) }
}

/// Whether a group after this node may be an argument. That is so after an unknown command, and after an opaque node,
/// which may be an earlier argument of one.
fn may_take_argument(node: &Node<'_>) -> bool {
    let is_unknown_command = node.symbol().starts_with('\\') && !node.opens() && !node.closes();
    is_unknown_command || matches!(node.shape, Shape::Opaque(_))
}

/// Whether what follows these nodes is inside brackets.
fn ends_inside_brackets(nodes: &[Node<'_>]) -> bool {
    // `depths` counts an opening bracket only from the next node on, so it misses one that comes last.
    nodes.last().is_some_and(Node::opens) || depths(nodes).last().is_some_and(|&depth| depth > 0)
}

/// Whether the argument of a command for text or for a font is mathematics all the same.
fn is_mathematics(command: &str, argument: &str) -> bool {
    let letters = argument.chars().filter(|c| c.is_alphabetic()).count();
    // `\text{12}` is a number. With a space at either end, as in `\text{ 12}`, it is taken for prose.
    let is_padded = argument.trim() != argument;
    let is_numeral = !is_padded && letters == 0 && argument.ends_with(|c: char| c.is_ascii_digit());
    // `\mathrm{G}` and `\mathrm{\alpha}` are symbols in another font, but `\mathrm{mean}` is a word.
    let is_word = letters >= 2 && !argument.contains('\\');
    let is_symbol_in_math_font = command.starts_with("math") && !is_word;
    // The whole argument is between one pair of dollars, as in `\text{$x + 1$}`.
    let is_one_formula = argument.starts_with('$') && argument.ends_with('$') && argument.matches('$').count() == 2;
    is_numeral || is_symbol_in_math_font || is_one_formula
}
