//! How far a printed line could have gone, which tells a wrapped line from a paragraph's last.

use hayro_interpret::kurbo::Rect;

use super::grid::{Page, Part};

/// Gives each strip outside a ruled table its limit, and returns the left margin.
pub fn set_limits(pages: &mut [Page]) -> f64 {
    let margin = pages.iter().flat_map(free_areas).map(|it| it.x0).fold(f64::MAX, f64::min);
    let column_edge = left_column_edge(pages);
    let is_second = |left: f64| column_edge.is_some_and(|edge| left > edge);
    let starts = pages.iter().flat_map(free_areas).map(|it| it.x0).filter(|&it| is_second(it));
    let offset = starts.fold(f64::MAX, f64::min) - margin;
    for page in pages {
        let areas: Vec<Rect> = page.parts.iter().map(Part::area).collect();
        let widest = areas.iter().map(|it| it.x1).fold(f64::MIN, f64::max);
        // On a page of short lines, the right margin is taken to be like the left one.
        let is_filled = widest > page.paper.x0 + 0.75 * page.paper.width();
        let page_edge = if is_filled { widest } else { page.paper.x1 - margin };
        for strip in page.parts.iter_mut().flat_map(Part::strips_mut) {
            if strip.limit.is_none() && is_second(strip.left) {
                strip.offset = offset;
            }
            let edge = column_edge.filter(|&edge| strip.right <= edge).unwrap_or(page_edge);
            let is_beside = |it: &&Rect| {
                it.x0 > strip.right && it.y0 < strip.baseline && it.y1 > strip.area().y0
            };
            let beside = areas.iter().filter(is_beside).map(|it| it.x0 - strip.size);
            strip.limit = strip.limit.or(Some(beside.fold(edge, f64::min)));
        }
    }
    margin
}

fn free_areas(page: &Page) -> impl Iterator<Item = Rect> {
    page.parts.iter().filter(|it| matches!(it, Part::Strip(_))).map(Part::area)
}

/// Where the left column ends, if the document is set in two: hardly a line crosses the middle of
/// its page, and many start after it.
fn left_column_edge(pages: &[Page]) -> Option<f64> {
    let (mut edge, mut left, mut across, mut right) = (f64::MIN, 0, 0, 0);
    for page in pages {
        let middle = page.paper.center().x;
        for area in free_areas(page) {
            match (area.x1 < middle, area.x0 > middle) {
                (true, _) => (edge, left) = (edge.max(area.x1), left + 1),
                (_, true) => right += 1,
                _ => across += 1,
            }
        }
    }
    (right * 5 > left && across * 5 < right).then_some(edge)
}
