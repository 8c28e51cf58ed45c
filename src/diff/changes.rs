//! What each use case and work adds to the hours. A lens and a row of `diff` both come from here.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::pair::{self, Pair};
use super::yardstick::{AFTER, BEFORE, Price, Yardstick};
use super::{Kind, NOISE, Row, emptied, reasons};
use crate::analysis::Analysis;
use crate::estimate::Subject;
use crate::project::{BlockId, Context, Counted};
use crate::size::Origin;
use crate::spec::{Planning, WorkEffort};
use crate::text::number::signed;

/// A project's earlier version, kept for comparing edit after edit with it.
#[derive(Debug)]
pub struct Baseline {
    /// `None` where the project did not exist.
    before: Option<Analysis>,
    /// The last yardstick, and the head's context that it was made for.
    yardstick: Mutex<Option<(Arc<Context>, Yardstick)>>,
}

pub(super) enum Base<'a> {
    Stored(&'a Analysis),
    Empty(Box<Analysis>),
}

/// The use cases and work that may differ between two versions. Each is priced on demand.
pub struct Changes<'a> {
    base: Base<'a>,
    after: &'a Analysis,
    pub(super) yardstick: Yardstick,
    pairs: Vec<Pair>,
    /// Work stated in percent, as a part of the base's use cases.
    overhead: OnceLock<f64>,
    /// The head's use cases, at the base's rate.
    use_cases: OnceLock<f64>,
}

/// One pair in hours.
struct Priced {
    /// Without a side that is dropped.
    counted: [Option<Arc<Counted>>; 2],
    delta: f64,
    /// The part of `delta` that is work stated in percent.
    overhead: f64,
    /// What the estimate loses, and finished work does not refund.
    spent: f64,
    /// The size of the change, where the base had it finished.
    rework: Option<f64>,
}

impl Baseline {
    pub fn new(before: Option<Analysis>) -> Self {
        Self { before, yardstick: Mutex::new(None) }
    }

    /// Its cost follows the files that differ, not the project's size.
    pub fn changes<'a>(&'a self, now: &'a Analysis) -> Changes<'a> {
        let context = &now.project.context;
        let Some(before) = &self.before else {
            let yardstick = Yardstick([context.clone(), context.clone()]);
            return Changes::new(Base::Empty(Box::new(emptied(now))), now, yardstick);
        };
        let mut kept = self.yardstick.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(made_for, _)| !Arc::ptr_eq(made_for, context));
        let (_, yardstick) = kept.get_or_insert_with(|| {
            (context.clone(), Yardstick::new(&before.project, &now.project))
        });
        Changes::new(before.into(), now, yardstick.clone())
    }
}

impl<'a> From<&'a Analysis> for Base<'a> {
    fn from(analysis: &'a Analysis) -> Self {
        Self::Stored(analysis)
    }
}

fn planning(counted: &Option<Arc<Counted>>) -> Option<&Planning> {
    counted.as_ref()?.block.planning()
}

impl<'a> Changes<'a> {
    pub(super) fn new(base: Base<'a>, after: &'a Analysis, yardstick: Yardstick) -> Self {
        let (overhead, use_cases) = (OnceLock::new(), OnceLock::new());
        let mut changes = Self { base, after, yardstick, pairs: Vec::new(), overhead, use_cases };
        changes.pairs = pair::pairs(&changes.side(BEFORE).project, &after.project);
        changes
    }

    pub(super) fn side(&self, side: usize) -> &Analysis {
        match (side, &self.base) {
            (BEFORE, Base::Stored(before)) => before,
            (BEFORE, Base::Empty(before)) => before,
            _ => self.after,
        }
    }

    /// The hours in this block's row of `diff`. `None` when they have not changed.
    pub fn delta(&self, block: BlockId) -> Option<f64> {
        let at = self.pairs.binary_search_by_key(&Some(block), |[_, after]| *after).ok()?;
        Some(self.price(self.pairs[at])?.delta).filter(|delta| *delta != 0.0)
    }

    /// Every row, and the hours that are not refunded.
    pub(super) fn rows(&self) -> (Vec<Row>, f64) {
        let rows: Vec<(Row, f64)> =
            self.pairs.par_iter().with_min_len(64).filter_map(|&pair| self.row(pair)).collect();
        let spent = rows.iter().fold(0.0, |sum, (_, spent)| sum + spent);
        (rows.into_iter().map(|(row, _)| row).collect(), spent)
    }

