//! HTML, as people, wikis and Word write it.

use scraper::{ElementRef, Html, Node};

use super::{MAX_NESTING, nesting, numbering};
use crate::import::Refusal;
use crate::import::outline::{Block, Builder, Cell, Kind, LEVEL, Line};

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
struct Style {
    kind: Kind,
    indent: u32,
    bold: bool,
    depth: usize,
}

pub fn read(text: &str) -> Result<Vec<Block>, Refusal> {
    nesting::check(text, nesting::UNCLOSED)?;
    let mut out = Builder::default();
    children(Html::parse_document(text).root_element(), Style::default(), &mut out)?;
    Ok(out.finish())
}

fn children(parent: ElementRef, style: Style, out: &mut Builder) -> Result<(), Refusal> {
    // Rows, cells and items are not counted before parsing, so the tree may be deeper.
    if style.depth > 2 * MAX_NESTING {
        return Err(Refusal::TooDeep);
    }
    let style = Style { depth: style.depth + 1, ..style };
    let mut number = attribute(parent, "start").unwrap_or(1);
    for child in parent.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(text), _) => run(text, style, out),
            (_, Some(item)) if item.value().name() == "li" => {
                number = attribute(item, "value").unwrap_or(number);
                list_item(item, parent, number, style, out)?;
                number = number.saturating_add(1);
            }
            (_, Some(child)) => element(child, style, out)?,
            _ => {}
        }
    }
    Ok(())
}

/// The markup's own line breaks and indents mean nothing, while `&nbsp;` indents.
fn run(text: &str, style: Style, out: &mut Builder) {
    for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
        if index > 0 && !out.line.text.is_empty() {
            out.text(" ", style.bold);
        }
        out.text(word, style.bold);
    }
}

fn element(element: ElementRef, mut style: Style, out: &mut Builder) -> Result<(), Refusal> {
    let name = element.value().name();
    let css = element.attr("style").unwrap_or("").replace(' ', "");
    match name {
        _ if element.attr("hidden").is_some() || css.contains("visibility:hidden") => {}
        "head" | "script" | "style" | "nav" | "template" | "del" | "noscript" => {}
        "img" | "svg" => {
            let source = element.attr("src").filter(|source| !source.starts_with("data:"));
            out.aside(Kind::Picture, source.or(element.attr("alt")).unwrap_or(""));
        }
        "br" if out.line.text.is_empty() && out.line.is_item() => {}
        "br" => {
            let indent = attribute(element, "data-indent").unwrap_or(style.indent);
            out.end_line();
            out.start(Line { indent, wrapped: true, ..Line::default() });
        }
        "table" => table(element, style, out)?,
        "pre" => preformatted(element, out),
        "p" | "div" | "section" | "article" | "blockquote" | "ul" | "ol" | "dt" | "dd"
        | "summary" | "caption" | "figcaption" | "hr" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            if let Some(level) = name.strip_prefix('h').and_then(|level| level.parse().ok()) {
                style.kind = Kind::Heading(level);
            }
            style.bold |= matches!(name, "dt" | "summary");
            style.indent = attribute(element, "data-indent")
                .unwrap_or(style.indent.saturating_add(margin(&css)));
            // The first paragraph of an item is that item.
            if !(out.line.is_item() && out.line.text.is_empty()) {
                out.start(Line { indent: style.indent, ..Line::default() });
            }
            out.line.kind = style.kind;
            children(element, style, out)?;
            out.start(Line { indent: style.indent, ..Line::default() });
        }
        _ => {
            style.bold |= matches!(name, "b" | "strong" | "u" | "em" | "i")
                || css.contains("font-weight:bold")
                || css.contains("font-weight:700");
            children(element, style, out)?;
        }
    }
    Ok(())
}

fn list_item(
    item: ElementRef,
    list: ElementRef,
    number: u32,
    style: Style,
    out: &mut Builder,
) -> Result<(), Refusal> {
    let css = list.attr("style").unwrap_or("");
    let is_lettered = matches!(list.attr("type"), Some("a" | "A")) || css.contains("-alpha");
    let label = match item.attr("data-number") {
        Some(typed) => typed.to_owned(),
        None if list.value().name() != "ol" => String::new(),
        None if is_lettered => numbering::letter(number),
        None => number.to_string(),
    };
    let indent = attribute(item, "data-indent").unwrap_or(style.indent);
    out.start(Line { bullet: label.is_empty(), label, indent, ..Line::default() });
    children(item, Style { indent: indent.saturating_add(LEVEL), ..style }, out)?;
    out.start(Line { indent: style.indent, ..Line::default() });
    Ok(())
}

fn preformatted(element: ElementRef, out: &mut Builder) {
    let text: String = element.text().collect();
    let is_code = element.attr("data-code").is_some() || text.contains("@start");
    let kind = if is_code { Kind::Aside } else { Kind::Text };
    let indent = attribute(element, "data-indent").unwrap_or(0);
    let mut wrapped = false;
    for line in text.lines() {
        out.start(Line { kind, indent, wrapped, ..Line::default() });
        out.text(&line.replace("**", ""), false);
        wrapped = !line.trim().is_empty();
    }
    out.start(Line::default());
}

fn table(table: ElementRef, style: Style, out: &mut Builder) -> Result<(), Refusal> {
    const WIDEST: usize = 256;
    let is = |element: &ElementRef, names: &[&str]| names.contains(&element.value().name());
    for caption in table.child_elements().filter(|child| is(child, &["caption"])) {
        element(caption, style, out)?;
    }
    let mut rows = Vec::new();
    // For each column, the first row that no merged cell from above reaches.
    let mut free_from = [0; WIDEST];
    for row in table
        .child_elements()
        .flat_map(|group| group.child_elements())
        .filter(|row| is(row, &["tr"]))
    {
        let (mut cells, mut column) = (Vec::new(), 0);
        for cell in row.child_elements() {
            column += free_from.iter().skip(column).take_while(|&&free| free > rows.len()).count();
            let mut inner = Builder::default();
            children(cell, Style { depth: style.depth + 2, ..Style::default() }, &mut inner)?;
            let span = |name| attribute(cell, name).unwrap_or(1).max(1) as usize;
            cells.push(Cell { column, width: span("colspan"), blocks: inner.finish() });
            for free in free_from.iter_mut().skip(column).take(span("colspan")) {
                *free = rows.len() + span("rowspan");
            }
            column += span("colspan");
        }
        rows.push(cells);
    }
    out.table(rows);
    Ok(())
}

fn attribute(element: ElementRef, name: &str) -> Option<u32> {
    element.attr(name)?.trim().parse::<u16>().ok().map(u32::from)
}

/// `margin-left` in columns, of which half an inch has four.
fn margin(css: &str) -> u32 {
    let value = css.split_once("margin-left:").map_or("", |(_, value)| value);
    let (number, unit) = value.split_at(value.find(|c: char| c.is_alphabetic()).unwrap_or(0));
    let units = [("in", 8.0), ("cm", 3.15), ("pt", 0.111), ("px", 0.083), ("em", 1.33)];
    let columns = units.iter().find(|(name, _)| unit.starts_with(name)).map_or(0.0, |unit| unit.1);
    (number.parse().unwrap_or(0.0) * columns + 0.5_f64).clamp(0.0, 200.0) as u32
}
