//! `reqlens lsp`

use std::path::PathBuf;

use super::{Outcome, Status, output};
use crate::server;

#[derive(clap::Args)]
pub struct Args {
    /// Talk over standard input and output, which is also the default
    #[arg(long)]
    stdio: bool,
    /// Only print the folder of the project that has this document among its `Sources`, if any
    #[arg(long, value_name = "FILE", hide = true)]
    project_of: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(file) = &args.project_of {
        let folder = server::project_of(&std::path::absolute(file)?);
        output::print(&folder.map(|it| format!("{}\n", it.display())).unwrap_or_default())?;
        return Ok(Status::Fine);
    }
    // The protocol asks for status 1 when the client leaves without `shutdown`.
    Ok(if server::run() { Status::Fine } else { Status::Findings })
}
