//! What COCOMO reads from a case: its lines of code, ratings and mode.

use crate::drivers::cocomo::{Edition, FactorId, Mode, Rating, Ratings};
use crate::history::{Case, Dataset, EffortUnit, Kind, Total, Value};
use crate::models::Lack;

pub fn kloc(case: &Case) -> Result<f64, Lack> {
    case.measures.get(Total::Kloc).filter(|&kloc| kloc > 0.0).ok_or_else(|| {
        Lack::new(
            "lines of code",
            "add `KLOC` or `Lines per point` under `COCOMO`, or a `kloc` column to a table",
        )
    })
}

/// The rows that give their lines of code, if there are at least `least`.
pub fn rows_with_kloc(data: &Dataset, least: usize) -> Result<Dataset, Lack> {
    Lack::unless_rows(data, least)?;
    let sized = data.subset((0..data.rows.len()).filter(|&row| kloc(&data.rows[row].case).is_ok()));
    if sized.rows.len() < least {
        let needs = format!("lines of code for {least} finished projects");
        return Err(Lack::new(needs, "fill in a `kloc` column in the `History` table"));
    }
    Ok(sized)
}

/// One person-month in the data's unit of effort.
pub fn person_month(data: &Dataset) -> Result<f64, Lack> {
    let hours = Lack::unless_effort_unit(data)?;
    Ok(EffortUnit::Months.hours().unwrap_or(hours) / hours)
}

/// Where a dataset keeps its ratings, and its unit of effort.
#[derive(Clone, Debug)]
pub struct Columns {
    factors: Vec<(usize, FactorId)>,
    mode: Option<usize>,
    /// The edition that the columns' acronyms come from.
    pub edition: Edition,
    pub person_month: f64,
    data: Dataset,
}

impl Columns {
    pub fn of(data: &Dataset) -> Result<Self, Lack> {
        let (mut factors, mut lead_of_81) = (Vec::new(), 0);
        for (index, column) in data.columns.iter().enumerate() {
            let Kind::Cocomo(acronym) = &column.kind else { continue };
            let Some(id) = FactorId::named(acronym) else { continue };
            let is_in = |edition| {
                let scale = id.factor().scale(edition);
                i32::from(scale.is_some_and(|scale| scale.acronym.eq_ignore_ascii_case(acronym)))
            };
            lead_of_81 += is_in(Edition::Cocomo81) - is_in(Edition::Cocomo2);
            factors.push((index, id));
        }
        let mode = data.column("mode").or_else(|| data.column("dev_mode"));
        let is_81 = lead_of_81 > 0 || (lead_of_81 == 0 && mode.is_some());
        let edition = if is_81 { Edition::Cocomo81 } else { Edition::Cocomo2 };
        Ok(Self {
            factors,
            mode,
            edition,
            person_month: person_month(data)?,
            data: data.subset([]),
        })
    }

    pub fn ratings(&self, case: &Case) -> Ratings {
        if let Some(own) = case.measures.cocomo.as_ref().filter(|&own| *own != Ratings::default()) {
            return own.clone();
        }
        let mut ratings = Ratings::default();
        ratings.mode = self.mode.and_then(|column| Mode::parse(self.data.label(case, column)?));
        for &(column, id) in &self.factors {
            let Value::Rating { level, multiplier } = case.values[column] else { continue };
            // A multiplier beyond the published scale has no level, so it stands as given.
            let on_scale =
                id.factor().scales().any(|scale| (scale.value(level) - multiplier).abs() < 1e-9);
            let rating = if on_scale { Rating::Level(level) } else { Rating::Value(multiplier) };
            ratings.rate(id, rating);
        }
        ratings
    }
}
