//! Follows projects back through their commits.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Commit, GitError, Hash, Reader, Snapshot, Stored};
use crate::project::{File, Project};
use crate::report::trend::{Point, Series};
use crate::text::merge_conflicts;
use crate::workspace::Root;
use crate::workspace::disk;
use crate::workspace::stand_in::{Effect, StandIn};

#[derive(Default)]
pub struct Trend {
    pub series: Vec<Series>,
    /// Each file that a copy stood in for, with the latest commit where one did.
    pub stand_ins: BTreeMap<(PathBuf, Effect), (Hash, StandIn)>,
    /// Each version of a file that has a merge conflict, with the latest commit that has it.
    pub conflicts: Vec<(Hash, PathBuf)>,
    /// The submodules that changed on the way and cannot be read.
    pub unread_submodules: BTreeSet<PathBuf>,
}

/// A project on its way back.
struct Trail {
    series: Series,
    /// Its version in the commit last read. `None` once its start is reached.
    newer: Option<Stored>,
}

impl Reader {
    /// `commits` run from the newest, and `tip` has the `roots`. A commit that leaves a project as
    /// it was makes no point, unless it is a tag. Each series has at most `limit` points.
    pub fn trend(
        &mut self,
        tip: Snapshot,
        roots: &[Root],
        commits: &[Commit],
        limit: usize,
    ) -> Result<Trend, GitError> {
        let mut trails = Vec::new();
        for root in roots {
            let stored = self.load(&tip, root, None)?;
            let name = stored.analysis.project.name.clone();
            let series = Series { name, root: disk::shown(&root.folder), points: Vec::new() };
            trails.push(Trail { series, newer: Some(stored) });
        }
        let (mut trend, mut later) = (Trend::default(), tip);
        for commit in commits {
            if trails.iter().all(|trail| trail.newer.is_none()) {
                break;
            }
            let snapshot = self.snapshot(&commit.hash)?;
            for trail in &mut trails {
                let Some(newer) = trail.newer.take() else { continue };
                let is_other = |old: &Root| later.roots().any(|root| root.folder == old.folder);
                let older = self.counterpart(&snapshot, &newer.root, &newer.analysis, is_other)?;
                let is_first = trail.series.points.is_empty();
                trail.newer = older.filter(|older| trail.record(commit, older, &newer, limit));
                if let Some(older) = &trail.newer {
                    trend.note(&commit.hash, older, (!is_first).then_some(&newer));
                }
            }
            trend.unread_submodules.extend(later.unread_changes(&snapshot));
            later = snapshot;
        }
        trails.iter_mut().for_each(|trail| trail.series.points.reverse());
        Ok(Trend { series: trails.into_iter().map(|trail| trail.series).collect(), ..trend })
    }
}

impl Trend {
    /// Keeps what casts doubt on a version. The files that it shares with `newer` have been seen.
    fn note(&mut self, commit: &Hash, version: &Stored, newer: Option<&Stored>) {
        for stand_in in &version.stand_ins {
            let known = self.stand_ins.entry((stand_in.path.clone(), stand_in.effect));
            known.or_insert_with(|| (commit.clone(), stand_in.clone()));
        }
        let unseen = recounted(&version.analysis.project, newer.map(|it| &it.analysis.project));
        for file in unseen.filter(|file| !merge_conflicts(&file.text).is_empty()) {
            self.conflicts.push((commit.clone(), version.root.absolute(&file.path)));
        }
    }
}

impl Trail {
    /// Returns whether there was room for the point.
    fn record(&mut self, commit: &Commit, older: &Stored, newer: &Stored, limit: usize) -> bool {
        let (project, later) = (&older.analysis.project, &newer.analysis.project);
        let mut recounted = recounted(project, Some(later)).count();
        let is_same = recounted == 0
            && project.files.len() == later.files.len()
            && older.history == newer.history;
        let points = &mut self.series.points;
        if points.is_empty() {
            recounted += later.files.len();
        }
        // A version belongs to the oldest commit that has it.
        if let Some(same) = points.pop_if(|_| is_same && commit.tag.is_none()) {
            recounted = same.recounted_files;
        }
        if points.len() == limit {
            return false;
        }
        let estimate = &older.analysis.estimate;
        points.push(Point {
            commit: commit.hash.as_str().to_owned(),
            date: commit.date.clone(),
            tag: commit.tag.clone(),
            subject: commit.subject.clone(),
            use_cases: estimate.scope.use_cases,
            size: estimate.scope.points,
            hours: estimate.total,
            recounted_files: recounted,
            unreadable_files: older.unreadable.len(),
        });
        true
    }
}

/// The files that a project could not take over from the one that it was built from.
fn recounted<'a>(
    project: &'a Project,
    from: Option<&Project>,
) -> impl Iterator<Item = &'a Arc<File>> + use<'a> {
    let shared: rustc_hash::FxHashSet<_> =
        from.iter().flat_map(|from| &from.files).map(Arc::as_ptr).collect();
    project.files.iter().filter(move |file| !shared.contains(&Arc::as_ptr(file)))
}
