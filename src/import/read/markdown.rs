//! Markdown becomes HTML, because documents mix the two freely. What a renderer would forget, the
//! typed numbers and each line's indent, goes along in attributes.

use std::fmt::Write;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::{nesting, plain};
use crate::text::lines;

/// Any other word in angle brackets is the author's text: `<name>`.
const ELEMENTS: &[&str] = &[
    "a",
    "b",
    "blockquote",
    "br",
    "caption",
    "center",
    "code",
    "col",
    "colgroup",
    "dd",
    "del",
    "details",
    "div",
    "dl",
    "dt",
    "em",
    "font",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "i",
    "img",
    "ins",
    "kbd",
    "li",
    "mark",
    "ol",
    "p",
    "pre",
    "s",
    "script",
    "small",
    "span",
    "strong",
    "style",
    "sub",
    "summary",
    "sup",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "u",
    "ul",
];

struct Writer<'a> {
    source: &'a str,
    html: String,
    /// What closes each open tag.
    ends: Vec<&'static str>,
    /// Inside a table written in HTML, indented lines are markup and not code.
    open_tables: usize,
    is_markup: bool,
}

pub fn to_html(text: &str) -> String {
    let (title, body) = front_matter(text);
    let mut source = title.map_or(String::new(), |title| format!("# {title}\n\n"));
    for line in lines(body).map(|line| line.of(body).trim_end_matches(['\r', '\n'])) {
        // Older renderers took `##Title` for a heading, and many documents rely on it.
        match plain::hash_heading(line) {
            Some((level, title)) => source.extend([&line[..level.into()], " ", title, "\n"]),
            None => source.extend([line, "\n"]),
        }
    }
    let mut writer = Writer {
        source: &source,
        html: String::new(),
        ends: Vec::new(),
        open_tables: 0,
        is_markup: false,
    };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_HEADING_ATTRIBUTES;
    for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
        writer.event(event, range);
    }
    writer.html
}

fn front_matter(text: &str) -> (Option<&str>, &str) {
    let parts = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let is_data = |matter: &str| {
        let key = matter.trim_start().split_once(':').map(|(key, _)| key);
        key.is_some_and(|key| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
    };
    let Some((matter, body)) = parts.filter(|(matter, _)| is_data(matter)) else {
        return (None, text);
    };
    let title = matter.lines().find_map(|line| line.strip_prefix("title:"));
    (title.map(|title| title.trim().trim_matches(['"', '\''])), body)
}

impl Writer<'_> {
    fn event(&mut self, event: Event, range: std::ops::Range<usize>) {
        match event {
            Event::Start(tag) => {
                let end = self.start(&tag, range);
                self.ends.push(end);
            }
            Event::End(_) => {
                self.is_markup = false;
                self.html.extend(self.ends.pop());
            }
            Event::Text(text) if self.is_markup => self.markup(&text),
            Event::Text(text) | Event::Code(text) => self.text(&text),
            Event::Html(markup) | Event::InlineHtml(markup) => self.markup(&markup),
            Event::SoftBreak if self.open_tables > 0 => self.html.push('\n'),
            Event::SoftBreak | Event::HardBreak => self.open("br", range.end),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, range: std::ops::Range<usize>) -> &'static str {
        let written = self.source[range.clone()].trim();
        let (start, end) = match tag {
            Tag::Heading { level, .. } if is_heading(written) => {
                let _ = write!(self.html, "<{level}>");
                return ["</h1>", "</h2>", "</h3>", "</h4>", "</h5>", "</h6>"][*level as usize - 1];
            }
            Tag::Paragraph | Tag::Heading { .. } => {
                self.open("p", range.start);
                return "</p>";
            }
            Tag::Item => {
                let number = written.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
                self.open(&format!("li data-number=\"{number}\""), range.start);
                return "</li>";
            }
            Tag::CodeBlock(CodeBlockKind::Indented)
                if self.open_tables > 0 || written.starts_with("<table") =>
            {
                self.is_markup = true;
                ("", "")
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => ("<pre data-indent=4>", "</pre>"),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => match &**language {
                "" | "text" | "txt" | "plain" | "plaintext" | "markdown" | "md" => {
                    ("<pre>", "</pre>")
                }
                _ => ("<pre data-code>", "</pre>"),
            },
            Tag::List(_) => ("<ul>", "</ul>"),
            Tag::HtmlBlock if self.open_tables == 0 => ("<p></p>", ""),
            Tag::Table(_) => ("<table>", "</table>"),
            Tag::TableHead | Tag::TableRow => ("<tr>", "</tr>"),
            Tag::TableCell => ("<td>", "</td>"),
            Tag::Strong | Tag::Emphasis => ("<b>", "</b>"),
            Tag::Image { dest_url, .. } => {
                self.html.push_str("<img src=\"");
                self.text(dest_url);
                ("\"><span hidden>", "</span>")
            }
            Tag::Link { dest_url, .. } if dest_url.starts_with('#') => ("<a href=\"#\">", "</a>"),
            _ => ("", ""),
        };
        self.html.push_str(start);
        end
    }

    /// Opens an element with the column of the text at `offset`.
    fn open(&mut self, element: &str, offset: usize) {
        const WIDEST: usize = 200;
        let before = self.source[..offset].chars().rev().take_while(|&c| c != '\n');
        let after = self.source[offset..].chars().take_while(|c| matches!(c, ' ' | '\t' | '>'));
        let indent: usize =
            before.chain(after).take(WIDEST).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let _ = write!(self.html, "<{element} data-indent={indent}>");
    }

    fn text(&mut self, text: &str) {
        self.html += &text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    }

    fn markup(&mut self, markup: &str) {
        let mut pieces = markup.split('<');
        self.html.extend(pieces.next());
        for piece in pieces {
            let name = nesting::name(piece).to_ascii_lowercase();
            if name == "table" {
                let change = if piece.starts_with('/') { -1 } else { 1 };
                self.open_tables = self.open_tables.saturating_add_signed(change);
            }
            let is_markup = piece.starts_with('!') || ELEMENTS.contains(&name.as_str());
            self.html.extend([if is_markup { "<" } else { "&lt;" }, piece]);
        }
    }
}

/// A rule typed right under a paragraph makes a heading of it, which its author did not mean.
fn is_heading(written: &str) -> bool {
    let title = written.lines().next().unwrap_or(written);
    written.starts_with('#') || written.lines().count() == 2 && !title.ends_with('.')
}
