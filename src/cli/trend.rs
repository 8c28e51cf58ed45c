use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::{Outcome, Status, output};
use crate::report::trend;
use crate::text::number::counted;
use crate::workspace::git::{Fetch, Reader, Repository, unread_submodule};
use crate::workspace::stand_in::Effect;
use crate::workspace::{Root, disk, versions};

#[derive(clap::Args)]
pub struct Args {
    /// Only the projects in these folders [default: all of the repository's]
    paths: Vec<PathBuf>,
    /// A point for each commit that changed the project, or for each tag
    #[arg(long, value_enum, default_value = "commit")]
    by: By,
    /// The revision to look back from
    #[arg(long, value_name = "REVISION", default_value = "HEAD")]
    until: String,
    /// Only the latest N points
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Commit,
    Tag,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let named = args.paths.iter().flat_map(|path| path.ancestors()).find(|path| path.is_dir());
    let repository = Repository::find(named.unwrap_or(Path::new(".")), Fetch::Missing)?;
    if repository.parents_of_work_tree()?.is_empty() && args.until == "HEAD" {
        return Err("the repository has no commit yet; commit the project first".into());
    }
    let tip = repository.resolve(&args.until)?;
    let commits = match args.by {
        By::Commit => repository.first_parents(&tip)?,
        By::Tag => repository.tagged(&tip)?,
    };
    let mut reader = Reader::new(&repository);
    let snapshot = reader.snapshot(&tip)?;
    let all: Vec<&Root> = snapshot.roots().collect();
    let roots: Vec<Root> = versions::select(&all, &args.paths)?.into_iter().cloned().collect();
    if roots.is_empty() {
        return Err(
            format!("`{}` holds no `.req` file; commit the project first", args.until).into()
        );
    }
    let limit = args.limit.map_or(usize::MAX, NonZeroUsize::get);
    let found = reader.trend(snapshot, &roots, &commits, limit)?;
    let series = found.series;
    let points = || series.iter().flat_map(|series| &series.points);
    if points().next().is_none() {
        return Err("no tag holds a `.req` file; fetch the tags, or use `--by commit`".into());
    }
    output::print(&match args.format {
        Format::Text => trend::text(&series),
        Format::Csv => trend::csv(&series)?,
        Format::Json => trend::json(&series),
    })?;
    for point in points().filter(|point| point.unreadable_files > 0) {
        let files = counted(point.unreadable_files, "file");
        output::warning(&format!("{:.8} leaves out {files} that cannot be read", point.commit));
    }
    for (commit, file) in &found.conflicts {
        let (commit, file) = (commit.short(), disk::shown(file));
        output::warning(&format!("{commit} counts both sides of a merge conflict in {file}"));
    }
    let mut status = Status::Fine;
    for (commit, stand_in) in found.stand_ins.values() {
        output::warning(&format!("in {}, {}", commit.short(), stand_in.note()));
        if stand_in.effect == Effect::HiddenChange {
            status = Status::Incomplete;
        }
    }
    let roots: Vec<&Root> = roots.iter().collect();
    for folder in
        found.unread_submodules.iter().filter(|it| versions::concerns(it, &roots, &args.paths))
    {
        output::warning(&unread_submodule(folder));
    }
    if repository.is_shallow() && series.iter().any(|series| series.points.len() < limit) {
        return Err(
            "this clone is shallow, so older versions are missing; run `git fetch --unshallow`"
                .into(),
        );
    }
    Ok(status)
}
