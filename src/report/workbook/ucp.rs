//! Karner's worksheet.

use super::sheet::{Cell, Sheet, Shown, formula, text};
use super::worksheet::{self, result_row};
use super::{Result, ratings, weights};
use crate::analysis::Analysis;
use crate::drivers::{DriverId, Karner, Ratings};
use crate::estimate::Scope;
use crate::size::{Measure, Scale, actor_points};
use crate::spec::ActorKind;

pub fn sheet(analysis: &Analysis) -> Result<Sheet> {
    let (scope, ratings) = (&analysis.estimate.scope, &analysis.project.settings.ratings);
    let about = format!("Transactions are counted as {}.", scope.pricing.counting.name());
    let fuzzy = "UCP_actors+SUM(Case_UCP_fuzzy)";
    let sizes = [
        ["Unadjusted (UUCP) = UAW + UUCW", "UCP_actors+UCP_use_cases", fuzzy],
        ["Adjusted = UUCP × TCF × ECF", "UCP_crisp*UCP_TCF*UCP_ECF", "UCP_fuzzy*UCP_TCF*UCP_ECF"],
    ];
    let mut sheet = worksheet::open(analysis, Measure::Ucp, ["Use Case Points", &about], sizes)?;
    actors(&mut sheet, scope)?;
    use_cases(&mut sheet, analysis)?;
    let sum = factors(&mut sheet, "Technical factors", 'T', ratings)?;
    let tcf = formula(format!("0.6+0.01*{sum}"), ratings.tcf(), Shown::Factor);
    result_row(&mut sheet, "TCF = 0.6 + 0.01 × sum", tcf, "UCP_TCF")?;
    let sum = factors(&mut sheet, "Environmental factors", 'E', ratings)?;
    let ecf = formula(format!("1.4-0.03*{sum}"), ratings.ecf(), Shown::Factor);
    result_row(&mut sheet, "ECF = 1.4 − 0.03 × sum", ecf, "UCP_ECF")?;
    Ok(sheet)
}

fn actors(sheet: &mut Sheet, scope: &Scope) -> Result<()> {
    sheet.headings(&["Actors", ">Weight", ">How many", ">Points"])?;
    for (place, kind) in (1..).zip(weights::ACTOR_KINDS) {
        let found = scope.actors.iter().filter(|actor| actor.kind == kind).count() as f64;
        sheet.row([
            text(match kind {
                ActorKind::Api => "Simple: a system with an API",
                ActorKind::Protocol => "Average: a system with a protocol",
                ActorKind::Person => "Complex: a person",
            }),
            formula(format!("INDEX(Kind_weight,{place})"), actor_points(kind), Shown::Plain),
            formula(format!("COUNTIF(Cast_kind,\"{}\")", kind.name()), found, Shown::Whole),
            formula("B#*C#", actor_points(kind) * found, Shown::Points),
        ])?;
    }
    let sum = formula(sheet.sum('D'), scope.actor_points, Shown::Points);
    result_row(sheet, "Unadjusted actor weight (UAW)", sum, "UCP_actors")
}

fn use_cases(sheet: &mut Sheet, analysis: &Analysis) -> Result<()> {
    let (scale, scope) = (Scale::Transactions, &analysis.estimate.scope);
    let (mut counts, mut stated) = (Vec::new(), 0.0);
    for (placed, size) in super::sized(analysis) {
        match super::transactions(placed, size) {
            Some(transactions) => counts.push(transactions),
            None => stated += size.points[Measure::Ucp].crisp,
        }
    }
    sheet.headings(&[weights::title(scale), ">Weight", ">How many", ">Points"])?;
    for class in 0..scale.classes().len() {
        sheet.row(weights::class_row(scale, class, &counts, "Case_transactions", ""))?;
    }
    let rest = "SUM(Case_UCP_crisp)-SUMIF(Case_transactions,\">=0\",Case_UCP_crisp)";
    let rest = formula(rest, stated, Shown::Points);
    sheet.row([text("Sizes that are stated or assumed"), Cell::Blank, Cell::Blank, rest])?;
    let points = scope.points[Measure::Ucp].crisp - scope.actor_points;
    let sum = formula(sheet.sum('D'), points, Shown::Points);
    result_row(sheet, "Unadjusted use case weight (UUCW)", sum, "UCP_use_cases")
}

/// Lists the drivers whose codes start with `letter`, and returns the formula of their sum.
fn factors(sheet: &mut Sheet, title: &str, letter: char, ratings: &Ratings) -> Result<String> {
    sheet.headings(&[title, ">Weight", ">Rating", ">Product"])?;
    for id in DriverId::all() {
        let (Some(Karner::T(_, weight) | Karner::E(_, weight)), Some(code)) =
            (id.driver().karner, id.driver().code().filter(|code| code.starts_with(letter)))
        else {
            continue;
        };
        sheet.row([
            text(format!("{code} {}", id.driver().name)),
            formula(format!("INDEX(Driver_{letter}_weight,{})", id.0 + 1), weight, Shown::Plain),
            ratings::rating(id, ratings),
            formula("B#*C#", weight * ratings.get(id), Shown::Points),
        ])?;
    }
    Ok(sheet.sum('D'))
}
