use crate::analysis::Analysis;
use crate::estimate::{Row, Subject};
use crate::project::BlockId;
use crate::text::Span;

/// A project, as seen from the folder that a command runs in.
pub struct Located<'a> {
    pub analysis: &'a Analysis,
    /// The project's folder, relative and with `/`.
    pub root: String,
    /// For each file, whether the command was asked about it.
    pub covered: Vec<bool>,
    /// The files that the figures leave out.
    pub unreadable: Vec<String>,
}

impl Located<'_> {
    pub fn path(&self, file: u32) -> String {
        let inside = &self.analysis.project.files[file as usize].path;
        let (mut folder, mut inside) = (self.root.as_str(), &**inside);
        // A source may lie beside the project's folder.
        while let Some(rest) = inside.strip_prefix("../").filter(|_| !folder.ends_with('.')) {
            (folder, inside) = (folder.rsplit_once('/').map_or(".", |(above, _)| above), rest);
        }
        if folder == "." { inside.to_owned() } else { format!("{folder}/{inside}") }
    }

    /// `path:line` of a block's header.
    pub fn place(&self, block: BlockId) -> String {
        self.analysis.project.placed(block).place(&self.path(block.file), Span::default())
    }

    pub fn covered_files(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.covered).filter(|(_, covered)| **covered).map(|(file, _)| file)
    }

    pub fn covers_all(&self) -> bool {
        self.covered.iter().all(|covered| *covered)
    }

    pub fn covers(&self, row: &Row) -> bool {
        match row.subject {
            Subject::Sized(block) | Subject::Work(block) => self.covered[block.file as usize],
            Subject::Actors => self.covers_all(),
        }
    }
}
