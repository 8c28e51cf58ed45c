use std::sync::LazyLock;

use super::Measure;
use crate::fuzzy::{Linear, Membership, Premise, Rule, Sugeno};

/// Counts below this are weighed once, because every keystroke asks for them.
const CACHED_COUNTS: usize = 64;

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

    pub fn measure(self) -> Measure {
        if self == Self::Transactions { Measure::Ucp } else { Measure::Usp }
    }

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

    /// The middle count of each class. The open last class is as wide as the one before it.
    pub fn centres(self) -> Vec<f64> {
        let classes = self.classes();
        let centre = |class: usize| {
            let closed = class.min(classes.len() - 2);
            let width = classes[closed + 1].0 - classes[closed].0;
            f64::from(classes[class].0) + f64::from(width - 1) / 2.0
        };
        (0..classes.len()).map(centre).collect()
    }

    /// The weight without steps: the line through each class's centre and weight, extended both
    /// ways. It is positive from a count of 0 and has no ceiling.
    pub fn fuzzy(self, count: u32) -> f64 {
        static SYSTEMS: LazyLock<[Sugeno; 5]> = LazyLock::new(|| Scale::ALL.map(Scale::system));
        static CACHE: LazyLock<[[f64; CACHED_COUNTS]; 5]> = LazyLock::new(|| {
            Scale::ALL.map(|scale| std::array::from_fn(|count| infer(scale, count as u32)))
        });
        fn infer(scale: Scale, count: u32) -> f64 {
            SYSTEMS[scale as usize].infer(&[count.into()]).expect("the terms cover every count")
        }
        CACHE[self as usize].get(count as usize).copied().unwrap_or_else(|| infer(self, count))
    }

    /// A triangle a class, and a linear rule beyond each outer centre.
    fn system(self) -> Sugeno {
        let centres = self.centres();
        let weight = |class: usize| self.classes()[class].1;
        let last = centres.len() - 1;
        let rule = |term, then| Rule { premise: Premise::is(0, term), then };
        let inner = (0..=last).map(|class| {
            let (left, right) = (centres[class.saturating_sub(1)], centres[last.min(class + 1)]);
            rule(Membership::Triangle(left, centres[class], right), Linear::constant(weight(class)))
        });
        let outer = |from: f64, to: f64, class: usize| {
            let slope = (weight(class + 1) - weight(class)) / (centres[class + 1] - centres[class]);
            let constant = weight(class) - slope * centres[class];
            rule(
                Membership::Trapezoid(from, from, to, to),
                Linear { constant, slopes: vec![slope] },
            )
        };
        let ends = [
            outer(f64::NEG_INFINITY, centres[0], 0),
            outer(centres[last], f64::INFINITY, last - 1),
        ];
        Sugeno { rules: inner.chain(ends).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::Scale::{self, *};

    #[test]
    fn fuzzy_weights_match_the_worked_example() {
        let example = [
            (Actor, 5, 2.8),
            (Actor, 1, 1.2),
            (Condition, 2, 1.667),
            (Scenario, 9, 6.4),
            (Scenario, 4, 4.4),
            (Postcondition, 2, 1.0),
            (Transactions, 3, 6.429),
        ];
        for (scale, count, weight) in example {
            assert!((scale.fuzzy(count) - weight).abs() < 5e-4, "{scale:?} {count}");
        }
    }

    #[test]
    fn every_added_count_adds_weight() {
        for scale in Scale::ALL {
            assert!(scale.fuzzy(0) > 0.0);
            for count in (0..200).chain([u32::MAX - 1]) {
                assert!(scale.fuzzy(count + 1) > scale.fuzzy(count), "{scale:?} {count}");
            }
        }
    }

    #[test]
    fn the_last_slope_carries_on() {
        assert!((Scenario.fuzzy(1023) - 816.0).abs() < 1e-9);
    }
}
