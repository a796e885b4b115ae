//! The bundled fonts: how wide each character is, and its outline.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::style::Face;

static REGULAR: LazyLock<Font> = LazyLock::new(|| Font::new(include_bytes!("../../static/fonts/lmroman9-regular.otf")));
static ITALIC: LazyLock<Font> = LazyLock::new(|| Font::new(include_bytes!("../../static/fonts/lmroman9-italic.otf")));
static BOLD: LazyLock<Font> = LazyLock::new(|| Font::new(include_bytes!("../../static/fonts/lmroman9-bold.otf")));
/// For the symbols that the other three lack.
static MATH: LazyLock<Font> = LazyLock::new(|| Font::new(include_bytes!("latinmodern-math.otf")));

const FONTS_ARE_VALID: &str = "the bundled fonts are valid";

struct Font {
    file: FontRef<'static>,
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f64,
}

impl Font {
    fn new(bytes: &'static [u8]) -> Self {
        let file = FontRef::new(bytes).expect(FONTS_ARE_VALID);
        Self {
            characters: file.charmap(),
            metrics: file.glyph_metrics(Size::unscaled(), LocationRef::default()),
            units_per_em: file.metrics(Size::unscaled(), LocationRef::default()).units_per_em.into(),
            file,
        }
    }

    fn glyph(&'static self, c: char) -> Option<Glyph> {
        let id = self.characters.map(c)?;
        let advance = f64::from(self.metrics.advance_width(id)?) / self.units_per_em;
        Some(Glyph { font: self, id, advance })
    }
}

/// A character in one of the fonts.
pub(super) struct Glyph {
    font: &'static Font,
    id: GlyphId,
    /// From its start to the start of the next, in ems.
    pub(super) advance: f64,
}

impl Glyph {
    /// The character in the font of this face, or else in the mathematics font. `None` if neither has it.
    pub(super) fn find(face: Face, c: char) -> Option<Self> {
        let font = match face {
            Face::Regular => &REGULAR,
            Face::Italic => &ITALIC,
            Face::Bold => &BOLD,
        };
        font.glyph(c).or_else(|| MATH.glyph(c))
    }

    /// Draws its outline with the pen, in the font's own units, with y upward from the baseline.
    pub(super) fn trace(&self, pen: &mut impl OutlinePen) {
        let outline = self.font.file.outline_glyphs().get(self.id).expect(FONTS_ARE_VALID);
        outline.draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::default()), pen).expect(FONTS_ARE_VALID);
    }

    pub(super) fn units_per_em(&self) -> f64 {
        self.font.units_per_em
    }
}

/// The width of a character in ems, or `None` if no bundled font has it.
///
/// A large site measures millions of characters, so each is looked up in its font only once.
pub(super) fn advance(face: Face, c: char) -> Option<f64> {
    static ASCII: LazyLock<[AsciiAdvances; 3]> =
        LazyLock::new(|| [Face::Regular, Face::Italic, Face::Bold].map(ascii_advances));
    thread_local! {
        static BEYOND_ASCII: RefCell<FxHashMap<(Face, char), Option<f64>>> = RefCell::default();
    }
    if c.is_ascii() {
        // The faces are listed above in the order in which `Face` declares them.
        return ASCII[face as usize][c as usize];
    }
    BEYOND_ASCII.with_borrow_mut(|known| {
        let entry = known.entry((face, c));
        *entry.or_insert_with(|| look_up_advance(face, c))
    })
}

/// The width of each ASCII character in one face, indexed by its code.
type AsciiAdvances = [Option<f64>; 128];

fn ascii_advances(face: Face) -> AsciiAdvances {
    std::array::from_fn(|code| look_up_advance(face, char::from(code as u8)))
}

fn look_up_advance(face: Face, c: char) -> Option<f64> {
    Glyph::find(face, c).map(|glyph| glyph.advance)
}
