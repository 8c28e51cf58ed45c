//! Tables that run over several pages.

use super::grid::{Cell, Page, Part, Table};
use super::ink::NEAR;
use super::links::{has_ended, is_full};

/// The parts of all pages, with each table in one piece.
pub fn joined_over_pages(pages: Vec<Page>) -> Vec<Part> {
    let mut all: Vec<Part> = Vec::new();
    let mut is_cut = false;
    for page in pages {
        let foot = page.paper.y0 + 0.7 * page.paper.height();
        let ends_low = page.parts.last().is_some_and(|last| last.area().y1 > foot);
        for (index, part) in page.parts.into_iter().enumerate() {
            match (all.last_mut(), part) {
                (Some(Part::Table(table)), Part::Table(more))
                    if index == 0 && is_cut && goes_on(table, &more) =>
                {
                    append(table, more);
                }
                (_, part) => all.push(part),
            }
        }
        is_cut = ends_low;
    }
    all
}

/// Another table of the same form opens with the same label, and other values.
fn goes_on(table: &Table, more: &Table) -> bool {
    let (head, next) = (texts(&table.rows[0]), texts(&more.rows[0]));
    is_near(table.area.x0, more.area.x0) && (head == next || head[0] != next[0])
        || more.rows.len() == 1 && next.len() == 1 && is_near(table.area.x1, more.area.x1)
}

fn append(table: &mut Table, more: Table) {
    let mut rows = more.rows.into_iter().peekable();
    // A repeated header, which may have several rows.
    for head in &table.rows {
        if rows.next_if(|row| texts(row) == texts(head)).is_none() {
            break;
        }
    }
    if let Some(last) = table.rows.last_mut()
        && let Some(rest) = rows.next_if(|row| is_rest_of(last, row))
    {
        for mut cell in rest {
            match last.iter_mut().find(|above| is_near(above.area.x0, cell.area.x0)) {
                Some(above) => above.strips.append(&mut cell.strips),
                None => last.push(cell),
            }
        }
        last.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
    table.rows.extend(rows);
}

/// Whether the page cut a row: a value goes on with no label, or a cell in mid-sentence.
fn is_rest_of(last: &[Cell], row: &[Cell]) -> bool {
    let breaks_off = |above: &Cell, below: &Cell| {
        above.strips.last().is_some_and(|it| !has_ended(&it.text) && is_full(it, &below.strips[0]))
            && below.strips[0].text.starts_with(char::is_lowercase)
    };
    let pairs = last.iter().flat_map(|above| row.iter().map(move |below| (above, below)));
    pairs.filter(|(above, below)| is_near(above.area.x0, below.area.x0)).any(|(above, below)| {
        row.len() == 1 && above.area.x0 > last[0].area.x0 || breaks_off(above, below)
    })
}

/// Where each column starts, and the last one ends.
pub fn column_edges(table: &Table) -> Vec<f64> {
    let mut edges: Vec<f64> =
        table.rows.iter().flatten().flat_map(|it| [it.area.x0, it.area.x1]).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|a, b| is_near(*a, *b));
    edges
}

fn texts(row: &[Cell]) -> Vec<String> {
    row.iter().map(|cell| cell.strips.iter().map(|it| &*it.text).collect()).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 2.0 * NEAR
}
