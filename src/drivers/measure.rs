//! The measures that requirements are sized in.

use std::fmt;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// Use Case Size Points
    Usp,
    /// Use Case Points
    Ucp,
}

impl Measure {
    /// In the order in which they are shown.
    pub const ALL: [Self; 2] = [Self::Usp, Self::Ucp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Usp => "USP",
            Self::Ucp => "UCP",
        }
    }

    /// Its name as a setting, a column or a key of JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Usp => "usp",
            Self::Ucp => "ucp",
        }
    }

    /// How many of its points are taken for one UCP, where a size is known in one measure alone.
    pub fn per_ucp(self) -> f64 {
        match self {
            // The median over nine real specifications.
            Self::Usp => 2.5,
            Self::Ucp => 1.0,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// One value for each measure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByMeasure<T>([T; Measure::ALL.len()]);

impl<T: Copy> ByMeasure<T> {
    pub fn new(value: impl FnMut(Measure) -> T) -> Self {
        Self(Measure::ALL.map(value))
    }

    /// Nothing in the other measures.
    pub fn only(measure: Measure, value: T) -> Self
    where
        T: Default,
    {
        Self::new(|own| if own == measure { value } else { T::default() })
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ByMeasure<U> {
        ByMeasure(self.0.map(change))
    }

    pub fn iter(self) -> impl Iterator<Item = (Measure, T)> {
        Measure::ALL.into_iter().zip(self.0)
    }

    pub fn values(self) -> impl Iterator<Item = T> {
        self.0.into_iter()
    }
}

impl<T> Index<Measure> for ByMeasure<T> {
    type Output = T;

    fn index(&self, measure: Measure) -> &T {
        &self.0[measure as usize]
    }
}

impl<T> IndexMut<Measure> for ByMeasure<T> {
    fn index_mut(&mut self, measure: Measure) -> &mut T {
        &mut self.0[measure as usize]
    }
}

impl<T: Copy + serde::Serialize> serde::Serialize for ByMeasure<T> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter().map(|(measure, value)| (measure.key(), value)))
    }
}
