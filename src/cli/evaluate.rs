use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err("no model is built yet".into())
}
