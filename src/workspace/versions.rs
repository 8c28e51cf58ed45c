//! Loads both sides of a comparison, and pairs their projects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::FileError;
use super::git::{GitError, Hash, Reader, Repository, Snapshot, Stored, unread_submodule};
use super::load::Files;
use super::stand_in::{Cause, Effect, StandIn};
use super::targets::{Extent, projects_with_source};
use super::{Root, Target, history, on_disk, overlooked, req_targets, targets};
use crate::analysis::Analysis;
use crate::diff::{self, Version};
use crate::estimate::{HistoryFile, Learned};
use crate::history::Table;
use crate::project::{Project, is_project_file};
use crate::text::decode_legacy;
use crate::text::words::capitalised;

/// One project in the base and in the head. It may be missing from one of them.
pub type Sides = [Option<Stored>; 2];

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Git(#[from] GitError),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Stored {
    /// Whatever is as in `similar` is shared with it, and not learned again. Its table also
    /// stands in for one that cannot be read, which would be billed as a change of rate.
    pub(super) fn new(
        root: &Root,
        (project, unreadable): (Project, Vec<FileError>),
        mut history: Option<HistoryFile>,
        similar: Option<&Analysis>,
    ) -> Self {
        let mut stand_ins = Vec::new();
        if let Some((own, named)) = history.as_mut().zip(project.settings.history.as_ref())
            && let Some(Ok(other)) = similar.and_then(|similar| similar.learned.table())
        {
            if own.as_ref().is_ok_and(|own| is_same_text(own, other)) {
                *own = Ok(other.clone());
            } else if !own.as_deref().is_ok_and(is_table) && is_table(other) {
                *own = Ok(other.clone());
                let path = on_disk(&root.folder, &named.value);
                stand_ins.push(StandIn {
                    path,
                    cause: Cause::Unreadable,
                    effect: Effect::SameTable,
                });
            }
        }
        let learned = match similar.map(|similar| &similar.learned) {
            Some(learned) if learned.suits(&project, history.as_ref()) => learned.clone(),
            _ => Arc::new(Learned::new(&project, history.as_ref())),
        };
        Self {
            root: root.clone(),
            analysis: Analysis::new(project, learned),
            history,
            unreadable,
            skipped: Vec::new(),
            notes: Vec::new(),
            stand_ins,
        }
    }

    /// A sentence for each copy that stands in.
    pub fn caveats(&self) -> Vec<String> {
        self.stand_ins.iter().map(|stand_in| stand_in.note().to_string()).collect()
    }

    /// Only the files that were named, and the project's settings.
    fn from_disk(target: &Target, similar: Option<&Analysis>) -> Self {
        let root = &target.root;
        let Files { mut sources, unreadable, skipped } = target.read();
        if target.extent == Extent::Project {
            sources.retain(|file| target.covers(&file.path) || is_project_file(&*file.path));
        }
        let mut project = target.project(&sources, similar.map(|it| &it.project));
        project.is_excerpt |= !target.named.is_empty();
        let history = history::read(root, &project.settings);
        Self { skipped, ..Self::new(root, (project, unreadable), history, similar) }
    }

    /// Makes each plan follow its item from the version that it was written for, whatever that item
    /// is called here. Returns a sentence for each that had to.
    fn take_plans_from(&mut self, right: &Self) -> Vec<String> {
        let slips = diff::slipped_plans(&right.analysis.project, &self.analysis.project);
        let mut project = self.analysis.project.clone();
        slips.iter().for_each(|slip| project.plans[slip.plan].1 = slip.meant);
        self.analysis = Analysis::new(project.following_plans(), self.analysis.learned.clone());
        let advice = "change the plan when this version becomes the source";
        slips.iter().map(|slip| format!("{}; {advice}", capitalised(&slip.sentence))).collect()
    }

    pub fn version(&self) -> Version<'_> {
        Version { analysis: &self.analysis, history: self.history.as_ref() }
    }
}

fn is_table(bytes: &[u8]) -> bool {
    Table::read(bytes).is_ok()
}

/// A checkout may have other line ends and another encoding than its commit.
fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    one == other || decode_legacy(one).lines().eq(decode_legacy(other).lines())
}

/// The projects at a path. Unlike for other commands, there may be none.
fn targets_or_none(path: &Path) -> Result<Vec<Target>, FileError> {
    match req_targets(&[path.to_owned()]) {
        Err(error) if error.path == path && (!path.exists() || path.read_dir().is_ok()) => {
            Ok(Vec::new())
        }
        found => found,
    }
}

