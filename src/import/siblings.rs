//! A document lays its use cases out alike. So a doubtful section that looks like the sure ones is a
//! use case, and a likely one that looks like none of them is not.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::Label;
use crate::syntax::Look;

/// One bare flow in which an actor acts is enough, and so are three in which anything is done.
pub const SURE: u32 = 3;

/// The heading above a section, and the look of its title.
type Family = (Option<usize>, Look);

/// What a section shows by itself.
pub struct Verdict {
    pub standing: Standing,
    /// The index of its first line.
    pub line: usize,
    pub is_numbered: bool,
    pub has_id: bool,
    /// Whether its title is one such as "Use case diagram".
    pub is_chapter: bool,
    /// Whether the file is named for its use cases.
    pub is_in_own_file: bool,
    /// Whether it calls itself a use case anywhere.
    pub is_declared: bool,
    /// Whether its title does.
    pub title_says_so: bool,
    pub family: Family,
    /// The labels of its fields, one bit each.
    pub labels: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Steps, and actors, conditions or branches.
    Full,
    UseCase,
    /// A title and steps with no label. It is a use case where it and its like weigh [`SURE`].
    Bare {
        weight: u32,
    },
    /// A title and a paragraph.
    Brief {
        has_doer: bool,
    },
    /// A row or an item that sums a use case up. Beside full use cases it is part of an overview.
    Entry,
    /// A name on a form that nobody has filled in.
    Form,
    /// Only a title.
    Stub,
    Doubtful,
}

/// What the sections of one family show together.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The lines of the first and the last full use case whose title does not say what it is.
    models: Option<(usize, usize)>,
    /// Whether there is one whose title does.
    has_named: bool,
    bare_weight: u32,
    briefs: u32,
    /// The briefs in which an actor acts.
    told: u32,
    /// The briefs and bare flows in a file that is named for its use cases.
    expected: u32,
}

#[derive(Default)]
pub struct Siblings {
    families: FxHashMap<Family, Tally>,
    /// The labels of the sure use cases, by the look of their titles.
    labels: FxHashMap<Look, u64>,
    /// How many full use cases call themselves so.
    declared: u32,
    declared_labels: u64,
    /// The headings that sure use cases stand under.
    groups: FxHashSet<usize>,
    fulls: u32,
    has_full_without_id: bool,
}

impl Siblings {
    pub fn of<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Self {
        let mut all = Self::default();
        verdicts.for_each(|verdict| all.add(verdict));
        all
    }

    fn add(&mut self, verdict: &Verdict) {
        let tally = self.families.entry(verdict.family).or_default();
        match verdict.standing {
            Standing::Full if verdict.title_says_so => tally.has_named = true,
            Standing::Full if verdict.is_chapter => {}
            Standing::Full => {
                tally.models = Some((tally.models.map_or(verdict.line, |it| it.0), verdict.line))
            }
            Standing::Bare { weight } => tally.bare_weight += weight,
            Standing::Brief { has_doer } => {
                tally.briefs += 1;
                tally.told += u32::from(has_doer);
            }
            _ => {}
        }
        if tally.told > 1 {
            self.groups.extend(verdict.family.0);
        }
        let is_plain = matches!(verdict.standing, Standing::Bare { .. } | Standing::Brief { .. });
        tally.expected += u32::from(is_plain && verdict.is_in_own_file);
        if matches!(verdict.standing, Standing::Full | Standing::UseCase) {
            *self.labels.entry(verdict.family.1).or_default() |= verdict.labels;
            self.groups.extend(verdict.family.0);
        }
        self.fulls += u32::from(verdict.standing == Standing::Full);
        self.has_full_without_id |= verdict.standing == Standing::Full && !verdict.has_id;
        if verdict.is_declared && verdict.standing == Standing::Full {
            self.declared += 1;
            self.declared_labels |= verdict.labels;
        }
    }

    /// Whether a section is a use case.
    pub fn confirm(&self, verdict: &Verdict) -> bool {
        let tally = self.families[&verdict.family];
        // The contract of an operation has a use case's conditions, and neither actors nor steps.
        let has_life = verdict.labels
            & (bit(Label::Actors) | bit(Label::MainScenario) | bit(Label::Flow))
            != 0;
        let is_alike = has_life
            && self.labels.get(&verdict.family.1).is_some_and(|&all| shares_labels(verdict, all));
        // The cover page above the first use case and the glossary below the last have titles like theirs.
        let is_among_models = tally.models.is_some_and(|(first, last)| {
            first < verdict.line && (verdict.line < last || verdict.is_numbered)
        });
        match verdict.standing {
            Standing::Brief { .. } | Standing::Stub if self.groups.contains(&verdict.line) => false,
            Standing::Stub if verdict.title_says_so => tally.has_named,
            Standing::Form => self.fulls > 0,
            Standing::Entry => self.fulls == 0,
            Standing::UseCase | Standing::Bare { .. } | Standing::Brief { has_doer: true }
                if tally.models.is_some() =>
            {
                true
            }
            Standing::Brief { .. } | Standing::Stub if is_among_models => true,
            _ if self.is_outsider(verdict) => false,
            Standing::Bare { .. } if self.fulls > 1 && tally.bare_weight <= SURE => false,
            Standing::Full | Standing::UseCase => true,
            _ if is_alike => true,
            Standing::Bare { .. } | Standing::Brief { .. }
                if self.fulls == 0 && tally.expected >= SURE =>
            {
                true
            }
            Standing::Bare { .. } => tally.bare_weight >= SURE,
            Standing::Brief { .. } => {
                self.fulls == 0 && tally.told > 1 && 2 * tally.told >= tally.briefs
            }
            Standing::Stub | Standing::Doubtful => false,
        }
    }

    /// Where the use cases call themselves so, a section that does not must have their fields.
    fn is_outsider(&self, verdict: &Verdict) -> bool {
        let labels = self.declared_labels;
        let has_all = verdict.standing == Standing::Full && verdict.labels & labels == labels;
        // Among UC-1 and UC-2, "Use case relationships" is a chapter.
        let is_declared = verdict.is_declared
            && (verdict.has_id || self.has_full_without_id || verdict.standing == Standing::Full);
        // Beside a single one, only what has no actors is in doubt.
        let fewest = if verdict.labels & bit(Label::Actors) == 0 { 1 } else { 2 };
        self.declared >= fewest && !is_declared && !shares_labels(verdict, labels) && !has_all
    }
}

pub fn bit(label: Label) -> u64 {
    1 << label as u32
}

fn shares_labels(verdict: &Verdict, labels: u64) -> bool {
    const FEWEST: u32 = 3;
    (verdict.labels & labels).count_ones() >= FEWEST
}
