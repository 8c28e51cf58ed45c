//! The first sheet: the estimate, the settings that it follows from, and the steps between them.

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, input, optional, text};
use crate::analysis::Analysis;
use crate::drivers::Ratings;
use crate::estimate::{Estimate, Forecast, ITEM_NOISE, Row, Subject, Z80, centre, plan};
use crate::report::estimate::View;
use crate::report::{breakdown, figures};
use crate::size::ByMeasure;
use crate::size::Measure::{Ucp, Usp};
use crate::spec::Basis;
use crate::spec::values::HOURS_A_MONTH;
use crate::text::number::counted;

/// A label, the name of its figure, the figure, and a remark.
type Entry<'a> = (&'a str, &'a str, Cell, &'a str);

pub fn sheet(view: &View) -> Result<Sheet> {
    let analysis = view.located.analysis;
    let about = "Shaded cells, on every sheet, are inputs. The other figures follow from them.";
    let mut sheet = Sheet::new("Estimate", &analysis.project.name, about, &[34, 13, 13, 13, 27])?;
    sheet.worksheet.set_print_fit_to_pages(1, 1);
    if !view.errors.is_empty() {
        let errors = counted(view.errors.len(), "block");
        sheet.total([text(format!(
            "The specification has errors in {errors}, so these figures may be wrong."
        ))])?;
    }
    results(&mut sheet, analysis)?;
    table(&mut sheet, "Settings", settings(analysis))?;
    table(&mut sheet, "Where the hours go", parts(&analysis.estimate))?;
    sheet.headings(&["What this rested on when it was written", "", "", "", ""])?;
    for sentence in breakdown::assumptions(analysis) {
        sheet.sentence(&sentence.replace('`', ""), 5, 100)?;
    }
    table(&mut sheet, "From points to hours", pricing(analysis))?;
    table(&mut sheet, "Cost drivers", drivers(analysis))?;
    table(&mut sheet, "The range", range(&analysis.estimate))?;
    Ok(sheet)
}

fn table(sheet: &mut Sheet, title: &str, entries: Vec<Entry>) -> Result<()> {
    sheet.headings(&[title, "", "", "", ""])?;
    for (label, name, figure, remark) in entries {
        sheet.row([text(label), figure, Cell::Remark(remark.to_owned())])?;
        sheet.name_cell(name, 'B');
    }
    Ok(())
}

fn results(sheet: &mut Sheet, analysis: &Analysis) -> Result<()> {
    let (total, settings) = (&analysis.estimate.total, &analysis.project.settings);
    let hours =
        [("Hours", total.estimate), ("Hours_low", total.low()), ("Hours_high", total.high())];
    sheet.headings(&["With its 80% range", ">Estimate", ">Low", ">High", ""])?;
    let end = |sign: char| format!("Hours-To_come+Median_to_come*EXP({sign}Range_width*Deviation)");
    let formulas = ["Use_case_hours+Actor_hours+Other_hours".to_owned(), end('-'), end('+')];
    let cells =
        formulas.into_iter().zip(hours).map(|(it, (_, hours))| formula(it, hours, Shown::Whole));
    sheet.total([text("Effort, h")].into_iter().chain(cells))?;
    hours.iter().zip('B'..).for_each(|((name, _), column)| sheet.name_cell(name, column));
    let hourly = settings.hourly_cost.as_ref();
    let label = figures::cost_heading(settings).unwrap_or("Cost".to_owned());
    let costs = hours.map(|(name, hours)| {
        let cost = hourly.map(|hourly| hours * hourly.amount);
        optional("Hourly_cost", &format!("{name}*Hourly_cost"), cost, Shown::Whole)
    });
    sheet.row([text(label)].into_iter().chain(costs))?;
    sheet.name_cell("Cost", 'B');
    let team = plan::Team::of(&analysis.estimate, settings);
    let months = hours.map(|(name, hours)| {
        formula(format!("{name}/Team/{HOURS_A_MONTH}"), team.months(hours), Shown::Tenths)
    });
    sheet.row([text("Duration, months")].into_iter().chain(months))?;
    sheet.name_cell("Months", 'B');
    let left = "(Budget-Hours+To_come)";
    let chance = format!(
        "IF(MIN({left},To_come)>0,NORMSDIST(LN({left}/Median_to_come)/Deviation),IF(Budget>=Hours,1,0))"
    );
    let result = settings.budget_hours().map(|budget| total.chance_within(budget));
    sheet.row([
        text("Chance of staying within the budget"),
        optional("Budget", &chance, result, Shown::Percent),
    ])?;
    sheet.name_cell("Budget_chance", 'B');
    Ok(())
}

