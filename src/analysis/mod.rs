//! A project with its estimate and diagnostics. The command line and the server both call this,
//! so they cannot disagree.

pub mod fix;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::estimate::{Estimate, Learned};
use crate::lint::{self, ProjectView};
use crate::project::{BlockId, Placed, Project};
use crate::text::{Diagnostic, Severity};

#[derive(Debug)]
pub struct Analysis {
    pub project: Project,
    pub learned: Arc<Learned>,
    pub estimate: Estimate,
    across_blocks: OnceLock<Vec<(BlockId, Diagnostic)>>,
}

impl Analysis {
    /// Quick, also with a history: the slow part is `learned`, which the caller keeps.
    pub fn new(project: Project, learned: Arc<Learned>) -> Self {
        let estimate = Estimate::new(&project, &learned);
        Self { project, learned, estimate, across_blocks: OnceLock::new() }
    }

    /// What the rules that look across blocks found in one file. A file's diagnostics are as they
    /// were when these are, and the file is the same allocation.
    pub fn findings_across_blocks(&self, file: u32) -> &[(BlockId, Diagnostic)] {
        let all = self.across_blocks.get_or_init(|| {
            lint::check_project(&ProjectView { project: &self.project, estimate: &self.estimate })
        });
        &all[all.partition_point(|(id, _)| id.file < file)
            ..all.partition_point(|(id, _)| id.file <= file)]
    }

    /// One block's diagnostics, with spans that count from its start.
    pub fn findings(&self, block: BlockId) -> impl Iterator<Item = &Diagnostic> {
        let in_file = self.findings_across_blocks(block.file);
        let across = in_file[in_file.partition_point(|(id, _)| *id < block)..]
            .iter()
            .take_while(move |(id, _)| *id == block);
        let own = lint::check_block(&self.project.placed(block).counted, &self.project.context);
        // Two versions of a text read as one give false alarms, and fixes that would mix them.
        let is_merged = lint::conflicts(&self.project, block.file).is_empty();
        let item = self.project.block(block);
        let own = own.iter().filter(|finding| item.in_plan(finding.span).is_none());
        let all = own.chain(across.map(|(_, diagnostic)| diagnostic));
        all.filter(move |finding| is_merged || finding.rule == lint::MERGE_CONFLICT.name)
    }

    /// One file's diagnostics, in the order of the text.
    pub fn diagnostics(&self, file: u32) -> Vec<Diagnostic> {
        self.check_file(file);
        let blocks = self.project.blocks_of(file);
        let mut found: Vec<Diagnostic> = blocks
            .flat_map(|(id, placed)| {
                self.findings(id).map(|finding| placed.finding_in_file(finding))
            })
            .collect();
        found.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.rule));
        found
    }

    /// A long file that was just opened is checked on all cores. After a keystroke that would
    /// cost more than it saves.
    fn check_file(&self, file: u32) {
        const PARALLEL_FROM: usize = 32;
        let blocks = &self.project.files[file as usize].blocks;
        let mut unchecked = blocks.iter().filter(|placed| placed.counted.findings.get().is_none());
        if unchecked.nth(PARALLEL_FROM).is_some() {
            self.check_blocks(blocks.par_iter());
        }
    }

    fn check_blocks<'a>(&self, blocks: impl ParallelIterator<Item = &'a Placed>) {
        blocks.for_each(|placed| {
            lint::check_block(&placed.counted, &self.project.context);
        });
    }

    /// Runs the rules on every block, on all cores, so that later calls only look results up.
    pub fn check_all(&self) {
        self.check_blocks(self.project.files.par_iter().flat_map(|file| &file.blocks));
    }

    /// The blocks with an error, whose figures may be wrong.
    pub fn blocks_with_errors(&self) -> Vec<BlockId> {
        self.check_all();
        let has_error =
            |id: &BlockId| self.findings(*id).any(|finding| finding.severity == Severity::Error);
        self.project.blocks().map(|(id, _)| id).filter(has_error).collect()
    }
}
