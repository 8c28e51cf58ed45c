//! One project that the server follows, and how its analysis keeps up with edits.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Duration;

use tower_lsp_server::ls_types::Uri;

use super::engine::{Engine, Needs};
use super::place::Home;
use super::publish::Published;
use super::revision::Watch;
use super::stored::{Stored, by_path};
use crate::analysis::Analysis;
use crate::estimate::Learned;
use crate::ide::lens::Since;
use crate::project::{Context, Project, SourceFile};
use crate::workspace::Root;
use crate::workspace::git::{self, GitError};

/// Up to this many blocks, a recount takes less time than a keystroke may.
const RECOUNTED_AT_ONCE: usize = 200;
/// Opening a project waits this long for its calibration, so that the first figures are final.
const FIRST_FIT: Duration = Duration::from_millis(50);

pub struct Tracked {
    pub home: Home,
    /// What it is called where no `Project:` block says.
    name: String,
    /// Its folder, as the client knows it.
    pub spelled: PathBuf,
    pub stored: Stored,
    /// It is of the buffers' present text, unless `is_stale`.
    pub analysis: Option<Arc<Analysis>>,
    pub is_stale: bool,
    pub published: Published,
    pub watch: Watch,
    pub since: Option<Result<Since, GitError>>,
    learned: Option<Arc<Learned>>,
    is_fitting: bool,
    pub is_fit_in_doubt: bool,
    /// Meanwhile, blocks are counted with the glossary as it was.
    pub is_recounting: bool,
    /// What the background recounted, to build the next analysis on.
    recounted: Option<Project>,
}

impl Tracked {
    pub fn new(home: Home, spelled: PathBuf) -> Self {
        let mut tracked = Self {
            name: home.root().map_or("Untitled".to_owned(), Root::name),
            home,
            watch: Watch::default(),
            since: None,
            spelled,
            stored: Stored::default(),
            analysis: None,
            is_stale: true,
            published: Published::default(),
            learned: None,
            is_fitting: false,
            is_fit_in_doubt: false,
            is_recounting: false,
            recounted: None,
        };
        tracked.read_disk();
        tracked
    }

    pub fn read_disk(&mut self) {
        let Some(root) = self.home.root() else { return };
        self.is_stale |= self.stored.read_files(root);
        let settings = self.analysis.as_ref().map(|analysis| &analysis.project.settings);
        if settings.is_some_and(|settings| self.stored.read_history(root, settings)) {
            // A table that is kept out of git is the base's too.
            self.watch.forget();
            self.is_stale = true;
        }
    }

    /// Takes a revision's files as the stored ones. One of them gets the open document's name.
    pub fn adopt(&mut self, revision: git::Stored, own_path: &str, name: Arc<str>) {
        let mut files = revision.analysis.project.sources();
        files
            .iter_mut()
            .filter(|file| &*file.path == own_path)
            .for_each(|file| file.path = name.clone());
        files.sort_by(|one, other| by_path(&one.path, &other.path));
        (self.stored.files, self.stored.history) = (files, revision.history);
        (self.name, self.learned) = (revision.root.name(), Some(revision.analysis.learned));
        (self.recounted, self.is_recounting) = (Some(revision.analysis.project), false);
        self.is_stale = true;
    }

    /// Whether the hours still lack what the history or the actual hours teach.
    pub fn is_calibrating(&self) -> bool {
        self.learned.is_none() && self.is_fitting
    }

    /// The URI of one of its files on the disk.
    pub fn uri(&self, path: &str) -> Option<Uri> {
        self.home.root().and_then(|_| Uri::from_file_path(self.spelled.join(path)))
    }

    /// Makes the next analysis count everything itself.
    pub fn give_up_recount(&mut self) {
        if std::mem::take(&mut self.is_recounting) {
            (self.analysis, self.is_stale) = (None, true);
        }
    }

