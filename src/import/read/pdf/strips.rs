//! Glyphs to strips: the printed lines of a page, or of a table's cell.

use hayro_interpret::kurbo::Rect;

use super::ink::{Glyph, PICTURE, Rule, Tag};
use crate::import::read::look::{Look, Presence, Script};
use crate::text::words;

/// Never empty.
#[derive(Default)]
pub struct Strip {
    glyphs: Vec<Glyph>,
    pub text: String,
    /// Where each look ends in the text.
    pub looks: Vec<(usize, Look)>,
    pub page: u32,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// The width of its first word.
    pub opening: f64,
    /// Where the text goes on after its first wide gap.
    pub tab: Option<f64>,
    /// How far to the right it could have gone, in a cell or beside another column.
    pub limit: Option<f64>,
    /// How far its column of the page starts from the first one.
    pub offset: f64,
}

/// Marks the glyphs that a rule strikes out or underlines. The rules are in order from the top.
pub fn decorate(glyphs: &mut [Glyph], level: &[Rule]) {
    // A border or an ornament runs on past the text, and these two end with it.
    let mut reaches = vec![(f64::MAX, f64::MIN); level.len()];
    for glyph in glyphs.iter() {
        for index in rules_through(glyph, level) {
            let (left, right) = reaches[index];
            reaches[index] = (left.min(glyph.left), right.max(glyph.right));
        }
    }
    for glyph in glyphs {
        let Glyph { baseline, size, .. } = *glyph;
        for index in rules_through(glyph, level) {
            let (rule, (left, right)) = (level[index], reaches[index]);
            let excess = (left - rule.from).max(rule.to - right) / size;
            glyph.is_struck |= rule.at < baseline - 0.15 * size && excess < 4.0;
            glyph.is_bold |= rule.at > baseline && excess < 0.4;
        }
    }
}

fn rules_through<'a>(glyph: &Glyph, level: &'a [Rule]) -> impl Iterator<Item = usize> + use<'a> {
    let middle = f64::midpoint(glyph.left, glyph.right);
    let above =
        |depth: f64| level.partition_point(|it| it.at < glyph.baseline + depth * glyph.size);
    (above(-0.45)..above(0.18)).filter(move |&it| (level[it].from..level[it].to).contains(&middle))
}

pub fn strips(glyphs: &mut [Glyph], page: u32) -> Vec<Strip> {
    let goes_on = |last: &Glyph, next: &Glyph| {
        let is_level = (last.baseline - next.baseline).abs() < 0.55 * last.size.max(next.size);
        is_level && last.sign != PICTURE && next.sign != PICTURE
    };
    glyphs.chunk_by_mut(goes_on).filter_map(|glyphs| Strip::of(glyphs, page)).collect()
}

impl Strip {
    fn of(glyphs: &mut [Glyph], page: u32) -> Option<Self> {
        glyphs.sort_by(|a, b| a.left.total_cmp(&b.left));
        let shown = || glyphs.iter().filter(|it| !words::is_space(it.sign));
        let first = shown().next()?;
        let letters = shown().filter(|it| it.sign.is_alphanumeric());
        let main = letters.max_by(|a, b| a.size.total_cmp(&b.size)).unwrap_or(first);
        let (left, baseline, size) = (first.left, main.baseline, main.size);
        let mut strip = Self { page, left, right: left, baseline, size, ..Self::default() };
        let (mut last, mut has_space) = (None::<&Glyph>, false);
        for glyph in glyphs.iter() {
            if words::is_space(glyph.sign) {
                has_space |= glyph.sign.is_whitespace();
                continue;
            }
            // Bold may be made by printing a letter twice.
            if last.is_some_and(|it| it.sign == glyph.sign && glyph.left - it.left < 0.08 * size) {
                continue;
            }
            let look = strip.look(glyph);
            if let Some(gap) = last.and_then(|_| gap((glyph.left - strip.right) / size, has_space))
            {
                strip.tab = strip.tab.or((gap == '\t').then_some(glyph.left));
                let is_struck = glyph.is_struck && last.is_some_and(|it| it.is_struck);
                strip.push(gap, if is_struck { look } else { Look::default() });
            }
            strip.push(glyph.sign, look);
            strip.right = strip.right.max(glyph.right);
            if strip.opening == 0.0
                || !strip.text.contains([' ', '\t']) && words::joins_word(glyph.sign)
            {
                strip.opening = strip.right - left;
            }
            (last, has_space) = (Some(glyph), false);
        }
        Some(Self { glyphs: glyphs.to_vec(), ..strip })
    }

    /// What is left of a place, and what is right of it.
    pub fn split_at(mut self, place: f64) -> impl Iterator<Item = Self> {
        let count = self.glyphs.partition_point(|it| it.left < place);
        let (left, right) = self.glyphs.split_at_mut(count);
        [Self::of(left, self.page), Self::of(right, self.page)].into_iter().flatten()
    }

    fn look(&self, glyph: &Glyph) -> Look {
        let rise = (self.baseline - glyph.baseline) / self.size;
        let script = match glyph.size < 0.85 * self.size {
            true if rise > 0.2 => Script::Raised,
            true if rise < -0.06 => Script::Lowered,
            _ => Script::Level,
        };
        let presence = if glyph.is_struck { Presence::Struck } else { Presence::Shown };
        Look { bold: glyph.is_bold, presence, script, ..Look::default() }
    }

    fn push(&mut self, sign: char, look: Look) {
        self.text.push(sign);
        self.looks.pop_if(|last| last.1 == look);
        self.looks.push((self.text.len(), look));
    }

    /// Where it would start in the page's first column.
    pub fn indent(&self) -> f64 {
        self.left - self.offset
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.left, self.baseline - self.size, self.right, self.baseline)
    }

    fn letters(&self) -> impl DoubleEndedIterator<Item = &Glyph> {
        self.glyphs.iter().filter(|it| it.sign.is_alphanumeric())
    }

    pub fn is_coloured(&self) -> bool {
        self.letters().next().is_some() && self.letters().all(|it| it.is_coloured)
    }

    pub fn is_artifact(&self) -> bool {
        self.letters().next().is_some() && self.letters().all(|it| it.tag == Tag::Artifact)
    }

    /// Whether the file's tags put the start of the next strip in the same paragraph as this one's end.
    pub fn is_tagged_with(&self, next: &Self) -> bool {
        let tags =
            [self.letters().next_back(), next.letters().next()].map(|it| it.map(|it| it.tag));
        self.page == next.page && tags[0] == tags[1] && matches!(tags[0], Some(Tag::Paragraph(_)))
    }

    pub fn opens_bold(&self) -> bool {
        self.looks[0].1.bold
    }

    pub fn ends_bold(&self) -> bool {
        self.looks.last().is_some_and(|last| last.1.bold)
    }
}

/// What stands for a gap of so many times the font's size. Justified text has wide spaces.
fn gap(width: f64, has_space: bool) -> Option<char> {
    match width {
        _ if width > if has_space { 2.0 } else { 1.2 } => Some('\t'),
        _ if width > if has_space { 0.05 } else { 0.15 } => Some(' '),
        _ => None,
    }
}
