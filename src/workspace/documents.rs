//! Reads documents where they are.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk::{self, FileError};
use super::sources::{SAVE_AS, format_of};
use super::stand_in::Cause;
use super::{Root, Sources, trust};
use crate::import::{Document, Format, Item};
use crate::language::BlockKind;
use crate::project::{PROJECT_FILE, Project, SourceFile};
use crate::report::is_report;
use crate::syntax::split;
use crate::text::number::counted;
use crate::text::{decode_legacy, lines};

pub fn read_document(root: &Root, file: &Path) -> Result<SourceFile, FileError> {
    if file.is_symlink() && dunce::canonicalize(file).is_ok_and(|it| !trust::is_allowed(root, &it))
    {
        return Err(FileError::new(file, format!("links to a file that {}", trust::refusal())));
    }
    let format = format_of(file).ok_or_else(|| FileError::new(file, SAVE_AS))?;
    let bytes = disk::read(file, format.limit())?;
    parse(root, file, &bytes, None).map_err(|problem| FileError::new(file, problem))
}

/// Where `known` has the same text, it is not read again.
pub(super) fn parse(
    root: &Root,
    file: &Path,
    bytes: &[u8],
    known: Option<&SourceFile>,
) -> Result<SourceFile, String> {
    let is_text = format_of(file).is_some_and(Format::is_text);
    match known.filter(|it| is_text && *it.text == decode_legacy(bytes)) {
        Some(known) => Ok(known.clone()),
        None => Ok(SourceFile::of_document(root.relative(file), recognise(file, bytes)?)),
    }
}

/// What a document with this name and these bytes says. An error says what is wrong and what to do.
pub fn recognise(file: &Path, bytes: &[u8]) -> Result<Document, String> {
    let format = format_of(file).ok_or(SAVE_AS)?;
    if let Some(cause) = Cause::of(bytes) {
        return Err(cause.problem());
    }
    // Our own report repeats the whole specification.
    let bytes = if format == Format::Html && is_report(bytes) { &[] } else { bytes };
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    Document::read(bytes, format, &name).map_err(|refusal| refusal.to_string())
}

pub(super) fn read_all(
    root: &Root,
    files: &[PathBuf],
    errors: &mut Vec<FileError>,
) -> Vec<SourceFile> {
    // Most of a Word or PDF file is pictures, which are not kept.
    let texts = files.iter().filter(|file| format_of(file).is_some_and(Format::is_text));
    if let Some(refusal) = root.too_large(texts.filter_map(|it| Some(it.metadata().ok()?.len()))) {
        errors.push(refusal);
        return Vec::new();
    }
    let read: Vec<_> = files.par_iter().map(|file| read_document(root, file)).collect();
    let mut sources = Vec::new();
    for (file, result) in files.iter().zip(read) {
        let Ok(source) = result.map_err(|error| errors.push(error)) else { continue };
        errors.extend(gap(file, &source));
        sources.push(source);
    }
    sources
}

/// Says so if only a part of a document could be read.
pub fn gap(file: &Path, source: &SourceFile) -> Option<FileError> {
    Some(FileError::new(file, source.document.as_ref()?.gap()?))
}

/// A `.req` file with only its settings and its glossary, each on its own line still.
pub(super) fn definitions(source: &SourceFile) -> Option<SourceFile> {
    let kinds = [BlockKind::Project, BlockKind::Glossary];
    let pieces = split(&source.text);
    let last = pieces.iter().rposition(|piece| kinds.contains(&piece.kind))?;
    let mut text = String::new();
    for piece in &pieces[..=last] {
        let own = piece.span.of(&source.text);
        match kinds.contains(&piece.kind) {
            true => text.push_str(own),
            false => text.extend(lines(own).map(|_| '\n')),
        }
    }
    Some(SourceFile::new(source.path.clone(), text))
}

/// The documents in which no use case was found, as the user should see their paths.
pub fn without_items(root: &Root, project: &Project) -> Vec<String> {
    // Our own reports are read as empty.
    let is_empty =
        |it: &Document| it.items.is_empty() && (it.lines.is_none() || !it.text.is_empty());
    let files = project.files.iter().filter(|file| file.document.as_deref().is_some_and(is_empty));
    files.map(|file| disk::shown(&root.absolute(&file.path))).collect()
}

/// Those of these documents that hold a use case, though the project does not count them.
pub fn overlooked(root: &Root, project: &Project, mut files: Vec<PathBuf>) -> Vec<FileError> {
    // This is a courtesy, and must not make a command slow.
    const MOST_FILES: usize = 100;
    const LARGEST: u64 = 4 << 20;
    let sources = Sources::new(root, &project.settings);
    files.retain(|it| format_of(it).is_some() && !sources.takes(it) && !sources.leaves_out(it));
    files.truncate(MOST_FILES);
    files.retain(|file| file.metadata().is_ok_and(|it| it.len() <= LARGEST));
    let is_counted = |item: &Item| project.resolve(item.block.title()).is_some();
    let overlooked = |file: &PathBuf| {
        let document = read_document(root, file).ok()?.document?;
        let count = document.items.iter().filter(|item| !is_counted(item)).count();
        let count = counted(Some(count).filter(|&count| count > 0)?, "use case");
        let problem = format!(
            "has {count} that no figure counts, since `Sources` in {PROJECT_FILE} does not name it"
        );
        Some(FileError::new(file, problem))
    };
    files.par_iter().filter_map(overlooked).collect()
}
