//! What a project's text measures. `record` writes each as a column.

use rustc_hash::FxHashMap;

use crate::drivers::cocomo;
use crate::size::{Measure, Scale};

/// A total for a whole project. UCP includes the actors' points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Total {
    /// Hours at the default rates, before cost drivers and calibration.
    BaseHours,
    Points {
        measure: Measure,
        is_adjusted: bool,
        is_fuzzy: bool,
    },
    /// Thousands of lines of code.
    Kloc,
}

impl Total {
    /// In the order of the columns that `record` writes.
    pub fn all() -> impl Iterator<Item = Self> {
        let forms = |plain: Self| [plain, plain.twin(), plain.adjusted(), plain.adjusted().twin()];
        let points = Measure::ALL.into_iter().rev().map(Self::crisp).flat_map(forms);
        [Self::BaseHours].into_iter().chain(points).chain([Self::Kloc])
    }

    /// Unadjusted points, by the published classes.
    pub fn crisp(measure: Measure) -> Self {
        Self::Points { measure, is_adjusted: false, is_fuzzy: false }
    }

    pub fn fuzzy(measure: Measure) -> Self {
        Self::crisp(measure).twin()
    }

    pub fn adjusted(mut self) -> Self {
        if let Self::Points { is_adjusted, .. } = &mut self {
            *is_adjusted = true;
        }
        self
    }

    /// The same total by the published classes, or by fuzzy weights if this one is crisp.
    pub fn twin(mut self) -> Self {
        if let Self::Points { is_fuzzy, .. } = &mut self {
            *is_fuzzy = !*is_fuzzy;
        }
        self
    }

    pub fn column(self) -> String {
        match self {
            Self::BaseHours => "base_hours".to_owned(),
            Self::Points { measure, is_adjusted, is_fuzzy } => {
                let adjusted = if is_adjusted { "_adjusted" } else { "" };
                format!("{}{adjusted}_{}", measure.key(), if is_fuzzy { "fuzzy" } else { "crisp" })
            }
            Self::Kloc => "kloc".to_owned(),
        }
    }

    pub fn unit(self) -> String {
        match self {
            Self::BaseHours => "base hour".to_owned(),
            Self::Points { measure, is_adjusted: true, .. } => format!("adjusted {measure}"),
            Self::Points { measure, .. } => measure.to_string(),
            Self::Kloc => "KLOC".to_owned(),
        }
    }
}

/// A kind of thing that is counted and then weighed by one [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Actor,
    /// A precondition or a business rule.
    Precondition,
    /// A main scenario or an alternative.
    Scenario,
    Exception,
    Postcondition,
    /// A use case, by its transactions. UCP weighs it, and USP does not.
    UseCase,
}

impl Element {
    pub const USP: [Self; 5] =
        [Self::Actor, Self::Precondition, Self::Scenario, Self::Exception, Self::Postcondition];
    pub const ALL: [Self; 6] = [
        Self::Actor,
        Self::Precondition,
        Self::Scenario,
        Self::Exception,
        Self::Postcondition,
        Self::UseCase,
    ];

    pub fn scale(self) -> Scale {
        match self {
            Self::Actor => Scale::Actor,
            Self::Precondition | Self::Exception => Scale::Condition,
            Self::Scenario => Scale::Scenario,
            Self::Postcondition => Scale::Postcondition,
            Self::UseCase => Scale::Transactions,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Actor => "actor",
            Self::Precondition => "precondition",
            Self::Scenario => "scenario",
            Self::Exception => "exception",
            Self::Postcondition => "postcondition",
            Self::UseCase => "transaction",
        }
    }
}

/// How many elements of each kind have each count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts([Vec<(u32, f64)>; Element::ALL.len()]);

impl Counts {
    /// Adds `times` elements of this count. It is a fraction where only a share is to be built.
    pub fn add(&mut self, element: Element, count: u32, times: f64) {
        let counts = &mut self.0[element as usize];
        match counts.binary_search_by_key(&count, |&(count, _)| count) {
            Ok(at) => counts[at].1 += times,
            Err(at) => counts.insert(at, (count, times)),
        }
    }

    /// Each count with the number of elements that have it, lowest first.
    pub fn of(&self, element: Element) -> &[(u32, f64)] {
        &self.0[element as usize]
    }

    /// The number of elements in each USP class, in the order of [`Element::USP`].
    pub fn classes(&self) -> [f64; 17] {
        let mut classes = [0.0; 17];
        let mut first = 0;
        for element in Element::USP {
            for &(count, times) in self.of(element) {
                classes[first + element.scale().class(count)] += times;
            }
            first += element.scale().classes().len();
        }
        classes
    }
}

/// Whichever measures are known of a project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measures {
    totals: FxHashMap<Total, f64>,
    /// As [`Counts::classes`] gives them. A table may hold these without the counts.
    pub classes: Option<[f64; 17]>,
    pub counts: Option<Counts>,
    /// A project's own `COCOMO` section. A table's rows have columns in its place.
    pub cocomo: Option<cocomo::Ratings>,
}

impl Measures {
    pub fn get(&self, total: Total) -> Option<f64> {
        self.totals.get(&total).copied()
    }

    pub fn set(&mut self, total: Total, value: f64) {
        self.totals.insert(total, value);
    }

    /// Sets the counts, and the classes that follow from them.
    pub fn set_counts(&mut self, counts: Counts) {
        self.classes = Some(counts.classes());
        self.counts = Some(counts);
    }
}
