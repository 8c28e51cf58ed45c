//! The Use Case Size Points worksheet.

use super::sheet::{Cell, Sheet, Shown, formula, text};
use super::worksheet::{self, result_row};
use super::{Result, ratings, weights};
use crate::analysis::Analysis;
use crate::drivers::{DriverId, Ratings};
use crate::size::{Measure, Origin, Scale};

const SCALES: [Scale; 4] = [Scale::Actor, Scale::Condition, Scale::Scenario, Scale::Postcondition];

pub fn sheet(analysis: &Analysis) -> Result<Sheet> {
    let ratings = &analysis.project.settings.ratings;
    let about = "The Elements sheet lists everything that is counted here.";
    let tables = SCALES.map(|scale| format!("USP_of_{}", weights::key(scale))).join("+");
    let [crisp, fuzzy] = ["USP_crisp*(USP_FTA-USP_FAA)", "USP_fuzzy*(USP_FTA-USP_FAA)"];
    let sizes = [
        ["Unadjusted", &format!("{tables}+USP_stated"), "SUM(Case_USP_fuzzy)"],
        ["Adjusted = unadjusted × (FTA − FAA)", crisp, fuzzy],
    ];
    let mut sheet =
        worksheet::open(analysis, Measure::Usp, ["Use Case Size Points", about], sizes)?;
    for scale in SCALES {
        classes(&mut sheet, analysis, scale)?;
    }
    sheet.headings(&["Use cases that are not counted", "", "", ">Points"])?;
    let stated = super::sized(analysis).filter(|(_, size)| size.origin != Origin::Counted);
    let stated = stated.fold(0.0, |sum, (_, size)| sum + size.points[Measure::Usp].crisp);
    let stated = formula("SUM(Case_USP_crisp)-SUM(Element_crisp)", stated, Shown::Points);
    result_row(&mut sheet, "Sizes that are stated or assumed", stated, "USP_stated")?;
    let sum = factors(&mut sheet, "Technical factors", 'F', ratings)?;
    let fta = formula(format!("0.65+0.01*{sum}"), ratings.fta(), Shown::Factor);
    result_row(&mut sheet, "FTA = 0.65 + 0.01 × sum", fta, "USP_FTA")?;
    let sum = factors(&mut sheet, "Environmental factors", 'E', ratings)?;
    let faa = formula(format!("0.01*{sum}"), ratings.faa(), Shown::Factor);
    result_row(&mut sheet, "FAA = 0.01 × sum", faa, "USP_FAA")?;
    Ok(sheet)
}

fn classes(sheet: &mut Sheet, analysis: &Analysis, scale: Scale) -> Result<()> {
    let elements = super::counted(analysis).flat_map(|(_, size)| &size.elements);
    let counts: Vec<u32> =
        elements.filter(|it| it.kind.scale() == scale).map(|it| it.count()).collect();
    let key = weights::key(scale);
    sheet.headings(&[weights::title(scale), ">Weight", ">How many", ">Points"])?;
    for class in 0..scale.classes().len() {
        let filter = format!(",Element_table,\"{key}\"");
        sheet.row(weights::class_row(scale, class, &counts, "Element_count", &filter))?;
    }
    let points = counts.iter().fold(0.0, |sum, &count| sum + scale.crisp(count));
    let sum = formula(sheet.sum('D'), points, Shown::Points);
    result_row(sheet, "Sum", sum, &format!("USP_of_{key}"))
}

/// Lists the drivers whose codes start with `letter`, and returns the formula of their sum.
fn factors(sheet: &mut Sheet, title: &str, letter: char, ratings: &Ratings) -> Result<String> {
    sheet.headings(&[title, "", "", ">Rating"])?;
    let codes = DriverId::all().filter_map(|id| Some((ratings::usp_code(id.driver().usp?), id)));
    let mut drivers: Vec<_> = codes.filter(|(code, _)| code.starts_with(letter)).collect();
    drivers.sort_by_key(|(code, _)| (code.len(), code.clone()));
    for (code, id) in drivers {
        let name = text(format!("{code} {}", id.driver().name));
        sheet.row([name, Cell::Blank, Cell::Blank, ratings::rating(id, ratings)])?;
    }
    Ok(sheet.sum('D'))
}
