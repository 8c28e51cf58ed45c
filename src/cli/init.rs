use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use super::{Outcome, Status, output};
use crate::project::PROJECT_FILE;
use crate::text::escape;
use crate::workspace::disk::{self, FileError, Replace};
use crate::workspace::{Root, Sources, on_disk, read_document};

const SETTINGS: &str = include_str!("templates/project.req");
const MARKDOWN: &str = "**/*.md";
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
    let documents = proposed_sources(&root);
    let sources = match documents.is_empty() {
        true => "// Sources: docs/**/*.md, tender.docx".to_owned(),
        false => {
            documents.iter().fold("Sources:".to_owned(), |all, it| format!("{all}\n    - {it}"))
        }
    };
    let settings = SETTINGS.replace("{sources}", &sources);
    let settings = settings.replacen("{name}", &escape::printable(&root.name()), 1);
    // Where use cases are written already, a sample and its glossary would only add false hours.
    let files = match root.files().0.is_empty() && documents.is_empty() {
        true => vec![(PROJECT_FILE, settings.as_str()), ("use-cases.req", FIRST_USE_CASE)],
        false => vec![(PROJECT_FILE, settings.split("\n// Who uses").next().unwrap_or(&settings))],
    };
    for (name, text) in files {
        let path = on_disk(&root.folder, name);
        disk::write(&path, text.as_bytes(), Replace::Nothing)?;
        output::note(&format!("Wrote {}", disk::shown(&path)));
    }
    if !documents.is_empty() {
        output::note(&format!(
            "Its `Sources` are the documents that hold use cases: {}. Take out any that is a copy or an old version.",
            documents.join(", ")
        ));
    }
    output::note(&format!(
        "Next, open it in your editor or run `reqlens estimate {}`.",
        disk::shown(&root.folder)
    ));
    Ok(Status::Fine)
}

/// The documents below a folder that hold a use case.
fn proposed_sources(root: &Root) -> Vec<String> {
    let found = Sources::of_paths(std::slice::from_ref(&root.folder)).on_disk(root);
    found.skipped.iter().for_each(output::warning);
    let read: Vec<_> = found.files.par_iter().map(|file| read_document(root, file)).collect();
    let read = read.into_iter().filter_map(|result| result.inspect_err(output::warning).ok());
    let with_items = read.filter(|it| it.document.as_ref().is_some_and(|it| !it.items.is_empty()));
    let names: BTreeSet<String> = with_items.map(|file| pattern(&file.path)).collect();
    let is_inside_another = |name: &String| {
        let is_below = |(at, _)| names.contains(&format!("{}/{MARKDOWN}", &name[..at]));
        name.strip_suffix(MARKDOWN)
            .is_some_and(|it| it.match_indices('/').rev().skip(1).any(is_below))
    };
    let quoted = |name: &String| match name.contains([',', ';', '，']) || name.starts_with('!') {
        true => format!("\"./{name}\""),
        false => name.clone(),
    };
    names.iter().filter(|name| !is_inside_another(name)).map(quoted).collect()
}

/// Markdown is named by its folder, so that the next file there is counted too. A second Word or
/// PDF file is more often another version of the first.
fn pattern(path: &str) -> String {
    let path = escape::printable(path);
    let folder =
        path.rsplit_once('/').filter(|_| path.ends_with(".md") && !path.contains(['[', '{']));
    folder.map_or(path.to_string(), |(folder, _)| format!("{folder}/{MARKDOWN}"))
}
