//! A page as strips of text and ruled tables.

use hayro_interpret::kurbo::{Point, Rect};

use super::fields;
use super::ink::{Glyph, Ink, NEAR, Rule};
use super::strips::{Strip, decorate, strips};

pub struct Page {
    pub paper: Rect,
    pub parts: Vec<Part>,
}

pub enum Part {
    Strip(Strip),
    Table(Table),
}

pub struct Table {
    pub area: Rect,
    /// Only the cells that hold something.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub area: Rect,
    pub strips: Vec<Strip>,
}

impl Page {
    /// `bold` says which fonts are.
    pub fn of(ink: Ink, number: u32, bold: &[bool]) -> Self {
        let (mut glyphs, level, upright) = (ink.glyphs, joined(ink.level), joined(ink.upright));
        glyphs.iter_mut().for_each(|it| it.is_bold |= it.font.is_some_and(|font| bold[font]));
        decorate(&mut glyphs, &level);
        let (areas, places) = cells_of(&glyphs, &level, &upright);
        let mut contents: Vec<Vec<Glyph>> = vec![Vec::new(); areas.len()];
        let (tables, table_of) = tables_of(&areas);
        // Each table stands where its first glyph is drawn.
        let mut order: Vec<(Vec<Glyph>, Option<usize>)> = vec![(Vec::new(), None)];
        for (glyph, place) in glyphs.into_iter().zip(places) {
            let last = order.len() - 1;
            match place.and_then(|cell| Some((cell, table_of[cell]?))) {
                None => order[last].0.push(glyph),
                Some((cell, table)) => {
                    if contents[cell].is_empty() && order.iter().all(|it| it.1 != Some(table)) {
                        order[last].1 = Some(table);
                        order.push((Vec::new(), None));
                    }
                    contents[cell].push(glyph);
                }
            }
        }
        let mut parts = Vec::new();
        for (mut free, table) in order {
            parts.extend(fields::parts(strips(&mut free, number)));
            let cells = table.iter().flat_map(|&table| &tables[table]);
            let cells = cells.map(|&cell| Cell::of(areas[cell], &mut contents[cell], number));
            parts.extend(Table::of(cells.collect()).map(Part::Table));
        }
        Self { paper: ink.paper, parts }
    }

    pub fn strips(&self) -> impl Iterator<Item = &Strip> {
        self.parts.iter().flat_map(Part::strips)
    }
}

impl Part {
    pub fn strips(&self) -> Vec<&Strip> {
        match self {
            Self::Strip(strip) => vec![strip],
            Self::Table(table) => table.rows.iter().flatten().flat_map(|it| &it.strips).collect(),
        }
    }

    pub fn strips_mut(&mut self) -> Vec<&mut Strip> {
        match self {
            Self::Strip(strip) => vec![strip],
            Self::Table(it) => it.rows.iter_mut().flatten().flat_map(|it| &mut it.strips).collect(),
        }
    }

    pub fn area(&self) -> Rect {
        match self {
            Self::Strip(strip) => strip.area(),
            Self::Table(table) => table.area,
        }
    }
}

impl Cell {
    fn of(area: Rect, glyphs: &mut [Glyph], page: u32) -> Self {
        let mut strips = strips(glyphs, page);
        let padding = strips.iter().map(|it| it.left - area.x0).fold(7.0, f64::min);
        strips.iter_mut().for_each(|it| it.limit = Some(area.x1 - padding));
        Self { area, strips }
    }
}

impl Table {
    /// The cells are in order from the top.
    fn of(cells: Vec<Cell>) -> Option<Self> {
        let area = cells.iter().map(|it| it.area).reduce(|all, it| all.union(it))?;
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for cell in cells.into_iter().filter(|it| !it.strips.is_empty()) {
            match rows.last_mut().filter(|row| cell.area.y0 - row[0].area.y0 < 2.0 * NEAR) {
                Some(row) => row.push(cell),
                None => rows.push(vec![cell]),
            }
        }
        rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0)));
        (!rows.is_empty()).then_some(Self { area, rows })
    }
}

