//! Plain text, with underlined headings and tables drawn in `|`.

use super::builder::Builder;
use super::left_out::has_words;
use super::look::{Look, Presence};
use crate::import::outline::{Block, Kind, Line};
use crate::text::{lines, words};

pub fn read(text: &str) -> Vec<Block> {
    let mut out = Builder::new(text);
    let mut in_paragraph = false;
    let mut all = lines(text).map(|line| line.of(text).trim_end()).peekable();
    while let Some(line) = all.next() {
        let content = words::trim(line);
        if let Some(row) = content.strip_prefix('|').and_then(|row| row.strip_suffix('|')) {
            if !out.in_table() {
                out.open_table();
            }
            out.open_row();
            cells(row, &mut out);
            in_paragraph = false;
            continue;
        }
        if !content.starts_with("+-") {
            out.close_table();
        }
        let underline =
            all.peek().and_then(|next| underline(next, content)).filter(|_| !in_paragraph);
        let (kind, line) = match (underline, hash_heading(content)) {
            (_, Some((level, title))) => (Kind::Heading(level), title),
            (Some(level), _) => (Kind::Heading(level), content),
            _ => (Kind::Text, line),
        };
        out.start(Line { kind, wrapped: in_paragraph && kind == Kind::Text, ..Line::default() });
        typed(line, Look::default(), &mut out);
        in_paragraph = kind == Kind::Text && has_words(content);
    }
    out.finish()
}

/// Adds the cells of `a | b` to the open row.
pub fn cells(row: &str, out: &mut Builder) {
    for cell in row.split('|') {
        out.open_cell(0, 1, 1);
        typed(cell.trim(), Look::default(), out);
    }
    out.close_cell();
}

/// Adds a slice of the source in which people still type `**bold**` and `~~struck~~`.
pub fn typed(mut text: &str, look: Look, out: &mut Builder) {
    while let Some((before, mark, inside, after)) = marked(text) {
        out.slice(before, look);
        match mark {
            "**" => typed(inside, Look { bold: true, ..look }, out),
            _ => typed(inside, Look { presence: Presence::Struck, ..look }, out),
        }
        text = after;
    }
    out.slice(text, look);
}

/// The first pair of marks around words. Those of `2**10 or 2**20` are none.
fn marked(text: &str) -> Option<(&str, &str, &str, &str)> {
    let bytes = text.as_bytes();
    let is_double = |&at: &usize| bytes.get(at + 1) == Some(&bytes[at]);
    let (before, rest) = text.split_at(memchr::memchr2_iter(b'*', b'~', bytes).find(is_double)?);
    let (mark, rest) = rest.split_at(2);
    let (inside, after) = rest.split_once(mark)?;
    let is_pair = has_words(inside) && !before.ends_with(words::joins_word);
    is_pair.then_some((before, mark, inside, after))
}

fn underline(line: &str, above: &str) -> Option<u8> {
    let line = line.trim();
    let level =
        "=-~".chars().position(|mark| line.len() >= 3 && line.chars().all(|c| c == mark))?;
    (!above.ends_with('.')).then_some(level as u8 + 1)
}

/// `## Title`, also without the space that Markdown asks for. `#1` is a number.
pub fn hash_heading(line: &str) -> Option<(u8, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    let is_heading =
        (1..=6).contains(&level) && !title.starts_with(|c: char| c.is_ascii_digit() && level == 1);
    is_heading.then(|| (level as u8, without_closing_hashes(title).trim()))
}

/// Those of `## Title ##` and `##Title##`, but not that of `C#`.
pub fn without_closing_hashes(title: &str) -> &str {
    let open = title.trim_end_matches('#');
    if open.ends_with(' ') || title.ends_with("##") { open } else { title }
}
