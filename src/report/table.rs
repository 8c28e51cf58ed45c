use unicode_width::UnicodeWidthStr;

use crate::text::escape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Rows of plain cells. Each format escapes them in its own way.
#[derive(Debug)]
pub struct Table {
    aligns: Vec<Align>,
    /// The header comes first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: &[(&str, Align)]) -> Self {
        Self {
            aligns: columns.iter().map(|&(_, align)| align).collect(),
            rows: vec![columns.iter().map(|&(name, _)| name.to_owned()).collect()],
        }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// Aligned columns for a terminal.
    pub fn text(&self) -> String {
        // One very long cell must not push every other row off the screen.
        const WIDEST: usize = 72;
        let mut widths = vec![0; self.aligns.len()];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = escape::terminal(cell).width().clamp(*width, WIDEST);
            }
        }
        let mut out = String::new();
        for row in &self.rows {
            for ((cell, width), align) in row.iter().zip(&widths).zip(&self.aligns) {
                let cell = escape::terminal(cell);
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                match align {
                    Align::Left => out.extend(["  ", &cell, &padding]),
                    Align::Right => out.extend(["  ", &padding, &cell]),
                }
            }
            out.truncate(out.trim_end_matches(' ').len());
            out.push('\n');
        }
        out
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().map(|cell| escape::markdown(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rule = self.aligns.iter().map(|align| match align {
            Align::Left => "|---",
            Align::Right => "|--:",
        });
        let mut out = line(&self.rows[0]);
        out.extend(rule.chain(["|\n"]));
        out.extend(self.rows[1..].iter().map(line));
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_cells_stay_text() {
        let mut table = Table::new(&[("Name", Align::Left), ("Hours", Align::Right)]);
        table.push(["借书|", "9"]);
        assert_eq!(table.text(), "  Name   Hours\n  借书|      9\n");
        assert_eq!(table.markdown(), "| Name | Hours |\n|---|--:|\n| 借书\\| | 9 |\n");
    }
}
