//! HTML, as people, wikis and Word write it: a whole page, or a part of a Markdown document.

use std::cell::OnceCell;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use rustc_hash::FxHashSet;

use super::css::{self, Classes};
use super::elements::{Elements, Style};
use super::look::{Font, Look, Presence, Script, numeral};
use super::{Refusal, plain};
use crate::import::outline::{Block, Kind, LEVEL, Line};
use crate::text::{Span, Traced, lines};

pub fn read(text: &str) -> Result<Vec<Block>, Refusal> {
    let mut page = Page::new(text, false);
    page.markup(text)?;
    Ok(page.elements.out.finish())
}

pub struct Page<'a> {
    pub elements: Elements<'a>,
    /// There a line end is a line end, also between tags.
    is_markdown: bool,
    classes: Classes,
    /// The names of all end tags in the source.
    ended: OnceCell<FxHashSet<String>>,
}

struct Tag(StartTag<usize>);

impl Tag {
    fn get(&self, name: &str) -> Option<&str> {
        str::from_utf8(self.0.attributes.get(name.as_bytes())?).ok()
    }

    fn number(&self, name: &str) -> Option<u16> {
        self.get(name)?.trim().parse().ok()
    }
}

impl<'a> Page<'a> {
    pub fn new(source: &'a str, is_markdown: bool) -> Self {
        let elements = Elements::new(source);
        Self { elements, is_markdown, classes: Classes::default(), ended: OnceCell::new() }
    }

