//! One project that the server follows, and how its analysis keeps up with edits.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use lsp_types::Uri;

use super::buffer::Buffer;
use super::job::Job;
use super::message::Event;
use super::outbox::Outbox;
use super::place::{Home, Place, spelled_like};
use super::revision::{Revision, Watch};
use super::sources::{Candidate, Gap};
use super::stored::{Stored, by_path, is_outside};
use super::uri;
use crate::analysis::Analysis;
use crate::diff::Version;
use crate::estimate::Learned;
use crate::ide::lens::Since;
use crate::lint::conflicts;
use crate::project::{BlockId, File, Project, SourceFile};
use crate::text::Diagnostic;
use crate::text::number::counted;
use crate::workspace::{Root, git, is_req};

/// Up to this many blocks, a recount takes less time than a keystroke may.
const RECOUNTED_AT_ONCE: usize = 200;
/// Opening a project waits this long for its calibration, so that the first figures are final.
const FIRST_FIT: Duration = Duration::from_millis(50);

pub struct Document {
    /// As the client spelled it on opening.
    pub uri: Uri,
    pub version: Option<i32>,
    pub buffer: Buffer,
    /// Whether its folder was on the disk when it was opened.
    pub had_folder: bool,
    /// Whether it is read as a `.req` file where it is no source.
    pub is_req: bool,
    pub candidate: Option<Candidate>,
}

impl Document {
    /// Its text as the project's file at this path. An error says what is wrong and what to do.
    fn read(&self, path: &Arc<str>) -> Result<SourceFile, &str> {
        match self.candidate.as_ref().filter(|_| !is_req(Path::new(&**path))) {
            Some(source) => source.read(path, &self.buffer),
            None => Ok(SourceFile::new(
                path.clone(),
                self.buffer.text().as_ref().map_err(String::as_str)?.clone(),
            )),
        }
    }
}

/// The diagnostics that the client has for a file.
pub struct Shown {
    pub uri: Uri,
    pub diagnostics: Vec<lsp_types::Diagnostic>,
    /// What a closed file's follow from: its blocks, and the findings across blocks.
    pub made_from: Option<(Arc<File>, Findings)>,
}

type Findings = Vec<(BlockId, Diagnostic)>;

impl Shown {
    pub fn withdraw(&self, outbox: &Outbox) {
        if !self.diagnostics.is_empty() {
            outbox.publish(self.uri.clone(), Vec::new(), None);
        }
    }
}

/// Its files go by their paths from its folder.
pub struct Tracked {
    pub home: Home,
    /// What it is called where no `Project:` block says.
    name: String,
    /// The URI of its folder on the disk, as the client spells it.
    folder: Option<String>,
    pub stored: Stored,
    pub documents: BTreeMap<Arc<str>, Document>,
    /// It is of the buffers' present text, unless `is_stale`.
    pub analysis: Option<Arc<Analysis>>,
    pub is_stale: bool,
    pub shown: BTreeMap<Arc<str>, Shown>,
    /// The files whose diagnostics may be outdated, with the most urgent last.
    pub sweep: Vec<Arc<str>>,
    pub watch: Watch,
    pub since: Option<Arc<Since>>,
    /// The total's change since then, as the last comparison found it.
    change: f64,
    pub compare: Job<f64>,
    /// What git could not show.
    pub git_caveats: Vec<String>,
    /// The last fit serves until the next one is back.
    learned: Option<Arc<Learned>>,
    pub fit: Job<Arc<Learned>>,
    /// While it runs, blocks are counted with the glossary as it was.
    recount: Job<Project>,
    /// What the background counted, to build the next analysis on.
    recounted: Option<Project>,
}

impl Tracked {
    pub fn new(home: Home, folder: Option<String>, events: &Sender<Event>) -> Self {
        let mut tracked = Self {
            name: home.root().map_or("Untitled".to_owned(), Root::name),
            folder,
            stored: Stored::default(),
            analysis: None,
            is_stale: true,
            documents: BTreeMap::new(),
            shown: BTreeMap::new(),
            sweep: Vec::new(),
            watch: Watch::new(&home, events),
            since: None,
            change: 0.0,
            compare: Job::new(format!("comparing {home}"), events).quiet(),
            git_caveats: Vec::new(),
            learned: None,
            fit: Job::new(format!("calibrating {home}"), events),
            recount: Job::new(format!("recounting {home}"), events),
            recounted: None,
            home,
        };
        tracked.read_disk();
        log::info!("following {}; files on the disk: {}", tracked.home, tracked.stored.files.len());
        tracked
    }

    /// Returns what the client has for files that are gone.
    pub fn read_disk(&mut self) -> Vec<Shown> {
        self.watch.look_up.request();
        let Some(root) = self.home.root() else { return Vec::new() };
        self.is_stale |= self.stored.read_files(root);
        let settings = self.analysis.as_ref().map(|analysis| &analysis.project.settings);
        if settings.is_some_and(|settings| self.stored.read_history(root, settings)) {
            // A table that is kept out of git is the base's too.
            self.watch.forget();
            self.is_stale = true;
        }
        self.take_gone()
    }

