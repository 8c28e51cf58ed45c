use std::path::PathBuf;

use clap::ValueEnum;

use super::{Outcome, Status, output, projects};
use crate::report::findings::{self, Finding};
use crate::report::{Located, ci};
use crate::text::Severity;
use crate::text::number::counted;
use crate::workspace::{Loaded, Root};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders [default: the current folder]
    paths: Vec<PathBuf>,
    /// First apply the fixes that cannot change the meaning, and list them
    #[arg(long)]
    fix: bool,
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
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// A Code Quality report for GitLab
    Gitlab,
}

pub fn run(args: &Args) -> Outcome {
    let fixed = if args.fix { super::fix::run(&args.paths)? } else { Status::Fine };
    let (loaded, status) = projects::load_to_check(&args.paths)?;
    let locate = match args.format {
        Format::Text | Format::Json => projects::locate,
        Format::Sarif | Format::Github | Format::Gitlab => locate_in_repository,
    };
    let located: Vec<_> = loaded.iter().map(locate).collect();
    let found: Vec<Finding> = located.iter().flat_map(findings::collect).collect();
    match args.format {
        Format::Text => output::print_styled(|colour| findings::text(&found, colour))?,
        Format::Json => output::print(&findings::json(&found)?)?,
        Format::Sarif => output::print(&ci::sarif(&found))?,
        Format::Github => output::print(&ci::github(&found))?,
        Format::Gitlab => output::print(&ci::gitlab(&found))?,
    }
    if matches!(args.format, Format::Sarif) && found.len() > ci::MOST_RESULTS {
        output::warning(&format!("the report holds only the {} most severe", ci::MOST_RESULTS));
    }
    let files = located.iter().map(|project| project.covered_files().count()).sum();
    let unread = loaded.iter().map(|project| project.unreadable.len()).sum();
    output::note(&summary(&found, files, unread, fixed));
    let least = match args.fail_on {
        FailOn::Error => Severity::Error,
        FailOn::Warning => Severity::Warning,
        FailOn::Hint => Severity::Hint,
    };
    let fails = found.iter().any(|finding| finding.diagnostic.severity >= least);
    Ok(status.max(fixed).max(if fails { Status::Findings } else { Status::Fine }))
}

/// CI services take paths from the repository's top, wherever the command ran.
fn locate_in_repository(loaded: &Loaded) -> Located<'_> {
    let (root, mut located) = (&loaded.target.root, projects::locate(loaded));
    if root.boundary().join(".git").exists() {
        let top = Root { folder: root.boundary().to_owned(), is_declared: false };
        located.root =
            Some(top.relative(&root.folder)).filter(|it| !it.is_empty()).unwrap_or(".".into());
    }
    located
}

fn summary(found: &[Finding], files: usize, unread: usize, fixed: Status) -> String {
    let count = |severity| found.iter().filter(|it| it.diagnostic.severity == severity).count();
    let mut parts: Vec<String> = [Severity::Error, Severity::Warning, Severity::Hint]
        .into_iter()
        .filter(|&severity| count(severity) > 0)
        .map(|severity| counted(count(severity), severity.name()))
        .collect();
    parts.extend((unread > 0).then(|| format!("{} could not be read", counted(unread, "file"))));
    parts.extend((fixed != Status::Fine).then(|| "some fixes could not be written".to_owned()));
    let outcome = if parts.is_empty() { "no problems".to_owned() } else { parts.join(", ") };
    format!("Checked {}: {outcome}.", counted(files, "file"))
}