/// Two versions of a document, or of a folder of documents. Both are read as part of the project
/// that either is a source of, so that only their text differs.
fn of_documents(base: &Path, head: &Path) -> Result<Option<Sides>, FileError> {
    let find = |path: &Path| match path.exists() {
        true => targets(&[path.to_owned()]),
        false => Ok(Vec::new()),
    };
    let (old, new) = (find(base)?, find(head)?);
    let all = || new.iter().chain(&old);
    let is_source = |target: &&Target| target.extent == Extent::Project;
    let first = all().min_by_key(|it| (!is_source(it), !it.root.is_declared));
    let Some(first) = first.filter(|_| all().all(Target::names_only_documents)) else {
        return Ok(None);
    };
    let extent = match is_source(&first) {
        true => Extent::Replacing(all().flat_map(|it| it.named.clone()).collect()),
        false => Extent::Documents,
    };
    let load = |found: &[Target], similar: Option<&Analysis>| {
        let own = found.first();
        let root = own.filter(|_| !first.root.is_declared).unwrap_or(first).root.clone();
        let named = own.map(|it| it.named.clone()).unwrap_or_default();
        Stored::from_disk(&Target { root, named, extent: extent.clone() }, similar)
    };
    let mut after = load(&new, None);
    let mut before = load(&old, Some(&after.analysis));
    match new.iter().any(|it| is_source(&it)) {
        true => drop(before.take_plans_from(&after)),
        false => after.notes = after.take_plans_from(&before),
    }
    Ok(Some([Some(before), Some(after)]))
}

/// Two folders, or two files. A base that does not exist is empty.
pub fn of_folders(base: &Path, head: &Path) -> Result<Vec<Sides>, FileError> {
    if let Some(sides) = of_documents(base, head)? {
        return Ok(vec![sides]);
    }
    let mut old = if base.exists() { targets(&[base.to_owned()])? } else { Vec::new() };
    let new = targets(&[head.to_owned()])?;
    let place = |target: &Target, top: &Path| {
        let top = dunce::canonicalize(top).unwrap_or_default();
        target.root.folder.strip_prefix(top).unwrap_or(Path::new("")).to_owned()
    };
    let mut pairs: Vec<Sides> = Vec::new();
    for target in &new {
        let after = Stored::from_disk(target, None);
        let same = old.iter().position(|old| place(old, base) == place(target, head));
        let before = same.map(|at| Stored::from_disk(&old.remove(at), Some(&after.analysis)));
        pairs.push([before, Some(after)]);
    }
    let mut gone: Vec<Stored> = old.iter().map(|old| Stored::from_disk(old, None)).collect();
    for [before, after] in &mut pairs {
        if let (None, Some(after)) = (&before, after) {
            let others = gone.iter().map(|old| &old.analysis.project);
            *before = diff::most_alike(&after.analysis.project, others).map(|at| gone.remove(at));
        }
    }
    pairs.extend(gone.into_iter().map(|before| [Some(before), None]));
    Ok(pairs)
}

/// The path may be in a revision only.
fn absolute(given: &Path) -> std::io::Result<PathBuf> {
    dunce::canonicalize(given).or_else(|_| std::path::absolute(given))
}

/// Whether a submodule could hold requirements that were asked for. No paths means all of them.
pub fn concerns(submodule: &Path, chosen: &[&Root], paths: &[PathBuf]) -> bool {
    let overlaps = |path: PathBuf| submodule.starts_with(&path) || path.starts_with(submodule);
    paths.is_empty()
        || paths.iter().flat_map(|path| absolute(path)).any(overlaps)
        || chosen.iter().any(|root| root.is_declared && submodule.starts_with(&root.folder))
}

/// The roots that lie in these paths or hold one. No paths means all of them.
pub fn select<'a>(roots: &[&'a Root], paths: &[PathBuf]) -> Result<Vec<&'a Root>, FileError> {
    let mut chosen = if paths.is_empty() { roots.to_vec() } else { Vec::new() };
    for given in paths {
        let path = absolute(given).map_err(|error| FileError::io(given, &error))?;
        let holds = |root: &&&Root| {
            path.exists() && root.is_declared && path.starts_with(&root.folder)
                || path.is_file() && path.parent() == Some(&root.folder)
        };
        let holder = roots.iter().filter(holds).max_by_key(|root| &root.folder);
        let inside = roots.iter().filter(|root| root.folder.starts_with(&path));
        let mut found: Vec<&Root> = inside.chain(holder).copied().collect();
        if found.is_empty() {
            let readers = projects_with_source(&path);
            found.extend(roots.iter().filter(|root| readers.contains(root)));
        }
        if found.is_empty() {
            return Err(FileError::new(given, "holds no `.req` file; name a project's folder"));
        }
        chosen.extend(found);
    }
    chosen.sort();
    chosen.dedup();
    Ok(chosen)
}

