use crate::language::{ENGLISH, is_value};
use crate::text::words;

/// A driver's place in Karner's method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Karner {
    /// A technical factor's number and weight.
    T(u8, f64),
    /// An environmental factor's number and weight.
    E(u8, f64),
}

/// A driver's place in the USP method, where every weight is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usp {
    F(u8),
    E(u8),
}

#[derive(Debug)]
pub struct Driver {
    pub name: &'static str,
    pub karner: Option<Karner>,
    pub usp: Option<Usp>,
    /// What it rates, what 0 means and what 5 means.
    pub meaning: [&'static str; 3],
}

impl Driver {
    /// Its other English names, and its own.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        ENGLISH.value(self.name).iter().copied().chain([self.name])
    }

    /// Karner's code, such as `T11`.
    pub fn code(&self) -> Option<String> {
        self.karner.map(|karner| match karner {
            Karner::T(number, _) => format!("T{number}"),
            Karner::E(number, _) => format!("E{number}"),
        })
    }

    /// The rating that holds until one is given. Most teams have no part-time staff.
    pub fn unrated(&self) -> f64 {
        if matches!(self.karner, Some(Karner::E(7, _))) { 0.0 } else { 3.0 }
    }
}

/// An index into [`DRIVERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DriverId(pub usize);

impl DriverId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DRIVERS.len()).map(Self)
    }

    /// Finds a driver by name or by Karner's code (`T1`, `T01`), whatever the case and spacing.
    pub fn named(name: &str) -> Option<Self> {
        let code = words::key(name).to_uppercase().replacen("T0", "T", 1).replacen("E0", "E", 1);
        Self::all().find(|id| {
            is_value(name, id.driver().name) || id.driver().code().as_ref() == Some(&code)
        })
    }

    pub fn driver(self) -> &'static Driver {
        &DRIVERS[self.0]
    }
}

#[rustfmt::skip]
pub static DRIVERS: [Driver; 27] = [
    Driver {
        name: "distributed", karner: Some(Karner::T(1, 2.0)), usp: Some(Usp::F(2)),
        meaning: ["how far processing and data are spread over machines", "runs on one machine", "work moves between many machines as it runs"],
    },
    Driver {
        name: "performance", karner: Some(Karner::T(2, 1.0)), usp: Some(Usp::F(3)),
        meaning: ["how strict response times and throughput are", "no stated targets", "strict targets that shape the design and need their own tools"],
    },
    Driver {
        name: "user efficiency", karner: Some(Karner::T(3, 1.0)), usp: Some(Usp::F(7)),
        meaning: ["how much the design must speed up its users' work", "no special effort", "speed of use is a stated goal and is measured"],
    },
    Driver {
        name: "complex processing", karner: Some(Karner::T(4, 1.0)), usp: Some(Usp::F(10)),
        meaning: ["how hard the logic and calculations are", "data is stored and shown", "heavy rules, mathematics or exception handling"],
    },
    Driver {
        name: "reuse", karner: Some(Karner::T(5, 1.0)), usp: Some(Usp::F(9)),
        meaning: ["how far the code must serve other products", "for this product only", "packaged and documented for others to configure"],
    },
    Driver {
        name: "ease of installation", karner: Some(Karner::T(6, 0.5)), usp: Some(Usp::F(11)),
        meaning: ["how easy installing and converting must be", "the developers install it", "anyone installs and upgrades it unaided"],
    },
    Driver {
        name: "ease of use", karner: Some(Karner::T(7, 0.5)), usp: Some(Usp::F(12)),
        meaning: ["how easy it must be to use and operate", "for trained specialists", "the public uses it with no help"],
    },
    Driver {
        name: "portability", karner: Some(Karner::T(8, 2.0)), usp: None,
        meaning: ["how many platforms it must run on", "one platform", "many unlike platforms"],
    },
    Driver {
        name: "ease of change", karner: Some(Karner::T(9, 1.0)), usp: Some(Usp::F(14)),
        meaning: ["how easy later changes must be", "no changes are planned", "users change rules and reports themselves"],
    },
    Driver {
        name: "concurrency", karner: Some(Karner::T(10, 1.0)), usp: None,
        meaning: ["how much work on shared data happens at once", "one user at a time", "many users change the same data at once"],
    },
    Driver {
        name: "security", karner: Some(Karner::T(11, 1.0)), usp: None,
        meaning: ["how much protection it needs", "no special needs", "regulated, audited or under attack"],
    },
    Driver {
        name: "third-party access", karner: Some(Karner::T(12, 1.0)), usp: None,
        meaning: ["how far outside parties and their code reach into it", "a closed system", "many outside parties depend on direct access"],
    },
    Driver {
        name: "training", karner: Some(Karner::T(13, 1.0)), usp: None,
        meaning: ["how much training its users need", "none", "courses and training systems are part of the work"],
    },
    Driver {
        name: "data communication", karner: None, usp: Some(Usp::F(1)),
        meaning: ["how much it exchanges data with other systems", "stands alone", "speaks several protocols"],
    },
    Driver {
        name: "equipment use", karner: None, usp: Some(Usp::F(4)),
        meaning: ["how close it runs to its hardware's limits", "ample hardware", "tight limits shape the design"],
    },
    Driver {
        name: "transaction rate", karner: None, usp: Some(Usp::F(5)),
        meaning: ["how high the peak load is", "no peaks", "peaks that need analysis and tuning"],
    },
    Driver {
        name: "online input", karner: None, usp: Some(Usp::F(6)),
        meaning: ["how much data is entered interactively", "all in batches", "nearly all interactively"],
    },
    Driver {
        name: "online update", karner: None, usp: Some(Usp::F(8)),
        meaning: ["how much stored data changes interactively", "none", "the main data, with automatic recovery"],
    },
    Driver {
        name: "multiple sites", karner: None, usp: Some(Usp::F(13)),
        meaning: ["how many installations it must suit", "one site", "many sites with unlike set-ups"],
    },
    Driver {
        name: "process familiarity", karner: Some(Karner::E(1, 1.5)), usp: Some(Usp::E(1)),
        meaning: ["how well the team knows its development process", "new to it", "has used it for years"],
    },
    Driver {
        name: "application experience", karner: Some(Karner::E(2, 0.5)), usp: Some(Usp::E(2)),
        meaning: ["how well the team knows the domain", "new to it", "has built several such systems"],
    },
    Driver {
        name: "technology experience", karner: Some(Karner::E(3, 1.0)), usp: Some(Usp::E(3)),
        meaning: ["how well the team knows the technology", "new to it", "expert in it"],
    },
    Driver {
        name: "lead analyst", karner: Some(Karner::E(4, 0.5)), usp: Some(Usp::E(4)),
        meaning: ["how capable the lead analyst is", "a beginner", "years of experience on similar projects"],
    },
    Driver {
        name: "motivation", karner: Some(Karner::E(5, 1.0)), usp: None,
        meaning: ["how motivated the team is", "not at all", "highly"],
    },
    Driver {
        name: "stable requirements", karner: Some(Karner::E(6, 2.0)), usp: Some(Usp::E(5)),
        meaning: ["how settled the requirements are", "they change all the time", "they will not change"],
    },
    Driver {
        name: "part-time staff", karner: Some(Karner::E(7, -1.0)), usp: None,
        meaning: ["how much of the team works on it part time", "everyone is full time", "everyone is part time"],
    },
    Driver {
        name: "difficult language", karner: Some(Karner::E(8, -1.0)), usp: None,
        meaning: ["how hard the programming language is", "very easy", "very hard"],
    },
];
