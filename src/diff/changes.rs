//! What each use case and work adds to the hours. A lens and a row of `diff` both come from here.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::common_terms::{AFTER, BEFORE, CommonTerms, Price};
use super::pair::{self, Pair};
use super::{Kind, NOISE, Row, emptied, reasons, without_noise};
use crate::analysis::Analysis;
use crate::estimate::{Item, Subject, UseCaseHours};
use crate::project::{BlockId, Context, Counted};
use crate::size::Origin;
use crate::spec::Planning;
use crate::text::number::signed;

/// A project's earlier version, kept for comparing edit after edit with it.
#[derive(Debug)]
pub struct Baseline {
    /// `None` where the project did not exist.
    before: Option<Analysis>,
    /// The last terms, and the head's context that it was made for.
    terms: Mutex<Option<(Arc<Context>, CommonTerms)>>,
}

pub(super) enum Base<'a> {
    Stored(&'a Analysis),
    Empty(Box<Analysis>),
}

/// The use cases and work that may differ between two versions. Each is priced on demand.
pub struct Changes<'a> {
    base: Base<'a>,
    after: &'a Analysis,
    pub(super) terms: CommonTerms,
    pairs: Vec<Pair>,
    /// The base's work that is stated in percent.
    percent_work: OnceLock<Vec<Item>>,
    /// The head's use cases, at the base's rate.
    use_cases: OnceLock<UseCaseHours>,
}

/// One pair in hours.
struct Priced {
    /// Without a side that is dropped.
    counted: [Option<Arc<Counted>>; 2],
    delta: f64,
    /// The part of `delta` that actual hours have no part in.
    scope: f64,
    /// The part of `scope` that is work stated in percent.
    overhead: f64,
    /// What the estimate loses, and finished work does not refund.
    spent: f64,
    /// The size of the change, where the base had it finished.
    rework: Option<f64>,
}

impl Baseline {
    pub fn new(before: Option<Analysis>) -> Self {
        Self { before, terms: Mutex::new(None) }
    }

    pub fn before(&self) -> Option<&Analysis> {
        self.before.as_ref()
    }

