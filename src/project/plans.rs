//! Gives each item its `Plan for` block.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{BlockId, File, Project};
use crate::language::BlockKind;
use crate::spec::Block;

impl Project {
    /// Gives each plan to the item that it names.
    pub(super) fn with_plans(mut self) -> Self {
        let plans = self.planning().filter(|&id| self.block(id).tree.kind == BlockKind::Plan);
        self.plans = plans.map(|id| (id, self.named(self.block(id).title()))).collect();
        self.following_plans()
    }

    /// The blocks that are a plan or have one.
    fn planning(&self) -> impl Iterator<Item = BlockId> {
        let files = (0..).zip(&self.files);
        files.flat_map(|(file, it)| it.planning.iter().map(move |&block| BlockId { file, block }))
    }

    /// Brings the items in line with [`plans`](Self::plans). Only those whose plan changed are
    /// counted again. Of two plans for one item, the first holds.
    pub fn following_plans(mut self) -> Self {
        let mut due: BTreeMap<BlockId, Option<Arc<Block>>> =
            self.planning().map(|item| (item, None)).collect();
        for &(plan, item) in self.plans.iter().rev() {
            due.extend(item.map(|item| (item, Some(self.placed(plan).counted.block.clone()))));
        }
        due.retain(|&id, plan| {
            self.block(id).plan_text() != plan.as_ref().map(|it| &*it.tree.text)
        });
        for in_file in Vec::from_iter(due).chunk_by(|one, other| one.0.file == other.0.file) {
            let file = &mut self.files[in_file[0].0.file as usize];
            let mut blocks = file.blocks.clone();
            for (id, plan) in in_file {
                let placed = &mut blocks[id.block as usize];
                placed.counted = self.context.count(placed.block().planned(plan.as_ref()).into());
            }
            *file = Arc::new(File::new(file.source(), blocks));
        }
        self
    }
}
