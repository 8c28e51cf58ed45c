//! What a page has beside its text: headers, footers, page numbers and tables of contents.

use rustc_hash::FxHashMap;

use super::grid::{Page, Part};

pub fn remove(pages: &mut [Page]) {
    pages.iter_mut().for_each(remove_artifacts);
    let usual = usual_size(pages);
    // From the edge inwards, as headers have up to three lines.
    for _ in 0..3 {
        remove_outermost(pages, Edge::Top, usual);
        remove_outermost(pages, Edge::Bottom, usual);
    }
    pages.iter_mut().for_each(remove_contents);
}

fn usual_size(pages: &[Page]) -> f64 {
    let mut sizes: Vec<f64> = pages.iter().flat_map(Page::strips).map(|it| it.size).collect();
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or(0.0)
}

/// Headers and footers stay within this share of the page's height from its edge.
const DEEPEST: f64 = 0.16;

/// Word tags them as no part of the text. It does so with some text boxes too, which are kept.
fn remove_artifacts(page: &mut Page) {
    let body = page.paper.inflate(0.0, -DEEPEST * page.paper.height());
    page.parts.retain(|part| match part {
        Part::Strip(it) => !it.is_artifact() || (body.y0..body.y1).contains(&it.baseline),
        Part::Table(_) => true,
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Top,
    Bottom,
}

/// The part of a page that is nearest to an edge.
struct Outermost {
    index: usize,
    /// The same on each page that repeats it: its text, and its place to a few points.
    key: (String, i64),
    is_page_number: bool,
    /// Whether it stands as close to its neighbour as the lines of a paragraph do.
    is_crowded: bool,
}

fn remove_outermost(pages: &mut [Page], edge: Edge, usual_size: f64) {
    let found: Vec<Option<Outermost>> =
        pages.iter().map(|page| outermost(page, edge, usual_size)).collect();
    let mut counts: FxHashMap<&(String, i64), usize> = FxHashMap::default();
    found.iter().flatten().for_each(|it| *counts.entry(&it.key).or_default() += 1);
    // Left and right pages may differ, and a cover has none.
    let (some, most) = ((pages.len() / 3).max(2), (pages.len() * 2 / 3).max(2));
    let is_repeated = |it: &Outermost| counts[&it.key] >= if it.is_crowded { most } else { some };
    for (page, part) in pages.iter_mut().zip(&found) {
        if let Some(part) = part.as_ref().filter(|it| it.is_page_number || is_repeated(it)) {
            page.parts.remove(part.index);
        }
    }
}

fn outermost(page: &Page, edge: Edge, usual_size: f64) -> Option<Outermost> {
    // How far into the page a part reaches.
    let reach = |part: &Part| match edge {
        Edge::Top => part.area().y1 - page.paper.y0,
        Edge::Bottom => page.paper.y1 - part.area().y0,
    };
    let (index, part) =
        page.parts.iter().enumerate().min_by(|a, b| reach(a.1).total_cmp(&reach(b.1)))?;
    let (share, area) = (reach(part) / page.paper.height(), part.area());
    let room_to = |other: &Part| reach(other) - other.area().height() - reach(part);
    let room = page
        .parts
        .iter()
        .map(room_to)
        .filter(|&room| room > -area.height() / 2.0)
        .fold(f64::MAX, f64::min);
    // Text seldom starts within 2 cm of the edge. Further in, a header has room around it.
    let is_in_margin = share < 0.072;
    let is_crowded = room < 9.0 && !is_in_margin;
    let may_be_footer = edge == Edge::Bottom && share < 0.1;
    if share > DEEPEST || is_crowded && !may_be_footer {
        return None;
    }
    let strips = part.strips();
    let mut text: String = strips.iter().map(|it| &*it.text).collect();
    let is_page_number = text.len() < 12
        && !text.contains(char::is_alphabetic)
        && !text.ends_with('.')
        && matches!(part, Part::Strip(_));
    let is_large = strips.iter().any(|it| it.size > 1.12 * usual_size);
    if is_large && !is_in_margin && !is_page_number {
        return None;
    }
    // `Page 3` is the same on each page, and a title such as `Use case 3` is not.
    let stands_out = is_large || strips.iter().any(|it| it.opens_bold());
    if edge == Edge::Bottom || is_in_margin && !stands_out {
        text.retain(|it| !it.is_ascii_digit());
    }
    // The name of the chapter changes, and the page number beside it keeps in step.
    if let Some(lead) = page_number_lead(part, page.paper.width()) {
        text = format!("\t{lead}");
    }
    let key = (text, (reach(part) / 4.0).round() as i64);
    Some(Outermost { index, key, is_page_number, is_crowded })
}

/// How far the number at one end of `2 Use cases<tab>17` is ahead of the page's place in the file.
fn page_number_lead(part: &Part, page_width: f64) -> Option<i64> {
    let Part::Strip(strip) = part else { return None };
    let (first, last) = (strip.text.split_once('\t')?.0, strip.text.rsplit_once('\t')?.1);
    let number: u16 = last.parse().or_else(|_| first.parse()).ok()?;
    let is_wide = strip.right - strip.left > page_width * 0.6 && strip.text.len() < 80;
    is_wide.then_some(i64::from(number) - i64::from(strip.page))
}

/// An entry ends in a page number: after dots, or after a gap in three lines or more.
fn remove_contents(page: &mut Page) {
    let width = page.paper.width();
    let entry = |part: &Part| match part {
        Part::Strip(strip) if strip.right - strip.left > width / 2.0 => {
            let title = strip.text.trim_end_matches(|it: char| it.is_ascii_digit());
            let is_dotted = title.replace(' ', "").trim_end().ends_with("....");
            (title.len() < strip.text.len() && (is_dotted || title.ends_with('\t')))
                .then_some(is_dotted)
        }
        _ => None,
    };
    let entries: Vec<Option<bool>> = page.parts.iter().map(entry).collect();
    let runs = entries.chunk_by(|a, b| a.is_some() && b.is_some());
    let mut is_entry =
        runs.flat_map(|run| run.iter().map(|it| run.len() >= 3 || *it == Some(true)));
    page.parts.retain(|_| is_entry.next() != Some(true));
}