    pub fn analyse(
        &mut self,
        buffers: impl Iterator<Item = SourceFile>,
        needs: Needs,
        engine: &Engine,
    ) {
        // After a panic there is no analysis, rather than one of other text.
        let previous = self.analysis.take();
        self.is_stale = false;
        let mut sources = self.stored.files.clone();
        for buffer in buffers {
            match sources.binary_search_by(|stored| by_path(&stored.path, &buffer.path)) {
                Ok(at) => sources[at] = buffer,
                Err(at) => sources.insert(at, buffer),
            }
        }
        let recounted = self.recounted.take();
        let base = recounted.as_ref().or(previous.as_ref().map(|analysis| &analysis.project));
        let project = match needs {
            Needs::Names => Project::new(&self.name, &sources, base),
            _ => self.build(&sources, base, engine),
        };
        if let Some(root) = self.home.root() {
            self.stored.follow_history(root, &project.settings);
        }
        // Finding out whether the fit still suits takes a pass over the project, so that waits
        // for a pause in typing.
        self.is_fit_in_doubt = true;
        if self.learned.is_none() {
            self.keep_fitted(&project, engine);
        }
        let learned = self.learned.clone().unwrap_or_default();
        self.analysis = Some(Arc::new(Analysis::new(project, learned)));
        if recounted.is_some() {
            // Freeing every old count takes longer than a keystroke may.
            engine.in_background(move || drop(previous), |_, _| {});
        }
    }

    fn build(
        &mut self,
        sources: &[SourceFile],
        base: Option<&Project>,
        engine: &Engine,
    ) -> Project {
        let name = self.name.clone();
        let is_large = |base: &&Project| base.blocks().nth(RECOUNTED_AT_ONCE).is_some();
        let Some(base) = base.filter(|base| self.is_recounting || is_large(base)) else {
            return Project::new(&name, sources, base);
        };
        let (project, due) = base.edited(&name, sources);
        // One at a time: when it is back, the edits since then show whether another is due.
        if let Some(context) = due.filter(|_| !self.is_recounting) {
            self.recount(project.clone(), context, engine);
        }
        project
    }

    fn recount(&mut self, project: Project, context: Arc<Context>, engine: &Engine) {
        self.is_recounting = true;
        let home = self.home.clone();
        engine.in_background(
            move || project.recounted(&context),
            move |state, recounted| match state.projects.get_mut(&home) {
                Some(tracked) if tracked.is_recounting && recounted.is_some() => {
                    (tracked.recounted, tracked.is_recounting) = (recounted, false);
                    tracked.is_stale = true;
                }
                Some(tracked) => tracked.give_up_recount(),
                None => {}
            },
        );
    }

    pub fn check_fit(&mut self, engine: &Engine) {
        self.is_fit_in_doubt = false;
        if let Some(analysis) = self.analysis.clone() {
            self.keep_fitted(&analysis.project, engine);
        }
    }

    /// Starts a fit when the last one no longer suits. That one serves until this one is back.
    fn keep_fitted(&mut self, project: &Project, engine: &Engine) {
        let history = &self.stored.history;
        let suits = |learned: &Arc<Learned>| learned.suits(project, history.as_ref());
        if self.learned.is_none() {
            self.learned = Some(Arc::default()).filter(suits);
        }
        if self.is_fitting || self.learned.as_ref().is_some_and(suits) {
            return;
        }
        self.is_fitting = true;
        let (project, history, home) = (project.clone(), history.clone(), self.home.clone());
        let (sender, early) = channel();
        let fit = move || {
            let learned = Arc::new(Learned::new(&project, history.as_ref()));
            let _ = sender.send(learned.clone());
            learned
        };
        engine.in_background(fit, move |state, learned| {
            let Some(tracked) = state.projects.get_mut(&home) else { return };
            tracked.is_fitting = false;
            if learned.is_some() {
                (tracked.learned, tracked.is_stale) = (learned, true);
                state.is_git_stale = true;
            }
        });
        if self.learned.is_none() {
            self.learned = early.recv_timeout(FIRST_FIT).ok();
        }
    }
}
