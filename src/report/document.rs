use super::Table;
use crate::text::escape;

/// Headings, sentences and tables of plain text, written once and shown in any format.
#[derive(Debug, Default)]
pub struct Document {
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub enum Part {
    Heading(String),
    /// Sentences that belong together, one a line.
    Lines(Vec<String>),
    /// Each fact's name and its value.
    Facts(Vec<(&'static str, String)>),
    Table(Table),
}

impl Document {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Heading(text.into()));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        let lines: Vec<String> = lines.into_iter().map(Into::into).collect();
        if !lines.is_empty() {
            self.parts.push(Part::Lines(lines));
        }
    }

    pub fn facts(&mut self, facts: Vec<(&'static str, String)>) {
        self.parts.push(Part::Facts(facts));
    }

    pub fn table(&mut self, table: Table) {
        self.parts.push(Part::Table(table));
    }

    pub fn text(&self) -> String {
        self.join(|part| match part {
            Part::Heading(text) => format!("{}\n", escape::terminal(text)),
            Part::Lines(lines) => {
                lines.iter().map(|line| format!("  {}\n", escape::terminal(line))).collect()
            }
            Part::Facts(facts) => {
                let width = facts.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
                facts
                    .iter()
                    .map(|(name, value)| format!("  {name:width$}  {}\n", escape::terminal(value)))
                    .collect()
            }
            Part::Table(table) => table.text(),
        })
    }

    pub fn markdown(&self) -> String {
        self.join(|part| match part {
            Part::Heading(text) => format!("### {}\n", escape::markdown(text)),
            Part::Lines(lines) => {
                lines.iter().map(|line| format!("- {}\n", escape::markdown(line))).collect()
            }
            Part::Facts(facts) => facts
                .iter()
                .map(|(name, value)| format!("- **{name}:** {}\n", escape::markdown(value)))
                .collect(),
            Part::Table(table) => table.markdown(),
        })
    }

    fn join(&self, render: impl Fn(&Part) -> String) -> String {
        self.parts.iter().map(render).collect::<Vec<_>>().join("\n")
    }
}
