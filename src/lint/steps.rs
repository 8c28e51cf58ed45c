//! Finds the step or branch that a label names, in constant time however long the use case is.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::language::Language;
use crate::spec::{Branch, Flow, UseCase};
use crate::syntax::{Segment, StepLabel, Tree};
use crate::text::Span;

/// Flow 0 is the main scenario, and flow `n` is branch `n - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Step { flow: usize, entry: usize },
    Branch { flow: usize },
}

#[derive(Clone, Copy)]
pub struct Found {
    pub place: Place,
    /// Whether something else has the same label.
    pub is_ambiguous: bool,
}

pub struct Steps<'a> {
    pub tree: &'a Tree,
    pub use_case: &'a UseCase,
    pub language: &'a Language,
    /// Whether the main scenario is numbered 1, 2, 3, which needs no index.
    is_in_order: bool,
    index: OnceCell<FxHashMap<u64, Found>>,
}

/// Whether a branch's label names it, as `2a` and `A1` do. Plain numbers and letters start anew.
pub fn is_unique(branch: &Branch, tree: &Tree) -> bool {
    let label = StepLabel(tree.slice(branch.label));
    label.leaves_a_step() || label.is_named() && !branch.heading.is_empty()
}

/// Equal for labels that are the same but for case and punctuation.
pub fn label_key(segments: impl Iterator<Item = Segment>) -> u64 {
    let mut hasher = FxHasher::with_seed(1);
    segments.for_each(|segment| segment.hash(&mut hasher));
    hasher.finish()
}

/// A branch's plain numbers are its own, and are kept apart from the main scenario's.
fn own_key(flow: usize, number: u32) -> u64 {
    label_key([Segment::Through(flow as u32), Segment::Number(number)].into_iter())
}

impl<'a> Steps<'a> {
    pub fn new(tree: &'a Tree, use_case: &'a UseCase, language: &'a Language) -> Self {
        let mut numbered = (1..).zip(&use_case.main.entries);
        let is_in_order =
            numbered.all(|(due, step)| StepLabel(tree.slice(step.label)).number() == Some(due));
        Self { tree, use_case, language, is_in_order, index: OnceCell::new() }
    }

    pub fn label(&self, span: Span) -> StepLabel<'a> {
        StepLabel(self.tree.slice(span))
    }

    /// What `label` names when it is written in a flow.
    pub fn find(&self, label: StepLabel, flow: usize) -> Option<Found> {
        let indexed = |key| self.index.get_or_init(|| self.build_index()).get(&key).copied();
        let Some(number) = label.number() else {
            // `2.1` is a detail of step 2, and `2a1b` may be one of step 2a1.
            let is_detail = label.0.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let whole = || label.0.split_once('.').filter(|_| is_detail).map(|(whole, _)| whole);
            return indexed(label_key(label.segments()))
                .or_else(|| self.find(StepLabel(whole()?), flow));
        };
        let entries = 1..=self.use_case.main.entries.len();
        if self.is_in_order && entries.contains(&(number as usize)) {
            let place = Place::Step { flow: 0, entry: number as usize - 1 };
            return Some(Found { place, is_ambiguous: false });
        }
        indexed(label_key(label.segments())).or_else(|| indexed(own_key(flow, number)))
    }

    /// Whether a number in a branch is both one of its own steps and one of the main scenario's.
    pub fn may_be_own(&self, label: StepLabel, flow: usize) -> bool {
        let index = self.index.get_or_init(|| self.build_index());
        label.number().is_some_and(|number| index.contains_key(&own_key(flow, number)))
    }

    pub fn starts_at_one(&self, branch_flow: usize) -> bool {
        let first = self.use_case.branches[branch_flow - 1].flow.entries.first();
        first.is_some_and(|step| self.label(step.label).number() == Some(1))
    }

    fn build_index(&self) -> FxHashMap<u64, Found> {
        let mut index: FxHashMap<u64, Found> = FxHashMap::default();
        let mut add = |key, place| {
            let found = index.entry(key).or_insert(Found { place, is_ambiguous: false });
            found.is_ambiguous |= found.place != place;
        };
        for (flow, branch) in (1..).zip(&self.use_case.branches) {
            if self.label(branch.label).number().is_none() && !branch.label.is_empty() {
                add(label_key(self.label(branch.label).segments()), Place::Branch { flow });
            }
        }
        for (flow, steps) in self.use_case.flows().enumerate() {
            let is_auto = self.is_all_ones(steps);
            for (entry, step) in steps.entries.iter().enumerate().filter(|_| !is_auto) {
                let label = self.label(step.label);
                match label.number() {
                    Some(number) if flow > 0 => {
                        add(own_key(flow, number), Place::Step { flow, entry })
                    }
                    _ if label.0.is_empty() => {}
                    _ => add(label_key(label.segments()), Place::Step { flow, entry }),
                }
            }
        }
        for (flow, steps) in self.use_case.flows().enumerate() {
            self.add_positions(flow, steps, &mut index);
        }
        index
    }

    /// A step whose own label says nothing, or is a slip, goes by its position.
    fn add_positions(&self, flow: usize, steps: &Flow, index: &mut FxHashMap<u64, Found>) {
        let stem = flow.checked_sub(1).map(|at| self.use_case.branches[at].label);
        let stem = self.label(stem.unwrap_or_default());
        let last = |at: usize| self.label(steps.entries.get(at)?.label).segments().last();
        if flow > 0 && stem.0.is_empty() {
            return;
        }
        for (entry, position) in (0..steps.entries.len()).zip(1..) {
            let own = last(entry);
            let is_repeat = entry > 0
                && own == last(entry - 1)
                && last(entry + 1) != Some(Segment::Number(position));
            let fits = own == Some(Segment::Number(position))
                || last(entry + 1) == Some(Segment::Number(position + 1));
            if own.is_none() || entry == 0 && own == Some(Segment::Number(1)) || is_repeat || fits {
                let key = label_key(stem.segments().chain([Segment::Number(position)]));
                let place = Place::Step { flow, entry };
                index.entry(key).or_insert(Found { place, is_ambiguous: false });
            }
        }
    }

    /// A list of all `1.` leaves the numbering to the reader, as in Markdown.
    pub fn is_all_ones(&self, flow: &Flow) -> bool {
        let mut labels = flow.entries.iter().map(|step| step.label).filter(|it| !it.is_empty());
        labels.clone().nth(1).is_some() && labels.all(|label| self.label(label).0 == "1")
    }
}
