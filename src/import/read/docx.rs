//! Word documents, with tracked changes accepted.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::numbering::Numbering;
use super::{MAX_TEXT, nesting};
use crate::import::Refusal;
use crate::import::outline::{Block, Builder, Cell, Kind, LEVEL, Line};
use crate::text::decode_unicode;

struct Reader<'a> {
    styles: FxHashMap<&'a str, Node<'a, 'a>>,
    numbering: Numbering<'a>,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut unpack = |name| unpack(&mut archive, name);
    let body = match unpack("word/document.xml")? {
        Some(body) => body,
        None => unpack("word/document2.xml")?.ok_or_else(|| damaged("it has no text part"))?,
    };
    let (styles, numbering) = (unpack("word/styles.xml")?, unpack("word/numbering.xml")?);
    let parse = |part| Document::parse(Option::unwrap_or(part, "<none/>")).map_err(damaged);
    let (body, styles, numbering) =
        (parse(Some(&body))?, parse(styles.as_deref())?, parse(numbering.as_deref())?);
    let styles = styles
        .root_element()
        .children()
        .filter_map(|style| Some((attribute(style, "styleId")?, style)));
    let mut reader =
        Reader { styles: styles.collect(), numbering: Numbering::new(numbering.root_element()) };
    let mut out = Builder::default();
    reader.blocks(body.root_element(), &mut out);
    Ok(out.finish())
}

fn damaged(cause: impl ToString) -> Refusal {
    Refusal::Damaged(cause.to_string())
}

