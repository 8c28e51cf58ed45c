use std::path::PathBuf;

use super::{Outcome, Status, output, projects};
use crate::analysis::Analysis;
use crate::estimate::{self, Estimate, Subject};
use crate::history::{Entry, Selection};
use crate::spec::values;
use crate::text::{
    escape,
    number::{counted, rounded},
};
use crate::workspace::disk::{self, FileError, Replace};
use crate::workspace::{Loaded, history, lock};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder [default: the current folder]
    path: Option<PathBuf>,
    /// What the whole project took, such as 1900h or "12 months"
    #[arg(long, value_name = "EFFORT")]
    actual: String,
}

pub fn run(args: &Args) -> Outcome {
    let (loaded, status) = projects::load(args.path.as_slice())?;
    let [loaded] = loaded else {
        return Err(
            "there is more than one project here; name the folder of the finished one".into()
        );
    };
    let (analysis, project) = (&loaded.analysis, &loaded.analysis.project);
    // A table that is missing or unusable is an error in the settings, which is for `write` to judge.
    let is_sound =
        analysis.blocks_with_errors().into_iter().flat_map(|block| analysis.findings(block)).all(
            |finding| {
                finding.severity != crate::text::Severity::Error
                    || finding.rule == "unusable-calibration"
            },
        );
    if status != Status::Fine || !is_sound {
        return Err("the project has errors, so its size may be wrong; run `reqlens check` and mend them first".into());
    }
    let (built, postponed) = without_postponed(analysis);
    if built.estimate.scope.use_cases == 0 {
        return Err("the project has no use cases, so it has no size to record".into());
    }
    let actual = values::effort(&args.actual, project.context.language())
        .map_err(|problem| format!("--actual: {problem}"))?;
    let (fixed, part) = work(&built.estimate);
    if actual <= 0.0 {
        return Err("--actual must be above 0 h".into());
    } else if actual <= fixed {
        return Err(format!(
            "--actual must be above {} h, which is what the `Work` blocks take",
            rounded(fixed)
        )
        .into());
    }
    // Estimates add `Work` on top of what the history gives, so it must not be in both.
    let hours = (actual - fixed) / (1.0 + part);
    let work = actual - hours;
    let path = write(loaded, &estimate::record(&built.project, hours))?;
    let less = if work > 0.0 {
        format!(" ({} h less {} h of `Work`)", rounded(actual), rounded(work))
    } else {
        String::new()
    };
    let done =
        format!("Recorded {} in {}: {} h{less}.", project.name, disk::shown(&path), rounded(hours));
    output::print(&format!("{}\n", escape::terminal(&done)))?;
    if postponed > 0 {
        output::print(&format!("Left out as postponed: {}.\n", counted(postponed, "item")))?;
    }
    Ok(Status::Fine)
}

/// What was put off took none of the hours, so its size would make the team look faster than it is.
fn without_postponed(analysis: &Analysis) -> (Analysis, usize) {
    let project = &analysis.project;
    let (later, built): (Vec<_>, Vec<_>) = (project.blocks().map(|(_, it)| it.counted.clone()))
        .partition(|it| it.block.planning().is_some_and(|it| it.is_for_later()));
    let built = project.with_blocks(&project.context, built);
    (Analysis::new(built, analysis.learned.clone()), later.len())
}

/// The `Work` that is known in hours, and the rest as a part of the use cases' hours: 0.25 for `25%`.
fn work(estimate: &Estimate) -> (f64, f64) {
    let (mut fixed, mut in_percent, mut use_cases) = (0.0, 0.0, 0.0);
    for (item, row) in estimate.scope.items.iter().zip(&estimate.rows) {
        match row.subject {
            Subject::Work(_) if item.is_percent_work() => in_percent += row.hours,
            Subject::Work(_) => fixed += row.hours,
            Subject::Sized(_) => use_cases += row.hours,
            Subject::Actors => {}
        }
    }
    (fixed, if use_cases > 0.0 { in_percent / use_cases } else { 0.0 })
}

fn write(
    loaded: &Loaded,
    entry: &Entry,
) -> Result<PathBuf, Box<dyn std::error::Error + Send + Sync>> {
    let (root, settings) = (&loaded.target.root, &loaded.analysis.project.settings);
    let written = &settings
        .history
        .as_ref()
        .ok_or("the project names no history; add `History: history.csv` to its `Project:` block")?
        .value;
    let path = history::new_path(root, written)?;
    // Writing to a link's own path would replace the link with a copy.
    let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
    let folder = real.parent().unwrap_or(&real);
    let _lock = lock::folder(folder).map_err(|error| FileError::io(folder, &error))?;
    if path.symlink_metadata().is_err() {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            return Err(format!(
                "{written}: a new history is written as CSV; end its name in .csv"
            )
            .into());
        }
        disk::write(&path, &entry.table(), Replace::Nothing)?;
        return Ok(path);
    }
    let before = history::read(root, settings)
        .transpose()
        .map_err(|problem| format!("{written}: {problem}"))?
        .unwrap_or_default();
    let after = match before.trim_ascii() {
        [] => entry.table(),
        _ => entry
            .appended(&before, &Selection::of(settings))
            .map_err(|problem| problem.in_file(written))?,
    };
    disk::write(&real, &after, Replace::Unchanged(&before))?;
    Ok(path)
}
