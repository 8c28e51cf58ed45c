//! What is drawn on a page, in points from its top left corner.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::accents;
use super::fonts::Fonts;
use crate::import::read::look::Font;

/// Stands for a glyph whose font does not say what it is.
pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
pub const PICTURE: char = '\u{fffc}';
/// Stands for a whole page that cannot be read.
pub const SCAN: char = '\u{fffb}';
/// Lines that are this near to each other are one, and no rule is thicker.
pub const NEAR: f64 = 2.5;

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub sign: char,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    pub font: Option<usize>,
    pub is_bold: bool,
    pub is_struck: bool,
    /// Neither black nor nearly so.
    pub is_coloured: bool,
    pub tag: Tag,
}

/// What Word and some other programs note about the text that they draw.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tag {
    #[default]
    None,
    /// Glyphs of a page that share the number are in one paragraph.
    Paragraph(u32),
    /// No part of the text, as a header is not.
    Artifact,
}

/// A level or an upright line.
#[derive(Clone, Copy)]
pub struct Rule {
    pub at: f64,
    pub from: f64,
    pub to: f64,
}

#[derive(Default)]
pub struct Ink {
    pub paper: Rect,
    /// In the order of drawing, which is the order of reading, also in columns.
    pub glyphs: Vec<Glyph>,
    pub level: Vec<Rule>,
    pub upright: Vec<Rule>,
    /// How many glyphs run up the page, less those that run down.
    upwards: isize,
    /// How many are not level, and so left out.
    slanted: usize,
    /// How many are not painted, since they lie over a scan or over letters drawn as shapes.
    unpainted: usize,
    /// How many closed shapes have curves, as a letter has.
    curves: usize,
    /// The area of its pictures.
    pictured: f64,
}

impl Ink {
    /// Stops collecting once it has more marks than there is room for.
    pub fn of<'a>(
        page: &Page<'a>,
        cache: &InterpreterCache<'a>,
        fonts: &mut Fonts,
        room: usize,
    ) -> Self {
        let mut draw = |turn: Affine| {
            let (width, height) = page.render_dimensions();
            let paper = turn.transform_rect_bbox(Rect::new(0.0, 0.0, width.into(), height.into()));
            let place = turn * page.initial_transform(true).to_kurbo();
            let mut context =
                Context::new(place, paper, cache, page.xref(), InterpreterSettings::default());
            let ink = Self { paper, ..Self::default() };
            let mut pen = Pen { ink, fonts, room, tags: Vec::new(), clips: vec![paper] };
            interpret_page(page, &mut context, &mut pen);
            pen.ink.without_drawn_letters()
        };
        let ink = draw(Affine::IDENTITY);
        // A wide table may be printed sideways on an upright page.
        if ink.upwards.unsigned_abs() > ink.glyphs.len() {
            return draw(Affine::rotate(std::f64::consts::FRAC_PI_2.copysign(ink.upwards as f64)));
        }
        ink
    }

    /// Under unpainted text, the bar of a drawn `e` is no rule and an `o` is no bullet.
    fn without_drawn_letters(mut self) -> Self {
        if self.unpainted * 2 > self.letters() {
            self.glyphs.retain(|it| it.font.is_some() || it.sign != '•');
            self.level.retain(|it| it.to - it.from > 30.0);
            self.upright.retain(|it| it.to - it.from > 30.0);
        }
        self
    }

    /// Whether the page seems to show text that it does not hold: it is a scan with at most a stamp
    /// on it, its letters are drawn as shapes, or its fonts do not say what they show.
    pub fn is_unreadable(&self) -> bool {
        const STAMP: usize = 80;
        const DRAWN_LETTERS: usize = 300;
        let letters = self.letters();
        let is_scanned = self.pictured > 0.9 * self.paper.area();
        let is_drawn = self.curves > DRAWN_LETTERS;
        letters < STAMP && (is_scanned || is_drawn) || self.unknown() > letters.max(STAMP)
    }

    /// The same page, with only the sign that it cannot be read.
    pub fn unread(&self) -> Self {
        let mut ink = Self { paper: self.paper, ..Self::default() };
        ink.shape(SCAN, Rect::from_center_size(self.paper.center(), (1.0, 1.0)), 1.0);
        ink
    }

    pub fn is_blank(&self) -> bool {
        self.glyphs.is_empty() && self.slanted == 0
    }

    pub fn letters(&self) -> usize {
        self.glyphs.iter().filter(|it| it.sign.is_alphanumeric()).count()
    }

    pub fn unknown(&self) -> usize {
        self.glyphs.iter().filter(|it| it.sign == UNKNOWN).count()
    }

    pub fn marks(&self) -> usize {
        self.glyphs.len() + self.level.len() + self.upright.len()
    }

    fn rule(&mut self, area: Rect) {
        let Point { x, y } = area.center();
        match (area.width() <= NEAR, area.height() <= NEAR) {
            (false, true) => self.level.push(Rule { at: y, from: area.x0, to: area.x1 }),
            (true, false) => self.upright.push(Rule { at: x, from: area.y0, to: area.y1 }),
            _ => {}
        }
    }

    fn shape(&mut self, sign: char, area: Rect, size: f64) {
        let (left, right, baseline) = (area.x0, area.x1, area.y1);
        self.glyphs.push(Glyph { sign, left, right, baseline, size, ..Glyph::default() });
    }
}

struct Pen<'a> {
    ink: Ink,
    fonts: &'a mut Fonts,
    room: usize,
    /// Of the marked parts that are open, from the outermost.
    tags: Vec<Tag>,
    /// What is left of the page to draw on, under each clip. The first is all of it.
    clips: Vec<Rect>,
}

