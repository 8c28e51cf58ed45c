//! What stands inside a paragraph: text, signs, fields, equations and drawings.

use roxmltree::Node;

use super::xml::{at, attribute, name, span, value, within};
use super::{Reader, equation, inside};
use crate::import::read::look::{Font, Look, Presence};

pub struct Runs<'a, 'reader> {
    pub reader: &'reader mut Reader<'a>,
    /// Those of the paragraph.
    pub styles: &'reader [Node<'a, 'a>],
    pub indent: u32,
    /// The instruction of each open field, until the result that Word stored for it begins.
    pub fields: Vec<Option<String>>,
    /// The contents of text boxes, which are read after the paragraph.
    pub boxes: Vec<Node<'a, 'a>>,
}

impl<'a> Runs<'a, '_> {
    pub fn read(&mut self, parent: Node<'a, 'a>, look: Look) {
        for node in parent.children() {
            let out = &mut self.reader.out;
            match name(node) {
                "r" => self.read(node, self.reader.styles.look(node, self.styles, look)),
                "fldChar" => self.field_mark(node, look),
                "instrText" => {
                    if let Some(Some(instruction)) = self.fields.last_mut() {
                        instruction.push_str(node.text().unwrap_or(""));
                    }
                }
                "t" if self.fields.iter().any(Option::is_some) => {}
                "t" | "delText" => {
                    for text in node.children().filter(Node::is_text) {
                        out.decoded(text.text().unwrap_or(""), span(text), look);
                    }
                }
                "tab" | "ptab" => out.text("\t", span(node), look),
                "noBreakHyphen" => out.text("-", span(node), look),
                "br" | "cr" if look.presence == Presence::Hidden => out.text(" ", span(node), look),
                "br" | "cr" => out.line_break(self.indent),
                "sym" => {
                    let code =
                        attribute(node, "char").and_then(|it| u32::from_str_radix(it, 16).ok());
                    self.sign(code, attribute(node, "font").unwrap_or(""), node, look);
                }
                "oMath" | "oMathPara" => out.text(&equation::spell(node), span(node), look),
                "drawing" | "pict" | "object" if look.presence == Presence::Hidden => {}
                "drawing" | "pict" | "object" => match within(node, "txbxContent") {
                    boxes if boxes.is_empty() => out.picture("", span(node)),
                    boxes => self.boxes.extend(boxes),
                },
                "fldSimple" if !node.has_children() => {
                    self.field(attribute(node, "instr").unwrap_or(""), node, look);
                }
                "pPr" | "rPr" | "sdtPr" | "rt" | "Fallback" => {}
                _ => self.read(node, inside(node, look)),
            }
        }
    }

    fn field_mark(&mut self, mark: Node<'a, 'a>, look: Look) {
        match attribute(mark, "fldCharType") {
            Some("begin") => {
                self.fields.push(Some(String::new()));
                self.reader.out.text(chosen(mark).unwrap_or(""), span(mark), look);
            }
            Some("separate") => drop(self.fields.last_mut().map(Option::take)),
            _ => {
                let instruction = self.fields.pop().flatten();
                self.field(&instruction.unwrap_or_default(), mark, look);
            }
        }
    }

    /// A field that Word stores no result for: `SYMBOL 179 \f "Symbol"`, or `AUTONUM`.
    fn field(&mut self, instruction: &str, node: Node<'a, 'a>, look: Look) {
        match instruction.split_whitespace().collect::<Vec<_>>()[..] {
            ["SYMBOL", code, "\\f", font, ..] => self.sign(code.parse().ok(), font, node, look),
            ["AUTONUM" | "AUTONUMLGL", ..] if look.presence != Presence::Hidden => {
                self.reader.automatic_number += 1;
                let number = format!("{}.", self.reader.automatic_number);
                self.reader.out.text(&number, span(node), look);
            }
            _ => {}
        }
    }

    fn sign(&mut self, code: Option<u32>, font: &str, node: Node<'a, 'a>, look: Look) {
        let sign = code.and_then(char::from_u32).map(String::from).unwrap_or_default();
        self.reader.out.text(&sign, span(node), Look { font: Font::named(font), ..look });
    }
}

/// What a form's drop-down list shows.
fn chosen<'a>(field: Node<'a, 'a>) -> Option<&'a str> {
    let list = at(field, &["ffData", "ddList"])?;
    let index = value(list, "result").and_then(|index| index.parse().ok()).unwrap_or(0);
    attribute(*within(list, "listEntry").get(index)?, "val")
}
