//! Which of a document's fonts are bold, and which draw signs in the place of letters.

use hayro_interpret::font::OutlineGlyph;
use hayro_interpret::kurbo::Shape;
use rustc_hash::FxHashMap;

use crate::import::read::look::Font;

pub struct Fonts {
    is_made_by_tex: bool,
    places: FxHashMap<u128, usize>,
    all: Vec<Usage>,
}

#[derive(Default)]
struct Usage {
    /// By its name, if it has one. Those of LaTeX have none that the library gives.
    is_bold: Option<bool>,
    signs: Font,
    glyphs: usize,
    /// The area and the length of the outlines of its first glyphs.
    area: f64,
    outline: f64,
}

impl Fonts {
    /// `producer` is the program that wrote the file.
    pub fn new(producer: &[u8]) -> Self {
        let is_made_by_tex = memchr::memmem::find(producer, b"TeX").is_some();
        Self { is_made_by_tex, places: FxHashMap::default(), all: Vec::new() }
    }

    /// TeX's bitmap fonts do not name their letters, but keep them in a known order.
    pub fn of_tex(&self, code: u32) -> Option<char> {
        const FROM_16: &str = "“”„«»–—\u{200b}0ıȷﬀﬁﬂﬃﬄ";
        match u8::try_from(code).ok().filter(|_| self.is_made_by_tex)? {
            code @ 16..32 => FROM_16.chars().nth(usize::from(code - 16)),
            127 => Some('-'),
            136 => Some('•'),
            215 => Some('Œ'),
            247 => Some('œ'),
            255 => Some('ß'),
            code @ (32..127 | 192..) => Some(char::from(code)),
            _ => None,
        }
    }

    /// Counts a glyph, and gives its font's number and kind.
    pub fn add(&mut self, glyph: &OutlineGlyph) -> (usize, Font) {
        const SAMPLE: usize = 60;
        let place = *self.places.entry(glyph.identifier().font_key()).or_insert_with(|| {
            self.all.push(Usage::of(glyph));
            self.all.len() - 1
        });
        let font = &mut self.all[place];
        font.glyphs += 1;
        if font.is_bold.is_none() && font.glyphs <= SAMPLE {
            let outline = glyph.outline();
            font.area += outline.area().abs();
            font.outline += outline.perimeter(1.0);
        }
        (place, font.signs)
    }

    /// For each font. One with no name is bold if its strokes are thicker than the usual font's.
    pub fn bold(&self) -> Vec<bool> {
        let stroke = |font: &Usage| font.area / font.outline;
        let usual = self.all.iter().filter(|it| it.is_bold.is_none()).max_by_key(|it| it.glyphs);
        let is_thick = |font| usual.is_some_and(|usual| stroke(font) > 1.25 * stroke(usual));
        self.all.iter().map(|font| font.is_bold.unwrap_or_else(|| is_thick(font))).collect()
    }
}

impl Usage {
    fn of(glyph: &OutlineGlyph) -> Self {
        let Some(name) = glyph.font_data().and_then(|font| font.postscript_name) else {
            return Self::default();
        };
        // A font of which only a part is stored is named like `ABCDEF+Arial-BoldMT`.
        let name = name.rsplit('+').next().unwrap_or(&name).to_ascii_lowercase();
        // "Microsoft Print to PDF" names each `CIDFont+F1`.
        let is_numbered = name.len() <= 3 && name.ends_with(|it: char| it.is_ascii_digit());
        let is_bold = ["bold", "black", "heavy"].iter().any(|weight| name.contains(weight));
        Self {
            is_bold: (!is_numbered).then_some(is_bold),
            signs: Font::named(&name),
            ..Self::default()
        }
    }
}
