use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::{Outcome, Status, output, projects};
use crate::diff::{Diff, Limit, slipped_plans};
use crate::project::File;
use crate::report::diff::{self as report, Compared};
use crate::text::words::capitalised;
use crate::workspace::git::{Fetch, Repository, Stored};
use crate::workspace::stand_in::{Effect, StandIn};
use crate::workspace::versions::{self, Sides};
use crate::workspace::{conflicts, disk, is_document, is_req};

#[derive(clap::Args)]
pub struct Args {
    /// A branch, tag or commit, a folder or a document [default: the last commit]
    base: Option<String>,
    /// A branch, tag or commit, a second folder or a second document [default: the files as they are now]
    head: Option<String>,
    /// Only the projects in this folder [default: all of the repository's]
    #[arg(long, value_name = "PATH")]
    project: Vec<PathBuf>,
    /// Compare with BASE itself, not with the last commit that it shares with HEAD
    #[arg(long)]
    no_merge_base: bool,
    /// Fail when a project's scope grows by more than this: 40h, "5 days" or 5%
    #[arg(long, value_name = "LIMIT")]
    max_increase: Option<Limit>,
    /// Do not fail when the change takes a project over its Budget
    #[arg(long)]
    ignore_budget: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

type Found = Result<Vec<Sides>, Box<dyn Error + Send + Sync>>;

pub fn run(args: &Args) -> Outcome {
    // Freeing the projects' many small parts would take longer than printing the result.
    let pairs = load(args)?.leak();
    let mut heads = pairs.iter().flat_map(|[_, after]| after);
    if let Some(conflict) = heads.find_map(|it| conflicts(&it.root, &it.analysis.project).pop()) {
        return Err(conflict.into());
    }
    if let ([[_, Some(after)]], Some(head)) = (&*pairs, &args.head)
        && has_nothing(after, Path::new(head))
    {
        // A scan would otherwise be priced as a saving.
        return Err(projects::no_use_case(Path::new(head)).into());
    }
    for after in pairs.iter().flat_map(|[_, after]| after) {
        projects::name_skipped(&after.root, &after.analysis.project, &after.skipped);
    }
    let compared: Vec<Compared> = pairs.iter().filter_map(|sides| compare(sides, args)).collect();
    output::print(&match args.format {
        Format::Text => report::text(&compared),
        Format::Json => report::json(&compared),
        Format::Markdown => report::markdown(&compared),
    })?;
    let mut status = Status::Fine;
    for project in &compared {
        for breach in project.breach_sentences() {
            output::error(&format!("{}: {breach}", project.name()));
        }
        if !project.breaches.is_empty() || !project.errors.is_empty() {
            status = Status::Findings;
        }
    }
    for slip in pairs.iter().flat_map(slips) {
        output::error(&slip);
        status = Status::Findings;
    }
    // Nobody can mend the base, so its faults must not fail the change that mends them.
    for error in pairs.iter().flat_map(|[before, _]| before).flat_map(|side| &side.unreadable) {
        output::warning(&format!("in the base, {error}"));
    }
    for error in pairs.iter().flat_map(|[_, after]| after).flat_map(|side| &side.unreadable) {
        output::error(error);
        status = Status::Incomplete;
    }
    for stand_in in pairs.iter().flat_map(stand_ins).filter(|it| it.effect == Effect::HiddenChange)
    {
        output::error(&stand_in.note());
        status = Status::Incomplete;
    }
    Ok(status)
}

/// Whether there are documents at a path, all readable and with no use case.
fn has_nothing(side: &Stored, path: &Path) -> bool {
    let Ok(path) = dunce::canonicalize(path) else { return false };
    let files = side.analysis.project.files.iter();
    let mut named = files.filter(|it| side.root.absolute(&it.path).starts_with(&path)).peekable();
    let is_empty = |file: &File| file.document.as_ref().is_some_and(|it| it.items.is_empty());
    side.unreadable.is_empty() && named.peek().is_some() && named.all(|file| is_empty(file))
}

/// The plans that now go to another item than they were written for.
fn slips(sides: &Sides) -> Vec<String> {
    let [Some(before), Some(after)] = sides else { return Vec::new() };
    let (before, after) = (&before.analysis.project, &after.analysis.project);
    let slips = slipped_plans(before, after).into_iter();
    // One that goes to no item has an error of its own.
    let misled = slips.filter(|slip| after.plans[slip.plan].1.is_some());
    misled
        .map(|slip| format!("{}; correct the plan, since the figures are wrong", slip.sentence))
        .collect()
}

/// One for each file, with the worse of its two sides.
fn stand_ins(sides: &Sides) -> Vec<&StandIn> {
    let mut all: Vec<_> = sides.iter().flatten().flat_map(|side| &side.stand_ins).collect();
    all.sort_by(|a, b| a.path.cmp(&b.path).then(b.effect.cmp(&a.effect)));
    all.dedup_by_key(|stand_in| &stand_in.path);
    all
}

fn compare<'a>(sides: &'a Sides, args: &Args) -> Option<Compared<'a>> {
    let [before, after] = sides.each_ref().map(Option::as_ref);
    let latest = after.or(before)?;
    let diff = Diff::new(before.map(Stored::version), after.map(Stored::version));
    let [old, new] = [before, after].map(|side| side.map(|side| &*side.analysis.project.settings));
    let increase = args.max_increase.and_then(|limit| diff.exceeds(limit));
    let budget = new.filter(|_| !args.ignore_budget).and_then(|new| diff.overruns(old, new));
    let stand_ins = stand_ins(sides);
    let hidden = stand_ins.iter().filter(|it| it.effect == Effect::HiddenChange).map(|it| &it.path);
    let unreadable = sides.iter().flatten().flat_map(|side| &side.unreadable).map(|it| &it.path);
    let notes = stand_ins.iter().map(|stand_in| format!("{}.", stand_in.note()));
    let conflicts = before.into_iter().flat_map(|it| conflicts(&it.root, &it.analysis.project));
    let conflicts = conflicts.map(|conflict| {
        format!(
            "The base counts both sides of a merge conflict in {}.",
            disk::shown(&conflict.path)
        )
    });
    let others = slips(sides).into_iter().map(|slip| capitalised(&slip));
    let others = others.chain(after.into_iter().flat_map(|it| it.notes.clone()));
    Some(Compared {
        root: disk::shown(&latest.root.folder),
        latest: &latest.analysis,
        sides: [before, after].map(|side| side.map(|side| &side.analysis)),
        errors: after.map(|after| after.analysis.blocks_with_errors()).unwrap_or_default(),
        unreadable: unreadable.chain(hidden).collect::<BTreeSet<_>>().len(),
        caveats: notes.chain(conflicts).chain(others.map(|it| format!("{it}."))).collect(),
        breaches: increase.into_iter().chain(budget).collect(),
        diff,
    })
}

