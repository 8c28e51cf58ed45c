//! Markdown, with what a renderer would forget: the typed numbers, and each line's indent.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::builder::Builder;
use super::elements::Style;
use super::html::Page;
use super::left_out::has_words;
use super::look::Look;
use super::{Refusal, plain};
use crate::import::outline::{Block, Kind, LEVEL, Line};
use crate::text::{Span, Traced, words};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);

pub fn read(text: &str) -> Result<Vec<Block>, Refusal> {
    let source = &*without_open_comments(with_line_feeds(text));
    let mut page = Page::new(source, true);
    let body = front_matter(source, &mut page.elements.out);
    let parser = Parser::new_ext(body, OPTIONS);
    let definitions = false_definitions(&parser, body);
    let mut reader = Reader { source, page, ends: Vec::new(), definitions, row_read: 0 };
    for (event, range) in parser.into_offset_iter() {
        reader.event(event, &body[range])?;
    }
    reader.definitions_before(source.len());
    Ok(reader.page.elements.out.finish())
}

/// The parser misses some line ends that are a lone CR. Each byte keeps its place.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let is_lone = |at: &usize| !text[at + 1..].starts_with('\n');
    let mut mended = Cow::from(text);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()).filter(is_lone) {
        mended.to_mut().replace_range(at..=at, "\n");
    }
    mended
}

/// A `<!--` that is never closed would hide all that follows, so it hides only its own line.
fn without_open_comments(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let tail = memchr::memmem::rfind(text.as_bytes(), b"-->").unwrap_or(0);
    let opens_line = |at: &usize| {
        text[..*at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|it| it == '\n')
    };
    let openings = memchr::memmem::find_iter(&text.as_bytes()[tail..], b"<!--");
    let openings: Vec<usize> = openings.map(|at| tail + at).filter(opens_line).collect();
    for at in openings {
        text.to_mut().replace_range(at..at + "<!--".len(), "//  ");
    }
    text
}

/// Reads the data between two `---` lines, where a title is a heading, and gives what follows.
fn front_matter<'a>(text: &'a str, out: &mut Builder) -> &'a str {
    let text = text.trim_start_matches('\u{feff}');
    let parts = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let is_data = |matter: &str| {
        let key = matter.trim_start().split_once(':').map(|(key, _)| key);
        key.is_some_and(|key| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
    };
    let Some((matter, body)) = parts.filter(|(matter, _)| is_data(matter)) else { return text };
    for line in matter.lines() {
        let title = line.strip_prefix("title:").map(|it| it.trim().trim_matches(['"', '\'']));
        out.paragraph(title.map_or(Kind::Aside, |_| Kind::Heading(1)), 0);
        out.slice(title.unwrap_or(line), Look::default());
    }
    body
}

/// `[E1]: Timeout` defines a link to the parser, and a branch to its author. The last is first.
fn false_definitions<'a>(parser: &Parser, body: &'a str) -> Vec<&'a str> {
    let all = parser.reference_definitions().iter().map(|(_, definition)| definition);
    let is_address =
        |it: &str| it.is_empty() || it.trim_end_matches('.').contains(['/', '.', '#', ':']);
    let mut found: Vec<&str> =
        all.filter(|it| !is_address(&it.dest)).map(|it| &body[it.span.clone()]).collect();
    found.sort_by_key(|it| std::cmp::Reverse(it.as_ptr()));
    found
}

struct Reader<'a> {
    source: &'a str,
    page: Page<'a>,
    /// The element that each open tag stands for. It is empty for none.
    ends: Vec<&'static str>,
    definitions: Vec<&'a str>,
    /// Where the last cell of a table ended.
    row_read: usize,
}