    fn row(&self, pair: Pair) -> Option<(Row, f64)> {
        let Priced { counted, delta, overhead, spent, rework } = self.price(pair)?;
        let was_listed = pair.iter().all(Option::is_some);
        let said = |reason: &str| was_listed.then(|| reason.to_owned()).into_iter().collect();
        let (kind, mut reasons, is_rebuilt): (Kind, Vec<String>, bool) = match &counted {
            [Some(old), Some(new)] => {
                let found = reasons::of_item(old, new, self.yardstick.0[AFTER].language());
                (Kind::Changed, found.all, found.touches_work || spent > 0.0)
            }
            [None, Some(_)] => (Kind::Added, said("no longer dropped"), false),
            [Some(_), None] => (Kind::Removed, said("dropped"), true),
            [None, None] => return None,
        };
        if kind == Kind::Changed && reasons.is_empty() {
            if delta == 0.0 && spent == 0.0 {
                return None;
            }
            reasons.push("the same words are counted differently".to_owned());
        }
        let size = counted.iter().flatten().last().and_then(|counted| counted.size.as_ref());
        if size.is_some_and(|size| size.origin == Origin::Assumed) {
            reasons.push("assumed typical, with no main scenario".to_owned());
        }
        if overhead.abs() > NOISE && spent == 0.0 {
            reasons.push(format!("includes {} h of work stated in percent", signed(overhead)));
        }
        let rework = rework.filter(|_| is_rebuilt);
        Some((Row { kind, blocks: pair, delta, rework, reasons }, spent))
    }

    /// `None` when the text is the same.
    fn count(&self, pair: Pair) -> Option<[Option<Arc<Counted>>; 2]> {
        let block = |side: usize| Some(self.side(side).project.block(pair[side]?));
        if let (Some(old), Some(new)) = (block(BEFORE), block(AFTER))
            && (std::ptr::eq(old, new) || old.tree.text.lines().eq(new.tree.text.lines()))
        {
            return None;
        }
        Some([BEFORE, AFTER].map(|side| {
            let id = pair[side].filter(|&id| self.side(side).estimate.row(id).is_some())?;
            Some(self.yardstick.count(side, &self.side(side).project, id))
        }))
    }

    fn prices(&self, counted: &[Option<Arc<Counted>>; 2], use_cases: f64) -> [Price; 2] {
        let base = self.side(BEFORE);
        [BEFORE, AFTER].map(|side| {
            let scope = self.yardstick.scope(side, base, counted[side].iter().cloned().collect());
            Price::of(scope, base, use_cases)
        })
    }

    fn price(&self, pair: Pair) -> Option<Priced> {
        let counted = self.count(pair)?;
        let is_use_case = self.is_use_case(pair);
        let [old, new] = self.prices(&counted, if is_use_case { 0.0 } else { self.use_cases() });
        // One changed use case makes one row, so the work that grows with it is billed there.
        let overhead = if is_use_case { self.overhead() } else { 0.0 };
        let change = (new.hours - old.hours) * (1.0 + overhead);
        let change = if change.abs() < NOISE { 0.0 } else { change };
        let [was, is] = [BEFORE, AFTER].map(|side| planning(&counted[side]));
        let actual = |planning: &Planning| planning.actual.map(|actual| actual.value);
        let was_done = was.is_some_and(Planning::is_done);
        // A new `Actual` corrects the record, and may well lower it.
        let is_corrected = is.is_some_and(|is| Some(actual(is)) != was.map(actual));
        let spent = if was_done && !is_corrected { (-change).max(0.0) } else { 0.0 };
        Some(Priced {
            delta: change + spent,
            overhead: (new.hours - old.hours) * overhead,
            spent,
            rework: was_done.then(|| (new.open - old.open).abs()),
            counted,
        })
    }

    fn is_use_case(&self, pair: Pair) -> bool {
        let block = |side: usize| Some(self.side(side).project.block(pair[side]?));
        block(BEFORE).or(block(AFTER)).is_some_and(|block| block.use_case().is_some())
    }

    fn overhead(&self) -> f64 {
        *self.overhead.get_or_init(|| {
            let base = self.side(BEFORE);
            let items = base.estimate.scope.items.iter();
            let parts = items.filter(|item| {
                item.actual.is_none() && matches!(item.effort, Some(WorkEffort::Part(_)))
            });
            let part = |id| {
                let counted = base.project.placed(id).counted.clone();
                Price::of(self.yardstick.scope(BEFORE, base, vec![counted]), base, 1.0).hours
            };
            parts.filter_map(|item| item.subject.block()).map(part).sum()
        })
    }

    fn use_cases(&self) -> f64 {
        *self.use_cases.get_or_init(|| {
            let rows = self.side(BEFORE).estimate.rows.iter();
            let before = rows.filter(|row| matches!(row.subject, Subject::UseCase(_)));
            let pairs = self.pairs.iter().filter(|&&pair| self.is_use_case(pair));
            let prices = pairs.filter_map(|&pair| Some(self.prices(&self.count(pair)?, 0.0)));
            before.map(|row| row.hours).chain(prices.map(|[old, new]| new.hours - old.hours)).sum()
        })
    }
}