    pub fn take_gone(&mut self) -> Vec<Shown> {
        let root = self.home.root();
        let is_gone = |it: &str| !self.stored.has(root, it) && !self.documents.contains_key(it);
        self.shown.extract_if(.., |path, _| is_gone(path)).map(|(_, shown)| shown).collect()
    }

    /// Whether this is one of its files or its history table, or a folder that holds one.
    pub fn reads(&self, path: &Path) -> bool {
        let Some(root) = self.home.root() else { return false };
        let holds =
            |inside| self.stored.files.iter().any(|it| Path::new(&*it.path).starts_with(inside));
        root.folder.starts_with(path)
            || path.strip_prefix(&root.folder).is_ok_and(holds)
            || self.stored.sources.may_follow_from(path)
            || self.stored.table_path.as_ref().is_some_and(|table| table.starts_with(path))
    }

    /// Whether the hours still lack what the history or the actual hours teach.
    pub fn is_calibrating(&self) -> bool {
        self.learned.is_none() && self.fit.is_running()
    }

    /// The path of each file, open or closed, that could not be read, with what is wrong.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, &str)> {
        let closed = self.stored.unreadable.iter().map(|(path, why)| (&**path, &**why));
        let open = self.documents.iter();
        let open = open.filter_map(|(path, it)| Some((&**path, it.read(path).err()?)));
        closed.filter(|(path, _)| !self.documents.contains_key(*path)).chain(open)
    }

    /// What `Sources` names in vain. The text of an open file stands in for that on the disk.
    pub fn gaps(&self) -> impl Iterator<Item = &Gap> {
        self.stored.sources.gaps.iter().filter(|gap| !self.documents.contains_key(&*gap.path))
    }

    /// What a reader of the project's total must know besides.
    pub fn caveats(&self) -> Vec<String> {
        let left_out = self.left_out().count();
        let calibrating = self.is_calibrating().then(|| "calibrating…".to_owned());
        let unreadable =
            (left_out > 0).then(|| format!("{} left out", counted(left_out, "unreadable file")));
        let has_conflict = self.analysis.as_deref().is_some_and(|Analysis { project, .. }| {
            (0..project.files.len() as u32).any(|file| !conflicts(project, file).is_empty())
        });
        let conflict = has_conflict.then(|| "counts both sides of a merge conflict".to_owned());
        let gaps = self.gaps().filter(|gap| gap.is_error).count();
        let gaps =
            (gaps > 0).then(|| format!("incomplete: {} not fully read", counted(gaps, "source")));
        [calibrating, unreadable, gaps, conflict].into_iter().flatten().collect()
    }

    /// The URI of a file that is open or on the disk or, for no path, of the project's folder.
    pub fn uri(&self, path: &str) -> Option<Uri> {
        let open = self.documents.get(path).map(|document| document.uri.clone());
        open.or_else(|| {
            let (folder, root) = (self.folder.as_ref()?, self.home.root()?);
            Some(match is_outside(path) {
                true => spelled_like(&root.absolute(path), folder).into(),
                false => uri::join(folder, path).into(),
            })
        })
    }

    /// Makes the next analysis count everything itself.
    pub fn give_up_recount(&mut self) {
        if self.recount.abandon() {
            (self.analysis, self.is_stale) = (None, true);
        }
    }

    /// Says whether the glossary or the language is another than in the last analysis.
    pub fn analyse(&mut self, counts_all: bool) -> bool {
        // After a panic there is no analysis, rather than one of other text.
        let previous = self.analysis.take();
        self.is_stale = false;
        let recounted = self.recounted.take();
        let base = recounted.as_ref().or(previous.as_ref().map(|analysis| &analysis.project));
        let mut project = self.build(base, counts_all);
        if self.home.root().is_some_and(|it| self.stored.follow_sources(it, &project.settings)) {
            project = self.build(Some(&project), counts_all);
        }
        if let Some(root) = self.home.root() {
            self.stored.follow_history(root, &project.settings);
        }
        let unreadable = self.stored.unreadable.iter().map(|(path, _)| path.as_str().into());
        let closed = self.stored.files.iter().rev().map(|it| it.path.clone()).chain(unreadable);
        self.sweep = closed.chain(self.documents.keys().cloned()).collect();
        // Finding out whether a fit still suits takes a pass over the project, so all but the
        // first wait for a pause in typing.
        self.fit.request();
        self.compare.request();
        if self.learned.is_none() {
            self.keep_fitted(&project);
        }
        let has_new_names =
            previous.as_ref().is_some_and(|it| !Arc::ptr_eq(&it.project.context, &project.context));
        let learned = self.learned.clone().unwrap_or_default();
        self.analysis = Some(Arc::new(Analysis::new(project, learned)));
        if recounted.is_some() {
            // Freeing every old count takes longer than a keystroke may.
            std::thread::spawn(move || drop(previous));
        }
        has_new_names
    }

    /// The project of the stored files, with each open one's text in their place.
    fn build(&mut self, base: Option<&Project>, counts_all: bool) -> Project {
        let mut files = self.stored.files.clone();
        for (path, document) in &self.documents {
            let buffer = document.read(path).unwrap_or_else(|_| SourceFile::new(path.clone(), ""));
            match files.binary_search_by(|stored| by_path(self.home.root(), &stored.path, path)) {
                Ok(at) => files[at] = buffer,
                Err(at) => files.insert(at, buffer),
            }
        }
        let is_large = |base: &Project| base.blocks().nth(RECOUNTED_AT_ONCE).is_some();
        match base {
            Some(base) if !counts_all && (self.recount.is_running() || is_large(base)) => {
                self.edit_and_recount(base, &files)
            }
            _ => Project::new(&self.name, &files, base),
        }
    }

    fn edit_and_recount(&mut self, base: &Project, sources: &[SourceFile]) -> Project {
        let (project, due) = base.edited(&self.name, sources);
        // When a recount is back, the analysis that follows shows whether another is due.
        if let Some(context) = due.filter(|_| !self.recount.is_running()) {
            let project = project.clone();
            self.recount.start(move || project.recounted(&context));
        }
        project
    }

    pub fn check_fit(&mut self) {
        if let (true, Some(analysis)) = (self.fit.take_due(), self.analysis.clone()) {
            self.keep_fitted(&analysis.project);
        }
    }

    /// Starts a fit when the last one no longer suits.
    fn keep_fitted(&mut self, project: &Project) {
        let history = &self.stored.history;
        let suits = |learned: &Arc<Learned>| learned.suits(project, history.as_ref());
        if self.learned.is_none() {
            self.learned = Some(Arc::default()).filter(suits);
        }
        if self.fit.is_running() || self.learned.as_ref().is_some_and(suits) {
            return;
        }
        let (project, history) = (project.clone(), history.clone());
        self.fit.start(move || Arc::new(Learned::new(&project, history.as_ref())));
        if self.learned.is_none() {
            self.learned = self.fit.wait(FIRST_FIT).and_then(Result::ok);
        }
    }

    pub fn start_comparison(&mut self) {
        if let (true, Some(since), Some(analysis)) =
            (self.compare.take_due(), self.since.clone(), self.analysis.clone())
        {
            let history = self.stored.history.clone();
            let total =
                move || since.total(Version { analysis: &analysis, history: history.as_ref() });
            self.compare.start(total);
        }
    }

    /// Says whether the total's lens is outdated.
    pub fn collect_comparison(&mut self) -> bool {
        let Some(change) = self.compare.finished().map(Result::unwrap_or_default) else {
            return false;
        };
        let is_new = std::mem::replace(&mut self.change, change) != change;
        self.sweep.extend(self.documents.keys().filter(|_| is_new).cloned());
        is_new
    }

    /// `-93 h since main`, unless the total's scope is as it was.
    pub fn change_in_words(&self) -> Option<String> {
        self.since.as_ref().filter(|_| self.change != 0.0).map(|since| since.words(self.change))
    }

    /// `branch` is the setting `since`.
    pub fn collect_jobs(&mut self, branch: &str) {
        if let Some(Ok(learned)) = self.fit.finished() {
            (self.learned, self.is_stale) = (Some(learned), true);
        }
        if let Some(recounted) = self.recount.finished() {
            (self.recounted, self.is_stale) = (recounted.ok(), true);
            // After a panic, the next analysis counts everything itself.
            self.analysis.take_if(|_| self.recounted.is_none());
        }
        (self.since, self.git_caveats) = match self.watch.finished() {
            None => return,
            Some(Ok(Revision::Base(since, caveats))) => (Some(since), caveats),
            Some(Ok(Revision::Shown(stored))) => {
                let caveats = stored.caveats();
                self.adopt(*stored);
                (None, caveats)
            }
            Some(Err(error)) => {
                log::info!("git has no revision for {}: {error}", self.home);
                // Many repositories have no main branch, or no commit yet. That is no fault.
                (None, Vec::from_iter((!branch.is_empty()).then(|| error.to_string())))
            }
        };
        self.compare.abandon();
        (self.change, self.is_stale) = (0.0, true);
    }

    /// Takes a revision's files as the stored ones. One of them gets the open document's name.
    fn adopt(&mut self, revision: git::Stored) {
        let Home::Revision { file, .. } = &self.home else { return };
        let (mut files, own) = (revision.analysis.project.sources(), revision.root.relative(file));
        if let Some(own) = files.iter_mut().find(|it| *it.path == *own) {
            own.path = Place::name_in_revision(file);
        }
        files.sort_by(|one, other| by_path(None, &one.path, &other.path));
        (self.stored.files, self.stored.history) = (files, revision.history);
        (self.name, self.learned) = (revision.root.name(), Some(revision.analysis.learned));
        self.recount.abandon();
        self.recounted = Some(revision.analysis.project);
    }
}
