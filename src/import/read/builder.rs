//! Collects runs of text into lines and tables, for every reader.

use std::mem::{replace, take};

use super::left_out::{self, AsWritten, has_words};
use super::look::{Look, Presence};
use crate::import::outline::{Block, Cell, Kind, LEVEL, Line};
use crate::text::{Span, Traced, words};

#[derive(Default)]
pub struct Builder<'a> {
    pub source: &'a str,
    /// Those of the document, or of the open cell.
    blocks: Vec<Block>,
    draft: Draft,
    tables: Vec<OpenTable>,
    /// The level of the struck-out heading whose section this is.
    struck_section: Option<u8>,
    /// Whether the last line was dropped as an entry of a table of contents.
    in_contents: bool,
}

/// The line in hand.
#[derive(Default)]
struct Draft {
    line: Line,
    as_written: Option<AsWritten>,
    is_past_bold: bool,
    has_link: bool,
    has_unlinked_word: bool,
}

#[derive(Default)]
struct OpenTable {
    rows: Vec<Vec<Cell>>,
    /// For each column, how many rows there are down to the end of its last merged cell.
    filled: Vec<usize>,
    /// The blocks around the table, while a cell is open.
    outside: Option<Vec<Block>>,
    struck_section: Option<u8>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    /// Adds a slice of the source.
    pub fn slice(&mut self, text: &str, look: Look) {
        self.text(text, Span::locate(text, self.source), look);
    }

    /// Adds the text of some XML or HTML, in which `&amp;` is `&` and any line end is `\n`.
    pub fn decoded(&mut self, mut text: &str, source: Span, look: Look) {
        let mut written = source.of(self.source);
        while let Some(at) = written.find(['&', '\r']).filter(|_| text != written)
            && let Some(rest) = text.strip_prefix(&written[..at])
            && let Some(first) = rest.chars().next()
        {
            let (escape, after) = written[at..].split_at(escape_length(&written[at..]));
            // The `&D` of `R&D` stands for itself.
            let length = if rest.starts_with(escape) { escape.len() } else { first.len_utf8() };
            self.slice(&written[..at], look);
            self.text(&rest[..length], Span::locate(escape, self.source), look);
            (text, written) = (&rest[length..], after);
        }
        self.text(text, Span::locate(written, self.source), look);
    }

    /// Adds text that was made from a part of the source. Leading white space is an indent.
    pub fn text(&mut self, text: &str, source: Span, look: Look) {
        let spelt = look.spell(text);
        let is_verbatim = self.source.get(source.range()) == Some(&spelt);
        let mut rest = &*spelt;
        while let Some(first) = rest.chars().next() {
            let clean = clean_length(rest);
            let (part, after) = rest.split_at(clean.max(first.len_utf8()));
            let own = Span::locate(part, &spelt).shifted(source.start);
            let place = match part.len() == source.len() {
                _ if is_verbatim => own,
                // It would be taken for a copy, and followed byte by byte.
                true if part.len() > 1 => Span::at(source.start),
                _ => source,
            };
            if clean > 0 {
                self.draft.words(part, place, look);
            } else if first.is_whitespace() {
                self.draft.space(first, place, look);
            }
            rest = after;
        }
    }

    /// Of the line in hand.
    pub fn kind(&self) -> Kind {
        self.draft.line.kind
    }

    pub fn is_line_empty(&self) -> bool {
        self.draft.is_empty()
    }

    /// Ends the line in hand and starts another.
    pub fn start(&mut self, line: Line) {
        let draft = replace(&mut self.draft, Draft { line, ..Draft::default() });
        if !draft.is_empty() || has_words(&draft.line.marker) {
            self.keep(draft);
        }
    }

    /// The first paragraph of a list's item is that item.
    pub fn paragraph(&mut self, kind: Kind, indent: u32) {
        if !self.draft.is_empty() || self.draft.line.marker.is_empty() {
            self.start(Line { indent, ..Line::default() });
        }
        self.draft.line.kind = kind;
    }

