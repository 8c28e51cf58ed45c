//! `reqlens lsp`

use super::{Outcome, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Talk over standard input and output, which is also the default
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: &Args) -> Outcome {
    // The protocol asks for status 1 when the client leaves without `shutdown`.
    Ok(if crate::server::run() { Status::Fine } else { Status::Findings })
}
