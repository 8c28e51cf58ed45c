//! Which documents `Sources` names. The disk, git and the editor all use this one rule.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::discover::walk;
use super::disk::FileError;
use super::pattern::{Pattern, key};
use super::{Root, on_disk, trust};
use crate::import::Format;
use crate::project::PROJECT_FILE;
use crate::spec::Settings;

/// Formats that hold requirements often enough to be named when they are skipped.
const UNREAD_FORMATS: &[&str] = &[
    "doc", "dot", "dotx", "odt", "rtf", "pages", "xls", "xlsx", "ods", "ppt", "pptx", "adoc",
    "rst", "tex", "org", "wiki",
];
pub const SAVE_AS: &str =
    "is in a format that is not read; save it as .docx, .pdf, .html, .md or .txt";

pub fn format_of(path: &Path) -> Option<Format> {
    Format::of_extension(path.extension()?.to_str()?)
}

/// Whether a file is a document of any sort, also one that cannot be read.
pub fn is_document(path: &Path) -> bool {
    let is_unread = |it: &OsStr| UNREAD_FORMATS.iter().any(|other| it.eq_ignore_ascii_case(other));
    format_of(path).is_some() || path.extension().is_some_and(is_unread)
}

#[derive(Debug, Default)]
pub struct Sources {
    patterns: Vec<Pattern>,
}

/// The documents that some patterns name.
#[derive(Debug, Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    /// Those in a format that is not read, and the patterns with `!` that leave nothing out.
    pub skipped: Vec<FileError>,
    pub errors: Vec<FileError>,
}

impl Found {
    pub(super) fn add(&mut self, other: Self) {
        self.files.extend(other.files);
        self.skipped.extend(other.skipped);
        self.errors.extend(other.errors);
    }
}

impl Sources {
    pub fn new(root: &Root, settings: &Settings) -> Self {
        let patterns = settings.sources.iter().map(|it| Pattern::new(&root.folder, &it.value));
        Self { patterns: patterns.collect() }
    }

