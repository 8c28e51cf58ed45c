use std::path::{Path, PathBuf};

use super::{Outcome, Status, output, projects};
use crate::report::estimate::View;
use crate::report::{html, is_report, workbook};
use crate::text::number::counted;
use crate::workspace::disk::{self, FileError, Replace};
use crate::workspace::{self, Loaded};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders of one project [default: the current folder]
    paths: Vec<PathBuf>,
    /// The file to write: a page (.html) or a workbook (.xlsx)
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

enum Format {
    Page,
    Workbook,
}

pub fn run(args: &Args) -> Outcome {
    let format = format_of(&args.out)?;
    let (loaded, _) = projects::load(&args.paths)?;
    let loaded = only_project(loaded, &args.paths)?;
    if !loaded.unreadable.is_empty() {
        return Err("no report was written, since it would leave out part of the project".into());
    }
    protect_sources(loaded, &args.out)?;
    let view = View {
        located: projects::locate(loaded),
        groups: None,
        confidence: None,
        fit: None,
        opinions: Vec::new(),
        errors: loaded.analysis.blocks_with_errors(),
    };
    let bytes = match format {
        Format::Page => html::page(&view)?.into_bytes(),
        Format::Workbook => workbook::workbook(&view)?,
    };
    disk::write(&args.out, &bytes, Replace::Report(is_report))?;
    let whole = if view.located.covers_all() { "" } else { "the whole project " };
    let name = &loaded.analysis.project.name;
    output::note(&format!("Wrote {}, on {whole}{name}.", disk::shown(&args.out)));
    if view.errors.is_empty() {
        return Ok(Status::Fine);
    }
    output::warning(&format!(
        "errors in {} may affect the figures, and the report says so; `reqlens check` shows them",
        counted(view.errors.len(), "block")
    ));
    Ok(Status::Findings)
}

fn format_of(out: &Path) -> Result<Format, FileError> {
    let extension = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let problem = match extension.as_str() {
        _ if out.is_dir() => "is a folder; name a file in it, such as `estimate.html`",
        "html" | "htm" => return Ok(Format::Page),
        "xlsx" => return Ok(Format::Workbook),
        "pdf" => "for a PDF, write an `.html` report and print it from a browser",
        _ => "end the name in `.html` for a page or `.xlsx` for a workbook",
    };
    Err(FileError::new(out, problem))
}

/// A folder that is a project means that one, and not those inside it.
fn only_project<'a>(loaded: &'a [Loaded], paths: &[PathBuf]) -> Result<&'a Loaded, String> {
    let folder = dunce::canonicalize(paths.first().map_or(Path::new("."), |path| path)).ok();
    let is_named =
        |it: &&Loaded| paths.len() <= 1 && Some(&it.target.root.folder) == folder.as_ref();
    let Some(only) = loaded.iter().find(is_named).or(loaded.first().filter(|_| loaded.len() == 1))
    else {
        let folders: Vec<String> =
            loaded.iter().map(|loaded| disk::shown(&loaded.target.root.folder)).collect();
        return Err(format!(
            "a report covers one project, and there are {}; name one of these folders: {}",
            folders.len(),
            folders.join(", ")
        ));
    };
    if only.analysis.estimate.rows.is_empty() && only.unreadable.is_empty() {
        return Err(format!(
            "{} has nothing to estimate; add a `Use case` or `Work` block that is not dropped",
            only.analysis.project.name
        ));
    }
    Ok(only)
}

/// A history may be a workbook too, and a link may hide what a name leads to.
fn protect_sources(loaded: &Loaded, out: &Path) -> Result<(), FileError> {
    let Ok(real) = dunce::canonicalize(out) else { return Ok(()) };
    let history = loaded.analysis.project.settings.history.as_ref();
    let history = history.map(|path| loaded.target.root.folder.join(&path.value));
    let what = if workspace::is_req(&real) {
        "leads to a `.req` file"
    } else if history.and_then(|path| dunce::canonicalize(path).ok()) == Some(real) {
        "is the project's history"
    } else {
        return Ok(());
    };
    Err(FileError::new(out, format!("{what}, and was left as it is; choose another name")))
}
