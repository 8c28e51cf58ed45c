use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;

use super::{Outcome, Status, output, projects};
use crate::analysis::Analysis;
use crate::estimate::Fit;
use crate::estimate::plan::{self, GroupBy};
use crate::models::Choice;
use crate::report::estimate::{self, View};
use crate::report::{Document, Located};
use crate::text::number::counted;
use crate::workspace::Loaded;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders [default: the current folder]
    paths: Vec<PathBuf>,
    /// Add the hours up in groups
    #[arg(long, value_enum)]
    by: Option<GroupBy>,
    /// Estimate with this model (NAME or NAME:option=value,...), or show all side by side
    #[arg(long, value_name = "NAME|all")]
    model: Option<String>,
    /// Also give the figure to quote: the hours that are enough with this confidence
    #[arg(long, value_name = "PERCENT", value_parser = confidence)]
    confidence: Option<f64>,
    /// Show what fits the project's budget, by priority
    #[arg(long)]
    fit: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

fn confidence(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(percent) if (1.0..100.0).contains(&percent) => Ok(percent / 100.0),
        _ => Err("write a percentage from 1 to below 100, such as 90".to_owned()),
    }
}

pub fn run(args: &Args) -> Outcome {
    let (loaded, status) = projects::load(&args.paths)?;
    let readable = loaded.iter().filter(|loaded| !loaded.analysis.project.files.is_empty());
    let views = readable.map(|loaded| view(loaded, args)).collect::<Result<Vec<_>, _>>()?;
    let pages = |render: fn(&Document) -> String| {
        views.iter().map(|view| render(&estimate::page(view))).collect::<Vec<_>>().join("\n")
    };
    output::print(&match args.format {
        Format::Text => pages(Document::text),
        Format::Markdown => pages(Document::markdown),
        Format::Json => estimate::json(&views)?,
        Format::Csv => estimate::csv(&views)?,
    })?;
    if status == Status::Incomplete {
        output::warning(&"the figures leave out every file that could not be read");
    }
    let errors: usize = views.iter().map(|view| view.errors.len()).sum();
    if errors > 0 && matches!(args.format, Format::Json | Format::Csv) {
        output::warning(&format!(
            "errors in {} may affect the figures; `reqlens check` shows them",
            counted(errors, "block")
        ));
    }
    if matches!(args.format, Format::Json | Format::Csv) {
        views.iter().flat_map(View::misfits).for_each(|misfit| output::warning(&misfit));
    }
    Ok(status.max(if errors > 0 { Status::Findings } else { Status::Fine }))
}

fn with_model(analysis: &Analysis, model: &str) -> Result<Analysis, String> {
    let choice = Choice::parse(model).map_err(|error| error.to_string())?;
    let learned = analysis
        .learned
        .with_model(&analysis.project, &choice)
        .map_err(|lack| format!("{} {lack}", choice.name))?;
    Ok(Analysis::new(analysis.project.clone(), Arc::new(learned)))
}

fn view<'a>(loaded: &'a Loaded, args: &Args) -> Result<View<'a>, String> {
    let all = args.model.as_ref().is_some_and(|model| model.eq_ignore_ascii_case("all"));
    let analysis = match args.model.as_ref().filter(|_| !all) {
        // Like the projects, it lives until the process ends.
        Some(model) => Box::leak(Box::new(with_model(&loaded.analysis, model)?)),
        None => &loaded.analysis,
    };
    if all && matches!(args.format, Format::Csv) {
        return Err("`--model all` has no CSV form; use `--format json` or `markdown`".to_owned());
    }
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    for problem in estimate.calibration.errors.iter().chain(&estimate.calibration.doubts) {
        output::warning(&problem.message);
    }
    let fit = match (args.fit, project.settings.budget_hours()) {
        (false, _) => None,
        (true, Some(budget)) => Some(Fit::new(project, estimate, budget, args.confidence)),
        (true, None) => {
            return Err(format!(
                "`--fit` needs a budget; add `Budget: 900 h` to the `Project:` block of {}",
                project.name
            ));
        }
    };
    Ok(View {
        located: Located { analysis, ..projects::locate(loaded) },
        opinions: if all { analysis.learned.opinions(project) } else { Vec::new() },
        groups: args.by.map(|by| (by, plan::groups(project, estimate, by))),
        confidence: args.confidence,
        fit,
        errors: analysis.blocks_with_errors(),
    })
}