    /// Files and folders that the user named in a command.
    pub fn of_paths(paths: &[PathBuf]) -> Self {
        Self { patterns: paths.iter().map(|path| Pattern::of_path(path)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    fn including(&self) -> impl Iterator<Item = &Pattern> {
        self.patterns.iter().filter(|pattern| !pattern.excludes)
    }

    /// Whether a document is one of these, be it on the disk or not.
    pub fn names(&self, file: &Path) -> bool {
        self.takes(file) && !self.leaves_out(file)
    }

    /// Whether a pattern without `!` matches a document.
    pub(super) fn takes(&self, file: &Path) -> bool {
        !self.is_empty() && is_document(file) && self.matches(file, false)
    }

    pub(super) fn leaves_out(&self, file: &Path) -> bool {
        self.matches(file, true)
    }

    fn matches(&self, file: &Path, excludes: bool) -> bool {
        let file = key(file);
        self.patterns.iter().any(|it| it.excludes == excludes && it.matches(&file))
    }

    /// Which entry, counted from 0, a path of [`Found`] comes from.
    pub fn entry_of(&self, root: &Root, path: &Path) -> Option<usize> {
        let is_it = |it: &Pattern| it.matches(&key(path)) || root.absolute(&it.written) == path;
        self.patterns.iter().position(|pattern| !pattern.excludes && is_it(pattern))
    }

    pub fn may_lie_in(&self, folder: &Path) -> bool {
        let folder = key(folder);
        self.including().any(|pattern| pattern.may_match_in(&folder))
    }

    /// The files and folders that the patterns start from.
    pub fn bases(&self) -> impl Iterator<Item = &Path> {
        self.including().map(|pattern| pattern.base.as_path())
    }

    pub fn on_disk(&self, root: &Root) -> Found {
        let (files, errors) = self.walk(root, |_| true);
        self.sort_out(root, files, errors)
    }

    /// The documents below those bases that are `wanted`.
    pub(super) fn walk(
        &self,
        root: &Root,
        wanted: impl Fn(&Path) -> bool,
    ) -> (Vec<PathBuf>, Vec<FileError>) {
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for pattern in self.including().filter(|pattern| wanted(&pattern.base)) {
            let base = &pattern.base;
            match dunce::canonicalize(base) {
                // No project names what the user names in a command.
                Ok(real) if !pattern.written.is_empty() && !trust::is_allowed(root, &real) => {
                    errors.push(FileError::new(base, trust::refusal()));
                }
                Ok(real) if real.is_dir() => {
                    let found =
                        walk(base, |it| pattern.may_match_in(&key(it)), |it| self.takes(it));
                    files.extend(found.0);
                    errors.extend(found.1);
                }
                Ok(_) => files.push(base.clone()),
                Err(_) => {}
            }
        }
        (files, errors)
    }

    /// Tells the files that are read from those that are not, and finds the patterns that are idle.
    pub(super) fn sort_out(
        &self,
        root: &Root,
        mut files: Vec<PathBuf>,
        errors: Vec<FileError>,
    ) -> Found {
        files.sort();
        files.dedup();
        let mut found = Found { errors, ..Found::default() };
        let keys: Vec<String> = files.iter().map(|file| key(file)).collect();
        for pattern in self.including().filter(|pattern| !pattern.written.is_empty()) {
            let is_reported = found.errors.iter().any(|error| error.path == pattern.base);
            if !is_reported && !keys.iter().any(|file| pattern.matches(file)) {
                let problem =
                    "is under `Sources`, and matches no document; correct it or take it out";
                found.errors.push(FileError::new(&root.absolute(&pattern.written), problem));
            }
        }
        let is_idle = |it: &&Pattern| it.excludes && !keys.iter().any(|file| it.matches(file));
        for Pattern { written, .. } in self.patterns.iter().filter(is_idle) {
            let problem =
                format!("`{written}` under `Sources` leaves no document out; check its spelling");
            found.skipped.push(FileError::new(&on_disk(&root.folder, PROJECT_FILE), problem));
        }
        for file in files.into_iter().filter(|file| !self.leaves_out(file)) {
            match format_of(&file) {
                Some(_) => found.files.push(file),
                None if self.bases().any(|base| base == file) => {
                    found.errors.push(FileError::new(&file, SAVE_AS));
                }
                None => found.skipped.push(FileError::new(&file, SAVE_AS)),
            }
        }
        found
    }
}

#[test]
fn patterns_name_files_folders_and_globs_in_any_letter_case() {
    use super::names::without_dots;
    let names = |patterns: &[&str], file: &str| {
        let patterns = patterns.iter().map(|it| Pattern::new(Path::new("/no/spec"), it)).collect();
        Sources { patterns }.names(&without_dots(&Path::new("/no/spec").join(file)))
    };
    for (pattern, file, is_named) in [
        ("docs", "docs/a/b.md", true),
        ("docs/", "docs-old/b.md", false),
        ("docs", "docs/logo.png", false),
        ("docs", "docs/~$tender.docx", false),
        ("Docs\\*.MD", "docs/b.md", true),
        ("docs/*.md", "docs/a/b.md", false),
        ("docs/**/*.md", "docs/b.md", true),
        ("**/*.{md,docx}", "a/b/c.docx", true),
        ("**/*.md", ".github/a.md", false),
        (".kiro/specs", ".kiro/specs/a.md", true),
        ("../docs", "../docs/a.md", true),
        ("Tender [final].docx", "tender [final].docx", true),
    ] {
        assert_eq!(names(&[pattern], file), is_named, "{pattern} {file}");
    }
    assert!(!names(&["docs", "!docs/old"], "docs/old/a.md"));
    assert!(
        !names(&["docs", "!**/old"], "docs/old/a.md") && names(&["docs", "!**/old"], "docs/a.md")
    );
}
