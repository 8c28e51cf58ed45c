mod markup;
mod pdf;
mod word;
mod words_come_out;

use super::Format;
use crate::import::outline::{Block, Kind};

/// One line a line: `#` a heading, `//` an aside, `!` a picture, `?` an unread page, `+` a
/// wrapped line, `<3.>` a marker, and `[a | b]` a row.
fn shown(blocks: &[Block]) -> String {
    let show = |block: &Block| match block {
        Block::Line(line) => {
            let kind = match line.kind {
                Kind::Text => String::new(),
                Kind::Heading(level) => "#".repeat(level.into()) + " ",
                Kind::Picture => "! ".to_owned(),
                Kind::Unread => "? ".to_owned(),
                Kind::Aside => "// ".to_owned(),
            };
            let wrapped = if line.wrapped { "+ " } else { "" };
            let marker = format!("<{}> ", &*line.marker).replace("<> ", "");
            format!("{kind}{wrapped}{marker}{}", &*line.text).trim_end().to_owned()
        }
        Block::Table(rows) => {
            let rows = rows.iter().map(|row| {
                let cells = row.iter().map(|cell| shown(&cell.blocks).replace('\n', "; "));
                format!("[{}]", cells.collect::<Vec<_>>().join(" | "))
            });
            rows.collect::<Vec<_>>().join("\n")
        }
    };
    blocks.iter().map(show).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_reads(format: Format, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let source = source.replace('\n', line_end);
            assert_eq!(shown(&format.read_text(&source).unwrap()), *expected, "{source:?}");
        }
    }
}
