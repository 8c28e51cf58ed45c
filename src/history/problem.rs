//! What can be wrong with a table, and how each is put to the user.

use super::EffortUnit;
use crate::text::number::{decimal, rounded};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub line: Option<usize>,
    pub fault: Fault,
}

impl Problem {
    /// `file:line: message`.
    pub fn in_file(&self, file: &str) -> String {
        match self.line {
            Some(line) => format!("{file}:{line}: {}", self.fault),
            None => format!("{file}: {}", self.fault),
        }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("is not text; save the table as CSV in UTF-8, or as .xlsx")]
    NotText,
    #[error("is an old or encrypted Excel file; save it as .xlsx or CSV, with no password")]
    OldWorkbook,
    #[error("cannot be read as a workbook ({0}); save it again as .xlsx or CSV")]
    DamagedWorkbook(String),
    #[error("unpacks to more than the limit of {0} MiB; save the projects' sheet as CSV")]
    UnpacksTooLarge(u64),
    #[error("has no visible sheet; unhide the one with the projects")]
    NoSheet,
    #[error("has no `@data` line; add one above the rows")]
    NoData,
    #[error("sparse rows are not read; save the file as plain ARFF or CSV")]
    SparseRow,
    #[error("the table passes the limit of {limit} {what} here; keep the ones that matter")]
    TooLarge { limit: usize, what: &'static str },
    #[error("a quotation mark is never closed; close or remove it")]
    OpenQuote,
    #[error(
        "a merge conflict is not resolved; keep the rows that you want, and delete the markers"
    )]
    MergeConflict,
    #[error(
        "has no header; name the columns in a row above the projects, such as `project,ucp,actual_hours`"
    )]
    NoHeader,

    #[error("has no column `{name}`; it has {}", columns.join(", "))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error("has no column `{name}`; did you mean `{close}`?")]
    MisspeltColumn { name: String, close: String },
    #[error("two columns are named `{0}`; rename one")]
    TwoColumns(String),
    /// The role is `Effort` or `Size`.
    #[error("no column is plainly the {lower}; add `{role} column: NAME`, or `--{lower} NAME` to `evaluate`, with one of {all}", lower = role.to_lowercase(), all = columns.join(", "))]
    NoColumnFor { role: &'static str, columns: Vec<String> },
    #[error("more than one column could be the {lower}; add {lines}, or `--{lower} NAME` to `evaluate`", lower = role.to_lowercase(), lines = settings(role, likely))]
    WhichColumn { role: &'static str, likely: Vec<String> },
    #[error(
        "`{0}` looks like money; if it is work, add `Effort column: {0} in hours` (or days, or months), and otherwise name the column that is"
    )]
    MayBeMoney(String),
    #[error("`{0}` cannot be both the effort and the size; name two columns")]
    EffortIsSize(String),
    #[error("`{0}` is the effort, so it cannot be an input too; leave it out")]
    EffortIsInput(String),
    #[error("`{0}` is no unit of effort; write hours, days or months")]
    NoUnit(String),
    #[error("the unit of `{column}` is not known; add `Effort column: {column} in {}` or `Effort column: {column} in {}`, or name another unit", likely[0].in_full(), likely[1].in_full())]
    WhichUnit { column: String, likely: [EffortUnit; 2] },
    #[error("in {name}, `{column}` comes to {hours} h per {per}, which is hard to believe; correct the table, or confirm it with `Effort column: {column} in {name}`", name = unit.in_full(), hours = decimal(*rate, 3))]
    OddRate { column: String, unit: EffortUnit, rate: f64, per: String },
    #[error("`{column}` is not used; if it is the cost driver `{driver}`, correct its name")]
    MisspeltDriver { column: String, driver: &'static str },

    #[error("`{text}` could be {number} or {whole}; write `{whole}`, or `{text}0` for decimals", whole = (number * 1000.0).round())]
    TwoReadings { text: String, number: f64 },
    #[error("`{text}` under `{column}` is not {wanted}, and is read as missing; correct it")]
    UnreadCell { text: String, column: String, wanted: &'static str },
    #[error("{row} is skipped: {skip}")]
    Skipped { row: String, skip: Skip },
    #[error("{row} took {} for its size; check its figures for a slipped digit or another unit", compared(*times))]
    Outlier { row: String, times: f64 },
    #[error("{row} has the same figures as line {first}; remove one if they are the same project")]
    MayRepeat { row: String, first: usize },

    #[error("can be added to only as CSV in UTF-8; save it as that, or add the row by hand")]
    NotAppendable,
    #[error("{0} is already recorded; edit or remove that row")]
    AlreadyRecorded(String),
    #[error("is sized in {unit}, which this project does not state; add it under `{place}`")]
    SizeNotStated { unit: String, place: &'static str },
}

impl Fault {
    pub(super) fn at(self, line: usize) -> Problem {
        Problem { line: Some(line), fault: self }
    }
}

/// Why no model learns from a row.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Skip {
    #[error(
        "it has {cells} cells for {columns} columns; put quotes around a cell that holds the separator"
    )]
    TooManyCells { cells: usize, columns: usize },
    #[error("it has {cells} cells for {columns} columns; write `?` for a missing value")]
    TooFewCells { cells: usize, columns: usize },
    #[error("it has no `{0}`")]
    Lacks(String),
    #[error("`{text}` under `{column}` is not a number above zero")]
    NoAmount { text: String, column: String },
    #[error("its effort is shown as money; correct the cell's format")]
    Money,
    /// A fault in one of its cells.
    #[error("{0}")]
    Cell(Box<Fault>),
    #[error("its status is `{0}`; write `done` if it is finished")]
    Unfinished(String),
    #[error("it sums up other rows")]
    Summary,
    #[error("it repeats line {0}")]
    Repeats(usize),
    #[error("it took {} for its size; check its figures for a slipped digit or another unit", compared(*.0))]
    Outlier(f64),
}

fn settings(role: &str, columns: &[String]) -> String {
    let each: Vec<_> = columns.iter().map(|column| format!("`{role} column: {column}`")).collect();
    each.join(" or ")
}

fn compared(times: f64) -> String {
    if times < 1.0 {
        format!("1/{} of the usual effort", (1.0 / times).round())
    } else {
        format!("{} times the usual effort", rounded(times))
    }
}
