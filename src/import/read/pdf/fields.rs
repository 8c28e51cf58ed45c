//! Tables with no rules: labels at the left, and their values in a column beside them.

use super::grid::{Cell, Part, Table};
use super::ink::NEAR;
use super::strips::Strip;

/// The strips, with each run of fields as a table.
pub fn parts(strips: Vec<Strip>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut rest = strips.into_iter();
    loop {
        if let Some((length, column)) = extent(rest.as_slice()) {
            parts.extend(table(rest.by_ref().take(length), column).map(Part::Table));
        } else if let Some(strip) = rest.next() {
            parts.push(Part::Strip(strip));
        } else {
            return parts;
        }
    }
}

/// Where the value starts in `Actor<tab>Clerk`. The `3a.` of a list is no label, and the page
/// number at the far end of an entry of the contents is no value.
fn value_column(strip: &Strip) -> Option<f64> {
    const FAR: f64 = 300.0;
    let (label, value) = strip.text.split_once('\t')?;
    if value.parse::<u16>().is_ok() && strip.right - strip.left > FAR {
        return None;
    }
    let mut words = label.split(|it: char| !it.is_alphabetic());
    strip.tab.filter(|_| words.any(|word| word.len() > 1) && !label.ends_with(['.', ')']))
}

/// How many of the first strips are fields, and where their values start.
fn extent(strips: &[Strip]) -> Option<(usize, f64)> {
    let first = strips.first()?;
    let column = value_column(first)?;
    let (mut length, mut in_label) = (1, false);
    for (index, strip) in strips.iter().enumerate().skip(1) {
        let is_at_left = (strip.left - first.left).abs() < NEAR;
        let has_value = strip.tab.is_some_and(|tab| (tab - column).abs() < NEAR);
        if strip.left > column - NEAR || is_at_left && has_value && !in_label {
            (length, in_label) = (index + 1, false);
        } else if is_at_left && strip.right < column {
            // A label in several lines if a value comes next, and otherwise a title.
            in_label = true;
        } else {
            break;
        }
    }
    (length > 1).then_some((length, column))
}

fn table(strips: impl Iterator<Item = Strip>, column: f64) -> Option<Table> {
    let mut rows: Vec<[Vec<Strip>; 2]> = Vec::new();
    for strip in strips.flat_map(|strip| strip.split_at(column - NEAR)) {
        let is_value = strip.left > column - NEAR;
        if !is_value && rows.last().is_none_or(|[_, value]| !value.is_empty()) {
            rows.push(Default::default());
        }
        rows.last_mut()?[usize::from(is_value)].push(strip);
    }
    let area = rows.iter().flatten().flatten().map(Strip::area).reduce(|all, it| all.union(it))?;
    let (mut labels, mut values) = (area, area);
    (labels.x1, values.x0) = (column, column);
    let row = |[mut label, value]: [Vec<Strip>; 2]| {
        label.iter_mut().for_each(|it| it.limit = Some(column - it.size));
        let cells = [Cell { area: labels, strips: label }, Cell { area: values, strips: value }];
        cells.into_iter().filter(|cell| !cell.strips.is_empty()).collect()
    };
    Some(Table { area, rows: rows.into_iter().map(row).collect() })
}
