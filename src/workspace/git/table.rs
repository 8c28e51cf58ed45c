//! Reads the history table as it was in a commit.

use std::path::Path;

use super::objects::Object;
use super::{GitError, Reader, Snapshot, attribute};
use crate::analysis::Analysis;
use crate::estimate::HistoryFile;
use crate::history::Table;
use crate::spec::Settings;
use crate::workspace::history::{self, TABLE_LIMIT};
use crate::workspace::names::without_dots;
use crate::workspace::stand_in::{Cause, Effect, StandIn};
use crate::workspace::{Root, on_disk};

impl Reader {
    /// Where the commit cannot give the table, that of `similar` or of the disk stands in.
    pub(super) fn table(
        &mut self,
        snapshot: &Snapshot,
        root: &Root,
        settings: &Settings,
        similar: Option<&Analysis>,
    ) -> Result<(Option<HistoryFile>, Option<StandIn>), GitError> {
        let path_in = |settings: &Settings| {
            Some(without_dots(&on_disk(&root.folder, &settings.history.as_ref()?.value)))
        };
        let Some(path) = path_in(settings).filter(|path| !snapshot.is_on_disk(path)) else {
            return Ok((history::read(root, settings), None));
        };
        let cause = match self.committed_table(snapshot, &path)? {
            Ok(table) => return Ok((Some(table), None)),
            Err(cause) => cause,
        };
        let namesake = similar.filter(|it| path_in(&it.project.settings).as_ref() == Some(&path));
        let lent = namesake.and_then(|it| it.learned.table()).filter(|table| table.is_ok());
        let copy = lent.cloned().or_else(|| history::read(root, settings));
        let is_readable = copy.as_ref().is_some_and(Result::is_ok);
        Ok((copy, is_readable.then_some(StandIn { path, cause, effect: Effect::SameTable })))
    }

    fn committed_table(
        &mut self,
        snapshot: &Snapshot,
        path: &Path,
    ) -> Result<Result<HistoryFile, Cause>, GitError> {
        let Some((top, commit)) = snapshot.holder(path) else { return Ok(Err(Cause::NotInGit)) };
        let store = self.stores.at(top)?;
        let object = store.read_path(commit, path, TABLE_LIMIT)?;
        if matches!(object, Object::Outside) {
            return Ok(Err(Cause::NotInGit));
        }
        // Hours are often confidential, and kept out of git. That table holds for every revision.
        if matches!(object, Object::Missing)
            && let Some(head) = store.repository.commit("HEAD")?
            && let Object::Missing = store.read_path(&head, path, 0)?
        {
            return Ok(Err(Cause::NotInGit));
        }
        let contents = store.contents(object, TABLE_LIMIT);
        let cause = contents.as_ref().ok().and_then(|bytes| {
            let is_filtered = || Table::read(bytes).is_err() && attribute(path, "filter").is_some();
            Cause::of(bytes).or_else(|| is_filtered().then_some(Cause::Filter))
        });
        Ok(cause.map_or(Ok(contents.map(Into::into)), Err))
    }
}
