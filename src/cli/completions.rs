use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome, Status, output};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "reqlens", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(Status::Fine)
}
