//! Writes a worksheet row by row, in the workbook's few styles.

use std::sync::LazyLock;

use rust_xlsxwriter::{
    DataValidation, Format, FormatAlign, FormatBorder, Formula, Workbook, Worksheet,
};

use super::Result;
use crate::text::escape;

const ACCENT: u32 = 0x1d5c9b;
/// The most characters that a cell holds.
const LONGEST_TEXT: usize = 32_767;

/// How a number is shown.
#[derive(Clone, Copy)]
pub enum Shown {
    Plain,
    Whole,
    Tenths,
    Points,
    Factor,
    Percent,
}

#[derive(Clone, Copy)]
enum Look {
    Plain,
    Input,
    Total,
}

pub enum Cell {
    Blank,
    Text(String),
    /// An explanation beside a figure.
    Remark(String),
    Number(f64),
    /// A figure that the reader may change, or fill in.
    Input(Option<f64>, Shown),
    /// A word that the reader may change for another of the list.
    Choice(&'static str, &'static [&'static str]),
    /// The formula, in which `#` stands for the number of its own row, and its result. With no
    /// result it gives [`NO_FIGURE`].
    Formula(String, Option<f64>, Shown),
}

pub const NO_FIGURE: &str = "–";

pub fn text(text: impl Into<String>) -> Cell {
    Cell::Text(text.into())
}

pub fn input(value: impl Into<Option<f64>>) -> Cell {
    Cell::Input(value.into(), Shown::Plain)
}

pub fn formula(formula: impl Into<String>, result: f64, shown: Shown) -> Cell {
    Cell::Formula(formula.into(), Some(result), shown)
}

/// A formula that has a result only once the cell named `needs` is filled in.
pub fn optional(needs: &str, formula: &str, result: Option<f64>, shown: Shown) -> Cell {
    Cell::Formula(format!("IF(ISNUMBER({needs}),{formula},\"{NO_FIGURE}\")"), result, shown)
}

fn text_format(look: Look) -> &'static Format {
    static FORMATS: LazyLock<[Format; 3]> = LazyLock::new(|| {
        let input = Format::new().set_font_color(0x0000c0).set_background_color(0xfff8dc);
        [Format::new(), input, Format::new().set_bold().set_border_top(FormatBorder::Thin)]
    });
    &FORMATS[look as usize]
}

fn number_format(look: Look, shown: Shown) -> &'static Format {
    static FORMATS: LazyLock<[[Format; 6]; 3]> = LazyLock::new(|| {
        [Look::Plain, Look::Input, Look::Total].map(|look| {
            ["General", "#,##0", "#,##0.0", "#,##0.00", "0.000", "0%"].map(|code| {
                text_format(look).clone().set_num_format(code).set_align(FormatAlign::Right)
            })
        })
    });
    &FORMATS[look as usize][shown as usize]
}

pub struct Sheet {
    pub worksheet: Worksheet,
    /// How many rows are written, which is also the last one's number.
    pub rows: u32,
    /// The number of the last row of headings.
    heading: u32,
    /// Each defined name, and what it refers to.
    names: Vec<(String, String)>,
}

impl Sheet {
    /// The number of the first row under a title and a row of headings.
    pub const FIRST_ENTRY: u32 = 5;

    /// It opens with a title, and a line that says what it holds.
    pub fn new(name: &str, title: &str, about: &str, widths: &[u8]) -> Result<Self> {
        let mut worksheet = Worksheet::new();
        worksheet.set_name(name)?.set_screen_gridlines(false);
        worksheet.set_margins(0.5, 0.5, 0.6, 0.75, 0.3, 0.3);
        worksheet.set_paper_size(9).set_print_fit_to_pages(1, 0).set_footer("&L&A&R&P / &N");
        for (column, &width) in (0..).zip(widths) {
            worksheet.set_column_width(column, width)?;
        }
        let large = Format::new().set_bold().set_font_size(16).set_font_color(ACCENT);
        worksheet.write_string_with_format(0, 0, fitting(title), &large)?.set_row_height(0, 26)?;
        let mut sheet = Self { worksheet, rows: 1, heading: 0, names: Vec::new() };
        sheet.row([Cell::Remark(about.to_owned())])?;
        Ok(sheet)
    }

    /// Starts a table after an empty row. A heading that starts with `>` stands over numbers.
    pub fn headings(&mut self, headings: &[&str]) -> Result<()> {
        let format = Format::new().set_bold().set_font_color(0xffffff).set_background_color(ACCENT);
        let right = format.clone().set_align(FormatAlign::Right);
        for (column, heading) in (0..).zip(headings) {
            let (heading, format) = match heading.strip_prefix('>') {
                Some(heading) => (heading, &right),
                None => (*heading, &format),
            };
            self.worksheet.write_string_with_format(self.rows + 1, column, heading, format)?;
        }
        self.rows += 2;
        self.heading = self.rows;
        Ok(())
    }

