//! A document lays its use cases out alike. So a doubtful section that looks like the sure ones is a
//! use case, and a likely one that looks like none of them is not.

use rustc_hash::FxHashMap;

use crate::syntax::Look;

/// One bare flow in which an actor acts is enough, and so are three in which anything is done.
pub const SURE: u32 = 3;

/// The heading above a section, and the look of its title.
type Family = (Option<usize>, Look);

/// What a section shows by itself.
pub struct Verdict {
    pub standing: Standing,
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
    Brief,
    /// Only a title.
    Stub,
    Doubtful,
}

/// What the sections of one family show together.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The full use cases whose titles do not say what they are.
    models: u32,
    /// Those whose titles do.
    named: u32,
    bare_weight: u32,
}

#[derive(Default)]
pub struct Siblings {
    families: FxHashMap<Family, Tally>,
    /// The labels of the sure use cases, by the look of their titles.
    labels: FxHashMap<Look, u64>,
    /// How many full use cases call themselves so, and their labels.
    declared: (u32, u64),
}

impl Siblings {
    pub fn of<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Self {
        let mut all = Self::default();
        for verdict in verdicts {
            let tally = all.families.entry(verdict.family).or_default();
            match verdict.standing {
                Standing::Full if verdict.title_says_so => tally.named += 1,
                Standing::Full => tally.models += 1,
                Standing::UseCase => {}
                Standing::Bare { weight } => {
                    tally.bare_weight += weight;
                    continue;
                }
                Standing::Brief | Standing::Stub | Standing::Doubtful => continue,
            }
            *all.labels.entry(verdict.family.1).or_default() |= verdict.labels;
            if verdict.is_declared && verdict.standing == Standing::Full {
                all.declared = (all.declared.0 + 1, all.declared.1 | verdict.labels);
            }
        }
        all
    }

    /// Whether a section is a use case.
    pub fn confirm(&self, verdict: &Verdict) -> bool {
        let tally = self.families[&verdict.family];
        let is_alike =
            self.labels.get(&verdict.family.1).is_some_and(|&all| shares_labels(verdict, all));
        match verdict.standing {
            Standing::Stub if verdict.title_says_so => tally.named > 0,
            Standing::Bare { .. } | Standing::Brief | Standing::Stub if tally.models > 0 => true,
            _ if self.is_outsider(verdict) => false,
            Standing::Full | Standing::UseCase => true,
            Standing::Bare { .. } => is_alike || tally.bare_weight >= SURE,
            Standing::Brief | Standing::Stub | Standing::Doubtful => is_alike,
        }
    }

    /// Where the use cases call themselves so, a section that does not must have their fields.
    fn is_outsider(&self, verdict: &Verdict) -> bool {
        let (count, labels) = self.declared;
        count > 1
            && !verdict.is_declared
            && !shares_labels(verdict, labels)
            && (verdict.standing != Standing::Full || verdict.labels & labels != labels)
    }
}

fn shares_labels(verdict: &Verdict, labels: u64) -> bool {
    const FEWEST: u32 = 3;
    (verdict.labels & labels).count_ones() >= FEWEST
}