/// Rules that go on in one another become one. They come out in order of their place.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut all: Vec<Rule> = Vec::new();
    for line in rules.chunk_by_mut(|a, b| b.at - a.at < 1.0) {
        let at = line[0].at;
        line.sort_by(|a, b| a.from.total_cmp(&b.from));
        for rule in line {
            match all.last_mut().filter(|last| last.at == at && rule.from <= last.to + NEAR) {
                Some(last) => last.to = last.to.max(rule.to),
                None => all.push(Rule { at, ..*rule }),
            }
        }
    }
    all
}

/// The ruled boxes that hold glyphs, and which of them each glyph is in.
fn cells_of(glyphs: &[Glyph], level: &[Rule], upright: &[Rule]) -> (Vec<Rect>, Vec<Option<usize>>) {
    let mut areas: Vec<Rect> = Vec::new();
    let place = |glyph: &Glyph| {
        let middle =
            Point::new(f64::midpoint(glyph.left, glyph.right), glyph.baseline - glyph.size / 4.0);
        let area = box_around(middle, level, upright)?;
        areas.iter().rposition(|&it| it == area).or_else(|| {
            areas.push(area);
            Some(areas.len() - 1)
        })
    };
    let places = glyphs.iter().map(place).collect();
    (areas, places)
}

/// A table may lack its outer rules, and a row that a page cuts lacks one above or below.
fn box_around(point: Point, level: &[Rule], upright: &[Rule]) -> Option<Rect> {
    let covers = |rule: &Rule, at: f64| (rule.from - NEAR..rule.to + NEAR).contains(&at);
    let (left, right) = nearest(upright, point.x, |rule| covers(rule, point.y));
    let sides = || left.iter().chain(&right);
    let side = sides().next()?;
    // An underline does not reach the sides.
    let is_border = |rule: &Rule| {
        covers(rule, point.x) && sides().all(|side| covers(rule, side.at) && covers(side, rule.at))
    };
    let (top, bottom) = nearest(level, point.y, is_border);
    let border = top.or(bottom)?;
    let at = |rule: Option<Rule>, open: f64| rule.map_or(open, |rule| rule.at);
    Some(Rect::new(
        at(left, border.from),
        at(top, side.from),
        at(right, border.to),
        at(bottom, side.to),
    ))
}

/// The fitting rules just before and just after a place.
fn nearest(rules: &[Rule], at: f64, fits: impl Fn(&Rule) -> bool) -> (Option<Rule>, Option<Rule>) {
    let (before, after) = rules.split_at(rules.partition_point(|rule| rule.at < at));
    (before.iter().copied().rfind(&fits), after.iter().copied().find(&fits))
}

/// The cells of each table from the top, and the table of each cell. A box around others is a frame.
fn tables_of(areas: &[Rect]) -> (Vec<Vec<usize>>, Vec<Option<usize>>) {
    let is_frame = |outer: Rect| {
        areas.iter().any(|&it| it != outer && outer.inflate(-NEAR, -NEAR).contains_rect(it))
    };
    let mut cells: Vec<usize> = (0..areas.len()).filter(|&it| !is_frame(areas[it])).collect();
    cells.sort_by(|&a, &b| areas[a].y0.total_cmp(&areas[b].y0));
    let (mut tables, mut bottom) = (Vec::<Vec<usize>>::new(), f64::MIN);
    for cell in cells {
        match tables.last_mut().filter(|_| areas[cell].y0 < bottom + 2.0 * NEAR) {
            Some(table) => table.push(cell),
            None => tables.push(vec![cell]),
        }
        bottom = bottom.max(areas[cell].y1);
    }
    let mut table_of = vec![None; areas.len()];
    for (index, cells) in tables.iter().enumerate() {
        cells.iter().for_each(|&cell| table_of[cell] = Some(index));
    }
    (tables, table_of)
}