/// The size that an archive declares may be false, so the read itself is bounded.
fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str) -> Result<Option<String>, Refusal> {
    let Some(index) = archive.index_for_name(name) else { return Ok(None) };
    let mut bytes = Vec::new();
    archive
        .by_index(index)
        .map_err(damaged)?
        .take(MAX_TEXT + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    if bytes.len() as u64 > MAX_TEXT {
        return Err(Refusal::TooLarge);
    }
    let text = decode_unicode(&bytes).map_err(|_| damaged("its text is not Unicode"))?;
    nesting::check(&text, &[])?;
    Ok(Some(text.into_owned()))
}

// The depth of every recursion here is bounded by the check on nesting above.
impl<'a> Reader<'a> {
    fn blocks(&mut self, parent: Node<'a, 'a>, out: &mut Builder) {
        for node in parent.children() {
            match node.tag_name().name() {
                "p" => self.paragraph(node, out),
                "tbl" => {
                    out.table(within(node, "tr").into_iter().map(|row| self.row(row)).collect())
                }
                "del" | "moveFrom" | "Fallback" => {}
                _ => self.blocks(node, out),
            }
        }
    }

    fn row(&mut self, row: Node<'a, 'a>) -> Vec<Cell> {
        let count =
            |node, properties, name| value(child(node, properties)?, name)?.parse::<u16>().ok();
        let mut next = usize::from(count(row, "trPr", "gridBefore").unwrap_or(0));
        let cell = |cell| {
            let (column, mut out) = (next, Builder::default());
            next += usize::from(count(cell, "tcPr", "gridSpan").unwrap_or(1));
            self.blocks(cell, &mut out);
            Cell { width: next - column, column, blocks: out.finish() }
        };
        within(row, "tc").into_iter().map(cell).collect()
    }

    /// A style, and those that it is based on.
    fn lineage(&self, style: Option<&str>) -> Vec<Node<'a, 'a>> {
        const LONGEST: usize = 16;
        let named = |id: Option<&str>| self.styles.get(id?).copied();
        std::iter::successors(named(style), |&style| named(value(style, "basedOn")))
            .take(LONGEST)
            .collect()
    }

    fn paragraph(&mut self, paragraph: Node<'a, 'a>, out: &mut Builder) {
        let own = child(paragraph, "pPr");
        let id = own.and_then(|own| value(own, "pStyle"));
        let styles = self.lineage(id);
        let name = styles
            .first()
            .and_then(|&style| value(style, "name"))
            .or(id)
            .unwrap_or("")
            .to_lowercase();
        if name.starts_with("toc") {
            return;
        }
        let inherited = styles.iter().filter_map(|&style| child(style, "pPr"));
        let properties: Vec<Node> = own.into_iter().chain(inherited).collect();
        let listed = |name| properties.iter().find_map(|&node| value(child(node, "numPr")?, name));
        let depth = listed("ilvl").and_then(|depth| depth.parse::<u8>().ok()).unwrap_or(0);
        let marker = listed("numId").and_then(|list| self.numbering.next(list, depth.into()));
        let of_list =
            marker.as_ref().map(|marker| marker.indent.unwrap_or(LEVEL * (u32::from(depth) + 1)));
        let indent =
            own.and_then(indent).or(of_list).or(properties.iter().copied().find_map(indent));
        out.start(Line {
            kind: heading_level(&name, &properties).map_or(Kind::Text, Kind::Heading),
            bullet: marker.as_ref().is_some_and(|marker| marker.label.is_empty()),
            label: marker.map(|marker| marker.label).unwrap_or_default(),
            indent: indent.unwrap_or(0),
            ..Line::default()
        });
        self.runs(
            paragraph,
            styles.iter().copied().find_map(emphasis).unwrap_or(false),
            indent.unwrap_or(0),
            out,
        );
        out.start(Line::default());
    }

    fn runs(&mut self, parent: Node<'a, 'a>, bold: bool, indent: u32, out: &mut Builder) {
        for node in parent.children() {
            match node.tag_name().name() {
                "t" => out.text(node.text().unwrap_or(""), bold),
                "tab" => out.text("\t", bold),
                "noBreakHyphen" => out.text("-", bold),
                "br" | "cr" if out.line.text.is_empty() => {}
                "br" | "cr" => out.start(Line { indent, wrapped: true, ..Line::default() }),
                "drawing" | "pict" | "object" => {
                    let boxes = within(node, "txbxContent");
                    if boxes.is_empty() {
                        out.aside(Kind::Picture, "");
                    }
                    boxes.into_iter().for_each(|content| self.blocks(content, out));
                }
                "r" => {
                    let style =
                        child(node, "rPr").and_then(|properties| value(properties, "rStyle"));
                    let own = emphasis(node)
                        .or_else(|| self.lineage(style).into_iter().find_map(emphasis));
                    self.runs(node, own.unwrap_or(bold), indent, out);
                }
                "pPr" | "rPr" | "del" | "moveFrom" | "Fallback" => {}
                _ => self.runs(node, bold, indent, out),
            }
        }
    }
}

fn heading_level(style: &str, properties: &[Node]) -> Option<u8> {
    let by_name = style.strip_prefix("heading").and_then(|level| level.trim().parse().ok());
    let outline = properties.iter().find_map(|&node| value(node, "outlineLvl")?.parse::<u8>().ok());
    let level = by_name.or(outline.filter(|&level| level < 9).map(|level| level + 1));
    level.or((style == "title").then_some(1)).map(|level| level.min(6))
}

/// Whether a run or a style turns bold or underlining on or off.
fn emphasis(node: Node) -> Option<bool> {
    let switch = child(node, "rPr")
        .and_then(|properties| child(properties, "b").or(child(properties, "u")))?;
    Some(!matches!(attribute(switch, "val"), Some("0" | "false" | "none")))
}

/// The outermost elements of this name, through wrappers such as content controls.
fn within<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let found = |node: Node<'a, 'a>| {
        if node.tag_name().name() == name { vec![node] } else { within(node, name) }
    };
    parent.children().flat_map(found).collect()
}

/// In columns, of which half an inch has four.
pub fn indent(properties: Node) -> Option<u32> {
    const TWIPS_A_COLUMN: f64 = 180.0;
    let indent = child(properties, "ind")?;
    let twips = |name| attribute(indent, name)?.parse::<f64>().ok();
    let left = twips("left").or(twips("start")).or(twips("firstLine").map(|_| 0.0))?;
    Some(((left + twips("firstLine").unwrap_or(0.0)) / TWIPS_A_COLUMN).round().clamp(0.0, 200.0)
        as u32)
}

pub fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|node| node.tag_name().name() == name)
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn value<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(parent, name)?, "val")
}