impl Pen<'_> {
    /// A picture that was cropped is stored whole.
    fn clipped(&self, area: Rect) -> Rect {
        self.clips.last().map_or(area, |clip| clip.intersect(area))
    }
}

impl<'a> Device<'a> for Pen<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        const EM: f64 = 1000.0;
        let style = Glyph {
            is_bold: matches!(mode, DrawMode::FillAndStroke(..)),
            is_coloured: is_coloured(&props.paint),
            tag: self.tags.last().copied().unwrap_or_default(),
            ..Glyph::default()
        };
        for glyph in run.glyphs() {
            let [across, down, _, height, x, y] = (props.transform * glyph.transform()).as_coeffs();
            // What is not level is a watermark, or a label in a diagram.
            if across <= 10.0 * down.abs() {
                self.ink.slanted += 1;
                self.ink.upwards -=
                    if down.abs() > 10.0 * across.abs() { down.signum() as isize } else { 0 };
                continue;
            }
            if self.ink.marks() > self.room || !self.ink.paper.contains(Point::new(x, y)) {
                continue;
            }
            let (advance, (font, kind)) = match &**glyph {
                font::Glyph::Outline(it) => {
                    let (font, kind) = self.fonts.add(it);
                    (it.advance_width(), (Some(font), kind))
                }
                font::Glyph::Type3(it) => (it.advance_width(), (None, Font::Letters)),
            };
            let by_code = || self.fonts.of_tex(glyph.char_code()).filter(|_| font.is_none());
            let signs = signs(glyph.as_unicode().or_else(|| by_code().map(BfString::Char)), kind);
            let width = across * advance.map_or(EM / 2.0, f64::from) / signs.len() as f64;
            self.ink.unpainted += usize::from(matches!(mode, DrawMode::Invisible));
            for (index, sign) in signs.into_iter().enumerate() {
                let (left, size) = (x + width * index as f64, height.abs() * EM);
                let right = left + width;
                let glyph = Glyph { sign, left, right, baseline: y, size, font, ..style };
                accents::push(&mut self.ink.glyphs, glyph);
            }
        }
    }

    /// A rule is a stroke, or a thin filled box. Browsers draw a bullet as a small circle.
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if self.ink.marks() > self.room {
            return;
        }
        let path = props.transform * path;
        let area = path.bounding_box();
        let figures = || path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        let curves = figures().filter(|figure| is_curved(figure)).count();
        self.ink.curves += curves;
        if curves == 1 && [area.width(), area.height()].iter().all(|side| (1.8..6.5).contains(side))
        {
            return self.ink.shape('•', area, 2.5 * area.height());
        }
        match mode {
            DrawMode::Invisible => {}
            DrawMode::Fill(_) => figures().for_each(|figure| self.ink.rule(figure.bounding_box())),
            _ => path.segments().for_each(|side| self.ink.rule(side.bounding_box())),
        }
    }

    /// Icons, and logos in the margins, are passed over.
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = self.clipped(props.transform.transform_rect_bbox(pixels));
        self.ink.pictured += area.area();
        if area.height() > self.ink.paper.height() / 8.0 && self.ink.marks() <= self.room {
            self.ink.shape(PICTURE, Rect::from_center_size(area.center(), (1.0, 1.0)), 1.0);
        }
    }

    fn begin_marked_content(&mut self, name: &[u8], properties: Option<&Dict<'_>>) {
        let outer = self.tags.last().copied().unwrap_or_default();
        let number = properties.and_then(|it| it.get(b"MCID"));
        self.tags.push(match (name, number) {
            (b"Artifact", _) => Tag::Artifact,
            (b"P" | b"Span" | b"LBody", Some(number)) => Tag::Paragraph(number),
            _ => outer,
        });
    }

    fn end_marked_content(&mut self) {
        self.tags.pop();
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.clipped(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}

fn is_curved(figure: &[PathEl]) -> bool {
    figure.iter().any(|it| matches!(it, PathEl::CurveTo(..) | PathEl::QuadTo(..)))
}

fn is_coloured(paint: &Paint) -> bool {
    const NEARLY_BLACK: u8 = 0x48;
    let Paint::Color(colour) = paint else { return false };
    colour.to_rgba().to_rgba8()[..3].iter().any(|&part| part > NEARLY_BLACK)
}

/// What a glyph says: `f` and `i` for `ﬁ`, and `≥` for Symbol's private code.
fn signs(text: Option<BfString>, font: Font) -> Vec<char> {
    let text = match text {
        Some(BfString::Char(sign)) if sign != '\0' => sign.to_string(),
        Some(BfString::String(signs)) if !signs.is_empty() => signs,
        _ => return vec![UNKNOWN],
    };
    let spell = |sign: char| match sign {
        // Ligatures, and the radicals that Chinese fonts share with whole characters.
        '\u{fb00}'..='\u{fb06}' | '\u{2f00}'..='\u{2fd5}' => sign.nfkc().collect(),
        '\u{f020}'..='\u{f0ff}' if font == Font::Letters => vec![Font::Symbol.sign(sign)],
        '\u{f020}'..='\u{f0ff}' => vec![font.sign(sign)],
        // A soft hyphen that is drawn is a hyphen.
        '\u{ad}' | '\u{2010}' | '\u{2011}' => vec!['-'],
        PICTURE | SCAN => Vec::new(),
        _ => vec![sign],
    };
    text.chars().flat_map(spell).collect()
}
