//! Boehm's tables. A factor that COCOMO II only renamed is one factor with two acronyms.

use super::{LEVELS, NOMINAL};
use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Cocomo81,
    Cocomo2,
}

impl Edition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cocomo81 => "COCOMO 81",
            Self::Cocomo2 => "COCOMO II",
        }
    }
}

/// One row of one edition's table.
#[derive(Debug)]
pub struct Scale {
    pub acronym: &'static str,
    lowest: usize,
    values: &'static [f64],
}

impl Scale {
    /// The published levels by name, each with its value.
    pub fn levels(&self) -> impl Iterator<Item = (&'static str, f64)> {
        LEVELS[self.lowest..].iter().copied().zip(self.values.iter().copied())
    }

    /// The lowest and the highest published level.
    pub fn level_range(&self) -> (f64, f64) {
        (self.lowest as f64, (self.lowest + self.values.len() - 1) as f64)
    }

    /// The least and the greatest published value.
    pub fn value_range(&self) -> (f64, f64) {
        self.values.iter().fold((f64::MAX, f64::MIN), |(low, high), &v| (low.min(v), high.max(v)))
    }

    /// The value at `level`: linear between published levels, and constant beyond them.
    pub fn value(&self, level: f64) -> f64 {
        let (lowest, highest) = self.level_range();
        let place = level.clamp(lowest, highest) - lowest;
        let (below, above) = (self.values[place as usize], self.values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }

    /// The level that has `value`. Where several do, as for SCED, a published one is preferred.
    pub fn level(&self, value: f64) -> f64 {
        let (least, greatest) = self.value_range();
        let value = value.clamp(least, greatest);
        let published = self.values.iter().position(|v| (v - value).abs() < 1e-9);
        let place = published.map(|place| place as f64).or_else(|| {
            self.values.windows(2).enumerate().find_map(|(place, pair)| {
                let share = (value - pair[0]) / (pair[1] - pair[0]);
                (0.0..=1.0).contains(&share).then_some(place as f64 + share)
            })
        });
        place.map_or(NOMINAL, |place| place + self.lowest as f64)
    }
}

#[derive(Debug)]
pub struct Factor {
    pub name: &'static str,
    pub meaning: &'static str,
    pub cocomo81: Option<Scale>,
    pub cocomo2: Option<Scale>,
}

impl Factor {
    pub fn scale(&self, edition: Edition) -> Option<&Scale> {
        match edition {
            Edition::Cocomo81 => self.cocomo81.as_ref(),
            Edition::Cocomo2 => self.cocomo2.as_ref(),
        }
    }

    /// Its row in each edition that has it, COCOMO II first.
    pub fn scales(&self) -> impl Iterator<Item = &Scale> {
        self.cocomo2.iter().chain(&self.cocomo81)
    }
}

/// An index into [`FACTORS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactorId(pub usize);

impl FactorId {
    const PMAT: Self = Self(4);
    const MODP: Self = Self(20);
    pub const SCED: Self = Self(FACTORS.len() - 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FACTORS.len()).map(Self)
    }

    /// The factors of one edition, each with its row of that edition's table.
    pub fn of(edition: Edition) -> impl Iterator<Item = (Self, &'static Scale)> {
        Self::all().filter_map(move |id| Some((id, id.factor().scale(edition)?)))
    }

    /// Finds a factor by either edition's acronym or by its full name, whatever the case.
    pub fn named(name: &str) -> Option<Self> {
        let wanted = words::key(name);
        // COCOMO II called PLEX this until 2000.
        let wanted = if wanted == "pexp" { "plex" } else { &wanted };
        let by_acronym = |id: &Self| {
            id.factor().scales().any(|scale| scale.acronym.eq_ignore_ascii_case(wanted))
        };
        let by_name = |id: &Self| words::key(id.factor().name) == wanted;
        Self::all().find(by_acronym).or_else(|| Self::all().find(by_name))
    }

    pub fn factor(self) -> &'static Factor {
        &FACTORS[self.0]
    }

    /// The factor that takes its place in the other edition: COCOMO II replaced MODP with PMAT.
    pub fn counterpart(self) -> Option<Self> {
        match self {
            Self::PMAT => Some(Self::MODP),
            Self::MODP => Some(Self::PMAT),
            _ => None,
        }
    }

    /// Whether it adds to COCOMO II's exponent. Every other factor multiplies effort.
    pub fn is_scale_factor(self) -> bool {
        self.0 < 5
    }
}

