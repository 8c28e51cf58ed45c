//! Strips to the lines of an outline: paragraphs, headings and the cells of tables.

use rustc_hash::FxHashMap;

use super::grid::{Cell, Page, Part, Table};
use super::ink::{NEAR, PICTURE};
use super::links::{self, Link, Seam, Spelling, bullet_length};
use super::strips::Strip;
use super::tables;
use crate::import::outline::{Block, Kind, Line};
use crate::import::read::builder::Builder;
use crate::import::read::look::Look;
use crate::text::{Span, Traced};

const POINTS_A_COLUMN: f64 = 9.0;

pub fn outline(mut pages: Vec<Page>) -> Vec<Block> {
    let margin = set_limits(&mut pages);
    let all = || pages.iter().flat_map(Page::strips);
    let mut writer = Writer {
        out: Builder::default(),
        heading_sizes: heading_sizes(all()),
        spelling: Spelling::of(&all().collect::<Vec<_>>()),
    };
    let mut free = Vec::new();
    for part in tables::joined_over_pages(pages) {
        match part {
            Part::Strip(strip) => free.push(strip),
            Part::Table(table) => {
                writer.strips(&std::mem::take(&mut free), margin);
                writer.table(&table);
            }
        }
    }
    writer.strips(&free, margin);
    writer.out.finish()
}

/// Says how far each strip outside a ruled table could have gone, and gives the left margin.
fn set_limits(pages: &mut [Page]) -> f64 {
    let areas = || {
        pages
            .iter()
            .flat_map(|it| &it.parts)
            .filter(|it| matches!(it, Part::Strip(_)))
            .map(Part::area)
    };
    let margin = areas().map(|it| it.x0).fold(f64::MAX, f64::min);
    for page in pages {
        let areas: Vec<_> = page.parts.iter().map(Part::area).collect();
        let widest = areas.iter().map(|it| it.x1).fold(f64::MIN, f64::max);
        // On a page of short lines, the right margin is taken to be like the left one.
        let is_filled = widest > page.paper.x0 + 0.75 * page.paper.width();
        let edge = if is_filled { widest } else { page.paper.x1 - margin };
        for strip in page.parts.iter_mut().flat_map(Part::strips_mut) {
            let beside = areas.iter().filter(|it| {
                it.x0 > strip.right && it.y0 < strip.baseline && it.y1 > strip.area().y0
            });
            strip.limit =
                strip.limit.or(Some(beside.map(|it| it.x0 - strip.size).fold(edge, f64::min)));
        }
    }
    margin
}

fn half_points(strip: &Strip) -> u32 {
    (strip.size * 2.0).round() as u32
}

/// From the largest down: those clearly above any size that a fifth of the text has.
fn heading_sizes<'a>(strips: impl Iterator<Item = &'a Strip>) -> Vec<u32> {
    let mut lengths: FxHashMap<u32, usize> = FxHashMap::default();
    strips.for_each(|it| *lengths.entry(half_points(it)).or_default() += it.text.len());
    let all: usize = lengths.values().sum();
    let body =
        lengths.iter().filter(|it| *it.1 * 5 >= all).map(|it| *it.0).max().unwrap_or(u32::MAX);
    let mut sizes: Vec<u32> =
        lengths.into_keys().filter(|&it| f64::from(it) > 1.12 * f64::from(body)).collect();
    sizes.sort_by(|a, b| b.cmp(a));
    sizes
}

struct Writer {
    out: Builder<'static>,
    heading_sizes: Vec<u32>,
    spelling: Spelling,
}

impl Writer {
    fn table(&mut self, table: &Table) {
        let margin = |cell: &Cell| cell.strips.iter().map(|it| it.left).fold(f64::MAX, f64::min);
        // A frame around some text.
        if let [row] = &table.rows[..]
            && let [cell] = &row[..]
        {
            return self.strips(&cell.strips, margin(cell));
        }
        let edges = tables::column_edges(table);
        let column = |at: f64| edges.partition_point(|&edge| edge < at - 2.0 * NEAR);
        self.out.open_table();
        for row in &table.rows {
            self.out.open_row();
            let mut next = 0;
            for cell in row {
                (next..column(cell.area.x0)).for_each(|_| self.out.open_cell(0, 1, 1));
                next = column(cell.area.x1);
                self.out.open_cell(0, next - column(cell.area.x0), 1);
                self.strips(&cell.strips, margin(cell));
            }
            (next..edges.len() - 1).for_each(|_| self.out.open_cell(0, 1, 1));
        }
        self.out.close_table();
    }

    fn strips(&mut self, strips: &[Strip], margin: f64) {
        let mut link = Link::Apart;
        for (index, strip) in strips.iter().enumerate() {
            let place = Span::at(strip.page);
            let mut text = 0..strip.text.len();
            if strip.text.starts_with(PICTURE) {
                self.out.start(Line::default());
                self.out.picture(&format!("page {}", strip.page), place);
                continue;
            }
            if link != Link::Joined {
                text.start = bullet_length(&strip.text);
                let kind = self.kind(strip);
                let indent =
                    if kind == Kind::Text { (strip.left - margin) / POINTS_A_COLUMN } else { 0.0 };
                self.out.start(Line {
                    kind,
                    marker: Traced::new(if text.start > 0 { "-" } else { "" }, place),
                    indent: indent.round() as u32,
                    wrapped: link == Link::Wrapped,
                    ..Line::default()
                });
            }
            let next = strips.get(index + 1);
            let seam = next.map_or(Seam::Space, |next| self.spelling.seam(strip, next));
            link = next.map_or(Link::Apart, |next| links::link(strip, next, seam));
            text.end -= usize::from(link == Link::Joined && seam == Seam::Hyphenated);
            let mut start = text.start;
            for &(end, look) in strip.looks.iter().filter(|it| it.0 > text.start) {
                self.out.text(&strip.text[start..end.min(text.end)], place, look);
                start = end.min(text.end);
            }
            if link == Link::Joined && seam == Seam::Space {
                self.out.text(" ", place, Look::default());
            }
        }
    }

    fn kind(&self, strip: &Strip) -> Kind {
        let rank = self.heading_sizes.iter().position(|&size| size == half_points(strip));
        let rank = rank.filter(|_| !self.out.in_table() && !strip.text.ends_with(['.', '。']));
        rank.map_or(Kind::Text, |rank| Kind::Heading(rank.min(5) as u8 + 1))
    }
}
