//! Plans that a new version of a document has parted from their items.

use rustc_hash::FxHashMap;

use super::pair::pairs;
use super::reasons;
use crate::project::{BlockId, Project};

/// A plan that gives the same name as before, where that is now another item's, or none's.
pub struct Slip {
    /// Its index in [`Project::plans`] of the second project.
    pub plan: usize,
    /// What the item that it named has become.
    pub meant: Option<BlockId>,
    pub sentence: String,
}

/// `right` is the version that the plans were written for.
pub fn slipped_plans(right: &Project, other: &Project) -> Vec<Slip> {
    let planned = right
        .plans
        .iter()
        .filter_map(|&(plan, item)| Some((right.block(plan).title(), (item?, right.block(plan)))));
    let planned: FxHashMap<&str, _> = planned.collect();
    if planned.is_empty() {
        return Vec::new();
    }
    let changed: FxHashMap<BlockId, Option<BlockId>> =
        pairs(right, other).into_iter().filter_map(|[old, new]| Some((old?, new))).collect();
    let slip = |(at, &(plan, now)): (usize, &(BlockId, Option<BlockId>))| {
        let (was, earlier) = *planned.get(other.block(plan).title())?;
        // A plan that has been written anew is meant for the item that it names now.
        if reasons::body(other.block(plan)) != reasons::body(earlier) {
            return None;
        }
        // An item of a file that has not changed is where it was.
        let meant = changed.get(&was).copied().filter(|&meant| meant != now)?;
        let became =
            meant.map_or("is gone".to_owned(), |id| format!("is now `{}`", other.block(id).name()));
        let (name, was) = (other.block(plan).title(), right.block(was).name());
        Some(Slip {
            plan: at,
            meant,
            sentence: format!("the plan for `{name}` is about `{was}`, which {became}"),
        })
    };
    other.plans.iter().enumerate().filter_map(slip).collect()
}
