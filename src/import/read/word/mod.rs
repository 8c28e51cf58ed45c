//! Word documents, with tracked changes accepted.

mod equation;
mod numbering;
mod package;
mod runs;
mod styles;
mod xml;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use self::numbering::{Marker, Numbering};
use self::package::{Package, damaged, part_of};
use self::runs::Runs;
use self::styles::{Styles, heading_level};
use self::xml::{at, attribute, child, indent, name, span, switch, value, within};
use super::builder::Builder;
use super::look::{Look, Presence};
use super::{Format, MAX_FILE, Refusal};
use crate::import::outline::{Block, Kind, Line};
use crate::text::{Span, Traced};

pub fn read(bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    document(&mut Package::open(bytes, MAX_FILE)?, 0)
}

/// `depth` is how many documents this one is inserted in.
fn document(package: &mut Package, depth: usize) -> Result<Vec<Block>, Refusal> {
    let main =
        part_of(&package.relationships("")?, "officeDocument", "word/document.xml").to_owned();
    let source = package.text(&main)?.ok_or_else(|| damaged("it has no text part"))?;
    let related = package.relationships(&main)?;
    let styles = package.text(part_of(&related, "styles", "word/styles.xml"))?;
    let numbering = package.text(part_of(&related, "numbering", "word/numbering.xml"))?;
    let mut inserted = FxHashMap::default();
    for chunk in related.iter().filter(|it| it.kind == "aFChunk") {
        inserted.insert(&*chunk.id, insertion(package, &chunk.part, depth)?);
    }
    let parse = |part| xml::parse(Option::unwrap_or(part, "<none/>"));
    let (body, styles, numbering) =
        (parse(Some(&source))?, parse(styles.as_deref())?, parse(numbering.as_deref())?);
    let mut reader = Reader {
        styles: Styles::new(styles.root_element()),
        numbering: Numbering::new(numbering.root_element()),
        inserted,
        automatic_number: 0,
        out: Builder::new(&source),
    };
    reader.blocks(body.root_element(), Look::default());
    Ok(reader.out.finish())
}

/// A file that a program put into the document, and that Word merges in on opening it.
fn insertion(package: &mut Package, part: &str, depth: usize) -> Result<Vec<Block>, Refusal> {
    const DEEPEST: usize = 4;
    let unread = || damaged(format!("Word has yet to merge {part} into it"));
    let bytes = package.bytes(part)?.ok_or_else(unread)?;
    if bytes.starts_with(b"PK\x03\x04") && depth < DEEPEST {
        let mut inner = Package::open(&bytes, package.allowance)?;
        let blocks = document(&mut inner, depth + 1);
        package.allowance = inner.allowance;
        return blocks;
    }
    match part.rsplit('.').next().and_then(Format::of_extension) {
        Some(format @ (Format::Html | Format::Text)) => format.read(&bytes),
        _ => Err(unread()),
    }
}

struct Reader<'a> {
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    /// By the id of their relationship.
    inserted: FxHashMap<&'a str, Vec<Block>>,
    /// The last number that an `AUTONUM` field showed.
    automatic_number: u32,
    out: Builder<'a>,
}

impl<'a> Reader<'a> {
    fn blocks(&mut self, parent: Node<'a, 'a>, look: Look) {
        // Where the end of a paragraph is deleted, its text goes on in the next one.
        let mut joined = Vec::new();
        for node in parent.children() {
            match name(node) {
                "p" => {
                    joined.push(node);
                    let next = node
                        .next_siblings()
                        .skip(1)
                        .map(name)
                        .find(|it| matches!(*it, "p" | "tbl" | "sdt"));
                    if !(is_end_deleted(node) && has_text(node) && next == Some("p")) {
                        self.paragraph(node, &std::mem::take(&mut joined), look);
                    }
                }
                "tbl" => self.table(node, look),
                "altChunk" => {
                    let blocks = attribute(node, "id").and_then(|id| self.inserted.remove(id));
                    self.out.embed(blocks.unwrap_or_default(), span(node));
                }
                "Fallback" => {}
                _ => self.blocks(node, inside(node, look)),
            }
        }
    }

    fn table(&mut self, table: Node<'a, 'a>, look: Look) {
        let count =
            |node, properties, name| value(child(node, properties)?, name)?.parse::<u16>().ok();
        self.out.open_table();
        for row in within(table, "tr") {
            self.out.open_row();
            for cell in within(row, "tc") {
                let first = count(row, "trPr", "gridBefore").unwrap_or(0);
                let width = count(cell, "tcPr", "gridSpan").unwrap_or(1);
                self.out.open_cell(first.into(), width.into(), 1);
                let around = cell.ancestors().take_while(|&it| it != table);
                self.blocks(cell, around.fold(look, |look, it| inside(it, look)));
            }
        }
        self.out.close_table();
    }

