//! What was learned, in words.

use super::inputs::{COCOMO, FIRST_FEATURE};
use super::many::Many;
use super::prior::{default_rate, drivers_effect};
use crate::history::{Case, Dataset, Kind, Row, Value};
use crate::models::Feature;
use crate::text::number::{decimal, rounded};

const RULES_SHOWN: usize = 8;

fn figure(value: f64) -> String {
    let places = match value {
        ..0.1 => 4,
        ..10.0 => 2,
        _ => 1,
    };
    decimal(value, places)
}

pub fn per_size(data: &Dataset, rate: f64) -> String {
    format!("{} {}", figure(rate), data.rate_unit())
}

pub fn rate(data: &Dataset, rate: f64) -> String {
    let against = default_rate(data)
        .map(|default| format!(", {} times the default rate", decimal(rate / default, 2)));
    format!("This team takes {}{}.", per_size(data, rate), against.unwrap_or_default())
}

/// Warns of a size beyond a factor of two from every past project's, or of an input beyond them all.
pub fn outside(
    data: &Dataset,
    case: &Case,
    columns: impl IntoIterator<Item = usize>,
) -> Option<String> {
    let beyond = |name: &str, own: f64, margin: f64, of: &dyn Fn(&Row) -> Option<f64>| {
        let (low, high) = data
            .rows
            .iter()
            .filter_map(|row| of(row))
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        (low <= high && (own * margin < low || own > high * margin)).then(|| {
            let (own, low, high) = (figure(own), figure(low), figure(high));
            let theirs = if low == high { low } else { format!("{low} to {high}") };
            format!("its {name} is {own}, and theirs {theirs}")
        })
    };
    let input = |column: usize| {
        beyond(&data.columns[column].name, case.values[column].number()?, 1.0, &|row| {
            row.case.values[column].number()
        })
    };
    let size = beyond("size", case.size, 2.0, &|row| Some(row.case.size));
    let reasons: Vec<String> =
        size.into_iter().chain(columns.into_iter().filter_map(input)).collect();
    (!reasons.is_empty())
        .then(|| format!("This project lies outside the past ones: {}.", reasons.join("; ")))
}

pub fn many(model: &Many, case: &Case) -> Vec<String> {
    let mut sentences = vec![
        rate(&model.data, (model.mean_log_rate + model.consequents[0]).exp()),
        format!("Twice the size takes {} times the effort.", decimal(model.exponent().exp2(), 2)),
    ];
    if model.inputs.columns == 0 {
        return sentences;
    } else if model.belief < 0.5 {
        sentences.push("The history gives little evidence that its inputs move the rate beyond their published effects.".to_owned());
    }
    let mut rules: Vec<(f64, String)> =
        (0..model.inputs.features.len()).filter_map(|feature| rule(model, feature, case)).collect();
    rules.sort_by(|a, b| b.0.total_cmp(&a.0));
    sentences.extend(rules.into_iter().take(RULES_SHOWN).map(|(_, sentence)| sentence));
    sentences.push(most_similar(model, case));
    sentences
}

/// A feature's rules and their strength, unless they move the rate by less than 2%.
fn rule(model: &Many, index: usize, case: &Case) -> Option<(f64, String)> {
    let (feature, data) = (&model.inputs.features[index], &model.data);
    let column = &data.columns[feature.column];
    let learned = model.consequents[FIRST_FEATURE + index];
    let change = |effect: f64| format!("{:+.0}%", 100.0 * effect.exp_m1());
    let (strength, sentence) = match (&column.kind, feature.category()) {
        (Kind::Category(labels), Some(label)) => (
            learned.abs(),
            format!(
                "If {} is {}, the rate moves by {}.",
                column.name,
                labels[label],
                change(learned)
            ),
        ),
        _ => {
            let [(low, at_low), (high, at_high)] = ends(model, feature, learned, case)?;
            let sentence = format!(
                "If {} is {high} rather than {low}, the rate moves by {}.",
                column.name,
                change(at_high - at_low)
            );
            ((at_high - at_low).abs(), sentence)
        }
    };
    (strength >= 0.02).then_some((strength, sentence))
}

/// A column's lowest and highest past value, each with its published and learned effect.
fn ends(model: &Many, feature: &Feature, learned: f64, case: &Case) -> Option<[(String, f64); 2]> {
    let shown = |value: Value| {
        if let Value::Rating { level, .. } = value { Some(level) } else { value.number() }
    };
    let values = || {
        model.data.rows.iter().filter_map(|row| {
            Some((shown(row.case.values[feature.column])?, row.case.values[feature.column]))
        })
    };
    let ends = [
        values().min_by(|a, b| a.0.total_cmp(&b.0))?,
        values().max_by(|a, b| a.0.total_cmp(&b.0))?,
    ];
    Some(ends.map(|(number, value)| {
        let mut case = case.clone();
        case.values[feature.column] = value;
        let cocomo = value
            .number()
            .filter(|_| model.inputs.multipliers.holds(feature.column))
            .map_or(0.0, f64::ln);
        let effect = learned * feature.of(&case)
            + model.consequents[COCOMO] * cocomo
            + drivers_effect(&model.data, &case);
        let name = match value {
            Value::Rating { .. } => {
                crate::drivers::cocomo::LEVELS[(number.round() as usize).min(5)].to_owned()
            }
            _ => decimal(number, 2),
        };
        (name, effect)
    }))
}

fn most_similar(model: &Many, case: &Case) -> String {
    let mut past: Vec<_> =
        model.distances(&model.inputs.terms(case)).into_iter().zip(&model.data.rows).collect();
    past.select_nth_unstable_by(2, |a, b| a.0.total_cmp(&b.0).then(b.1.line.cmp(&a.1.line)));
    past[..3].sort_by(|a, b| a.0.total_cmp(&b.0));
    let unit = model.data.effort_unit.name();
    let name = |row: &Row| match model.data.rows.iter().filter(|it| it.name == row.name).count() {
        1 => row.name.clone(),
        _ => format!("{} on line {}", row.name, row.line),
    };
    let named: Vec<String> = past[..3]
        .iter()
        .map(|(_, row)| {
            format!(
                "{} ({} {unit} for a size of {})",
                name(row),
                rounded(row.effort),
                rounded(row.case.size)
            )
        })
        .collect();
    format!("The most similar past projects are {}.", named.join(", "))
}