    /// Goes on with the paragraph in another line. A marker waits for the first line that shows.
    pub fn line_break(&mut self, indent: u32) {
        let is_shown = has_words(&self.draft.line.text);
        let line = &mut self.draft.line;
        let mut next = Line { indent, wrapped: is_shown || line.wrapped, ..Line::default() };
        if !is_shown && !line.marker.is_empty() {
            (next.marker, next.indent) = (take(&mut line.marker), line.indent);
        }
        if !is_shown || line.kind == Kind::Aside {
            next.kind = line.kind;
        }
        self.start(next);
    }

    fn keep(&mut self, draft: Draft) {
        let Draft { mut line, as_written, .. } = draft;
        if let Some(whole) = as_written.filter(|it| has_words(&it.text) && it.takes(&line)) {
            if let (Kind::Heading(level), Presence::Struck) = (line.kind, whole.presence) {
                self.struck_section = Some(self.struck_section.map_or(level, |it| it.min(level)));
            }
            let is_struck = whole.presence == Presence::Struck;
            line = Line { kind: Kind::Aside, text: whole.text, bold: 0, is_struck, ..line };
        }
        let length = if has_words(&line.text) { line.text.trim_end().len() } else { 0 };
        line.text.truncate(length);
        line.bold = line.bold.min(length);
        let is_link = draft.has_link && !draft.has_unlinked_word && line.kind == Kind::Text;
        if is_link && !self.in_table() {
            let kind = self.kind_of_link(&line);
            self.in_contents = kind.is_none();
            let Some(kind) = kind else { return };
            line.kind = kind;
        }
        if length > 0 || has_words(&line.marker) {
            self.in_contents = false;
            self.push(line);
        }
    }

    /// A line that is only a link into the document is an entry of its contents, unless it is the
    /// next step of a flow, or stands under a label such as `Includes:`.
    fn kind_of_link(&self, line: &Line) -> Option<Kind> {
        let Some(Block::Line(above)) = self.blocks.last().filter(|_| !self.in_contents) else {
            return None;
        };
        let are_steps = has_words(&above.marker) && has_words(&line.marker);
        match above.kind {
            Kind::Text if are_steps && above.indent == line.indent => Some(Kind::Text),
            Kind::Text if above.text.ends_with(words::COLONS) => Some(Kind::Aside),
            Kind::Aside => Some(Kind::Aside),
            _ => None,
        }
    }

    /// Adds a whole line. It goes before the line in hand, which is not broken.
    pub fn push(&mut self, mut line: Line) {
        if let Kind::Heading(level) = line.kind {
            self.struck_section.take_if(|struck| level <= *struck);
        }
        if self.struck_section.is_some() {
            line.kind = Kind::Aside;
        }
        self.blocks.push(Block::Line(line));
    }

    pub fn picture(&mut self, address: &str, source: Span) {
        let text = Traced::new(address, source);
        self.push(Line { kind: Kind::Picture, text, ..Line::default() });
    }

