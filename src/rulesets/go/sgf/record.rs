//! The main line of one game in an SGF file, as properties with their places, and the game's board size and komi.
//!
//! The *main line* takes the first variation at every branch. It is a list of *nodes*, each a list of *properties* such
//! as the move `B[dd]` or the size `SZ[19]`. *Komi* is the points that White is given for moving second.

use sgf_parse::go::Prop;
use sgf_parse::{GameTree, SgfProp};

use super::outline::{MainLine, main_lines};
use crate::diagnostic::{Diagnostic, Span, shortened};
use crate::rulesets::go::header::MAX_SIDE;
use crate::solver::Number;

/// The largest komi that is believed. The limit is needed because some servers write 6.5 as 650.
const LARGEST_KOMI: f64 = 150.0;
/// The most characters of a property that a message quotes.
const LONGEST_QUOTE: usize = 40;

pub(super) struct Property {
    pub(super) value: Prop,
    pub(super) span: Span,
}

pub(crate) struct Record {
    pub(super) nodes: Vec<Vec<Property>>,
}

/// A board's numbers of columns and rows.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Record {
    /// Every game of a file.
    pub(crate) fn read_all(text: &str) -> Result<Vec<Self>, Diagnostic> {
        main_lines(text)?.iter().map(|line| Self::read(text, line)).collect()
    }

    fn read(text: &str, line: &MainLine) -> Result<Self, Diagnostic> {
        let first_node = line.nodes.first().map_or(&[][..], Vec::as_slice);
        // An error points at `GM`, which says what game it is, or else at the first property.
        let game_type = first_node.iter().find(|span| text[span.range()].starts_with("GM"));
        let place = game_type.or(first_node.first()).copied().unwrap_or_default();
        let without_variations = line.spelt(text);
        let trees = sgf_parse::parse(&without_variations)
            .map_err(|error| Diagnostic::error("this game cannot be read").at(place).note(error.to_string()))?;
        let Some(GameTree::GoGame(tree)) = trees.first() else {
            return Err(Diagnostic::error("this is not a game of Go").at(place).note("Go is `GM[1]`"));
        };
        // The parser was given just the main line, so its nodes and properties match the spans one for one.
        let mut nodes = Vec::new();
        for (node, spans) in tree.main_variation().zip(&line.nodes) {
            let properties = node.properties().zip(spans).map(|(value, &span)| Property::new(value, span));
            nodes.push(properties.collect());
        }
        Ok(Self { nodes })
    }

    /// How many moves there are, passes included.
    pub(crate) fn moves(&self) -> usize {
        self.nodes.iter().flatten().filter(|property| property.is_move()).count()
    }

    /// The first property with this name, in any node.
    pub(super) fn find(&self, name: &str) -> Option<&Property> {
        self.nodes.iter().flatten().find(|property| property.value.identifier() == name)
    }

    pub(super) fn size(&self) -> Result<Size, Diagnostic> {
        let Some(property) = self.find("SZ") else { return Ok(Size { width: 19, height: 19 }) };
        let Prop::SZ((width, height)) = property.value else { return Err(property.unreadable()) };
        let size = Size { width: width.into(), height: height.into() };
        let sides = 1..=MAX_SIDE;
        let is_allowed = sides.contains(&size.width) && sides.contains(&size.height);
        if !is_allowed {
            return Err(
                Diagnostic::error(format!("a board may have from 1 to {MAX_SIDE} lines each way")).at(property.span)
            );
        }
        Ok(size)
    }

    /// What White is given, in points.
    pub(crate) fn komi(&self) -> Result<Number, Diagnostic> {
        let Some(property) = self.find("KM").filter(|property| !property.is_blank()) else { return Ok(Number::ZERO) };
        let help = "give it in the block, as in `komi: 6.5`";
        let Prop::KM(komi) = property.value else { return Err(property.unreadable().help(help)) };
        let half_points = 2.0 * komi;
        let is_believable = half_points.fract() == 0.0 && komi.abs() <= LARGEST_KOMI;
        if !is_believable {
            return Err(Diagnostic::error("this komi is not in points")
                .at(property.span)
                .note("some servers give it in hundredths, or in Chinese stones, which are two points each")
                .help(help));
        }
        Ok(Number::from(half_points as i64).half())
    }
}

impl Property {
    /// A value that the parser refused is tidied and tried again.
    /// Some programs pad a value with spaces, write a decimal comma, or end a list with an empty value.
    fn new(value: &Prop, span: Span) -> Self {
        let Prop::Invalid(name, values) = value else { return Self { value: value.clone(), span } };
        let mut tidied: Vec<String> = values.iter().map(|value| value.trim().to_owned()).collect();
        if tidied.len() > 1 {
            tidied.retain(|value| !value.is_empty());
        }
        if name == "KM" {
            tidied = tidied.iter().map(|value| value.replace(',', ".")).collect();
        }
        Self { value: Prop::new(name.clone(), tidied), span }
    }

    /// `B` is a move by Black, and `W` one by White.
    pub(super) fn is_move(&self) -> bool {
        matches!(&*self.value.identifier(), "B" | "W")
    }

    /// Whether it has nothing between its brackets.
    pub(super) fn is_blank(&self) -> bool {
        matches!(&self.value, Prop::Invalid(_, values) if values.iter().all(String::is_empty))
    }

    /// The error for a property whose value makes no sense.
    pub(super) fn unreadable(&self) -> Diagnostic {
        let name = self.value.identifier();
        let example = match &*name {
            "SZ" => "`SZ[19]` or `SZ[13:9]`".to_owned(),
            "KM" => "`KM[6.5]`".to_owned(),
            "LB" => "`LB[dd:a]`".to_owned(),
            "AR" | "LN" => format!("`{name}[dd:ff]`"),
            _ => format!("`{name}[dd]`, with a letter for the column and one for the row"),
        };
        Diagnostic::error(format!("`{}` cannot be read", shortened(&self.value.to_string(), LONGEST_QUOTE)))
            .at(self.span)
            .note(format!("it is written as in {example}"))
    }
}
