//! What one file adds to an estimate, in flat lists. Totals are summed on every keystroke, and
//! following pointers into each block of a large project would take most of that time.

use rustc_hash::FxHashMap;

use super::Placed;
use crate::size::{Origin, Sizes};
use crate::spec::{Content, WorkEffort};

#[derive(Debug, Default)]
pub struct Ledger {
    /// Sized items and work, less the dropped.
    pub postings: Vec<Posting>,
    /// Each actor that those use cases list, and whether one of them still has hours to come.
    pub actors: Vec<(ListedActor, bool)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Posting {
    pub block: u32,
    /// What it took, once it is finished.
    pub actual: Option<f64>,
    /// The hours so far, while it is not.
    pub spent: f64,
    pub release: Option<u64>,
    pub amount: Amount,
}

#[derive(Clone, Copy, Debug)]
pub enum Amount {
    Sized { points: Sizes, origin: Origin, share: f64 },
    Work(Option<WorkEffort>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ListedActor {
    /// An index into the vocabulary's actors.
    Defined(u32),
    Undefined(String),
    /// The one person of a use case that lists no actor.
    Unnamed,
}

impl Ledger {
    pub fn new(blocks: &[Placed]) -> Self {
        let mut postings = Vec::with_capacity(blocks.len());
        let mut actors: FxHashMap<ListedActor, bool> = FxHashMap::default();
        for (index, placed) in (0..).zip(blocks) {
            let block = placed.block();
            let Some(planning) = block.planning().filter(|planning| !planning.is_dropped()) else {
                continue;
            };
            let actual = planning.final_hours();
            let amount = match (&block.content, placed.size()) {
                (_, Some(size)) => {
                    let share = size.share_to_build();
                    for actor in &size.actors {
                        let listed = match actor.defined {
                            Some(id) => ListedActor::Defined(id),
                            None if actor.name.is_empty() => ListedActor::Unnamed,
                            None => ListedActor::Undefined(block.prose(actor.name)),
                        };
                        *actors.entry(listed).or_default() |= share > 0.0 && actual.is_none();
                    }
                    Amount::Sized { points: size.points, origin: size.origin, share }
                }
                (Content::Work(work), _) => Amount::Work(work.effort),
                _ => continue,
            };
            let (spent, release) = (planning.spent_hours(), planning.release_key);
            postings.push(Posting { block: index, actual, spent, release, amount });
        }
        Self { postings, actors: actors.into_iter().collect() }
    }
}