/// The work tree's projects, less those of other repositories that merely lie inside it.
fn work_tree_roots(top: &Path) -> Result<Vec<Root>, FileError> {
    let modules = std::fs::read_to_string(top.join(".gitmodules")).unwrap_or_default();
    let listed = modules.lines().filter_map(|line| line.trim().strip_prefix("path = "));
    let submodules: Vec<PathBuf> = listed.map(|path| top.join(path)).collect();
    let is_ours = |root: &Root| {
        let own = root.boundary();
        top.starts_with(own) || submodules.iter().any(|submodule| own.starts_with(submodule))
    };
    Ok(targets_or_none(top)?.into_iter().map(|target| target.root).filter(is_ours).collect())
}

/// With no `base` the base is empty, and with no `head` the head is the work tree.
pub fn of_revisions(
    repository: &Repository,
    [base, head]: [Option<&Hash>; 2],
    only: &[PathBuf],
) -> Result<Vec<Sides>, LoadError> {
    let mut reader = Reader::new(repository);
    let base = base.map(|base| reader.snapshot(base)).transpose()?.unwrap_or_default();
    let on_disk = if head.is_none() { work_tree_roots(&repository.top)? } else { Vec::new() };
    let head = match head {
        Some(head) => Some(reader.snapshot(head)?),
        None => reader.sparse_work_tree(&on_disk)?,
    };
    let roots = head.as_ref().map_or(on_disk, |head| head.roots().cloned().collect());
    let all: Vec<&Root> = roots.iter().chain(base.roots()).collect();
    let chosen = select(&all, only);
    let staged;
    let submodules = match &head {
        Some(head) => head,
        None => {
            staged = reader.staged_submodules()?;
            &staged
        }
    };
    let matters = |folder: &Path| concerns(folder, chosen.as_deref().unwrap_or_default(), only);
    if let Some(folder) = submodules.unread_changes(&base).iter().find(|folder| matters(folder)) {
        return Err(unread_submodule(folder).into());
    }
    let removed = base.unread_removals(submodules).filter(|folder| matters(folder));
    let problem =
        "this submodule was removed and is not checked out, so what it held is not priced";
    let removed: Vec<FileError> = removed.map(|folder| FileError::new(folder, problem)).collect();
    if all.is_empty() {
        let none = "holds no `.req` file on either side; start a project with `reqlens init`";
        return Err(FileError::new(&repository.top, none).into());
    }
    let chosen = chosen?;
    let mut taken: Vec<PathBuf> = roots.iter().map(|root| root.folder.clone()).collect();
    let mut pairs = Vec::new();
    for root in roots.iter().filter(|root| chosen.contains(root)) {
        let mut after = match &head {
            Some(head) => reader.load(head, root, None)?,
            None => read_ahead(&mut reader, &base, root)?,
        };
        let is_taken = |old: &Root| taken.contains(&old.folder);
        let before = reader.counterpart(&base, root, &after.analysis, is_taken)?;
        if head.is_none() && before.is_some() {
            let new = overlooked(root, &after.analysis.project, reader.new_documents(&base, root));
            after.notes.extend(new.iter().map(ToString::to_string));
        }
        taken.extend(before.iter().map(|before| before.root.folder.clone()));
        pairs.push([before, Some(after)]);
    }
    for root in base.roots().filter(|root| chosen.contains(root) && !taken.contains(&root.folder)) {
        pairs.push([Some(reader.load(&base, root, None)?), None]);
    }
    if let Some(before) = pairs.iter_mut().find_map(|[before, _]| before.as_mut()) {
        before.unreadable.extend(removed);
    }
    Ok(pairs)
}

/// Loads a project from the disk while git unpacks its base.
fn read_ahead(reader: &mut Reader, base: &Snapshot, root: &Root) -> Result<Stored, GitError> {
    let mut unpacked = Ok(());
    let stored = std::thread::scope(|scope| {
        scope.spawn(|| unpacked = reader.read_files(base, root));
        Stored::from_disk(&Target::new(root.clone(), Vec::new()), None)
    });
    unpacked.map(|()| stored)
}
