//! One entry of `Sources`: a file, a folder or a glob.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::names::{folded, without_dots};
use super::{on_disk, relative};

#[derive(Debug)]
pub struct Pattern {
    pub written: String,
    /// The file or folder that it names, up to its first wildcard.
    pub base: PathBuf,
    folded_base: String,
    /// What follows that, as written and as a glob.
    rest: String,
    glob: Option<GlobMatcher>,
    /// Whether it opens with `!`.
    pub excludes: bool,
}

/// Word leaves `~$a.docx` beside a document that is open.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || name == "node_modules"
}

/// A path as patterns compare it.
pub fn key(path: &Path) -> String {
    folded(&relative(Path::new(""), path))
}

/// What follows `folder` in `path`, both as keys.
fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

impl Pattern {
    pub fn new(folder: &Path, written: &str) -> Self {
        let path = written.trim_start_matches('!').trim_start().replace('\\', "/");
        let wildcard = path.find(['*', '?', '[', '{']);
        let end = wildcard.map_or(path.len(), |at| path[..at].rfind('/').map_or(0, |it| it + 1));
        let (base, rest) = path.split_at(end);
        let rest = folded(&if rest.ends_with('/') { format!("{rest}**") } else { rest.to_owned() });
        let glob = GlobBuilder::new(&rest).literal_separator(true).build();
        Self {
            written: written.to_owned(),
            glob: glob.ok().map(|glob| glob.compile_matcher()),
            rest,
            excludes: written.starts_with('!'),
            ..Self::of_path(&without_dots(&on_disk(folder, base)))
        }
    }

    pub fn of_path(path: &Path) -> Self {
        let (written, rest, glob, excludes) = Default::default();
        Self { written, base: path.to_owned(), folded_base: key(path), rest, glob, excludes }
    }

    pub fn matches(&self, path: &str) -> bool {
        let Some(inside) = below(&self.folded_base, path) else { return false };
        // `Tender [final].docx` is a name, and no glob.
        let is_match = |part: &str| {
            part == self.rest || self.glob.as_ref().is_some_and(|glob| glob.is_match(part))
        };
        match self.excludes {
            _ if self.passes_over(inside) => false,
            _ if self.rest.is_empty() => true,
            true => {
                inside.match_indices('/').any(|it| is_match(&inside[..it.0])) || is_match(inside)
            }
            false => is_match(inside),
        }
    }

    /// Hidden files and folders are taken only where they are named.
    fn passes_over(&self, inside: &str) -> bool {
        let is_named = |name: &str| self.rest.split('/').any(|own| own == name);
        !self.excludes && inside.split('/').any(|name| is_clutter(name) && !is_named(name))
    }

    pub fn may_match_in(&self, folder: &str) -> bool {
        let is_deep_enough = |inside: &str| {
            let depth = inside.split_terminator('/').count();
            self.rest.is_empty()
                || self.rest.contains("**")
                || depth <= self.rest.matches('/').count()
        };
        match below(&self.folded_base, folder) {
            Some(inside) => is_deep_enough(inside) && !self.passes_over(inside),
            None => below(folder, &self.folded_base).is_some(),
        }
    }
}
