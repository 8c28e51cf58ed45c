//! What an estimate rests on, in words.

use std::collections::BTreeSet;

use crate::analysis::Analysis;
use crate::estimate::{Calibration, Evidence, Note, Source};
use crate::history::{Columns, SizeUnit, UnitSource};
use crate::project::BlockId;
use crate::spec::{Rate, Status};
use crate::text::number::{counted, decimal, rounded};
use crate::text::words::shortened;

/// The short answer comes first.
pub fn sentences(calibration: &Calibration) -> Vec<String> {
    let is_outdated =
        |note: &&Note| **note == Note::DefaultRate && calibration.source != Source::Uncalibrated;
    let (first, rest): (Vec<&Note>, Vec<&Note>) = (calibration.notes.iter())
        .filter(|note| !is_outdated(note))
        .partition(|note| matches!(note, Note::Actuals { .. } | Note::NoUseCase(_)));
    first
        .into_iter()
        .chain(rest)
        .flat_map(|note| [Some(fact(note)), advice(note)])
        .flatten()
        .collect()
}

/// All that moves the figure, each in a word or two: `["history", "actuals"]`.
pub fn rests_on(calibration: &Calibration) -> Vec<&'static str> {
    let name = |note: &Note| match note {
        Note::DefaultRate => Some("default rate"),
        Note::StatedRate(_) | Note::RateBlended => Some("stated rate"),
        Note::Model { evidence: Evidence::LearnedFrom(_), .. } => Some("history"),
        Note::Model { .. } => Some("published formula"),
        Note::Actuals { .. } => Some("actuals"),
        _ => None,
    };
    calibration.notes.iter().filter_map(name).collect()
}

/// What is counted in full, and perhaps should not be.
pub fn doubts_about_scope(analysis: &Analysis) -> Vec<String> {
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    let mut values = Vec::new();
    for block in estimate.rows.iter().filter_map(|row| Some(project.block(row.subject.block()?))) {
        let Some(planning) = block.planning() else { continue };
        let status = planning.status.filter(|it| !matches!(it.value, Status::Done | Status::Open));
        let span = status
            .map(|status| status.span)
            .or(planning.priority.filter(|_| planning.is_for_later()));
        values.extend(span.map(|span| block.prose(span)));
    }
    let listed = |names: BTreeSet<String>| shortened(&Vec::from_iter(names).join(", "), 200);
    let unsure = (!values.is_empty()).then(|| {
        let names = listed(values.iter().map(|value| format!("`{value}`")).collect());
        format!("Counted as still to build: {} marked {names}.", counted(values.len(), "item"))
    });
    // `Allow: doubtful-work` says that the work is extra, and silences this too.
    let is_reported = |id: &BlockId| analysis.findings(*id).any(|it| it.rule == "doubtful-work");
    let overheads: BTreeSet<String> = estimate
        .overheads(project)
        .filter(is_reported)
        .map(|id| project.block(id).name())
        .collect();
    let doubled = (!overheads.is_empty()).then(|| {
        let names = listed(overheads);
        format!("The rate is taken to cover management and testing already, so this may count twice: {names}.")
    });
    unsure.into_iter().chain(doubled).collect()
}

fn fact(note: &Note) -> String {
    match note {
        Note::DefaultRate => "Uncalibrated: the rate is the median of 27 published projects, and your team's may differ widely.".to_owned(),
        Note::StatedRate(rate) => stated_rate(rate),
        Note::Model { name, evidence, factor } => format!(
            "The {name} model, {}, gives {} times this project's uncalibrated hours.",
            history_behind(*evidence),
            decimal(*factor, 2)
        ),
        Note::NoUseCase(name) => format!("The {name} model needs a use case to put its hours on."),
        Note::RateBlended => "The history's rate is drawn toward your `Rate`, and its scatter sets the range.".to_owned(),
        Note::RateReplaced => "The model takes the place of your `Rate`.".to_owned(),
        Note::ModelWarning(warning) => warning.clone(),
        Note::Columns(read) => columns(read),
        Note::OwnRowLeftOut => "The history's row for this project is left out.".to_owned(),
        Note::Actuals { finished, actual, expected, change } => format!(
            "{} took {} h against {} h expected, so the rest is multiplied by {}.",
            counted(*finished, "finished use case"),
            rounded(*actual),
            rounded(*expected),
            decimal(*change, 2),
        ),
        Note::LearnedWeights => "Base hours follow what each kind of element has cost in the finished use cases.".to_owned(),
    }
}

fn advice(note: &Note) -> Option<String> {
    let remedy = match note {
        Note::DefaultRate => "add a `Rate`, a `History` of finished projects, or `Actual` hours",
        Note::StatedRate(rate) if rate.hours.low == rate.hours.high => {
            "state the rate as an 80% range, or add a `History`"
        }
        _ => return None,
    };
    Some(format!("To narrow the range, {remedy}."))
}

fn columns(Columns { effort, unit, unit_source, size, size_unit }: &Columns) -> String {
    let unit = unit.in_full();
    let unit = match unit_source {
        UnitSource::Setting | UnitSource::Header => format!("in {unit}"),
        UnitSource::Remark => format!("in {unit}, as a title or remark says"),
        UnitSource::Rows => format!("in each row's own unit, such as {unit}"),
        UnitSource::Assumed => format!("taken to be {unit}"),
    };
    let size_unit = match size_unit {
        SizeUnit::Other(name) if name == size => String::new(),
        _ => format!(" ({})", size_unit.name()),
    };
    format!("The history's effort is `{effort}` ({unit}), and its size is `{size}`{size_unit}.")
}

fn stated_rate(rate: &Rate) -> String {
    let (low, high) = (decimal(rate.hours.low, 2), decimal(rate.hours.high, 2));
    let hours = if low == high { low } else { format!("{low}-{high}") };
    format!("Your stated rate of {hours} h per adjusted {}.", rate.per)
}

fn history_behind(evidence: Evidence) -> String {
    match evidence {
        Evidence::LearnedFrom(rows) => format!("with a history of {}", counted(rows, "project")),
        Evidence::TestedOn(rows) => {
            format!(
                "as published, with a range from its errors on {}",
                counted(rows, "past project")
            )
        }
        Evidence::None => "with no history to test it on".to_owned(),
    }
}