    /// Its cost follows the files that differ, not the project's size.
    pub fn changes<'a>(&'a self, now: &'a Analysis) -> Changes<'a> {
        let context = &now.project.context;
        let Some(before) = &self.before else {
            let terms = CommonTerms([context.clone(), context.clone()]);
            return Changes::new(Base::Empty(Box::new(emptied(now))), now, terms);
        };
        let mut kept = self.terms.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(made_for, _)| !Arc::ptr_eq(made_for, context));
        let (_, terms) = kept.get_or_insert_with(|| {
            (context.clone(), CommonTerms::new(&before.project, &now.project))
        });
        Changes::new(before.into(), now, terms.clone())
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
    pub(super) fn new(base: Base<'a>, after: &'a Analysis, terms: CommonTerms) -> Self {
        let (percent_work, use_cases) = (OnceLock::new(), OnceLock::new());
        let mut changes = Self { base, after, terms, pairs: Vec::new(), percent_work, use_cases };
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

    /// The change of scope in this block's row of `diff`. `None` when there is none.
    pub fn delta(&self, block: BlockId) -> Option<f64> {
        let at = self.pairs.binary_search_by_key(&Some(block), |[_, after]| *after).ok()?;
        Some(self.price(self.pairs[at])?.scope).filter(|scope| *scope != 0.0)
    }

    /// Every row, and the hours that are not refunded.
    pub(super) fn rows(&self) -> (Vec<Row>, f64) {
        let rows: Vec<(Row, f64)> =
            self.pairs.par_iter().with_min_len(64).filter_map(|&pair| self.row(pair)).collect();
        let spent = rows.iter().fold(0.0, |sum, (_, spent)| sum + spent);
        (rows.into_iter().map(|(row, _)| row).collect(), spent)
    }

    fn row(&self, pair: Pair) -> Option<(Row, f64)> {
        let Priced { counted, delta, scope, overhead, spent, rework } = self.price(pair)?;
        let was_listed = pair.iter().all(Option::is_some);
        let said = |reason: &str| was_listed.then(|| reason.to_owned()).into_iter().collect();
        let (kind, mut reasons, is_rebuilt): (Kind, Vec<String>, bool) = match &counted {
            [Some(old), Some(new)] => {
                let found = reasons::of_item(old, new, self.terms.0[AFTER].language());
                (Kind::Changed, found.all, found.touches_work || spent > 0.0)
            }
            [None, Some(_)] => (Kind::Added, said("no longer dropped"), false),
            [Some(_), None] => (Kind::Removed, said("dropped"), true),
            [None, None] => return None,
        };
        if kind == Kind::Changed && reasons.is_empty() {
            if delta == 0.0 && scope == 0.0 && spent == 0.0 {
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
        Some((Row { kind, blocks: pair, delta, scope, rework, reasons }, spent))
    }

    /// `None` when the text is the same.
    fn count(&self, pair: Pair) -> Option<[Option<Arc<Counted>>; 2]> {
        let block = |side: usize| Some(self.side(side).project.block(pair[side]?));
        if let (Some(old), Some(new)) = (block(BEFORE), block(AFTER))
            && (std::ptr::eq(old, new)
                || old.tree.text.lines().eq(new.tree.text.lines())
                    && old.plan_text() == new.plan_text())
        {
            return None;
        }
        Some([BEFORE, AFTER].map(|side| {
            let id = pair[side].filter(|&id| self.side(side).estimate.row(id).is_some())?;
            Some(self.terms.count(side, &self.side(side).project, id))
        }))
    }

    /// Each side's item, counted on common terms.
    fn items(&self, counted: &[Option<Arc<Counted>>; 2]) -> [Option<Item>; 2] {
        [BEFORE, AFTER].map(|side| {
            let blocks = counted[side].iter().cloned().collect();
            self.terms.scope(side, self.side(BEFORE), blocks).items.first().copied()
        })
    }

    fn price(&self, pair: Pair) -> Option<Priced> {
        let counted = self.count(pair)?;
        let items = self.items(&counted);
        let [old, new] = items.map(|item| item.map(|it| self.price_of(&it)).unwrap_or_default());
        // One changed use case makes one row, so the work that grows with it is billed there.
        let [old_part, new_part] = items.map(|item| item.map_or(0.0, |it| self.part_on_top(&it)));
        let change =
            |old: f64, new: f64| without_noise(new * (1.0 + new_part) - old * (1.0 + old_part));
        let total = change(old.hours, new.hours);
        let [was, is] = items.map(|item| item.map(|item| item.actual));
        let was_done = planning(&counted[BEFORE]).is_some_and(Planning::is_done);
        // A new `Actual` corrects the record, and may well lower it.
        let is_corrected = is.is_some_and(|is| Some(is) != was);
        let spent = match is {
            _ if was_done && !is_corrected => (-total).max(0.0),
            None => old.spent * (1.0 + old_part),
            Some(_) => 0.0,
        };
        let (old_size, new_size) = match (was, is) {
            (Some(Some(hours)), Some(Some(_))) => (hours, hours),
            (_, None) => (old.hours - old.spent, 0.0),
            _ => (old.planned, new.planned),
        };
        let scope = change(old_size, new_size);
        Some(Priced {
            delta: without_noise(total + spent),
            scope: if was_done { scope.max(0.0) } else { scope },
            overhead: new_size * new_part - old_size * old_part,
            spent,
            rework: was_done.then(|| (new.planned - old.planned).abs()),
            counted,
        })
    }

    fn price_of(&self, item: &Item) -> Price {
        let is_use_case = matches!(item.subject, Subject::Sized(_));
        let use_cases = if is_use_case { 0.0 } else { self.use_cases().under(item) };
        Price::of(item, self.side(BEFORE), use_cases)
    }

    /// What the base's percent work adds to each hour of a use case: 0.25 for `10%` and `15%`.
    fn part_on_top(&self, item: &Item) -> f64 {
        let base = self.side(BEFORE);
        let percent_work = self.percent_work.get_or_init(|| {
            base.estimate.scope.items.iter().copied().filter(Item::is_percent_work).collect()
        });
        let mut one_hour = UseCaseHours::default();
        one_hour.add(item, 1.0);
        percent_work.iter().map(|work| Price::of(work, base, one_hour.under(work)).planned).sum()
    }

    fn use_cases(&self) -> &UseCaseHours {
        self.use_cases.get_or_init(|| {
            let base = self.side(BEFORE);
            let mut hours = UseCaseHours::of(&base.estimate.scope.items, &base.estimate.rows);
            for counted in self.pairs.iter().filter_map(|&pair| self.count(pair)) {
                for (item, sign) in self.items(&counted).into_iter().zip([-1.0, 1.0]) {
                    item.inspect(|it| hours.add(it, sign * Price::of(it, base, 0.0).hours));
                }
            }
            hours
        })
    }
}
