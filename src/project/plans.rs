//! Gives each item its `Plan for` block.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{BlockId, File, Project};
use crate::language::BlockKind;
use crate::spec::Block;

impl Project {
    /// Only the items whose plan changed are counted again. Of two plans for one item, the first holds.
    pub(super) fn with_plans(mut self) -> Self {
        let files = (0..).zip(&self.files);
        let involved = files
            .flat_map(|(file, it)| it.planning.iter().map(move |&block| BlockId { file, block }));
        let (plans, planned): (Vec<_>, Vec<_>) =
            involved.partition(|&id| self.block(id).tree.kind == BlockKind::Plan);
        self.plans = plans.iter().map(|&id| (id, self.named(self.block(id).title()))).collect();
        let mut due: BTreeMap<BlockId, Option<Arc<Block>>> =
            planned.into_iter().map(|item| (item, None)).collect();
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
