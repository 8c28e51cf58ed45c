//! The open elements of HTML and Markdown, which documents mix freely. End tags may be missing.

use std::borrow::Cow;

use super::builder::Builder;
use super::look::{Look, Presence, Script};
use super::{MAX_NESTING, Refusal};
use crate::import::outline::{Kind, LEVEL, Line};
use crate::text::Traced;

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub look: Look,
    pub kind: Kind,
    pub indent: u32,
    /// How the list counts, by the name in CSS. Empty for bullets.
    pub numerals: &'static str,
    pub is_preformatted: bool,
    /// No part of the document's text: a script, or a menu.
    pub is_dropped: bool,
}

impl Style {
    pub fn leave_out(&mut self, presence: Presence) {
        self.look.presence = self.look.presence.max(presence);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inline,
    Paragraph,
    Heading,
    /// Holds paragraphs, as `<div>` does.
    Division,
    List,
    Item,
    Table,
    Row,
    Cell,
}

impl Role {
    pub fn of(name: &str) -> Self {
        match name {
            "p" => Self::Paragraph,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading,
            "ul" | "ol" | "dl" | "menu" => Self::List,
            "li" | "dt" | "dd" => Self::Item,
            "table" => Self::Table,
            "tr" => Self::Row,
            "td" | "th" => Self::Cell,
            "div" | "section" | "article" | "blockquote" | "summary" | "details" | "caption"
            | "figure" | "figcaption" | "hr" | "pre" | "center" | "header" | "footer" | "main"
            | "aside" | "nav" | "address" | "fieldset" | "legend" => Self::Division,
            _ => Self::Inline,
        }
    }

    /// Whether this open element keeps a tag from ending one further out: a stray `</div>` in a
    /// cell does not end the table, and an inner list's `<li>` does not end the outer item.
    fn shields_from(self, tag: Self) -> bool {
        match tag {
            Self::Table => false,
            Self::Item => matches!(self, Self::Table | Self::List),
            _ => self == Self::Table,
        }
    }
}

pub struct Element {
    pub name: Cow<'static, str>,
    role: Role,
    pub style: Style,
    /// For a list, the number of its next item. For a formula, how many parts it has had.
    pub count: u32,
}

pub struct Elements<'a> {
    pub out: Builder<'a>,
    pub open: Vec<Element>,
}

impl<'a> Elements<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { out: Builder::new(source), open: Vec::new() }
    }

    pub fn style(&self) -> Style {
        self.open.last().map_or_else(Style::default, |element| element.style)
    }

    /// Ends what a start tag implies the end of, and gives the style of its element.
    pub fn prepare(&mut self, name: &str) -> Style {
        let role = Role::of(name);
        if role != Role::Inline {
            self.close("p");
        }
        if matches!(role, Role::Item | Role::Row | Role::Cell | Role::Heading) || name == "a" {
            self.close(name);
        }
        let mut style = self.style();
        match name {
            "b" | "strong" | "u" | "em" | "i" | "dt" | "summary" => style.look.bold = true,
            "s" | "strike" | "del" => style.leave_out(Presence::Struck),
            "sup" => style.look.script = Script::Raised,
            "sub" => style.look.script = Script::Lowered,
            "pre" => style.is_preformatted = true,
            "ol" => style.numerals = "decimal",
            "ul" => style.numerals = "",
            "td" | "th" => (style.indent, style.kind, style.look.bold) = (0, Kind::Text, false),
            "title" | "script" | "style" | "nav" | "template" | "noscript" | "svg" | "xml"
            | "iframe" | "annotation" | "rt" | "rp" => style.is_dropped = true,
            _ if role == Role::Heading => style.kind = Kind::Heading(name.as_bytes()[1] - b'0'),
            _ => {}
        }
        style
    }

    pub fn open(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        style: Style,
    ) -> Result<(), Refusal> {
        if self.open.len() >= MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
        let name = name.into();
        let role = if style.is_dropped { Role::Inline } else { Role::of(&name) };
        match role {
            Role::Inline | Role::Cell => {}
            Role::Table => self.out.open_table(),
            Role::Row => self.out.open_row(),
            _ => self.out.paragraph(style.kind, style.indent),
        }
        self.open.push(Element { name, role, style, count: u32::from(role == Role::List) });
        Ok(())
    }

    pub fn open_item(&mut self, marker: Traced, style: Style) -> Result<(), Refusal> {
        self.out.start(Line { marker, indent: style.indent, ..Line::default() });
        self.open("li", Style { indent: style.indent + LEVEL, ..style })
    }

    pub fn open_cell(&mut self, width: usize, height: usize, style: Style) -> Result<(), Refusal> {
        if self.find("tr").is_none() {
            self.open("tr", self.style())?;
        }
        self.out.open_cell(0, width, height);
        self.open("td", style)
    }

    /// The list that an item would belong to.
    pub fn list(&mut self) -> Option<&mut Element> {
        self.open.iter_mut().rfind(|element| element.role == Role::List)
    }

    /// The depth of the element that an end tag ends. `</h2>` ends any heading, `</td>` any cell.
    fn find(&self, name: &str) -> Option<usize> {
        let role = Role::of(name);
        let has_kin = matches!(role, Role::Heading | Role::Item | Role::Cell);
        let is_ended = |it: &Element| it.name == name || has_kin && it.role == role;
        let depth = self.open.iter().rposition(|it| is_ended(it) || it.role.shields_from(role))?;
        is_ended(&self.open[depth]).then_some(depth)
    }

    /// Ends an element, if it is open, and all that are open inside it.
    pub fn close(&mut self, name: &str) {
        let Some(depth) = self.find(name) else { return };
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            let Style { kind, indent, .. } = self.style();
            match element.role {
                Role::Inline | Role::Row => {}
                Role::Table => self.out.close_table(),
                Role::Cell => self.out.close_cell(),
                Role::Item => self.out.start(Line { indent, ..Line::default() }),
                _ => self.out.paragraph(kind, indent),
            }
        }
    }
}
