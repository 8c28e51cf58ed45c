use std::path::PathBuf;

use rayon::prelude::*;

use super::{Outcome, Status, output};
use crate::project::{Project, SourceFile};
use crate::syntax::format;
use crate::text::escape;
use crate::text::number::counted;
use crate::workspace::{self, disk};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders [default: the current folder]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Outcome {
    let (mut files, mut changed, mut errors) = (0, Vec::new(), Vec::new());
    for target in workspace::req_targets(&args.paths)? {
        let (mut sources, unreadable) = target.root.read(&target.named);
        let is_covered =
            |error: &disk::FileError| target.covers(&target.root.relative(&error.path));
        errors.extend(unreadable.into_iter().filter(is_covered));
        let language = Project::new("", &sources, None).context.language();
        sources.retain(|source| target.covers(&source.path));
        files += sources.len();
        let reformat = |source: &SourceFile| {
            if let Some(conflict) = workspace::conflict(&target.root, source) {
                return Some(Err(conflict));
            }
            let text = Some(format(&source.text, language)).filter(|it| *it != *source.text)?;
            let written = match args.check {
                true => Ok(()),
                false => workspace::write_source(&target.root, source, &text),
            };
            Some(written.map(|()| disk::shown(&target.root.folder.join(&*source.path))))
        };
        for result in sources.par_iter().filter_map(reformat).collect::<Vec<_>>() {
            match result {
                Ok(path) => changed.push(format!("{}\n", escape::terminal(&path))),
                Err(error) => errors.push(error),
            }
        }
    }
    output::print(&changed.concat())?;
    errors.iter().for_each(output::error);
    let verb = if args.check { "Would change" } else { "Changed" };
    let rest = match errors.len() {
        0 => String::new(),
        count => format!("; could not format {}", counted(count, "file")),
    };
    output::note(&format!("{verb} {} of {}{rest}.", changed.len(), counted(files, "file")));
    Ok(if !errors.is_empty() {
        Status::Incomplete
    } else if args.check && !changed.is_empty() {
        Status::Findings
    } else {
        Status::Fine
    })
}