    /// Starts the one long table of a sheet, whose headings stay in view and on every page.
    pub fn list_headings(&mut self, headings: &[&str]) -> Result<()> {
        self.headings(headings)?;
        let row = self.heading - 1;
        self.worksheet.set_landscape().set_freeze_panes(row + 1, 0)?.set_repeat_rows(row, row)?;
        Ok(())
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
        self.write(cells, Look::Plain)
    }

    pub fn total(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
        self.write(cells, Look::Total)
    }

    /// A sentence across the first columns. No program fits a row to merged cells, so this does.
    pub fn sentence(&mut self, sentence: &str, columns: u16, line_length: usize) -> Result<()> {
        let format = Format::new().set_text_wrap().set_align(FormatAlign::Top);
        let (row, lines) = (self.rows, sentence.len().div_ceil(line_length).clamp(1, 25));
        self.worksheet.merge_range(row, 0, row, columns - 1, &fitting(sentence), &format)?;
        self.worksheet.set_row_height(row, 15.0 * lines as f64)?;
        self.rows += 1;
        Ok(())
    }

    /// Names a cell of the last row.
    pub fn name_cell(&mut self, name: &str, column: char) {
        let place = format!("='{}'!${column}${}", self.worksheet.name(), self.rows);
        self.names.push((name.to_owned(), place));
    }

    /// Names columns of the table so far. With no entry yet, it first gets an empty one.
    pub fn name_columns(&mut self, names: &[(&str, char)]) {
        self.rows = self.rows.max(self.heading + 1);
        let (sheet, first, last) = (self.worksheet.name(), self.heading + 1, self.rows);
        for (name, column) in names {
            let place = format!("='{sheet}'!${column}${first}:${column}${last}");
            self.names.push(((*name).to_owned(), place));
        }
    }

    /// Closes a list with the sums of some columns, which come in order.
    pub fn totals(&mut self, sums: &[(char, f64)]) -> Result<()> {
        let last = sums.last().map_or('A', |&(column, _)| column);
        let cell = |column: char| match sums.iter().find(|(summed, _)| *summed == column) {
            Some(&(_, sum)) => formula(self.sum(column), sum, Shown::Tenths),
            None => Cell::Blank,
        };
        let cells: Vec<Cell> = ('B'..=last).map(cell).collect();
        self.total([text("Total")].into_iter().chain(cells))
    }

    /// The formula that adds up a column of the table so far.
    pub fn sum(&self, column: char) -> String {
        format!("SUM({column}{}:{column}{})", self.heading + 1, self.rows)
    }

    pub fn add_to(self, workbook: &mut Workbook) -> Result<()> {
        workbook.push_worksheet(self.worksheet);
        self.names.iter().try_for_each(|(name, place)| workbook.define_name(name, place).map(drop))
    }

    fn write(&mut self, cells: impl IntoIterator<Item = Cell>, look: Look) -> Result<()> {
        let (sheet, row) = (&mut self.worksheet, self.rows);
        self.rows += 1;
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Blank => sheet.write_blank(row, column, text_format(look)),
                Cell::Text(text) => {
                    sheet.write_string_with_format(row, column, fitting(&text), text_format(look))
                }
                Cell::Remark(text) => {
                    let soft =
                        Format::new().set_font_color(0x5b6876).set_indent(column.min(1) as u8);
                    sheet.write_string_with_format(row, column, fitting(&text), &soft)
                }
                Cell::Number(number) => {
                    sheet.write_with_format(row, column, number, text_format(look))
                }
                Cell::Input(number, shown) => {
                    sheet.write_with_format(row, column, number, number_format(Look::Input, shown))
                }
                Cell::Choice(word, words) => sheet
                    .write_with_format(row, column, word, number_format(Look::Input, Shown::Plain))?
                    .add_data_validation(
                        row,
                        column,
                        row,
                        column,
                        &DataValidation::new().allow_list_strings(words)?,
                    ),
                Cell::Formula(formula, result, shown) => {
                    let result = result.map_or(NO_FIGURE.to_owned(), |result| result.to_string());
                    let formula = Formula::new(formula.replace('#', &self.rows.to_string()));
                    sheet.write_with_format(
                        row,
                        column,
                        formula.set_result(result),
                        number_format(look, shown),
                    )
                }
            }?;
        }
        Ok(())
    }
}

fn fitting(text: &str) -> String {
    let text = escape::printable(text);
    // A character may take two of the units that the limit counts.
    text.chars().take(LONGEST_TEXT / 2).collect()
}
