//! The rows after the actors. Each turns one more part of the base into the head's.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::reasons::{self, Topic};
use super::yardstick::at_rate_of;
use super::{Kind, NOISE, Row, Version};
use crate::estimate::{Estimate, Learned, Scope};
use crate::project::{BlockId, Context, Project};
use crate::spec::{Definitions, Settings};
use crate::text::number::decimal;

/// The rows so far lead to the total `reached`, and these lead on to `last`.
pub fn rows(base: Version, head: Version, reached: f64, last: f64) -> Vec<Row> {
    let (before, after) = (&base.analysis.project, &head.analysis.project);
    let said = |topic| reasons::of_settings(before, after, topic);
    let mut steps = Steps { reached, rows: Vec::new() };
    // A new language recounts every block, which is no doing of the glossary.
    let is_same_language = before.context.language() == after.context.language();
    let with_glossary = if is_same_language { at_base_settings(base, after) } else { reached };
    steps.reach(Kind::Glossary, with_glossary, reasons::of_glossary(before, after));

    let settings = with_settings(&before.settings, &after.settings);
    let [total, _] = totals(base, after, &settings);
    steps.reach(Kind::Settings, total, said(Topic::Settings));

    let [total, rescaled] = totals(base, after, &with_drivers(settings, &after.settings));
    steps.reach(Kind::Drivers, total, said(Topic::Drivers));

    // Finished work moves the rate too, and then the two effects cannot be told apart.
    let is_same_record = finished(&base.analysis.estimate) == finished(&head.analysis.estimate);
    if is_same_record && (rescaled - total).abs() > NOISE {
        let way = if rescaled > total { "more" } else { "less" };
        let reason = format!("by your history, each point costs {way} in a project of this size");
        steps.reach(Kind::Scale, rescaled, vec![reason]);
    }

    let mut reasons = said(Topic::Calibration);
    if base.history.is_some() && head.history.is_some() && base.history != head.history {
        reasons.push("the history table changed".to_owned());
    }
    if (last - steps.reached).abs() > NOISE {
        reasons.extend((!is_same_record).then(|| "the finished work changed".to_owned()));
        let [old, new] =
            [base, head].map(|side| decimal(side.analysis.estimate.calibration.factor, 3));
        reasons.push(format!("factor {old} -> {new}"));
    }
    steps.reach(Kind::Calibration, last, reasons);
    steps.rows
}

struct Steps {
    reached: f64,
    rows: Vec<Row>,
}

impl Steps {
    fn reach(&mut self, kind: Kind, total: f64, reasons: Vec<String>) {
        self.rows.extend(Row::of_project(kind, total - self.reached, reasons));
        self.reached = total;
    }
}

/// The head's text and glossary, at the base's settings and rate.
fn at_base_settings(base: Version, after: &Project) -> f64 {
    let project = resettled(after, &base.analysis.project.settings);
    let scope = Scope::new(&project, base.analysis.estimate.scope.pricing);
    at_rate_of(base.analysis, scope).total.estimate
}

/// The project's text and glossary under other settings.
fn resettled(project: &Project, settings: &Settings) -> Project {
    let mut changed = if settings.counting.unwrap_or_default() == project.context.rules.counting {
        project.clone()
    } else {
        let blocks = project.definitions.iter().map(|&id| project.block(id));
        let definitions = Definitions::new(blocks, &project.settings.system);
        project.recounted(&Context::new(project.context.language(), definitions, settings, None))
    };
    changed.settings = Arc::new(settings.clone());
    changed
}

/// The head's settings, with the base's drivers and all that its rate rests on.
fn with_settings(before: &Settings, after: &Settings) -> Settings {
    Settings { size_basis: after.size_basis, counting: after.counting, ..before.clone() }
}

fn with_drivers(settings: Settings, after: &Settings) -> Settings {
    Settings {
        ratings: after.ratings,
        cocomo: after.cocomo.clone(),
        lines_per_point: after.lines_per_point,
        kloc: after.kloc,
        attributes: after.attributes.clone(),
        ..settings
    }
}

/// The head's hours under these settings and the base's history: at the rate for a project of the
/// base's size, and at the rate for one of its own.
fn totals(base: Version, after: &Project, settings: &Settings) -> [f64; 2] {
    let [before, after] = [&base.analysis.project, after].map(|side| resettled(side, settings));
    let learned = learned_from(&before, base);
    [&before, &after].map(|teacher| total_at_rate_of(teacher, &learned, &after))
}

fn learned_from(project: &Project, side: Version) -> Arc<Learned> {
    match &side.analysis.learned {
        kept if kept.suits(project, side.history) => kept.clone(),
        _ => Arc::new(Learned::new(project, side.history)),
    }
}

fn total_at_rate_of(teacher: &Project, learned: &Learned, project: &Project) -> f64 {
    let scope = |project: &Project| Scope::new(project, learned.pricing(&project.settings));
    Estimate::priced(scope(project), learned.calibrate(teacher, &scope(teacher))).total.estimate
}

/// What rework takes off the open use cases. A finished one that grows seems to have been built
/// faster, and a slow one that is removed is forgotten.
pub fn refund_through_rate(base: Version, head: Version, items: &[Row]) -> f64 {
    let (before, after) = (&base.analysis.project, &head.analysis.project);
    let actual = |side: &Project, id| Some(side.block(id).planning()?.actual?.value);
    let reworked = items.iter().filter(|row| row.rework.is_some()).filter_map(|row| {
        let [old, new] = row.blocks;
        let hours = actual(before, old?)?;
        new.is_none_or(|new| actual(after, new) == Some(hours)).then_some((old?, new))
    });
    let (built, rewritten): (Vec<BlockId>, FxHashSet<Option<BlockId>>) = reworked.unzip();
    if built.is_empty() {
        return 0.0;
    }
    let others = after.blocks().filter(|(id, _)| !rewritten.contains(&Some(*id)));
    let built =
        built.iter().map(|&id| after.context.count(before.placed(id).counted.block.clone()));
    let blocks = others.map(|(_, placed)| placed.counted.clone()).chain(built).collect();
    let as_built = after.with_blocks(&after.context, blocks);
    let total = total_at_rate_of(&as_built, &learned_from(&as_built, head), after);
    Some(total - head.analysis.estimate.total.estimate).filter(|it| *it > NOISE).unwrap_or(0.0)
}

/// What the finished items were sized at and took, in no particular order.
fn finished(estimate: &Estimate) -> Vec<(u64, u64)> {
    let items = estimate.scope.items.iter();
    let mut record: Vec<_> =
        items.filter_map(|item| Some((item.base.to_bits(), item.actual?.to_bits()))).collect();
    record.sort_unstable();
    record
}
