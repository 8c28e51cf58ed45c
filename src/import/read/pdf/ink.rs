//! What is drawn on a page, in points from its top left corner.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::fonts::Fonts;
use crate::import::read::look::Font;

/// Stands for a glyph whose font does not say what it is.
pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
pub const PICTURE: char = '\u{fffc}';
/// Lines that are this near to each other are one, and no rule is thicker.
pub const NEAR: f64 = 2.5;

#[derive(Clone, Copy)]
pub struct Glyph {
    pub sign: char,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    pub font: Option<usize>,
    pub is_bold: bool,
    pub is_struck: bool,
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
            let mut pen = Pen { ink: Self { paper, ..Self::default() }, fonts, room };
            interpret_page(page, &mut context, &mut pen);
            pen.ink
        };
        let ink = draw(Affine::IDENTITY);
        // A wide table may be printed sideways on an upright page.
        if ink.upwards.unsigned_abs() > ink.glyphs.len() {
            return draw(Affine::rotate(std::f64::consts::FRAC_PI_2.copysign(ink.upwards as f64)));
        }
        ink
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
        self.glyphs.push(Glyph {
            sign,
            left,
            right,
            baseline,
            size,
            font: None,
            is_bold: false,
            is_struck: false,
        });
    }
}

struct Pen<'a> {
    ink: Ink,
    fonts: &'a mut Fonts,
    room: usize,
}

impl<'a> Device<'a> for Pen<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        const EM: f64 = 1000.0;
        for glyph in run.glyphs() {
            let [across, down, _, height, x, y] = (props.transform * glyph.transform()).as_coeffs();
            // What is not level is a watermark, or a label in a diagram.
            if across <= 10.0 * down.abs() {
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
            let signs = signs(glyph.as_unicode(), kind);
            let width = across * advance.map_or(EM / 2.0, f64::from) / signs.len() as f64;
            let is_bold = matches!(mode, DrawMode::FillAndStroke(..));
            for (index, sign) in signs.into_iter().enumerate() {
                let (left, size) = (x + width * index as f64, height.abs() * EM);
                let right = left + width;
                self.ink.glyphs.push(Glyph {
                    sign,
                    left,
                    right,
                    baseline: y,
                    size,
                    font,
                    is_bold,
                    is_struck: false,
                });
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
        let is_curved = path.segments().any(|it| !matches!(it, PathSeg::Line(_)));
        if is_curved && [area.width(), area.height()].iter().all(|side| (NEAR..6.5).contains(side))
        {
            return self.ink.shape('•', area, 2.5 * area.height());
        }
        match mode {
            DrawMode::Invisible => {}
            DrawMode::Fill(_) => {
                let figures =
                    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
                figures.for_each(|figure| self.ink.rule(figure.bounding_box()));
            }
            _ => path.segments().for_each(|side| self.ink.rule(side.bounding_box())),
        }
    }

    /// Icons, and logos in the margins, are passed over.
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = props.transform.transform_rect_bbox(pixels);
        if area.height() > self.ink.paper.height() / 8.0 && self.ink.marks() <= self.room {
            self.ink.shape(PICTURE, Rect::from_center_size(area.center(), (1.0, 1.0)), 1.0);
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}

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
        _ => vec![sign],
    };
    text.chars().flat_map(spell).collect()
}
