//! The rows after the actors. Each turns one more part of the base into the head's.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::common_terms::{AFTER, BEFORE, at_rate_of};
use super::reasons::{self, Topic};
use super::{Kind, NOISE, Row, Version};
use crate::analysis::Analysis;
use crate::estimate::{Calibration, Estimate, Learned, Scope};
use crate::history::{SizeUnit, Total};
use crate::project::{BlockId, Context, Project};
use crate::spec::Settings;
use crate::text::number::decimal;

pub struct Stages {
    /// The total that the rows lead to.
    reached: f64,
    pub rows: Vec<Row>,
    pub has_stale_size: bool,
}

impl Stages {
    /// The earlier rows lead to the total `reached`, and these lead on to `last`.
    pub fn between(base: Version, head: Version, reached: f64, last: f64) -> Self {
        let (before, after) = (&base.analysis.project, &head.analysis.project);
        let said = |topic| reasons::of_settings(before, after, topic);
        let mut stages = Self { reached, rows: Vec::new(), has_stale_size: false };
        stages.add_glossary(base, after);

        let settings = with_settings(&before.settings, &after.settings);
        let stage = Stage::new(base, after, &settings);
        stages.add_scope(Kind::Settings, stage.at_base_size(), said(Topic::Settings));
        stages.add_scale(&stage, stated_growth(base, head));

        let stage = Stage::new(base, after, &with_drivers(settings, &after.settings));
        stages.add_scope(Kind::Drivers, stage.at_own_size(), said(Topic::Drivers));

        let mut reasons = said(Topic::History);
        if base.history.is_some() && head.history.is_some() && base.history != head.history {
            reasons.push("the history table changed".to_owned());
        }
        // A `Rate` that gives way to a new history is part of what that history taught.
        let mut rate = said(Topic::Rate);
        if reasons.is_empty() && !rate.is_empty() {
            let total = Stage::new(base, after, &after.settings).at_own_size();
            stages.add_scope(Kind::Calibration, total, rate);
        } else {
            reasons.append(&mut rate);
        }
        if (last - stages.reached).abs() > NOISE {
            let [old, new] = [base, head].map(|side| &side.analysis.estimate);
            reasons.extend(
                (finished(old) != finished(new)).then(|| "the finished work changed".to_owned()),
            );
            let [old, new] = [old, new].map(|side| decimal(side.calibration.factor, 3));
            reasons.push(format!("factor {old} -> {new}"));
        }
        stages.add_learned(Kind::Calibration, last, reasons);
        stages
    }

    fn add_glossary(&mut self, base: Version, after: &Project) {
        let before = &base.analysis.project;
        // A new language recounts every block, which is no doing of the glossary.
        let is_same_language = before.context.language() == after.context.language();
        let total = if is_same_language { at_base_settings(base, after) } else { self.reached };
        let reasons = reasons::of_glossary(before, after);
        if reasons.is_empty() && (total - self.reached).abs() > NOISE {
            let reason = "work stated in percent costs at least what is spent on it".to_owned();
            return self.add_learned(Kind::Calibration, total, vec![reason]);
        }
        self.add_scope(Kind::Glossary, total, reasons);
    }

    /// With a history in function points, the model takes back every hour that the text added,
    /// until someone updates the project's function points. The text is new scope all the same.
    fn add_scale(&mut self, stage: &Stage, stated_growth: Option<f64>) {
        let total = stage.at_own_size();
        if (total - self.reached).abs() <= NOISE {
            return;
        }
        let way = if total > self.reached { "more" } else { "less" };
        let reason = match stage.follows_stated_size() {
            true => "the estimate follows the project's stated size, and not its text".to_owned(),
            false => format!("by your history, each point costs {way} in a project of this size"),
        };
        // Two measures never grow quite alike, so a size that follows half the way is believed.
        // So is one that rises while the text shrinks.
        let [old, new] = stage.scopes.each_ref().map(Scope::base_hours);
        let followed = stated_growth
            .filter(|&growth| growth <= 0.0 || new > old)
            .map(|growth| growth / (new / old - 1.0));
        let lagging = followed.filter(|&part| part < 0.5 && stage.follows_stated_size());
        self.has_stale_size = lagging.is_some();
        // The part that it did follow is billed again with the drivers, so that part is taken back.
        let delta = total - std::mem::replace(&mut self.reached, total);
        let scope = delta * lagging.map_or(1.0, |part| part.max(0.0));
        self.rows.extend(Row::of_project(Kind::Scale, delta, scope, vec![reason]));
    }