const fn scale(acronym: &'static str, lowest: usize, values: &'static [f64]) -> Option<Scale> {
    Some(Scale { acronym, lowest, values })
}

pub static FACTORS: [Factor; 24] = [
    Factor {
        name: "Precedentedness",
        meaning: "How like the team's earlier work this is. High: largely familiar.",
        cocomo81: None,
        cocomo2: scale("PREC", 0, &[6.20, 4.96, 3.72, 2.48, 1.24, 0.00]),
    },
    Factor {
        name: "Development flexibility",
        meaning: "How freely requirements and interfaces may be met. High: only some conformity is needed.",
        cocomo81: None,
        cocomo2: scale("FLEX", 0, &[5.07, 4.05, 3.04, 2.03, 1.01, 0.00]),
    },
    Factor {
        name: "Architecture and risk resolution",
        meaning: "How much of the architecture and risk is settled. High: about three quarters.",
        cocomo81: None,
        cocomo2: scale("RESL", 0, &[7.07, 5.65, 4.24, 2.83, 1.41, 0.00]),
    },
    Factor {
        name: "Team cohesion",
        meaning: "How well the stakeholders work together. High: largely cooperative.",
        cocomo81: None,
        cocomo2: scale("TEAM", 0, &[5.48, 4.38, 3.29, 2.19, 1.10, 0.00]),
    },
    Factor {
        name: "Process maturity",
        meaning: "The organisation's maturity level. Nominal: CMM level 2. High: level 3.",
        cocomo81: None,
        cocomo2: scale("PMAT", 0, &[7.80, 6.24, 4.68, 3.12, 1.56, 0.00]),
    },
    Factor {
        name: "Required reliability",
        meaning: "What a failure costs. Nominal: a recoverable loss. High: a large financial one.",
        cocomo81: scale("RELY", 0, &[0.75, 0.88, 1.00, 1.15, 1.40]),
        cocomo2: scale("RELY", 0, &[0.82, 0.92, 1.00, 1.10, 1.26]),
    },
    Factor {
        name: "Database size",
        meaning: "Bytes of data for each line of code. Nominal: 10 to 100.",
        cocomo81: scale("DATA", 1, &[0.94, 1.00, 1.08, 1.16]),
        cocomo2: scale("DATA", 1, &[0.90, 1.00, 1.14, 1.28]),
    },
    Factor {
        name: "Product complexity",
        meaning: "How intricate the control, computation and data handling are.",
        cocomo81: scale("CPLX", 0, &[0.70, 0.85, 1.00, 1.15, 1.30, 1.65]),
        cocomo2: scale("CPLX", 0, &[0.73, 0.87, 1.00, 1.17, 1.34, 1.74]),
    },
    Factor {
        name: "Developed for reuse",
        meaning: "How widely the code must be reusable. Nominal: within this project.",
        cocomo81: None,
        cocomo2: scale("RUSE", 1, &[0.95, 1.00, 1.07, 1.15, 1.24]),
    },
    Factor {
        name: "Documentation",
        meaning: "How much is documented against what is needed. Nominal: the right amount.",
        cocomo81: None,
        cocomo2: scale("DOCU", 0, &[0.81, 0.91, 1.00, 1.11, 1.23]),
    },
    Factor {
        name: "Execution time constraint",
        meaning: "The share of processor time that will be used. Nominal: up to 50%. High: 70%.",
        cocomo81: scale("TIME", 2, &[1.00, 1.11, 1.30, 1.66]),
        cocomo2: scale("TIME", 2, &[1.00, 1.11, 1.29, 1.63]),
    },
    Factor {
        name: "Main storage constraint",
        meaning: "The share of memory that will be used. Nominal: up to 50%. High: 70%.",
        cocomo81: scale("STOR", 2, &[1.00, 1.06, 1.21, 1.56]),
        cocomo2: scale("STOR", 2, &[1.00, 1.05, 1.17, 1.46]),
    },
    Factor {
        name: "Platform volatility",
        meaning: "How often the platform has a major change. Nominal: twice a year.",
        cocomo81: scale("VIRT", 1, &[0.87, 1.00, 1.15, 1.30]),
        cocomo2: scale("PVOL", 1, &[0.87, 1.00, 1.15, 1.30]),
    },
    Factor {
        name: "Turnaround time",
        meaning: "The wait for a run's results. Low: interactive. Nominal: under 4 hours.",
        cocomo81: scale("TURN", 1, &[0.87, 1.00, 1.07, 1.15]),
        cocomo2: None,
    },
    Factor {
        name: "Analyst capability",
        meaning: "The analysts' ability as a team. Nominal: the 55th percentile. High: the 75th.",
        cocomo81: scale("ACAP", 0, &[1.46, 1.19, 1.00, 0.86, 0.71]),
        cocomo2: scale("ACAP", 0, &[1.42, 1.19, 1.00, 0.85, 0.71]),
    },
    Factor {
        name: "Programmer capability",
        meaning: "The programmers' ability as a team. Nominal: the 55th percentile. High: the 75th.",
        cocomo81: scale("PCAP", 0, &[1.42, 1.17, 1.00, 0.86, 0.70]),
        cocomo2: scale("PCAP", 0, &[1.34, 1.15, 1.00, 0.88, 0.76]),
    },
    Factor {
        name: "Personnel continuity",
        meaning: "How few people leave. Nominal: 12% a year. High: 6%.",
        cocomo81: None,
        cocomo2: scale("PCON", 0, &[1.29, 1.12, 1.00, 0.90, 0.81]),
    },
    Factor {
        name: "Application experience",
        meaning: "The team's time with this kind of application.",
        cocomo81: scale("AEXP", 0, &[1.29, 1.13, 1.00, 0.91, 0.82]),
        cocomo2: scale("APEX", 0, &[1.22, 1.10, 1.00, 0.88, 0.81]),
    },
    Factor {
        name: "Platform experience",
        meaning: "The team's time with the platform. Nominal: 1 year. High: 3 years.",
        cocomo81: scale("VEXP", 0, &[1.21, 1.10, 1.00, 0.90]),
        cocomo2: scale("PLEX", 0, &[1.19, 1.09, 1.00, 0.91, 0.85]),
    },
    Factor {
        name: "Language experience",
        meaning: "The team's time with the language and its tools. Nominal: 1 year. High: 3 years.",
        cocomo81: scale("LEXP", 0, &[1.14, 1.07, 1.00, 0.95]),
        cocomo2: scale("LTEX", 0, &[1.20, 1.09, 1.00, 0.91, 0.84]),
    },
    Factor {
        name: "Modern programming practices",
        meaning: "How routinely such practices are used. Nominal: some use.",
        cocomo81: scale("MODP", 0, &[1.24, 1.10, 1.00, 0.91, 0.82]),
        cocomo2: None,
    },
    Factor {
        name: "Use of software tools",
        meaning: "How capable and integrated the development tools are.",
        cocomo81: scale("TOOL", 0, &[1.24, 1.10, 1.00, 0.91, 0.83]),
        cocomo2: scale("TOOL", 0, &[1.17, 1.09, 1.00, 0.90, 0.78]),
    },
    Factor {
        name: "Multisite development",
        meaning: "How close the team sits. Nominal: several cities. Extra high: one place.",
        cocomo81: None,
        cocomo2: scale("SITE", 0, &[1.22, 1.09, 1.00, 0.93, 0.86, 0.80]),
    },
    Factor {
        name: "Required schedule",
        meaning: "The time allowed against the usual. Very low: 75%. Very high: 160%.",
        cocomo81: scale("SCED", 0, &[1.23, 1.08, 1.00, 1.04, 1.10]),
        cocomo2: scale("SCED", 0, &[1.43, 1.14, 1.00, 1.00, 1.00]),
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edition_has_its_published_factors() {
        assert_eq!(FactorId::of(Edition::Cocomo81).count(), 15);
        assert_eq!(FactorId::of(Edition::Cocomo2).count(), 22);
        assert_eq!(FactorId::named("sced"), Some(FactorId::SCED));
        assert_eq!(FactorId::named("MODP").unwrap().counterpart(), FactorId::named("PMAT"));
        assert_eq!(FactorId::named("AEXP"), FactorId::named("application experience"));
    }

    #[test]
    fn nominal_multiplies_by_one() {
        for id in FactorId::all().filter(|id| !id.is_scale_factor()) {
            assert!(id.factor().scales().all(|scale| scale.value(NOMINAL) == 1.0));
        }
    }

    #[test]
    fn values_and_levels_convert_both_ways() {
        for scale in FACTORS.iter().flat_map(Factor::scales) {
            for level in (0..=20).map(|quarter| f64::from(quarter) / 4.0) {
                let value = scale.value(level);
                assert!((scale.value(scale.level(value)) - value).abs() < 1e-9);
            }
        }
        assert_eq!(FactorId::SCED.factor().cocomo81.as_ref().unwrap().level(1.04), 3.0);
    }
}
