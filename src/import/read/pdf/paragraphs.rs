//! Strips to the lines of an outline: paragraphs, headings and the cells of tables.

use std::ops::Range;

use super::grid::{Cell, Page, Part, Table};
use super::headings::Headings;
use super::ink::{NEAR, PICTURE, SCAN};
use super::links::{self, Link, Seam, Spelling, bullet_length};
use super::strips::Strip;
use super::{margins, tables};
use crate::import::outline::{Block, Kind, Line};
use crate::import::read::builder::Builder;
use crate::import::read::look::Look;
use crate::text::{Span, Traced};

const POINTS_A_COLUMN: f64 = 9.0;

pub fn outline(mut pages: Vec<Page>) -> Vec<Block> {
    let margin = margins::set_limits(&mut pages);
    let strips: Vec<&Strip> = pages.iter().flat_map(Page::strips).collect();
    let mut writer = Writer {
        out: Builder::default(),
        headings: Headings::of(&strips),
        spelling: Spelling::of(&strips),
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

struct Writer {
    out: Builder<'static>,
    headings: Headings,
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
        // Colour sets a title off, unless a neighbour has one too.
        let is_plain = |index| strips.get(index).is_none_or(|it: &Strip| !it.is_coloured());
        let (mut link, mut first) = (Link::Apart, 0);
        for (index, strip) in strips.iter().enumerate() {
            if strip.text.starts_with([PICTURE, SCAN]) {
                self.picture(strip);
                link = Link::Apart;
                continue;
            }
            let mut text = 0..strip.text.len();
            if link != Link::Joined {
                (first, text.start) = (index, bullet_length(&strip.text));
                self.start(strip, margin, link);
            }
            let next = strips.get(index + 1);
            let seam = next.map_or(Seam::Space, |next| self.spelling.seam(strip, next));
            link = next.map_or(Link::Apart, |next| self.link(&strips[first], strip, next, seam));
            text.end -= usize::from(link == Link::Joined && seam == Seam::Hyphenated);
            let stands_alone = is_plain(index + 1) && is_plain(index.wrapping_sub(1));
            self.text(strip, text, stands_alone && self.headings.is_coloured_title(strip));
            if link == Link::Joined && seam == Seam::Space {
                self.out.text(" ", Span::at(strip.page), Look::default());
            }
        }
    }

    fn picture(&mut self, strip: &Strip) {
        let kind = if strip.text.starts_with(SCAN) { Kind::Unread } else { Kind::Picture };
        let text = Traced::new(&format!("page {}", strip.page), Span::at(strip.page));
        self.out.start(Line::default());
        self.out.push(Line { kind, text, ..Line::default() });
    }

    fn start(&mut self, strip: &Strip, margin: f64, link: Link) {
        let kind = self.kind(strip);
        let indent =
            if kind == Kind::Text { (strip.indent() - margin) / POINTS_A_COLUMN } else { 0.0 };
        let marker = if bullet_length(&strip.text) > 0 { "-" } else { "" };
        self.out.start(Line {
            kind,
            marker: Traced::new(marker, Span::at(strip.page)),
            indent: indent.round() as u32,
            wrapped: link == Link::Wrapped,
            ..Line::default()
        });
    }

    /// `first` opens the paragraph that `above` is in.
    fn link(&self, first: &Strip, above: &Strip, below: &Strip, seam: Seam) -> Link {
        if above.page != below.page && self.kind(below) != Kind::Text {
            return Link::Apart;
        }
        // In step 5, a line that opens with `3.` can only go on with `Return to step`.
        let numbers = links::number(&below.text).zip(links::number(&first.text));
        match links::link(above, below, seam) {
            Link::Wrapped if numbers.is_some_and(|(it, own)| (2..own).contains(&it)) => {
                Link::Joined
            }
            Link::Apart if links::breaks_off(first, above, below) => Link::Joined,
            link => link,
        }
    }

    fn text(&mut self, strip: &Strip, part: Range<usize>, is_title: bool) {
        let mut start = part.start;
        for &(end, look) in strip.looks.iter().filter(|it| it.0 > part.start) {
            let (end, bold) = (end.min(part.end), look.bold || is_title);
            self.out.text(&strip.text[start..end], Span::at(strip.page), Look { bold, ..look });
            start = end;
        }
    }

    fn kind(&self, strip: &Strip) -> Kind {
        let level = self.headings.level(strip).filter(|_| !self.out.in_table());
        level.map_or(Kind::Text, Kind::Heading)
    }
}