fn settings(analysis: &Analysis) -> Vec<Entry<'static>> {
    let settings = &analysis.project.settings;
    let per = Cell::Choice(settings.rate.map_or(Ucp, |rate| rate.per).name(), &["UCP", "USP"]);
    let basis = match settings.size_basis.map(|basis| basis.value) {
        Some(Basis::Only(measure)) => measure.name(),
        _ => "both",
    };
    let team = plan::Team::of(&analysis.estimate, settings);
    let staff = if team.is_scheduled { "The staff of COCOMO's schedule." } else { "" };
    vec![
        (
            "Rate, h an adjusted point",
            "Stated_rate",
            input(settings.rate.map(|rate| centre(rate.hours))),
            "Your own rate. Empty for the calibration below.",
        ),
        ("Rate is per", "Rate_per", per, ""),
        (
            "Size basis",
            "Basis",
            Cell::Choice(basis, &["both", "UCP", "USP"]),
            "The size that hours follow when there is no rate.",
        ),
        (
            "Hourly cost",
            "Hourly_cost",
            input(settings.hourly_cost.as_ref().map(|it| it.amount)),
            "",
        ),
        ("Team, people", "Team", input(team.people), staff),
        ("Budget, h", "Budget", input(settings.budget_hours()), ""),
    ]
}

fn parts(estimate: &Estimate) -> Vec<Entry<'static>> {
    let sum = |text: &str, is_wanted: fn(&Row) -> bool| {
        let hours = estimate.forecast(estimate.rows.iter().filter(|row| is_wanted(row)));
        formula(text, hours.estimate, Shown::Tenths)
    };
    let actors = "SUMPRODUCT(Cast_points,Cast_open)*Base_per_UCP*Drivers*Calibration";
    let to_come = "SUM(Case_to_come)+Actor_hours+SUM(Work_to_come)";
    vec![
        (
            "Use cases, h",
            "Use_case_hours",
            sum("SUM(Case_hours)", |row| matches!(row.subject, Subject::Sized(_))),
            "",
        ),
        (
            "Actors, h",
            "Actor_hours",
            sum(actors, |row| row.subject == Subject::Actors),
            "UCP's actor points, counted once a project.",
        ),
        (
            "Other work, h",
            "Other_hours",
            sum("SUM(Work_hours)", |row| matches!(row.subject, Subject::Work(_))),
            "",
        ),
        (
            "Still to come, h",
            "To_come",
            formula(to_come, estimate.total.estimate - estimate.total.spent, Shown::Tenths),
            "All but the hours that are spent.",
        ),
    ]
}

fn pricing(analysis: &Analysis) -> Vec<Entry<'static>> {
    let (calibration, pricing) = (&analysis.estimate.calibration, &analysis.estimate.scope.pricing);
    let factor = |text: &str, result: f64| formula(text, result, Shown::Factor);
    let by_rate =
        "Stated_rate*IF(Rate_per=\"USP\",Unrated_USP/Hours_per_USP,Unrated_UCP/Hours_per_UCP)";
    // What was learned on top of a stated rate corrects it. A rate typed in replaces what was learned without one.
    let (by_rate, learned) = match analysis.project.settings.rate {
        Some(rate) => {
            let per_point = pricing.factor_per_hour(rate.per);
            (format!("{by_rate}*Learned"), calibration.factor / (centre(rate.hours) * per_point))
        }
        None => (by_rate.to_owned(), calibration.factor),
    };
    let on_usp = "IF(ISNUMBER(Stated_rate),IF(Rate_per=\"USP\",1,0),IF(Basis=\"both\",0.5,IF(Basis=\"USP\",1,0)))";
    let [per_usp, per_ucp] = [Usp, Ucp].map(|it| pricing.base_hours(ByMeasure::only(it, 1.0)));
    vec![
        ("Default hours a UCP", "Hours_per_UCP", input(pricing.hours_per(Ucp)), ""),
        ("Default hours a USP", "Hours_per_USP", input(pricing.hours_per(Usp)), ""),
        (
            "USP to a UCP",
            "USP_per_UCP",
            input(Usp.per_ucp()),
            "For sizes that are stated or assumed.",
        ),
        (
            "Learned from finished work",
            "Learned",
            Cell::Input(Some(learned), Shown::Factor),
            "From history and actual hours. It is not learned again here.",
        ),
        (
            "Part that follows USP",
            "On_USP",
            formula(on_usp, per_usp / pricing.hours_per(Usp), Shown::Percent),
            "",
        ),
        ("Base hours a fuzzy UCP", "Base_per_UCP", factor("(1-On_USP)*Hours_per_UCP", per_ucp), ""),
        ("Base hours a fuzzy USP", "Base_per_USP", factor("On_USP*Hours_per_USP", per_usp), ""),
        (
            "Calibration",
            "Calibration",
            factor(&format!("IF(ISNUMBER(Stated_rate),{by_rate},Learned)"), calibration.factor),
            "Multiplies base hours.",
        ),
    ]
}

