use std::fs;
use std::path::PathBuf;

use super::{Outcome, Status, output};
use crate::project::PROJECT_FILE;
use crate::text::escape;
use crate::workspace::disk::{self, FileError, Replace};
use crate::workspace::{Root, on_disk};

const SETTINGS: &str = include_str!("templates/project.req");
const FIRST_USE_CASE: &str = include_str!("templates/use-cases.req");

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder; it is made if it is missing
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let failed = |error| FileError::io(&args.dir, &error);
    fs::create_dir_all(&args.dir).map_err(failed)?;
    let root = Root { folder: dunce::canonicalize(&args.dir).map_err(failed)?, is_declared: true };
    let settings = SETTINGS.replace("{name}", &escape::printable(&root.name()));
    // Where use cases are written already, a sample and its glossary would only add false hours.
    let files = match root.files().0.is_empty() {
        true => vec![(PROJECT_FILE, settings.as_str()), ("use-cases.req", FIRST_USE_CASE)],
        false => vec![(PROJECT_FILE, settings.split("\n// Who uses").next().unwrap_or(&settings))],
    };
    for (name, text) in files {
        let path = on_disk(&root.folder, name);
        disk::write(&path, text.as_bytes(), Replace::Nothing)?;
        output::note(&format!("Wrote {}", disk::shown(&path)));
    }
    output::note(&format!(
        "Next, open it in your editor or run `reqlens estimate {}`.",
        disk::shown(&root.folder)
    ));
    Ok(Status::Fine)
}