    fn add_scope(&mut self, kind: Kind, total: f64, reasons: Vec<String>) {
        let delta = total - std::mem::replace(&mut self.reached, total);
        self.rows.extend(Row::of_project(kind, delta, delta, reasons));
    }

    fn add_learned(&mut self, kind: Kind, total: f64, reasons: Vec<String>) {
        let delta = total - std::mem::replace(&mut self.reached, total);
        self.rows.extend(Row::of_project(kind, delta, 0.0, reasons));
    }
}

/// Both sides under the same settings, knowing only the base's history and actual hours.
struct Stage {
    scopes: [Scope; 2],
    /// For a project of each side's size, before any actual hours.
    calibrations: [Calibration; 2],
}

impl Stage {
    fn new(base: Version, after: &Project, settings: &Settings) -> Self {
        let sides = [&base.analysis.project, after].map(|side| resettled(side, settings));
        let learned = learned_from(&sides[BEFORE], base);
        let scopes = sides.each_ref().map(|side| Scope::new(side, learned.pricing(settings)));
        let calibrations = [BEFORE, AFTER].map(|side| {
            let mut unfinished = scopes[side].clone();
            unfinished.items.iter_mut().for_each(|item| item.actual = None);
            learned.calibrate(&sides[side], &unfinished)
        });
        Self { scopes, calibrations }
    }

    fn at_base_size(&self) -> f64 {
        self.hours(BEFORE)
    }

    fn at_own_size(&self) -> f64 {
        self.hours(AFTER)
    }

    /// The head's hours, at the rate for a project of this side's size.
    fn hours(&self, side: usize) -> f64 {
        let mut calibration = self.calibrations[side].clone();
        calibration.update_with_actuals(&self.scopes[BEFORE]);
        Estimate::priced(self.scopes[AFTER].clone(), calibration).total.estimate
    }

    /// Whether the model gives both texts the same total, as it does with a stated size.
    fn follows_stated_size(&self) -> bool {
        let [old, new] = [BEFORE, AFTER]
            .map(|side| self.scopes[side].base_hours() * self.calibrations[side].factor);
        (old - new).abs() < NOISE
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
        let definitions = project.context.definitions.clone();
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

/// What the total follows, where that is not the text: the size in the history's unit, and `KLOC`.
fn stated_sizes(side: Version) -> [Option<f64>; 2] {
    let Analysis { project, learned, estimate, .. } = side.analysis;
    let in_history = learned.past(project, &estimate.scope).filter(|(data, _)| {
        matches!(data.size_unit, SizeUnit::Other(_) | SizeUnit::Total(Total::Kloc))
    });
    [in_history.map(|(_, size)| size), project.settings.kloc]
}

/// 0.1 for `fp: 300` to `fp: 330`. Of two stated sizes, the one that moved more counts.
fn stated_growth(base: Version, head: Version) -> Option<f64> {
    let sizes = stated_sizes(base).into_iter().zip(stated_sizes(head));
    let growths = sizes.filter_map(|(old, new)| Some(new? / old? - 1.0));
    growths.max_by(|one, other| one.abs().total_cmp(&other.abs()))
}

fn learned_from(project: &Project, side: Version) -> Arc<Learned> {
    match &side.analysis.learned {
        kept if kept.suits(project, side.history) => kept.clone(),
        _ => Arc::new(Learned::new(project, side.history)),
    }
}

/// What rework takes off the open use cases. A finished one that grows seems to have been built
/// faster, and a slow one that is removed is forgotten.
pub fn refund_through_rate(base: Version, head: Version, items: &[Row]) -> f64 {
    let (before, after) = (&base.analysis.project, &head.analysis.project);
    let written = |id| Some(after.block(id).planning()?.actual?.value);
    let reworked = items.iter().filter(|row| row.rework.is_some()).filter_map(|row| {
        let [old, new] = row.blocks;
        let hours = before.block(old?).planning()?.final_hours()?;
        new.is_none_or(|new| written(new) == Some(hours)).then_some((old?, new))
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
    let learned = learned_from(&as_built, head);
    let scope = |project: &Project| Scope::new(project, learned.pricing(&project.settings));
    let calibration = learned.calibrate(&as_built, &scope(&as_built));
    let total = Estimate::priced(scope(after), calibration).total.estimate;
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
