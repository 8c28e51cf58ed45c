//! The command line. One file a command.

mod check;
mod completions;
mod diff;
mod estimate;
mod evaluate;
mod explain;
mod fix;
mod fmt;
mod import;
mod init;
mod lsp;
mod output;
mod projects;
mod record;
mod report;
mod trend;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Sizes and effort estimates for use cases.
#[derive(Parser)]
#[command(name = "reqlens", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a project: a commented project.req and a first use case
    Init(init::Args),
    /// Find mistakes in the specification
    Check(check::Args),
    /// Lay files out evenly; only white space changes
    Fmt(fmt::Args),
    /// Show sizes, hours, cost and duration
    Estimate(estimate::Args),
    /// Show how a use case's figures arise, or what a rule means
    Explain(explain::Args),
    /// Show what a change to the requirements costs, and why
    Diff(diff::Args),
    /// Show size and hours over the git history
    Trend(trend::Args),
    /// Write the estimate as a page for clients (.html) or a workbook (.xlsx)
    Report(report::Args),
    /// Add this finished project to its history table
    Record(record::Args),
    /// Bring in use cases from Markdown, text, HTML or Word documents
    Import(import::Args),
    /// Cross-validate models on a table of finished projects
    Evaluate(evaluate::Args),
    /// Run the language server, for an editor
    Lsp(lsp::Args),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
}

/// How a command that did its job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// It found errors, or a gate was exceeded.
    Findings = 1,
    /// Part of the job could not be done, and the command has said why.
    Incomplete = 2,
}

/// An error is a message that says what is wrong and what to do.
type Outcome = Result<Status, Box<dyn std::error::Error + Send + Sync>>;

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Init(args) => init::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Estimate(args) => estimate::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Trend(args) => trend::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Record(args) => record::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Evaluate(args) => evaluate::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    let status = outcome.unwrap_or_else(|error| {
        output::error(&error);
        Status::Incomplete
    });
    ExitCode::from(status as u8)
}