    /// `parts` are the paragraph and those before it that have been joined to it.
    fn paragraph(&mut self, paragraph: Node<'a, 'a>, parts: &[Node<'a, 'a>], look: Look) {
        let own = child(paragraph, "pPr");
        let id = own.and_then(|own| value(own, "pStyle"));
        let styles = self.styles.lineage(id);
        let style = styles.first().and_then(|&style| value(style, "name"));
        let style = style.or(id).unwrap_or("").to_lowercase();
        if style.starts_with("toc") || style == "table of figures" || cites_page(paragraph) {
            return;
        }
        let inherited = styles.iter().filter_map(|&style| child(style, "pPr"));
        let properties: Vec<Node> = own.into_iter().chain(inherited).collect();
        // The number belongs to the paragraph's end, and goes with it.
        let end = self.styles.look(own.unwrap_or(paragraph), &styles, look);
        let is_counted = end.presence != Presence::Hidden && !is_end_deleted(paragraph);
        let marker = is_counted.then(|| self.marker(&properties, &styles)).flatten();
        let of_list = marker.as_ref().map(|marker| marker.indent);
        let of_style = || properties.iter().copied().find_map(indent);
        let indent = own.and_then(indent).or(of_list).or_else(of_style).unwrap_or(0);
        let start = Span::at(span(parts[0]).start);
        self.out.start(Line {
            kind: heading_level(&style, &properties).map_or(Kind::Text, Kind::Heading),
            marker: marker.map_or_else(Traced::default, |it| Traced::new(&it.text, start)),
            indent,
            ..Line::default()
        });
        let mut runs =
            Runs { reader: self, styles: &styles, indent, fields: vec![], boxes: vec![] };
        parts.iter().for_each(|&part| runs.read(part, look));
        let (boxes, stands_alone) = (runs.boxes, self.out.is_line_empty());
        self.out.start(Line::default());
        for &content in &boxes {
            // A few words beside a paragraph are a note, and those in many shapes are a diagram.
            let is_short = content.children().filter(Node::is_element).count() <= 2;
            let is_note = of_list.is_some() || is_short && (!stands_alone || boxes.len() > 1);
            let is_aside = is_note && child(content, "tbl").is_none();
            self.blocks(content, if is_aside { hidden(look) } else { look });
        }
    }

    fn marker(&mut self, properties: &[Node<'a, 'a>], styles: &[Node<'a, 'a>]) -> Option<Marker> {
        let listed = |name| properties.iter().find_map(|&node| value(child(node, "numPr")?, name));
        let list = listed("numId")?;
        let of_style = |&style| self.numbering.depth_of(list, attribute(style, "styleId")?);
        let depth = listed("ilvl").and_then(|depth| depth.parse().ok());
        let depth = depth.or_else(|| styles.iter().find_map(of_style)).unwrap_or(0);
        self.numbering.next(list, depth)
    }
}

/// The look of what an element wraps.
fn inside<'a>(node: Node<'a, 'a>, look: Look) -> Look {
    let is_hidden = match name(node) {
        "del" | "moveFrom" => true,
        "tr" => at(node, &["trPr", "del"]).is_some(),
        "tc" => at(node, &["tcPr", "cellDel"]).is_some(),
        // "Click or tap here to enter text."
        "sdt" => child(node, "sdtPr").and_then(|it| switch(it, "showingPlcHdr")).unwrap_or(false),
        "hyperlink" => {
            let is_link = attribute(node, "anchor").is_some() && attribute(node, "id").is_none();
            return Look { is_link, ..look };
        }
        _ => false,
    };
    if is_hidden { hidden(look) } else { look }
}

fn hidden(look: Look) -> Look {
    Look { presence: Presence::Hidden, ..look }
}

fn is_end_deleted<'a>(paragraph: Node<'a, 'a>) -> bool {
    ["del", "moveFrom"].iter().any(|change| at(paragraph, &["pPr", "rPr", change]).is_some())
}

fn has_text<'a>(node: Node<'a, 'a>) -> bool {
    name(node) == "t" || !matches!(name(node), "del" | "moveFrom") && node.children().any(has_text)
}

/// An entry of a table of contents, whatever its style.
fn cites_page<'a>(paragraph: Node<'a, 'a>) -> bool {
    let fields = within(paragraph, "instrText");
    fields.iter().any(|field| field.text().is_some_and(|it| it.contains("PAGEREF _Toc")))
}
