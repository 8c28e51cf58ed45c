use crate::analysis::Analysis;
use crate::estimate::{Row, Subject};
use crate::project::BlockId;

/// A project, as seen from the folder that a command runs in.
pub struct Located<'a> {
    pub analysis: &'a Analysis,
    /// The project's folder, relative and with `/`.
    pub root: String,
    /// For each file, whether the command was asked about it.
    pub covered: Vec<bool>,
}

impl Located<'_> {
    pub fn path(&self, file: u32) -> String {
        let inside = &self.analysis.project.files[file as usize].path;
        if self.root == "." { inside.to_string() } else { format!("{}/{inside}", self.root) }
    }

    /// `path:line` of a block's header.
    pub fn place(&self, block: BlockId) -> String {
        format!("{}:{}", self.path(block.file), self.analysis.project.placed(block).line + 1)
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