fn drivers(analysis: &Analysis) -> Vec<Entry<'static>> {
    let (ratings, unrated) = (&analysis.project.settings.ratings, Ratings::default());
    let factor = |text: &str, result: f64| formula(text, result, Shown::Factor);
    let karner = |ratings: &str| {
        format!(
            "(0.6+0.01*SUMPRODUCT(Driver_T_weight*{ratings}))*(1.4-0.03*SUMPRODUCT(Driver_E_weight*{ratings}))"
        )
    };
    let usp = "0.65+0.01*SUMPRODUCT(((LEFT(Driver_USP_code,1)=\"F\")-(LEFT(Driver_USP_code,1)=\"E\"))*Driver_unrated)";
    let usp_only = "1+0.01*SUMPRODUCT((Driver_UCP_code=\"\")*(Driver_rating-Driver_unrated))";
    let ucp_only = karner("(Driver_unrated+(Driver_USP_code=\"\")*(Driver_rating-Driver_unrated))")
        + "/Unrated_UCP";
    let all = "IF(AND(ISNUMBER(Stated_rate),Rate_per=\"USP\"),(USP_FTA-USP_FAA)/Unrated_USP*UCP_only,UCP_TCF*UCP_ECF/Unrated_UCP*USP_only)";
    let [by_usp, by_ucp] = [Usp, Ucp].map(|it| ratings.relative_adjustment(it));
    vec![
        (
            "TCF × ECF with nothing rated",
            "Unrated_UCP",
            factor(&karner("Driver_unrated"), unrated.adjustment(Ucp)),
            "",
        ),
        ("FTA − FAA with nothing rated", "Unrated_USP", factor(usp, unrated.adjustment(Usp)), ""),
        (
            "Drivers that only USP has",
            "USP_only",
            factor(usp_only, ratings.multiplier() / by_ucp),
            "Used with TCF and ECF.",
        ),
        (
            "Drivers that only UCP has",
            "UCP_only",
            factor(&ucp_only, ratings.multiplier_per(Usp) / by_usp),
            "Used with FTA and FAA, for a rate per USP.",
        ),
        (
            "Drivers",
            "Drivers",
            factor(all, analysis.estimate.scope.pricing.drivers),
            "Multiplies base hours. It is 1 when nothing is rated.",
        ),
    ]
}

fn range(estimate: &Estimate) -> Vec<Entry<'static>> {
    let factor = |text: &str, result: f64| formula(text, result, Shown::Factor);
    let (median, own, deviation) = spread(&estimate.total);
    let noise = "Item_noise*(SUMSQ(Case_to_come)+Actor_hours^2)+SUMPRODUCT(Work_to_come^2*(EXP(Work_variance)-1))";
    let shared = "Calibration_variance*(1-SUMIF(Work_unit,\"h\",Work_to_come)/To_come)^2";
    let item = |sign: f64| {
        let (own, shared) = (ITEM_NOISE.ln_1p(), estimate.calibration.variance);
        let text = format!(
            "EXP(-LN(1+Item_noise)/2{sign:+}*Range_width*SQRT(Calibration_variance+LN(1+Item_noise)))"
        );
        factor(&text, (-own / 2.0 + sign * Z80 * (shared + own).sqrt()).exp())
    };
    vec![
        (
            "Variance of the calibration",
            "Calibration_variance",
            Cell::Input(Some(estimate.calibration.variance), Shown::Factor),
            "Of its logarithm. All use cases share this error.",
        ),
        (
            "Noise of one item",
            "Item_noise",
            input(ITEM_NOISE),
            "Its own variance, as a share of its hours squared.",
        ),
        (
            "Width of the range",
            "Range_width",
            Cell::Number(Z80),
            "Standard deviations to each side, for 80%.",
        ),
        ("One use case, low", "Item_low", item(-1.0), "Times its hours."),
        ("One use case, high", "Item_high", item(1.0), ""),
        (
            "Variance from the items",
            "Own_variance",
            factor(&format!("IF(To_come>0,LN(1+({noise})/To_come^2),0)"), own),
            "",
        ),
        (
            "Median of the hours to come",
            "Median_to_come",
            formula("To_come*EXP(-Own_variance/2)", median, Shown::Tenths),
            "",
        ),
        (
            "Deviation of their logarithm",
            "Deviation",
            factor(&format!("IF(To_come>0,SQRT({shared}+Own_variance),0)"), deviation),
            "",
        ),
    ]
}

/// The median of the hours to come, the variance that the items add, and the whole deviation.
fn spread(total: &Forecast) -> (f64, f64, f64) {
    if total.is_certain() {
        return (0.0, 0.0, 0.0);
    }
    let median = total.quantile(0.5) - total.spent;
    let own = 2.0 * ((total.estimate - total.spent) / median).ln();
    (median, own, ((total.high() - total.spent) / median).ln() / Z80)
}
