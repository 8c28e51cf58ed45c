//! What a project's text measures. `record` writes each as a column.

use crate::drivers::cocomo;
use crate::size::Scale;

/// A total for a whole project. UCP includes the actors' points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// Hours at the default rates, before cost drivers and calibration.
    BaseHours,
    UcpCrisp,
    UcpFuzzy,
    UcpAdjustedCrisp,
    UcpAdjustedFuzzy,
    UspCrisp,
    UspFuzzy,
    UspAdjustedCrisp,
    UspAdjustedFuzzy,
    /// Thousands of lines of code.
    Kloc,
}

impl Measure {
    pub const ALL: [Self; 10] = [
        Self::BaseHours,
        Self::UcpCrisp,
        Self::UcpFuzzy,
        Self::UcpAdjustedCrisp,
        Self::UcpAdjustedFuzzy,
        Self::UspCrisp,
        Self::UspFuzzy,
        Self::UspAdjustedCrisp,
        Self::UspAdjustedFuzzy,
        Self::Kloc,
    ];

    pub fn column(self) -> &'static str {
        match self {
            Self::BaseHours => "base_hours",
            Self::UcpCrisp => "ucp_crisp",
            Self::UcpFuzzy => "ucp_fuzzy",
            Self::UcpAdjustedCrisp => "ucp_adjusted_crisp",
            Self::UcpAdjustedFuzzy => "ucp_adjusted_fuzzy",
            Self::UspCrisp => "usp_crisp",
            Self::UspFuzzy => "usp_fuzzy",
            Self::UspAdjustedCrisp => "usp_adjusted_crisp",
            Self::UspAdjustedFuzzy => "usp_adjusted_fuzzy",
            Self::Kloc => "kloc",
        }
    }

    /// The same total by the published classes, or by fuzzy weights if this one is crisp.
    pub fn twin(self) -> Self {
        match self {
            Self::UcpCrisp => Self::UcpFuzzy,
            Self::UcpFuzzy => Self::UcpCrisp,
            Self::UcpAdjustedCrisp => Self::UcpAdjustedFuzzy,
            Self::UcpAdjustedFuzzy => Self::UcpAdjustedCrisp,
            Self::UspCrisp => Self::UspFuzzy,
            Self::UspFuzzy => Self::UspCrisp,
            Self::UspAdjustedCrisp => Self::UspAdjustedFuzzy,
            Self::UspAdjustedFuzzy => Self::UspAdjustedCrisp,
            Self::BaseHours | Self::Kloc => self,
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::BaseHours => "base hour",
            Self::UcpCrisp | Self::UcpFuzzy => "UCP",
            Self::UcpAdjustedCrisp | Self::UcpAdjustedFuzzy => "adjusted UCP",
            Self::UspCrisp | Self::UspFuzzy => "USP",
            Self::UspAdjustedCrisp | Self::UspAdjustedFuzzy => "adjusted USP",
            Self::Kloc => "KLOC",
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
    totals: [Option<f64>; Measure::ALL.len()],
    /// As [`Counts::classes`] gives them. A table may hold these without the counts.
    pub classes: Option<[f64; 17]>,
    pub counts: Option<Counts>,
    /// A project's own `COCOMO` section. A table's rows have columns in its place.
    pub cocomo: Option<cocomo::Ratings>,
}

impl Measures {
    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.totals[measure as usize]
    }

    pub fn set(&mut self, measure: Measure, value: f64) {
        self.totals[measure as usize] = Some(value);
    }

    /// Sets the counts, and the classes that follow from them.
    pub fn set_counts(&mut self, counts: Counts) {
        self.classes = Some(counts.classes());
        self.counts = Some(counts);
    }
}
