//! Reads a project from the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::discover::repository_top;
use super::disk::{self, FileError};
use super::sources::Found;
use super::stand_in::Cause;
use super::targets::Extent;
use super::{Root, Sources, Target, documents, git, history, is_req};
use crate::analysis::Analysis;
use crate::estimate::Learned;
use crate::project::{Project, SourceFile};
use crate::text::{NotUnicode, decode_unicode, lines};

/// The limits of one file. They leave room for 20,000 use cases, and bound the memory it can take.
pub const FILE_LIMIT: u64 = 32 << 20;
const MOST_LINES: usize = 500_000;
const LONGEST_LINE: usize = 100_000;
/// All the files of a project: room for 150,000 use cases.
const PROJECT_LIMIT: u64 = 160 << 20;

/// A `.req` file's bytes as text. An error says what is wrong and what to do.
pub fn decode(bytes: &[u8]) -> Result<Arc<str>, String> {
    if let Some(cause) = Cause::of(bytes) {
        return Err(cause.problem());
    }
    match decode_unicode(bytes) {
        Ok(text) if !text.contains('\0') => within_limits(&text).map(|()| text.as_ref().into()),
        Ok(_) => Err("is not UTF-8 text; save it again as UTF-8".to_owned()),
        Err(NotUnicode { line }) => {
            Err(format!("line {line} is not UTF-8; save the file again as UTF-8"))
        }
    }
}

pub fn within_limits(text: &str) -> Result<(), String> {
    if text.len() <= LONGEST_LINE {
        return Ok(());
    }
    match (1..)
        .zip(lines(text))
        .find(|&(number, line)| number > MOST_LINES || line.len() > LONGEST_LINE)
    {
        None => Ok(()),
        Some((number, _)) if number > MOST_LINES => Err(format!(
            "has more than the limit of {MOST_LINES} lines; split it into smaller files"
        )),
        Some((number, _)) => {
            Err(format!("line {number} is longer than the limit of {LONGEST_LINE} bytes; wrap it"))
        }
    }
}

pub fn read_source(root: &Root, file: &Path) -> Result<SourceFile, FileError> {
    // A stranger's pull request must not get another file's lines shown in a log.
    if file.is_symlink()
        && dunce::canonicalize(file).is_ok_and(|real| !real.starts_with(root.boundary()))
    {
        return Err(FileError::new(
            file,
            "links to a file outside the repository; copy that file in instead",
        ));
    }
    let bytes = disk::read(file, FILE_LIMIT)?;
    let text = decode(&bytes).or_else(|problem| decode_as_declared(file, &bytes).ok_or(problem));
    let text = text.map_err(|problem| FileError::new(file, problem))?;
    Ok(SourceFile::new(root.relative(file), text))
}

/// Git keeps such a file as UTF-8, and checks it out in the encoding that `.gitattributes` names.
pub(super) fn decode_as_declared(file: &Path, bytes: &[u8]) -> Option<Arc<str>> {
    let label =
        git::attribute(file, "working-tree-encoding").filter(|_| Cause::of(bytes).is_none())?;
    let (text, _, is_malformed) = encoding_rs::Encoding::for_label(label.as_bytes())?.decode(bytes);
    decode(text.as_bytes()).ok().filter(|_| !is_malformed)
}

impl Root {
    /// The repository's top folder or, outside a repository, the project's.
    pub fn boundary(&self) -> &Path {
        repository_top(&self.folder).unwrap_or(&self.folder)
    }

    /// The refusal of a project whose files have these sizes, when they are too much together.
    pub fn too_large(&self, sizes: impl Iterator<Item = u64>) -> Option<FileError> {
        let problem = format!(
            "holds more than the limit of {} MiB of text; split it into several projects",
            PROJECT_LIMIT >> 20
        );
        let total: u64 = sizes.filter(|&size| size <= FILE_LIMIT).sum();
        (total > PROJECT_LIMIT).then(|| FileError::new(&self.folder, problem))
    }

    /// Reads its `.req` files, and those of `also` that it would pass over, such as an ignored one.
    pub fn read(&self, also: &[PathBuf]) -> (Vec<SourceFile>, Vec<FileError>) {
        let (mut files, mut errors) = self.files();
        files.extend(also.iter().filter(|path| is_req(path) && !path.is_dir()).cloned());
        files.sort();
        files.dedup();
        let sizes = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len());
        if let Some(refusal) = self.too_large(sizes) {
            return (Vec::new(), vec![refusal]);
        }
        let read: Vec<_> =
            files.par_iter().with_min_len(16).map(|file| read_source(self, file)).collect();
        let sources = read
            .into_iter()
            .filter_map(|result| result.map_err(|error| errors.push(error)).ok())
            .collect();
        (sources, errors)
    }
}

/// A project as it is on the disk.
#[derive(Debug)]
pub struct Loaded {
    pub target: Target,
    pub analysis: Analysis,
    /// The figures leave these files out.
    pub unreadable: Vec<FileError>,
    /// The documents in a format that is not read.
    pub skipped: Vec<FileError>,
}

/// A project's files, and those that it lacks.
#[derive(Debug, Default)]
pub struct Files {
    pub sources: Vec<SourceFile>,
    pub unreadable: Vec<FileError>,
    pub skipped: Vec<FileError>,
}

impl Target {
    pub fn load(self) -> Loaded {
        let Files { sources, unreadable, skipped } = self.read();
        let project = self.project(&sources, None);
        let learned = Learned::new(&project, history::read(&self.root, &project.settings).as_ref());
        let analysis = Analysis::new(project, Arc::new(learned));
        Loaded { target: self, analysis, unreadable, skipped }
    }

    pub(super) fn read(&self) -> Files {
        let (root, is_alone) = (&self.root, self.extent == Extent::Documents);
        let mut files = Files::default();
        if root.is_declared || !is_alone {
            (files.sources, files.unreadable) = root.read(&self.named);
        }
        let mut found = Found::default();
        if is_alone {
            files.sources = files.sources.iter().filter_map(documents::definitions).collect();
        } else {
            found = Sources::new(root, &Project::settings_of(&files.sources)).on_disk(root);
        }
        if let Extent::Replacing(replaced) = &self.extent {
            found.files.retain(|file| !replaced.iter().any(|path| file.starts_with(path)));
        }
        if self.extent != Extent::Project {
            found.add(Sources::of_paths(&self.named).on_disk(root));
        }
        files.unreadable.extend(found.errors);
        files.sources.extend(documents::read_all(root, &found.files, &mut files.unreadable));
        Files { skipped: found.skipped, ..files }
    }

    pub(super) fn project(&self, sources: &[SourceFile], similar: Option<&Project>) -> Project {
        let mut project = Project::new(&self.root.name(), sources, similar);
        project.is_excerpt = self.extent != Extent::Project;
        if let ([only], Extent::Documents) = (&self.named[..], &self.extent) {
            project.name = only.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        project
    }
}
