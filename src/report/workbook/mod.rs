//! The estimate as a workbook, whose formulas repeat the method from the counts to the range.
//!
//! Each formula is stored with its result, for viewers that do not calculate. Sheets refer to each
//! other by defined names. Users' text goes into text cells only, and never into a formula.

mod actors;
mod elements;
mod ratings;
mod sheet;
mod summary;
mod ucp;
mod use_cases;
mod usp;
mod weights;
mod work;
mod worksheet;

use rust_xlsxwriter::{DocProperties, Workbook, XlsxError};

use super::estimate::View;
use crate::analysis::Analysis;
use crate::estimate::Subject;
use crate::project::Placed;
use crate::size::{Origin, Size};
use crate::text::escape;

type Result<T> = std::result::Result<T, XlsxError>;

pub fn workbook(view: &View) -> Result<Vec<u8>> {
    let analysis = view.located.analysis;
    let (use_cases, elements) =
        rayon::join(|| use_cases::sheet(view), || elements::sheet(analysis));
    let sheets = [
        summary::sheet(view)?,
        ucp::sheet(analysis)?,
        usp::sheet(analysis)?,
        use_cases?,
        elements?,
        actors::sheet(analysis)?,
        work::sheet(view)?,
        ratings::sheet(&analysis.project.settings.ratings)?,
        weights::sheet()?,
    ];
    let mut workbook = Workbook::new();
    let title: String = escape::printable(&analysis.project.name).chars().take(200).collect();
    workbook.set_properties(&DocProperties::new().set_title(title));
    for sheet in sheets {
        sheet.add_to(&mut workbook)?;
    }
    workbook.save_to_buffer()
}

/// The use cases that are not dropped.
fn sized(analysis: &Analysis) -> impl Iterator<Item = (&Placed, &Size)> {
    analysis.estimate.rows.iter().filter_map(|row| {
        let Subject::Sized(id) = row.subject else { return None };
        let placed = analysis.project.placed(id);
        Some((placed, placed.size()?))
    })
}

/// Those whose USP is the sum of their elements.
fn counted(analysis: &Analysis) -> impl Iterator<Item = (&Placed, &Size)> {
    sized(analysis).filter(|(_, size)| size.origin == Origin::Counted)
}

/// The transactions that a use case's UCP follows, unless its size is stated or assumed.
fn transactions(placed: &Placed, size: &Size) -> Option<u32> {
    let is_stated = placed.block().use_case().is_some_and(|use_case| use_case.size.is_some());
    (!is_stated && size.origin != Origin::Assumed).then_some(size.transactions)
}
