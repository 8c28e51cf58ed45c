//! Tests are text with a caret under the place of the cursor.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::project::{Project, SourceFile};
use crate::text::{Edit, Span, apply_edits};

pub struct Fixture {
    pub analysis: Analysis,
    /// Where the caret points.
    pub file: u32,
    pub offset: u32,
}

impl Fixture {
    /// A line of `====` starts the next file. A caret past the end of its line adds spaces to it.
    pub fn new(fixture: &str) -> Self {
        let (mut texts, mut cursor) = (vec![String::new()], (0, 0));
        for line in fixture.strip_prefix('\n').unwrap_or(fixture).lines() {
            let file = texts.len() - 1;
            let text = &mut texts[file];
            match line.trim() {
                "====" => texts.push(String::new()),
                "^" => {
                    text.pop();
                    let start = text.rfind('\n').map_or(0, |end| end + 1);
                    let offset = start + line.len() - 1;
                    text.push_str(&" ".repeat(offset.saturating_sub(text.len())));
                    text.push('\n');
                    cursor = (file as u32, offset as u32);
                }
                _ => text.extend([line, "\n"]),
            }
        }
        let source =
            |(number, text): (usize, String)| SourceFile::new(format!("{number}.req"), text);
        let sources: Vec<_> = texts.into_iter().enumerate().map(source).collect();
        let analysis = Analysis::new(Project::new("test", &sources, None), Arc::default());
        Self { analysis, file: cursor.0, offset: cursor.1 }
    }

    pub fn project(&self) -> &Project {
        &self.analysis.project
    }

    pub fn slice(&self, file: u32, span: Span) -> &str {
        span.of(&self.project().files[file as usize].text)
    }

    /// The whole fixture after these edits, each with its file.
    pub fn edited(&self, edits: &[(u32, Edit)]) -> String {
        let texts = (0..).zip(&self.project().files).map(|(index, file)| {
            let own = edits.iter().filter(|(file, _)| *file == index);
            apply_edits(&file.text, &own.map(|(_, edit)| edit.clone()).collect::<Vec<_>>())
        });
        format!("\n{}", texts.collect::<Vec<_>>().join("====\n").trim_end_matches('\n'))
    }

    /// The whole fixture, with brackets around these spans.
    pub fn marked(&self, spans: impl IntoIterator<Item = (u32, Span)>) -> String {
        let mark = |(file, span)| (file, Edit::new(span, format!("[{}]", self.slice(file, span))));
        self.edited(&spans.into_iter().map(mark).collect::<Vec<_>>())
    }
}
