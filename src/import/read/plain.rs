//! Plain text, with underlined headings and tables drawn in `|`.

use crate::import::outline::{Block, Builder, Cell, Kind, Line};
use crate::text::{lines, words};

pub fn read(text: &str) -> Vec<Block> {
    let mut out = Builder::default();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    let mut in_paragraph = false;
    let mut all = lines(text).map(|line| line.of(text).trim_end()).peekable();
    while let Some(line) = all.next() {
        let content = words::trim(line);
        if let Some(row) = content.strip_prefix('|').and_then(|row| row.strip_suffix('|')) {
            rows.push(row.split('|').enumerate().map(cell).collect());
            continue;
        }
        if !rows.is_empty() && !content.starts_with("+-") {
            out.table(std::mem::take(&mut rows));
        }
        let underline =
            all.peek().and_then(|next| underline(next, content)).filter(|_| !in_paragraph);
        let (kind, line) = match (underline, hash_heading(content)) {
            (_, Some((level, title))) => (Kind::Heading(level), title),
            (Some(level), _) => (Kind::Heading(level), content),
            _ => (Kind::Text, line),
        };
        out.start(Line { kind, wrapped: in_paragraph, ..Line::default() });
        out.text(line, false);
        in_paragraph = kind == Kind::Text && content.contains(char::is_alphanumeric);
    }
    if !rows.is_empty() {
        out.table(rows);
    }
    out.finish()
}

fn cell((column, text): (usize, &str)) -> Cell {
    let mut out = Builder::default();
    out.text(text.trim(), false);
    Cell { width: 1, column, blocks: out.finish() }
}

fn underline(line: &str, above: &str) -> Option<u8> {
    let line = line.trim();
    let level =
        "=-~".chars().position(|mark| line.len() >= 3 && line.chars().all(|c| c == mark))?;
    (!above.ends_with('.')).then_some(level as u8 + 1)
}

/// `## Title`, also without the space that Markdown asks for.
pub fn hash_heading(line: &str) -> Option<(u8, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    let is_heading =
        (1..=6).contains(&level) && !title.starts_with(|c: char| c.is_ascii_digit() && level == 1);
    is_heading.then(|| (level as u8, title.trim_end_matches('#').trim()))
}
