use std::path::PathBuf;

use clap::ValueEnum;

use super::{Outcome, Status, output, projects};
use crate::report::findings::{self, Finding};
use crate::text::Severity;
use crate::text::number::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders [default: the current folder]
    paths: Vec<PathBuf>,
    /// The least severity that fails the check
    #[arg(long, value_enum, default_value = "error")]
    fail_on: FailOn,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let (loaded, status) = projects::load(&args.paths)?;
    let located: Vec<_> = loaded.iter().map(projects::locate).collect();
    let found: Vec<Finding> = located.iter().flat_map(findings::collect).collect();
    match args.format {
        Format::Text => output::print_styled(|colour| findings::text(&found, colour))?,
        Format::Json => output::print(&findings::json(&found)?)?,
    }
    output::note(&summary(
        &found,
        located.iter().map(|project| project.covered_files().count()).sum(),
    ));
    let least = match args.fail_on {
        FailOn::Error => Severity::Error,
        FailOn::Warning => Severity::Warning,
        FailOn::Hint => Severity::Hint,
    };
    let fails = found.iter().any(|finding| finding.diagnostic.severity >= least);
    Ok(status.max(if fails { Status::Findings } else { Status::Fine }))
}

fn summary(found: &[Finding], files: usize) -> String {
    let counts =
        [Severity::Error, Severity::Warning, Severity::Hint].into_iter().filter_map(|severity| {
            let count =
                found.iter().filter(|finding| finding.diagnostic.severity == severity).count();
            (count > 0).then(|| counted(count, severity.name()))
        });
    let counts = if found.is_empty() {
        "no problems".to_owned()
    } else {
        counts.collect::<Vec<_>>().join(", ")
    };
    format!("Checked {}: {counts}.", counted(files, "file"))
}
