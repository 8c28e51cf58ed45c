use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Outcome, Status, output};
use crate::history::{Loaded, MAX_BYTES, Problem, Selection, Table};
use crate::models::evaluation::{Evaluation, evaluate};
use crate::models::folds::Scheme;
use crate::models::{BadModel, Choice, DEFAULT, Lack};
use crate::report;
use crate::text::number::counted;
use crate::workspace::disk;

const WARNINGS_SHOWN: usize = 20;
/// A run that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// A table of finished projects: CSV, .xlsx or ARFF
    table: PathBuf,
    /// The column of actual effort, as NAME or "NAME in hours" (or days, or months)
    #[arg(long, value_name = "COLUMN")]
    effort: Option<String>,
    /// The column of size, as NAME or "NAME in UCP" (or USP, KLOC, lines)
    #[arg(long, value_name = "COLUMN")]
    size: Option<String>,
    /// Columns known before a project starts [default: the recognised cost drivers]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    inputs: Option<Vec<String>>,
    /// Inputs whose numbers are labels, not amounts
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    categorical: Vec<String>,
    /// NAME, NAME:option=value,... or all; may be repeated
    #[arg(long, value_name = "NAME", default_value = DEFAULT)]
    model: Vec<String>,
    /// loo, holdout, or folds by repeats as in 10x3 [default: loo up to 200 rows]
    #[arg(long, value_name = "SCHEME")]
    cv: Option<Scheme>,
    /// Seeds the folds and the models
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let models = models(&args.model)?;
    let file = disk::shown(&args.table);
    let selection = Selection {
        effort: args.effort.clone(),
        size: args.size.clone(),
        inputs: args.inputs.clone(),
        categorical: args.categorical.clone(),
        ..Selection::default()
    };
    let bytes = disk::read(&args.table, MAX_BYTES)?;
    let loaded = Table::read(&bytes)
        .and_then(|table| table.load(&selection))
        .map_err(|problem| problem.in_file(&file))?;
    warn(&file, &loaded.warnings);
    let evaluation = with_progress(args, &loaded, &models)
        .map_err(|lack| format!("{file}: evaluating {lack}"))?;
    output::print(&match args.format {
        Format::Text => report::evaluation::text(&file, &loaded, &evaluation),
        Format::Json => report::evaluation::json(&file, &loaded, &evaluation),
    })?;
    // With `all`, some models always lack something. One that was named had to run.
    let was_named = |name: &str| {
        args.model.iter().any(|text| Choice::parse(text).is_ok_and(|choice| choice.name == name))
    };
    let mut status = Status::Fine;
    for (name, lack) in evaluation.skipped.iter().filter(|(name, _)| was_named(name)) {
        output::error(&format!("{name} {lack}"));
        status = Status::Incomplete;
    }
    Ok(status)
}

/// The models asked for, then the baselines, each once.
fn models(asked: &[String]) -> Result<Vec<Choice>, BadModel> {
    let mut models: Vec<Choice> = Vec::new();
    for text in asked.iter().map(String::as_str).chain(["median-rate", "median"]) {
        for choice in Choice::parse_or_all(text)? {
            if models.iter().all(|earlier| earlier.name != choice.name) {
                models.push(choice);
            }
        }
    }
    Ok(models)
}

fn warn(file: &str, warnings: &[Problem]) {
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        output::warning(&warning.in_file(file));
    }
    if warnings.len() > WARNINGS_SHOWN {
        let more = counted(warnings.len() - WARNINGS_SHOWN, "more warning");
        output::warning(&format!("{file}: {more}; `--format json` lists them all"));
    }
}

fn with_progress(args: &Args, loaded: &Loaded, models: &[Choice]) -> Result<Evaluation, Lack> {
    let rows = loaded.data.rows.len();
    let scheme = args.cv.unwrap_or_else(|| Scheme::suiting(rows));
    let steps = scheme.split(rows, args.seed).len() * models.len();
    let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template("{msg:20!} {wide_bar} {pos}/{len} folds") {
        bar.set_style(style);
    }
    let (start, shown) = (Instant::now(), std::sync::Once::new());
    let evaluation = evaluate(&loaded.data, models, scheme, args.seed, &|name| {
        if start.elapsed() > PATIENCE {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            bar.set_message(name.to_owned());
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    evaluation
}