    /// Reads a slice of the source.
    pub fn markup(&mut self, markup: &'a str) -> Result<(), Refusal> {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let written = |span: html5gum::Span| markup.get(span.start..span.end).unwrap_or(markup);
        for token in Tokenizer::new_with_emitter(markup, emitter).flatten() {
            match token {
                Token::String(text) => {
                    self.text(&String::from_utf8_lossy(&text), written(text.span))
                }
                Token::StartTag(tag) => self.start(written(tag.span), &Tag(tag))?,
                Token::EndTag(tag) => {
                    self.end(&String::from_utf8_lossy(&tag.name), written(tag.span))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str, written: &str) {
        let style = self.elements.style();
        if self.elements.open.last().is_some_and(|element| element.name == "style") {
            self.classes.read(text);
        }
        // The `¶` that a wiki puts after each heading.
        let is_permalink = style.look.is_link && matches!(text, "¶" | "#" | "§");
        if style.is_dropped || is_permalink {
            return;
        }
        let out = &mut self.elements.out;
        let look = Look { is_flowing: !style.is_preformatted, ..style.look };
        let keeps_lines = self.is_markdown && !out.in_table() && style.kind == Kind::Text;
        if !style.is_preformatted && !keeps_lines {
            return out.decoded(text, Span::locate(written, out.source), look);
        }
        // `@startuml` opens a diagram.
        let kind = if text.contains("@start") { Kind::Aside } else { style.kind };
        if kind == Kind::Aside {
            out.paragraph(kind, style.indent);
        }
        let are_alike = lines(text).count() == lines(written).count();
        let mut written_lines = lines(written).map(|line| line.of(written)).filter(|_| are_alike);
        for line in lines(text).map(|line| line.of(text)) {
            let written = written_lines.next().unwrap_or(written);
            if line.trim_end() == written.trim_end() {
                plain::typed(written, look, out);
            } else {
                out.decoded(line, Span::locate(written, out.source), look);
            }
            if line.ends_with('\n') {
                match style.is_preformatted && out.is_line_empty() {
                    true => out.paragraph(kind, style.indent),
                    false => out.line_break(style.indent),
                }
            }
        }
    }

    fn start(&mut self, written: &str, tag: &Tag) -> Result<(), Refusal> {
        let name = String::from_utf8_lossy(&tag.0.name).into_owned();
        if self.is_prose(&name, tag, written) {
            self.text(written, written);
            return Ok(());
        }
        let place = Span::locate(written, self.elements.out.source);
        let is_visible = !self.elements.style().is_dropped;
        let mut style = self.elements.prepare(&name);
        self.restyle(&name, tag, &mut style);
        self.formula_part(&name, place, &mut style);
        if is_visible && matches!(&*name, "img" | "svg") {
            let address = tag.get("src").filter(|address| !address.starts_with("data:"));
            self.elements.out.picture(address.or(tag.get("alt")).unwrap_or(""), place);
        }
        match &*name {
            "br" if is_visible => self.elements.out.line_break(style.indent),
            "hr" => self.elements.out.start(Line::default()),
            "br" | "img" | "area" | "base" | "col" | "embed" | "input" | "link" | "meta"
            | "param" | "source" | "track" | "wbr" => {}
            "li" if !style.is_dropped => {
                let marker = self.marker(tag, style);
                self.elements.open_item(Traced::new(&marker, place), style)?;
            }
            "td" | "th" if !style.is_dropped => {
                let span = |name| usize::from(tag.number(name).unwrap_or(1));
                self.elements.open_cell(span("colspan"), span("rowspan"), style)?;
            }
            _ if tag.0.self_closing && name != "p" => {}
            _ => self.elements.open(name, style)?,
        }
        if let (Some(start), Some(list)) = (tag.number("start"), self.elements.list()) {
            list.count = start.into();
        }
        Ok(())
    }

    fn end(&mut self, name: &str, written: &str) {
        let style = self.elements.style();
        match (name, &self.elements.open[..]) {
            ("br", _) => self.elements.out.line_break(style.indent),
            ("mrow", [.., outer, _]) if outer.name == "mfrac" => self.text(")", written),
            ("msqrt", _) => self.text(")", written),
            _ => {}
        }
        self.elements.close(name);
    }

    /// Whether angle brackets are the author's own: `enters <name>`, `min<amount and amount>0`.
    fn is_prose(&self, name: &str, tag: &Tag, written: &str) -> bool {
        const OFTEN_UNENDED: [&str; 24] = [
            "b", "i", "u", "br", "hr", "wbr", "p", "li", "dd", "dt", "td", "th", "tr", "ul", "ol",
            "div", "col", "html", "head", "body", "tbody", "thead", "tfoot", "colgroup",
        ];
        const SWITCHES: [&[u8]; 7] =
            [b"hidden", b"open", b"nowrap", b"border", b"compact", b"reversed", b"markdown"];
        if tag.0.self_closing || written.contains("=\"") || written.contains("='") {
            return false;
        }
        let ended = self.ended.get_or_init(|| {
            let tags = self.elements.out.source.split("</").skip(1);
            let names = tags.filter_map(|tag| tag.split(['>', ' ', '\r', '\n']).next());
            names.map(str::to_ascii_lowercase).collect()
        });
        let is_element = ended.contains(name) || OFTEN_UNENDED.contains(&name);
        let mut attributes = tag.0.attributes.iter();
        match attributes.clone().any(|(_, value)| !value.is_empty()) {
            true => !is_element && attributes.any(|(_, value)| value.is_empty()),
            false => !is_element || attributes.any(|(name, _)| !SWITCHES.contains(&&name[..])),
        }
    }

    fn restyle(&self, name: &str, tag: &Tag, style: &mut Style) {
        let classes = tag.get("class").unwrap_or("");
        let numerals = css::NUMERALS.iter().find(|(short, _)| tag.get("type") == Some(short));
        style.numerals = numerals.map_or(style.numerals, |(_, name)| name);
        style.look.font = tag.get("face").map_or(style.look.font, Font::named);
        style.look.is_link |= tag.get("href").is_some_and(|address| address.starts_with('#'));
        // The contents that Word, MediaWiki, Confluence and Asciidoctor make.
        let is_contents = |it: &str| it.starts_with("MsoToc") || matches!(it, "toc" | "toc-macro");
        style.is_dropped |= name != "body" && classes.split_whitespace().any(is_contents);
        if tag.get("hidden").is_some() {
            style.leave_out(Presence::Hidden);
        }
        css::apply(&(self.classes.of(name, classes) + tag.get("style").unwrap_or("")), style);
        if name == "dd" {
            style.indent += LEVEL;
        }
    }

    /// An item that is hidden takes no number, and one that is struck out does.
    fn marker(&mut self, item: &Tag, style: Style) -> String {
        match self.elements.list() {
            _ if style.look.presence == Presence::Hidden => String::new(),
            Some(list) if !style.numerals.is_empty() => {
                let number = item.number("value").map_or(list.count, u32::from);
                list.count = number + 1;
                numeral(number, style.numerals) + "."
            }
            _ => "-".to_owned(),
        }
    }

    /// MathML tells the parts of a fraction or a power only by their order.
    fn formula_part(&mut self, name: &str, place: Span, style: &mut Style) {
        let Elements { open, out } = &mut self.elements;
        let Some(outer) = open.last_mut().filter(|_| !style.is_dropped) else { return };
        match (&*outer.name, outer.count) {
            ("mfrac", 1) => out.text("/", place, style.look),
            ("msup", 1) | ("msubsup", 2) => style.look.script = Script::Raised,
            ("msub" | "msubsup", 1) => style.look.script = Script::Lowered,
            _ => {}
        }
        match (&*outer.name, name) {
            ("mfrac", "mrow") => out.text("(", place, style.look),
            (_, "msqrt") => out.text("√(", place, style.look),
            _ => {}
        }
        outer.count += u32::from(matches!(&*outer.name, "mfrac" | "msup" | "msub" | "msubsup"));
    }
}