fn is_place(name: &str) -> bool {
    let path = Path::new(name);
    path.is_dir() || path.is_file() && (is_req(path) || is_document(path))
}

fn load(args: &Args) -> Found {
    let named = args.project.iter().find(|path| path.is_dir());
    let repository = Repository::find(named.map_or(Path::new("."), |path| path), Fetch::Missing);
    let is_revision =
        |name: &str| repository.as_ref().is_ok_and(|found| found.resolve(name).is_ok());
    let is_only_place = |name: &str| is_place(name) && !is_revision(name);
    match (args.base.as_deref(), args.head.as_deref()) {
        (Some(base), Some(head)) if is_place(base) && is_place(head) => {
            if is_revision(base) && is_revision(head) {
                return Err(format!(
                    "`{base}` and `{head}` are both folders and revisions; write `./{base} ./{head}` \
                     for the folders, or `{base}~0 {head}~0` for the revisions"
                )
                .into());
            }
            folders(base, head, args)
        }
        (Some(base), Some(head)) if is_only_place(head) && !is_revision(base) => {
            output::warning(&format!("`{base}` does not exist, so everything is an addition"));
            folders(base, head, args)
        }
        (Some(path), None) | (_, Some(path)) if is_only_place(path) => Err(format!(
            "`{path}` is no revision; compare two folders, or two revisions with `--project {path}`"
        )
        .into()),
        (Some(base), Some(head)) if is_only_place(base) => {
            Err(format!("`{head}` is no file or folder; check the path").into())
        }
        (Some(range), None) if let Some((base, head)) = range.split_once("..") => {
            let [base, head] = [base, head.trim_start_matches('.')]
                .map(|name| if name.is_empty() { "HEAD" } else { name });
            revisions(&repository?, Some(base), Some(head), args)
        }
        (base, head) => revisions(&repository?, base, head, args),
    }
}

fn folders(base: &str, head: &str, args: &Args) -> Found {
    if !args.project.is_empty() {
        return Err("`--project` goes with revisions; name the two projects' own folders".into());
    }
    Ok(versions::of_folders(Path::new(base), Path::new(head))?)
}

fn revisions(
    repository: &Repository,
    base: Option<&str>,
    head: Option<&str>,
    args: &Args,
) -> Found {
    let resolve = |name: Option<&str>| name.map(|name| repository.resolve(name)).transpose();
    let (base, head) = (resolve(base)?, resolve(head)?);
    let base = match (base, &head) {
        (None, _) => repository.commit("HEAD")?,
        (base, _) if args.no_merge_base => base,
        (Some(base), Some(head)) => Some(repository.merge_base(&base, std::slice::from_ref(head))?),
        (Some(base), None) => {
            Some(repository.merge_base(&base, &repository.parents_of_work_tree()?)?)
        }
    };
    Ok(versions::of_revisions(repository, [base.as_ref(), head.as_ref()], &args.project)?)
}