impl<'a> Reader<'a> {
    fn event(&mut self, event: Event, written: &'a str) -> Result<(), Refusal> {
        let place = Span::locate(written, self.source);
        match event {
            Event::Start(tag) => {
                self.definitions_before(place.start as usize);
                let element = self.start(&tag, written)?;
                self.ends.push(element);
            }
            Event::End(tag) => self.end(tag, written),
            Event::InlineHtml(_) => self.page.markup(written)?,
            _ if self.page.elements.style().is_dropped => {}
            Event::Text(text) => self.text(&text, written),
            Event::Code(text) => {
                let code = written.find(&*text).map_or(written, |at| &written[at..at + text.len()]);
                let look = self.page.elements.style().look;
                self.page.elements.out.text(&text, Span::locate(code, self.source), look);
            }
            Event::SoftBreak if self.page.elements.out.in_table() => self.text(" ", written),
            Event::SoftBreak | Event::HardBreak => self.line_break(place.end as usize),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &Tag, written: &'a str) -> Result<&'static str, Refusal> {
        let in_table = self.page.elements.out.in_table();
        let name = match tag {
            Tag::HtmlBlock => return self.html(written),
            _ if self.page.elements.style().is_dropped => return Ok(""),
            Tag::Heading { level, .. } if is_heading(written.trim()) => {
                ["h1", "h2", "h3", "h4", "h5", "h6"][*level as usize - 1]
            }
            Tag::Paragraph | Tag::Heading { .. } => "p",
            Tag::List(_) => "ul",
            Tag::Item => "li",
            Tag::FootnoteDefinition(_) => "aside",
            Tag::Table(_) => "table",
            // With no empty line after it, a table takes in `##Title` and the lines below.
            Tag::TableRow if !written.contains('|') && plain::hash_heading(written).is_some() => {
                self.page.elements.close("table");
                "p"
            }
            Tag::TableRow if !in_table => "p",
            Tag::TableHead | Tag::TableRow => "tr",
            Tag::TableCell if in_table => "td",
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough
                if self.is_arithmetic(tag, written) =>
            {
                self.text(mark(tag, written), mark(tag, written));
                return Ok("");
            }
            Tag::Emphasis | Tag::Strong => "strong",
            Tag::Strikethrough => "del",
            Tag::Link { .. } => "a",
            Tag::Image { dest_url, .. } => {
                let address = if dest_url.starts_with("data:") { "" } else { dest_url };
                self.page.elements.out.picture(address, Span::locate(written, self.source));
                "template"
            }
            // Inside a table written in HTML, indented lines are markup and not code.
            Tag::CodeBlock(CodeBlockKind::Indented)
                if in_table || written.starts_with("<table") =>
            {
                return self.html(written);
            }
            Tag::CodeBlock(kind) => return self.code(kind, written),
            _ => return Ok(""),
        };
        let mut style = self.page.elements.prepare(name);
        match tag {
            Tag::Link { dest_url, .. } => style.look.is_link = dest_url.starts_with('#'),
            Tag::FootnoteDefinition(_) => style.kind = Kind::Aside,
            _ if matches!(name, "p" | "li") => style.indent = self.column(written),
            _ => {}
        }
        match name {
            "li" => self.page.elements.open_item(self.marker(written), style)?,
            "td" => self.page.elements.open_cell(1, 1, style)?,
            _ => self.page.elements.open(name, style)?,
        }
        Ok(name)
    }

    fn end(&mut self, tag: TagEnd, written: &'a str) {
        let end = Span::locate(written, self.source).end as usize;
        let name = self.ends.pop().unwrap_or("");
        match (tag, name) {
            (TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Strong, "") => {
                let mark = &written[written.len() - if tag == TagEnd::Strong { 2 } else { 1 }..];
                self.text(mark, mark);
            }
            (TagEnd::TableCell, _) => self.row_read = end,
            // The parser passes over the cells that the header has no column for.
            (TagEnd::TableRow, "tr") => {
                let more = self.source.get(self.row_read..end).unwrap_or("");
                if has_words(more) {
                    plain::cells(more.trim().trim_matches('|'), &mut self.page.elements.out);
                }
            }
            _ => {}
        }
        self.page.elements.close(name);
    }

    fn text(&mut self, text: &str, mut written: &'a str) {
        let style = self.page.elements.style();
        let out = &mut self.page.elements.out;
        let place = Span::locate(written, self.source);
        if style.is_dropped {
            return;
        }
        if text != written {
            return out.text(text, place, style.look);
        }
        // Older renderers took `##Title` for a heading, and many documents rely on it.
        if let Some(level) = level_at(self.source, place.start as usize) {
            out.start(Line { kind: Kind::Heading(level), ..Line::default() });
            written = written.trim_start_matches('#');
        }
        if matches!(out.kind(), Kind::Heading(_)) {
            written = plain::without_closing_hashes(without_anchor(written));
        }
        let is_first = out.is_line_empty();
        out.slice(if is_first { written.trim_ascii_start() } else { written }, style.look);
    }

    fn line_break(&mut self, next: usize) {
        let indent = self.column(&self.source[next..]);
        match self.page.elements.out.kind() {
            Kind::Heading(_) => self.page.elements.out.paragraph(Kind::Text, indent),
            _ => self.page.elements.out.line_break(indent),
        }
    }

    fn html(&mut self, written: &'a str) -> Result<&'static str, Refusal> {
        if !self.page.elements.out.in_table() {
            let indent = self.column(written);
            self.page.elements.out.paragraph(Kind::Text, indent);
        }
        self.page.markup(written)?;
        self.skip_events()
    }

    /// People fence whole use cases, and indent lists, so only a named language makes it code.
    fn code(&mut self, kind: &CodeBlockKind, written: &'a str) -> Result<&'static str, Refusal> {
        const PROSE: [&str; 7] = ["", "text", "txt", "plain", "plaintext", "markdown", "md"];
        let language = if let CodeBlockKind::Fenced(language) = kind { language } else { "" };
        let is_code = !PROSE.contains(&language) || written.contains("@start");
        let Style { look, kind: outer, .. } = self.page.elements.style();
        let mut wrapped = false;
        for line in written.lines().skip(usize::from(kind.is_fenced())) {
            let (indent, line) = (self.column(line), line.trim_start_matches([' ', '\t', '>']));
            let out = &mut self.page.elements.out;
            match wrapped {
                true => out.line_break(indent),
                false => out.paragraph(if is_code { Kind::Aside } else { outer }, indent),
            }
            if is_code {
                out.slice(line, look)
            } else {
                plain::typed(line, look, out)
            }
            wrapped = has_words(line);
        }
        self.page.elements.out.paragraph(outer, 0);
        self.skip_events()
    }

    /// For a block that has been read from the source.
    fn skip_events(&mut self) -> Result<&'static str, Refusal> {
        let style = self.page.elements.prepare("template");
        self.page.elements.open("template", style).map(|()| "template")
    }

    fn definitions_before(&mut self, offset: usize) {
        let is_due = |it: &mut &str| (Span::locate(it, self.source).start as usize) < offset;
        while let Some(definition) = self.definitions.pop_if(is_due) {
            let indent = self.column(definition);
            self.page.elements.out.paragraph(Kind::Text, indent);
            self.page.elements.out.slice(definition, Look::default());
        }
    }

    fn marker(&self, item: &str) -> Traced {
        let item = item.trim_start_matches([' ', '\t', '>', '\r', '\n']);
        let digits = item.bytes().take_while(u8::is_ascii_digit).count();
        let typed = item.get(..=digits).unwrap_or(item);
        Traced::new(if digits == 0 { "-" } else { typed }, Span::locate(typed, self.source))
    }

    /// Whether marks stand inside words: `20*30*40`, `2**10 or 2**20`, `1~5 or 6~9`.
    fn is_arithmetic(&self, tag: &Tag, written: &str) -> bool {
        let place = Span::locate(written, self.source).range();
        let (before, after) = (&self.source[..place.start], &self.source[place.end..]);
        let is_term = |it: char| match tag {
            Tag::Strong => it.is_ascii_digit(),
            _ => words::joins_word(it),
        };
        !written.starts_with("~~")
            && before.ends_with(|it| is_term(it) || it == ')')
            && after.starts_with(|it| is_term(it) || it == '(')
    }

    /// The column of the first character of a slice, after any indent and `>`.
    fn column(&self, text: &str) -> u32 {
        const WIDEST: usize = 200;
        let before = &self.source[..Span::locate(text, self.source).start as usize];
        let before = before.chars().rev().take_while(|&it| !matches!(it, '\n' | '\u{feff}'));
        let after = text.chars().take_while(|it| matches!(it, ' ' | '\t' | '>'));
        before.chain(after).take(WIDEST).map(|it| if it == '\t' { LEVEL } else { 1 }).sum()
    }
}

fn mark<'a>(tag: &Tag, written: &'a str) -> &'a str {
    &written[..if *tag == Tag::Strong { 2 } else { 1 }]
}

/// `Pay` of `Pay {#pay}`.
fn without_anchor(title: &str) -> &str {
    title.rsplit_once("{#").filter(|_| title.ends_with('}')).map_or(title, |(title, _)| title)
}

/// The level of the `##Title` that starts a line at this offset.
fn level_at(source: &str, offset: usize) -> Option<u8> {
    let (before, rest) = source.split_at(offset);
    if !rest.starts_with('#') || !(matches!(before, "" | "\u{feff}") || before.ends_with('\n')) {
        return None;
    }
    plain::hash_heading(rest.lines().next()?).map(|(level, _)| level)
}

/// A rule typed right under a paragraph makes a heading of it, which its author did not mean.
fn is_heading(written: &str) -> bool {
    let title = written.lines().next().unwrap_or(written);
    title == written || written.lines().count() == 2 && !title.ends_with('.')
}
