/// A published table that turns a count into points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// USP for an actor, by its information.
    Actor,
    /// USP for a precondition, business rule or exception, by its expressions.
    Condition,
    /// USP for a main scenario or an alternative, by its steps and entities.
    Scenario,
    /// USP for a postcondition, by its entities.
    Postcondition,
    /// UCP for a use case, by its transactions.
    Transactions,
}

impl Scale {
    pub const ALL: [Self; 5] =
        [Self::Actor, Self::Condition, Self::Scenario, Self::Postcondition, Self::Transactions];

    /// Each class's lowest count and its weight.
    pub fn classes(self) -> &'static [(u32, f64)] {
        match self {
            Self::Actor => &[(1, 2.0), (6, 4.0), (11, 6.0)],
            Self::Condition => &[(1, 1.0), (2, 2.0), (4, 3.0)],
            Self::Scenario => &[(1, 4.0), (6, 6.0), (11, 8.0), (16, 12.0), (21, 16.0)],
            Self::Postcondition => &[(1, 1.0), (4, 2.0), (7, 3.0)],
            Self::Transactions => &[(1, 5.0), (4, 10.0), (8, 15.0)],
        }
    }

    /// The index of the class that holds `count`.
    pub fn class(self, count: u32) -> usize {
        self.classes().iter().rposition(|&(lowest, _)| lowest <= count).unwrap_or(0)
    }

    /// The weight as published.
    pub fn crisp(self, count: u32) -> f64 {
        self.classes()[self.class(count)].1
    }
}