    pub fn in_table(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn open_table(&mut self) {
        self.start(Line::default());
        self.tables.push(OpenTable { struck_section: self.struck_section, ..OpenTable::default() });
    }

    pub fn open_row(&mut self) {
        self.close_cell();
        if let Some(table) = self.tables.last_mut() {
            table.rows.push(Vec::new());
        }
    }

    /// Opens a cell of so many columns and rows, at the first free column from `first` on.
    pub fn open_cell(&mut self, first: usize, width: usize, height: usize) {
        const WIDEST: usize = 256;
        self.close_cell();
        let Some(table) = self.tables.last_mut() else { return };
        let rows = table.rows.len();
        let Some(row) = table.rows.last_mut() else { return };
        let mut column = row.last().map_or(first, |last| last.column + last.width);
        column += table.filled.iter().skip(column).take_while(|&&filled| filled >= rows).count();
        if height > 1 {
            table.filled.resize(WIDEST, 0);
            table.filled.iter_mut().skip(column).take(width).for_each(|it| *it = rows + height - 1);
        }
        row.push(Cell { column, width: width.max(1), blocks: Vec::new() });
        table.outside = Some(take(&mut self.blocks));
    }

    /// What stands in a table and in no cell, as a caption does, goes before the table.
    pub fn close_cell(&mut self) {
        self.start(Line::default());
        if let Some(table) = self.tables.last_mut()
            && let Some(outside) = table.outside.take()
            && let Some(cell) = table.rows.last_mut().and_then(|row| row.last_mut())
        {
            cell.blocks = replace(&mut self.blocks, outside);
        }
    }

    /// Rows that are left out follow the table, as asides.
    pub fn close_table(&mut self) {
        self.close_cell();
        let Some(table) = self.tables.pop() else { return };
        self.struck_section = table.struck_section;
        let (gone, rows): (Vec<_>, Vec<_>) =
            table.rows.into_iter().partition(|row| left_out::takes_row(row));
        if !rows.is_empty() {
            self.blocks.push(Block::Table(rows));
        }
        for block in gone.into_iter().flatten().flat_map(|cell| cell.blocks) {
            if let Block::Line(line) = block {
                self.push(Line { kind: Kind::Aside, ..line });
            }
        }
    }

    /// Adds what was read from another text, which as a whole stands at one place of the source.
    pub fn embed(&mut self, blocks: Vec<Block>, place: Span) {
        for block in blocks {
            match block {
                Block::Line(line) => {
                    let [marker, text] =
                        [&line.marker, &line.text].map(|it| Traced::new(it, place));
                    self.push(Line { marker, text, ..line });
                }
                Block::Table(rows) => {
                    self.open_table();
                    for row in rows {
                        self.open_row();
                        for cell in row {
                            self.open_cell(cell.column, cell.width, 1);
                            self.embed(cell.blocks, place);
                        }
                    }
                    self.close_table();
                }
            }
        }
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.start(Line::default());
        while self.in_table() {
            self.close_table();
        }
        self.blocks
    }
}

impl Draft {
    fn is_empty(&self) -> bool {
        self.line.text.is_empty() && self.as_written.is_none()
    }

    fn words(&mut self, words: &str, source: Span, look: Look) {
        let line = &mut self.line;
        if look.presence != Presence::Shown && self.as_written.is_none() {
            let (text, shown_before) = (line.text.clone(), line.text.len());
            self.as_written = Some(AsWritten { text, presence: look.presence, shown_before });
        }
        if let Some(whole) = &mut self.as_written {
            whole.text.push(words, source);
        }
        if look.presence != Presence::Shown {
            return;
        }
        // A typed marker need not be emphasised itself: `a) **Pay**`.
        let mut letters = words.chars().skip(usize::from(line.text.is_empty()));
        self.is_past_bold = self.is_past_bold || !look.bold && letters.any(char::is_alphabetic);
        line.text.push(words, source);
        if look.bold && !self.is_past_bold {
            line.bold = line.text.len();
        }
        self.has_link |= look.is_link;
        self.has_unlinked_word |= !look.is_link && words.contains(char::is_alphabetic);
    }

    fn space(&mut self, space: char, source: Span, look: Look) {
        let is_layout = look.is_flowing && space.is_ascii();
        let is_tab = space == '\t' && !is_layout;
        if self.is_empty() && !is_layout {
            self.line.indent += if is_tab { LEVEL } else { 1 };
        }
        let shown = Some(&mut self.line.text).filter(|_| look.presence == Presence::Shown);
        for text in shown.into_iter().chain(self.as_written.as_mut().map(|it| &mut it.text)) {
            if !text.is_empty() && (is_tab || !text.ends_with([' ', '\t'])) {
                text.push(if is_tab { "\t" } else { " " }, source);
            }
        }
    }
}

/// How much at the start can be copied as it is: words with one space between them.
fn clean_length(text: &str) -> usize {
    let mut end = 0;
    for (at, character) in text.char_indices() {
        match character {
            '!'..='~' => end = at + 1,
            ' ' if at == end && at > 0 => {}
            '\u{ad}' | '\u{fe0f}' => break,
            _ if words::is_space(character) || character.is_control() => break,
            _ => end = at + character.len_utf8(),
        }
    }
    end
}

/// Of the `&name;` or the line end that the text opens with.
fn escape_length(text: &str) -> usize {
    let Some(name) = text.strip_prefix('&') else {
        return if text.starts_with("\r\n") { 2 } else { 1 };
    };
    let rest = name.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
    text.len() - rest.strip_prefix(';').unwrap_or(rest).len()
}
