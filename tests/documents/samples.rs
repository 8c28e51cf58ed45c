//! Documents for the tests of the commands and of the server.

use std::io::{Cursor, Write};

/// Markdown that says what `repository::use_case` says, in seven lines.
pub fn markdown(numbers: impl IntoIterator<Item = usize>) -> String {
    let one = |number| {
        format!(
            "## UC-{number} Goal {number}\n**Actors:** Member\n\n**Main flow**\n\
             1. The *Member* asks for thing {number}.\n2. The system answers.\n\n"
        )
    };
    numbers.into_iter().map(one).collect()
}

/// A Word file with a paragraph for each line.
pub fn word(text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let paragraph = |line: &str| format!("<p><r><t>{}</t></r></p>", line.trim());
    let body: String = text.lines().map(paragraph).collect();
    write!(archive, "<document><body>{body}</body></document>").unwrap();
    archive.finish().unwrap().into_inner()
}
