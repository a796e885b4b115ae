//! A drawing as PNG, set in the bundled fonts alone so that every machine gives the same picture.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontStyle, Options, Resolvers, Tree};

use super::drawing::{Drawing, Shape};
use super::label::{FONT_FILES, SYMBOLS};
use super::style::Face;

const MAX_PIXELS: f64 = 64e6;

struct BundledFonts;

impl FontResolver for BundledFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let face = match (font.style(), font.weight()) {
            (FontStyle::Normal, ..=500) => Face::Regular,
            (FontStyle::Normal, _) => Face::Bold,
            _ => Face::Italic,
        };
        Some(FontKey(face as u64))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(SYMBOLS as u64))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        FONT_FILES.get(key.0 as usize).map(|&file| FontData::new(file, 0))
    }
}

impl Drawing {
    /// The error says why there can be no PNG. resvg would drop a missing letter in silence.
    pub(crate) fn png(&self, scale: u8) -> Result<Vec<u8>, String> {
        for shape in &self.shapes {
            if let Shape::Text { label, .. } = shape
                && let Some(missing) = label.text.chars().find(|&c| label.advance(c).is_none())
            {
                return Err(format!("the fonts that yose has for PNG lack the character `{missing}`"));
            }
        }
        let [width, height] = [self.width, self.height].map(|length| length * f64::from(scale));
        let sheet = (width * height <= MAX_PIXELS).then(|| Pixmap::new(width as u32, height as u32)).flatten();
        let mut sheet = sheet.ok_or_else(|| format!("a PNG of {width} by {height} pixels is too large"))?;
        let resolvers = Resolvers { font: &BundledFonts, ..Resolvers::default() };
        let tree = Tree::from_str(&self.standalone_svg(), &Options::default(), &resolvers)
            .map_err(|error| error.to_string())?;
        resvg::render(&tree, Transform::from_scale(scale.into(), scale.into()), &mut sheet.as_mut());
        sheet.encode_png().map_err(|error| error.to_string())
    }
}
